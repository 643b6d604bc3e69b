#include "demo/battle.h"

#include "support/noise.h"

enum { LANES_PER_ROAD = 3, FIRING_SQUADS = 3, PATROL_TICKS = 24 * TICKS_PER_SECOND, LONG_AGO = -1000000 };

// Metres, and metres a tick.
#define LANE_WIDTH 8.6f
#define ROAD_SPACING (LANES_PER_ROAD * LANE_WIDTH + 11.0f)
#define SQUAD_SPACING 9.0f
#define STAND_OFF 15.0f // Between the two leading squads of a lane.
#define PUSH 5.0f       // How far a winning side gains ground.
#define SPEED (2.6f / TICKS_PER_SECOND)
#define TURN_RATE 0.12f
#define PATROL_REACH 46.0f // To each side of the front.
#define PATROL_HEIGHT 6.0f

typedef struct Breed {
    uint32_t files, ranks; // Of its squads.
    Vec2 spacing;
    float health, damage, range, sight;
    float reload_ticks;
} Breed;

static const Breed breeds[UNIT_KIND_COUNT] = {
    [TROOPER] = {5, 3, {1.55f, 2.0f}, 22, 0.8f, 36, 21, 14},
    [SKIMMER] = {3, 1, {2.8f, 0}, 85, 2, 38, 28, 11},
    [TANK] = {2, 2, {3.9f, 4.3f}, 110, 7, 42, 25, 22},
    [SIEGE_TANK] = {2, 1, {4.3f, 0}, 220, 16, 50, 23, 30},
    [SCOUT] = {.health = 40, .sight = 18},
};

static const UnitKind marching_order[] = {TROOPER, TANK, SKIMMER, TROOPER, TANK, SIEGE_TANK};

static float meander(const Battle *battle, float x) {
    return 4.5f * sinf(0.04f * x + random_between(battle->seed, 0, 0, 6)) + 14 * sinf(0.007f * x);
}

float unit_health(const Unit *unit) {
    return fmaxf(unit->health, 0) / breeds[unit->kind].health;
}

float unit_sight(const Unit *unit) {
    return breeds[unit->kind].sight;
}

float road_middle(const Battle *battle, uint32_t road, float x) {
    return ((float)road - (float)(battle->road_count - 1) / 2) * ROAD_SPACING + meander(battle, x);
}

float verge_middle(const Battle *battle, uint32_t verge, float x) {
    return road_middle(battle, verge, x) - ROAD_SPACING / 2;
}

float front_line(const Battle *battle, float z) {
    const float width = battle->half_size.y;
    return 0.3f * width * (tiled_noise(battle->seed, 2 * z / width, 0, 0) - 0.5f);
}

float distance_from_roads(const Battle *battle, float x, float z) {
    const float across = z - road_middle(battle, 0, x);
    const float road = clamp(roundf(across / ROAD_SPACING), 0, (float)battle->road_count - 1);
    return fabsf(across - road * ROAD_SPACING) - LANES_PER_ROAD * LANE_WIDTH / 2;
}

static float lane_middle(const Battle *battle, uint32_t lane, float x) {
    const float across = (float)(lane % LANES_PER_ROAD) - (LANES_PER_ROAD - 1) / 2.0f;
    return road_middle(battle, lane / LANES_PER_ROAD, x) + across * LANE_WIDTH;
}

static Squad *squad_at(const Battle *battle, const Queue *queue, uint32_t place) {
    return &battle->squads.items[queue->first_squad + (queue->head + place) % queue->squad_count];
}

static const Queue *enemy_queue(const Battle *battle, const Queue *queue, uint32_t lane) {
    return &battle->queues.items[lane * TEAM_COUNT + 1 - queue->team];
}

const Unit *last_in_lane(const Battle *battle, uint32_t lane, uint32_t team) {
    const Queue *queue = &battle->queues.items[lane * TEAM_COUNT + team];
    return &battle->units.items[squad_at(battle, queue, queue->squad_count - 1)->first_unit];
}

// Radians, by the shorter way round.
static float turn_towards(float from, float to) {
    return from + clamp(remainderf(to - from, 2 * SDL_PI_F), -TURN_RATE, TURN_RATE);
}

static void place_units(Battle *battle, const Queue *queue, const Squad *squad) {
    const float direction = team_direction(queue->team);
    const float x = direction * squad->advance;
    const Vec3 middle = {x, 0, lane_middle(battle, queue->lane, x) + squad->drift};
    const float heading = atan2f(direction, meander(battle, x + direction) - meander(battle, x));
    const sand_Quat facing = {0, sinf(heading / 2), 0, cosf(heading / 2)};
    for (uint32_t i = 0; i < squad->unit_count; i++) {
        Unit *unit = &battle->units.items[squad->first_unit + i];
        if (unit->health > 0) {
            unit->position = add(middle, rotate(facing, unit->slot));
            unit->aim += heading - unit->heading;
            unit->heading = heading;
        }
    }
}

