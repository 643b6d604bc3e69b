// The demo's simulation.
#include "demo/battle/battle.h"
#include "support/test.h"

typedef struct Game {
    Land land;
    Battle battle;
} Game;

static Game *start_game(uint32_t unit_count, uint32_t seed) {
    Game *game = allocate(1, sizeof *game);
    game->land = plan_land(unit_count, seed);
    game->battle = start_battle(&game->land, unit_count);
    return game;
}

static void end_game(Game *game) {
    free_battle(&game->battle);
    free_land(&game->land);
    SDL_free(game);
}

static void play(Battle *battle, int seconds) {
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        step_battle(battle);
    }
}

static void the_armies_have_the_size_asked_for(void **state) {
    (void)state;
    const uint32_t counts[] = {100, 101, 777, 10000};
    for (size_t i = 0; i < SDL_arraysize(counts); i++) {
        Game *game = start_game(counts[i], 1);
        uint32_t soldiers[TEAM_COUNT] = {0};
        for (uint32_t k = 0; k < game->battle.units.count; k++) {
            const Unit *unit = &game->battle.units.items[k];
            soldiers[unit->team] += is_alive(unit) && unit->duty == DUTY_MARCH;
        }
        assert_int_equal(soldiers[0], counts[i] / 2);
        assert_int_equal(soldiers[1], (counts[i] + 1) / 2);
        end_game(game);
    }
}

static bool same_units(const Battle *a, const Battle *b) {
    bool same = a->units.count == b->units.count;
    for (uint32_t i = 0; same && i < a->units.count; i++) {
        const Unit *first = &a->units.items[i];
        const Unit *second = &b->units.items[i];
        same = is_within(first->place, second->place, 0) && first->health == second->health &&
               first->aim == second->aim && first->life == second->life;
    }
    return same;
}

static void the_same_seed_and_orders_give_the_same_battle(void **state) {
    (void)state;
    Game *games[] = {start_game(300, 7), start_game(300, 7), start_game(300, 7), start_game(300, 8)};
    const uint32_t units[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (size_t i = 0; i < SDL_arraysize(games); i++) {
        play(&games[i]->battle, 1);
        assert_true(order_move(&games[i]->battle, 0, units, SDL_arraysize(units), (Vec2){i == 2 ? -60 : 0, 5}) > 0);
        play(&games[i]->battle, 120);
    }
    assert_true(same_units(&games[0]->battle, &games[1]->battle));
    assert_false(same_units(&games[0]->battle, &games[2]->battle));
    assert_false(same_units(&games[0]->battle, &games[3]->battle));
    for (size_t i = 0; i < SDL_arraysize(games); i++) {
        end_game(games[i]);
    }
}

// Returns how many soldiers are deep in another, or overhang a building. A crowd may squeeze a few for a moment.
static uint32_t check_places(const Battle *battle) {
    const Unit *units = battle->units.items;
    uint32_t squeezed = 0;
    for (const Unit *unit = units; unit < units + battle->soldier_count; unit++) {
        bool is_squeezed = false;
        for (const Unit *other = units; is_alive(unit) && other < units + battle->units.count; other++) {
            const float radius = BREEDS[other->kind].radius;
            if (is_alive(other) && other != unit && other->kind != SPY) {
                assert_false(is_building(other->kind) && is_within(unit->place, other->place, radius));
                is_squeezed |=
                    is_within(unit->place, other->place,
                              (is_building(other->kind) ? 0.9f : 0.7f) * (radius + BREEDS[unit->kind].radius));
            }
        }
        assert_true(land_is_walkable(battle->land, unit->place.x, unit->place.y));
        squeezed += is_squeezed;
    }
    return squeezed;
}

static void the_war_never_ends_and_keeps_its_rules(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        Game *game = start_game(125 * seed, seed);
        Battle *battle = &game->battle;
        uint32_t ruins = 0;
        uint32_t most_fires = 0;
        for (int minute = 0; minute < 6; minute++) {
            const uint32_t credits[TEAM_COUNT] = {battle->teams[0].credits, battle->teams[1].credits};
            uint32_t events[TEAM_COUNT][EVENT_KIND_COUNT] = {0};
            for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
                step_battle(battle);
                for (uint32_t i = 0; i < battle->events.count; i++) {
                    const Event event = battle->events.items[i];
                    events[battle->units.items[event.unit].team][event.kind]++;
                    ruins += event.kind == EVENT_ARRIVED && is_building(battle->units.items[event.unit].kind);
                }
            }
            for (uint32_t team = 0; team < TEAM_COUNT; team++) {
                assert_true(events[team][EVENT_FELL] > 0 && events[team][EVENT_ARRIVED] > 0);
                assert_true(battle->teams[team].credits > credits[team]);
            }
            assert_int_in_range(check_places(battle), 0, battle->soldier_count / 25);
            most_fires = SDL_max(most_fires, battle->fires.count);
        }
        assert_true(ruins > 0 && most_fires > 0 && battle->craters.count > 0);
        end_game(game);
    }
}

