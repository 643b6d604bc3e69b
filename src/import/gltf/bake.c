#include "import/gltf/bake.h"

#include <sandtable/world.h>

#include <float.h>

typedef struct Vertex {
    Vec4 position, normal, tangent, color, uvs[2];
} Vertex;

// A part's arrays, while they can still be written.
typedef struct Streams {
    Vec3 *positions, *normals;
    Vec4 *tangents, *colors;
    Vec2 *uvs[2];
} Streams;

// Primitives often share one large set of vertices, so each keeps only those that it uses.
static sand_Status gather_indices(Baker *baker, const Primitive *primitive, uint32_t *indices) {
    Memory *memory = baker->arena->memory;
    const uint32_t vertex_count = primitive->attributes.positions->count;
    if (baker->new_index.count < vertex_count) {
        TRY(ARRAY_RESIZE_ZEROED(memory, &baker->new_index, vertex_count));
    }
    uint32_t *new_index = baker->new_index.items;
    baker->kept.count = 0;
    for (uint32_t element = 0; element < primitive->element_count; element++) {
        for (uint32_t corner = 0; corner < primitive->element; corner++) {
            const uint32_t vertex = sand_primitive_vertex(primitive, element, corner);
            VALID(vertex < vertex_count, "index %u is past its %u vertices", vertex, vertex_count);
            if (new_index[vertex] == 0) {
                TRY(ARRAY_PUSH(memory, &baker->kept, vertex));
                new_index[vertex] = (uint32_t)baker->kept.count;
            }
            *indices++ = new_index[vertex] - 1;
        }
    }
    for (size_t i = 0; i < baker->kept.count; i++) {
        new_index[baker->kept.items[i]] = 0;
    }
    return SAND_OK;
}

static void add_attribute(Vec4 *sum, const Accessor *accessor, uint32_t index, float weight) {
    if (accessor) {
        *sum = vec4_add_scaled(*sum, accessor_vector(accessor, index), weight);
    }
}

static void add_attributes(Vertex *sum, const Attributes *attributes, uint32_t index, float weight) {
    add_attribute(&sum->position, attributes->positions, index, weight);
    add_attribute(&sum->normal, attributes->normals, index, weight);
    add_attribute(&sum->tangent, attributes->tangents, index, weight);
    add_attribute(&sum->color, attributes->colors, index, weight);
    add_attribute(&sum->uvs[0], attributes->uvs[0], index, weight);
    add_attribute(&sum->uvs[1], attributes->uvs[1], index, weight);
}

static Vertex morphed_vertex(const Primitive *primitive, const Pose *pose, uint32_t index) {
    const Accessor *colors = primitive->attributes.colors;
    Vertex vertex = {.color.w = colors && colors->shape == SHAPE_VEC3 ? 1.0f : 0.0f};
    add_attributes(&vertex, &primitive->attributes, index, 1.0f);
    for (uint32_t i = 0; primitive->targets && i < pose->morphs.count; i++) {
        const Morph morph = pose->morphs.items[i];
        add_attributes(&vertex, &primitive->targets[morph.target], index, morph.weight);
    }
    return vertex;
}

// The joints alone place a skinned vertex, as glTF says. One that has no weights follows its node.
static sand_Status vertex_transform(const Primitive *primitive, const Pose *pose, uint32_t index,
                                    Affine *transform) {
    Affine sum = {0};
    float total = 0.0f;
    for (uint32_t set = 0; pose->skin && set < primitive->influence_count; set++) {
        uint32_t joints[4];
        float weights[4];
        sand_accessor_wholes(primitive->influences[set].joints, index, joints);
        sand_accessor_floats(primitive->influences[set].weights, index, weights);
        for (int i = 0; i < 4; i++) {
            if (weights[i] == 0.0f) {
                continue; // Exporters leave any index in an unused place.
            }
            VALID(joints[i] < pose->skin->joint_count, "joint %u is past the skin's %u joints", joints[i],
                  pose->skin->joint_count);
            for (int row = 0; row < 3; row++) {
                sum.rows[row] =
                    vec4_add_scaled(sum.rows[row], pose->skin->joints[joints[i]].at_rest.rows[row], weights[i]);
            }
            total += weights[i];
        }
    }
    // Weights that were rounded or cut to four do not quite sum to 1.
    for (int row = 0; row < 3; row++) {
        transform->rows[row] = total == 0.0f ? pose->to_model->rows[row] : vec4_scale(sum.rows[row], 1.0f / total);
    }
    return SAND_OK;
}

static bool is_finite(Vec4 a) {
    return vec3_within(vec4_xyz(a), -FLT_MAX, FLT_MAX) && isfinite(a.w);
}

// The rows of a transform without its translation, scaled to about 1 so that their products cannot underflow.
typedef struct Linear {
    Vec3 x, y, z;
} Linear;

static Linear linear_part(const Affine *transform) {
    const Linear rows = {vec4_xyz(transform->rows[0]), vec4_xyz(transform->rows[1]), vec4_xyz(transform->rows[2])};
    const float largest = vec3_largest(vec3_max(vec3_abs(rows.x), vec3_max(vec3_abs(rows.y), vec3_abs(rows.z))));
    const float scale = 1.0f / float_max(largest, FLT_MIN);
    return (Linear){vec3_scale(rows.x, scale), vec3_scale(rows.y, scale), vec3_scale(rows.z, scale)};
}

static Vec3 turn_direction(Linear rows, Vec3 direction) {
    return vec3_normalize(
        (Vec3){vec3_dot(rows.x, direction), vec3_dot(rows.y, direction), vec3_dot(rows.z, direction)});
}

