#include "frame/objects/culling.h"

#include "base/error.h"
#include "frame/objects/settling.h"

static bool is_spared(const Culling *culling, const Candidate *candidate) {
    return culling->cascades->spares_ground && candidate->kind == SAND_KIND_GROUND;
}

static uint8_t cull(const Culling *culling, const Candidate *candidate) {
    uint32_t lists = sand_lens_sees(culling->input.lens, candidate->center, candidate->radius) ? CAMERA_LISTS : 0;
    if (culling->cascades->count > 0 && (candidate->lists & CASCADE_LISTS) && !is_spared(culling, candidate)) {
        lists |=
            sand_cascades_darkened(culling->cascades, culling->input.lens, candidate->center, candidate->radius)
            << LIST_CASCADES;
    }
    return (uint8_t)lists & candidate->lists;
}

static Extremes candidate_extremes(const Candidate *candidate, const Lens *lens) {
    const float depth = float_max(vec3_dot(lens->forward, candidate->center) - candidate->radius, lens->near_plane);
    return (Extremes){candidate->radius,
                      lens->perspective && (candidate->lists & CAMERA_LISTS) ? 1.0f / depth : 0.0f};
}

// What is below the lowest receiver darkens nothing, whatever its cluster does.
static void cull_member(const Culling *culling, uint32_t index, Member *member, Candidate *candidate) {
    const CullingInput *input = &culling->input;
    const Cluster *cluster = &input->clusters->all.items[member->cluster];
    if (input->clusters->asleep.items[member->cluster]) {
        *candidate = (Candidate){.bucket = NONE, .kind = SAND_KIND_SCENERY};
        return;
    }
    if (sand_is_settled(member, cluster, input->levels[index])) {
        *candidate = member->candidate;
        candidate->center = vec3_add(candidate->center, sand_member_place(member, input->lens));
    } else {
        const Sighting sighting = sand_sighting(input->sighted, index);
        *candidate = sand_survey_object(culling, &sighting, (Vec3){0}, &input->levels[index], NULL);
    }
    const uint8_t lists = cluster->alike && !is_spared(culling, candidate) &&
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
    const CullingInput *input = &culling->input;
    Candidate *candidate = &culling->candidates.items[index];
    const uint32_t fixture = sand_fixture_at(input, index);
    if (sand_seat(input->clusters, fixture) != LOOSE) {
        cull_member(culling, index, &input->clusters->members.items[fixture], candidate);
    } else {
        candidate->lists = cull(culling, candidate);
    }
    if (fixture != NONE && candidate->lists == 0 && !sand_is_fleeting(candidate->kind)) {
        input->levels[index] = NO_LEVEL;
    }
    return candidate;
}

static void count_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Culling *culling = context;
    uint32_t instances = 0;
    const uint32_t end = sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(culling->chunks, chunk); i < end; i++) {
        const Candidate *candidate = cull_object(culling, sand_awake_index(culling, i));
        if (candidate->lists == 0) {
            continue;
        }
        Tally *tally = sand_tally(&culling->tallies, chunk, candidate->bucket);
        tally->extremes = extremes_join(tally->extremes, candidate_extremes(candidate, culling->input.lens));
        for (uint32_t lists = candidate->lists; lists != 0; lists &= lists - 1) {
            tally->entries[__builtin_ctz(lists)]++;
        }
        instances++;
    }
    culling->chunk_instances[chunk] = instances;
}

