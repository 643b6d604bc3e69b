// Checking, making and freeing a terrain, and checking water.
#include "world/terrain.h"

#include "base/error.h"

// Degrees on either side of the cliff angle over which the cliff layer takes over.
#define CLIFF_BLEND 7.0f

// Maps shift from one patch to the next. The noise that draws the patches has cells of this many tiles.
#define PATCH_TILES 1.7f

sand_TerrainDesc sand_default_terrain(void) {
    static const Vec3 colors[SAND_TERRAIN_LAYERS] = {
        {0.09f, 0.15f, 0.035f}, {0.17f, 0.11f, 0.06f}, {0.42f, 0.33f, 0.19f}, {0.16f, 0.15f, 0.14f}};
    sand_TerrainDesc desc = {.min = {-64, -64},
                             .max = {64, 64},
                             .columns = 129,
                             .rows = 129,
                             .cliff_layer = 3,
                             .cliff_angle = 38.0f,
                             .variation = 0.3f};
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        desc.layers[i] =
            (sand_TerrainLayer){.base_color = colors[i], .roughness = 1, .normal_scale = 1, .tile_size = 8};
    }
    return desc;
}

sand_Water sand_default_water(void) {
    return (sand_Water){.shallow_color = {0.05f, 0.3f, 0.28f},
                        .deep_color = {0.008f, 0.06f, 0.13f},
                        .clarity = 3.0f,
                        .shore_depth = 0.25f,
                        .foam = 0.6f,
                        .wave_length = 3.0f,
                        .wave_speed = 0.5f,
                        .wave_slope = 0.25f};
}

sand_Status sand_check_water(const sand_Water *water) {
    REQUIRE(sand_within_reach(water->level), "water: level is not finite, or is beyond SAND_MAX_TERRAIN_REACH");
    REQUIRE(vec3_within(water->shallow_color, 0, 1) && vec3_within(water->deep_color, 0, 1),
            "water: shallow_color and deep_color must be from 0 to 1");
    REQUIRE(sand_is_length(water->clarity) && sand_is_length(water->shore_depth) &&
                sand_is_length(water->wave_length),
            "water: clarity, shore_depth and wave_length must be from 0.001 to SAND_MAX_TERRAIN_REACH");
    REQUIRE(float_within(water->wave_speed, 0, SAND_MAX_TERRAIN_REACH),
            "water: wave_speed must be from 0 to SAND_MAX_TERRAIN_REACH");
    REQUIRE(float_within(water->foam, 0, 1) && float_within(water->wave_slope, 0, 1),
            "water: foam and wave_slope must be from 0 to 1");
    return SAND_OK;
}

sand_Status sand_check_heights(const float *heights, uint32_t columns, uint32_t rows, const char *subject) {
    for (uint32_t i = 0; heights && i < columns * rows; i++) {
        REQUIRE(sand_within_reach(heights[i]),
                "%s: the height in column %u of row %u is not finite, or is beyond SAND_MAX_TERRAIN_REACH", subject,
                i % columns, i / columns);
    }
    return SAND_OK;
}

static bool spans_ground(float min, float max) {
    return sand_within_reach(min) && sand_within_reach(max) && max - min >= 1e-4f;
}

static sand_Status check_terrain(const sand_TerrainDesc *desc) {
    REQUIRE(desc->columns >= 2 && desc->rows >= 2, "terrain: it has %ux%u samples, but needs at least 2 each way",
            desc->columns, desc->rows);
    if (desc->columns > SAND_MAX_TERRAIN_SIZE || desc->rows > SAND_MAX_TERRAIN_SIZE) {
        return FAIL(SAND_ERROR_LIMIT, "terrain: it has %ux%u samples, and the limit is %d a side", desc->columns,
                    desc->rows, SAND_MAX_TERRAIN_SIZE);
    }
    REQUIRE(spans_ground(desc->min.x, desc->max.x) && spans_ground(desc->min.y, desc->max.y),
            "terrain: max must be above min, and both within SAND_MAX_TERRAIN_REACH");
    REQUIRE(sand_is_layer_or_none(desc->cliff_layer), "terrain: cliff_layer %d is unknown", desc->cliff_layer);
    REQUIRE(float_within(desc->cliff_angle, 10, 80), "terrain: cliff_angle must be from 10 to 80");
    REQUIRE(float_within(desc->variation, 0, 1), "terrain: variation must be from 0 to 1");
    return sand_check_heights(desc->heights, desc->columns, desc->rows, "terrain");
}

