// The shading of the fog, against the formulas in sandtable/look.h worked out in doubles.
#include "sight/game.h"

static const Vec3 soil = {0.8f, 0.5f, 0.2f};

static Game start_on_soil(Rig *rig, sand_Battlefield field) {
    const Game game = game_start_board(rig, field);
    game_add_ground(&game, unlit_material(vec4_from(soil, 1), SAND_ALPHA_OPAQUE));
    return game;
}

static Vec3 fogged(Vec3 radiance, const sand_FogLook *look, double visible, double explored) {
    const float brightness = float_mix(look->explored_brightness * (float)explored, 1, (float)visible);
    const float saturation = float_mix(look->explored_saturation, 1, (float)visible);
    const Vec3 luminance = grey(vec3_dot(radiance, (Vec3){0.2126f, 0.7152f, 0.0722f}));
    return vec3_scale(vec3_mix(luminance, radiance, saturation), brightness * brightness);
}

static double cell_value(const Game *game, const uint32_t *cells, uint32_t players, int column, int row) {
    const size_t x = (size_t)SDL_clamp(column, 0, (int)game->field.columns - 1);
    const size_t z = (size_t)SDL_clamp(row, 0, (int)game->field.rows - 1);
    return (cells[z * game->field.columns + x] & players) != 0;
}

static double blurred_value(const Game *game, const uint32_t *cells, uint32_t players, int column, int row) {
    double sum = 0;
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            sum +=
                (across ? 1 : 2) * (down ? 1 : 2) * cell_value(game, cells, players, column + across, row + down);
        }
    }
    return sum / 16;
}

static double sample(const Game *game, const uint32_t *cells, uint32_t players, bool blur, uint32_t x, uint32_t z) {
    const double u = fmin(fmax((x + 0.5) / BOARD_WIDTH * game->field.columns - 0.5, 0), game->field.columns - 1);
    const double v = fmin(fmax((z + 0.5) / BOARD_DEPTH * game->field.rows - 0.5, 0), game->field.rows - 1);
    double sum = 0;
    for (int row = (int)v; row <= (int)v + 1; row++) {
        for (int column = (int)u; column <= (int)u + 1; column++) {
            const double weight = (1 - fabs(u - column)) * (1 - fabs(v - row));
            sum += weight * (blur ? blurred_value : cell_value)(game, cells, players, column, row);
        }
    }
    return sum;
}

static void assert_fog(const Game *game, Image image, const sand_FogLook *look, uint32_t players) {
    for (uint32_t z = 0; z < BOARD_DEPTH; z++) {
        for (uint32_t x = 0; x < BOARD_WIDTH; x++) {
            const double visible = sample(game, game->visible, players, look->blur, x, z);
            const double explored = sample(game, game->explored, players, look->blur, x, z);
            assert_radiance(image, x, z, fogged(soil, look, visible, explored), 1.25);
        }
    }
}

static void scatter_sight(Game *game, uint32_t seed) {
    Random random = random_seeded(seed);
    for (size_t cell = 0; cell < game_cell_count(game); cell++) {
        const uint32_t chance = SDL_rand_bits_r(&random.state);
        game->explored[cell] = SDL_rand_bits_r(&random.state);
        game->visible[cell] = game->explored[cell] & chance;
    }
}

static void unexplored_is_black_explored_is_dim_and_visible_is_untouched(Rig *rig) {
    Game game = game_start(rig, sand_default_battlefield());
    sand_MaterialDesc material = sand_default_material();
    material.base_color = vec4_from(vec3_scale(soil, 0.25f), 1);
    material.emissive = grey(0.01f);
    game_add_ground(&game, material);
    rig_look(rig, (Vec3){0, 40, 10}, (Vec3){0});
    const Image clear = game_render(&game, SAND_NO_PLAYER, SAND_LATEST);
    const Image black = image_create(rig->width, rig->height);
    for (uint32_t i = 0; i < rig->width * rig->height; i++) {
        black.data[4 * i + 3] = 255;
    }
    assert_images_equal(game_render(&game, 0, SAND_LATEST), black);
    game_see_all(&game, PLAYER(1) | PLAYER(2));
    game_blind(&game, PLAYER(2));
    game_commit(&game, 0, NULL, 0);
    assert_images_equal(game_render(&game, 0, SAND_LATEST), black);
    assert_images_equal(game_render(&game, 1, SAND_LATEST), clear);
    assert_images_equal(game_render(&game, SAND_SPECTATOR, SAND_LATEST), clear);

    const uint8_t *seen = image_pixel(clear, 64, 48);
    const uint8_t *dim = image_pixel(game_render(&game, 2, SAND_LATEST), 64, 48);
    assert_int_in_range(100 * dim[1] / seen[1], 30, 50);
    assert_true((dim[0] - dim[2]) * seen[0] < (seen[0] - seen[2]) * dim[0]);
}

