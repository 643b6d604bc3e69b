// The runs of particles that may be alive, in sight and in view. Listing them looks at no one particle.
#pragma once

#include "frame/effects/playing.h"
#include "world/glimpses.h"

// Zeroed is empty.
typedef struct Jets {
    ARRAY(Jet) items;
    ARRAY(Knot) knots;
    Sorter by_emitter; // A key is an effect's index times SAND_MAX_EMITTERS, plus its emitter's.
    size_t particles;  // In all of them.
    Glimpses glimpses;
} Jets;

// Empties the list, and makes the room that a budget of particles usually needs.
sand_Status sand_jets_begin(Jets *jets, const World *world, uint32_t budget);
sand_Status sand_jets_add(Jets *jets, const Playing *playing, Vec3 eye);

// Completes `by_emitter`.
sand_Status sand_jets_finish(Jets *jets, Memory *memory);
void sand_jets_free(Jets *jets, Memory *memory);
