// From the world's objects to instances, sorted into runs that each view can draw with one instanced command.
//
// It is a counting sort in three parallel steps: survey (bounds and levels), count (culling) and place. The order
// of the objects is kept throughout, so the result does not depend on the number of threads.
#pragma once

#include "base/jobs.h"
#include "frame/cascades.h"
#include "frame/detail.h"
#include "world/world.h"

// The camera, then the cascades.
enum { CAMERA_VIEW = 0, MAX_VIEWS = 1 + MAX_CASCADES };

// The level that each object had in the frame before, by its index in the world.
typedef struct LevelMemory {
    ARRAY(uint8_t) scenery, units, spare;
} LevelMemory;

// Instances of one level of one mesh, all mirrored or all not.
typedef struct Run {
    uint32_t mesh, level;
    bool mirrored;
    Range entries;
} Run;

typedef struct MeshPlan {
    DetailRule detail;
    uint32_t first_bucket; // Each level has two buckets, the second for mirrored instances.
} MeshPlan;

typedef struct Candidate {
    Vec3 center;
    float radius;
    uint32_t bucket; // NONE when there is nothing to draw.
    uint32_t views;  // A bit for each. Before culling, those that the object may be in.
} Candidate;

typedef struct Culling {
    // The inputs of the frame in hand.
    const World *world;
    const Lens *lens;
    const Cascades *cascades;
    LevelMemory *levels;

    ARRAY(MeshPlan) plans;
    uint32_t bucket_count;
    ARRAY(Candidate) candidates; // The scenery, then the units.
    Chunks chunks;
    Interval chunk_heights[MAX_CHUNKS];
    uint32_t chunk_instances[MAX_CHUNKS]; // Counts, and then where each chunk starts writing.
    ARRAY(uint32_t) tallies;              // Likewise for entries, by chunk, view and bucket.

    // The results.
    ARRAY(Instance) instances;
    ARRAY(uint32_t) entries;
    ARRAY(Run) runs;
    Range view_runs[MAX_VIEWS];
} Culling;

// Also finds the heights between which all shadow receivers lie, which the cascades need.
sand_Status sand_culling_survey(Culling *culling, const World *world, const Lens *lens, const sand_Quality *quality,
                                LevelMemory *levels, Interval *receiver_heights);
sand_Status sand_culling_finish(Culling *culling, const Cascades *cascades);
void sand_culling_free(Culling *culling, Memory *memory);
