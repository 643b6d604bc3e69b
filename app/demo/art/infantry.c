// Soldiers in powered armour. Shoulders, helmets and weapons are oversized, since those are what shows from above.
#include "demo/art/blueprint.h"

// Each row is a form, paint, copies, centre, size, slope and turn.

static const Shape hips[] = {{SLAB, DARK, ONE, {0, 0.9f, 0}, {0.5f, 0.26f, 0.34f}, {0, 0, 0}, {0, 0, 0}}};
static const Shape thigh[] = {
    {SLAB, PLATE, ONE, {0.2f, 0.68f, 0.07f}, {0.24f, 0.46f, 0.27f}, {-0.15f, -0.15f, 0}, {-22, 0, 0}}};
static const Shape shin[] = {
    {BLOCK, ARMOUR, ONE, {0.2f, 0.36f, 0.08f}, {0.3f, 0.46f, 0.33f}, {0.1f, 0.05f, 0}, {22, 0, 0}}};
static const Shape boot[] = {
    {SLAB, PLATE, ONE, {0.2f, 0.09f, 0.06f}, {0.3f, 0.18f, 0.48f}, {0.1f, 0.3f, -0.05f}, {0, 0, 0}}};

static const Shape trooper_torso[] = {
    {BLOCK, TEAM, ONE, {0, 1.24f, 0.02f}, {0.52f, 0.58f, 0.44f}, {-0.35f, -0.25f, 0.03f}, {0, 0, 0}},
    {BLOCK, TEAM, PAIR, {0.47f, 1.46f, 0}, {0.42f, 0.32f, 0.54f}, {0.25f, 0.2f, 0}, {0, 0, -20}},
    {BALL, ARMOUR, ONE, {0, 1.68f, 0.07f}, {0.44f, 0.44f, 0.48f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, EMBER, ONE, {0, 1.7f, 0.27f}, {0.24f, 0.08f, 0.12f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, PLATE, ONE, {0, 1.34f, -0.36f}, {0.52f, 0.6f, 0.28f}, {0.12f, 0.1f, 0}, {0, 0, 0}},
    {SLAB, BEACON, PAIR, {0.12f, 1.64f, -0.38f}, {0.1f, 0.06f, 0.12f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, PLATE, ONE, {0, 1.86f, 0.05f}, {0.11f, 0.1f, 0.34f}, {0, 0.3f, 0}, {0, 0, 0}},
    {SLAB, ARMOUR, PAIR, {0.525f, 1.615f, 0}, {0.22f, 0.02f, 0.1f}, {0, 0, 0}, {0, 0, -20}},
};

static const Shape trooper_arms[] = {
    {SLAB, ARMOUR, ONE, {-0.38f, 1.16f, 0.2f}, {0.19f, 0.19f, 0.52f}, {0, 0, 0}, {8, 22, 0}},
    {SLAB, ARMOUR, ONE, {0.22f, 1.17f, 0.38f}, {0.18f, 0.18f, 0.72f}, {0, 0, 0}, {8, -42, 0}},
};

static const Shape rifle[] = {
    {SLAB, DARK, ONE, {-0.15f, 1.22f, 0.6f}, {0.16f, 0.24f, 0.86f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, ARMOUR, ONE, {-0.15f, 1.36f, 0.62f}, {0.11f, 0.06f, 0.5f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, STEEL, ONE, {-0.15f, 1.26f, 1.15f}, {0.1f, 0.1f, 0.3f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape rocketeer_torso[] = {
    {BLOCK, ARMOUR, ONE, {0, 1.24f, 0.02f}, {0.56f, 0.58f, 0.48f}, {-0.35f, -0.25f, 0.03f}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0.5f, 1.44f, 0}, {0.48f, 0.4f, 0.62f}, {0.25f, 0.2f, 0}, {0, 0, -22}},
    {BALL, TEAM, ONE, {0.06f, 1.68f, 0.07f}, {0.44f, 0.44f, 0.48f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, PLASMA, ONE, {0.06f, 1.7f, 0.26f}, {0.26f, 0.09f, 0.12f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0.08f, 1.26f, -0.42f}, {0.6f, 0.62f, 0.36f}, {0.1f, 0.1f, 0}, {0, 0, 0}},
    {SHARD, HAZARD, ONE, {0.24f, 1.66f, -0.44f}, {0.17f, 0.44f, 0.17f}, {0, 0, 0}, {0, 0, 0}},
    {SHARD, HAZARD, ONE, {0.02f, 1.66f, -0.44f}, {0.17f, 0.44f, 0.17f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, PLATE, ONE, {0.5f, 1.12f, 0.1f}, {0.2f, 0.44f, 0.22f}, {0, 0, 0}, {-25, 0, 0}},
};

static const Shape rocketeer_arm[] = {
    {SLAB, PLATE, ONE, {-0.46f, 1.36f, 0.22f}, {0.2f, 0.2f, 0.56f}, {0, 0, 0}, {-35, 0, 0}}};

static const Shape launcher[] = {
    {ROD, PLATE, ONE, {-0.42f, 1.7f, 0.1f}, {0.32f, 1.5f, 0.32f}, {0, 0, 0}, {90, 0, 0}},
    {BLOCK, TEAM, ONE, {-0.42f, 1.7f, 0.52f}, {0.44f, 0.42f, 0.6f}, {0.1f, 0, 0}, {0, 0, 0}},
    {SHARD, HAZARD, ONE, {-0.42f, 1.7f, 0.92f}, {0.24f, 0.36f, 0.24f}, {0, 0, 0}, {90, 0, 0}},
    {ROD, ARMOUR, ONE, {-0.42f, 1.7f, -0.62f}, {0.44f, 0.26f, 0.44f}, {0.2f, 0.2f, 0}, {90, 0, 0}},
};

// clang-format off
#define LEGS                                                                                                       \
    [JOINT_BODY] = {{0, 0.85f, 0}, SHAPES(hips)},                                                                  \
    [JOINT_THIGH] = {{0.2f, 0.85f, 0}, SHAPES(thigh)},                                                              \
    [JOINT_SHIN] = {{0.2f, 0.5f, 0.14f}, SHAPES(shin)},                                                              \
    [JOINT_FOOT] = {{0.2f, 0.15f, 0}, SHAPES(boot)}
// clang-format on

const Blueprint infantry_blueprints[] = {
    {.name = "trooper",
     .pieces = {LEGS, [JOINT_TURN] = {{0, 0.95f, 0}, SHAPES(trooper_torso)},
                [JOINT_PITCH] = {{0, 1.3f, 0}, SHAPES(trooper_arms)}, [JOINT_SLIDE] = {{0, 1.3f, 0}, SHAPES(rifle)},
                [JOINT_MUZZLE] = {.pivot = {-0.15f, 1.26f, 1.3f}}},
     .muzzle_count = 1,

     .stride = 1.7f},
    {.name = "rocketeer",
     .pieces =
         {LEGS, [JOINT_TURN] = {{0, 0.95f, 0}, SHAPES(rocketeer_torso)},
          [JOINT_PITCH] = {{0, 1.55f, 0}, SHAPES(rocketeer_arm)}, [JOINT_SLIDE] = {{0, 1.55f, 0}, SHAPES(launcher)},
          [JOINT_MUZZLE] = {.pivot = {-0.42f, 1.7f, 1.05f}}},
     .muzzle_count = 1,
     .slide = {0, 0, -0.2f},

     .stride = 1.6f},
};
