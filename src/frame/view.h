// All that the front end keeps for one view: what lasts between its frames, and the last one's lists.
#pragma once

#include "frame/effects/effects.h"
#include "frame/ground/fog.h"
#include "frame/ground/ground.h"
#include "frame/light/light_grid.h"
#include "frame/light/shadows.h"
#include "frame/objects/batching.h"
#include "frame/occlusion/cover.h"
#include "frame/overlay/minimap.h"
#include "frame/overlay/overlay.h"
#include "frame/post/history.h"

// Zeroed is empty.
typedef struct View {
    uint32_t number; // Unique among the views that exist, and small.
    int32_t viewer;  // These two say whose history it has.
    uint64_t game;
    LevelMemory levels;
    Clusters clusters;
    Ground ground;
    Fog fog;
    Minimap minimap;
    History history;

    bool skipped; // The last frame was passed over with sand_skip_frame().
    bool drawn;   // The last frame succeeded, so what follows is whole, and can be picked from.
    Lens lens;
    Lens scene_lens; // What the pixels before the image passes go by: see sand_scene_lens().
    Looks looks;
    IconRule icons;
    Cascades cascades;
    Sighted sighted;
    EffectScene effects;
    Culling culling;
    Batching batching;
    CasterPlanes planes;
    Cover cover;
    ARRAY(Batch) overdrawn; // For SAND_DEBUG_OVERDRAW.
    LightGrid lights;
} View;
