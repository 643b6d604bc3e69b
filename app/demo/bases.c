#include "demo/bases.h"

#include "demo/armies.h"
#include "support/noise.h"

enum { BUILD_TICKS = 180 * TICKS_PER_SECOND };

#define FIRST_ID ((uint64_t)1 << 48) // Above every unit's.

// Metres.
#define OUTPOST_SETBACK 36.0f // From the front to its middle.
#define OUTPOST_REACH 13.0f   // From there to each end.
#define BUILDING_SIGHT 20.0f

typedef enum Condition { WHOLE, SHELLED, UNFINISHED } Condition;

// From the middle of the site, with +Z towards the enemy.
typedef struct Plot {
    Model model;
    float x, z;
    Condition condition;
} Plot;

static const Plot base_plan[] = {
    {MODEL_FACTORY, -9, -7, WHOLE},         {MODEL_FACTORY, 9, -7, WHOLE},
    {MODEL_HEADQUARTERS, 0, -19.5f, WHOLE}, {MODEL_POWER_PLANT, -11, -18, WHOLE},
    {MODEL_POWER_PLANT, 11, -18, WHOLE},    {MODEL_POWER_PLANT, 0, -7, WHOLE},
    {MODEL_TURRET, -14.5f, 0, WHOLE},       {MODEL_TURRET, 14.5f, 0, WHOLE},
};

static const Plot outpost_plan[] = {
    {MODEL_TURRET, 0, 12, WHOLE}, {MODEL_POWER_PLANT, 0, 5.5f, SHELLED}, {MODEL_FACTORY, 0, -6.5f, UNFINISHED}};

typedef struct Builder {
    Moment *moment;
    const Art *art;
    const Battle *battle;
    bool plain;
    uint32_t team, count;
} Builder;

static void add_building(Builder *builder, const Plot *plot, Vec3 position) {
    const float chance = random_between(builder->battle->seed, builder->count, 0, 1);
    sand_Object object = sand_default_object();
    object.id = FIRST_ID + (uint64_t)builder->count++ * (PART_BITS + 1);
    object.mesh = builder->art->figures[plot->model].mesh;
    object.position = position;
    object.rotation = sand_yaw(90 * team_direction(builder->team));
    object.kind = SAND_KIND_BUILDING;
    object.player = (int32_t)builder->team;
    object.health = 1;
    object.health_segments = 8;
    if (plot->condition == SHELLED && !builder->plain) {
        object.damage = fmaxf(0, 1.2f * chance - 0.4f);
        object.health = 1 - object.damage;
    }
    if (plot->condition == UNFINISHED && !builder->plain) {
        object.build_progress = fminf(mix(0.4f, 1.1f, chance) + (float)builder->battle->tick / BUILD_TICKS, 1);
        object.health = object.build_progress;
    }
    LIST_PUSH(&builder->moment->objects, object);
    LIST_PUSH(&builder->moment->sight, (sand_SightCircle){{position.x, position.z}, BUILDING_SIGHT, object.player});
}

static void add_base(Builder *builder, uint32_t road) {
    for (size_t i = 0; i < SDL_arraysize(base_plan); i++) {
        const Plot *plot = &base_plan[i];
        const float x = team_direction(builder->team) * (plot->z - builder->battle->half_size.x);
        add_building(builder, plot, (Vec3){x, 0, road_middle(builder->battle, road, x) + plot->x});
    }
}

static float front_at_verge(const Battle *battle, uint32_t verge) {
    return front_line(battle, verge_middle(battle, verge, 0));
}

static void add_outpost(Builder *builder, uint32_t verge) {
    const float front = front_at_verge(builder->battle, verge);
    for (size_t i = 0; i < SDL_arraysize(outpost_plan); i++) {
        const Plot *plot = &outpost_plan[i];
        const float x = front + team_direction(builder->team) * (plot->z - OUTPOST_SETBACK);
        add_building(builder, plot, (Vec3){x, 0, verge_middle(builder->battle, verge, x) + plot->x});
    }
}

void stage_bases(Moment *moment, const Art *art, const Battle *battle, bool plain) {
    Builder builder = {.moment = moment, .art = art, .battle = battle, .plain = plain};
    for (; builder.team < TEAM_COUNT; builder.team++) {
        for (uint32_t road = 0; road < battle->road_count; road++) {
            add_base(&builder, road);
        }
        for (uint32_t verge = 0; verge <= battle->road_count; verge++) {
            add_outpost(&builder, verge);
        }
    }
}

float distance_from_outposts(const Battle *battle, float x, float z) {
    const float first = verge_middle(battle, 0, x);
    const float spacing = verge_middle(battle, 1, x) - first;
    const uint32_t verge = (uint32_t)clamp(roundf((z - first) / spacing), 0, (float)battle->road_count);
    const float along = fabsf(fabsf(x - front_at_verge(battle, verge)) - OUTPOST_SETBACK) - OUTPOST_REACH;
    return fmaxf(along, fabsf(z - verge_middle(battle, verge, x)) - 5);
}
