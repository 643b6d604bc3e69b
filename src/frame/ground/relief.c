#include "frame/ground/relief.h"

#include "assets/meshes/geometry.h"
#include "assets/meshes/meshlets.h"
#include "base/error.h"

// Past this many cells, the whole ground's heights are quicker to give.
enum { MOST_CELLS_READ = 25 };

static sand_Status gather_section(Relief *relief, const Assets *assets, const Lens *lens, const Batch *batch,
                                  const Instance *instance) {
    const Section *section = sand_batch_section(assets, batch);
    const MeshletGroup *groups = &assets->meshes.items[batch->mesh].groups.items[section->first_group];
    const Affine transform = sand_instance_transform(instance);
    const uint32_t count = divide_up(section->triangle_count, MESHLET_TRIANGLES);
    TRY(ARRAY_RESERVE(assets->memory, &relief->boxes, relief->boxes.count + count));
    for (uint32_t i = 0; i < count; i++) {
        const MeshletGroup *group = &groups[i / GROUP_MESHLETS];
        const Vec3 center = affine_apply(&transform, sand_group_column(group->centers, i % GROUP_MESHLETS));
        const Vec3 own = sand_group_column(group->half_sizes, i % GROUP_MESHLETS);
        const Vec3 half = {vec3_dot(vec3_abs(vec4_xyz(transform.rows[0])), own),
                           vec3_dot(vec3_abs(vec4_xyz(transform.rows[1])), own),
                           vec3_dot(vec3_abs(vec4_xyz(transform.rows[2])), own)};
        if (sand_lens_sees_box(lens, center, half)) {
            const sand_Box box = {vec3_sub(center, half), vec3_add(center, half)};
            relief->boxes.items[relief->boxes.count++] = box;
            relief->whole = box_union(relief->whole, box);
        }
    }
    return SAND_OK;
}

static sand_Status gather_list(Relief *relief, const Assets *assets, const Lens *lens, const FramePacket *packet,
                               const DrawList *list) {
    for (uint32_t b = 0; b < list->batch_count; b++) {
        const Batch *batch = &list->batches[b];
        for (uint32_t i = 0; i < batch->entries.count; i++) {
            const Instance *instance = &packet->instances[packet->entries[batch->entries.first + i]];
            if (instance->look.y & INSTANCE_GROUND) {
                TRY(gather_section(relief, assets, lens, batch, instance));
            }
        }
    }
    return SAND_OK;
}

sand_Status sand_relief_gather(Relief *relief, const Assets *assets, const Lens *lens, const FramePacket *packet) {
    relief->boxes.count = 0;
    relief->whole = box_empty();
    TRY(gather_list(relief, assets, lens, packet, &packet->solid));
    return gather_list(relief, assets, lens, packet, &packet->blended);
}

static int32_t cell_along(float place, float min, float max) {
    return (int32_t)float_clamp(RELIEF_CELLS * (place - min) / (max - min), 0.0f, RELIEF_CELLS - 1);
}

// The first column and row, and the last.
static word4 cells_under(const Relief *relief, Vec2 low, Vec2 high) {
    const sand_Box whole = relief->whole;
    return (word4){cell_along(low.x, whole.min.x, whole.max.x), cell_along(low.y, whole.min.z, whole.max.z),
                   cell_along(high.x, whole.min.x, whole.max.x), cell_along(high.y, whole.min.z, whole.max.z)};
}

sand_Status sand_relief_map(Relief *relief, Memory *memory) {
    TRY(ARRAY_RESIZE(memory, &relief->heights, (size_t)RELIEF_CELLS * RELIEF_CELLS));
    for (size_t i = 0; i < relief->heights.count; i++) {
        relief->heights.items[i] = EMPTY_INTERVAL;
    }
    for (size_t i = 0; i < relief->boxes.count; i++) {
        const sand_Box box = relief->boxes.items[i];
        const word4 cells = cells_under(relief, (Vec2){box.min.x, box.min.z}, (Vec2){box.max.x, box.max.z});
        for (int32_t row = cells.y; row <= cells.w; row++) {
            for (int32_t column = cells.x; column <= cells.z; column++) {
                Interval *heights = &relief->heights.items[row * RELIEF_CELLS + column];
                *heights = interval_join(*heights, (Interval){box.min.y, box.max.y});
            }
        }
    }
    return SAND_OK;
}

Interval sand_relief_heights(const Relief *relief, Vec2 low, Vec2 high) {
    const word4 cells = cells_under(relief, low, high);
    if ((cells.z - cells.x + 1) * (cells.w - cells.y + 1) > MOST_CELLS_READ) {
        return (Interval){relief->whole.min.y, relief->whole.max.y};
    }
    Interval heights = EMPTY_INTERVAL;
    for (int32_t row = cells.y; row <= cells.w; row++) {
        for (int32_t column = cells.x; column <= cells.z; column++) {
            heights = interval_join(heights, relief->heights.items[row * RELIEF_CELLS + column]);
        }
    }
    return heights;
}
