#include "cpu/posed.h"

#include "assets/animation/deform.h"
#include "assets/meshes/meshlets.h"
#include "base/error.h"

enum { MAX_POSED_MESHLETS = (32 << 20) / sizeof(Meshlet) };

typedef struct Plan {
    uint32_t meshlet_count, group_count;
} Plan;

static PosedSection plan_section(Plan *plan, const Mesh *mesh, uint32_t pose, word4 palette, uint32_t section) {
    const float radius = float_max(mesh->skeleton.reach, mesh->radius);
    const Vec3 reach = {radius, radius, radius};
    const Vec3 center = box_center(mesh->bounds);
    PosedSection posed = {mesh->sections.items[section], pose, NONE, mesh->sections.items[section].first_group};
    posed.section.fixed_meshlets = sand_unmoved_meshlets(&posed.section, palette);
    posed.section.bounds = (sand_Box){vec3_sub(center, reach), vec3_add(center, reach)};
    const uint32_t meshlet_count =
        divide_up(posed.section.triangle_count, MESHLET_TRIANGLES) - posed.section.fixed_meshlets;
    if (plan->meshlet_count + meshlet_count <= MAX_POSED_MESHLETS) {
        posed.first_meshlet = plan->meshlet_count;
        posed.section.first_group = plan->group_count;
        plan->meshlet_count += meshlet_count;
        const Tiers tiers = sand_section_tiers(&posed.section);
        plan->group_count = tiers.first_groups[tiers.count - 1] + 1;
    }
    return posed;
}

sand_Status sand_posed_plan(Posed *posed, const Assets *assets, const FramePacket *packet) {
    Plan plan = {0};
    posed->sections.count = posed->meshlets.count = posed->groups.count = 0;
    TRY(ARRAY_RESIZE(assets->memory, &posed->firsts, packet->pose_count));
    for (uint32_t i = 0; i < packet->pose_count; i++) {
        const Mesh *mesh = &assets->meshes.items[packet->poses[i].mesh];
        const Level *level = &mesh->levels[packet->poses[i].level];
        posed->firsts.items[i] = (uint32_t)posed->sections.count - level->first_section;
        for (uint32_t k = 0; k < level->section_count; k++) {
            const PosedSection section =
                plan_section(&plan, mesh, i, packet->poses[i].palette, level->first_section + k);
            TRY(ARRAY_PUSH(assets->memory, &posed->sections, section));
        }
    }
    // One more, for a section with none that move to point at.
    TRY(ARRAY_RESIZE(assets->memory, &posed->meshlets, plan.meshlet_count + (packet->pose_count > 0)));
    return ARRAY_RESIZE_ZEROED(assets->memory, &posed->groups, plan.group_count);
}

void sand_posed_free(Posed *posed, Memory *memory) {
    ARRAY_FREE(memory, &posed->firsts);
    ARRAY_FREE(memory, &posed->sections);
    ARRAY_FREE(memory, &posed->meshlets);
    ARRAY_FREE(memory, &posed->groups);
}
