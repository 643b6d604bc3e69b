#include "assets/meshes/layout.h"

#include "assets/meshes/geometry.h"
#include "assets/meshes/meshlets.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>
#include <meshoptimizer.h>

// Consecutive triangles of a draft that belong to one section.
typedef struct Stretch {
    uint32_t section;
    Range triangles;
} Stretch;

typedef struct Arranger {
    Layout *layout;
    const Assets *assets;
    const Draft *draft;
    ARRAY(Stretch) stretches;
    ARRAY(uint32_t) places;    // Of each of the draft's vertices in the layout, or NONE so far.
    ARRAY(uint32_t) triangles; // One section's, in the draft's order.
    ARRAY(Vec3) centers;       // Of those triangles.
    ARRAY(uint32_t) order;     // Indices into both, in drawing order.
} Arranger;

static int compare_stretches(const void *first, const void *second) {
    const Stretch *a = first;
    const Stretch *b = second;
    if (a->section != b->section) {
        return a->section < b->section ? -1 : 1;
    }
    return (a->triangles.first > b->triangles.first) - (a->triangles.first < b->triangles.first);
}

static sand_Status sort_stretches(Arranger *arranger) {
    for (uint32_t i = 0; i < draft_triangle_count(arranger->draft); i++) {
        const uint32_t section = draft_corner(arranger->draft, i, 0)->section;
        if (i == 0 || section != arranger->stretches.items[arranger->stretches.count - 1].section) {
            TRY(ARRAY_PUSH(arranger->assets->memory, &arranger->stretches, (Stretch){section, {i, 0}}));
        }
        arranger->stretches.items[arranger->stretches.count - 1].triangles.count++;
    }
    SDL_qsort(arranger->stretches.items, arranger->stretches.count, sizeof(Stretch), compare_stretches);
    return SAND_OK;
}

static int32_t word_of(float x) {
    return (int32_t)float_to_bits(x);
}

static Vertex pack_vertex(const DraftVertex *vertex) {
    const Vec3 position = vertex->position;
    const Vec2 *uvs = vertex->uvs;
    return (Vertex){
        {word_of(position.x), word_of(position.y), word_of(position.z), (int32_t)vertex->normal},
        {word_of(uvs[0].x), word_of(uvs[0].y), (int32_t)vertex->tangent, (int32_t)vertex->color},
        {word_of(uvs[1].x), word_of(uvs[1].y), (int32_t)vertex->binding.bones, (int32_t)vertex->binding.weights}};
}

// Vertices are stored in the order of their first use, so that fetching them runs through memory.
static int32_t place_vertex(Arranger *arranger, uint32_t vertex) {
    Layout *layout = arranger->layout;
    uint32_t *place = &arranger->places.items[vertex];
    if (*place == NONE) {
        *place = (uint32_t)layout->vertices.count++;
        layout->vertices.items[*place] = pack_vertex(&arranger->draft->vertices.items[vertex]);
        const Binding *binding = &arranger->draft->vertices.items[vertex].binding;
        if (binding->morph_part != 0) {
            layout->morphed.items[layout->morphed.count++] =
                (Morphed){&arranger->draft->parts[binding->morph_part - 1], binding->morph_vertex, *place};
        }
    }
    return (int32_t)*place;
}

static void place_triangle(Arranger *arranger, uint32_t triangle) {
    const uint32_t *indices = &arranger->draft->indices.items[triangle * 3];
    word4 *words = &arranger->layout->triangles.items[arranger->layout->triangles.count++].corners_material;
    words->x = place_vertex(arranger, indices[0]);
    words->y = place_vertex(arranger, indices[1]);
    words->z = place_vertex(arranger, indices[2]);
    words->w = (int32_t)draft_corner(arranger->draft, triangle, 0)->material;
}

// The order of blended triangles shows in the picture, so it stays the artist's, and none is set apart as fixed.
static bool is_fixed(const Draft *draft, uint32_t triangle) {
    bool fixed = section_coverage(draft_corner(draft, triangle, 0)->section) != COVERAGE_BLENDED;
    for (uint32_t corner = 0; corner < 3; corner++) {
        const Binding *binding = &draft_corner(draft, triangle, corner)->binding;
        fixed &= binding->weights == 0 && binding->morph_part == 0;
    }
    return fixed;
}

// Adds the fixed ones, or the rest, to the section that is being gathered, and widens its bounds.
static void gather_triangles(Arranger *arranger, Range triangles, bool fixed, sand_Box *bounds) {
    for (uint32_t triangle = triangles.first; triangle < triangles.first + triangles.count; triangle++) {
        if (is_fixed(arranger->draft, triangle) != fixed) {
            continue;
        }
        const sand_Box box = box_of_triangle(draft_corners(arranger->draft, triangle).at);
        *bounds = box_union(*bounds, box);
        arranger->centers.items[arranger->triangles.count] = box_center(box);
        arranger->triangles.items[arranger->triangles.count++] = triangle;
    }
}

