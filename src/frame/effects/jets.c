#include "frame/effects/jets.h"

#include "base/error.h"
#include "base/rotation.h"

#include <SDL3/SDL_stdinc.h>

enum { USUAL_JET = 8 }; // Particles.

// A float would lose the beat of a looping flipbook on an endless beam.
#define RIDER_PERIOD 4096.0

static const Glimpse ALWAYS = {-INFINITY, INFINITY};

typedef struct Emission {
    Jets *jets;
    const Playing *playing;
    Jet shared; // What the cue's jets have in common.
    const sand_Emitter *emitter;
    uint32_t number; // The emitter's.
    float pace;      // The share of the path that its source moves on in a second.
} Emission;

// For 0 up to 2^52, without the library's call.
static uint64_t round_up(double x) {
    const double bounded = SDL_clamp(x, 0.0, 0x1p52);
    const int64_t truncated = (int64_t)bounded;
    return (uint64_t)truncated + ((double)truncated < bounded);
}

// `first` is the number of its first particle among the emitter's.
static void add_jet(const Emission *emission, uint64_t first, uint32_t count, Vec4 ages, Vec4 shares) {
    if (count == 0) {
        return;
    }
    Jet *jet = &emission->jets->items.items[emission->jets->items.count++];
    const uint64_t seed = (sand_dice(emission->playing, emission->number, 0).state >> 32) + first;
    *jet = emission->shared;
    jet->ages = ages;
    jet->shares = shares;
    jet->seed_knot_count_emitter.x = (int32_t)(uint32_t)seed;
    jet->seed_knot_count_emitter.z = (int32_t)count;
    jet->seed_knot_count_emitter.w += (int32_t)emission->number;
    emission->jets->particles += count;
}

// A trail keeps its spacing, in its own particles' sizes, when a cue is scaled or flies at another speed.
static double find_rate(const Emission *emission) {
    const sand_Emitter *emitter = emission->emitter;
    const Cue *cue = emission->playing->cue;
    const float usual = emission->playing->effect->desc.speed * cue->times.duration;
    if (emitter->anchor != SAND_ANCHOR_TRAIL || usual == 0.0f) {
        return emitter->rate;
    }
    const float distance = vec3_length(vec3_sub(cue->given.target, cue->given.position));
    const float most = SAND_MAX_SPRAY / (emitter->spray.delay.high + emitter->spray.life.high);
    return float_min(emitter->rate * distance / (usual * cue->given.scale), most);
}

// How many of a burst may outlive an age. Their lives fall evenly from the longest to the shortest.
static uint32_t survivors(const sand_Spray *spray, float age) {
    const float left = spray->delay.high + spray->life.high - age;
    const float span = spray->life.high - spray->life.low;
    return left <= 0.0f ? 0 : left >= span ? spray->count : (uint32_t)round_up((float)spray->count * left / span);
}

// Those that are born between two ages of the cue.
static void emit_fliers(const Emission *emission, Glimpse births) {
    const sand_Spray *spray = &emission->emitter->spray;
    const double age = emission->playing->age;
    const float duration = emission->playing->cue->times.duration;
    const float landed = emission->emitter->anchor == SAND_ANCHOR_TRAIL && duration == 0.0f ? 1.0f : 0.0f;
    const Vec2 shown = {float_max((float)(age - births.to), 0.0f), (float)(age - births.from)};
    if (spray->count > 0 && spray->delay.high >= births.from && spray->delay.low < births.to &&
        spray->delay.low <= age) {
        add_jet(emission, 0, survivors(spray, (float)age), (Vec4){(float)age, 0.0f, shown.x, shown.y},
                (Vec4){landed, 0.0f, emission->pace, 1.0f / (float)spray->count});
    }
    if (emission->emitter->rate == 0.0f) {
        return;
    }
    // Only those that can be alive are counted, so an old fire costs no more than a new one.
    const double rate = find_rate(emission);
    const double last_birth = SDL_min(age, births.to);
    const uint64_t first = round_up(rate * (SDL_max(age - spray->life.high, births.from) - spray->delay.high));
    const uint64_t end = round_up(rate * SDL_min(last_birth - spray->delay.low, duration));
    if (first < end) {
        const double due = (double)first / rate;
        const float interval = (float)SDL_min(1.0 / rate, SAND_ENDLESS);
        add_jet(
            emission, SAND_MAX_SPRAY + first, (uint32_t)(end - first),
            (Vec4){(float)(age - due), interval, shown.x, shown.y},
            (Vec4){(float)due * emission->pace, float_min(interval * emission->pace, 1.0f), emission->pace, 0.0f});
    }
}

