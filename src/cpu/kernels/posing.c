// Moving a posed section's triangles: see cpu/posed.h.
#include "assets/meshes/meshlets.h"
#include "cpu/kernels/raster.h"
#include "cpu/kernels/scene.h"
#include "shading/skin.h"

// The last triangle is repeated to fill the meshlet.
void KERNEL(pose_meshlet)(const CpuFrame *frame, word4 palette, Range triangles, Meshlet *meshlet) {
    const whole last = wide_whole((int32_t)triangles.count - 1);
    for (int32_t i = 0; i < MESHLET_TRIANGLES; i += LANES) {
        const whole numbers = i + lane_numbers();
        LOCATE(Triangle, triangle, frame->triangles,
               (int32_t)triangles.first + choose_whole(numbers < last, numbers, last));
        const whole4 words = wholes(triangle, corners_material);
        const whole corners[3] = {words.x, words.y, words.z};
        for (int k = 0; k < 3; k++) {
            const real3 position = deform(frame, wide_words(palette), corners[k]).position;
            memcpy(&meshlet->corners[k][0][i], &position.x, sizeof(real));
            memcpy(&meshlet->corners[k][1][i], &position.y, sizeof(real));
            memcpy(&meshlet->corners[k][2][i], &position.z, sizeof(real));
        }
    }
}

// The least and the greatest coordinate along an axis.
static Vec2 meshlet_extent(const Meshlet *meshlet, int axis) {
    real low = wide(INFINITY);
    real high = wide(-INFINITY);
    for (int k = 0; k < 3; k++) {
        for (int i = 0; i < MESHLET_TRIANGLES; i += LANES) {
            low = min(low, load_real(&meshlet->corners[k][axis][i]));
            high = max(high, load_real(&meshlet->corners[k][axis][i]));
        }
    }
    Vec2 extent = {low[0], high[0]};
    for (int lane = 1; lane < LANES; lane++) {
        extent = (Vec2){float_min(extent.x, low[lane]), float_max(extent.y, high[lane])};
    }
    return extent;
}

static void bound_meshlet(const Meshlet *meshlet, MeshletGroup *group, uint32_t column) {
    for (int axis = 0; axis < 3; axis++) {
        const Vec2 extent = meshlet_extent(meshlet, axis);
        group->centers[axis][column] = 0.5f * (extent.y + extent.x);
        group->half_sizes[axis][column] = 0.5f * (extent.y - extent.x);
    }
}

void KERNEL(pose_section)(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const CpuFrame *frame = context;
    PosedSection *posed = &frame->posed->sections.items[index];
    if (posed->first_meshlet == NONE) {
        return;
    }
    Section *section = &posed->section;
    MeshletGroup *groups = frame->posed->groups.items;
    const Mesh *mesh = &frame->assets->meshes.items[frame->poses[posed->pose].mesh];
    memcpy(&groups[section->first_group], &mesh->groups.items[posed->stored_group],
           divide_up(section->fixed_meshlets, GROUP_MESHLETS) * sizeof *groups);
    for (uint32_t i = section->fixed_meshlets; i * MESHLET_TRIANGLES < section->triangle_count; i++) {
        Meshlet *meshlet = &frame->posed->meshlets.items[posed->first_meshlet + i - section->fixed_meshlets];
        KERNEL(pose_meshlet)(frame, frame->poses[posed->pose].palette, meshlet_triangles(section, i), meshlet);
        bound_meshlet(meshlet, &groups[section->first_group + i / GROUP_MESHLETS], i % GROUP_MESHLETS);
    }
    section->bounds = sand_meshlets_bound_tiers(groups, section);
}
