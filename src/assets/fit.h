// Comparing a simplified level with its original, point by point, and bringing it closer.
#pragma once

#include "assets/original.h"

typedef struct Candidate {
    Draft draft;
    Surface surface;
    // A mean distance between the two surfaces that is ruled by the larger ones, but not by a single whisker.
    float deviation;
} Candidate;

// Sets the surface and the deviation from the draft, which must have triangles. The others need both.
sand_Status sand_candidate_measure(Candidate *candidate, const Original *original);

// Moves vertices towards the original, which undoes the shrinking that simplifying brings, and measures again.
sand_Status sand_candidate_fit(Candidate *candidate, const Original *original);

// Tints vertices towards the mean colour of what they stand for, so that lost wheels and windows still darken it.
sand_Status sand_candidate_tint(Candidate *candidate, const Original *original);

// Drops the triangles that cannot be seen from outside. This leaves the surface out of date.
sand_Status sand_candidate_hollow(Candidate *candidate, Memory *memory);

void sand_candidate_free(Candidate *candidate, Memory *memory);
