// Fog of war, looks, the overlay and the minimap in scene files, through the sandtable command.
#include "app/program.h"
#include "support/test.h"

#include <math.h>

// Straight down on the origin, with -Z up the picture and 8 pixels to the metre.
#define FROM_ABOVE "'camera': {'projection': 'orthographic', 'eye': [0, 20, 0], 'height': 16}, "
#define TERRAIN "'terrain': {'size': [16, 16]}, "
#define TEAMS "'team_material': 'paint', 'look': {'palette': {'players': [[0, 0, 1], [1, 0, 0], [0, 1, 0]]}}, "
#define UNIT(player, x, z, more)                                                                                   \
    "{'model': 'white.gltf', 'kind': 'unit', 'player': " #player ", 'position': [" #x ", 0, " #z "]" more "}"
#define BUILDING(player, x, z, more)                                                                               \
    "{'model': 'white.gltf', 'kind': 'building', 'player': " #player ", 'position': [" #x ", 0, " #z "]" more "}"

#define PICTURE(json, ...)                                                                                         \
    (write_json("scene.json", json),                                                                               \
     picture_of(SANDTABLE("render", "scene.json", "--backend", "cpu", "--quality", "low", "--size", "128x128",     \
                          "-o", "out.png", __VA_ARGS__)))
#define PLAIN_PICTURE(json) PICTURE(json, "--tonemap", "none")

static SDL_Surface *picture_of(Program program) {
    assert_succeeded(program);
    return take_picture("out.png");
}

static SDL_Color color_over(SDL_Surface *picture, float x, float z) {
    return pixel_at(picture, (int)(64 + 8 * x), (int)(64 + 8 * z));
}

static int brightness_over(SDL_Surface *picture, float x, float z) {
    const SDL_Color color = color_over(picture, x, z);
    return color.r + color.g + color.b;
}

// These take the pictures' ownership.
static int area_of(SDL_Surface *picture, int channel) {
    const int area = find_patch(picture, channel).area;
    SDL_DestroySurface(picture);
    return area;
}

static bool alike(SDL_Surface *a, SDL_Surface *b) {
    const bool same = same_pictures(a, b);
    SDL_DestroySurface(a);
    SDL_DestroySurface(b);
    return same;
}

static int write_models(void **state) {
    (void)state;
    write_cube("white", 1, "1, 1, 1", true);
    write_cube("lit", 1, "0.8, 0.8, 0.8", false);
    return 0;
}

static void the_viewer_sees_as_far_as_its_objects_do(void **state) {
    (void)state;
    const char *scene =
        "{" FROM_ABOVE TERRAIN TEAMS "'viewer': 0, 'objects': [" UNIT(0, -4, 0, ", 'sight': 4") ", " UNIT(
            1, -2, 2, "") ", " UNIT(1, 0.5, 0, "") ", " UNIT(0, 30, 0, "") ", " UNIT(0, 6, 6, "") "]}";
    SDL_Surface *picture = PLAIN_PICTURE(scene);
    assert_memory_equal(&(SDL_Rect[]){find_patch(picture, RED).bounds}, (&(SDL_Rect){44, 76, 8, 8}),
                        sizeof(SDL_Rect));
    assert_true(color_over(picture, 6, 6).b > 128);
    assert_true(brightness_over(picture, -4, -3.5f) > 100);
    assert_int_equal(brightness_over(picture, -4, -4.7f), 0);
    SDL_DestroySurface(picture);
    assert_int_equal(area_of(PICTURE(scene, "--viewer", "1"), BLUE), 0);
    assert_int_equal(area_of(PICTURE(scene, "--viewer", "spectator"), RED), 2 * 64);
}

static void allies_share_their_sight(void **state) {
    (void)state;
#define WITH_ALLIES(allies)                                                                                        \
    "{" FROM_ABOVE TEAMS "'viewer': 0, 'allies': " allies                                                          \
    ", 'objects': [" UNIT(2, 0, 0, ", 'sight': 5") ", " UNIT(1, 2, 0, "") "]}"
    assert_int_equal(area_of(PLAIN_PICTURE(WITH_ALLIES("[[0, 2]]")), RED), 64);
    assert_int_equal(area_of(PLAIN_PICTURE(WITH_ALLIES("[[0, 3], [3, 2]]")), RED), 0);
}

