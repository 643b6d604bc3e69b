// From a pixel and the two ids in the visibility buffer back to a point on a triangle. Meeting the pixel's ray with
// the triangle (Burns and Hunt, "The Visibility Buffer", 2013) is perspective-correct, and knows nothing of
// clipping.
#ifndef SANDTABLE_SHADING_GEOMETRY_H
#define SANDTABLE_SHADING_GEOMETRY_H

#include "shading/scene.h"
#include "shading/skin.h"

// What a rasteriser hands to shading.
STRUCT(Fragment) {
    real2 pixel; // Its centre, from the target's top left corner.
    whole instance, triangle;
};

// A value at a triangle's second and third corners counts by x and y, and at its first by the rest.
FN real interpolate(real a, real b, real c, real2 weights) {
    return a + (b - a) * weights.x + (c - a) * weights.y;
}

FN real3 interpolate3(real3 a, real3 b, real3 c, real2 weights) {
    return add_scaled3(add_scaled3(a, sub3(b, a), weights.x), sub3(c, a), weights.y);
}

// Each corner's direction is normalised first, so that a stretched instance equals a stretched mesh.
FN real3 interpolate_direction(Pose pose, real3 a, real3 b, real3 c, real2 weights) {
    return interpolate3(rough_normalize3(pose_vector(pose, a)), rough_normalize3(pose_vector(pose, b)),
                        rough_normalize3(pose_vector(pose, c)), weights);
}

STRUCT(Hit) {
    real3 position;
    real3 to_eye;
    real3 face_normal; // On the eye's side.
    mask clockwise;    // As the eye sees the corners.
    real2 weights, weights_dx, weights_dy;
};

FN real3 across_pixels(float4 at_corner, float4 dx, float4 dy, real2 pixel) {
    return add_scaled3(add_scaled3(xyz(at_corner), xyz(dx), pixel.x), xyz(dy), pixel.y);
}

FN Hit intersect(Rays rays, real2 pixel, real3 corner, real3 edge_1, real3 edge_2) {
    real3 origin = across_pixels(rays.origin, rays.origin_dx, rays.origin_dy, pixel);
    real3 direction = across_pixels(rays.direction, rays.direction_dx, rays.direction_dy, pixel);

    real3 area = cross3(edge_1, edge_2);
    real inverse_area = inversesqrt(max(dot3(area, area), 1e-36f));
    real3 normal = scale3(area, inverse_area);
    real approach = dot3(direction, normal);
    real inverse_approach = 1.0f / choose(abs(approach) < 1e-8f, 1e-8f, approach);
    real travel = dot3(sub3(corner, origin), normal) * inverse_approach;
    real3 offset = sub3(add_scaled3(origin, direction, travel), corner);

    real3 gradient_1 = scale3(cross3(edge_2, normal), inverse_area);
    real3 gradient_2 = scale3(cross3(normal, edge_1), inverse_area);
    real2 weights = make2(saturate(dot3(gradient_1, offset)), saturate(dot3(gradient_2, offset)));

    // A neighbouring ray's point leaves the plane. Tilting the gradients slides it back along its ray.
    gradient_1 = add_scaled3(gradient_1, normal, -dot3(gradient_1, direction) * inverse_approach);
    gradient_2 = add_scaled3(gradient_2, normal, -dot3(gradient_2, direction) * inverse_approach);
    real3 step_x = add_scaled3(xyz(rays.origin_dx), xyz(rays.direction_dx), travel);
    real3 step_y = add_scaled3(xyz(rays.origin_dy), xyz(rays.direction_dy), travel);

    // Rasterisers snap corners to a grid, so a sliver can own a pixel whose ray misses it by many times its width.
    real inside = 1.0f / max(weights.x + weights.y, 1.0f);

    Hit hit;
    hit.weights = make2(weights.x * inside, weights.y * inside);
    hit.weights_dx = make2(dot3(gradient_1, step_x), dot3(gradient_2, step_x));
    hit.weights_dy = make2(dot3(gradient_1, step_y), dot3(gradient_2, step_y));
    hit.position = add_scaled3(add_scaled3(corner, edge_1, hit.weights.x), edge_2, hit.weights.y);
    hit.to_eye = scale3(normalize3(direction), -1.0f);
    hit.clockwise = approach > 0.0f;
    hit.face_normal = scale3(normal, choose(hit.clockwise, -1.0f, 1.0f));
    return hit;
}

