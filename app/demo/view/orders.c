// The player's part: turning clicks into orders, and showing them.
#include "demo/view/show.h"

// More would bury the picture.
enum { MOST_LINES = 16, MOST_RANGES = 4 };

#define SITE_CELL 1.2f // Metres.

static const sand_Vec4 MOVE_COLOR = {0.1f, 1, 0.2f, 0.7f};
static const sand_Vec4 ATTACK_COLOR = {1, 0.05f, 0.02f, 0.8f};
static const sand_Vec4 RANGE_COLOR = {1, 0.7f, 0.2f, 0.6f};

void select_demo_group(const Demo *demo, Stage *stage, uint32_t group) {
    const Battle *battle = &demo->battle;
    stage->selected.count = 0;
    for (uint32_t i = 0; i < battle->soldier_count; i++) {
        const Unit *unit = &battle->units.items[i];
        if (is_alive(unit) && unit->group == group && (int32_t)unit->team == stage->viewer) {
            LIST_PUSH(&stage->selected, unit_id(battle, i));
        }
    }
}

uint32_t order_selection(Demo *demo, const Stage *stage, Vec2 ground, uint64_t target, bool *attacks) {
    Battle *battle = &demo->battle;
    const int32_t enemy = unit_with_id(battle, target);
    const uint32_t team = (uint32_t)stage->viewer;
    *attacks = enemy != NOBODY && battle->units.items[enemy].team != team &&
               sand_is_visible(stage->renderer, stage->viewer, ground_at(stage, battle->units.items[enemy].place));
    uint32_t *units = allocate(stage->selected.count + 1, sizeof *units);
    for (uint32_t i = 0; i < stage->selected.count; i++) {
        units[i] = (uint32_t)unit_with_id(battle, stage->selected.items[i]);
    }
    const uint32_t obeying = *attacks ? order_attack(battle, team, units, stage->selected.count, (uint32_t)enemy)
                                      : order_move(battle, team, units, stage->selected.count, ground);
    SDL_free(units);
    return obeying;
}

// What stands in the fog must not show as a refusal.
static const char *site_refusal(const Demo *demo, const Stage *stage, Vec2 ground) {
    if (!sand_is_visible(stage->renderer, stage->viewer, ground_at(stage, ground))) {
        return "That place is out of sight";
    }
    return turret_refusal(&demo->battle, (uint32_t)stage->viewer, ground);
}

const char *place_turret(Demo *demo, const Stage *stage, Vec2 ground) {
    const char *refusal = site_refusal(demo, stage, ground);
    if (!refusal) {
        build_turret(&demo->battle, (uint32_t)stage->viewer, ground);
    }
    return refusal;
}

static void add_guide(Demo *demo, sand_Guide guide, sand_Vec4 color) {
    guide.color = color;
    guide.width = 1.5f;
    LIST_PUSH(&demo->guides, guide);
}

// Frames lag behind the last tick.
static Vec2 place_at(const Battle *battle, const Unit *unit, double time) {
    return moved_by(unit->place, direction_of(unit->heading), unit->speed * (float)(time - time_of(battle->tick)));
}

static void add_order_line(Demo *demo, const Stage *stage, const Unit *unit, double time) {
    const Battle *battle = &demo->battle;
    sand_Guide line = sand_line_guide(place_at(battle, unit, time), unit->goal);
    line.dash = 1.5f;
    if (unit->duty == DUTY_MOVE) {
        add_guide(demo, line, MOVE_COLOR);
        add_guide(demo, sand_circle_guide(unit->goal, 0.6f * BREEDS[unit->kind].radius), MOVE_COLOR);
    } else if (unit->duty == DUTY_ATTACK) {
        const Unit *target = &battle->units.items[unit->target];
        line.end = place_at(battle, target, time);
        if (sand_is_visible(stage->renderer, stage->viewer, ground_at(stage, target->place))) {
            add_guide(demo, line, ATTACK_COLOR);
        }
    }
}

// Where the ground is to blame, only the cells at fault are red.
static void add_site(Demo *demo, const Stage *stage, Vec2 site, sand_Overlay *overlay) {
    const bool refused = site_refusal(demo, stage, site);
    bool blamed = false;
    for (uint32_t i = 0; i < SDL_arraysize(demo->site_cells); i++) {
        const uint32_t row = i / SITE_CELLS;
        const Vec2 offset = {(float)(i % SITE_CELLS) - (SITE_CELLS - 1) / 2.0f,
                             (float)row - (SITE_CELLS - 1) / 2.0f};
        const Vec2 cell = moved_by(site, offset, SITE_CELL);
        demo->site_cells[i] = refused && (!is_open(&demo->battle, cell) ||
                                          !sand_is_visible(stage->renderer, stage->viewer, ground_at(stage, cell)));
        blamed |= demo->site_cells[i];
    }
    if (refused && !blamed) {
        SDL_memset(demo->site_cells, true, sizeof demo->site_cells);
    }
    sand_TerrainPoint known;
    sand_terrain_at(stage->renderer, stage->viewer, site, &known);
    demo->site = sand_default_placement();
    demo->site.position = known.position;
    demo->site.columns = demo->site.rows = SITE_CELLS;
    demo->site.cell_size = SITE_CELL;
    demo->site.blocked = demo->site_cells;
    demo->site.mesh = figure_of(demo, TURRET)->mesh;
    demo->site.player = stage->viewer;
    overlay->placements = &demo->site;
    overlay->placement_count = 1;
    add_guide(demo, sand_circle_guide(site, BREEDS[TURRET].weapon.range), RANGE_COLOR);
}

void show_orders(Demo *demo, const Stage *stage, const Vec2 *site, sand_Frame *frame) {
    const Battle *battle = &demo->battle;
    demo->guides.count = 0;
    for (uint32_t i = 0; i < stage->selected.count; i += 1 + stage->selected.count / MOST_LINES) {
        const int32_t index = unit_with_id(battle, stage->selected.items[i]);
        const Unit *unit = index == NOBODY ? NULL : &battle->units.items[index];
        if (unit && (stage->viewer < 0 || unit->team == (uint32_t)stage->viewer)) {
            const float range = BREEDS[unit->kind].weapon.range;
            add_order_line(demo, stage, unit, frame->time);
            if (range > 0 && stage->selected.count <= MOST_RANGES) {
                add_guide(demo, sand_circle_guide(place_at(battle, unit, frame->time), range), RANGE_COLOR);
            }
        }
    }
    if (site) {
        add_site(demo, stage, *site, &frame->overlay);
    }
    frame->overlay.guides = demo->guides.items;
    frame->overlay.guide_count = demo->guides.count;
}

uint32_t demo_credits(const Demo *demo, uint32_t player) {
    return demo->battle.teams[player].credits;
}
