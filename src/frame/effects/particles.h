// A frame's particles: working them out from their jets, spending the budget on them, and binning them into cells.
#pragma once

#include "frame/effects/emit.h"
#include "frame/effects/jets.h"

// Zeroed is empty.
typedef struct Particles {
    uint32_t room;    // The count that the budget leaves.
    float pixel_room; // And the pixels.
    bool full;        // One did not fit, and no more will.
    float cue_room;   // The pixels that are left of one cue's share.
    ParticleLayer layer;

    ARRAY(Particle) items; // Also gaps for the dead, and those that the budget then has no room for.
    ARRAY(Spot) spots;     // By particle.
    ARRAY(Range) shown;    // By jet.
    Sorter order;          // Of those within the budget.
    ARRAY(uint32_t) bins;
} Particles;

// Works out all the jets' particles, and opens the budget. `sun` may be null.
sand_Status sand_particles_emit(Particles *particles, const Jets *jets, const World *world, const Lens *lens,
                                const sand_Quality *quality, const sand_Light *sun);

// Takes one particle's worth, and some pixels, from the budget.
static inline bool sand_particles_spend(Particles *particles, float pixels) {
    if (particles->cue_room < 0.0f) {
        return false;
    }
    particles->full |= particles->room == 0 || pixels > particles->pixel_room;
    if (!particles->full) {
        particles->room--;
        particles->pixel_room -= pixels;
        particles->cue_room -= pixels;
    }
    return !particles->full;
}

// Admits the particles of some jets, as far as the budget goes.
void sand_particles_admit(Particles *particles, Range jets);

// Completes `layer`.
sand_Status sand_particles_finish(Particles *particles, Memory *memory);
void sand_particles_free(Particles *particles, Memory *memory);
