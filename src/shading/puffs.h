// How a particle looks, and where it lies in the picture. See motes.h for what the includer defines.
#ifndef SANDTABLE_SHADING_PUFFS_H
#define SANDTABLE_SHADING_PUFFS_H

#include "shading/motes.h"

// Pixels. A thinner particle is widened and fainter instead, or it would twinkle.
#define LEAST_RADIUS 1.25f

// A Particle in each lane.
STRUCT(Puff) {
    real4 place, axes, frame, next, color, glow, light;
    whole mip;
    real4 bounds; // Its left, top, right and bottom, within the picture.
    mask shows;
};

STRUCT(Key) {
    real4 color_alpha, glow_size;
};

// In pixels.
STRUCT(Outline) {
    real2 center;
    real2 along; // The way that u rises, of unit length.
    real2 half_size;
    real2 density; // The inverses of that.
    real depth;
    real strength;
};

FN real4 mix_towards(real4 a, float4 b, real share) {
    return make4(mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share), mix(a.w, b.w, share));
}

FN Key find_key(EmitterRecord emitter, real life_share) {
    float4 color = emitter.key_colors[0];
    float4 glow = emitter.key_glows[0];
    Key key;
    key.color_alpha = make4(color.x, color.y, color.z, color.w);
    key.glow_size = make4(glow.x, glow.y, glow.z, glow.w);
    UNROLLED for (int next = 1; next < EMITTER_KEYS; next++) {
        real share = saturate((life_share - emitter.key_times[next - 1].x) * emitter.key_times[next - 1].y);
        key.color_alpha = mix_towards(key.color_alpha, emitter.key_colors[next], share);
        key.glow_size = mix_towards(key.glow_size, emitter.key_glows[next], share);
    }
    return key;
}

// The way that it points if it is not stretched.
FN real2 find_turn(EmitterRecord emitter, Mote mote) {
    float spin = emitter.length_spin_softness_solid.y;
    if (spin == 0.0f) {
        return make2(1.0f, 0.0f);
    }
    real2 rolls = roll(mote, ROLL_TURN_SPIN);
    return direction_of_turns(rolls.x + spin * (2.0f * rolls.y - 1.0f) * mote.age);
}

FN Outline find_outline(PuffLens lens, Mote mote, real radius, real2 turn) {
    float perspective = lens.sun_perspective.w;
    Outline outline;
    outline.depth = dot3(xyz(lens.forward_density), mote.center);
    real nearness = 1.0f / max(perspective * outline.depth + (1.0f - perspective), 1e-9f);
    real density = lens.forward_density.w * nearness;
    real2 aside = make2(dot3(xyz(lens.right_center), mote.center), dot3(xyz(lens.down_center), mote.center));
    outline.center = make2(lens.right_center.w + density * aside.x, lens.down_center.w + density * aside.y);

    // Under perspective, what recedes moves towards the middle. Unbounded, this estimate would stretch one that
    // lies beside the eye right across the picture.
    real receding = perspective * clamp(dot3(xyz(lens.forward_density), mote.half_way) * nearness, -0.5f, 0.5f);
    real2 way = make2(density * (dot3(xyz(lens.right_center), mote.half_way) - aside.x * receding),
                      density * (dot3(xyz(lens.down_center), mote.half_way) - aside.y * receding));
    real square = way.x * way.x + way.y * way.y;
    real shortness = inversesqrt(max(square, 1e-12f));
    outline.along = make2(choose(square > 1e-12f, way.x * shortness, turn.x),
                          choose(square > 1e-12f, way.y * shortness, turn.y));

    real2 exact = make2(max(square * shortness, radius * density), radius * density);
    outline.half_size = make2(max(exact.x, LEAST_RADIUS), max(exact.y, LEAST_RADIUS));
    outline.density = make2(1.0f / outline.half_size.x, 1.0f / outline.half_size.y);
    // One that is about to swallow the eye fades away.
    real clear = min((outline.depth - lens.size_near_far.z) / max(radius, 1e-20f), 1.0f);
    outline.strength = mix(1.0f, clear, perspective) * exact.x * outline.density.x * exact.y * outline.density.y;
    return outline;
}

