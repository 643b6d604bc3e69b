// Frames between snapshots, against the same poses submitted directly to another renderer.
#include "sight/game.h"

typedef struct Pair {
    Game game, direct;
    sand_Mesh mesh, direct_mesh;
} Pair;

typedef struct Pose {
    uint64_t id;
    float x, yaw, size;
    bool teleported;
} Pose;

enum { MAX_POSES = 3 };
typedef struct Poses {
    Pose items[MAX_POSES]; // Up to the first whose id is 0.
} Poses;
#define POSES(...) ((Poses){{__VA_ARGS__}})
#define AT(number, across) .id = (number), .x = (across), .size = 1

// Off its own origin, so that no two yaws look alike.
static Game start_one(Rig *rig, sand_Mesh *mesh) {
    const sand_Object arm = object_at((sand_Mesh){0}, (Vec3){0, 0, 2}, (Vec3){0.7f, 0.7f, 2.5f});
    *mesh = rig_shape(rig, shape_placed(shape_box(), &arm), sand_default_material());
    rig_look(rig, (Vec3){0, 24, 16}, (Vec3){0});
    Game game = game_start(rig, sand_default_battlefield());
    game_see_all(&game, PLAYER(0));
    return game;
}

static Pair start_pair(Rig *rig) {
    Pair pair;
    pair.game = start_one(rig, &pair.mesh);
    pair.direct = start_one(rig_open(rig_backend(rig)), &pair.direct_mesh);
    return pair;
}

static void submit_poses(const Game *game, sand_Mesh mesh, double time, Poses poses) {
    sand_Object objects[MAX_POSES];
    uint32_t count = 0;
    for (; count < MAX_POSES && poses.items[count].id != 0; count++) {
        const Pose *pose = &poses.items[count];
        objects[count] = piece_at(mesh, pose->id, SAND_KIND_UNIT, SAND_NO_PLAYER, (Vec3){pose->x, 0, 0});
        objects[count].rotation = sand_yaw(pose->yaw);
        objects[count].scale = grey(pose->size);
        objects[count].teleported = pose->teleported;
    }
    game_commit(game, time, objects, count);
}

static void submit(const Pair *pair, double time, Poses poses) {
    submit_poses(&pair->game, pair->mesh, time, poses);
}

// Rounding may move an edge across a pixel's centre.
static void expect(const Pair *pair, double time, Poses poses) {
    name_case("time %g", time);
    submit_poses(&pair->direct, pair->direct_mesh, 0, poses);
    assert_images_close(game_render(&pair->game, 0, time), game_render(&pair->direct, 0, SAND_LATEST), 1, 1);
}

static void objects_move_and_grow_by_id_and_never_beyond(Rig *rig) {
    const Pair pair = start_pair(rig);
    submit(&pair, 1000, POSES({AT(1, -8)}, {AT(2, 8)}));
    const Image first = game_render(&pair.game, 0, 1000);
    submit(&pair, 1002, POSES({AT(2, 4)}, {.id = 1, .x = -4, .size = 2}));
    expect(&pair, 990, POSES({AT(1, -8)}, {AT(2, 8)}));
    expect(&pair, 1000, POSES({AT(1, -8)}, {AT(2, 8)}));
    expect(&pair, 1000.5, POSES({.id = 1, .x = -7, .size = 1.25f}, {AT(2, 7)}));
    expect(&pair, 1002, POSES({.id = 1, .x = -4, .size = 2}, {AT(2, 4)}));
    expect(&pair, 1010, POSES({.id = 1, .x = -4, .size = 2}, {AT(2, 4)}));
    assert_images_differ(rig_render(rig), first);
}

static void spawns_removals_and_teleports_happen_at_their_snapshot(Rig *rig) {
    const Pair pair = start_pair(rig);
    submit(&pair, 0, POSES({AT(1, -8)}, {AT(3, 0)}));
    submit(&pair, 1, POSES({AT(2, -4)}, {AT(3, 8), .teleported = true}));
    expect(&pair, 0.99, POSES({AT(1, -8)}, {AT(3, 0)}));
    expect(&pair, 1, POSES({AT(2, -4)}, {AT(3, 8)}));
    submit(&pair, 2, POSES({AT(2, -2)}, {AT(3, 4)}));
    expect(&pair, 1.5, POSES({AT(2, -3)}, {AT(3, 6)}));
}

static void turns_go_the_short_way(Rig *rig) {
    static const float turns[][3] = {{350, 0, 10}, {170, 180, -170}, {0, -45, 270}, {20, 95, 170}, {30, 30, 390}};
    const Pair pair = start_pair(rig);
    for (size_t i = 0; i < SDL_arraysize(turns); i++) {
        const double time = 2.0 * (double)i;
        submit(&pair, time, POSES({AT(1, 0), .yaw = turns[i][0]}));
        submit(&pair, time + 1, POSES({AT(1, 0), .yaw = turns[i][2]}));
        expect(&pair, time + 0.5, POSES({AT(1, 0), .yaw = turns[i][1]}));
    }
}

static void a_pause_replaces_the_last_snapshot_and_keeps_the_one_before(Rig *rig) {
    const Pair pair = start_pair(rig);
    submit(&pair, 0, POSES({AT(2, -8)}));
    submit(&pair, 1, POSES({AT(2, 0)}));
    expect(&pair, 0.5, POSES({AT(2, -4)}));
    submit(&pair, 1, POSES({AT(1, -4)}, {AT(2, 8)}));
    expect(&pair, 0.5, POSES({AT(2, 0)}));
    expect(&pair, 1, POSES({AT(1, -4)}, {AT(2, 8)}));
}

static void a_rewind_stands_alone(Rig *rig) {
    const Pair pair = start_pair(rig);
    submit(&pair, 4, POSES({AT(1, -8)}));
    submit(&pair, 6, POSES({AT(1, -4)}));
    submit(&pair, 5, POSES({AT(1, 8)}));
    expect(&pair, 4.5, POSES({AT(1, 8)}));
    expect(&pair, 5.5, POSES({AT(1, 8)}));
    submit(&pair, 6, POSES({AT(1, 4)}));
    expect(&pair, 5.5, POSES({AT(1, 6)}));
}

static void nothing_moves_to_or_from_an_unseen_place(Rig *rig) {
    Pair pair = start_pair(rig);
    Game *games[2] = {&pair.game, &pair.direct};
    for (int i = 0; i < 2; i++) {
        game_set_look(games[i], look_without_shading());
        game_blind(games[i], PLAYER(0));
        game_see(games[i], PLAYER(0), (Vec2){-64, -64}, (Vec2){0, 64});
    }
    submit(&pair, 0, POSES({AT(1, -8)}, {AT(2, 2)}));
    submit(&pair, 1, POSES({AT(1, 2)}, {AT(2, -4)}));
    expect(&pair, 0.75, POSES({AT(1, -8)}));
    expect(&pair, 1, POSES({AT(2, -4)}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(objects_move_and_grow_by_id_and_never_beyond),
        ON_BOTH(spawns_removals_and_teleports_happen_at_their_snapshot),
        ON_BOTH(turns_go_the_short_way),
        ON_BOTH(a_pause_replaces_the_last_snapshot_and_keeps_the_one_before),
        ON_BOTH(a_rewind_stands_alone),
        ON_BOTH(nothing_moves_to_or_from_an_unseen_place),
    };
    return RUN_RIG_TESTS(tests);
}
