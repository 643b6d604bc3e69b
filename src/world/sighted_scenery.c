// The sight filter's pass over the scenery. Its list is amended from the world's journal for as long as it can be.
#include "base/error.h"
#include "world/sight_filter.h"

// Removed scenery waits in its roster, with no players and no mesh, to be swept out.
static bool is_shown(const Sighted *sighted, const Roster *roster, size_t index) {
    const uint32_t players = roster->tags.items[index].players;
    return sand_viewer_is_among(sighted, players) &&
           (players != 0 || !HANDLE_NULL(roster->objects.items[index].mesh));
}

static void list(Sighted *sighted, uint64_t key, Sighting sighting) {
    sighted->scenery_keys.items[sighted->scenery_count] = key;
    sighted->fixtures.items[sighted->scenery_count++] = sighting;
}

// Lists the viewer's ghosts from `next` on whose keys are at most `last_key`, and returns where it stopped.
// `last_is_shown` says that the viewer has that scenery itself.
static size_t list_ghosts(Sighted *sighted, const Ghosts *ghosts, size_t next, uint64_t last_key,
                          bool last_is_shown) {
    for (; next < ghosts->count && ghosts->items[next].id <= last_key; next++) {
        const Ghost *ghost = &ghosts->items[next];
        if (sand_viewer_is_player(sighted) && sand_viewer_is_among(sighted, ghost->players) &&
            !(last_is_shown && ghost->id == last_key)) {
            list(sighted, ghost->id, (Sighting){ghost->host_id, &ghost->object, NULL});
        }
    }
    return next;
}

// What the viewer watched an updated object change from, if only its wear or its pose needs easing.
static const Object *eased_from(const Sighted *sighted, const Ghosts *befores, uint64_t id, const Object *after) {
    const size_t index = sand_ghosts_search(befores, id);
    if (index == befores->count || befores->items[index].id != id ||
        !sand_viewer_is_among(sighted, befores->items[index].players)) {
        return NULL;
    }
    const Object *before = &befores->items[index].object;
    const bool changed =
        wear_bits(before->wear) != wear_bits(after->wear) || !motion_equal(&before->motion, &after->motion);
    return changed && before->mesh.index == after->mesh.index && sand_same_place(before, after) ? before : NULL;
}

// Returns how many forms of one piece of scenery the viewer is shown, and gives one of them.
static uint32_t find_scenery(const Sighted *sighted, const World *world, uint64_t id, Sighting *sighting) {
    const Scenery *scenery = &world->scenery;
    const uint32_t index = sand_roster_find(&scenery->roster, id);
    if (index != NONE && is_shown(sighted, &scenery->roster, index)) {
        *sighting = (Sighting){scenery->host_ids.items[index], &scenery->roster.objects.items[index], NULL};
        return 1;
    }
    uint32_t count = 0;
    for (size_t i = sand_ghosts_search(&scenery->ghosts, id);
         i < scenery->ghosts.count && scenery->ghosts.items[i].id == id && sand_viewer_is_player(sighted); i++) {
        const Ghost *ghost = &scenery->ghosts.items[i];
        if (sand_viewer_is_among(sighted, ghost->players)) {
            *sighting = (Sighting){ghost->host_id, &ghost->object, NULL};
            count++;
        }
    }
    return count;
}

// Between snapshots, an update waits for the next one, and then takes that tick to happen.
static void ease_scenery(const Sighted *sighted, const Scenery *scenery, uint64_t id, Sighting *sighting) {
    const Object *waiting = eased_from(sighted, &scenery->changes, id, sighting->object);
    const Object *after = waiting ? waiting : sighting->object;
    const Object *before = eased_from(sighted, &scenery->easings, id, after);
    sighting->object = before ? before : after;
    sighting->next = before ? after : NULL;
}

