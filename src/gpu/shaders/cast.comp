// Marks the receivers in the shadows of one batch, a triangle a thread. All marks are alike, so threads may race.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#define RESOURCE_SET 0
#define UNIFORM_SET 2
#define STORAGE_TEXTURES 1
#include "gpu/shaders/scene.glsl"

BIND_TABLE(SCENE_TABLES, int, entries);

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS) uniform utexture2D receivers;

layout(set = UNIFORM_SET, binding = 1, std140) uniform Pass {
    CastConstants pass;
};

#define RECEIVER_CONSTANTS pass.receivers
#define GRID_BINDING 1
#include "gpu/shaders/receivers.glsl"
#include "shading/material.h"

#define THREADS (GROUP_SIZE * GROUP_SIZE)

// A triangle whose box has more cells than this is walked by whole groups: one for each z of the dispatch.
#define MAX_OWN_CELLS 32

// A cell is one of a grid for stencil shadows, and a texel of a plane for planar ones.
struct Job {
    vec3 a, b, c; // Clockwise in sun space. For planar shadows, z is the height above the clearance.
    ivec2 first, last;
    int instance, triangle, stealth;
};

shared Job large_jobs[THREADS];
shared int large_counts[MAX_CASCADES]; // As many as MAX_SAMPLES.

CasterPlane caster_plane(int instance) {
    int at = pass.facing_masked_planes.z + 8 * instance;
    return CasterPlane(intBitsToFloat(ivec4(entries[at], entries[at + 1], entries[at + 2], entries[at + 3])),
                       intBitsToFloat(ivec4(entries[at + 4], entries[at + 5], 0, 0)));
}

// Triangles that share a corner must get the same bits for it, or cracks open.
void place_corner(Instance instance, int vertex, out vec3 in_world, out vec3 in_sun) {
    precise vec3 posed = is_posed(instance.palette) ? deform(THE_SCENE, instance.palette, vertex).position
                                                    : unpack_position(vertices[vertex].position_normal);
    precise vec3 point = pose_point(make_pose(instance.row_x, instance.row_y, instance.row_z), posed);
    precise vec3 turned = to_sun_space(THE_SCENE, point);
    in_world = point;
    in_sun = turned;
}

// False if it casts no shadow.
bool set_up(int number, out Job job, out vec3 corners[3]) {
    int copy = number / pass.triangles_entries.y;
    job.instance = entries[pass.triangles_entries.z + copy];
    job.triangle = pass.triangles_entries.x + number - copy * pass.triangles_entries.y;
    Instance instance = instances[job.instance];
    job.stealth = INSTANCE_STEALTH(instance.look.y);
    vec3 in_sun[3];
    for (int i = 0; i < 3; i++) {
        place_corner(instance, triangles[job.triangle].corners_material[i], corners[i], in_sun[i]);
        if (is_planar()) {
            CasterPlane plane = caster_plane(job.instance);
            vec3 direction = frame.sun_mask.direction_floor.xyz;
            float height = apply(plane.height_row, corners[i]);
            corners[i] -= direction * (height / dot(plane.height_row.xyz, direction));
            in_sun[i].z = height - plane.clearance_slack.x;
        }
    }
    float area = twice_area(in_sun[0], in_sun[1], in_sun[2]);
    job.a = in_sun[0];
    job.b = area > 0.0 ? in_sun[1] : in_sun[2];
    job.c = area > 0.0 ? in_sun[2] : in_sun[1];
    return area != 0.0 && area * pass.facing_masked_planes.x >= 0.0 &&
           (!is_planar() || max(max(job.a.z, job.b.z), job.c.z) > 0.0);
}

// The least and the greatest x and y of the texels whose samples in a plane the flattened corners may cover.
vec4 texel_bounds(vec3 corners[3], int plane) {
    int samples = pass.receivers.samples.x;
    vec2 offset = vec2(SAMPLE_X(samples, plane), SAMPLE_Y(samples, plane));
    vec2 size = vec2(pass.receivers.size_planes_step.xy);
    vec4 bounds = vec4(1e9, 1e9, -1e9, -1e9);
    vec4 inside = vec4(-1.0);
    for (int i = 0; i < 3; i++) {
        float w = apply(pass.screen_rows[3], corners[i]);
        vec2 scaled =
            (vec2(apply(pass.screen_rows[0], corners[i]), apply(pass.screen_rows[1], corners[i])) - offset * w) /
            pass.receivers.size_planes_step.w;
        inside = max(inside, vec4(scaled + w, size * w - scaled));
        bounds =
            w > 0.0 ? vec4(min(bounds.xy, scaled / w), max(bounds.zw, scaled / w)) : vec4(-1e9, -1e9, 1e9, 1e9);
    }
    return any(lessThan(inside, vec4(0.0))) ? vec4(0.0, 0.0, -1.0, -1.0)
                                            : vec4(ceil(bounds.xy - 0.01), floor(bounds.zw + 0.01));
}

