#include "gpu/fine.h"

// One work group walks a triangle, and there is no clipping. A pose may stretch an edge to four times the longer of
// these, which is as much as the edge functions hold.
#define SHORT_EDGE 256.0f
#define LONG_EDGE 4096.0f

// Sparing the graphics pipeline altogether also spares clearing and merging its targets, so that pays sooner.
enum { PIXELS_PER_PAYING_TRIANGLE = 16, PIXELS_PER_TRIANGLE_OF_ALL = 128, MAX_NUMBER = 1 << 30 };

static uint64_t fine_triangles(const Assets *assets, const Batch *batch, FineShare share) {
    const Section *section = sand_batch_section(assets, batch);
    if (share == FINE_NONE || section->coverage != COVERAGE_OPAQUE) {
        return 0;
    }
    // Pixels can slip through a seam between the two rasterisers, so one of them draws all of the terrain.
    const int32_t material = assets->triangles.items[section->first_triangle].corners_material.w;
    const bool terrain = assets->material_records.items[material].bits.x & MATERIAL_TERRAIN;
    const bool fine =
        share == FINE_ALL ? batch->longest_edge <= LONG_EDGE : batch->longest_edge <= SHORT_EDGE && !terrain;
    return fine ? (uint64_t)section->triangle_count * batch->entries.count : 0;
}

FineShare sand_fine_share(const Assets *assets, const DrawList *lists, uint32_t list_count, size_t pixels) {
    uint64_t small = 0;
    uint64_t all = 0;
    bool takes_all = true;
    for (const DrawList *list = lists; list < lists + list_count; list++) {
        // Occlusion culling must not change the choice: see DrawList.uncovered.
        const bool thinned = list->uncovered_count > 0;
        const Batch *batches = thinned ? list->uncovered : list->batches;
        for (uint32_t index = 0; index < (thinned ? list->uncovered_count : list->batch_count); index++) {
            const uint64_t triangles = fine_triangles(assets, &batches[index], FINE_ALL);
            takes_all &= triangles > 0;
            all += triangles;
            small += fine_triangles(assets, &batches[index], FINE_SMALL);
        }
    }
    if (takes_all && all * PIXELS_PER_TRIANGLE_OF_ALL > pixels) {
        return FINE_ALL;
    }
    return small * PIXELS_PER_PAYING_TRIANGLE > pixels ? FINE_SMALL : FINE_NONE;
}

bool sand_fine_takes(const FineDraws *fine, const Assets *assets, const Batch *batch, FineShare share) {
    const uint64_t triangles = fine_triangles(assets, batch, share);
    return triangles > 0 && fine->last_number + triangles <= MAX_NUMBER;
}

sand_Status sand_fine_add(FineDraws *fine, Memory *memory, const Assets *assets, FineRun *run, const Batch *batch,
                          Piece piece, uint32_t view) {
    const Section *section = sand_batch_section(assets, batch);
    const FineBatch record = {
        {(int32_t)fine->last_number + 1, (int32_t)(section->first_triangle + piece.triangles.first),
         (int32_t)piece.triangles.count, (int32_t)piece.entries.first},
        {sand_winding_facing(batch->winding), (int32_t)view, 0, 0},
    };
    const uint32_t triangles = piece.triangles.count * piece.entries.count;
    fine->last_number += triangles;
    run->numbers.count += triangles;
    run->batches.count++;
    return ARRAY_PUSH(memory, &fine->batches, record);
}
