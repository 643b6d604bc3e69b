// Sorting a draw list's instances into the tiles that they touch. Strategy games have many small objects, so
// binning whole instances and transforming them in each tile is cheaper than storing and binning triangles.
#pragma once

#include "base/jobs.h"
#include "cpu/posed.h"

enum {
    TILE_SIZE = 64,
    TILE_PIXELS = TILE_SIZE * TILE_SIZE,
};

// Triangles are clipped to this many pixels either side of the target's centre, which keeps the rasteriser's
// edge functions within 32 bits.
#define GUARD_BAND 8000.0f

// One section of one instance.
typedef struct Draw {
    uint32_t instance;
    uint32_t batch : 31;
    uint32_t may_clip : 1; // It may cross the near plane or the guard band.
} Draw;

// From the first to before the end.
typedef struct TileRect {
    uint8_t first_column, end_column, first_row, end_row;
} TileRect;

typedef struct Placement {
    Draw draw;
    TileRect tiles;
} Placement;

typedef struct Bins {
    const DrawList *list;
    Matrix screen_from_world;
    Vec4 clip_planes[5]; // In that space: the guard band's sides, then the near plane, which only cameras have.
    uint32_t clip_plane_count;
    uint32_t width, height, columns, rows;

    ARRAY(Draw) draws;      // By tile, and within one in the list's order.
    ARRAY(uint32_t) starts; // A tile's draws end where the next one's start.
} Bins;

// Working space, which one list after another uses. Zeroed is empty.
typedef struct BinScratch {
    ARRAY(Placement) placements;
    ARRAY(uint32_t) tallies; // By chunk, then tile.
} BinScratch;

typedef struct BinInput BinInput;

// A kernel, which sets each one's tiles and `may_clip`.
typedef void PlaceDraws(const Bins *bins, const BinInput *input, Placement *placements, uint32_t count);

struct BinInput {
    const FramePacket *packet;
    const Assets *assets;
    Memory *memory;
    const sand_Jobs *jobs;
    const Posed *posed;
    BinScratch *scratch;
    PlaceDraws *place;
};

sand_Status sand_bins_build(Bins *bins, const BinInput *input, const DrawList *list, uint32_t width,
                            uint32_t height, bool clip_near);
void sand_bins_free(Bins *bins, Memory *memory);
void sand_bin_scratch_free(BinScratch *scratch, Memory *memory);

// A list's instances lie far apart in memory, so each is fetched this many draws before its turn.
enum { DRAWS_AHEAD = 8 };

static inline void sand_prefetch_instance(const Instance *instance) {
    __builtin_prefetch(instance);
    __builtin_prefetch(&instance->palette.w);
}

// How far from a pixel's centre its samples lie.
static inline float sand_sample_reach(const Bins *bins) {
    return bins->list->samples > 1 ? SAMPLE_REACH : 0.0f;
}

static inline Matrix sand_screen_from_mesh(const Bins *bins, const Instance *instance) {
    return sand_matrix_for_instance(&bins->screen_from_world, instance);
}

// Flattens a caster onto its plane. Its depth is then positive where it casts a shadow.
static inline Matrix sand_screen_from_caster(const Bins *bins, const Instance *instance, const CasterPlane *plane,
                                             const SunMaskConstants *sun) {
    const Affine transform = sand_instance_transform(instance);
    const Vec3 direction = vec4_xyz(sun->direction_floor);
    const Vec3 drop = vec3_scale(direction, -1.0f / vec3_dot(vec4_xyz(plane->height_row), direction));
    const Vec4 height = affine_pull_back(&transform, plane->height_row);
    Matrix matrix = sand_screen_from_mesh(bins, instance);
    for (int i = 0; i < 4; i++) {
        matrix.rows[i] =
            vec4_add_scaled(matrix.rows[i], height, vec3_dot(vec4_xyz(bins->screen_from_world.rows[i]), drop));
    }
    matrix.rows[2] = vec4_from(vec4_xyz(height), height.w - plane->clearance_slack.x);
    return matrix;
}
