#include "world/sight_filter.h"

#include "base/error.h"

#include <sandtable/frame.h>

sand_Status sand_check_viewer(const World *world, int32_t viewer) {
    const uint32_t count = world->grid.field.player_count;
    if (viewer == SAND_NO_PLAYER && sand_sight_grid_committed(&world->grid)) {
        return FAIL(SAND_ERROR_UNKNOWN_PLAYER,
                    "frame: there is a sight grid, so viewer must be a player or SAND_SPECTATOR");
    }
    if (viewer != SAND_NO_PLAYER && viewer != SAND_SPECTATOR && (uint32_t)viewer >= count) {
        return FAIL(SAND_ERROR_UNKNOWN_PLAYER, "frame: viewer %d is not one of the battlefield's %u players",
                    viewer, count);
    }
    return SAND_OK;
}

static bool is_player(const Sighted *sighted) {
    return sighted->viewer >= 0;
}

static bool is_among(const Sighted *sighted, uint32_t players) {
    return !is_player(sighted) || (players >> sighted->viewer & 1);
}

// Removed scenery waits in its roster, with no players and no mesh, to be swept out.
static bool is_shown(const Sighted *sighted, const Roster *roster, size_t index) {
    const uint32_t players = roster->tags.items[index].players;
    return is_among(sighted, players) && (players != 0 || !HANDLE_NULL(roster->objects.items[index].mesh));
}

// One of the two kinds of list: the scenery, or a tick.
typedef struct Source {
    const Roster *roster;
    const Ghosts *ghosts;
    const uint64_t *host_ids; // For the scenery.
    const Roster *next;       // For the earlier tick.
} Source;

static void list(Sighted *sighted, const Source *source, uint64_t key, Sighting sighting) {
    if (source->host_ids) {
        sighted->scenery_keys.items[sighted->scenery_keys.count++] = key;
    }
    sighted->objects.items[sighted->objects.count++] = sighting;
}

// Lists the viewer's ghosts from `next` on whose keys are at most `last_key`, and returns where it stopped.
// `last_is_shown` says that the viewer has that scenery itself.
static size_t list_ghosts(Sighted *sighted, const Source *source, size_t next, uint64_t last_key,
                          bool last_is_shown) {
    for (; next < source->ghosts->count && source->ghosts->items[next].id <= last_key; next++) {
        const Ghost *ghost = &source->ghosts->items[next];
        if (is_player(sighted) && is_among(sighted, ghost->players) && !(last_is_shown && ghost->id == last_key)) {
            list(sighted, source, ghost->id,
                 (Sighting){source->host_ids ? ghost->host_id : ghost->id, &ghost->object, NULL});
        }
    }
    return next;
}

// An object on its way out of sight waits at its last seen place: moving would show where it has gone.
static const Object *seen_next(const Sighted *sighted, const Source *source, const Tag *tag) {
    const bool moves =
        source->next && tag->next != NONE && is_among(sighted, source->next->tags.items[tag->next].players);
    return moves ? &source->next->objects.items[tag->next] : NULL;
}

static void list_objects(Sighted *sighted, const Source *source) {
    size_t next_ghost = 0;
    for (size_t i = 0; i < source->roster->tags.count; i++) {
        const Tag *tag = &source->roster->tags.items[i];
        const bool shown = is_shown(sighted, source->roster, i);
        next_ghost = list_ghosts(sighted, source, next_ghost, tag->id, shown && source->host_ids);
        if (shown) {
            const uint64_t id = source->host_ids ? source->host_ids[i] : tag->id;
            list(sighted, source, tag->id,
                 (Sighting){id, &source->roster->objects.items[i], seen_next(sighted, source, tag)});
        }
    }
    list_ghosts(sighted, source, next_ghost, UINT64_MAX, false);
}

