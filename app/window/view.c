#include "commands/commands.h"

#include "support/backend.h"
#include "support/failure.h"
#include "window/viewer.h"

#include <SDL3/SDL.h>
#include <stdio.h>

enum {
    WATCH_MILLISECONDS = 250,
    // After a change. A swapchain that is being resized may skip the first, and a temporal picture has to settle.
    REDRAWS = 1 + SAND_TEMPORAL_FRAMES,
};
#define LONGEST_STEP 0.1 // Seconds. A slower machine gets slow motion, not ever more ticks to catch up on.
#define NOTICE_SECONDS 3.0

void give_notice(Viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(viewer->notice, sizeof viewer->notice, format, arguments);
    va_end(arguments);
    viewer->notice_seconds = NOTICE_SECONDS;
    printf("%s\n", viewer->notice);
}

// The controls follow the game's camera until the user takes it over.
static bool describe_playback(Viewer *viewer, sand_Frame *frame) {
    Source *source = viewer->source;
    const Cursor cursor = find_cursor(sand_sdl_window(viewer->window));
    const Shot shot = {viewer->controls.camera, cursor.width, cursor.height, 0, viewer->controls.steered};
    if (!prepare_frame(source, &shot, frame)) {
        return false;
    }
    if (!shot.steered) {
        viewer->controls = start_controls(&frame->camera, &source->stage.map.field);
    }
    begin_hud(&viewer->hud, cursor.width, cursor.height, frame->overlay.scale);
    keep_text(&viewer->hud, &frame->overlay);
    write_readouts(viewer);
    show_hud(&viewer->hud, &frame->overlay);
    return true;
}

bool describe_frame(Viewer *viewer, sand_Frame *frame) {
    if (viewer->source->playback) {
        return describe_playback(viewer, frame);
    }
    Source *source = viewer->source;
    SDL_Window *window = sand_sdl_window(viewer->window);
    const Cursor cursor = find_cursor(window);
    const Shot shot = {viewer->controls.camera, cursor.width, cursor.height, viewer->seconds, false};
    if (!prepare_frame(source, &shot, frame)) {
        return false;
    }
    frame->overlay.scale = SDL_clamp(SDL_GetWindowDisplayScale(window), 0.25f, 8.0f);
    frame->debug.times = frame->debug.counters;
    viewer->selection.minimap = frame->minimap.area;
    if (viewer->controls.is_strategy) {
        show_selection(&viewer->selection, &source->stage, &cursor, &frame->overlay);
    }
    if (source->demo) {
        sand_Vec2 site;
        const bool has_site = viewer->selection.placing && cursor.present &&
                              find_ground(&viewer->selection, &source->stage, cursor.pixel, &site);
        show_orders(source->demo, &source->stage, has_site ? &site : NULL, frame);
    }
    begin_hud(&viewer->hud, cursor.width, cursor.height, frame->overlay.scale);
    write_readouts(viewer);
    show_hud(&viewer->hud, &frame->overlay);
    return true;
}

void reset_camera(Viewer *viewer) {
    const Source *source = viewer->source;
    const bool is_model = source->settings->source_kind == SOURCE_MODEL;
    viewer->controls = start_controls(&source->first_shot.camera, is_model ? NULL : &source->stage.map.field);
    viewer->controls.scrolls_at_edges = source->demo;
}

static sand_Status open_window(Viewer *viewer) {
    const Settings *settings = viewer->source->settings;
    char title[256];
    SDL_snprintf(title, sizeof title, "Sandtable: %s", settings->source);
    sand_WindowDesc desc = sand_default_window();
    desc.title = title;
    desc.width = settings->size[0];
    desc.height = settings->size[1];
    return sand_open_window(viewer->source->stage.renderer, &desc, &viewer->window);
}

// It keeps the error message.
static void close_window(sand_Window *window) {
    char *reason = format_text("%s", sand_error_message());
    sand_close_window(window);
    set_failure("%s", reason);
    SDL_free(reason);
}

static bool present(Viewer *viewer) {
    sand_Frame frame;
    if (!describe_frame(viewer, &frame)) {
        return false;
    }
    sand_Renderer *renderer = viewer->source->stage.renderer;
    const sand_Status status = sand_present(viewer->window, &frame);
    if (!falls_back(renderer, status)) {
        return status == SAND_OK;
    }
    if (!viewer->source->settings->quality_given) {
        viewer->source->settings->preset = sand_suggested_preset(renderer);
        viewer->source->quality = sand_preset_quality(sand_suggested_preset(renderer));
    }
    give_notice(viewer, "The GPU has failed, so the CPU draws from now on");
    return true;
}

