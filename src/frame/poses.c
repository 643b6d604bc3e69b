#include "frame/poses.h"

#include "base/error.h"
#include "base/jobs.h"

enum { FIRST_SLOTS = 256, POSES_PER_TASK = 16, MAX_FRAME_BONES = 1 << 25 };

// The finaliser of SplitMix64.
static uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

static PosedLevel find_pose(const Assets *assets, const Sighted *sighted, uint32_t index, uint8_t level) {
    const Sighting *sighting = &sighted->objects.items[index];
    const uint32_t mesh = sighting->object->mesh.index;
    const Skeleton *skeleton = &assets->meshes.items[mesh].skeleton;
    const Pace pace = level >> PACE_SHIFT;
    const Dents dents = sand_paced_dents(sighting, sighted->blend, pace);
    PosedLevel pose = {.mesh = mesh, .level = level & LEVEL_MASK, .damage = dents.damage, .seed = dents.seed};
    if (skeleton->moves) {
        pose.motion = sand_paced_motion(skeleton, sighting, sighted->blend, pace);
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

static PoseSlot *find_slot(const Poses *poses, uint64_t key) {
    size_t index = key >> 32;
    for (;; index++) {
        PoseSlot *slot = &poses->slots.items[index & (poses->slots.count - 1)];
        if (slot->key == key || slot->key == 0) {
            return slot;
        }
    }
}

// Keeps the table under half full.
static sand_Status make_room(Poses *poses, Memory *memory) {
    if (2 * (poses->list.count + 1) < poses->slots.count) {
        return SAND_OK;
    }
    Poses larger = {0};
    TRY(ARRAY_RESIZE_ZEROED(memory, &larger.slots, poses->slots.count > 0 ? 2 * poses->slots.count : FIRST_SLOTS));
    for (size_t i = 0; i < poses->slots.count; i++) {
        if (poses->slots.items[i].key != 0) {
            *find_slot(&larger, poses->slots.items[i].key) = poses->slots.items[i];
        }
    }
    SWAP(poses->slots, larger.slots);
    ARRAY_FREE(memory, &larger.slots);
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
    TRY(ARRAY_PUSH(input->world->memory, &poses->list, pose));
    return make_room(poses, input->world->memory);
}

static sand_Status answer_requests(Poses *poses, const PoseInput *input) {
    uint32_t bone_count = 1;
    TRY(make_room(poses, input->world->memory));
    memset(poses->slots.items, 0, ARRAY_BYTES(&poses->slots));
    for (size_t i = 0; i < input->instance_count; i++) {
        word4 *palette = &input->instances[i].palette;
        if (palette->x == 0) {
            continue;
        }
        const uint64_t key = (uint64_t)(uint32_t)palette->y << 32 | (uint32_t)palette->x;
        PoseSlot *slot = find_slot(poses, key);
        const uint32_t pose = slot->key != 0 ? slot->pose : (uint32_t)poses->list.count;
        if (slot->key == 0) {
            *slot = (PoseSlot){key, pose};
            TRY(add_pose(poses, input, *palette, &bone_count));
        }
        *palette = poses->list.items[pose].palette;
    }
    // A palette with no bones still names the place of its first, where idle lanes may read.
    return ARRAY_RESIZE(input->world->memory, &poses->bones, bone_count + 1);
}

typedef struct Posing {
    const Poses *poses;
    const Assets *assets;
} Posing;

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
        const Mesh *mesh = &posing->assets->meshes.items[pose->mesh];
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
    TRY(answer_requests(poses, input));
    poses->bones.items[0] = poses->bones.items[poses->bones.count - 1] = STILL_BONE;
    sand_run(input->world->jobs, write_palettes, &(Posing){poses, input->world->assets},
             divide_up((uint32_t)poses->list.count, POSES_PER_TASK));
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
}
