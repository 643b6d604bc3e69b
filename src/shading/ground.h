// The ground as a surface to paint on, whose coordinates are the world's x and z.
#ifndef SANDTABLE_SHADING_GROUND_H
#define SANDTABLE_SHADING_GROUND_H

#include "shading/geometry.h"

// A neighbouring ray's point, slid along that ray into the hit's plane. Grazing angles are bounded, or one pixel on
// a ridge would span the whole map.
FN real2 step_over_ground(Hit hit, real3 step_taken) {
    real slide = dot3(step_taken, hit.face_normal) / max(dot3(hit.to_eye, hit.face_normal), 0.1f);
    return make2(step_taken.x - hit.to_eye.x * slide, step_taken.z - hit.to_eye.z * slide);
}

FN Footprint ground_footprint(Scene scene, Hit hit) {
    real depth = dot3(xyz(FRAME(scene).forward), hit.position);
    Rays rays = FRAME(scene).rays;
    Footprint footprint;
    footprint.uv = make2(hit.position.x, hit.position.z);
    footprint.dx = step_over_ground(hit, add_scaled3(xyz(rays.origin_dx), xyz(rays.direction_dx), depth));
    footprint.dy = step_over_ground(hit, add_scaled3(xyz(rays.origin_dy), xyz(rays.direction_dy), depth));
    return footprint;
}

// A vector's parts along a unit axis and across it.
FN real2 along_axis(real2 vector, real2 axis) {
    return make2(vector.x * axis.x + vector.y * axis.y, vector.y * axis.x - vector.x * axis.y);
}

#endif
