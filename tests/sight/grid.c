// Stamping sight, asking about it, and what it lets through, against brute force.
#include "sight/game.h"

// Closer to an edge than this, rounding may decide either way.
#define MARGIN 1e-3

static sand_Battlefield random_field(Random *random) {
    sand_Battlefield field = sand_default_battlefield();
    const Vec3 corner = random_vec3(random, -100, 100);
    const Vec3 size = random_vec3(random, 5, 90);
    field.min = (Vec2){corner.x, corner.z};
    field.max = (Vec2){corner.x + size.x, corner.z + size.z};
    field.columns = 1 + random_below(random, 50);
    field.rows = 1 + random_below(random, 50);
    return field;
}

static Vec3 random_place(Random *random, const sand_Battlefield *field) {
    return random_in_box(random, (Vec3){field->min.x - 8, -50, field->min.y - 8},
                         (Vec3){field->max.x + 8, 50, field->max.y + 8});
}

typedef struct Cell {
    double x, z, half_width, half_depth;
} Cell;

static Cell cell_at(const sand_Battlefield *field, size_t index) {
    const double width = ((double)field->max.x - field->min.x) / field->columns;
    const double depth = ((double)field->max.y - field->min.y) / field->rows;
    const size_t row = index / field->columns;
    return (Cell){field->min.x + ((double)(index % field->columns) + 0.5) * width,
                  field->min.y + ((double)row + 0.5) * depth, width / 2, depth / 2};
}

// Negative inside.
static double distance_to_cell(Cell cell, double x, double z) {
    const double across = fabs(x - cell.x) - cell.half_width;
    const double along = fabs(z - cell.z) - cell.half_depth;
    return hypot(fmax(across, 0), fmax(along, 0)) + fmin(fmax(across, along), 0);
}

static uint32_t players_stamping(Cell cell, const sand_SightCircle *circles, uint32_t count, double slack) {
    uint32_t players = 0;
    for (const sand_SightCircle *circle = circles; circle < circles + count; circle++) {
        if (hypot(cell.x - circle->center.x, cell.z - circle->center.y) <= circle->radius + slack ||
            distance_to_cell(cell, circle->center.x, circle->center.y) <= slack) {
            players |= PLAYER(circle->player);
        }
    }
    return players;
}

static void stamps_match_brute_force(Rig *rig) {
    enum { CIRCLES = 12 };
    for (uint32_t seed = 0; seed < 200; seed++) {
        Random random = random_seeded(seed);
        Game game = game_start(rig, random_field(&random));
        sand_SightCircle circles[CIRCLES];
        for (int i = 0; i < CIRCLES; i++) {
            const Vec3 place = random_place(&random, &game.field);
            const float radius = random_float(&random, 0, i == 0 ? 200.0f : 3.0f * (float)(i - 1));
            circles[i] = (sand_SightCircle){{place.x, place.z}, radius, (int32_t)random_below(&random, 32)};
        }
        for (size_t i = 0; i < game_cell_count(&game); i++) {
            game.visible[i] = EVERYONE;
            game.explored[i] = PLAYER(i % 32);
        }
        assert_ok(sand_stamp_sight(&game.field, circles, CIRCLES, game.visible, game.explored));
        for (size_t i = 0; i < game_cell_count(&game); i++) {
            const Cell cell = cell_at(&game.field, i);
            assert_int_equal(players_stamping(cell, circles, CIRCLES, -MARGIN) & ~game.visible[i], 0);
            assert_int_equal(game.visible[i] & ~players_stamping(cell, circles, CIRCLES, MARGIN), 0);
            assert_int_equal(game.explored[i], game.visible[i] | PLAYER(i % 32));
        }
    }
}

static uint32_t players_within(const Game *game, const uint32_t *cells, Vec3 place, double radius) {
    uint32_t players = 0;
    for (size_t i = 0; i < game_cell_count(game); i++) {
        players |= distance_to_cell(cell_at(&game->field, i), place.x, place.z) <= radius ? cells[i] : 0;
    }
    return players;
}

static void scatter(const Game *game, uint32_t *cells, Random *random, uint32_t rarity) {
    for (size_t i = 0; i < game_cell_count(game); i++) {
        for (int player = 0; player < 4; player++) {
            cells[i] |= random_one_in(random, rarity) ? PLAYER(player) : 0;
        }
    }
}

static void assert_answer(bool answer, const Game *game, const uint32_t *cells, Vec3 place, double radius,
                          uint32_t players) {
    const bool surely = players_within(game, cells, place, radius - MARGIN) & players;
    const bool possibly = players_within(game, cells, place, radius + MARGIN) & players;
    assert_int_in_range(answer, surely, possibly);
}

