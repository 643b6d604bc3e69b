#include "frame/objects/batching.h"

#include "assets/animation/deform.h"
#include "base/error.h"

static const Mesh *run_mesh(const Culling *culling, const Run *run) {
    return &culling->input.world->assets->meshes.items[run->mesh];
}

// Those that all of its instances draw.
static Range run_sections(const Culling *culling, const Run *run) {
    const Level *level = &run_mesh(culling, run)->levels[run->level];
    return (Range){level->first_section, run_mesh(culling, run)->is_impostor ? 0 : level->section_count};
}

static Winding front_winding(bool mirrored) {
    return mirrored ? WINDING_CLOCKWISE : WINDING_COUNTER_CLOCKWISE;
}

static Winding section_winding(const Section *section, const Run *run) {
    return section->two_sided ? WINDING_EITHER : front_winding(run->mirrored);
}

// Joints and morphs stretch few edges much, and none beyond the sphere's diameter.
static float edge_metres(const Mesh *mesh, const Section *section, float radius) {
    const float still = section->longest_edge * radius / mesh->radius;
    return mesh->skeleton.moves ? float_clamp(1.5f * still, 0.5f * radius, 2.0f * radius) : still;
}

static float longest_edge(const Culling *culling, const Run *run, const Section *section, const DrawList *list) {
    const Mesh *mesh = run_mesh(culling, run);
    const float metres = edge_metres(mesh, section, run->extremes.radius);
    const float at_most = mesh->skeleton.moves ? 2.0f * run->extremes.radius : metres;
    const bool perspective = list->clip_from_world.rows[3].w == 0.0f;
    // Only what crosses the near plane can have a corner before the least depth in view.
    const float least = 1.0f / run->extremes.closeness;
    const float depth =
        perspective ? least - (least > 1.001f * culling->input.lens->near_plane ? 0.0f : at_most) : 1.0f;
    return depth > 0.0f ? metres * list->pixels_per_metre / depth : INFINITY;
}

static sand_Status add_solid_group(Batching *batching, const Culling *culling, const DrawList *list, Range runs,
                                   Coverage coverage, Winding winding) {
    for (uint32_t r = runs.first; r < runs.first + runs.count; r++) {
        const Run *run = &culling->runs.items[r];
        const Range sections = run_sections(culling, run);
        for (uint32_t s = sections.first; s < sections.first + sections.count; s++) {
            const Section *section = &run_mesh(culling, run)->sections.items[s];
            if (section->coverage == coverage && section_winding(section, run) == winding) {
                TRY(ARRAY_PUSH(
                    culling->input.world->memory, &batching->batches,
                    (Batch){run->mesh, s, winding, run->entries, longest_edge(culling, run, section, list)}));
            }
        }
    }
    return SAND_OK;
}

static sand_Status add_cards(Batching *batching, const Culling *culling, const Run *run, Vantage vantage) {
    const Deal deal = {culling->input.world,
                       run_mesh(culling, run),
                       culling->instances.items,
                       vantage,
                       &culling->entries.items[run->entries.first],
                       run->entries.count};
    uint32_t counts[IMPOSTOR_CARDS];
    TRY(sand_deal_cards(&batching->dealer, &deal, counts));
    for (uint32_t card = 0, first = run->entries.first; card < IMPOSTOR_CARDS; first += counts[card++]) {
        if (counts[card] > 0) {
            TRY(ARRAY_PUSH(culling->input.world->memory, &batching->batches,
                           (Batch){run->mesh, card, WINDING_EITHER, {first, counts[card]}, INFINITY}));
        }
    }
    return SAND_OK;
}

// They are masked and two-sided, so they belong at the end of a list.
static sand_Status add_impostors(Batching *batching, const Culling *culling, uint32_t list) {
    const Vantage vantage = list < LIST_CASCADES ? sand_lens_vantage(culling->input.lens)
                                                 : (Vantage){culling->cascades->direction, .of_sun = true};
    const Range runs = culling->list_runs[list];
    for (uint32_t r = runs.first; r < runs.first + runs.count; r++) {
        if (run_mesh(culling, &culling->runs.items[r])->is_impostor) {
            TRY(add_cards(batching, culling, &culling->runs.items[r], vantage));
        }
    }
    return SAND_OK;
}

static sand_Status add_solid_batches(Batching *batching, const Culling *culling, const DrawList *list, Range runs) {
    for (Coverage coverage = COVERAGE_OPAQUE; coverage <= COVERAGE_MASKED; coverage++) {
        for (Winding winding = 0; winding < WINDING_COUNT; winding++) {
            TRY(add_solid_group(batching, culling, list, runs, coverage, winding));
        }
    }
    return SAND_OK;
}

static sand_Status collect_panes(Batching *batching, const Culling *culling) {
    const Range runs = sand_camera_runs(culling);
    batching->panes.count = 0;
    for (uint32_t r = runs.first; r < runs.first + runs.count; r++) {
        const Run *run = &culling->runs.items[r];
        const Range sections = run_sections(culling, run);
        for (uint32_t s = sections.first; s < sections.first + sections.count; s++) {
            const bool blended = run_mesh(culling, run)->sections.items[s].coverage == COVERAGE_BLENDED;
            for (uint32_t i = 0; blended && i < run->entries.count; i++) {
                TRY(ARRAY_PUSH(culling->input.world->memory, &batching->panes,
                               (Pane){r, s, culling->entries.items[run->entries.first + i]}));
            }
        }
    }
    return SAND_OK;
}

