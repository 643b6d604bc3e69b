#include "island.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 129, PINES = 420, EARTH = 1, BEACH = 2 };

#define ROAD_RADIUS 20.0f
#define DEGREES 57.29578f

static const sand_Shape TANK[] = {{SAND_SHAPE_BOX, {0, 0.35f, 0}, {2.4f, 0.7f, 3.3f}, {0.03f, 0.03f, 0.03f}, 0},
                                  {SAND_SHAPE_BOX, {0, 0.7f, 0}, {1.7f, 0.7f, 3.1f}, {0.1f, 0.1f, 0.1f}, 0.4f},
                                  {SAND_SHAPE_BALL, {0, 1.1f, -0.2f}, {1.5f, 1.1f, 1.7f}, {1, 1, 1}, 1},
                                  {SAND_SHAPE_BOX, {0, 1.3f, 1.4f}, {0.25f, 0.25f, 2}, {0.3f, 0.3f, 0.3f}, 0}};
static const sand_Shape PINE[] = {{SAND_SHAPE_CYLINDER, {0, 0.3f, 0}, {0.5f, 1.6f, 0.5f}, {0.08f, 0.04f, 0.02f}, 0},
                                  {SAND_SHAPE_CONE, {0, 2.5f, 0}, {2.4f, 3.6f, 2.4f}, {0.02f, 0.08f, 0.03f}, 0}};
static const sand_Shape TOWER[] = {{SAND_SHAPE_BOX, {0, 0, 0}, {5, 2, 5}, {0.15f, 0.14f, 0.13f}, 0},
                                   {SAND_SHAPE_CYLINDER, {0, 3, 0}, {3.4f, 4, 3.4f}, {0.45f, 0.4f, 0.33f}, 0},
                                   {SAND_SHAPE_CONE, {0, 6.2f, 0}, {4.6f, 2.4f, 4.6f}, {1, 1, 1}, 1}};

static float height_at(float x, float z) {
    const float out = hypotf(x, z);
    const float coast = 43 + 5 * sinf(0.11f * x + 1) + 5 * sinf(0.13f * z) + 2 * sinf(0.3f * (x - z));
    const float hill = 7 * expf(-out * out / 70) * (1 + 0.15f * sinf(0.7f * x) * sinf(0.6f * z));
    return 3.5f * tanhf((coast - out) / 9) - 1.5f + hill;
}

static bool raise_land(sand_Renderer *renderer) {
    static float heights[SAMPLES * SAMPLES];
    static sand_Paint paint[SAMPLES * SAMPLES];
    sand_TerrainDesc terrain = sand_default_terrain();
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const div_t sample = div(i, SAMPLES);
        const float x = terrain.min.x + (float)sample.rem;
        const float z = terrain.min.y + (float)sample.quot;
        heights[i] = height_at(x, z);
        paint[i].weights[0] = 40;
        paint[i].weights[EARTH] = (uint8_t)(255 * expf(-0.4f * powf(hypotf(x, z) - ROAD_RADIUS, 2)));
        paint[i].weights[BEACH] = (uint8_t)(255 * fminf(fmaxf(0.9f - heights[i], 0), 1));
    }
    terrain.heights = heights;
    terrain.paint = paint;
    const sand_Water water = sand_default_water();
    sand_Environment environment = sand_default_environment();
    environment.background = (sand_Vec3){0.01f, 0.04f, 0.09f};
    return !sand_set_terrain(renderer, &terrain) && !sand_set_water(renderer, &water) &&
           !sand_set_environment(renderer, &environment);
}

sand_Vec3 island_ground(const Island *island, float x, float z) {
    sand_TerrainPoint point;
    sand_terrain_at(island->renderer, SAND_SPECTATOR, (sand_Vec2){x, z}, &point);
    return point.position;
}

static bool add_scenery(const Island *island) {
    bool added = true;
    for (int i = 0; i < PINES && added; i++) {
        const float turn = 2.4f * (float)i;
        const float out = sqrtf(620 + 3.5f * (float)i);
        const sand_Vec3 at = island_ground(island, out * sinf(turn), out * cosf(turn));
        sand_Object pine = sand_object_at(island->pine, at, 0);
        pine.scale.y = 1 + 0.25f * sinf(9 * turn);
        pine.sway = 0.3f;
        const bool grows = at.y > 1.1f && sinf(0.2f * at.x) * sinf(0.17f * at.z + 1) > -0.3f;
        added = !grows || !sand_add_scenery(island->renderer, &pine, &(sand_Scenery){0});
    }
    for (int player = 0; player < ISLAND_PLAYERS && added; player++) {
        sand_Object tower = sand_object_at(island->tower, island_ground(island, player ? 13 : -13, 0), 0);
        tower.kind = SAND_KIND_BUILDING;
        tower.player = player;
        added = !sand_add_scenery(island->renderer, &tower, &(sand_Scenery){0});
    }
    return added;
}

bool island_create(Island *island) {
    sand_Renderer *renderer = island->renderer;
    return raise_land(renderer) && !sand_create_shapes(renderer, TANK, 4, &island->tank) &&
           !sand_create_shapes(renderer, PINE, 2, &island->pine) &&
           !sand_create_shapes(renderer, TOWER, 3, &island->tower) && add_scenery(island);
}

// The players drive round the road in opposite directions, each on its own side.
bool island_submit(Island *island, double time) {
    sand_SightCircle eyes[ISLAND_TANKS];
    for (int i = 0; i < ISLAND_TANKS; i++) {
        const div_t place = div(i, ISLAND_PLAYERS);
        const float way = place.rem ? -1 : 1;
        const float turn = way * (0.2f * (float)time - 0.24f * (float)place.quot - 1.1f);
        const float out = ROAD_RADIUS + 1.5f * way;
        sand_Object *tank = &island->tanks[i];
        *tank = sand_object_at(island->tank, island_ground(island, out * sinf(turn), out * cosf(turn)),
                               DEGREES * turn + 90 * way);
        tank->id = (uint64_t)i + 1;
        tank->player = place.rem;
        eyes[i] = (sand_SightCircle){{tank->position.x, tank->position.z}, 17, tank->player};
    }
    const sand_Battlefield field = sand_default_battlefield();
    const sand_Sight sight = {ISLAND_CELLS, ISLAND_CELLS, island->visible, island->explored};
    const sand_Snapshot snapshot = {
        .time = time, .objects = island->tanks, .object_count = ISLAND_TANKS, .sight = &sight};
    return !sand_stamp_sight(&field, eyes, ISLAND_TANKS, island->visible, island->explored) &&
           !sand_submit(island->renderer, &snapshot);
}
