#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <png.h>

static void *allocate_or_fail(void *user, size_t size) {
    Fixture *fixture = user;
    if (fixture->failing_allocation > 0 && --fixture->failing_allocation == 0) {
        return NULL;
    }
    return sand_sdl_allocator().allocate(NULL, size);
}

static void run_backwards(void *user, sand_Task *task, void *context, uint32_t count) {
    (void)user;
    while (count > 0) {
        task(context, --count, 0);
    }
}

static void record_note(void *user, const char *line) {
    Fixture *fixture = user;
    SDL_strlcat(fixture->notes, line, sizeof fixture->notes);
    SDL_strlcat(fixture->notes, "\n", sizeof fixture->notes);
}

static void record_file(void *user, const char *path) {
    Fixture *fixture = user;
    SDL_strlcat(fixture->opened, path, sizeof fixture->opened);
    SDL_strlcat(fixture->opened, "\n", sizeof fixture->opened);
}

int start_fixture(void **state) {
    Fixture *fixture = test_calloc(1, sizeof *fixture);
    *state = fixture;
    fixture->path = scratch_path("model.gltf");
    fixture->own_memory.allocator = sand_sdl_allocator();
    fixture->memory.allocator = (sand_Allocator){allocate_or_fail, sand_sdl_allocator().release, fixture};
    fixture->model.arena.memory = &fixture->memory;
    fixture->importer =
        (Importer){.desc = {.path = fixture->path.text, .scale = 1, .on_file = record_file, .user = fixture},
                   .memory = &fixture->memory,
                   .jobs = {.run = run_backwards, .worker_count = 1},
                   .log = {record_note, fixture}};
    fixture->json = json_pack("{s[]s[]s[]s[]}", "accessors", "bufferViews", "images", "textures");
    put(fixture, "asset/version", "'2.0'");
    put(fixture, "buffers", "[{}]");
    put(fixture, "scenes", "[{'nodes': [0]}]");
    put(fixture, "nodes", "[{'mesh': 0}]");
    put(fixture, "meshes", "[{'primitives': [{}]}]");
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/POSITION", "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return 0;
}

int end_fixture(void **state) {
    Fixture *fixture = *state;
    sand_model_free(&fixture->model);
    ARRAY_FREE(&fixture->own_memory, &fixture->binary);
    ARRAY_FREE(&fixture->own_memory, &fixture->packed);
    json_decref(fixture->json);
    const bool leaked = fixture->memory.bytes > 0;
    test_free(fixture);
    return leaked;
}

static json_t *child_of(json_t *parent, const char *key) {
    return json_is_array(parent) ? json_array_get(parent, SDL_strtoul(key, NULL, 10))
                                 : json_object_get(parent, key);
}

static void set_child(json_t *parent, const char *key, json_t *value) {
    if (!json_is_array(parent)) {
        assert_int_equal(json_object_set_new(parent, key, value), 0);
    } else if (child_of(parent, key)) {
        assert_int_equal(json_array_set_new(parent, SDL_strtoul(key, NULL, 10), value), 0);
    } else {
        assert_int_equal(json_array_append_new(parent, value), 0);
    }
}

void put(Fixture *fixture, const char *path, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    char keys[256];
    SDL_strlcpy(keys, path, sizeof keys);
    char *key = keys;
    json_t *parent = fixture->json;
    for (char *slash = strchr(key, '/'); slash; slash = strchr(key, '/')) {
        *slash = '\0';
        if (!child_of(parent, key)) {
            set_child(parent, key, json_object());
        }
        parent = child_of(parent, key);
        key = slash + 1;
    }
    set_child(parent, key, json_loads(text, JSON_DECODE_ANY, NULL));
}

void append(Fixture *fixture, Blob *blob, const void *data, size_t size) {
    const size_t start = blob->count;
    assert_ok(ARRAY_RESIZE(&fixture->own_memory, blob, start + size));
    memcpy(blob->items + start, data, size);
}

