// The frame packet: everything that the front end has decided. A back end reads this and the assets, nothing else.
//
// Conventions, which are SDL's: clip space has +Y up and depth from 0 to 1; pixel rows run downwards. Depth is
// reversed in every view: it is cleared to 0, and a fragment wins when its depth is greater or equal.
#pragma once

#include "assets/assets.h"
#include "frame/occlusion/cover_buffer.h"
#include "frame/post/passes.h"
#include "shading/particle_records.h"
#include "shading/sprite_records.h"

// A picture's height times its samples is at most this, so that one texture can hold all their planes.
enum { MAX_SAMPLE_ROWS = 16384 };

// Which triangles are drawn, by how their corners run in the picture.
typedef enum Winding { WINDING_COUNTER_CLOCKWISE, WINDING_CLOCKWISE, WINDING_EITHER, WINDING_COUNT } Winding;

// One section, drawn for a run of instances.
typedef struct Batch {
    uint32_t mesh;
    uint32_t section; // In Mesh.sections.
    Winding winding;
    Range entries; // In FramePacket.entries. The sections of one level share theirs.
    // No edge that can show is more pixels long; a pose may stretch a few to four times this. Infinite if one may
    // reach behind the eye.
    float longest_edge;
} Batch;

// Batches are drawn in order, each for its instances in order, so that both back ends break depth ties alike.
typedef struct DrawList {
    Matrix clip_from_world;
    Rays rays;
    float pixels_per_metre; // At the most; under perspective, at a depth of 1.
    uint32_t samples;       // To a pixel: see shading/samples.h. The same in all the camera's lists.
    const Batch *batches;
    uint32_t batch_count;

    // If occlusion culling has thinned the list, these are the batches that it had. A back end that has several
    // ways to rasterise chooses by them, since each way rounds differently.
    const Batch *uncovered;
    uint32_t uncovered_count;
    const CoverBuffer *cover; // If not null, a back end may drop whatever this hides.
} DrawList;

enum { REGION_SIDES = 16 };

// The part of a cascade that shading reads, which is often under half. A back end need not draw the rest. A texel
// is in it if no side's x * column + y * row + z is negative.
typedef struct ReadRegion {
    Vec3 sides[REGION_SIDES];
} ReadRegion;

// An image of 32-bit texels that the front end makes and changes. A back end may keep a copy for each slot.
typedef struct Sheet {
    uint32_t slot;
    uint64_t serial; // Changes with the content, and is never the same for two sheets of a kind.
    uint32_t width, height;
    const uint32_t *texels;  // Null for no sheet.
    uint64_t earlier_serial; // If not 0, only these rows have changed since.
    Range changed_rows;
} Sheet;

// A picture that the back end draws and keeps, one for each slot, for SPRITE_LAYER to show in this and later
// frames.
typedef struct Layer {
    bool shown;
    uint32_t slot;
    const struct FramePacket *source; // To draw it from, before this frame. Null keeps what the slot has.
} Layer;

// One level of a mesh in one pose, which any number of instances may share.
typedef struct PosedLevel {
    uint32_t mesh, level;
    Motion motion;
    uint8_t damage, seed; // Of its dents; both 0 if it has none.
    word4 palette;        // As in Instance.
} PosedLevel;

// Blended into the radiance after all surfaces: see shading/particles.h.
typedef struct ParticleLayer {
    ParticleConstants constants;
    const Particle *items; // Those that no bin lists are gaps, and hold anything.
    const uint32_t *bins;
    uint32_t count, bin_words;
    uint32_t textures[PARTICLE_TEXTURES]; // In Assets.textures, or NONE.
} ParticleLayer;

// What the composite writes and sprites are drawn on.
typedef struct Picture {
    uint32_t width, height;
    Rays rays;
} Picture;

