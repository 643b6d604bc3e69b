// Fire on a plant: a front of flame that climbs it, embers behind that, and then char with holes in it. `place` is
// in radii of the mesh.
#ifndef SANDTABLE_SHADING_BURN_H
#define SANDTABLE_SHADING_BURN_H

#include "shading/instance.h"
#include "shading/noise.h"

// Noise that is wrapped round an upright plant, with `across` cells to a radius and `upwards` cells up one.
FN real plant_noise(real3 place, float across, float upwards, real seed, float drift) {
    return plane_noise((place.x + 0.7f * place.z) * across + seed,
                       place.y * upwards + (place.z - 0.7f * place.x) * (0.5f * across) - drift + 7.0f * seed)
        .value;
}

STRUCT(Fire) {
    real charred; // From 0 to 1.
    real3 light;
};

// `depth` is how far the point lies below the front, in radii. Each octave drifts by whole periods as `drift` does.
FN Fire find_fire(real3 place, real depth, whole4 look, float drift) {
    real burn = instance_burn(look);
    real seed = instance_seed(look);
    real grain = plant_noise(place, 13.0f, 13.0f, seed, 0.0f);
    real tongues = 0.62f * plant_noise(place, 6.0f, 2.2f, seed, drift) +
                   0.38f * plant_noise(place, 13.0f, 6.0f, seed, 3.0f * drift);
    real reached = depth + 0.7f * (tongues - 0.5f);
    real flame = smoothstep(0.0f, 0.08f, reached) * saturate(1.15f - 1.1f * depth) * (0.15f + 1.3f * tongues);
    real embers = smoothstep(0.62f, 0.9f, grain) * saturate(4.0f * depth) * (0.2f + 0.8f * tongues);
    real heat = max(flame, embers) * smoothstep(0.0f, 0.06f, burn) * smoothstep(0.0f, 0.3f, 1.0f - burn);

    Fire fire;
    fire.charred = smoothstep(-0.25f, 0.15f, depth + 0.25f * (grain - 0.5f)) * saturate(16.0f * burn);
    // Like a black body, it goes from red through orange to yellow as it brightens.
    real squared = heat * heat;
    fire.light = make3(3.2f * squared, 0.8f * squared * heat, 0.09f * squared * squared);
    return fire;
}

// False where a cut-out leaf has burnt away.
FN mask survives_burn(real3 place, whole4 look) {
    return plant_noise(place, 9.0f, 9.0f, instance_seed(look), 0.0f) >= 1.3f * instance_burn(look) - 0.7f;
}

#endif