// Leaves the other side unarmed, so that those who are ordered about live to arrive.
static void disarm_enemy(Battle *battle) {
    for (Unit *unit = battle->units.items; unit < battle->units.items + battle->units.count; unit++) {
        unit->ready_at = unit->team == 1 ? INT32_MAX / 2 : unit->ready_at;
    }
}

static void play_unopposed(Battle *battle, int seconds) {
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        disarm_enemy(battle);
        step_battle(battle);
    }
}

static uint32_t list_group(const Battle *battle, uint32_t team, uint32_t group, uint32_t *units) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < battle->soldier_count; i++) {
        if (battle->units.items[i].team == team && battle->units.items[i].group == group) {
            units[count++] = i;
        }
    }
    return count;
}

// From the outermost road to the other side's, with the lake and the woods between.
static void an_order_is_followed_round_whatever_is_in_the_way(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        Game *game = start_game(200, seed);
        Battle *battle = &game->battle;
        uint32_t units[200];
        const uint32_t count = list_group(battle, 0, 1, units);
        const Vec2 goal = {-35, land_road(&game->land, game->land.road_count - 1, -35)};
        assert_int_equal(order_move(battle, 1, units, count, goal), 0);
        assert_int_equal(order_move(battle, 0, units, count, goal), count);
        play_unopposed(battle, 130);
        for (uint32_t i = 0; i < count; i++) {
            assert_true(is_within(battle->units.items[units[i]].place, goal, 16));
        }
        end_game(game);
    }
}

static void an_attack_closes_in_and_destroys_its_target(void **state) {
    (void)state;
    Game *game = start_game(300, 1);
    Battle *battle = &game->battle;
    uint32_t units[300] = {0};
    const uint32_t count = list_group(battle, 0, 5, units);
    uint32_t target = 0;
    while (battle->units.items[target].kind != FACTORY || battle->units.items[target].team != 1) {
        target++;
    }
    assert_int_equal(order_attack(battle, 0, units, count, units[0]), 0);
    assert_int_equal(order_attack(battle, 0, units, count, target), count);
    for (int second = 0; is_alive(&battle->units.items[target]); second++) {
        assert_true(second < 120);
        play_unopposed(battle, 1);
    }
    end_game(game);
}

static void a_turret_needs_room_and_credits(void **state) {
    (void)state;
    Game *game = start_game(500, 1);
    Battle *battle = &game->battle;
    assert_non_null(turret_refusal(battle, 0, (Vec2){1e6f, 0}));
    for (int i = 0; i < 3; i++) {
        const float x = -10 - 8 * (float)i;
        const Vec2 place = {x, land_road(&game->land, game->land.road_count / 2, x)};
        assert_null(turret_refusal(battle, 0, place));
        build_turret(battle, 0, place);
        assert_non_null(turret_refusal(battle, 1, place));
    }
    check_places(battle);
    assert_string_equal(turret_refusal(battle, 0, (Vec2){0, 0}), "Not enough credits");
    end_game(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_armies_have_the_size_asked_for),
        cmocka_unit_test(the_same_seed_and_orders_give_the_same_battle),
        cmocka_unit_test(the_war_never_ends_and_keeps_its_rules),
        cmocka_unit_test(an_order_is_followed_round_whatever_is_in_the_way),
        cmocka_unit_test(an_attack_closes_in_and_destroys_its_target),
        cmocka_unit_test(a_turret_needs_room_and_credits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
