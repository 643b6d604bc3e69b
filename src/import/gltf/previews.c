#include "import/gltf/previews.h"

#include "import/files.h"
#include "import/textures/texture_file.h"
#include "import/uri.h"

#include <SDL3/SDL_stdinc.h>

// Whatever is wrong with the file is left for reading it to find, so these lookups do not fail.
static const json_t *follow(const Document *document, const json_t *json, const char *key, List list) {
    uint32_t index = ABSENT;
    return sand_field_whole(json, key, &index) == SAND_OK ? json_array_get(document->lists[list], index) : NULL;
}

static sand_Status preview_image(Document *document, const json_t *image, uint64_t chunk_start) {
    const json_t *view = follow(document, image, "bufferView", LIST_BUFFER_VIEWS);
    const json_t *buffer = follow(document, view, "buffer", LIST_BUFFERS);
    const char *uri = json_string_value(sand_field(buffer, "uri"));
    const char *path = document->importer->desc.path;
    uint32_t offset = 0;
    if (json_number_value(sand_field(buffer, "byteLength")) < LARGE_FILE_BYTES ||
        (uri ? sand_is_data_uri(uri) : chunk_start == 0) ||
        sand_field_whole(view, "byteOffset", &offset) != SAND_OK) {
        return SAND_OK;
    }
    const sand_Status found = uri ? sand_find_file(&document->finder, uri, &path) : SAND_OK;
    if (found != SAND_OK) {
        return found == SAND_ERROR_OUT_OF_MEMORY ? found : SAND_OK;
    }
    return sand_preview_texture(path, (uri ? 0 : chunk_start) + offset, &(TextureFile){0});
}

static double count_of(const Document *document, const json_t *json, const char *key) {
    return json_number_value(sand_field(follow(document, json, key, LIST_ACCESSORS), "count"));
}

// The least that the meshes come to. Planning the scene counts exactly, but opens the buffers as it goes.
static sand_Status preview_meshes(const Document *document) {
    double corners = 0;
    double vertices = 0;
    for (uint32_t mesh = 0; mesh < gltf_count(document, LIST_MESHES); mesh++) {
        const json_t *primitives = sand_field(json_array_get(document->lists[LIST_MESHES], mesh), "primitives");
        for (size_t i = 0; i < json_array_size(primitives); i++) {
            const json_t *primitive = json_array_get(primitives, i);
            const double positions = count_of(document, sand_field(primitive, "attributes"), "POSITION");
            const double indices =
                sand_field(primitive, "indices") ? count_of(document, primitive, "indices") : positions;
            corners += indices;
            vertices += SDL_min(positions, indices);
        }
    }
    AT_MOST(vertices, MAX_MODEL_VERTICES, "vertices in all meshes");
    AT_MOST(corners / 3, MAX_MODEL_TRIANGLES, "triangles in all meshes");
    return SAND_OK;
}

sand_Status sand_gltf_preview(Document *document, uint64_t chunk_start) {
    TRY(preview_meshes(document));
    for (uint32_t i = 0; i < gltf_count(document, LIST_IMAGES); i++) {
        TRY_IN(preview_image(document, json_array_get(document->lists[LIST_IMAGES], i), chunk_start), "image %u",
               i);
    }
    return SAND_OK;
}
