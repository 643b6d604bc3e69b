// What the window writes over the picture.
#include "viewer.h"

#include "support/backend.h"

#define MEBIBYTE (1024.0 * 1024.0)

static void write_help(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    if (viewer->controls.is_strategy) {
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

// Of the frame before this one.
static void write_counters(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    const sand_Renderer *renderer = viewer->source->stage.renderer;
    const sand_Stats stats = sand_stats(renderer);
    add_row(hud, "%s\t%.24s", backend_name(renderer), device_name(renderer));
    add_row(hud, "ms\tframe\t%.2f", viewer->frame_ms);
    for (sand_Stage stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        add_row(hud, "\t%s\t%.2f", sand_stage_name(stage), stats.stage_ms[stage]);
    }
    add_row(hud, "count\tdraw calls\t%u", stats.draw_calls);
    add_row(hud, "\tbatches\t%u", stats.batches);
    add_row(hud, "\ttriangles\t%" SDL_PRIu64, stats.triangles);
    add_row(hud, "\tobjects\t%u", stats.objects);
    add_row(hud, "\tshadow casters\t%u", stats.shadow_casters);
    add_row(hud, "\tposes\t%u", stats.poses);
    add_row(hud, "\tlights\t%u", stats.lights);
    add_row(hud, "\teffects\t%u", stats.effects);
    add_row(hud, "\tparticles\t%u", stats.particles);
    add_row(hud, "\tterrain chunks\t%u", stats.chunks);
    add_row(hud, "\tsprites\t%u", stats.sprites);
    add_row(hud, "\tallocations\t%" SDL_PRIu64, stats.allocations);
    add_row(hud, "MiB\thost\t%.1f", (double)stats.bytes / MEBIBYTE);
    add_row(hud, "\tdevice\t%.1f", (double)stats.gpu_bytes / MEBIBYTE);
    end_table(hud, (sand_Vec2){1, 0});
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
    if (viewer->shows_counters) {
        write_counters(viewer);
    }
    if (viewer->source->demo) {
        write_score(viewer);
    }
    if (viewer->notice_seconds > 0) {
        add_row(&viewer->hud, "%s", viewer->notice);
        end_table(&viewer->hud, (sand_Vec2){0.5f, 0.92f});
    }
}
