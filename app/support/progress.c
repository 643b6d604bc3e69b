#include "support/progress.h"

#include <SDL3/SDL_timer.h>
#include <stdio.h>
#include <unistd.h>

#define FULL_BAR "##############################"

enum { BAR_WIDTH = sizeof FULL_BAR - 1, LINE_WIDTH = 78, REDRAW_MILLISECONDS = 100 };

static void draw_line(const char *line) {
    fprintf(stderr, "\r%-*.*s\r", LINE_WIDTH, LINE_WIDTH, line);
}

static void draw_bar(const Progress *progress, uint32_t done, const char *time_left) {
    char line[2 * LINE_WIDTH];
    const int filled = (int)((uint64_t)BAR_WIDTH * done / progress->total);
    SDL_snprintf(line, sizeof line, "%s [%-*.*s] %u/%u%s", progress->title, BAR_WIDTH, filled, FULL_BAR, done,
                 progress->total, time_left);
    draw_line(line);
}

Progress start_progress(const char *title, uint32_t total) {
    const Progress progress = {title, total, .shown = total > 0 && isatty(STDERR_FILENO)};
    if (progress.shown) {
        draw_bar(&progress, 0, "");
    }
    return progress;
}

// The first step is left out of the pace, as it may include loading and seeking.
void show_progress(Progress *progress, uint32_t done) {
    const uint64_t now = SDL_GetTicks();
    progress->first_at = done == 1 ? now : progress->first_at;
    if (progress->shown && done > 1 && now - progress->drawn_at >= REDRAW_MILLISECONDS) {
        const uint32_t seconds =
            (uint32_t)((now - progress->first_at) * (progress->total - done) / (done - 1) / 1000);
        char time_left[32];
        SDL_snprintf(time_left, sizeof time_left, ", %u:%02u left", seconds / 60, seconds % 60);
        draw_bar(progress, done, time_left);
        progress->drawn_at = now;
    }
}

void end_progress(const Progress *progress) {
    if (progress->shown) {
        draw_line("");
    }
}
