// An emitter's particles at a moment.
#include "base/rotation.h"
#include "frame/spray.h"

typedef struct Emission {
    const Playing *playing;
    const sand_Cue *cue;
    const sand_Emitter *emitter;
    uint32_t stream;
    PuffStyle style;
    Cone cone;
    Particles *particles;
} Emission;

// One particle, before its looks.
typedef struct Mote {
    Vec3 anchor; // On the path.
    Vec3 offset; // From there, before the cue's scale.
    Vec3 half_way;
    double age;
    float share; // Of its life.
} Mote;

Cone sand_spray_cone(const sand_Spray *spray, const Playing *playing, uint32_t stream) {
    Dice dice = sand_dice(playing, stream, UINT64_MAX);
    const Vec3 axis = spray->aimed ? sand_path_direction(&playing->cue->given, 0.0f) : (Vec3){0, 1, 0};
    const Vec3 first = vec3_normalize(vec3_cross(axis, fabsf(axis.y) < 0.9f ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1}));
    return (Cone){axis,
                  first,
                  vec3_cross(axis, first),
                  {cosf(radians(spray->angle.low)), cosf(radians(spray->angle.high))},
                  sand_roll(&dice)};
}

// Each leaves about a golden angle on from the last, so that even a few go all round. It starts on the side of the
// axis that it flies to, so that a burst opens rather than crossing itself.
Launch sand_spray_launch(const sand_Spray *spray, const Cone *cone, const Source *source, uint64_t number,
                         Dice *dice) {
    const float golden = (float)((uint32_t)number * 0x9e3779b9u) * 0x1p-32f;
    const float round = 2.0f * PI * (cone->phase + golden + 0.1f * sand_roll(dice));
    const Vec3 outwards = vec3_add_scaled(vec3_scale(cone->first, cosf(round)), cone->second, sinf(round));
    const float cosine = sand_roll_span(dice, cone->cosines);
    const float distance = spray->radius * sqrtf(sand_roll(dice));
    Launch launch = {
        .offset = vec3_add_scaled(vec3_scale(cone->axis, spray->offset), outwards, distance),
        .direction = vec3_add_scaled(vec3_scale(cone->axis, cosine), outwards,
                                     sqrtf(float_max(1.0f - cosine * cosine, 0.0f))),
        .speed = sand_roll_span(dice, spray->speed),
    };
    if (spray->aimed) {
        launch.offset = affine_vector(&source->carrier, launch.offset);
        launch.direction = affine_vector(&source->carrier, launch.direction);
    }
    return launch;
}

static sand_Key key_at(const sand_Emitter *emitter, float share) {
    uint32_t next = 0;
    while (next < emitter->key_count && emitter->keys[next].at <= share) {
        next++;
    }
    if (next == 0 || next == emitter->key_count) {
        return emitter->keys[next > 0 ? next - 1 : 0];
    }
    const sand_Key *a = &emitter->keys[next - 1];
    const sand_Key *b = &emitter->keys[next];
    const float t = (share - a->at) / (b->at - a->at);
    return (sand_Key){share, float_mix(a->size, b->size, t), float_mix(a->alpha, b->alpha, t),
                      vec3_mix(a->color, b->color, t), vec3_mix(a->glow, b->glow, t)};
}

// From 0 to the count of frames.
static float frames_played(const sand_Flipbook *book, const Mote *mote, Dice *dice) {
    const float start = sand_roll(dice);
    const double turns = book->rate > 0.0f ? start + mote->age * book->rate / book->count : mote->share;
    return (float)((turns - floor(turns)) * book->count);
}

static void add_mote(const Emission *emission, const Mote *mote, Dice *dice) {
    const sand_Emitter *emitter = emission->emitter;
    const Playing *playing = emission->playing;
    const sand_Cue *cue = emission->cue;
    if (!sand_path_shows(playing, mote->anchor)) {
        return;
    }
    const sand_Key key = key_at(emitter, mote->share);
    const float size = sand_roll_span(dice, emitter->spray.size) * key.size;
    const float first_turn = emitter->spray.spin > 0.0f ? 2.0f * PI * sand_roll(dice) : 0.0f;
    const float spin = radians(emitter->spray.spin) * (2.0f * sand_roll(dice) - 1.0f);
    const Puff puff = {
        .center = vec3_add_scaled(vec3_sub(mote->anchor, emission->particles->lens->eye), mote->offset, cue->scale),
        .radius = 0.5f * size * cue->scale,
        .half_way = vec3_scale(mote->half_way, emitter->anchor == SAND_ANCHOR_BEAM ? 1.0f : key.size * cue->scale),
        .turn = first_turn + spin * (float)mote->age,
        .color = vec4_from(vec3_mul(key.color, cue->tint), key.alpha),
        .glow = vec3_mul(key.glow, cue->tint),
        .played = frames_played(&emitter->flipbook, mote, dice),
    };
    sand_particles_add(emission->particles, &emission->style, puff);
}

