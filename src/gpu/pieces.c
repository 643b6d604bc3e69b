#include "gpu/pieces.h"

#include "assets/meshes/meshlets.h"

#include <SDL3/SDL_stdinc.h>

// The host tests a box in the time that a device draws dozens of triangles, so it goes by a tier with few boxes.
enum { MAX_BOXES = 32, LEAST_TRIANGLES = 4 * MESHLET_TRIANGLES };

static uint64_t first_bits(uint32_t count) {
    return (UINT64_C(1) << count) - 1;
}

// Sets the boxes of the next entry that may show. False if they all may, or a pose has moved them.
static bool loses_boxes(Pieces *pieces) {
    const uint32_t index = pieces->packet->entries[pieces->batch->entries.first + pieces->entries_taken];
    const Instance *instance = &pieces->packet->instances[index];
    const Section *section = sand_batch_section(pieces->assets, pieces->batch);
    const Verdict verdict = sand_cover_verdict(pieces->cover, index);
    if (verdict != VERDICT_PARTLY_HIDDEN || instance->palette.x != 0 || section->triangle_count < LEAST_TRIANGLES) {
        return verdict == VERDICT_HIDDEN;
    }
    const Tiers tiers = sand_section_tiers(section);
    uint32_t tier = 0;
    for (pieces->box_triangles = MESHLET_TRIANGLES; tiers.box_counts[tier] > MAX_BOXES; tier++) {
        pieces->box_triangles *= GROUP_MESHLETS;
    }
    const MeshletGroup *groups =
        &pieces->assets->meshes.items[pieces->batch->mesh].groups.items[tiers.first_groups[tier]];
    const Matrix matrix = sand_matrix_for_instance(&pieces->cover->screen_from_world, instance);
    uint64_t shown = 0;
    for (uint32_t i = 0; i < tiers.box_counts[tier]; i++) {
        shown |=
            (uint64_t)!sand_cover_hides_meshlets(pieces->cover, &matrix, groups, i, sand_cover_area(pieces->cover))
            << i;
    }
    const bool loses = shown != first_bits(tiers.box_counts[tier]);
    pieces->boxes_left = loses ? shown : 0;
    return loses;
}

// The first stretch of the boxes that are left.
static Piece take_boxes(Pieces *pieces, uint32_t triangle_count) {
    const uint32_t first = (uint32_t)__builtin_ctzll(pieces->boxes_left);
    const uint32_t end = first + (uint32_t)__builtin_ctzll(~(pieces->boxes_left >> first));
    pieces->boxes_left &= ~first_bits(end);
    const uint32_t skipped = first * pieces->box_triangles;
    return (Piece){{skipped, SDL_min(end * pieces->box_triangles, triangle_count) - skipped},
                   {pieces->batch->entries.first + pieces->entries_taken - 1, 1}};
}

bool sand_next_piece(Pieces *pieces, Piece *piece) {
    const Range entries = pieces->batch->entries;
    const uint32_t triangle_count = sand_batch_section(pieces->assets, pieces->batch)->triangle_count;
    while (pieces->boxes_left == 0 && pieces->entries_taken < entries.count) {
        const uint32_t first = pieces->entries_taken;
        pieces->entries_taken = pieces->cover ? first : entries.count;
        while (pieces->entries_taken < entries.count && !loses_boxes(pieces)) {
            pieces->entries_taken++;
        }
        *piece = (Piece){{0, triangle_count}, {entries.first + first, pieces->entries_taken - first}};
        pieces->entries_taken += pieces->entries_taken < entries.count;
        if (piece->entries.count > 0) {
            return true;
        }
    }
    if (pieces->boxes_left == 0) {
        return false;
    }
    *piece = take_boxes(pieces, triangle_count);
    return true;
}