// In metres, on a level surface at the hit: the side of a square with the pixel's area.
FN real level_pixel_size(Scene scene, Hit hit) {
    real3 step_across = add_scaled3(xyz(FRAME(scene).rays.origin_dx), xyz(FRAME(scene).rays.direction_dx),
                                    dot3(xyz(FRAME(scene).forward), hit.position));
    return sqrt(dot3(step_across, step_across) / max(hit.to_eye.y, 0.01f));
}

// Of what interpolate_direction() gives, under a filter whose deviation is a third of a pixel. Bounded, since
// slivers at an outline have steep gradients.
FN real direction_variance(Pose pose, real3 a, real3 b, real3 c, Hit hit) {
    real3 first = rough_normalize3(pose_vector(pose, a));
    real3 dx = sub3(interpolate_direction(pose, a, b, c, hit.weights_dx), first);
    real3 dy = sub3(interpolate_direction(pose, a, b, c, hit.weights_dy), first);
    return min(0.125f * (dot3(dx, dx) + dot3(dy, dy)), 0.1f);
}

FN Footprint interpolate_uv(whole4 a, whole4 b, whole4 c, Hit hit) {
    real2 first = make2(as_real(a.x), as_real(a.y));
    real2 edge_1 = make2(as_real(b.x) - first.x, as_real(b.y) - first.y);
    real2 edge_2 = make2(as_real(c.x) - first.x, as_real(c.y) - first.y);
    Footprint footprint;
    footprint.uv = make2(first.x + edge_1.x * hit.weights.x + edge_2.x * hit.weights.y,
                         first.y + edge_1.y * hit.weights.x + edge_2.y * hit.weights.y);
    footprint.dx = make2(edge_1.x * hit.weights_dx.x + edge_2.x * hit.weights_dx.y,
                         edge_1.y * hit.weights_dx.x + edge_2.y * hit.weights_dx.y);
    footprint.dy = make2(edge_1.x * hit.weights_dy.x + edge_2.x * hit.weights_dy.y,
                         edge_1.y * hit.weights_dy.x + edge_2.y * hit.weights_dy.y);
    return footprint;
}

FN real4 interpolate_color(whole a, whole b, whole c, real2 weights) {
    if (!any_lane((a & b & c) != -1)) {
        return make4(1.0f, 1.0f, 1.0f, 1.0f);
    }
    real4 first = unpack_color(a);
    real4 second = unpack_color(b);
    real4 third = unpack_color(c);
    real3 color = interpolate3(xyz(first), xyz(second), xyz(third), weights);
    return make4(color.x, color.y, color.z, interpolate(first.w, second.w, third.w, weights));
}

// A fragment's vertex and instance data, interpolated and in the world.
STRUCT(Point) {
    Hit hit;
    real3 normal;         // Of unit length, on the front side.
    real normal_variance; // Of that, over the pixel. Set under an environment map only.
    real3 mesh_position;  // In the mesh's own space, as it is stored, so that a pattern moves with its part.
    real mesh_height;     // In that space, but posed.
    real3 tangent;        // Set for normal-mapped materials only.
    real handedness;
    real4 color;
    Footprint uv, second_uv;
    mask back_face;
    whole material;
    whole4 look;
};

// How far dents have turned a triangle's normal. Adding it to smooth normals gives the facets of crumpled metal.
FN real3 dent_tilt(Pose pose, Deformed first, Deformed second, Deformed third) {
    real3 edge_1 = sub3(second.position, first.position);
    real3 edge_2 = sub3(third.position, first.position);
    real3 intact = cross3(sub3(edge_1, sub3(second.dent, first.dent)), sub3(edge_2, sub3(third.dent, first.dent)));
    Pose cofactors = pose_cofactors(pose);
    return sub3(normalize3(pose_vector(cofactors, cross3(edge_1, edge_2))),
                normalize3(pose_vector(cofactors, intact)));
}

