// The command's side of packages, and a program that has no importer.
#include "kit.h"

#define SMALL "--backend", "cpu", "--size", "160x120", "--quality", "medium", "--threads", "1"

static void write_sky(const char *name) {
    static const char start[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n";
    uint8_t file[sizeof start - 1 + 32];
    memcpy(file, start, sizeof start - 1);
    for (size_t i = 0; i < 32; i++) {
        file[sizeof start - 1 + i] = (uint8_t)(i % 4 == 3 ? 128 : 60 + 6 * i);
    }
    write_file(name, (File){file, sizeof file});
}

// With an asset of every kind.
static void write_scene(void) {
    write_art("art");
    write_sky("art/sky.hdr");
    write_json(
        "art/scenes/a.json",
        "{'camera': {'eye': [4, 6, 9], 'target': [0, 0, 0]}, 'ambient': {'map': '../sky.hdr'},"
        " 'terrain': {'size': [16, 16], 'height_map': '../hills.png', 'height_range': [-1, 1.7]}, 'objects': ["
        " {'model': '../red.gltf', 'position': [-3, 0, 0]}, {'model': '..\\\\units\\\\ball.gltf'},"
        " {'model': '../units/ball.gltf', 'position': [3, 0, 0], 'clip': 'Rise'}]}");
}

static void a_stored_package_of_version_1_still_draws(void **state) {
    (void)state;
    write_scene();
    const char *const package = STORED_FOLDER "art-1.oap";
    assert_succeeded(SANDTABLE("render", "art/scenes/a.json", "-o", "files.png", "--frame", "20", SMALL));
    assert_true(SDL_RenamePath(place("art/units"), place("gone")));
    assert_succeeded(
        SANDTABLE("render", "art/scenes/a.json", "-o", "stored.png", "--frame", "20", "--assets", package, SMALL));
    SDL_Surface *files = take_picture("files.png");
    SDL_Surface *stored = take_picture("stored.png");
    assert_images_agree(sand_default_pixels(stored->pixels, 160, 120), sand_default_pixels(files->pixels, 160, 120),
                        MODEL_PSNR);
    SDL_DestroySurface(files);
    SDL_DestroySurface(stored);
}

static void a_scene_is_the_same_from_files_cache_and_package(void **state) {
    (void)state;
    write_scene();
    assert_succeeded(SANDTABLE("cook", "art", "-o", "a.oap"));
    assert_succeeded(SANDTABLE("cook", "art", "-o", "cache"));
    assert_non_null(strstr(SANDTABLE("cook", "art", "-o", "a.oap").output, "a.oap is up to date"));
    assert_succeeded(SANDTABLE("render", "art/scenes/a.json", "-o", "files.png", "--frame", "20", SMALL));
    assert_true(SDL_RenamePath(place("art/units"), place("gone")));
    assert_succeeded(
        SANDTABLE("render", "art/scenes/a.json", "-o", "package.png", "--frame", "20", "--assets", "a.oap", SMALL));
    assert_succeeded(
        SANDTABLE("render", "art/scenes/a.json", "-o", "cache.png", "--frame", "20", "--assets", "cache", SMALL));
    assert_same_files("package.png", "files.png");
    assert_same_files("cache.png", "files.png");
    SDL_Surface *picture = take_picture("files.png");
    assert_true(find_patch(picture, RED).area > 100 && find_patch(picture, GREEN).area > 100);
    SDL_DestroySurface(picture);
}

static void a_mod_replaces_and_removes(void **state) {
    (void)state;
    write_cube("base/a", 2, "1, 0, 0", true);
    write_cube("base/b", 2, "1, 0, 0", true);
    write_cube("mod/a", 2, "0, 0, 1", true);
    write_json("mod/b.gltf.sand", "{'removed': true}");
    assert_succeeded(SANDTABLE("cook", "base", "-o", "base.oap", "--name", "base", "--team-material", "Paint"));
    assert_succeeded(SANDTABLE("cook", "mod", "-o", "mod.oap", "--requires", "base"));
    assert_succeeded(
        run_without_gpu((const char *[]){PACKAGED_PROGRAM, "a.gltf", "out.png", "base.oap", "mod.oap", NULL}));
    SDL_Surface *picture = take_picture("out.png");
    assert_true(find_patch(picture, BLUE).area > 1000 && find_patch(picture, RED).area == 0);
    SDL_DestroySurface(picture);
    assert_refused(
        SANDTABLE("render", "b.gltf", "-o", "out.png", "--assets", "base.oap", "--assets", "mod.oap", SMALL), 1,
        "mod.oap has removed it");
    const Program info = SANDTABLE("info", "mod.oap");
    assert_non_null(strstr(info.output, "requires:\n  base\n"));
    assert_non_null(strstr(info.output, "  a.gltf, kind mesh, guid "));
    assert_non_null(strstr(info.output, "  b.gltf, kind tombstone"));

    write_json("scene.json", "{'objects': [{'model': 'a.gltf', 'team_material': 'Paint'}, {'model': 'b.gltf', "
                             "'team_material': 'Hull'}]}");
    assert_refused(SANDTABLE("render", "scene.json", "-o", "out.png", "--assets", "base.oap", SMALL), 1,
                   "objects[1]: b.gltf: it was not cooked with the team material \"Hull\"");
    assert_refused(SANDTABLE("cook", "base"), 2, "cook needs");
    assert_refused(SANDTABLE("cook", "nowhere", "-o", "a.oap"), 1, "nowhere: there is no such folder");
}

static void a_watching_cook_follows_changes(void **state) {
    (void)state;
    write_cube("art/a", 2, "1, 0, 0", true);
    write_cube("later/b", 2, "1, 0, 0", true);
    Program watcher = start_program(
        (const char *[]){SANDTABLE_PROGRAM, "cook", "art", "-o", "cache", "--watch", "--no-sidecars", NULL}, false);
    wait_for_words(&watcher, watcher.output, "1 cooked, 0 unchanged");
    assert_true(SDL_RenamePath(place("later"), place("art/later")));
    wait_for_words(&watcher, watcher.output, "1 cooked, 1 unchanged");
    assert_true(SDL_KillProcess(watcher.process, false));
    finish_program(&watcher);
    assert_int_equal(count_files("art", "*.sand"), 0);
}

int run_command_tests(void) {
    const struct CMUnitTest tests[] = {AFRESH(a_scene_is_the_same_from_files_cache_and_package),
                                       AFRESH(a_stored_package_of_version_1_still_draws),
                                       AFRESH(a_mod_replaces_and_removes), AFRESH(a_watching_cook_follows_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