static void allot_mesh(Culling *culling, uint32_t list, uint32_t mesh, uint32_t *entry_count) {
    const Mesh *source = &culling->input.world->assets->meshes.items[mesh];
    const uint32_t buckets = source->serial != 0 ? 2 * source->level_count : 0;
    for (uint32_t i = 0; i < buckets; i++) {
        Tally *total = &culling->tallies.totals.items[culling->plans.items[mesh].first_bucket + i];
        const Range entries = {*entry_count, total->entries[list]};
        if (entries.count > 0) {
            culling->runs.items[culling->runs.count++] = (Run){mesh, i / 2, i % 2, entries, total->extremes};
            total->entries[list] = entries.first;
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

static Instance make_instance(const CullingInput *input, uint32_t index, const Candidate *candidate) {
    if (candidate->settled) {
        return sand_settled_instance(&input->clusters->members.items[sand_fixture_at(input, index)], input->lens);
    }
    const Sighting sighting = sand_sighting_at(input, index);
    Instance instance = sand_make_instance(input, &sighting, candidate);
    if (candidate->posed) {
        instance.palette = sand_pose_request(input->world->assets, input->sighted, index, input->levels[index]);
    }
    return instance;
}

static void place_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Culling *culling = context;
    Findings findings = {0};
    uint32_t instance = culling->chunk_instances[chunk];
    const uint32_t end = sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t at = sand_chunk_start(culling->chunks, chunk); at < end; at++) {
        const uint32_t i = sand_awake_index(culling, at);
        const Candidate *candidate = &culling->candidates.items[i];
        if (candidate->lists == 0) {
            continue;
        }
        Tally *tally = sand_tally(&culling->tallies, chunk, candidate->bucket);
        for (uint32_t lists = candidate->lists; lists != 0; lists &= lists - 1) {
            culling->entries.items[tally->entries[__builtin_ctz(lists)]++] = instance;
        }
        culling->sources.items[instance] = i;
        Instance *placed = &culling->instances.items[instance++];
        *placed = make_instance(&culling->input, i, candidate);
        findings.settled_count += candidate->settled;
        findings.posed |= candidate->posed;
        findings.stealth |= INSTANCE_STEALTH(placed->look.y) != 0;
    }
    culling->findings[chunk] = findings;
}

static void wake(Culling *culling) {
    const CullingInput *input = &culling->input;
    sand_clusters_cull(input->clusters,
                       &(ClusterView){input->lens, culling->cascades, input->icons.size, culling->settings});
    culling->awake.count =
        sand_clusters_list_awake(input->clusters, culling->seated_count, input->levels, culling->awake.items);
    culling->chunks = sand_fine_chunks(input->world->jobs,
                                       culling->awake.count + culling->candidates.count - culling->seated_count);
}

static sand_Status allot(Culling *culling, Memory *memory) {
    TRY(ARRAY_RESERVE(memory, &culling->runs, (size_t)LIST_COUNT * culling->bucket_count));
    sand_tallies_sum(&culling->tallies);
    uint32_t entry_count = 0;
    for (uint32_t list = 0; list < LIST_CASCADES + culling->cascades->count; list++) {
        allot_runs(culling, list, &entry_count);
    }
    sand_tallies_allot(&culling->tallies);
    const uint32_t instance_count = sand_allot(culling->chunks, culling->chunk_instances, 0);
    TRY(ARRAY_RESIZE(memory, &culling->instances, instance_count));
    TRY(ARRAY_RESIZE(memory, &culling->sources, instance_count));
    return ARRAY_RESIZE(memory, &culling->entries, entry_count);
}

sand_Status sand_culling_finish(Culling *culling, const Cascades *cascades) {
    const World *world = culling->input.world;
    culling->cascades = cascades;
    wake(culling);
    culling->runs.count = culling->instances.count = culling->sources.count = culling->entries.count = 0;
    TRY(sand_tallies_begin(&culling->tallies, world->memory, culling->chunks.chunk_count, culling->bucket_count));
    sand_run(world->jobs, count_chunk, culling, culling->chunks.chunk_count);
    TRY(allot(culling, world->memory));
    sand_run(world->jobs, place_chunk, culling, culling->chunks.chunk_count);
    culling->stealth = false;
    culling->posed = false;
    culling->settled_count = 0;
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        culling->stealth |= culling->findings[chunk].stealth;
        culling->settled_count += culling->findings[chunk].settled_count;
        culling->posed |= culling->findings[chunk].posed;
    }
    return SAND_OK;
}

void sand_culling_free(Culling *culling, Memory *memory) {
    ARRAY_FREE(memory, &culling->plans);
    ARRAY_FREE(memory, &culling->candidates);
    ARRAY_FREE(memory, &culling->awake);
    sand_tallies_free(&culling->tallies, memory);
    ARRAY_FREE(memory, &culling->instances);
    ARRAY_FREE(memory, &culling->sources);
    ARRAY_FREE(memory, &culling->entries);
    ARRAY_FREE(memory, &culling->runs);
}
