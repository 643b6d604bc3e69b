#include "frame/culling.h"

#include "base/error.h"
#include "frame/settling.h"

static const Sighting *sighting_at(const CullingInput *input, uint32_t index) {
    const size_t count = input->sighted->objects.count;
    if (index < count) {
        return &input->sighted->objects.items[index];
    }
    const size_t extra = index - count;
    return extra < input->terrain_count ? &input->terrain[extra] : &input->debris[extra - input->terrain_count];
}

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
    const uint32_t lists = 1u << (sand_has_silhouette(culling->input.looks, object) ? LIST_UNITS : LIST_SOLID) |
                           (object->flags & OBJECT_CASTS_SHADOW ? CASCADE_LISTS : 0u);
    const uint8_t icon = sand_icon_fade(&culling->input.icons, culling->input.lens, object, center);
    return (Candidate){
        .center = center,
        .radius = radius,
        .bucket = bucket + mirrored,
        .lists = icon == FULL_ICON || radius == 0.0f ? 0 : lists,
        .icon = icon,
        .kind = object->kind,
        .player = object->player,
        .ghost = object->flags & OBJECT_GHOST,
        .posed = !(*level & IMPOSTOR_BIT) && (reach > 0.0f || (dented && *level >> PACE_SHIFT != PACE_FROZEN)),
    };
}

// With clusters, all of the scenery is in them.
static uint32_t first_loose(const CullingInput *input) {
    return input->clusters->seats.count > 0 ? (uint32_t)input->sighted->scenery_count : 0;
}

static void survey_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Culling *culling = context;
    Interval heights = EMPTY_INTERVAL;
    const uint32_t first = first_loose(&culling->input);
    const uint32_t end = first + sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t i = first + sand_chunk_start(culling->chunks, chunk); i < end; i++) {
        if (sand_seat(culling->input.clusters, i).cluster != LOOSE) {
            continue;
        }
        uint8_t only_level = 0;
        uint8_t *level = i < culling->input.sighted->objects.count ? &culling->input.levels[i] : &only_level;
        // The cascades would waver if they were fitted round flying debris.
        const bool is_debris = i >= culling->candidates.count - culling->input.debris_count;
        culling->candidates.items[i] = sand_survey_object(culling, sighting_at(&culling->input, i), (Vec3){0}, level, is_debris ? NULL : &heights);
    }
    culling->chunk_heights[chunk] = heights;
}

sand_Status sand_culling_survey(Culling *culling, const CullingInput *input, const sand_Quality *quality,
                                Interval *receiver_heights) {
    const World *world = input->world;
    culling->input = *input;
    const size_t count = input->sighted->objects.count + input->terrain_count + input->debris_count;
    culling->chunks = sand_chunks(count - first_loose(input));
    TRY(plan_meshes(culling, quality));
    culling->settings = sand_settings_digest(culling, quality);
    TRY(ARRAY_RESIZE(world->memory, &culling->candidates, count));
    TRY(ARRAY_RESERVE(world->memory, &culling->awake, count));
    sand_run(world->jobs, survey_chunk, culling, culling->chunks.chunk_count);
    *receiver_heights = input->clusters->heights;
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        *receiver_heights = interval_join(*receiver_heights, culling->chunk_heights[chunk]);
    }
    return SAND_OK;
}

