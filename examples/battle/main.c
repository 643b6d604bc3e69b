// Two armies meet in a forest, as the first player sees it. It needs no files, and writes battle.png.
#include <math.h>
#include <sandtable/sandtable.h>
#include <stdio.h>
#include <string.h>

enum { TANKS = 40, TREES = 500, SIDE = 128 }; // The default battlefield has 128 x 128 cells of 1 m.
static const sand_Shape TANK[] = {{SAND_SHAPE_BOX, {0, 0.35f, 0}, {2.4f, 0.7f, 3.3f}, {0.03f, 0.03f, 0.03f}, 0},
                                  {SAND_SHAPE_BOX, {0, 0.7f, 0}, {1.7f, 0.7f, 3.1f}, {0.1f, 0.1f, 0.1f}, 0.4f},
                                  {SAND_SHAPE_CYLINDER, {0, 1.3f, -0.2f}, {1.4f, 0.6f, 1.6f}, {1, 1, 1}, 1},
                                  {SAND_SHAPE_BOX, {0, 1.3f, 1.4f}, {0.25f, 0.25f, 2}, {0.3f, 0.3f, 0.3f}, 0}};
static const sand_Shape PINE[] = {{SAND_SHAPE_CONE, {0, 1.6f, 0}, {2.8f, 3, 2.8f}, {0.015f, 0.06f, 0.025f}, 0},
                                  {SAND_SHAPE_CONE, {0, 3.1f, 0}, {1.9f, 2.6f, 1.9f}, {0.03f, 0.1f, 0.03f}, 0}};

int main(void) {
    const sand_RendererDesc desc = sand_default_renderer();
    const sand_Battlefield field = sand_default_battlefield();
    const sand_TerrainDesc terrain = sand_default_terrain();
    const sand_EffectDesc rocket = sand_preset_effect(SAND_EFFECT_ROCKET);
    const sand_EffectDesc explosion = sand_preset_effect(SAND_EFFECT_EXPLOSION);
    sand_Renderer *renderer = NULL;
    sand_Mesh tank = {0}, pine = {0};
    sand_Effect shot = {0}, blast = {0};
    bool failed = sand_create_renderer(&desc, &renderer) || sand_set_terrain(renderer, &terrain) ||
                  sand_create_shapes(renderer, TANK, 4, &tank) || sand_create_effect(renderer, &rocket, &shot) ||
                  sand_create_shapes(renderer, PINE, 2, &pine) || sand_create_effect(renderer, &explosion, &blast);
    for (int i = 0; i < TREES && !failed; i++) { // A sunflower's spiral, round a clearing.
        const float turn = 2.4f * (float)i, out = sqrtf(420 + 3.2f * (float)i) + 2 * sinf(7 * turn);
        const sand_Object tree =
            sand_object_at(pine, (sand_Vec3){1.45f * out * sinf(turn), 0, out * cosf(turn)}, 0);
        failed = sand_add_scenery(renderer, &tree, &(sand_Scenery){0});
    }
    sand_Object tanks[TANKS];
    sand_SightCircle eyes[TANKS];
    for (int i = 0; i < TANKS && !failed; i++) { // The players take turns, in ranks of five.
        const int player = i % 2, rank = i / 10, file = i / 2 % 5;
        const float side = player ? 1 : -1, chance = sinf((float)(i * i));
        const sand_Vec3 at = {side * (7 + 5 * (float)rank) + chance, 0, 5 * (float)file - 10 + chance};
        tanks[i] = sand_object_at(tank, at, 15 * chance - 90 * side);
        tanks[i].id = (uint64_t)i;
        tanks[i].player = player;
        tanks[i].health = 1 - fabsf(chance) / (float)(1 + rank);
        eyes[i] = (sand_SightCircle){{at.x, at.z}, 23, player};
        const sand_Cue cue = sand_cue_at(i % 7 == 3 ? blast : shot, 0.6f * chance, at, (sand_Vec3){-at.x, 5, at.z});
        failed = sand_play_effect(renderer, &cue);
    }
    static uint32_t visible[SIDE * SIDE], explored[SIDE * SIDE];
    memset(explored, 0xff, sizeof explored); // Every player knows the map, but sees only round its own tanks.
    const sand_Sight sight = {SIDE, SIDE, visible, explored};
    const sand_Snapshot snapshot = {.objects = tanks, .object_count = TANKS, .sight = &sight};
    sand_Frame frame = sand_default_frame();
    frame.viewer = 0;
    frame.camera.eye = (sand_Vec3){-14, 38, 30};
    failed = failed || sand_stamp_sight(&field, eyes, TANKS, visible, explored) ||
             sand_submit(renderer, &snapshot) || sand_render_file(renderer, &frame, 1280, 720, "battle.png");
    puts(failed ? sand_error_message() : "Wrote battle.png");
    sand_destroy_renderer(renderer);
    return failed;
}
