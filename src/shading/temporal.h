// The image passes of the temporal upscaler. Each frame is drawn a fraction of a pixel aside, and added to a
// history of the picture's full size (Karis, "High Quality Temporal Supersampling", 2014).
//
// A texel of motion has, in x and y, the pixels of the picture from where its point is to where it was; in z a
// depth; and in w its object's key. A texel of history has compressed radiance, and in w a key and its samples'
// weight.
#ifndef SANDTABLE_SHADING_TEMPORAL_H
#define SANDTABLE_SHADING_TEMPORAL_H

#include "shading/compression.h"

#include <sandtable/pass.h>

// Each key has this many steps of weight, which with OBJECT_KEYS keeps the sum exact in a half float.
#define WEIGHT_STEPS 64
#define FULL_WEIGHT 7.875f

FN real3 least3(real3 a, real3 b) {
    return make3(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z));
}

FN real3 most3(real3 a, real3 b) {
    return make3(max(a.x, b.x), max(a.y, b.y), max(a.z, b.z));
}

// Keys's cubic, a little sharper than Catmull and Rom's, since it is applied again and again.
FN real4 cubic_weights(real t) {
    real u = 1.0f - t;
    return make4(-0.6f * t * u * u, 1.0f + t * t * (1.4f * t - 2.4f), 1.0f + u * u * (1.4f * u - 2.4f),
                 -0.6f * u * t * t);
}

FN real nth(real4 values, int i) {
    return i < 2 ? (i == 0 ? values.x : values.y) : (i == 2 ? values.z : values.w);
}

// Bicubic but for the corners, as a bilinear read would blur a little more with every frame. w is the nearest's.
FN real4 read_history(Pass pass, real2 point) {
    real2 at = make2(point.x - 0.5f, point.y - 0.5f);
    whole x = to_whole(floor(at.x));
    whole y = to_whole(floor(at.y));
    real4 across = cubic_weights(fract(at.x));
    real4 down = cubic_weights(fract(at.y));
    whole nearest = choose_whole(fract(at.x) < 0.5f, wide_whole(5), wide_whole(6)) +
                    choose_whole(fract(at.y) < 0.5f, wide_whole(0), wide_whole(4));
    real3 sum = all3(0.0f);
    real total = wide(0.0f);
    real tag = wide(0.0f);
    UNROLLED for (int i = 1; i < 15; i++) {
        if (i != 3 && i != 12) {
            real4 texel = read_texel(pass, 2, x + (i % 4 - 1), y + (i / 4 - 1));
            real weight = nth(across, i % 4) * nth(down, i / 4);
            sum = add_scaled3(sum, xyz(texel), weight);
            total += weight;
            tag = choose(nearest == i, texel.w, tag);
        }
    }
    sum = most3(scale3(sum, 1.0f / total), all3(0.0f));
    return make4(sum.x, sum.y, sum.z, tag);
}

// The 3x3 samples round a pixel of the picture.
STRUCT(Neighbours) {
    real3 least, most;
    real3 wide_mean;   // For a pixel with no history.
    real3 close_sum;   // Of those that lie within about a pixel,
    real close_weight; // and their weight.
    real2 motion;      // The nearest close surface's, so that an edge moves with its object,
    real key;          // and its key.
    whole keys;        // A bit for each that is there.
    real highest_key;
    real shear; // From 0, if all move together, to 1 if some slide by a pixel or more.
};

FN real bell(real squared) {
    real x = max(1.0f - squared, 0.0f);
    return x * x;
}

FN Neighbours gather_neighbours(Pass pass, float4 grid, float exposure) {
    real2 center = make2(pass_center(pass).x * grid.x - grid.z, pass_center(pass).y * grid.y - grid.w);
    whole x = to_whole(floor(center.x));
    whole y = to_whole(floor(center.y));
    float4 widths = pass_value(pass, 1);
    Neighbours around;
    around.least = all3(1.0f);
    around.most = all3(0.0f);
    around.wide_mean = all3(0.0f);
    around.close_sum = all3(0.0f);
    around.close_weight = wide(0.0f);
    around.motion = make2(0.0f, 0.0f);
    around.key = wide(0.0f);
    around.keys = wide_whole(0);
    around.highest_key = wide(0.0f);
    real wide_weight = wide(0.0f);
    real nearest = wide(1e9f);
    real3 slowest = all3(1e9f);
    real3 fastest = all3(-1e9f);
    UNROLLED for (int i = 0; i < 9; i++) {
        real4 radiance = read_texel(pass, 0, x + (i % 3 - 1), y + (i / 3 - 1));
        real3 color = compress_radiance(xyz(radiance), exposure);
        real2 offset = make2(to_float(i % 3) - 0.5f - fract(center.x), to_float(i / 3) - 0.5f - fract(center.y));
        real squared = offset.x * offset.x + offset.y * offset.y;
        around.least = least3(around.least, color);
        around.most = most3(around.most, color);
        around.wide_mean = add_scaled3(around.wide_mean, color, bell(squared * widths.y));
        wide_weight += bell(squared * widths.y);
        around.close_sum = add_scaled3(around.close_sum, color, bell(squared * widths.z));
        around.close_weight += bell(squared * widths.z);

        real4 motion = read_texel(pass, 1, x + (i % 3 - 1), y + (i / 3 - 1));
        real depth = i == 4 ? motion.z : choose(squared * widths.z < 1.0f, motion.z, 1e10f);
        mask nearer = depth < nearest;
        around.motion = make2(choose(nearer, motion.x, around.motion.x), choose(nearer, motion.y, around.motion.y));
        around.key = choose(nearer, motion.w, around.key);
        around.keys |= 1 << to_whole(motion.w);
        around.highest_key = max(around.highest_key, motion.w);
        nearest = min(nearest, depth);
        slowest = least3(slowest, xyz(motion));
        fastest = most3(fastest, xyz(motion));
    }
    around.wide_mean = scale3(around.wide_mean, 1.0f / wide_weight);
    around.shear = saturate(fastest.x - slowest.x + fastest.y - slowest.y - 0.1f);
    return around;
}