// `due` is the cue's age when the particle's delay begins.
static void add_flier(const Emission *emission, uint64_t number, double due) {
    Dice dice = sand_dice(emission->playing, emission->stream, number);
    const sand_Emitter *emitter = emission->emitter;
    const double birth = due + sand_roll_span(&dice, emitter->spray.delay);
    const float life = sand_roll_span(&dice, emitter->spray.life);
    const float age = (float)(emission->playing->age - birth);
    Source source;
    if (age < 0.0f || age >= life || !sand_find_source(emission->playing, birth, &source)) {
        return;
    }
    const Launch launch = sand_spray_launch(&emitter->spray, &emission->cone, &source, number, &dice);
    const Vec3 factors = sand_drag_factors(emitter->drag, age);
    const Vec3 coasted = vec3_add_scaled(launch.offset, launch.direction, launch.speed * factors.x);
    Mote mote = {.anchor = source.position,
                 .offset = vec3_add_scaled(coasted, emitter->acceleration, factors.y),
                 .age = age,
                 .share = age / life};
    if (emitter->anchor == SAND_ANCHOR_TRAIL) {
        mote.anchor = sand_path_point(emission->cue, sand_path_share(emission->playing, birth));
    }
    if (emitter->length > 0.0f) {
        // The least speed leaves a particle at rest pointing the way that it was launched.
        const Vec3 first = vec3_scale(launch.direction, launch.speed * factors.z + 1e-6f);
        const Vec3 velocity = vec3_add_scaled(first, emitter->acceleration, factors.x);
        mote.half_way = vec3_scale(vec3_normalize(velocity), 0.5f * emitter->length);
    }
    add_mote(emission, &mote, &dice);
}

// A trail keeps its spacing, in its own particles' sizes, when a cue is scaled or flies at another speed.
static double find_rate(const Emission *emission) {
    const sand_Emitter *emitter = emission->emitter;
    const float usual = emission->playing->effect->desc.speed * emission->playing->cue->times.duration;
    if (emitter->anchor != SAND_ANCHOR_TRAIL || usual == 0.0f) {
        return emitter->rate;
    }
    const float distance = vec3_length(vec3_sub(emission->cue->target, emission->cue->position));
    const float most = SAND_MAX_SPRAY / (emitter->spray.delay.high + emitter->spray.life.high);
    return float_min(emitter->rate * distance / (usual * emission->cue->scale), most);
}

static void emit_fliers(const Emission *emission) {
    const sand_Emitter *emitter = emission->emitter;
    const Playing *playing = emission->playing;
    const double oldest = playing->age - emitter->spray.delay.high - emitter->spray.life.high;
    for (uint32_t number = 0; number < emitter->spray.count && oldest < 0.0; number++) {
        add_flier(emission, number, 0.0);
    }
    // Only those that can be alive are looked at, so an old fire costs no more than a new one.
    const double rate = find_rate(emission);
    const double last_due = fmin(playing->age, playing->cue->times.duration);
    const uint64_t end = (uint64_t)fmin(ceil(last_due * rate), 0x1p52);
    for (uint64_t number = (uint64_t)fmin(fmax(oldest, 0.0) * rate, 0x1p52); number < end; number++) {
        add_flier(emission, SAND_MAX_SPRAY + number, (double)number / rate);
    }
}

// Its front end is on the path, and it grows out of the start rather than reaching behind it.
static void emit_heads(const Emission *emission, float share) {
    const sand_Cue *cue = emission->cue;
    const sand_Emitter *emitter = emission->emitter;
    const Vec3 way = sand_path_direction(cue, share);
    Mote mote = {.anchor = sand_path_point(cue, share), .age = emission->playing->age, .share = share};
    const float flown = vec3_length(vec3_sub(mote.anchor, cue->position)) / cue->scale;
    mote.half_way = vec3_scale(way, 0.5f * float_min(emitter->length, flown));
    mote.offset = vec3_sub(vec3_scale(way, emitter->spray.offset), mote.half_way);
    for (uint32_t number = 0; number < emitter->spray.count; number++) {
        Dice dice = sand_dice(emission->playing, emission->stream, number);
        add_mote(emission, &mote, &dice);
    }
}

// Short pieces follow the perspective, the fog and the edge of sight.
static void emit_beam(const Emission *emission, float share) {
    const sand_Cue *cue = emission->cue;
    const float distance = vec3_length(vec3_sub(cue->target, cue->position));
    const float wanted = ceilf(2.0f * distance / (emission->emitter->length * cue->scale));
    const uint32_t steps = (uint32_t)float_clamp(wanted, 2.0f, SAND_MAX_SPRAY);
    const float step = 1.0f / (float)steps;
    for (uint32_t i = 1; i < steps; i++) {
        const float along = (float)i * step;
        const Vec3 span = vec3_sub(sand_path_point(cue, along + step), sand_path_point(cue, along - step));
        const Mote mote = {
            sand_path_point(cue, along), {0, 0, 0}, vec3_scale(span, 0.5f), emission->playing->age, share};
        Dice dice = sand_dice(emission->playing, emission->stream, 0);
        add_mote(emission, &mote, &dice);
    }
}

void sand_emit(const Playing *playing, uint32_t emitter, Particles *particles) {
    const sand_Emitter *desc = &playing->effect->desc.emitters[emitter];
    const uint32_t slot = playing->effect->slots[emitter];
    const uint32_t texture = playing->world->effects.slots[slot].texture;
    const Emission emission = {playing,
                               &playing->cue->given,
                               desc,
                               emitter,
                               {desc, slot, &playing->world->assets->textures.items[texture]},
                               sand_spray_cone(&desc->spray, playing, emitter),
                               particles};
    particles->layer.textures[slot] = texture;
    if (!sand_emitter_rides(desc)) {
        emit_fliers(&emission);
    } else if (playing->age < playing->cue->times.duration) {
        (desc->anchor == SAND_ANCHOR_HEAD ? emit_heads : emit_beam)(&emission,
                                                                    sand_path_share(playing, playing->age));
    }
}
