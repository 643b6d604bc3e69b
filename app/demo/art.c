#include "demo/art.h"

#include "demo/kit.h"

enum {
    TEAM,
    GLOW,
    HULL,
    DARK,
    STEEL,
    PAD,
    BARK,
    NEEDLES,
    LEAVES,
    STONE,
    GEM,
    LIGHT,
    FIRE,
    CLOUD,
    SOOT,
    PAINT_COUNT
};

static const Paint palette[PAINT_COUNT] = {
    [TEAM] = {{1, 1, 1}, LIVERY},
    [GLOW] = {{1, 1, 1}, BEACON},
    [HULL] = {{0.33f, 0.34f, 0.37f}, GLOSS},
    [DARK] = {{0.030f, 0.033f, 0.040f}, MATT},
    [STEEL] = {{0.20f, 0.21f, 0.24f}, METAL},
    [PAD] = {{0.105f, 0.110f, 0.120f}, MATT},
    [BARK] = {{0.11f, 0.06f, 0.03f}, MATT},
    [NEEDLES] = {{0.030f, 0.115f, 0.055f}, MATT},
    [LEAVES] = {{0.115f, 0.200f, 0.030f}, MATT},
    [STONE] = {{0.21f, 0.20f, 0.19f}, MATT},
    [GEM] = {{0.42f, 0.16f, 0.75f}, CRYSTAL},
    [LIGHT] = {{1, 1, 1}, FLARE},
    [FIRE] = {{1, 1, 1}, LAMP},
    [CLOUD] = {{1, 1, 1}, MATT},
    [SOOT] = {{0.008f, 0.006f, 0.005f}, STAIN},
};

// Each row is a form, paint, copies, centre, size, taper and turn.

static const Shape trooper[] = {
    {SLAB, DARK, ONE, {0.17f, 0.38f, 0.10f}, {0.22f, 0.80f, 0.26f}, 1.2f, {-14, 0, 0}},
    {SLAB, DARK, ONE, {-0.17f, 0.38f, -0.10f}, {0.22f, 0.80f, 0.26f}, 1.2f, {14, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 1.05f, 0}, {0.52f, 0.66f, 0.40f}, 1.3f, {6, 0, 0}},
    {BALL, TEAM, PAIR, {0.42f, 1.30f, 0}, {0.42f, 0.36f, 0.46f}, 1, {0, 0, -20}},
    {BALL, HULL, ONE, {0, 1.56f, 0.05f}, {0.42f, 0.42f, 0.44f}, 1, {0, 0, 0}},
    {SLAB, GLOW, ONE, {0, 1.57f, 0.22f}, {0.26f, 0.10f, 0.10f}, 1, {0, 0, 0}},
    {SLAB, HULL, ONE, {0, 1.15f, -0.32f}, {0.44f, 0.52f, 0.24f}, 0.85f, {0, 0, 0}},
    {SLAB, DARK, PAIR, {0.30f, 1.04f, 0.24f}, {0.16f, 0.16f, 0.52f}, 1, {0, -22, 0}},
    {SLAB, STEEL, ONE, {0.10f, 1.12f, 0.62f}, {0.13f, 0.19f, 0.95f}, 1, {0, 0, 0}},
};

