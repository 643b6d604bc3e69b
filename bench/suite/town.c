// A walled town, in which most things are hidden from low down.
#include "field.h"
#include "shapes.h"
#include "support/noise.h"

#include <stdlib.h>

// Metres from the middle to the wall, and from one house to the next.
#define WALL_REACH 110.0f
#define PLOT_SIZE 10.0f

enum { WALL_PIECES = 10, PLOTS = 20 };

static const Shape WALL = {{0.42f, 0.4f, 0.36f}, {24, 11, 3}, 40, 0.97f, {8000, 3000, 800}, NULL};
static const Shape TOWER = {{0.36f, 0.34f, 0.32f}, {8, 20, 8}, 2, 0.7f, {20000, 8000, 2000}, NULL};
static const Shape HOUSE = {{0.7f, 0.45f, 0.3f}, {6.5f, 9, 6.5f}, 20, 0.6f, {20000, 8000, 2000}, NULL};
static const Shape TREE = {{0.1f, 0.3f, 0.08f}, {2.5f, 6, 2.5f}, 2, 0.2f, {800, 300, 100}, NULL};
static const Shape CART = {{0.3f, 0.2f, 0.1f}, {1.8f, 2, 3.5f}, 8, 0.8f, {8000, 3000, 800}, NULL};
static const Shape SOLDIER = {{0.3f, 0.3f, 0.35f}, {0.7f, 1.8f, 0.5f}, 3, 0.75f, {4000, 1500, 400}, NULL};
static const Shape GROUND = {{0.2f, 0.28f, 0.1f}, {900, 0.1f, 900}, 40, 0.97f, {200, 200, 200}, NULL};

static bool build(Stage *stage, sand_Object object, sand_Kind kind) {
    object.kind = kind;
    object.casts_shadow = kind != SAND_KIND_GROUND;
    return stage_add_scenery(stage, &object);
}

// Each side has a gateway.
static bool add_walls(Stage *stage) {
    sand_Mesh wall;
    sand_Mesh tower;
    bool added = stage_shape(stage, &WALL, &wall) && stage_shape(stage, &TOWER, &tower);
    for (int i = 0; i < 4 * WALL_PIECES && added; i++) {
        const div_t piece = div(i, WALL_PIECES);
        const float yaw = 90 * (float)piece.quot;
        const Vec2 out = {sinf(yaw * DEGREE), cosf(yaw * DEGREE)};
        const float step = 2 * WALL_REACH / WALL_PIECES;
        const float along = step * (float)piece.rem - WALL_REACH;
        const Vec2 start = {WALL_REACH * out.x + along * out.y, WALL_REACH * out.y - along * out.x};
        const Vec2 middle = {start.x + step / 2 * out.y, start.y - step / 2 * out.x};
        added =
            (piece.rem % 2 == 1 || build(stage, placed(stage, tower, start.x, start.y, 0), SAND_KIND_BUILDING)) &&
            (piece.rem == 6 || build(stage, placed(stage, wall, middle.x, middle.y, yaw), SAND_KIND_BUILDING));
    }
    return added;
}

// Each plot has a house, a tree and a cart, and every other one a soldier, who shows through walls.
static bool add_plots(Stage *stage) {
    sand_Mesh house;
    sand_Mesh tree;
    sand_Mesh cart;
    sand_Mesh soldier;
    bool added = stage_shape(stage, &HOUSE, &house) && stage_shape(stage, &TREE, &tree) &&
                 stage_shape(stage, &CART, &cart) && stage_shape(stage, &SOLDIER, &soldier);
    for (uint32_t i = 0; i < PLOTS * PLOTS && added; i++) {
        const div_t plot = div((int)i, PLOTS);
        const float x = PLOT_SIZE * ((float)plot.rem - 0.5f * (PLOTS - 1));
        const float z = PLOT_SIZE * ((float)plot.quot - 0.5f * (PLOTS - 1));
        sand_Object home = placed(stage, house, x, z, random_between(i, 0, 0, 18));
        home.scale.y = random_between(i, 1, 0.7f, 1.5f);
        added = build(stage, home, SAND_KIND_BUILDING) &&
                build(stage, placed(stage, tree, x + 5, z + 5, 0), SAND_KIND_SCENERY) &&
                build(stage, placed(stage, cart, x, z + 5, 90), SAND_KIND_SCENERY);
        if (i % 2 == 1) {
            sand_Object guard = placed(stage, soldier, x + 5, z + random_between(i, 2, 0, 3), 0);
            guard.id = i;
            guard.player = 0;
            LIST_PUSH(&stage->present.objects, guard);
        }
    }
    return added;
}

bool stage_town(Stage *stage, Outlook view) {
    stage->camera.eye = view == VIEW_LOW ? (Vec3){-25, 4, 155} : (Vec3){0, 60, 122};
    stage->camera.target = view == VIEW_LOW ? (Vec3){0, 12, 60} : (Vec3){0, 0, 80};
    sand_Mesh ground;
    return stage_shape(stage, &GROUND, &ground) && build(stage, placed(stage, ground, 0, 0, 0), SAND_KIND_GROUND) &&
           add_walls(stage) && add_plots(stage);
}