// What the viewer watched an updated object change from, if only its wear or its pose needs easing.
static const Object *eased_from(const Sighted *sighted, const Ghosts *befores, uint64_t id, const Object *after) {
    const size_t index = sand_ghosts_search(befores, id);
    if (index == befores->count || befores->items[index].id != id ||
        !is_among(sighted, befores->items[index].players)) {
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
         i < scenery->ghosts.count && scenery->ghosts.items[i].id == id && is_player(sighted); i++) {
        const Ghost *ghost = &scenery->ghosts.items[i];
        if (is_among(sighted, ghost->players)) {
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
        sighted->objects.items[index] = sighting;
        if (changed) {
            sighted->block_serials.items[index / SCENERY_BLOCK] = sighted->serial;
        }
    }
    return true;
}

static bool amend_among(Sighted *sighted, const World *world, const Ghosts *ghosts, bool changed) {
    bool amended = true;
    for (size_t i = 0; i < ghosts->count; i++) {
        amended &=
            !is_among(sighted, ghosts->items[i].players) || amend(sighted, world, ghosts->items[i].id, changed);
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
    return amended && (!is_player(sighted) || amend_among(sighted, world, &scenery->ghosts, false));
}

static void list_scenery(Sighted *sighted, const Scenery *scenery) {
    sighted->objects.count = sighted->scenery_keys.count = 0;
    list_objects(sighted, &(Source){&scenery->roster, &scenery->ghosts, scenery->host_ids.items, NULL});
    sighted->scenery_count = sighted->objects.count;
    sighted->scenery_serial = sighted->serial;
    sighted->block_serials.count = divide_up((uint32_t)sighted->scenery_count, SCENERY_BLOCK);
    for (size_t i = 0; i < sighted->block_serials.count; i++) {
        sighted->block_serials.items[i] = sighted->serial;
    }
}

static sand_Status make_room(Sighted *sighted, const World *world, const Tick *tick) {
    const size_t most_scenery = world->scenery.roster.tags.count + world->scenery.ghosts.count;
    TRY(ARRAY_RESERVE(world->memory, &sighted->scenery_keys, most_scenery));
    TRY(ARRAY_RESERVE(world->memory, &sighted->block_serials, most_scenery / SCENERY_BLOCK + 1));
    return ARRAY_RESERVE(world->memory, &sighted->objects,
                         most_scenery + tick->roster.tags.count + tick->ghosts.count);
}

static sand_Status filter_objects(Sighted *sighted, World *world, const Tick *tick, int32_t viewer) {
    Scenery *scenery = &world->scenery;
    const bool continues = sighted->tick && sighted->viewer == viewer;
    sighted->serial++;
    sighted->viewer = viewer;
    sighted->previews.count = 0;
    sighted->marks_revision = 0;
    const sand_Status status = make_room(sighted, world, tick);
    if (status != SAND_OK) {
        sighted->tick = NULL;
        sighted->objects.count = sighted->scenery_count = 0;
        return status;
    }
    sighted->tick = tick;
    sighted->objects.count = sighted->scenery_count;
    sand_ghosts_sort(&scenery->ghosts);
    sand_ghosts_sort(&scenery->changes);
    sand_ghosts_sort(&scenery->easings);
    if (!continues || !amend_scenery(sighted, world)) {
        list_scenery(sighted, scenery);
    }
    amend_among(sighted, world, &scenery->changes, true);
    amend_among(sighted, world, &scenery->easings, true);
    list_objects(sighted, &(Source){&tick->roster, &tick->ghosts, NULL,
                                    tick == &world->earlier ? &world->later.roster : NULL});
    sighted->revision = world->revision;
    sighted->scenery_layout = scenery->layout;
    sighted->journal_end = scenery->journal_end;
    return SAND_OK;
}

static bool shows_light(const Sighted *sighted, const World *world, const sand_Light *light) {
    if (!is_among(sighted, ~light->hidden_from)) {
        return false;
    }
    if (!is_player(sighted) || light->kind == SAND_LIGHT_DIRECTIONAL || light->visibility == SAND_SHOW_ALWAYS) {
        return true;
    }
    // A remembered light is among the memories, even while it is in sight.
    return !sand_light_is_remembered(light) &&
           is_among(sighted, sand_players_seeing(&world->grid, light->position, 0.0f));
}

static sand_Status filter_lights(Sighted *sighted, const World *world) {
    sighted->lights.count = 0;
    TRY(ARRAY_RESERVE(world->memory, &sighted->lights, world->lights.count + world->light_memories.count));
    for (size_t i = 0; i < world->lights.count; i++) {
        if (shows_light(sighted, world, &world->lights.items[i])) {
            sighted->lights.items[sighted->lights.count++] = &world->lights.items[i];
        }
    }
    for (size_t i = 0; i < world->light_memories.count && is_player(sighted); i++) {
        if (is_among(sighted, world->light_memories.items[i].players)) {
            sighted->lights.items[sighted->lights.count++] = &world->light_memories.items[i].light;
        }
    }
    return SAND_OK;
}

bool sand_shows_cue_at(const Sighted *sighted, const World *world, const sand_Cue *cue, Vec3 place) {
    return is_among(sighted, cue->shown_to) || is_among(sighted, sand_players_seeing(&world->grid, place, 0.0f));
}

static sand_Status filter_cues(Sighted *sighted, World *world) {
    Effects *effects = &world->effects;
    sand_cues_settle(effects, world->memory);
    sighted->cues.count = 0;
    TRY(ARRAY_RESERVE(world->memory, &sighted->cues, effects->cues.count));
    for (size_t i = 0; i < effects->cues.count; i++) {
        const Cue *cue = &effects->cues.items[i];
        const double age = sighted->time - cue->given.time;
        if (age >= 0.0 && age < cue->times.end && is_among(sighted, ~cue->given.hidden_from) &&
            (sand_cue_effect(effects, cue)->has_path || cue->given.follows ||
             sand_shows_cue_at(sighted, world, &cue->given, cue->given.position))) {
            sighted->cues.items[sighted->cues.count++] = cue;
        }
    }
    return SAND_OK;
}

static sand_Status filter_marks(Sighted *sighted, const World *world) {
    const Marks *marks = &world->marks;
    if (sighted->marks_revision == marks->revision) {
        return SAND_OK;
    }
    sighted->marks.count = 0;
    TRY(ARRAY_RESERVE(world->memory, &sighted->marks, marks->kept.count));
    for (size_t i = 0; i < marks->kept.count; i++) {
        if (marks->kept.items[i].viewers & sand_viewer_bit(sighted->viewer)) {
            sighted->marks.items[sighted->marks.count++] = &marks->kept.items[i];
        }
    }
    sighted->marks_revision = marks->revision;
    return SAND_OK;
}

sand_Status sand_filter_sight(Sighted *sighted, World *world, int32_t viewer, double time) {
    const bool between = world->tick_count == 2 && time < world->later.time;
    const Tick *tick = between ? &world->earlier : &world->later;
    sighted->blend =
        between && time > tick->time ? (float)((time - tick->time) / (world->later.time - tick->time)) : 0.0f;
    if (sighted->tick != tick || sighted->revision != world->revision || sighted->viewer != viewer) {
        TRY(filter_objects(sighted, world, tick, viewer));
    }
    TRY(sand_survey_terrain(&world->terrain, viewer, &sighted->terrain));
    sighted->time = time >= SAND_LATEST ? tick->time : time;
    TRY(filter_cues(sighted, world));
    TRY(filter_marks(sighted, world));
    return filter_lights(sighted, world);
}

void sand_sighted_free(Sighted *sighted, Memory *memory) {
    ARRAY_FREE(memory, &sighted->objects);
    ARRAY_FREE(memory, &sighted->scenery_keys);
    ARRAY_FREE(memory, &sighted->block_serials);
    ARRAY_FREE(memory, &sighted->lights);
    ARRAY_FREE(memory, &sighted->cues);
    ARRAY_FREE(memory, &sighted->marks);
    ARRAY_FREE(memory, &sighted->previews);
}