static const Shape skimmer[] = {
    {BLOCK, TEAM, ONE, {0, 0.95f, 0.45f}, {1.05f, 2.30f, 0.55f}, 0.42f, {90, 0, 0}},
    {BLOCK, HULL, ONE, {0, 1.00f, -0.85f}, {1.15f, 0.55f, 0.95f}, 0.8f, {0, 0, 0}},
    {BALL, DARK, ONE, {0, 1.24f, 0.05f}, {0.50f, 0.40f, 1.05f}, 1, {0, 0, 0}},
    {SLAB, HULL, PAIR, {0.65f, 0.92f, -0.45f}, {0.80f, 0.10f, 0.80f}, 1, {0, 22, -8}},
    {DRUM, TEAM, PAIR, {0.98f, 0.88f, -0.55f}, {0.52f, 1.45f, 0.52f}, 0.8f, {90, 0, 0}},
    {ROD, GLOW, PAIR, {0.98f, 0.88f, -1.48f}, {0.40f, 0.45f, 0.40f}, 0.2f, {-90, 0, 0}},
    {ROD, STEEL, PAIR, {0.98f, 0.88f, 0.55f}, {0.13f, 0.95f, 0.13f}, 1, {90, 0, 0}},
    {SLAB, TEAM, PAIR, {0.36f, 1.45f, -1.15f}, {0.07f, 0.65f, 0.60f}, 0.5f, {-25, 0, -18}},
};

static const Shape tank[] = {
    {BLOCK, DARK, PAIR, {0.98f, 0.33f, 0}, {0.62f, 0.66f, 2.95f}, 1.12f, {0, 0, 0}},
    {BLOCK, TEAM, FOUR, {0.98f, 0.76f, 0.80f}, {0.78f, 0.30f, 1.45f}, 0.86f, {5, 0, 0}},
    {BLOCK, HULL, ONE, {0, 0.66f, 0}, {1.60f, 0.72f, 3.10f}, 0.82f, {0, 0, 0}},
    {ROD, STEEL, FOUR, {1.30f, 0.32f, 0.85f}, {0.50f, 0.14f, 0.50f}, 1, {0, 0, 90}},
    {SLAB, DARK, PAIR, {0.28f, 1.02f, -1.02f}, {0.38f, 0.08f, 0.36f}, 1, {0, 0, 0}},
    {SLAB, GLOW, PAIR, {0.42f, 0.80f, 1.38f}, {0.26f, 0.12f, 0.14f}, 1, {0, 0, 0}},
};

static const Shape tank_turret[] = {
    {BLOCK, TEAM, ONE, {0, 1.27f, -0.08f}, {1.40f, 0.52f, 1.62f}, 0.76f, {0, 0, 0}},
    {SLAB, HULL, ONE, {0, 1.27f, 0.76f}, {0.46f, 0.34f, 0.50f}, 0.85f, {0, 0, 0}},
    {ROD, STEEL, ONE, {0, 1.28f, 1.55f}, {0.22f, 1.30f, 0.22f}, 0.85f, {90, 0, 0}},
    {SLAB, DARK, ONE, {0, 1.28f, 2.18f}, {0.32f, 0.22f, 0.30f}, 1, {0, 0, 0}},
    {ROD, HULL, ONE, {0.18f, 1.56f, -0.22f}, {0.46f, 0.12f, 0.46f}, 0.85f, {0, 0, 0}},
    {SLAB, GLOW, ONE, {-0.26f, 1.55f, 0.20f}, {0.16f, 0.08f, 0.26f}, 1, {0, 0, 0}},
};

static const Shape siege_tank[] = {
    {BLOCK, DARK, FOUR, {1.32f, 0.38f, 1.35f}, {0.82f, 0.76f, 1.85f}, 1.12f, {0, 0, 0}},
    {BLOCK, TEAM, FOUR, {1.32f, 0.90f, 1.32f}, {1.00f, 0.38f, 1.85f}, 0.82f, {6, 0, 0}},
    {BLOCK, HULL, ONE, {0, 0.85f, 0}, {2.35f, 0.95f, 4.20f}, 0.8f, {0, 0, 0}},
    {SLAB, GLOW, PAIR, {1.18f, 0.85f, 0}, {0.30f, 0.30f, 0.50f}, 0.8f, {0, 0, 0}},
    {SLAB, DARK, PAIR, {0.36f, 1.32f, -1.38f}, {0.50f, 0.08f, 0.42f}, 1, {0, 0, 0}},
};

