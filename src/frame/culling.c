#include "frame/culling.h"

#include "base/error.h"

enum { CASCADE_VIEWS = (1 << MAX_VIEWS) - 2 };

static const Object *object_at(const World *world, uint32_t index) {
    return index < world->scenery.count ? &world->scenery.items[index]
                                        : &world->units.items[index - world->scenery.count];
}

static uint8_t *level_at(const LevelMemory *levels, uint32_t index) {
    return index < levels->scenery.count ? &levels->scenery.items[index]
                                         : &levels->units.items[index - levels->scenery.count];
}

static Affine object_transform(const Object *object, const Lens *lens) {
    return affine_compose(vec3_sub(object->position, lens->eye), object->rotation, object->scale);
}

static sand_Status plan_meshes(Culling *culling, const sand_Quality *quality) {
    const Assets *assets = culling->world->assets;
    TRY(ARRAY_RESIZE(assets->memory, &culling->plans, assets->meshes.count));
    culling->bucket_count = 0;
    for (size_t i = 0; i < assets->meshes.count; i++) {
        const Mesh *mesh = &assets->meshes.items[i];
        if (mesh->serial != 0) {
            culling->plans.items[i] =
                (MeshPlan){sand_detail_rule(mesh, culling->lens, quality), culling->bucket_count};
            culling->bucket_count += 2 * mesh->level_count;
        }
    }
    return SAND_OK;
}

static Candidate survey_object(const Culling *culling, const Object *object, uint8_t *level, Interval *heights) {
    const Assets *assets = culling->world->assets;
    const float scale = vec3_largest(vec3_abs(object->scale));
    if (!HANDLE_LIVE(&assets->mesh_handles, object->mesh) || scale == 0.0f) {
        *level = NO_LEVEL;
        return (Candidate){.bucket = NONE};
    }
    const Mesh *mesh = &assets->meshes.items[object->mesh.index];
    const MeshPlan *plan = &culling->plans.items[object->mesh.index];
    const Affine transform = object_transform(object, culling->lens);
    const Vec3 center = affine_apply(&transform, box_center(mesh->bounds));
    const float radius = mesh->radius * scale;
    *level = (uint8_t)sand_choose_level(&plan->detail, culling->lens, center, radius, scale, *level);

    if (object->flags & OBJECT_RECEIVES_SHADOW) {
        const Vec3 upwards = vec4_xyz(transform.rows[1]);
        const float middle = object->position.y + vec3_dot(upwards, box_center(mesh->bounds));
        const float half = vec3_dot(vec3_abs(upwards), box_half_size(mesh->bounds));
        *heights = interval_join(*heights, (Interval){middle - half, middle + half});
    }
    const bool mirrored = (object->scale.x < 0.0f) ^ (object->scale.y < 0.0f) ^ (object->scale.z < 0.0f);
    return (Candidate){
        .center = center,
        .radius = radius,
        .bucket = plan->first_bucket + 2u * *level + mirrored,
        .views = 1u << CAMERA_VIEW | (object->flags & OBJECT_CASTS_SHADOW ? CASCADE_VIEWS : 0u),
    };
}

static void survey_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Culling *culling = context;
    Interval heights = EMPTY_INTERVAL;
    const uint32_t end = sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(culling->chunks, chunk); i < end; i++) {
        culling->candidates.items[i] =
            survey_object(culling, object_at(culling->world, i), level_at(culling->levels, i), &heights);
    }
    culling->chunk_heights[chunk] = heights;
}

sand_Status sand_culling_survey(Culling *culling, const World *world, const Lens *lens, const sand_Quality *quality,
                                LevelMemory *levels, Interval *receiver_heights) {
    culling->world = world;
    culling->lens = lens;
    culling->levels = levels;
    culling->chunks = sand_chunks(world->scenery.count + world->units.count);
    TRY(plan_meshes(culling, quality));
    TRY(ARRAY_RESIZE(world->memory, &culling->candidates, culling->chunks.item_count));
    sand_run(world->jobs, survey_chunk, culling, culling->chunks.chunk_count);
    *receiver_heights = EMPTY_INTERVAL;
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        *receiver_heights = interval_join(*receiver_heights, culling->chunk_heights[chunk]);
    }
    return SAND_OK;
}

static uint32_t *tally(const Culling *culling, uint32_t chunk, uint32_t view, uint32_t bucket) {
    return &culling->tallies.items[((size_t)chunk * MAX_VIEWS + view) * culling->bucket_count + bucket];
}

static uint32_t cull(const Culling *culling, const Candidate *candidate) {
    uint32_t views = (uint32_t)sand_lens_sees(culling->lens, candidate->center, candidate->radius) << CAMERA_VIEW;
    if (culling->cascades->count > 0 && (candidate->views & CASCADE_VIEWS)) {
        views |= sand_cascades_darkened(culling->cascades, culling->lens, candidate->center, candidate->radius)
                 << 1;
    }
    return views & candidate->views;
}

