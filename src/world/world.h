// What the host has submitted, and what each player remembers of it. Frames read objects and lights only through
// sight_filter.h.
#pragma once

#include "base/sort.h"
#include "world/effects.h"
#include "world/marks.h"
#include "world/roster.h"
#include "world/terrain.h"
#include "world/zones.h"

#include <sandtable/environment.h>
#include <sandtable/memories.h>
#include <sandtable/renderer.h>
#include <sandtable/wind.h>

// A snapshot, with who saw what when it was submitted.
typedef struct Tick {
    double time;
    Roster roster;
    Ghosts ghosts;
    ARRAY(uint32_t) remembered; // The indices of those objects that can leave a ghost.
} Tick;

enum { JOURNAL_SIZE = 8192 };

// Which of Scenery's lists an object is in.
enum { IN_NEWS = 1, IN_CHANGES = 2 };

// Ids are given in order of addition, since which handle a new object gets depends on what has been removed unseen.
typedef struct Scenery {
    Roster roster;            // A removed object has a null mesh, until there are enough to sweep out.
    ARRAY(uint64_t) host_ids; // By the roster's indices.
    size_t removed_count;
    Ghosts ghosts;
    ARRAY(uint8_t) listings; // IN_ bits, by the roster's indices.
    ARRAY(uint32_t) news;    // The indices that a snapshot may show to more players, or to fewer.

    // What updated objects were before: since the last snapshot, and between that and the one before it. Their
    // players are those who have watched throughout.
    Ghosts changes, easings;

    // The ids whose state, or whose audience, has changed, so that a view looks only at those again. It is a ring.
    ARRAY(uint64_t) journal;
    uint64_t journal_end;
    uint64_t layout; // Changes when the journal does not tell all, as when objects come, go or move in memory.

    Handles handles;
    ARRAY(uint64_t) handle_ids;
    uint64_t next_id;
} Scenery;

typedef ARRAY(sand_LightMemory) LightMemories;

typedef struct World {
    Memory *memory;
    const sand_Jobs *jobs;
    sand_Simd simd; // For the front end's kernels.
    const Assets *assets;
    uint64_t revision; // Changes whenever objects may have changed or moved in memory.
    uint64_t game;     // Changes with the battlefield.

    SightGrid grid;
    sand_Alliances alliances;
    Scenery scenery;
    Terrain terrain;
    Marks marks;
    Zones zones;
    bool has_water;
    sand_Water water; // Zeroed without any.
    sand_Wind wind;

    Tick earlier, later;
    uint32_t tick_count; // 0, 1 when there is no earlier one, or 2.
    Ghosts spare_ghosts;
    Sorter sorter;
    Effects effects;

    ARRAY(sand_Light) lights; // Directions have unit length.
    LightMemories light_memories;
    sand_Environment environment;

    ARRAY(sand_Ghost) saved_ghosts; // What sand_save_memories() hands out.
    ARRAY(sand_SceneryMemory) saved_scenery;
    LightMemories saved_lights;
} World;

// After a failure, the world can still be freed.
sand_Status sand_world_init(World *world, Memory *memory, const sand_Jobs *jobs, const Assets *assets);
void sand_world_free(World *world);

// The public functions of the same names, less the check for null arguments.
sand_Status sand_world_set_battlefield(World *world, const sand_Battlefield *field);
sand_Status sand_world_add_scenery(World *world, const sand_Object *object, sand_Scenery *handle);
sand_Status sand_world_update_scenery(World *world, sand_Scenery handle, const sand_Object *object);
sand_Status sand_world_remove_scenery(World *world, sand_Scenery handle);
sand_Status sand_world_submit(World *world, const sand_Snapshot *snapshot);
sand_Status sand_world_set_lights(World *world, const sand_Light *lights, uint32_t count);
sand_Status sand_world_set_environment(World *world, const sand_Environment *environment);
sand_Status sand_world_set_wind(World *world, const sand_Wind *wind);
sand_Status sand_world_save_memories(World *world, sand_Memories *memories);
sand_Status sand_world_restore_memories(World *world, const sand_Memories *memories);

// Between the world's own files.
void sand_scenery_restart(World *world);
void sand_scenery_review(Scenery *scenery); // After who knows what has changed wholesale.
void sand_scenery_observe(World *world);
void sand_scenery_end_tick(World *world, bool advanced);
void sand_scenery_free(Scenery *scenery, Memory *memory);
sand_Status sand_check_light(const sand_Light *light, uint32_t index);
sand_Light sand_normal_light(sand_Light light);
sand_Status sand_lights_make_room(World *world, size_t light_count);
void sand_lights_observe(World *world);

static inline bool sand_light_is_remembered(const sand_Light *light) {
    return light->visibility == SAND_SHOW_REMEMBERED && light->kind != SAND_LIGHT_DIRECTIONAL;
}
