// Bad input and a lack of memory, in a game with fog: a failed call changes nothing, and so reveals nothing.
#include "sight/game.h"
#include "support/ledger.h"

enum { PLAYERS = 3, OBJECTS = 6 };

typedef struct Scene {
    Game game;
    sand_Object objects[OBJECTS]; // From west to east, with falling ids.
} Scene;

static Scene set_scene(Rig *rig) {
    sand_Battlefield field = board_field();
    field.player_count = PLAYERS;
    Scene scene = {.game = game_start_board(rig, field)};
    game_add_ground(&scene.game, unlit_material((Vec4){0.2f, 0.4f, 0.1f, 1}, SAND_ALPHA_OPAQUE));
    const sand_Mesh box = rig_shape(rig, shape_box(), unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    for (uint32_t i = 0; i < OBJECTS; i++) {
        const sand_Kind kind = i % 2 ? SAND_KIND_BUILDING : SAND_KIND_UNIT;
        scene.objects[i] = piece_at(box, OBJECTS - i, kind, 1, (Vec3){6 + 10 * (float)i, 1, 30});
        scene.objects[i].scale = grey(2);
        scene.objects[i].health = 0.5f;
    }
    game_see_all(&scene.game, EVERYONE);
    rig->frame.minimap.area = (sand_Area){0, 0, 20, 16};
    return scene;
}

static void see_half(Game *game, bool east) {
    game_blind(game, PLAYER(0));
    game_see(game, PLAYER(0), (Vec2){east ? 32 : 0, 0}, (Vec2){east ? 64 : 32, 48});
}

static sand_Status submit(const Scene *scene, double time, const sand_Sight *sight) {
    const sand_Snapshot snapshot = snapshot_of(time, scene->objects, OBJECTS, sight);
    return sand_submit(scene->game.rig->renderer, &snapshot);
}

// Each bad snapshot comes with a grid that would show everything.
static void a_bad_snapshot_is_named_and_reveals_nothing(Rig *rig) {
    Scene scene = set_scene(rig);
    see_half(&scene.game, false);
    game_commit(&scene.game, 5, scene.objects, OBJECTS);
    const Image before = rig_render(rig);
    game_see_all(&scene.game, EVERYONE);
    const sand_Sight sight = game_sight(&scene.game);

    assert_fails(submit(&scene, 6, &(sand_Sight){12, 16, sight.visible, sight.explored}), SAND_ERROR_GRID_SIZE,
                 "is 12x16, but the battlefield's is 16x12");
    assert_fails(submit(&scene, 6, &(sand_Sight){0}), SAND_ERROR_GRID_SIZE, "0x0");
    assert_fails(submit(&scene, 6, &(sand_Sight){16, 12, sight.visible, NULL}), SAND_ERROR_INVALID_ARGUMENT,
                 "null");
    assert_fails(submit(&scene, 4, NULL), SAND_ERROR_INVALID_ARGUMENT, "back in time");
    assert_fails(submit(&scene, NAN, &sight), SAND_ERROR_INVALID_ARGUMENT, "time");
    const int32_t strangers[] = {PLAYERS, SAND_SPECTATOR, 256, INT32_MIN};
    for (size_t i = 0; i < SDL_arraysize(strangers); i++) {
        scene.objects[4].player = strangers[i];
        assert_fails(submit(&scene, 6, &sight), SAND_ERROR_UNKNOWN_PLAYER, "object 4 (id 2)");
        sand_Scenery scenery;
        assert_fails(sand_add_scenery(rig->renderer, &scene.objects[4], &scenery), SAND_ERROR_UNKNOWN_PLAYER,
                     "player");
    }
    scene.objects[4].player = 1;
    scene.objects[4].id = scene.objects[0].id;
    assert_fails(submit(&scene, 6, &sight), SAND_ERROR_DUPLICATE_ID, "objects 0 and 4 both have id 6");
    scene.objects[4].id = 2;

    assert_images_equal(rig_render(rig), before);
    assert_false(sand_is_visible(rig->renderer, 0, scene.objects[4].position));
    assert_fails(submit(&scene, 6, NULL), SAND_ERROR_INVALID_ARGUMENT, "last sight grid was refused");
    assert_images_equal(rig_render(rig), before);
    assert_ok(submit(&scene, 7, &sight));
    assert_ok(submit(&scene, 8, NULL));
    assert_images_differ(rig_render(rig), before);
}

static void a_player_sees_nothing_until_a_grid_is_accepted(Rig *rig) {
    const Scene scene = set_scene(rig);
    rig->frame.minimap.area = (sand_Area){0};
    assert_fails(submit(&scene, 0, &(sand_Sight){8, 8, scene.game.visible, scene.game.explored}),
                 SAND_ERROR_GRID_SIZE, "8x8");
    assert_ok(submit(&scene, 1, NULL));
    assert_int_equal(image_lit_pixels(rig_render(rig)), 0);
    assert_int_equal(sand_stats(rig->renderer).objects, 1);
}

static void an_unknown_or_forgotten_viewer_gets_no_picture(Rig *rig) {
    const Scene scene = set_scene(rig);
    game_commit(&scene.game, 0, scene.objects, OBJECTS);
    const Image image = image_create(BOARD_WIDTH, BOARD_DEPTH);
    const int32_t viewers[] = {sand_default_frame().viewer, PLAYERS, 32, -3, INT32_MIN};
    for (size_t i = 0; i < SDL_arraysize(viewers); i++) {
        rig->frame.viewer = viewers[i];
        assert_fails(sand_render_pixels(rig->renderer, &rig->frame, &image), SAND_ERROR_UNKNOWN_PLAYER, "viewer");
        assert_fails(sand_render_minimap_pixels(rig->renderer, &rig->frame, &image), SAND_ERROR_UNKNOWN_PLAYER,
                     "viewer");
    }
    assert_int_equal(image_lit_pixels(image), 0);
}

static void bad_fields_circles_and_memories_change_nothing(Rig *rig) {
    Scene scene = set_scene(rig);
    Game *game = &scene.game;
    assert_fails(sand_restore_memories(rig->renderer, &(sand_Memories){0}), SAND_ERROR_INVALID_ARGUMENT, "first");
    game_commit(game, 0, scene.objects, OBJECTS);
    see_half(game, false);
    game_commit(game, 1, scene.objects, OBJECTS);
    rig_add(rig, piece_at(scene.objects[0].mesh, 0, SAND_KIND_BUILDING, 2, (Vec3){50, 1, 10}));
    const Image before = rig_render(rig);

    const sand_Battlefield too_fine = {{0, 0}, {1, 1}, SAND_MAX_GRID_SIZE + 1, 1, PLAYERS};
    const sand_Battlefield too_few = {{0, 0}, {1, 1}, 1, 1, 2};
    assert_fails(sand_set_battlefield(rig->renderer, &too_fine), SAND_ERROR_GRID_SIZE, "4097x1");
    assert_fails(sand_set_battlefield(rig->renderer, &too_few), SAND_ERROR_UNKNOWN_PLAYER, "player 2");
    const sand_Ghost ghost = {scene.objects[1], PLAYER(PLAYERS), 0};
    assert_fails(sand_restore_memories(rig->renderer, &(sand_Memories){.ghosts = &ghost, .ghost_count = 1}),
                 SAND_ERROR_UNKNOWN_PLAYER, "ghost 0");
    sand_SightCircle circles[2] = {{{32, 24}, 100, 0}, {{0, 0}, 1, PLAYERS}};
    assert_fails(sand_stamp_sight(&game->field, circles, 2, game->visible, game->explored),
                 SAND_ERROR_UNKNOWN_PLAYER, "circle 1");
    circles[1] = (sand_SightCircle){{0, 0}, NAN, 0};
    assert_fails(sand_stamp_sight(&game->field, circles, 2, game->visible, game->explored),
                 SAND_ERROR_INVALID_ARGUMENT, "circle 1");
    game_commit(game, 2, scene.objects, OBJECTS);
    assert_images_equal(rig_render(rig), before);
}

static bool must_retry(sand_Status status) {
    if (status != SAND_ERROR_OUT_OF_MEMORY) {
        assert_ok(status);
    }
    return status != SAND_OK;
}

#define PERSIST(call)                                                                                              \
    while (must_retry(call)) {                                                                                     \
    }

// One tick of a game in which sight swings from side to side, and a rock and a lamp change in the east.
static void play_tick(Scene *scene, sand_Scenery rock, int tick, Image image) {
    Rig *rig = scene->game.rig;
    sand_Object shape = object_at(scene->objects[0].mesh, (Vec3){50, 1, 10}, grey(1 + (float)(tick % 3)));
    shape.kind = SAND_KIND_SCENERY;
    sand_Light lamp = sand_default_light();
    lamp.position = (Vec3){50, 2 + (float)(tick % 3), 20};
    lamp.visibility = SAND_SHOW_REMEMBERED;
    see_half(&scene->game, tick % 4 < 2);
    const sand_Sight sight = game_sight(&scene->game);
    PERSIST(sand_update_scenery(rig->renderer, rock, &shape));
    PERSIST(submit(scene, 0.1 * tick, tick % 2 ? NULL : &sight));
    PERSIST(sand_set_lights(rig->renderer, &lamp, 1));
    rig->frame.time = 0.1 * tick - 0.05;
    PERSIST(sand_render_pixels(rig->renderer, &rig->frame, &image));
}

enum { TICKS = 5 };

// Returns its frames, one above the other. Calls count from the view's creation, and periodic refusals from after
// it.
static Image play_game(sand_Backend backend, Ledger *ledger, uint64_t first_refused, uint64_t period) {
    *ledger = (Ledger){.refused_call = UINT64_MAX};
    sand_RendererDesc desc = rig_renderer_desc(backend);
    desc.allocator = ledger_allocator(ledger);
    desc.threads = 1;
    Rig rig = {.frame = sand_default_frame()};
    assert_ok(sand_create_renderer(&desc, &rig.renderer));
    rig_set_quality(&rig, rig_default_quality());
    Scene scene = set_scene(&rig);
    *ledger = (Ledger){.refused_call = first_refused};

    const Image frames = image_create(BOARD_WIDTH, TICKS * BOARD_DEPTH);
    sand_Scenery rock;
    sand_Memories memories;
    PERSIST(sand_create_view(rig.renderer, &rig.frame.view));
    if (period > 0) {
        // Uploading a mesh needs several blocks at once, and would never get them.
        const sand_Frame first = sand_default_frame();
        assert_ok(sand_render_pixels(rig.renderer, &first, &frames));
        *ledger = (Ledger){.period = period};
    }
    PERSIST(sand_add_scenery(rig.renderer, &scene.objects[0], &rock));
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        play_tick(&scene, rock, (int)tick,
                  sand_default_pixels(image_pixel(frames, 0, tick * BOARD_DEPTH), BOARD_WIDTH, BOARD_DEPTH));
        if (tick == 2) {
            PERSIST(sand_save_memories(rig.renderer, &memories));
            PERSIST(sand_restore_memories(rig.renderer, &memories));
        }
    }
    sand_destroy_renderer(rig.renderer);
    return frames;
}

