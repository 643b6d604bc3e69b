// Particles: pictures that face the camera, blended into the radiance. For C and GLSL, like records.h.
#ifndef SANDTABLE_SHADING_PARTICLE_RECORDS_H
#define SANDTABLE_SHADING_PARTICLE_RECORDS_H

#include <sandtable/lanes/scalars.h>

#define PARTICLE_TEXTURES 12

// They are binned into square cells of the picture. The bins are one table: where in it each cell's list starts,
// where the last one ends, and then the lists, of particles' indices from the nearest on.
#define PARTICLE_CELL_SIZE 16

// Its own coordinates u and v run from -1 to 1.
STRUCT(Particle) {
    float4 place; // x, y: its centre, in pixels. z: its depth. w: the inverse of the depth over which it fades.
    float4 axes;  // A step from the centre gives u by x and y, and v by z and w.
    float4 frame; // Texture coordinates are x and y, plus u times z and v times w.
    float4 next;  // x, y: from there to the next frame. z: the share of that, if it is above 0.
    float4 color; // It is lit. w: alpha.
    float4 glow;  // w: 0 if it is additive, or else 1.
    float4 light; // Towards the sun: along u, along v and towards the eye. w: the depth that u adds.
    // x: the slot of its texture. y: the mip. z: not 0 if that is in relief. w: the most that u^2 + v^2 can be.
    word4 image;
};

STRUCT(ParticleConstants) {
    float4 sun;   // Its colour times its intensity.
    float4 depth; // For a depth d in metres, the depth buffer has (x + y * d) / (z + w * d).
    word4 grid;   // x: columns of cells. y, z: the picture's size. w: how many particles there are.
};

#endif