static void pad(Fixture *fixture, Blob *blob, char filler) {
    while (blob->count % 4 != 0) {
        append(fixture, blob, &filler, 1);
    }
}

static uint32_t add_item(Fixture *fixture, const char *key, json_t *item) {
    json_t *list = json_object_get(fixture->json, key);
    assert_int_equal(json_array_append_new(list, item), 0);
    return (uint32_t)json_array_size(list) - 1;
}

uint32_t add_view(Fixture *fixture, const void *data, size_t size) {
    const int offset = (int)fixture->binary.count;
    append(fixture, &fixture->binary, data, size);
    pad(fixture, &fixture->binary, 0);
    put(fixture, "buffers/0/byteLength", "%zu", fixture->binary.count);
    return add_item(fixture, "bufferViews",
                    json_pack("{sisisi}", "buffer", 0, "byteOffset", offset, "byteLength", (int)size));
}

uint32_t add_accessor(Fixture *fixture, Component component, const char *type, const void *data, size_t size) {
    const int width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    const int component_size = component <= COMPONENT_U8 ? 1 : component <= COMPONENT_U16 ? 2 : 4;
    return add_item(fixture, "accessors",
                    json_pack("{sisisssi}", "bufferView", (int)add_view(fixture, data, size), "componentType",
                              (int)component, "type", type, "count", (int)size / width / component_size));
}

uint32_t add_image(Fixture *fixture, Bytes file) {
    const int view = (int)add_view(fixture, file.data, file.size);
    const int image = (int)add_item(fixture, "images", json_pack("{si}", "bufferView", view));
    return add_item(fixture, "textures", json_pack("{si}", "source", image));
}

void add_every_feature(Fixture *fixture) {
    // Accessors and views 1 to 7.
    PUT_ACCESSOR(fixture, PRIMITIVE "/indices", COMPONENT_U16, uint16_t, "SCALAR", 0, 1, 2);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/NORMAL", "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/TEXCOORD_0", "VEC2", 0, 0, 1, 0, 0, 1);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/COLOR_0", "VEC3", 1, 1, 1, 1, 1, 1, 1, 1, 1);
    PUT_ACCESSOR(fixture, PRIMITIVE "/attributes/JOINTS_0", COMPONENT_U8, uint8_t, "VEC4", [4] = 1, [11] = 0);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/WEIGHTS_0", "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    put(fixture, "skins", "[{'joints': [1, 2]}]");
    PUT_FLOATS(fixture, "skins/0/inverseBindMatrices", "MAT4", 1, [5] = 1, [10] = 1, [15] = 1,
               1, [21] = 1, [26] = 1, [31] = 1);
    // Accessor 8, from views 8 and 9.
    add_view(fixture, (uint8_t[]){0, 2}, 2);
    add_view(fixture, (float[]){0, 0, 1, 0, 0, 1}, 24);
    put(fixture, "accessors/8",
        "{'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 2,"
        " 'indices': {'bufferView': 8, 'componentType': 5121}, 'values': {'bufferView': 9}}}");
    put(fixture, PRIMITIVE "/targets", "[{'POSITION': 8}]");
    put(fixture, PRIMITIVE "/material", "0");
    put(fixture, "meshes/0/weights", "[0.5]");
    put(fixture, "meshes/1",
        "{'primitives': [{'mode': 2, 'material': 0, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 3, 'COLOR_0': "
        "4}}]}");
    put(fixture, "nodes",
        "[{'mesh': 0, 'skin': 0, 'children': [1]}, {'children': [2], 'rotation': [0, 1, 0, 0]},"
        " {'mesh': 1, 'translation': [1, 2, 3]}]");

    // Views 10 and 11.
    const uint8_t pixels[16] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255};
    add_image(fixture, encode_png(fixture, 2, 2, pixels));
    add_image(fixture, encode_jpeg(fixture, 2, 2, pixels, JPEG_PROGRESSIVE));
    put(fixture, "samplers", "[{'wrapS': 33071}]");
    put(fixture, "textures/0/sampler", "0");
    put(fixture, "materials",
        "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}, 'normalTexture': {'index': 1,"
        " 'extensions': {'KHR_texture_transform': {'scale': [2, 2]}}}, 'alphaMode': 'MASK'}]");
}

