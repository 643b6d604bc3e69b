// Changing part of the terrain.
#include "base/color.h"
#include "base/error.h"
#include "world/terrain.h"

// In radii.
#define CRATER_REACH 1.5f

sand_TerrainEdit sand_default_terrain_edit(void) {
    return (sand_TerrainEdit){0};
}

sand_Crater sand_default_crater(void) {
    return (sand_Crater){.radius = 3.0f, .depth = 1.0f, .rim = 0.25f, .layer = 1};
}

// Gives a sample's new value.
typedef TerrainSample Brush(const Terrain *terrain, const void *stroke, uint32_t column, uint32_t row,
                            TerrainSample old);

static bool samples_differ(TerrainSample a, TerrainSample b) {
    return float_to_bits(a.height) != float_to_bits(b.height) || memcmp(&a.paint, &b.paint, sizeof a.paint) != 0;
}

static sand_Status apply(Terrain *terrain, const SightGrid *grid, SampleRect rect, Brush *brush,
                         const void *stroke) {
    const bool secret = sand_sight_grid_committed(grid);
    if (secret) {
        TRY(sand_terrain_make_room(terrain, rect));
    }
    for (uint32_t row = rect.top; row <= rect.bottom; row++) {
        for (uint32_t column = rect.left; column <= rect.right; column++) {
            TerrainSample *sample = &terrain->samples[(size_t)row * terrain->columns + column];
            const TerrainSample old = *sample;
            *sample = brush(terrain, stroke, column, row, old);
            if (secret && samples_differ(*sample, old)) {
                sand_terrain_remember(terrain, column, row, old, grid->all_players);
            }
        }
    }
    sand_surveys_expire(terrain, rect, secret ? 0 : UINT32_MAX, true);
    terrain->observed_grid = 0;
    return SAND_OK;
}

static TerrainSample copy_sample(const Terrain *terrain, const void *stroke, uint32_t column, uint32_t row,
                                 TerrainSample old) {
    (void)terrain;
    const sand_TerrainEdit *edit = stroke;
    const uint32_t index = (row - edit->first_row) * edit->columns + column - edit->first_column;
    return (TerrainSample){edit->heights ? edit->heights[index] : old.height,
                           edit->paint ? edit->paint[index] : old.paint};
}

sand_Status sand_terrain_edit(Terrain *terrain, const SightGrid *grid, const sand_TerrainEdit *edit) {
    REQUIRE(terrain->samples, "terrain edit: there is no terrain");
    REQUIRE((uint64_t)edit->first_column + edit->columns <= terrain->columns &&
                (uint64_t)edit->first_row + edit->rows <= terrain->rows,
            "terrain edit: %ux%u samples from column %u of row %u do not lie within the terrain's %ux%u",
            edit->columns, edit->rows, edit->first_column, edit->first_row, terrain->columns, terrain->rows);
    TRY(sand_check_heights(edit->heights, edit->columns, edit->rows, "terrain edit"));
    if (edit->columns == 0 || edit->rows == 0) {
        return SAND_OK;
    }
    const SampleRect rect = {edit->first_column, edit->first_row, edit->first_column + edit->columns - 1,
                             edit->first_row + edit->rows - 1};
    return apply(terrain, grid, rect, copy_sample, edit);
}

// From 1 at `start` and before it, smoothly to 0 at `end`.
static float fall(float start, float end, float x) {
    const float t = float_clamp((end - x) / (end - start), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

static sand_Paint cover(sand_Paint old, int32_t layer, float share) {
    const Vec4 kept = vec4_scale(sand_paint_shares(old), 1.0f - share);
    float shares[SAND_TERRAIN_LAYERS] = {kept.x, kept.y, kept.z, kept.w};
    shares[layer] += share;
    sand_Paint paint;
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        paint.weights[i] = (uint8_t)unit_to_byte(shares[i]);
    }
    return paint;
}

static TerrainSample dig_sample(const Terrain *terrain, const void *stroke, uint32_t column, uint32_t row,
                                TerrainSample old) {
    const sand_Crater *crater = stroke;
    const float radii = hypotf(terrain->min.x - crater->center.x + (float)column * terrain->spacing.x,
                               terrain->min.y - crater->center.y + (float)row * terrain->spacing.y) /
                        crater->radius;
    if (radii >= CRATER_REACH) {
        return old;
    }
    const float rise = radii < 1.0f ? float_mix(crater->rim, -crater->depth, fall(0.0f, 1.0f, radii * radii))
                                    : crater->rim * fall(1.0f, CRATER_REACH, radii);
    return (TerrainSample){
        float_clamp(old.height + rise, -SAND_MAX_TERRAIN_REACH, SAND_MAX_TERRAIN_REACH),
        crater->layer == SAND_NO_LAYER ? old.paint
                                       : cover(old.paint, crater->layer, fall(0.8f, CRATER_REACH, radii)),
    };
}

static uint32_t sample_before(float offset, float spacing, uint32_t count) {
    return (uint32_t)float_clamp(offset / spacing, 0.0f, (float)(count - 1));
}

sand_Status sand_terrain_dig(Terrain *terrain, const SightGrid *grid, const sand_Crater *crater) {
    REQUIRE(terrain->samples, "crater: there is no terrain");
    REQUIRE(sand_within_reach(crater->center.x) && sand_within_reach(crater->center.y) &&
                sand_within_reach(crater->depth) && sand_within_reach(crater->rim),
            "crater: its center, depth or rim is not finite, or is beyond SAND_MAX_TERRAIN_REACH");
    REQUIRE(sand_is_length(crater->radius), "crater: radius must be from 0.001 to SAND_MAX_TERRAIN_REACH");
    REQUIRE(sand_is_layer_or_none(crater->layer), "crater: layer %d is unknown", crater->layer);
    const Vec2 center = {crater->center.x - terrain->min.x, crater->center.y - terrain->min.y};
    const float reach = CRATER_REACH * crater->radius;
    const SampleRect rect = {sample_before(center.x - reach, terrain->spacing.x, terrain->columns),
                             sample_before(center.y - reach, terrain->spacing.y, terrain->rows),
                             sample_before(center.x + reach, terrain->spacing.x, terrain->columns),
                             sample_before(center.y + reach, terrain->spacing.y, terrain->rows)};
    return apply(terrain, grid, rect, dig_sample, crater);
}
