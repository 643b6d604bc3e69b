#include "frame/objects/poses.h"

#include "base/error.h"
#include "base/jobs.h"

enum { FIRST_SLOTS = 4 * MAX_FINE_CHUNKS, POSES_PER_TASK = 16, MAX_FRAME_BONES = 1 << 25 };

// The finaliser of SplitMix64.
static uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

static PosedLevel find_pose(const Assets *assets, const Sighted *sighted, uint32_t index, uint8_t level) {
    const Sighting sighting = sand_sighting(sighted, index);
    const uint32_t mesh = sighting.object->mesh.index;
    const Skeleton *skeleton = &assets->meshes.items[mesh].skeleton;
    const Pace pace = level >> PACE_SHIFT;
    const Dents dents = sand_paced_dents(&sighting, sighted->blend, pace);
    PosedLevel pose = {.mesh = mesh, .level = level & LEVEL_MASK, .damage = dents.damage, .seed = dents.seed};
    if (skeleton->moves) {
        pose.motion = sand_paced_motion(skeleton, &sighting, sighted->blend, pace);
    }
    return pose;
}

// Poses are told apart by 63 bits of hash, which among 100,000 confuses two about once in a billion frames.
word4 sand_pose_request(const Assets *assets, const Sighted *sighted, uint32_t sighting, uint8_t level) {
    const PosedLevel pose = find_pose(assets, sighted, sighting, level);
    uint64_t words[3] = {0};
    memcpy(words, &pose.motion, sizeof pose.motion);
    uint64_t key =
        scramble((uint64_t)pose.mesh << 32 | (uint64_t)pose.damage << 16 | (uint64_t)pose.seed << 8 | pose.level);
    for (int i = 0; i < 3; i++) {
        key = scramble(key + words[i]);
    }
    return (word4){(int32_t)(uint32_t)(key | 1), (int32_t)(key >> 32), (int32_t)sighting, level};
}

typedef struct Posing {
    Poses *poses;
    const PoseInput *input;
    Chunks chunks;          // Of the instances.
    _Atomic uint32_t taken; // Slots.
} Posing;

// Takes a free slot if the pose has none. Workers stop once half are taken, so there always is one.
static PoseSlot *find_slot(Posing *posing, word4 request) {
    const Poses *poses = posing->poses;
    const uint64_t key = (uint64_t)(uint32_t)request.y << 32 | (uint32_t)request.x;
    for (size_t index = key >> 32;; index++) {
        PoseSlot *slot = &poses->slots.items[index & (poses->slots.count - 1)];
        uint64_t found = slot->key;
        if (found == 0 && atomic_compare_exchange_strong(&slot->key, &found, key)) {
            posing->taken++;
            return slot;
        }
        if (found == key) {
            return slot;
        }
    }
}

static bool is_crowded(const Posing *posing) {
    return posing->taken > posing->poses->slots.count / 2;
}

static void claim_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Posing *posing = context;
    const Instance *instances = posing->input->instances;
    const uint32_t end = sand_chunk_start(posing->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(posing->chunks, chunk); i < end && !is_crowded(posing); i++) {
        if (instances[i].palette.x != 0) {
            sand_bid(&find_slot(posing, instances[i].palette)->first, ~i);
        }
    }
}

// The table grows until they fit, and keeps its size for the next frame.
static sand_Status claim_slots(Posing *posing) {
    const World *world = posing->input->world;
    Poses *poses = posing->poses;
    size_t count = poses->slots.count > 0 ? poses->slots.count : FIRST_SLOTS;
    do {
        poses->slots.count = 0;
        posing->taken = 0;
        TRY(ARRAY_RESIZE_ZEROED(world->memory, &poses->slots, count));
        sand_run(world->jobs, claim_chunk, posing, posing->chunks.chunk_count);
        count *= 2;
    } while (is_crowded(posing));
    return SAND_OK;
}

static sand_Status add_pose(Poses *poses, const PoseInput *input, word4 request, uint32_t *bone_count) {
    const Assets *assets = input->world->assets;
    PosedLevel pose = find_pose(assets, input->sighted, (uint32_t)request.z, (uint8_t)request.w);
    const Skeleton *skeleton = &assets->meshes.items[pose.mesh].skeleton;
    *bone_count += pose.damage != 0;
    pose.palette = sand_palette_place(skeleton, *bone_count, (uint32_t)poses->list.count);
    pose.palette.z |= pose.damage != 0 ? PALETTE_DENTED : 0;
    *bone_count += sand_palette_size(skeleton);
    if (*bone_count > MAX_FRAME_BONES) {
        return FAIL(SAND_ERROR_LIMIT, "frame: its distinct poses have over %d bones", MAX_FRAME_BONES);
    }
    poses->list.items[poses->list.count++] = pose;
    return SAND_OK;
}

