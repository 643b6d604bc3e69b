// Small files that ask for too much are refused before the memory is taken.
#include "fixture.h"

static void expect_refusal(Fixture *fixture, const char *words) {
    assert_fails(parse(fixture), SAND_ERROR_LIMIT, words);
    assert_true(fixture->memory.peak_bytes < 64 << 20);
}

// Fills a list with its first item.
static void repeat(json_t *list, size_t count) {
    while (json_array_size(list) < count) {
        assert_int_equal(json_array_append(list, json_array_get(list, 0)), 0);
    }
}

static json_t *first_mesh(const Fixture *fixture) {
    return json_array_get(json_object_get(fixture->json, "meshes"), 0);
}

static void place_many_times(Fixture *fixture, size_t count) {
    put(fixture, "scenes", "null");
    repeat(json_object_get(fixture->json, "nodes"), count);
}

// An accessor with no buffer view holds any number of zeros.
static void set_vertex_count(Fixture *fixture, uint32_t count) {
    put(fixture, "accessors/0/bufferView", "null");
    put(fixture, "accessors/0/count", "%u", count);
}

static void nesting_has_a_limit(void **state) {
    Fixture *fixture = *state;
    put(fixture, "asset/copyright", "'\\'[[[[{{{{\\\\'"); // Brackets in a string do not count.
    json_t *nested = json_array();
    for (int depth = 2; depth < MAX_JSON_DEPTH; depth++) {
        nested = json_pack("[o]", nested);
    }
    json_object_set_new(fixture->json, "extras", nested);
    assert_ok(parse(fixture));
    json_object_set_new(fixture->json, "extras", json_pack("[O]", nested));
    expect_refusal(fixture, "64 levels of JSON nesting");
}

static void json_values_have_a_limit(void **state) {
    Fixture *fixture = *state;
    put(fixture, "extras", "[0]");
    repeat(json_object_get(fixture->json, "extras"), MAX_JSON_VALUES);
    expect_refusal(fixture, "1048576 JSON values");
    put(fixture, "extras", "[{}]");
    repeat(json_object_get(fixture->json, "extras"), MAX_JSON_OBJECTS);
    expect_refusal(fixture, "262144 JSON objects");
}

static void vertices_have_a_limit(void **state) {
    set_vertex_count(*state, 3000000000);
    expect_refusal(*state, "16777216 vertices");
    set_vertex_count(*state, 300000);
    place_many_times(*state, 60);
    expect_refusal(*state, "16777216 vertices, counting each use");
}

static void triangles_have_a_limit(void **state) {
    put(*state, "accessors/1", "{'componentType': 5125, 'type': 'SCALAR', 'count': 3000000}");
    put(*state, PRIMITIVE "/indices", "1");
    place_many_times(*state, 17);
    expect_refusal(*state, "16777216 triangles");
}

static void points_count_as_their_solids(void **state) {
    set_vertex_count(*state, MAX_MODEL_TRIANGLES / 8 + 1);
    put(*state, PRIMITIVE "/mode", "0");
    expect_refusal(*state, "16777216 triangles");
}

static void primitives_have_a_limit(void **state) {
    repeat(json_object_get(first_mesh(*state), "primitives"), 1000);
    place_many_times(*state, 1000);
    expect_refusal(*state, "262144 primitives");
}

static void morphing_has_a_limit(void **state) {
    set_vertex_count(*state, 300000);
    put(*state, PRIMITIVE "/targets", "[{'POSITION': 0}]");
    put(*state, "meshes/0/weights", "[1]");
    repeat(json_object_get(json_array_get(json_object_get(first_mesh(*state), "primitives"), 0), "targets"), 300);
    repeat(json_object_get(first_mesh(*state), "weights"), 300);
    expect_refusal(*state, "morph, skin and sparse values");
}

static void lists_have_limits(void **state) {
    Fixture *fixture = *state;
    put(fixture, "materials", "[{}]");
    repeat(json_object_get(fixture->json, "materials"), MAX_MODEL_MATERIALS + 1);
    expect_refusal(fixture, "65536 materials");
    repeat(json_object_get(fixture->json, "buffers"), MAX_MODEL_FILES + 1);
    expect_refusal(fixture, "16384 buffers and images");
}

static void a_file_counts_each_time_it_is_named(void **state) {
    Fixture *fixture = *state;
    static const uint8_t zeros[1 << 20];
    save("large.bin", (Bytes){zeros, sizeof zeros});
    put(fixture, "buffers/0/uri", "'large.bin'");
    repeat(json_object_get(fixture->json, "buffers"), 1024);
    expect_refusal(fixture, "1073741824 bytes");
    assert_string_equal(fixture->opened, "");
}

static void texels_have_a_limit(void **state) {
    Fixture *fixture = *state;
    const Bytes file = encode_jpeg(fixture, 1, 1, (uint8_t[4]){0}, JPEG_GREY);
    // Makes the frame header claim 16384 by 16384, which is allowed once.
    uint8_t *frame = memchr(fixture->packed.items, 0xC0, file.size);
    assert_non_null(frame);
    memcpy(frame + 4, (uint8_t[]){0x40, 0, 0x40, 0}, 4);
    add_image(fixture, file);
    put(fixture, "materials", "[{'normalTexture': {'index': 0}, 'emissiveTexture': {'index': 0}}]");
    put(fixture, PRIMITIVE "/material", "0");
    expect_refusal(fixture, "268435456 texels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(nesting_has_a_limit),
        IMPORT_TEST(json_values_have_a_limit),
        IMPORT_TEST(vertices_have_a_limit),
        IMPORT_TEST(triangles_have_a_limit),
        IMPORT_TEST(points_count_as_their_solids),
        IMPORT_TEST(primitives_have_a_limit),
        IMPORT_TEST(morphing_has_a_limit),
        IMPORT_TEST(lists_have_limits),
        IMPORT_TEST(a_file_counts_each_time_it_is_named),
        IMPORT_TEST(texels_have_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
