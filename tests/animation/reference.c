#include "animation/reference.h"

#include "support/pool.h"

#include <SDL3/SDL_iostream.h>

enum { MAX_WIDTH = 16, JSON_START = 20 };

typedef struct Values {
    double at[MAX_WIDTH]; // A matrix is in columns.
} Values;

typedef struct NodeState {
    Values translation, rotation, scale, weights, world;
} NodeState;

static size_t number(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static const json_t *item(const json_t *object, const char *list, size_t index) {
    return json_array_get(json_object_get(object, list), index);
}

static size_t length(const json_t *object, const char *list) {
    return json_array_size(json_object_get(object, list));
}

static bool says(const json_t *object, const char *key, const char *word) {
    const char *text = json_string_value(json_object_get(object, key));
    return text && strcmp(text, word) == 0;
}

Reference reference_open(const char *path) {
    size_t size = 0;
    void *loaded = SDL_LoadFile(path, &size);
    assert_non_null(loaded);
    uint8_t *file = memcpy(pool_allocate(size), loaded, size);
    SDL_free(loaded);
    uint32_t json_size;
    memcpy(&json_size, file + 12, sizeof json_size);
    json_t *json = json_loadb((const char *)file + JSON_START, json_size, 0, NULL);
    assert_non_null(json);
    return (Reference){json, file + JSON_START + json_size + 8};
}

void reference_close(Reference *reference) {
    json_decref(reference->json);
}

typedef struct Stream {
    const uint8_t *data; // Null if there is no such accessor.
    size_t count, width, component_size, stride;
    bool floats;
} Stream;

static Stream open_stream(const Reference *reference, const json_t *object, const char *key) {
    if (!json_object_get(object, key)) {
        return (Stream){0};
    }
    const json_t *accessor = item(reference->json, "accessors", number(object, key));
    const json_t *view = item(reference->json, "bufferViews", number(accessor, "bufferView"));
    const size_t component = number(accessor, "componentType");
    const char *type = json_string_value(json_object_get(accessor, "type"));
    Stream stream = {reference->binary + number(view, "byteOffset") + number(accessor, "byteOffset"),
                     number(accessor, "count"), .floats = component == 5126};
    stream.width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    stream.component_size = component == 5121 ? 1 : component == 5123 ? 2 : 4;
    stream.stride = SDL_max(number(view, "byteStride"), stream.width * stream.component_size);
    return stream;
}

static Values read_stream(const Stream *stream, size_t index) {
    Values values = {0};
    for (size_t i = 0; stream->data && i < stream->width; i++) {
        uint32_t bits = 0;
        memcpy(&bits, stream->data + index * stream->stride + i * stream->component_size, stream->component_size);
        values.at[i] = stream->floats ? (double)float_from_bits(bits) : (double)bits;
    }
    return values;
}

static Values read_numbers(const json_t *object, const char *key, Values otherwise) {
    for (size_t i = 0; i < length(object, key); i++) {
        otherwise.at[i] = json_number_value(item(object, key, i));
    }
    return otherwise;
}

static Values combine(double a, Values x, double b, Values y) {
    for (size_t i = 0; i < MAX_WIDTH; i++) {
        x.at[i] = a * x.at[i] + b * y.at[i];
    }
    return x;
}

static double dot(Values a, Values b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2] + a.at[3] * b.at[3];
}

static Values multiply(const Values *a, const Values *b) {
    Values product = {0};
    for (size_t i = 0; i < 64; i++) {
        product.at[i / 4] += a->at[i % 4 * 4 + i / 4 % 4] * b->at[i / 16 * 4 + i % 4];
    }
    return product;
}

// A key's value, which for morph weights is several elements.
static Values read_key(const Stream *output, size_t elements, size_t index) {
    Values values = read_stream(output, index * elements);
    for (size_t i = 1; i < elements; i++) {
        values.at[i] = read_stream(output, index * elements + i).at[0];
    }
    return values;
}

