// A cue in a frame. All that it shows follows from its seed and its age, and nothing from an earlier frame.
#pragma once

#include "base/digest.h"
#include "frame/lens.h"
#include "world/sight_filter.h"
#include "world/wakes.h"

typedef struct Playing {
    const World *world;
    const Sighted *sighted;
    const Cue *cue;
    const Effect *effect;
    double age;    // Seconds since its start.
    Route route;   // If it follows an object.
    float outside; // Metres by which its path, or its object's way, stays out of view.
    Range jets;
} Playing;

// Where a cue gives things off at one moment.
typedef struct Source {
    Vec3 position;
    Affine carrier; // The object that it follows, or the identity.
} Source;

// The streams of numbers that a cue has besides its emitters'.
enum { STREAM_DEBRIS = SAND_MAX_EMITTERS, STREAM_LIGHT };

typedef struct Dice {
    uint64_t state;
} Dice;

static inline Dice sand_dice(const Playing *playing, uint32_t stream, uint64_t number) {
    return (Dice){sand_digest(sand_digest(1, (uint64_t)stream << 32 | playing->cue->given.seed), number)};
}

// From 0 to just below 1.
static inline float sand_roll(Dice *dice) {
    dice->state = sand_digest(dice->state, 0);
    return (float)(int32_t)(dice->state >> 40) * 0x1p-24f;
}

static inline float sand_roll_span(Dice *dice, sand_Span span) {
    return float_mix(span.low, span.high, sand_roll(dice));
}

// How far along its path the cue is at an age.
static inline float sand_path_share(const Playing *playing, double age) {
    const float duration = playing->cue->times.duration;
    return age < duration ? (float)(age / duration) : 1.0f;
}

// The sight filter has judged a cue with no path as a whole.
static inline bool sand_path_shows(const Playing *playing, Vec3 place) {
    return !playing->effect->has_path ||
           sand_shows_cue_at(playing->sighted, playing->world, &playing->cue->given, place);
}

// At an age of the cue. False if it follows an object that the viewer was not shown then.
static inline bool sand_find_source(const Playing *playing, double age, Source *source) {
    const sand_Cue *cue = &playing->cue->given;
    *source = (Source){cue->position, {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
    if (!cue->follows) {
        return true;
    }
    const bool seen = sand_route_place(&playing->route, cue->time + age, &source->carrier);
    source->position = affine_apply(&source->carrier, cue->position);
    return seen;
}

// In debris.c. Writes the pieces that have started and are not yet gone, and returns their count.
uint32_t sand_place_debris(const Playing *playing, const Source *source, Object *pieces);
