// From the sighted objects to instances, sorted into runs that each list can draw with one instanced command.
//
// It is a counting sort in three parallel steps: survey (bounds and levels), count (culling) and place. The order
// of the objects is kept throughout, so the result does not depend on the number of threads. Members of clusters
// are surveyed only as they are counted, once it is known that they are awake.
#pragma once

#include "base/jobs.h"
#include "frame/objects/clusters.h"
#include "frame/objects/detail.h"
#include "frame/objects/impostors.h"
#include "frame/objects/level_memory.h"
#include "frame/objects/looks.h"
#include "frame/objects/plants.h"
#include "frame/objects/poses.h"
#include "frame/objects/tallies.h"
#include "frame/overlay/icons.h"

// Instances of one level of one mesh, all mirrored or all not.
typedef struct Run {
    uint32_t mesh, level;
    bool mirrored;
    Range entries;
    Extremes extremes;
} Run;

typedef struct MeshPlan {
    DetailRule detail;
    uint32_t first_bucket; // Each level has two buckets, the second for mirrored instances.
    uint64_t serial;       // The mesh's, by which picking tells that it has been destroyed since.
    bool terrain;          // It is one of this frame's chunks.
} MeshPlan;

typedef struct CullingInput {
    const World *world; // For its assets, memory and jobs. Objects come from `sighted` alone.
    const Sighted *sighted;
    const Lens *lens;
    const Looks *looks;
    uint8_t *levels; // By sighted object, with its pace: read, and then replaced.
    Clusters *clusters;
    IconRule icons;
    PlantRule plants;
    const Sighting *terrain; // Its chunks, each with a mesh of its own. They count on from the sighted objects.
    size_t terrain_count;
    const Sighting *debris; // They count on from the chunks.
    size_t debris_count;
} CullingInput;

// Of one chunk.
typedef struct Findings {
    Interval heights;
    uint32_t settled_count;
    bool stealth, posed;
} Findings;

typedef struct Culling {
    CullingInput input;
    const Cascades *cascades;

    ARRAY(MeshPlan) plans;
    DetailRule paces;
    ImpostorRule impostors;
    uint32_t bucket_count;
    uint64_t settings;           // From sand_settings_digest().
    ARRAY(Candidate) candidates; // By sighted object. Only those that are awake mean anything.
    uint32_t seated_count;       // All the scenery if it is in clusters, or else 0. What follows is never left out.
    ARRAY(uint32_t) awake;       // The indices of those among them that are, rising.
    Chunks chunks;               // After the survey, of all that sand_awake_index() gives.
    Findings findings[MAX_FINE_CHUNKS];
    uint32_t chunk_instances[MAX_FINE_CHUNKS]; // Counts, and then where each chunk starts writing.
    Tallies tallies;

    // The results.
    ARRAY(Instance) instances;
    ARRAY(uint32_t) sources; // Each one's candidate. They rise.
    ARRAY(uint32_t) entries;
    ARRAY(Run) runs;
    Range list_runs[LIST_COUNT];
    uint32_t settled_count;
    bool stealth;
    bool posed; // Some instance has a request for a palette.
} Culling;

// Also finds the heights between which all shadow receivers lie, which the cascades need.
sand_Status sand_culling_survey(Culling *culling, const CullingInput *input, const sand_Quality *quality,
                                Interval *receiver_heights);

// After the survey: the median height of the objects' middles in the host's world, from a sample of them.
float sand_culling_usual_height(const Culling *culling);

sand_Status sand_culling_finish(Culling *culling, const Cascades *cascades);
void sand_culling_free(Culling *culling, Memory *memory);

// The chunks and the debris count on from the sighted objects.
static inline Sighting sand_sighting_at(const CullingInput *input, uint32_t index) {
    const uint32_t count = sand_sighted_count(input->sighted);
    if (index < count) {
        return sand_sighting(input->sighted, index);
    }
    const size_t extra = index - count;
    return extra < input->terrain_count ? input->terrain[extra] : input->debris[extra - input->terrain_count];
}

static inline uint32_t sand_fixture_at(const CullingInput *input, uint32_t index) {
    return index < sand_sighted_count(input->sighted) ? sand_fixture_index(input->sighted, index) : NONE;
}

// The candidates that mean anything, in order. `number` is below chunks.item_count.
static inline uint32_t sand_awake_index(const Culling *culling, uint32_t number) {
    const uint32_t listed = (uint32_t)culling->awake.count;
    return number < listed ? culling->awake.items[number] : number - listed + culling->seated_count;
}

// The steps for one object. The first takes it as moved by `shift`, and widens `heights` unless that is null.
Candidate sand_survey_object(const Culling *culling, const Sighting *sighting, Vec3 shift, uint8_t *level,
                             Interval *heights);
Instance sand_make_instance(const CullingInput *input, const Sighting *sighting, const Candidate *candidate);

static inline Range sand_camera_runs(const Culling *culling) {
    return (Range){0, culling->list_runs[LIST_UNITS].count + culling->list_runs[LIST_SOLID].count};
}
