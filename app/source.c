#include "source.h"

#include "camera.h"
#include "load.h"
#include "support/failure.h"
#include "support/vectors.h"

static SourceKind kind_of(const char *name) {
    if (SDL_strcmp(name, DEMO_SOURCE) == 0) {
        return SOURCE_DEMO;
    }
    const char *extension = SDL_strrchr(name, '.');
    return extension && SDL_strcasecmp(extension, ".json") == 0 ? SOURCE_SCENE : SOURCE_MODEL;
}

static bool fill_stage(Source *source) {
    const Settings *settings = source->settings;
    if (source->kind == SOURCE_DEMO) {
        source->demo = create_demo(&source->stage, settings->units, settings->seed);
        return source->demo;
    }
    return (source->kind == SOURCE_SCENE ? stage_scene : stage_model)(&source->stage, settings->source,
                                                                      &source->watch);
}

static bool place_camera(Source *source) {
    const Settings *settings = source->settings;
    sand_Camera *camera = &source->camera;
    *camera = source->stage.camera;
    if (settings->fov_given) {
        camera->projection = SAND_PERSPECTIVE;
        camera->fov = settings->fov;
    }
    if (source->stage.auto_frame) {
        frame_box(camera, source->stage.subject, (float)settings->size[0] / (float)settings->size[1]);
    }
    camera->eye = settings->eye_given ? settings->eye : camera->eye;
    camera->target = settings->target_given ? settings->target : camera->target;
    return camera_distance(camera) > 0 ||
           FAILURE("%s: the camera's eye and target are the same point", settings->source);
}

bool open_source(Source *source, sand_Renderer *renderer, const Settings *settings) {
    *source = (Source){.settings = settings, .kind = kind_of(settings->source), .stage = empty_stage(renderer)};
    return fill_stage(source) && place_camera(source);
}

void close_source(Source *source) {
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
    return opened;
}

// Shadows reach well past what the camera looks at, and no further than there is anything to see.
static sand_Quality quality_for(const Settings *settings, const sand_Camera *camera) {
    sand_Quality quality = sand_preset_quality((sand_Preset)settings->preset);
    quality.shadow_distance = fmaxf(quality.shadow_distance, 2.5f * camera_distance(camera));
    if (camera->far_plane > 0) {
        quality.shadow_distance = fminf(quality.shadow_distance, camera->far_plane);
    }
    quality.shadow_cascades = settings->no_shadows ? 0 : quality.shadow_cascades;
    return quality;
}

bool prepare_frame(Source *source, uint32_t elapsed, const sand_Camera *camera, sand_Frame *frame) {
    const Settings *settings = source->settings;
    if (source->demo) {
        advance_demo(source->demo, &source->stage, settings->frame + elapsed);
    }
    *frame = sand_default_frame();
    frame->camera = *camera;
    frame->exposure = settings->exposure;
    frame->tone_mapper = (sand_ToneMapper)settings->tone_mapper;
    frame->transparent = settings->transparent;
    fit_depth(&frame->camera, source->stage.bounds);
    const sand_Quality quality = quality_for(settings, &frame->camera);
    return (sand_set_quality(source->stage.renderer, &quality) == SAND_OK &&
            submit_stage(&source->stage, !settings->no_sun)) ||
           FAILURE("%s: %s", settings->source, sand_error_message());
}
