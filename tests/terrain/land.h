// Terrains for tests, in the pool's memory.
#pragma once

#include "support/rig.h"

// Changes one member of a good value, which `call` must then refuse.
#define REFUSES(call, good, member, value, status, words)                                                          \
    do {                                                                                                           \
        __typeof__(good) bad = (good);                                                                             \
        bad.member = (value);                                                                                      \
        assert_fails(call(rig->renderer, &bad), status, words);                                                    \
    } while (0)

// Samples a function, with cells of one metre, round the origin. Its layers are plain, and none is for cliffs.
sand_TerrainDesc land_of(uint32_t columns, uint32_t rows, float (*height)(float x, float z));

float flat_land(float x, float z);
float rolling_land(float x, float z); // From -4 to 4.

// Rolling land under noisy textures and random paint, with cliffs.
sand_TerrainDesc land_in_full_dress(Rig *rig, uint32_t side);

void land_set(Rig *rig, sand_TerrainDesc desc);
void land_flood(Rig *rig, sand_Water water);
void land_dig(Rig *rig, Vec2 center, float radius, float depth);
float land_height(const Rig *rig, int32_t viewer, float x, float z);

// White light from all round and no other, so that a surface shows its own colour. The background is black.
void land_light_evenly(Rig *rig);

// Straight down without perspective, with the origin in the middle.
void land_look_down(Rig *rig, float pixels_per_metre);

// What a point of the world looks like in the last frame.
const uint8_t *land_pixel(const Rig *rig, Image image, Vec3 point);
