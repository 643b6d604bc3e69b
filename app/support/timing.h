// Timing frames off screen, each from the first change to the world until the picture is finished.
#pragma once

#include <sandtable/sandtable.h>

// Brings the world and the camera to frame `number`. Warm-up frames have negative numbers.
typedef bool FrameUpdate(void *user, int32_t number, sand_Frame *frame);

typedef struct TimingPlan {
    uint32_t width, height;
    uint32_t warmup, frames; // At most MAX_TIMED_FRAMES each.
    FrameUpdate *update;
    void *user;
} TimingPlan;

enum { MAX_TIMED_FRAMES = 1000000 };

// Milliseconds a frame. All but the 95th percentile and `cpu` are medians.
typedef struct Timings {
    double median, p95;
    double update; // In the plan's function.
    double draw;   // All the rest.
    double submit; // Until the frame is handed to the device. On the CPU back end, that is all of it.
    double cpu;    // The mean processor time of all threads.
    double stages[SAND_STAGE_COUNT];
    sand_Stats stats; // Of frame 0, but with the memory figures of the end.
} Timings;

// The GPU back end draws into a storage texture and waits for a fence, with no read-back.
bool time_frames(sand_Renderer *renderer, const TimingPlan *plan, Timings *timings);