static Values sample(const Reference *reference, const json_t *sampler, bool rotation, double time) {
    const Stream input = open_stream(reference, sampler, "input");
    const Stream output = open_stream(reference, sampler, "output");
    const size_t per_key = says(sampler, "interpolation", "CUBICSPLINE") ? 3 : 1;
    const size_t elements = output.count / SDL_max(input.count, 1) / per_key;
    size_t key = 0;
    while (key + 1 < input.count && read_stream(&input, key + 1).at[0] <= time) {
        key++;
    }
    const double start = read_stream(&input, key).at[0];
    const Values a = read_key(&output, elements, key * per_key + per_key / 2);
    if (key + 1 == input.count || time <= start || says(sampler, "interpolation", "STEP")) {
        return a;
    }
    const double span = read_stream(&input, key + 1).at[0] - start;
    const double t = (time - start) / span;
    const Values b = read_key(&output, elements, (key + 1) * per_key + per_key / 2);
    if (per_key == 3) {
        const Values slopes = combine(t * t * t - 2 * t * t + t, read_key(&output, elements, 3 * key + 2),
                                      t * t * t - t * t, read_key(&output, elements, 3 * key + 3));
        return combine(1, combine(2 * t * t * t - 3 * t * t + 1, a, -2 * t * t * t + 3 * t * t, b), span, slopes);
    }
    const double angle = rotation ? acos(fmin(fabs(dot(a, b)), 1 - 1e-12)) : 0;
    return rotation ? combine(sin(angle * (1 - t)), a, copysign(sin(angle * t), dot(a, b)), b)
                    : combine(1 - t, a, t, b);
}

static Values local_matrix(const json_t *json, const NodeState *node) {
    const Values unit = combine(1 / sqrt(dot(node->rotation, node->rotation)), node->rotation, 0, node->rotation);
    const double x = unit.at[0];
    const double y = unit.at[1];
    const double z = unit.at[2];
    const double w = unit.at[3];
    const double *t = node->translation.at;
    const Values turn = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0, 2 * (x * y - z * w),
                          1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0, 2 * (x * z + y * w), 2 * (y * z - x * w),
                          1 - 2 * (x * x + y * y), 0, t[0], t[1], t[2], 1}};
    const Values scale = {{[0] = node->scale.at[0], [5] = node->scale.at[1], [10] = node->scale.at[2], [15] = 1}};
    return read_numbers(json, "matrix", multiply(&turn, &scale));
}

static void place_nodes(const json_t *root, NodeState *nodes) {
    size_t *queue = POOL_ARRAY(size_t, length(root, "nodes"));
    size_t count = 0;
    for (; count < length(item(root, "scenes", 0), "nodes"); count++) {
        queue[count] = (size_t)json_integer_value(item(item(root, "scenes", 0), "nodes", count));
        nodes[queue[count]].world = local_matrix(item(root, "nodes", queue[count]), &nodes[queue[count]]);
    }
    for (size_t next = 0; next < count; next++) {
        const json_t *parent = item(root, "nodes", queue[next]);
        for (size_t i = 0; i < length(parent, "children"); i++) {
            const size_t child = (size_t)json_integer_value(item(parent, "children", i));
            const Values local = local_matrix(item(root, "nodes", child), &nodes[child]);
            nodes[child].world = multiply(&nodes[queue[next]].world, &local);
            queue[count++] = child;
        }
    }
}

static NodeState *pose_nodes(const Reference *reference, const json_t *animation, double time) {
    const json_t *root = reference->json;
    NodeState *nodes = POOL_ARRAY(NodeState, length(root, "nodes"));
    for (size_t i = 0; i < length(root, "nodes"); i++) {
        const json_t *json = item(root, "nodes", i);
        nodes[i].translation = read_numbers(json, "translation", (Values){0});
        nodes[i].rotation = read_numbers(json, "rotation", (Values){{0, 0, 0, 1}});
        nodes[i].scale = read_numbers(json, "scale", (Values){{1, 1, 1}});
        nodes[i].weights = read_numbers(item(root, "meshes", number(json, "mesh")), "weights", (Values){0});
    }
    for (size_t i = 0; i < length(animation, "channels"); i++) {
        const json_t *channel = item(animation, "channels", i);
        const json_t *target = json_object_get(channel, "target");
        NodeState *node = &nodes[number(target, "node")];
        Values *values = says(target, "path", "translation") ? &node->translation
                         : says(target, "path", "rotation")  ? &node->rotation
                         : says(target, "path", "scale")     ? &node->scale
                                                             : &node->weights;
        *values = sample(reference, item(animation, "samplers", number(channel, "sampler")),
                         values == &node->rotation, time);
    }
    place_nodes(root, nodes);
    return nodes;
}

