// Scenery, snapshots, light, settings and memories.
#include "robust/host.h"

enum { UNITS = 10 };

static sand_Status add_scenery(Host *host, sand_Renderer *renderer) {
    const sand_Object object = any_object(host);
    Handle made;
    return keep_handle(&host->scenery,
                       sand_add_scenery(renderer, POINTER(host, 1, &object), POINTER(host, 2, &made.scenery)),
                       &made);
}

static sand_Status update_scenery(Host *host, sand_Renderer *renderer) {
    const sand_Object object = any_object(host);
    return sand_update_scenery(renderer, any_handle(host, &host->scenery).scenery, POINTER(host, 1, &object));
}

static sand_Cue any_cue(Host *host) {
    sand_Cue cue = sand_cue_at(any_handle(host, &host->effects).effect, host->time - 0.1, (Vec3){0}, (Vec3){0});
    cue.position = any_place(host);
    cue.target = any_place(host);
    cue.follows = strikes(host);
    SPOIL_SPAN(host, cue.time, cue.duration);
    SPOIL_SPAN(host, cue.object, cue.hidden_from);
    return cue;
}

static sand_Status play_effect(Host *host, sand_Renderer *renderer) {
    const sand_Cue cue = any_cue(host);
    sand_CueTimes times;
    const sand_Status status = sand_cue_times(renderer, POINTER(host, 2, &cue), POINTER(host, 3, &times));
    return status ? status : sand_play_effect(renderer, POINTER(host, 1, &cue));
}

static sand_Status stamp_sight(Host *host, uint32_t *visible, uint32_t *explored) {
    sand_SightCircle circles[PLAYERS];
    for (int player = 0; player < PLAYERS; player++) {
        circles[player] = (sand_SightCircle){{random_float(&host->random, -REACH, REACH), 0}, REACH, player};
    }
    SPOIL(host, circles[0]);
    const sand_Battlefield field = {{-REACH, -REACH}, {REACH, REACH}, host->columns, host->rows, PLAYERS};
    return sand_stamp_sight(&field, POINTER(host, 5, circles), PLAYERS, visible, explored);
}

static sand_Status submit(Host *host, sand_Renderer *renderer) {
    // Spoiling them all would have nearly every snapshot refused.
    sand_Object objects[UNITS];
    const uint32_t malice = host->malice;
    for (uint32_t i = 0; i < UNITS; i++) {
        host->malice = i == UNITS / 2 ? malice : 0;
        objects[i] = any_object(host);
        objects[i].id = strikes(host) ? 1 : UNITS - i;
    }
    host->malice = malice;
    const sand_Cue cue = any_cue(host);
    uint32_t visible[MOST_CELLS];
    uint32_t explored[MOST_CELLS] = {0};
    sand_Status status = stamp_sight(host, visible, explored);
    sand_Sight sight = {host->columns, host->rows, POINTER(host, 3, visible), explored};
    sight.columns = any_count(host, sight.columns);
    sand_Snapshot snapshot = {host->time + 0.1, POINTER(host, 2, objects), 0, &sight, POINTER(host, 4, &cue), 0};
    snapshot.object_count = any_count(host, UNITS);
    snapshot.cue_count = any_count(host, host->effects.count > 0);
    snapshot.time -= strikes(host) ? 0.3 : 0;
    const double time = snapshot.time;
    SPOIL(host, snapshot.time);
    status = status ? status : sand_submit(renderer, POINTER(host, 1, &snapshot));
    host->time = status ? host->time : time;
    return status;
}

static sand_Status set_lights(Host *host, sand_Renderer *renderer) {
    sand_Light lights[3] = {sand_default_sun(), sand_default_light(), sand_default_light()};
    lights[1].position = any_place(host);
    lights[1].visibility = SAND_SHOW_REMEMBERED;
    lights[2].position = (Vec3){0, 5, 0};
    lights[2].kind = SAND_LIGHT_SPOT;
    sand_Light *light = &lights[random_below(&host->random, 3)];
    SPOIL_SPAN(host, light->kind, light->spot_softness);
    SPOIL_SPAN(host, light->visibility, light->hidden_from);
    return sand_set_lights(renderer, POINTER(host, 1, lights), any_count(host, 3));
}

static sand_Status set_environment(Host *host, sand_Renderer *renderer) {
    const sand_Lighting day = sand_preset_lighting(SAND_LIGHTING_DAY);
    uint32_t preset = random_below(&host->random, SAND_LIGHTING_OVERCAST + 1);
    float share = 0.5f;
    SPOIL(host, preset);
    SPOIL(host, share);
    const sand_Lighting other = sand_preset_lighting((sand_LightingPreset)preset);
    sand_Environment environment = sand_mix_lighting(&day, POINTER(host, 2, &other), share).environment;
    environment.map = any_handle(host, &host->maps).map;
    SPOIL_SPAN(host, environment.sky, environment.intensity);
    SPOIL_SPAN(host, environment.map_fade, environment.distance_fog);
    return sand_set_environment(renderer, POINTER(host, 1, &environment));
}

