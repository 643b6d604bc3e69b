// Team colours, the looks of an object's state, stylised shading and silhouettes.
#include "sight/game.h"

enum { X = BOARD_WIDTH / 2, Z = BOARD_DEPTH / 2 };
static const Vec4 paint = {0.2f, 0.6f, 0.1f, 1};

static Game start_in_sight(Rig *rig) {
    Game game = game_start_board(rig, board_field());
    game_see_all(&game, EVERYONE);
    return game;
}

static sand_Object centrepiece(Rig *rig, Shape shape, sand_MaterialDesc material, sand_Kind kind) {
    sand_Object object = piece_at(rig_shape(rig, shape, material), 1, kind, 1, (Vec3){X, 0, Z});
    object.scale = grey(16);
    return object;
}

static Image show(const Game *game, sand_Object object) {
    game_commit(game, 0, &object, 1);
    return rig_render(game->rig);
}

static sand_MaterialDesc team_paint(float share) {
    sand_MaterialDesc material = unlit_material(paint, SAND_ALPHA_OPAQUE);
    material.team_share = share;
    return material;
}

static void the_team_share_blends_to_the_owners_colour(Rig *rig) {
    const Game game = start_in_sight(rig);
    const Vec3 team = sand_default_look().palette.players[1];
    for (int step = 0; step <= 2; step++) {
        const float share = 0.5f * (float)step;
        sand_Object object = centrepiece(rig, shape_grid(1, 1), team_paint(share), SAND_KIND_UNIT);
        assert_radiance(show(&game, object), X, Z, vec3_mix(vec4_xyz(paint), team, share), 1.5);
        object.player = SAND_NO_PLAYER;
        assert_radiance(show(&game, object), X, Z, vec4_xyz(paint), 1);
    }
}

static void any_channel_can_mask_the_team_colour(Rig *rig) {
    const Game game = start_in_sight(rig);
    const Vec3 team = sand_default_look().palette.players[1];
    const float shares[4] = {0, 0.2f, 1, 0.6f};
    sand_MaterialDesc material = team_paint(0.9f);
    material.maps[SAND_MAP_TEAM].texture =
        rig_texture(rig, texture_solid((Texel){0, 51, 255, 153}, SAND_COLOR_LINEAR));
    for (uint32_t channel = 0; channel < 4; channel++) {
        material.team_channel = channel;
        const Image image = show(&game, centrepiece(rig, shape_grid(1, 1), material, SAND_KIND_UNIT));
        assert_radiance(image, X, Z, vec3_mix(vec4_xyz(paint), team, 0.9f * shares[channel]), 1.5);
    }
}

static Vec3 team_color(const sand_Palette *palette, int32_t viewer, int32_t player) {
    if (!palette->by_relation || viewer == SAND_SPECTATOR) {
        return palette->players[player];
    }
    const bool friendly = viewer == 2 && player == 31;
    return player == viewer ? palette->own : (friendly ? palette->ally : palette->enemy);
}

static void palettes_go_by_player_or_by_relation(Rig *rig) {
    const Game game = start_in_sight(rig);
    sand_Alliances alliances = sand_default_alliances();
    alliances.friends[2] = PLAYER(31);
    alliances.sight_from[2] = PLAYER(30);
    game_set_alliances(&game, alliances);
    const sand_Mesh tile = rig_shape(rig, shape_grid(1, 1), team_paint(1));
    sand_Object units[SAND_MAX_PLAYERS];
    for (int32_t player = 0; player < SAND_MAX_PLAYERS; player++) {
        units[player] =
            piece_at(tile, (uint64_t)player, SAND_KIND_UNIT, player, (Vec3){2 * (float)player + 1, 0, Z});
    }
    game_commit(&game, 0, units, SAND_MAX_PLAYERS);
    const int32_t viewers[] = {2, 31, SAND_SPECTATOR};
    for (int preset = 0; preset < 4; preset++) {
        sand_Look look = sand_default_look();
        look.palette = sand_preset_palette((sand_PalettePreset)preset);
        assert_int_equal(look.palette.by_relation, preset % 2);
        game_set_look(&game, look);
        for (size_t i = 0; i < SDL_arraysize(viewers); i++) {
            const Image image = game_render(&game, viewers[i], 0);
            for (int32_t player = 0; player < SAND_MAX_PLAYERS; player++) {
                assert_radiance(image, 2 * (uint32_t)player, Z, team_color(&look.palette, viewers[i], player), 1.5);
            }
        }
    }
}

