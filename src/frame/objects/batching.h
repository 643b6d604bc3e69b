// From runs of instances to the packet's draw lists.
#pragma once

#include "frame/objects/culling.h"

// One blended section of one instance.
typedef struct Pane {
    uint32_t run, section, instance;
} Pane;

typedef struct Batching {
    ARRAY(Batch) batches;
    ARRAY(Pane) panes;
    Sorter by_depth;
    Dealer dealer;
    Poses poses;
} Batching;

// Appends the blended batches' entries to the culling's, gives its instances their palettes, and points the packet
// at all of it.
sand_Status sand_batching_build(Batching *batching, Culling *culling, FramePacket *packet);
void sand_batching_free(Batching *batching, Memory *memory);
