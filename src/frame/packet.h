// The frame packet: everything that the front end has decided. A back end reads this and the assets, nothing else.
//
// Conventions, which are SDL's: clip space has +Y up and depth from 0 to 1; pixel rows run downwards. Depth is
// reversed in every view: it is cleared to 0, and a fragment wins when its depth is greater or equal.
#pragma once

#include "assets/assets.h"

// Which triangles are drawn, by how their corners run in the picture.
typedef enum Winding { WINDING_COUNTER_CLOCKWISE, WINDING_CLOCKWISE, WINDING_EITHER, WINDING_COUNT } Winding;

// One section, drawn for a run of instances.
typedef struct Batch {
    uint32_t mesh;
    uint32_t section; // In Mesh.sections.
    Winding winding;
    Range entries; // In FramePacket.entries. The sections of one level share theirs.
} Batch;

// Batches are drawn in order, each for its instances in order, so that both back ends break depth ties alike.
typedef struct DrawList {
    Matrix clip_from_world;
    Rays rays;
    const Batch *batches;
    uint32_t batch_count;
} DrawList;

// An image of 32-bit texels that the front end makes and changes. A back end may keep a copy for each slot.
typedef struct Sheet {
    uint32_t slot;
    uint64_t serial; // Changes with the content, and is never the same for two sheets.
    uint32_t width, height;
    const uint32_t *texels; // Null for no sheet.
} Sheet;

typedef struct FramePacket {
    uint32_t width, height;
    FrameConstants constants;

    // In these, opaque batches come before masked ones, and within each kind they are grouped by winding.
    // Cascades clamp depth rather than clip it; cascade i fills rows from i * size of an atlas one cascade wide.
    DrawList units; // Drawn first. Their instances are kept for shading/silhouette.h.
    DrawList solid;
    DrawList cascades[MAX_CASCADES]; // constants.shadows has their count and size.

    // Back to front; tested against the solid depth without writing it. No two batches share entries.
    DrawList blended;

    bool stealth; // Some instance has any: see shading/stealth.h. Blended surfaces fade instead.
    Sheet fog;

    const Instance *instances;
    uint32_t instance_count;
    const uint32_t *entries; // Indices of instances.
    uint32_t entry_count;

    const LightRecord *lights;
    uint32_t light_count;
    const uint32_t *light_bits;
    uint32_t light_bit_words;
} FramePacket;

static inline const Section *sand_batch_section(const Assets *assets, const Batch *batch) {
    return &assets->meshes.items[batch->mesh].sections.items[batch->section];
}

static inline Affine sand_instance_transform(const Instance *instance) {
    return (Affine){{instance->row_x, instance->row_y, instance->row_z}};
}
