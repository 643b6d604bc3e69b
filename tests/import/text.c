// JSON as it is really saved, URIs, and extensions.
#include "fixture.h"

#include "import/uri.h"

static Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static void expect_clean_json(const char *data, size_t size) {
    json_t *root = NULL;
    assert_ok(sand_parse_json(data, size, &root));
    assert_string_equal(json_string_value(json_object_get(root, "a")), "é");
    json_decref(root);
}

static void marks_and_line_endings_change_nothing(void **state) {
    (void)state;
    const char utf8[] = "\xEF\xBB\xBF{\r\n\"a\": \"é\",\r\n\"id\": 18446744073709551615}\r\n";
    const char little[] = "\xFF\xFE{\0\"\0a\0\"\0:\0\"\0\xE9\0\"\0}\0";
    const char big[] = "\xFE\xFF\0{\0\"\0a\0\"\0:\0\"\0\xE9\0\"\0}";
    expect_clean_json(utf8, sizeof utf8 - 1);
    expect_clean_json(little, sizeof little - 1);
    expect_clean_json(big, sizeof big - 1);
}

static void a_syntax_error_gives_line_and_column(void **state) {
    assert_fails(parse_bytes(*state, bytes_of("{\n\"é\": 1,\n  ]")), SAND_ERROR_BAD_DATA, "line 3, column 3");
    assert_fails(parse_bytes(*state, bytes_of("{\r\n\"é\": 1,\r\n  ]")), SAND_ERROR_BAD_DATA, "line 3, column 3");
    assert_fails(parse_bytes(*state, bytes_of("\xEF\xBB\xBF{]")), SAND_ERROR_BAD_DATA, "line 1, column 2");
    assert_fails(parse_bytes(*state, bytes_of("")), SAND_ERROR_BAD_DATA, "empty");
    assert_fails(parse_bytes(*state, bytes_of("[]")), SAND_ERROR_BAD_DATA, "not an object");
}

static void a_glb_may_be_padded_with_zeros(void **state) {
    Fixture *fixture = *state;
    for (int length = 1; length <= 4; length++) {
        put(fixture, "asset/generator", "'%.*s'", length, "name");
        const Bytes file = pack_glb(fixture);
        for (uint8_t *c = fixture->packed.items + 19 + read_little_u32(file.data + 12); *c == ' '; c--) {
            *c = 0;
        }
        assert_ok(parse_bytes(fixture, file));
    }
}

static void expect_data(Fixture *fixture, const char *uri, const char *expected) {
    Bytes bytes;
    assert_true(sand_is_data_uri(uri));
    assert_ok(sand_decode_data_uri(&fixture->model.arena, uri, &bytes));
    assert_int_equal(bytes.size, strlen(expected));
    assert_memory_equal(bytes.data, expected, bytes.size);
}

static void data_uris_are_decoded(void **state) {
    expect_data(*state, "data:application/octet-stream;base64,dGFuaw==", "tank");
    expect_data(*state, "DATA:;BASE64,dGFu\r\na3M", "tanks");
    expect_data(*state, "data:;base64,+/8%3D", "\xFB\xFF");
    expect_data(*state, "data:,a%20b", "a b");

    put(*state, "buffers/0/uri", "'data:;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgD8AAAAA'");
    assert_ok(parse_bytes(*state, pack_json(*state)));
    const Fixture *fixture = *state;
    assert_floats(fixture->model.parts.items[0].geometry.positions[1], 2, 0, 0);
}

static void paths_are_relative_to_the_model(void **state) {
    Fixture *fixture = *state;
    const char *cases[][2] = {{"a%20b.bin", "a b.bin"},       {"a b#1.bin", "a b#1.bin"},
                              {"%E2%9D%A4.bin", "❤.bin"},     {"戦車/砲.bin", "戦車/砲.bin"},
                              {"100%.bin", "100%.bin"},       {"sub\\\\back.bin", "sub/back.bin"},
                              {"sub%5Cup.bin", "sub/up.bin"}, {"./sub/../dots.bin", "./sub/../dots.bin"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        Path path = save(cases[i][1], (Bytes){fixture->binary.items, fixture->binary.count});
        put(fixture, "buffers/0/uri", "'%s'", cases[i][0]);
        assert_ok(parse_bytes(fixture, pack_json(fixture)));
        SDL_strlcat(path.text, "\n", sizeof path.text);
        assert_string_equal(fixture->opened, path.text);
    }
}

static void schemes_and_absolute_paths_are_refused_unopened(void **state) {
    Fixture *fixture = *state;
    const char *cases[][2] = {{"https://example.invalid/a.bin", "scheme \"https\""},
                              {"file:///a.bin", "scheme \"file\""},
                              {"/a.bin", "absolute"},
                              {"%2Fa.bin", "absolute"},
                              {"C:\\\\art\\\\a.bin", "absolute"},
                              {"\\\\\\\\example.invalid\\\\a.bin", "absolute"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        put(fixture, "buffers/0/uri", "'%s'", cases[i][0]);
        assert_fails(parse(fixture), SAND_ERROR_UNSUPPORTED, cases[i][1]);
        assert_string_equal(fixture->opened, "");
    }
}

static void unknown_extensions_are_noted_or_refused(void **state) {
    Fixture *fixture = *state;
    put(fixture, "extensionsUsed", "['KHR_texture_transform', 'ACME_sparkle']");
    put(fixture, "extensionsRequired", "['KHR_texture_transform']");
    assert_ok(parse(fixture));
    assert_non_null(strstr(fixture->notes, "model.gltf: skipping the optional extension ACME_sparkle\n"));
    assert_null(strstr(fixture->notes, "KHR"));
    put(fixture, "extensionsRequired/1", "'ACME_sparkle'");
    assert_fails(parse(fixture), SAND_ERROR_UNSUPPORTED, "requires the extension ACME_sparkle");
    assert_string_equal(fixture->notes, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(marks_and_line_endings_change_nothing),
        IMPORT_TEST(a_syntax_error_gives_line_and_column),
        IMPORT_TEST(a_glb_may_be_padded_with_zeros),
        IMPORT_TEST(data_uris_are_decoded),
        IMPORT_TEST(paths_are_relative_to_the_model),
        IMPORT_TEST(schemes_and_absolute_paths_are_refused_unopened),
        IMPORT_TEST(unknown_extensions_are_noted_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
