// Improving a level by what its pictures show, after Lindstrom and Turk, "Image-Driven Simplification" (2000).
#pragma once

#include "assets/levels/judge.h"

typedef struct Outcome {
    float cost;         // What is left of the difference, in the units of Witness.costs.
    uint32_t triangles; // That show.
    float presence;     // The level's pixels over the full mesh's.
} Outcome;

// If it `drops`, drops the triangles that do the pictures too little good, hidden ones among them. Then it bends
// the colours and normals of the rest towards what they stand for, so that lost wheels and windows still darken
// them.
sand_Status sand_polish(Judge *judge, Draft *level, bool drops, Outcome *outcome);
