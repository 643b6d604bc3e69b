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

// Bicubic, as a bilinear read would blur a little more with every frame. w is the nearest's.
FN real4 read_history(Pass pass, real2 point) {
    real2 at = make2(point.x - 0.5f, point.y - 0.5f);
    // Still pixels lie a rounding to either side of a texel's centre. The nudge gives them all the same rows.
    real2 corner = make2(floor(at.x + 0.001f), floor(at.y + 0.001f));
    real2 phase = make2(at.x - corner.x, at.y - corner.y);
    whole x = to_whole(corner.x);
    whole y = to_whole(corner.y);
    real4 across = cubic_weights(phase.x);
    real4 down = cubic_weights(phase.y);
    real3 sum = all3(0.0f);
    real tag = wide(0.0f);
    UNROLLED for (int row = 0; row < 4; row++) {
        TexelRun run = read_run(pass, 2, x - 1, y + (row - 1));
        UNROLLED for (int i = 0; i < 4; i++) {
            sum = add_scaled3(sum, xyz(run.texels[i]), nth(across, i) * nth(down, row));
        }
        if (row % 3 != 0) {
            real nearer = choose(phase.x < 0.5f, run.texels[1].w, run.texels[2].w);
            tag = row == 1 ? nearer : choose(phase.y < 0.5f, tag, nearer);
        }
    }
    sum = most3(sum, all3(0.0f));
    return make4(sum.x, sum.y, sum.z, tag);
}

// The 3x3 samples round a pixel of the picture.
STRUCT(Neighbours) {
    whole x, y;   // Of the middle one.
    real2 within; // Where the pixel's centre lies in that, from 0 to 1.
};

FN Neighbours find_neighbours(Pass pass, float4 grid) {
    real2 center = make2(pass_center(pass).x * grid.x - grid.z, pass_center(pass).y * grid.y - grid.w);
    Neighbours around;
    around.x = to_whole(floor(center.x));
    around.y = to_whole(floor(center.y));
    around.within = make2(fract(center.x), fract(center.y));
    return around;
}

FN real squared_distance(Neighbours around, int column, int row) {
    real2 offset = make2(to_float(column) - 0.5f - around.within.x, to_float(row) - 0.5f - around.within.y);
    return offset.x * offset.x + offset.y * offset.y;
}

FN real bell(real squared) {
    real x = max(1.0f - squared, 0.0f);
    return x * x;
}

STRUCT(Colors) {
    real3 least, most;
    real3 wide_mean;   // For a pixel with no history.
    real3 close_sum;   // Of the samples within about a pixel of the picture,
    real close_weight; // and their weight.
};

FN Colors gather_colors(Pass pass, Neighbours around, float4 settings) {
    Colors colors;
    colors.least = all3(1.0f);
    colors.most = all3(0.0f);
    colors.wide_mean = all3(0.0f);
    colors.close_sum = all3(0.0f);
    colors.close_weight = wide(0.0f);
    real wide_weight = wide(0.0f);
    UNROLLED for (int row = 0; row < 3; row++) {
        TexelRun run = read_run(pass, 0, around.x - 1, around.y + (row - 1));
        UNROLLED for (int i = 0; i < 3; i++) {
            real3 color = compress_radiance(xyz(run.texels[i]), settings.x);
            real squared = squared_distance(around, i, row);
            colors.least = least3(colors.least, color);
            colors.most = most3(colors.most, color);
            colors.wide_mean = add_scaled3(colors.wide_mean, color, bell(squared * settings.y));
            wide_weight += bell(squared * settings.y);
            colors.close_sum = add_scaled3(colors.close_sum, color, bell(squared * settings.z));
            colors.close_weight += bell(squared * settings.z);
        }
    }
    colors.wide_mean = scale3(colors.wide_mean, 1.0f / wide_weight);
    return colors;
}

STRUCT(Movement) {
    real2 motion; // The nearest close surface's, so that an edge moves with its object,
    real key;     // and its key.
    whole keys;   // A bit for each that is there.
    real highest_key;
    real shear; // From 0, if all move together, to 1 if some slide by a pixel or more.
};

