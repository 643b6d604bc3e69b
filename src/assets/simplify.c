#include "assets/simplify.h"

#include "base/error.h"

#include <float.h>
#include <meshoptimizer.h>

// For the members of Look. A change of 1 / weight across a distance costs as much as moving by that distance.
static const float LOOK_WEIGHTS[] = {0.2f, 0.2f, 0.2f, 0.5f, 0.5f, 0.5f, 0.3f, 0.3f};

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

sand_Status sand_collapse_edges(const Original *original, uint32_t target_triangles, Shape *shape) {
    TRY(start_shape(original, shape));
    ARRAY(Look) looks = {0}; // A copy, as the simplifier writes to it.
    TRY(ARRAY_RESIZE(original->assets->memory, &looks, original->looks.count));
    memcpy(looks.items, original->looks.items, ARRAY_BYTES(&looks));

    // Permissive collapses cross seams and hard edges, which would otherwise lock most of a low-poly model.
    const unsigned options = meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive | meshopt_SimplifyPrune;
    shape->indices.count = meshopt_simplifyWithUpdate(
        shape->indices.items, shape->indices.count, &shape->positions.items->x, shape->positions.count,
        sizeof(Vec3), &looks.items->normal.x, sizeof(Look), LOOK_WEIGHTS, sizeof LOOK_WEIGHTS / sizeof(float), NULL,
        (size_t)target_triangles * 3, FLT_MAX, options, &shape->error);
    ARRAY_FREE(original->assets->memory, &looks);

    for (size_t i = 0; i < shape->positions.count; i++) {
        shape->positions.items[i] = sand_original_confine(original, shape->positions.items[i]);
    }
    return SAND_OK;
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
