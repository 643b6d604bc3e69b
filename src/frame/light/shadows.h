// Describing the sun's shadows in the mode that the quality asks for.
#pragma once

#include "frame/objects/culling.h"

typedef ARRAY(CasterPlane) CasterPlanes;

static inline bool sand_ground_casts(const sand_Quality *quality) {
    return quality->shadows == SAND_SHADOWS_CASCADED ? quality->shadow_cascades > 0
                                                     : quality->shadows == SAND_SHADOWS_STENCIL;
}

// As sand_fit_cascades(). For a sun mask, the result has one cascade, which takes all the casters.
Cascades sand_fit_shadows(const Lens *lens, const sand_Quality *quality, Vec3 direction, Interval heights,
                          float usual_height, FramePacket *packet);

// After batching: drops a sun mask that has no casters, and finds the ground under planar ones.
sand_Status sand_finish_shadows(CasterPlanes *planes, const Culling *culling, FramePacket *packet);