FN Movement gather_movement(Pass pass, Neighbours around, float4 settings) {
    Movement movement;
    movement.motion = make2(0.0f, 0.0f);
    movement.key = wide(0.0f);
    movement.keys = wide_whole(0);
    movement.highest_key = wide(0.0f);
    real nearest = wide(1e9f);
    real3 slowest = all3(1e9f);
    real3 fastest = all3(-1e9f);
    UNROLLED for (int row = 0; row < 3; row++) {
        TexelRun run = read_run(pass, 1, around.x - 1, around.y + (row - 1));
        UNROLLED for (int i = 0; i < 3; i++) {
            real4 texel = run.texels[i];
            real depth = i == 1 && row == 1
                             ? texel.z
                             : choose(squared_distance(around, i, row) * settings.z < 1.0f, texel.z, 1e10f);
            mask nearer = depth < nearest;
            movement.motion =
                make2(choose(nearer, texel.x, movement.motion.x), choose(nearer, texel.y, movement.motion.y));
            movement.key = choose(nearer, texel.w, movement.key);
            movement.keys |= 1 << to_whole(texel.w);
            movement.highest_key = max(movement.highest_key, texel.w);
            nearest = min(nearest, depth);
            slowest = least3(slowest, xyz(texel));
            fastest = most3(fastest, xyz(texel));
        }
    }
    movement.shear = saturate(fastest.x - slowest.x + fastest.y - slowest.y - 0.1f);
    return movement;
}

// Inputs: the radiance, its motion, and the history if there is one.
// Value 0: a pixel of the picture times x and y, less z and w, is a pixel of the radiance.
// Value 1: the exposure; the inverse squares of the wide and the close filter's radius; 1 if there is a history.
FN real4 temporal_accumulate(Pass pass) {
    float4 settings = pass_value(pass, 1);
    float4 size = output_size(pass);
    Neighbours around = find_neighbours(pass, pass_value(pass, 0));
    Movement movement = gather_movement(pass, around, settings);
    real2 point = make2(pass_center(pass).x + movement.motion.x, pass_center(pass).y + movement.motion.y);
    real4 history = read_history(pass, point);
    Colors colors = gather_colors(pass, around, settings);

    // History counts only while what it shows is still there, and as far as it lies among the present colours.
    whole key = to_whole(history.w) / WEIGHT_STEPS;
    mask inside = both(both(point.x >= 0.0f, point.x <= size.x), both(point.y >= 0.0f, point.y <= size.y));
    mask valid =
        either(key == to_whole(movement.key), both(movement.shear < 1.0f, ((movement.keys >> key) & 1) != 0));
    real3 bounded = most3(least3(xyz(history), colors.most), colors.least);
    real3 excess = sub3(xyz(history), bounded);
    real3 range = sub3(colors.most, colors.least);
    real trust = settings.w / (1.0f + 16.0f * dot3(excess, excess) / (dot3(range, range) + 1e-5f));
    real weight = to_real(to_whole(history.w) & (WEIGHT_STEPS - 1)) * (FULL_WEIGHT / (WEIGHT_STEPS - 1));
    // Each move blurs it a little, and beside a sliding edge it has the wrong background.
    real speed = saturate(4.0f * (abs(movement.motion.x) + abs(movement.motion.y)));
    weight = min(choose(both(inside, valid), weight * trust, 0.0f),
                 mix(mix(FULL_WEIGHT, 2.0f, speed), 1.0f, movement.shear));

    real filler = saturate(1.0f - weight);
    real3 sum = add_scaled3(add_scaled3(colors.close_sum, bounded, weight), colors.wide_mean, filler);
    real3 color = scale3(sum, 1.0f / (colors.close_weight + weight + filler));
    real steps = floor(min(weight + colors.close_weight, FULL_WEIGHT) * ((WEIGHT_STEPS - 1) / FULL_WEIGHT) + 0.5f);
    // Ground that something slides past takes on a little of its colour, and so must take its key.
    real new_key = choose(both(movement.key == 0.0f, movement.shear == 1.0f), movement.highest_key, movement.key);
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
