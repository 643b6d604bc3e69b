// What image passes need to know of the geometry, worked out from the visibility buffer.
#ifndef SANDTABLE_SHADING_SURVEY_H
#define SANDTABLE_SHADING_SURVEY_H

#include "shading/facets.h"
#include "shading/geometry.h"

FN real4 background_facet(void) {
    return pack_facet(wide(FARTHEST_FACET), make3(0.0f, 0.0f, -1.0f));
}

FN real4 survey_facet(Scene scene, Fragment fragment) {
    Hit hit = find_point(scene, FRAME(scene).rays, fragment, 0).hit;
    FacetConstants facet = FRAME(scene).facet;
    return pack_facet(apply(facet.depth_row, hit.position),
                      make3(dot3(xyz(facet.right), hit.face_normal), dot3(xyz(facet.down), hit.face_normal),
                            dot3(xyz(FRAME(scene).forward), hit.face_normal)));
}

// In pixels of the finished picture. `w` is 1 for a point, and 0 for a direction.
FN real2 project_to_picture(Projection projection, real3 point, float w) {
    real depth = max(dot3(xyz(projection.row_w), point) + projection.row_w.w * w, 1e-20f);
    return make2((dot3(xyz(projection.row_x), point) + projection.row_x.w * w) / depth,
                 (dot3(xyz(projection.row_y), point) + projection.row_y.w * w) / depth);
}

FN real4 pack_motion(Scene scene, real3 now, real3 earlier, float w, real depth, real key) {
    real2 to = project_to_picture(FRAME(scene).projection, now, w);
    real2 from = project_to_picture(FRAME(scene).earlier_projection, earlier, w);
    return make4(clamp(from.x - to.x, -3e4f, 3e4f), clamp(from.y - to.y, -3e4f, 3e4f), clamp(depth, -3e4f, 3e4f),
                 key);
}

// See shading/temporal.h. It needs a table `earlier`, which has each instance as it was in the last frame.
FN real4 survey_motion(Scene scene, Fragment fragment) {
    Point point = find_point(scene, FRAME(scene).rays, fragment, 0);
    LOCATE(Instance, instance, TABLE(scene, earlier), fragment.instance);
    whole4 palette = wholes(instance, palette);
    real3 position = point.mesh_position;
    if (any_lane(is_posed(palette))) {
        LOCATE(Triangle, triangle, TABLE(scene, triangles), fragment.triangle);
        whole4 corners = wholes(triangle, corners_material);
        position =
            interpolate3(deform(scene, palette, corners.x).position, deform(scene, palette, corners.y).position,
                         deform(scene, palette, corners.z).position, point.hit.weights);
    }
    Pose pose = make_pose(reals(instance, row_x), reals(instance, row_y), reals(instance, row_z));
    return pack_motion(scene, point.hit.position, pose_point(pose, position), 1.0f,
                       apply(FRAME(scene).facet.depth_row, point.hit.position), to_real(wholes(instance, look).x));
}

FN real4 standing_motion(Scene scene, real3 position) {
    return pack_motion(scene, position, add3(position, xyz(FRAME(scene).eye_travel)), 1.0f,
                       apply(FRAME(scene).facet.depth_row, position), wide(0.0f));
}

// The sky moves as the camera turns. Without perspective it is one colour, and may as well stay.
FN real4 background_motion(Scene scene, real2 pixel) {
    Rays rays = FRAME(scene).rays;
    real3 direction = across_pixels(rays.direction, rays.direction_dx, rays.direction_dy, pixel);
    if (FRAME(scene).projection.row_w.w != 0.0f) {
        return make4(0.0f, 0.0f, MAX_RADIANCE, 0.0f);
    }
    return pack_motion(scene, direction, direction, 0.0f, wide(MAX_RADIANCE), wide(0.0f));
}

#endif
