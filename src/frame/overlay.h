// From the sighted objects to the overlay's sprites. Like culling, it is a counting sort in parallel steps that
// keeps the objects' order, so the result does not depend on the number of threads.
#pragma once

#include "frame/culling.h"
#include "frame/fog.h"
#include "frame/sprites.h"

// From the bottom up. An object has at most one sprite in each.
typedef enum Tier { TIER_RINGS, TIER_ICONS, TIER_CHOSEN_ICONS, TIER_BARS, TIER_NUMBERS, TIER_COUNT } Tier;

typedef struct Mark {
    uint32_t cell; // Of the crowd grid, for an icon.
    uint8_t tiers; // A bit for each.
    bool selected, hovered;
} Mark;

// Zeroed is empty.
typedef struct Overlay {
    Sorter selection;
    ARRAY(Mark) marks;     // By sighted object.
    ARRAY(uint32_t) crowd; // By cell: the object whose icon is kept there.
} Overlay;

typedef struct OverlayInput {
    const sand_Overlay *options;
    const Culling *culling; // Finished. It has the sighted objects and the lens.
    const Fog *fog;         // The view's, up to date.
    const sand_Palette *palette;
    const Pen *pen;
} OverlayInput;

sand_Status sand_check_overlay(const sand_Overlay *overlay, const Assets *assets);

// Appends to `sprites`.
sand_Status sand_overlay_build(Overlay *overlay, const OverlayInput *input, Sprites *sprites);
void sand_overlay_free(Overlay *overlay, Memory *memory);
