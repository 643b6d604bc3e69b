// What the host has submitted: scenery, the latest snapshot, and light.
#pragma once

#include "base/sort.h"
#include "world/object.h"

typedef ARRAY(Object) Objects;

typedef struct World {
    Memory *memory;
    const sand_Jobs *jobs;
    const Assets *assets;

    Handles scenery_handles;
    Objects scenery; // A free slot has a null mesh.

    Objects units;           // The snapshot, by rising id, so that the order of submission never shows.
    ARRAY(uint32_t) origins; // Each unit's index in the snapshot before, or NONE.
    Objects incoming;        // A snapshot is built here, so that a bad one changes nothing.
    Sorter sorter;

    ARRAY(sand_Light) lights; // Directions have unit length.
    sand_Environment environment;
} World;

// After a failure, the world can still be freed.
sand_Status sand_world_init(World *world, Memory *memory, const sand_Jobs *jobs, const Assets *assets);
void sand_world_free(World *world);

// The public functions of the same names, less the check for null arguments.
sand_Status sand_world_add_scenery(World *world, const sand_Object *object, sand_Scenery *scenery);
sand_Status sand_world_update_scenery(World *world, sand_Scenery scenery, const sand_Object *object);
sand_Status sand_world_remove_scenery(World *world, sand_Scenery scenery);
sand_Status sand_world_submit(World *world, const sand_Snapshot *snapshot);
sand_Status sand_world_set_lights(World *world, const sand_Light *lights, uint32_t count);
sand_Status sand_world_set_environment(World *world, const sand_Environment *environment);
