#include "frame/ground/zone_sheet.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

_Static_assert(ZONE_LAYERS == SAND_ZONE_LAYERS, "shading must know of every layer");

// Cells of the noise that drifts, to a metre.
#define NOISE_DENSITY 0.5

// The blur weighs cells 1, 2, 1 each way, as the fog's does, to round off the grid's steps. It may move a value by
// no more than this, so that a lone cell or a lone hole still shows.
enum { MOST_BLUR = 88 };

static uint32_t blur_cell(const uint8_t *const rows[3], const uint32_t columns[3]) {
    int32_t sum = 8;
    for (int i = 0; i < 3; i++) {
        sum += (i == 1 ? 2 : 1) * (rows[i][columns[0]] + 2 * rows[i][columns[1]] + rows[i][columns[2]]);
    }
    const int32_t own = rows[1][columns[1]];
    return (uint32_t)SDL_clamp(sum / 16, own - MOST_BLUR, own + MOST_BLUR);
}

// Each layer is one byte of its texels.
static void blur_layer(ZoneSheet *zones, const Zones *source, uint32_t layer, ZoneRect rect) {
    const sand_Battlefield *field = &source->grid->field;
    const uint32_t shift = 8 * (layer % ZONES_TO_A_TEXEL);
    for (uint32_t row = rect.top; row < rect.bottom; row++) {
        const uint8_t *here = &zones->shown.items[sand_zone_row(source, layer, row)];
        const uint8_t *const rows[3] = {row > 0 ? here - field->columns : here, here,
                                        row + 1 < field->rows ? here + field->columns : here};
        uint32_t *texels =
            &zones->texels
                 .items[(size_t)row * zones->sheet.width + layer / ZONES_TO_A_TEXEL * (field->columns + 1)];
        for (uint32_t column = rect.left; column < rect.right; column++) {
            const uint32_t columns[3] = {column - (column > 0), column, SDL_min(column + 1, field->columns - 1)};
            texels[column] = (texels[column] & ~(255u << shift)) | blur_cell(rows, columns) << shift;
        }
    }
}

// A change reaches one cell beyond its rectangle.
static ZoneRect blur_around(ZoneSheet *zones, const Zones *source, ZoneRect changed) {
    const sand_Battlefield *field = &source->grid->field;
    const ZoneRect rect = {changed.left - (changed.left > 0), changed.top - (changed.top > 0),
                           SDL_min(changed.right + 1, field->columns), SDL_min(changed.bottom + 1, field->rows)};
    for (uint32_t layer = 0; layer < source->layer_count; layer++) {
        blur_layer(zones, source, layer, rect);
    }
    return rect;
}

static sand_Status start_blank(ZoneSheet *zones, const World *world) {
    zones->sheet = (Sheet){0};
    zones->revision = 0;
    zones->shown.count = 0;
    return ARRAY_RESIZE_ZEROED(world->memory, &zones->easing, world->zones.tiles.count);
}

// As in the fog's sheet, a spare column and row complete the last cells' blocks of four. What is shown is kept,
// since the layer that needs more room may be out of sight.
static sand_Status resize_sheet(ZoneSheet *zones, const World *world, uint32_t width) {
    const sand_Battlefield *field = &world->grid.field;
    zones->sheet = (Sheet){0};
    zones->texels.count = 0;
    TRY(ARRAY_RESIZE_GRID(world->memory, &zones->texels, (size_t)width * (field->rows + 1)));
    zones->sheet = (Sheet){.width = width, .height = field->rows + 1, .texels = zones->texels.items};
    for (uint32_t tile = 0; tile < zones->easing.count; tile++) {
        zones->easing.items[tile] = world->zones.tiles.items[tile].revision > 0;
    }
    return SAND_OK;
}

// How far a value may move between two frames. It counts ticks of a clock, so that none is lost to rounding.
static int32_t ease_step(const ZoneSheet *zones, const sand_ZoneLook *look, double time) {
    if (!zones->has_history || time >= SAND_LATEST || time < zones->time || time - zones->time >= look->ease) {
        return 255;
    }
    const double rate = 255.0 / look->ease;
    return (int32_t)fmin(floor(time * rate) - floor(zones->time * rate), 255.0);
}

