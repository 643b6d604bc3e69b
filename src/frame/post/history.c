#include "frame/post/history.h"

#include "base/error.h"
#include "frame/objects/roll.h"

// Key 0 is for the scenery, the terrain and the sky, so no trail can pass for them. Scenery's own keys would not
// do, as they count what was added out of sight.
static int32_t object_key(uint64_t key) {
    return 1 + (int32_t)((uint32_t)((key * 0x9e3779b97f4a7c15u) >> 40) % (OBJECT_KEYS - 1));
}

typedef struct Recall {
    History *history;
    const Culling *culling;
    Chunks chunks;          // Of the instances.
    uint32_t sighted_count; // The first so many of them are of sighted objects.
    uint32_t own_bones;
    Vec3 eye_travel;
} Recall;

// How many instances are of the candidates before `index`.
static uint32_t instances_before(const Culling *culling, size_t index) {
    uint32_t low = 0;
    for (uint32_t high = (uint32_t)culling->sources.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (culling->sources.items[middle] < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static PastInstance present(const Culling *culling, uint32_t instance) {
    const Sighted *sighted = culling->input.sighted;
    const uint32_t source = culling->sources.items[instance];
    const uint64_t mesh = culling->plans.items[sand_sighting(sighted, source).object->mesh.index].serial;
    const Instance *drawn = &culling->instances.items[instance];
    return (PastInstance){sand_sighting_key(sighted, source), mesh & INT64_MAX,
                          (culling->input.levels[source] & IMPOSTOR_BIT) != 0, sand_instance_transform(drawn),
                          drawn->palette};
}

// As if it had stood where it is now.
static Instance standing(Instance instance, Vec3 eye_travel) {
    instance.row_x.w += eye_travel.x;
    instance.row_y.w += eye_travel.y;
    instance.row_z.w += eye_travel.z;
    instance.look = (word4){0, EARLIER_STANDING, 0, 0};
    return instance;
}

static Instance recalled(const Recall *recall, const PastInstance *past, const PastInstance *now) {
    const Vec4 *rows = past->transform.rows;
    word4 palette = past->palette;
    palette.x += palette.x != 0 ? (int32_t)recall->own_bones : 0;
    return (Instance){rows[0], rows[1], rows[2], {0}, past->impostor == now->impostor ? palette : now->palette};
}

static void recall_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Recall *recall = context;
    const Culling *culling = recall->culling;
    const PastFrame *last = &recall->history->last;
    const Roll roll = ROLL(&last->instances, last->scenery_count);
    uint32_t old = NONE;
    const uint32_t end = sand_chunk_start(recall->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(recall->chunks, chunk); i < end; i++) {
        Instance earlier = standing(culling->instances.items[i], recall->eye_travel);
        if (i < recall->sighted_count) {
            const PastInstance now = present(culling, i);
            const Name name = {now.key, culling->sources.items[i] < culling->input.sighted->scenery_count};
            old = old == NONE ? sand_roll_search(&roll, name) : old;
            if (sand_roll_advance(&roll, name, &old) && last->instances.items[old].mesh == now.mesh) {
                earlier = recalled(recall, &last->instances.items[old], &now);
            }
            earlier.look = (word4){name.scenery ? 0 : object_key(name.key), 0, 0, 0};
        }
        recall->history->earlier.items[i] = earlier;
    }
}

static void keep_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Recall *recall = context;
    const uint32_t end = sand_chunk_start(recall->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(recall->chunks, chunk); i < end && i < recall->sighted_count; i++) {
        recall->history->last.instances.items[i] = present(recall->culling, i);
    }
}

static sand_Status join_bones(History *history, Memory *memory, FramePacket *packet) {
    PastFrame *last = &history->last;
    Bones *joined = &history->spare_bones;
    TRY(ARRAY_RESIZE(memory, joined, packet->bone_count + last->own_bones));
    for (uint32_t i = 0; i < joined->count; i++) {
        joined->items[i] = i < packet->bone_count ? packet->bones[i] : last->bones.items[i - packet->bone_count];
    }
    SWAP(last->bones, *joined);
    last->own_bones = packet->bone_count;
    packet->bones = last->bones.items;
    packet->bone_count = (uint32_t)last->bones.count;
    return SAND_OK;
}

static Projection projection_of(const Lens *lens) {
    const DrawList list = {.clip_from_world = sand_lens_matrix(lens)};
    const Matrix screen = sand_screen_from_world(&list, lens->width, lens->height);
    return (Projection){screen.rows[0], screen.rows[1], screen.rows[3]};
}

sand_Status sand_history_follow(History *history, const Culling *culling, double time, FramePacket *packet) {
    const World *world = culling->input.world;
    const Lens *lens = culling->input.lens;
    PastFrame *last = &history->last;
    if (history->frames == 0) {
        last->lens = *lens;
        last->instances.count = last->scenery_count = last->own_bones = 0;
    }
    Recall recall = {history,
                     culling,
                     sand_fine_chunks(world->jobs, packet->instance_count),
                     instances_before(culling, sand_sighted_count(culling->input.sighted)),
                     packet->bone_count,
                     vec3_sub(lens->eye, last->lens.eye)};
    TRY(ARRAY_RESERVE(world->memory, &last->instances, packet->instance_count));
    TRY(ARRAY_RESIZE(world->memory, &history->earlier, packet->instance_count));
    TRY(join_bones(history, world->memory, packet));
    sand_run(world->jobs, recall_chunk, &recall, recall.chunks.chunk_count);
    packet->earlier = history->earlier.items;
    packet->constants.eye_travel = vec4_from(recall.eye_travel, 0.0f);
    packet->constants.projection = projection_of(lens);
    packet->constants.earlier_projection = projection_of(&last->lens);

    sand_run(world->jobs, keep_chunk, &recall, recall.chunks.chunk_count);
    last->instances.count = recall.sighted_count;
    last->scenery_count = instances_before(culling, culling->input.sighted->scenery_count);
    last->lens = *lens;
    last->time = time;
    history->frames++;
    history->phase++;
    return SAND_OK;
}

void sand_history_free(History *history, Memory *memory) {
    ARRAY_FREE(memory, &history->last.instances);
    ARRAY_FREE(memory, &history->last.bones);
    ARRAY_FREE(memory, &history->spare_bones);
    ARRAY_FREE(memory, &history->earlier);
}