// Looks again at one piece of scenery. False if it has come or gone, which needs a new list.
static bool amend(Sighted *sighted, const World *world, uint64_t id, bool changed) {
    const size_t index = sand_search_keys(sighted->scenery_keys.items, sighted->scenery_count, sizeof id, id);
    const bool listed = index < sighted->scenery_count && sighted->scenery_keys.items[index] == id;
    Sighting sighting = {0};
    if (find_scenery(sighted, world, id, &sighting) != listed) {
        return false;
    }
    if (listed) {
        if (sighted->tick == &world->earlier) {
            ease_scenery(sighted, &world->scenery, id, &sighting);
        }
        sighted->fixtures.items[index] = sighting;
        if (changed) {
            sighted->block_serials.items[index / SCENERY_BLOCK] = sighted->serial;
        }
    }
    return true;
}

static bool amend_among(Sighted *sighted, const World *world, const Ghosts *ghosts, bool changed) {
    bool amended = true;
    for (size_t i = 0; i < ghosts->count; i++) {
        amended &= !sand_viewer_is_among(sighted, ghosts->items[i].players) ||
                   amend(sighted, world, ghosts->items[i].id, changed);
    }
    return amended;
}

// Ghosts move about in memory, so the viewer's are found again even if they are as they were.
static bool amend_scenery(Sighted *sighted, const World *world) {
    const Scenery *scenery = &world->scenery;
    bool amended =
        sighted->scenery_layout == scenery->layout && scenery->journal_end - sighted->journal_end <= JOURNAL_SIZE;
    for (uint64_t i = sighted->journal_end; amended && i < scenery->journal_end; i++) {
        amended = amend(sighted, world, scenery->journal.items[i % JOURNAL_SIZE], true);
    }
    return amended && (!sand_viewer_is_player(sighted) || amend_among(sighted, world, &scenery->ghosts, false));
}

static void list_scenery(Sighted *sighted, const Scenery *scenery) {
    size_t next_ghost = 0;
    sighted->scenery_count = 0;
    for (size_t i = 0; i < scenery->roster.tags.count; i++) {
        const uint64_t key = scenery->roster.tags.items[i].id;
        const bool shown = is_shown(sighted, &scenery->roster, i);
        next_ghost = list_ghosts(sighted, &scenery->ghosts, next_ghost, key, shown);
        if (shown) {
            list(sighted, key, (Sighting){scenery->host_ids.items[i], &scenery->roster.objects.items[i], NULL});
        }
    }
    list_ghosts(sighted, &scenery->ghosts, next_ghost, UINT64_MAX, false);
    sighted->scenery_keys.count = sighted->scenery_count;
    sighted->scenery_serial = sighted->serial;
    sighted->block_serials.count = divide_up((uint32_t)sighted->scenery_count, SCENERY_BLOCK);
    for (size_t i = 0; i < sighted->block_serials.count; i++) {
        sighted->block_serials.items[i] = sighted->serial;
    }
}

static sand_Status make_room(Sighted *sighted, const World *world) {
    const size_t most = world->scenery.roster.tags.count + world->scenery.ghosts.count;
    TRY(ARRAY_RESERVE(world->memory, &sighted->scenery_keys, most));
    TRY(ARRAY_RESERVE(world->memory, &sighted->block_serials, most / SCENERY_BLOCK + 1));
    return ARRAY_RESERVE(world->memory, &sighted->fixtures,
                         most + sighted->tick->remembered.count + sighted->tick->ghosts.count);
}

sand_Status sand_list_scenery(Sighted *sighted, World *world, bool continues) {
    Scenery *scenery = &world->scenery;
    TRY(make_room(sighted, world));
    sand_ghosts_sort(&scenery->ghosts);
    sand_ghosts_sort(&scenery->changes);
    sand_ghosts_sort(&scenery->easings);
    if (!continues || !amend_scenery(sighted, world)) {
        list_scenery(sighted, scenery);
    }
    amend_among(sighted, world, &scenery->changes, true);
    amend_among(sighted, world, &scenery->easings, true);
    sighted->scenery_layout = scenery->layout;
    sighted->journal_end = scenery->journal_end;
    return SAND_OK;
}