static Bytes packed_bytes(const Fixture *fixture) {
    return (Bytes){fixture->packed.items, fixture->packed.count};
}

static void append_json(Fixture *fixture, size_t flags) {
    char *text = json_dumps(fixture->json, flags);
    append(fixture, &fixture->packed, text, strlen(text));
    free(text);
}

Bytes pack_json(Fixture *fixture) {
    fixture->packed.count = 0;
    append_json(fixture, JSON_INDENT(1));
    return packed_bytes(fixture);
}

Bytes pack_glb(Fixture *fixture) {
    Blob *file = &fixture->packed;
    file->count = 0;
    append(fixture, file, "glTF\2\0\0\0sizesizeJSON", 20);
    append_json(fixture, JSON_COMPACT);
    pad(fixture, file, ' ');
    const uint32_t json_size = (uint32_t)file->count - 20;
    append(fixture, file, &(uint32_t){(uint32_t)fixture->binary.count}, 4);
    append(fixture, file, "BIN", 4);
    append(fixture, file, fixture->binary.items, fixture->binary.count);
    memcpy(file->items + 8, (uint32_t[]){(uint32_t)file->count, json_size}, 8);
    return packed_bytes(fixture);
}

Bytes encode_png(Fixture *fixture, uint32_t width, uint32_t height, const uint8_t *rgba) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    assert_ok(ARRAY_RESIZE(&fixture->own_memory, &fixture->packed, size));
    assert_true(png_image_write_to_memory(&image, fixture->packed.items, &size, 0, rgba, 0, NULL));
    fixture->packed.count = size;
    return packed_bytes(fixture);
}

Bytes encode_jpeg(Fixture *fixture, uint32_t width, uint32_t height, const uint8_t *rgba, JpegForm form) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = width;
    jpeg.image_height = height;
    jpeg.input_components = 4;
    jpeg.in_color_space = form == JPEG_CMYK ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (form == JPEG_GREY) {
        jpeg_set_colorspace(&jpeg, JCS_GRAYSCALE);
    } else if (form == JPEG_PROGRESSIVE) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < height; y++) {
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)rgba + y * width * 4}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fixture->packed.count = 0;
    append(fixture, &fixture->packed, data, size);
    free(data);
    return packed_bytes(fixture);
}

Path save(const char *name, Bytes bytes) {
    const Path path = scratch_path(name);
    assert_true(SDL_SaveFile(path.text, bytes.data, bytes.size));
    return path;
}

sand_Status parse_bytes(Fixture *fixture, Bytes bytes) {
    sand_model_free(&fixture->model);
    assert_int_equal(fixture->memory.bytes, 0);
    fixture->notes[0] = '\0';
    fixture->opened[0] = '\0';
    uint8_t *copy = SDL_malloc(bytes.size);
    memcpy(copy, bytes.data, bytes.size);
    const sand_Status status = sand_read_gltf(&fixture->importer, (Bytes){copy, bytes.size}, &fixture->model);
    SDL_free(copy);
    assert_true(status == SAND_OK || fixture->memory.bytes == 0);
    return status;
}

sand_Status parse(Fixture *fixture) {
    return parse_bytes(fixture, pack_glb(fixture));
}

const sand_MeshPart *parse_one_part(Fixture *fixture) {
    assert_ok(parse(fixture));
    assert_int_equal(fixture->model.parts.count, 1);
    return &fixture->model.parts.items[0].geometry;
}
