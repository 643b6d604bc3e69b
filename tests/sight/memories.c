// What players remember, against a model in which each keeps what it last saw in each cell.
#include "sight/game.h"

enum { COLUMNS = 8, ROWS = 6, PLACES = COLUMNS * ROWS, SPACING = 8, PLAYERS = 4 };

// A place holds at most one thing, and always of one sort.
typedef enum Sort { SORT_UNIT, SORT_BUILDING, SORT_SCENERY, SORT_LAMP, SORT_COUNT } Sort;

typedef struct Thing {
    uint64_t id; // 0 for nothing.
    Vec3 color;
    uint32_t hidden_from;
} Thing;

typedef struct Model {
    Random random;
    uint32_t tick;
    uint64_t last_id;
    uint32_t watchers[PLACES];
    Thing things[PLACES];
    Thing known[PLAYERS][PLACES];
} Model;

typedef struct Board {
    Game game;
    sand_Mesh tile;
    sand_Scenery scenery[PLACES];
    Thing retained[PLACES];
} Board;

static const float ghost_tint = 0.25f;

static Sort sort_of(uint32_t place) {
    return (Sort)((place + place / COLUMNS) % SORT_COUNT);
}

// The centre of a pixel.
static Vec3 position_of(uint32_t place) {
    const uint32_t row = place / COLUMNS;
    return (Vec3){(float)(place % COLUMNS * SPACING) + 4.5f, 1, (float)(row * SPACING) + 4.5f};
}

static void advance_model(Model *model) {
    Random *random = &model->random;
    model->tick++;
    for (uint32_t place = 0; place < PLACES; place++) {
        Thing *thing = &model->things[place];
        if (random_one_in(random, 3)) {
            thing->id = random_one_in(random, 3) ? 0 : (thing->id ? thing->id : ++model->last_id);
            thing->color = random_vec3(random, 0.2f, 1);
            thing->hidden_from = sort_of(place) == SORT_LAMP ? 0 : PLAYER(random_below(random, 3 * PLAYERS));
        }
        if (model->tick % 2 == 1) {
            const uint32_t chance = random_below(random, 1u << PLAYERS);
            model->watchers[place] = chance & random_below(random, 1u << PLAYERS);
        }
        for (int player = 0; player < PLAYERS; player++) {
            if (model->watchers[place] & PLAYER(player)) {
                model->known[player][place] = thing->hidden_from & PLAYER(player) ? (Thing){0} : *thing;
            }
        }
    }
}

