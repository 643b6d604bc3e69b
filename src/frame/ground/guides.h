// From the overlay's guides and placements to sprites that are draped over the ground.
#pragma once

#include "frame/ground/relief.h"
#include "frame/overlay/sprites.h"
#include "world/sight_filter.h"

// The pixels of one band of the picture's rows that a guide may touch, left and right of its middle.
typedef struct Band {
    Interval sides[2];
} Band;

typedef ARRAY(Band) Bands;

typedef struct GuideInput {
    Memory *memory;
    const sand_Overlay *options;
    const Lens *lens;
    const Pen *pen;
    const Relief *relief; // Mapped.
    float water_level;    // Relative to the eye; minus infinity for none.
    double time;
} GuideInput;

// Appends to `sprites`. The bands are working space.
sand_Status sand_guides_build(Bands *bands, const GuideInput *input, Sprites *sprites);

// In guide_options.c.
sand_Status sand_check_guides(const sand_Overlay *overlay, const World *world);

// Lists the placements' meshes after all that the viewer is shown.
sand_Status sand_add_previews(Sighted *sighted, const World *world, const sand_Overlay *overlay);

static inline bool sand_has_guides(const sand_Overlay *overlay) {
    return overlay->guide_count > 0 || overlay->placement_count > 0;
}