static void muster(Battle *battle, const Queue *queue, Squad *squad, float advance) {
    squad->advance = advance;
    squad->drift = random_between(battle->seed, battle->next_id, -0.5f, 0.5f);
    for (uint32_t i = 0; i < squad->unit_count; i++) {
        Unit *unit = &battle->units.items[squad->first_unit + i];
        const Breed *breed = &breeds[unit->kind];
        const uint32_t seed = hash(battle->seed, battle->next_id);
        const uint32_t rank = i / breed->files;
        const float across = ((float)(i % breed->files) - (float)(breed->files - 1) / 2) * breed->spacing.x;
        const float along = ((float)(breed->ranks - 1) / 2 - (float)rank) * breed->spacing.y;
        *unit = (Unit){.id = battle->next_id++,
                       .kind = unit->kind,
                       .team = queue->team,
                       .road = queue->lane / LANES_PER_ROAD,
                       .slot = {across + random_between(seed, 0, -0.25f, 0.25f), 0,
                                along + random_between(seed, 1, -0.3f, 0.3f) - 0.3f * fabsf(across)},
                       .health = breed->health,
                       .born_at = battle->tick,
                       .ready_at = battle->tick + (int32_t)random_between(seed, 2, 0, breed->reload_ticks),
                       .fired_at = LONG_AGO};
    }
    place_units(battle, queue, squad);
}

static bool can_hit(const Unit *unit, const Unit *target) {
    return target->team != unit->team && target->health > 0 &&
           length(subtract(target->position, unit->position)) < breeds[unit->kind].range;
}

// Anyone in the enemy's leading squad, in this lane or one beside it.
static uint32_t pick_target(const Battle *battle, const Queue *queue, uint32_t seed) {
    const uint32_t beside = queue->lane + hash(seed, 0) % 3 - 1;
    const uint32_t lane = beside < battle->queues.count / TEAM_COUNT ? beside : queue->lane;
    const Squad *squad = squad_at(battle, enemy_queue(battle, queue, lane), 0);
    return squad->first_unit + hash(seed, 1) % squad->unit_count;
}

static void fight(Battle *battle, const Queue *queue, Unit *unit) {
    const Breed *breed = &breeds[unit->kind];
    const uint32_t seed = hash(hash(battle->seed, unit->id), (uint32_t)battle->tick);
    Unit *target = &battle->units.items[unit->target];
    const int32_t flown = battle->tick - unit->fired_at;
    if (flown == FLIGHT_TICKS && target->health > 0) {
        target->health -= breed->damage;
        target->died_at = battle->tick;
    }
    if (flown <= FLIGHT_TICKS || unit->health <= 0) {
        return;
    }
    if (!can_hit(unit, target)) {
        unit->target = pick_target(battle, queue, seed);
        unit->aim = turn_towards(unit->aim, unit->heading);
        return;
    }
    const Vec3 offset = subtract(target->position, unit->position);
    const float aim = turn_towards(unit->aim, atan2f(offset.x, offset.z));
    if (fabsf(aim - unit->aim) < TURN_RATE / 2 && battle->tick >= unit->ready_at) {
        unit->fired_at = battle->tick;
        unit->ready_at = battle->tick + (int32_t)(breed->reload_ticks * random_between(seed, 2, 0.7f, 1.3f));
        unit->impact =
            add(target->position, (Vec3){random_between(seed, 3, -1, 1), 0, random_between(seed, 4, -1, 1)});
    }
    unit->aim = aim;
}

static bool has_vanished(const Battle *battle, const Squad *squad) {
    for (uint32_t i = 0; i < squad->unit_count; i++) {
        const Unit *unit = &battle->units.items[squad->first_unit + i];
        if (unit->health > 0 || battle->tick - unit->died_at < WRECK_TICKS) {
            return false;
        }
    }
    return true;
}

