// What the battle does to the land: craters, burning trees and mined crystals.
#include "demo/view/show.h"

#include "support/noise.h"

// Scenery changes in steps, so these keep the steps small and the calls few.
enum { TICKS_PER_BURN = 2, TICKS_PER_CRYSTAL = 8 };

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

bool show_ground(Demo *demo, const Stage *stage, bool all) {
    const Battle *battle = &demo->battle;
    bool shown = dig_craters(demo, stage);
    for (uint32_t i = 0; shown && i < battle->fires.count; i++) {
        shown = show_fire(demo, stage, &battle->fires.items[i], all);
    }
    for (uint32_t i = 0; shown && i < battle->crystals.count; i++) {
        shown = show_crystal(demo, stage, i, all);
    }
    return shown;
}
