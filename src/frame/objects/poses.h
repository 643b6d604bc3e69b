// The frame's palettes: one for each distinct pose, however many instances have it.
#pragma once

#include "frame/objects/pace.h"
#include "frame/packet.h"

typedef struct PoseSlot {
    _Atomic uint64_t key;   // 0 when it is free.
    _Atomic uint64_t first; // The complement of the first instance that has it.
    word4 palette;
} PoseSlot;

// Zeroed is empty.
typedef struct Poses {
    ARRAY(PosedLevel) list;
    ARRAY(Bone) bones;
    ARRAY(PoseSlot) slots; // A hash table, with a power of two of them.
    Sorter order;          // The slots in use, by their first instances.
} Poses;

// What a posed instance has in place of its palette until sand_poses_build().
// `sighting` is the object's index, and `level` its byte of the level memory.
word4 sand_pose_request(const Assets *assets, const Sighted *sighted, uint32_t sighting, uint8_t level);

typedef struct PoseInput {
    const World *world; // For its assets, memory and jobs.
    const Sighted *sighted;
    Instance *instances;
    size_t instance_count; // 0 if none is posed.
} PoseInput;

// Answers the instances' requests, and points the packet at the result.
sand_Status sand_poses_build(Poses *poses, const PoseInput *input, FramePacket *packet);
void sand_poses_free(Poses *poses, Memory *memory);
