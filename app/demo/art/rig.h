// A blueprint's skeleton: its joints and controls, and clips for what has legs.
#pragma once

#include "demo/art/blueprint.h"

enum { CLIP_KEYS = 17, MOVING_JOINTS = 1 + 2 * LEG_JOINTS };

// What a skeleton's description points into.
typedef struct Rig {
    sand_Joint joints[JOINT_COUNT];
    sand_Control controls[CONTROL_COUNT];
    sand_ClipDesc clips[CLIP_COUNT];
    sand_Track tracks[CLIP_COUNT][2 * MOVING_JOINTS];
    float times[CLIP_COUNT][CLIP_KEYS];
    Vec3 positions[CLIP_COUNT][MOVING_JOINTS][CLIP_KEYS];
    sand_Quat rotations[CLIP_COUNT][MOVING_JOINTS][CLIP_KEYS];
} Rig;

// Empty for a model that has nothing to move. It also fills in the figure's muzzles and timings.
sand_SkeletonDesc build_rig(Rig *rig, const Blueprint *blueprint, Figure *figure);
