// Plants, rocks, crystals and debris. What grows from the ground starts below it, so that it may stand on a slope.
#include "demo/art/blueprint.h"

// Each row is a form, paint, copies, centre, size, slope and turn.

static const Shape tall_pine[] = {
    {ROD, BARK, ONE, {0, 0.6f, 0}, {0.55f, 2.2f, 0.55f}, {0.4f, 0.4f, 0}, {0, 0, 0}},
    {SKIRT, NEEDLES, ONE, {0, 2.1f, 0}, {3.9f, 2.2f, 3.9f}, {0, 0, 0}, {0, 0, 3}},
    {SKIRT, NEEDLES, ONE, {0, 3.1f, 0}, {3.3f, 2.1f, 3.3f}, {0, 0, 0}, {3, 20, 0}},
    {SKIRT, NEEDLES, ONE, {0, 4.1f, 0}, {2.6f, 1.9f, 2.6f}, {0, 0, 0}, {0, 45, -3}},
    {SKIRT, NEEDLES, ONE, {0, 5, 0}, {1.9f, 1.7f, 1.9f}, {0, 0, 0}, {-3, 10, 0}},
    {SKIRT, NEEDLES, ONE, {0, 5.9f, 0}, {1.2f, 1.6f, 1.2f}, {0, 0, 0}, {0, 30, 4}},
};

static const Shape young_pine[] = {
    {ROD, BARK, ONE, {0, 0.4f, 0}, {0.42f, 1.8f, 0.42f}, {0.4f, 0.4f, 0}, {0, 0, 0}},
    {SKIRT, NEEDLES, ONE, {0, 1.6f, 0}, {3.2f, 1.9f, 3.2f}, {0, 0, 0}, {3, 0, 0}},
    {SKIRT, NEEDLES, ONE, {0, 2.6f, 0}, {2.4f, 1.8f, 2.4f}, {0, 0, 0}, {0, 25, 4}},
    {SKIRT, NEEDLES, ONE, {0, 3.6f, 0}, {1.5f, 1.8f, 1.5f}, {0, 0, 0}, {-4, 5, 0}},
};