static void queries_go_by_the_cell_and_shared_sight(Rig *rig) {
    for (uint32_t seed = 0; seed < 20; seed++) {
        Random random = random_seeded(seed);
        Game game = game_start(rig, random_field(&random));
        sand_Alliances alliances = sand_default_alliances();
        for (int player = 0; player < 4; player++) {
            alliances.sight_from[player] = PLAYER(random_below(&random, 4));
        }
        game_set_alliances(&game, alliances);
        scatter(&game, game.visible, &random, 4);
        scatter(&game, game.explored, &random, 4);
        game_commit(&game, 0, NULL, 0);
        game_set_alliances(&game, sand_default_alliances());
        for (size_t i = 0; i < game_cell_count(&game); i++) {
            game.explored[i] |= game.visible[i];
        }
        for (int query = 0; query < 100; query++) {
            const Vec3 place = random_place(&random, &game.field);
            const int32_t viewer = query % 4;
            const uint32_t players = PLAYER(viewer) | alliances.sight_from[viewer];
            assert_answer(sand_is_visible(rig->renderer, viewer, place), &game, game.visible, place, 0, players);
            assert_answer(sand_is_explored(rig->renderer, viewer, place), &game, game.explored, place, 0, players);
        }
    }
}

static void queries_say_no_when_in_doubt(Rig *rig) {
    Game game = game_start(rig, (sand_Battlefield){{-4, -4}, {4, 4}, 2, 2, 3});
    assert_false(sand_is_visible(rig->renderer, 0, (Vec3){0}));
    assert_false(sand_is_explored(rig->renderer, 0, (Vec3){0}));
    game_see_all(&game, EVERYONE);
    game_commit(&game, 0, NULL, 0);
    assert_true(sand_is_visible(rig->renderer, 2, (Vec3){-4, 0, -4}));
    assert_true(sand_is_visible(rig->renderer, SAND_SPECTATOR, (Vec3){99, 0, 0}));
    const int32_t strangers[] = {3, 31, 32, INT32_MAX, SAND_NO_PLAYER, -3, INT32_MIN};
    for (size_t i = 0; i < SDL_arraysize(strangers); i++) {
        assert_false(sand_is_visible(rig->renderer, strangers[i], (Vec3){0}));
        assert_false(sand_is_explored(rig->renderer, strangers[i], (Vec3){0}));
    }
    const Vec3 nowhere[] = {{4, 0, 0}, {0, 0, -4.01f}, {NAN, 0, 0}, {0, 0, NAN}, {INFINITY, 0, 0}, {0, 0, -1e38f}};
    for (size_t i = 0; i < SDL_arraysize(nowhere); i++) {
        assert_false(sand_is_visible(rig->renderer, 0, nowhere[i]));
        assert_false(sand_is_explored(rig->renderer, 0, nowhere[i]));
    }
}

static void an_object_shows_when_its_footprint_touches_sight(Rig *rig) {
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    rig_darken(rig);
    rig->width = rig->height = 8;
    rig->frame.overlay.icons.enabled = false;
    uint32_t shown = 0;
    for (uint32_t seed = 0; seed < 400; seed++) {
        Random random = random_seeded(seed);
        Game game = game_start(rig, random_field(&random));
        scatter(&game, game.visible, &random, 20);
        const sand_Kind kind = (sand_Kind)(seed % 5);
        sand_Object object = piece_at(box, 1, kind, 1, random_place(&random, &game.field));
        object.scale = random_vec3(&random, -20, 20);
        object.visibility = seed % 3 ? SAND_SHOW_BY_KIND : SAND_SHOW_IN_SIGHT;
        object.footprint = seed % 2 ? random_float(&random, 0, 9) : SAND_FROM_MESH;
        const bool point = kind == SAND_KIND_UNIT || kind == SAND_KIND_EFFECT;
        const float from_mesh = point ? 0 : fminf(fminf(fabsf(object.scale.x), fabsf(object.scale.z)), 16);
        game_commit(&game, 0, &object, 1);
        rig_look(rig, vec3_add(object.position, (Vec3){0, 90, 0}), object.position);
        rig_render(rig);
        const bool drawn = sand_stats(rig->renderer).objects == 1;
        assert_answer(drawn, &game, game.visible, object.position, seed % 2 ? object.footprint : from_mesh,
                      PLAYER(0));
        shown += drawn;
    }
    assert_int_in_range(shown, 80, 320);
}

// None of this reaches a back end.
int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(stamps_match_brute_force),
        ON_CPU(queries_go_by_the_cell_and_shared_sight),
        ON_CPU(queries_say_no_when_in_doubt),
        ON_CPU(an_object_shows_when_its_footprint_touches_sight),
    };
    return RUN_RIG_TESTS(tests);
}