static float longest_edge(const Arranger *arranger) {
    float longest = 0.0f;
    for (size_t i = 0; i < arranger->triangles.count; i++) {
        const Corners corners = draft_corners(arranger->draft, arranger->triangles.items[i]);
        longest = float_max(longest, longest_side_squared(corners.at));
    }
    return sqrtf(longest);
}

// Places some of the gathered triangles.
static void place_triangles(Arranger *arranger, Range range, Coverage coverage) {
    const bool reorder = coverage != COVERAGE_BLENDED && range.count > MESHLET_TRIANGLES;
    if (reorder) {
        meshopt_spatialClusterPoints(arranger->order.items, &arranger->centers.items[range.first].x, range.count,
                                     sizeof(Vec3), MESHLET_TRIANGLES);
    }
    for (uint32_t i = 0; i < range.count; i++) {
        place_triangle(arranger, arranger->triangles.items[range.first + (reorder ? arranger->order.items[i] : i)]);
    }
}

static sand_Status place_section(Arranger *arranger, uint32_t fixed_count, sand_Box bounds) {
    const uint32_t *triangles = arranger->triangles.items;
    const uint32_t count = (uint32_t)arranger->triangles.count;
    const DraftVertex *first = draft_corner(arranger->draft, triangles[0], 0);
    const Coverage coverage = section_coverage(first->section);
    Section section = {.coverage = coverage,
                       .two_sided = material_two_sided(arranger->assets, first->material),
                       .material = coverage == COVERAGE_OPAQUE ? NONE : first->material,
                       .first_triangle = (uint32_t)arranger->layout->triangles.count,
                       .triangle_count = count,
                       .fixed_meshlets = fixed_count == count ? divide_up(count, MESHLET_TRIANGLES)
                                                              : fixed_count / MESHLET_TRIANGLES,
                       .bounds = bounds,
                       .longest_edge = longest_edge(arranger)};

    place_triangles(arranger, (Range){0, fixed_count}, coverage);
    place_triangles(arranger, (Range){fixed_count, count - fixed_count}, coverage);
    TRY(sand_meshlets_bound(arranger->layout, arranger->assets->memory, &section));
    return ARRAY_PUSH(arranger->assets->memory, &arranger->layout->mesh.sections, section);
}

static sand_Status make_room(Arranger *arranger) {
    Memory *memory = arranger->assets->memory;
    Layout *layout = arranger->layout;
    const size_t vertex_count = arranger->draft->vertices.count;
    const size_t triangle_count = draft_triangle_count(arranger->draft);
    TRY(ARRAY_RESERVE(memory, &layout->vertices, layout->vertices.count + vertex_count));
    TRY(ARRAY_RESERVE(memory, &layout->triangles, layout->triangles.count + triangle_count));
    if (layout->mesh.skeleton.morph_weights.count > 0) {
        TRY(ARRAY_RESERVE(memory, &layout->morphed, layout->morphed.count + vertex_count));
    }
    TRY(ARRAY_RESERVE(memory, &arranger->triangles, triangle_count));
    TRY(ARRAY_RESERVE(memory, &arranger->centers, triangle_count));
    TRY(ARRAY_RESERVE(memory, &arranger->order, triangle_count));
    TRY(ARRAY_RESIZE(memory, &arranger->places, vertex_count));
    memset(arranger->places.items, 0xff, ARRAY_BYTES(&arranger->places));
    return SAND_OK;
}

static sand_Status arrange(Arranger *arranger) {
    TRY(make_room(arranger));
    TRY(sort_stretches(arranger));
    const Stretch *stretches = arranger->stretches.items;
    for (size_t i = 0; i < arranger->stretches.count;) {
        const uint32_t section = stretches[i].section;
        sand_Box bounds = box_empty();
        arranger->triangles.count = 0;
        for (size_t k = i; k < arranger->stretches.count && stretches[k].section == section; k++) {
            gather_triangles(arranger, stretches[k].triangles, true, &bounds);
        }
        const uint32_t fixed_count = (uint32_t)arranger->triangles.count;
        for (; i < arranger->stretches.count && stretches[i].section == section; i++) {
            gather_triangles(arranger, stretches[i].triangles, false, &bounds);
        }
        TRY(place_section(arranger, fixed_count, bounds));
    }
    return SAND_OK;
}

sand_Status sand_layout_add_level(Layout *layout, const Assets *assets, const Draft *draft, float threshold) {
    Mesh *mesh = &layout->mesh;
    Level *level = &mesh->levels[mesh->level_count++];
    *level = (Level){(uint32_t)mesh->sections.count, 0, draft_triangle_count(draft), .threshold = threshold};
    if (level->triangle_count == 0) {
        return SAND_OK;
    }
    Arranger arranger = {.layout = layout, .assets = assets, .draft = draft};
    const sand_Status status = arrange(&arranger);
    level->section_count = (uint32_t)mesh->sections.count - level->first_section;
    ARRAY_FREE(assets->memory, &arranger.stretches);
    ARRAY_FREE(assets->memory, &arranger.places);
    ARRAY_FREE(assets->memory, &arranger.triangles);
    ARRAY_FREE(assets->memory, &arranger.centers);
    ARRAY_FREE(assets->memory, &arranger.order);
    return status;
}
