#include "frame/zone_sheet.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

_Static_assert(ZONE_LAYERS == SAND_ZONE_LAYERS, "shading must know of every layer");

// Cells of the zones' broad noise to a cell of the grid.
#define NOISE_DENSITY 0.4

// The blur weighs cells 1, 2, 1 each way, as the fog's does, to round off the grid's steps. It may move a value by
// no more than this, so that a lone cell or a lone hole still shows.
enum { MOST_BLUR = 88 };

static uint32_t blur_cell(const ZoneCell *const rows[3], const uint32_t columns[3], uint32_t plane) {
    uint32_t texel = 0;
    for (uint32_t part = 0; part < ZONES_TO_A_TEXEL; part++) {
        const uint32_t layer = plane * ZONES_TO_A_TEXEL + part;
        int32_t sum = 8;
        for (int i = 0; i < 3; i++) {
            sum += (i == 1 ? 2 : 1) * (rows[i][columns[0]].values[layer] + 2 * rows[i][columns[1]].values[layer] +
                                       rows[i][columns[2]].values[layer]);
        }
        const int32_t own = rows[1][columns[1]].values[layer];
        texel |= (uint32_t)SDL_clamp(sum / 16, own - MOST_BLUR, own + MOST_BLUR) << (8 * part);
    }
    return texel;
}

// A change reaches one cell beyond its rectangle.
static ZoneRect blur_around(ZoneSheet *zones, const sand_Battlefield *field, ZoneRect changed) {
    const ZoneRect rect = {changed.left - (changed.left > 0), changed.top - (changed.top > 0),
                           SDL_min(changed.right + 1, field->columns), SDL_min(changed.bottom + 1, field->rows)};
    for (size_t row = rect.top; row < rect.bottom; row++) {
        const ZoneCell *here = &zones->known.items[row * field->columns];
        const ZoneCell *const rows[3] = {row > 0 ? here - field->columns : here, here,
                                         row + 1 < field->rows ? here + field->columns : here};
        for (uint32_t column = rect.left; column < rect.right; column++) {
            const uint32_t columns[3] = {column - (column > 0), column, SDL_min(column + 1, field->columns - 1)};
            for (uint32_t x = column, plane = 0; x < zones->sheet.width; x += field->columns + 1, plane++) {
                zones->texels.items[row * zones->sheet.width + x] = blur_cell(rows, columns, plane);
            }
        }
    }
    return rect;
}

// As in the fog's sheet, a spare column and row complete the last cells' blocks of four.
static sand_Status start_blank(ZoneSheet *zones, const World *world, uint32_t width) {
    const sand_Battlefield *field = &world->grid.field;
    zones->sheet = (Sheet){0};
    zones->known.count = 0;
    zones->texels.count = 0;
    zones->revision = 0;
    TRY(ARRAY_RESIZE_ZEROED(world->memory, &zones->known, (size_t)field->columns * field->rows));
    TRY(ARRAY_RESIZE_ZEROED(world->memory, &zones->texels, (size_t)width * (field->rows + 1)));
    zones->sheet = (Sheet){.width = width, .height = field->rows + 1, .texels = zones->texels.items};
    return SAND_OK;
}

static void refresh_tiles(ZoneSheet *zones, const Zones *source) {
    uint32_t top = zones->sheet.height;
    uint32_t bottom = 0;
    for (uint32_t tile = 0; tile < source->tiles.count; tile++) {
        if (source->tiles.items[tile].revision > zones->revision) {
            sand_zones_recall(source, zones->viewer, tile, zones->known.items);
            const ZoneRect rect = blur_around(zones, &source->grid->field, sand_zone_tile_cells(source, tile));
            top = SDL_min(top, rect.top);
            bottom = SDL_max(bottom, rect.bottom);
        }
    }
    zones->sheet.earlier_serial = zones->sheet.serial;
    zones->sheet.changed_rows = top < bottom ? (Range){top, bottom - top} : (Range){0};
    zones->revision = source->revision;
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
    const Zones *source = &world->zones;
    if (source->layer_count == 0) {
        return SAND_OK;
    }
    const uint32_t width = divide_up(source->layer_count, ZONES_TO_A_TEXEL) * (world->grid.field.columns + 1);
    if (zones->viewer != viewer || zones->game != world->game || zones->sheet.width != width) {
        TRY(start_blank(zones, world, width));
        zones->viewer = viewer;
        zones->game = world->game;
    }
    if (zones->revision != source->revision || zones->sheet.serial == 0) {
        refresh_tiles(zones, source);
        zones->sheet.serial = ++*serials;
    }
    packet->zones = zones->sheet;
    describe(source, origin, time, &packet->constants.decals);
    return SAND_OK;
}
