// The window's place in a recording: playing it in its own time, stepping, seeking, and the bar that shows where.
#include "playback.h"
#include "window/viewer.h"

#define SEEK_SECONDS 5.0

// In points.
enum { BAR_HEIGHT = 8, GRIP_HEIGHT = 20 };

void play_on(Viewer *viewer, double seconds) {
    const Playback *playback = viewer->source->playback;
    const double end = frame_start(playback, last_frame(playback));
    viewer->seconds = SDL_clamp(viewer->seconds + seconds, 0, end);
    viewer->source->settings->frame = frame_at(playback, viewer->seconds);
    viewer->paused |= viewer->seconds == end;
}

void go_to_frame(Viewer *viewer, uint32_t number) {
    viewer->seconds = frame_start(viewer->source->playback, number);
    viewer->source->settings->frame = SDL_min(number, last_frame(viewer->source->playback));
}

void step_forwards(Viewer *viewer) {
    viewer->paused = true;
    go_to_frame(viewer, viewer->source->settings->frame + 1);
}

void step_back(Viewer *viewer) {
    viewer->paused = true;
    go_to_frame(viewer, SDL_max(viewer->source->settings->frame, 1) - 1);
}

void seek_forwards(Viewer *viewer) {
    play_on(viewer, SEEK_SECONDS);
}

void seek_back(Viewer *viewer) {
    play_on(viewer, -SEEK_SECONDS);
}

void seek_by_event(Viewer *viewer, const SDL_Event *event) {
    if (event->type != SDL_EVENT_MOUSE_BUTTON_DOWN || event->button.button != SDL_BUTTON_LEFT) {
        return;
    }
    const sand_Vec2 pixel = sand_window_to_pixels(SDL_GetWindowFromEvent(event), event->button.x, event->button.y);
    const Hud *hud = &viewer->hud;
    if (hud->picture.x > 0 && pixel.y >= hud->picture.y - GRIP_HEIGHT * hud->scale) {
        const double share = SDL_clamp(pixel.x / hud->picture.x, 0, 1);
        go_to_frame(viewer, (uint32_t)(share * (last_frame(viewer->source->playback) + 1)));
    }
}

static void add_bar(Hud *hud, float share, sand_Vec4 color) {
    const sand_Vec2 corner = {0, hud->picture.y - BAR_HEIGHT * hud->scale};
    LIST_PUSH(&hud->panels, (sand_Panel){corner, {share * hud->picture.x, hud->picture.y}, color, color});
}

void write_timeline(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    const uint32_t number = viewer->source->settings->frame;
    const uint32_t last = last_frame(viewer->source->playback);
    add_row(hud, "\tFrame %u of %u\t%.2f s", number, last, frame_start(viewer->source->playback, number));
    end_table(hud, (sand_Vec2){0.5f, 0.985f});
    add_bar(hud, 1, sand_default_panel().fill);
    add_bar(hud, (float)(number + 1) / (float)(last + 1), (sand_Vec4){0.9f, 0.55f, 0.1f, 1});
}
