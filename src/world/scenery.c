// Retained objects. A change leaves a ghost of the old state with all who knew it, and each snapshot then lets
// those who see the place catch up. These ghosts look like the real thing, or they would give the change away.
#include "base/error.h"
#include "world/world.h"

static sand_Status check_object(const World *world, const sand_Object *object) {
    const Fault fault = sand_object_check(world->assets, object, world->grid.field.player_count);
    return fault.status == SAND_OK ? SAND_OK : FAIL(fault.status, "scenery: %s", fault.cause);
}

static sand_Status find_scenery(const Scenery *scenery, sand_Scenery handle, uint32_t *index) {
    if (!HANDLE_LIVE(&scenery->handles, handle)) {
        return FAIL(SAND_ERROR_STALE_HANDLE, "scenery: the handle is null or has been removed");
    }
    *index = sand_roster_find(&scenery->roster, scenery->handle_ids.items[handle.index]);
    return SAND_OK;
}

// The players who know of a new state without having to see it.
static uint32_t first_to_know(const World *world, const Object *object, uint32_t hidden_from) {
    const bool starting = !sand_sight_grid_committed(&world->grid) && object->player == SAND_NO_PLAYER &&
                          (object->flags & OBJECT_REMEMBERED);
    return starting || (object->flags & OBJECT_ALWAYS_SHOWN) ? world->grid.all_players & ~hidden_from : 0;
}

static void set_object(World *world, uint32_t index, const sand_Object *source) {
    Scenery *scenery = &world->scenery;
    const Object object = sand_scenery_pack(world->assets, source);
    Tag *tag = &scenery->roster.tags.items[index];
    tag->hidden_from = source->hidden_from;
    tag->players = first_to_know(world, &object, source->hidden_from);
    scenery->roster.objects.items[index] = object;
    scenery->host_ids.items[index] = source->id;
}

sand_Status sand_world_add_scenery(World *world, const sand_Object *object, sand_Scenery *handle) {
    Scenery *scenery = &world->scenery;
    const size_t index = scenery->roster.tags.count;
    TRY(check_object(world, object));
    if (index - scenery->removed_count == SAND_MAX_OBJECTS) {
        return FAIL(SAND_ERROR_LIMIT, "scenery: there are already %u objects", SAND_MAX_OBJECTS);
    }
    world->revision++;
    TRY(sand_roster_reserve(&scenery->roster, world->memory, index + 1));
    TRY(ARRAY_RESERVE(world->memory, &scenery->host_ids, index + 1));
    TRY(ARRAY_RESERVE(world->memory, &scenery->handle_ids, scenery->handle_ids.count + 1));
    TRY(sand_handles_acquire(&scenery->handles, world->memory, &handle->index, &handle->generation));

    scenery->handle_ids.count = scenery->handles.slots.count;
    scenery->handle_ids.items[handle->index] = scenery->next_id;
    scenery->host_ids.count = index + 1;
    sand_roster_set_count(&scenery->roster, index + 1);
    scenery->roster.tags.items[index].id = scenery->next_id++;
    set_object(world, (uint32_t)index, object);
    return SAND_OK;
}

static sand_Status leave_ghost(World *world, uint32_t index) {
    Scenery *scenery = &world->scenery;
    const Tag *tag = &scenery->roster.tags.items[index];
    const Object *object = &scenery->roster.objects.items[index];
    world->revision++;
    if (tag->players == 0 || (object->flags & OBJECT_ALWAYS_SHOWN) || !sand_sight_grid_committed(&world->grid)) {
        return SAND_OK;
    }
    scenery->ghosts_unsorted = true;
    return ARRAY_PUSH(
        world->memory, &scenery->ghosts,
        (Ghost){
            .id = tag->id, .host_id = scenery->host_ids.items[index], .players = tag->players, .object = *object});
}

sand_Status sand_world_update_scenery(World *world, sand_Scenery handle, const sand_Object *object) {
    uint32_t index = 0;
    TRY(find_scenery(&world->scenery, handle, &index));
    TRY(check_object(world, object));
    TRY(leave_ghost(world, index));
    set_object(world, index, object);
    return SAND_OK;
}

static void sweep_removed(Scenery *scenery) {
    size_t kept = 0;
    for (size_t i = 0; i < scenery->roster.tags.count; i++) {
        if (!HANDLE_NULL(scenery->roster.objects.items[i].mesh)) {
            scenery->roster.tags.items[kept] = scenery->roster.tags.items[i];
            scenery->roster.objects.items[kept] = scenery->roster.objects.items[i];
            scenery->host_ids.items[kept++] = scenery->host_ids.items[i];
        }
    }
    sand_roster_set_count(&scenery->roster, kept);
    scenery->host_ids.count = kept;
    scenery->removed_count = 0;
}

sand_Status sand_world_remove_scenery(World *world, sand_Scenery handle) {
    Scenery *scenery = &world->scenery;
    uint32_t index = 0;
    TRY(find_scenery(scenery, handle, &index));
    TRY(leave_ghost(world, index));
    sand_handles_retire(&scenery->handles, handle.index);
    sand_handles_recycle(&scenery->handles, handle.index);
    scenery->roster.objects.items[index] = (Object){.player = SAND_NO_PLAYER};
    scenery->roster.tags.items[index].players = 0;
    scenery->roster.tags.items[index].hidden_from = UINT32_MAX;
    if (2 * ++scenery->removed_count > scenery->roster.tags.count) {
        sweep_removed(scenery);
    }
    return SAND_OK;
}

void sand_scenery_restart(World *world) {
    Roster *roster = &world->scenery.roster;
    world->scenery.ghosts.count = 0;
    for (size_t i = 0; i < roster->tags.count; i++) {
        roster->tags.items[i].players =
            first_to_know(world, &roster->objects.items[i], roster->tags.items[i].hidden_from);
    }
}

void sand_scenery_observe(World *world) {
    Roster *roster = &world->scenery.roster;
    if (!sand_sight_grid_committed(&world->grid)) {
        return;
    }
    for (size_t i = 0; i < roster->tags.count; i++) {
        Tag *tag = &roster->tags.items[i];
        const Object *object = &roster->objects.items[i];
        const uint32_t allowed = world->grid.all_players & ~tag->hidden_from;
        const uint32_t knowing = object->flags & OBJECT_REMEMBERED ? tag->players : 0;
        if (knowing != allowed) {
            tag->players = (knowing | sand_object_watchers(object, &world->grid)) & allowed;
        }
    }
    sand_ghosts_dispel(&world->scenery.ghosts, roster, &world->grid);
}
