// The first step of culling: what each object is drawn as, and where.
#include "frame/objects/culling.h"

#include "base/error.h"
#include "frame/objects/settling.h"

static sand_Status plan_meshes(Culling *culling, const sand_Quality *quality) {
    const Assets *assets = culling->input.world->assets;
    TRY(ARRAY_RESIZE(assets->memory, &culling->plans, assets->meshes.count));
    culling->bucket_count = 0;
    culling->paces = sand_pace_rule(quality);
    culling->impostors = sand_impostor_rule(quality);
    for (size_t i = 0; i < assets->meshes.count; i++) {
        const Mesh *mesh = &assets->meshes.items[i];
        culling->plans.items[i] = (MeshPlan){.first_bucket = culling->bucket_count, .serial = mesh->serial};
        if (mesh->serial != 0) {
            culling->plans.items[i].detail = sand_detail_rule(mesh, culling->input.lens, quality);
            culling->bucket_count += 2 * mesh->level_count;
        }
    }
    for (size_t i = 0; i < culling->input.terrain_count; i++) {
        culling->plans.items[culling->input.terrain[i].object->mesh.index].terrain = true;
    }
    return SAND_OK;
}

// Both go by the sphere at rest, so that a change of clip changes neither.
static uint8_t choose_level_and_pace(const Culling *culling, uint32_t mesh_index, Vec3 center, float scale,
                                     bool dented, uint8_t before) {
    const Mesh *mesh = &culling->input.world->assets->meshes.items[mesh_index];
    const Lens *lens = culling->input.lens;
    const float radius = mesh->radius * scale;
    const bool known = before != NO_LEVEL;
    const uint32_t level = sand_choose_level(&culling->plans.items[mesh_index].detail, lens, center, radius, scale,
                                             known ? before & LEVEL_MASK : NO_LEVEL);
    const uint32_t pace = mesh->skeleton.moves || dented
                              ? sand_choose_level(&culling->paces, lens, center, radius, 2.0f * radius,
                                                  known ? (before & ~IMPOSTOR_BIT) >> PACE_SHIFT : NO_LEVEL)
                              : PACE_FULL;
    return (uint8_t)(level | pace << PACE_SHIFT);
}

Candidate sand_survey_object(const Culling *culling, const Sighting *sighting, Vec3 shift, uint8_t *level,
                             Interval *heights) {
    const Object *object = sighting->object;
    const Stance unworn = sand_unworn_stance(sighting, culling->input.sighted->blend);
    const Assets *assets = culling->input.world->assets;
    const uint8_t before = *level;
    *level = NO_LEVEL;
    if (!sand_is_drawable(object, unworn, assets)) {
        return (Candidate){.bucket = NONE};
    }
    const Mesh *mesh = &assets->meshes.items[object->mesh.index];
    const float reach = mesh->skeleton.moves ? sand_sighting_reach(&mesh->skeleton, sighting) : 0.0f;
    if (heights) {
        const bool jointed = sand_is_fleeting(object->kind) ? reach > 0.0f : mesh->skeleton.moves;
        *heights = interval_join(*heights, sand_receiver_heights(object, mesh, unworn, jointed));
    }
    const Stance stance = sand_wear_stance(unworn, sighting, culling->input.sighted->blend);
    const float scale = vec3_largest(vec3_abs(stance.scale));
    if (scale == 0.0f) {
        return (Candidate){.bucket = NONE};
    }
    const MeshPlan *plan = &culling->plans.items[object->mesh.index];
    const Vec3 place = vec3_add(vec3_sub(stance.position, culling->input.lens->eye), shift);
    const Affine transform = affine_compose(place, stance.rotation, stance.scale);
    const Vec3 center = affine_apply(&transform, box_center(mesh->bounds));
    float radius = float_max(mesh->radius, reach) * scale;
    if (sand_is_plant(object)) {
        radius =
            sand_plant_radius(&culling->input.plants, object, &transform, center, mesh->radius * scale, radius);
    }
    const bool dented = sand_sighting_is_dented(sighting);
    *level = choose_level_and_pace(culling, object->mesh.index, center, scale, dented, before);
    uint32_t bucket = plan->first_bucket + 2u * (*level & LEVEL_MASK);
    if (culling->impostors.enabled && !HANDLE_NULL(mesh->impostor.cards) &&
        sand_choose_impostor(&culling->impostors, mesh, sighting, culling->input.sighted->blend,
                             sand_lens_pixel_size(culling->input.lens, vec3_length(center)) / scale, *level,
                             before)) {
        *level |= IMPOSTOR_BIT;
        bucket = culling->plans.items[mesh->impostor.cards.index].first_bucket;
    }

    const bool mirrored = (stance.scale.x < 0.0f) ^ (stance.scale.y < 0.0f) ^ (stance.scale.z < 0.0f);
    const uint8_t lists = (sand_has_silhouette(culling->input.looks, object) ? 1 << LIST_UNITS : 1 << LIST_SOLID) |
                          (object->flags & OBJECT_CASTS_SHADOW ? CASCADE_LISTS : 0);
    const uint8_t icon = sand_icon_fade(&culling->input.icons, culling->input.lens, object, center);
    return (Candidate){
        .center = center,
        .radius = radius,
        .bucket = bucket + mirrored,
        .lists = icon == FULL_ICON || radius == 0.0f ? 0 : lists,
        .icon = icon,
        .kind = object->kind & 15u,
        .player = object->player,
        .ghost = object->flags & OBJECT_GHOST,
        .posed = !(*level & IMPOSTOR_BIT) && (reach > 0.0f || (dented && *level >> PACE_SHIFT != PACE_FROZEN)),
    };
}

