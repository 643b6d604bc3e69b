// What the war does to the land: fires, craters and contamination. And crystals, which grow back.
#include "demo/battle/rules.h"

enum {
    TICKS_PER_SPARK = 13 * TICKS_PER_SECOND, // On average. A tree lights about one more, so a fire creeps.
    BLIGHT_TICKS = 50 * TICKS_PER_SECOND,
    FEWEST_CRATERS = 30,
    FEWEST_FIRES = 60,
};

// Metres.
#define SPARK_REACH 5.0f
#define CRATER_SPACING 6.0f
#define CRATER_MARGIN 3.0f // From whatever stands, and from the water.

// A second.
#define CRYSTAL_GROWTH 0.004f
#define BLIGHT_SPEED 1.5f
#define BLIGHT_DAMAGE 2.0f

static const Blight OLD_BLIGHT = {{5, 22}, .radius = 6};

static bool is_tree(const Prop *prop) {
    return prop->kind == PROP_PINE || prop->kind == PROP_BROADLEAF;
}

// The nearest that is still green.
void ignite_near(Battle *battle, Vec2 place, float reach) {
    const Spot *nearest = NULL;
    Search search = search_grid(&battle->trees, place, reach);
    for (const Spot *spot; (spot = next_spot(&search));) {
        if (!battle->burning[spot->index] &&
            (!nearest || distance_squared(spot->place, place) < distance_squared(nearest->place, place))) {
            nearest = spot;
        }
    }
    if (nearest && battle->fires.count < FEWEST_FIRES + battle->soldier_count / 16) {
        battle->burning[nearest->index] = true;
        LIST_PUSH(&battle->fires, (Fire){nearest->index, battle->tick});
    }
}

void plant_nature(Battle *battle) {
    const Land *land = battle->land;
    battle->trees = create_grid(land->half_size);
    battle->burning = allocate(land->props.count + 1, sizeof *battle->burning);
    for (uint32_t i = 0; i < land->props.count; i++) {
        const Prop *prop = &land->props.items[i];
        if (is_tree(prop)) {
            LIST_PUSH(&battle->trees.added, (Spot){on_ground(prop->position), i, 0});
        } else if (prop->kind == PROP_CRYSTAL) {
            LIST_PUSH(&battle->crystals, (Crystal){i, 1, LONG_AGO});
        }
    }
    sort_grid(&battle->trees);
    // One blight lies between the lines, and never clears.
    battle->blights[0] =
        (Blight){nearest_open(battle, OLD_BLIGHT.center), OLD_BLIGHT.radius, OLD_BLIGHT.radius, INT32_MAX};
}

static void step_fires(Battle *battle) {
    for (uint32_t i = battle->fires.count; i-- > 0;) {
        const Fire fire = battle->fires.items[i];
        const int32_t age = battle->tick - fire.lit_at;
        if (age > BURN_TICKS + CHARRED_TICKS + REGROW_TICKS) {
            battle->burning[fire.prop] = false;
            battle->fires.items[i] = battle->fires.items[--battle->fires.count];
        } else if (age < BURN_TICKS && luck_of(battle, fire.prop) % TICKS_PER_SPARK == 0) {
            const Vec2 place = on_ground(battle->land->props.items[fire.prop].position);
            ignite_near(battle, place, SPARK_REACH);
        }
    }
}

static bool has_room_for_crater(const Battle *battle, Vec2 place) {
    for (int side = 0; side < 8; side++) {
        const Vec2 rim = moved_by(place, direction_of((float)side * SDL_PI_F / 4), CRATER_MARGIN);
        if (!is_open(battle, rim) || land_height(battle->land, rim.x, rim.y) < WATER_LEVEL + 0.7f) {
            return false;
        }
    }
    for (uint32_t i = 0; i < battle->craters.count; i++) {
        if (is_within(battle->craters.items[i], place, CRATER_SPACING)) {
            return false;
        }
    }
    return true;
}

// Craters never overlap and are few, or the field would sink for ever.
void dig_crater(Battle *battle, const Unit *gunner) {
    const float most = FEWEST_CRATERS + sqrtf((float)battle->soldier_count);
    if (gunner->victim == NOBODY && (float)battle->craters.count < most &&
        has_room_for_crater(battle, gunner->impact)) {
        LIST_PUSH(&battle->craters, gunner->impact);
    }
}

void contaminate(Battle *battle, Vec2 center, float radius) {
    for (uint32_t i = 0; i < MAX_BLIGHTS; i++) {
        if (battle->blights[i].full_radius == 0) {
            battle->blights[i] = (Blight){center, 0, radius, battle->tick + BLIGHT_TICKS};
            return;
        }
    }
}

static void step_blight(Battle *battle, Blight *blight) {
    const float growth = (battle->tick < blight->clears_at ? BLIGHT_SPEED : -BLIGHT_SPEED / 3) * TICK_SECONDS;
    blight->radius = fminf(blight->radius + growth, blight->full_radius);
    if (blight->radius <= 0) {
        *blight = (Blight){0};
        return;
    }
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        Search search = search_grid(&battle->grids[team], blight->center, blight->radius);
        for (const Spot *spot; (spot = next_spot(&search));) {
            Unit *unit = &battle->units.items[spot->index];
            hurt(battle, unit, is_infantry(unit->kind) ? BLIGHT_DAMAGE * TICK_SECONDS : 0);
        }
    }
}

void step_nature(Battle *battle) {
    step_fires(battle);
    for (uint32_t i = 0; i < MAX_BLIGHTS; i++) {
        step_blight(battle, &battle->blights[i]);
    }
    for (uint32_t i = 0; i < battle->crystals.count; i++) {
        Crystal *crystal = &battle->crystals.items[i];
        crystal->changed_at = crystal->amount < 1 ? battle->tick : crystal->changed_at;
        crystal->amount = fminf(crystal->amount + CRYSTAL_GROWTH * TICK_SECONDS, 1);
    }
}
