// Timing frames off screen, each from the first change to the world until the picture is finished.
#pragma once

#include <sandtable/sandtable.h>

// Brings the world and the camera to frame `number`. Warm-up frames have negative numbers.
typedef bool FrameUpdate(void *user, int32_t number, sand_Frame *frame);

typedef struct Times {
    double ms, cpu_ms; // On the wall, and of the processor in all threads.
} Times;

// The time between these two is added to `total`, which means nothing meanwhile.
void start_clock(Times *total);
void stop_clock(Times *total);

typedef struct TimingPlan {
    uint32_t width, height;
    uint32_t warmup, frames; // At most MAX_TIMED_FRAMES each.
    FrameUpdate *update;
    void *user;
    const Times *game; // What the program has spent on its own game, which is no part of a frame. May be null.
    // Called after each timed frame, and not timed itself. May be null.
    bool (*inspect)(void *user, uint32_t number);
} TimingPlan;

enum { MAX_TIMED_FRAMES = 1000000 };

// Milliseconds a frame. Those that say nothing else are medians.
typedef struct Timings {
    double median, p95, p99;
    double update, update_p95; // In the plan's function.
    double draw;               // All the rest.
    double submit, submit_p95; // Until the frame is handed to the device. On the CPU back end, that is all of it.
    double cpu, submit_cpu;    // The mean processor time of all threads: in all, and until then.
    double cpu_median;         // The same in all.
    double game;               // The mean on the game's clock, which all the others leave out.
    double stages[SAND_STAGE_COUNT];
    uint32_t allocating_frames; // Those in which the renderer called its allocator.
    sand_Stats stats;           // Of frame 0, but with the memory figures of the end.
} Timings;

// The GPU back end draws into a storage texture and waits for a fence, with no read-back.
bool time_frames(sand_Renderer *renderer, const TimingPlan *plan, Timings *timings);
