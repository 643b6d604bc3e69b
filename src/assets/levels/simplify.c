#include "assets/levels/simplify.h"

#include "base/error.h"

#include <float.h>
#include <meshoptimizer.h>

// A change of 1 / weight across a distance costs as much as moving by that distance.
enum { LOOK_FLOATS = sizeof(Look) / sizeof(float) };
static const Look LOOK_WEIGHTS = {
    .normal = {0.2f, 0.2f, 0.2f}, .color = {{1, 1, 1}, 1}, .uv = {0.3f, 0.3f}, .movement = {0.5f, 0.5f, 0.5f}};

// Cells along the longest side. The coarsest has one for each corner of the bounding cube.
enum { COARSEST_GRID = 2, FINEST_GRID = 256 };

static sand_Status start_shape(const Original *original, Shape *shape) {
    const Draft *draft = original->draft;
    TRY(ARRAY_RESIZE(original->assets->memory, &shape->indices, draft->indices.count));
    TRY(ARRAY_RESIZE(original->assets->memory, &shape->positions, draft->vertices.count));
    memcpy(shape->indices.items, draft->indices.items, ARRAY_BYTES(&draft->indices));
    for (size_t i = 0; i < draft->vertices.count; i++) {
        shape->positions.items[i] = draft->vertices.items[i].position;
    }
    return SAND_OK;
}

// What is the same everywhere gets no weight, which saves the simplifier its time and memory.
static void choose_weights(const Original *original, Look importance, float weights[LOOK_FLOATS]) {
    float first[LOOK_FLOATS];
    memcpy(first, original->looks.items, sizeof first);
    bool varies[LOOK_FLOATS] = {0};
    for (size_t vertex = 0; vertex < original->looks.count; vertex++) {
        float look[LOOK_FLOATS];
        memcpy(look, &original->looks.items[vertex], sizeof look);
        for (int i = 0; i < LOOK_FLOATS; i++) {
            varies[i] |= look[i] != first[i];
        }
    }
    memcpy(weights, &importance, sizeof importance);
    for (int i = 0; i < LOOK_FLOATS; i++) {
        weights[i] = varies[i] ? weights[i] : 0.0f;
    }
}

static sand_Status collapse(const Original *original, uint32_t target_triangles, Look importance, unsigned options,
                            Shape *shape) {
    ARRAY(Look) looks = {0}; // A copy, as the simplifier writes to it.
    TRY(ARRAY_RESIZE(original->assets->memory, &looks, original->looks.count));
    memcpy(looks.items, original->looks.items, ARRAY_BYTES(&looks));

    float weights[LOOK_FLOATS];
    choose_weights(original, importance, weights);
    // Permissive collapses cross seams and hard edges, which would otherwise lock most of a low-poly model.
    options |= meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive | meshopt_SimplifyPrune;
    shape->indices.count = meshopt_simplifyWithUpdate(
        shape->indices.items, shape->indices.count, &shape->positions.items->x, shape->positions.count,
        sizeof(Vec3), &looks.items->normal.x, sizeof(Look), weights, LOOK_FLOATS, NULL,
        (size_t)target_triangles * 3, FLT_MAX, options, &shape->error);
    ARRAY_FREE(original->assets->memory, &looks);

    // No level reaches beyond the full mesh's box, so the mesh's bounds are the ones that its author knows.
    for (size_t i = 0; i < shape->positions.count; i++) {
        shape->positions.items[i] = box_nearest(surface_bounds(&original->surface), shape->positions.items[i]);
    }
    return SAND_OK;
}

sand_Status sand_collapse_edges(const Original *original, uint32_t target_triangles, Shape *shape) {
    TRY(start_shape(original, shape));
    return collapse(original, target_triangles, LOOK_WEIGHTS, 0, shape);
}

sand_Status sand_collapse_smoothly(const Original *original, uint32_t target_triangles, Shape *shape) {
    TRY(start_shape(original, shape));
    for (size_t i = 0; i < shape->indices.count; i++) {
        shape->indices.items[i] = original->twins.items[shape->indices.items[i]].first;
    }
    const Look importance = {.color = LOOK_WEIGHTS.color, .uv = LOOK_WEIGHTS.uv, .movement = LOOK_WEIGHTS.movement};
    return collapse(original, target_triangles, importance, meshopt_SimplifySparse, shape);
}