// With and without a terrain and a camera, since both are otherwise fitted to the objects.
static void what_is_hidden_changes_nothing(void **state) {
    (void)state;
    const char *settings[] = {"", TERRAIN, FROM_ABOVE, ("'camera': {'eye': [0, 20, 14]}, " TERRAIN)};
    const char *secrets[] = {
        "",
        ", " UNIT(1, 5, 0, ", 'scale': [1, 60, 1], 'sight': 500, 'health': 0.5, 'selected': true") ", " BUILDING(
            1, -900, 7, "") ", {'model': 'lit.gltf', 'player': 1, 'position': [5, 0, 5], 'scale': [1, 9, 1]}",
    };
    for (size_t i = 0; i < SDL_arraysize(settings); i++) {
        SDL_Surface *pictures[2];
        SDL_Surface *minimaps[2];
        for (int twin = 0; twin < 2; twin++) {
            char scene[1024];
            SDL_snprintf(scene, sizeof scene,
                         "{%s'viewer': 0, 'minimap': true, 'explored': [{'radius': 20}], 'objects': [{'model': "
                         "'lit.gltf', 'player': 0, 'kind': 'unit', 'sight': 4}%s]}",
                         settings[i], secrets[twin]);
            pictures[twin] = PICTURE(scene, "--minimap", "map.png");
            minimaps[twin] = take_picture("map.png");
        }
        assert_true(alike(pictures[0], pictures[1]));
        assert_true(alike(minimaps[0], minimaps[1]));
    }
}

static void explored_ground_is_dimmed_and_holds_ghosts(void **state) {
    (void)state;
    SDL_Surface *picture =
        PLAIN_PICTURE("{" FROM_ABOVE "'viewer': 0, 'explored': [{'position': [-4, 0, 0], 'radius': 3}, "
                      "{'position': [0, 0, 6], 'radius': 2, 'player': 1}],"
                      " 'look': {'fog': {'explored_brightness': 0.5}, 'ghost_tint': [1, 0, 0]}, 'background': [0, "
                      "0, 0], 'objects': ["
                      " {'model': 'white.gltf', 'position': [-4, 0, 0]}, {'model': 'white.gltf', 'position': [0, "
                      "0, 6]}, " BUILDING(1, -4, 1.5, "") ", " BUILDING(1, 4, 0, ", 'ghost': true") "]}");
    const long dimmed = lround(255 * pow(0.5 * 0.5, 1 / 2.2));
    assert_int_in_range(color_over(picture, -4, 0).g, dimmed - 2, dimmed + 2);
    assert_int_equal(brightness_over(picture, 0, 6), 0);
    assert_int_equal(brightness_over(picture, -4, 1.5f), 0);
    assert_true(color_over(picture, 4, 0).r > color_over(picture, 4, 0).g + 20);
    SDL_DestroySurface(picture);
}

static void team_colours_follow_the_material_and_the_palette(void **state) {
    (void)state;
    SDL_Surface *picture = PLAIN_PICTURE(
        "{" FROM_ABOVE
        "'viewer': 0, 'allies': [[0, 5]], 'team_material': 'Paint', 'look': {'palette': {'preset': 'friend-or-foe',"
        " 'own': [0, 1, 0], 'ally': [0, 0, 1], 'enemy': [1, 0, 0]}}, 'objects': [" UNIT(
            0, 0, 0, ", 'sight': 9") ", " UNIT(5, 2, 0,
                                               "") ", " UNIT(7, 4, 0,
                                                             "") ", " UNIT(7, -2, 0,
                                                                           ", 'team_material': 'Trim'") "]}");
    const SDL_Color colors[] = {color_over(picture, 0, 0), color_over(picture, 2, 0), color_over(picture, 4, 0),
                                color_over(picture, -2, 0)};
    const SDL_Color expected[] = {{0, 255, 0, 255}, {0, 0, 255, 255}, {255, 0, 0, 255}, {255, 255, 255, 255}};
    assert_memory_equal(colors, expected, sizeof expected);
    SDL_DestroySurface(picture);
}

static SDL_Surface *picture_with(const char *scene_keys, const char *object_keys) {
    char scene[1024];
    SDL_snprintf(
        scene, sizeof scene,
        "{%s 'viewer': 0, 'camera': {'eye': [0, 9, 9]}, " TERRAIN "'explored': [{'radius': 6}], 'objects': ["
        " {%s 'model': 'lit.gltf', 'kind': 'unit', 'player': 0, 'scale': 2, 'sight': 4},"
        " {'model': 'lit.gltf', 'kind': 'building', 'player': 0, 'position': [1, 0, 2.5], 'scale': [1, 4, 1]}]}",
        scene_keys, object_keys);
    return PLAIN_PICTURE(scene);
}

