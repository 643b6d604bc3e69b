// The render command with --frames: a run of pictures, as numbered files or as raw video.
#include "commands/commands.h"

#include "support/backend.h"
#include "support/failure.h"
#include "support/progress.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#include <fcntl.h>
#endif

enum { DEFAULT_DIGITS = 6 };

// The number takes the place of a pattern such as %05d, as ffmpeg reads it, or else goes before the extension.
static char *numbered_path(const char *path, uint32_t number) {
    for (const char *mark = strchr(path, '%'); mark; mark = strchr(mark + 1, '%')) {
        const bool padded = mark[1] == '0' && SDL_isdigit(mark[2]);
        const char *last = mark + (padded ? 3 : 1);
        if (*last == 'd') {
            return format_text("%.*s%0*u%s", (int)(mark - path), path, padded ? mark[2] - '0' : 1, number,
                               last + 1);
        }
    }
    const char *extension = strrchr(path, '.') ? strrchr(path, '.') : "";
    return format_text("%.*s-%0*u%s", (int)(strlen(path) - strlen(extension)), path, DEFAULT_DIGITS, number,
                       extension);
}

static bool is_raw(const Settings *settings) {
    return settings->output && strcmp(settings->output, STANDARD_OUTPUT) == 0;
}

static bool begin_raw(void) {
#ifdef _WIN32
    _setmode(STDOUT_FILENO, _O_BINARY);
#endif
    return !isatty(STDOUT_FILENO) || FAILURE("-o - writes raw video, so send it to a pipe or a file");
}

static bool write_picture(const Settings *settings, uint32_t number, const sand_Pixels *pixels) {
    if (is_raw(settings)) {
        return (fwrite(pixels->data, pixels->pitch, pixels->height, stdout) == pixels->height &&
                fflush(stdout) == 0) ||
               FAILURE("cannot write frame %u to standard output: %s", number, strerror(errno));
    }
    char *path = numbered_path(settings->output, number);
    const bool written = sand_save_image(path, pixels) == SAND_OK;
    SDL_free(path);
    return written;
}

static bool prepare_numbered(Source *source, uint32_t number, sand_Frame *frame) {
    Shot shot = source->first_shot;
    shot.seconds = number / frame_rate(source->settings);
    return sand_recording_status(source->stage.renderer) == SAND_OK && prepare_frame(source, &shot, frame);
}

// Passes over the frames before `end`, on the way to the picture of frame `goal`.
static bool skip_frames(Source *source, const char *title, uint32_t end, uint32_t goal) {
    const uint32_t *size = source->settings->size;
    Progress progress = start_progress(title, end);
    bool skipped = true;
    for (uint32_t number = 0; number < end && skipped; number++) {
        const sand_Skip skip =
            sand_default_skip(size[0], size[1], goal - number, goal / frame_rate(source->settings));
        sand_Frame frame;
        skipped = prepare_numbered(source, number, &frame) &&
                  sand_skip_frame(source->stage.renderer, &frame, &skip) == SAND_OK;
        show_progress(&progress, number + 1);
    }
    end_progress(&progress);
    return skipped;
}

static bool draw_frame(sand_Renderer *renderer, const sand_Frame *frame, const sand_Pixels *pixels) {
    const sand_Status status = sand_render_pixels(renderer, frame, pixels);
    return (falls_back(renderer, status) ? sand_render_pixels(renderer, frame, pixels) : status) == SAND_OK;
}

static bool draw_frames(Source *source, uint32_t first, uint32_t end) {
    const Settings *settings = source->settings;
    const uint32_t *size = settings->size;
    const sand_Pixels pixels = sand_default_pixels(allocate(size[0] * size[1], 4), size[0], size[1]);
    Progress progress = start_progress("Drawing", end - first);
    bool drawn = true;
    for (uint32_t number = first; number < end && drawn; number++) {
        sand_Frame frame;
        drawn = prepare_numbered(source, number, &frame) && draw_frame(source->stage.renderer, &frame, &pixels) &&
                write_picture(settings, number, &pixels);
        show_progress(&progress, number + 1 - first);
    }
    end_progress(&progress);
    SDL_free(pixels.data);
    return drawn;
}

// Nothing is drawn. Those before the first are recorded too, as they lead up to it.
static bool record_frames(Source *source, uint32_t end) {
    if (!skip_frames(source, "Recording", end, UINT32_MAX) ||
        sand_stop_recording(source->stage.renderer) != SAND_OK) {
        return false;
    }
    printf("Recorded frames 0 to %u in %s\n", end - 1, source->settings->record);
    return true;
}

bool run_frames(Source *source) {
    const Settings *settings = source->settings;
    const uint32_t first = settings->frames[0];
    const uint32_t end = settings->frames[1];
    use_picture_quality(source);
    if (!settings->output) {
        return record_frames(source, end);
    }
    // A recording skips by itself.
    if ((is_raw(settings) && !begin_raw()) ||
        (!source->playback && !skip_frames(source, "Skipping", first, first)) || !draw_frames(source, first, end)) {
        return false;
    }
    const sand_Renderer *renderer = source->stage.renderer;
    fprintf(is_raw(settings) ? stderr : stdout, "Wrote frames %u to %u, %ux%u, with the %s back end (%s)\n", first,
            end - 1, settings->size[0], settings->size[1], backend_name(renderer), device_name(renderer));
    return true;
}
