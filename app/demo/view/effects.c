// Fire and smoke. The renderer plays each cue from its time and seed alone, so nothing here keeps any state.
#include "demo/view/show.h"

#include "support/noise.h"

enum { DUST_TICKS = 5 };

// Sizes are against the presets', which suit a tank.
typedef struct Firework {
    sand_EffectPreset shot;
    float shot_size, flash_size, hit_size;
    float arc; // Of its shots, as a share of their distance.
    float death_size;
} Firework;

static const Firework FIREWORKS[KIND_COUNT] = {
    [TROOPER] = {SAND_EFFECT_TRACER, 0.6f, 0.4f, 0.3f, .arc = 0},
    [ROCKETEER] = {SAND_EFFECT_ROCKET, 0.6f, 0.45f, 0.8f, .arc = 0.12f},
    [SCOUT] = {SAND_EFFECT_TRACER, 0.8f, 0.55f, 0.4f, .death_size = 0.8f},
    [TANK] = {SAND_EFFECT_SHELL, 0.7f, 1, 1.1f, 0.02f, 1},
    [SIEGE_TANK] = {SAND_EFFECT_SHELL, 1, 1.5f, 1.8f, 0.22f, 1.25f},
    [WALKER] = {SAND_EFFECT_BEAM, 0.8f, 0, 0.8f, .death_size = 1.15f},
    [HARVESTER] = {.death_size = 1.3f},
    [HEADQUARTERS] = {.death_size = 1.3f},
    [FACTORY] = {.death_size = 1.1f},
    [POWER_PLANT] = {.death_size = 0.9f},
    [REFINERY] = {.death_size = 1.1f},
    [TURRET] = {SAND_EFFECT_TRACER, 1.3f, 0.7f, 0.6f, .death_size = 0.5f},
    [WALL] = {.death_size = 0.3f},
};

static const Vec3 ENERGY_COLORS[TEAM_COUNT] = {{0.03f, 0.3f, 1}, {1, 0.13f, 0.02f}};

// A preset is plain data, to be changed at will.
static sand_EffectDesc describe_effect(const Art *art, sand_EffectPreset preset) {
    sand_EffectDesc desc = sand_preset_effect(preset);
    if (desc.debris.spray.count > 0) {
        desc.debris.mesh = art->figures[MODEL_DEBRIS + preset % DEBRIS_MODELS].mesh;
        desc.debris.tint = splat(0.6f);
    }
    for (sand_Emitter *emitter = desc.emitters; emitter < desc.emitters + desc.emitter_count; emitter++) {
        if (preset == SAND_EFFECT_TRACER) {
            emitter->spray.size = (sand_Span){0.36f, 0.36f};
            emitter->length = 4;
            for (uint32_t key = 0; key < emitter->key_count; key++) {
                emitter->keys[key].glow = splat(14); // White, to take a team's colour.
            }
        } else if (emitter->anchor == SAND_ANCHOR_TRAIL) {
            for (uint32_t key = 0; key < emitter->key_count; key++) {
                emitter->keys[key].alpha *= 0.55f;
            }
        } else if (emitter->flipbook.first == sand_preset_flipbook(SAND_FLIPBOOK_SPARK).first &&
                   emitter->anchor == SAND_ANCHOR_START) {
            // Sparks cover few pixels, so there can be many.
            emitter->spray.count *= 2;
            emitter->spray.life.high *= 1.4f;
            emitter->rate *= 3;
        }
    }
    return desc;
}

bool create_effects(const Art *art, Stage *stage) {
    bool created = true;
    for (sand_EffectPreset preset = 0; created && preset < SAND_EFFECT_PRESET_COUNT; preset++) {
        const sand_EffectDesc desc = describe_effect(art, preset);
        created = sand_create_effect(stage->renderer, &desc, &stage->presets[preset]) == SAND_OK;
    }
    return created;
}

static sand_Cue cue_at(const Stage *stage, sand_EffectPreset preset, int32_t tick, uint32_t subject, Vec3 position,
                       float size) {
    sand_Cue cue = sand_default_cue();
    cue.effect = stage->presets[preset];
    cue.time = time_of(tick);
    cue.seed = hash(hash(subject, (uint32_t)tick), preset);
    cue.position = position;
    cue.scale = size;
    return cue;
}

static Vec3 raised(Vec3 position, float metres) {
    return (Vec3){position.x, position.y + metres, position.z};
}

// Half way up its victim, or on the ground.
static Vec3 impact_point(const Demo *demo, const Stage *stage, const Unit *unit) {
    const Unit *victim = unit->victim == NOBODY ? NULL : &demo->battle.units.items[unit->victim];
    return raised(ground_at(stage, unit->impact), victim ? 0.5f * figure_of(demo, victim->kind)->height : 0);
}

