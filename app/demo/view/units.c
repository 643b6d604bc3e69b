// From a unit of the simulation to the object that shows it.
#include "demo/view/show.h"

// Seconds.
#define ARRIVAL 0.8f
#define RECOIL 0.45f
#define TOPPLE 0.45f

#define STEEPEST_TILT 0.45f // Rise over run.

typedef struct Look {
    Model model;
    uint8_t icon, health_segments;
    float pitch; // Of its weapon while it has a target, in degrees.
} Look;

static const Look LOOKS[KIND_COUNT] = {
    [TROOPER] = {.model = MODEL_TROOPER},
    [ROCKETEER] = {MODEL_ROCKETEER, .pitch = 8},
    [SCOUT] = {.model = MODEL_SCOUT},
    [TANK] = {MODEL_TANK, SAND_ICON_BY_KIND, 3, 2},
    [SIEGE_TANK] = {MODEL_SIEGE_TANK, SAND_ICON_DIAMOND, 4, 28},
    [WALKER] = {MODEL_WALKER, SAND_ICON_TRIANGLE, 5, -4},
    [HARVESTER] = {MODEL_HARVESTER, SAND_ICON_HEXAGON, .health_segments = 5},
    [SPY] = {MODEL_SCOUT, .icon = SAND_ICON_STAR},
    [HEADQUARTERS] = {MODEL_HEADQUARTERS, SAND_ICON_BY_KIND, .health_segments = 12},
    [FACTORY] = {MODEL_FACTORY, SAND_ICON_BY_KIND, .health_segments = 8},
    [POWER_PLANT] = {MODEL_POWER_PLANT, SAND_ICON_BY_KIND, .health_segments = 6},
    [REFINERY] = {MODEL_REFINERY, SAND_ICON_BY_KIND, .health_segments = 8},
    [TURRET] = {MODEL_TURRET, SAND_ICON_CROSS, .health_segments = 4},
    [WALL] = {MODEL_WALL, .icon = SAND_ICON_NONE},
};

const Figure *figure_of(const Demo *demo, Kind kind) {
    return &demo->art.figures[LOOKS[kind].model];
}

// Radians: it rolls about Z, pitches about X, and then turns about Y.
static sand_Quat orientation(float yaw, float pitch, float roll) {
    const Vec3 sine = {sinf(pitch / 2), sinf(yaw / 2), sinf(roll / 2)};
    const Vec3 cosine = {cosf(pitch / 2), cosf(yaw / 2), cosf(roll / 2)};
    return (sand_Quat){cosine.y * sine.x * cosine.z + sine.y * cosine.x * sine.z,
                       sine.y * cosine.x * cosine.z - cosine.y * sine.x * sine.z,
                       cosine.y * cosine.x * sine.z - sine.y * sine.x * cosine.z,
                       cosine.y * cosine.x * cosine.z + sine.y * sine.x * sine.z};
}

// A cliff that a hull only brushes must not lift it.
static float support(const Stage *stage, Vec3 middle, Vec2 way, float reach) {
    const float most = STEEPEST_TILT * fabsf(reach);
    return clamp(ground_at(stage, moved_by(on_ground(middle), way, reach)).y, middle.y - most, middle.y + most);
}

// A hull rests on the ground under its ends and its sides, so that it bridges a crater and tips over a crest.
static void rest_on_ground(sand_Object *object, const Stage *stage, const Unit *unit, const Figure *figure) {
    const Vec2 ahead = direction_of(unit->heading);
    const Vec2 aside = {ahead.y, -ahead.x};
    const Vec2 reach = {0.8f * figure->half_size.x, 0.8f * figure->half_size.y};
    const float front = support(stage, object->position, ahead, reach.y);
    const float back = support(stage, object->position, ahead, -reach.y);
    const float left = support(stage, object->position, aside, reach.x);
    const float right = support(stage, object->position, aside, -reach.x);
    object->position.y = fmaxf(front + back, left + right) / 2;
    object->rotation =
        orientation(unit->heading, atanf((back - front) / (2 * reach.y)), atanf((left - right) / (2 * reach.x)));
}