static const Shape siege_turret[] = {
    {BLOCK, TEAM, ONE, {0, 1.72f, -0.15f}, {2.00f, 0.80f, 2.30f}, 0.76f, {0, 0, 0}},
    {BLOCK, HULL, PAIR, {1.12f, 1.90f, -0.45f}, {0.58f, 0.58f, 1.25f}, 1, {-14, 0, 0}},
    {SLAB, HULL, PAIR, {0.36f, 1.75f, 1.15f}, {0.46f, 0.44f, 0.90f}, 0.85f, {0, 0, 0}},
    {ROD, STEEL, PAIR, {0.36f, 1.75f, 2.35f}, {0.28f, 1.90f, 0.28f}, 0.85f, {90, 0, 0}},
    {ROD, GLOW, PAIR, {0.36f, 1.75f, 2.70f}, {0.34f, 0.22f, 0.34f}, 1, {90, 0, 0}},
    {SLAB, HULL, ONE, {0, 2.13f, -0.20f}, {0.36f, 0.06f, 1.30f}, 1, {0, 0, 0}},
};

static const Shape headquarters[] = {
    {BLOCK, PAD, ONE, {0, 0.15f, 0}, {13, 0.3f, 13}, 0.99f, {0, 0, 0}},
    {BLOCK, HULL, ONE, {0, 1.6f, 0}, {8.4f, 2.6f, 8.4f}, 0.84f, {0, 0, 0}},
    {BLOCK, TEAM, FOUR, {3.9f, 1.35f, 3.9f}, {2.2f, 2.2f, 3.8f}, 0.68f, {0, 45, 0}},
    {DRUM, TEAM, ONE, {0, 3.5f, 0}, {6.2f, 1.3f, 6.2f}, 0.88f, {0, 0, 0}},
    {DRUM, GLOW, ONE, {0, 4.35f, 0}, {4.1f, 0.5f, 4.1f}, 1.05f, {0, 0, 0}},
    {DRUM, HULL, ONE, {0, 4.95f, 0}, {4.8f, 0.7f, 4.8f}, 0.8f, {0, 0, 0}},
    {BALL, STEEL, ONE, {0, 5.3f, 0}, {2.4f, 1.7f, 2.4f}, 1, {0, 0, 0}},
    {ROD, STEEL, PAIR, {2.7f, 5.0f, -2.7f}, {0.26f, 4.4f, 0.26f}, 0.4f, {0, 0, 0}},
    {BALL, GLOW, PAIR, {2.7f, 7.2f, -2.7f}, {0.4f, 0.4f, 0.4f}, 1, {0, 0, 0}},
    {BLOCK, DARK, ONE, {0, 1.1f, 4.2f}, {2.8f, 1.7f, 1.4f}, 0.86f, {0, 0, 0}},
    {SLAB, GLOW, PAIR, {1.0f, 0.32f, 5.6f}, {0.2f, 0.06f, 1.3f}, 1, {0, 0, 0}},
};

static const Shape factory[] = {
    {BLOCK, PAD, ONE, {0, 0.15f, 0.6f}, {8.4f, 0.3f, 12}, 0.99f, {0, 0, 0}},
    {BLOCK, HULL, ONE, {0, 1.8f, -0.6f}, {6.6f, 3.0f, 8.2f}, 0.82f, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 1.95f, 2.3f}, {7.4f, 3.5f, 2.0f}, 0.82f, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 1.95f, -3.2f}, {7.4f, 3.5f, 1.4f}, 0.82f, {0, 0, 0}},
    {SLAB, DARK, ONE, {0, 1.45f, 3.1f}, {4.2f, 2.3f, 0.6f}, 0.88f, {0, 0, 0}},
    {SLAB, GLOW, ONE, {0, 2.85f, 3.15f}, {3.2f, 0.2f, 0.2f}, 1, {0, 0, 0}},
    {DRUM, STEEL, PAIR, {1.3f, 3.55f, -0.6f}, {1.9f, 0.6f, 1.9f}, 0.92f, {0, 0, 0}},
    {DRUM, DARK, PAIR, {1.3f, 3.85f, -0.6f}, {1.3f, 0.1f, 1.3f}, 1, {0, 0, 0}},
    {SLAB, GLOW, PAIR, {1.9f, 0.32f, 4.9f}, {0.2f, 0.06f, 2.4f}, 1, {0, 0, 0}},
};

