// Rasterises one triangle for one sample a thread: for depths, or for the numbers of the triangles that have those
// depths.
#version 450
#extension GL_GOOGLE_include_directive : require
#define FIRST_TABLE 0
#include "gpu/shaders/fine.glsl"
#include "shading/edges.h"
#include "shading/stealth.h"

#define THREADS (GROUP_SIZE * GROUP_SIZE)

// A triangle whose box has more pixels than this is walked by the whole group, rather than keep it waiting.
#define MAX_OWN_PIXELS 48

// Edge functions are set up anew for each square of this side, within which they cannot overflow.
#define SQUARE 64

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
    vec3 a, b, c;
    ivec2 first, end;
    int first_row; // Of its plane.
    int number, stealth;
};

shared Job large_jobs[THREADS];
shared int large_count;

// Triangles that share a corner must get the same bits for it, or cracks open.
vec4 project(Instance instance, int vertex, int view, int plane) {
    precise vec3 posed = posed_position(instance, vertex, unpack_position(vertices[vertex].position_normal));
    precise vec3 point = pose_point(make_pose(instance.row_x, instance.row_y, instance.row_z), posed);
    precise vec4 screen =
        vec4(apply(pass.screen_rows[4 * view], point), apply(pass.screen_rows[4 * view + 1], point),
             apply(pass.screen_rows[4 * view + 2], point), apply(pass.screen_rows[4 * view + 3], point));
    precise vec3 divided = screen.xyz * (1.0 / screen.w);
    vec3 snapped = vec3(roundEven(divided.xy * SUBPIXELS) / SUBPIXELS, divided.z);
    return vec4(corner_for_sample(snapped, int(pass.limits.z), plane), screen.w);
}

// There is either one view or one sample, so each has a plane of its own.
bool set_up(int number, int plane, out Job job) {
    Numbered found = find_numbered(number);
    Instance instance = instances[found.instance];
    ivec4 corners = triangles[found.triangle].corners_material;
    int view = found.batch.facing_view.y;
    vec4 a = project(instance, corners.x, view, plane);
    vec4 b = project(instance, corners.y, view, plane);
    vec4 c = project(instance, corners.z, view, plane);
    Span across = pixel_span(a.x, b.x, c.x, pass.size_step.x, 0.0);
    Span down = pixel_span(a.y, b.y, c.y, pass.size_step.y, 0.0);
    job = Job(a.xyz, b.xyz, c.xyz, ivec2(across.first, down.first), ivec2(across.last, down.last) + 1,
              (view + plane) * PLANE_ROWS(pass.size_step.y), number, INSTANCE_STEALTH(instance.look.y));
    // A triangle this small that has a corner behind the eye cannot reach the near plane.
    return min(min(a.w, b.w), c.w) > 0.0 && min(min(a.z, b.z), c.z) <= pass.limits.x &&
           may_cover(a.xyz, b.xyz, c.xyz, across, down, float(found.batch.facing_view.x));
}

int edge_at(Edge edge, ivec2 at) {
    return edge.value + at.x * edge.dx + at.y * edge.dy;
}

// Whether a box from the origin to `last` lies wholly outside.
bool misses(Edge edge, ivec2 last) {
    return edge_at(edge, ivec2(edge.dx > 0 ? last.x : 0, edge.dy > 0 ? last.y : 0)) < 0;
}

void plot(Job job, Scan scan, ivec2 origin, ivec2 at) {
    if ((edge_at(scan.ab, at) | edge_at(scan.bc, at) | edge_at(scan.ca, at)) < 0) {
        return;
    }
    ivec2 pixel = origin + at + ivec2(0, job.first_row);
    precise float depth = scan.depth + scan.depth_dy * at.y + scan.depth_dx * at.x;
    if (depth > 0.0 && depth <= pass.limits.x && survives_stealth(pixel.x, pixel.y, job.stealth)) {
        int index = pixel.y * pass.size_step.x + pixel.x;
        if (pass.size_step.z == FINE_DEPTHS) {
            atomicMax(depths[index], floatBitsToInt(depth));
        } else if (depths[index] == floatBitsToInt(depth)) {
            atomicMax(numbers[index], job.number);
        }
    }
}

void walk_square(Job job, ivec2 origin, ivec2 start, int stride) {
    Scan scan = set_up_scan(job.a, job.b, job.c, origin.x, origin.y);
    ivec2 last = min(job.end - origin, SQUARE) - 1;
    if (!scan.has_area || misses(scan.ab, last) || misses(scan.bc, last) || misses(scan.ca, last)) {
        return;
    }
    for (int y = start.y; y <= last.y; y += stride) {
        for (int x = start.x; x <= last.x; x += stride) {
            plot(job, scan, origin, ivec2(x, y));
        }
    }
}

void walk_together(Job job) {
    for (int y = job.first.y; y < job.end.y; y += SQUARE) {
        for (int x = job.first.x; x < job.end.x; x += SQUARE) {
            walk_square(job, ivec2(x, y), ivec2(gl_LocalInvocationID.xy), GROUP_SIZE);
        }
    }
}

void main() {
    if (gl_LocalInvocationIndex == 0) {
        large_count = 0;
    }
    barrier();
    uint group = gl_WorkGroupID.y * FINE_GROUPS_ACROSS + gl_WorkGroupID.x;
    int number = pass.batches_numbers.z + int(group * THREADS + gl_LocalInvocationIndex);
    Job job;
    if (number < pass.batches_numbers.w && set_up(number, int(gl_WorkGroupID.z), job)) {
        if ((job.end.x - job.first.x) * (job.end.y - job.first.y) <= MAX_OWN_PIXELS) {
            walk_square(job, job.first, ivec2(0), 1);
        } else {
            large_jobs[atomicAdd(large_count, 1)] = job;
        }
    }
    barrier();
    for (int index = 0; index < large_count; index++) {
        walk_together(large_jobs[index]);
    }
}
