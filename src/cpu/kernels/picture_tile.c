// One tile of the picture, through every stage.
#include "base/stopwatch.h"
#include "cpu/kernels/composite.h"
#include "cpu/kernels/particles.h"
#include "cpu/kernels/sun_mask.h"
#include "cpu/kernels/survey.h"
#include "cpu/kernels/visible.h"

static void find_visible(const Tile *tile) {
    Workspace *workspace = tile->workspace;
    const size_t bytes = (size_t)tile->planes * TILE_PIXELS * sizeof(int32_t);
    memset(workspace->depths, 0, bytes);
    memset(workspace->triangles, NO_TRIANGLE, bytes);
    if (tile_has_draws(tile, tile->frame->units)) {
        memset(workspace->instances, -1, bytes);
        KERNEL(rasterize)(tile, tile->frame->units, RASTER_VISIBILITY);
        memcpy(workspace->units, workspace->instances, sizeof workspace->units);
    }
    KERNEL(rasterize)(tile, tile->frame->solid, RASTER_VISIBILITY);
}

static void blend_surfaces(const Tile *tile) {
    if (tile_has_draws(tile, tile->frame->blended)) {
        KERNEL(rasterize)(tile, tile->frame->blended, RASTER_BLEND);
    }
    KERNEL(resolve_samples)(tile);
    KERNEL(draw_particles)(tile);
}

// Occlusion and soft shadows need the whole frame's depths before any tile is shaded. Rasterising one sample again
// costs less than keeping them all.
void KERNEL(facets_tile)(void *context, uint32_t index, uint32_t worker) {
    const CpuFrame *frame = context;
    Tile tile = make_tile(frame, frame->solid, index, worker);
    tile.planes = 1;
    find_visible(&tile);
    KERNEL(survey_facets)(&tile);
    KERNEL(survey_sun)(&tile);
}

void KERNEL(picture_tile)(void *context, uint32_t index, uint32_t worker) {
    static const struct {
        sand_Stage stage;
        void (*run)(const Tile *tile);
    } passes[] = {
        {SAND_STAGE_VISIBILITY, find_visible},          {SAND_STAGE_SHADOWS, KERNEL(mask_sun)},
        {SAND_STAGE_SHADING, KERNEL(shade_visible)},    {SAND_STAGE_BLENDING, blend_surfaces},
        {SAND_STAGE_OVERLAY, KERNEL(mark_silhouettes)}, {SAND_STAGE_SHADING, KERNEL(survey_motion)},
    };
    const CpuFrame *frame = context;
    const Tile tile = make_tile(frame, frame->solid, index, worker);
    Stopwatch watch = stopwatch_start();
    for (size_t i = 0; i < SDL_arraysize(passes); i++) {
        passes[i].run(&tile);
        tile.workspace->stage_ms[passes[i].stage] += stopwatch_lap(&watch);
    }
    KERNEL(finish_tile)(&tile);
}
