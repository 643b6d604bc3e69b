// Sprites that show the occluders and what they hide.
#include "frame/debug/debug.h"

#include "base/error.h"
#include "frame/ground/shroud.h"

#include <SDL3/SDL_stdinc.h>

enum { SCANLINE_STEP = 4 };

#define IDLE_INK INK(190, 190, 190, 255)
#define HIDDEN_INK INK(255, 60, 50, 255)
#define PARTLY_HIDDEN_INK INK(255, 190, 40, 255)

static int32_t occluder_ink(uint32_t index) {
    static const int32_t inks[] = {INK(60, 255, 130, 255), INK(70, 220, 255, 255), INK(200, 140, 255, 255),
                                   INK(255, 255, 255, 255), INK(100, 140, 255, 255)};
    return inks[index % SDL_arraysize(inks)];
}

// From the scene's pixels, counted from the first one's centre, to the picture's.
static Vec2 in_picture(const View *view, float x, float y) {
    const Lens *scene = &view->scene_lens;
    const float scale = (float)view->lens.height / (float)scene->height;
    return (Vec2){(x + 0.5f + scene->jitter.x - 0.5f * (float)scene->width) * scale +
                      0.5f * (float)view->lens.width,
                  (y + 0.5f + scene->jitter.y) * scale};
}

static bool is_shrouded(const View *view, uint32_t instance) {
    const Candidate *candidate = &view->culling.candidates.items[view->culling.sources.items[instance]];
    return sand_is_shrouded(&view->culling, &view->fog, candidate, candidate->center);
}

static sand_Status add_sprite(const DebugInput *input, Sprite sprite) {
    return sprite.bounds.z > 0 ? ARRAY_PUSH(input->memory, input->sprites, sprite) : SAND_OK;
}

static sand_Status draw_intervals(const DebugInput *input) {
    const View *view = input->view;
    const CoverBuffer *buffer = &view->cover.buffer;
    for (uint32_t row = 0; row < buffer->height; row += SCANLINE_STEP) {
        for (uint32_t i = buffer->starts[row]; i < buffer->starts[row + 1]; i++) {
            const CoverInterval *interval = &buffer->intervals[i];
            const Vec2 from = in_picture(view, (float)interval->first - 0.5f, 0.0f);
            const Vec2 to = in_picture(view, (float)interval->last + 0.5f, 0.0f);
            const float top = floorf((float)(row * view->lens.height) / (float)buffer->height);
            const int32_t ink = sand_fade_ink(occluder_ink(interval->occluder), 0.45f);
            if (!is_shrouded(view, view->cover.occluders.chosen.items[interval->occluder].instance)) {
                TRY(add_sprite(input, sand_spanning_sprite(input->pen, (Vec2){roundf(from.x), top},
                                                           (Vec2){roundf(to.x), top + 1.0f}, ink, ink)));
            }
        }
    }
    return SAND_OK;
}

static sand_Status draw_boxes(const DebugInput *input, const Run *run) {
    const View *view = input->view;
    const Court court = {&view->cover.occluders, &view->culling, &view->scene_lens, &view->cover.buffer};
    const Mesh *mesh = &view->culling.input.world->assets->meshes.items[run->mesh];
    for (uint32_t i = 0; i < run->entries.count; i++) {
        const uint32_t instance = view->culling.entries.items[run->entries.first + i];
        const Verdict verdict = sand_cover_verdict(court.buffer, instance);
        if (verdict != VERDICT_VISIBLE && !is_shrouded(view, instance)) {
            const ScreenBox box = sand_instance_box(&court, mesh, instance);
            const int32_t ink = sand_fade_ink(verdict == VERDICT_HIDDEN ? HIDDEN_INK : PARTLY_HIDDEN_INK, 0.7f);
            TRY(add_sprite(input, sand_spanning_sprite(input->pen, in_picture(view, box.low.x, box.low.y),
                                                       in_picture(view, box.high.x, box.high.y), 0, ink)));
        }
    }
    return SAND_OK;
}

static sand_Status draw_hull(const DebugInput *input, const ScreenHull *hull, int32_t ink) {
    for (uint32_t i = 0; i < hull->count; i++) {
        const Vec2 from = in_picture(input->view, hull->corners[i].x, hull->corners[i].y);
        const Vec2 to = in_picture(input->view, hull->corners[i + 1].x, hull->corners[i + 1].y);
        TRY(add_sprite(input, sand_stroke_sprite(input->pen, from, to, 0.0f, 2.0f * input->pen->line, ink)));
    }
    return SAND_OK;
}

sand_Status sand_debug_draw_cover(const DebugInput *input) {
    const Cover *cover = &input->view->cover;
    const Culling *culling = &input->view->culling;
    if (cover->active && input->debug->intervals) {
        TRY(draw_intervals(input));
    }
    for (uint32_t r = 0; cover->active && input->debug->culled_boxes && r < sand_camera_runs(culling).count; r++) {
        if (!culling->plans.items[culling->runs.items[r].mesh].terrain) {
            TRY(draw_boxes(input, &culling->runs.items[r]));
        }
    }
    for (uint32_t i = 0; input->debug->hulls && i < cover->occluders.chosen.count; i++) {
        const Occluder *occluder = &cover->occluders.chosen.items[i];
        if (!is_shrouded(input->view, occluder->instance)) {
            TRY(draw_hull(input, &occluder->hull, cover->active ? occluder_ink(i) : IDLE_INK));
        }
    }
    return SAND_OK;
}
