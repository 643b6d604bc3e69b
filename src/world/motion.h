// An object's animation: taking it in, handing it back, and moving it between snapshots.
#pragma once

#include "assets/animation/skeleton.h"

#include <sandtable/animation.h>

// What is wrong with it, or null.
const char *sand_animation_fault(const Skeleton *skeleton, const sand_Animation *animation);

Motion sand_motion_pack(const Skeleton *skeleton, const sand_Animation *animation);

// Packing the result gives `motion` back.
sand_Animation sand_motion_unpack(const Skeleton *skeleton, const Motion *motion);

Motion sand_motion_between(const Skeleton *skeleton, const Motion *from, const Motion *to, float blend);
