// Accessors and primitives.
#include "fixture.h"

static void a_bare_triangle_has_only_positions(void **state) {
    const sand_MeshPart *part = parse_one_part(*state);
    assert_int_equal(part->index_count, 3);
    assert_floats(corner_position(part, 0), 0, 0, 0);
    assert_floats(corner_position(part, 1), 1, 0, 0);
    assert_floats(corner_position(part, 2), 0, 1, 0);
    assert_true(!part->normals && !part->tangents && !part->colors && !part->uvs[0] && !part->uvs[1]);
}

static void tangents_without_normals_are_ignored(void **state) {
    PUT_FLOATS(*state, PRIMITIVE "/attributes/TANGENT", "VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    assert_null(parse_one_part(*state)->tangents);
}

static void every_component_type_is_read(void **state) {
    const struct {
        Component component;
        const void *data;
        size_t size;
        Vec3 plain, normalized;
    } cases[] = {
        {COMPONENT_I8, (int8_t[9]){-128, 127, -64}, 9, {-128, 127, -64}, {-1, 1, -64 / 127.0f}},
        {COMPONENT_U8, (uint8_t[9]){0, 255, 51}, 9, {0, 255, 51}, {0, 1, 0.2f}},
        {COMPONENT_I16, (int16_t[9]){-32768, 32767, -700}, 18, {-32768, 32767, -700}, {-1, 1, -700 / 32767.0f}},
        {COMPONENT_U16, (uint16_t[9]){0, 65535, 13107}, 18, {0, 65535, 13107}, {0, 1, 0.2f}},
        {COMPONENT_U32, (uint32_t[9]){0, 1, 1 << 29}, 36, {0, 1, 0x1p29f}, {0, 0, 0.125f}},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        const uint32_t accessor = add_accessor(*state, cases[i].component, "VEC3", cases[i].data, cases[i].size);
        put(*state, PRIMITIVE "/attributes/POSITION", "%u", accessor);
        assert_floats(parse_one_part(*state)->positions[0], cases[i].plain.x, cases[i].plain.y, cases[i].plain.z);
        char path[64];
        SDL_snprintf(path, sizeof path, "accessors/%u/normalized", accessor);
        put(*state, path, "true");
        const Vec3 unit = cases[i].normalized;
        assert_floats(parse_one_part(*state)->positions[0], unit.x, unit.y, unit.z);
    }
}

static void every_index_width_is_read(void **state) {
    PUT_ACCESSOR(*state, PRIMITIVE "/indices", COMPONENT_U8, uint8_t, "SCALAR", 2, 0, 1);
    assert_floats(corner_position(parse_one_part(*state), 0), 0, 1, 0);
    PUT_ACCESSOR(*state, PRIMITIVE "/indices", COMPONENT_U16, uint16_t, "SCALAR", 0, 2, 1);
    assert_floats(corner_position(parse_one_part(*state), 1), 0, 1, 0);

    static float positions[70000][3];
    positions[69999][0] = 7;
    put(*state, PRIMITIVE "/attributes/POSITION", "%u",
        add_accessor(*state, COMPONENT_F32, "VEC3", positions, sizeof positions));
    PUT_ACCESSOR(*state, PRIMITIVE "/indices", COMPONENT_U32, uint32_t, "SCALAR", 0, 1, 69999, 69999, 1, 0);
    const sand_MeshPart *part = parse_one_part(*state);
    assert_floats(corner_position(part, 2), 7, 0, 0);
    assert_int_equal(part->vertex_count, 3); // Only those in use are kept, once each.
}

static void attributes_interleave_at_any_alignment(void **state) {
    uint8_t bytes[1 + 3 * 17] = {0};
    for (size_t i = 0; i < 3; i++) {
        memcpy(&bytes[1 + i * 17], (uint8_t[]){255, 0, (uint8_t)(51 * i), 102}, 4);
        memcpy(&bytes[6 + i * 17], (float[]){(float)i, 5, 6}, 12);
    }
    add_view(*state, bytes, sizeof bytes);
    put(*state, "bufferViews/1/byteStride", "17");
    put(*state, "accessors",
        "[{'bufferView': 1, 'byteOffset': 6, 'componentType': 5126, 'type': 'VEC3', 'count': 3},"
        " {'bufferView': 1, 'byteOffset': 1, 'componentType': 5121, 'type': 'VEC4', 'count': 3, 'normalized': "
        "true}]");
    put(*state, PRIMITIVE "/attributes/COLOR_0", "1");
    const sand_MeshPart *part = parse_one_part(*state);
    assert_floats(part->positions[2], 2, 5, 6);
    assert_floats(part->colors[2], 1, 0, 0.4f, 0.4f);
    put(*state, "accessors/1/type", "'VEC3'");
    assert_floats(parse_one_part(*state)->colors[1], 1, 0, 0.2f, 1);
}

static void sparse_values_replace_data_or_zeros(void **state) {
    add_view(*state, (uint16_t[]){9, 0, 2}, 6);
    add_view(*state, (float[]){9, 1, 2, 3, 4, 5, 6}, 28);
    put(*state, "accessors/0/sparse",
        "{'count': 2, 'indices': {'bufferView': 1, 'byteOffset': 2, 'componentType': 5123},"
        " 'values': {'bufferView': 2, 'byteOffset': 4}}");
    const sand_MeshPart *part = parse_one_part(*state);
    assert_floats(part->positions[0], 1, 2, 3);
    assert_floats(part->positions[1], 1, 0, 0);
    assert_floats(part->positions[2], 4, 5, 6);
    put(*state, "accessors/0/bufferView", "null");
    part = parse_one_part(*state);
    assert_floats(part->positions[1], 0, 0, 0);
    assert_floats(part->positions[2], 4, 5, 6);
}

// Vertex i is at x = i.
static void expect_corners(Fixture *fixture, int mode, const char *vertices) {
    put(fixture, PRIMITIVE "/mode", "%d", mode);
    const sand_MeshPart *part = parse_one_part(fixture);
    assert_int_equal(part->index_count, strlen(vertices));
    for (uint32_t i = 0; i < part->index_count; i++) {
        assert_floats(corner_position(part, i), (float)(vertices[i] - '0'), 0, 0);
    }
}

static void strips_and_fans_keep_their_winding(void **state) {
    PUT_FLOATS(*state, PRIMITIVE "/attributes/POSITION", "VEC3", 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0);
    expect_corners(*state, 5, "012132234");
    expect_corners(*state, 6, "120230340");
    PUT_ACCESSOR(*state, PRIMITIVE "/indices", COMPONENT_U8, uint8_t, "SCALAR", 4, 3, 2, 1);
    expect_corners(*state, 5, "432312");
}

// Positive only if the surface is wound outwards, and the same from any origin only if it is closed.
static float enclosed_volume(const sand_MeshPart *part, Vec3 origin) {
    float volume = 0;
    for (uint32_t i = 0; i < part->index_count; i += 3) {
        const Vec3 a = corner_position(part, i);
        const Vec3 area =
            vec3_cross(vec3_sub(corner_position(part, i + 1), a), vec3_sub(corner_position(part, i + 2), a));
        volume += vec3_dot(vec3_sub(a, origin), area) / 6;
    }
    return volume;
}

static void points_and_lines_become_closed_solids(void **state) {
    // A rectangle of 30 by 40, whose diagonal is 50.
    PUT_FLOATS(*state, PRIMITIVE "/attributes/POSITION", "VEC3", 0, 0, 0, 30, 0, 0, 30, 40, 0, 0, 40, 0);
    put(*state, "nodes/0/scale", "[-1, 1, 1]");
    const float point = 0.006f * 50;
    const float line = 0.003f * 50;
    const float section = 2 * line * line;
    const float volumes[] = {4 * (4 * point * point * point / 3), section * (60 + 4 * line),
                             section * (140 + 8 * line), section * (100 + 6 * line)};
    const uint32_t triangles[] = {4 * 8, 2 * 12, 4 * 12, 3 * 12};
    for (int mode = 0; mode < 4; mode++) {
        put(*state, PRIMITIVE "/mode", "%d", mode);
        const sand_MeshPart *part = parse_one_part(*state);
        assert_int_equal(part->index_count, triangles[mode] * 3);
        assert_float_equal(enclosed_volume(part, (Vec3){0}), volumes[mode], 1e-3f);
        assert_float_equal(enclosed_volume(part, (Vec3){9, -7, 5}), volumes[mode], 1e-3f);
    }
}

static void a_line_takes_the_colours_of_its_ends(void **state) {
    PUT_FLOATS(*state, PRIMITIVE "/attributes/COLOR_0", "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    put(*state, PRIMITIVE "/mode", "2");
    const sand_MeshPart *part = parse_one_part(*state);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        assert_floats(part->colors[i], roundf(part->positions[i].x), roundf(part->positions[i].y), 0, 1);
    }
}

static void a_lone_point_has_a_size(void **state) {
    put(*state, "accessors/0/count", "1");
    put(*state, PRIMITIVE "/mode", "0");
    assert_true(enclosed_volume(parse_one_part(*state), (Vec3){0}) > 0);
}

static void primitives_with_nothing_to_draw_are_skipped(void **state) {
    put(*state, "meshes/0/primitives/1", "{'attributes': {'NORMAL': 0}}");
    put(*state, "meshes/0/primitives/2", "{'attributes': {'POSITION': 0}, 'mode': 5}");
    PUT_ACCESSOR(*state, "meshes/0/primitives/2/indices", COMPONENT_U8, uint8_t, "SCALAR", 0, 1);
    assert_int_equal(parse_one_part(*state)->index_count, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_bare_triangle_has_only_positions),
        IMPORT_TEST(tangents_without_normals_are_ignored),
        IMPORT_TEST(every_component_type_is_read),
        IMPORT_TEST(every_index_width_is_read),
        IMPORT_TEST(attributes_interleave_at_any_alignment),
        IMPORT_TEST(sparse_values_replace_data_or_zeros),
        IMPORT_TEST(strips_and_fans_keep_their_winding),
        IMPORT_TEST(points_and_lines_become_closed_solids),
        IMPORT_TEST(a_line_takes_the_colours_of_its_ends),
        IMPORT_TEST(a_lone_point_has_a_size),
        IMPORT_TEST(primitives_with_nothing_to_draw_are_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
