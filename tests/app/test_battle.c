// The demo's simulation.
#include "demo/battle.h"
#include "support/test.h"

static void the_armies_have_the_size_asked_for(void **state) {
    (void)state;
    const uint32_t counts[] = {100, 101, 777, 10000};
    for (size_t i = 0; i < SDL_arraysize(counts); i++) {
        Battle battle = start_battle(counts[i], 1);
        assert_int_equal(battle.units.count, counts[i]);
        uint32_t second_team = 0;
        for (uint32_t unit = 0; unit < battle.units.count; unit++) {
            second_team += battle.units.items[unit].team;
        }
        assert_int_in_range(second_team, counts[i] / 2, (counts[i] + 1) / 2);
        free_battle(&battle);
    }
}

static void the_fighting_goes_on_and_stays_on_the_roads(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        Battle battle = start_battle(100 * seed, seed);
        for (int minute = 0; minute < 10; minute++) {
            const uint32_t ids_before = battle.next_id;
            for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
                step_battle(&battle);
            }
            assert_true(battle.next_id > ids_before);
            for (uint32_t i = 0; i < battle.units.count; i++) {
                const Vec3 position = battle.units.items[i].position;
                assert_true(distance_from_roads(&battle, position.x, position.z) < 1);
                assert_true(fabsf(position.x) < battle.half_size.x + 5);
            }
        }
        free_battle(&battle);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_armies_have_the_size_asked_for),
        cmocka_unit_test(the_fighting_goes_on_and_stays_on_the_roads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
