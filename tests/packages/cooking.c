#include "kit.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ART_FILES = 5 };

static void assert_same_guids(sand_Guid a, sand_Guid b) {
    assert_memory_equal(a.bytes, b.bytes, sizeof a.bytes);
}

static void move(const char *from, const char *to) {
    assert_true(SDL_RenamePath(place(from), place(to)));
}

static void the_same_files_give_the_same_bytes(void **state) {
    (void)state;
    write_art("art");
    sand_CookDesc desc = cooking("art", "a.oap");
    desc.compress = true;
    cook(desc);
    move("art", "elsewhere/art"); // It has sidecars now.
    desc = cooking("elsewhere/art/", "b.oap");
    desc.compress = true;
    desc.threads = 4;
    cook(desc);
    assert_same_files("a.oap", "b.oap");
}

static void only_what_has_changed_is_cooked(void **state) {
    (void)state;
    write_art("art");
    for (int to_cache = 0; to_cache < 2; to_cache++) {
        const sand_CookDesc desc = cooking("art", to_cache ? "cache" : "a.oap");
        assert_int_equal(cook(desc).cooked, ART_FILES);
        write_cube("art/red", 2, "1, 0, 0", false); // Only its time changes.
        assert_false(cook(desc).changed);
        write_paint("art", (Texel){0, 0, (uint8_t)(200 + to_cache), 255});
        assert_int_equal(cook(desc).cooked, 2); // The picture, and the model that uses it.
        write_json("art/red.gltf.sand", to_cache ? "{'lods': true}" : "\xEF\xBB\xBF{\r\n'lods': false}\r\n");
        assert_int_equal(cook(desc).cooked, 1);
    }
    cook(cooking("art", "a.oap"));
    cook(cooking("art", "afresh.oap"));
    assert_same_files("a.oap", "afresh.oap");

    write_text("cache/mine.oap.txt", "");
    write_text("cache/mine.oap", "");
    assert_true(SDL_RemovePath(place("art/hills.png")));
    assert_true(cook(cooking("art", "a.oap")).changed);
    assert_true(cook(cooking("art", "cache")).changed);
    assert_int_equal(count_files("cache", "*"), ART_FILES - 1 + 2);
}

static void a_damaged_package_is_mended(void **state) {
    (void)state;
    write_cube("art/red", 2, "1, 0, 0", false);
    write_json("art/red.gltf.sand", "{'lods': false}");
    cook(cooking("art", "whole.oap"));
    Random random = random_seeded(1);
    for (int round = 0; round < 30; round++) {
        File file = read_file("whole.oap");
        file.data[random_below(&random, (uint32_t)get_number(file.data + 32, 8))] ^= 4;
        file.size = round % 5 == 0 ? random_below(&random, (uint32_t)file.size) : file.size;
        write_file("a.oap", file);
        cook(cooking("art", "a.oap"));
        assert_same_files("a.oap", "whole.oap");
    }
}

static void limit_file_size(rlim_t bytes) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = SDL_min(bytes, limit.rlim_max);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void a_failed_cook_leaves_the_old_package(void **state) {
    (void)state;
    write_art("art");
    const sand_CookDesc desc = cooking("art", "a.oap");
    cook(desc);
    write_file("old", read_file("a.oap"));
    write_cube("art/red", 3, "1, 0, 0", false);

    // A limit on the size of files is a full disk where its signal is ignored, and otherwise kills.
    const Program killed = run_program((const char *[]){
        "/bin/sh", "-c", "ulimit -c 0; ulimit -f 2; exec \"$0\" cook art -o a.oap", SANDTABLE_PROGRAM, NULL});
    assert_int_equal(killed.status, -SIGXFSZ);
    assert_int_equal(count_files("", "*.draft"), 1);
    assert_same_files("a.oap", "old");
    signal(SIGXFSZ, SIG_IGN);
    limit_file_size(1024);
    const sand_Status status = sand_cook(&desc, NULL);
    limit_file_size(RLIM_INFINITY);
    signal(SIGXFSZ, SIG_DFL);
    assert_fails(status, SAND_ERROR_IO, "a.oap: cannot write it: ");
    assert_true(strlen(strrchr(sand_error_message(), ':')) > 5);

    write_text("art/broken.glb", "glTF");
    assert_fails(sand_cook(&desc, NULL), SAND_ERROR_BAD_DATA, "broken.glb");
    write_text("art/worse.glb", "glTF");
    assert_fails(sand_cook(&desc, NULL), SAND_ERROR_BAD_DATA, "the first of 2 files");
    assert_same_files("a.oap", "old");
    assert_int_equal(count_files("", "*.draft"), 0);
    const sand_CookDesc to_cache = cooking("art", "cache");
    assert_fails(sand_cook(&to_cache, NULL), SAND_ERROR_BAD_DATA, "broken.glb");
    assert_int_equal(count_files("cache", "*"), ART_FILES);
}

