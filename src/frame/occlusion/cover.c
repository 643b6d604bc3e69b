#include "frame/occlusion/cover.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// What SAND_COVER_AUTO weighs: the triangles that cost as much as judging one entry, and as drawing one scanline of
// the buffer. It tries a few entries, and not even those unless the hulls add up to a share of the picture.
enum { TRIANGLES_PER_ENTRY = 48, TRIANGLES_PER_LINE = 40, SAMPLES = 32 };
#define LEAST_COVER 0.05f

// Units with silhouettes show through all cover, so only the lists after theirs are judged.
typedef struct Trial {
    Cover *cover;
    Court court;
    const FramePacket *packet;
    uint32_t end_list;
    Range entries; // Of those lists, which are consecutive.
    Chunks chunks;
} Trial;

static Range list_runs(const Trial *trial, uint32_t list) {
    return trial->court.culling->list_runs[list];
}

static const Mesh *run_mesh(const Trial *trial, const Run *run) {
    return &trial->court.culling->input.world->assets->meshes.items[run->mesh];
}

// The runs of the judged lists.
static Range judged_runs(const Trial *trial) {
    const Range last = list_runs(trial, trial->end_list - 1);
    const uint32_t first = list_runs(trial, LIST_SOLID).first;
    return (Range){first, last.first + last.count - first};
}

// The filter's corners and the receiver's offset along its normal are within this.
static float shadow_blur(const FramePacket *packet, uint32_t cascade) {
    const Rays *rays = &packet->cascades[cascade].rays;
    const float texel = float_max(vec3_length(vec4_xyz(rays->origin_dx)), vec3_length(vec4_xyz(rays->origin_dy)));
    return (0.75f * (float)packet->constants.shadows.z + 1.0f) * texel;
}

// `index` is the run's.
static Exposure entry_exposure(const Trial *trial, uint32_t index, uint32_t entry) {
    const Culling *culling = trial->court.culling;
    const Mesh *mesh = run_mesh(trial, &culling->runs.items[index]);
    const uint32_t instance = culling->entries.items[entry];
    uint32_t list = LIST_SOLID;
    while (index >= list_runs(trial, list).first + list_runs(trial, list).count) {
        list++;
    }
    if (list == LIST_SOLID) {
        return sand_object_exposure(&trial->court, mesh, instance);
    }
    if (trial->packet->planes) {
        return sand_planar_exposure(&trial->court, mesh, instance, &trial->packet->planes[instance]);
    }
    return sand_shadow_exposure(&trial->court, mesh, instance, shadow_blur(trial->packet, list - LIST_CASCADES));
}

static uint64_t run_triangles(const Trial *trial, const Run *run) {
    return (uint64_t)run_mesh(trial, run)->levels[run->level].triangle_count * run->entries.count;
}

// From entries that are spread evenly over the triangles. Only what is all covered counts in full.
static double estimate_saving(const Trial *trial, uint64_t triangles) {
    const Range runs = judged_runs(trial);
    const uint64_t step = triangles / SAMPLES + 1;
    uint64_t next = step / 2;
    double saving = 0.0;
    for (uint32_t r = runs.first; r < runs.first + runs.count; r++) {
        const Run *run = &trial->court.culling->runs.items[r];
        for (; next < run_triangles(trial, run); next += step) {
            const uint32_t place = (uint32_t)(next / run_mesh(trial, run)->levels[run->level].triangle_count);
            const float covered = entry_exposure(trial, r, run->entries.first + place).covered;
            saving += (double)step * float_max(2.0f * covered - 1.0f, 0.0f);
        }
        next -= run_triangles(trial, run);
    }
    return saving;
}

