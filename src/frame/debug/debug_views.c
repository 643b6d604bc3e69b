// What the front end does for sand_Debug.view. The rest is in shading/debug.h.
#include "frame/debug/debug.h"

#include "base/color.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

sand_Quality sand_debug_quality(sand_Quality quality, sand_DebugView view) {
    if (view == SAND_DEBUG_OVERDRAW) {
        quality.samples = 1;
        quality.shadows = SAND_SHADOWS_CASCADED;
        quality.shadow_cascades = 0;
        quality.temporal = quality.ambient_occlusion = false;
        quality.bloom = quality.grading = quality.vignette = quality.post_effects = false;
    }
    return quality;
}

Vec3 sand_level_color(uint32_t level) {
    static const Vec3 ramp[] = {{0.05f, 0.2f, 1}, {0, 0.7f, 0.9f}, {0.05f, 0.8f, 0.1f},
                                {0.9f, 0.85f, 0}, {1, 0.35f, 0},   {1, 0.03f, 0.02f}};
    if (level >= SAND_MAX_LEVELS) {
        return level == NONE ? (Vec3){0.2f, 0.2f, 0.2f} : (Vec3){0.9f, 0.1f, 1};
    }
    return ramp[SDL_min(level, SDL_arraysize(ramp) - 1)];
}

static void tint_by_level(Culling *culling) {
    for (uint32_t r = 0; r < sand_camera_runs(culling).count; r++) {
        const Run *run = &culling->runs.items[r];
        const bool is_impostor = culling->input.world->assets->meshes.items[run->mesh].is_impostor;
        const uint32_t level = is_impostor ? SAND_MAX_LEVELS : run->level;
        const Vec3 color = sand_level_color(culling->plans.items[run->mesh].terrain ? NONE : level);
        for (uint32_t i = 0; i < run->entries.count; i++) {
            culling->instances.items[culling->entries.items[run->entries.first + i]].look.x =
                (int32_t)pack_color(vec4_from(color, 1.0f));
        }
    }
}

// With nothing solid to test depths against, every fragment is added to a black picture.
static sand_Status blend_everything(View *view, FramePacket *packet) {
    DrawList *lists[] = {&packet->units, &packet->solid, &packet->blended};
    view->overdrawn.count = 0;
    for (size_t i = 0; i < SDL_arraysize(lists); i++) {
        for (uint32_t k = 0; k < lists[i]->batch_count; k++) {
            TRY(ARRAY_PUSH(view->culling.input.world->memory, &view->overdrawn, lists[i]->batches[k]));
        }
        lists[i]->batch_count = lists[i]->uncovered_count = 0;
    }
    packet->blended.batches = view->overdrawn.items;
    packet->blended.batch_count = (uint32_t)view->overdrawn.count;
    packet->particles = (ParticleLayer){0};
    packet->constants.background = (Vec4){0, 0, 0, 1};
    packet->constants.environment.skybox.x = 0.0f;
    packet->constants.tone = (Vec4){1.0f, SAND_TONE_NONE, 0, 0};
    return SAND_OK;
}

sand_Status sand_debug_repaint(View *view, sand_DebugView painting, FramePacket *packet) {
    packet->constants.debug.x = (int32_t)painting;
    if (painting == SAND_DEBUG_LEVELS) {
        tint_by_level(&view->culling);
    }
    return painting == SAND_DEBUG_OVERDRAW ? blend_everything(view, packet) : SAND_OK;
}
