// The debug overlay. It reads only a finished frame's lists, which the sight filter has been through.
#pragma once

#include "frame/view.h"

// What a frame with this view can have.
sand_Quality sand_debug_quality(sand_Quality quality, sand_DebugView view);

// Changes how a finished packet paints its surfaces.
sand_Status sand_debug_repaint(View *view, sand_DebugView painting, FramePacket *packet);

// Linear. A level of NONE is the terrain's, and one of SAND_MAX_LEVELS an impostor's.
Vec3 sand_level_color(uint32_t level);

typedef struct DebugInput {
    const sand_Debug *debug;
    const View *view;
    const Pen *pen;
    Memory *memory;
    Sprites *sprites; // To append to.
} DebugInput;

// Hulls, intervals and culled boxes.
sand_Status sand_debug_draw_cover(const DebugInput *input);

// Counters and times. `before` is of the frame before.
sand_Status sand_debug_draw_table(const DebugInput *input, const sand_Stats *stats, const sand_Stats *before);
