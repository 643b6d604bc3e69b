// Files that are cut short or damaged, disks that fill, and memory that runs out.
#include "recording/chunk.h"
#include "recording/script.h"
#include "recording/suites.h"
#include "support/ledger.h"
#include "support/rig.h"

enum { FRAMES = 9 }; // Before the script's sky, which is slow to make.

static sand_Status pass_over(sand_Renderer *renderer, const sand_Frame *frame) {
    const sand_Skip far_off = sand_default_skip(SCRIPT_WIDTH, SCRIPT_HEIGHT, UINT32_MAX, SAND_LATEST);
    return sand_skip_frame(renderer, frame, &far_off);
}

// Of a tape that is not complete. It is 0 if it cannot be opened.
static uint32_t count_frames(sand_Renderer *renderer, Tape tape) {
    const sand_ReplayDesc desc = tape_desc(tape);
    sand_Replay *replay = NULL;
    const sand_Status status = sand_open_replay(renderer, &desc, &replay);
    assert_true(status == SAND_OK || (status == SAND_ERROR_BAD_DATA && strstr(sand_error_message(), "tape: ")));
    const sand_ReplayInfo info = sand_replay_info(replay);
    assert_false(info.complete);
    sand_close_replay(replay);
    SDL_CloseIO(desc.stream);
    return info.frame_count;
}

static void a_tape_cut_anywhere_has_every_frame_that_was_drawn_by_then(Rig *rig) {
    sand_Renderer *renderer = open_small_renderer(sand_default_renderer().allocator);
    Script *script = script_start(renderer, 1);
    SDL_IOStream *stream = start_tape(renderer);
    size_t ends[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        const sand_Frame frame = script_step(script);
        assert_ok(pass_over(renderer, &frame));
        ends[i] = (size_t)SDL_TellIO(stream);
    }
    const Tape tape = stop_tape(renderer, stream);
    sand_destroy_renderer(renderer);
    Random random = random_seeded(1);
    for (uint32_t whole = 0; whole <= FRAMES; whole++) {
        const size_t least = whole > 0 ? ends[whole - 1] : 0;
        const size_t most = (whole < FRAMES ? ends[whole] : tape.size) - 1;
        const size_t sizes[] = {least, least + 1, least + random_below(&random, (uint32_t)(most - least)), most};
        for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
            assert_int_equal(count_frames(rig->renderer, (Tape){tape.bytes, sizes[i]}), whole);
        }
        assert_int_equal(try_tape((Tape){tape.bytes, sizes[2]}) == SAND_OK, whole > 0);
    }
}

// As a power cut leaves a file, whose length was stored but not its last blocks.
static void a_tail_of_zeros_counts_as_a_cut(Rig *rig) {
    const Tape tape = script_tape(1, FRAMES);
    for (size_t zeros = 60; zeros < 1200; zeros += 37) {
        memset(tape.bytes + tape.size - zeros, 0, zeros);
        assert_uint_in_range(count_frames(rig->renderer, tape), 1, FRAMES);
        assert_ok(try_tape(tape));
    }
}

static void a_changed_byte_is_never_played(Rig *rig) {
    const Tape tape = script_tape(2, FRAMES);
    Random random = random_seeded(2);
    for (int round = 0; round < 40; round++) {
        uint8_t *byte = &tape.bytes[random_below(&random, (uint32_t)tape.size)];
        const uint8_t flip = (uint8_t)(1 + random_below(&random, 255));
        *byte ^= flip;
        if (try_tape(tape) == SAND_OK) {
            assert_uint_in_range(count_frames(rig->renderer, tape), 1, FRAMES);
        } else {
            assert_non_null(strstr(sand_error_message(), "tape: "));
        }
        *byte ^= flip;
    }
    tape.bytes[MAGIC_SIZE]++;
    assert_fails(try_tape(tape), SAND_ERROR_UNSUPPORTED, "version");
}

// With right checksums, so that they reach the decoder, the assets and the world.
static void mutated_calls_are_played_or_refused(Rig *rig) {
    (void)rig;
    const Tape loose = loosen_tape(script_tape(3, FRAMES));
    assert_ok(try_tape(seal_tape(loose)));
    const Tape mutant = {pool_allocate(loose.size), loose.size};
    const char *more = SDL_getenv("SAND_MUTANTS");
    Random random = random_seeded(3);
    uint32_t counts[2] = {0};
    for (int round = 0; round < (more ? SDL_atoi(more) : 200); round++) {
        memcpy(mutant.bytes, loose.bytes, loose.size);
        for (int i = 0; i <= round % 3; i++) {
            const uint32_t at = random_below(&random, (uint32_t)loose.size);
            mutant.bytes[at] = (uint8_t)(round % 2 ? random_below(&random, 256)
                                                   : mutant.bytes[at] ^ 1u << random_below(&random, 8));
        }
        counts[try_tape(seal_tape(mutant)) == SAND_OK]++;
    }
    assert_true(counts[0] > 0 && counts[1] > 0);
}

