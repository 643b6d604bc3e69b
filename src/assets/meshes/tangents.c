// After Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008): corners that agree in position, normal, UV
// and handedness share the mean of their triangles' tangents, weighted by angle.
#include "assets/meshes/tangents.h"

#include "assets/meshes/geometry.h"
#include "base/error.h"

#include <meshoptimizer.h>

typedef struct Share {
    Vec3 tangent;
    uint32_t mirrored;
} Share;

typedef struct Generator {
    DraftVertex *corners;
    size_t corner_count;
    uint32_t uv_set;
    ARRAY(Share) shares;    // What each corner adds to its group.
    ARRAY(uint32_t) groups; // Each corner's.
    ARRAY(Vec3) sums;       // Each group's.
} Generator;

uint32_t sand_tangent_pack(uint32_t normal, Vec3 direction, bool mirrored) {
    const Vec3 flat = vec3_flatten(vec3_direction(direction), unpack_direction(normal));
    // Any less could be the rounding of the packed normal.
    if (vec3_length(flat) < 0.01f) {
        return TANGENT_MISSING;
    }
    return pack_direction(vec3_normalize(flat)) | (mirrored ? TANGENT_MIRRORED : 0);
}

uint32_t sand_tangent_any(uint32_t normal) {
    const Vec3 unit = unpack_direction(normal);
    const Vec3 axis = fabsf(unit.x) < 0.7f ? (Vec3){1, 0, 0} : (Vec3){0, 1, 0};
    return pack_direction(vec3_normalize(vec3_flatten(axis, unit)));
}

void sand_vertex_turn(DraftVertex *vertex, uint32_t normal) {
    if (vertex->normal != normal) {
        const bool mirrored = vertex->tangent & TANGENT_MIRRORED;
        const uint32_t tangent = sand_tangent_pack(normal, unpack_direction(vertex->tangent), mirrored);
        vertex->normal = normal;
        vertex->tangent = tangent != TANGENT_MISSING ? tangent : sand_tangent_any(normal);
    }
}

static float corner_angle(const DraftVertex *triangle, uint32_t corner, Vec3 normal) {
    const Vec3 apex = triangle[corner].position;
    const Vec3 next = vec3_direction(vec3_flatten(vec3_sub(triangle[(corner + 1) % 3].position, apex), normal));
    const Vec3 last = vec3_direction(vec3_flatten(vec3_sub(triangle[(corner + 2) % 3].position, apex), normal));
    return acosf(float_clamp(vec3_dot(next, last), -1.0f, 1.0f));
}

static void share_triangle(const DraftVertex *triangle, uint32_t uv_set, Share *shares) {
    const Vec3 edge_b = vec3_sub(triangle[1].position, triangle[0].position);
    const Vec3 edge_c = vec3_sub(triangle[2].position, triangle[0].position);
    const Vec2 origin = triangle[0].uvs[uv_set];
    const Vec2 b = {triangle[1].uvs[uv_set].x - origin.x, triangle[1].uvs[uv_set].y - origin.y};
    const Vec2 c = {triangle[2].uvs[uv_set].x - origin.x, triangle[2].uvs[uv_set].y - origin.y};

    // Only the direction of d(position)/du matters, so the determinant gives just its sign.
    const double determinant = (double)b.x * c.y - (double)c.x * b.y;
    const float sign = (float)((determinant > 0.0) - (determinant < 0.0));
    const Vec3 along_u = vec3_direction(vec3_add_scaled(vec3_scale(edge_b, c.y * sign), edge_c, -b.y * sign));
    const Vec3 along_v = vec3_direction(vec3_add_scaled(vec3_scale(edge_c, b.x * sign), edge_b, -c.x * sign));

    for (uint32_t i = 0; i < 3; i++) {
        const Vec3 normal = unpack_direction(triangle[i].normal);
        const Vec3 tangent = vec3_normalize(vec3_flatten(along_u, normal));
        shares[i].tangent = vec3_scale(tangent, corner_angle(triangle, i, normal));
        shares[i].mirrored = vec3_dot(vec3_cross(normal, tangent), along_v) > 0.0f;
    }
}

static size_t group_corners(Generator *generator) {
    const DraftVertex *corners = generator->corners;
    const struct meshopt_Stream streams[] = {{&corners->position, sizeof(Vec3), sizeof *corners},
                                             {&corners->normal, sizeof(uint32_t), sizeof *corners},
                                             {&corners->uvs[generator->uv_set], sizeof(Vec2), sizeof *corners},
                                             {&generator->shares.items->mirrored, sizeof(uint32_t), sizeof(Share)}};
    return meshopt_generateVertexRemapMulti(generator->groups.items, NULL, generator->corner_count,
                                            generator->corner_count, streams, sizeof streams / sizeof *streams);
}

static sand_Status generate(Generator *generator, Memory *memory) {
    TRY(ARRAY_RESIZE(memory, &generator->shares, generator->corner_count));
    TRY(ARRAY_RESIZE(memory, &generator->groups, generator->corner_count));
    const Share *shares = generator->shares.items;
    for (size_t i = 0; i < generator->corner_count; i += 3) {
        share_triangle(&generator->corners[i], generator->uv_set, &generator->shares.items[i]);
    }

    TRY(ARRAY_RESIZE_ZEROED(memory, &generator->sums, group_corners(generator)));
    for (size_t i = 0; i < generator->corner_count; i++) {
        Vec3 *sum = &generator->sums.items[generator->groups.items[i]];
        *sum = vec3_add(*sum, shares[i].tangent);
    }

    for (size_t i = 0; i < generator->corner_count; i++) {
        DraftVertex *corner = &generator->corners[i];
        if (corner->tangent == TANGENT_MISSING) {
            const Vec3 sum = generator->sums.items[generator->groups.items[i]];
            const uint32_t tangent = sand_tangent_pack(corner->normal, sum, shares[i].mirrored);
            corner->tangent = tangent != TANGENT_MISSING ? tangent : sand_tangent_any(corner->normal);
        }
    }
    return SAND_OK;
}

static bool any_missing(const DraftVertex *corners, size_t corner_count) {
    for (size_t i = 0; i < corner_count; i++) {
        if (corners[i].tangent == TANGENT_MISSING) {
            return true;
        }
    }
    return false;
}

sand_Status sand_tangents_generate(Memory *memory, DraftVertex *corners, size_t corner_count, uint32_t uv_set) {
    if (!any_missing(corners, corner_count)) {
        return SAND_OK;
    }
    Generator generator = {.corners = corners, .corner_count = corner_count, .uv_set = uv_set};
    const sand_Status status = generate(&generator, memory);
    ARRAY_FREE(memory, &generator.shares);
    ARRAY_FREE(memory, &generator.groups);
    ARRAY_FREE(memory, &generator.sums);
    return status;
}
