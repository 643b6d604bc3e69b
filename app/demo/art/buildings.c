// Buildings share a language: a concrete pad, dark walls, pale upper works, and roofs and buttresses in team
// colour.
#include "demo/art/blueprint.h"

// A pad whose top is at y = 0.3.
// clang-format off
#define FOUNDATION(form, x, z) \
    {form, CONCRETE, ONE, {0, (0.3f - FOUNDATION_DEPTH) / 2, 0}, {x, 0.3f + FOUNDATION_DEPTH, z}, {0, 0, 0}, {0, 0, 0}}
// clang-format on

// Each row is a form, paint, copies, centre, size, slope and turn.

static const Shape headquarters[] = {
    FOUNDATION(OCTAGON, 13, 13),
    {OCTAGON, PLATE, ONE, {0, 1.2f, 0}, {9.8f, 1.8f, 9.8f}, {0.06f, 0.06f, 0}, {0, 0, 0}},
    {OCTAGON, ARMOUR, ONE, {0, 2.7f, 0}, {10, 1.2f, 10}, {0.18f, 0.18f, 0}, {0, 0, 0}},
    {BLOCK, TEAM, FOUR, {3.5f, 1.9f, 3.5f}, {2.4f, 3.2f, 3.2f}, {0.2f, 0.45f, -0.7f}, {0, 45, 0}},
    {BLOCK, PLATE, FOUR, {4.35f, 0.7f, 4.35f}, {2.8f, 0.8f, 1.3f}, {0.1f, 0.3f, -0.1f}, {0, 45, 0}},
    {RIBS, DARK, FOUR, {3.05f, 3.52f, 3.05f}, {1.2f, 0.07f, 1.1f}, {0, 0, 0}, {0, 45, 0}},
    {SLAB, EMBER, FOUR, {4.5f, 1.14f, 4.5f}, {1.2f, 0.1f, 0.16f}, {0, 0, 0}, {0, 45, 0}},
    {RIBS, PLASMA, PAIR, {4.7f, 1.55f, 0}, {0.4f, 0.2f, 3.6f}, {0, 0, 0}, {0, 0, 90}},
    {BLOCK, PLATE, PAIR, {3.6f, 3.3f, 0}, {1.3f, 0.5f, 2.2f}, {0.1f, 0.1f, 0}, {0, 0, 0}},
    {RIBS, STEEL, PAIR, {3.6f, 3.57f, 0}, {0.8f, 0.08f, 1.6f}, {0, 0, 0}, {0, 0, 0}},
    {OCTAGON, TEAM, ONE, {0, 3.8f, 0}, {6, 1, 6}, {0.12f, 0.12f, 0}, {0, 0, 0}},
    {OCTAGON, PLASMA, ONE, {0, 4.65f, 0}, {3.9f, 0.7f, 3.9f}, {-0.1f, -0.1f, 0}, {0, 0, 0}},
    {SLAB, PLATE, RING_8, {0, 4.65f, 2.05f}, {0.7f, 0.75f, 0.36f}, {0, 0, 0.15f}, {0, 0, 0}},
    {OCTAGON, ARMOUR, ONE, {0, 5.25f, 0}, {4.7f, 0.55f, 4.7f}, {0.2f, 0.2f, 0}, {0, 0, 0}},
    {DRUM, PLATE, ONE, {0, 5.7f, 0}, {2.3f, 0.4f, 2.3f}, {0.15f, 0.15f, 0}, {0, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 1.6f, 4.7f}, {4, 2.6f, 2}, {0.18f, 0.3f, -0.3f}, {0, 0, 0}},
    {SLAB, DARK, ONE, {0, 1.2f, 5.35f}, {2.5f, 1.8f, 0.8f}, {0.15f, 0.3f, -0.25f}, {0, 0, 0}},
    {SLAB, EMBER, ONE, {0, 2.3f, 5.22f}, {1.9f, 0.14f, 0.14f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, TEAM, ONE, {0, 2.92f, 4.45f}, {2.2f, 0.08f, 0.8f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, HAZARD, ONE, {0, 0.31f, 6.05f}, {0.5f, 0.08f, 3.6f}, {0, 0, 0}, {0, 90, 0}},
    {BLOCK, PLATE, ONE, {0, 2.2f, -4.6f}, {3, 3.8f, 1.8f}, {0.2f, 0.2f, 0}, {0, 0, 0}},
    {ROD, STEEL, PAIR, {0.6f, 5.7f, -4.6f}, {0.24f, 3.4f, 0.24f}, {0.6f, 0.6f, 0}, {0, 0, 0}},
    {BALL, BEACON, PAIR, {0.6f, 7.4f, -4.6f}, {0.34f, 0.34f, 0.34f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, STEEL, PAIR, {5.55f, 0.65f, 0}, {1, 0.7f, 2.6f}, {0.3f, 0.1f, 0}, {0, 0, 0}},
    {RIBS, DARK, PAIR, {5.55f, 1.01f, 0}, {0.45f, 0.06f, 1.8f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape radar[] = {
    {BLOCK, STEEL, ONE, {0, 6.4f, -0.15f}, {0.9f, 1.1f, 0.9f}, {0.3f, 0.3f, 0}, {0, 0, 0}},
    {DISH, ARMOUR, ONE, {0, 7.3f, 0.35f}, {3.5f, 0.8f, 2.8f}, {0, 0, 0}, {48, 0, 0}},
    {ROD, PLATE, ONE, {0, 7.75f, 0.85f}, {0.26f, 1.5f, 0.26f}, {0.6f, 0.6f, 0}, {48, 0, 0}},
    {BALL, BEACON, ONE, {0, 8.27f, 1.43f}, {0.36f, 0.36f, 0.36f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape factory[] = {
    FOUNDATION(BLOCK, 11, 12.6f),
    {BLOCK, PLATE, ONE, {0, 1.3f, -1.2f}, {8, 2, 8.6f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 3.1f, -1.2f}, {8.2f, 1.6f, 8.8f}, {0.3f, 0.04f, 0}, {0, 0, 0}},
    {BLOCK, TEAM, PAIR, {3.55f, 2.1f, 2.7f}, {1.9f, 3.6f, 1.9f}, {0.25f, 0.1f, 0}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 3.85f, 2.7f}, {8.2f, 1.1f, 2.1f}, {0.25f, 0.2f, 0}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 2.25f, -4.6f}, {9, 3.9f, 1.4f}, {0.28f, 0.15f, 0}, {0, 0, 0}},
    {SLAB, DARK, ONE, {0, 1.8f, 3.1f}, {5.4f, 3, 0.3f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, STEEL, ONE, {0, 2.7f, 3.3f}, {5.2f, 0.08f, 1.3f}, {0, 0, 0}, {90, 0, 0}},
    {SLAB, EMBER, ONE, {0, 0.42f, 3.3f}, {5, 0.22f, 0.1f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, EMBER, ONE, {0, 3.75f, 3.66f}, {0.24f, 0.2f, 4.2f}, {0, 0, 0}, {0, 90, 90}},
    {SLAB, ARMOUR, PAIR, {2.1f, 4.41f, 2.7f}, {0.45f, 0.04f, 1.3f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, PLATE, ONE, {0, 0.32f, 4.7f}, {5.4f, 0.06f, 2.8f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, HAZARD, PAIR, {2.95f, 0.31f, 4.9f}, {0.45f, 0.07f, 2.3f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, PLATE, ONE, {0, 3.92f, -1.2f}, {4.4f, 0.1f, 4.8f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, PLASMA, ONE, {0, 3.96f, -1.2f}, {0.6f, 0.2f, 4}, {0, 0, 0}, {0, 0, 0}},
    {TUBE, STEEL, PAIR, {1.35f, 4.15f, -0.1f}, {1.4f, 0.5f, 1.4f}, {0.1f, 0.1f, 0}, {0, 0, 0}},
    {TUBE, STEEL, PAIR, {1.35f, 4.15f, -2.3f}, {1.4f, 0.5f, 1.4f}, {0.1f, 0.1f, 0}, {0, 0, 0}},
    {ROD, STEEL, ONE, {-4.5f, 1, -1.1f}, {1.2f, 4.6f, 1.2f}, {0, 0, 0}, {90, 0, 0}},
    {RIBS, TEAM, ONE, {-4.5f, 1, -1.1f}, {1.3f, 1.3f, 2.6f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, HAZARD, ONE, {4.6f, 0.8f, 0.6f}, {1, 1, 1.3f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, PLATE, ONE, {4.4f, 1.1f, -2.2f}, {1.8f, 1.6f, 1.8f}, {0.25f, 0.25f, 0}, {0, 0, 0}},
    {BLOCK, HAZARD, ONE, {4.4f, 4, -2.2f}, {0.85f, 4.6f, 0.85f}, {0.15f, 0.15f, 0}, {0, 0, 0}},
    {BLOCK, PLATE, PAIR, {3.45f, 3.05f, 0.4f}, {0.5f, 2.1f, 0.5f}, {0, 0, 0}, {0, 0, 37}},
    {BLOCK, PLATE, PAIR, {3.45f, 3.05f, -2.6f}, {0.5f, 2.1f, 0.5f}, {0, 0, 0}, {0, 0, 37}},
    {RIBS, PLASMA, PAIR, {3.52f, 3.12f, -1.1f}, {0.5f, 0.07f, 1.9f}, {0, 0, 0}, {0, 0, -52}},
    {BLOCK, ARMOUR, ONE, {-4.4f, 0.75f, 5}, {1.2f, 0.9f, 1.5f}, {0, 0, 0}, {0, 8, 0}},
    {BLOCK, HAZARD, ONE, {-4.4f, 1.5f, 4.9f}, {0.8f, 0.6f, 0.9f}, {0, 0, 0}, {0, -14, 0}},
    {DRUM, TEAM, ONE, {4.5f, 0.8f, 5.2f}, {0.8f, 1, 0.8f}, {0, 0, 0}, {0, 0, 0}},
    {DRUM, STEEL, ONE, {4.7f, 0.8f, 4.3f}, {0.8f, 1, 0.8f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, ARMOUR, PAIR, {0.5f, 0.35f, 4.9f}, {0.3f, 0.04f, 1.4f}, {0, 0, 0}, {0, -48, 0}},
};

static const Shape crane[] = {
    {BLOCK, ARMOUR, ONE, {4.4f, 6.7f, -2.2f}, {1.3f, 1, 1.5f}, {0.15f, 0.15f, 0}, {0, 0, 0}},
    {BLOCK, HAZARD, ONE, {4.4f, 7.3f, -0.6f}, {0.6f, 0.5f, 7}, {0.2f, 0, 0}, {0, 0, 0}},
    {RIBS, DARK, ONE, {4.4f, 7.55f, 1}, {0.42f, 0.1f, 3.2f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, PLATE, ONE, {4.4f, 7.1f, -4}, {1.1f, 1.1f, 1}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, DARK, ONE, {4.4f, 6.6f, 2.4f}, {0.1f, 1, 0.1f}, {0, 0, 0}, {0, 0, 0}},
};

// Its cable overlaps the jib's, so that none of it is missing when it is lowered.
static const Shape hook[] = {
    {SLAB, DARK, ONE, {4.4f, 6.7f, 2.4f}, {0.08f, 1.2f, 0.08f}, {0, 0, 0}, {0, 0, 0}},
    {OCTAGON, TEAM, ONE, {4.4f, 5.95f, 2.4f}, {0.9f, 0.4f, 0.9f}, {0.4f, 0.4f, 0}, {0, 0, 0}},
};

static const Shape power_plant[] = {
    FOUNDATION(OCTAGON, 8, 8),
    {DRUM, PLATE, ONE, {0, 0.9f, 0}, {6.2f, 1.2f, 6.2f}, {0.08f, 0.08f, 0}, {0, 0, 0}},
    {DRUM, PLASMA, ONE, {0, 1.7f, 0}, {4.9f, 0.5f, 4.9f}, {0, 0, 0}, {0, 0, 0}},
    {DRUM, ARMOUR, ONE, {0, 2.7f, 0}, {5.4f, 1.6f, 5.4f}, {0.2f, 0.2f, 0}, {0, 0, 0}},
    {TUBE, TEAM, ONE, {0, 4, 0}, {4.3f, 1.2f, 4.3f}, {-0.08f, -0.08f, 0}, {0, 0, 0}},
    {TUBE, PLASMA, ONE, {0, 4.12f, 0}, {3.1f, 0.1f, 3.1f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, TEAM, FOUR, {2, 1.75f, 2}, {1.2f, 2.9f, 1.9f}, {0.2f, 0.55f, -0.7f}, {0, 45, 0}},
    {SLAB, STEEL, RING_4, {0, 1.7f, 2.55f}, {0.5f, 0.7f, 0.3f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, ARMOUR, RING_4, {0, 0.7f, 3.2f}, {1.5f, 0.8f, 1}, {0.1f, 0.3f, -0.1f}, {0, 0, 0}},
    {RIBS, DARK, RING_4, {0, 1.11f, 3.15f}, {0.4f, 0.05f, 1}, {0, 0, 0}, {0, 90, 0}},
};

static const Shape fan[] = {
    {DOME, ARMOUR, ONE, {0, 4.55f, 0}, {1.1f, 0.6f, 1.1f}, {0, 0, 0}, {0, 0, 0}},
    {SLAB, STEEL, RING_6, {0, 4.38f, 1.05f}, {0.62f, 0.06f, 1.35f}, {0, 0, 0}, {0, 0, 24}},
};

static const Shape refinery[] = {
    FOUNDATION(BLOCK, 11, 10),
    {DRUM, ARMOUR, PAIR, {3.3f, 2.3f, -2.5f}, {3.4f, 4, 3.4f}, {0, 0, 0}, {0, 0, 0}},
    {DRUM, PLATE, PAIR, {3.3f, 0.8f, -2.5f}, {3.9f, 1, 3.9f}, {0.06f, 0.06f, 0}, {0, 0, 0}},
    {DRUM, GEM, PAIR, {3.3f, 3.1f, -2.5f}, {3.5f, 0.7f, 3.5f}, {0, 0, 0}, {0, 0, 0}},
    {DOME, TEAM, PAIR, {3.3f, 4.8f, -2.5f}, {3.3f, 1.1f, 3.3f}, {0, 0, 0}, {0, 0, 0}},
    {OCTAGON, STEEL, PAIR, {3.3f, 5.35f, -2.5f}, {0.9f, 0.3f, 0.9f}, {0, 0, 0}, {0, 0, 0}},
    {ROD, STEEL, ONE, {0, 3.9f, -2.5f}, {0.55f, 3.6f, 0.55f}, {0, 0, 0}, {0, 0, 90}},
    {BLOCK, PLATE, ONE, {0, 1.7f, -2}, {3, 2.8f, 5}, {0.15f, 0.1f, 0}, {0, 0, 0}},
    {TUBE, ARMOUR, ONE, {0, 5, -3.6f}, {1.4f, 4, 1.4f}, {0.2f, 0.2f, 0}, {0, 0, 0}},
    {TUBE, TEAM, ONE, {0, 6.8f, -3.6f}, {1.3f, 0.7f, 1.3f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 1.4f, 0.9f}, {8.6f, 2.2f, 2.8f}, {0.1f, 0.25f, -0.2f}, {0, 0, 0}},
    {BLOCK, TEAM, PAIR, {3, 1.55f, 1.2f}, {1.9f, 2.6f, 3.6f}, {0.15f, 0.35f, -0.45f}, {0, 0, 0}},
    {RIBS, DARK, PAIR, {3, 2.87f, 0.75f}, {1, 0.08f, 1.6f}, {0, 0, 0}, {0, 0, 0}},
    {RIBS, PLASMA, ONE, {0, 1.9f, 2}, {0.35f, 0.2f, 3.2f}, {0, 0, 0}, {0, 90, 90}},
    {BLOCK, PLATE, ONE, {0, 0.6f, 3.3f}, {3.6f, 0.7f, 2.2f}, {-0.08f, -0.08f, 0}, {0, 0, 0}},
    {SLAB, DARK, ONE, {0, 0.95f, 3.3f}, {3.2f, 0.04f, 1.7f}, {0, 0, 0}, {0, 0, 0}},
    {SHARD, GEM, PAIR, {0.8f, 1.1f, 3.3f}, {0.55f, 1.1f, 0.55f}, {0, 0, 0}, {40, 70, 0}},
    {SHARD, GEM, ONE, {0, 1.15f, 3.2f}, {0.6f, 1.1f, 0.6f}, {0, 0, 0}, {25, 0, 10}},
    {RIBS, HAZARD, PAIR, {3.6f, 0.31f, 4.2f}, {0.5f, 0.07f, 2.4f}, {0, 0, 0}, {0, 90, 0}},
    {TUBE, PLATE, ONE, {0, 2.7f, 0.6f}, {1.9f, 0.5f, 1.9f}, {0, 0, 0}, {0, 0, 0}},
    {ROD, HAZARD, PAIR, {4.9f, 0.7f, 0.6f}, {0.45f, 4.4f, 0.45f}, {0, 0, 0}, {90, 0, 0}},
    {BLOCK, PLATE, PAIR, {4.9f, 0.7f, 2.9f}, {0.8f, 0.8f, 0.8f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape mixer[] = {{SLAB, HAZARD, RING_3, {0, 2.88f, 1}, {0.3f, 0.1f, 0.7f}, {0, 0, 0}, {0, 0, 20}}};

static const Shape turret_base[] = {
    FOUNDATION(OCTAGON, 4, 4),
    {OCTAGON, PLATE, ONE, {0, 1.1f, 0}, {3, 1.6f, 3}, {0.3f, 0.3f, 0}, {0, 0, 0}},
    {BLOCK, ARMOUR, FOUR, {1, 0.95f, 1}, {0.8f, 1.3f, 1.1f}, {0.2f, 0.5f, -0.35f}, {0, 45, 0}},
    {DRUM, BEACON, ONE, {0, 1.95f, 0}, {1.7f, 0.2f, 1.7f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape turret_head[] = {
    {OCTAGON, TEAM, ONE, {0, 2.5f, -0.1f}, {2.3f, 0.9f, 2.4f}, {0.22f, 0.3f, -0.15f}, {0, 0, 0}},
    {BLOCK, ARMOUR, ONE, {0, 2.98f, -0.35f}, {0.7f, 0.24f, 1}, {0.1f, 0.2f, 0}, {0, 0, 0}},
    {SLAB, EMBER, ONE, {0, 3, 0.12f}, {0.4f, 0.1f, 0.1f}, {0, 0, 0}, {0, 0, 0}},
    {BLOCK, PLATE, PAIR, {1.12f, 2.5f, -0.25f}, {0.5f, 0.62f, 1.2f}, {0.15f, 0.1f, 0}, {0, 0, 0}},
    {RIBS, HAZARD, PAIR, {1.12f, 2.82f, -0.25f}, {0.26f, 0.05f, 0.7f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape turret_mantlet[] = {
    {BLOCK, ARMOUR, PAIR, {0.42f, 2.5f, 1}, {0.56f, 0.52f, 0.9f}, {0.1f, 0.1f, 0}, {0, 0, 0}}};

static const Shape turret_barrels[] = {
    {ROD, STEEL, PAIR, {0.42f, 2.5f, 1.9f}, {0.26f, 1.4f, 0.26f}, {0, 0, 0}, {90, 0, 0}},
    {BLOCK, PLATE, PAIR, {0.42f, 2.5f, 2.6f}, {0.36f, 0.32f, 0.4f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape wall[] = {
    FOUNDATION(SLAB, WALL_LENGTH, 1.7f),
    {SLAB, PLATE, ONE, {0, 0.85f, 0}, {WALL_LENGTH, 1.1f, 1.2f}, {0, 0.35f, 0}, {0, 0, 0}},
    {BLOCK, ARMOUR, PAIR, {1.22f, 1.35f, 0}, {1.52f, 0.7f, 1.1f}, {0, 0.3f, 0}, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 1.15f, 0}, {1, 1.7f, 1.66f}, {0.1f, 0.4f, 0}, {0, 0, 0}},
    {SLAB, EMBER, ONE, {0, 2.02f, 0}, {0.22f, 0.08f, 0.22f}, {0, 0, 0}, {0, 0, 0}},
};

const Blueprint building_blueprints[] = {
    {.name = "headquarters",
     .pieces = {[JOINT_BODY] = {SHAPES(headquarters)}, [JOINT_TURN] = {{0, 5.9f, 0}, SHAPES(radar)}},
     .spin = 45},
    {.name = "factory",
     .pieces = {[JOINT_BODY] = {SHAPES(factory)},
                [JOINT_TURN] = {{4.4f, 6.3f, -2.2f}, SHAPES(crane)},
                [JOINT_SLIDE] = {SHAPES(hook)}},
     .slide = {0, -1.1f, 0},
     .spin = 12},
    {.name = "power plant",
     .pieces = {[JOINT_BODY] = {SHAPES(power_plant)}, [JOINT_TURN] = {{0, 4.3f, 0}, SHAPES(fan)}},
     .spin = 150},
    {.name = "refinery",
     .pieces = {[JOINT_BODY] = {SHAPES(refinery)}, [JOINT_TURN] = {{0, 2.8f, 0.6f}, SHAPES(mixer)}},
     .spin = 90},
    {.name = "turret",
     .pieces = {[JOINT_BODY] = {SHAPES(turret_base)},
                [JOINT_TURN] = {{0, 2, 0}, SHAPES(turret_head)},
                [JOINT_PITCH] = {{0, 2.5f, 0.5f}, SHAPES(turret_mantlet)},
                [JOINT_SLIDE] = {SHAPES(turret_barrels)},
                [JOINT_MUZZLE] = {.pivot = {0.42f, 2.5f, 2.8f}},
                [JOINT_MUZZLE + 1] = {.pivot = {-0.42f, 2.5f, 2.8f}}},
     .muzzle_count = 2,
     .slide = {0, 0, -0.4f}},
    {.name = "wall", .pieces = {{SHAPES(wall)}}},
};