static Vec4 rider_ages(const Playing *playing) {
    return (Vec4){.x = (float)(playing->age < RIDER_PERIOD ? playing->age : fmod(playing->age, RIDER_PERIOD))};
}

// Short pieces follow the perspective, the fog and the edge of sight.
static void emit_beam(const Emission *emission, Glimpse shares) {
    const Playing *playing = emission->playing;
    const sand_Cue *cue = &playing->cue->given;
    const float distance = vec3_length(vec3_sub(cue->target, cue->position));
    const float wanted = 2.0f * distance / (emission->emitter->length * cue->scale);
    const double steps = (double)round_up(float_clamp(wanted, 2.0f, SAND_MAX_SPRAY));
    const uint64_t first = round_up(SDL_max(shares.from * steps, 1.0));
    const uint64_t end = round_up(SDL_min(shares.to, 1.0) * steps);
    add_jet(
        emission, 0, first < end ? (uint32_t)(end - first) : 0, rider_ages(playing),
        (Vec4){(float)((double)first / steps), (float)(1.0 / steps), 0.0f, sand_path_share(playing, playing->age)});
}

static void emit_heads(const Emission *emission) {
    const Playing *playing = emission->playing;
    const float share = sand_path_share(playing, playing->age);
    if (sand_path_shows(playing, sand_path_point(&playing->cue->given, share))) {
        add_jet(emission, 0, emission->emitter->spray.count, rider_ages(playing), (Vec4){share, 0.0f, 0.0f, share});
    }
}

static double age_at_share(const Playing *playing, double share) {
    return isinf(share) ? share : share * playing->cue->times.duration;
}

// The glimpses are of the path, or of the followed object.
static void emit_glimpsed(const Emission *emission, const Glimpses *glimpses) {
    const Playing *playing = emission->playing;
    for (const Glimpse *glimpse = glimpses->items; glimpse < glimpses->items + glimpses->count; glimpse++) {
        if (emission->emitter->anchor == SAND_ANCHOR_BEAM) {
            emit_beam(emission, *glimpse);
        } else if (emission->emitter->anchor == SAND_ANCHOR_TRAIL) {
            emit_fliers(emission,
                        (Glimpse){age_at_share(playing, glimpse->from), age_at_share(playing, glimpse->to)});
        } else {
            emit_fliers(emission, *glimpse);
        }
    }
}

static bool needs_glimpses(const Playing *playing, const sand_Emitter *emitter) {
    return playing->cue->given.follows || emitter->anchor == SAND_ANCHOR_TRAIL ||
           emitter->anchor == SAND_ANCHOR_BEAM;
}

// Each emitter can have a burst and a stream in each glimpse.
static sand_Status make_room(Jets *jets, Memory *memory, size_t glimpses) {
    const size_t wanted = jets->items.count + 2 * SAND_MAX_EMITTERS * glimpses;
    return wanted > jets->items.capacity ? ARRAY_RESERVE(memory, &jets->items, wanted) : SAND_OK;
}

static sand_Status find_glimpses(Jets *jets, const Playing *playing) {
    const sand_Cue *cue = &playing->cue->given;
    if (cue->follows) {
        sand_glimpse_route(&jets->glimpses, &playing->route, cue->time);
    } else {
        sand_glimpse_path(&jets->glimpses, playing->sighted, playing->world, cue);
    }
    return make_room(jets, playing->world->memory, jets->glimpses.count + 1);
}