static void count_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Culling *culling = context;
    uint32_t instances = 0;
    const uint32_t end = sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(culling->chunks, chunk); i < end; i++) {
        Candidate *candidate = &culling->candidates.items[i];
        candidate->views = cull(culling, candidate);
        instances += candidate->views != 0;
        for (uint32_t views = candidate->views; views != 0; views &= views - 1) {
            ++*tally(culling, chunk, (uint32_t)__builtin_ctz(views), candidate->bucket);
        }
    }
    culling->chunk_instances[chunk] = instances;
}

// Turns one bucket's counts into where each chunk starts writing, and returns the whole range.
static Range allot_entries(Culling *culling, uint32_t view, uint32_t bucket, uint32_t first) {
    Range entries = {first, 0};
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        uint32_t *count = tally(culling, chunk, view, bucket);
        const uint32_t start = first + entries.count;
        entries.count += *count;
        *count = start;
    }
    return entries;
}

static void allot_runs(Culling *culling, uint32_t view, uint32_t *entry_count) {
    const Assets *assets = culling->world->assets;
    const uint32_t first_run = (uint32_t)culling->runs.count;
    for (uint32_t mesh = 0; mesh < assets->meshes.count; mesh++) {
        const uint32_t buckets =
            assets->meshes.items[mesh].serial != 0 ? 2 * assets->meshes.items[mesh].level_count : 0;
        for (uint32_t i = 0; i < buckets; i++) {
            const Range entries =
                allot_entries(culling, view, culling->plans.items[mesh].first_bucket + i, *entry_count);
            if (entries.count > 0) {
                culling->runs.items[culling->runs.count++] = (Run){mesh, i / 2, i % 2, entries};
                *entry_count += entries.count;
            }
        }
    }
    culling->view_runs[view] = (Range){first_run, (uint32_t)culling->runs.count - first_run};
}

static Instance make_instance(const Object *object, const Candidate *candidate, const Lens *lens) {
    const Affine transform = object_transform(object, lens);
    const int32_t flags = (object->flags & OBJECT_RECEIVES_SHADOW ? INSTANCE_RECEIVES_SHADOW : 0) |
                          (candidate->bucket % 2 ? INSTANCE_MIRRORED : 0);
    return (Instance){
        transform.rows[0], transform.rows[1], transform.rows[2], {(int32_t)object->tint, flags, 0, 0}};
}

static void place_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Culling *culling = context;
    uint32_t instance = culling->chunk_instances[chunk];
    const uint32_t end = sand_chunk_start(culling->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(culling->chunks, chunk); i < end; i++) {
        const Candidate *candidate = &culling->candidates.items[i];
        if (candidate->views == 0) {
            continue;
        }
        for (uint32_t views = candidate->views; views != 0; views &= views - 1) {
            culling->entries.items[(*tally(culling, chunk, (uint32_t)__builtin_ctz(views), candidate->bucket))++] =
                instance;
        }
        culling->instances.items[instance++] =
            make_instance(object_at(culling->world, i), candidate, culling->lens);
    }
}

sand_Status sand_culling_finish(Culling *culling, const Cascades *cascades) {
    Memory *memory = culling->world->memory;
    const size_t tallies_per_chunk = (size_t)MAX_VIEWS * culling->bucket_count;
    culling->cascades = cascades;
    culling->tallies.count = culling->runs.count = culling->instances.count = culling->entries.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(memory, &culling->tallies, tallies_per_chunk * culling->chunks.chunk_count));
    TRY(ARRAY_RESERVE(memory, &culling->runs, tallies_per_chunk));
    sand_run(culling->world->jobs, count_chunk, culling, culling->chunks.chunk_count);

    uint32_t entry_count = 0;
    for (uint32_t view = 0; view <= cascades->count; view++) {
        allot_runs(culling, view, &entry_count);
    }
    uint32_t instance_count = 0;
    for (uint32_t chunk = 0; chunk < culling->chunks.chunk_count; chunk++) {
        const uint32_t count = culling->chunk_instances[chunk];
        culling->chunk_instances[chunk] = instance_count;
        instance_count += count;
    }
    TRY(ARRAY_RESIZE(memory, &culling->instances, instance_count));
    TRY(ARRAY_RESIZE(memory, &culling->entries, entry_count));
    sand_run(culling->world->jobs, place_chunk, culling, culling->chunks.chunk_count);
    return SAND_OK;
}

void sand_culling_free(Culling *culling, Memory *memory) {
    ARRAY_FREE(memory, &culling->plans);
    ARRAY_FREE(memory, &culling->candidates);
    ARRAY_FREE(memory, &culling->tallies);
    ARRAY_FREE(memory, &culling->instances);
    ARRAY_FREE(memory, &culling->entries);
    ARRAY_FREE(memory, &culling->runs);
}
