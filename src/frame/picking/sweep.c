#include "frame/picking/sweep.h"

#include "base/error.h"

#define ALL_KINDS (2 * SAND_KIND_BIT(SAND_KIND_EFFECT) - 1)

static float icon_reach(const View *view, uint8_t kind) {
    return 0.5f * sand_icon_size(&view->icons, &(Object){.kind = kind});
}

Sweep sand_sweep(const View *view, const World *world, Vec2 center, Vec2 half_size) {
    const float reach = float_max(icon_reach(view, SAND_KIND_UNIT), icon_reach(view, SAND_KIND_BUILDING));
    return (Sweep){
        .view = view,
        .world = world,
        .probe = sand_probe(&view->lens, center, half_size),
        .icon_probe = sand_probe(&view->lens, center, (Vec2){half_size.x + reach, half_size.y + reach}),
    };
}

static bool may_touch_figure(const Sweep *sweep, const Candidate *candidate) {
    return sand_probe_may_touch(&sweep->probe, candidate->center, candidate->radius) &&
           (candidate->lists & CAMERA_LISTS);
}

// An icon counts once it shows more than its mesh does.
static bool may_touch_icon(const Sweep *sweep, const Candidate *candidate) {
    const Probe *probe = &sweep->icon_probe;
    return candidate->icon > FULL_ICON / 2 && sand_probe_may_touch(probe, candidate->center, 0.0f) &&
           float_within(vec4_apply(probe->depth, candidate->center), probe->near_plane, probe->far_plane);
}

// The last one whose buckets start at or before `bucket`.
static uint32_t bucket_mesh(const Culling *culling, uint32_t bucket) {
    uint32_t mesh = 0;
    for (uint32_t count = (uint32_t)culling->plans.count; count > 1; count -= count / 2) {
        mesh += culling->plans.items[mesh + count / 2].first_bucket <= bucket ? count / 2 : 0;
    }
    return mesh;
}

static Range drawn_sections(const View *view, const Mesh *mesh, uint32_t level, const Instance *instance) {
    return mesh->is_impostor ? (Range){sand_facing_card(mesh, instance, sand_lens_vantage(&view->lens)), 1}
                             : (Range){mesh->levels[level].first_section, mesh->levels[level].section_count};
}

static uint64_t host_id(const View *view, uint32_t index) {
    return index < view->sighted.scenery_count ? view->sighted.fixtures.items[index].id
                                               : view->levels.keys.items[index];
}

static bool describe(const Sweep *sweep, uint32_t index, uint32_t instance, Prospect *prospect) {
    const View *view = sweep->view;
    const Assets *assets = sweep->world->assets;
    const Candidate *candidate = &view->culling.candidates.items[index];
    const bool has_figure = may_touch_figure(sweep, candidate);
    const bool has_icon = may_touch_icon(sweep, candidate);
    if (!(has_figure || has_icon) || candidate->kind == SAND_KIND_EFFECT) {
        return false;
    }
    const uint32_t mesh_index = bucket_mesh(&view->culling, candidate->bucket);
    const MeshPlan *plan = &view->culling.plans.items[mesh_index];
    const Mesh *mesh = &assets->meshes.items[mesh_index];
    if (mesh->serial != plan->serial) {
        return false;
    }
    *prospect = (Prospect){
        .candidate = candidate,
        .id = plan->terrain ? 0 : host_id(view, index),
        .retained = plan->terrain || index < view->sighted.scenery_count,
        .has_figure = has_figure,
        .has_icon = has_icon,
    };
    if (has_figure) {
        const Instance *drawn = &view->culling.instances.items[instance];
        prospect->figure = (Figure){assets,
                                    mesh,
                                    drawn_sections(view, mesh, (candidate->bucket - plan->first_bucket) / 2, drawn),
                                    sand_instance_transform(drawn),
                                    candidate->bucket % 2,
                                    {assets->vertices.items, view->batching.poses.bones.items, drawn->palette}};
    }
    if (has_icon) {
        prospect->icon = sand_probe_point(&sweep->probe, candidate->center);
        prospect->icon_reach = icon_reach(view, candidate->kind);
    }
    return true;
}

// Instances are in the order of the candidates that are in any list, so counting finds them. The wider probe
// turns nearly all away with one test, whether they are meshes or icons.
bool sand_sweep_next(Sweep *sweep, Prospect *prospect) {
    const Culling *culling = &sweep->view->culling;
    uint32_t instance = sweep->next_instance;
    for (uint32_t i = sweep->next_candidate; i < culling->chunks.item_count; i++) {
        const Candidate *candidate = &culling->candidates.items[sand_awake_index(culling, i)];
        const uint32_t next_instance = instance + (candidate->lists != 0);
        if (sand_probe_may_touch(&sweep->icon_probe, candidate->center, candidate->radius) &&
            describe(sweep, sand_awake_index(culling, i), instance, prospect)) {
            sweep->next_candidate = i + 1;
            sweep->next_instance = next_instance;
            return true;
        }
        instance = next_instance;
    }
    return false;
}

sand_PickFilter sand_pick_filter(uint32_t kinds) {
    return (sand_PickFilter){.kinds = kinds, .players = UINT32_MAX, .unowned = true, .ghosts = true};
}

sand_Status sand_check_kinds(uint32_t kinds, const char *name) {
    REQUIRE(kinds <= ALL_KINDS, "%s has a bit that is no SAND_KIND_BIT", name);
    return SAND_OK;
}

sand_Status sand_check_pixel(Vec2 pixel, const char *name) {
    REQUIRE(fabsf(pixel.x) <= SAND_MAX_COORDINATE && fabsf(pixel.y) <= SAND_MAX_COORDINATE,
            "%s is not finite, or is beyond SAND_MAX_COORDINATE", name);
    return SAND_OK;
}
