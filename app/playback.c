#include "playback.h"

#include "camera.h"
#include "support/failure.h"

#include <math.h>

#define LONGEST_FRAME 5.0 // Seconds. A greater step is a jump of the game's clock.
#define CLOCK_SLACK 1e-6  // For times that differ only by rounding.

struct Playback {
    sand_Replay *replay;
    double *starts; // By frame.
    Source *source; // These two are of the frame that is being prepared.
    const Shot *shot;
    uint32_t missing_effects; // Those that the user has been told of.
};

static void move_camera(const Settings *settings, const Shot *shot, sand_ReplayFrame *played) {
    sand_Camera *camera = &played->frame.camera;
    *camera = shot->steered ? shot->camera : *camera;
    if (!shot->steered) {
        apply_camera_options(settings, camera);
    }
    // The game fitted these to its own camera.
    camera->near_plane =
        camera->projection == SAND_PERSPECTIVE ? sand_default_camera().near_plane : camera->near_plane;
    camera->far_plane = fmaxf(camera->far_plane, sand_default_camera().far_plane);
    played->quality.shadow_distance =
        fmaxf(played->quality.shadow_distance, SHADOW_REACH * camera_distance(camera));
}

static void adjust_overlay(const Source *source, sand_ReplayFrame *played) {
    const Settings *settings = source->settings;
    sand_Frame *frame = &played->frame;
    frame->overlay.bars = settings->bars_given ? (sand_BarMode)settings->bars : frame->overlay.bars;
    frame->debug = settings->debug_given ? debug_page(settings->debug) : frame->debug;
    frame->debug.times = false; // They would be this run's, and not the game's.
    frame->minimap.area = source->stage.minimap ? frame->minimap.area : (sand_Area){0};
    if (settings->no_text) {
        frame->overlay.panel_count = frame->overlay.label_count = 0;
    }
}

static void adjust(void *user, sand_ReplayFrame *played) {
    const Playback *playback = user;
    const Source *source = playback->source;
    const Settings *settings = source->settings;
    sand_Frame *frame = &played->frame;
    played->width = playback->shot->width;
    played->height = playback->shot->height;
    frame->viewer = source->stage.viewer != SAND_NO_PLAYER ? source->stage.viewer : frame->viewer;
    frame->exposure = settings->exposure_given ? settings->exposure : frame->exposure;
    frame->tone_mapper = settings->tone_mapper_given ? (sand_ToneMapper)settings->tone_mapper : frame->tone_mapper;
    frame->transparent |= settings->transparent;
    if (playback->shot->steered || settings->eye_given || settings->target_given || settings->fov_given) {
        move_camera(settings, playback->shot, played);
    }
    played->quality = settings->quality_given ? quality_for(source, &frame->camera)
                                              : with_quality_options(settings, played->quality);
    adjust_overlay(source, played);
}

uint32_t last_frame(const Playback *playback) {
    return sand_replay_info(playback->replay).frame_count - 1;
}

// Where the game's clock stood still or jumped, a frame lasts as one of the demo's does.
static void list_starts(Playback *playback) {
    const uint32_t last = last_frame(playback);
    playback->starts = allocate(last + 1, sizeof *playback->starts);
    for (uint32_t i = 0; i < last; i++) {
        const double step =
            sand_replay_moment(playback->replay, i + 1).time - sand_replay_moment(playback->replay, i).time;
        playback->starts[i + 1] =
            playback->starts[i] + (step > 0 && step <= LONGEST_FRAME ? step : 1.0 / DEMO_FRAMES_PER_SECOND);
    }
}

double frame_start(const Playback *playback, uint32_t number) {
    return playback->starts[SDL_min(number, last_frame(playback))];
}

uint32_t frame_at(const Playback *playback, double seconds) {
    uint32_t low = 0;
    for (uint32_t high = last_frame(playback); low < high;) {
        const uint32_t middle = high - (high - low) / 2;
        const bool begun = playback->starts[middle] <= seconds + CLOCK_SLACK;
        low = begun ? middle : low;
        high = begun ? high : middle - 1;
    }
    return low;
}

static bool fit_frames(Settings *settings, const Playback *playback, const sand_ReplayInfo *info) {
    if (info->tracks[info->track].minimap) {
        return FAILURE("%s: track %u holds only minimaps", settings->source, info->track);
    }
    const double at_rate = (frame_start(playback, UINT32_MAX) + CLOCK_SLACK) * frame_rate(settings) + 1;
    const uint32_t count = settings->fps > 0 ? (uint32_t)fmin(at_rate, INT32_MAX) : info->frame_count;
    settings->frames[1] = SDL_min(settings->frames[1], count);
    const uint32_t first = settings->frames_given ? settings->frames[0] : settings->frame;
    if (first >= count) {
        return FAILURE("%s: it has no frame %u, as its last is %u", settings->source, first, count - 1);
    }
    settings->samples = SDL_min(settings->samples, count - first);
    return true;
}

bool open_playback(Source *source) {
    Settings *settings = source->settings;
    Playback *playback = allocate(1, sizeof *playback);
    source->playback = playback;
    source->stage.minimap = true;
    sand_ReplayDesc desc = sand_default_replay(settings->source);
    desc.track = settings->track;
    desc.adjust = adjust;
    desc.user = playback;
    if (sand_open_replay(source->stage.renderer, &desc, &playback->replay) != SAND_OK) {
        return false;
    }
    const sand_ReplayInfo info = sand_replay_info(playback->replay);
    if (!settings->size_given) {
        // With --frames this is frame 0, so that ranges join even if the game's window was resized.
        const sand_ReplayMoment moment =
            sand_replay_moment(playback->replay, SDL_min(settings->frame, info.frame_count - 1));
        source->first_shot.width = settings->size[0] = moment.width;
        source->first_shot.height = settings->size[1] = moment.height;
    }
    list_starts(playback);
    if (!fit_frames(settings, playback, &info)) {
        return false;
    }
    if (!info.complete) {
        set_failure("%s: it is cut short or damaged, and ends at frame %u", settings->source, info.frame_count - 1);
        report_failure();
    }
    return true;
}

void close_playback(Playback *playback) {
    if (playback) {
        sand_close_replay(playback->replay);
        SDL_free(playback->starts);
        SDL_free(playback);
    }
}

bool prepare_playback(Source *source, const Shot *shot, sand_Frame *frame) {
    const Settings *settings = source->settings;
    Playback *playback = source->playback;
    playback->source = source;
    playback->shot = shot;
    const uint32_t number = settings->fps > 0
                                ? frame_at(playback, shot->seconds)
                                : settings->frame + (uint32_t)lround(shot->seconds * DEMO_FRAMES_PER_SECOND);
    const sand_Seek seek = settings->command == COMMAND_RENDER ? SAND_SEEK_EXACT : SAND_SEEK_QUICK;
    sand_ReplayFrame played;
    if (sand_replay_frame(playback->replay, number, seek, &played) != SAND_OK) {
        return false;
    }
    if (played.missing_effects & ~playback->missing_effects) {
        playback->missing_effects |= played.missing_effects;
        set_failure("%s: frame %u has a custom effect, which only the game can draw", settings->source, number);
        report_failure();
    }
    source->quality = settings->quality_given ? source->quality : played.quality;
    source->stage.map.field = sand_replay_info(playback->replay).battlefield;
    *frame = played.frame;
    return true;
}
