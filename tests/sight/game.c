#include "sight/game.h"

Game game_start(Rig *rig, sand_Battlefield field) {
    assert_ok(sand_set_battlefield(rig->renderer, &field));
    rig->frame.viewer = 0;
    Game game = {.rig = rig, .field = field};
    game.visible = POOL_ARRAY(uint32_t, game_cell_count(&game));
    game.explored = POOL_ARRAY(uint32_t, game_cell_count(&game));
    return game;
}

sand_Battlefield board_field(void) {
    sand_Battlefield field = sand_default_battlefield();
    field.min = (Vec2){0, 0};
    field.max = (Vec2){BOARD_WIDTH, BOARD_DEPTH};
    field.columns = BOARD_WIDTH / 4;
    field.rows = BOARD_DEPTH / 4;
    return field;
}

Game game_start_board(Rig *rig, sand_Battlefield field) {
    rig->width = BOARD_WIDTH;
    rig->height = BOARD_DEPTH;
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    return game_start(rig, field);
}

void game_see(Game *game, uint32_t players, Vec2 min, Vec2 max) {
    const sand_Battlefield *field = &game->field;
    for (uint32_t row = 0, cell = 0; row < field->rows; row++) {
        const float z = float_mix(field->min.y, field->max.y, ((float)row + 0.5f) / (float)field->rows);
        for (uint32_t column = 0; column < field->columns; column++, cell++) {
            const float x = float_mix(field->min.x, field->max.x, ((float)column + 0.5f) / (float)field->columns);
            if (float_within(x, min.x, max.x) && float_within(z, min.y, max.y)) {
                game->visible[cell] |= players;
                game->explored[cell] |= players;
            }
        }
    }
}

void game_see_all(Game *game, uint32_t players) {
    game_see(game, players, game->field.min, game->field.max);
}

void game_blind(Game *game, uint32_t players) {
    for (size_t cell = 0; cell < game_cell_count(game); cell++) {
        game->visible[cell] &= ~players;
    }
}

sand_Sight game_sight(const Game *game) {
    return (sand_Sight){game->field.columns, game->field.rows, game->visible, game->explored};
}

sand_Snapshot snapshot_of(double time, const sand_Object *objects, uint32_t count, const sand_Sight *sight) {
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.time = time;
    snapshot.objects = objects;
    snapshot.object_count = count;
    snapshot.sight = sight;
    return snapshot;
}

void game_commit(const Game *game, double time, const sand_Object *objects, uint32_t count) {
    const sand_Sight sight = game_sight(game);
    const sand_Snapshot snapshot = snapshot_of(time, objects, count, &sight);
    assert_ok(sand_submit(game->rig->renderer, &snapshot));
}

void game_tick(const Game *game, double time, const sand_Object *objects, uint32_t count) {
    const sand_Snapshot snapshot = snapshot_of(time, objects, count, NULL);
    assert_ok(sand_submit(game->rig->renderer, &snapshot));
}

Image game_render(const Game *game, int32_t viewer, double time) {
    game->rig->frame.viewer = viewer;
    game->rig->frame.time = time;
    return rig_render(game->rig);
}

void game_set_look(const Game *game, sand_Look look) {
    assert_ok(sand_set_look(game->rig->renderer, &look));
}

void game_set_alliances(const Game *game, sand_Alliances alliances) {
    assert_ok(sand_set_alliances(game->rig->renderer, &alliances));
}

sand_Scenery game_add_ground(const Game *game, sand_MaterialDesc material) {
    const sand_Box box = {{game->field.min.x, -1, game->field.min.y}, {game->field.max.x, 1, game->field.max.y}};
    sand_Object ground =
        object_at(rig_shape(game->rig, shape_grid(2, 2), material), box_center(box), box_half_size(box));
    ground.kind = SAND_KIND_GROUND;
    return rig_add(game->rig, ground);
}

sand_Object piece_at(sand_Mesh mesh, uint64_t id, sand_Kind kind, int32_t player, Vec3 position) {
    sand_Object object = object_at(mesh, position, grey(1));
    object.id = id;
    object.kind = kind;
    object.player = player;
    return object;
}

sand_Look look_without_shading(void) {
    sand_Look look = sand_default_look();
    look.fog = (sand_FogLook){.explored_brightness = 1, .explored_saturation = 1};
    return look;
}

void check_radiance(Image image, uint32_t x, uint32_t y, Vec3 radiance, double tolerance, const char *file,
                    int line) {
    const float channels[3] = {radiance.x, radiance.y, radiance.z};
    for (int channel = 0; channel < 3; channel++) {
        const double expected = 255 * pow(fmin(channels[channel], 1), 1 / 2.2);
        const int actual = image_pixel(image, x, y)[channel];
        if (fabs(actual - expected) > tolerance) {
            fail_msg("%s:%d: channel %d of pixel %u, %u is %d, not %.1f", file, line, channel, x, y, actual,
                     expected);
        }
    }
}

uint32_t image_lit_pixels(Image image) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const uint8_t *pixel = image_pixel(image, x, y);
            count += pixel[0] > 8 || pixel[1] > 8 || pixel[2] > 8;
        }
    }
    return count;
}
