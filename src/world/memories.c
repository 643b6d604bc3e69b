// Handing out what players remember, and taking it back.
#include "base/error.h"
#include "world/world.h"

static bool has_mesh(const World *world, const Object *object) {
    return HANDLE_LIVE(&world->assets->mesh_handles, object->mesh);
}

static sand_Status save_ghosts(World *world) {
    world->saved_ghosts.count = 0;
    for (size_t i = 0; i < world->later.ghosts.count; i++) {
        const Ghost *ghost = &world->later.ghosts.items[i];
        if (has_mesh(world, &ghost->object)) {
            TRY(ARRAY_PUSH(world->memory, &world->saved_ghosts,
                           (sand_Ghost){sand_object_unpack(world->assets, &ghost->object, ghost->id),
                                        ghost->players, ghost->seen_at}));
        }
    }
    return SAND_OK;
}

// Leaves the live handles' slots in the sorter, by id.
static sand_Status sort_scenery_handles(World *world) {
    const Scenery *scenery = &world->scenery;
    TRY(sand_sorter_begin(&world->sorter, world->memory, scenery->handle_ids.count));
    for (uint32_t slot = 0; slot < scenery->handle_ids.count; slot++) {
        if (sand_handles_live(&scenery->handles, slot, scenery->handles.slots.items[slot].generation)) {
            sand_sorter_add(&world->sorter, scenery->handle_ids.items[slot], slot);
        }
    }
    sand_sorter_sort(&world->sorter);
    return SAND_OK;
}

// Saves the ghosts from `*next` on whose ids are at most `id`, and takes those of `id` itself out of `unaware`.
static sand_Status save_scenery_ghosts(World *world, size_t *next, uint64_t id, sand_Scenery handle,
                                       uint32_t *unaware) {
    const Ghosts *ghosts = &world->scenery.ghosts;
    for (; *next < ghosts->count && ghosts->items[*next].id <= id; ++*next) {
        const Ghost *ghost = &ghosts->items[*next];
        if (has_mesh(world, &ghost->object)) {
            const sand_SceneryMemory memory = {ghost->id == id ? handle : (sand_Scenery){0},
                                               sand_object_unpack(world->assets, &ghost->object, ghost->host_id),
                                               ghost->players};
            TRY(ARRAY_PUSH(world->memory, &world->saved_scenery, memory));
            *unaware &= ghost->id == id ? ~ghost->players : UINT32_MAX;
        }
    }
    return SAND_OK;
}

static sand_Status save_scenery(World *world) {
    Scenery *scenery = &world->scenery;
    TRY(sort_scenery_handles(world));
    sand_ghosts_sort(&scenery->ghosts);
    world->revision++;
    world->saved_scenery.count = 0;
    size_t next_ghost = 0;
    uint32_t unaware = 0;
    for (size_t i = 0; i < world->sorter.count; i++) {
        const SortItem item = world->sorter.items[i];
        const sand_Scenery handle = {item.value, scenery->handles.slots.items[item.value].generation};
        const Tag *tag = &scenery->roster.tags.items[sand_roster_find(&scenery->roster, item.key)];
        unaware = world->grid.all_players & ~tag->players & ~tag->hidden_from;
        TRY(save_scenery_ghosts(world, &next_ghost, item.key, handle, &unaware));
        if (unaware != 0) {
            TRY(ARRAY_PUSH(world->memory, &world->saved_scenery,
                           (sand_SceneryMemory){handle, sand_default_object(), unaware}));
        }
    }
    return save_scenery_ghosts(world, &next_ghost, UINT64_MAX, (sand_Scenery){0}, &unaware);
}

sand_Status sand_world_save_memories(World *world, sand_Memories *memories) {
    TRY(save_ghosts(world));
    TRY(save_scenery(world));
    TRY(ARRAY_RESIZE(world->memory, &world->saved_lights, world->light_memories.count));
    for (size_t i = 0; i < world->light_memories.count; i++) {
        world->saved_lights.items[i] = world->light_memories.items[i];
    }
    *memories = (sand_Memories){
        .ghosts = world->saved_ghosts.items,
        .scenery = world->saved_scenery.items,
        .lights = world->saved_lights.items,
        .ghost_count = (uint32_t)world->saved_ghosts.count,
        .scenery_count = (uint32_t)world->saved_scenery.count,
        .light_count = (uint32_t)world->saved_lights.count,
    };
    TRY(sand_marks_save(&world->marks, memories));
    TRY(sand_zones_save(&world->zones, memories));
    return sand_terrain_save_memories(&world->terrain, memories);
}

// `object` may be null.
static sand_Status check_memory(const World *world, const char *subject, uint32_t index, const sand_Object *object,
                                uint32_t players) {
    Fault fault = {SAND_OK, NULL};
    if (players & ~world->grid.all_players) {
        fault = (Fault){SAND_ERROR_UNKNOWN_PLAYER, "one who remembers it is not among the battlefield's players"};
    } else if (object) {
        fault = sand_object_check(world->assets, object, world->grid.field.player_count);
    }
    return fault.status == SAND_OK ? SAND_OK
                                   : FAIL(fault.status, "memories: %s %u: %s", subject, index, fault.cause);
}

