// What the vertex shaders share: their inputs, and putting a vertex in its place.
#include "gpu/shaders/interface.h"

layout(location = 0) in vec3 position;
layout(location = 1) in int entry;
layout(location = 2) in int vertex;

layout(set = 0, binding = 0, std430) readonly buffer Instances {
    Instance instances[];
};
layout(set = 0, binding = 1, std430) readonly buffer Vertices {
    Vertex vertices[];
};
layout(set = 0, binding = 2, std430) readonly buffer Bones {
    Bone bones[];
};

#include "gpu/shaders/skin.glsl"

layout(set = 1, binding = 0, std140) uniform View {
    vec4 clip_from_world[4]; // Rows.
};

// Opaque and masked parts of one mesh are drawn by different pipelines, and must meet without cracks.
invariant gl_Position;

void place_vertex() {
    Instance instance = instances[entry & ENTRY_INSTANCE];
    vec3 point = pose_point(make_pose(instance.row_x, instance.row_y, instance.row_z),
                            posed_position(instance, vertex, position));
    gl_Position = vec4(apply(clip_from_world[0], point), apply(clip_from_world[1], point),
                       apply(clip_from_world[2], point), apply(clip_from_world[3], point));
}
