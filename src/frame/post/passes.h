// The frame's image passes, as a table that the front end fills and both back ends run in order.
//
// To add a kind of pass: write its function in src/shading, give it a line in that folder's CMakeLists.txt and an
// entry in BUILT_IN_PASSES, and push it with sand_passes_add().
#pragma once

#include "shading/post_records.h"

#include <sandtable/pass/records.h>
#include <sandtable/post.h>

#define BUILT_IN_PASSES(DO)                                                                                        \
    DO(bloom_extract)                                                                                              \
    DO(bloom_shrink)                                                                                               \
    DO(bloom_widen)                                                                                                \
    DO(occlusion_search) DO(occlusion_smooth) DO(sun_blur) DO(temporal_accumulate) DO(temporal_sharpen)

#define DECLARE_PASS(name) extern const sand_PassCode sand_pass_##name;
BUILT_IN_PASSES(DECLARE_PASS)

enum { MAX_BLOOM_LEVELS = 10, MAX_PASSES = 45 };

// A back end keeps one image for each slot. Those below FRAME_SLOTS are shared by all views, and hold nothing from
// one frame to the next.
enum {
    SLOT_RADIANCE, // What shading and blending wrote.
    SLOT_FACETS,
    SLOT_SEARCHED,
    SLOT_OCCLUSION,
    SLOT_SUN,
    SLOT_SOFT_SUN,
    SLOT_MOTION,
    SLOT_SHARPENED,
    SLOT_EFFECTS, // Two, which custom effects write in turn.
    SLOT_SHRUNK = SLOT_EFFECTS + 2,
    SLOT_WIDENED = SLOT_SHRUNK + MAX_BLOOM_LEVELS,
    FRAME_SLOTS = SLOT_WIDENED + MAX_BLOOM_LEVELS,
};

enum { LASTING_SLOTS = 2 };

// One of a view's own images, which keeps its texels for as long as it is written at the same size. It may be read
// only once it has been written.
static inline uint32_t sand_lasting_slot(uint32_t view_number, uint32_t which) {
    return FRAME_SLOTS + view_number * LASTING_SLOTS + which;
}

// Four channels, of half floats on the GPU. With no width it is no image, and reads as zeros.
typedef struct PassImage {
    uint32_t slot, width, height;
} PassImage;

// No slot may appear twice in one pass.
typedef struct ImagePass {
    const sand_PassCode *code;
    PassImage output, inputs[PASS_INPUTS];
    float4 values[PASS_VALUES];
} ImagePass;

// Zeroed is none, and the composite then reads the radiance.
typedef struct ImagePasses {
    ImagePass items[MAX_PASSES];
    uint32_t count;
    uint32_t before_shading;       // So many come first, and make what shading reads.
    PassImage facets, motion;      // What the back end is to make of its ids: see shading/survey.h.
    PassImage sun;                 // Likewise: its x is 1 where the sun mask leaves a facet lit, and otherwise 0.
    PassImage occlusion, soft_sun; // What shading reads.
    PassImage picture, glow;       // What the composite reads, with these constants.
    PostConstants post;
} ImagePasses;

// Starts an empty table, whose picture is the radiance.
void sand_passes_begin(ImagePasses *passes, uint32_t width, uint32_t height);

// Returns the pass's output.
PassImage sand_passes_add(ImagePasses *passes, const ImagePass *pass);

// Drops the passes that neither the composite nor a lasting image needs.
void sand_passes_prune(ImagePasses *passes);

PassConstants sand_pass_constants(const ImagePass *pass);
