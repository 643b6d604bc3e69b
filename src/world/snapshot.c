// Taking in a snapshot. All that can fail comes first, so that a bad one changes nothing and reveals nothing.
#include "base/error.h"
#include "base/jobs.h"
#include "world/wakes.h"

#include <inttypes.h>
#include <sandtable/frame.h>

sand_Snapshot sand_default_snapshot(void) {
    return (sand_Snapshot){0};
}

typedef struct ChunkResult {
    Fault fault;
    uint32_t faulty_object;
    bool unordered;
} ChunkResult;

typedef struct Intake {
    World *world;
    const sand_Object *objects;
    const SortItem *order; // Null when the ids rise as they come.
    Chunks chunks;
    ChunkResult results[MAX_FINE_CHUNKS];
    uint32_t remembered[MAX_FINE_CHUNKS]; // Counts, and then where each chunk starts writing.
    uint32_t remembered_count;
} Intake;

static const sand_Object *object_at(const Intake *intake, uint32_t index) {
    return &intake->objects[intake->order ? intake->order[index].value : index];
}

static void check_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Intake *intake = context;
    const World *world = intake->world;
    ChunkResult result = {0};
    uint32_t remembered = 0;
    const uint32_t end = sand_chunk_start(intake->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(intake->chunks, chunk); i < end && result.fault.status == SAND_OK; i++) {
        const sand_Object *source = object_at(intake, i);
        result.unordered |= i > 0 && source->id <= object_at(intake, i - 1)->id;
        result.fault = sand_object_check(world->assets, source, world->grid.field.player_count);
        result.faulty_object = i;
        remembered += sand_is_remembered(source->visibility, source->kind);
    }
    intake->remembered[chunk] = remembered;
    intake->results[chunk] = result;
}

static sand_Status sort_by_id(Intake *intake) {
    Sorter *sorter = &intake->world->sorter;
    TRY(sand_sorter_begin(sorter, intake->world->memory, intake->chunks.item_count));
    for (uint32_t i = 0; i < intake->chunks.item_count; i++) {
        sand_sorter_add(sorter, intake->objects[i].id, i);
    }
    sand_sorter_sort(sorter);
    for (size_t i = 1; i < sorter->count; i++) {
        const SortItem *pair = &sorter->items[i - 1];
        if (pair[0].key == pair[1].key) {
            return FAIL(SAND_ERROR_DUPLICATE_ID, "snapshot: objects %u and %u both have id %" PRIu64, pair[0].value,
                        pair[1].value, pair[0].key);
        }
    }
    intake->order = sorter->items;
    return SAND_OK;
}

static sand_Status check_objects(Intake *intake) {
    sand_run(intake->world->jobs, check_chunk, intake, intake->chunks.chunk_count);
    bool unordered = false;
    for (uint32_t chunk = 0; chunk < intake->chunks.chunk_count; chunk++) {
        const ChunkResult *result = &intake->results[chunk];
        if (result->fault.status != SAND_OK) {
            return FAIL(result->fault.status, "snapshot: object %u (id %" PRIu64 "): %s", result->faulty_object,
                        intake->objects[result->faulty_object].id, result->fault.cause);
        }
        unordered |= result->unordered;
    }
    if (unordered) {
        TRY(sort_by_id(intake));
        sand_run(intake->world->jobs, check_chunk, intake,
                 intake->chunks.chunk_count); // To count in the new order.
    }
    intake->remembered_count = sand_allot(intake->chunks, intake->remembered, 0);
    return SAND_OK;
}

static sand_Status make_room_in_tick(const Intake *intake, Tick *tick) {
    Memory *memory = intake->world->memory;
    TRY(ARRAY_RESERVE_SNUG(memory, &tick->roster.tags, intake->chunks.item_count));
    TRY(ARRAY_RESERVE_SNUG(memory, &tick->roster.objects, intake->chunks.item_count));
    return ARRAY_RESERVE(memory, &tick->remembered, intake->remembered_count);
}

static sand_Status make_room(const Intake *intake, const sand_Snapshot *snapshot) {
    World *world = intake->world;
    const size_t ghost_count = world->later.ghosts.count + world->later.remembered.count;
    TRY(make_room_in_tick(intake, &world->later));
    if (snapshot->time > world->later.time) {
        TRY(make_room_in_tick(intake, &world->earlier));
    }
    TRY(ARRAY_RESERVE(world->memory, &world->spare_ghosts, ghost_count));
    TRY(sand_lights_make_room(world, world->lights.count));
    TRY(sand_marks_make_room(&world->marks));
    return snapshot->sight ? sand_sight_grid_admit(&world->grid, world->memory, snapshot->sight) : SAND_OK;
}

// Lists, by id, every ghost that the new tick could have: the old ones, and one for each remembered object that
// anyone was shown. After a rewind, what was seen in the abandoned future is left out.
static void gather_ghosts(World *world, double time) {
    const Tick *last = &world->later;
    Ghosts *ghosts = &world->spare_ghosts;
    const size_t object_count = last->time <= time ? last->remembered.count : 0;
    size_t old = 0;
    ghosts->count = 0;
    for (size_t i = 0; i <= object_count; i++) {
        const Tag *tag = i < object_count ? &last->roster.tags.items[last->remembered.items[i]] : NULL;
        for (; old < last->ghosts.count && (!tag || last->ghosts.items[old].id <= tag->id); old++) {
            if (last->ghosts.items[old].seen_at <= time) {
                ghosts->items[ghosts->count++] = last->ghosts.items[old];
            }
        }
        if (tag && tag->players != 0) {
            Ghost ghost = {.id = tag->id,
                           .seen_at = last->time,
                           .players = tag->players,
                           .object = last->roster.objects.items[last->remembered.items[i]]};
            ghost.object.flags |= OBJECT_GHOST;
            ghosts->items[ghosts->count++] = ghost;
        }
    }
}

