// Where a particle is. Each draws its own numbers from its seed, so none depends on another or on an earlier frame.
// All lanes have one emitter. The includer first defines:
//
//   Layer                      A type, passed along so that C needs no globals.
//   LAYER_TABLE(layer, name)   An array: jets or knots.
#ifndef SANDTABLE_SHADING_MOTES_H
#define SANDTABLE_SHADING_MOTES_H

#include "shading/emitter_records.h"
#include "shading/noise.h"
#include "shading/spray.h"

// What a particle rolls for, two at a time.
#define ROLL_DELAY_LIFE 1
#define ROLL_SIZE_FRAME 2
#define ROLL_TURN_SPIN 3
#define ROLL_WAY 4
#define ROLL_START 5

// 2^32 over the golden ratio, as a signed word.
#define GOLDEN_STEP (-0x61c88647)

// A particle, before its looks.
STRUCT(Mote) {
    whole seed, dice;
    mask alive;
    real age;
    real life_share, path_share;
    real scale;
    real3 tint;
    real3 center;   // From the eye.
    real3 half_way; // From there to its front end, before its keys. Zero if it is not stretched.
};

// What gives a particle off.
STRUCT(Carrier) {
    real3 position;
    real4 rotation;
};

// From 0 to just below 1.
FN real half_word_share(whole bits) {
    return to_real(bits & 0xffff) * (1.0f / 65536.0f);
}

FN whole fold_word(whole bits) {
    return bits ^ ((bits >> 16) & 0xffff);
}

FN real2 roll(Mote mote, int purpose) {
    whole bits = fold_word(scramble(mote.dice + purpose * 0x132be5ab));
    return make2(half_word_share(bits), half_word_share(bits >> 16));
}

FN bool rides_path(EmitterRecord emitter) {
    return (emitter.image.y & (EMITTER_HEAD | EMITTER_BEAM)) != 0;
}

// A burst's lives fall from first to last, so that its jet can leave out those that are over. The pieces of a beam
// all roll alike.
FN Mote begin_mote(EmitterRecord emitter, whole seed, real4 ages, real4 shares, whole number) {
    Mote mote;
    mote.seed = seed + number * ((emitter.image.y & EMITTER_BEAM) != 0 ? 0 : 1);
    mote.dice = fold_word(scramble(mote.seed));
    real2 rolls = roll(mote, ROLL_DELAY_LIFE);
    real place = to_real(number);
    float4 spans = emitter.delays_lives;
    real delay = mix(spans.x, spans.y, rolls.x);
    mote.age = ages.x - place * ages.y - delay;
    mote.path_share = min(shares.x + place * shares.y + delay * shares.z, 1.0f);
    mote.life_share = shares.w;
    mote.alive = number >= 0;
    if (!rides_path(emitter)) {
        real life = mix(spans.w, spans.z, choose(shares.w > 0.0f, (place + rolls.y) * shares.w, rolls.y));
        mote.life_share = mote.age / life;
        mote.alive = both(mote.age < life, both(mote.age >= ages.z, mote.age <= ages.w));
    }
    mote.scale = wide(1.0f);
    mote.tint = all3(1.0f);
    mote.center = all3(0.0f);
    mote.half_way = all3(0.0f);
    return mote;
}

FN real3 rotate_by(real4 rotation, real3 v) {
    real3 axis = xyz(rotation);
    return add_scaled3(v, cross3(axis, add_scaled3(cross3(axis, v), v, rotation.w)), 2.0f);
}

// The followed object as it was at an age, or for lanes with a negative knot, the identity.
FN Carrier find_carrier(Layer layer, whole first_knot, real age) {
    mask follows = first_knot >= 0;
    whole index = choose_whole(follows, first_knot, wide_whole(0));
    for (mask searches = follows; any_lane(searches);) {
        LOCATE(Knot, next, LAYER_TABLE(layer, knots), index + 1);
        searches = both(searches, reals(next, position_age).w < age);
        index = choose_whole(searches, index + 1, index);
    }
    LOCATE(Knot, later, LAYER_TABLE(layer, knots), index);
    LOCATE(Knot, earlier, LAYER_TABLE(layer, knots), index + 1);
    real4 from = reals(later, position_age);
    real4 to = reals(earlier, position_age);
    real share = saturate((age - from.w) / max(to.w - from.w, 1e-9f));

    real4 a = reals(later, rotation);
    real4 b = reals(earlier, rotation);
    real short_way = choose(dot3(xyz(a), xyz(b)) + a.w * b.w < 0.0f, -share, share);
    real3 axis = add_scaled3(scale3(xyz(a), 1.0f - share), xyz(b), short_way);
    real w = a.w * (1.0f - share) + b.w * short_way;
    real norm = choose(follows, inversesqrt(dot3(axis, axis) + w * w), 0.0f);
    Carrier carrier;
    carrier.position = choose3(follows, mix3(xyz(from), xyz(to), share), all3(0.0f));
    carrier.rotation = make4(axis.x * norm, axis.y * norm, axis.z * norm, w * norm);
    return carrier;
}