static void survey_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Culling *culling = context;
    const CullingInput *input = &culling->input;
    Interval heights = EMPTY_INTERVAL;
    const uint32_t sighted_count = sand_sighted_count(input->sighted);
    const size_t first_debris = culling->candidates.count - input->debris_count;
    const uint32_t end = culling->seated_count + sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t i = culling->seated_count + sand_chunk_start(culling->chunks, chunk); i < end; i++) {
        if (sand_seat(input->clusters, sand_fixture_at(input, i)) != LOOSE) {
            continue;
        }
        uint8_t only_level = 0;
        uint8_t *level = i < sighted_count ? &input->levels[i] : &only_level;
        const Sighting sighting = sand_sighting_at(input, i);
        // The cascades would waver if they were fitted round flying debris.
        culling->candidates.items[i] =
            sand_survey_object(culling, &sighting, (Vec3){0}, level, i < first_debris ? &heights : NULL);
    }
    culling->findings[chunk].heights = heights;
}

sand_Status sand_culling_survey(Culling *culling, const CullingInput *input, const sand_Quality *quality,
                                Interval *receiver_heights) {
    const World *world = input->world;
    culling->input = *input;
    const size_t count = sand_sighted_count(input->sighted) + input->terrain_count + input->debris_count;
    culling->seated_count = input->clusters->seats.count > 0 ? (uint32_t)input->sighted->scenery_count : 0;
    culling->chunks = sand_fine_chunks(world->jobs, count - culling->seated_count);
    TRY(plan_meshes(culling, quality));
    culling->settings = sand_settings_digest(culling, quality);
    TRY(ARRAY_RESIZE(world->memory, &culling->candidates, count));
    TRY(ARRAY_RESERVE(world->memory, &culling->awake, culling->seated_count));
    sand_run(world->jobs, survey_chunk, culling, culling->chunks.chunk_count);
    *receiver_heights = input->clusters->heights;
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        *receiver_heights = interval_join(*receiver_heights, culling->findings[chunk].heights);
    }
    return SAND_OK;
}

float sand_culling_usual_height(const Culling *culling) {
    enum { SAMPLES = 32 };
    float heights[SAMPLES] = {0};
    size_t count = 0;
    const size_t lasting = culling->candidates.count - culling->input.debris_count;
    for (size_t i = 0; i < lasting; i += lasting / SAMPLES + 1) {
        const Sighting sighting = sand_sighting_at(&culling->input, (uint32_t)i);
        const Candidate candidate = sand_survey_object(culling, &sighting, (Vec3){0}, &(uint8_t){NO_LEVEL}, NULL);
        if (candidate.bucket != NONE) {
            size_t place = count++;
            for (; place > 0 && heights[place - 1] > candidate.center.y; place--) {
                heights[place] = heights[place - 1];
            }
            heights[place] = candidate.center.y;
        }
    }
    return culling->input.lens->eye.y + heights[count > 0 ? (count - 1) / 2 : 0];
}

Instance sand_make_instance(const CullingInput *input, const Sighting *sighting, const Candidate *candidate) {
    const Object *object = sighting->object;
    const Mesh *mesh = &input->world->assets->meshes.items[object->mesh.index];
    const Stance stance = sand_sighting_stance(sighting, input->sighted->blend);
    Affine transform = affine_compose(vec3_sub(stance.position, input->lens->eye), stance.rotation, stance.scale);
    if (sand_is_plant(object)) {
        transform = sand_plant_transform(&input->plants, object, transform, candidate->center,
                                         mesh->radius * vec3_largest(vec3_abs(stance.scale)));
    }
    const word4 look = sand_instance_look(input->looks, sighting, input->sighted->blend, mesh,
                                          candidate->bucket % 2, sand_faded_stealth(object, candidate->icon));
    return (Instance){transform.rows[0], transform.rows[1], transform.rows[2], look, {0}};
}
