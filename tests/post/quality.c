// Quality profiles: their table, their files, the choice by device, and switching between them.
#include "frame/quality.h"
#include "post/scenes.h"
#include "post/suites.h"
#include "support/files.h"

#include <SDL3/SDL_iostream.h>
#include <sandtable/import.h>

static sand_Status parse(const char *text, sand_Quality *quality) {
    return sand_parse_quality(text, strlen(text), quality);
}

static void assert_same(sand_Quality actual, sand_Quality expected) {
    for (const QualityField *field = sand_quality_fields; field->name; field++) {
        if (sand_quality_value(&actual, field) != sand_quality_value(&expected, field)) {
            fail_msg("%s differs", field->name);
        }
    }
}

// Only padding may lie between one member and the next.
static void the_table_has_every_member(void **state) {
    (void)state;
    bool listed[sizeof(sand_Quality)] = {0};
    for (const QualityField *field = sand_quality_fields; field->name; field++) {
        memset(&listed[field->offset], true, field->kind == QUALITY_FLAG ? 1 : 4);
    }
    for (size_t byte = 0; byte < sizeof listed; byte++) {
        assert_true(listed[byte] || (byte % 4 != 0 && (byte % 4 == 3 || !listed[byte + 1])));
    }
}

static void a_file_starts_from_a_preset_and_overrides_keys(void **state) {
    (void)state;
    sand_Quality quality = {0};
    assert_ok(parse("{}", &quality));
    assert_same(quality, sand_default_quality());
    assert_ok(parse(
        "{\"shadow_size\": 512.0, \"vignette\": true, \"lod_error\": 0.001, \"preset\": \"low\", \"version\": 1}",
        &quality));
    sand_Quality expected = sand_preset_quality(SAND_PRESET_LOW);
    assert_true(expected.bloom && !expected.grading && !expected.vignette && !expected.post_effects);
    expected.shadow_size = 512;
    expected.vignette = true;
    expected.lod_error = 0.001f;
    assert_same(quality, expected);
    assert_ok(parse("{\"shadows\": \"stencil\"}", &quality));
    assert_int_equal(quality.shadows, SAND_SHADOWS_STENCIL);
}

static void every_key_is_refused_by_name_beyond_its_range(void **state) {
    (void)state;
    sand_Quality quality = sand_preset_quality(SAND_PRESET_HIGH);
    for (const QualityField *field = sand_quality_fields; field->name; field++) {
        static const char *const values[] = {"-2e9", "5e9", "1e300", "\"1\"", "null", "[1]"};
        for (size_t i = 0; i < SDL_arraysize(values); i++) {
            char text[128];
            SDL_snprintf(text, sizeof text, "{\"%s\": %s}", field->name, values[i]);
            assert_fails(parse(text, &quality), SAND_ERROR_BAD_DATA, field->name);
        }
    }
    assert_same(quality, sand_preset_quality(SAND_PRESET_HIGH));
}

static void a_bad_file_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"shadow_sise\": 512}", "unknown key \"shadow_sise\""},
        {"{\"shadow_size\": 1000}", "shadow_size must be a multiple of 128"},
        {"{\"shadow_cascades\": 2.5}", "shadow_cascades must be a whole number"},
        {"{\"bloom\": 1}", "bloom must be true or false"},
        {"{\"frozen_size\": 200}", "frozen_size"},
        {"{\"preset\": \"ultra\"}", "preset"},
        {"{\"preset\": 2}", "preset"},
        {"{\"version\": \"1\"}", "version"},
        {"{\"lod\": true,\n}", "line 2"},
        {"[]", "not an object"},
        {"", "empty"},
    };
    sand_Quality quality;
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        assert_fails(parse(cases[i][0], &quality), SAND_ERROR_BAD_DATA, cases[i][1]);
    }
    assert_fails(parse("{\"new_key\": 1, \"version\": 2}", &quality), SAND_ERROR_UNSUPPORTED, "version is 2");
}

static void a_file_is_read_as_editors_save_it(void **state) {
    (void)state;
    const Path path = scratch_path("profile.json");
    const char text[] = "\xEF\xBB\xBF{\r\n\t\"preset\": \"high\"\r\n}\r\n";
    sand_Quality quality;
    assert_true(SDL_SaveFile(path.text, text, sizeof text - 1));
    assert_ok(sand_load_quality(path.text, &quality));
    assert_same(quality, sand_preset_quality(SAND_PRESET_HIGH));
    assert_true(SDL_SaveFile(path.text, text, 0));
    assert_fails(sand_load_quality(path.text, &quality), SAND_ERROR_BAD_DATA, "profile.json: ");
    assert_fails(sand_load_quality(scratch_path("missing.json").text, &quality), SAND_ERROR_IO, "missing.json: ");
}

static void the_device_suggests_a_preset(Rig *rig) {
    assert_int_equal(sand_suggested_preset(rig->renderer), SAND_PRESET_LOW);
    assert_int_equal(sand_preset_for_gpu("llvmpipe (LLVM 19.1.7, 256 bits)"), SAND_PRESET_LOW);
    assert_int_equal(sand_preset_for_gpu("Intel(R) UHD Graphics 620 (KBL GT2)"), SAND_PRESET_LOW);
    assert_int_equal(sand_preset_for_gpu("AMD Radeon RX Vega 8 Graphics"), SAND_PRESET_MEDIUM);
    assert_int_equal(sand_preset_for_gpu("Apple M2"), SAND_PRESET_MEDIUM);
    assert_int_equal(sand_preset_for_gpu("NVIDIA GeForce RTX 4070"), SAND_PRESET_HIGH);
    assert_int_equal(sand_preset_for_gpu("AMD Radeon RX 7800 XT (RADV NAVI32)"), SAND_PRESET_HIGH);
}

static void switching_between_frames_leaks_nothing(Rig *rig) {
    show_balls(rig);
    set_volume(rig, bloom_volume(1));
    sand_Stats rounds[4];
    for (int turn = 0; turn < 12; turn++) {
        sand_Quality quality = sand_preset_quality((sand_Preset)(turn % 3));
        quality.shadow_size /= 8;
        rig_set_quality(rig, quality);
        rig_render(rig);
        rounds[turn / 3] = sand_stats(rig->renderer);
    }
    assert_int_equal(rounds[3].bytes, rounds[1].bytes);
    assert_int_equal(rounds[3].gpu_bytes, rounds[1].gpu_bytes);
}

int run_quality_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_has_every_member),
        cmocka_unit_test(a_file_starts_from_a_preset_and_overrides_keys),
        cmocka_unit_test(every_key_is_refused_by_name_beyond_its_range),
        cmocka_unit_test(a_bad_file_is_refused_with_its_cause),
        cmocka_unit_test(a_file_is_read_as_editors_save_it),
        ON_CPU(the_device_suggests_a_preset),
        ON_BOTH(switching_between_frames_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