// Beside the bits of MaterialRecord.bits.y.
#define USES_SECOND_UV (1 << MAP_COUNT)

// `uses` says which maps the lanes' materials have, so that what none needs is skipped.
FN Point find_point(Scene scene, Rays rays, Fragment fragment, int uses) {
    LOCATE(Instance, instance, TABLE(scene, instances), fragment.instance);
    LOCATE(Triangle, triangle, TABLE(scene, triangles), fragment.triangle);
    whole4 corners = wholes(triangle, corners_material);
    LOCATE(Vertex, vertex_a, TABLE(scene, vertices), corners.x);
    LOCATE(Vertex, vertex_b, TABLE(scene, vertices), corners.y);
    LOCATE(Vertex, vertex_c, TABLE(scene, vertices), corners.z);

    Point point;
    point.material = corners.w;
    point.look = wholes(instance, look);
    Pose pose = make_pose(reals(instance, row_x), reals(instance, row_y), reals(instance, row_z));
    real mirror = choose(has_flag(point.look.y, INSTANCE_MIRRORED), -1.0f, 1.0f);

    whole4 a = wholes(vertex_a, uv_tangent_color);
    whole4 b = wholes(vertex_b, uv_tangent_color);
    whole4 c = wholes(vertex_c, uv_tangent_color);
    Deformed stored_a = stored_vertex(wholes(vertex_a, position_normal), a);
    Deformed stored_b = stored_vertex(wholes(vertex_b, position_normal), b);
    Deformed stored_c = stored_vertex(wholes(vertex_c, position_normal), c);
    Deformed first = stored_a;
    Deformed second = stored_b;
    Deformed third = stored_c;
    whole4 palette = wholes(instance, palette);
    if (any_lane(is_posed(palette))) {
        first = deform(scene, palette, corners.x);
        second = deform(scene, palette, corners.y);
        third = deform(scene, palette, corners.z);
    }
    point.hit = intersect(rays, fragment.pixel, pose_point(pose, first.position),
                          pose_vector(pose, sub3(second.position, first.position)),
                          pose_vector(pose, sub3(third.position, first.position)));
    real2 weights = point.hit.weights;
    point.mesh_position = interpolate3(stored_a.position, stored_b.position, stored_c.position, weights);
    point.mesh_height = interpolate(first.position.y, second.position.y, third.position.y, weights);
    point.back_face = choose(point.hit.clockwise, mirror, -mirror) > 0.0f;
    real3 normal = interpolate_direction(pose_cofactors(pose), first.normal, second.normal, third.normal, weights);
    if (any_lane(is_dented(palette))) {
        normal = choose3(is_dented(palette), add3(normal, dent_tilt(pose, first, second, third)), normal);
    }
    point.normal = normalize3(scale3(normal, mirror));
    point.normal_variance = wide(0.0f);
    if (has_environment_map(scene)) {
        point.normal_variance =
            direction_variance(pose_cofactors(pose), first.normal, second.normal, third.normal, point.hit);
    }

    point.color = interpolate_color(a.w, b.w, c.w, weights);
    point.uv = interpolate_uv(a, b, c, point.hit);
    point.handedness = choose(a.z < 0, -mirror, mirror);
    point.tangent = all3(0.0f);
    if ((uses & (1 << MAP_NORMAL)) != 0) {
        point.tangent = interpolate_direction(pose, first.tangent, second.tangent, third.tangent, weights);
    }
    point.second_uv = point.uv;
    if ((uses & USES_SECOND_UV) != 0) {
        point.second_uv = interpolate_uv(wholes(vertex_a, second_uv), wholes(vertex_b, second_uv),
                                         wholes(vertex_c, second_uv), point.hit);
    }
    return point;
}

#endif
