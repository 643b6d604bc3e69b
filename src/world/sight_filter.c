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
        const bool shown = is_among(sighted, tag->players);
        next_ghost = list_ghosts(sighted, source, next_ghost, tag->id, shown && source->host_ids);
        if (shown) {
            const uint64_t id = source->host_ids ? source->host_ids[i] : tag->id;
            list(sighted, source, tag->id,
                 (Sighting){id, &source->roster->objects.items[i], seen_next(sighted, source, tag)});
        }
    }
    list_ghosts(sighted, source, next_ghost, UINT64_MAX, false);
}

static sand_Status filter_objects(Sighted *sighted, World *world, const Tick *tick) {
    Scenery *scenery = &world->scenery;
    const size_t most_scenery = scenery->roster.tags.count + scenery->ghosts.count;
    sighted->serial++;
    sighted->tick = NULL;
    sighted->objects.count = 0;
    sighted->scenery_keys.count = 0;
    sighted->scenery_count = 0;
    sighted->previews.count = 0;
    sighted->marks_revision = 0;
    TRY(ARRAY_RESERVE(world->memory, &sighted->scenery_keys, most_scenery));
    TRY(ARRAY_RESERVE(world->memory, &sighted->objects,
                      most_scenery + tick->roster.tags.count + tick->ghosts.count));
    if (scenery->ghosts_unsorted) {
        sand_ghosts_sort(&scenery->ghosts);
        scenery->ghosts_unsorted = false;
    }
    list_objects(sighted, &(Source){&scenery->roster, &scenery->ghosts, scenery->host_ids.items, NULL});
    sighted->scenery_count = sighted->objects.count;
    list_objects(sighted, &(Source){&tick->roster, &tick->ghosts, NULL,
                                    tick == &world->earlier ? &world->later.roster : NULL});
    sighted->revision = world->revision;
    sighted->tick = tick;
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
        sighted->viewer = viewer;
        TRY(filter_objects(sighted, world, tick));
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
    ARRAY_FREE(memory, &sighted->lights);
    ARRAY_FREE(memory, &sighted->cues);
    ARRAY_FREE(memory, &sighted->marks);
    ARRAY_FREE(memory, &sighted->previews);
}
