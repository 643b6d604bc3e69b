/* The debug overlay: what the renderer decided, drawn over the frame. It is part of sand_Frame. All but `times`
 * comes from what the viewer may see, and none of it changes picking or the minimap. */
#ifndef SANDTABLE_DEBUG_H
#define SANDTABLE_DEBUG_H

#include "base.h"

/* How surfaces are painted. Fog of war darkens each as usual. */
typedef enum sand_DebugView {
    SAND_DEBUG_NONE,
    SAND_DEBUG_CASCADES, /* Red, green, blue and yellow, by the shadow cascade that is read. */
    SAND_DEBUG_LEVELS,   /* From blue at full detail through green and yellow to red. The terrain is grey. */
    /* Every fragment that is rasterised, with no depth test: brown for one, orange at 8, yellow at 24 and white at
     * 96. Shadows, particles, anti-aliasing and post-processing are left out. */
    SAND_DEBUG_OVERDRAW,
    SAND_DEBUG_WIREFRAME /* The edges of the triangles that show. */
} sand_DebugView;

/* Zeroed is off, which is the default. */
typedef struct sand_Debug {
    sand_DebugView view;
    bool hulls;        /* The occluders' outlines. They are grey when SAND_COVER_AUTO does not use them. */
    bool intervals;    /* What they are sure to hide, on every fourth scanline. */
    bool culled_boxes; /* Red round hidden objects, and amber round those that are partly hidden. */
    bool counters;     /* This frame's counts, in a table at the top right. */
    /* Adds the stage times, draw calls and memory of the renderer's frame before. These differ from run to run, and
     * with what the viewer may not see, so do not offer them to players. */
    bool times;
} sand_Debug;

#endif
