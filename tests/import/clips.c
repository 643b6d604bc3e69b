// Reading animations. How they move is tested in tests/animation.
#include "additions.h"

#define SAMPLER "animations/0/samplers/0"
#define TARGET "animations/0/channels/0/target"

static Fixture *with_a_clip(void **state) {
    add_clip(*state);
    return *state;
}

static void a_nameless_clip_goes_by_its_number(void **state) {
    Fixture *fixture = with_a_clip(state);
    put(fixture, "animations/0/channels/1", "{'sampler': 0, 'target': {'path': 'pointer'}}");
    assert_int_equal(parse_one_part(fixture)->joint, 1);
    assert_string_equal(fixture->model.skeleton.clips[0].name, "0");
    assert_int_equal(fixture->model.skeleton.clips[0].track_count, 1);
}

static void mistakes_are_named_unless_animations_are_left_out(void **state) {
    static const char *const cases[][3] = {
        {SAMPLER "/interpolation", "'SMOOTH'", "animation 0: channel 0: sampler 0: the interpolation \"SMOOTH\""},
        {SAMPLER "/interpolation", "'CUBICSPLINE'", "its output has 6 numbers, but its input needs 18"},
        {SAMPLER "/input", "0", "accessor 0 has the wrong type for input"},
        {"animations/0/channels/0/sampler", "1", "there is no such sampler"},
        {TARGET "/path", "'colour'", "the path \"colour\" is unknown"},
        {TARGET "/node", "7", "channel 0"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        Fixture *fixture = with_a_clip(state);
        put(fixture, cases[i][0], "%s", cases[i][1]);
        assert_fails(parse(fixture), SAND_ERROR_BAD_DATA, cases[i][2]);
        fixture->importer.desc.animations = false;
        assert_ok(parse(fixture));
    }
}

static void only_an_animated_model_is_limited_in_nodes(void **state) {
    Fixture *fixture = with_a_clip(state);
    for (int i = 1; i < SAND_MAX_JOINTS; i++) {
        json_array_append_new(json_object_get(fixture->json, "nodes"), json_object());
    }
    assert_fails(parse(fixture), SAND_ERROR_LIMIT, "511 nodes in an animated model");
    fixture->importer.desc.animations = false;
    assert_ok(parse(fixture));
}

static void any_allocation_may_fail(void **state) {
    add_every_feature(*state);
    Fixture *fixture = with_a_clip(state);
    put(fixture, TARGET "/node", "2");
    put(fixture, "animations/0/samplers/1", "{'input': 9, 'output': 9}");
    put(fixture, "animations/0/channels/1", "{'sampler': 1, 'target': {'node': 0, 'path': 'weights'}}");
    sand_Status status = SAND_ERROR_OUT_OF_MEMORY;
    for (uint64_t failing = 1; status == SAND_ERROR_OUT_OF_MEMORY; failing++) {
        fixture->failing_allocation = failing;
        status = parse(fixture);
    }
    assert_ok(status);
    assert_int_equal(fixture->model.skeleton.morph_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_nameless_clip_goes_by_its_number),
        IMPORT_TEST(mistakes_are_named_unless_animations_are_left_out),
        IMPORT_TEST(only_an_animated_model_is_limited_in_nodes),
        IMPORT_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
