// The box, the sphere and the outline of a mesh at rest.
#include "assets/animation/deform.h"
#include "assets/meshes/geometry.h"

static Vec3 position_in(const Deformer *pose, size_t vertex) {
    return pose->palette.x != 0 ? sand_deform_vertex(pose, (int32_t)vertex)
                                : sand_vertex_position(&pose->vertices[vertex]);
}

// It is in the proportions of the bounds, so that a corner's holds as much of each axis.
static Vec3 tip_direction(sand_Box bounds, int tip) {
    const Vec3 half = vec3_max(box_half_size(bounds), (Vec3){1e-20f, 1e-20f, 1e-20f});
    const int cell = tip + (tip >= BOX_DIRECTIONS / 2); // Of a 3x3x3 block, less its middle.
    const int steps[3] = {cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
    return (Vec3){(float)steps[0] / half.x, (float)steps[1] / half.y, (float)steps[2] / half.z};
}

void sand_bounds_find(Mesh *mesh, const Deformer *pose, size_t vertex_count) {
    mesh->bounds = box_empty();
    for (size_t i = 0; i < vertex_count; i++) {
        mesh->bounds = box_include(mesh->bounds, position_in(pose, i));
    }
    Vec3 directions[BOX_DIRECTIONS];
    for (int tip = 0; tip < BOX_DIRECTIONS; tip++) {
        directions[tip] = tip_direction(mesh->bounds, tip);
    }
    float farthest = 0.0f;
    for (size_t i = 0; i < vertex_count; i++) {
        const Vec3 position = position_in(pose, i);
        farthest = float_max(farthest, vec3_distance_squared(position, box_center(mesh->bounds)));
        for (int tip = 0; tip < BOX_DIRECTIONS; tip++) {
            if (i == 0 || vec3_dot(vec3_sub(position, mesh->tips[tip]), directions[tip]) > 0.0f) {
                mesh->tips[tip] = position;
            }
        }
    }
    mesh->radius = sqrtf(farthest);
}
