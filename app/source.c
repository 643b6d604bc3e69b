#include "source.h"

#include "camera.h"
#include "playback.h"
#include "scene/load.h"
#include "support/failure.h"
#include "support/vectors.h"

#include <sandtable/import.h>

static bool choose_quality(Source *source) {
    Settings *settings = source->settings;
    if (settings->quality_file) {
        watch_file(&source->watch, settings->quality_file);
        return sand_load_quality(settings->quality_file, &source->quality) == SAND_OK;
    }
    if (!settings->quality_given) {
        const bool windowed = settings->command == COMMAND_VIEW || settings->command == COMMAND_DEMO;
        settings->preset = windowed ? sand_suggested_preset(source->stage.renderer) : SAND_PRESET_MEDIUM;
    }
    source->quality = sand_preset_quality((sand_Preset)settings->preset);
    return true;
}

void use_picture_quality(Source *source) {
    source->quality = source->settings->quality_given ? source->quality : sand_preset_quality(SAND_PRESET_HIGH);
}

static bool fill_stage(Source *source, const Pantry *pantry) {
    const Settings *settings = source->settings;
    Stage *stage = &source->stage;
    stage->viewer = settings->viewer;
    if (settings->source_kind == SOURCE_RECORDING) {
        return open_playback(source);
    }
    if (settings->source_kind == SOURCE_DEMO) {
        source->demo = create_demo(stage, settings->units, settings->seed, settings->plain);
        if (source->demo && settings->tour) {
            begin_tour(source->demo, stage);
        }
        return source->demo;
    }
    return (settings->source_kind == SOURCE_SCENE ? stage_scene : stage_model)(stage, settings->source, pantry);
}

static void apply_lens_option(const Settings *settings, sand_Camera *camera) {
    if (settings->fov_given) {
        camera->projection = SAND_PERSPECTIVE;
        camera->fov = settings->fov;
    }
}

void apply_camera_options(const Settings *settings, sand_Camera *camera) {
    apply_lens_option(settings, camera);
    camera->up = settings->eye_given || settings->target_given ? sand_default_camera().up : camera->up;
    camera->eye = settings->eye_given ? settings->eye : camera->eye;
    camera->target = settings->target_given ? settings->target : camera->target;
}

static bool place_camera(Source *source) {
    const Settings *settings = source->settings;
    sand_Camera *camera = &source->first_shot.camera;
    if (settings->camera_name && !stage_camera(&source->stage, settings->camera_name)) {
        return FAILURE("%s: %s", settings->source, sand_error_message());
    }
    *camera = source->stage.camera;
    apply_lens_option(settings, camera);
    if (source->stage.auto_frame) {
        frame_box(camera, source->stage.subject, (float)settings->size[0] / (float)settings->size[1]);
    }
    apply_camera_options(settings, camera);
    return source->playback || camera_distance(camera) > 0 ||
           FAILURE("%s: the camera's eye and target are the same point", settings->source);
}

bool open_source(Source *source, sand_Renderer *renderer, Settings *settings) {
    *source = (Source){.settings = settings,
                       .stage = empty_stage(renderer),
                       .first_shot = {.width = settings->size[0], .height = settings->size[1]}};
    Pantry pantry;
    const bool opened =
        open_pantry(&pantry, renderer, settings, &source->watch) && choose_quality(source) &&
        fill_stage(source, &pantry) && place_camera(source) &&
        (!settings->environment || stage_environment_map(&source->stage, NULL, settings->environment, &pantry));
    close_pantry(&pantry);
    return opened;
}

void close_source(Source *source) {
    close_playback(source->playback);
    destroy_demo(source->demo);
    clear_stage(&source->stage);
    clear_watch(&source->watch);
}

bool reload_source(Source *source) {
    Source next;
    const bool opened = open_source(&next, source->stage.renderer, source->settings);
    Source discarded = opened ? *source : next;
    if (opened) {
        *source = next;
    } else {
        discarded.watch = source->watch;
        source->watch = next.watch;
    }
    close_source(&discarded);
    if (!opened && !source->playback) {
        show_terrain(source->stage.renderer, &source->stage.terrain); // The attempt may have replaced it.
    }
    return opened;
}

