#include "import/convert/images.h"

#include "import/textures/texture_file.h"

#include <SDL3/SDL_stdinc.h>
#include <assimp/cimport.h>

typedef struct Picture {
    uint32_t width, height;
    uint8_t (*texels)[4];
} Picture;

static sand_Status add_image(Writer *writer, json_t *name, size_t size, uint8_t **data, uint32_t *image) {
    uint32_t view;
    json_t *json = json_pack("{so}", "name", name);
    TRY(sand_append(writer->root, "images", json, image));
    TRY(sand_add_view(writer, size, &view, data));
    return sand_put(json, "bufferView", json_integer(view));
}

static sand_Status embed(Writer *writer, const char *path, uint32_t *image) {
    const struct aiTexture *inside = aiGetEmbeddedTexture(writer->scene, path);
    Bytes bytes;
    if (inside && inside->mHeight == 0 && inside->mWidth > 0) {
        bytes = (Bytes){(const uint8_t *)inside->pcData, inside->mWidth};
    } else {
        TRY(sand_read_side_file(writer, path, NULL, &bytes));
    }
    if (!bytes.data) {
        return SAND_OK;
    }
    const sand_Status status = sand_open_texture_file(bytes, &(TextureFile){0});
    if (status == SAND_ERROR_UNSUPPORTED) {
        sand_note(&writer->importer->log, "%s: skipping %s: %s", writer->importer->desc.path, path,
                  sand_error_message());
        return SAND_OK;
    }
    TRY_IN(status, "%s", path);
    uint8_t *data;
    TRY(add_image(writer, sand_name_string(path), bytes.size, &data, image));
    memcpy(data, bytes.data, bytes.size);
    return SAND_OK;
}

static bool recall(const Writer *writer, const char *key, uint32_t *result) {
    const json_t *known = json_object_get(writer->images, key);
    *result = known ? (uint32_t)json_integer_value(known) : ABSENT;
    return known != NULL;
}

sand_Status sand_write_image(Writer *writer, const char *path, uint32_t *image) {
    if (recall(writer, path, image)) {
        return SAND_OK;
    }
    TRY(embed(writer, path, image));
    return sand_put(writer->images, path, json_integer(*image));
}

static json_t *image_json(const Writer *writer, uint32_t image) {
    return json_array_get(json_object_get(writer->root, "images"), image);
}

static sand_Status decode(Writer *writer, Arena *arena, uint32_t image, Picture *picture) {
    if (image == ABSENT) {
        *picture = (Picture){1, 1, NULL};
        TRY(ARENA_NEW(arena, picture->texels, 1));
        memset(picture->texels, UINT8_MAX, sizeof *picture->texels);
        return SAND_OK;
    }
    const json_t *json = image_json(writer, image);
    const json_t *view = json_array_get(json_object_get(writer->root, "bufferViews"),
                                        (size_t)json_integer_value(json_object_get(json, "bufferView")));
    const Bytes bytes = {writer->binary.items + json_integer_value(json_object_get(view, "byteOffset")),
                         (size_t)json_integer_value(json_object_get(view, "byteLength"))};
    TextureFile file;
    uint8_t *pixels;
    TRY(sand_open_texture_file(bytes, &file));
    writer->texels_decoded += (uint64_t)file.width * file.height;
    AT_MOST(writer->texels_decoded, MAX_MODEL_TEXELS, "texels in all textures");
    *picture = (Picture){file.width, file.height, NULL};
    TRY(ARENA_NEW(arena, pixels, file.size));
    TRY(ARENA_NEW(arena, picture->texels, (size_t)file.width * file.height));
    TRY_IN(sand_decode_texture_file(&file, pixels), "%s", json_string_value(json_object_get(json, "name")));
    sand_decode_mip((MipView){file.format, file.width, file.height, pixels}, SAND_TEXTURE_RGBA8,
                    picture->texels[0]);
    return SAND_OK;
}

// As if the picture were stretched to `size`'s.
static const uint8_t *texel_at(const Picture *picture, const Picture *size, size_t index) {
    const size_t x = index % size->width * picture->width / size->width;
    const size_t y = index / size->width * picture->height / size->height;
    return picture->texels[y * picture->width + x];
}

