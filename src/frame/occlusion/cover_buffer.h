// What the frame's occluders are sure to hide, as intervals along each scanline of the scene.
#pragma once

#include "assets/assets.h"

// Scanlines are also taken this many at a time, so that a large box is settled in a few steps.
enum { COVER_BAND_ROWS = 16 };

// Pixels whose every sample has an opaque surface at least this near. Depth is the packet's: greater is nearer.
typedef struct CoverInterval {
    uint16_t first, last;
    uint32_t occluder;
    float depth, slope; // At the first pixel's left edge, and its change to each next one's.
} CoverInterval;

typedef enum Verdict { VERDICT_VISIBLE, VERDICT_PARTLY_HIDDEN, VERDICT_HIDDEN } Verdict;

typedef struct CoverBuffer {
    Matrix screen_from_world; // From sand_screen_from_world().
    uint32_t width, height;
    const uint32_t *starts;         // Of each scanline's intervals, then of each band's, and then their end.
    const CoverInterval *intervals; // Along a line they rise by `first`, and may overlap.
    const uint8_t *verdicts;        // By instance.
} CoverBuffer;

// A box in the picture, in pixels from the top left pixel's centre.
typedef struct ScreenBox {
    Vec2 low, high;
    float nearest; // Infinite if it reaches the near plane, and then it fills the picture.
} ScreenBox;

// Both ends are included.
typedef struct PixelArea {
    int32_t left, top, right, bottom;
} PixelArea;

ScreenBox sand_screen_box(const Matrix *screen_from_box, Vec3 center, Vec3 half_size);

static inline PixelArea sand_cover_area(const CoverBuffer *cover) {
    return (PixelArea){0, 0, (int32_t)cover->width - 1, (int32_t)cover->height - 1};
}

// True only if nothing in the box can show within `area`, which lies in the picture.
bool sand_cover_hides(const CoverBuffer *cover, ScreenBox box, PixelArea area);

// The same for one of the boxes in a tier of meshlet groups.
bool sand_cover_hides_meshlets(const CoverBuffer *cover, const Matrix *screen_from_mesh, const MeshletGroup *tier,
                               uint32_t box, PixelArea area);

// `cover` may be null.
static inline Verdict sand_cover_verdict(const CoverBuffer *cover, uint32_t instance) {
    return cover ? cover->verdicts[instance] : VERDICT_VISIBLE;
}
