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

static sand_Status list_objects(Sighted *sighted, World *world, const Tick *tick, int32_t viewer) {
    const bool continues = sighted->tick && sighted->viewer == viewer;
    sighted->serial++;
    sighted->viewer = viewer;
    sighted->previews.count = 0;
    sighted->marks_revision = 0;
    sighted->tick = tick;
    sighted->revision = world->revision;
    TRY(sand_list_scenery(sighted, world, continues));
    return sand_list_tick(sighted, world, tick, tick == &world->earlier ? &world->later : NULL);
}

static sand_Status filter_objects(Sighted *sighted, World *world, const Tick *tick, int32_t viewer) {
    const sand_Status status = list_objects(sighted, world, tick, viewer);
    if (status != SAND_OK) {
        sighted->tick = NULL;
        sighted->fixtures.count = sighted->order.count = sighted->scenery_count = 0;
    }
    return status;
}

static bool shows_light(const Sighted *sighted, const World *world, const sand_Light *light) {
    if (!sand_viewer_is_among(sighted, ~light->hidden_from)) {
        return false;
    }
    if (!sand_viewer_is_player(sighted) || light->kind == SAND_LIGHT_DIRECTIONAL ||
        light->visibility == SAND_SHOW_ALWAYS) {
        return true;
    }
    // A remembered light is among the memories, even while it is in sight.
    return !sand_light_is_remembered(light) &&
           sand_viewer_is_among(sighted, sand_players_seeing(&world->grid, light->position, 0.0f));
}

static sand_Status filter_lights(Sighted *sighted, const World *world) {
    sighted->lights.count = 0;
    TRY(ARRAY_RESERVE(world->memory, &sighted->lights, world->lights.count + world->light_memories.count));
    for (size_t i = 0; i < world->lights.count; i++) {
        if (shows_light(sighted, world, &world->lights.items[i])) {
            sighted->lights.items[sighted->lights.count++] = &world->lights.items[i];
        }
    }
    for (size_t i = 0; i < world->light_memories.count && sand_viewer_is_player(sighted); i++) {
        if (sand_viewer_is_among(sighted, world->light_memories.items[i].players)) {
            sighted->lights.items[sighted->lights.count++] = &world->light_memories.items[i].light;
        }
    }
    return SAND_OK;
}

bool sand_shows_cue_at(const Sighted *sighted, const World *world, const sand_Cue *cue, Vec3 place) {
    return sand_viewer_is_among(sighted, cue->shown_to) ||
           sand_viewer_is_among(sighted, sand_players_seeing(&world->grid, place, 0.0f));
}

static bool shows_cue(const Sighted *sighted, const World *world, const Cue *cue) {
    const double age = sighted->time - cue->given.time;
    return age >= 0.0 && age < cue->times.end && sand_viewer_is_among(sighted, ~cue->given.hidden_from) &&
           (sand_cue_effect(&world->effects, cue)->has_path || cue->given.follows ||
            sand_shows_cue_at(sighted, world, &cue->given, cue->given.position));
}

typedef struct CueFilter {
    Sighted *sighted;
    const World *world;
    Chunks chunks;
    uint32_t counts[MAX_FINE_CHUNKS];
} CueFilter;

static void filter_cue_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    CueFilter *filter = context;
    const Cue *cues = filter->world->effects.cues.items;
    const uint32_t start = sand_chunk_start(filter->chunks, chunk);
    const uint32_t end = sand_chunk_start(filter->chunks, chunk + 1);
    uint32_t next = start;
    for (uint32_t i = start; i < end; i++) {
        filter->sighted->cues.items[next] = &cues[i];
        next += shows_cue(filter->sighted, filter->world, &cues[i]);
    }
    filter->counts[chunk] = next - start;
}

static sand_Status filter_cues(Sighted *sighted, World *world) {
    sand_cues_settle(&world->effects);
    sighted->cues.count = 0;
    TRY(ARRAY_RESERVE(world->memory, &sighted->cues, world->effects.cues.count));
    CueFilter filter = {sighted, world, sand_fine_chunks(world->jobs, world->effects.cues.count), {0}};
    sand_run(world->jobs, filter_cue_chunk, &filter, filter.chunks.chunk_count);
    sighted->cues.count = sand_close_gaps(filter.chunks, filter.counts, sighted->cues.items, sizeof(const Cue *));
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
    ARRAY_FREE(memory, &sighted->fixtures);
    ARRAY_FREE(memory, &sighted->order);
    ARRAY_FREE(memory, &sighted->scenery_keys);
    ARRAY_FREE(memory, &sighted->block_serials);
    ARRAY_FREE(memory, &sighted->lights);
    ARRAY_FREE(memory, &sighted->cues);
    ARRAY_FREE(memory, &sighted->marks);
    ARRAY_FREE(memory, &sighted->previews);
}