static sand_Status check_memories(const World *world, const sand_Memories *memories) {
    REQUIRE(sand_sight_grid_committed(&world->grid), "memories: submit the saved tick with its sight grid first");
    REQUIRE((memories->ghosts || memories->ghost_count == 0) &&
                (memories->scenery || memories->scenery_count == 0) &&
                (memories->lights || memories->light_count == 0),
            "memories: an array is null, but its count is not 0");
    for (uint32_t i = 0; i < memories->ghost_count; i++) {
        TRY(check_memory(world, "ghost", i, &memories->ghosts[i].object, memories->ghosts[i].players));
        REQUIRE(isfinite(memories->ghosts[i].seen_at), "memories: ghost %u: its time is not finite", i);
    }
    for (uint32_t i = 0; i < memories->scenery_count; i++) {
        const sand_SceneryMemory *memory = &memories->scenery[i];
        TRY(check_memory(world, "scenery", i, HANDLE_NULL(memory->object.mesh) ? NULL : &memory->object,
                         memory->players));
        if (!HANDLE_NULL(memory->scenery) && !HANDLE_LIVE(&world->scenery.handles, memory->scenery)) {
            return FAIL(SAND_ERROR_STALE_HANDLE, "memories: scenery %u: its handle has been removed", i);
        }
    }
    for (uint32_t i = 0; i < memories->light_count; i++) {
        TRY(check_memory(world, "light", i, NULL, memories->lights[i].players));
        TRY(sand_check_light(&memories->lights[i].light, i));
        REQUIRE(sand_light_is_remembered(&memories->lights[i].light),
                "memories: light %u: it is not one that is remembered", i);
    }
    return SAND_OK;
}

static void restore_ghosts(World *world, const sand_Memories *memories) {
    Ghosts *ghosts = &world->later.ghosts;
    ghosts->count = memories->ghost_count;
    for (uint32_t i = 0; i < memories->ghost_count; i++) {
        const sand_Ghost *saved = &memories->ghosts[i];
        ghosts->items[i] = (Ghost){.id = saved->object.id,
                                   .seen_at = saved->seen_at,
                                   .players = saved->players,
                                   .object = sand_object_pack(world->assets, &saved->object)};
        ghosts->items[i].object.flags |= OBJECT_GHOST;
    }
    sand_ghosts_sort(ghosts);
    sand_ghosts_dispel(ghosts, &world->later.roster, &world->grid);
    world->tick_count = 1;
}

static void restore_scenery(World *world, const sand_Memories *memories) {
    Scenery *scenery = &world->scenery;
    Roster *roster = &scenery->roster;
    for (size_t i = 0; i < roster->tags.count; i++) {
        roster->tags.items[i].players = world->grid.all_players & ~roster->tags.items[i].hidden_from;
    }
    scenery->ghosts.count = 0;
    for (uint32_t i = 0; i < memories->scenery_count; i++) {
        const sand_SceneryMemory *saved = &memories->scenery[i];
        const uint64_t id =
            HANDLE_NULL(saved->scenery) ? scenery->next_id++ : scenery->handle_ids.items[saved->scenery.index];
        if (!HANDLE_NULL(saved->scenery)) {
            roster->tags.items[sand_roster_find(roster, id)].players &= ~saved->players;
        }
        if (!HANDLE_NULL(saved->object.mesh)) {
            scenery->ghosts.items[scenery->ghosts.count++] =
                (Ghost){.id = id,
                        .host_id = saved->object.id,
                        .players = saved->players,
                        .object = sand_scenery_pack(world->assets, &saved->object)};
        }
    }
    sand_scenery_review(scenery);
    sand_scenery_observe(world);
}

sand_Status sand_world_restore_memories(World *world, const sand_Memories *memories) {
    TRY(check_memories(world, memories));
    TRY(sand_terrain_admit_memories(&world->terrain, &world->grid, memories));
    TRY(sand_marks_admit(&world->marks, &world->grid, memories));
    TRY(sand_zones_admit(&world->zones, memories));
    world->revision++;
    TRY(ARRAY_RESERVE(world->memory, &world->later.ghosts, memories->ghost_count));
    TRY(ARRAY_RESERVE(world->memory, &world->scenery.ghosts, memories->scenery_count));
    TRY(sand_lights_make_room(world, memories->light_count + world->lights.count));

    restore_ghosts(world, memories);
    restore_scenery(world, memories);
    sand_terrain_restore_memories(&world->terrain, &world->grid, memories);
    sand_marks_restore(&world->marks, memories);
    sand_zones_restore(&world->zones, memories);
    world->light_memories.count = memories->light_count;
    for (uint32_t i = 0; i < memories->light_count; i++) {
        world->light_memories.items[i] =
            (sand_LightMemory){sand_normal_light(memories->lights[i].light), memories->lights[i].players};
    }
    sand_lights_observe(world);
    return SAND_OK;
}