static const Shape oak[] = {
    {ROD, BARK, ONE, {0, 1, 0}, {0.8f, 3, 0.8f}, {0.5f, 0.5f, 0}, {0, 0, 0}},
    {ROD, BARK, RING_3, {0, 2.1f, 0.55f}, {0.3f, 1.6f, 0.3f}, {0.4f, 0.4f, 0}, {42, 0, 0}},
    {CROWN, LEAVES, ONE, {0, 4.1f, 0}, {2.9f, 2.3f, 2.9f}, {0, 0, 0}, {0, 0, 0}},
    {CROWN, LEAVES, RING_3, {0, 3.1f, 1.3f}, {2.4f, 1.8f, 2.4f}, {0, 0, 0}, {0, 0, 0}},
    {CROWN, LEAVES, ONE, {1.2f, 3.6f, 0.8f}, {1.7f, 1.4f, 1.7f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape poplar[] = {
    {ROD, BARK, ONE, {0, 0.9f, 0}, {0.55f, 2.8f, 0.55f}, {0.45f, 0.45f, 0}, {0, 0, 0}},
    {CROWN, LEAVES, ONE, {0, 3, 0}, {2.7f, 2.5f, 2.7f}, {0, 0, 0}, {0, 0, 0}},
    {CROWN, LEAVES, ONE, {0.2f, 4.5f, -0.1f}, {2, 2.2f, 2}, {0, 0, 0}, {0, 0, 0}},
    {CROWN, LEAVES, ONE, {-0.9f, 2.5f, 0.6f}, {1.7f, 1.4f, 1.7f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape maple[] = {
    {ROD, BARK, ONE, {0, 0.9f, 0}, {0.6f, 2.8f, 0.6f}, {0.5f, 0.5f, 0}, {0, 0, 0}},
    {CROWN, AUTUMN, ONE, {0, 3.7f, 0}, {2.5f, 2.1f, 2.5f}, {0, 0, 0}, {0, 0, 0}},
    {CROWN, AUTUMN, RING_3, {0.2f, 2.7f, 1}, {2, 1.6f, 2}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape bush[] = {
    {CROWN, LEAVES, ONE, {0, 0.3f, 0}, {1.4f, 1.1f, 1.4f}, {0, 0, 0}, {0, 0, 0}},
    {CROWN, LEAVES, ONE, {0.75f, 0.15f, 0.3f}, {0.95f, 0.8f, 0.95f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape fern[] = {
    {CROWN, NEEDLES, ONE, {0, 0.2f, 0}, {1.2f, 0.9f, 1.2f}, {0, 0, 0}, {0, 0, 0}},
    {BLADES, GRASS, ONE, {0, 0.4f, 0}, {2.1f, 1, 2.1f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape tuft[] = {
    {BLADES, GRASS, ONE, {0, 0.28f, 0}, {1, 0.7f, 1}, {0, 0, 0}, {0, 0, 0}},
    {BLADES, GRASS, ONE, {0.6f, 0.18f, 0.35f}, {0.7f, 0.5f, 0.7f}, {0, 0, 0}, {0, 70, 0}},
};

static const Shape flowers[] = {
    {BLADES, GRASS, ONE, {0, 0.22f, 0}, {1, 0.6f, 1}, {0, 0, 0}, {0, 0, 0}},
    {SHARD, PETALS, RING_3, {0.1f, 0.42f, 0.3f}, {0.15f, 0.08f, 0.15f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape boulder[] = {
    {BOULDER, STONE, ONE, {0, 0.45f, 0}, {2.4f, 2, 1.9f}, {0.15f, 0.1f, 0.15f}, {6, 0, 10}},
    {BOULDER, STONE, ONE, {1.15f, 0.1f, 0.7f}, {1.2f, 1.1f, 1.1f}, {0.1f, 0.1f, 0}, {0, 50, -14}},
    {BOULDER, STONE, ONE, {-0.8f, 0, 1.1f}, {0.7f, 0.6f, 0.6f}, {0, 0, 0}, {14, 0, 0}},
};

static const Shape crag[] = {
    {BOULDER, STONE, ONE, {0, 0.5f, 0}, {1.9f, 3, 1.7f}, {0.15f, 0.15f, 0}, {4, 0, 4}},
    {BOULDER, STONE, ONE, {0.9f, 0.1f, 0.3f}, {1.5f, 2.2f, 1.5f}, {0.1f, 0.1f, 0}, {0, 30, -6}},
    {BOULDER, STONE, ONE, {-0.6f, -0.15f, 0.6f}, {1.5f, 1.7f, 1.3f}, {0.1f, 0.1f, 0}, {7, 0, 5}},
};

static const Shape ledge[] = {
    {BOULDER, STONE, ONE, {0, 0.05f, 0}, {2.7f, 1.3f, 2}, {0.05f, 0.05f, 0}, {0, 0, 7}},
    {BOULDER, STONE, ONE, {0.3f, 0.6f, -0.1f}, {1.6f, 0.9f, 1.3f}, {0.1f, 0.1f, 0}, {0, 40, 8}},
};

static const Shape spire[] = {
    {BOULDER, PLATE, ONE, {0, -0.05f, 0}, {2.1f, 0.7f, 2.1f}, {0.2f, 0.2f, 0}, {0, 0, 0}},
    {SHARD, GEM, ONE, {0, 1.3f, 0.1f}, {0.85f, 2.8f, 0.85f}, {0, 0, 0}, {7, 0, 0}},
    {SHARD, GEM, RING_3, {0, 0.75f, 0.62f}, {0.55f, 1.7f, 0.55f}, {0, 0, 0}, {28, 12, 0}},
    {SHARD, GEM, RING_3, {0.7f, 0.35f, 0.45f}, {0.34f, 0.9f, 0.34f}, {0, 0, 0}, {42, 60, 0}},
};

static const Shape cluster[] = {
    {BOULDER, PLATE, ONE, {0, -0.08f, 0}, {1.8f, 0.6f, 1.8f}, {0.2f, 0.2f, 0}, {0, 0, 0}},
    {SHARD, GEM, ONE, {0.25f, 0.85f, 0}, {0.7f, 1.9f, 0.7f}, {0, 0, 0}, {0, 0, -16}},
    {SHARD, GEM, ONE, {-0.4f, 0.6f, 0.15f}, {0.55f, 1.4f, 0.55f}, {0, 0, 0}, {10, 0, 26}},
    {SHARD, GEM, RING_4, {0.2f, 0.3f, 0.62f}, {0.32f, 0.8f, 0.32f}, {0, 0, 0}, {38, 15, 0}},
};

static const Shape torn_plate[] = {
    {BLOCK, ARMOUR, ONE, {0, 0, 0}, {0.8f, 0.16f, 1}, {0.2f, 0.3f, 0.1f}, {0, 0, 0}},
    {SLAB, DARK, ONE, {0.2f, 0.14f, -0.1f}, {0.14f, 0.2f, 0.8f}, {0, 0, 0}, {0, 20, 0}},
};

static const Shape wheel[] = {
    {OCTAGON, DARK, ONE, {0, 0, 0}, {0.8f, 0.3f, 0.8f}, {0, 0, 0}, {0, 0, 0}},
    {ROD, STEEL, ONE, {0, 0.1f, 0}, {0.28f, 0.7f, 0.28f}, {0, 0, 0}, {0, 0, 0}},
};

static const Shape engine[] = {
    {BLOCK, PLATE, ONE, {0, 0, 0}, {0.6f, 0.5f, 0.7f}, {0.3f, 0.1f, 0.1f}, {0, 0, 0}},
    {SLAB, EMBER, ONE, {0, 0.05f, 0.3f}, {0.25f, 0.25f, 0.25f}, {0, 0, 0}, {20, 30, 0}},
};

static const Shape flame[] = {{BALL, FLAME, ONE, {0, 0, 0}, {1, 1, 1}, {0, 0, 0}, {0, 0, 0}}};
static const Shape smoke[] = {{BALL, CHALK, ONE, {0, 0, 0}, {1, 1, 1}, {0, 0, 0}, {0, 0, 0}}};

#define ROOTED(table)                                                                                              \
    {                                                                                                              \
        .name = #table, .pieces = { {SHAPES(table)} }                                                              \
    }
#define LOOSE(table)                                                                                               \
    { .name = #table, .pieces = {{SHAPES(table)}}, .tumbles = true }

const Blueprint scenery_blueprints[] = {
    ROOTED(tall_pine), ROOTED(young_pine), ROOTED(oak),   ROOTED(poplar),  ROOTED(maple),
    ROOTED(bush),      ROOTED(fern),       ROOTED(tuft),  ROOTED(flowers), ROOTED(boulder),
    ROOTED(crag),      ROOTED(ledge),      ROOTED(spire), ROOTED(cluster), LOOSE(torn_plate),
    LOOSE(wheel),      LOOSE(engine),      LOOSE(flame),  LOOSE(smoke),
};
