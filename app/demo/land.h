// The plan of the demo's map: plain data, which knows nothing of drawing. The same count and seed give the same.
//
// It is centred on the origin. Team 0 holds the side of negative X, and open ground lies between the two bases.
// Roads run the length of X; the middle one joins the bases.
#pragma once

#include "support/list.h"
#include "support/vectors.h"

enum { BASE_COUNT = 2 };

// Metres.
#define WATER_LEVEL (-0.9f)

// A disc of ground.
typedef struct Site {
    Vec3 center;
    float radius;
} Site;

// All but bushes and grass stand in the way. A crag is part of a cliff's face.
typedef enum PropKind {
    PROP_PINE,
    PROP_BROADLEAF,
    PROP_ROCK,
    PROP_CRYSTAL,
    PROP_BUSH,
    PROP_GRASS,
    PROP_CRAG
} PropKind;

typedef struct Prop {
    PropKind kind;
    Vec3 position;
    float size;    // Scales its model.
    uint32_t seed; // Picks its variant, heading and tint.
} Prop;

typedef struct Land {
    uint32_t seed;
    Vec2 half_size;  // Along X and Z.
    Vec2 half_field; // Likewise, inside the hills that ring the map.

    // Samples, in rows from the least Z. The first is at minus `half_size`, and they are `cell` metres apart.
    uint32_t columns, rows;
    float cell;
    float *heights;
    uint8_t *wear;  // How far the grass has given way to earth, 0 to 255.
    bool *walkable; // Dry, gentle, clear of props, and joined to the bases by more of the same.

    Site bases[BASE_COUNT];    // Level at y = 0, walkable and bare. Each faces the other along X.
    uint32_t road_count;       // Odd.
    float road_clearance;      // All ground this near a road's middle is walkable, up to `half_field.x`.
    LIST(Site) crystal_fields; // The first two are the bases' own.
    LIST(Prop) props;
} Land;

// With room for 100 to 1,000,000 units.
Land plan_land(uint32_t unit_count, uint32_t seed);
void free_land(Land *land);

// On the terrain's own triangles. Outside the map, it is that of the nearest edge.
float land_height(const Land *land, float x, float z);

// The index of the nearest sample, and where a sample lies.
uint32_t land_sample(const Land *land, float x, float z);
Vec3 sample_position(const Land *land, uint32_t sample);

static inline bool land_is_walkable(const Land *land, float x, float z) {
    return land->walkable[land_sample(land, x, z)];
}

// The Z of a road's middle.
float land_road(const Land *land, uint32_t road, float x);
