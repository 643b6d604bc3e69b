#include "kit.h"
#include "support/validation.h"

#include <png.h>

enum { SIDE = 16 };

// NOLINTNEXTLINE(misc-no-recursion): the tests' folders are shallow.
static SDL_EnumerationResult remove_tree(void *user, const char *folder, const char *name) {
    char path[1024];
    SDL_snprintf(path, sizeof path, "%s%s", folder, name);
    if (SDL_strcmp(name, VALIDATION_LOG) != 0 && !SDL_RemovePath(path)) {
        SDL_EnumerateDirectory(path, remove_tree, user);
        SDL_RemovePath(path);
    }
    return SDL_ENUM_CONTINUE;
}

int start_afresh(void **state) {
    if (state) {
        pool_empty();
    }
    return !SDL_EnumerateDirectory(scratch_path("").text, remove_tree, NULL);
}

const char *place(const char *name) {
    const Path path = scratch_path(name);
    return memcpy(pool_allocate(sizeof path), &path, sizeof path);
}

static const char *join(const char *folder, const char *name) {
    char *path = pool_allocate(256);
    SDL_snprintf(path, 256, "%s/%s", folder, name);
    return path;
}

File read_file(const char *name) {
    File file = {0};
    void *data = SDL_LoadFile(place(name), &file.size);
    assert_non_null(data);
    file.data = memcpy(pool_allocate(file.size + 1), data, file.size + 1);
    SDL_free(data);
    return file;
}

void write_file(const char *name, File file) {
    assert_true(SDL_SaveFile(place(name), file.data, file.size));
}

void assert_same_files(const char *a, const char *b) {
    const File first = read_file(a);
    const File second = read_file(b);
    assert_int_equal(first.size, second.size);
    assert_true(memcmp(first.data, second.data, first.size) == 0);
}

int count_files(const char *folder, const char *pattern) {
    int count = 0;
    SDL_free((void *)SDL_GlobDirectory(place(folder), pattern, 0, &count));
    return count;
}

static void write_picture(const char *name, const uint8_t *texels) {
    const sand_Pixels pixels =
        sand_default_pixels(memcpy(pool_allocate(4 * SIDE * SIDE), texels, 4 * SIDE * SIDE), SIDE, SIDE);
    assert_ok(sand_save_image(place(name), &pixels));
}

void write_paint(const char *folder, Texel color) {
    const Texel dark = {color.r / 2, color.g / 2, color.b / 2, 255};
    write_picture(join(folder, "units/paint.png"), texture_checker(SIDE, SIDE, color, dark).pixels);
}

static void write_hills(const char *name) {
    uint16_t shades[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        shades[i] = (uint16_t)(i * i);
    }
    png_image image = {.version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_LINEAR_Y};
    assert_true(png_image_write_to_file(&image, place(name), 0, shades, 0, NULL));
}

static void write_ball(const char *folder) {
    const Shape ball = shape_sphere(12, 8);
    const float keys[] = {0, 1, 0, 0, 0, 0, 2, 0};
    const size_t count = ball.vertex_count;
    const size_t index_bytes = ball.index_count * sizeof(uint32_t);
    const File binary = {pool_allocate(32 + 20 * count + index_bytes), 32 + 20 * count + index_bytes};
    memcpy(binary.data, keys, 32);
    memcpy(binary.data + 32, ball.positions, 12 * count);
    memcpy(binary.data + 32 + 12 * count, ball.uvs, 8 * count);
    memcpy(binary.data + 32 + 20 * count, ball.indices, index_bytes);
    write_file(join(folder, "units/ball.bin"), binary);
    char text[2048];
    SDL_snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
        " 'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point', 'name': 'lamp', 'range': 7}]}},"
        " 'nodes': [{'name': 'body', 'mesh': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 2, 'TEXCOORD_0': 3}, 'indices': 4, 'material': "
        "0}]}],"
        " 'materials': [{'normalTexture': {'index': 1}, 'alphaMode': 'MASK',"
        "  'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}, 'metallicFactor': 0}}],"
        " 'textures': [{'source': 0}, {'source': 1}], 'images': [{'uri': 'paint.png'}, {'uri': 'bumps.png'}],"
        " 'animations': [{'name': 'Rise', 'samplers': [{'input': 0, 'output': 1}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},"
        "  {'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'},"
        "  {'bufferView': 0, 'byteOffset': 32, 'componentType': 5126, 'count': %zu, 'type': 'VEC3'},"
        "  {'bufferView': 0, 'byteOffset': %zu, 'componentType': 5126, 'count': %zu, 'type': 'VEC2'},"
        "  {'bufferView': 0, 'byteOffset': %zu, 'componentType': 5125, 'count': %u, 'type': 'SCALAR'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'buffers': [{'uri': 'ball.bin', 'byteLength': %zu}]}",
        count, 32 + 12 * count, count, 32 + 20 * count, ball.index_count, binary.size, binary.size);
    write_json(join(folder, "units/ball.gltf"), text);
}

void write_art(const char *folder) {
    Random random = random_seeded(1);
    write_cube(join(folder, "red"), 2, "1, 0, 0", false);
    write_ball(folder);
    write_paint(folder, (Texel){0, 250, 0, 255});
    write_picture(join(folder, "units/bumps.png"), texture_bumps(&random, SIDE).pixels);
    write_hills(join(folder, "hills.png"));
}

sand_CookDesc cooking(const char *folder, const char *output) {
    sand_CookDesc desc = sand_default_cook(place(folder), place(output));
    desc.threads = 1;
    desc.log = (sand_Log){0};
    return desc;
}

sand_CookReport cook(sand_CookDesc desc) {
    sand_CookReport report = {0};
    assert_ok(sand_cook(&desc, &report));
    return report;
}

sand_ByteSource open_stack(const char *first, const char *second) {
    sand_ByteSource source = {0};
    assert_ok(
        sand_open_packages((const char *[]){place(first), second ? place(second) : NULL}, second ? 2 : 1, &source));
    return source;
}

sand_Guid guid_in(const char *package, const char *name) {
    sand_ByteSource source = open_stack(package, NULL);
    sand_Guid guid = {0};
    assert_true(source.find(source.user, name, &guid));
    sand_close_packages(&source);
    return guid;
}