// With a target of no triangles, the error limit alone sets the grid.
static void cluster_on_grid(const Draft *draft, uint32_t grid, Shape *shape) {
    shape->indices.count = meshopt_simplifySloppy(shape->indices.items, draft->indices.items, draft->indices.count,
                                                  &shape->positions.items->x, shape->positions.count, sizeof(Vec3),
                                                  NULL, 0, 1.0f / ((float)grid + 0.5f), &shape->error);
}

// meshoptimizer's own search for a grid counts duplicate triangles, and so often ends up with none.
sand_Status sand_cluster_vertices(const Original *original, uint32_t target_triangles, Shape *shape) {
    TRY(start_shape(original, shape));
    uint32_t fitting = COARSEST_GRID;
    for (uint32_t too_fine = FINEST_GRID + 1; too_fine - fitting > 1;) {
        const uint32_t grid = (fitting + too_fine) / 2;
        cluster_on_grid(original->draft, grid, shape);
        if (shape->indices.count / 3 <= target_triangles) {
            fitting = grid;
        } else {
            too_fine = grid;
        }
    }
    cluster_on_grid(original->draft, fitting, shape);
    shape->error *= meshopt_simplifyScale(&shape->positions.items->x, shape->positions.count, sizeof(Vec3));
    return SAND_OK;
}

// The box that has the original's centre of area and spread, within the original's bounds.
static sand_Box equivalent_box(const Surface *surface) {
    const sand_Box bounds = surface_bounds(surface);
    const Vec3 origin = box_center(bounds);
    const double area = sand_surface_area(surface);
    Vec3 mean = {0};
    Vec3 square = {0};
    for (size_t i = 0; i < surface->faces.count; i++) {
        const Face *face = &surface->faces.items[i];
        const float weight = (float)(face_area(face) / area / 3.0);
        for (int edge = 0; edge < 3; edge++) { // The middles of the edges integrate a quadratic exactly.
            const Vec3 point = vec3_sub(vec3_mix(face->corners[edge], face->corners[(edge + 1) % 3], 0.5f), origin);
            mean = vec3_add_scaled(mean, point, weight);
            square = vec3_add_scaled(square, vec3_mul(point, point), weight);
        }
    }
    // A half size squared is 1.8 times the variance for a hollow cube, and 3 times for a solid one.
    const Vec3 variance = vec3_max(vec3_sub(square, vec3_mul(mean, mean)), (Vec3){0});
    const Vec3 half_size = vec3_root(vec3_scale(variance, 2.4f));
    const Vec3 center = vec3_add(origin, mean);
    return (sand_Box){box_nearest(bounds, vec3_sub(center, half_size)),
                      box_nearest(bounds, vec3_add(center, half_size))};
}

// Of the vertices that are not among the first `taken_count` of `taken`.
static uint32_t nearest_vertex(const Shape *shape, Vec3 point, const uint32_t *taken, uint32_t taken_count) {
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t vertex = 0; vertex < shape->positions.count; vertex++) {
        float distance = vec3_distance_squared(shape->positions.items[vertex], point);
        for (uint32_t i = 0; i < taken_count; i++) {
            distance = taken[i] == vertex ? INFINITY : distance;
        }
        if (distance < least) {
            least = distance;
            nearest = vertex;
        }
    }
    return nearest;
}

sand_Status sand_reduce_to_box(const Original *original, uint32_t target_triangles, Shape *shape) {
    // A corner's bits say whether it is at the high end of x, y and z.
    static const uint8_t corners[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                        2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    (void)target_triangles;
    TRY(start_shape(original, shape));
    TRY(ARRAY_RESIZE(original->assets->memory, &shape->indices, shape->positions.count >= 8 ? sizeof corners : 0));
    const sand_Box box = equivalent_box(&original->surface);
    uint32_t vertices[8];
    for (uint32_t i = 0; i < 8; i++) {
        const Vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                             i & 4 ? box.max.z : box.min.z};
        vertices[i] = nearest_vertex(shape, corner, vertices, i);
        shape->positions.items[vertices[i]] = corner;
    }
    for (size_t i = 0; i < shape->indices.count; i++) {
        shape->indices.items[i] = vertices[corners[i]];
    }
    shape->error = 0.0f;
    return SAND_OK;
}