static const Shape reactor[] = {
    {DRUM, PAD, ONE, {0, 0.15f, 0}, {7.6f, 0.3f, 7.6f}, 0.99f, {0, 0, 0}},
    {DRUM, HULL, ONE, {0, 1.3f, 0}, {4.8f, 2.0f, 4.8f}, 0.76f, {0, 0, 0}},
    {BLOCK, TEAM, FOUR, {1.7f, 2.0f, 1.7f}, {1.0f, 3.8f, 1.7f}, 0.55f, {-10, 45, 0}},
    {BALL, GLOW, ONE, {0, 3.1f, 0}, {2.2f, 2.2f, 2.2f}, 1, {0, 0, 0}},
    {DRUM, STEEL, ONE, {0, 2.5f, 0}, {3.0f, 0.4f, 3.0f}, 1, {0, 0, 0}},
};

static const Shape pylon[] = {
    {BLOCK, HULL, ONE, {0, 0.5f, 0}, {1.7f, 1.0f, 1.7f}, 0.7f, {0, 0, 0}},
    {BLOCK, TEAM, ONE, {0, 2.1f, 0}, {0.9f, 2.4f, 0.9f}, 0.6f, {0, 0, 0}},
    {SHARD, GLOW, ONE, {0, 3.7f, 0}, {0.5f, 0.9f, 0.5f}, 1, {0, 0, 0}},
};

static const Shape pine[] = {
    {ROD, BARK, ONE, {0, 0.5f, 0}, {0.45f, 1.0f, 0.45f}, 0.8f, {0, 0, 0}},
    {ROD, NEEDLES, ONE, {0, 1.8f, 0}, {3.1f, 2.0f, 3.1f}, 0.3f, {0, 0, 3}},
    {ROD, NEEDLES, ONE, {0, 3.0f, 0}, {2.3f, 1.8f, 2.3f}, 0.22f, {3, 30, 0}},
    {ROD, NEEDLES, ONE, {0, 4.2f, 0}, {1.5f, 1.8f, 1.5f}, 0, {0, 10, -4}},
};

static const Shape oak[] = {
    {ROD, BARK, ONE, {0, 0.9f, 0}, {0.55f, 1.8f, 0.55f}, 0.6f, {0, 0, 0}},
    {LUMP, LEAVES, ONE, {0, 3.0f, 0}, {3.0f, 2.5f, 3.0f}, 1, {0, 0, 0}},
    {LUMP, LEAVES, ONE, {1.0f, 2.2f, 0.5f}, {2.0f, 1.6f, 2.0f}, 1, {15, 40, 0}},
    {LUMP, LEAVES, ONE, {-0.8f, 2.3f, -0.7f}, {2.1f, 1.7f, 2.1f}, 1, {0, 80, 15}},
};

static const Shape bush[] = {
    {LUMP, LEAVES, ONE, {0, 0.3f, 0}, {1.3f, 1.0f, 1.3f}, 1, {0, 0, 0}},
    {LUMP, NEEDLES, ONE, {0.7f, 0.2f, 0.3f}, {0.9f, 0.7f, 0.9f}, 1, {0, 30, 0}},
};

static const Shape rocks[] = {
    {LUMP, STONE, ONE, {0, 0.4f, 0}, {2.3f, 1.9f, 1.8f}, 0.85f, {10, 0, 14}},
    {LUMP, STONE, ONE, {1.2f, 0.15f, 0.7f}, {1.2f, 1.0f, 1.1f}, 0.9f, {0, 50, 20}},
    {LUMP, STONE, ONE, {-0.8f, 0.05f, 1.1f}, {0.7f, 0.55f, 0.6f}, 1, {20, 0, 0}},
};

