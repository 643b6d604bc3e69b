#include "frame/effects.h"

#include "assets/geometry.h"
#include "base/error.h"
#include "frame/spray.h"

#define FLICKERS_PER_SECOND 12.0

// Of the overdraw. Or one blast that fills the picture would leave nothing for all the shots round it.
#define CUE_SHARE 0.6f

_Static_assert(SAND_MAX_FLIPBOOK_TEXTURES == PARTICLE_TEXTURES, "a flipbook's slot is its particles' slot");

static Playing find_playing(const World *world, const Sighted *sighted, uint32_t index) {
    const Cue *cue = sighted->cues.items[index];
    return (Playing){world,
                     sighted,
                     cue,
                     sand_cue_effect(&world->effects, cue),
                     sighted->time - cue->given.time,
                     cue->given.follows ? sand_cue_route(world, cue, sighted->viewer) : (Route){0}};
}

static Vec3 head_of(const Playing *playing) {
    const sand_Cue *cue = &playing->cue->given;
    const bool flies = playing->effect->has_path && playing->effect->desc.speed > 0.0f;
    return flies ? sand_path_point(cue, sand_path_share(playing, playing->age)) : cue->position;
}

// Whether any of a cue may be in view, and if so, a place to rank it by.
static bool find_in_view(const Playing *playing, const Lens *lens, Vec3 *place) {
    const sand_Cue *cue = &playing->cue->given;
    const float reach = playing->effect->reach * cue->scale;
    if (!cue->follows) {
        const Vec3 end = playing->effect->has_path ? cue->target : cue->position;
        const float path = 0.5f * vec3_length(vec3_sub(end, cue->position)) + fabsf(cue->arc);
        *place = head_of(playing);
        return sand_lens_sees(lens, vec3_sub(vec3_mix(cue->position, end, 0.5f), lens->eye), path + reach);
    }
    sand_Box seen = box_empty();
    for (uint32_t i = playing->route.count; i-- > 0;) {
        const Footstep *step = sand_route_step(&playing->route, i);
        if (step) {
            *place = step->position;
            seen = box_union(seen, (sand_Box){*place, *place});
        }
    }
    return seen.min.x <= seen.max.x &&
           sand_lens_sees(lens, vec3_sub(box_center(seen), lens->eye),
                          vec3_length(box_half_size(seen)) + vec3_length(cue->position) + reach);
}

// The most important first, and among equals the nearest to the middle of the picture.
static uint64_t rank(const Playing *playing, const Lens *lens, Vec3 place) {
    const Vec3 aside = vec3_cross(vec3_sub(place, lens->eye), lens->forward);
    return (uint64_t)sand_float_key(-playing->effect->desc.importance) << 32 |
           sand_float_key(vec3_dot(aside, aside));
}

static sand_Status rank_cues(Sorter *ranking, const World *world, const Sighted *sighted, const Lens *lens) {
    TRY(sand_sorter_begin(ranking, world->memory, sighted->cues.count));
    for (uint32_t i = 0; i < sighted->cues.count; i++) {
        const Playing playing = find_playing(world, sighted, i);
        Vec3 place = {0};
        if (find_in_view(&playing, lens, &place)) {
            sand_sorter_add(ranking, rank(&playing, lens, place), i);
        }
    }
    sand_sorter_sort(ranking);
    return SAND_OK;
}

static float light_strength(const Playing *playing) {
    const sand_EffectLight *light = &playing->effect->desc.light;
    const double beats = fmod(playing->age * FLICKERS_PER_SECOND, 0x1p32);
    Dice before = sand_dice(playing, STREAM_LIGHT, (uint64_t)beats);
    Dice after = sand_dice(playing, STREAM_LIGHT, (uint64_t)beats + 1);
    const float dip = float_mix(sand_roll(&before), sand_roll(&after), (float)(beats - floor(beats)));
    const float left = light->seconds > 0.0f ? float_max(1.0f - (float)playing->age / light->seconds, 0.0f)
                                             : (float)(playing->age < playing->cue->times.duration);
    return left * left * (1.0f - light->flicker * dip);
}

static void add_light(EffectScene *scene, const Playing *playing, const Lens *lens) {
    const sand_Cue *cue = &playing->cue->given;
    const sand_EffectLight *desc = &playing->effect->desc.light;
    Source source;
    if (!sand_find_source(playing, playing->age, &source)) {
        return;
    }
    const Vec3 place = desc->seconds > 0.0f || cue->follows ? source.position : head_of(playing);
    sand_Light light = sand_normal_light(sand_default_light());
    light.position = vec3_add(place, (Vec3){0, desc->height * cue->scale, 0});
    light.color = vec3_mul(desc->color, cue->tint);
    light.intensity = light_strength(playing) * cue->scale * cue->scale;
    light.range = desc->range * cue->scale;
    if (light.intensity * vec3_largest(light.color) > 0.0f &&
        sand_lens_sees(lens, vec3_sub(light.position, lens->eye), light.range) && sand_path_shows(playing, place)) {
        scene->lights.items[scene->lights.count++] = light;
    }
}