// Returns whether the transform mirrors.
static bool transform_vertex(const Affine *transform, Vertex *vertex) {
    // The cofactors are the inverse transpose times the determinant, and exist for a flattening transform too.
    const Linear rows = linear_part(transform);
    const Linear cofactors = {vec3_cross(rows.y, rows.z), vec3_cross(rows.z, rows.x), vec3_cross(rows.x, rows.y)};
    const bool mirrors = vec3_dot(rows.x, cofactors.x) < 0.0f;
    const float sign = mirrors ? -1.0f : 1.0f;
    vertex->position = vec4_from(affine_apply(transform, vec4_xyz(vertex->position)), 0.0f);
    vertex->normal = vec4_from(turn_direction(cofactors, vec3_scale(vec4_xyz(vertex->normal), sign)), 0.0f);
    vertex->tangent =
        vec4_from(turn_direction(rows, vec4_xyz(vertex->tangent)), vertex->tangent.w < 0 ? -sign : sign);
    return mirrors;
}

// Broken normals and tangents, which exporters often write, pass: the renderer makes new ones in their place.
static sand_Status pose_vertex(const Primitive *primitive, const Pose *pose, uint32_t index, Vertex *vertex,
                               bool *mirrored) {
    *vertex = morphed_vertex(primitive, pose, index);
    VALID(is_finite(vertex->position), "its position is not finite");
    VALID(is_finite(vertex->uvs[0]) && is_finite(vertex->uvs[1]), "its UV is not finite");
    VALID(is_finite(vertex->color), "its colour is not finite");
    Affine transform;
    TRY(vertex_transform(primitive, pose, index, &transform));
    *mirrored = transform_vertex(&transform, vertex);
    VALID(is_finite(vertex->position), "its position is not finite once it is transformed");
    ENSURE(vec3_within(vec4_xyz(vertex->position), -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE), SAND_ERROR_LIMIT,
           "it is over the limit of %.0f m from the origin", SAND_MAX_COORDINATE);
    return SAND_OK;
}

static sand_Status allocate_streams(Arena *arena, const Attributes *attributes, size_t count, Streams *streams) {
    *streams = (Streams){0};
    TRY(attributes->normals ? ARENA_NEW(arena, streams->normals, count) : SAND_OK);
    TRY(attributes->tangents ? ARENA_NEW(arena, streams->tangents, count) : SAND_OK);
    TRY(attributes->colors ? ARENA_NEW(arena, streams->colors, count) : SAND_OK);
    TRY(attributes->uvs[0] ? ARENA_NEW(arena, streams->uvs[0], count) : SAND_OK);
    TRY(attributes->uvs[1] ? ARENA_NEW(arena, streams->uvs[1], count) : SAND_OK);
    return ARENA_NEW(arena, streams->positions, count);
}

static void store_vertex(const Streams *streams, size_t index, const Vertex *vertex) {
    streams->positions[index] = vec4_xyz(vertex->position);
    if (streams->normals) {
        streams->normals[index] = vec4_xyz(vertex->normal);
    }
    if (streams->tangents) {
        streams->tangents[index] = vertex->tangent;
    }
    if (streams->colors) {
        streams->colors[index] = vertex->color;
    }
    for (int set = 0; set < 2; set++) {
        if (streams->uvs[set]) {
            streams->uvs[set][index] = (Vec2){vertex->uvs[set].x, vertex->uvs[set].y};
        }
    }
}

// Triangle by triangle, since a skin may mirror only some of its joints.
static void restore_winding(const bool *mirrored, uint32_t *indices, uint32_t index_count) {
    for (uint32_t i = 0; i + 2 < index_count; i += 3) {
        if (mirrored[indices[i]]) {
            const uint32_t second = indices[i + 1];
            indices[i + 1] = indices[i + 2];
            indices[i + 2] = second;
        }
    }
}

sand_Status sand_gltf_bake(Baker *baker, const Primitive *primitive, const Pose *pose, sand_MeshPart *part) {
    const uint32_t index_count = primitive->element_count * primitive->element;
    uint32_t *indices;
    TRY(ARENA_NEW(baker->arena, indices, index_count));
    TRY(gather_indices(baker, primitive, indices));

    Streams streams;
    TRY(allocate_streams(baker->arena, &primitive->attributes, baker->kept.count, &streams));
    TRY(ARRAY_RESIZE(baker->arena->memory, &baker->mirrored, baker->kept.count));
    for (size_t i = 0; i < baker->kept.count; i++) {
        const uint32_t source = baker->kept.items[i];
        Vertex vertex;
        TRY_IN(pose_vertex(primitive, pose, source, &vertex, &baker->mirrored.items[i]), "vertex %u", source);
        store_vertex(&streams, i, &vertex);
    }
    if (primitive->element == ELEMENT_TRIANGLE) {
        restore_winding(baker->mirrored.items, indices, index_count);
    }
    *part = (sand_MeshPart){.vertex_count = (uint32_t)baker->kept.count,
                            .positions = streams.positions,
                            .normals = streams.normals,
                            .tangents = streams.tangents,
                            .uvs = {streams.uvs[0], streams.uvs[1]},
                            .colors = streams.colors,
                            .index_count = index_count,
                            .indices = indices};
    return SAND_OK;
}

void sand_gltf_free_baker(Baker *baker) {
    ARRAY_FREE(baker->arena->memory, &baker->new_index);
    ARRAY_FREE(baker->arena->memory, &baker->kept);
    ARRAY_FREE(baker->arena->memory, &baker->mirrored);
}