FN Puff bound_puff(PuffLens lens, Puff puff, Outline outline, bool is_round) {
    real2 u = make2(abs(outline.along.x) * outline.half_size.x, abs(outline.along.y) * outline.half_size.x);
    real2 v = make2(abs(outline.along.y) * outline.half_size.y, abs(outline.along.x) * outline.half_size.y);
    real2 reach =
        is_round ? make2(sqrt(u.x * u.x + v.x * v.x), sqrt(u.y * u.y + v.y * v.y)) : make2(u.x + v.x, u.y + v.y);
    float4 limits = lens.size_near_far;
    puff.bounds =
        make4(clamp(outline.center.x - reach.x, 0.0f, limits.x), clamp(outline.center.y - reach.y, 0.0f, limits.y),
              clamp(outline.center.x + reach.x, 0.0f, limits.x), clamp(outline.center.y + reach.y, 0.0f, limits.y));
    mask in_depth = both(outline.depth > limits.z, outline.depth < limits.w);
    mask in_picture = both(puff.bounds.x < puff.bounds.z, puff.bounds.y < puff.bounds.w);
    puff.shows = both(both(puff.shows, reach.x + reach.y < 1e9f), both(in_depth, in_picture));
    return puff;
}

FN real2 frame_center(float4 book, real frame) {
    real across = (book.z + 0.5f + frame) * (1.0f / book.x);
    return make2(fract(across), (floor(across) + 0.5f) * (1.0f / book.y));
}

// A mip has at least 8 texels along a frame, and is read no further out than their centres.
FN Puff choose_frame(EmitterRecord emitter, Puff puff, Mote mote, real2 density, real first_frame) {
    float4 book = emitter.book;
    float4 sheet = emitter.sheet;
    real shrinking = min(0.6f * max(sheet.x / book.x * density.x, sheet.y / book.y * density.y),
                         0.1251f * min(sheet.x / book.x, sheet.y / book.y));
    puff.mip = to_whole(min(log2(max(shrinking, 1.0f)), sheet.z));
    real mip_scale = as_real((127 - puff.mip) << 23);

    bool loops = sheet.w > 0.0f;
    real turns = mote.life_share;
    if (loops) {
        turns = first_frame + mote.age * sheet.w;
    }
    real played = book.w * fract(turns);
    real frame = min(floor(played), book.w - 1.0f);
    real2 center = frame_center(book, frame);
    puff.frame =
        make4(center.x, center.y, 0.5f * max(1.0f / book.x - 1.0f / max(floor(sheet.x * mip_scale), 1.0f), 0.0f),
              0.5f * max(1.0f / book.y - 1.0f / max(floor(sheet.y * mip_scale), 1.0f), 0.0f));
    puff.next = make4(0.0f, 0.0f, 0.0f, 0.0f);
    if ((emitter.image.y & EMITTER_BLENDS) != 0) {
        real2 next = frame_center(book, choose(frame + 1.0f < book.w, frame + 1.0f, 0.0f));
        real share = choose(frame + (loops ? 0.0f : 1.0f) < book.w, 2.0f * (played - frame) - 1.0f, 0.0f);
        puff.next = make4(next.x - center.x, next.y - center.y, share, 0.0f);
    }
    return puff;
}

// `number` counts from its jet's first.
FN Puff find_puff(Layer layer, PuffLens lens, EmitterRecord emitter, whole jet, whole number) {
    Mote mote = find_mote(layer, emitter, jet, number);
    Key key = find_key(emitter, mote.life_share);
    float4 style = emitter.length_spin_softness_solid;
    real2 rolls = roll(mote, ROLL_SIZE_FRAME);
    real radius = 0.5f * mix(emitter.sizes_offset_radius.x, emitter.sizes_offset_radius.y, rolls.x) *
                  key.glow_size.w * mote.scale;
    if ((emitter.image.y & EMITTER_BEAM) == 0) {
        mote.half_way = scale3(mote.half_way, key.glow_size.w);
    }
    Outline outline = find_outline(lens, mote, radius, find_turn(emitter, mote));

    real2 along = outline.along;
    real2 density = outline.density;
    real3 color = mul3(xyz(key.color_alpha), mote.tint);
    real3 glow = mul3(xyz(key.glow_size), mote.tint);
    float4 sun = lens.sun_perspective;
    Puff puff;
    puff.place =
        make4(outline.center.x, outline.center.y, outline.depth, 1.0f / max(2.0f * radius * style.z, 1e-4f));
    puff.axes = make4(along.x * density.x, along.y * density.x, -along.y * density.y, along.x * density.y);
    puff.color = make4(color.x, color.y, color.z, key.color_alpha.w * outline.strength);
    puff.glow = make4(glow.x, glow.y, glow.z, style.w);
    puff.light = make4(sun.x * along.x + sun.y * along.y, sun.y * along.x - sun.x * along.y, sun.z,
                       dot3(xyz(lens.forward_density), mote.half_way));
    puff.shows = both(mote.alive, puff.color.w > 0.0f);
    return choose_frame(emitter, bound_puff(lens, puff, outline, emitter.image.w == 1), mote, density, rolls.y);
}

#endif
