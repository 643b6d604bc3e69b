#include "assets/impostors/payoff.h"

#include "assets/meshes/geometry.h"

// What the CPU back end takes, in opaque triangles: for a pixel of a masked triangle; for a pixel of a mesh's box,
// when a card stands in it; and for a card itself, however small.
#define MASKED_PIXEL_COST 7.0f
#define CARD_PIXEL_COST 5.0f
#define CARD_COST 48.0f

// A level with no more triangles than this is as good as a card already.
enum { FEW_TRIANGLES = 24 };

// An impostor that would pay only below this many pixels across is not worth its memory.
#define LEAST_SIZE 4.0f

// A surface's mean shadow is a quarter of its area for each side that counts.
static float masked_area(const Assets *assets, const Section *section) {
    float area = 0.0f;
    for (uint32_t i = 0; section->coverage == COVERAGE_MASKED && i < section->triangle_count; i++) {
        Vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = sand_triangle_corner(assets, section->first_triangle + i, k);
        }
        area += 0.5f * vec3_length(area_normal(corners));
    }
    return area * (section->two_sided ? 0.5f : 0.25f);
}

// The size of a pixel from which a card costs less than a level.
static float break_even(const Assets *assets, const Mesh *mesh, const Level *level) {
    const Vec3 half = box_half_size(mesh->bounds);
    float excess = CARD_PIXEL_COST * 2.0f * (half.x * half.y + half.y * half.z + half.z * half.x);
    for (uint32_t i = 0; i < level->section_count; i++) {
        excess -= MASKED_PIXEL_COST * masked_area(assets, &mesh->sections.items[level->first_section + i]);
    }
    const float saved = (float)level->triangle_count - CARD_COST;
    if (excess <= 0.0f && level->triangle_count > FEW_TRIANGLES) {
        return 0.0f;
    }
    return saved > 0.0f ? sqrtf(excess / saved) : INFINITY;
}

bool sand_impostor_pays(const Assets *assets, const Mesh *mesh, sand_ImpostorMode mode, Impostor *impostor) {
    impostor->last_level = mesh->level_count - 1;
    while (mesh->levels[impostor->last_level].triangle_count == 0) {
        impostor->last_level--;
    }
    if (mode != SAND_IMPOSTOR_AUTO || mesh->lod_mode == SAND_LOD_NONE) {
        return mode == SAND_IMPOSTOR_ALWAYS;
    }
    // Generated levels cheapen a crown of leaves only by thinning it, so they are no match for its card.
    const bool leafy = mesh->lod_mode == SAND_LOD_GENERATE && break_even(assets, mesh, mesh->levels) == 0.0f;
    impostor->cheap_from = leafy ? 0.0f : break_even(assets, mesh, &mesh->levels[impostor->last_level]);
    return LEAST_SIZE * impostor->cheap_from <= 2.0f * mesh->radius;
}
