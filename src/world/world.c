#include "world/world.h"

#include "base/error.h"

sand_Status sand_world_init(World *world, Memory *memory, const sand_Jobs *jobs, const Assets *assets) {
    *world = (World){.memory = memory, .jobs = jobs, .assets = assets, .environment = sand_default_environment()};
    world->wind = sand_default_wind();
    sand_marks_init(&world->marks, assets);
    sand_zones_init(&world->zones, memory, &world->grid);
    const sand_Battlefield field = sand_default_battlefield();
    const sand_Light sun = sand_default_sun();
    TRY(sand_world_set_battlefield(world, &field));
    return sand_world_set_lights(world, &sun, 1);
}

static void clear_tick(Tick *tick) {
    sand_roster_set_count(&tick->roster, 0);
    tick->ghosts.count = 0;
    tick->remembered.count = 0;
    tick->time = 0.0;
}

sand_Status sand_world_set_battlefield(World *world, const sand_Battlefield *field) {
    TRY(sand_check_battlefield(field));
    for (size_t i = 0; i < world->scenery.roster.objects.count; i++) {
        const Object *object = &world->scenery.roster.objects.items[i];
        if (object->player >= (int32_t)field->player_count) {
            return FAIL(SAND_ERROR_UNKNOWN_PLAYER,
                        "battlefield: it has %u players, but some scenery belongs to player %d",
                        field->player_count, object->player);
        }
    }
    world->revision++;
    world->game++;
    sand_sight_grid_reset(&world->grid, field);
    clear_tick(&world->earlier);
    clear_tick(&world->later);
    world->tick_count = 0;
    world->light_memories.count = 0;
    world->effects.cues.count = world->effects.settled_count = 0;
    world->effects.wakes.count = 0;
    sand_scenery_restart(world);
    sand_terrain_forget(&world->terrain);
    sand_marks_clear(&world->marks);
    sand_zones_clear(&world->zones);
    return SAND_OK;
}

void sand_world_free(World *world) {
    Memory *memory = world->memory;
    sand_terrain_free(&world->terrain);
    sand_marks_free(&world->marks, memory);
    sand_zones_free(&world->zones);
    ARRAY_FREE(memory, &world->grid.visible);
    ARRAY_FREE(memory, &world->grid.explored);
    ARRAY_FREE(memory, &world->grid.row_serials);
    sand_scenery_free(&world->scenery, memory);
    sand_roster_free(&world->earlier.roster, memory);
    sand_roster_free(&world->later.roster, memory);
    ARRAY_FREE(memory, &world->earlier.remembered);
    ARRAY_FREE(memory, &world->later.remembered);
    ARRAY_FREE(memory, &world->earlier.ghosts);
    ARRAY_FREE(memory, &world->later.ghosts);
    ARRAY_FREE(memory, &world->spare_ghosts);
    sand_sorter_free(&world->sorter, memory);
    sand_effects_free(&world->effects, memory);
    ARRAY_FREE(memory, &world->lights);
    ARRAY_FREE(memory, &world->light_memories);
    ARRAY_FREE(memory, &world->saved_ghosts);
    ARRAY_FREE(memory, &world->saved_scenery);
    ARRAY_FREE(memory, &world->saved_lights);
}
