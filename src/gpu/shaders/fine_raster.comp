// Rasterises one triangle a thread: for depths, or for the numbers of the triangles that have those depths.
#version 450
#extension GL_GOOGLE_include_directive : require
#define FIRST_TABLE 0
#include "gpu/shaders/fine.glsl"
#include "shading/edges.h"
#include "shading/stealth.h"

#define THREADS (GROUP_SIZE * GROUP_SIZE)

// A triangle whose box has more pixels than this is walked by the whole group, rather than keep it waiting.
#define MAX_OWN_PIXELS 48

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = 0, binding = 2, std430) readonly buffer Vertices {
    Vertex vertices[];
};

layout(set = 0, binding = 3, std430) readonly buffer Triangles {
    Triangle triangles[];
};

layout(set = 0, binding = 4, std430) readonly buffer Instances {
    Instance instances[];
};
layout(set = 0, binding = 5, std430) readonly buffer Bones {
    Bone bones[];
};

#include "gpu/shaders/skin.glsl"

// Depths are not negative, so their bits sort as they do.
layout(set = 1, binding = 0, std430) buffer Depths {
    int depths[];
};

layout(set = 1, binding = 1, std430) buffer Numbers {
    int numbers[];
};

struct Job {
    Scan scan;
    ivec2 origin, size;
    int number, stealth;
};

shared Job large_jobs[THREADS];
shared int large_counts[MAX_SAMPLES];

// Triangles that share a corner must get the same bits for it, or cracks open.
vec4 project(Instance instance, int vertex, int view) {
    precise vec3 posed = posed_position(instance, vertex, unpack_position(vertices[vertex].position_normal));
    precise vec3 point = pose_point(make_pose(instance.row_x, instance.row_y, instance.row_z), posed);
    precise vec4 screen =
        vec4(apply(pass.screen_rows[4 * view], point), apply(pass.screen_rows[4 * view + 1], point),
             apply(pass.screen_rows[4 * view + 2], point), apply(pass.screen_rows[4 * view + 3], point));
    precise vec3 divided = screen.xyz * (1.0 / screen.w);
    return vec4(roundEven(divided.xy * SUBPIXELS) / SUBPIXELS, divided.z, screen.w);
}

struct Projected {
    vec3 a, b, c;
    int view, facing, number, stealth;
};

bool project_triangle(int number, out Projected triangle) {
    Numbered found = find_numbered(number);
    Instance instance = instances[found.instance];
    ivec4 corners = triangles[found.triangle].corners_material;
    int view = found.batch.facing_view.y;
    vec4 a = project(instance, corners.x, view);
    vec4 b = project(instance, corners.y, view);
    vec4 c = project(instance, corners.z, view);
    triangle =
        Projected(a.xyz, b.xyz, c.xyz, view, found.batch.facing_view.x, number, INSTANCE_STEALTH(instance.look.y));
    // A triangle this small that has a corner behind the eye cannot reach the near plane.
    return min(min(a.w, b.w), c.w) > 0.0 && min(min(a.z, b.z), c.z) <= pass.limits.x;
}

// There is either one view or one sample, so each has a plane of its own.
bool set_up(Projected triangle, int samples, int i, out Job job) {
    vec3 a = corner_for_sample(triangle.a, samples, i);
    vec3 b = corner_for_sample(triangle.b, samples, i);
    vec3 c = corner_for_sample(triangle.c, samples, i);
    Span across = pixel_span(a.x, b.x, c.x, pass.size_step.x, 0.0);
    Span down = pixel_span(a.y, b.y, c.y, pass.size_step.y, 0.0);
    if (!may_cover(a, b, c, across, down, float(triangle.facing))) {
        return false;
    }
    ivec2 first = ivec2(across.first, down.first);
    job = Job(set_up_scan(a, b, c, first.x, first.y),
              first + ivec2(0, (triangle.view + i) * PLANE_ROWS(pass.size_step.y)),
              ivec2(across.last, down.last) - first + 1, triangle.number, triangle.stealth);
    return job.scan.has_area;
}

int edge_at(Edge edge, ivec2 at) {
    return edge.value + at.x * edge.dx + at.y * edge.dy;
}

void plot(Job job, ivec2 at) {
    if ((edge_at(job.scan.ab, at) | edge_at(job.scan.bc, at) | edge_at(job.scan.ca, at)) < 0) {
        return;
    }
    ivec2 pixel = job.origin + at;
    precise float depth = job.scan.depth + job.scan.depth_dy * at.y + job.scan.depth_dx * at.x;
    if (depth > 0.0 && depth <= pass.limits.x && survives_stealth(pixel.x, pixel.y, job.stealth)) {
        int index = pixel.y * pass.size_step.x + pixel.x;
        if (pass.size_step.z == FINE_DEPTHS) {
            atomicMax(depths[index], floatBitsToInt(depth));
        } else if (depths[index] == floatBitsToInt(depth)) {
            atomicMax(numbers[index], job.number);
        }
    }
}

void walk(Job job, ivec2 start, int stride) {
    for (int y = start.y; y < job.size.y; y += stride) {
        for (int x = start.x; x < job.size.x; x += stride) {
            plot(job, ivec2(x, y));
        }
    }
}

void main() {
    uint group = gl_WorkGroupID.y * FINE_GROUPS_ACROSS + gl_WorkGroupID.x;
    int number = pass.batches_numbers.z + int(group * THREADS + gl_LocalInvocationIndex);
    Projected triangle;
    bool drawn = number < pass.batches_numbers.w && project_triangle(number, triangle);
    int samples = int(pass.limits.z);
    for (int i = 0; i < samples; i++) {
        if (gl_LocalInvocationIndex == 0) {
            large_counts[i] = 0;
        }
        barrier();
        Job job;
        if (drawn && set_up(triangle, samples, i, job)) {
            if (job.size.x * job.size.y <= MAX_OWN_PIXELS) {
                walk(job, ivec2(0), 1);
            } else {
                large_jobs[atomicAdd(large_counts[i], 1)] = job;
            }
        }
        barrier();
        for (int index = 0; index < large_counts[i]; index++) {
            walk(large_jobs[index], ivec2(gl_LocalInvocationID.xy), GROUP_SIZE);
        }
    }
}
