// Plants sway when they are large on screen, and dwindle away when they are small. Both change only an instance's
// transform, so shadows and picking follow. Neither asks whether the plant is a ghost: a remembered tree that
// stood still would give away that it has been felled.
#pragma once

#include "frame/lens.h"
#include "world/world.h"

#include <sandtable/renderer.h>

// The wind and the quality, worked out for one frame.
typedef struct PlantRule {
    const Lens *lens;
    sand_Wind wind; // Its direction has unit length.
    double time;
    float size_scale; // Of sizes in pixels, for the bias. Infinite without levels of detail.
    float sway_size;
} PlantRule;

PlantRule sand_plant_rule(const sand_Wind *wind, double time, const Lens *lens, const sand_Quality *quality);

static inline bool sand_is_plant(const Object *object) {
    return (object->sway | object->vanish_size) != 0;
}

bool sand_plant_sways(const PlantRule *rule, const Object *object, Vec3 center, float radius);

// These two take the object's transform, and its bounding sphere at rest.

// The radius that holds it at any time, or 0 if it has vanished.
float sand_plant_radius(const PlantRule *rule, const Object *object, const Affine *transform, Vec3 center,
                        float radius, float posed_radius);

Affine sand_plant_transform(const PlantRule *rule, const Object *object, Affine transform, Vec3 center,
                            float radius);
