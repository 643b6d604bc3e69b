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
    {SLAB, PETALS, RING_3, {0.1f, 0.42f, 0.3f}, {0.15f, 0.04f, 0.15f}, {0.5f, 0.5f, 0}, {0, 0, 0}},
    {SLAB, PETALS, RING_3, {0.45f, 0.33f, -0.1f}, {0.13f, 0.04f, 0.13f}, {0.5f, 0.5f, 0}, {0, 0, 0}},
};

static const Shape boulder[] = {
    {BOULDER, STONE, ONE, {0, 0.3f, 0}, {2.6f, 1.6f, 2}, {0.25f, 0.15f, 0.2f}, {6, 0, 12}},
    {BOULDER, STONE, ONE, {1.15f, 0.05f, 0.7f}, {1.3f, 0.9f, 1.1f}, {0.2f, 0.2f, 0}, {0, 50, -14}},
    {BOULDER, STONE, ONE, {-0.8f, 0, 1.1f}, {0.8f, 0.5f, 0.6f}, {0.2f, 0.2f, 0}, {14, 0, 0}},
};

static const Shape outcrop[] = {
    {BOULDER, STONE, ONE, {0, 0.6f, 0}, {2, 2.6f, 1.5f}, {0.35f, 0.3f, 0}, {4, 0, 14}},
    {BOULDER, STONE, ONE, {0.8f, 0.2f, 0.2f}, {1.6f, 1.7f, 1.4f}, {0.3f, 0.3f, 0}, {0, 10, 14}},
    {BOULDER, STONE, ONE, {-0.5f, 0, 0.7f}, {1.4f, 1, 1.1f}, {0.2f, 0.2f, 0}, {7, 0, 12}},
};

static const Shape ledge[] = {
    {BOULDER, STONE, ONE, {0, 0, 0}, {3, 1, 2.2f}, {0.1f, 0.1f, 0}, {0, 0, 7}},
    {BOULDER, STONE, ONE, {0.3f, 0.55f, -0.1f}, {1.8f, 0.7f, 1.4f}, {0.1f, 0.1f, 0}, {0, 40, 8}},
};

static const Shape stack[] = {
    {BOULDER, STONE, ONE, {0, -1.9f, 0}, {4.3f, 2.6f, 3.7f}, {0.12f, 0.12f, 0}, {0, 0, 2}},
    {BOULDER, STONE, ONE, {0.1f, -0.1f, 0}, {3.3f, 2, 3.1f}, {0.05f, 0.05f, 0}, {2, 50, 0}},
    {BOULDER, STONE, ONE, {0, 1.4f, 0.1f}, {3, 1.5f, 2.5f}, {0.02f, 0.02f, 0}, {0, 110, 3}},
    {BOULDER, MOSS, ONE, {0.2f, 2.08f, 0}, {2, 0.4f, 1.7f}, {0.1f, 0.1f, 0}, {0, 20, 3}},
};

static const Shape columns[] = {
    {BOULDER, STONE, ONE, {0, -0.5f, 0}, {3.1f, 5.6f, 2.8f}, {0.2f, 0.2f, 0}, {0, 0, 0}},
    {BOULDER, STONE, ONE, {1.2f, -1.4f, 0.4f}, {2.3f, 4, 2.2f}, {0.2f, 0.2f, 0}, {0, 30, 3}},
    {BOULDER, STONE, ONE, {-1, -1.9f, -0.6f}, {2.4f, 3.2f, 2.3f}, {0.2f, 0.2f, 0}, {3, 0, 0}},
    {BOULDER, MOSS, ONE, {1.25f, 0.52f, 0.4f}, {1.5f, 0.35f, 1.4f}, {0.1f, 0.1f, 0}, {0, 0, 3}},
};

static const Shape spire[] = {
    {BOULDER, DARK, ONE, {0, -0.1f, 0}, {2.2f, 0.6f, 2.2f}, {0.3f, 0.3f, 0}, {0, 0, 0}},
    {SHARD, GEM, ONE, {0, 1.4f, 0.15f}, {0.72f, 3, 0.72f}, {0.15f, 0.15f, 0}, {9, 0, 0}},
    {SHARD, GEM, ONE, {0.6f, 0.85f, -0.1f}, {0.55f, 2, 0.55f}, {0.15f, 0.15f, 0}, {0, 10, -28}},
    {SHARD, GEM, ONE, {-0.5f, 0.7f, -0.35f}, {0.5f, 1.7f, 0.5f}, {0.15f, 0.15f, 0}, {-20, 0, 27}},
    {SHARD, GEM, RING_3, {-0.2f, 0.35f, 0.8f}, {0.32f, 1, 0.32f}, {0.15f, 0.15f, 0}, {45, -10, 0}},
};

static const Shape cluster[] = {
    {BOULDER, DARK, ONE, {0, -0.1f, 0}, {1.8f, 0.5f, 1.8f}, {0.3f, 0.3f, 0}, {0, 0, 0}},
    {SHARD, GEM, ONE, {0.35f, 0.95f, 0}, {0.62f, 2.2f, 0.62f}, {0.15f, 0.15f, 0}, {0, 0, -22}},
    {SHARD, GEM, ONE, {-0.4f, 0.6f, 0.15f}, {0.46f, 1.5f, 0.46f}, {0.15f, 0.15f, 0}, {10, 0, 28}},
    {SHARD, GEM, RING_3, {0.2f, 0.3f, 0.66f}, {0.28f, 0.85f, 0.28f}, {0.15f, 0.15f, 0}, {42, 15, 0}},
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

// clang-format off
#define ROOTED(table) {.name = #table, .pieces = {{SHAPES(table)}}}
#define ALOFT(table) {.name = #table, .pieces = {{SHAPES(table)}}, .aloft = true}
// clang-format on

const Blueprint scenery_blueprints[] = {
    ROOTED(tall_pine), ROOTED(young_pine), ROOTED(oak),  ROOTED(poplar),  ROOTED(maple),
    ROOTED(bush),      ROOTED(fern),       ROOTED(tuft), ROOTED(flowers), ROOTED(boulder),
    ROOTED(outcrop),   ROOTED(ledge),      ALOFT(stack), ALOFT(columns),  ROOTED(spire),
    ROOTED(cluster),   ALOFT(torn_plate),  ALOFT(wheel), ALOFT(engine),
};
