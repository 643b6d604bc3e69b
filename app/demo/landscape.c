#include "demo/landscape.h"

#include "demo/bases.h"
#include "ground.h"
#include "support/noise.h"

// Metres.
#define BORDER 48.0f // Of countryside round it all.
#define PLOT 3.0f    // Holds one plant or rock at the most.

typedef struct Landscape {
    Stage *stage;
    const Art *art;
    const Battle *battle;
} Landscape;

// From the ground that the armies and their bases use.
static float clearance(const Battle *battle, float x, float z) {
    const float from_roads = fmaxf(distance_from_roads(battle, x, z), fabsf(x) - battle->half_size.x - BASE_DEPTH);
    return fminf(from_roads, distance_from_outposts(battle, x, z));
}

static float wear(const void *user, float x, float z) {
    const Battle *battle = user;
    const float front = smoothstep(24, 4, fabsf(x - front_line(battle, z)));
    const float base = smoothstep(-8, 4, fabsf(x) - battle->half_size.x);
    return smoothstep(4, -4, clearance(battle, x, z)) * mix(0.2f, 0.9f, fmaxf(front, base));
}

// MODEL_COUNT for open ground. No tree is left standing where shots cross.
static Model what_grows(const Battle *battle, float x, float z, float chance) {
    const float room = clearance(battle, x, z);
    if (room < 1.5f) {
        return MODEL_COUNT;
    }
    const bool at_front = fabsf(x - front_line(battle, z)) < 14 && room < 6;
    const float ore = patches(battle->seed + 2, x, z, 15) + (at_front ? 0.17f : 0);
    const float woods = patches(battle->seed + 3, x, z, 24) + 0.07f;
    if (ore > 0.7f && room < 12) {
        return chance < 0.55f ? MODEL_CRYSTALS : chance < 0.65f ? MODEL_ROCKS : MODEL_COUNT;
    }
    if (!at_front && room > 2.2f && chance < 0.8f * smoothstep(0.48f, 0.58f, woods)) {
        return patches(battle->seed + 4, x, z, 20) + 0.3f * chance < 0.68f ? MODEL_PINE : MODEL_OAK;
    }
    return chance > 0.965f ? MODEL_ROCKS : chance > 0.89f ? MODEL_BUSH : MODEL_COUNT;
}

static bool stage_plot(const Landscape *land, Vec3 middle, uint32_t seed) {
    sand_Object object = sand_default_object();
    object.position =
        add(middle, (Vec3){random_between(seed, 0, -1.2f, 1.2f), 0, random_between(seed, 1, -1.2f, 1.2f)});
    const Model model =
        what_grows(land->battle, object.position.x, object.position.z, random_between(seed, 2, 0, 1));
    if (model == MODEL_COUNT) {
        return true;
    }
    object.mesh = land->art->meshes[model];
    object.rotation = sand_yaw(random_between(seed, 3, 0, 360));
    object.scale = splat(random_between(seed, 4, 0.7f, 1.25f));
    object.tint = blend((Vec3){0.6f, 0.75f, 0.8f}, splat(1), random_between(seed, 5, 0, 1));
    return stage_add_scenery(land->stage, &object);
}

bool stage_landscape(Stage *stage, const Art *art, const Battle *battle) {
    const Landscape land = {stage, art, battle};
    const Vec2 half = {1.2f * battle->half_size.x + BASE_DEPTH + BORDER, 1.2f * battle->half_size.y + BORDER};
    const Ground ground = {.size = {2 * half.x, 2 * half.y}, .seed = battle->seed, .wear = wear, .user = battle};
    bool staged = stage_ground(stage, &ground);
    stage->bounds = ground_bounds(&ground);
    const uint32_t columns = (uint32_t)(ground.size.x / PLOT) - 1;
    const uint32_t rows = (uint32_t)(ground.size.y / PLOT) - 1;
    for (uint32_t row = 1; row < rows; row++) {
        for (uint32_t column = 1; staged && column < columns; column++) {
            const Vec3 middle = {(float)column * PLOT - half.x, 0, (float)row * PLOT - half.y};
            staged = stage_plot(&land, middle, hash(battle->seed, row * columns + column));
        }
    }
    return staged;
}