static void each_key_changes_the_picture_in_its_own_way(void **state) {
    (void)state;
    const char *const keys[][2] = {
        {"", ""},
        {"", "'damage': 0.7,"},
        {"", "'build_progress': 0.5,"},
        {"", "'stealth': 0.5,"},
        {"", "'health': 0.7,"},
        {"", "'health': 0.7, 'health_segments': 3,"},
        {"", "'health': 0.7, 'charge': 0.5,"},
        {"", "'selected': true,"},
        {"", "'group': 4,"},
        {"'minimap': true,", ""},
        {"'minimap': true,", "'icon': 'cross',"},
        {"'look': {'palette': 'color-blind'},", ""},
        {"'look': {'silhouette_opacity': 0},", ""},
        {"'look': {'specular_softness': 1, 'diffuse_bands': 1},", ""},
        {"'look': {'fog': {'blur': false}},", ""},
        {"'look': {'fog': {'explored_saturation': 1}},", ""},
        {"'look': {'fog': {'fade_height': -1, 'fade_distance': 2}},", ""},
    };
    SDL_Surface *pictures[SDL_arraysize(keys)];
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        pictures[i] = picture_with(keys[i][0], keys[i][1]);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (same_pictures(pictures[i], pictures[earlier])) {
                fail_msg("%s%s looks like case %zu", keys[i][0], keys[i][1], earlier);
            }
        }
    }
    assert_true(alike(picture_with("'bars': 'never',", "'health': 0.7,"), pictures[0]));
    for (size_t i = 1; i < SDL_arraysize(keys); i++) {
        SDL_DestroySurface(pictures[i]);
    }
}

static void a_part_has_no_icon_or_dot_of_its_own(void **state) {
    (void)state;
#define FROM_AFAR "'camera': {'projection': 'orthographic', 'eye': [0, 20, 0], 'height': 400}, 'minimap': true, "
#define WITH_PART(part) "{" FROM_AFAR "'terrain': {'size': [400, 400]}, 'objects': [" UNIT(0, 0, 0, "") part "]}"
    assert_true(
        alike(PLAIN_PICTURE(WITH_PART("")), PLAIN_PICTURE(WITH_PART(", " UNIT(0, 90, 0, ", 'icon': 'none'")))));
    assert_false(alike(PLAIN_PICTURE(WITH_PART("")), PLAIN_PICTURE(WITH_PART(", " UNIT(0, 90, 0, "")))));
}

static void the_minimap_covers_the_terrain(void **state) {
    (void)state;
    SDL_DestroySurface(PICTURE("{" TERRAIN TEAMS "'viewer': 0, 'objects': [" UNIT(0, 4, -4, ", 'sight': 3") "]}",
                               "--minimap", "map.png"));
    SDL_Surface *minimap = take_picture("map.png");
    assert_true(minimap->w == 256 && minimap->h == 256);
    const SDL_Rect dot = find_patch(minimap, BLUE).bounds;
    assert_int_in_range(2 * dot.x + dot.w, 2 * 192 - 2, 2 * 192 + 2);
    assert_int_in_range(2 * dot.y + dot.h, 2 * 64 - 2, 2 * 64 + 2);
    assert_true(pixel_at(minimap, 192, 90).g > 30);
    assert_int_equal(pixel_at(minimap, 40, 220).g, 0);
    SDL_DestroySurface(minimap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_viewer_sees_as_far_as_its_objects_do),
        cmocka_unit_test(allies_share_their_sight),
        cmocka_unit_test(what_is_hidden_changes_nothing),
        cmocka_unit_test(explored_ground_is_dimmed_and_holds_ghosts),
        cmocka_unit_test(team_colours_follow_the_material_and_the_palette),
        cmocka_unit_test(each_key_changes_the_picture_in_its_own_way),
        cmocka_unit_test(a_part_has_no_icon_or_dot_of_its_own),
        cmocka_unit_test(the_minimap_covers_the_terrain),
    };
    return cmocka_run_group_tests(tests, write_models, NULL);
}
