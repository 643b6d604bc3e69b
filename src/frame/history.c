#include "frame/history.h"

#include "base/error.h"

// Key 0 is for the scenery, the terrain and the sky, so no trail can pass for them. Scenery's own keys would not
// do, as they count what was added out of sight.
static int32_t object_key(uint64_t key) {
    return 1 + (int32_t)((uint32_t)((key * 0x9e3779b97f4a7c15u) >> 40) % (OBJECT_KEYS - 1));
}

// As if it had stood where it is now.
static Instance standing(Instance instance, Vec3 eye_travel) {
    instance.row_x.w += eye_travel.x;
    instance.row_y.w += eye_travel.y;
    instance.row_z.w += eye_travel.z;
    instance.look = (word4){0, EARLIER_STANDING, 0, 0};
    return instance;
}

static sand_Status list_present(PastFrame *now, const Culling *culling, const FramePacket *packet) {
    const Sighted *sighted = culling->input.sighted;
    Memory *memory = culling->input.world->memory;
    TRY(ARRAY_RESERVE(memory, &now->identities, packet->instance_count));
    TRY(ARRAY_RESERVE(memory, &now->instances, packet->instance_count));
    size_t count = 0;
    now->scenery_count = 0;
    for (size_t at = 0; at < culling->awake.count; at++) {
        const uint32_t i = culling->awake.items[at];
        if (i < sighted->objects.count && culling->candidates.items[i].lists != 0) {
            const uint32_t mesh = sighted->objects.items[i].object->mesh.index;
            now->identities.items[count] =
                (Identity){sand_sighting_key(sighted, i), culling->plans.items[mesh].serial,
                           culling->input.levels[i] & IMPOSTOR_BIT};
            now->instances.items[count] = packet->instances[count];
            now->scenery_count += i < sighted->scenery_count;
            count++;
        }
    }
    now->identities.count = now->instances.count = count;
    return SAND_OK;
}

static sand_Status join_bones(PastFrame *now, const PastFrame *last, Memory *memory, FramePacket *packet) {
    now->own_bones = packet->bone_count;
    TRY(ARRAY_RESIZE(memory, &now->bones, now->own_bones + last->own_bones));
    for (uint32_t i = 0; i < now->bones.count; i++) {
        now->bones.items[i] = i < now->own_bones ? packet->bones[i] : last->bones.items[i - now->own_bones];
    }
    packet->bones = now->bones.items;
    packet->bone_count = (uint32_t)now->bones.count;
    return SAND_OK;
}

// Keys rise within both ranges.
static void match(Instance *earlier, const PastFrame *now, Range range, const PastFrame *last, Range old) {
    const Identity *identities = last->identities.items;
    const uint32_t old_end = old.first + old.count;
    for (uint32_t i = range.first, k = old.first; i < range.first + range.count; i++) {
        const Identity identity = now->identities.items[i];
        while (k < old_end && identities[k].key < identity.key) {
            k++;
        }
        if (k < old_end && identities[k].key == identity.key && identities[k].mesh == identity.mesh) {
            earlier[i] = last->instances.items[k];
            earlier[i].palette.x += earlier[i].palette.x != 0 ? (int32_t)now->own_bones : 0;
            if (identities[k].impostor != identity.impostor) {
                earlier[i].palette = now->instances.items[i].palette;
            }
        }
        earlier[i].look.x = i < now->scenery_count ? 0 : object_key(identity.key);
        earlier[i].look.y = 0;
    }
}

static Range scenery_of(const PastFrame *frame) {
    return (Range){0, (uint32_t)frame->scenery_count};
}

static Range movers_of(const PastFrame *frame) {
    return (Range){(uint32_t)frame->scenery_count, (uint32_t)(frame->identities.count - frame->scenery_count)};
}

static Projection projection_of(const Lens *lens) {
    const DrawList list = {.clip_from_world = sand_lens_matrix(lens)};
    const Matrix screen = sand_screen_from_world(&list, lens->width, lens->height);
    return (Projection){screen.rows[0], screen.rows[1], screen.rows[3]};
}

sand_Status sand_history_follow(History *history, const Culling *culling, double time, FramePacket *packet) {
    Memory *memory = culling->input.world->memory;
    PastFrame *now = &history->spare;
    PastFrame *last = &history->last;
    now->lens = *culling->input.lens;
    now->time = time;
    if (history->frames == 0) {
        last->lens = now->lens;
        last->identities.count = last->scenery_count = last->own_bones = 0;
    }
    TRY(list_present(now, culling, packet));
    TRY(join_bones(now, last, memory, packet));
    TRY(ARRAY_RESIZE(memory, &history->earlier, packet->instance_count));

    const Vec3 eye_travel = vec3_sub(now->lens.eye, last->lens.eye);
    for (uint32_t i = 0; i < packet->instance_count; i++) {
        history->earlier.items[i] = standing(packet->instances[i], eye_travel);
    }
    match(history->earlier.items, now, scenery_of(now), last, scenery_of(last));
    match(history->earlier.items, now, movers_of(now), last, movers_of(last));
    packet->earlier = history->earlier.items;
    packet->constants.eye_travel = vec4_from(eye_travel, 0.0f);
    packet->constants.projection = projection_of(&now->lens);
    packet->constants.earlier_projection = projection_of(&last->lens);
    SWAP(history->last, history->spare);
    history->frames++;
    history->phase++;
    return SAND_OK;
}

static void free_frame(PastFrame *frame, Memory *memory) {
    ARRAY_FREE(memory, &frame->identities);
    ARRAY_FREE(memory, &frame->instances);
    ARRAY_FREE(memory, &frame->bones);
}

void sand_history_free(History *history, Memory *memory) {
    free_frame(&history->last, memory);
    free_frame(&history->spare, memory);
    ARRAY_FREE(memory, &history->earlier);
}