static void fog_is_bilinear_and_blurred_on_grids_of_any_shape(Rig *rig) {
    static const uint32_t sizes[][2] = {{16, 12}, {5, 31}, {1, 1}, {1, 7}, {9, 1}, {200, 130}};
    for (uint32_t i = 0; i < SDL_arraysize(sizes); i++) {
        sand_Battlefield field = board_field();
        field.columns = sizes[i][0];
        field.rows = sizes[i][1];
        rig_reset(rig);
        Game game = start_on_soil(rig, field);
        scatter_sight(&game, i);
        game_commit(&game, 0, NULL, 0);
        sand_Look look = sand_default_look();
        for (int blur = 0; blur < 2; blur++) {
            look.fog.blur = blur;
            look.fog.explored_brightness = blur ? 0.4f : 0.7f;
            look.fog.explored_saturation = blur ? 0.35f : 0.0f;
            game_set_look(&game, look);
            assert_fog(&game, rig_render(rig), &look.fog, PLAYER(0));
        }
    }
}

// Every pixel's centre is on the corner of four cells, in the middle of a block of one state.
static void the_largest_grid_works(Rig *rig) {
    const sand_Battlefield field = {{0, 0}, {64, 64}, SAND_MAX_GRID_SIZE, SAND_MAX_GRID_SIZE, SAND_MAX_PLAYERS};
    Game game = start_on_soil(rig, field);
    rig->height = 64;
    rig_look_down_at_pixels(rig);
    for (size_t cell = 0; cell < game_cell_count(&game); cell++) {
        const size_t state = (cell % SAND_MAX_GRID_SIZE / 64 + cell / SAND_MAX_GRID_SIZE / 64 * 2) % 3;
        game.visible[cell] = state == 2;
        game.explored[cell] = state == 1;
    }
    game_commit(&game, 0, NULL, 0);
    const sand_FogLook look = sand_default_look().fog;
    const Image image = rig_render(rig);
    for (uint32_t i = 0; i < 64 * 64; i++) {
        const uint32_t state = (i % 64 + i / 64 * 2) % 3;
        assert_radiance(image, i % 64, i / 64, fogged(soil, &look, state == 2, state > 0), 1);
    }
}

static void each_of_32_players_has_its_own_fog_and_that_of_its_sharers(Rig *rig) {
    Game game = start_on_soil(rig, board_field());
    sand_Alliances alliances = sand_default_alliances();
    sand_ally(&alliances, PLAYER(3) | PLAYER(17) | PLAYER(31));
    alliances.sight_from[5] = PLAYER(3);
    alliances.friends[6] = PLAYER(3);
    game_set_alliances(&game, alliances);
    scatter_sight(&game, 1);
    game_commit(&game, 0, NULL, 0);
    const sand_FogLook look = sand_default_look().fog;
    for (int32_t viewer = 0; viewer < SAND_MAX_PLAYERS; viewer++) {
        assert_fog(&game, game_render(&game, viewer, 0), &look, PLAYER(viewer) | alliances.sight_from[viewer]);
    }
}

static void beyond_the_grid_it_is_black(Rig *rig) {
    Game game = start_on_soil(rig, board_field());
    game = game_start(rig, (sand_Battlefield){{16, 8}, {48, 40}, 16, 16, 1});
    game_see_all(&game, PLAYER(0));
    game_commit(&game, 0, NULL, 0);
    const Image image = rig_render(rig);
    for (uint32_t i = 0; i < BOARD_WIDTH * BOARD_DEPTH; i++) {
        const int x = (int)(i % BOARD_WIDTH);
        const int z = (int)(i / BOARD_WIDTH);
        const int outside = SDL_max(SDL_max(16 - x, x - 47), SDL_max(8 - z, z - 39));
        if (outside <= 0 || outside > 2) {
            assert_radiance(image, (uint32_t)x, (uint32_t)z, outside <= 0 ? soil : grey(0), 1);
        }
    }
}

// Sight is lost at the first frame's time. Slow easing, or slow motion, moves it less than 1/255 a frame.
static void easing_takes_its_time_at_any_rate_of_commits(Rig *rig) {
    static const struct {
        float seconds;
        int frames_per_second, frames_per_commit;
    } rates[] = {{0.3f, 60, 1000}, {0.3f, 60, 12}, {0.3f, 60, 1}, {0.3f, 144, 1}, {0.3f, 600, 1}, {10, 60, 1}};
    for (size_t i = 0; i < SDL_arraysize(rates); i++) {
        rig_reset(rig);
        Game game = start_on_soil(rig, board_field());
        rig->width = rig->height = 4;
        sand_Look look = sand_default_look();
        look.fog.ease_seconds = rates[i].seconds;
        game_set_look(&game, look);
        game_see_all(&game, PLAYER(0));
        game_commit(&game, 7, NULL, 0);
        assert_radiance(game_render(&game, 0, 7), 2, 2, soil, 1);
        game_blind(&game, PLAYER(0));
        for (int frame = 1; frame <= 48; frame++) {
            const double elapsed = (double)frame / rates[i].frames_per_second;
            if ((frame - 1) % rates[i].frames_per_commit == 0) {
                game_commit(&game, 7 + elapsed, NULL, 0);
            }
            const Vec3 expected = fogged(soil, &look.fog, fmax(1 - elapsed / rates[i].seconds, 0), 1);
            assert_radiance(game_render(&game, 0, 7 + elapsed), 2, 2, expected, 1.5);
        }
    }
}