static void advance_ticks(World *world, double time) {
    if (world->tick_count == 0 || time < world->later.time) {
        world->tick_count = 1;
    } else if (time > world->later.time) {
        world->tick_count = 2;
        SWAP(world->earlier, world->later);
    }
    world->later.time = time;
}

static void pack_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Intake *intake = context;
    const World *world = intake->world;
    const Tick *tick = &world->later;
    uint32_t remembered = intake->remembered[chunk];
    const uint32_t end = sand_chunk_start(intake->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(intake->chunks, chunk); i < end; i++) {
        const sand_Object *source = object_at(intake, i);
        Object *object = &tick->roster.objects.items[i];
        *object = sand_object_pack(world->assets, source);
        tick->roster.tags.items[i] =
            (Tag){.id = source->id,
                  .players = sand_object_watchers(object, &world->grid) & ~source->hidden_from,
                  .next = NO_NEXT,
                  .fleeting = sand_is_fleeting(source->kind)};
        if (object->flags & OBJECT_REMEMBERED) {
            tick->remembered.items[remembered++] = i;
        }
    }
}

static void pack_objects(Intake *intake) {
    Tick *tick = &intake->world->later;
    sand_roster_set_count(&tick->roster, intake->chunks.item_count);
    tick->remembered.count = intake->remembered_count;
    sand_run(intake->world->jobs, pack_chunk, intake, intake->chunks.chunk_count);
}

// Another mesh under the same id is most likely another object in a reused slot.
static bool moves_smoothly(const Object *from, const Object *to) {
    return !(to->flags & OBJECT_TELEPORTED) && from->mesh.index == to->mesh.index;
}

static void link_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const World *world = context;
    const Roster *from = &world->earlier.roster;
    const Roster *to = &world->later.roster;
    const Chunks chunks = sand_fine_chunks(world->jobs, from->tags.count);
    const uint32_t start = sand_chunk_start(chunks, chunk);
    const uint32_t end = sand_chunk_start(chunks, chunk + 1);
    uint32_t next = sand_roster_search(to, from->tags.items[start].id);
    for (uint32_t i = start; i < end; i++) {
        Tag *tag = &from->tags.items[i];
        while (next < to->tags.count && to->tags.items[next].id < tag->id) {
            next++;
        }
        const bool lives_on = next < to->tags.count && to->tags.items[next].id == tag->id;
        tag->next = lives_on && moves_smoothly(&from->objects.items[i], &to->objects.items[next]) ? next & NO_NEXT
                                                                                                  : NO_NEXT;
    }
}

static sand_Status take_snapshot(World *world, const sand_Snapshot *snapshot) {
    const uint32_t count = snapshot->object_count;
    REQUIRE(fabs(snapshot->time) < SAND_LATEST, "snapshot: its time is not finite");
    REQUIRE(snapshot->objects || count == 0, "snapshot: objects is null, but object_count is %u", count);
    REQUIRE(snapshot->sight || snapshot->time >= world->later.time || !sand_sight_grid_committed(&world->grid),
            "snapshot: it goes back in time, so it needs a sight grid of its own");
    REQUIRE(snapshot->sight || !world->grid.outdated || !sand_sight_grid_committed(&world->grid),
            "snapshot: the last sight grid was refused, so it needs one of its own");
    if (count > SAND_MAX_OBJECTS) {
        return FAIL(SAND_ERROR_LIMIT, "snapshot: %u objects are more than %u", count, SAND_MAX_OBJECTS);
    }
    Intake intake = {.world = world, .objects = snapshot->objects, .chunks = sand_fine_chunks(world->jobs, count)};
    TRY(check_objects(&intake));
    TRY(sand_cues_admit(&world->effects, world->memory, snapshot->cues, snapshot->cue_count));
    TRY(sand_wakes_make_room(world, snapshot));
    world->revision++;
    TRY(make_room(&intake, snapshot));

    if (snapshot->sight) {
        sand_sight_grid_commit(&world->grid, world->jobs, snapshot->sight, &world->alliances);
        sand_lights_observe(world);
    }
    sand_cues_follow(&world->effects, snapshot, world->tick_count > 0 ? world->later.time : -SAND_LATEST);
    sand_wakes_follow(world, snapshot->time);
    sand_marks_observe(&world->marks, &world->grid, world->tick_count > 0 ? world->later.time : snapshot->time,
                       snapshot->time);
    sand_zones_observe(&world->zones);
    const bool advances = snapshot->time > world->later.time;
    gather_ghosts(world, snapshot->time);
    advance_ticks(world, snapshot->time);
    pack_objects(&intake);
    SWAP(world->later.ghosts, world->spare_ghosts);
    sand_ghosts_dispel(&world->later.ghosts, &world->later.roster, &world->grid);
    if (world->tick_count == 2) {
        sand_run(world->jobs, link_chunk, world,
                 sand_fine_chunks(world->jobs, world->earlier.roster.tags.count).chunk_count);
    }
    sand_scenery_observe(world);
    sand_scenery_end_tick(world, advances);
    sand_terrain_observe(&world->terrain, &world->grid);
    return SAND_OK;
}

// Units that walked into cells which a refused grid had hidden would show, if the grid before it stayed in force.
sand_Status sand_world_submit(World *world, const sand_Snapshot *snapshot) {
    const sand_Status status = take_snapshot(world, snapshot);
    if (snapshot->sight) {
        world->grid.outdated = status != SAND_OK;
    }
    return status;
}
