// Comparing pictures of a level with pictures of the full mesh, pixel by pixel.
#pragma once

#include "assets/levels/look.h"
#include "assets/levels/views.h"

// What a pixel shows, before lighting.
typedef struct Shade {
    Color color;
    Vec3 normal; // Zero for the background.
    bool veiled; // As in Stack.
} Shade;

// A pixel where the level has something opaque. A cost is a squared difference from the full mesh, times an area.
typedef struct Witness {
    Stack stack;
    float costs[VIEW_LAYERS + 1]; // When each layer is the one in front; after the last, when none is.
    uint32_t pixel;               // In Judge.truth.
} Witness;

typedef struct Judge {
    const Assets *assets;
    View views[VIEW_COUNT];
    ARRAY(Shade) truth;  // The full mesh's pictures, one after another.
    uint32_t pixels;     // That the full mesh covers in them.
    float hole_cost;     // Of a typical pixel that shows the background and should not.
    ARRAY(Stack) stacks; // VIEW_PIXELS for each worker.

    // Of the level that was compared last.
    ARRAY(Facet) facets;         // For each triangle.
    ARRAY(atomic_uint) coverage; // For each triangle: see sand_view_draw().
    ARRAY(Witness) witnesses;
    float fixed_cost; // What no opaque triangle has a part in: of veils, and of the pixels with no witness.
    uint32_t veiled_pixels;
} Judge;

sand_Status sand_judge_prepare(Judge *judge, const Assets *assets, const Draft *full, sand_Box bounds);
sand_Status sand_judge_compare(Judge *judge, const Draft *level);
void sand_judge_free(Judge *judge, Memory *memory);

static inline bool is_background(Shade shade) {
    return vec3_is_zero(shade.normal);
}

// -1 where the view shows a two-sided triangle's back, and otherwise 1.
static inline float facet_side(const Facet *facet, const View *view) {
    return vec3_dot(facet->front, view->to_eye) < 0.0f ? -1.0f : 1.0f;
}