static void easing_turns_back_from_where_it_is_and_a_rewind_skips_it(Rig *rig) {
    Game game = start_on_soil(rig, board_field());
    const sand_FogLook look = sand_default_look().fog;
    game_commit(&game, 1, NULL, 0);
    game_render(&game, 0, 1);
    game_see_all(&game, PLAYER(0));
    game_commit(&game, 1.1, NULL, 0);
    assert_radiance(game_render(&game, 0, 1.15), 9, 9, fogged(soil, &look, 0.5, 0.5), 1.5);
    game_blind(&game, PLAYER(0));
    game_commit(&game, 1.2, NULL, 0);
    assert_radiance(game_render(&game, 0, 1.225), 9, 9, fogged(soil, &look, 0.25, 0.75), 1.5);
    memset(game.explored, 0, game_cell_count(&game) * sizeof *game.explored);
    game_commit(&game, 1, NULL, 0);
    assert_radiance(game_render(&game, 0, 1), 9, 9, grey(0), 0);
}

static void fog_covers_transparent_surfaces(Rig *rig) {
    Game game = start_on_soil(rig, board_field());
    const Vec3 water = {0.1f, 0.3f, 0.9f};
    const sand_AlphaMode modes[2] = {SAND_ALPHA_BLEND, SAND_ALPHA_ADD};
    for (int i = 0; i < 2; i++) {
        const sand_Mesh sheet = rig_shape(rig, shape_grid(1, 1), unlit_material(vec4_from(water, 0.5f), modes[i]));
        rig_add(rig, object_at(sheet, (Vec3){32, 1, 12 + 24 * (float)i}, (Vec3){32, 1, 12}));
    }
    game_see(&game, PLAYER(0), (Vec2){20, 0}, (Vec2){64, 48});
    game_blind(&game, PLAYER(0));
    game_see(&game, PLAYER(0), (Vec2){44, 0}, (Vec2){64, 48});
    game_commit(&game, 0, NULL, 0);
    const sand_FogLook look = sand_default_look().fog;
    const Image image = rig_render(rig);
    for (uint32_t state = 0; state < 3; state++) {
        const uint32_t x = 4 + 28 * state;
        assert_radiance(image, x, 12, fogged(vec3_mix(soil, water, 0.5f), &look, state == 2, state > 0), 1);
        assert_radiance(image, x, 36, fogged(vec3_add_scaled(soil, water, 0.5f), &look, state == 2, state > 0), 1);
    }
}

static void fog_thins_with_height_but_shows_no_unit(Rig *rig) {
    const Game game = start_on_soil(rig, board_field());
    const sand_Mesh ledge = rig_shape(rig, shape_grid(1, 1), unlit_material(vec4_from(soil, 1), SAND_ALPHA_OPAQUE));
    for (int step = 0; step < 7; step++) {
        rig_add(rig, object_at(ledge, (Vec3){4 + 8 * (float)step, 2 + 2 * (float)step, 10}, grey(3)));
    }
    sand_Look look = sand_default_look();
    look.fog.fade_height = 4;
    look.fog.fade_distance = 8;
    game_set_look(&game, look);
    sand_Object flier = piece_at(ledge, 1, SAND_KIND_UNIT, 1, (Vec3){32, 30, 36});
    flier.scale = grey(4);
    game_commit(&game, 0, &flier, 1);
    const Image image = rig_render(rig);
    for (uint32_t step = 0; step < 7; step++) {
        const double clear = fmin(fmax((2.0 + 2 * step - 4) / 8, 0), 1);
        assert_radiance(image, 4 + 8 * step, 10, fogged(soil, &look.fog, clear, 0), 1);
    }
    assert_radiance(image, 32, 36, grey(0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(unexplored_is_black_explored_is_dim_and_visible_is_untouched),
        ON_BOTH(fog_is_bilinear_and_blurred_on_grids_of_any_shape),
        ON_BOTH(the_largest_grid_works),
        ON_BOTH(each_of_32_players_has_its_own_fog_and_that_of_its_sharers),
        ON_BOTH(beyond_the_grid_it_is_black),
        ON_BOTH(easing_takes_its_time_at_any_rate_of_commits),
        ON_BOTH(easing_turns_back_from_where_it_is_and_a_rewind_skips_it),
        ON_BOTH(fog_covers_transparent_surfaces),
        ON_BOTH(fog_thins_with_height_but_shows_no_unit),
    };
    return RUN_RIG_TESTS(tests);
}
