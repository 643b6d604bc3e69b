#include "assets/levels/original.h"

#include "assets/animation/binding.h"
#include "assets/meshes/geometry.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>
#include <meshoptimizer.h>

static void find_facings(Original *original) {
    const Draft *draft = original->draft;
    Vec3 *facings = original->facings.items;
    memset(facings, 0, ARRAY_BYTES(&original->facings));
    for (uint32_t triangle = 0; triangle < draft_triangle_count(draft); triangle++) {
        const Vec3 normal = area_normal(draft_corners(draft, triangle).at);
        for (uint32_t corner = 0; corner < 3; corner++) {
            Vec3 *facing = &facings[draft->indices.items[triangle * 3 + corner]];
            *facing = vec3_add(*facing, normal);
        }
    }
    for (size_t i = 0; i < original->facings.count; i++) {
        facings[i] = vec3_direction(facings[i]);
    }
}

static uint32_t find_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

static void unite(uint32_t *parents, uint32_t a, uint32_t b) {
    const uint32_t root_a = find_root(parents, a);
    const uint32_t root_b = find_root(parents, b);
    parents[SDL_max(root_a, root_b)] = SDL_min(root_a, root_b);
}

static void find_twins_and_charts(Original *original) {
    const Draft *draft = original->draft;
    const size_t vertex_count = draft->vertices.count;
    uint32_t *charts = original->charts.items;
    for (uint32_t i = 0; i < vertex_count; i++) {
        charts[i] = i;
    }
    // Points each vertex at its first twin, which starts them off in one chart.
    meshopt_generateShadowIndexBuffer(charts, charts, vertex_count, draft->vertices.items, vertex_count,
                                      offsetof(DraftVertex, normal), sizeof(DraftVertex));
    Twins *twins = original->twins.items;
    for (uint32_t i = 0; i < vertex_count; i++) {
        twins[i] = (Twins){charts[i], NONE};
        if (charts[i] != i) {
            twins[i].next = twins[charts[i]].next;
            twins[charts[i]].next = i;
        }
    }
    for (size_t i = 0; i < draft->indices.count; i += 3) {
        unite(charts, draft->indices.items[i], draft->indices.items[i + 1]);
        unite(charts, draft->indices.items[i], draft->indices.items[i + 2]);
    }
    for (uint32_t i = 0; i < vertex_count; i++) {
        charts[i] = find_root(charts, i);
    }
}

sand_Status sand_original_prepare(Original *original, const Assets *assets, const Draft *draft) {
    const size_t count = draft->vertices.count;
    original->assets = assets;
    original->draft = draft;
    TRY(ARRAY_RESIZE(assets->memory, &original->looks, count));
    TRY(ARRAY_RESIZE(assets->memory, &original->facings, count));
    TRY(ARRAY_RESIZE(assets->memory, &original->sections, count));
    TRY(ARRAY_RESIZE(assets->memory, &original->twins, count));
    TRY(ARRAY_RESIZE(assets->memory, &original->charts, count));
    TRY(sand_surface_build(&original->surface, assets->memory, draft));
    const float size = vec3_length(box_half_size(surface_bounds(&original->surface)));
    for (size_t i = 0; i < count; i++) {
        const DraftVertex *vertex = &draft->vertices.items[i];
        original->looks.items[i] = sand_vertex_look(assets, vertex);
        original->looks.items[i].movement = sand_binding_signature(draft, &vertex->binding, size);
        original->sections.items[i] = vertex->section;
    }
    find_facings(original);
    find_twins_and_charts(original);
    return SAND_OK;
}

void sand_original_free(Original *original, Memory *memory) {
    sand_surface_free(&original->surface, memory);
    ARRAY_FREE(memory, &original->looks);
    ARRAY_FREE(memory, &original->facings);
    ARRAY_FREE(memory, &original->sections);
    ARRAY_FREE(memory, &original->twins);
    ARRAY_FREE(memory, &original->charts);
}
