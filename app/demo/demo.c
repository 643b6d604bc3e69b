// Feeding the renderer: one snapshot for each tick of the battle.
#include "demo/view/show.h"

enum { TICKS_PER_SIGHT = 3, TICKS_PER_SWEEP = 4 * TICKS_PER_SECOND };

// Metres.
#define SIGHT_CELL 1.5f
#define SHARED_SIGHT 6.5f

#define LONGEST_EFFECT 8.0 // Seconds.

_Static_assert((int)DEMO_PLAYERS == (int)TEAM_COUNT, "each team is a player");

static void set_interface(Stage *stage, bool plain) {
    if (plain) {
        stage->look.silhouette_opacity = 0;
        stage->overlay.bars = SAND_BARS_NEVER;
        stage->overlay.icons.enabled = false;
        return;
    }
    stage->viewer = stage->viewer == SAND_NO_PLAYER ? 0 : stage->viewer;
    stage->overlay.bars = SAND_BARS_DAMAGED_OR_SELECTED;
    stage->overlay.icons.size = 8;
    // A short fade, so that no zoom shows a whole army stippled.
    stage->overlay.icons.fade_start = 3.6f;
    stage->overlay.icons.fade_end = 3.4f;
    stage->minimap = true;
}

// Only shots, fires and lamps are bright enough to glow.
static void set_post_effects(Stage *stage) {
    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom.enabled = true;
    volume.bloom.threshold = 1.4f;
    volume.bloom.intensity = 0.45f;
    volume.grading.enabled = true;
    volume.grading.gain = (Vec3){1.03f, 1, 0.97f};
    volume.grading.lift = (Vec3){0, 0, 0.002f};
    volume.grading.saturation = 1.05f;
    volume.vignette.enabled = true;
    volume.vignette.intensity = 0.3f;
    LIST_PUSH(&stage->volumes, volume);
}

// Each side knows its own end of the map, up to well past the middle.
static void explore_homelands(Stage *stage) {
    const float radius = stage->bounds.max.x + stage->bounds.max.z;
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        LIST_PUSH(&stage->past.sight,
                  (sand_SightCircle){{team_direction(team) * (70 - radius), 0}, radius, (int32_t)team});
    }
}

Demo *create_demo(Stage *stage, uint32_t unit_count, uint32_t seed, bool plain) {
    Demo *demo = allocate(1, sizeof *demo);
    demo->land = plan_land(unit_count, seed);
    demo->battle = start_battle(&demo->land, unit_count);
    demo->plain = plain;
    if (!create_art(&demo->art, stage) || !create_effects(&demo->art, stage) ||
        !stage_landscape(&demo->landscape, stage, &demo->art, &demo->land)) {
        destroy_demo(demo);
        return NULL;
    }
    stage->map.field = battlefield_under(stage->bounds, SIGHT_CELL);
    stage->map.field.player_count = DEMO_PLAYERS;
    explore_homelands(stage);
    set_interface(stage, plain);
    set_post_effects(stage);
    return demo;
}

void destroy_demo(Demo *demo) {
    if (demo) {
        free_battle(&demo->battle);
        free_land(&demo->land);
        SDL_free(demo->marks.items);
        SDL_free(demo->guides.items);
        SDL_free(demo);
    }
}

bool start_demo(Demo *demo, Stage *stage) {
    sand_ZoneLook blight = sand_default_zone_look();
    blight.color = (Vec3){0.16f, 0.3f, 0.01f};
    blight.glow = 1.8f;
    return start_stage(stage, time_of(demo->battle.tick)) &&
           sand_set_zone_look(stage->renderer, 0, &blight) == SAND_OK &&
           (demo->plain || show_ground(demo, stage, true));
}