static void no_two_players_share_a_colour(Rig *rig) {
    (void)rig;
    for (int preset = 0; preset < 4; preset++) {
        const sand_Palette palette = sand_preset_palette((sand_PalettePreset)preset);
        for (int first = 0; first < SAND_MAX_PLAYERS; first++) {
            for (int second = 0; second < first; second++) {
                assert_true(vec3_length(vec3_sub(palette.players[first], palette.players[second])) > 0.02f);
            }
        }
    }
}

static uint32_t green_sum(Image image) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        sum += image.data[4 * i + 1];
    }
    return sum;
}

static void damage_darkens_steadily_and_is_clamped(Rig *rig) {
    const Game game = start_in_sight(rig);
    sand_Object object = centrepiece(rig, shape_grid(1, 1), team_paint(0), SAND_KIND_BUILDING);
    const Image whole = show(&game, object);
    Image last = whole;
    for (int step = 1; step <= 5; step++) {
        object.damage = 0.2f * (float)step;
        const Image image = show(&game, object);
        assert_true(green_sum(image) < green_sum(last));
        last = image;
    }
    assert_int_in_range(100 * green_sum(last) / green_sum(whole), 20, 70);
    object.damage = 7;
    assert_images_equal(show(&game, object), last);
    object.damage = -7;
    assert_images_equal(show(&game, object), whole);
}

static void a_building_is_finished_up_to_its_share_of_the_height(Rig *rig) {
    const Game game = start_in_sight(rig);
    rig_look(rig, (Vec3){X, 0, 100}, (Vec3){X, 0, 0});
    sand_Object object = centrepiece(rig, shape_box(), team_paint(0), SAND_KIND_BUILDING);
    const Image finished = show(&game, object);
    for (uint32_t rows = 0; rows <= 32; rows += 8) {
        object.build_progress = (float)rows / 32;
        const Image image = show(&game, object);
        assert_int_equal(image_differing_pixels(image, finished, 0), 32 * (32 - rows));
        for (uint32_t row = 0; row < rows; row++) {
            assert_radiance(image, X, Z + 15 - row, vec4_xyz(paint), 1);
        }
    }
}

static void stealth_leaves_out_its_share_of_pixels_or_fades_glass(Rig *rig) {
    const Game game = start_in_sight(rig);
    sand_Object solid = centrepiece(rig, shape_grid(1, 1), team_paint(0), SAND_KIND_UNIT);
    sand_Object glass = centrepiece(rig, shape_grid(1, 1), unlit_material(paint, SAND_ALPHA_BLEND), SAND_KIND_UNIT);
    sand_Object leaves =
        centrepiece(rig, shape_grid(1, 1), unlit_material(paint, SAND_ALPHA_MASK), SAND_KIND_SCENERY);
    for (uint32_t sixteenths = 0; sixteenths <= 16; sixteenths++) {
        solid.stealth = glass.stealth = leaves.stealth = (float)sixteenths / 16;
        assert_int_equal(image_lit_pixels(show(&game, solid)), 64 * (16 - sixteenths));
        assert_int_equal(image_lit_pixels(show(&game, leaves)), 64 * (16 - sixteenths));
        assert_radiance(show(&game, glass), X, Z, vec3_scale(vec4_xyz(paint), 1 - glass.stealth), 1.5);
    }
}

// Team colours are spared a ghost's pallor, so with no tint the first of these must keep every byte.
static void a_ghost_keeps_its_state_but_not_its_glow(Rig *rig) {
    Game game = start_in_sight(rig);
    sand_Look look = look_without_shading();
    look.ghost_tint = grey(1);
    game_set_look(&game, look);
    sand_MaterialDesc glowing = sand_default_material();
    glowing.emissive = grey(1);
    sand_Object objects[3] = {
        centrepiece(rig, shape_sphere(12, 8), team_paint(1), SAND_KIND_BUILDING),
        centrepiece(rig, shape_box(), glowing, SAND_KIND_BUILDING),
        centrepiece(rig, shape_box(), unlit_material(paint, SAND_ALPHA_ADD), SAND_KIND_BUILDING)};
    objects[0].rotation = sand_yaw(40);
    objects[0].damage = 0.5f;
    objects[0].build_progress = 0.8f;
    for (int i = 0; i < 3; i++) {
        game_see_all(&game, EVERYONE);
        const Image seen = show(&game, objects[i]);
        assert_true(image_lit_pixels(seen) > 500);
        game_blind(&game, EVERYONE);
        game_commit(&game, 0, NULL, 0);
        const Image ghost = rig_render(rig);
        assert_int_equal(sand_stats(rig->renderer).objects, 1);
        assert_int_equal(i == 0 ? image_differing_pixels(ghost, seen, 0) : image_lit_pixels(ghost), 0);
    }
}

