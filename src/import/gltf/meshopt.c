#include "import/gltf/meshopt.h"

#include <SDL3/SDL_stdinc.h>
#include <meshoptimizer.h>

// The library asserts what is checked here.
enum { MAX_STRIDE = 256 };

// Attributes that never change take two bits for each byte of a block of 256. Nothing is smaller.
enum { BEST_RATIO = 1024 };

typedef int Decoder(void *items, size_t count, size_t stride, const unsigned char *source, size_t source_size);
typedef void Filter(void *items, size_t count, size_t stride);

sand_Status sand_gltf_meshopt_extension(const json_t *view, const json_t **extension) {
    TRY(sand_gltf_extension(view, "EXT_meshopt_compression", extension));
    return sand_gltf_extension(view, "KHR_meshopt_compression", extension);
}

uint64_t sand_gltf_meshopt_size(const json_t *extension) {
    uint32_t count = 0;
    uint32_t stride = 0;
    const bool given = sand_field_whole(extension, "count", &count) == SAND_OK &&
                       sand_field_whole(extension, "byteStride", &stride) == SAND_OK;
    return given ? (uint64_t)count * stride : 0;
}

static sand_Status choose_decoder(const json_t *extension, uint32_t count, uint32_t stride, Decoder **decoder) {
    const char *mode = "";
    TRY(sand_field_string(extension, "mode", &mode));
    if (strcmp(mode, "ATTRIBUTES") == 0) {
        VALID(stride > 0 && stride % 4 == 0 && stride <= MAX_STRIDE, "attributes cannot have a byteStride of %u",
              stride);
        *decoder = meshopt_decodeVertexBuffer;
        return SAND_OK;
    }
    const bool is_triangles = strcmp(mode, "TRIANGLES") == 0;
    VALID(is_triangles || strcmp(mode, "INDICES") == 0, "the mode \"%.32s\" is unknown", mode);
    VALID(stride == 2 || stride == 4, "indices cannot have a byteStride of %u", stride);
    VALID(!is_triangles || count % 3 == 0, "its %u indices are no multiple of 3", count);
    *decoder = is_triangles ? meshopt_decodeIndexBuffer : meshopt_decodeIndexSequence;
    return SAND_OK;
}

static sand_Status choose_filter(const json_t *extension, uint32_t stride, Filter **filter) {
    static const struct {
        const char *name;
        Filter *filter;
        uint32_t least_stride, most_stride;
    } filters[] = {{"NONE", NULL, 2, MAX_STRIDE},
                   {"OCTAHEDRAL", meshopt_decodeFilterOct, 4, 8},
                   {"QUATERNION", meshopt_decodeFilterQuat, 8, 8},
                   {"EXPONENTIAL", meshopt_decodeFilterExp, 4, MAX_STRIDE},
                   {"COLOR", meshopt_decodeFilterColor, 4, 8}};
    const char *name = filters[0].name;
    TRY(sand_field_string(extension, "filter", &name));
    for (size_t i = 0; i < SDL_arraysize(filters); i++) {
        if (strcmp(name, filters[i].name) == 0) {
            VALID(stride >= filters[i].least_stride && stride <= filters[i].most_stride,
                  "the filter %s cannot have a byteStride of %u", name, stride);
            *filter = filters[i].filter;
            return SAND_OK;
        }
    }
    return FAIL(SAND_ERROR_BAD_DATA, "the filter \"%.32s\" is unknown", name);
}

sand_Status sand_gltf_decode_meshopt(Document *document, const json_t *extension, Bytes source, Bytes *decoded) {
    uint32_t count;
    uint32_t stride;
    Decoder *decoder;
    Filter *filter;
    TRY(sand_field_required_whole(extension, "count", &count));
    TRY(sand_field_required_whole(extension, "byteStride", &stride));
    TRY(choose_decoder(extension, count, stride, &decoder));
    TRY(choose_filter(extension, stride, &filter));
    const size_t size = (size_t)count * stride;
    VALID(size / BEST_RATIO <= source.size, "%zu bytes cannot hold %u elements", source.size, count);

    uint8_t *items;
    TRY(ARENA_NEW(&document->arena, items, size));
    VALID(decoder(items, count, stride, source.data, source.size) == 0, "its data is damaged");
    if (filter) {
        filter(items, count, stride);
    }
    *decoded = (Bytes){items, size};
    return SAND_OK;
}