static sand_Status set_alliances(Host *host, sand_Renderer *renderer) {
    sand_Alliances alliances = sand_default_alliances();
    sand_ally(POINTER(host, 2, &alliances), random_below(&host->random, 1 << PLAYERS));
    SPOIL(host, alliances);
    return sand_set_alliances(renderer, POINTER(host, 1, &alliances));
}

static sand_Status set_look(Host *host, sand_Renderer *renderer) {
    sand_Look look = sand_default_look();
    SPOIL(host, look.palette.players[0]);
    SPOIL_SPAN(host, look.fog.explored_brightness, look.fog.ease_seconds);
    SPOIL_SPAN(host, look.fog.fade_height, look.occlusion_radius);
    return sand_set_look(renderer, POINTER(host, 1, &look));
}

static sand_Status set_wind(Host *host, sand_Renderer *renderer) {
    sand_Wind wind = sand_default_wind();
    SPOIL(host, wind);
    return sand_set_wind(renderer, POINTER(host, 1, &wind));
}

static sand_Status set_post_volumes(Host *host, sand_Renderer *renderer) {
    sand_PostVolume volume = sand_default_post_volume();
    volume.exposure.enabled = volume.bloom.enabled = volume.grading.enabled = volume.vignette.enabled = true;
    volume.bloom.intensity = volume.vignette.intensity = 0.3f;
    SPOIL_SPAN(host, volume.shape, volume.priority);
    SPOIL(host, volume.exposure.scale);
    SPOIL_SPAN(host, volume.bloom.threshold, volume.bloom.limit);
    SPOIL_SPAN(host, volume.grading.lift, volume.grading.saturation);
    SPOIL_SPAN(host, volume.vignette.intensity, volume.vignette.smoothness);
    return sand_set_post_volumes(renderer, POINTER(host, 1, &volume), any_count(host, 1));
}

static sand_Status set_quality(Host *host, sand_Renderer *renderer) {
    sand_Quality quality = sand_default_quality();
    quality.shadows = (sand_ShadowMode)random_below(&host->random, SAND_SHADOWS_STENCIL + 1);
    quality.soft_shadows = coin(host);
    quality.shadow_size = 128;
    quality.minimap_size = 16;
    quality.samples = 1u << random_below(&host->random, 3);
    quality.temporal = host->temporal = coin(host);
    quality.render_scale = random_float(&host->random, 0.5f, 1);
    quality.ambient_occlusion = true;
    quality.cover = SAND_COVER_ON;
    SPOIL(host, quality.shadows);
    SPOIL_SPAN(host, quality.shadow_cascades, quality.shadow_distance);
    SPOIL_SPAN(host, quality.lod_error, quality.lod_hysteresis);
    SPOIL_SPAN(host, quality.minimap_size, quality.anisotropy);
    SPOIL_SPAN(host, quality.render_scale, quality.sharpening);
    SPOIL_SPAN(host, quality.particles, quality.cover);
    return sand_set_quality(renderer, POINTER(host, 1, &quality));
}

// As a saved game that has been damaged would.
#define SPOIL_FIRST(host, list, count, copy, first, last)                                                          \
    if ((count) > 0 && (host)->malice && coin(host)) {                                                             \
        (copy) = *(list);                                                                                          \
        SPOIL_SPAN(host, (copy).first, (copy).last);                                                               \
        (list) = POINTER(host, 3, &(copy));                                                                        \
        (count) = 1;                                                                                               \
    }

static sand_Status save_and_restore(Host *host, sand_Renderer *renderer) {
    sand_Memories saved = {0};
    const sand_Status status = sand_save_memories(renderer, POINTER(host, 1, &saved));
    sand_Ghost ghost;
    sand_SceneryMemory scenery;
    sand_LightMemory light;
    sand_TerrainMemory terrain;
    sand_MarkMemory mark;
    sand_ZoneMemory zone;
    SPOIL_FIRST(host, saved.ghosts, saved.ghost_count, ghost, players, seen_at)
    SPOIL_FIRST(host, saved.scenery, saved.scenery_count, scenery, object.position, object.scale)
    SPOIL_FIRST(host, saved.lights, saved.light_count, light, light.kind, light.range)
    SPOIL_FIRST(host, saved.terrain, saved.terrain_count, terrain, column, players)
    SPOIL_FIRST(host, saved.marks, saved.mark_count, mark, mark.time, unaware)
    SPOIL_FIRST(host, saved.zones, saved.zone_count, zone, column, players)
    return status ? status : sand_restore_memories(renderer, POINTER(host, 2, &saved));
}

const Call WORLD_CALLS[] = {
    CALL(set_quality), CALL(add_scenery),    CALL(add_scenery),      CALL(set_alliances),    CALL(submit),
    CALL(set_lights),  CALL(update_scenery), CALL(play_effect),      CALL(submit),           CALL(set_environment),
    CALL(set_look),    CALL(set_wind),       CALL(set_post_volumes), CALL(save_and_restore), {0},
};
