// What the GPU back end and its shaders agree on, beyond shading/records.h. For C and GLSL.
#ifndef SANDTABLE_GPU_SHADERS_INTERFACE_H
#define SANDTABLE_GPU_SHADERS_INTERFACE_H

#include "shading/post_records.h"
#include "shading/records.h"

// Pixels along the side of a compute work group.
#define GROUP_SIZE 8

// The bindings of scene.glsl: a page's maps, the shadow atlas, the fog and environment sheets, and the tables.
#define PAGE_SLOTS 12
#define SCENE_SAMPLERS 15
#define SCENE_TABLES 7

// Where a material's maps are bound in this frame.
STRUCT(Placement) {
    int page;
    int slots; // SLOT_BITS for each map, MAP_BASE_COLOR lowest.
};

#define SLOT_BITS 4

// An entry is an instance's index, and above it the faces that a blended draw leaves out.
#define ENTRY_INSTANCE ((1 << 29) - 1)
#define ENTRY_HIDES_CLOCKWISE (1 << 29)
#define ENTRY_HIDES_COUNTER_CLOCKWISE (1 << 30)

// In a target, each sample's plane lies this far below the one before, so that the stealth pattern starts anew.
#define PLANE_ROWS(height) (((height) + 3) / 4 * 4)

STRUCT(ViewConstants) {
    Rays rays;
    float4 corner;    // x, y: where the view begins in its target, less its sample's offset.
    word4 fine_pitch; // x: the width of the compute rasteriser's depths, or 0 if it drew nothing.
};

// See gpu/fine.h.
STRUCT(FineBatch) {
    word4
        number_triangles_entry; // Its first number; its section's first triangle and their count; its first entry.
    word4 facing_view;
};

#define FINE_DEPTHS 0
#define FINE_NUMBERS 1
#define FINE_GROUPS_ACROSS 1024

STRUCT(FineConstants) {
    float4 screen_rows[4 * MAX_CASCADES]; // Four for each view. Views lie below each other in the target.
    word4 size_step;       // x, y: the size. z: a FINE_ step. w: not 0 if the graphics pipeline has drawn too.
    word4 batches_numbers; // The first and end batch, and the first and end number.
    float4 limits; // x: the nearest depth that is not clipped. y: the atlas's row of the first view. z: samples.
};

STRUCT(ShadeConstants) {
    word4 size_page_samples; // x, y: the picture's size. z: the page that is bound. w: the samples.
    word4 occlusion;         // x, y: the size of its image, or 0 for none.
};

#define SURVEY_FACETS 0
#define SURVEY_MOTION 1
#define SURVEY_SILHOUETTES 2

// See gpu/sun_mask_passes.c.
STRUCT(ReceiverConstants) {
    // x, y: the mask's size. z: its planes, or 0 to clear the grids instead. w: pixels from one texel to the next.
    word4 size_planes_step;
    word4 samples; // x: the picture's.
};

STRUCT(CastConstants) {
    ReceiverConstants receivers;
    Rays sun_rays;
    float4 screen_rows[4];
    word4 triangles_entries;    // The first of the batch's triangles and their count, and likewise of its entries.
    word4 facing_masked_planes; // z: where the CasterPlanes start among the entries. w: the dispatch's depth.
};

STRUCT(CompositeConstants) {
    word4 rectangle;      // In the target: x, y, width, height.
    word4 switches_scene; // x: not 0 to swap red and blue. y: not 0 to add ink. z, w: the scene's size.
    PostConstants post;
};

#endif