static const Shape crystals[] = {
    {LUMP, PAD, ONE, {0, 0, 0}, {2.2f, 0.6f, 2.2f}, 1, {0, 0, 0}},
    {SHARD, GEM, ONE, {0, 1.2f, 0}, {0.8f, 2.6f, 0.8f}, 1, {6, 0, 0}},
    {SHARD, GEM, ONE, {0.65f, 0.7f, 0.2f}, {0.55f, 1.7f, 0.55f}, 1, {30, 70, 0}},
    {SHARD, GEM, ONE, {-0.45f, 0.6f, 0.5f}, {0.5f, 1.4f, 0.5f}, 1, {34, -45, 0}},
    {SHARD, GEM, ONE, {-0.2f, 0.7f, -0.6f}, {0.55f, 1.7f, 0.55f}, 1, {28, 195, 0}},
};

// The upright disc shows from a low camera, and the small ones brighten the core.
static const Shape flare[] = {
    {HALO, LIGHT, ONE, {0, 0, 0}, {1, 0, 1}, 1, {0, 0, 0}},
    {HALO, LIGHT, ONE, {0, 0, 0}, {0.6f, 0, 0.8f}, 1, {0, 0, 90}},
    {HALO, LIGHT, PAIR, {0, 0, 0}, {0.4f, 0, 0.8f}, 1, {0, 0, 30}},
};

static const Shape flame[] = {{LUMP, FIRE, ONE, {0, 0, 0}, {1, 1, 1}, 1, {0, 0, 0}}};
static const Shape smoke[] = {{LUMP, CLOUD, ONE, {0, 0, 0}, {1, 1, 1}, 1, {0, 0, 0}}};
static const Shape scorch[] = {{HALO, SOOT, PAIR, {0.05f, 0, 0}, {0.9f, 0, 1}, 1, {0, 15, 0}}};

#define SHAPES(shapes)                                                                                             \
    { shapes, SDL_arraysize(shapes) }

static const struct {
    const Shape *shapes;
    size_t count;
} models[MODEL_COUNT] = {
    [MODEL_TROOPER] = SHAPES(trooper),
    [MODEL_SKIMMER] = SHAPES(skimmer),
    [MODEL_TANK] = SHAPES(tank),
    [MODEL_TANK_TURRET] = SHAPES(tank_turret),
    [MODEL_SIEGE_TANK] = SHAPES(siege_tank),
    [MODEL_SIEGE_TURRET] = SHAPES(siege_turret),
    [MODEL_HEADQUARTERS] = SHAPES(headquarters),
    [MODEL_FACTORY] = SHAPES(factory),
    [MODEL_REACTOR] = SHAPES(reactor),
    [MODEL_PYLON] = SHAPES(pylon),
    [MODEL_PINE] = SHAPES(pine),
    [MODEL_OAK] = SHAPES(oak),
    [MODEL_BUSH] = SHAPES(bush),
    [MODEL_ROCKS] = SHAPES(rocks),
    [MODEL_CRYSTALS] = SHAPES(crystals),
    [MODEL_FLARE] = SHAPES(flare),
    [MODEL_FLAME] = SHAPES(flame),
    [MODEL_SMOKE] = SHAPES(smoke),
    [MODEL_SCORCH] = SHAPES(scorch),
};

bool create_art(Art *art, Stage *stage) {
    Kit kit;
    bool created = open_kit(&kit, stage);
    for (int model = 0; created && model < MODEL_COUNT; model++) {
        created = build_mesh(&kit, models[model].shapes, models[model].count, palette, &art->meshes[model]);
    }
    close_kit(&kit);
    return created;
}
