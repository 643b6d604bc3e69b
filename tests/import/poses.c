// Scenes, node transforms, skins and morph targets.
#include "fixture.h"

#define QUARTER_TURN_ABOUT_Z "[0, 0, 0.70710678, 0.70710678]"
#define ROOT_HALF 0.70710678f

static void add_frame(Fixture *fixture) {
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/NORMAL", "VEC3", 0, 0, 1, ROOT_HALF, ROOT_HALF, 0, 0, 0, 1);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/TANGENT", "VEC4", 1, 0, 0, 1, ROOT_HALF, -ROOT_HALF, 0, -1, 1, 0, 0,
               1);
}

static void transforms_compose_from_the_root_down(void **state) {
    put(*state, "nodes",
        "[{'mesh': 0, 'translation': [1, 0, 0], 'rotation': " QUARTER_TURN_ABOUT_Z ", 'scale': [2, 3, 4]},"
        " {'children': [0], 'matrix': [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 10, 20, 30, 1]}]");
    put(*state, "scenes/0/nodes", "[1]");
    const sand_MeshPart *part = parse_one_part(*state);
    assert_floats(corner_position(part, 0), 10, 20, 29);
    assert_floats(corner_position(part, 1), 10, 22, 29);
    assert_floats(corner_position(part, 2), 10, 20, 32);
}

static void normals_stay_perpendicular_at_any_scale(void **state) {
    add_frame(*state);
    const char *scales[] = {"[3, 4, 1]", "[3e-20, 4e-20, 1e-20]"};
    for (size_t i = 0; i < SDL_arraysize(scales); i++) {
        put(*state, "nodes/0/scale", "%s", scales[i]);
        const sand_MeshPart *part = parse_one_part(*state);
        assert_floats(part->normals[1], 0.8f, 0.6f, 0);
        assert_floats(part->tangents[1], 0.6f, -0.8f, 0, -1);
    }
}

static void a_mirror_flips_winding_and_handedness(void **state) {
    add_frame(*state);
    put(*state, "nodes/0/scale", "[-1, 1, 1]");
    const sand_MeshPart *part = parse_one_part(*state);
    assert_floats(vec3_cross(corner_position(part, 1), corner_position(part, 2)), 0, 0, 1);
    assert_floats(part->normals[0], 0, 0, 1);
    assert_floats(part->normals[1], -ROOT_HALF, ROOT_HALF, 0);
    assert_floats(part->tangents[0], -1, 0, 0, -1);
    assert_floats(part->tangents[1], -ROOT_HALF, -ROOT_HALF, 0, 1);

    // A second mirror undoes it.
    put(*state, "nodes/1", "{'children': [0], 'scale': [1, -1, 1]}");
    part = parse_one_part(*state);
    assert_floats(vec3_cross(corner_position(part, 1), corner_position(part, 2)), 0, 0, 1);
    assert_floats(part->tangents[0], -1, 0, 0, 1);
}

static void only_the_default_scene_is_read(void **state) {
    Fixture *fixture = *state;
    put(fixture, "nodes/1", "{'mesh': 0, 'translation': [5, 0, 0]}");
    put(fixture, "scenes/1/nodes", "[1]");
    assert_floats(parse_one_part(fixture)->positions[0], 0, 0, 0);
    put(fixture, "scene", "1");
    assert_floats(parse_one_part(fixture)->positions[0], 5, 0, 0);
    put(fixture, "scenes", "null");
    assert_ok(parse(fixture));
    assert_int_equal(fixture->model.parts.count, 2);
}

static void a_node_listed_twice_is_drawn_once(void **state) {
    put(*state, "nodes/1", "{'children': [0], 'translation': [5, 0, 0]}");
    put(*state, "scenes/0/nodes", "[1, 0, 1]");
    assert_floats(parse_one_part(*state)->positions[0], 5, 0, 0);
}

static void depth_needs_no_stack(void **state) {
    Fixture *fixture = *state;
    enum { DEPTH = 50000 };
    for (int i = 0; i < DEPTH; i++) {
        json_array_append_new(json_object_get(fixture->json, "nodes"),
                              json_pack("{s[i]s[iii]}", "children", i, "translation", 1, 0, 0));
    }
    put(fixture, "scenes/0/nodes", "[%d]", DEPTH);
    assert_floats(parse_one_part(fixture)->positions[0], DEPTH, 0, 0);
}

