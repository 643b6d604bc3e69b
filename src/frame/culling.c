#include "frame/culling.h"

#include "base/error.h"
#include "frame/settling.h"

static uint32_t *tally(const Culling *culling, uint32_t chunk, uint32_t list, uint32_t bucket) {
    return &culling->tallies.items[((size_t)chunk * LIST_COUNT + list) * culling->bucket_count + bucket];
}

static bool is_spared(const Culling *culling, const Candidate *candidate) {
    return culling->cascades->spares_ground && candidate->kind == SAND_KIND_GROUND;
}

static uint32_t cull(const Culling *culling, const Candidate *candidate) {
    uint32_t lists = sand_lens_sees(culling->input.lens, candidate->center, candidate->radius) ? CAMERA_LISTS : 0;
    if (culling->cascades->count > 0 && (candidate->lists & CASCADE_LISTS) && !is_spared(culling, candidate)) {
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

// What is below the lowest receiver darkens nothing, whatever its cluster does.
static void cull_member(const Culling *culling, uint32_t index, Seat seat, Candidate *candidate) {
    const CullingInput *input = &culling->input;
    const Cluster *cluster = &input->clusters->all.items[seat.cluster];
    Member *member = &input->clusters->members.items[seat.member];
    if (sand_is_settled(member, cluster, input->levels[index])) {
        *candidate = member->candidate;
        candidate->center = vec3_add(candidate->center, sand_member_place(member, input->lens));
    } else {
        *candidate =
            sand_survey_object(culling, sand_sighting_at(input, index), (Vec3){0}, &input->levels[index], NULL);
    }
    const uint32_t lists = cluster->alike && !is_spared(culling, candidate) &&
                                   candidate->center.y + candidate->radius >= culling->cascades->floor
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
                      : sand_make_instance(&culling->input, sand_sighting_at(&culling->input, i), candidate);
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