// Under drag, a particle has moved by its first velocity times x and its acceleration times y. Its velocity is then
// the first times z, plus its acceleration times x. Under a weak drag the closed form would cancel, so a series
// serves.
FN real3 drag_factors(float drag, real seconds) {
    real decay = drag * seconds;
    real left = exp2(-1.442695f * decay);
    real series = 0.5f + decay * (-0.16666667f + decay * (0.041666667f - decay * 0.008333333f));
    float lag = drag > 1e-9f ? 1.0f / drag : 0.0f;
    real coasted = choose(decay < 0.25f, seconds * (1.0f - decay * series), (1.0f - left) * lag);
    return make3(coasted, choose(decay < 0.25f, seconds * seconds * series, (seconds - coasted) * lag), left);
}

// This and the next move it on from its place on the path.
FN Mote place_flier(EmitterRecord emitter, Mote mote, real3 axis) {
    float4 start = emitter.sizes_offset_radius;
    Launch launch = launch_spray(axis, emitter.speeds_cosines, start.z, start.w,
                                 half_word_share((mote.seed * GOLDEN_STEP) >> 16), roll(mote, ROLL_WAY),
                                 roll(mote, ROLL_START));
    real3 pull = xyz(emitter.acceleration_drag);
    real3 factors = drag_factors(emitter.acceleration_drag.w, max(mote.age, 0.0f));
    real3 coasted = add_scaled3(launch.offset, launch.direction, launch.speed * factors.x);
    mote.center = add_scaled3(mote.center, add_scaled3(coasted, pull, factors.y), mote.scale);
    float stretch = emitter.length_spin_softness_solid.x;
    if (stretch > 0.0f) {
        // The least speed leaves a particle at rest pointing the way that it was launched.
        real3 velocity = add_scaled3(scale3(launch.direction, launch.speed * factors.z + 1e-6f), pull, factors.x);
        mote.half_way = scale3(normalize3(velocity), 0.5f * stretch * mote.scale);
    }
    return mote;
}

// Its front end is on the path, and it grows out of the start rather than reaching behind it.
FN Mote place_head(EmitterRecord emitter, Mote mote, real3 way, real flown) {
    real half_length = 0.5f * min(emitter.length_spin_softness_solid.x * mote.scale, flown);
    mote.center = add_scaled3(mote.center, way, emitter.sizes_offset_radius.z * mote.scale - half_length);
    mote.half_way = scale3(way, half_length);
    return mote;
}

// `number` counts from its jet's first.
FN Mote find_mote(Layer layer, EmitterRecord emitter, whole jet_index, whole number) {
    LOCATE(Jet, jet, LAYER_TABLE(layer, jets), jet_index);
    whole4 words = wholes(jet, seed_knot_count_emitter);
    real4 shares = reals(jet, shares);
    real4 start = reals(jet, start_scale);
    real4 way_arc = reals(jet, way_arc);
    real4 tint = reals(jet, tint);
    Mote mote = begin_mote(emitter, words.x, reals(jet, ages), shares, number);
    real3 flown = scale3(xyz(way_arc), mote.path_share);
    flown.y += 4.0f * way_arc.w * mote.path_share * (1.0f - mote.path_share);
    mote.center = add3(xyz(start), flown);
    mote.scale = start.w;
    mote.tint = xyz(tint);
    if ((emitter.image.y & EMITTER_HEAD) != 0) {
        return place_head(emitter, mote, path_direction(way_arc, mote.path_share), sqrt(dot3(flown, flown)));
    }
    if ((emitter.image.y & EMITTER_BEAM) != 0) {
        // Each piece reaches to the middle of the next.
        mote.half_way = scale3(path_tangent(way_arc, mote.path_share), shares.y);
        return mote;
    }
    bool aimed = (emitter.image.y & EMITTER_AIMED) != 0;
    real3 axis = aimed ? path_direction(way_arc, wide(0.0f)) : make3(0.0f, 1.0f, 0.0f);
    if (any_lane(words.y >= 0)) {
        Carrier carrier = find_carrier(layer, words.y, mote.age);
        mote.center = add3(carrier.position, rotate_by(carrier.rotation, mote.center));
        axis = aimed ? rotate_by(carrier.rotation, axis) : axis;
    }
    return place_flier(emitter, mote, axis);
}

#endif
