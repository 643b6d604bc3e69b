// A replay's pictures, held against those that the game itself drew.
#include "recording/script.h"
#include "recording/suites.h"
#include "support/rig.h"

typedef struct Match {
    Image pictures[SCRIPT_FRAMES];
    Tape tape;
} Match;

typedef struct Cinema {
    sand_Renderer *renderer;
    sand_ReplayDesc desc;
    sand_Replay *replay;
} Cinema;

static sand_Renderer *new_renderer(sand_Backend backend) {
    return rig_open_new(rig_renderer_desc(backend))->renderer;
}

static Image draw(sand_Renderer *renderer, const sand_Frame *frame, uint32_t width, uint32_t height) {
    const Image image = image_create(width, height);
    assert_ok(sand_render_pixels(renderer, frame, &image));
    return image;
}

// Recording starts before frame `first`.
static Match play_match(int32_t viewer, uint32_t first) {
    sand_Renderer *renderer = new_renderer(SAND_BACKEND_CPU);
    Script *script = script_start(renderer, 3);
    script->viewer = viewer;
    Match match;
    SDL_IOStream *stream = NULL;
    for (uint32_t i = 0; i < SCRIPT_FRAMES; i++) {
        stream = i == first ? start_tape(renderer) : stream;
        const sand_Frame frame = script_step(script);
        match.pictures[i] = draw(renderer, &frame, SCRIPT_WIDTH, SCRIPT_HEIGHT);
    }
    match.tape = stop_tape(renderer, stream);
    return match;
}

static Cinema open_cinema(sand_Backend backend, sand_ReplayDesc desc) {
    Cinema cinema = {new_renderer(backend), desc, NULL};
    assert_ok(sand_open_replay(cinema.renderer, &desc, &cinema.replay));
    return cinema;
}

static void close_cinema(Cinema cinema) {
    sand_close_replay(cinema.replay);
    SDL_CloseIO(cinema.desc.stream);
}

static Image show(Cinema cinema, uint32_t number, sand_Seek seek) {
    name_case("frame %u", number);
    sand_ReplayFrame played;
    assert_ok(sand_replay_frame(cinema.replay, number, seek, &played));
    return draw(cinema.renderer, &played.frame, played.width, played.height);
}

static void every_frame_is_as_the_game_drew_it_in_any_order(Rig *rig) {
    (void)rig;
    const Match match = play_match(0, 0);
    const Cinema cinema = open_cinema(SAND_BACKEND_CPU, tape_desc(match.tape));
    assert_int_equal(sand_replay_info(cinema.replay).frame_count, SCRIPT_FRAMES);
    for (uint32_t i = 0; i < SCRIPT_FRAMES; i++) {
        assert_images_equal(show(cinema, i, SAND_SEEK_EXACT), match.pictures[i]);
    }
    for (uint32_t i = SCRIPT_FRAMES; i-- > 0;) {
        assert_images_equal(show(cinema, i, SAND_SEEK_EXACT), match.pictures[i]);
    }
    // So there was easing to restore.
    assert_images_differ(show(cinema, 12, SAND_SEEK_QUICK), match.pictures[12]);
    close_cinema(cinema);
}

static void the_gpu_plays_what_the_cpu_recorded(Rig *rig) {
    const Match match = play_match(0, 0);
    const Cinema cinema = open_cinema(rig_backend(rig), tape_desc(match.tape));
    assert_images_agree(show(cinema, 19, SAND_SEEK_EXACT), match.pictures[19], BATTLE_PSNR);
    close_cinema(cinema);
}

static void a_stored_recording_of_version_1_still_plays(Rig *rig) {
    const Match match = play_match(0, 0);
    const Cinema cinema = open_cinema(rig_backend(rig), sand_default_replay(STORED_FOLDER "match-1.sandrec"));
    assert_true(sand_replay_info(cinema.replay).complete);
    for (uint32_t i = 0; i < SCRIPT_FRAMES; i++) {
        assert_images_agree(show(cinema, i, SAND_SEEK_EXACT), match.pictures[i], MODEL_PSNR);
    }
    sand_close_replay(cinema.replay);
}

static void set_viewer(void *user, sand_ReplayFrame *frame) {
    frame->frame.viewer = *(const int32_t *)user;
}

