// The whole of shading one fragment, opaque or blended.
#ifndef SANDTABLE_SHADING_SHADE_H
#define SANDTABLE_SHADING_SHADE_H

#include "shading/ambient.h"
#include "shading/debug.h"
#include "shading/distance_fog.h"
#include "shading/fog.h"
#include "shading/ground_paint.h"
#include "shading/lights.h"
#include "shading/looks.h"
#include "shading/occluded.h"
#include "shading/sun_masked.h"
#include "shading/terrain.h"
#include "shading/water.h"

// NaN becomes 0.
FN real storable(real radiance) {
    return choose(radiance > 0.0f, min(radiance, MAX_RADIANCE), 0.0f);
}

// Premultiplied radiance, and the share of what lies behind that it hides. For `mapped`, see material.h. All
// lanes must lie in the light cell at (column, row). For `lit_samples`, see masked_sunlight().
FN real4 shade(Scene scene, Fragment fragment, int mapped, int column, int row, real lit_samples) {
    Point point = find_point(scene, FRAME(scene).rays, fragment, material_uses(scene, mapped));
    if (FRAME(scene).debug.x == DEBUG_OVERDRAW) {
        return overdraw_layer(scene, point.hit.position);
    }
    real depth = water_depth(scene, point.hit);
    Surface surface;
    if ((TABLE(scene, materials)[mapped].bits.x & MATERIAL_TERRAIN) != 0) {
        surface = find_terrain_surface(scene, point, water_clearness(scene, depth) > 0.0f);
    } else {
        surface = apply_looks(scene, find_surface(scene, point, mapped), point);
    }
    surface = paint_ground(scene, surface, point);
    if (has_occlusion(scene)) {
        real open = ambient_visibility(scene, point.hit, fragment.pixel);
        surface.occlusion = min(surface.occlusion, choose(has_flag(surface.flags, MATERIAL_BLENDED), 1.0f, open));
    }
    real masked =
        masked_sunlight(scene, point.hit, fragment.pixel, has_flag(surface.flags, MATERIAL_BLENDED), lit_samples);
    if (any_lane(depth > 0.0f)) {
        real known = known_depth(scene, point.hit, depth);
        point.hit = rise_to_water(point.hit, depth);
        surface = submerge(scene, light_if_wet(surface, depth > 0.0f), point.hit, known);
    }

    real3 radiance = surface.base_color;
    mask lit = negate(has_flag(surface.flags, MATERIAL_UNLIT));
    if (any_lane(lit)) {
        Brdf brdf = make_brdf(surface.normal, point.hit.to_eye, surface.base_color, surface.metallic,
                              surface.roughness, FRAME(scene).style);
        brdf.normal_variance = point.normal_variance;
        brdf.relief = surface.relief;
        mask receives_shadow = either(has_flag(point.look.y, INSTANCE_RECEIVES_SHADOW), depth > 0.0f);
        real most_sun = min(surface.baked.w, choose(receives_shadow, masked, 1.0f));
        Ambient ambient = find_ambient(scene, brdf);
        if ((TABLE(scene, materials)[mapped].bits.y & (1 << MAP_LIGHT)) != 0) {
            ambient = bake_ambient(ambient, xyz(surface.baked));
        }
        real3 reflected = add3(surface.emissive, reflect_ambient(ambient, brdf, surface.occlusion));
        reflected = add3(reflected, reflect_directional_lights(scene, brdf, point.hit, receives_shadow, most_sun));
        reflected = add3(reflected, reflect_local_lights(scene, brdf, point.hit.position, column, row));
        radiance = choose3(lit, reflected, radiance);
    }

    radiance = apply_distance_fog(scene, radiance, choose(has_flag(surface.flags, MATERIAL_ADDITIVE), 0.0f, 1.0f),
                                  point.hit.position, point.hit.to_eye);
    if (FRAME(scene).debug.x != 0) {
        radiance = debug_radiance(scene, radiance, point);
    }
    // Bounded first, or fog could not black it out.
    radiance = apply_fog(scene, make3(storable(radiance.x), storable(radiance.y), storable(radiance.z)),
                         point.hit.position);
    real alpha = choose(has_flag(surface.flags, MATERIAL_BLENDED), surface.alpha, 1.0f);
    return make4(radiance.x * alpha, radiance.y * alpha, radiance.z * alpha,
                 choose(has_flag(surface.flags, MATERIAL_ADDITIVE), 0.0f, alpha));
}

#endif