static sand_Status create_layer(Assets *assets, const sand_TerrainLayer *layer, sand_Material *material) {
    REQUIRE(sand_is_length(layer->tile_size), "tile_size must be from 0.001 to SAND_MAX_TERRAIN_REACH");
    sand_MaterialDesc desc = sand_default_material();
    desc.name = "layer";
    desc.base_color = vec4_from(layer->base_color, 1.0f);
    desc.metallic = layer->metallic;
    desc.roughness = layer->roughness;
    desc.normal_scale = layer->normal_scale;
    desc.maps[SAND_MAP_BASE_COLOR].texture = layer->base_color_map;
    desc.maps[SAND_MAP_METALLIC_ROUGHNESS].texture = layer->metallic_roughness_map;
    desc.maps[SAND_MAP_NORMAL].texture = layer->normal_map;
    return sand_assets_create_material(assets, &desc, material);
}

static sand_Status create_materials(Terrain *terrain, const sand_TerrainDesc *desc) {
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        const sand_Status status = create_layer(terrain->assets, &desc->layers[i], &terrain->layers[i]);
        if (status != SAND_OK) {
            return FAIL(status, "terrain: layers[%d]: %s", i, sand_error_message());
        }
    }
    const sand_MaterialDesc plain = sand_default_material();
    TRY(sand_assets_create_material(terrain->assets, &plain, &terrain->material));
    terrain->assets->material_records.items[terrain->material.index].bits.x = MATERIAL_TERRAIN;
    terrain->serial = terrain->assets->revision;
    return SAND_OK;
}

static TerrainConstants describe_layers(const Terrain *terrain, const sand_TerrainDesc *desc) {
    TerrainConstants constants = {0};
    float smallest_tile = INFINITY;
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        constants.layers[i].material.x = (int32_t)terrain->layers[i].index;
        constants.layers[i].density_cliff.x = 1.0f / desc->layers[i].tile_size;
        constants.layers[i].density_cliff.y = i == desc->cliff_layer ? 1.0f : 0.0f;
        smallest_tile = float_min(smallest_tile, desc->layers[i].tile_size);
    }
    const float gentle = cosf(radians(desc->cliff_angle - CLIFF_BLEND));
    const float steep = cosf(radians(desc->cliff_angle + CLIFF_BLEND));
    const float rate = desc->cliff_layer == SAND_NO_LAYER ? 0.0f : 1.0f / (steep - gentle);
    constants.cliff_patches = (Vec4){rate, -gentle * rate, 1.0f / (PATCH_TILES * smallest_tile), desc->variation};
    return constants;
}

static sand_Status create_terrain(Terrain *terrain, const sand_TerrainDesc *desc) {
    TRY(check_terrain(desc));
    TRY(create_materials(terrain, desc));
    terrain->constants = describe_layers(terrain, desc);
    terrain->desc = *desc;
    terrain->desc.heights = NULL;
    terrain->desc.paint = NULL;
    terrain->columns = desc->columns;
    terrain->rows = desc->rows;
    terrain->min = desc->min;
    terrain->max = desc->max;
    terrain->spacing = (Vec2){(desc->max.x - desc->min.x) / (float)(desc->columns - 1),
                              (desc->max.y - desc->min.y) / (float)(desc->rows - 1)};

    const size_t count = (size_t)desc->columns * desc->rows;
    TRY(ARRAY_RESIZE_ZEROED(terrain->assets->memory, &terrain->tiles,
                            (size_t)divide_up(desc->columns, MEMORY_TILE) * divide_up(desc->rows, MEMORY_TILE)));
    terrain->samples = sand_allocate(terrain->assets->memory, count * sizeof(TerrainSample));
    if (!terrain->samples) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        terrain->samples[i] = (TerrainSample){desc->heights ? desc->heights[i] : 0.0f,
                                              desc->paint ? desc->paint[i] : (sand_Paint){{255}}};
    }
    return SAND_OK;
}

sand_Status sand_terrain_set(Terrain *terrain, Assets *assets, const sand_TerrainDesc *desc) {
    Terrain other = {.assets = assets};
    const sand_Status status = desc ? create_terrain(&other, desc) : SAND_OK;
    if (status == SAND_OK) {
        SWAP(*terrain, other);
        SWAP(terrain->saved, other.saved); // The host may still be reading them.
    }
    sand_terrain_free(&other);
    return status;
}

static void drop_material(Assets *assets, sand_Material material) {
    if (!HANDLE_NULL(material)) {
        sand_assets_destroy_material(assets, material);
    }
}

void sand_terrain_free(Terrain *terrain) {
    if (!terrain->assets) {
        return;
    }
    Memory *memory = terrain->assets->memory;
    drop_material(terrain->assets, terrain->material);
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        drop_material(terrain->assets, terrain->layers[i]);
    }
    for (size_t i = 0; i < terrain->tiles.count; i++) {
        ARRAY_FREE(memory, &terrain->tiles.items[i].memories);
    }
    for (int i = 0; i <= SAND_MAX_PLAYERS; i++) {
        ARRAY_FREE(memory, &terrain->surveys[i].summaries);
    }
    ARRAY_FREE(memory, &terrain->tiles);
    ARRAY_FREE(memory, &terrain->saved);
    sand_release(memory, terrain->samples, (size_t)terrain->columns * terrain->rows * sizeof(TerrainSample));
}