uint32_t source_shadows(const Source *source) {
    return source->settings->shadows_given ? source->settings->shadows : source->quality.shadows;
}

sand_Quality with_quality_options(const Settings *settings, sand_Quality quality) {
    if (settings->shadows_given) {
        const bool none = settings->shadows == SHADOWS_NONE;
        quality.shadows = none ? SAND_SHADOWS_CASCADED : (sand_ShadowMode)settings->shadows;
        quality.shadow_cascades = none ? 0 : quality.shadow_cascades;
    }
    quality.soft_shadows |= settings->soft_shadows;
    quality.cover = settings->cover_given ? (sand_CoverMode)settings->cover : quality.cover;
    return quality;
}

// Unless a profile sets their reach, shadows go well past what the camera looks at. They never go further than
// there is anything to see.
sand_Quality quality_for(const Source *source, const sand_Camera *camera) {
    sand_Quality quality = source->quality;
    if (quality.shadow_distance == sand_default_quality().shadow_distance) {
        quality.shadow_distance = fmaxf(quality.shadow_distance, SHADOW_REACH * camera_distance(camera));
    }
    if (camera->far_plane > 0) {
        quality.shadow_distance = fminf(quality.shadow_distance, camera->far_plane);
    }
    return with_quality_options(source->settings, quality);
}

static bool submit_world(Source *source, double time) {
    Stage *stage = &source->stage;
    const bool starting = !source->started;
    source->started = true;
    if (source->demo) {
        return (!starting || start_demo(source->demo, stage)) && advance_demo(source->demo, stage, time);
    }
    play_clips(stage, time);
    return (!starting || start_stage(stage, -1)) && submit_moment(stage, &stage->present, 0, starting);
}

static void describe_overlay(const Source *source, const Shot *shot, sand_Frame *frame) {
    const Stage *stage = &source->stage;
    frame->overlay = stage->overlay;
    if (source->settings->bars_given) {
        frame->overlay.bars = (sand_BarMode)source->settings->bars;
    }
    frame->overlay.selected = stage->selected.items;
    frame->overlay.selected_count = stage->selected.count;
    frame->minimap.pings = stage->pings.items;
    frame->minimap.ping_count = stage->pings.count;
    if (stage->minimap) {
        frame->minimap.area = sand_minimap_corner(stage->renderer, shot->width, shot->height);
    }
}

sand_Debug debug_page(uint32_t page) {
    return (sand_Debug){
        .view = page > DEBUG_OCCLUDERS ? (sand_DebugView)(page - DEBUG_OCCLUDERS) : SAND_DEBUG_NONE,
        .hulls = page == DEBUG_OCCLUDERS,
        .intervals = page == DEBUG_OCCLUDERS,
        .culled_boxes = page == DEBUG_OCCLUDERS,
        .counters = page != DEBUG_OFF,
    };
}

bool prepare_frame(Source *source, const Shot *shot, sand_Frame *frame) {
    if (source->playback) {
        return prepare_playback(source, shot, frame);
    }
    const Settings *settings = source->settings;
    Stage *stage = &source->stage;
    *frame = sand_default_frame();
    const double time = (double)settings->frame / DEMO_FRAMES_PER_SECOND + shot->seconds;
    frame->time = time;
    frame->viewer = stage->viewer;
    frame->camera = shot->camera;
    frame->exposure = settings->exposure;
    frame->tone_mapper = (sand_ToneMapper)settings->tone_mapper;
    frame->transparent = settings->transparent;
    frame->debug = debug_page(settings->debug);
    if (settings->tour) {
        follow_tour(source->demo, stage, time, (float)shot->width / (float)shot->height, &frame->camera);
    }
    fit_depth(&frame->camera, stage->bounds);
    const sand_Quality quality = quality_for(source, &frame->camera);
    if (sand_set_quality(stage->renderer, &quality) != SAND_OK || !submit_world(source, time) ||
        !submit_lights(stage, !settings->no_sun)) {
        return FAILURE("%s: %s", settings->source, sand_error_message());
    }
    describe_overlay(source, shot, frame);
    return true;
}