float sand_culling_usual_height(const Culling *culling) {
    enum { SAMPLES = 32 };
    float heights[SAMPLES] = {0};
    size_t count = 0;
    const size_t lasting = culling->candidates.count - culling->input.debris_count;
    for (size_t i = 0; i < lasting; i += lasting / SAMPLES + 1) {
        const Candidate candidate = sand_survey_object(culling, sighting_at(&culling->input, (uint32_t)i),
                                                       (Vec3){0}, &(uint8_t){NO_LEVEL}, NULL);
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

static uint32_t *tally(const Culling *culling, uint32_t chunk, uint32_t list, uint32_t bucket) {
    return &culling->tallies.items[((size_t)chunk * LIST_COUNT + list) * culling->bucket_count + bucket];
}

static uint32_t cull(const Culling *culling, const Candidate *candidate) {
    uint32_t lists = sand_lens_sees(culling->input.lens, candidate->center, candidate->radius) ? CAMERA_LISTS : 0;
    const bool spared = culling->cascades->spares_ground && candidate->kind == SAND_KIND_GROUND;
    if (culling->cascades->count > 0 && (candidate->lists & CASCADE_LISTS) && !spared) {
        lists |=
            sand_cascades_darkened(culling->cascades, culling->input.lens, candidate->center, candidate->radius)
            << LIST_CASCADES;
    }
    return lists & candidate->lists;
}

static Extremes *extremes_of(const Culling *culling, uint32_t chunk, uint32_t bucket) {
    return &culling->extremes.items[(size_t)chunk * culling->bucket_count + bucket];
}

static Extremes join_extremes(Extremes a, Extremes b) {
    return (Extremes){float_max(a.radius, b.radius), float_max(a.closeness, b.closeness)};
}

static Extremes candidate_extremes(const Candidate *candidate, const Lens *lens) {
    const float depth = float_max(vec3_dot(lens->forward, candidate->center) - candidate->radius, lens->near_plane);
    return (Extremes){candidate->radius,
                      lens->perspective && (candidate->lists & CAMERA_LISTS) ? 1.0f / depth : 0.0f};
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

// What is below the lowest receiver darkens nothing, whatever its cluster does.
static void cull_member(const Culling *culling, uint32_t index, Seat seat, Candidate *candidate) {
    const CullingInput *input = &culling->input;
    const Cluster *cluster = &input->clusters->all.items[seat.cluster];
    Member *member = &input->clusters->members.items[seat.member];
    if (sand_is_settled(member, cluster, input->levels[index])) {
        *candidate = member->candidate;
        candidate->center = vec3_add(candidate->center, sand_member_place(member, input->lens));
    } else {
        *candidate = sand_survey_object(culling, sighting_at(input, index), (Vec3){0}, &input->levels[index], NULL);
    }
    const uint32_t lists = cluster->alike && candidate->center.y + candidate->radius >= culling->cascades->floor
                               ? candidate->lists & cluster->lists
                               : cull(culling, candidate);
    if (lists != 0 && !candidate->settled && sand_may_settle(member, cluster)) {
        sand_settle(member, cluster, culling, index, candidate);
    }
    candidate->lists = lists;
}

// A standing object that is culled forgets its level, so it is all one whether its cluster was awake.
static const Candidate *cull_object(const Culling *culling, uint32_t index) {
    Candidate *candidate = &culling->candidates.items[index];
    const Seat seat = sand_seat(culling->input.clusters, index);
    if (seat.cluster != LOOSE) {
        cull_member(culling, index, seat, candidate);
    } else {
        candidate->lists = cull(culling, candidate);
    }
    if (candidate->lists == 0 && !sand_is_fleeting(candidate->kind) &&
        index < culling->input.sighted->objects.count) {
        culling->input.levels[index] = NO_LEVEL;
    }
    return candidate;
}

static void count_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Culling *culling = context;
    uint32_t instances = 0;
    const uint32_t end = sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(culling->chunks, chunk); i < end; i++) {
        const Candidate *candidate = cull_object(culling, culling->awake.items[i]);
        if (candidate->lists != 0) {
            Extremes *extremes = extremes_of(culling, chunk, candidate->bucket);
            *extremes = join_extremes(*extremes, candidate_extremes(candidate, culling->input.lens));
            instances++;
        }
        for (uint32_t lists = candidate->lists; lists != 0; lists &= lists - 1) {
            ++*tally(culling, chunk, (uint32_t)__builtin_ctz(lists), candidate->bucket);
        }
    }
    culling->chunk_instances[chunk] = instances;
}

// Turns one bucket's counts into where each chunk starts writing, and returns the whole range.
static Range allot_entries(Culling *culling, uint32_t list, uint32_t bucket, uint32_t first) {
    Range entries = {first, 0};
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        uint32_t *count = tally(culling, chunk, list, bucket);
        const uint32_t start = first + entries.count;
        entries.count += *count;
        *count = start;
    }
    return entries;
}

static Extremes bucket_extremes(const Culling *culling, uint32_t bucket) {
    Extremes extremes = {0};
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        extremes = join_extremes(extremes, *extremes_of(culling, chunk, bucket));
    }
    return extremes;
}

static void allot_mesh(Culling *culling, uint32_t list, uint32_t mesh, uint32_t *entry_count) {
    const Mesh *source = &culling->input.world->assets->meshes.items[mesh];
    const uint32_t buckets = source->serial != 0 ? 2 * source->level_count : 0;
    for (uint32_t i = 0; i < buckets; i++) {
        const uint32_t bucket = culling->plans.items[mesh].first_bucket + i;
        const Range entries = allot_entries(culling, list, bucket, *entry_count);
        if (entries.count > 0) {
            culling->runs.items[culling->runs.count++] =
                (Run){mesh, i / 2, i % 2, entries, bucket_extremes(culling, bucket)};
            *entry_count += entries.count;
        }
    }
}

