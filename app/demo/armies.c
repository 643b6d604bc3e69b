#include "demo/armies.h"

#include "support/noise.h"

enum { FLASH_TICKS = 2, RECOIL_TICKS = 5, HIT_TICKS = 5, BLAST_TICKS = 12, ARRIVAL_TICKS = 6 };
enum { FLAMES = 5, PUFFS = 5 };

// The objects that one unit may need. Each has an id of its own, the same from tick to tick.
enum {
    PART_BODY,
    PART_TURRET,
    PART_WRECK, // The body, once it can no longer be selected.
    PART_FLASH,
    PART_TRACER,
    PART_SCORCH,
    PART_HIT,
    PART_BLAST = PART_HIT + 1 + FLAMES,
    PART_SMOKE = PART_BLAST + 1 + FLAMES,
    PART_COUNT = PART_SMOKE + PUFFS
};

_Static_assert(PART_COUNT <= PART_BITS + 1, "each part has an id of its own");

typedef struct Look {
    Model body, turret; // MODEL_COUNT for no turret: then the whole body aims.
    Vec3 muzzle;
    float calibre; // Sizes its shots.
    float bulk;    // Sizes its explosion; 0 for none.
    float bob;
    uint8_t icon, health_segments;
} Look;

static const Look looks[UNIT_KIND_COUNT] = {
    [TROOPER] = {MODEL_TROOPER, MODEL_COUNT, {0.1f, 1.12f, 1.2f}, 0.4f, 0, 0, SAND_ICON_BY_KIND, 0},
    [SKIMMER] = {MODEL_SCOUT, MODEL_COUNT, {0, 0.9f, 1.7f}, 0.65f, 2.6f, 0.15f, SAND_ICON_BY_KIND, 0},
    [TANK] = {MODEL_TANK, MODEL_COUNT, {0, 1.28f, 2.6f}, 1, 3.3f, 0, SAND_ICON_BY_KIND, 3},
    [SIEGE_TANK] = {MODEL_SIEGE_TANK, MODEL_COUNT, {0, 1.75f, 3.6f}, 1.5f, 4.4f, 0, SAND_ICON_DIAMOND, 5},
    [SCOUT] = {MODEL_SCOUT, MODEL_COUNT, .icon = SAND_ICON_STAR},
};

static const Vec3 shot_colors[TEAM_COUNT] = {{0.10f, 0.65f, 1}, {1, 0.36f, 0.05f}};

// The unit that is being shown.
typedef struct Actor {
    Objects *objects;
    Lights *lights;
    const Art *art;
    const Unit *unit;
    const Look *look;
    sand_Object blank;
    int32_t tick;
    bool plain;
} Actor;

// From 0 to 1 over the `duration` after `start`, and outside that range before and after.
static float progress(const Actor *actor, int32_t start, int32_t duration) {
    return (float)(actor->tick - start) / (float)duration;
}

// An effect, which is valid until the next is added.
static sand_Object *add_part(const Actor *actor, uint32_t part, Model model, Vec3 position, float size) {
    LIST_PUSH(actor->objects, actor->blank);
    sand_Object *object = &actor->objects->items[actor->objects->count - 1];
    object->id = ((uint64_t)actor->unit->id + 1) * (PART_BITS + 1) + part;
    object->kind = SAND_KIND_EFFECT;
    object->mesh = actor->art->figures[model].mesh;
    object->position = position;
    object->scale = splat(size);
    return object;
}

static void add_light(const Actor *actor, Vec3 position, Vec3 color, float size, float strength) {
    sand_Light light = sand_default_light();
    light.position = add(position, (Vec3){0, 0.4f * size, 0});
    light.color = color;
    light.intensity = 4 * size * size * strength;
    light.range = 3 * size;
    LIST_PUSH(actor->lights, light);
}

