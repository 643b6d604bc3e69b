#include "frame/effects/effects.h"

#include "assets/meshes/geometry.h"
#include "base/error.h"

#define FLICKERS_PER_SECOND 12.0

// Of the overdraw. Or one blast that fills the picture would leave nothing for all the shots round it.
#define CUE_SHARE 0.6f

// So many times the budget are worked out at the most. Some are then found to be dead or outside the picture.
enum { CANDIDATES = 2 };

_Static_assert(SAND_MAX_FLIPBOOK_TEXTURES == PARTICLE_TEXTURES, "a flipbook's slot is its particles' slot");

static Vec3 head_of(const Playing *playing) {
    const sand_Cue *cue = &playing->cue->given;
    const bool flies = playing->effect->has_path && playing->effect->desc.speed > 0.0f;
    return flies ? sand_path_point(cue, sand_path_share(playing, playing->age)) : cue->position;
}

// A sphere round a cue's path, or round the way of its object, and a place to rank it by.
typedef struct Whereabouts {
    Vec3 center;
    float radius; // Negative if the viewer has not seen the object.
    Vec3 place;
} Whereabouts;

static Whereabouts find_whereabouts(const Playing *playing) {
    const sand_Cue *cue = &playing->cue->given;
    if (playing->effect->has_path) {
        const float radius = 0.5f * vec3_length(vec3_sub(cue->target, cue->position)) + fabsf(cue->arc);
        return (Whereabouts){vec3_mix(cue->position, cue->target, 0.5f), radius, head_of(playing)};
    }
    if (!cue->follows) {
        return (Whereabouts){cue->position, 0.0f, cue->position};
    }
    sand_Box seen = box_empty();
    Vec3 place = {0};
    for (uint32_t i = playing->route.count; i-- > 0;) {
        const Footstep *step = sand_route_step(&playing->route, i);
        if (step) {
            place = step->position;
            seen = box_union(seen, (sand_Box){place, place});
        }
    }
    return seen.min.x <= seen.max.x
               ? (Whereabouts){box_center(seen), vec3_length(box_half_size(seen)) + vec3_length(cue->position),
                               place}
               : (Whereabouts){.radius = -1.0f};
}

// The most important first, and among equals the nearest to the middle of the picture, to within a hundredth.
static uint64_t rank(const Playing *playing, const Lens *lens, Vec3 from_eye) {
    const Vec3 aside = vec3_cross(from_eye, lens->forward);
    return (uint64_t)sand_float_key(-playing->effect->desc.importance) << 32 |
           float_to_bits(vec3_dot(aside, aside)) >> 16;
}

typedef struct Ranking {
    EffectScene *scene;
    const World *world;
    const Sighted *sighted;
    const Lens *lens;
    Chunks chunks; // Of the sighted cues.
    uint32_t counts[MAX_FINE_CHUNKS];
} Ranking;

// Writes it at `place` in the scene's lists, and returns whether it may be in view.
static bool list_cue(const Ranking *ranking, const Cue *cue, uint32_t place) {
    const Lens *lens = ranking->lens;
    Playing *playing = &ranking->scene->playing.items[place];
    playing->world = ranking->world;
    playing->sighted = ranking->sighted;
    playing->cue = cue;
    playing->effect = sand_cue_effect(&ranking->world->effects, cue);
    playing->age = ranking->sighted->time - cue->given.time;
    if (cue->given.follows) {
        playing->route = sand_cue_route(ranking->world, cue, ranking->sighted->viewer);
    }
    const Whereabouts where = find_whereabouts(playing);
    playing->outside = float_max(-sand_lens_inside(lens, vec3_sub(where.center, lens->eye)) - where.radius, 0.0f);
    if (where.radius < 0.0f || playing->outside > playing->effect->reach * cue->given.scale) {
        return false;
    }
    ranking->scene->ranking.items[place] = (SortItem){rank(playing, lens, vec3_sub(where.place, lens->eye)), place};
    return true;
}