static void step_queue(Battle *battle, Queue *queue) {
    if (has_vanished(battle, squad_at(battle, queue, 0))) {
        const float behind_last = squad_at(battle, queue, queue->squad_count - 1)->advance - SQUAD_SPACING;
        muster(battle, queue, squad_at(battle, queue, 0), fmaxf(behind_last - SQUAD_SPACING, -battle->half_size.x));
        queue->head = (queue->head + 1) % queue->squad_count;
    }
    const Squad *enemy = squad_at(battle, enemy_queue(battle, queue, queue->lane), 0);
    float limit = fminf(queue->limit, -enemy->advance - STAND_OFF);
    for (uint32_t place = 0; place < queue->squad_count; place++) {
        Squad *squad = squad_at(battle, queue, place);
        const float step = SPEED * clamp((limit - squad->advance) / 2, 0, 1);
        if (step > 0.001f * SPEED) {
            squad->advance += step;
            place_units(battle, queue, squad);
        }
        for (uint32_t i = 0; place < FIRING_SQUADS && i < squad->unit_count; i++) {
            fight(battle, queue, &battle->units.items[squad->first_unit + i]);
        }
        limit = squad->advance - SQUAD_SPACING;
    }
}

// Round the middle road. At tick 0 it has just come home from behind the enemy's lines.
static Vec3 patrol_point(const Battle *battle, uint32_t team, int32_t tick) {
    const float angle = 2 * SDL_PI_F * ((float)(tick % PATROL_TICKS) / PATROL_TICKS + 0.3f);
    const Vec3 offset =
        scale((Vec3){PATROL_REACH * cosf(angle), 0, 0.6f * ROAD_SPACING * sinf(angle)}, team_direction(team));
    const float z = road_middle(battle, battle->road_count / 2, 0);
    return add(offset, (Vec3){front_line(battle, z), PATROL_HEIGHT, z});
}

static void fly_scouts(Battle *battle) {
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        Unit *scout = &battle->scouts[team];
        scout->position = patrol_point(battle, team, battle->tick);
        const Vec3 step = subtract(patrol_point(battle, team, battle->tick + 1), scout->position);
        scout->heading = atan2f(step.x, step.z);
        scout->aim = scout->heading;
    }
}

void step_battle(Battle *battle) {
    battle->tick++;
    fly_scouts(battle);
    for (uint32_t i = 0; i < battle->queues.count; i++) {
        step_queue(battle, &battle->queues.items[i]);
    }
}

static void add_queue(Battle *battle, uint32_t lane, uint32_t team, uint32_t unit_count) {
    const uint32_t seed = hash(battle->seed, battle->queues.count);
    const float front =
        front_line(battle, lane_middle(battle, lane, 0)) + random_between(battle->seed, lane, -3, 3);
    const float start = team_direction(team) * front - STAND_OFF / 2;
    Queue queue = {.team = team, .lane = lane, .first_squad = battle->squads.count, .limit = start + PUSH};
    for (uint32_t left = unit_count; left > 0; queue.squad_count++) {
        const UnitKind kind = marching_order[(seed / 2 + queue.squad_count) % SDL_arraysize(marching_order)];
        Squad squad = {.first_unit = battle->units.count,
                       .unit_count = SDL_min(left, breeds[kind].files * breeds[kind].ranks)};
        for (uint32_t i = 0; i < squad.unit_count; i++) {
            LIST_PUSH(&battle->units, (Unit){.kind = kind});
        }
        muster(battle, &queue, &squad, start - (float)queue.squad_count * SQUAD_SPACING);
        battle->half_size.x = fmaxf(battle->half_size.x, SQUAD_SPACING / 2 - squad.advance);
        LIST_PUSH(&battle->squads, squad);
        left -= squad.unit_count;
    }
    LIST_PUSH(&battle->queues, queue);
}

Battle start_battle(uint32_t unit_count, uint32_t seed) {
    Battle battle = {.seed = seed, .tick = FIRST_TICK};
    // This keeps the field about square.
    battle.road_count = (uint32_t)fmaxf(1, roundf(0.115f * sqrtf((float)unit_count)));
    battle.half_size.y = (float)battle.road_count * ROAD_SPACING / 2;
    const uint32_t queue_count = battle.road_count * LANES_PER_ROAD * TEAM_COUNT;
    for (uint32_t i = 0; i < queue_count; i++) {
        add_queue(&battle, i / TEAM_COUNT, i % TEAM_COUNT, (unit_count + i) / queue_count);
    }
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        battle.scouts[team] = (Unit){.id = battle.next_id++,
                                     .kind = SCOUT,
                                     .team = team,
                                     .health = breeds[SCOUT].health,
                                     .born_at = LONG_AGO,
                                     .fired_at = LONG_AGO};
    }
    fly_scouts(&battle);
    return battle;
}

void free_battle(Battle *battle) {
    SDL_free(battle->units.items);
    SDL_free(battle->squads.items);
    SDL_free(battle->queues.items);
}
