#include "additions.h"

#include "draco_writer.h"

#include <meshoptimizer.h>

static const float QUAD[4][5] = {{0, 0, 0, 0, 0}, {2, 0, 0, 1, 0}, {2, 1, 0, 1, 1}, {0, 1, 0, 0, 1}};
static const unsigned QUAD_INDICES[6] = {0, 1, 2, 0, 2, 3};

// Its three accessors replace the first, and have no views.
static void describe_quad(Fixture *fixture, const char *extension) {
    put(fixture, "extensionsRequired", "['%s']", extension);
    put(fixture, "accessors",
        "[{'componentType': 5126, 'type': 'VEC3', 'count': 4}, {'componentType': 5126, 'type': 'VEC2', 'count': 4},"
        " {'componentType': 5125, 'type': 'SCALAR', 'count': 6}]");
    put(fixture, PRIMITIVE, "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': 2, 'material': 0}");
    put(fixture, "materials", "[{'emissiveTexture': {'index': %u}}]",
        add_image(fixture, encode_png(fixture, 1, 1, (uint8_t[]){1, 2, 3, 4})));
}

void add_draco_quad(Fixture *fixture, bool sequential) {
    float corners[6][5];
    for (size_t i = 0; i < 6; i++) {
        memcpy(corners[i], QUAD[QUAD_INDICES[i]], sizeof corners[i]);
    }
    uint8_t stream[MAX_DRACO_BYTES];
    describe_quad(fixture, "KHR_draco_mesh_compression");
    put(fixture, PRIMITIVE "/extensions/KHR_draco_mesh_compression",
        "{'bufferView': %u, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}",
        add_view(fixture, stream, write_draco((const float(*)[5])corners, 2, sequential, stream)));
}

// Buffer 1 is the fallback, which has no data.
static uint32_t add_meshopt_view(Fixture *fixture, Bytes stream, const char *mode, size_t count, size_t stride) {
    const size_t offset = fixture->binary.count;
    const uint32_t view = add_view(fixture, stream.data, stream.size);
    char path[32];
    SDL_snprintf(path, sizeof path, "bufferViews/%u", view);
    put(fixture, path,
        "{'buffer': 1, 'byteLength': %zu, 'byteStride': %zu, 'extensions': {'EXT_meshopt_compression': {"
        " 'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, 'mode': '%s', 'count': %zu, 'byteStride': %zu,"
        " 'filter': 'NONE'}}}",
        count * stride, stride, offset, stream.size, mode, count, stride);
    return view;
}

void add_meshopt_quad(Fixture *fixture) {
    uint8_t data[1024];
    describe_quad(fixture, "EXT_meshopt_compression");
    put(fixture, "buffers/1", "{'byteLength': 80, 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}");
    Bytes stream = {data, meshopt_encodeVertexBuffer(data, sizeof data, QUAD, 4, sizeof *QUAD)};
    const uint32_t vertices = add_meshopt_view(fixture, stream, "ATTRIBUTES", 4, sizeof *QUAD);
    put(fixture, "accessors/0/bufferView", "%u", vertices);
    put(fixture, "accessors/1/bufferView", "%u", vertices);
    put(fixture, "accessors/1/byteOffset", "12");
    stream.size = meshopt_encodeIndexBuffer(data, sizeof data, QUAD_INDICES, 6);
    put(fixture, "accessors/2/bufferView", "%u", add_meshopt_view(fixture, stream, "TRIANGLES", 6, 4));
}

void add_fittings(Fixture *fixture) {
    put(fixture, "extensions/KHR_lights_punctual/lights",
        "[{'type': 'spot', 'color': [1, 0.5, 0], 'intensity': 40, 'range': 7,"
        "  'spot': {'innerConeAngle': 0.25, 'outerConeAngle': 0.5}}]");
    put(fixture, "cameras", "[{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 0.25, 'zfar': 90}}]");
    put(fixture, "nodes",
        "[{'mesh': 0, 'children': [1, 2]},"
        " {'name': 'Lamp', 'translation': [1, 2, 3], 'rotation': [-0.70710678, 0, 0, 0.70710678],"
        "  'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        " {'name': 'Eye', 'translation': [0, 0, 5], 'rotation': [0, 0.70710678, 0, 0.70710678], 'camera': 0}]");
}

#define INSTANCES "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes"

void add_instances(Fixture *fixture) {
    PUT_FLOATS(fixture, INSTANCES "/TRANSLATION", "VEC3", 0, 0, 0, 10, 0, 0);
    PUT_FLOATS(fixture, INSTANCES "/ROTATION", "VEC4", 0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f);
    PUT_FLOATS(fixture, INSTANCES "/SCALE", "VEC3", 1, 1, 1, 2, 2, 2);
}

void add_clip(Fixture *fixture) {
    fixture->importer.desc.animations = true;
    put(fixture, "animations",
        "[{'samplers': [{}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]");
    PUT_FLOATS(fixture, "animations/0/samplers/0/input", "SCALAR", 0, 1);
    PUT_FLOATS(fixture, "animations/0/samplers/0/output", "VEC3", 0, 0, 0, 1, 2, 3);
}
