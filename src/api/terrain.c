#include "api/renderer.h"

sand_Status sand_set_terrain(sand_Renderer *renderer, const sand_TerrainDesc *desc) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_terrain_set(&renderer->world.terrain, &renderer->assets, desc));
    sand_front_end_drop_ground(&renderer->front);
    return RECORD(renderer, CALL_SET_TERRAIN, .data = desc);
}

sand_Status sand_edit_terrain(sand_Renderer *renderer, const sand_TerrainEdit *edit) {
    REQUIRE_POINTERS(renderer && edit);
    TRY(sand_terrain_edit(&renderer->world.terrain, &renderer->world.grid, edit));
    return RECORD(renderer, CALL_EDIT_TERRAIN, .data = edit);
}

sand_Status sand_dig_crater(sand_Renderer *renderer, const sand_Crater *crater) {
    REQUIRE_POINTERS(renderer && crater);
    TRY(sand_terrain_dig(&renderer->world.terrain, &renderer->world.grid, crater));
    return RECORD(renderer, CALL_DIG_CRATER, .data = crater);
}

static sand_Status begin_query(const sand_Renderer *renderer, int32_t viewer, sand_TerrainPoint *point) {
    REQUIRE(point, "terrain query: an argument is null");
    *point = (sand_TerrainPoint){0};
    REQUIRE(renderer, "terrain query: an argument is null");
    REQUIRE(renderer->world.terrain.samples, "terrain query: there is no terrain");
    if (viewer != SAND_SPECTATOR && (uint32_t)viewer >= renderer->world.grid.field.player_count) {
        return FAIL(SAND_ERROR_UNKNOWN_PLAYER, "terrain query: viewer %d is neither a player nor SAND_SPECTATOR",
                    viewer);
    }
    return SAND_OK;
}

sand_Status sand_terrain_at(const sand_Renderer *renderer, int32_t viewer, sand_Vec2 place,
                            sand_TerrainPoint *point) {
    TRY(begin_query(renderer, viewer, point));
    return sand_terrain_find_place(&renderer->world.terrain, viewer, place, point);
}

sand_Status sand_cast_terrain_ray(sand_Renderer *renderer, int32_t viewer, sand_Ray ray, float reach,
                                  sand_TerrainPoint *point) {
    TRY(begin_query(renderer, viewer, point));
    return sand_terrain_cast_ray(&renderer->world.terrain, viewer, ray, reach, point);
}

sand_Status sand_set_water(sand_Renderer *renderer, const sand_Water *water) {
    REQUIRE_POINTERS(renderer);
    TRY(water ? sand_check_water(water) : SAND_OK);
    renderer->world.has_water = water != NULL;
    renderer->world.water = water ? *water : (sand_Water){0};
    return RECORD(renderer, CALL_SET_WATER, .data = water);
}

void sand_free_height_map(sand_Renderer *renderer, sand_HeightMap *map) {
    if (renderer && map && map->heights) {
        const sand_Allocator allocator = sand_renderer_info(renderer).allocator;
        allocator.release(allocator.user, map->heights, sizeof(float) * map->columns * map->rows);
        *map = (sand_HeightMap){0};
    }
}
