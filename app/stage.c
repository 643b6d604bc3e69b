#include "stage.h"

#include "support/vectors.h"

Stage empty_stage(sand_Renderer *renderer) {
    Stage stage = {.renderer = renderer,
                   .environment = sand_default_environment(),
                   .look = sand_default_look(),
                   .wind = sand_default_wind(),
                   .map.field = sand_default_battlefield(),
                   .alliances = sand_default_alliances(),
                   .viewer = SAND_NO_PLAYER,
                   .overlay = sand_default_overlay(),
                   .bounds = EMPTY_BOX,
                   .camera = sand_default_camera(),
                   .subject = EMPTY_BOX};
    LIST_PUSH(&stage.lights, sand_default_sun());
    return stage;
}

static void free_moment(Moment *moment) {
    SDL_free(moment->objects.items);
    SDL_free(moment->cues.items);
    SDL_free(moment->sight.items);
}

void drop_environment_map(Stage *stage) {
    if (stage->environment.map.generation != 0) {
        sand_destroy_environment_map(stage->renderer, stage->environment.map);
        stage->environment.map = (sand_EnvironmentMap){0};
    }
}

void clear_stage(Stage *stage) {
    drop_environment_map(stage);
    for (uint32_t i = 0; i < stage->scenery.count; i++) {
        sand_remove_scenery(stage->renderer, stage->scenery.items[i]);
    }
    for (uint32_t i = 0; i < stage->meshes.count; i++) {
        sand_destroy_mesh(stage->renderer, stage->meshes.items[i]);
    }
    for (int i = 0; i < SAND_EFFECT_PRESET_COUNT; i++) {
        if (stage->presets[i].generation != 0) {
            sand_destroy_effect(stage->renderer, stage->presets[i]);
        }
    }
    SDL_free(stage->cues.items);
    free_markings(&stage->markings);
    destroy_terrain(stage->renderer, &stage->terrain);
    SDL_free(stage->meshes.items);
    SDL_free(stage->scenery.items);
    free_moment(&stage->present);
    free_moment(&stage->past);
    free_sight_map(&stage->map);
    SDL_free(stage->selected.items);
    SDL_free(stage->volumes.items);
    SDL_free(stage->pings.items);
    SDL_free(stage->lights.items);
    free_fittings(&stage->fittings);
    *stage = (Stage){0};
}

bool stage_create_mesh(Stage *stage, const sand_MeshDesc *desc, sand_Mesh *mesh) {
    if (sand_create_mesh(stage->renderer, desc, mesh) != SAND_OK) {
        return false;
    }
    LIST_PUSH(&stage->meshes, *mesh);
    return true;
}

bool stage_add_scenery(Stage *stage, const sand_Object *object) {
    sand_Scenery scenery;
    if (sand_add_scenery(stage->renderer, object, &scenery) != SAND_OK) {
        return false;
    }
    LIST_PUSH(&stage->scenery, scenery);
    return true;
}

bool stage_preset(Stage *stage, sand_EffectPreset preset, sand_Effect *effect) {
    if (stage->presets[preset].generation == 0) {
        const sand_EffectDesc desc = sand_preset_effect(preset);
        if (sand_create_effect(stage->renderer, &desc, &stage->presets[preset]) != SAND_OK) {
            return false;
        }
    }
    *effect = stage->presets[preset];
    return true;
}

bool object_bounds(const Stage *stage, const sand_Object *object, sand_Box *box) {
    *box = EMPTY_BOX;
    sand_MeshInfo info;
    if (sand_mesh_info(stage->renderer, object->mesh, &info) != SAND_OK) {
        return false;
    }
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 scaled = multiply(box_corner(info.bounds, corner), object->scale);
        *box = box_including(*box, add(object->position, rotate(object->rotation, scaled)));
    }
    return true;
}

static bool play_cues(const Stage *stage) {
    bool played = true;
    for (uint32_t i = 0; i < stage->cues.count && played; i++) {
        played = sand_play_effect(stage->renderer, &stage->cues.items[i]) == SAND_OK;
    }
    return played;
}

bool start_stage(Stage *stage, double time) {
    return sand_set_battlefield(stage->renderer, &stage->map.field) == SAND_OK &&
           sand_set_alliances(stage->renderer, &stage->alliances) == SAND_OK &&
           sand_set_post_volumes(stage->renderer, stage->volumes.items, stage->volumes.count) == SAND_OK &&
           sand_set_look(stage->renderer, &stage->look) == SAND_OK &&
           sand_set_wind(stage->renderer, &stage->wind) == SAND_OK &&
           sand_set_environment(stage->renderer, &stage->environment) == SAND_OK &&
           lay_markings(stage->renderer, &stage->markings) && submit_moment(stage, &stage->past, time, true) &&
           play_cues(stage);
}

bool submit_moment(Stage *stage, const Moment *moment, double time, bool with_sight) {
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.time = time;
    snapshot.objects = moment->objects.items;
    snapshot.object_count = moment->objects.count;
    snapshot.cues = moment->cues.items;
    snapshot.cue_count = moment->cues.count;
    sand_Sight sight;
    if (with_sight && stage->viewer != SAND_NO_PLAYER) {
        start_clock(&stage->game);
        const bool stamped = stamp_sight(&stage->map, &moment->sight, &sight);
        stop_clock(&stage->game);
        if (!stamped) {
            return false;
        }
        snapshot.sight = &sight;
    }
    return sand_submit(stage->renderer, &snapshot) == SAND_OK;
}

void play_clips(Stage *stage, double time) {
    for (uint32_t i = 0; i < stage->present.objects.count; i++) {
        stage->present.objects.items[i].animation.playing.time += (float)(time - stage->clip_clock);
    }
    stage->clip_clock = time;
}

bool submit_lights(Stage *stage, bool with_sun) {
    const uint32_t first = with_sun ? 0 : 1;
    Lights *lights = &stage->lights;
    const uint32_t own_count = lights->count;
    const bool submitted =
        place_lamps(&stage->fittings, stage->renderer, stage->viewer, stage->clip_clock, lights) &&
        sand_set_lights(stage->renderer, lights->items + first, lights->count - first) == SAND_OK;
    lights->count = own_count;
    return submitted;
}

void select_group(Stage *stage, uint32_t group) {
    stage->selected.count = 0;
    for (uint32_t i = 0; i < stage->present.objects.count; i++) {
        const sand_Object *object = &stage->present.objects.items[i];
        if (object->group == group && object->player == stage->viewer) {
            LIST_PUSH(&stage->selected, object->id);
        }
    }
}
