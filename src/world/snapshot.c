#include "base/error.h"
#include "base/jobs.h"
#include "world/world.h"

#include <inttypes.h>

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
    const SortItem *order; // Null takes the objects as they come.
    Chunks chunks;
    ChunkResult results[MAX_CHUNKS];
} Intake;

static uint32_t source_index(const Intake *intake, uint32_t index) {
    return intake->order ? intake->order[index].value : index;
}

// The first index from which `objects` has no id below `id`.
static uint32_t first_at_least(const Objects *objects, uint64_t id) {
    size_t low = 0;
    size_t high = objects->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (objects->items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (uint32_t)low;
}

static void pack_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Intake *intake = context;
    ChunkResult *result = &intake->results[chunk];
    *result = (ChunkResult){0};
    const uint32_t end = sand_chunk_start(intake->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(intake->chunks, chunk); i < end; i++) {
        const sand_Object *source = &intake->objects[source_index(intake, i)];
        if (i > 0 && source->id <= intake->objects[source_index(intake, i - 1)].id) {
            *result = (ChunkResult){.unordered = true};
            return;
        }
        const Fault fault = sand_object_pack(intake->world->assets, source, &intake->world->incoming.items[i]);
        if (fault.status != SAND_OK) {
            *result = (ChunkResult){.fault = fault, .faulty_object = source_index(intake, i)};
            return;
        }
    }
}

// Packs the objects into `incoming`, unless their ids turn out not to rise.
static sand_Status pack_objects(Intake *intake, bool *unordered) {
    sand_run(intake->world->jobs, pack_chunk, intake, intake->chunks.chunk_count);
    *unordered = false;
    for (uint32_t chunk = 0; chunk < intake->chunks.chunk_count; chunk++) {
        const ChunkResult *result = &intake->results[chunk];
        if (result->fault.status != SAND_OK) {
            return FAIL(result->fault.status, "snapshot: object %u (id %" PRIu64 "): %s", result->faulty_object,
                        intake->objects[result->faulty_object].id, result->fault.cause);
        }
        *unordered |= result->unordered;
    }
    return SAND_OK;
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

static void match_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Intake *intake = context;
    const World *world = intake->world;
    const Objects *before = &world->units;
    const uint32_t start = sand_chunk_start(intake->chunks, chunk);
    const uint32_t end = sand_chunk_start(intake->chunks, chunk + 1);
    uint32_t old = first_at_least(before, world->incoming.items[start].id);
    for (uint32_t i = start; i < end; i++) {
        const uint64_t id = world->incoming.items[i].id;
        while (old < before->count && before->items[old].id < id) {
            old++;
        }
        world->origins.items[i] = old < before->count && before->items[old].id == id ? old : NONE;
    }
}

sand_Status sand_world_submit(World *world, const sand_Snapshot *snapshot) {
    const uint32_t count = snapshot->object_count;
    REQUIRE(snapshot->objects || count == 0, "snapshot: objects is null, but object_count is %u", count);
    if (count > SAND_MAX_OBJECTS) {
        return FAIL(SAND_ERROR_LIMIT, "snapshot: %u objects are more than %u", count, SAND_MAX_OBJECTS);
    }
    TRY(ARRAY_RESIZE(world->memory, &world->incoming, count));
    // The two arrays trade places, so growing both now keeps the next tick from allocating.
    TRY(ARRAY_RESERVE(world->memory, &world->units, count));
    TRY(ARRAY_RESERVE(world->memory, &world->origins, count));

    Intake intake = {.world = world, .objects = snapshot->objects, .chunks = sand_chunks(count)};
    bool unordered = false;
    TRY(pack_objects(&intake, &unordered));
    if (unordered) {
        TRY(sort_by_id(&intake));
        TRY(pack_objects(&intake, &unordered));
    }
    world->origins.count = count;
    sand_run(world->jobs, match_chunk, &intake, intake.chunks.chunk_count);
    SWAP(world->units, world->incoming);
    return SAND_OK;
}
