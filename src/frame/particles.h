// A frame's particles: placing them in the picture, sorting them, and binning them into cells.
#pragma once

#include "frame/lens.h"
#include "world/effects.h"

#include <sandtable/renderer.h>

// A particle as an emitter hands it over.
typedef struct Puff {
    Vec3 center; // From the eye.
    float radius;
    Vec3 half_way; // From its centre to its front end. Zero if it is not stretched.
    float turn;    // Radians, if it is not.
    Vec4 color;
    Vec3 glow;
    float played; // Frames of its flipbook.
} Puff;

// What the particles of one emitter share.
typedef struct PuffStyle {
    const sand_Emitter *emitter;
    uint32_t slot;
    const Texture *texture;
} PuffStyle;

// From the first to before the end.
typedef struct CellRect {
    uint16_t left, top, right, bottom;
} CellRect;

// Zeroed is empty.
typedef struct Particles {
    const Lens *lens;
    Vec3 to_sun;      // Rightwards, downwards and towards the eye.
    uint32_t room;    // The count that the budget leaves.
    float pixel_room; // And the pixels.
    bool full;        // One did not fit, and no more will.
    float cue_room;   // The pixels that are left of one cue's share.
    ParticleLayer layer;

    ARRAY(Particle) items;
    ARRAY(CellRect) cells; // By particle.
    Sorter order;
    ARRAY(uint32_t) bins;
} Particles;

// Empties the list and makes room for all that `quality` allows. `sun` may be null.
sand_Status sand_particles_begin(Particles *particles, Memory *memory, const Lens *lens,
                                 const sand_Quality *quality, const sand_Light *sun);

// Takes one particle's worth, and some pixels, from the budget.
bool sand_particles_spend(Particles *particles, float pixels);

// Leaves it out if it is out of view or over budget.
void sand_particles_add(Particles *particles, const PuffStyle *style, Puff puff);

// Completes `layer`.
sand_Status sand_particles_finish(Particles *particles, Memory *memory);
void sand_particles_free(Particles *particles, Memory *memory);
