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

// Restored memories can leave ghosts where there has been no scenery, and so is no journal.
static void note(Scenery *scenery, uint64_t id) {
    if (scenery->journal.count > 0) {
        scenery->journal.items[scenery->journal_end++ % JOURNAL_SIZE] = id;
    } else {
        scenery->layout++;
    }
}

static void add_to_news(Scenery *scenery, uint32_t index) {
    if (!(scenery->listings.items[index] & IN_NEWS)) {
        scenery->listings.items[index] |= IN_NEWS;
        scenery->news.items[scenery->news.count++] = index;
    }
}

static void renew_news(Scenery *scenery) {
    scenery->layout++;
    scenery->news.count = 0;
    for (uint32_t i = 0; i < scenery->listings.count; i++) {
        scenery->listings.items[i] &= (uint8_t)~IN_NEWS;
        add_to_news(scenery, i);
    }
}

void sand_scenery_review(Scenery *scenery) {
    scenery->changes.count = scenery->easings.count = 0;
    for (size_t i = 0; i < scenery->listings.count; i++) {
        scenery->listings.items[i] = 0;
    }
    renew_news(scenery);
}

static void set_object(World *world, uint32_t index, const sand_Object *source) {
    Scenery *scenery = &world->scenery;
    const Object object = sand_scenery_pack(world->assets, source);
    Tag *tag = &scenery->roster.tags.items[index];
    tag->hidden_from = source->hidden_from;
    tag->players = first_to_know(world, &object, source->hidden_from);
    scenery->roster.objects.items[index] = object;
    scenery->host_ids.items[index] = source->id;
    add_to_news(scenery, index);
    note(scenery, tag->id);
}

sand_Status sand_world_add_scenery(World *world, const sand_Object *object, sand_Scenery *handle) {
    Scenery *scenery = &world->scenery;
    const size_t index = scenery->roster.tags.count;
    TRY(check_object(world, object));
    if (index - scenery->removed_count == SAND_MAX_OBJECTS) {
        return FAIL(SAND_ERROR_LIMIT, "scenery: there are already %u objects", SAND_MAX_OBJECTS);
    }
    world->revision++;
    scenery->layout++;
    TRY(sand_roster_reserve(&scenery->roster, world->memory, index + 1));
    TRY(ARRAY_RESERVE(world->memory, &scenery->listings, index + 1));
    TRY(ARRAY_RESERVE(world->memory, &scenery->news, index + 1));
    TRY(ARRAY_RESIZE(world->memory, &scenery->journal, JOURNAL_SIZE));
    TRY(ARRAY_RESERVE(world->memory, &scenery->host_ids, index + 1));
    TRY(ARRAY_RESERVE(world->memory, &scenery->handle_ids, scenery->handle_ids.count + 1));
    TRY(sand_handles_acquire(&scenery->handles, world->memory, &handle->index, &handle->generation));

    scenery->handle_ids.count = scenery->handles.slots.count;
    scenery->handle_ids.items[handle->index] = scenery->next_id;
    scenery->host_ids.count = scenery->listings.count = index + 1;
    scenery->listings.items[index] = 0;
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
    return ARRAY_PUSH(
        world->memory, &scenery->ghosts,
        (Ghost){
            .id = tag->id, .host_id = scenery->host_ids.items[index], .players = tag->players, .object = *object});
}

static uint32_t watchers(const World *world, uint32_t index) {
    const Roster *roster = &world->scenery.roster;
    return roster->tags.items[index].players &
           (sand_sight_grid_committed(&world->grid)
                ? sand_object_watchers(&roster->objects.items[index], &world->grid)
                : UINT32_MAX);
}

// To ease a change for a player who did not watch it would tell that it had only just happened.
static sand_Status record_change(World *world, uint32_t index) {
    Scenery *scenery = &world->scenery;
    if (world->tick_count == 0 || (scenery->listings.items[index] & IN_CHANGES)) {
        return SAND_OK;
    }
    world->revision++;
    TRY(ARRAY_RESERVE(world->memory, &scenery->easings, scenery->changes.count + 1));
    TRY(ARRAY_PUSH(world->memory, &scenery->changes,
                   (Ghost){.id = scenery->roster.tags.items[index].id,
                           .players = watchers(world, index),
                           .object = scenery->roster.objects.items[index]}));
    scenery->listings.items[index] |= IN_CHANGES;
    return SAND_OK;
}

