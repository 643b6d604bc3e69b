#include "base/handles.h"
#include "support/random.h"
#include "support/test.h"

typedef struct Issued {
    uint32_t index, generation;
    bool live;
} Issued;

static void a_handle_is_live_until_it_is_retired_and_never_again(void **state) {
    (void)state;
    enum { STEPS = 1500 };
    Memory memory = {.allocator = sand_sdl_allocator()};
    Handles handles = {0};
    Random random = random_seeded(1);
    Issued issued[STEPS];
    uint32_t count = 0;
    uint32_t live = 0;
    uint32_t most_live = 0;
    for (int step = 0; step < STEPS; step++) {
        Issued *picked = count > 0 ? &issued[random_below(&random, count)] : NULL;
        if (picked && picked->live) {
            sand_handles_retire(&handles, picked->index);
            sand_handles_recycle(&handles, picked->index);
            picked->live = false;
            live--;
        } else {
            Issued *fresh = &issued[count++];
            assert_ok(sand_handles_acquire(&handles, &memory, &fresh->index, &fresh->generation));
            fresh->live = true;
            live++;
        }
        most_live = SDL_max(most_live, live);
        assert_int_equal(handles.slots.count, most_live);
        for (uint32_t i = 0; i < count; i++) {
            assert_int_equal(HANDLE_LIVE(&handles, issued[i]), issued[i].live);
        }
    }
    sand_handles_free(&handles, &memory);
    assert_int_equal(memory.bytes, 0);
}

static void a_retired_slot_is_not_reused_until_it_is_recycled(void **state) {
    (void)state;
    Memory memory = {.allocator = sand_sdl_allocator()};
    Handles handles = {0};
    Issued first;
    Issued next;
    assert_false(sand_handles_live(&handles, 0, 0));
    assert_ok(sand_handles_acquire(&handles, &memory, &first.index, &first.generation));
    assert_false(HANDLE_NULL(first));
    sand_handles_retire(&handles, first.index);
    assert_false(sand_handles_live(&handles, first.index, first.generation + 1));
    assert_ok(sand_handles_acquire(&handles, &memory, &next.index, &next.generation));
    assert_int_not_equal(next.index, first.index);
    sand_handles_recycle(&handles, first.index);
    assert_ok(sand_handles_acquire(&handles, &memory, &next.index, &next.generation));
    assert_int_equal(next.index, first.index);
    sand_handles_free(&handles, &memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_is_live_until_it_is_retired_and_never_again),
        cmocka_unit_test(a_retired_slot_is_not_reused_until_it_is_recycled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
