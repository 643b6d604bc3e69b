#include "world/world.h"

sand_Status sand_world_init(World *world, Memory *memory, const sand_Jobs *jobs, const Assets *assets) {
    *world = (World){.memory = memory, .jobs = jobs, .assets = assets, .environment = sand_default_environment()};
    const sand_Light sun = sand_default_sun();
    return sand_world_set_lights(world, &sun, 1);
}

void sand_world_free(World *world) {
    sand_handles_free(&world->scenery_handles, world->memory);
    ARRAY_FREE(world->memory, &world->scenery);
    ARRAY_FREE(world->memory, &world->units);
    ARRAY_FREE(world->memory, &world->origins);
    ARRAY_FREE(world->memory, &world->incoming);
    sand_sorter_free(&world->sorter, world->memory);
    ARRAY_FREE(world->memory, &world->lights);
}