// Returns whether any value has further to go.
static bool ease_tile(ZoneSheet *zones, const Zones *source, uint32_t tile, const int32_t *steps) {
    const ZoneRect rect = sand_zone_tile_cells(source, tile);
    ZonePatch known;
    sand_zones_recall(source, zones->viewer, tile, &known);
    bool easing = false;
    for (uint32_t layer = 0; layer < source->layer_count; layer++) {
        for (uint32_t row = rect.top; row < rect.bottom; row++) {
            uint8_t *shown = &zones->shown.items[sand_zone_row(source, layer, row) + rect.left];
            for (uint32_t i = 0; i < rect.right - rect.left; i++) {
                const int32_t goal = known.values[layer][row - rect.top][i];
                shown[i] = (uint8_t)SDL_clamp(goal, shown[i] - steps[layer], shown[i] + steps[layer]);
                easing |= shown[i] != goal;
            }
        }
    }
    return easing;
}

// Returns the rows that have changed.
static Range refresh_tiles(ZoneSheet *zones, const Zones *source, double time) {
    int32_t steps[ZONE_LAYERS];
    for (int layer = 0; layer < ZONE_LAYERS; layer++) {
        steps[layer] = ease_step(zones, &source->looks[layer], time);
    }
    uint32_t top = zones->sheet.height;
    uint32_t bottom = 0;
    for (uint32_t tile = 0; tile < source->tiles.count; tile++) {
        if (zones->easing.items[tile] || source->tiles.items[tile].revision > zones->revision) {
            zones->easing.items[tile] = ease_tile(zones, source, tile, steps);
            const ZoneRect rect = blur_around(zones, source, sand_zone_tile_cells(source, tile));
            top = SDL_min(top, rect.top);
            bottom = SDL_max(bottom, rect.bottom);
        }
    }
    zones->revision = source->revision;
    return top < bottom ? (Range){top, bottom - top} : (Range){0};
}

static sand_Status refresh(ZoneSheet *zones, const World *world, double time, uint64_t *serials) {
    const Zones *source = &world->zones;
    const uint32_t width = divide_up(source->layer_count, ZONES_TO_A_TEXEL) * (world->grid.field.columns + 1);
    TRY(zones->easing.count == 0 ? start_blank(zones, world) : SAND_OK);
    TRY(ARRAY_RESIZE_GRID(world->memory, &zones->shown, sand_zone_row(source, source->layer_count, 0)));
    TRY(zones->sheet.width != width ? resize_sheet(zones, world, width) : SAND_OK);
    const Range rows = refresh_tiles(zones, source, time);
    if (rows.count > 0 || zones->sheet.serial == 0) {
        zones->sheet.changed_rows = rows;
        zones->sheet.earlier_serial = zones->sheet.serial;
        zones->sheet.serial = ++*serials;
    }
    return SAND_OK;
}

static void describe(const Zones *source, Vec3 origin, double time, DecalConstants *constants) {
    const sand_Battlefield *field = &source->grid->field;
    constants->to_zone_cells = sand_cells_from(field, origin);
    constants->zone_grid = (word4){(int32_t)field->columns, (int32_t)field->rows, (int32_t)source->layer_count, 0};
    for (int layer = 0; layer < ZONE_LAYERS; layer++) {
        const sand_ZoneLook *look = &source->looks[layer];
        const float drift = (float)fmod(fmod(time, 1e9) * look->speed * NOISE_DENSITY, NOISE_PERIOD);
        constants->zones[layer] =
            (ZoneLook){vec4_from(look->color, look->opacity), {look->glow, look->softness, look->unrest, drift}};
    }
}

sand_Status sand_zone_sheet_follow(ZoneSheet *zones, const World *world, int32_t viewer, Vec3 origin, double time,
                                   uint64_t *serials, FramePacket *packet) {
    if (zones->viewer != viewer || zones->game != world->game) {
        zones->viewer = viewer;
        zones->game = world->game;
        zones->easing.count = 0;
        zones->has_history = false;
    }
    if (world->zones.layer_count > 0) {
        TRY(refresh(zones, world, time, serials));
        packet->zones = zones->sheet;
        describe(&world->zones, origin, time >= SAND_LATEST ? world->later.time : time, &packet->constants.decals);
    }
    // Even with no zones, or a hidden one would decide whether the first that is seen eases in.
    zones->time = time;
    zones->has_history = true;
    return SAND_OK;
}
