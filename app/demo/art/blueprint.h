// A model as data: tables of simple shapes, each table on one joint of a skeleton that all models share.
#pragma once

#include "demo/art.h"
#include "support/vectors.h"

// Each stands along its own Y, and fills a box of its size.
typedef enum Form {
    SLAB,    // A plain box.
    BLOCK,   // A box with bevelled edges.
    OCTAGON, // The same, with its corners cut well back.
    RIBS,    // A row of slats along Z: a vent, a tread or warning stripes.
    ROD,     // A thin cylinder.
    DRUM,    // A cylinder with a bevelled top.
    TUBE,    // One with a well in its top.
    DOME,
    DISH,
    BALL,
    BOULDER,
    SHARD,  // A six-sided crystal.
    SKIRT,  // One tier of a pine's boughs.
    CROWN,  // An uneven ball with leaves standing out of it.
    BLADES, // Of grass.
    FORM_COUNT
} Form;

// TEAM and BEACON take the owner's colour.
typedef enum Paint {
    TEAM,
    BEACON,
    ARMOUR,
    PLATE,
    DARK,
    STEEL,
    GLASS,
    HAZARD,
    CONCRETE,
    PLASMA,
    EMBER,
    GEM,
    BARK,
    NEEDLES,
    LEAVES,
    AUTUMN,
    GRASS,
    PETALS,
    STONE,
    MOSS,
    PAINT_COUNT
} Paint;

// A pair is mirrored in X, and four in Z as well. Rings go round their joint's Y.
typedef enum Copies { ONE, PAIR, FOUR, RING_3, RING_4, RING_6, RING_8 } Copies;

typedef struct Shape {
    Form form;
    Paint paint;
    Copies copies;
    Vec3 center, size;
    Vec3 slope; // The shares of its X and Z that its top loses, and the metres that the top moves along Z.
    Vec3 turn;  // Degrees about X, then Z, then Y.
} Shape;

// Each of the first four carries the next, and the fourth carries the muzzles. The right leg mirrors the left.
typedef enum Joint {
    JOINT_BODY,
    JOINT_TURN,
    JOINT_PITCH,
    JOINT_SLIDE,
    JOINT_MUZZLE,
    JOINT_THIGH = JOINT_MUZZLE + MAX_MUZZLES,
    JOINT_SHIN,
    JOINT_FOOT,
    JOINT_RIGHT_THIGH,
    JOINT_RIGHT_SHIN,
    JOINT_RIGHT_FOOT,
    JOINT_COUNT
} Joint;

enum { LEG_JOINTS = JOINT_RIGHT_THIGH - JOINT_THIGH };

// Pivots and shapes alike are in the model's own space, at rest.
typedef struct Piece {
    Vec3 pivot;
    const Shape *shapes;
    uint32_t shape_count;
} Piece;

#define SHAPES(table) .shapes = (table), .shape_count = SDL_arraysize(table)

typedef struct Blueprint {
    const char *name;
    Piece pieces[JOINT_RIGHT_THIGH];
    uint32_t muzzle_count;
    Vec3 slide; // Where CONTROL_SLIDE at 1 takes its joint.
    bool rolls; // CONTROL_TURN is about X rather than Y.
    bool aloft; // Its origin is not on the ground, so it has undersides and no shade from below.
    float spin, stride;
} Blueprint;

// The piece on a joint. Those of the right leg have yet to be mirrored by joint_mirror().
static inline const Piece *joint_piece(const Blueprint *blueprint, uint32_t joint) {
    return &blueprint->pieces[joint < JOINT_RIGHT_THIGH ? joint : joint - LEG_JOINTS];
}

static inline Vec3 joint_mirror(uint32_t joint) {
    return (Vec3){joint < JOINT_RIGHT_THIGH ? 1.0f : -1.0f, 1, 1};
}

// In the order of Model, each in the file of its name.
extern const Blueprint infantry_blueprints[MODEL_SCOUT];
extern const Blueprint vehicle_blueprints[MODEL_HEADQUARTERS - MODEL_SCOUT];
extern const Blueprint building_blueprints[MODEL_PINE - MODEL_HEADQUARTERS];
extern const Blueprint scenery_blueprints[MODEL_COUNT - MODEL_PINE];