static sand_Status add_emitters(Emission *emission) {
    const Playing *playing = emission->playing;
    const Cue *cue = playing->cue;
    bool glimpsed = false;
    for (uint32_t i = 0; i < playing->effect->desc.emitter_count; i++) {
        const sand_Emitter *emitter = &playing->effect->desc.emitters[i];
        if (playing->age >= sand_emitter_end(emitter, cue->times.duration) ||
            (playing->outside > 0.0f &&
             playing->outside > cue->given.scale * sand_emitter_reach(emitter, (float)playing->age))) {
            continue;
        }
        const bool moves = emitter->anchor == SAND_ANCHOR_TRAIL && cue->times.duration > 0.0f;
        emission->emitter = emitter;
        emission->number = i;
        emission->pace = moves ? 1.0f / float_max(cue->times.duration, 1e-20f) : 0.0f;
        if (needs_glimpses(playing, emitter)) {
            TRY(glimpsed ? SAND_OK : find_glimpses(emission->jets, playing));
            glimpsed = true;
            emit_glimpsed(emission, &emission->jets->glimpses);
        } else if (emitter->anchor == SAND_ANCHOR_HEAD) {
            emit_heads(emission);
        } else if (sand_path_shows(playing, cue->given.position)) {
            emit_fliers(emission, ALWAYS);
        }
    }
    return SAND_OK;
}

static void add_knot(Jets *jets, const Footstep *step, Vec3 eye, double age) {
    jets->knots.items[jets->knots.count++] =
        (Knot){vec4_from(vec3_sub(step->position, eye), (float)age), quat_vector(step->rotation)};
}

// Only the steps that the viewer saw. Where the object waits, two knots have one place.
static sand_Status add_knots(Jets *jets, const Playing *playing, Vec3 eye) {
    const Route *route = &playing->route;
    const double now = playing->sighted->time;
    TRY(ARRAY_RESERVE(playing->world->memory, &jets->knots, jets->knots.count + 2 * (size_t)route->count + 1));
    const Footstep *oldest = NULL;
    for (uint32_t i = 0; i < route->count; i++) {
        const Footstep *step = sand_route_step(route, i);
        if (step && i > 0 && !sand_route_goal(route, i)) {
            add_knot(jets, step, eye, now - sand_route_time(route, i - 1));
        }
        if (step) {
            add_knot(jets, step, eye, now - step->time);
            oldest = step;
        }
    }
    if (oldest) {
        add_knot(jets, oldest, eye, INFINITY);
    }
    return SAND_OK;
}

sand_Status sand_jets_begin(Jets *jets, const World *world, uint32_t budget) {
    jets->items.count = jets->knots.count = jets->particles = 0;
    TRY(ARRAY_RESERVE(world->memory, &jets->items, budget / USUAL_JET));
    TRY(ARRAY_RESERVE(world->memory, &jets->knots, budget / USUAL_JET));
    return sand_glimpses_reserve(&jets->glimpses, world);
}

sand_Status sand_jets_add(Jets *jets, const Playing *playing, Vec3 eye) {
    const sand_Cue *cue = &playing->cue->given;
    const Jet shared = {
        .start_scale = vec4_from(cue->follows ? cue->position : vec3_sub(cue->position, eye), cue->scale),
        .way_arc = vec4_from(vec3_sub(cue->target, cue->position), cue->arc),
        .tint = vec4_from(cue->tint, 0.0f),
        .seed_knot_count_emitter = {0, cue->follows ? (int32_t)jets->knots.count : -1, 0,
                                    (int32_t)(cue->effect.index * SAND_MAX_EMITTERS)},
    };
    const size_t before = jets->items.count;
    TRY(make_room(jets, playing->world->memory, 1));
    TRY(add_emitters(&(Emission){.jets = jets, .playing = playing, .shared = shared}));
    return cue->follows && jets->items.count > before ? add_knots(jets, playing, eye) : SAND_OK;
}

sand_Status sand_jets_finish(Jets *jets, Memory *memory) {
    TRY(sand_sorter_begin(&jets->by_emitter, memory, jets->items.capacity));
    for (uint32_t i = 0; i < jets->items.count; i++) {
        sand_sorter_add(&jets->by_emitter, (uint32_t)jets->items.items[i].seed_knot_count_emitter.w, i);
    }
    sand_sorter_sort(&jets->by_emitter);
    return SAND_OK;
}

void sand_jets_free(Jets *jets, Memory *memory) {
    ARRAY_FREE(memory, &jets->items);
    ARRAY_FREE(memory, &jets->knots);
    sand_sorter_free(&jets->by_emitter, memory);
    ARRAY_FREE(memory, &jets->glimpses);
}