static Values *joint_matrices(const Reference *reference, const json_t *skin, const NodeState *nodes) {
    const Stream inverse_binds = open_stream(reference, skin, "inverseBindMatrices");
    Values *matrices = POOL_ARRAY(Values, inverse_binds.count);
    for (size_t i = 0; i < inverse_binds.count; i++) {
        const Values inverse_bind = read_stream(&inverse_binds, i);
        matrices[i] = multiply(&nodes[json_integer_value(item(skin, "joints", i))].world, &inverse_bind);
    }
    return matrices;
}

// With null `positions`, it only counts.
static void add_primitive(const Reference *reference, const json_t *json, const NodeState *node, const Values *skin,
                          Shape *shape) {
    const json_t *attributes = json_object_get(json, "attributes");
    const Stream positions = open_stream(reference, attributes, "POSITION");
    const Stream joints = open_stream(reference, attributes, "JOINTS_0");
    const Stream weights = open_stream(reference, attributes, "WEIGHTS_0");
    const Stream indices = open_stream(reference, json, "indices");
    const size_t count = indices.data ? indices.count : positions.count;
    for (size_t corner = 0; shape->positions && corner < count; corner++) {
        const size_t vertex = indices.data ? (size_t)read_stream(&indices, corner).at[0] : corner;
        Values point = read_stream(&positions, vertex);
        for (size_t i = 0; i < length(json, "targets"); i++) {
            const Stream offsets = open_stream(reference, item(json, "targets", i), "POSITION");
            point = combine(1, point, node->weights.at[i], read_stream(&offsets, vertex));
        }
        point.at[3] = 1;
        const Values bones = read_stream(&joints, vertex);
        const Values shares = read_stream(&weights, vertex);
        Values matrix = skin ? (Values){0} : node->world;
        for (size_t i = 0; skin && i < 4; i++) {
            matrix = combine(1, matrix, shares.at[i], skin[(size_t)bones.at[i]]);
        }
        const Values moved = multiply(&matrix, &point);
        shape->positions[shape->vertex_count + corner] = vec3_scale(
            (Vec3){(float)moved.at[0], (float)moved.at[1], (float)moved.at[2]}, (float)(1 / moved.at[3]));
    }
    shape->vertex_count += (uint32_t)count;
}

static Shape add_meshes(const Reference *reference, const NodeState *nodes, Shape shape) {
    const json_t *root = reference->json;
    for (size_t i = 0; i < length(root, "nodes"); i++) {
        const json_t *node = item(root, "nodes", i);
        const json_t *mesh = json_object_get(node, "mesh") ? item(root, "meshes", number(node, "mesh")) : NULL;
        const Values *skin = json_object_get(node, "skin")
                                 ? joint_matrices(reference, item(root, "skins", number(node, "skin")), nodes)
                                 : NULL;
        for (size_t k = 0; k < length(mesh, "primitives"); k++) {
            add_primitive(reference, item(mesh, "primitives", k), &nodes[i], skin, &shape);
        }
    }
    return shape;
}

Shape reference_pose(const Reference *reference, int32_t animation, double time) {
    const NodeState *nodes =
        pose_nodes(reference, animation < 0 ? NULL : item(reference->json, "animations", (size_t)animation), time);
    const uint32_t count = add_meshes(reference, nodes, (Shape){0}).vertex_count;
    return add_meshes(reference, nodes, (Shape){.positions = POOL_ARRAY(Vec3, count)});
}