// In the mesh's space. In a pose, the corners of a few triangles stand for it.
static Vec3 section_center(const Batching *batching, const Assets *assets, const Section *section, word4 palette) {
    enum { SAMPLES = 4 };
    if (palette.x == 0) {
        return box_center(section->bounds);
    }
    const Deformer deformer = {assets->vertices.items, batching->poses.bones.items, palette};
    Vec3 sum = {0};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const uint32_t triangle = section->first_triangle + section->triangle_count * (2 * i + 1) / (2 * SAMPLES);
        Vec3 corners[3];
        sand_deform_triangle(&deformer, assets->triangles.items[triangle].corners_material, corners);
        sum = vec3_add(vec3_add(sum, corners[0]), vec3_add(corners[1], corners[2]));
    }
    return vec3_scale(sum, 1.0f / (3 * SAMPLES));
}

static sand_Status sort_panes(Batching *batching, const Culling *culling) {
    TRY(sand_sorter_begin(&batching->by_depth, culling->input.world->memory, batching->panes.count));
    for (uint32_t i = 0; i < batching->panes.count; i++) {
        const Pane *pane = &batching->panes.items[i];
        const Instance *instance = &culling->instances.items[pane->instance];
        const Affine transform = sand_instance_transform(instance);
        const Section *section = &run_mesh(culling, &culling->runs.items[pane->run])->sections.items[pane->section];
        const Vec3 center = affine_apply(
            &transform, section_center(batching, culling->input.world->assets, section, instance->palette));
        const float depth = vec3_dot(culling->input.lens->forward, center);
        sand_sorter_add(&batching->by_depth, sand_float_key(-depth), i);
    }
    sand_sorter_sort(&batching->by_depth);
    return SAND_OK;
}

static sand_Status add_pane(Batching *batching, Culling *culling, const Pane *pane, Winding winding) {
    const Batch batch = {culling->runs.items[pane->run].mesh,
                         pane->section,
                         winding,
                         {(uint32_t)culling->entries.count, 1},
                         INFINITY};
    TRY(ARRAY_PUSH(culling->input.world->memory, &culling->entries, pane->instance));
    // No solid batch has a blended section, so this cannot reach into another list.
    Batch *last = batching->batches.count > 0 ? &batching->batches.items[batching->batches.count - 1] : NULL;
    if (last && last->mesh == batch.mesh && last->section == batch.section && last->winding == winding) {
        last->entries.count++;
        return SAND_OK;
    }
    return ARRAY_PUSH(culling->input.world->memory, &batching->batches, batch);
}

static sand_Status add_blended_batches(Batching *batching, Culling *culling) {
    TRY(collect_panes(batching, culling));
    TRY(sort_panes(batching, culling));
    for (size_t i = 0; i < batching->by_depth.count; i++) {
        const Pane *pane = &batching->panes.items[batching->by_depth.items[i].value];
        const Run *run = &culling->runs.items[pane->run];
        const Section *section = &run_mesh(culling, run)->sections.items[pane->section];
        // Drawing the back faces first puts a convex shell in order. Added light needs no order.
        if (section->two_sided &&
            culling->input.world->assets->materials.items[section->material].alpha_mode == SAND_ALPHA_BLEND) {
            TRY(add_pane(batching, culling, pane, front_winding(!run->mirrored)));
            TRY(add_pane(batching, culling, pane, front_winding(run->mirrored)));
        } else {
            TRY(add_pane(batching, culling, pane, section_winding(section, run)));
        }
    }
    return SAND_OK;
}

sand_Status sand_batching_build(Batching *batching, Culling *culling, FramePacket *packet) {
    const PoseInput input = {culling->input.world, culling->input.sighted, culling->instances.items,
                             culling->posed ? culling->instances.count : 0};
    TRY(sand_poses_build(&batching->poses, &input, packet));

    const uint32_t solid_count = LIST_CASCADES + culling->cascades->count;
    DrawList *lists[LIST_COUNT + 1] = {&packet->units, &packet->solid};
    DrawList *casters =
        sand_sun_mask_kind(&packet->constants) == SUN_MASK_NONE ? packet->cascades : &packet->casters;
    size_t starts[LIST_COUNT + 2] = {0};
    batching->batches.count = 0;
    for (uint32_t list = 0; list < solid_count; list++) {
        lists[list] = list < LIST_CASCADES ? lists[list] : &casters[list - LIST_CASCADES];
        TRY(add_solid_batches(batching, culling, lists[list], culling->list_runs[list]));
        TRY(add_impostors(batching, culling, list));
        starts[list + 1] = batching->batches.count;
    }
    TRY(add_blended_batches(batching, culling));
    lists[solid_count] = &packet->blended;
    starts[solid_count + 1] = batching->batches.count;

    for (uint32_t i = 0; i <= solid_count; i++) {
        lists[i]->batch_count = (uint32_t)(starts[i + 1] - starts[i]);
        lists[i]->batches = lists[i]->batch_count > 0 ? &batching->batches.items[starts[i]] : NULL;
    }
    packet->stealth = culling->stealth;
    packet->instances = culling->instances.items;
    packet->instance_count = (uint32_t)culling->instances.count;
    packet->entries = culling->entries.items;
    packet->entry_count = (uint32_t)culling->entries.count;
    return SAND_OK;
}

void sand_batching_free(Batching *batching, Memory *memory) {
    ARRAY_FREE(memory, &batching->batches);
    ARRAY_FREE(memory, &batching->panes);
    sand_sorter_free(&batching->by_depth, memory);
    sand_dealer_free(&batching->dealer, memory);
    sand_poses_free(&batching->poses, memory);
}