// The ground is white, so under a lamp it takes the lamp's colour. With no sky, it is black elsewhere.
static Board start_board(Rig *rig) {
    const sand_Battlefield field = {{0, 0}, {BOARD_WIDTH, BOARD_DEPTH}, COLUMNS, ROWS, PLAYERS};
    Board board = {.game = game_start_board(rig, field)};
    sand_MaterialDesc chalk = sand_default_material();
    chalk.roughness = 1;
    game_add_ground(&board.game, chalk);
    board.tile = rig_shape(rig, shape_grid(1, 1), unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    sand_Look look = look_without_shading();
    look.ghost_tint = grey(ghost_tint);
    game_set_look(&board.game, look);
    game_see_all(&board.game, EVERYONE);
    return board;
}

static sand_Object object_of(const Board *board, uint32_t place, Thing thing) {
    static const sand_Kind kinds[] = {SAND_KIND_UNIT, SAND_KIND_BUILDING, SAND_KIND_SCENERY};
    sand_Object object = piece_at(board->tile, thing.id, kinds[sort_of(place)], SAND_NO_PLAYER, position_of(place));
    object.scale = grey(2);
    object.rotation = sand_yaw(360 * thing.color.x);
    object.tint = thing.color;
    object.hidden_from = thing.hidden_from;
    return object;
}

static sand_Light lamp_of(uint32_t place, Thing thing) {
    sand_Light light = sand_default_light();
    light.position = position_of(place);
    light.color = thing.color;
    light.intensity = PI;
    light.range = 4;
    light.visibility = SAND_SHOW_REMEMBERED;
    return light;
}

static void retain(Board *board, uint32_t place, Thing thing) {
    Rig *rig = board->game.rig;
    const Thing old = board->retained[place];
    const sand_Object object = object_of(board, place, thing);
    if (old.id == 0 && thing.id != 0) {
        board->scenery[place] = rig_add(rig, object);
    } else if (old.id != 0 && thing.id == 0) {
        assert_ok(sand_remove_scenery(rig->renderer, board->scenery[place]));
        board->scenery[place] = (sand_Scenery){0};
    } else if (old.id != 0 && old.color.x != thing.color.x) {
        assert_ok(sand_update_scenery(rig->renderer, board->scenery[place], &object));
    }
    board->retained[place] = thing;
}

static void submit_model(Board *board, const Model *model, bool with_grid) {
    sand_Object objects[PLACES];
    sand_Light lights[PLACES];
    uint32_t object_count = 0;
    uint32_t light_count = 0;
    for (uint32_t place = 0; place < PLACES; place++) {
        const Thing thing = model->things[place];
        board->game.visible[place] = model->watchers[place];
        if (sort_of(place) == SORT_SCENERY) {
            retain(board, place, thing);
        } else if (thing.id != 0 && sort_of(place) == SORT_LAMP) {
            lights[light_count++] = lamp_of(place, thing);
        } else if (thing.id != 0) {
            objects[object_count++] = object_of(board, place, thing);
        }
    }
    (with_grid ? game_commit : game_tick)(&board->game, model->tick, objects, object_count);
    rig_set_lights(board->game.rig, lights, light_count);
}

static Vec3 expected_color(const Model *model, int32_t viewer, uint32_t place) {
    const bool seen = viewer == SAND_SPECTATOR || (model->watchers[place] & PLAYER(viewer));
    const Thing thing = viewer == SAND_SPECTATOR ? model->things[place] : model->known[viewer][place];
    const float share[SORT_COUNT] = {seen ? 1.0f : 0.0f, seen ? 1.0f : ghost_tint, 1, 0.96f};
    return vec3_scale(thing.color, thing.id != 0 ? share[sort_of(place)] : 0);
}

static void assert_matches_model(const Board *board, const Model *model) {
    for (int32_t player = 0; player <= PLAYERS; player++) {
        const int32_t viewer = player < PLAYERS ? player : SAND_SPECTATOR;
        const Image image = game_render(&board->game, viewer, SAND_LATEST);
        for (uint32_t place = 0; place < PLACES; place++) {
            const Vec3 position = position_of(place);
            assert_radiance(image, (uint32_t)position.x, (uint32_t)position.z, expected_color(model, viewer, place),
                            2);
        }
    }
}

static void play(Board *board, Model *model) {
    advance_model(model);
    submit_model(board, model, model->tick % 2 == 1);
}

static void each_player_sees_what_it_last_saw(Rig *rig) {
    Model model = {.random = random_seeded(rig_backend(rig))};
    Board board = start_board(rig);
    submit_model(&board, &model, true);
    while (model.tick < 24) {
        play(&board, &model);
        assert_matches_model(&board, &model);
    }
}

// As a host would: meshes and scenery are stored by its own names for them.
static void transfer_memories(const Board *from, const Board *to) {
    sand_Memories memories;
    assert_ok(sand_save_memories(from->game.rig->renderer, &memories));
    assert_true(memories.ghost_count > 0 && memories.scenery_count > 0 && memories.light_count > 0);
    sand_Ghost *ghosts = POOL_ARRAY(sand_Ghost, memories.ghost_count);
    for (uint32_t i = 0; i < memories.ghost_count; i++) {
        ghosts[i] = memories.ghosts[memories.ghost_count - 1 - i];
        ghosts[i].object.mesh = to->tile;
    }
    sand_SceneryMemory *scenery = POOL_ARRAY(sand_SceneryMemory, memories.scenery_count);
    for (uint32_t i = 0; i < memories.scenery_count; i++) {
        const sand_SceneryMemory *saved = &memories.scenery[i];
        scenery[i] = *saved;
        scenery[i].object.mesh = saved->object.mesh.generation != 0 ? to->tile : (sand_Mesh){0};
        for (uint32_t place = 0; place < PLACES; place++) {
            if (memcmp(&saved->scenery, &from->scenery[place], sizeof(sand_Scenery)) == 0 &&
                saved->scenery.generation != 0) {
                scenery[i].scenery = to->scenery[place];
            }
        }
    }
    memories.ghosts = ghosts;
    memories.scenery = scenery;
    assert_ok(sand_restore_memories(to->game.rig->renderer, &memories));
}

static void a_loaded_game_goes_on_with_the_same_bytes(Rig *rig) {
    Model model = {.random = random_seeded(5)};
    Board board = start_board(rig);
    submit_model(&board, &model, true);
    while (model.tick < 12) {
        play(&board, &model);
    }
    Board loaded = start_board(rig_open(rig_backend(rig)));
    submit_model(&loaded, &model, true);
    assert_images_differ(rig_render(loaded.game.rig), rig_render(rig));
    transfer_memories(&board, &loaded);
    while (model.tick < 18) {
        for (int32_t viewer = 0; viewer < PLAYERS; viewer++) {
            name_case("tick %u, viewer %d", model.tick, viewer);
            assert_images_equal(game_render(&loaded.game, viewer, SAND_LATEST),
                                game_render(&board.game, viewer, SAND_LATEST));
        }
        play(&board, &model);
        submit_model(&loaded, &model, model.tick % 2 == 1);
    }
    assert_matches_model(&loaded, &model);
}

static uint32_t objects_shown(const Game *game) {
    rig_render(game->rig);
    return sand_stats(game->rig->renderer).objects - 1;
}

static void see_only(Game *game, uint32_t place) {
    game_blind(game, EVERYONE);
    game->visible[place] = PLAYER(0);
}

static void a_building_seen_elsewhere_leaves_no_ghost(Rig *rig) {
    Board board = start_board(rig);
    sand_Object building = piece_at(board.tile, 1, SAND_KIND_BUILDING, 1, position_of(0));
    for (uint32_t place = 0; place < 4; place++) {
        building.position = position_of(place);
        see_only(&board.game, place);
        game_commit(&board.game, place, &building, 1);
        assert_int_equal(objects_shown(&board.game), 1);
    }
    // Upgraded and captured in the fog, it is now large enough to be seen from the next cell.
    see_only(&board.game, 4);
    game_commit(&board.game, 4, &building, 1);
    building.mesh = rig_shape(rig, shape_box(), sand_default_material());
    building.player = 2;
    building.footprint = 6;
    game_commit(&board.game, 5, &building, 1);
    assert_int_equal(objects_shown(&board.game), 1);
}

static void a_rewind_or_a_new_game_forgets_ghosts(Rig *rig) {
    Board board = start_board(rig);
    const sand_Object buildings[2] = {piece_at(board.tile, 1, SAND_KIND_BUILDING, 1, position_of(0)),
                                      piece_at(board.tile, 2, SAND_KIND_BUILDING, 1, position_of(1))};
    for (uint32_t place = 0; place < 3; place++) {
        see_only(&board.game, place);
        game_commit(&board.game, 10 * place, buildings, 2);
    }
    assert_int_equal(objects_shown(&board.game), 2);
    game_commit(&board.game, 5, buildings, 2);
    assert_int_equal(objects_shown(&board.game), 1);
    assert_ok(sand_set_battlefield(rig->renderer, &board.game.field));
    game_commit(&board.game, 30, buildings, 2);
    assert_int_equal(objects_shown(&board.game), 0);
}

static void only_unowned_starting_scenery_is_public(Rig *rig) {
    Board board = start_board(rig);
    sand_Object always = piece_at(board.tile, 0, SAND_KIND_BUILDING, 1, position_of(3));
    always.visibility = SAND_SHOW_ALWAYS;
    rig_add(rig, piece_at(board.tile, 0, SAND_KIND_SCENERY, SAND_NO_PLAYER, position_of(0)));
    rig_add(rig, piece_at(board.tile, 0, SAND_KIND_BUILDING, 1, position_of(1)));
    assert_int_equal(objects_shown(&board.game), 1);
    game_blind(&board.game, EVERYONE);
    game_commit(&board.game, 0, NULL, 0);
    rig_add(rig, piece_at(board.tile, 0, SAND_KIND_SCENERY, SAND_NO_PLAYER, position_of(2)));
    game_commit(&board.game, 1, NULL, 0);
    assert_int_equal(objects_shown(&board.game), 1);
    rig_add(rig, always);
    assert_int_equal(objects_shown(&board.game), 2);
}

// Each view is compared with a renderer that draws nothing else, while the fog is easing.
static void views_do_not_disturb_each_other(Rig *rig) {
    Model model = {.random = random_seeded(9)};
    Board boards[3] = {start_board(rig), start_board(rig_open(rig_backend(rig))),
                       start_board(rig_open(rig_backend(rig)))};
    sand_Look look = sand_default_look();
    look.fog.ease_seconds = 3;
    sand_View views[2] = {{0}};
    assert_ok(sand_create_view(rig->renderer, &views[1]));
    while (model.tick < 8) {
        advance_model(&model);
        for (int i = 0; i < 3; i++) {
            game_set_look(&boards[i].game, look);
            submit_model(&boards[i], &model, model.tick % 2 == 1);
        }
        for (int32_t viewer = 0; viewer < 2; viewer++) {
            const Game *alone = &boards[1 + viewer].game;
            const double time = model.tick - 0.5 * viewer;
            rig->frame.view = views[viewer];
            rig->width = alone->rig->width = viewer ? 40 : BOARD_WIDTH;
            assert_images_equal(game_render(&boards[0].game, viewer, time), game_render(alone, viewer, time));
        }
    }
    assert_ok(sand_destroy_view(rig->renderer, views[1]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(each_player_sees_what_it_last_saw),         ON_BOTH(a_loaded_game_goes_on_with_the_same_bytes),
        ON_BOTH(a_building_seen_elsewhere_leaves_no_ghost), ON_BOTH(a_rewind_or_a_new_game_forgets_ghosts),
        ON_BOTH(only_unowned_starting_scenery_is_public),   ON_BOTH(views_do_not_disturb_each_other),
    };
    return RUN_RIG_TESTS(tests);
}
