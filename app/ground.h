// Flat, generated grassland.
#pragma once

#include "stage.h"

typedef struct Ground {
    sand_Vec2 size; // Along X and Z, centred on the origin.
    uint32_t seed;
    // How far the grass is trodden to earth at a place, 0 to 1. May be null.
    float (*wear)(const void *user, float x, float z);
    const void *user;
} Ground;

bool stage_ground(Stage *stage, const Ground *ground);
sand_Box ground_bounds(const Ground *ground);