// The pieces of a unit share one position, so that they come into sight and leave it together.
static sand_Object *add_piece(const Actor *actor, uint32_t part, Model model, float yaw) {
    const Unit *unit = actor->unit;
    const bool alive = unit->health > 0;
    Vec3 position = unit->position;
    position.y -= alive ? 0 : 2.2f * smoothstep(0.6f, 1, progress(actor, unit->died_at, WRECK_TICKS));
    if (actor->look->bob > 0) {
        position.y += alive ? actor->look->bob * sinf(0.24f * (float)actor->tick + (float)unit->id) : -0.6f;
    }
    const float size = smoothstep(-0.2f, 1, progress(actor, unit->born_at, ARRIVAL_TICKS));
    sand_Object *piece = add_part(actor, part, model, position, size);
    piece->rotation = sand_yaw(yaw / DEGREE);
    piece->player = (int32_t)unit->team;
    piece->tint = splat(alive ? 1 : 0.08f);
    piece->damage = actor->plain ? 0 : 1 - unit_health(unit);
    return piece;
}

// Only the body has bars, a number and an icon.
static void mark_body(const Actor *actor, sand_Object *body) {
    const Unit *unit = actor->unit;
    body->kind = SAND_KIND_UNIT;
    body->icon = actor->look->icon;
    body->health = unit_health(unit);
    body->health_segments = actor->look->health_segments;
    if (unit->kind == SIEGE_TANK && !actor->plain) {
        body->group = group_on_road(unit->road);
        body->charge = clamp(progress(actor, unit->fired_at, SDL_max(unit->ready_at - unit->fired_at, 1)), 0, 1);
    }
    if (unit->kind == SCOUT && !actor->plain) {
        body->stealth = 0.5f;
        body->hidden_from = ~(1u << unit->team);
    }
}

static void topple(sand_Object *body, float fallen) {
    const float half_tilt = -SDL_PI_F / 4 * smoothstep(0, 0.15f, fallen);
    const sand_Quat yaw = body->rotation;
    body->rotation = (sand_Quat){yaw.w * sinf(half_tilt), yaw.y * cosf(half_tilt), -yaw.y * sinf(half_tilt),
                                 yaw.w * cosf(half_tilt)};
}

static void add_body(const Actor *actor) {
    const Unit *unit = actor->unit;
    const Look *look = actor->look;
    const bool has_turret = look->turret != MODEL_COUNT;
    if (unit->health > 0) {
        mark_body(actor, add_piece(actor, PART_BODY, look->body, has_turret ? unit->heading : unit->aim));
    }
    if (unit->health <= 0) {
        sand_Object *wreck = add_piece(actor, PART_WRECK, look->body, has_turret ? unit->heading : unit->aim);
        topple(wreck, look->bulk == 0 ? progress(actor, unit->died_at, WRECK_TICKS) : 0);
    }
}

// A glow round a few balls of fire that fly apart, cool and shrink.
static void add_explosion(const Actor *actor, uint32_t part, Vec3 place, float size, float age) {
    const Vec3 orange = {1, 0.36f, 0.05f};
    const Vec3 middle = add(place, (Vec3){0, 0.35f * size, 0});
    const float fade = (1 - age) * (1 - age);
    add_light(actor, middle, orange, size, fade);
    for (uint32_t i = 0; i < FLAMES; i++) {
        const uint32_t seed = hash(actor->unit->id, part + i);
        const float heat = clamp(random_between(seed, 0, 0.7f, 1.2f) - age, 0, 1);
        const Vec3 away =
            turn_y((Vec3){0, random_between(seed, 1, 0, 0.6f), 0.4f}, (float)(i + actor->unit->id) * 2.4f);
        const float width =
            size * random_between(seed, 2, 0.45f, 0.7f) * sinf(SDL_PI_F * sqrtf(0.02f + 0.97f * age));
        sand_Object *flame =
            add_part(actor, part + 1 + i, MODEL_FLAME, add(middle, scale(away, size * sqrtf(age))), width);
        flame->tint = (Vec3){mix(0.5f, 1, heat), 0.04f + 0.75f * heat * heat, 0.2f * heat * heat * heat};
        flame->casts_shadow = false;
    }
}

