// Times stages for sand_Stats. Nothing that is drawn may depend on it.
#pragma once

#include <SDL3/SDL_timer.h>

typedef struct Stopwatch {
    uint64_t nanoseconds;
} Stopwatch;

static inline Stopwatch stopwatch_start(void) {
    return (Stopwatch){SDL_GetTicksNS()};
}

// Milliseconds since the start or the last lap.
static inline double stopwatch_lap(Stopwatch *watch) {
    const Stopwatch before = *watch;
    *watch = stopwatch_start();
    return (double)(watch->nanoseconds - before.nanoseconds) * 1e-6;
}
