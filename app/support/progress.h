// A progress bar on standard error, if that is a terminal.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
    const char *title;
    uint32_t total;
    bool shown;
    uint64_t first_at, drawn_at; // Milliseconds: when the first step was done, and when the bar was last drawn.
} Progress;

Progress start_progress(const char *title, uint32_t total);

// `done` counts from 1.
void show_progress(Progress *progress, uint32_t done);

// Leaves the line empty.
void end_progress(const Progress *progress);
