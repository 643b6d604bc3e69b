// From the sighted cues to a frame's particles, debris and lights, within the budget.
#pragma once

#include "frame/effects/particles.h"
#include "world/sight_filter.h"

// Zeroed is empty.
typedef struct EffectScene {
    ARRAY(Playing) playing; // With gaps. `ranking` names those that may be in view.
    Sorter ranking;
    Jets jets;
    Particles particles;
    ARRAY(Object) pieces;
    ARRAY(Sighting) debris; // Of the pieces.
    ARRAY(sand_Light) lights;
    uint32_t shown; // Cues.
} EffectScene;

// Also adds the lights to `sighted`.
sand_Status sand_effect_scene_build(EffectScene *scene, const World *world, Sighted *sighted, const Lens *lens,
                                    const sand_Quality *quality);
void sand_effect_scene_free(EffectScene *scene, Memory *memory);
