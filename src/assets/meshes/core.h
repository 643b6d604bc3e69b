// Finding a box inside each level of a mesh, which lets it hide other things: see Core in assets.h.
#pragma once

#include "assets/meshes/layout.h"

// Sets the core of every level. `vouched` is sand_MeshDesc.occluder, which is taken as it is unless it is empty.
sand_Status sand_cores_find(Layout *layout, Memory *memory, sand_Box vouched);

// A closed surface.
typedef struct Shell {
    const Corners *triangles;
    uint32_t count;
    sand_Box room; // The part of its bounds that may be used.
} Shell;

// A large box that lies inside the shell and its room, or an empty one.
sand_Box sand_shell_box(const Shell *shell);

// 0 for an empty box. In doubles, where no product of floats overflows or vanishes.
static inline double box_volume(sand_Box box) {
    const Vec3 size = vec3_max(vec3_sub(box.max, box.min), (Vec3){0});
    return (double)size.x * size.y * size.z;
}

static inline sand_Box box_intersection(sand_Box a, sand_Box b) {
    return (sand_Box){vec3_max(a.min, b.min), vec3_min(a.max, b.max)};
}

// The low ends of x, y and z, and then the high ones.
static inline float *box_face(sand_Box *box, int side) {
    float *const faces[6] = {&box->min.x, &box->min.y, &box->min.z, &box->max.x, &box->max.y, &box->max.z};
    return faces[side];
}