// Joint 0 moves by (0, 0, 2). Joint 1, its child, was bound at (1, 0, 0) and turns a quarter about that point.
static void add_skin(Fixture *fixture) {
    put(fixture, "nodes",
        "[{'mesh': 0, 'skin': 0, 'translation': [100, 0, 0]},"
        " {'translation': [1, 0, 0], 'rotation': " QUARTER_TURN_ABOUT_Z "},"
        " {'translation': [0, 0, 2], 'children': [1]}]");
    put(fixture, "skins", "[{'joints': [2, 1]}]");
    PUT_FLOATS(fixture, "skins/0/inverseBindMatrices", "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, //
               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
    PUT_ACCESSOR(fixture, PRIMITIVE "/attributes/JOINTS_0", COMPONENT_U8, uint8_t, "VEC4", //
                 1, 99, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/WEIGHTS_0", "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0, 0, 0.5f);
}

static void expect_skinned(Fixture *fixture) {
    const sand_MeshPart *part = parse_one_part(fixture);
    assert_floats(part->positions[0], 1, -1, 2);
    assert_floats(part->positions[1], 1, 0, 2);
    assert_floats(part->positions[2], 0, 0, 2); // Half way from (0, 1, 2) to (0, -1, 2).
}

static void joints_alone_place_a_skinned_mesh(void **state) {
    add_skin(*state);
    add_frame(*state);
    expect_skinned(*state);
    assert_floats(parse_one_part(*state)->tangents[0], 0, 1, 0, 1);
    put(*state, "skins/0/inverseBindMatrices", "null");
    assert_floats(parse_one_part(*state)->positions[0], 1, 0, 2);
    put(*state, "nodes/0/skin", "null");
    assert_floats(parse_one_part(*state)->positions[0], 100, 0, 0);
}

static void wide_joints_further_sets_and_uneven_weights_are_read(void **state) {
    add_skin(*state);
    PUT_FLOATS(*state, PRIMITIVE "/attributes/WEIGHTS_0", "VEC4", 0.9f, 0, 0, 0, 1, 0, 0, 0, 0.2f, 0, 0, 0);
    PUT_ACCESSOR(*state, PRIMITIVE "/attributes/JOINTS_1", COMPONENT_U16, uint16_t, "VEC4", [9] = 1, [11] = 0);
    PUT_ACCESSOR(*state, PRIMITIVE "/attributes/WEIGHTS_1", COMPONENT_U8, uint8_t, "VEC4", [9] = 51, [11] = 0);
    put(*state, "accessors/6/normalized", "true");
    expect_skinned(*state);
}

static void a_mirrored_skeleton_flips_winding(void **state) {
    add_skin(*state);
    PUT_FLOATS(*state, PRIMITIVE "/attributes/WEIGHTS_0", "VEC4", 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    put(*state, "nodes/2", "{'scale': [-1, 1, 1]}");
    const sand_MeshPart *part = parse_one_part(*state);
    assert_floats(vec3_cross(corner_position(part, 1), corner_position(part, 2)), 0, 0, 1);
}

static void morph_weights_come_from_the_node_or_else_the_mesh(void **state) {
    add_frame(*state);
    put(*state, PRIMITIVE "/targets", "[{}, {}]");
    PUT_FLOATS(*state, PRIMITIVE "/targets/0/POSITION", "VEC3", 2, 0, 0, [8] = 0);
    PUT_FLOATS(*state, PRIMITIVE "/targets/1/POSITION", "VEC3", 0, 4, 0, [8] = 0);
    PUT_FLOATS(*state, PRIMITIVE "/targets/1/NORMAL", "VEC3", 0, 3, 0, [8] = 0);
    PUT_FLOATS(*state, PRIMITIVE "/targets/1/TANGENT", "VEC3", 0, 3, 0, [8] = 0);
    put(*state, "nodes/0/scale", "[10, 10, 10]");
    assert_floats(parse_one_part(*state)->positions[0], 0, 0, 0);

    put(*state, "meshes/0/weights", "[0.5, 0.25]");
    const sand_MeshPart *part = parse_one_part(*state);
    assert_floats(part->positions[0], 10, 10, 0);
    assert_floats(part->normals[0], 0, 0.6f, 0.8f);
    assert_floats(part->tangents[0], 0.8f, 0.6f, 0, 1);

    put(*state, "nodes/0/weights", "[-1, 0]");
    assert_floats(parse_one_part(*state)->positions[0], -20, 0, 0);
}

static void nodes_are_left_out_and_hung_from_others(void **state) {
    Fixture *fixture = *state;
    put(fixture, "nodes",
        "[{'name': 'gun', 'mesh': 0, 'translation': [5, 0, 0]}, {'name': 'spare', 'children': [3]},"
        " {'name': 'turret', 'translation': [1, 0, 0], 'rotation': [0, 0.7071068, 0, 0.7071068], 'scale': [2, 2, "
        "2]}, {'mesh': 0}]");
    put(fixture, "scenes", "[{'nodes': [0, 1, 2]}]");
    sand_NodeEdit edits[] = {{"spare", true, NULL}, {"gun", false, "turret"}, {"turret", false, "gun"}};
    fixture->importer.desc.edits = edits;
    fixture->importer.desc.edit_count = 2;
    assert_floats(corner_position(parse_one_part(fixture), 1), 6, 0, 0);
    const sand_Joint *joints = fixture->model.skeleton.joints;
    const sand_Joint *gun = joints + 1;
    while (strcmp(gun->name, "gun") != 0) {
        gun++;
    }
    assert_string_equal(joints[gun->parent].name, "turret");
    assert_floats(gun->position, 0, 0, 2);

    fixture->importer.desc.edit_count = 3;
    assert_fails(parse(fixture), SAND_ERROR_BAD_DATA, "its own ancestor");
    edits[0].node = "absent";
    assert_fails(parse(fixture), SAND_ERROR_BAD_DATA, "no node \"absent\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(transforms_compose_from_the_root_down),
        IMPORT_TEST(normals_stay_perpendicular_at_any_scale),
        IMPORT_TEST(a_mirror_flips_winding_and_handedness),
        IMPORT_TEST(only_the_default_scene_is_read),
        IMPORT_TEST(nodes_are_left_out_and_hung_from_others),
        IMPORT_TEST(a_node_listed_twice_is_drawn_once),
        IMPORT_TEST(depth_needs_no_stack),
        IMPORT_TEST(joints_alone_place_a_skinned_mesh),
        IMPORT_TEST(wide_joints_further_sets_and_uneven_weights_are_read),
        IMPORT_TEST(a_mirrored_skeleton_flips_winding),
        IMPORT_TEST(morph_weights_come_from_the_node_or_else_the_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