static void carry_out(Viewer *viewer, const Wish *wish) {
    Demo *demo = viewer->source->demo;
    Stage *stage = &viewer->source->stage;
    if (wish->kind == WISH_LOOK) {
        jump_to(&viewer->controls, wish->ground);
    } else if (wish->kind == WISH_GROUP) {
        if (demo) {
            select_demo_group(demo, stage, wish->group);
        } else {
            select_group(stage, wish->group);
        }
        printf("Selected %u\n", stage->selected.count);
    } else if (wish->kind == WISH_ORDER && demo) {
        bool attacks;
        const uint32_t count = order_selection(demo, stage, wish->ground, wish->target, &attacks);
        printf("Ordered %u to %s\n", count, attacks ? "attack" : "move");
    } else if (wish->kind == WISH_PLACE) {
        const char *refusal = place_turret(demo, stage, wish->ground);
        give_notice(viewer, "%s", refusal ? refusal : "Building a turret");
        viewer->selection.placing = refusal;
    }
}

static void handle_event(Viewer *viewer, const SDL_Event *event) {
    viewer->redraws = REDRAWS;
    if (event->type == SDL_EVENT_QUIT) {
        viewer->closing = true;
    } else if (event->type == SDL_EVENT_KEY_DOWN && !event->key.repeat) {
        press_key(viewer, event->key.key);
    }
    steer_by_event(&viewer->controls, event);
    if (viewer->source->playback) {
        seek_by_event(viewer, event);
    } else if (viewer->controls.is_strategy) {
        const Wish wish = select_by_event(&viewer->selection, &viewer->source->stage, event);
        carry_out(viewer, &wish);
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

static void let_time_pass(Viewer *viewer, double seconds) {
    if (!viewer->source->playback) {
        viewer->seconds += seconds;
    } else if (seconds > 0) {
        play_on(viewer, seconds);
    }
}

// A still picture is drawn only when something changes.
static bool run_loop(Viewer *viewer) {
    uint64_t then = SDL_GetTicksNS();
    while (!viewer->closing) {
        fflush(stdout);
        const bool playing = (viewer->source->demo || viewer->source->playback) && !viewer->paused;
        if (!playing && viewer->redraws == 0) {
            SDL_WaitEventTimeout(NULL, WATCH_MILLISECONDS);
            then = SDL_GetTicksNS();
        }
        for (SDL_Event event; SDL_PollEvent(&event);) {
            handle_event(viewer, &event);
        }
        const uint64_t now = SDL_GetTicksNS();
        const double step = SDL_min((double)(now - then) * 1e-9, LONGEST_STEP);
        viewer->frame_ms += 0.1 * ((double)(now - then) * 1e-6 - viewer->frame_ms);
        then = now;
        if (steer(&viewer->controls, sand_sdl_window(viewer->window), (float)step)) {
            viewer->redraws = REDRAWS;
        }
        reload_if_changed(viewer);
        if (playing || viewer->notice_seconds > 0 || viewer->source->settings->debug != DEBUG_OFF) {
            let_time_pass(viewer, playing ? step * viewer->speed : 0);
            viewer->notice_seconds -= step;
            viewer->redraws = REDRAWS;
        }
        if (viewer->redraws > 0) {
            viewer->redraws--;
            if (!present(viewer)) {
                return false;
            }
        }
    }
    return true;
}

bool run_view(Source *source) {
    const Settings *settings = source->settings;
    sand_Renderer *renderer = source->stage.renderer;
    Viewer viewer = {.source = source, .shows_help = source->demo, .speed = 1, .redraws = REDRAWS};
    reset_camera(&viewer);
    if (source->playback) {
        go_to_frame(&viewer, settings->frame);
    }
    sand_Status status = open_window(&viewer);
    status = falls_back(renderer, status) ? open_window(&viewer) : status;
    if (status == SAND_ERROR_UNSUPPORTED && settings->command == COMMAND_DEMO) {
        printf("There is no display, so here is a picture instead.\n");
        return run_render(source);
    }
    if (status != SAND_OK) {
        return false;
    }
    printf("Showing %s with the %s back end (%s). H shows or hides the help.\n", settings->source,
           backend_name(renderer), device_name(renderer));
    const bool shown = run_loop(&viewer);
    free_hud(&viewer.hud);
    close_window(viewer.window);
    return shown;
}