static bool pays(const Trial *trial) {
    const Lens *lens = trial->court.lens;
    float area = 0.0f;
    for (size_t i = 0; i < trial->court.occluders->chosen.count; i++) {
        area += trial->court.occluders->chosen.items[i].area;
    }
    const Range runs = judged_runs(trial);
    uint64_t triangles = 0;
    for (uint32_t r = runs.first; r < runs.first + runs.count; r++) {
        triangles += run_triangles(trial, &trial->court.culling->runs.items[r]);
    }
    const uint64_t cost = (uint64_t)trial->entries.count * TRIANGLES_PER_ENTRY + lens->height * TRIANGLES_PER_LINE;
    return area >= LEAST_COVER * (float)lens->width * (float)lens->height && triangles > cost &&
           estimate_saving(trial, triangles) > (double)cost;
}

// Those that the rest seem to cover would only lengthen every search.
static void drop_covered_occluders(const Trial *trial) {
    Occluders *occluders = &trial->cover->occluders;
    const Mesh *meshes = trial->court.culling->input.world->assets->meshes.items;
    for (size_t i = occluders->chosen.count; i-- > 0;) {
        Occluder *occluder = &occluders->chosen.items[i];
        if (sand_object_exposure(&trial->court, &meshes[occluder->mesh], occluder->instance).covered >=
            FULLY_COVERED) {
            *occluder = occluders->chosen.items[--occluders->chosen.count];
        }
    }
}

static void judge_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Trial *trial = context;
    const Culling *culling = trial->court.culling;
    const Range solid = list_runs(trial, LIST_SOLID);
    uint32_t run = solid.first;
    for (uint32_t i = sand_chunk_start(trial->chunks, chunk); i < sand_chunk_start(trial->chunks, chunk + 1); i++) {
        const uint32_t entry = trial->entries.first + i;
        while (entry >= culling->runs.items[run].entries.first + culling->runs.items[run].entries.count) {
            run++;
        }
        const Verdict verdict = sand_verdict(&trial->court, entry_exposure(trial, run, entry));
        trial->cover->moved.items[i] = verdict != VERDICT_HIDDEN;
        if (run < solid.first + solid.count) {
            trial->cover->verdicts.items[culling->entries.items[entry]] = (uint8_t)verdict;
        }
    }
}

// The old entries stay where they are, for the lists that are not judged.
static sand_Status append_kept_entries(const Trial *trial, Culling *culling) {
    TRY(ARRAY_RESERVE(culling->input.world->memory, &culling->entries,
                      culling->entries.count + trial->entries.count));
    uint32_t *moved = trial->cover->moved.items;
    for (uint32_t i = 0; i < trial->entries.count; i++) {
        const uint32_t kept = moved[i];
        moved[i] = (uint32_t)culling->entries.count;
        culling->entries.items[culling->entries.count] = culling->entries.items[trial->entries.first + i];
        culling->entries.count += kept;
    }
    moved[trial->entries.count] = (uint32_t)culling->entries.count;
    return SAND_OK;
}

// Cover.batches has room.
static void thin_list(const Trial *trial, DrawList *list, sand_Stats *stats) {
    Cover *cover = trial->cover;
    const size_t first = cover->batches.count;
    for (uint32_t i = 0; i < list->batch_count; i++) {
        Batch batch = list->batches[i];
        const uint32_t *moved = &cover->moved.items[batch.entries.first - trial->entries.first];
        const uint32_t kept = moved[batch.entries.count] - moved[0];
        stats->triangles -= (uint64_t)(batch.entries.count - kept) *
                            sand_batch_section(trial->court.culling->input.world->assets, &batch)->triangle_count;
        stats->batches -= kept == 0;
        batch.entries = (Range){moved[0], kept};
        if (kept > 0) {
            cover->batches.items[cover->batches.count++] = batch;
        }
    }
    list->uncovered = list->batches;
    list->uncovered_count = list->batch_count;
    list->batches = &cover->batches.items[first];
    list->batch_count = (uint32_t)(cover->batches.count - first);
}

