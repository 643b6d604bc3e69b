#include "gpu/fine.h"

// One work group walks a triangle, and there is no clipping.
#define MAX_FINE_EDGE 256.0f

enum { PIXELS_PER_PAYING_TRIANGLE = 16, MAX_NUMBER = 1 << 30 };

static uint64_t fine_triangles(const Assets *assets, const Batch *batch) {
    const Section *section = sand_batch_section(assets, batch);
    const bool fine = section->coverage == COVERAGE_OPAQUE && batch->longest_edge <= MAX_FINE_EDGE;
    return fine ? (uint64_t)section->triangle_count * batch->entries.count : 0;
}

bool sand_fine_pays(const Assets *assets, const DrawList *lists, uint32_t list_count, size_t pixels) {
    uint64_t triangles = 0;
    for (uint32_t list = 0; list < list_count; list++) {
        const bool thinned = lists[list].uncovered_count > 0;
        const Batch *batches = thinned ? lists[list].uncovered : lists[list].batches;
        for (uint32_t index = 0; index < (thinned ? lists[list].uncovered_count : lists[list].batch_count);
             index++) {
            triangles += fine_triangles(assets, &batches[index]);
        }
    }
    return triangles * PIXELS_PER_PAYING_TRIANGLE > pixels;
}

bool sand_fine_takes(const FineDraws *fine, const Assets *assets, const Batch *batch) {
    const uint64_t triangles = fine_triangles(assets, batch);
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
