// All that is painted onto the ground before it is lit: decals, and zones over them.
#ifndef SANDTABLE_SHADING_GROUND_PAINT_H
#define SANDTABLE_SHADING_GROUND_PAINT_H

#include "shading/decals.h"
#include "shading/zones.h"

FN Surface paint_ground(Scene scene, Surface surface, Point point) {
    mask on_ground = has_flag(point.look.y, INSTANCE_GROUND);
    if (FRAME(scene).decals.bins.x > 0 && any_lane(on_ground)) {
        surface = apply_decals(scene, surface, point.hit, on_ground);
    }
    if (FRAME(scene).decals.zone_grid.z > 0 && any_lane(on_ground)) {
        Stain stain = find_stain(scene, point.hit.position.x, point.hit.position.z,
                                 level_pixel_size(scene, point.hit), on_ground);
        surface.base_color = add_scaled3(stain.color, surface.base_color, stain.kept);
        surface.emissive = add_scaled3(stain.glow, surface.emissive, stain.kept);
    }
    return surface;
}

#endif
