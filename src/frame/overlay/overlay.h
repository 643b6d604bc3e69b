// From the sighted objects to the overlay's sprites. Like culling, it is a counting sort in parallel steps that
// keeps the objects' order, so the result does not depend on the number of threads.
#pragma once

#include "frame/ground/fog.h"
#include "frame/objects/culling.h"
#include "frame/overlay/sprites.h"

// From the bottom up. An object has at most one sprite in each.
typedef enum Tier { TIER_RINGS, TIER_ICONS, TIER_CHOSEN_ICONS, TIER_BARS, TIER_NUMBERS, TIER_COUNT } Tier;

typedef struct Mark {
    uint8_t tiers : TIER_COUNT; // A bit for each.
    bool selected : 1;
    bool hovered : 1;
    bool merges : 1; // It is nothing but an icon.
} Mark;

// Zeroed is empty.
typedef struct Overlay {
    Sorter selection;
    ARRAY(Mark) marks;             // By awake candidate.
    ARRAY(_Atomic uint64_t) crowd; // By cell: the highest of the icons there.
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
