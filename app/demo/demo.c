#include "demo/demo.h"

#include "demo/armies.h"
#include "demo/bases.h"
#include "demo/landscape.h"

enum { TICKS_PER_SIGHT = 3, TICKS_PER_SWEEP = 4 * TICKS_PER_SECOND };

#define SIGHT_CELL 1.5f // Metres.

_Static_assert((int)DEMO_PLAYERS == (int)TEAM_COUNT, "each team is a player");

struct Demo {
    Battle battle;
    Art art;
    Land land;
    Landscape landscape;
    Lights next_lights; // Of the last tick, which the frames have yet to reach.
    bool plain;
};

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
    stage->minimap = true;
}

// Each side knows its own end of the map, up to a little past the front.
static void explore_homelands(Stage *stage, const Battle *battle) {
    const float radius = stage->bounds.max.x + stage->bounds.max.z;
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        const float x = front_line(battle, 0) + team_direction(team) * (22 - radius);
        LIST_PUSH(&stage->past.sight, (sand_SightCircle){{x, 0}, radius, (int32_t)team});
    }
}

Demo *create_demo(Stage *stage, uint32_t unit_count, uint32_t seed, bool plain) {
    Demo *demo = allocate(1, sizeof *demo);
    demo->battle = start_battle(unit_count, seed);
    demo->land = plan_land(unit_count, seed);
    demo->plain = plain;
    if (!create_art(&demo->art, stage) || !stage_landscape(&demo->landscape, stage, &demo->art, &demo->land)) {
        destroy_demo(demo);
        return NULL;
    }
    stage->bounds = box_including(stage->bounds, (Vec3){0, ARMIES_HEIGHT, 0});
    stage->map.field = battlefield_under(stage->bounds, SIGHT_CELL);
    stage->map.field.player_count = DEMO_PLAYERS;
    stage->part_bits = PART_BITS;
    explore_homelands(stage, &demo->battle);
    set_interface(stage, plain);
    return demo;
}

void destroy_demo(Demo *demo) {
    if (demo) {
        free_battle(&demo->battle);
        free_land(&demo->land);
        SDL_free(demo->next_lights.items);
        SDL_free(demo);
    }
}

static double time_of(int32_t tick) {
    return (double)tick / TICKS_PER_SECOND;
}

bool start_demo(Demo *demo, Stage *stage) {
    return start_stage(stage, time_of(demo->battle.tick));
}

static void add_ping(Stage *stage, const Battle *battle, const Unit *contact) {
    sand_Ping ping = sand_default_ping();
    ping.position = contact->position;
    ping.time = time_of(battle->tick);
    ping.players = 1u << (1 - contact->team);
    ping.color = (Vec3){1, 0.7f, 0.05f};
    LIST_PUSH(&stage->pings, ping);
}

// Radar finds the enemy's cloaked scout, and the rear of one of its columns.
static void sweep_radar(Stage *stage, const Battle *battle) {
    const uint32_t sweep = (uint32_t)(battle->tick - FIRST_TICK) / TICKS_PER_SWEEP;
    const uint32_t lane = sweep % (battle->queues.count / TEAM_COUNT);
    stage->pings.count = 0;
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        add_ping(stage, battle, &battle->scouts[team]);
        add_ping(stage, battle, last_in_lane(battle, lane, team));
    }
}

// Armies leave nothing in players' memories, so a tick that no frame will show needs only its buildings and sight.
static bool submit_tick(Demo *demo, Stage *stage, bool will_show) {
    const Battle *battle = &demo->battle;
    Moment *moment = &stage->present;
    moment->objects.count = 0;
    moment->sight.count = 0;
    stage->lights.count = 1;
    for (uint32_t i = 0; i < demo->next_lights.count; i++) {
        LIST_PUSH(&stage->lights, demo->next_lights.items[i]);
    }
    demo->next_lights.count = 0;
    if (will_show) {
        stage_armies(&moment->objects, &demo->next_lights, &demo->art, battle, demo->plain);
    }
    stage_bases(moment, &demo->art, battle, demo->plain);
    for (uint32_t i = 0; i < moment->objects.count; i++) {
        Vec3 *position = &moment->objects.items[i].position;
        position->y += land_height(&demo->land, position->x, position->z);
    }
    const bool with_sight = battle->tick % TICKS_PER_SIGHT == 0 && !demo->plain;
    if (with_sight) {
        add_army_sight(&moment->sight, battle);
    }
    if ((battle->tick + TICKS_PER_SECOND) % TICKS_PER_SWEEP == 0 && !demo->plain) {
        sweep_radar(stage, battle);
    }
    return submit_moment(stage, moment, time_of(battle->tick), with_sight);
}

bool advance_demo(Demo *demo, Stage *stage, double time) {
    Battle *battle = &demo->battle;
    while (time_of(battle->tick) <= time) {
        step_battle(battle);
        if (!submit_tick(demo, stage, battle->tick == 0 || time_of(battle->tick + 1) > time)) {
            return false;
        }
        if (battle->tick == 0) {
            select_group(stage, group_on_road(battle->road_count / 2));
        }
    }
    return true;
}
