// What particles are worked out from: see puffs.h. For C and GLSL, like records.h.
#ifndef SANDTABLE_SHADING_EMITTER_RECORDS_H
#define SANDTABLE_SHADING_EMITTER_RECORDS_H

#include <sandtable/lanes/scalars.h>

#define EMITTER_KEYS 4

#define EMITTER_AIMED 1
#define EMITTER_HEAD 2
#define EMITTER_BEAM 4
#define EMITTER_BLENDS 8

// A sand_Emitter.
STRUCT(EmitterRecord) {
    float4 delays_lives;
    float4 speeds_cosines;
    float4 sizes_offset_radius;
    float4 acceleration_drag;
    float4 length_spin_softness_solid; // The spin is in turns a second. w: 0 if it is additive, or else 1.
    float4 key_times[EMITTER_KEYS];    // At a share of its life, the way to the next key is (share - x) * y.
    float4 key_colors[EMITTER_KEYS];   // w: alpha.
    float4 key_glows[EMITTER_KEYS];    // w: size.
    float4 book;                       // Its columns, rows, first frame and count of frames.
    float4 sheet;                      // x, y: the texture's size. z: its last mip. w: loops a second.
    word4 image;                       // As in Particle, but with the EMITTER_ flags in y.
};

// A run of one emitter's particles in one cue. Ages are in seconds before the frame.
STRUCT(Jet) {
    float4 start_scale; // From the eye, or from the object that it follows.
    float4 way_arc;     // From the start to the target.
    float4 tint;
    // x: the first one's, before its delay. y: the step to the next. z, w: the least and the most that show.
    float4 ages;
    // Of the path. x: the first one's. y: the step to the next. z: what a second's delay adds.
    // w: in a burst, the step from one's life to the next, as a share of their span. On a head or a beam, the share
    // of their life that is over.
    float4 shares;
    // The seed rises by 1 with each particle. The knot is its first, or -1 if it follows nothing.
    word4 seed_knot_count_emitter;
};

// Where a followed object was. A cue's knots go back in time, and the last is older than any particle.
STRUCT(Knot) {
    float4 position_age; // From the eye, and in seconds before the frame.
    float4 rotation;
};

STRUCT(PuffLens) {
    float4 right_center, down_center; // The picture's axes, and its middle in pixels.
    float4 forward_density;           // w: pixels to a metre; under perspective, at a depth of 1.
    float4 size_near_far;
    float4 sun_perspective; // Towards the sun: rightwards, downwards and towards the eye. w: 1 under perspective.
};

#endif
