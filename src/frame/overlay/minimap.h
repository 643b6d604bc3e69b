// A view's minimap: a layer of terrain that the back end keeps, and dots that are sampled and eased.
//
// Lists are made anew when hidden things change too, so their serials never decide when something is redrawn.
// Digests of what is in them do.
#pragma once

#include "base/digest.h"
#include "frame/ground/fog.h"
#include "frame/overlay/chart.h"
#include "frame/overlay/sprites.h"
#include "world/sight_filter.h"

typedef struct FrontEnd FrontEnd;

// An object that has a dot, in a sample.
typedef struct Trace {
    uint64_t key;
    Vec2 place; // On the ground.
    Emblem emblem;
} Trace;

typedef struct Dot {
    Vec2 from, to;
    Emblem emblem;
    bool arriving, leaving;
} Dot;

typedef struct Dots {
    ARRAY(Trace) traces; // Of the last sample, in the order of the sighted objects.
    uint32_t scenery_count;
    ARRAY(_Atomic uint64_t) cells; // The highest bid for each.
    ARRAY(Dot) shown;              // Those that won, from the bottom up.
    double sample;                 // The number of the last one, counted from time 0.
} Dots;

typedef struct MinimapLayer {
    bool kept;       // The back end has it,
    bool owed;       // or would have, but for skipped frames.
    uint64_t digest; // Of all that it was drawn from.
    double time;
    uint32_t width, height;
    float texel_size; // In metres.
} MinimapLayer;

// Of what some objects have for the layer and for dots. They are sums, so that those of blocks add up.
typedef struct Digest {
    uint64_t layer, dots;
} Digest;

typedef struct Digests {
    const Sighted *sighted;
    uint64_t serial, meshes_destroyed;
    ARRAY(Digest) blocks; // Of the scenery.
    Digest whole;
} Digests;

// Zeroed is empty.
typedef struct Minimap {
    bool has_history; // Of these three.
    int32_t viewer;
    uint64_t game;
    double last_time;

    // For when it is drawn alone, since picking reads the view's own.
    Sighted sighted;
    Fog fog;

    Digests digests;
    uint64_t last_layer_digest, last_dots_digest; // What the last frame wanted of the layer.
    MinimapLayer layer;
    Dots dots;
} Minimap;

typedef struct MinimapInput {
    FrontEnd *front;
    const World *world; // For its battlefield, environment, assets and memory. Objects come from `sighted` alone.
    const Sighted *sighted;
    const sand_Frame *frame;
    const Lens *lens; // The frame's camera.
    const Pen *pen;
    sand_Area area;
} MinimapInput;

// How a frame's time stands to the last one's.
typedef struct Moment {
    double time;  // The last snapshot's stands for SAND_LATEST.
    bool settled; // There is no history to go by, or the host wants none.
    bool paused;
} Moment;

sand_Status sand_check_minimap(const sand_Minimap *options);

// Appends to `sprites`, and gives the packet's layer a source when it must be drawn anew.
sand_Status sand_minimap_build(Minimap *minimap, const MinimapInput *input, Sprites *sprites, FramePacket *packet);
void sand_minimap_free(Minimap *minimap, Memory *memory);

// In minimap_layer.c. `source` is set if the layer must be drawn anew.
uint64_t sand_layer_digest(const Object *object, const Assets *assets);
sand_Status sand_layer_follow(Minimap *minimap, const MinimapInput *input, Moment moment,
                              const FramePacket **source);

// In minimap_dots.c.
uint64_t sand_dot_digest(const Object *object, const Assets *assets);
sand_Status sand_dots_follow(Dots *dots, const Digests *digests, const MinimapInput *input, Moment moment);
sand_Status sand_dots_draw(const Dots *dots, const MinimapInput *input, const Chart *chart, Moment moment,
                           Sprites *sprites);

static inline bool sand_has_mesh(const Object *object, const Assets *assets) {
    return HANDLE_LIVE(&assets->mesh_handles, object->mesh) && vec3_largest(vec3_abs(object->scale)) > 0.0f;
}