static void another_viewer_sees_what_it_would_have_in_the_game(Rig *rig) {
    (void)rig;
    const Match recorded = play_match(0, 0);
    int32_t viewers[] = {1, SAND_SPECTATOR};
    for (size_t i = 0; i < SDL_arraysize(viewers); i++) {
        const Match own = play_match(viewers[i], 0);
        sand_ReplayDesc desc = tape_desc(recorded.tape);
        desc.adjust = set_viewer;
        desc.user = &viewers[i];
        const Cinema cinema = open_cinema(SAND_BACKEND_CPU, desc);
        for (uint32_t number = 4; number < SCRIPT_FRAMES; number += 5) {
            assert_images_differ(own.pictures[number], recorded.pictures[number]);
            assert_images_equal(show(cinema, number, SAND_SEEK_EXACT), own.pictures[number]);
        }
        close_cinema(cinema);
    }
}

// Both are left to come to rest, since easing is not carried over.
static void a_recording_that_starts_late_has_the_world_and_its_memories(Rig *rig) {
    (void)rig;
    for (uint32_t first = 1; first < SCRIPT_FRAMES; first += 3) {
        name_case("from frame %u", first);
        sand_Renderer *renderer = open_small_renderer(sand_default_renderer().allocator);
        Script *script = script_start(renderer, first);
        script->viewer = (int32_t)(first % 2);
        sand_Frame frame = sand_default_frame();
        for (uint32_t i = 0; i < first; i++) {
            frame = script_step(script);
        }
        SDL_IOStream *stream = start_tape(renderer);
        frame.time += 0.1;
        const Image expected = draw(renderer, &frame, SCRIPT_WIDTH, SCRIPT_HEIGHT);
        const Cinema cinema = open_cinema(SAND_BACKEND_CPU, tape_desc(stop_tape(renderer, stream)));
        sand_destroy_renderer(renderer);
        assert_images_equal(show(cinema, 0, SAND_SEEK_EXACT), expected);
        close_cinema(cinema);
    }
}

static void a_material_from_before_keeps_a_texture_that_is_destroyed_since(Rig *rig) {
    sand_MaterialDesc desc = sand_default_material();
    desc.maps[SAND_MAP_BASE_COLOR].texture =
        rig_texture(rig, texture_solid((Texel){255, 0, 0, 255}, SAND_COLOR_SRGB));
    const sand_MeshPart part = shape_part(shape_box(), rig_material(rig, desc));
    SDL_IOStream *stream = start_tape(rig->renderer);
    assert_ok(sand_destroy_texture(rig->renderer, desc.maps[SAND_MAP_BASE_COLOR].texture));
    rig_add(rig, object_at(rig_parts(rig, &part, 1), (Vec3){0}, (Vec3){8, 8, 8}));
    const Image expected = rig_render(rig);
    const Cinema cinema = open_cinema(SAND_BACKEND_CPU, tape_desc(stop_tape(rig->renderer, stream)));
    assert_images_equal(show(cinema, 0, SAND_SEEK_EXACT), expected);
    close_cinema(cinema);
}

static void each_view_is_a_track_and_the_largest_is_the_main_one(Rig *rig) {
    (void)rig;
    sand_Renderer *renderer = new_renderer(SAND_BACKEND_CPU);
    Script *script = script_start(renderer, 4);
    SDL_IOStream *stream = start_tape(renderer);
    sand_View inset;
    assert_ok(sand_create_view(renderer, &inset));
    Image last[2];
    for (int i = 0; i < 8; i++) {
        const sand_Frame frame = script_step(script);
        sand_Frame other = frame;
        other.view = inset;
        other.viewer = 1;
        other.minimap.area = (sand_Area){0};
        last[0] = draw(renderer, &other, 24, 24);
        last[1] = draw(renderer, &frame, SCRIPT_WIDTH, SCRIPT_HEIGHT);
    }
    const Tape tape = stop_tape(renderer, stream);
    for (uint32_t track = 0; track < 2; track++) {
        sand_ReplayDesc desc = tape_desc(tape);
        desc.track = track == 0 ? 0 : SAND_MAIN_TRACK;
        const Cinema cinema = open_cinema(SAND_BACKEND_CPU, desc);
        assert_int_equal(sand_replay_info(cinema.replay).track_count, 2);
        assert_images_equal(show(cinema, 7, SAND_SEEK_EXACT), last[track]);
        close_cinema(cinema);
    }
}

int test_playing(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(every_frame_is_as_the_game_drew_it_in_any_order),
        ON_GPU(the_gpu_plays_what_the_cpu_recorded),
        ON_CPU(a_stored_recording_of_version_1_still_plays),
        ON_CPU(another_viewer_sees_what_it_would_have_in_the_game),
        ON_CPU(a_recording_that_starts_late_has_the_world_and_its_memories),
        ON_CPU(a_material_from_before_keeps_a_texture_that_is_destroyed_since),
        ON_CPU(each_view_is_a_track_and_the_largest_is_the_main_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