static void add_shot(const Demo *demo, Stage *stage, uint32_t index) {
    const Battle *battle = &demo->battle;
    const Unit *unit = &battle->units.items[index];
    const Firework *firework = &FIREWORKS[unit->kind];
    const Figure *figure = figure_of(demo, unit->kind);
    const sand_Object object = unit_object(demo, stage, index);
    sand_Attachment muzzle = {0};
    sand_attachment(stage->renderer, &object, figure->muzzles[unit->shots % figure->muzzle_count], &muzzle);

    sand_Cue shot = cue_at(stage, firework->shot, battle->tick, index, muzzle.position, firework->shot_size);
    shot.target = impact_point(demo, stage, unit);
    shot.arc = firework->arc * distance_between(unit->place, unit->impact);
    if (firework->shot != SAND_EFFECT_BEAM) {
        shot.duration = (float)time_of(unit->lands_at - battle->tick);
    }
    if (firework->shot == SAND_EFFECT_BEAM || firework->shot == SAND_EFFECT_TRACER) {
        shot.tint = ENERGY_COLORS[unit->team];
    }
    LIST_PUSH(&stage->present.cues, shot);
    if (firework->flash_size > 0) {
        sand_Cue flash =
            cue_at(stage, SAND_EFFECT_MUZZLE_FLASH, battle->tick, index, muzzle.position, firework->flash_size);
        flash.target = add(muzzle.position, muzzle.axes[2]);
        LIST_PUSH(&stage->present.cues, flash);
    }
}

static void add_event(const Demo *demo, Stage *stage, Event event) {
    const int32_t tick = demo->battle.tick;
    const Unit *unit = &demo->battle.units.items[event.unit];
    const Firework *firework = &FIREWORKS[unit->kind];
    Cues *cues = &stage->present.cues;
    if (event.kind == EVENT_FIRED) {
        add_shot(demo, stage, event.unit);
    } else if (event.kind == EVENT_LANDED) {
        const Vec3 point = impact_point(demo, stage, unit);
        const bool blasts = BREEDS[unit->kind].weapon.blast > 0 && unit->victim == NOBODY;
        LIST_PUSH(cues, blasts ? cue_at(stage, SAND_EFFECT_EXPLOSION, tick, event.unit, point, 0.6f)
                               : cue_at(stage, SAND_EFFECT_HIT, tick, event.unit, point, firework->hit_size));
    } else if (event.kind == EVENT_FELL && firework->death_size > 0) {
        const sand_EffectPreset end = is_building(unit->kind) ? SAND_EFFECT_COLLAPSE : SAND_EFFECT_EXPLOSION;
        sand_Cue cue = cue_at(stage, end, tick, event.unit, ground_at(stage, unit->place), firework->death_size);
        cue.shown_to = 1u << unit->team;
        LIST_PUSH(cues, cue);
    }
}

// An endless cue plays for as long as snapshots list it, so these need only say how things stand.
static void add_lasting(const Demo *demo, Stage *stage, uint32_t index) {
    const Battle *battle = &demo->battle;
    const Unit *unit = &battle->units.items[index];
    const Figure *figure = figure_of(demo, unit->kind);
    const float size = clamp(figure->radius / 2.5f, 0.7f, 1.7f);
    Cues *cues = &stage->present.cues;
    if (!is_alive(unit)) {
        if (seconds_since(battle, unit->died_at) < (is_building(unit->kind) ? 14.0f : 3.0f)) {
            LIST_PUSH(cues,
                      cue_at(stage, SAND_EFFECT_FIRE, unit->died_at, index, ground_at(stage, unit->place), size));
        }
    } else if (unit->health < 0.5f && unit->built == 1) {
        const sand_EffectPreset wound = is_building(unit->kind) ? SAND_EFFECT_FIRE : SAND_EFFECT_SMOKE;
        sand_Cue cue =
            cue_at(stage, wound, unit->crippled_at, index, (Vec3){0, 0.6f * figure->height, 0}, 0.7f * size);
        cue.follows = true;
        cue.object = unit_id(battle, index);
        LIST_PUSH(cues, cue);
    } else if (unit->speed > 1.5f && ((uint32_t)battle->tick + index) % DUST_TICKS == 0) {
        const Vec2 behind = moved_by(unit->place, direction_of(unit->heading), -figure->half_size.y);
        sand_Cue cue = cue_at(stage, SAND_EFFECT_DUST, battle->tick, index, ground_at(stage, behind), 0.7f);
        cue.hidden_from = players_blind_to(unit);
        LIST_PUSH(cues, cue);
    }
}

void list_effects(const Demo *demo, Stage *stage) {
    const Battle *battle = &demo->battle;
    for (uint32_t i = 0; i < battle->events.count; i++) {
        add_event(demo, stage, battle->events.items[i]);
    }
    for (uint32_t i = 0; i < battle->units.count; i++) {
        if (!is_infantry(battle->units.items[i].kind)) {
            add_lasting(demo, stage, i);
        }
    }
    for (const Fire *fire = battle->fires.items; fire < battle->fires.items + battle->fires.count; fire++) {
        const Prop *tree = &demo->land.props.items[fire->prop];
        if (battle->tick - fire->lit_at < 2 * BURN_TICKS / 3) {
            const Vec3 crown = raised(tree->position, 2 * tree->size);
            LIST_PUSH(&stage->present.cues,
                      cue_at(stage, SAND_EFFECT_FIRE, fire->lit_at, fire->prop, crown, 1.2f * tree->size));
        }
    }
}
