#include "scene/terrain.h"

#include "support/list.h"
#include "support/noise.h"

enum { MAX_FLAT_CELLS = 256 };

// Metres.
#define SMALLEST_FLAT_CELL 1.0f
#define BEACH_HEIGHT 0.45f

static uint8_t to_weight(float share) {
    return (uint8_t)(255 * share + 0.5f);
}

// Patches grow with the cells, so that a large map has none too small for its samples. A little sand among the
// grass shows as straw between its clumps, which gives dry meadows and hilltops without a layer of their own.
static sand_Paint paint_at(const Landform *form, Vec3 at, float cell, const uint8_t *wear) {
    const float bareness = patches(form->seed, at.x, at.z, 16 * fmaxf(cell, 1));
    const float earth = wear ? (float)*wear / 255 : smoothstep(0.56f, 0.76f, bareness);
    const float beach = form->water_level + 2 * BEACH_HEIGHT * bareness;
    const float shore = form->has_water ? 1 - smoothstep(beach - BEACH_HEIGHT, beach + BEACH_HEIGHT, at.y) : 0;
    const float sand =
        fmaxf(shore, mix(0.18f, 0.32f, smoothstep(0.4f, 0.8f, bareness + 0.25f * smoothstep(1, 6, at.y))));
    return (sand_Paint){{[LAYER_GRASS] = to_weight((1 - earth) * (1 - sand)),
                         [LAYER_EARTH] = to_weight(earth * (1 - sand)),
                         [LAYER_SAND] = to_weight(sand * mix(1 - 0.5f * earth, 1, shore))}};
}

static uint32_t flat_samples(float metres, Vec2 size) {
    return 1 + (uint32_t)ceilf(metres / fmaxf(SMALLEST_FLAT_CELL, fmaxf(size.x, size.y) / MAX_FLAT_CELLS));
}

bool create_terrain(sand_Renderer *renderer, Terrain *terrain, Relief relief) {
    const Vec2 size = terrain->form.size;
    sand_TerrainDesc *desc = &terrain->desc;
    *desc = sand_default_terrain();
    desc->min = (Vec2){-size.x / 2, -size.y / 2};
    desc->max = (Vec2){size.x / 2, size.y / 2};
    desc->heights = relief.heights;
    desc->columns = desc->heights ? relief.columns : flat_samples(size.x, size);
    desc->rows = desc->heights ? relief.rows : flat_samples(size.y, size);
    desc->paint = terrain->paint = allocate((size_t)desc->columns * desc->rows, sizeof(sand_Paint));

    const Vec2 cell = {size.x / (float)(desc->columns - 1), size.y / (float)(desc->rows - 1)};
    terrain->bounds = EMPTY_BOX;
    for (uint32_t row = 0, i = 0; row < desc->rows; row++) {
        for (uint32_t column = 0; column < desc->columns; column++, i++) {
            const Vec3 at = {desc->min.x + (float)column * cell.x, desc->heights ? desc->heights[i] : 0,
                             desc->min.y + (float)row * cell.y};
            terrain->paint[i] =
                paint_at(&terrain->form, at, fmaxf(cell.x, cell.y), relief.wear ? &relief.wear[i] : NULL);
            terrain->bounds = box_including(terrain->bounds, at);
        }
    }
    return create_terrain_layers(renderer, desc->layers);
}

void destroy_terrain(sand_Renderer *renderer, Terrain *terrain) {
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        const sand_Texture maps[] = {terrain->desc.layers[i].base_color_map, terrain->desc.layers[i].normal_map};
        for (size_t k = 0; k < SDL_arraysize(maps); k++) {
            if (maps[k].generation != 0) {
                sand_destroy_texture(renderer, maps[k]);
            }
        }
    }
    sand_free_height_map(renderer, &terrain->map);
    SDL_free(terrain->paint);
}

bool show_terrain(sand_Renderer *renderer, const Terrain *terrain) {
    sand_Water water = sand_default_water();
    water.level = terrain->form.water_level;
    water.shallow_color = (Vec3){0.03f, 0.27f, 0.25f};
    water.deep_color = (Vec3){0.005f, 0.05f, 0.085f};
    water.shore_depth = 0.14f;
    water.foam = 0.3f;
    water.clarity = 2.6f;
    water.wave_slope = 0.2f;
    return sand_set_terrain(renderer, terrain->paint ? &terrain->desc : NULL) == SAND_OK &&
           sand_set_water(renderer, terrain->form.has_water ? &water : NULL) == SAND_OK;
}