static void any_one_allocation_may_fail(Rig *rig) {
    Ledger ledger;
    const Image expected = play_game(rig_backend(rig), &ledger, UINT64_MAX, 0);
    const uint64_t calls = ledger.calls;
    assert_true(calls > 30);
    for (uint64_t call = 0; call < calls; call++) {
        name_case("allocation %d", (int)call);
        assert_images_equal(play_game(rig_backend(rig), &ledger, call, 0), expected);
        assert_int_equal(ledger.refusals, 1);
    }
}

// A GPU renderer is too slow to create for each allocation, so one meets a refusal at every one of them.
static void each_allocation_may_fail_in_turn(Rig *rig) {
    Ledger ledger;
    const Image expected = play_game(rig_backend(rig), &ledger, UINT64_MAX, 0);
    assert_images_equal(play_game(rig_backend(rig), &ledger, 0, 2), expected);
    assert_true(ledger.refusals > 30);
}

// The game repeats every 12 ticks.
static void a_steady_game_allocates_nothing(Rig *rig) {
    Scene scene = set_scene(rig);
    const sand_Scenery rock = rig_add(rig, scene.objects[0]);
    const Image image = image_create(BOARD_WIDTH, BOARD_DEPTH);
    sand_Stats warm = {0};
    for (int tick = 0; tick < 60; tick++) {
        play_tick(&scene, rock, tick, image);
        warm = tick <= 12 ? sand_stats(rig->renderer) : warm;
        assert_int_equal(sand_stats(rig->renderer).allocations, warm.allocations);
        assert_int_equal(sand_stats(rig->renderer).gpu_bytes, warm.gpu_bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_bad_snapshot_is_named_and_reveals_nothing),
        ON_BOTH(a_player_sees_nothing_until_a_grid_is_accepted),
        ON_BOTH(an_unknown_or_forgotten_viewer_gets_no_picture),
        ON_BOTH(bad_fields_circles_and_memories_change_nothing),
        ON_CPU(any_one_allocation_may_fail),
        ON_GPU(each_allocation_may_fail_in_turn),
        ON_BOTH(a_steady_game_allocates_nothing),
    };
    return RUN_RIG_TESTS(tests);
}