static void by_default_a_ghost_stands_out_from_the_fog_but_is_dimmed(Rig *rig) {
    Game game = start_in_sight(rig);
    const sand_MaterialDesc stone = unlit_material(vec4_from(grey(0.15f), 1), SAND_ALPHA_OPAQUE);
    game_add_ground(&game, stone);
    const Image seen = show(&game, centrepiece(rig, shape_box(), stone, SAND_KIND_BUILDING));
    game_blind(&game, EVERYONE);
    game_commit(&game, 1, NULL, 0);
    const Image remembered = rig_render(rig);
    const uint8_t *ghost = image_pixel(remembered, X, Z);
    assert_int_in_range(ghost[1], image_pixel(remembered, 4, Z)[1] + 15, image_pixel(seen, X, Z)[1] - 15);
    assert_true(ghost[2] >= ghost[0] + 5);
}

static void light_from(Rig *rig, float cosine) {
    sand_Light sun = sand_default_light();
    sun.kind = SAND_LIGHT_DIRECTIONAL;
    sun.direction = (Vec3){sqrtf(1 - cosine * cosine), -cosine, 0};
    sun.intensity = PI;
    rig_set_lights(rig, &sun, 1);
}

// Rough white paint is Lambertian, less the 4% that Fresnel's term takes and a little that it gives back.
static void bands_round_direct_light_up_to_steps(Rig *rig) {
    const Game game = start_in_sight(rig);
    sand_MaterialDesc chalk = sand_default_material();
    chalk.roughness = 1;
    const sand_Object object = centrepiece(rig, shape_grid(1, 1), chalk, SAND_KIND_UNIT);
    sand_Look look = sand_default_look();
    for (int step = 0; step < 8; step++) {
        const float cosine = 0.06f + 0.125f * (float)step;
        light_from(rig, cosine);
        for (look.diffuse_bands = 0; look.diffuse_bands <= 4; look.diffuse_bands += 4) {
            game_set_look(&game, look);
            const float level = look.diffuse_bands ? ceilf(4 * cosine) / 4 : cosine;
            assert_radiance(show(&game, object), X, Z, grey(0.975f * level), 1.5);
        }
    }
}

static void softness_equals_a_rougher_material(Rig *rig) {
    const Game game = start_in_sight(rig);
    light_from(rig, 0.8f);
    sand_MaterialDesc metal = sand_default_material();
    metal.metallic = 1;
    metal.roughness = 0.6f;
    const Image rough = show(&game, centrepiece(rig, shape_sphere(16, 12), metal, SAND_KIND_UNIT));
    metal.roughness = 0.2f;
    assert_images_differ(show(&game, centrepiece(rig, shape_sphere(16, 12), metal, SAND_KIND_UNIT)), rough);
    sand_Look look = sand_default_look();
    look.specular_softness = 0.5f;
    game_set_look(&game, look);
    assert_images_close(rig_render(rig), rough, 1, 0);
}