// The walk goes by the distance covered, so feet keep their grip at any speed.
static void play_clips_of(sand_Animation *animation, const Battle *battle, uint32_t index, const Figure *figure) {
    const Unit *unit = &battle->units.items[index];
    const float since_shot = seconds_since(battle, unit->fired_at);
    const float idle = seconds_since(battle, unit->born_at) + 0.37f * (float)(index % 8);
    const sand_Playback standing =
        since_shot < figure->clip_seconds[CLIP_FIRE]
            ? (sand_Playback){CLIP_FIRE, since_shot, false}
            : (sand_Playback){CLIP_IDLE, fmodf(idle, figure->clip_seconds[CLIP_IDLE]), true};
    const float strides = unit->travelled / figure->stride + 0.31f * (float)(index % 8);
    const float walking = smoothstep(0.03f, 0.3f, unit->pace);
    animation->playing = standing;
    if (walking > 0) {
        animation->playing = (sand_Playback){CLIP_WALK, fmodf(strides, 1) * figure->clip_seconds[CLIP_WALK], true};
        animation->leaving = standing;
        animation->fade = 1 - walking;
    }
}

static void set_controls(float *controls, const Battle *battle, uint32_t index, const Figure *figure) {
    const Unit *unit = &battle->units.items[index];
    if (BREEDS[unit->kind].weapon.range > 0) {
        const float since_shot = seconds_since(battle, unit->fired_at);
        const float twist = is_infantry(unit->kind) ? 60 : 180;
        controls[CONTROL_TURN] = clamp(turn_between(unit->heading, unit->aim) / DEGREE, -twist, twist);
        controls[CONTROL_PITCH] = LOOKS[unit->kind].pitch * unit->readiness;
        controls[CONTROL_SLIDE] = is_infantry(unit->kind) ? 0 : smoothstep(RECOIL, 0, since_shot);
    } else if (unit->built == 1) {
        const float clock = seconds_since(battle, unit->born_at) + (float)index;
        controls[CONTROL_TURN] = fmodf(figure->spin * clock, 360);
        controls[CONTROL_SLIDE] = unit->kind == FACTORY ? 0.5f + 0.5f * sinf(0.7f * clock) : 0;
    }
}

// Those on legs fall over. All then sink out of sight.
static void lay_wreck(sand_Object *object, const Battle *battle, const Unit *unit, const Figure *figure) {
    const float age = seconds_since(battle, unit->died_at);
    const float lasts = (float)time_of(WRECK_TICKS);
    object->kind = SAND_KIND_EFFECT;
    object->tint = splat(mix(1, 0.2f, smoothstep(0, 0.5f, age)));
    if (figure->stride > 0) {
        const float fallen = fminf(age * age / (TOPPLE * TOPPLE), 1);
        object->rotation = orientation(unit->heading, -85 * DEGREE * fallen, 0);
    }
    object->position.y -=
        (figure->stride > 0 ? figure->radius : figure->height) * smoothstep(0.7f * lasts, lasts, age);
}

static void add_looks(sand_Object *object, const Battle *battle, const Unit *unit) {
    const float arrived = seconds_since(battle, unit->born_at) / ARRIVAL;
    object->damage = clamp(1 - unit->health / mix(0.3f, 0.9f, unit->built), 0, 1);
    object->build_progress = is_building(unit->kind) ? unit->built : fminf(arrived, 1);
    if (unit->kind == SPY) {
        object->stealth = 0.5f;
    }
}

static void add_overlay(sand_Object *object, const Battle *battle, const Unit *unit) {
    object->icon = LOOKS[unit->kind].icon;
    object->health = unit->health;
    object->health_segments = LOOKS[unit->kind].health_segments;
    if (unit->kind == SIEGE_TANK) {
        object->charge = clamp(seconds_since(battle, unit->fired_at) / BREEDS[SIEGE_TANK].weapon.reload, 0, 1);
    } else if (unit->kind == HARVESTER) {
        object->charge = unit->cargo;
    }
}

sand_Object unit_object(const Demo *demo, const Stage *stage, uint32_t index) {
    const Battle *battle = &demo->battle;
    const Unit *unit = &battle->units.items[index];
    const Figure *figure = figure_of(demo, unit->kind);
    sand_Object object = sand_default_object();
    object.id = unit_id(battle, index);
    object.mesh = figure->mesh;
    object.kind = is_building(unit->kind) ? SAND_KIND_BUILDING : SAND_KIND_UNIT;
    object.player = (int32_t)unit->team;
    object.hidden_from = players_blind_to(unit);
    object.position = ground_at(stage, unit->place);
    object.rotation = sand_yaw(unit->heading / DEGREE);
    if (figure->stride > 0 && is_alive(unit)) {
        play_clips_of(&object.animation, battle, index, figure);
    } else if (figure->stride == 0 && !is_building(unit->kind)) {
        rest_on_ground(&object, stage, unit, figure);
    }
    set_controls(object.animation.controls, battle, index, figure);
    if (!demo->plain) {
        add_looks(&object, battle, unit);
    }
    if (is_alive(unit)) {
        add_overlay(&object, battle, unit);
    } else {
        lay_wreck(&object, battle, unit, figure);
    }
    return object;
}
