// Each vehicle has an outline of its own from above: a dart, a box, a cross, a pair of shoulders and a hopper.
#include "demo/art/blueprint.h"

// Each row is a form, paint, copies, centre, size, slope and turn.

static const Shape scout_hull[] = {
    {OCTAGON, DARK, PAIR, {0.88f, 0.46f, -0.8f}, {0.92f, 0.5f, 0.92f}, {0, 0, 0}, {0, 0, -90}},
    {OCTAGON, DARK, PAIR, {0.74f, 0.36f, 0.98f}, {0.72f, 0.36f, 0.72f}, {0, 0, 0}, {0, 0, -90}},
    {ROD, ARMOUR, PAIR, {1.12f, 0.46f, -0.8f}, {0.44f, 0.1f, 0.44f}, {0.3f, 0.3f, 0}, {0, 0, -90}},
    {ROD, ARMOUR, PAIR, {0.91f, 0.36f, 0.98f}, {0.34f, 0.1f, 0.34f}, {0.3f, 0.3f, 0}, {0, 0, -90}},
    {SLAB, STEEL, ONE, {0, 0.42f, 0.98f}, {1.2f, 0.12f, 0.2f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 0.7f, 0.65f}, {1.1f, 1.9f, 0.56f}, {0.55f, 0.55f, 0.1f}, {90, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 0.76f, -0.7f}, {1.24f, 0.62f, 1.3f}, {0.2f, 0.15f, 0}, {0, 0, 0}},
    {BLOCK, GLASS, ONE, {0, 1, 0.22f}, {0.66f, 0.32f, 1}, {0.3f, 0.55f, -0.2f}, {0, 0, 0}},
    {BLOCK, TEAM, PAIR, {0.86f, 1.02f, -0.8f}, {0.58f, 0.16f, 1.05f}, {0.1f, 0.2f, 0}, {6, 0, -6}},
    {SLAB, TEAM, PAIR, {0.92f, 1.3f, -1.15f}, {0.08f, 0.5f, 0.55f}, {0, 0.5f, -0.3f}, {0, 0, -12}},
    {ROD, PLASMA, PAIR, {0.28f, 0.78f, -1.36f}, {0.26f, 0.2f, 0.26f}, {0, 0, 0}, {90, 0, 0}},
    {SLAB, EMBER, PAIR, {0.2f, 0.72f, 1.46f}, {0.14f, 0.08f, 0.2f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape scout_turret[] = {
    {OCTAGON, PLATE, ONE, {0, 1.22f, -0.62f}, {0.66f, 0.32f, 0.72f}, {0.2f, 0.2f, 0}, {0, 0, 0}}};
static const Shape scout_guns[] = {
    {ROD, STEEL, PAIR, {0.14f, 1.28f, 0.05f}, {0.12f, 0.95f, 0.12f}, {0, 0, 0}, {90, 0, 0}}};

static const Shape tank_hull[] = {
    {OCTAGON, DARK, PAIR, {1, 0.36f, 0}, {0.72f, 0.62f, 3.4f}, {0, 0, 0}, {0, 0, -90}},
    {RIBS, PLATE, PAIR, {1, 0.73f, 0}, {0.58f, 0.06f, 3}, {0, 0, 0}, {0, 0, 0}},
    {ROD, STEEL, FOUR, {1.32f, 0.33f, 1.2f}, {0.44f, 0.08f, 0.44f}, {0.3f, 0.3f, 0}, {0, 0, -90}},
    {BLOCK, PLATE, ONE, {0, 0.5f, 0}, {1.5f, 0.5f, 3.1f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 0.88f, 0}, {1.6f, 0.42f, 3.1f}, {0.12f, 0.3f, -0.28f}, {0, 0, 0}},
    {BLOCK, TEAM, PAIR, {1.04f, 0.76f, 0.72f}, {0.8f, 0.42f, 1.35f}, {0.2f, 0.35f, -0.18f}, {0, 0, 0}},
    {BLOCK, TEAM, PAIR, {1.04f, 0.8f, -0.74f}, {0.8f, 0.5f, 1.5f}, {0.2f, 0.18f, 0.05f}, {0, 0, 0}},
    {SLAB, ARMOUR, PAIR, {1.04f, 1.05f, -1}, {0.5f, 0.03f, 0.2f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, DARK, ONE, {0, 1.1f, -1.12f}, {0.36f, 0.05f, 1}, {0, 0, 0}, {0, 90, 0}},
    {ROD, STEEL, PAIR, {0.42f, 0.86f, -1.56f}, {0.28f, 0.3f, 0.28f}, {0, 0, 0}, {90, 0, 0}},
    {SLAB, EMBER, PAIR, {0.5f, 0.82f, 1.33f}, {0.26f, 0.1f, 0.16f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, PLATE, FOUR, {1, 0.37f, 1.71f}, {0.56f, 0.04f, 0.34f}, {0, 0, 0}, {90, 0, 0}},
    {SLAB, PLATE, PAIR, {1.42f, 0.62f, -0.05f}, {0.1f, 0.36f, 1.9f}, {0, 0.1f, 0}, {0, 0, 0}},
    {RIBS, DARK, PAIR, {1.04f, 1.06f, -0.52f}, {0.36f, 0.03f, 0.42f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, ARMOUR, PAIR, {1.04f, 0.98f, 0.5f}, {0.14f, 0.03f, 0.66f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape tank_turret[] = {
    {ROD, DARK, ONE, {0, 1.12f, -0.05f}, {1.2f, 0.14f, 1.2f}, {0, 0, 0}, {0, 0, 0}},
    {OCTAGON, TEAM, ONE, {0, 1.42f, -0.08f}, {1.6f, 0.5f, 1.85f}, {0.22f, 0.28f, -0.12f}, {0, 0, 0}},
    {BLOCK, PLATE, ONE, {0, 1.42f, -1.02f}, {1, 0.36f, 0.46f}, {0.1f, 0.1f, 0}, {0, 0, 0}},
    {OCTAGON, ARMOUR, ONE, {0.2f, 1.71f, -0.36f}, {0.52f, 0.14f, 0.52f}, {0.1f, 0.1f, 0}, {0, 0, 0}},
    {SLAB, PLATE, ONE, {-0.3f, 1.72f, 0}, {0.24f, 0.16f, 0.36f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, PLASMA, ONE, {-0.3f, 1.73f, 0.19f}, {0.17f, 0.09f, 0.04f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, DARK, ONE, {-0.38f, 2, -1}, {0.04f, 0.9f, 0.04f}, {0, 0, 0}, {-10, 0, 0}},
    {BLOCK, ARMOUR, PAIR, {0.76f, 1.38f, -0.2f}, {0.24f, 0.32f, 0.8f}, {0.3f, 0.2f, 0}, {0, 0, 0}},
};

static const Shape tank_mantlet[] = {
    {BLOCK, ARMOUR, ONE, {0, 1.42f, 0.85f}, {0.56f, 0.4f, 0.7f}, {0.15f, 0.1f, 0}, {0, 0, 0}}};

static const Shape tank_barrel[] = {
    {ROD, STEEL, ONE, {0, 1.42f, 1.7f}, {0.25f, 1.5f, 0.25f}, {0.1f, 0.1f, 0}, {90, 0, 0}},
    {BLOCK, PLATE, ONE, {0, 1.42f, 2.45f}, {0.38f, 0.28f, 0.42f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape siege_hull[] = {
    {OCTAGON, DARK, FOUR, {1.36f, 0.42f, 1.32f}, {0.84f, 0.84f, 1.9f}, {0, 0, 0}, {0, 0, -90}},
    {RIBS, PLATE, FOUR, {1.36f, 0.85f, 1.32f}, {0.78f, 0.06f, 1.5f}, {0, 0, 0}, {0, 0, 0}},
    {ROD, STEEL, FOUR, {1.79f, 0.38f, 1.75f}, {0.48f, 0.08f, 0.48f}, {0.3f, 0.3f, 0}, {0, 0, -90}},
    {BLOCK, TEAM, FOUR, {1.38f, 0.92f, 1.1f}, {1.04f, 0.52f, 1.55f}, {0.2f, 0.35f, -0.2f}, {0, 0, 0}},
    {SLAB, HAZARD, FOUR, {1.38f, 1.18f, 1.12f}, {0.66f, 0.03f, 0.16f}, {0, 0, 0}, {0, 0, 0}},
    {OCTAGON, PLATE, ONE, {0, 0.8f, 0}, {2.3f, 0.9f, 4}, {0.12f, 0.2f, 0}, {0, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 1, 1.55f}, {1.4f, 0.56f, 1.1f}, {0.2f, 0.5f, -0.24f}, {0, 0, 0}},
    {RIBS, DARK, ONE, {0, 1.26f, -1.35f}, {0.4f, 0.05f, 1.1f}, {0, 0, 0}, {0, 90, 0}},
    {SLAB, EMBER, PAIR, {0.4f, 0.9f, 1.98f}, {0.26f, 0.12f, 0.14f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, PLATE, FOUR, {1.36f, 0.42f, 2.28f}, {0.76f, 0.04f, 0.4f}, {0, 0, 0}, {90, 0, 0}},
};

static const Shape siege_turret[] = {
    {DRUM, STEEL, ONE, {0, 1.34f, -0.1f}, {1.9f, 0.24f, 1.9f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, TEAM, PAIR, {0.78f, 1.85f, -0.25f}, {0.72f, 0.86f, 2.2f}, {0.25f, 0.35f, -0.25f}, {0, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 1.8f, -1.15f}, {1.3f, 0.76f, 1}, {0.15f, 0.2f, 0}, {0, 0, 0}},
    {RIBS, DARK, ONE, {0, 2.19f, -1.15f}, {0.7f, 0.04f, 0.56f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, ARMOUR, PAIR, {0.78f, 2.28f, -0.3f}, {0.36f, 0.04f, 0.5f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, DARK, PAIR, {1.08f, 1.82f, -0.35f}, {0.34f, 0.07f, 1.1f}, {0, 0, 0}, {0, 0, -84}},
};

static const Shape siege_cradle[] = {
    {BLOCK, ARMOUR, ONE, {0, 1.95f, 0.4f}, {0.92f, 0.66f, 2}, {0.15f, 0.1f, 0}, {0, 0, 0}},
    {SLAB, TEAM, ONE, {0, 2.28f, 0.6f}, {0.36f, 0.04f, 1.1f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape siege_barrel[] = {
    {ROD, PLATE, ONE, {0, 1.95f, 2.4f}, {0.46f, 2.4f, 0.46f}, {0.15f, 0.15f, 0}, {90, 0, 0}},
    {RIBS, EMBER, ONE, {0, 2.16f, 2.1f}, {0.2f, 0.07f, 0.8f}, {0, 0, 0}, {0, 0, 0}},
    {OCTAGON, ARMOUR, ONE, {0, 1.95f, 3.55f}, {0.72f, 0.6f, 0.54f}, {0.1f, 0.1f, 0}, {90, 0, 0}},
    {ROD, DARK, ONE, {0, 1.95f, 3.85f}, {0.32f, 0.04f, 0.32f}, {0, 0, 0}, {90, 0, 0}},
};

static const Shape walker_hips[] = {
    {BLOCK, PLATE, ONE, {0, 2.3f, 0}, {1.1f, 0.6f, 1}, {-0.2f, -0.2f, 0}, {0, 0, 0}},
    {ROD, STEEL, ONE, {0, 2.3f, 0}, {0.5f, 2.3f, 0.5f}, {0, 0, 0}, {0, 0, 90}},
};

static const Shape walker_thigh[] = {
    {BLOCK, TEAM, ONE, {0.85f, 1.88f, -0.33f}, {0.42f, 1.4f, 0.5f}, {-0.25f, -0.7f, 0}, {36, 0, 0}},
    {ROD, STEEL, ONE, {0.85f, 1.35f, -0.7f}, {0.5f, 0.6f, 0.5f}, {0, 0, 0}, {0, 0, 90}},
};

static const Shape walker_shin[] = {
    {BLOCK, ARMOUR, ONE, {0.85f, 0.85f, -0.35f}, {0.34f, 1.25f, 0.36f}, {-0.2f, -0.4f, 0}, {-35, 0, 0}},
};

static const Shape walker_foot[] = {
    {BLOCK, PLATE, ONE, {0.85f, 0.2f, 0}, {0.66f, 0.4f, 1}, {0.3f, 0.45f, 0}, {0, 0, 0}},
    {SLAB, ARMOUR, ONE, {1.08f, 0.12f, 0.6f}, {0.26f, 0.24f, 0.6f}, {0.2f, 0.6f, -0.15f}, {0, 16, 0}},
    {SLAB, ARMOUR, ONE, {0.62f, 0.12f, 0.6f}, {0.26f, 0.24f, 0.6f}, {0.2f, 0.6f, -0.15f}, {0, -16, 0}},
};

static const Shape walker_torso[] = {
    {OCTAGON, PLATE, ONE, {0, 2.82f, 0.1f}, {1.2f, 0.46f, 1.6f}, {-0.35f, -0.35f, 0}, {0, 0, 0}},
    {OCTAGON, TEAM, ONE, {0, 3.4f, 0.1f}, {1.7f, 0.72f, 2.25f}, {0.25f, 0.35f, -0.25f}, {0, 0, 0}},
    {BLOCK, GLASS, ONE, {0, 3.42f, 0.85f}, {0.8f, 0.5f, 0.75f}, {0.3f, 0.5f, -0.2f}, {0, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 3.45f, -1}, {1.2f, 0.85f, 0.7f}, {0.2f, 0.2f, 0.05f}, {0, 0, 0}},
    {RIBS, PLASMA, ONE, {0, 3.88f, -0.95f}, {0.32f, 0.04f, 0.7f}, {0, 0, 0}, {0, 90, 0}},
    {SLAB, ARMOUR, ONE, {0, 3.77f, -0.1f}, {0.34f, 0.05f, 1}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, DARK, ONE, {0.45f, 4.3f, -1.1f}, {0.05f, 1, 0.05f}, {0, 0, 0}, {-10, 0, 0}},
};

static const Shape walker_shoulders[] = {
    {ROD, STEEL, ONE, {0, 3.25f, 0}, {0.44f, 2, 0.44f}, {0, 0, 0}, {0, 0, 90}},
    {BLOCK, ARMOUR, PAIR, {1.28f, 3.25f, 0.1f}, {0.66f, 0.7f, 1.5f}, {0.1f, 0.15f, 0}, {0, 0, 0}},
    {BLOCK, TEAM, PAIR, {1.32f, 3.66f, -0.05f}, {0.8f, 0.22f, 1.15f}, {0.2f, 0.2f, 0}, {0, 0, -10}},
    {SLAB, ARMOUR, PAIR, {1.34f, 3.78f, -0.05f}, {0.44f, 0.03f, 0.2f}, {0, 0, 0}, {0, 0, -10}},
};

static const Shape walker_emitters[] = {
    {ROD, PLASMA, PAIR, {1.28f, 3.22f, 1.4f}, {0.17f, 1.2f, 0.17f}, {0, 0, 0}, {90, 0, 0}},
    {SLAB, PLATE, PAIR, {1.48f, 3.22f, 1.5f}, {0.14f, 1.5f, 0.4f}, {0.2f, 0.5f, 0}, {90, 0, 0}},
    {SLAB, PLATE, PAIR, {1.08f, 3.22f, 1.5f}, {0.14f, 1.5f, 0.4f}, {0.2f, 0.5f, 0}, {90, 0, 0}},
};

static const Shape harvester_hull[] = {
    {OCTAGON, DARK, FOUR, {1.25f, 0.52f, 0.95f}, {1.04f, 0.66f, 1.5f}, {0, 0, 0}, {0, 0, -90}},
    {ROD, HAZARD, FOUR, {1.59f, 0.52f, 0.95f}, {0.56f, 0.08f, 0.56f}, {0.3f, 0.3f, 0}, {0, 0, -90}},
    {BLOCK, PLATE, ONE, {0, 0.85f, 0}, {2, 0.8f, 3.9f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 1.6f, -0.8f}, {2.3f, 1, 2.4f}, {-0.22f, -0.12f, 0}, {0, 0, 0}},
    {SLAB, DARK, ONE, {0, 2.1f, -0.8f}, {2.1f, 0.04f, 2}, {0, 0, 0}, {0, 0, 0}},
    {SHARD, GEM, PAIR, {0.5f, 2.2f, -0.4f}, {0.5f, 0.9f, 0.5f}, {0, 0, 0}, {35, 60, 0}},
    {SHARD, GEM, PAIR, {0.42f, 2.2f, -1.25f}, {0.55f, 1, 0.55f}, {0, 0, 0}, {-40, -30, 0}},
    {SHARD, GEM, ONE, {0, 2.3f, -0.8f}, {0.6f, 1.1f, 0.6f}, {0, 0, 0}, {10, 0, 12}},
    {BLOCK, ARMOUR, ONE, {0, 1.62f, 1.15f}, {1.9f, 0.85f, 1.4f}, {0.15f, 0.3f, -0.15f}, {0, 0, 0}},
    {SLAB, GLASS, ONE, {0, 1.74f, 1.55f}, {1.4f, 0.38f, 0.4f}, {0.1f, 0.3f, -0.1f}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 2.08f, 0.95f}, {1.3f, 0.12f, 0.75f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, EMBER, PAIR, {0.45f, 2.18f, 1.15f}, {0.2f, 0.12f, 0.16f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, HAZARD, PAIR, {1.35f, 0.85f, 2}, {0.26f, 0.5f, 1.3f}, {0, 0, 0}, {15, 0, 0}},
    {RIBS, ARMOUR, PAIR, {1.3f, 1.6f, -0.8f}, {0.85f, 0.14f, 1.9f}, {0, 0, 0}, {0, 0, -104}},
    {BLOCK, ARMOUR, PAIR, {1.25f, 1.16f, 1}, {0.8f, 0.26f, 1.5f}, {0.2f, 0.3f, -0.1f}, {0, 0, 0}},
    {RIBS, HAZARD, PAIR, {1.25f, 1.3f, 0.9f}, {0.45f, 0.05f, 0.8f}, {0, 0, 0}, {0, 0, 0}},
    {ROD, STEEL, PAIR, {1.02f, 1.95f, 0.62f}, {0.24f, 1.3f, 0.24f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 1.3f, 2.15f}, {2.5f, 0.2f, 0.7f}, {0.1f, 0.2f, 0}, {18, 0, 0}},
};

static const Shape harvester_drum[] = {
    {ROD, PLATE, ONE, {0, 0.66f, 2.45f}, {0.8f, 2.4f, 0.8f}, {0, 0, 0}, {0, 0, 90}},
    {RIBS, STEEL, ONE, {0, 0.66f, 2.45f}, {1.2f, 0.12f, 2.2f}, {0, 0, 0}, {0, 90, 0}},
    {RIBS, STEEL, ONE, {0, 0.66f, 2.45f}, {1.2f, 0.12f, 2.2f}, {0, 0, 0}, {0, 90, 60}},
    {RIBS, STEEL, ONE, {0, 0.66f, 2.45f}, {1.2f, 0.12f, 2.2f}, {0, 0, 0}, {0, 90, 120}},
};

const Blueprint vehicle_blueprints[] = {
    {.name = "scout",
     .pieces = {[JOINT_BODY] = {SHAPES(scout_hull)},
                [JOINT_TURN] = {{0, 1.1f, -0.62f}, SHAPES(scout_turret)},
                [JOINT_PITCH] = {.pivot = {0, 1.28f, -0.5f}},
                [JOINT_SLIDE] = {SHAPES(scout_guns)},
                [JOINT_MUZZLE] = {.pivot = {0.14f, 1.28f, 0.55f}},
                [JOINT_MUZZLE + 1] = {.pivot = {-0.14f, 1.28f, 0.55f}}},
     .muzzle_count = 2},
    {.name = "tank",
     .pieces = {[JOINT_BODY] = {SHAPES(tank_hull)},
                [JOINT_TURN] = {{0, 1.1f, -0.05f}, SHAPES(tank_turret)},
                [JOINT_PITCH] = {{0, 1.42f, 0.55f}, SHAPES(tank_mantlet)},
                [JOINT_SLIDE] = {SHAPES(tank_barrel)},
                [JOINT_MUZZLE] = {.pivot = {0, 1.42f, 2.68f}}},
     .muzzle_count = 1,
     .slide = {0, 0, -0.45f}},
    {.name = "siege tank",
     .pieces = {[JOINT_BODY] = {SHAPES(siege_hull)},
                [JOINT_TURN] = {{0, 1.3f, -0.1f}, SHAPES(siege_turret)},
                [JOINT_PITCH] = {{0, 1.95f, -0.2f}, SHAPES(siege_cradle)},
                [JOINT_SLIDE] = {SHAPES(siege_barrel)},
                [JOINT_MUZZLE] = {.pivot = {0, 1.95f, 3.88f}}},
     .muzzle_count = 1,
     .slide = {0, 0, -0.8f}},
    {.name = "walker",
     .pieces = {[JOINT_BODY] = {{0, 2.3f, 0}, SHAPES(walker_hips)},
                [JOINT_TURN] = {{0, 2.6f, 0}, SHAPES(walker_torso)},
                [JOINT_PITCH] = {{0, 3.25f, 0}, SHAPES(walker_shoulders)},
                [JOINT_SLIDE] = {SHAPES(walker_emitters)},
                [JOINT_MUZZLE] = {.pivot = {1.28f, 3.22f, 2.1f}},
                [JOINT_MUZZLE + 1] = {.pivot = {-1.28f, 3.22f, 2.1f}},
                [JOINT_THIGH] = {{0.85f, 2.3f, 0}, SHAPES(walker_thigh)},
                [JOINT_SHIN] = {{0.85f, 1.35f, -0.7f}, SHAPES(walker_shin)},
                [JOINT_FOOT] = {{0.85f, 0.35f, 0}, SHAPES(walker_foot)}},
     .muzzle_count = 2,
     .slide = {0, 0, -0.25f},
     .stride = 3.8f},
    {.name = "harvester",
     .pieces =
         {[JOINT_BODY] = {SHAPES(harvester_hull)}, [JOINT_TURN] = {{0, 0.66f, 2.45f}, SHAPES(harvester_drum)}},
     .rolls = true,
     .spin = 240},
};