// The terrain goes first and in its own order, since the indices of its meshes depend on what other views saw.
static void allot_runs(Culling *culling, uint32_t list, uint32_t *entry_count) {
    const uint32_t first_run = (uint32_t)culling->runs.count;
    for (size_t i = 0; i < culling->input.terrain_count; i++) {
        allot_mesh(culling, list, culling->input.terrain[i].object->mesh.index, entry_count);
    }
    for (uint32_t mesh = 0; mesh < culling->plans.count; mesh++) {
        if (!culling->plans.items[mesh].terrain) {
            allot_mesh(culling, list, mesh, entry_count);
        }
    }
    culling->list_runs[list] = (Range){first_run, (uint32_t)culling->runs.count - first_run};
}

static void place_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Culling *culling = context;
    bool stealth = false;
    bool posed = false;
    uint32_t settled = 0;
    uint32_t instance = culling->chunk_instances[chunk];
    const uint32_t end = sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t at = sand_chunk_start(culling->chunks, chunk); at < end; at++) {
        const uint32_t i = culling->awake.items[at];
        const Candidate *candidate = &culling->candidates.items[i];
        if (candidate->lists == 0) {
            continue;
        }
        for (uint32_t lists = candidate->lists; lists != 0; lists &= lists - 1) {
            culling->entries.items[(*tally(culling, chunk, (uint32_t)__builtin_ctz(lists), candidate->bucket))++] =
                instance;
        }
        const Clusters *clusters = culling->input.clusters;
        Instance *placed = &culling->instances.items[instance++];
        *placed = candidate->settled
                      ? sand_settled_instance(&clusters->members.items[clusters->seats.items[i].member],
                                              culling->input.lens)
                      : sand_make_instance(&culling->input, sighting_at(&culling->input, i), candidate);
        settled += candidate->settled;
        if (candidate->posed) {
            placed->palette = sand_pose_request(culling->input.world->assets, culling->input.sighted, i,
                                                culling->input.levels[i]);
            posed = true;
        }
        stealth |= INSTANCE_STEALTH(placed->look.y) != 0;
    }
    culling->chunk_stealth[chunk] = stealth;
    culling->chunk_posed[chunk] = posed;
    culling->chunk_settled[chunk] = settled;
}

static void wake(Culling *culling) {
    const CullingInput *input = &culling->input;
    sand_clusters_cull(input->clusters,
                       &(ClusterView){input->lens, culling->cascades, input->icons.size, culling->settings});
    culling->awake.count = sand_clusters_list_awake(input->clusters, (uint32_t)culling->candidates.count,
                                                    input->levels, culling->awake.items);
    culling->chunks = sand_chunks(culling->awake.count);
}

sand_Status sand_culling_finish(Culling *culling, const Cascades *cascades) {
    Memory *memory = culling->input.world->memory;
    const size_t tallies_per_chunk = (size_t)LIST_COUNT * culling->bucket_count;
    culling->cascades = cascades;
    wake(culling);
    culling->tallies.count = culling->runs.count = culling->instances.count = culling->entries.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(memory, &culling->tallies, tallies_per_chunk * culling->chunks.chunk_count));
    culling->extremes.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(memory, &culling->extremes,
                            (size_t)culling->bucket_count * culling->chunks.chunk_count));
    TRY(ARRAY_RESERVE(memory, &culling->runs, tallies_per_chunk));
    sand_run(culling->input.world->jobs, count_chunk, culling, culling->chunks.chunk_count);

    uint32_t entry_count = 0;
    for (uint32_t list = 0; list < LIST_CASCADES + cascades->count; list++) {
        allot_runs(culling, list, &entry_count);
    }
    uint32_t instance_count = 0;
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        const uint32_t count = culling->chunk_instances[chunk];
        culling->chunk_instances[chunk] = instance_count;
        instance_count += count;
    }
    TRY(ARRAY_RESIZE(memory, &culling->instances, instance_count));
    TRY(ARRAY_RESIZE(memory, &culling->entries, entry_count));
    sand_run(culling->input.world->jobs, place_chunk, culling, culling->chunks.chunk_count);
    culling->stealth = false;
    culling->posed = false;
    culling->settled_count = 0;
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        culling->stealth |= culling->chunk_stealth[chunk];
        culling->settled_count += culling->chunk_settled[chunk];
        culling->posed |= culling->chunk_posed[chunk];
    }
    return SAND_OK;
}

void sand_culling_free(Culling *culling, Memory *memory) {
    ARRAY_FREE(memory, &culling->plans);
    ARRAY_FREE(memory, &culling->candidates);
    ARRAY_FREE(memory, &culling->awake);
    ARRAY_FREE(memory, &culling->tallies);
    ARRAY_FREE(memory, &culling->extremes);
    ARRAY_FREE(memory, &culling->instances);
    ARRAY_FREE(memory, &culling->entries);
    ARRAY_FREE(memory, &culling->runs);
}