static void a_full_disk_stops_the_recording_and_not_the_game(Rig *rig) {
    const Tape whole = script_tape(1, FRAMES);
    const Tape disk = {pool_allocate(whole.size), whole.size - 700};
    sand_Renderer *renderer = open_small_renderer(sand_default_renderer().allocator);
    Script *script = script_start(renderer, 1);
    sand_RecordingDesc desc = sand_default_recording("disk");
    desc.stream = SDL_IOFromMem(disk.bytes, disk.size);
    assert_ok(sand_start_recording(renderer, &desc));
    uint32_t recorded = 0;
    for (int i = 0; i < 2 * FRAMES; i++) {
        const sand_Frame frame = script_step(script);
        assert_ok(pass_over(renderer, &frame));
        recorded += sand_recording_status(renderer) == SAND_OK;
    }
    assert_fails(sand_stop_recording(renderer), SAND_ERROR_IO, "disk: cannot write it");
    assert_ok(sand_recording_status(renderer));
    sand_destroy_renderer(renderer);
    SDL_CloseIO(desc.stream);
    assert_uint_in_range(recorded, 1, FRAMES - 1);
    assert_int_equal(count_frames(rig->renderer, disk), recorded);
    assert_ok(try_tape(disk));
}

static void starting_with_too_little_memory_fails_cleanly(Rig *rig) {
    (void)rig;
    Ledger ledger = {.refused_call = UINT64_MAX};
    sand_Renderer *renderer = open_small_renderer(ledger_allocator(&ledger));
    Script *script = script_start(renderer, 1);
    for (int i = 0; i < FRAMES; i++) {
        script_step(script);
    }
    sand_Status status = SAND_ERROR_OUT_OF_MEMORY;
    for (uint64_t refused = 0; status != SAND_OK; refused += 3) {
        assert_int_equal(status, SAND_ERROR_OUT_OF_MEMORY);
        sand_RecordingDesc desc = sand_default_recording("tape");
        desc.stream = SDL_IOFromDynamicMem();
        ledger.refused_call = ledger.calls + refused;
        status = sand_start_recording(renderer, &desc);
        status = status == SAND_OK ? sand_stop_recording(renderer) : status;
        SDL_CloseIO(desc.stream);
    }
    sand_destroy_renderer(renderer);
    assert_true(ledger.refusals > 10);
    assert_int_equal(ledger.bytes, 0);
}

static void a_replay_that_ran_out_of_memory_can_try_again(Rig *rig) {
    (void)rig;
    const sand_ReplayDesc desc = tape_desc(script_tape(1, FRAMES));
    for (uint64_t refused = 0, refusals = 1; refusals > 0; refused += 13) {
        Ledger ledger = {.refused_call = UINT64_MAX};
        sand_Renderer *renderer = open_small_renderer(ledger_allocator(&ledger));
        ledger.refused_call = ledger.calls + refused;
        sand_Replay *replay = NULL;
        sand_ReplayFrame frame;
        RETRY(sand_open_replay(renderer, &desc, &replay));
        RETRY(sand_replay_frame(replay, FRAMES - 1, SAND_SEEK_QUICK, &frame));
        assert_int_equal(sand_replay_info(replay).scenery, 1);
        refusals = ledger.refusals;
        ledger.refused_call = UINT64_MAX;
        sand_close_replay(replay);
        sand_destroy_renderer(renderer);
        assert_int_equal(ledger.bytes, 0);
    }
    SDL_CloseIO(desc.stream);
}

int test_faults(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_tape_cut_anywhere_has_every_frame_that_was_drawn_by_then),
        ON_CPU(a_tail_of_zeros_counts_as_a_cut),
        ON_CPU(a_changed_byte_is_never_played),
        ON_CPU(mutated_calls_are_played_or_refused),
        ON_CPU(a_full_disk_stops_the_recording_and_not_the_game),
        ON_CPU(starting_with_too_little_memory_fails_cleanly),
        ON_CPU(a_replay_that_ran_out_of_memory_can_try_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
