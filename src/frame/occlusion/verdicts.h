// How much of an object, or of its shadow, the occluders cover.
#pragma once

#include "frame/occlusion/occluders.h"

// Short of 1, for rounding.
#define FULLY_COVERED 0.995f

typedef struct Court {
    const Occluders *occluders;
    const Culling *culling;
    const Lens *lens;
    const CoverBuffer *buffer;
} Court;

typedef struct Exposure {
    ScreenBox box;
    float covered; // The sum of the shares of it that nearer hulls cover, up to 1. Only the buffer can prove it.
} Exposure;

// `mesh` is the one that the instance draws.
ScreenBox sand_instance_box(const Court *court, const Mesh *mesh, uint32_t instance);
Exposure sand_object_exposure(const Court *court, const Mesh *mesh, uint32_t instance);

// Of all that the shadow can fall on. Filtering widens it by `blur` metres.
Exposure sand_shadow_exposure(const Court *court, const Mesh *mesh, uint32_t instance, float blur);
Exposure sand_planar_exposure(const Court *court, const Mesh *mesh, uint32_t instance, const CasterPlane *plane);

// The buffer has its intervals.
Verdict sand_verdict(const Court *court, Exposure exposure);