sand_Status sand_world_update_scenery(World *world, sand_Scenery handle, const sand_Object *object) {
    uint32_t index = 0;
    TRY(find_scenery(&world->scenery, handle, &index));
    TRY(check_object(world, object));
    TRY(record_change(world, index));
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
            scenery->listings.items[kept] = scenery->listings.items[i];
            scenery->host_ids.items[kept++] = scenery->host_ids.items[i];
        }
    }
    sand_roster_set_count(&scenery->roster, kept);
    scenery->host_ids.count = scenery->listings.count = kept;
    scenery->removed_count = 0;
    renew_news(scenery);
}

sand_Status sand_world_remove_scenery(World *world, sand_Scenery handle) {
    Scenery *scenery = &world->scenery;
    uint32_t index = 0;
    TRY(find_scenery(scenery, handle, &index));
    TRY(leave_ghost(world, index));
    scenery->layout++;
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
    sand_scenery_review(&world->scenery);
}

static void dispel_ghosts(Scenery *scenery, const SightGrid *grid) {
    size_t kept = 0;
    for (size_t i = 0; i < scenery->ghosts.count; i++) {
        Ghost *ghost = &scenery->ghosts.items[i];
        const uint32_t keepers = sand_ghost_keepers(ghost, &scenery->roster, grid);
        if (keepers != ghost->players) {
            ghost->players = keepers;
            note(scenery, ghost->id);
        }
        if (keepers != 0) {
            scenery->ghosts.items[kept++] = *ghost;
        }
    }
    scenery->ghosts.count = kept;
}

// Returns whether a later snapshot may change who is shown it.
static bool observe(Scenery *scenery, uint32_t index, const SightGrid *grid) {
    Tag *tag = &scenery->roster.tags.items[index];
    const Object *object = &scenery->roster.objects.items[index];
    const uint32_t allowed = grid->all_players & ~tag->hidden_from;
    const uint32_t remembering = object->flags & OBJECT_REMEMBERED ? UINT32_MAX : 0;
    const uint32_t players = ((tag->players & remembering) | sand_object_watchers(object, grid)) & allowed;
    if (players != tag->players) {
        tag->players = players;
        note(scenery, tag->id);
    }
    return (players & remembering) != allowed;
}

void sand_scenery_observe(World *world) {
    Scenery *scenery = &world->scenery;
    if (!sand_sight_grid_committed(&world->grid)) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < scenery->news.count; i++) {
        const uint32_t index = scenery->news.items[i];
        if (observe(scenery, index, &world->grid)) {
            scenery->news.items[kept++] = index;
        } else {
            scenery->listings.items[index] &= (uint8_t)~IN_NEWS;
        }
    }
    scenery->news.count = kept;
    dispel_ghosts(scenery, &world->grid);
}

void sand_scenery_end_tick(World *world, bool advanced) {
    Scenery *scenery = &world->scenery;
    for (size_t i = 0; i < scenery->changes.count; i++) {
        Ghost *change = &scenery->changes.items[i];
        const uint32_t index = sand_roster_find(&scenery->roster, change->id);
        if (index != NONE) {
            scenery->listings.items[index] &= (uint8_t)~IN_CHANGES;
            change->players &= watchers(world, index);
        }
        note(scenery, change->id);
    }
    if (advanced) {
        for (size_t i = 0; i < scenery->easings.count; i++) {
            note(scenery, scenery->easings.items[i].id);
        }
        SWAP(scenery->changes, scenery->easings);
    }
    scenery->changes.count = 0;
}

void sand_scenery_free(Scenery *scenery, Memory *memory) {
    sand_roster_free(&scenery->roster, memory);
    ARRAY_FREE(memory, &scenery->host_ids);
    ARRAY_FREE(memory, &scenery->ghosts);
    ARRAY_FREE(memory, &scenery->listings);
    ARRAY_FREE(memory, &scenery->news);
    ARRAY_FREE(memory, &scenery->changes);
    ARRAY_FREE(memory, &scenery->easings);
    ARRAY_FREE(memory, &scenery->journal);
    sand_handles_free(&scenery->handles, memory);
    ARRAY_FREE(memory, &scenery->handle_ids);
}