static sand_Status thin_lists(const Trial *trial, Culling *culling, FramePacket *packet, sand_Stats *stats) {
    TRY(append_kept_entries(trial, culling));
    packet->entries = culling->entries.items;
    packet->entry_count = (uint32_t)culling->entries.count;
    trial->cover->batches.count = 0;
    TRY(ARRAY_RESERVE(culling->input.world->memory, &trial->cover->batches, stats->batches));
    thin_list(trial, &packet->solid, stats);
    for (uint32_t list = LIST_CASCADES; list < trial->end_list; list++) {
        thin_list(trial,
                  packet->casters.batch_count > 0 ? &packet->casters : &packet->cascades[list - LIST_CASCADES],
                  stats);
    }
    packet->solid.cover = packet->blended.cover = &trial->cover->buffer;
    return SAND_OK;
}

static void count_verdicts(const Trial *trial, sand_Stats *stats) {
    const Culling *culling = trial->court.culling;
    const Range runs = judged_runs(trial);
    stats->occluders = (uint32_t)trial->cover->occluders.chosen.count;
    for (uint32_t r = runs.first; r < runs.first + runs.count; r++) {
        const Range entries = culling->runs.items[r].entries;
        const bool seen = r < sand_camera_runs(culling).count;
        for (uint32_t i = 0; i < entries.count && !culling->plans.items[culling->runs.items[r].mesh].terrain; i++) {
            const Verdict verdict = trial->cover->verdicts.items[culling->entries.items[entries.first + i]];
            stats->hidden_objects += seen && verdict == VERDICT_HIDDEN;
            stats->partly_hidden_objects += seen && verdict == VERDICT_PARTLY_HIDDEN;
            stats->hidden_shadows += !seen && !trial->cover->moved.items[entries.first + i - trial->entries.first];
        }
    }
}

static Trial open_trial(Cover *cover, const Culling *culling, const Lens *lens, const FramePacket *packet) {
    Trial trial = {.cover = cover,
                   .court = {&cover->occluders, culling, lens, &cover->buffer},
                   .packet = packet,
                   .end_list = LIST_CASCADES + culling->cascades->count};
    const Range runs = judged_runs(&trial);
    if (runs.count > 0) {
        const Range last = culling->runs.items[runs.first + runs.count - 1].entries;
        trial.entries.first = culling->runs.items[runs.first].entries.first;
        trial.entries.count = last.first + last.count - trial.entries.first;
    }
    trial.chunks = sand_chunks(trial.entries.count);
    return trial;
}

sand_Status sand_cover_apply(Cover *cover, Culling *culling, const Lens *lens, sand_CoverMode mode,
                             FramePacket *packet, sand_Stats *stats) {
    const World *world = culling->input.world;
    cover->active = false;
    cover->occluders.chosen.count = 0;
    if (mode == SAND_COVER_OFF) {
        return SAND_OK;
    }
    cover->buffer =
        (CoverBuffer){.screen_from_world = sand_screen_from_world(&packet->solid, lens->width, lens->height),
                      .width = lens->width,
                      .height = lens->height};
    TRY(sand_occluders_choose(&cover->occluders, culling, lens, &cover->buffer));
    Trial trial = open_trial(cover, culling, lens, packet);
    if (cover->occluders.chosen.count == 0 || trial.entries.count == 0 ||
        (mode == SAND_COVER_AUTO && !pays(&trial))) {
        return SAND_OK;
    }
    drop_covered_occluders(&trial);
    TRY(sand_occluders_rasterize(&cover->occluders, world->memory, lens, &cover->buffer));
    cover->verdicts.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(world->memory, &cover->verdicts, culling->instances.count));
    TRY(ARRAY_RESIZE(world->memory, &cover->moved, trial.entries.count + 1));
    cover->buffer.verdicts = cover->verdicts.items;
    cover->active = true;
    sand_run(world->jobs, judge_chunk, &trial, trial.chunks.chunk_count);
    count_verdicts(&trial, stats);
    return thin_lists(&trial, culling, packet, stats);
}

void sand_cover_free(Cover *cover, Memory *memory) {
    sand_occluders_free(&cover->occluders, memory);
    ARRAY_FREE(memory, &cover->verdicts);
    ARRAY_FREE(memory, &cover->moved);
    ARRAY_FREE(memory, &cover->batches);
}