vec4 cell_bounds(vec3 corners[3], int grid) {
    vec2 a = grid_place(grid, corners[0]);
    vec2 b = grid_place(grid, corners[1]);
    vec2 c = grid_place(grid, corners[2]);
    return floor(vec4(min(min(a, b), c), max(max(a, b), c)));
}

void mark(Job job, ivec2 texel, vec3 in_sun) {
    ivec2 pixel = ivec2(texel.x, texel.y % plane_rows()) * pass.receivers.size_planes_step.w;
    if (in_prism(job.a, job.b, job.c, in_sun) && shadow_survives_stealth(pixel.x, pixel.y, job.stealth) &&
        (pass.facing_masked_planes.y == 0 ||
         passes_cutoff(THE_SCENE, pass.sun_rays, Fragment(in_sun.xy, job.instance, job.triangle),
                       triangle_material(job.triangle)))) {
        imageStore(sun_mask, texel, vec4(0.0));
    }
}

void visit(Job job, int layer, ivec2 cell) {
    int link = is_planar() ? (cell.y + layer * plane_rows()) << 16 | cell.x : first_links[cell_index(layer, cell)];
    while (link != NO_LINK) {
        ivec2 texel = ivec2(link & 0xffff, link >> 16);
        ivec2 receiver = unpack_ids(texelFetch(receivers, texel, 0));
        Sightline line = texel_sightline(texel);
        float depth = intBitsToFloat(receiver.x);
        link = receiver.y;
        if (is_planar()) {
            CasterPlane plane = caster_plane(job.instance);
            if (link == NO_LINK || dot(plane.height_row.xyz, line.direction) >= 0.0 ||
                !lies_on_plane(plane, line.origin + line.direction * depth, float(link))) {
                return;
            }
            depth = travel_to_plane(line, plane.height_row);
            link = NO_LINK;
        }
        vec3 in_sun = to_sun_space(THE_SCENE, line.origin + line.direction * depth);
        mark(job, texel, vec3(in_sun.xy, is_planar() ? 0.0 : in_sun.z));
    }
}

void walk(Job job, int layer, ivec2 start, ivec2 stride) {
    for (int y = job.first.y + start.y; y <= job.last.y; y += stride.y) {
        for (int x = job.first.x + start.x; x <= job.last.x; x += stride.x) {
            visit(job, layer, ivec2(x, y));
        }
    }
}

void main() {
    int number =
        int((gl_WorkGroupID.y * FINE_GROUPS_ACROSS + gl_WorkGroupID.x) * THREADS + gl_LocalInvocationIndex);
    Job job;
    vec3 corners[3];
    bool casts = number < pass.triangles_entries.y * pass.triangles_entries.w && set_up(number, job, corners);
    int layers = is_planar() ? pass.receivers.size_planes_step.z : frame.sun_mask.kind_grids_size_soft.y;
    vec2 size =
        is_planar() ? vec2(pass.receivers.size_planes_step.xy) : vec2(frame.sun_mask.kind_grids_size_soft.z);
    int slices = pass.facing_masked_planes.w;
    for (int layer = 0; layer < layers; layer++) {
        if (gl_LocalInvocationIndex == 0) {
            large_counts[layer] = 0;
        }
        barrier();
        bool own = false;
        if (casts) {
            vec4 bounds = is_planar() ? texel_bounds(corners, layer) : cell_bounds(corners, layer);
            job.first = ivec2(clamp(bounds.xy, vec2(0.0), size));
            job.last = ivec2(clamp(bounds.zw, vec2(-1.0), size - 1.0));
            ivec2 cells = max(job.last - job.first + 1, 0);
            own = cells.x * cells.y <= MAX_OWN_CELLS;
            if (!own) {
                large_jobs[atomicAdd(large_counts[layer], 1)] = job;
            }
        }
        barrier();
        // Its own job comes first, in the same loop, so that the walk is compiled once.
        for (int index = own && gl_WorkGroupID.z == 0 ? -1 : 0; index < large_counts[layer]; index++) {
            ivec2 start = ivec2(gl_LocalInvocationID.xy) + ivec2(0, gl_WorkGroupID.z * GROUP_SIZE);
            walk(index < 0 ? job : large_jobs[max(index, 0)], layer, index < 0 ? ivec2(0) : start,
                 index < 0 ? ivec2(1) : GROUP_SIZE * ivec2(1, slices));
        }
    }
}
