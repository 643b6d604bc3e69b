#include "base/sort.h"
#include "support/random.h"
#include "support/test.h"

#include <float.h>
#include <stdlib.h>

static int by_key_then_value(const void *first, const void *second) {
    const SortItem *a = first;
    const SortItem *b = second;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->value > b->value) - (a->value < b->value);
}

// The masks leave none, one, some or all of the keys' bytes to differ, and the narrow ones force ties.
static void sorting_is_stable_and_matches_qsort(void **state) {
    (void)state;
    enum { MOST = 5000 };
    static const uint64_t masks[] = {0, 3, 0xff00, 0x8000000000000001, 0x00ff00f00f000000, UINT64_MAX};
    static const uint32_t counts[] = {0, 1, 2, MOST, 3, 257, 2047, 2048};
    Memory memory = {.allocator = sand_sdl_allocator()};
    Sorter sorter = {0};
    Random random = random_seeded(1);
    for (size_t k = 0; k < SDL_arraysize(masks) * SDL_arraysize(counts); k++) {
        const uint32_t count = counts[k % SDL_arraysize(counts)];
        SortItem expected[MOST];
        assert_ok(sand_sorter_begin(&sorter, &memory, count + k % 5));
        for (uint32_t i = 0; i < count; i++) {
            const uint64_t high = SDL_rand_bits_r(&random.state);
            expected[i] =
                (SortItem){(high << 32 | SDL_rand_bits_r(&random.state)) & masks[k / SDL_arraysize(counts)], i};
            sand_sorter_add(&sorter, expected[i].key, i);
        }
        sand_sorter_sort(&sorter);
        qsort(expected, count, sizeof *expected, by_key_then_value);
        assert_int_equal(sorter.count, count);
        for (uint32_t i = 0; i < count; i++) {
            assert_int_equal(by_key_then_value(&sorter.items[i], &expected[i]), 0);
        }
    }
    sand_sorter_free(&sorter, &memory);
    assert_int_equal(memory.bytes, 0);
}

static void float_keys_rise_with_the_floats(void **state) {
    (void)state;
    const float rising[] = {-INFINITY, -FLT_MAX, -2, -1, -FLT_TRUE_MIN, 0, FLT_TRUE_MIN, 1, 2, FLT_MAX, INFINITY};
    for (size_t i = 1; i < SDL_arraysize(rising); i++) {
        assert_true(sand_float_key(rising[i - 1]) < sand_float_key(rising[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorting_is_stable_and_matches_qsort),
        cmocka_unit_test(float_keys_rise_with_the_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
