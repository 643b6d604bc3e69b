// The boundary between the back end and its kernels, which are compiled once for each register width.
#pragma once

#include "cpu/bins.h"
#include "cpu/images.h"
#include "cpu/posed.h"
#include "cpu/sprite_bins.h"
#include "cpu/textures.h"

#include <sandtable/frame.h>

enum { MAX_LANES = 16 };

// The fragments of one light cell. See FragmentRun for `pixels`.
enum { CELL_FRAGMENTS = MAX_SAMPLES * LIGHT_CELL_SIZE * LIGHT_CELL_SIZE + MAX_LANES };

typedef struct CellFragments {
    int32_t pixels[CELL_FRAGMENTS], instances[CELL_FRAGMENTS], triangles[CELL_FRAGMENTS];
} CellFragments;

// One thread's tile, which stays in its cache from clearing to compositing. Depths and ids are stored in blocks
// of one register each; radiance is stored in rows. Each sample's plane lies below the one before.
typedef struct Workspace {
    _Alignas(64) float depths[MAX_SAMPLES * TILE_PIXELS];
    int32_t instances[MAX_SAMPLES * TILE_PIXELS];
    int32_t triangles[MAX_SAMPLES * TILE_PIXELS];
    int32_t units[TILE_PIXELS]; // The nearest instance of FramePacket.units at the first sample, or -1.
    Vec4 radiance[MAX_SAMPLES * TILE_PIXELS];
    int32_t mixed[TILE_PIXELS + MAX_LANES]; // The pixels whose samples may differ.
    // For the sun mask, in the order of the depths: where each sample is, and a bit for each that is in shadow.
    _Alignas(64) float receivers[4][MAX_SAMPLES * TILE_PIXELS];
    int32_t shadowed[TILE_PIXELS];
    CellFragments unsorted, sorted;
    int32_t materials[CELL_FRAGMENTS]; // Of the unsorted.
    uint32_t mixed_count;
    bool has_sun_mask;
    double stage_ms[SAND_STAGE_COUNT];
} Workspace;

typedef struct ShadowAtlas {
    ARRAY(uint16_t) texels;
    ARRAY(bool) tile_written; // So that a tile that stays empty is not cleared again.
    uint32_t size;
    uint32_t pitch; // In texels.
} ShadowAtlas;

// Everything that the tasks of one frame read.
typedef struct CpuFrame {
    FrameConstants constants;
    const Vertex *vertices;
    const Triangle *triangles;
    const MaterialRecord *materials;
    const Instance *instances, *earlier;
    const Bone *bones;
    const LightRecord *lights;
    const int32_t *light_bits;

    const Assets *assets;
    const CpuTexture *textures;
    const CpuMesh *meshes;
    const PosedLevel *poses;
    const Posed *posed;
    const int32_t *mapped; // See sand_cpu_mesh_update().
    Sheet environment;
    Sheet fog, zones;
    const uint32_t *pictures;
    bool stealth;
    const Bins *units, *solid, *blended, *cascades, *casters;
    const CasterPlane *planes;
    Rays sun_rays;
    const ReadRegion *read_regions;
    const ShadowAtlas *atlas;
    ParticleLayer particles;
    const Sprite *sprites;
    const SpriteBins *sprite_bins;
    uint32_t sprite_texture;
    Sheet layer;
    const ImagePasses *passes;
    PassTexels radiance, facets, occlusion, motion, picture,
        glow; // These and the ids are set only if there are passes.
    PassTexels sun, soft_sun;
    KeptIds *kept_ids;
    sand_Pixels target;
    Workspace *workspaces;
} CpuFrame;

// Each task takes a CpuFrame, and a posed section's or a tile's number. The atlas's tiles are numbered through all
// cascades.
#define DECLARE_KERNELS(bits)                                                                                      \
    PlaceDraws sand_cpu_place_draws_##bits;                                                                        \
    sand_Task sand_cpu_pose_section_##bits;                                                                        \
    sand_Task sand_cpu_shadow_tile_##bits;                                                                         \
    sand_Task sand_cpu_facets_tile_##bits;                                                                         \
    sand_Task sand_cpu_composite_tile_##bits;                                                                      \
    sand_Task sand_cpu_picture_tile_##bits;

DECLARE_KERNELS(128)
DECLARE_KERNELS(256)
DECLARE_KERNELS(512)