static sand_Status add_debris(EffectScene *scene, const Playing *playing) {
    const sand_Debris *debris = &playing->effect->desc.debris;
    const Assets *assets = playing->world->assets;
    Source source;
    if (debris->spray.count == 0 || !HANDLE_LIVE(&assets->mesh_handles, debris->mesh) ||
        !sand_find_source(playing, 0.0, &source) || !sand_path_shows(playing, source.position)) {
        return SAND_OK;
    }
    const Cone cone = sand_spray_cone(&debris->spray, playing, STREAM_DEBRIS);
    for (uint32_t number = 0; number < debris->spray.count; number++) {
        sand_Object piece;
        if (sand_place_debris(playing, &cone, &source, number, &piece) &&
            sand_particles_spend(&scene->particles, 0.0f)) {
            TRY(ARRAY_PUSH(assets->memory, &scene->pieces, sand_object_pack(assets, &piece)));
        }
    }
    return SAND_OK;
}

static sand_Status play(EffectScene *scene, const Playing *playing, const sand_Quality *quality) {
    const uint32_t room = scene->particles.room;
    const size_t lights = scene->lights.count;
    const Lens *lens = scene->particles.lens;
    scene->particles.cue_room = CUE_SHARE * quality->particle_overdraw * (float)lens->width * (float)lens->height;
    TRY(add_debris(scene, playing));
    for (uint32_t i = 0; i < playing->effect->desc.emitter_count; i++) {
        sand_emit(playing, i, &scene->particles);
    }
    const bool dropped = scene->particles.full && scene->particles.room == room;
    if (!dropped && lights < quality->effect_lights) {
        add_light(scene, playing, lens);
    }
    scene->shown += scene->particles.room < room || scene->lights.count > lights;
    return SAND_OK;
}

static const sand_Light *find_sun(const Sighted *sighted) {
    const sand_Light *sun = NULL;
    float brightest = 0.0f;
    for (size_t i = 0; i < sighted->lights.count; i++) {
        const sand_Light *light = sighted->lights.items[i];
        const float brightness = light->intensity * vec3_largest(light->color);
        if (light->kind == SAND_LIGHT_DIRECTIONAL && brightness > brightest) {
            sun = light;
            brightest = brightness;
        }
    }
    return sun;
}

static sand_Status hand_over(EffectScene *scene, Memory *memory, Sighted *sighted) {
    for (size_t i = 0; i < scene->pieces.count; i++) {
        TRY(ARRAY_PUSH(memory, &scene->debris, (Sighting){.object = &scene->pieces.items[i]}));
    }
    for (size_t i = 0; i < scene->lights.count; i++) {
        TRY(ARRAY_PUSH(memory, &sighted->lights, &scene->lights.items[i]));
    }
    return sand_particles_finish(&scene->particles, memory);
}

sand_Status sand_effect_scene_build(EffectScene *scene, const World *world, Sighted *sighted, const Lens *lens,
                                    const sand_Quality *quality) {
    scene->pieces.count = scene->debris.count = scene->lights.count = 0;
    scene->particles.layer = (ParticleLayer){0};
    scene->shown = 0;
    if (sighted->cues.count == 0) {
        return SAND_OK;
    }
    TRY(rank_cues(&scene->ranking, world, sighted, lens));
    TRY(ARRAY_RESERVE(world->memory, &scene->lights, quality->effect_lights));
    TRY(sand_particles_begin(&scene->particles, world->memory, lens, quality, find_sun(sighted)));
    for (size_t i = 0; i < scene->ranking.count && !scene->particles.full; i++) {
        const Playing playing = find_playing(world, sighted, scene->ranking.items[i].value);
        TRY(play(scene, &playing, quality));
    }
    return hand_over(scene, world->memory, sighted);
}

void sand_effect_scene_free(EffectScene *scene, Memory *memory) {
    sand_sorter_free(&scene->ranking, memory);
    sand_particles_free(&scene->particles, memory);
    ARRAY_FREE(memory, &scene->pieces);
    ARRAY_FREE(memory, &scene->debris);
    ARRAY_FREE(memory, &scene->lights);
}
