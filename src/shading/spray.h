// How a particle or a piece of debris starts out.
#ifndef SANDTABLE_SHADING_SPRAY_H
#define SANDTABLE_SHADING_SPRAY_H

#include <sandtable/lanes.h>

// Before the cue's scale.
STRUCT(Launch) {
    real3 offset, direction;
    real speed;
};

// The Taylor series over a quarter turn either way, which is good to 4e-6.
FN real sine_of_turns(real turns) {
    real x = 6.2831853f * (abs(fract(turns - 0.25f) - 0.5f) - 0.25f);
    real xx = x * x;
    return x * (1.0f + xx * (-0.16666667f + xx * (0.008333333f + xx * (-0.00019841270f + xx * 2.7557319e-6f))));
}

FN real2 direction_of_turns(real turns) {
    return make2(sine_of_turns(turns + 0.25f), sine_of_turns(turns));
}

// Per whole path, at a share of it.
FN real3 path_tangent(real4 way_arc, real share) {
    return make3(way_arc.x, way_arc.y + 4.0f * way_arc.w * (1.0f - 2.0f * share), way_arc.z);
}

// Upwards on a path that leads nowhere.
FN real3 path_direction(real4 way_arc, real share) {
    real3 way = path_tangent(way_arc, share);
    return choose3(dot3(way, way) > 1e-18f, normalize3(way), make3(0.0f, 1.0f, 0.0f));
}

// Round the axis by `turns`, which should rise by a golden angle from each to the next, so that even a few go all
// round. It starts on the side of the axis that it flies to, so that a burst opens rather than crossing itself.
// The rolls are from 0 to 1.
FN Launch launch_spray(real3 axis, float4 speeds_cosines, float offset, float radius, real turns, real2 way_rolls,
                       real2 start_rolls) {
    real3 first =
        normalize3(cross3(axis, choose3(abs(axis.y) < 0.9f, make3(0.0f, 1.0f, 0.0f), make3(0.0f, 0.0f, 1.0f))));
    real2 round_axis = direction_of_turns(turns + 0.1f * way_rolls.x);
    real3 outwards = add_scaled3(scale3(first, round_axis.x), cross3(axis, first), round_axis.y);
    real cosine = mix(speeds_cosines.z, speeds_cosines.w, way_rolls.y);
    Launch launch;
    launch.offset = add_scaled3(scale3(axis, offset), outwards, radius * sqrt(start_rolls.x));
    launch.direction = add_scaled3(scale3(axis, cosine), outwards, sqrt(max(1.0f - cosine * cosine, 0.0f)));
    launch.speed = mix(speeds_cosines.x, speeds_cosines.y, start_rolls.y);
    return launch;
}

#endif
