// Multisampling. Each sample has a plane of depths, ids and radiance to itself. A pixel is shaded once for each
// distinct triangle among its samples, and after blending the planes are resolved into the first.
#ifndef SANDTABLE_SHADING_SAMPLES_H
#define SANDTABLE_SHADING_SAMPLES_H

#include "shading/records.h"

#include <sandtable/lanes.h>

// Ids of the background have no triangle, and any instance.
FN mask same_surface(whole instance, whole triangle, whole other_instance, whole other_triangle) {
    return both(triangle == other_triangle, either(instance == other_instance, triangle < 0));
}

// The middle of the samples that have a bit in `covered`, from the pixel's centre. It lies inside their triangle.
FN real2 sample_centroid(whole covered, int samples) {
    real3 sum = all3(0.0f);
    for (int i = 0; i < samples; i++) {
        sum =
            add_scaled3(sum, make3(SAMPLE_X(samples, i), SAMPLE_Y(samples, i), 1.0f), to_real((covered >> i) & 1));
    }
    return make2(sum.x / sum.z, sum.y / sum.z);
}

STRUCT(Resolve) {
    real3 color;
    real alpha;
    real filled, weighted_filled; // Like alpha, but light that has none fills its sample too.
};

FN Resolve begin_resolve(void) {
    Resolve resolve;
    resolve.color = all3(0.0f);
    resolve.alpha = wide(0.0f);
    resolve.filled = wide(1e-6f);
    resolve.weighted_filled = wide(1e-6f);
    return resolve;
}

// Bright samples count for less, or one of them would fill the pixel and the edge would stay jagged (Karis, "Tone
// mapping", Graphic Rants, 2013).
FN Resolve add_sample(Resolve resolve, real4 radiance, float exposure) {
    real3 color =
        make3(min(radiance.x, MAX_RADIANCE), min(radiance.y, MAX_RADIANCE), min(radiance.z, MAX_RADIANCE));
    real brightest = max(max(color.x, color.y), color.z);
    real weight = 1.0f / (1.0f + min(exposure * brightest, 1e3f));
    real filled = choose(both(radiance.w == 0.0f, brightest > 0.0f), 1.0f, radiance.w);
    resolve.color = add_scaled3(resolve.color, color, weight);
    resolve.alpha += radiance.w;
    resolve.filled += filled;
    resolve.weighted_filled += filled * weight;
    return resolve;
}

// Premultiplied. Alpha is the plain mean, so that it still tells the coverage.
FN real4 finish_resolve(Resolve resolve, int samples) {
    real3 color = scale3(resolve.color, resolve.filled / (resolve.weighted_filled * to_float(samples)));
    return make4(color.x, color.y, color.z, resolve.alpha / to_float(samples));
}

#endif