static void rank_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Ranking *ranking = context;
    const uint32_t start = sand_chunk_start(ranking->chunks, chunk);
    const uint32_t end = sand_chunk_start(ranking->chunks, chunk + 1);
    uint32_t next = start;
    for (uint32_t i = start; i < end; i++) {
        next += list_cue(ranking, ranking->sighted->cues.items[i], next);
    }
    ranking->counts[chunk] = next - start;
}

static sand_Status rank_cues(EffectScene *scene, const World *world, const Sighted *sighted, const Lens *lens) {
    TRY(ARRAY_RESERVE(world->memory, &scene->playing, sighted->cues.count));
    TRY(sand_sorter_begin(&scene->ranking, world->memory, sighted->cues.count));
    Ranking ranking = {scene, world, sighted, lens, sand_fine_chunks(world->jobs, sighted->cues.count), {0}};
    sand_run(world->jobs, rank_chunk, &ranking, ranking.chunks.chunk_count);
    scene->ranking.count = sand_close_gaps(ranking.chunks, ranking.counts, scene->ranking.items, sizeof(SortItem));
    sand_sorter_sort(&scene->ranking);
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
    const bool over = desc->seconds > 0.0f && playing->age >= desc->seconds;
    if (over || vec3_largest(desc->color) == 0.0f || !sand_find_source(playing, playing->age, &source)) {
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
    TRY(ARRAY_RESERVE(assets->memory, &scene->pieces, scene->pieces.count + debris->spray.count));
    const uint32_t count = sand_place_debris(playing, &source, &scene->pieces.items[scene->pieces.count]);
    for (uint32_t i = 0; i < count; i++) {
        scene->pieces.count += sand_particles_spend(&scene->particles, 0.0f);
    }
    return SAND_OK;
}

// Returns with `ranking` cut to the cues that were looked at.
static sand_Status list_jets(EffectScene *scene, const World *world, const Lens *lens, uint32_t budget) {
    Jets *jets = &scene->jets;
    TRY(sand_jets_begin(jets, world, budget));
    size_t listed = 0;
    for (; listed < scene->ranking.count && jets->particles <= CANDIDATES * (size_t)budget + SAND_MAX_SPRAY;
         listed++) {
        Playing *playing = &scene->playing.items[scene->ranking.items[listed].value];
        const uint32_t first = (uint32_t)jets->items.count;
        TRY(sand_jets_add(jets, playing, lens->eye));
        playing->jets = (Range){first, (uint32_t)jets->items.count - first};
    }
    scene->ranking.count = listed;
    return sand_jets_finish(jets, world->memory);
}

static sand_Status play(EffectScene *scene, const Playing *playing, const Lens *lens, const sand_Quality *quality) {
    const uint32_t room = scene->particles.room;
    const size_t lights = scene->lights.count;
    scene->particles.cue_room = CUE_SHARE * quality->particle_overdraw * (float)lens->width * (float)lens->height;
    TRY(add_debris(scene, playing));
    sand_particles_admit(&scene->particles, playing->jets);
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
    scene->particles.order.count = 0;
    scene->shown = 0;
    // Even with no cue playing, so that the first need not wait for memory.
    if (world->effects.items.count == 0) {
        return SAND_OK;
    }
    TRY(rank_cues(scene, world, sighted, lens));
    TRY(ARRAY_RESERVE(world->memory, &scene->lights, quality->effect_lights));
    TRY(list_jets(scene, world, lens, quality->particles));
    TRY(sand_particles_emit(&scene->particles, &scene->jets, world, lens, quality, find_sun(sighted)));
    for (size_t i = 0; i < scene->ranking.count && !scene->particles.full; i++) {
        TRY(play(scene, &scene->playing.items[scene->ranking.items[i].value], lens, quality));
    }
    return hand_over(scene, world->memory, sighted);
}

void sand_effect_scene_free(EffectScene *scene, Memory *memory) {
    ARRAY_FREE(memory, &scene->playing);
    sand_sorter_free(&scene->ranking, memory);
    sand_jets_free(&scene->jets, memory);
    sand_particles_free(&scene->particles, memory);
    ARRAY_FREE(memory, &scene->pieces);
    ARRAY_FREE(memory, &scene->debris);
    ARRAY_FREE(memory, &scene->lights);
}
