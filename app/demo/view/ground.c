// What the battle does to the land: craters, burning trees, mined crystals and contamination.
#include "demo/view/show.h"

#include "support/noise.h"

// Scenery changes in steps, so these keep the steps small and the calls few.
enum { TICKS_PER_BURN = 2, TICKS_PER_CRYSTAL = 8, TICKS_PER_BLIGHT = 3 };

static bool dig_craters(Demo *demo, const Stage *stage) {
    for (; demo->craters_dug < demo->battle.craters.count; demo->craters_dug++) {
        sand_Crater crater = sand_default_crater();
        crater.center = demo->battle.craters.items[demo->craters_dug];
        crater.radius = random_between(demo->land.seed, demo->craters_dug, 1.5f, 2);
        crater.depth = 0.25f * crater.radius;
        crater.rim = 0.1f * crater.radius;
        if (sand_dig_crater(stage->renderer, &crater) != SAND_OK) {
            return false;
        }
    }
    return true;
}

// It burns, stands charred, crumbles, and grows again from nothing.
static bool show_fire(const Demo *demo, const Stage *stage, const Fire *fire, bool all) {
    const int32_t age = demo->battle.tick - fire->lit_at;
    const int32_t renewed = age - BURN_TICKS - CHARRED_TICKS;
    const bool changes = age <= BURN_TICKS || renewed >= -TICKS_PER_SECOND;
    if (!all && !(changes && (age % TICKS_PER_BURN == 0 || renewed == REGROW_TICKS))) {
        return true;
    }
    sand_Object tree = prop_object(&demo->landscape, fire->prop);
    const float size = renewed < 0 ? (float)-renewed / TICKS_PER_SECOND : (float)renewed / REGROW_TICKS;
    tree.burn = renewed < 0 ? (float)age / BURN_TICKS : 0;
    tree.scale = scale(tree.scale, clamp(size, 0.01f, 1));
    return update_prop(&demo->landscape, stage, fire->prop, &tree);
}

static bool show_crystal(Demo *demo, const Stage *stage, uint32_t index, bool all) {
    const Crystal *crystal = &demo->battle.crystals.items[index];
    if (!all && (crystal->changed_at + TICKS_PER_CRYSTAL < demo->battle.tick ||
                 demo->battle.tick % TICKS_PER_CRYSTAL != 0)) {
        return true;
    }
    sand_Object object = prop_object(&demo->landscape, crystal->prop);
    object.depletion = 1 - crystal->amount;
    return update_prop(&demo->landscape, stage, crystal->prop, &object);
}

static bool stamp_blights(const Stage *stage, const Blight *blights, bool erases) {
    bool stamped = true;
    for (const Blight *blight = blights; stamped && blight < blights + MAX_BLIGHTS; blight++) {
        sand_ZoneCircle circle = sand_default_zone_circle();
        circle.center = blight->center;
        circle.radius = blight->radius + (erases ? 4.0f : 0.0f); // Its soft edge too.
        circle.erases = erases;
        stamped = blight->radius == 0 || sand_stamp_zone(stage->renderer, &circle) == SAND_OK;
    }
    return stamped;
}

static bool show_blights(Demo *demo, const Stage *stage, bool all) {
    const Blight *blights = demo->battle.blights;
    bool changed = all;
    for (uint32_t i = 0; i < MAX_BLIGHTS && demo->battle.tick % TICKS_PER_BLIGHT == 0; i++) {
        changed |= blights[i].radius != demo->stamped[i].radius;
    }
    if (!changed) {
        return true;
    }
    const bool shown = stamp_blights(stage, demo->stamped, true) && stamp_blights(stage, blights, false);
    SDL_memcpy(demo->stamped, blights, sizeof demo->stamped);
    return shown;
}

bool show_ground(Demo *demo, const Stage *stage, bool all) {
    const Battle *battle = &demo->battle;
    bool shown = dig_craters(demo, stage) && show_blights(demo, stage, all);
    for (uint32_t i = 0; shown && i < battle->fires.count; i++) {
        shown = show_fire(demo, stage, &battle->fires.items[i], all);
    }
    for (uint32_t i = 0; shown && i < battle->crystals.count; i++) {
        shown = show_crystal(demo, stage, i, all);
    }
    return shown;
}
