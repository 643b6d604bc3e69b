// All that a frame lays on the ground: lasting marks and guides.
#pragma once

#include "frame/ground/decals.h"
#include "frame/ground/guides.h"
#include "frame/view.h"

// Working space, which all views share. Zeroed is empty.
typedef struct Markings {
    Relief relief;
    Decals decals;
    Bands bands;
} Markings;

// Adds the marks to a packet that has its scene, and appends the guides to `sprites`.
sand_Status sand_markings_build(Markings *markings, View *view, const World *world, const sand_Frame *frame,
                                const Pen *pen, Sprites *sprites, FramePacket *packet);
void sand_markings_free(Markings *markings, Memory *memory);