static bool has_alpha(const Picture *picture) {
    bool found = false;
    for (size_t i = 0; i < (size_t)picture->width * picture->height && !found; i++) {
        found = picture->texels[i][3] < UINT8_MAX;
    }
    return found;
}

// Into a TGA file, which is the least that the glTF reader takes.
static sand_Status pack(Writer *writer, Arena *arena, const uint32_t pair[2], bool is_opacity, uint32_t *image) {
    enum { HEADER_SIZE = 18, TRUE_COLOR = 2, ALPHA_AND_TOP_FIRST = 0x28 };
    Picture first;
    Picture second;
    TRY(decode(writer, arena, pair[0], &first));
    TRY(decode(writer, arena, pair[1], &second));
    const Picture size = {SDL_max(first.width, second.width), SDL_max(first.height, second.height), NULL};
    const size_t count = (size_t)size.width * size.height;
    const int channel = is_opacity && has_alpha(&second) ? 3 : 1;
    const uint8_t header[HEADER_SIZE] = {
        [2] = TRUE_COLOR,     [12] = (uint8_t)size.width,  (uint8_t)(size.width >> 8),
        (uint8_t)size.height, (uint8_t)(size.height >> 8), 32,
        ALPHA_AND_TOP_FIRST};
    json_t *name = json_object_get(image_json(writer, pair[pair[0] == ABSENT]), "name");
    uint8_t *data;
    TRY(add_image(writer, json_incref(name), sizeof header + 4 * count, &data, image));
    memcpy(data, header, sizeof header);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *a = texel_at(&first, &size, i);
        const uint8_t b = texel_at(&second, &size, i)[channel];
        memcpy(data + sizeof header + 4 * i,
               is_opacity ? (uint8_t[]){a[2], a[1], a[0], b} : (uint8_t[]){a[0], b, UINT8_MAX, UINT8_MAX}, 4);
    }
    return SAND_OK;
}

// No path starts with a line's end, so these keys are nobody else's.
static sand_Status pack_once(Writer *writer, uint32_t first, uint32_t second, bool is_opacity, uint32_t *image) {
    char key[32];
    SDL_snprintf(key, sizeof key, "\n%d %u %u", is_opacity, first, second);
    if (recall(writer, key, image) || (first == ABSENT && second == ABSENT)) {
        return SAND_OK;
    }
    Arena arena = {.memory = writer->arena->memory};
    const sand_Status status = pack(writer, &arena, (uint32_t[]){first, second}, is_opacity, image);
    sand_arena_free(&arena);
    TRY(status);
    return sand_put(writer->images, key, json_integer(*image));
}

sand_Status sand_pack_opacity(Writer *writer, uint32_t color, uint32_t opacity, uint32_t *image) {
    *image = color;
    return opacity == ABSENT || opacity == color ? SAND_OK : pack_once(writer, color, opacity, true, image);
}

sand_Status sand_pack_metal_and_roughness(Writer *writer, uint32_t metal, uint32_t roughness, uint32_t *image) {
    *image = metal; // One image for both is packed as glTF's are.
    return metal == roughness ? SAND_OK : pack_once(writer, metal, roughness, false, image);
}

// A normal map is much bluer than it is red or green, and a height map is grey.
static bool is_blue(const Picture *picture) {
    int64_t excess = 0;
    const size_t count = (size_t)picture->width * picture->height;
    for (size_t i = 0; i < count; i++) {
        excess += picture->texels[i][2] - SDL_max(picture->texels[i][0], picture->texels[i][1]);
    }
    return excess > (int64_t)count * (UINT8_MAX / 5);
}

sand_Status sand_is_normal_map(Writer *writer, uint32_t image, bool *result) {
    json_t *json = image_json(writer, image);
    if (!json_object_get(json, "extras")) {
        Arena arena = {.memory = writer->arena->memory};
        Picture picture;
        const sand_Status status = decode(writer, &arena, image, &picture);
        *result = status == SAND_OK && is_blue(&picture);
        sand_arena_free(&arena);
        TRY(status);
        TRY(sand_put(json, "extras", json_boolean(*result)));
    }
    *result = json_is_true(json_object_get(json, "extras"));
    return SAND_OK;
}
