// What the window writes over the picture.
#include "window/viewer.h"

#include "support/backend.h"

static void write_help(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    if (viewer->source->playback) {
        add_row(hud, "Left\tSeek, on the bar");
        add_row(hud, "Right\tDrag to pan");
    } else if (viewer->controls.is_strategy) {
        add_row(hud, "Left\tSelect, or drag a box");
        add_row(hud, "Right\t%s", viewer->source->demo ? "Order, or drag to pan" : "Drag to pan");
        add_row(hud, "1 to 9\tSelect a group");
        add_row(hud, "Arrows\tPan");
        add_row(hud, "Q, E\tTurn");
    } else {
        add_row(hud, "Left\tDrag to turn");
        add_row(hud, "Right\tDrag to pan");
    }
    add_row(hud, "Wheel\tZoom");
    add_key_rows(viewer);
    end_table(hud, (sand_Vec2){0, 0});
}

// What the library's debug overlay cannot know.
static void write_device(Viewer *viewer) {
    const sand_Renderer *renderer = viewer->source->stage.renderer;
    add_row(&viewer->hud, "%s\t%.24s\t%.1f ms", backend_name(renderer), device_name(renderer), viewer->frame_ms);
    end_table(&viewer->hud, (sand_Vec2){0.5f, 0});
}

static void write_score(Viewer *viewer) {
    const Source *source = viewer->source;
    if (source->stage.viewer >= 0) {
        add_row(&viewer->hud, "\tSelected\t%u", source->stage.selected.count);
        add_row(&viewer->hud, "\tCredits\t%u", demo_credits(source->demo, (uint32_t)source->stage.viewer));
    }
    const uint32_t seconds = source->settings->frame / DEMO_FRAMES_PER_SECOND + (uint32_t)viewer->seconds;
    add_row(&viewer->hud, "\tTime\t%u:%02u", seconds / 60, seconds % 60);
    end_table(&viewer->hud, (sand_Vec2){1, 1});
}

void write_readouts(Viewer *viewer) {
    if (viewer->shows_help) {
        write_help(viewer);
    }
    if (viewer->source->settings->debug != DEBUG_OFF) {
        write_device(viewer);
    }
    if (viewer->source->demo) {
        write_score(viewer);
    }
    if (viewer->source->playback) {
        write_timeline(viewer);
    }
    if (sand_recording_status(viewer->source->stage.renderer) != SAND_OK) {
        add_row(&viewer->hud, "The recording has stopped");
        end_table(&viewer->hud, (sand_Vec2){0.5f, 0.08f});
    }
    if (viewer->notice_seconds > 0) {
        add_row(&viewer->hud, "%s", viewer->notice);
        end_table(&viewer->hud, (sand_Vec2){0.5f, 0.92f});
    }
}