// Inputs: the radiance, its motion, and the history if there is one.
// Value 0: a pixel of the picture times x and y, less z and w, is a pixel of the radiance.
// Value 1: the exposure; the inverse squares of the wide and the close filter's radius; 1 if there is a history.
FN real4 temporal_accumulate(Pass pass) {
    float4 settings = pass_value(pass, 1);
    float4 size = output_size(pass);
    Neighbours around = gather_neighbours(pass, pass_value(pass, 0), settings.x);
    real2 point = make2(pass_center(pass).x + around.motion.x, pass_center(pass).y + around.motion.y);
    real4 history = read_history(pass, point);

    // History counts only while what it shows is still there, and as far as it lies among the present colours.
    whole key = to_whole(history.w) / WEIGHT_STEPS;
    mask inside = both(both(point.x >= 0.0f, point.x <= size.x), both(point.y >= 0.0f, point.y <= size.y));
    mask valid = either(key == to_whole(around.key), both(around.shear < 1.0f, ((around.keys >> key) & 1) != 0));
    real3 bounded = most3(least3(xyz(history), around.most), around.least);
    real3 excess = sub3(xyz(history), bounded);
    real3 range = sub3(around.most, around.least);
    real trust = settings.w / (1.0f + 16.0f * dot3(excess, excess) / (dot3(range, range) + 1e-5f));
    real weight = to_real(to_whole(history.w) & (WEIGHT_STEPS - 1)) * (FULL_WEIGHT / (WEIGHT_STEPS - 1));
    // Each move blurs it a little, and beside a sliding edge it has the wrong background.
    real speed = saturate(4.0f * (abs(around.motion.x) + abs(around.motion.y)));
    weight = min(choose(both(inside, valid), weight * trust, 0.0f),
                 mix(mix(FULL_WEIGHT, 2.0f, speed), 1.0f, around.shear));

    real filler = saturate(1.0f - weight);
    real3 sum = add_scaled3(add_scaled3(around.close_sum, bounded, weight), around.wide_mean, filler);
    real3 color = scale3(sum, 1.0f / (around.close_weight + weight + filler));
    real steps = floor(min(weight + around.close_weight, FULL_WEIGHT) * ((WEIGHT_STEPS - 1) / FULL_WEIGHT) + 0.5f);
    // Ground that something slides past takes on a little of its colour, and so must take its key.
    real new_key = choose(both(around.key == 0.0f, around.shear == 1.0f), around.highest_key, around.key);
    return make4(color.x, color.y, color.z, new_key * to_float(WEIGHT_STEPS) + steps);
}

// From the history to an opaque picture, with an unsharp mask that stays within the neighbours' colours, so that
// it leaves no halo. Value 0 has the exposure and the strength.
FN real4 temporal_sharpen(Pass pass) {
    float4 settings = pass_value(pass, 0);
    real4 texel = read_near(pass, 0, 0, 0);
    real3 center = xyz(texel);
    real3 least = center;
    real3 most = center;
    real3 sharp = scale3(center, 1.0f + settings.y);
    UNROLLED for (int i = 1; i < 9; i += 2) {
        texel = read_near(pass, 0, i % 3 - 1, i / 3 - 1);
        real3 color = xyz(texel);
        least = least3(least, color);
        most = most3(most, color);
        sharp = add_scaled3(sharp, color, -0.25f * settings.y);
    }
    real3 color = expand_radiance(most3(least3(sharp, most), least), settings.x);
    return make4(color.x, color.y, color.z, 1.0f);
}

#endif