// Radar finds the enemy's cloaked spy.
static void sweep_radar(Stage *stage, const Battle *battle) {
    stage->pings.count = 0;
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        sand_Ping ping = sand_default_ping();
        ping.position = ground_at(stage, battle->units.items[battle->teams[1 - team].spy].place);
        ping.time = time_of(battle->tick);
        ping.players = 1u << team;
        ping.color = (Vec3){1, 0.7f, 0.05f};
        LIST_PUSH(&stage->pings, ping);
    }
}

// The fallen see for as long as they lie there, so that their end is not lost in the fog. Squadmates are listed
// together and see nearly the same, so one circle serves those that stand close.
static void list_sight(Circles *sight, const Battle *battle) {
    sight->count = 0;
    sand_SightCircle last = {.player = SAND_NO_PLAYER};
    for (const Unit *unit = battle->units.items; unit < battle->units.items + battle->units.count; unit++) {
        const sand_SightCircle circle = {unit->place, BREEDS[unit->kind].sight, (int32_t)unit->team};
        const bool served = circle.player == last.player && circle.radius == last.radius &&
                            is_within(circle.center, last.center, SHARED_SIGHT);
        if (!served && is_present(battle, unit)) {
            LIST_PUSH(sight, circle);
            last = circle;
        }
    }
}

static bool submit_tick(Demo *demo, Stage *stage, bool with_armies, bool with_sight) {
    const Battle *battle = &demo->battle;
    Moment *moment = &stage->present;
    start_clock(&stage->game);
    moment->objects.count = 0;
    for (uint32_t i = with_armies ? 0 : battle->soldier_count; i < battle->units.count; i++) {
        const Unit *unit = &battle->units.items[i];
        if (is_building(unit->kind) ? is_alive(unit) : is_present(battle, unit)) {
            LIST_PUSH(&moment->objects, unit_object(demo, stage, i));
        }
    }
    stop_clock(&stage->game);
    return submit_moment(stage, moment, time_of(battle->tick), with_sight);
}

static void drop_fallen(Stage *stage, const Battle *battle) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stage->selected.count; i++) {
        const int32_t index = unit_with_id(battle, stage->selected.items[i]);
        // That another's unit has fallen may be a secret.
        const uint32_t owner = battle->units.items[index_in_id(stage->selected.items[i])].team;
        if (index != NOBODY || (stage->viewer >= 0 && owner != (uint32_t)stage->viewer)) {
            stage->selected.items[kept++] = stage->selected.items[i];
        }
    }
    stage->selected.count = kept;
}

// Armies and effects leave nothing in players' memories, so they are left out of ticks too early to show. An
// effect that follows a unit goes by where that has been.
static bool show_tick(Demo *demo, Stage *stage, double frame_time) {
    const Battle *battle = &demo->battle;
    const bool will_show = time_of(battle->tick) + LONGEST_EFFECT > frame_time;
    if (demo->plain) {
        return submit_tick(demo, stage, will_show, false);
    }
    const bool begun = battle->tick > -TICKS_PER_SECOND; // No frame shows the prelude.
    const bool with_sight = battle->tick % (begun ? TICKS_PER_SIGHT : TICKS_PER_SECOND) == 0;
    start_clock(&stage->game);
    if (with_sight) {
        list_sight(&stage->present.sight, battle);
        add_tour_sight(demo, stage);
    }
    if ((battle->tick + TICKS_PER_SECOND) % TICKS_PER_SWEEP == 0) {
        sweep_radar(stage, battle);
    }
    drop_fallen(stage, battle);
    stage->present.cues.count = 0;
    if (will_show) {
        list_effects(demo, stage);
    }
    list_marks(demo);
    stop_clock(&stage->game);
    return show_ground(demo, stage, false) && leave_marks(demo, stage) &&
           submit_tick(demo, stage, will_show, with_sight);
}

bool advance_demo(Demo *demo, Stage *stage, double time) {
    while (time_of(demo->battle.tick) <= time) {
        start_clock(&stage->game);
        step_battle(&demo->battle);
        stop_clock(&stage->game);
        if (!show_tick(demo, stage, time)) {
            return false;
        }
    }
    return true;
}
