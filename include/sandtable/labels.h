/* Text and panels for a host's help, counters and messages. They are part of sand_Overlay, and lie over all else:
 * first the panels and then the labels, each in their order. Fog does not hide them. */
#ifndef SANDTABLE_LABELS_H
#define SANDTABLE_LABELS_H

#include "base.h"

#define SAND_MAX_LABELS 65536     /* In a frame, and again of panels. */
#define SAND_MAX_LABEL_BYTES 4096 /* Of one label's text. */

/* A rectangle with a hairline round it. Colours are 0 to 1. */
typedef struct sand_Panel {
    sand_Vec2 from, to; /* Any two opposite corners, in pixels. Default: both 0, which draws nothing. */
    sand_Vec4 fill;     /* Default: nearly black, with an alpha of 0.75. */
    sand_Vec4 border;   /* Default: grey, with the same alpha. */
} sand_Panel;

SAND_API sand_Panel sand_default_panel(void);

/* Text in a built-in font of strokes, which is sharp at any size. Its digits are all equally wide. */
typedef struct sand_Label {
    /* UTF-8, in which '\n' starts a line. Any other character but printable ASCII shows as a box. Default: "". */
    const char *text;
    sand_Vec2 place; /* In pixels. Default: 0, 0. */
    /* The point of the text that lies there, from 0, 0 for its top left to 1, 1 for its bottom right. Each line is
     * aligned by itself. Default: 0, 0. */
    sand_Vec2 anchor;
    float size;      /* Points from one line to the next, 4 to 512. Default: 16. */
    sand_Vec4 color; /* 0 to 1. Below an alpha of 1, strokes are stronger where they meet. Default: white. */
} sand_Label;

SAND_API sand_Label sand_default_label(void);

/* The width and height in pixels that a label takes under this sand_Overlay.scale. Any thread may call it. */
SAND_API sand_Status sand_measure_label(const sand_Label *label, float scale, sand_Vec2 *size);

#endif