static void guids_survive_renames(void **state) {
    (void)state;
    write_cube("art/red", 2, "1, 0, 0", false);
    const sand_CookDesc desc = cooking("art", "a.oap");
    cook(desc);
    const sand_Guid guid = guid_in("a.oap", "red.gltf");
    assert_non_null(strstr((const char *)read_file("art/red.gltf.sand").data, sand_guid_text(guid).text));
    move("art/red.gltf", "art/crimson.gltf");
    move("art/red.gltf.sand", "art/crimson.gltf.sand");
    cook(desc);
    assert_same_guids(guid_in("a.oap", "crimson.gltf"), guid);

    move("art/crimson.gltf", "art/scarlet.gltf"); // Its sidecar stays behind.
    write_cube("art/red", 2, "0.9, 0, 0", false); // And its first name is used again.
    cook(desc);
    assert_same_guids(guid_in("a.oap", "scarlet.gltf"), guid);
    assert_memory_not_equal(guid_in("a.oap", "red.gltf").bytes, guid.bytes, sizeof guid.bytes);
    assert_false(file_exists("art/crimson.gltf.sand"));

    write_file("art/red.gltf.sand", read_file("art/scarlet.gltf.sand"));
    assert_fails(sand_cook(&desc, NULL), SAND_ERROR_BAD_DATA, "scarlet.gltf.sand: it has the GUID of red.gltf");
}

static void a_read_only_folder_is_not_written(void **state) {
    (void)state;
    write_cube("art/red", 2, "1, 0, 0", false);
    assert_int_equal(chmod(place("art"), 0555), 0);
    cook(cooking("art", "a.oap"));
    assert_int_equal(chmod(place("art"), 0755), 0);
    assert_int_equal(count_files("art", "*"), 2);
    assert_false(cook(cooking("art", "a.oap")).changed);
    assert_true(file_exists("art/red.gltf.sand"));
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'guid': '../../outside'}", "red.gltf.sand: guid must be"},
        {"{'lod': false}", "unknown key \"lod\""},
        {"{\n'lods': fals}", "line 2"},
        {"{'wrap': 'round'}", "wrap must be"},
        {"{'controls': [{}]}", "controls[0]: it names no joint"},
        {"{'controls': [{'joint': 'turret'}]}", "turret"},
        {"{'skip': true}", "it holds no model"},
    };
    write_cube("art/red", 2, "1, 0, 0", false);
    const sand_CookDesc desc = cooking("art", "a.oap");
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        write_json("art/red.gltf.sand", cases[i][0]);
        assert_fails(sand_cook(&desc, NULL), SAND_ERROR_BAD_DATA, cases[i][1]);
    }
    assert_int_equal(symlink(".", place("art/loop")), 0);
    assert_fails(sand_cook(&desc, NULL), SAND_ERROR_LIMIT, "folders in one another");
    assert_false(file_exists("a.oap"));
}

int run_cooking_tests(void) {
    const struct CMUnitTest tests[] = {AFRESH(the_same_files_give_the_same_bytes),
                                       AFRESH(only_what_has_changed_is_cooked),
                                       AFRESH(a_damaged_package_is_mended),
                                       AFRESH(a_failed_cook_leaves_the_old_package),
                                       AFRESH(guids_survive_renames),
                                       AFRESH(a_read_only_folder_is_not_written),
                                       AFRESH(mistakes_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