// In the order of the instances, whichever worker took which slot.
static sand_Status list_poses(const Posing *posing) {
    const PoseInput *input = posing->input;
    Poses *poses = posing->poses;
    TRY(sand_sorter_begin(&poses->order, input->world->memory, poses->slots.count / 2));
    TRY(ARRAY_RESERVE(input->world->memory, &poses->list, poses->slots.count / 2));
    for (uint32_t i = 0; i < poses->slots.count; i++) {
        if (poses->slots.items[i].key != 0) {
            sand_sorter_add(&poses->order, ~(uint32_t)poses->slots.items[i].first, i);
        }
    }
    sand_sorter_sort(&poses->order);
    uint32_t bone_count = 1;
    for (size_t i = 0; i < poses->order.count; i++) {
        const SortItem item = poses->order.items[i];
        TRY(add_pose(poses, input, input->instances[item.key].palette, &bone_count));
        poses->slots.items[item.value].palette = poses->list.items[i].palette;
    }
    // A palette with no bones still names the place of its first, where idle lanes may read.
    return ARRAY_RESIZE(input->world->memory, &poses->bones, bone_count + 1);
}

static void answer_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Posing *posing = context;
    Instance *instances = posing->input->instances;
    const uint32_t end = sand_chunk_start(posing->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(posing->chunks, chunk); i < end; i++) {
        if (instances[i].palette.x != 0) {
            instances[i].palette = find_slot(posing, instances[i].palette)->palette;
        }
    }
}

static float inverse_or_zero(float length) {
    return length > 1e-20f ? 1.0f / length : 0.0f;
}

// What dent() in shading/dents.h takes.
static Bone dent_record(const Mesh *mesh, const PosedLevel *pose) {
    const Vec3 half = box_half_size(mesh->bounds);
    const uint64_t bits = scramble(pose->seed + 1u);
    const Vec4 bytes = {(float)(bits & 255), (float)(bits >> 8 & 255), (float)(bits >> 16 & 255),
                        (float)(bits >> 24 & 255)};
    return (Bone){vec4_from(box_center(mesh->bounds), (float)pose->damage / 255.0f),
                  {inverse_or_zero(half.x), inverse_or_zero(half.y), inverse_or_zero(half.z), 0.0f},
                  vec4_scale(bytes, 1.0f / 256.0f)};
}

static void write_palettes(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    const Posing *posing = context;
    const Poses *poses = posing->poses;
    for (size_t i = task * POSES_PER_TASK; i < poses->list.count && i < (task + 1) * POSES_PER_TASK; i++) {
        const PosedLevel *pose = &poses->list.items[i];
        const Mesh *mesh = &posing->input->world->assets->meshes.items[pose->mesh];
        Bone *palette = &poses->bones.items[pose->palette.x - pose->palette.y];
        if (mesh->skeleton.moves) {
            sand_pose_palette(&mesh->skeleton, &pose->motion, palette);
        }
        if (pose->damage != 0) {
            palette[-1] = dent_record(mesh, pose);
        }
    }
}

sand_Status sand_poses_build(Poses *poses, const PoseInput *input, FramePacket *packet) {
    poses->list.count = 0;
    poses->bones.count = 0;
    if (input->instance_count == 0) {
        return SAND_OK;
    }
    const sand_Jobs *jobs = input->world->jobs;
    Posing posing = {.poses = poses, .input = input, .chunks = sand_fine_chunks(jobs, input->instance_count)};
    TRY(claim_slots(&posing));
    TRY(list_poses(&posing));
    sand_run(jobs, answer_chunk, &posing, posing.chunks.chunk_count);
    poses->bones.items[0] = poses->bones.items[poses->bones.count - 1] = STILL_BONE;
    sand_run(jobs, write_palettes, &posing, divide_up((uint32_t)poses->list.count, POSES_PER_TASK));
    packet->poses = poses->list.items;
    packet->pose_count = (uint32_t)poses->list.count;
    packet->bones = poses->bones.items;
    packet->bone_count = (uint32_t)poses->bones.count;
    return SAND_OK;
}

void sand_poses_free(Poses *poses, Memory *memory) {
    ARRAY_FREE(memory, &poses->list);
    ARRAY_FREE(memory, &poses->bones);
    ARRAY_FREE(memory, &poses->slots);
    sand_sorter_free(&poses->order, memory);
}