typedef struct FramePacket {
    uint32_t width, height; // Of the scene, which the image passes may enlarge.
    Picture picture;
    FrameConstants constants;

    // In these, opaque batches come before masked ones, and within each kind they are grouped by winding.
    // Cascades clamp depth rather than clip it; cascade i fills rows from i * size of an atlas one cascade wide.
    DrawList units; // Drawn first. Their instances are kept for shading/silhouette.h.
    DrawList solid;
    DrawList cascades[MAX_CASCADES]; // constants.shadows has their count and size.
    ReadRegion read_regions[MAX_CASCADES];

    // For planar and stencil shadows, which have the camera's view here and the sun's in the first cascade. See
    // shading/sun_mask.h.
    DrawList casters;
    const CasterPlane *planes; // By instance. Null unless shadows are planar.

    // Back to front; tested against the solid depth without writing it. No two batches share entries.
    DrawList blended;
    ParticleLayer particles;

    bool stealth;               // Some instance has any: see shading/stealth.h. Blended surfaces fade instead.
    bool terrain;               // Some batch may have it, so constants.terrain names live materials.
    Sheet fog, zones, pictures; // All have the fog's slot. See shading/decal_records.h.
    Sheet environment;          // Its slot is the map's index in the assets.

    const PosedLevel *poses;
    const Bone *bones;
    uint32_t pose_count, bone_count;

    const Instance *instances;
    uint32_t instance_count;
    const Instance *earlier; // With passes.motion: each as it was, with its key in look.x. See shading/survey.h.
    const uint32_t *entries; // Indices of instances.
    uint32_t entry_count;

    const LightRecord *lights;
    uint32_t light_count;
    const uint32_t *light_bits;
    uint32_t light_bit_words;

    ImagePasses passes; // Between blending and the composite.

    const Sprite *sprites; // Blended in order over the finished picture.
    uint32_t sprite_count;
    bool has_sprite_texture;
    uint32_t sprite_texture; // In Assets.textures.
    Layer layer;
} FramePacket;

static inline const Section *sand_batch_section(const Assets *assets, const Batch *batch) {
    return &assets->meshes.items[batch->mesh].sections.items[batch->section];
}

// A SUN_MASK_.
static inline int32_t sand_sun_mask_kind(const FrameConstants *constants) {
    return constants->sun_mask.kind_grids_size_soft.x;
}

static inline Affine sand_instance_transform(const Instance *instance) {
    return (Affine){{instance->row_x, instance->row_y, instance->row_z}};
}

// The matrix that takes a point of the instance's mesh where `from_world` takes it once it is placed.
static inline Matrix sand_matrix_for_instance(const Matrix *from_world, const Instance *instance) {
    const Affine transform = sand_instance_transform(instance);
    Matrix matrix;
    for (int i = 0; i < 4; i++) {
        matrix.rows[i] = affine_pull_back(&transform, from_world->rows[i]);
    }
    return matrix;
}

// As may_cover() in shading/edges.h takes it.
static inline int32_t sand_winding_facing(Winding winding) {
    return (winding == WINDING_CLOCKWISE) - (winding == WINDING_COUNTER_CLOCKWISE);
}

// Moves a picture so that the place `offset` pixels from each pixel's centre comes to lie there.
static inline Matrix sand_offset_matrix(Matrix clip, Vec2 offset, uint32_t width, uint32_t height) {
    clip.rows[0] = vec4_add_scaled(clip.rows[0], clip.rows[3], -2.0f * offset.x / (float)width);
    clip.rows[1] = vec4_add_scaled(clip.rows[1], clip.rows[3], 2.0f * offset.y / (float)height);
    return clip;
}

// For sprites, which belong to the picture rather than the scene.
static inline FrameConstants sand_picture_constants(const FramePacket *packet) {
    FrameConstants constants = packet->constants;
    constants.rays = packet->picture.rays;
    return constants;
}

// To clip space, but with x / w and y / w in pixels, rightwards and downwards from the top left pixel's centre.
static inline Matrix sand_screen_from_world(const DrawList *list, uint32_t width, uint32_t height) {
    const Vec4 *clip = list->clip_from_world.rows;
    const Vec2 half = {0.5f * (float)width, 0.5f * (float)height};
    return (Matrix){{
        vec4_add_scaled(vec4_scale(clip[0], half.x), clip[3], half.x - 0.5f),
        vec4_add_scaled(vec4_scale(clip[1], -half.y), clip[3], half.y - 0.5f),
        clip[2],
        clip[3],
    }};
}
