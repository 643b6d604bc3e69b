// The kernel that works out particles, which is compiled once for each register width.
#pragma once

#include "base/simd.h"
#include "base/sort.h"
#include "frame/packet.h"
#include "shading/emitter_records.h"

// What the budget, the order and the bins need of a particle.
typedef struct Spot {
    uint16_t left, top, right, bottom; // Cells, from the first to before the end.
    float depth;
    float pixels; // Of its bounding rectangle.
} Spot;

typedef struct Emitting {
    PuffLens lens;
    const Jet *jets;
    const Knot *knots;
    Range *shown; // By jet: its particles that are alive and in the picture. They start zeroed.
    Particle *particles;
    Spot *spots;
    uint32_t next; // In both. They have room for all of every jet.
} Emitting;

// Adds the particles of some jets of one emitter, whose indices are the items' values.
typedef void EmitKernel(Emitting *emitting, const EmitterRecord *emitter, const SortItem *jets, size_t count);
EmitKernel sand_emit_128, sand_emit_256, sand_emit_512;