static void a_covered_unit_shows_in_its_team_colour(Rig *rig) {
    const Game game = start_in_sight(rig);
    sand_Object objects[2] = {centrepiece(rig, shape_grid(1, 1), team_paint(0), SAND_KIND_BUILDING),
                              centrepiece(rig, shape_grid(1, 1), team_paint(0), SAND_KIND_UNIT)};
    objects[0].position.y = 10;
    const Image roof = show(&game, objects[0]);
    objects[1].id = 2;
    objects[1].player = 2;
    objects[1].position.x = X + 16;
    objects[1].scale = grey(4);
    game_commit(&game, 0, objects, 2);
    const Image blended = rig_render(rig);
    sand_Look look = sand_default_look();
    look.silhouette_opacity = 1;
    game_set_look(&game, look);
    const Image solid = rig_render(rig);
    assert_radiance(solid, X + 14, Z, look.palette.players[2], 1.5);
    assert_radiance(solid, X + 18, Z, vec4_xyz(paint), 1);
    // Half way, after Reinhard's curve.
    const Vec3 team = look.palette.players[2];
    const Vec3 mean = vec3_mix(vec3_scale(vec4_xyz(paint), 1.0f / (1.0f + vec3_largest(vec4_xyz(paint)))),
                               vec3_scale(team, 1.0f / (1.0f + vec3_largest(team))), 0.5f);
    assert_radiance(blended, X + 14, Z, vec3_scale(mean, 1.0f / (1.0f - vec3_largest(mean))), 1.5);
    look.silhouette_opacity = 0;
    game_set_look(&game, look);
    assert_int_equal(image_differing_pixels(rig_render(rig), solid, 0), 4 * 8);

    game_set_look(&game, sand_default_look());
    objects[1].position.x = X;
    sand_Object unmarked[3] = {objects[1], objects[1], objects[1]};
    unmarked[0].hidden_from = PLAYER(0);
    unmarked[1].player = SAND_NO_PLAYER;
    unmarked[2].kind = SAND_KIND_BUILDING;
    for (int i = 0; i < 3; i++) {
        game_commit(&game, 0, (sand_Object[]){objects[0], unmarked[i]}, 2);
        assert_images_equal(rig_render(rig), roof);
    }
}

static void looks_never_split_a_batch(Rig *rig) {
    enum { COUNT = 40 };
    Game game = start_in_sight(rig);
    const sand_Light sun = sand_default_sun();
    rig_set_lights(rig, &sun, 1);
    const sand_Mesh box = rig_shape(rig, shape_box(), team_paint(0.5f));
    Random random = random_seeded(1);
    sand_Object objects[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        const Vec3 position = random_in_box(&random, (Vec3){2, 1, 2}, (Vec3){62, 1, 46});
        objects[i] = piece_at(box, i, i % 2 ? SAND_KIND_UNIT : SAND_KIND_BUILDING, 0, position);
    }
    game_commit(&game, 0, objects, COUNT);
    const Image plain = rig_render(rig);
    const sand_Stats before = sand_stats(rig->renderer);
    for (uint32_t i = 0; i < COUNT; i++) {
        objects[i].player = (int32_t)random_below(&random, SAND_MAX_PLAYERS);
        objects[i].tint = random_vec3(&random, 0, 1);
        objects[i].damage = random_float(&random, -1, 1);
        objects[i].burn = random_float(&random, -1, 1);
        objects[i].growth = random_float(&random, 0.5f, 2);
        objects[i].depletion = random_float(&random, -1, 1);
        objects[i].build_progress = random_float(&random, 0, 2);
        objects[i].stealth = random_float(&random, -1, 1);
    }
    game_commit(&game, 1, objects, COUNT);
    game_blind(&game, EVERYONE);
    for (uint32_t i = 1; i < COUNT; i += 2) {
        const Vec3 at = objects[i].position;
        game_see(&game, EVERYONE, (Vec2){at.x - 2, at.z - 2}, (Vec2){at.x + 2, at.z + 2});
    }
    game_commit(&game, 2, objects, COUNT);
    assert_images_differ(rig_render(rig), plain);
    assert_int_equal(sand_stats(rig->renderer).objects, COUNT);
    assert_int_equal(sand_stats(rig->renderer).batches, before.batches);
    assert_int_equal(sand_stats(rig->renderer).draw_calls, before.draw_calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(the_team_share_blends_to_the_owners_colour),
        ON_BOTH(any_channel_can_mask_the_team_colour),
        ON_BOTH(palettes_go_by_player_or_by_relation),
        ON_CPU(no_two_players_share_a_colour),
        ON_BOTH(damage_darkens_steadily_and_is_clamped),
        ON_BOTH(a_building_is_finished_up_to_its_share_of_the_height),
        ON_BOTH(stealth_leaves_out_its_share_of_pixels_or_fades_glass),
        ON_BOTH(a_ghost_keeps_its_state_but_not_its_glow),
        ON_BOTH(by_default_a_ghost_stands_out_from_the_fog_but_is_dimmed),
        ON_BOTH(bands_round_direct_light_up_to_steps),
        ON_BOTH(softness_equals_a_rougher_material),
        ON_BOTH(a_covered_unit_shows_in_its_team_colour),
        ON_BOTH(looks_never_split_a_batch),
    };
    return RUN_RIG_TESTS(tests);
}
