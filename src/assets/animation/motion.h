// All that decides the pose of an object: a packed sand_Animation.
#pragma once

#include "base/maths.h"

#include <sandtable/skeleton.h>

enum { PLAYING, LEAVING, PLAYBACKS };
enum { FULL_FADE = 255, FULL_SLIDE = UINT16_MAX, FULL_TURN = UINT16_MAX + 1 };

// Zeroed is at rest. It has no padding, so equal motions have equal bytes.
typedef struct Motion {
    float times[PLAYBACKS];
    uint16_t controls[SAND_MAX_CONTROLS]; // Of FULL_TURN or FULL_SLIDE.
    uint8_t clips[PLAYBACKS];             // In Skeleton.clips.
    uint8_t fade;
    uint8_t once; // A bit for each playback that does not loop.
} Motion;

static inline bool motion_equal(const Motion *a, const Motion *b) {
    return memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a) == 0;
}

static inline bool motion_loops(const Motion *motion, int playback) {
    return !(motion->once >> playback & 1);
}
