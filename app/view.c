#include "commands.h"

#include "controls.h"
#include "selection.h"
#include "support/backend.h"
#include "support/failure.h"

#include <SDL3/SDL.h>
#include <stdio.h>

enum {
    WATCH_MILLISECONDS = 250,
    REDRAWS = 2, // After a change. A swapchain that is being resized may skip the first.
};
#define LONGEST_STEP 0.1 // Seconds. A slower machine gets slow motion, not ever more ticks to catch up on.

typedef struct Viewer {
    Source *source;
    sand_Window *window;
    Controls controls;
    Selection selection;
    bool paused, closing;
    uint32_t redraws;
    double seconds;      // Of the demo.
    uint64_t watched_at; // Milliseconds.
} Viewer;

static bool describe_frame(Viewer *viewer, sand_Frame *frame) {
    SDL_Window *window = sand_sdl_window(viewer->window);
    const Cursor cursor = find_cursor(window);
    const Shot shot = {viewer->controls.camera, cursor.width, cursor.height, viewer->seconds};
    if (!prepare_frame(viewer->source, &shot, frame)) {
        return false;
    }
    frame->overlay.scale = SDL_clamp(SDL_GetWindowDisplayScale(window), 0.25f, 8.0f);
    viewer->selection.minimap = frame->minimap.area;
    if (viewer->controls.is_strategy) {
        show_selection(&viewer->selection, &viewer->source->stage, &cursor, &frame->overlay);
    }
    return true;
}

static void reset_camera(Viewer *viewer) {
    const Source *source = viewer->source;
    const bool is_model = source->settings->source_kind == SOURCE_MODEL;
    viewer->controls = start_controls(&source->first_shot.camera, is_model ? NULL : &source->stage.map.field);
    viewer->controls.scrolls_at_edges = source->demo;
}

// Each player in turn, and then a spectator.
static void cycle_viewer(Stage *stage) {
    const int32_t next = stage->viewer == SAND_SPECTATOR ? 0 : stage->viewer + 1;
    stage->selected.count = 0;
    if (next == DEMO_PLAYERS) {
        stage->viewer = SAND_SPECTATOR;
        printf("Viewing as a spectator\n");
    } else {
        stage->viewer = next;
        printf("Viewing as player %d\n", next);
    }
}

static void take_screenshot(Viewer *viewer) {
    char path[32];
    uint32_t number = 0;
    do {
        SDL_snprintf(path, sizeof path, "sandtable-%03u.png", ++number);
    } while (SDL_GetPathInfo(path, NULL));
    sand_Frame frame;
    if (describe_frame(viewer, &frame) && sand_save_screenshot(viewer->window, &frame, path) == SAND_OK) {
        printf("Wrote %s\n", path);
    } else {
        report_failure();
    }
}

static void handle_key(Viewer *viewer, SDL_Keycode key) {
    Stage *stage = &viewer->source->stage;
    if (key == SDLK_ESCAPE) {
        viewer->closing = true;
    } else if (key == SDLK_F12) {
        take_screenshot(viewer);
    } else if (key == SDLK_P) {
        viewer->paused = !viewer->paused;
    } else if (key == SDLK_HOME) {
        reset_camera(viewer);
    } else if (key == SDLK_V && viewer->source->demo && stage->viewer != SAND_NO_PLAYER) {
        cycle_viewer(stage);
    } else if (key == SDLK_M) {
        stage->minimap = !stage->minimap;
    }
}

static void handle_event(Viewer *viewer, const SDL_Event *event) {
    Stage *stage = &viewer->source->stage;
    viewer->redraws = REDRAWS;
    if (event->type == SDL_EVENT_QUIT) {
        viewer->closing = true;
    } else if (event->type == SDL_EVENT_KEY_DOWN && !event->key.repeat) {
        handle_key(viewer, event->key.key);
    }
    steer_by_event(&viewer->controls, event);
    sand_Vec2 ground;
    if (viewer->controls.is_strategy && select_by_event(&viewer->selection, stage, event, &ground)) {
        jump_to(&viewer->controls, ground);
    }
}

static void reload_if_changed(Viewer *viewer) {
    if (SDL_GetTicks() - viewer->watched_at < WATCH_MILLISECONDS) {
        return;
    }
    viewer->watched_at = SDL_GetTicks();
    if (!watched_file_changed(&viewer->source->watch)) {
        return;
    }
    if (!reload_source(viewer->source)) {
        report_failure();
        return;
    }
    printf("Reloaded %s\n", viewer->source->settings->source);
    if (!viewer->controls.steered) {
        reset_camera(viewer);
    }
    viewer->redraws = REDRAWS;
}

// A still picture is drawn only when something changes.
static bool run_loop(Viewer *viewer) {
    uint64_t then = SDL_GetTicksNS();
    while (!viewer->closing) {
        fflush(stdout);
        const bool playing = viewer->source->demo && !viewer->paused;
        if (!playing && viewer->redraws == 0) {
            SDL_WaitEventTimeout(NULL, WATCH_MILLISECONDS);
            then = SDL_GetTicksNS();
        }
        for (SDL_Event event; SDL_PollEvent(&event);) {
            handle_event(viewer, &event);
        }
        const uint64_t now = SDL_GetTicksNS();
        const double step = SDL_min((double)(now - then) * 1e-9, LONGEST_STEP);
        then = now;
        const Cursor cursor = find_cursor(sand_sdl_window(viewer->window));
        if (steer(&viewer->controls, &cursor, (float)step)) {
            viewer->redraws = REDRAWS;
        }
        reload_if_changed(viewer);
        if (playing) {
            viewer->seconds += step;
            viewer->redraws = REDRAWS;
        }
        if (viewer->redraws > 0) {
            viewer->redraws--;
            sand_Frame frame;
            if (!describe_frame(viewer, &frame) || sand_present(viewer->window, &frame) != SAND_OK) {
                return false;
            }
        }
    }
    return true;
}

bool run_view(Source *source) {
    const Settings *settings = source->settings;
    sand_Renderer *renderer = source->stage.renderer;
    Viewer viewer = {.source = source, .redraws = REDRAWS};
    reset_camera(&viewer);
    char title[256];
    SDL_snprintf(title, sizeof title, "Sandtable: %s", settings->source);
    sand_WindowDesc desc = sand_default_window();
    desc.title = title;
    desc.width = settings->size[0];
    desc.height = settings->size[1];
    const sand_Status status = sand_open_window(renderer, &desc, &viewer.window);
    if (status == SAND_ERROR_UNSUPPORTED && settings->command == COMMAND_DEMO) {
        printf("There is no display, so here is a picture instead.\n");
        return run_render(source);
    }
    if (status != SAND_OK) {
        return false;
    }
    printf("Showing %s with the %s back end (%s)\n%s\nHome resets the camera, %sF12 saves a picture and Escape "
           "quits.\n",
           settings->source, backend_name(renderer), device_name(renderer), steering_help(&viewer.controls),
           source->demo ? "V changes the viewer, P pauses, " : "");
    const bool shown = run_loop(&viewer);
    char *reason = format_text("%s", sand_error_message()); // Closing may overwrite it.
    sand_close_window(viewer.window);
    set_failure("%s", reason);
    SDL_free(reason);
    return shown;
}
