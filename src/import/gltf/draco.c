#include "import/gltf/draco.h"

#include "import/gltf/draco_shim.h"

#include <SDL3/SDL_stdinc.h>

// Draco allocates by its header, before it knows whether the rest is there. Real meshes take bits for each
// triangle, and only a perfect grid comes near this.
enum { FREE_TRIANGLES = 1 << 18, TRIANGLES_A_BYTE = 256, MAX_SEAMED_LAYERS = 16 };

typedef struct DracoAttribute {
    Accessor accessor;
    const char *name;
    uint32_t id;
    bool is_whole;
    struct DracoAttribute *next;
} DracoAttribute;

static sand_Status read_header(const json_t *extension, Document *document, DracoStream *stream) {
    uint32_t index;
    BufferView view;
    DracoCounts counts;
    TRY(sand_field_object(extension, "attributes", &stream->ids));
    TRY(sand_field_required_whole(extension, "bufferView", &index));
    TRY(sand_gltf_buffer_view(document, index, &view));
    VALID(sand_draco_peek(view.bytes.data, view.bytes.size, &counts), "buffer view %u does not hold a mesh", index);
    AT_MOST(counts.triangles, MAX_MODEL_TRIANGLES, "triangles");
    AT_MOST(counts.points, MAX_MODEL_VERTICES, "vertices");
    AT_MOST(counts.seamed_layers, MAX_SEAMED_LAYERS, "attributes");
    AT_MOST(SDL_max(counts.triangles, counts.points), FREE_TRIANGLES + (uint64_t)view.bytes.size * TRIANGLES_A_BYTE,
            "triangles or vertices in so few bytes");
    stream->bytes = view.bytes;
    stream->point_count = counts.points;
    stream->indices = (Accessor){.count = 3 * counts.triangles,
                                 .shape = SHAPE_SCALAR,
                                 .width = 1,
                                 .component = COMPONENT_U32,
                                 .stride = sizeof(uint32_t)};
    return SAND_OK;
}

sand_Status sand_gltf_open_draco(Document *document, const json_t *primitive, DracoStream **stream) {
    const json_t *extension = NULL;
    *stream = NULL;
    TRY(sand_gltf_extension(primitive, "KHR_draco_mesh_compression", &extension));
    if (extension) {
        TRY(ARENA_NEW_ZEROED(&document->arena, *stream, 1));
        (*stream)->plain_count = ABSENT;
        TRY_IN(read_header(extension, document, *stream), "%s", "Draco");
    }
    return SAND_OK;
}

sand_Status sand_gltf_draco_attribute(Document *document, DracoStream *stream, const json_t *attributes,
                                      const char *key, uint32_t shapes, const Accessor **accessor) {
    DracoAttribute *attribute;
    TRY(ARENA_NEW_ZEROED(&document->arena, attribute, 1));
    TRY(sand_gltf_accessor_form(document, attributes, key, shapes, &attribute->accessor));
    TRY(sand_field_required_whole(stream->ids, key, &attribute->id));
    attribute->accessor.count = SDL_max(attribute->accessor.count, stream->point_count);
    attribute->name = json_object_iter_key(json_object_iter_at((json_t *)stream->ids, key));
    attribute->is_whole = SDL_strncmp(key, "JOINTS", strlen("JOINTS")) == 0;
    attribute->next = stream->attributes;
    stream->attributes = attribute;
    *accessor = &attribute->accessor;
    return SAND_OK;
}

// Encoders split and merge vertices, and not all of them then correct the accessors' counts.
static sand_Status fill_attribute(Document *document, DracoMesh *mesh, DracoAttribute *attribute) {
    Accessor *accessor = &attribute->accessor;
    accessor->count = sand_draco_point_count(mesh);
    accessor->stride = accessor->width * sizeof(float);
    uint8_t *data;
    TRY(ARENA_NEW(&document->arena, data, accessor->count * accessor->stride));
    VALID(attribute->is_whole
              ? sand_draco_wholes(mesh, attribute->id, accessor->width, (void *)data)
              : sand_draco_floats(mesh, attribute->id, accessor->width, accessor->normalized, (void *)data),
          "its attribute %u cannot be read as %s", attribute->id, attribute->name);
    accessor->component = attribute->is_whole ? COMPONENT_U32 : COMPONENT_F32;
    accessor->data = data;
    return SAND_OK;
}

static sand_Status fill_accessors(Document *document, DracoStream *stream, DracoMesh **mesh) {
    const DracoResult result = sand_draco_decode(stream->bytes.data, stream->bytes.size, &document->room, mesh);
    ENSURE(result != DRACO_OUT_OF_MEMORY, SAND_ERROR_OUT_OF_MEMORY, "out of memory");
    ENSURE(result != DRACO_TOO_LARGE, SAND_ERROR_LIMIT, "over the limit of %d bytes once decompressed",
           MAX_MODEL_BYTES);
    VALID(result == DRACO_DECODED, "its data is damaged");
    const uint32_t point_count = sand_draco_point_count(*mesh);
    AT_MOST(point_count, MAX_MODEL_VERTICES, "vertices");
    VALID(stream->plain_count == ABSENT || stream->plain_count == point_count,
          "it has %u vertices, but the attributes outside it have %u", point_count, stream->plain_count);

    uint32_t *indices;
    TRY(ARENA_NEW(&document->arena, indices, stream->indices.count));
    VALID(sand_draco_indices(*mesh, stream->indices.count, indices), "it lacks some of its triangles");
    stream->indices.data = (const uint8_t *)indices;
    for (DracoAttribute *attribute = stream->attributes; attribute; attribute = attribute->next) {
        TRY(fill_attribute(document, *mesh, attribute));
    }
    return SAND_OK;
}

sand_Status sand_gltf_decode_draco(Document *document, DracoStream *stream) {
    DracoMesh *mesh = NULL;
    const sand_Status status = stream->indices.data ? SAND_OK : fill_accessors(document, stream, &mesh);
    sand_draco_free(mesh);
    TRY_IN(status, "%s", "Draco");
    return SAND_OK;
}