static void add_shot(const Actor *actor) {
    const Unit *unit = actor->unit;
    const float calibre = actor->look->calibre;
    const Vec3 color = shot_colors[unit->team];
    const Vec3 muzzle = add(unit->position, turn_y(actor->look->muzzle, unit->aim));
    const float flash = 1 - progress(actor, unit->fired_at, FLASH_TICKS);
    if (flash > 0) {
        add_part(actor, PART_FLASH, MODEL_FLAME, muzzle, 0.7f * calibre)->tint =
            scale(blend(color, splat(1), 0.3f), flash);
        add_light(actor, muzzle, color, 2 * calibre, flash);
    }
    const float flown = progress(actor, unit->fired_at, FLIGHT_TICKS);
    if (flown < 1) {
        const Vec3 place = blend(muzzle, add(unit->impact, (Vec3){0, 1, 0}), mix(0.1f, 1, flown));
        sand_Object *tracer = add_part(actor, PART_TRACER, MODEL_FLAME, place, 0.2f * calibre);
        tracer->scale.z = 1 + calibre;
        tracer->rotation = sand_yaw(unit->aim / DEGREE);
        tracer->tint = color;
    } else if (calibre >= 1) {
        add_explosion(actor, PART_HIT, unit->impact, 1.5f * calibre,
                      progress(actor, unit->fired_at + FLIGHT_TICKS, HIT_TICKS));
    }
}

static void add_wreckage(const Actor *actor) {
    const Unit *unit = actor->unit;
    const float bulk = actor->look->bulk;
    const float age = progress(actor, unit->died_at, WRECK_TICKS);
    const float blast = progress(actor, unit->died_at, BLAST_TICKS);
    if (blast < 1) {
        add_explosion(actor, PART_BLAST, unit->position, bulk, blast);
    }
    for (uint32_t i = 0; i < PUFFS; i++) {
        const float rise = (age - 0.08f - 0.08f * (float)i) / 0.6f;
        if (rise > 0 && rise < 1) {
            const Vec3 drift = {1.5f * rise + random_between(unit->id, i, -0.6f, 0.6f), 1.2f + 5 * rise, -rise};
            add_part(actor, PART_SMOKE + i, MODEL_SMOKE, add(unit->position, drift),
                     0.5f * bulk * sinf(SDL_PI_F * rise))
                ->tint = splat(mix(0.02f, 0.16f, rise));
        }
    }
}

static void add_unit(Actor *actor, const Unit *unit) {
    actor->unit = unit;
    actor->look = &looks[unit->kind];
    if (unit->health <= 0 && actor->tick - unit->died_at >= WRECK_TICKS) {
        return;
    }
    add_body(actor);
    if (actor->tick - unit->fired_at < FLIGHT_TICKS + HIT_TICKS) {
        add_shot(actor);
    }
    if (unit->health <= 0 && actor->look->bulk > 0) {
        add_wreckage(actor);
    }
}

void stage_armies(Objects *objects, Lights *lights, const Art *art, const Battle *battle, bool plain) {
    Actor actor = {.objects = objects,
                   .lights = lights,
                   .art = art,
                   .blank = sand_default_object(),
                   .tick = battle->tick,
                   .plain = plain};
    for (uint32_t i = 0; i < battle->units.count; i++) {
        add_unit(&actor, &battle->units.items[i]);
    }
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        add_unit(&actor, &battle->scouts[team]);
    }
}

// The fallen see for as long as they lie there, so that their end is not lost in the fog.
static void add_unit_sight(Circles *sight, const Unit *unit, int32_t tick) {
    if (unit->health > 0 || tick - unit->died_at < WRECK_TICKS) {
        LIST_PUSH(sight,
                  (sand_SightCircle){{unit->position.x, unit->position.z}, unit_sight(unit), (int32_t)unit->team});
    }
}

void add_army_sight(Circles *sight, const Battle *battle) {
    for (uint32_t i = 0; i < battle->units.count; i++) {
        add_unit_sight(sight, &battle->units.items[i], battle->tick);
    }
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        add_unit_sight(sight, &battle->scouts[team], battle->tick);
    }
}
