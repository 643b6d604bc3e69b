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

// The buffer is saved as `name`, and must be the one file that `uri` leads to.
static void expect_found(Fixture *fixture, const char *uri, const char *name) {
    Path path = save(name, (Bytes){fixture->binary.items, fixture->binary.count});
    put(fixture, "buffers/0/uri", "'%s'", uri);
    assert_ok(parse_bytes(fixture, pack_json(fixture)));
    assert_true(SDL_RemovePath(path.text));
    SDL_strlcat(path.text, "\n", sizeof path.text);
    assert_string_equal(fixture->opened, path.text);
}

static void paths_work_as_exporters_write_them(void **state) {
    const char *cases[][2] = {{"a%20b.bin", "a b.bin"},
                              {"a%20b.bin", "a%20b.bin"},
                              {"a b#1.bin", "a b#1.bin"},
                              {"%E2%9D%A4.bin", "❤.bin"},
                              {"戦車/砲.bin", "戦車/砲.bin"},
                              {"100%.bin", "100%.bin"},
                              {"sub\\\\back.bin", "sub/back.bin"},
                              {"sub%5Cup.bin", "sub/up.bin"},
                              {"./sub/../dots.bin", "./sub/../dots.bin"},
                              {"SUB/Case.BIN", "sub/case.bin"},
                              {"ТАНК.bin", "танк.bin"},
                              {"file:plain.bin", "plain.bin"},
                              {"/home/ann/tank/hull.bin", "hull.bin"},
                              {"C:\\\\Art\\\\Sub\\\\hull.bin", "sub/hull.bin"},
                              {"file:///C:/My%20Art/my%20hull.bin", "my hull.bin"},
                              {"file://D:\\\\art\\\\hull.bin", "textures/hull.bin"},
                              {"../../../old/hull.bin", "model.fbm/hull.bin"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        expect_found(*state, cases[i][0], cases[i][1]);
    }
    save("hull.bin", bytes_of("another"));
    expect_found(*state, "C:/art/sub/hull.bin", "sub/hull.bin");
    assert_true(SDL_RemovePath(scratch_path("hull.bin").text));
}

static void an_absolute_path_works_where_it_was_written(void **state) {
    Fixture *fixture = *state;
    char *folder = SDL_GetCurrentDirectory();
    const Path file = save("far/a/b/c/d/own.bin", (Bytes){fixture->binary.items, fixture->binary.count});
    put(fixture, "buffers/0/uri", "'file://%s%s'", file.text[0] == '/' ? "" : folder, file.text);
    SDL_free(folder);
    assert_ok(parse_bytes(fixture, pack_json(fixture)));
}

static void a_missing_file_is_expected_beside_the_model(void **state) {
    Fixture *fixture = *state;
    put(fixture, "buffers/0/uri", "'C:/art/lost.bin'");
    assert_fails(parse(fixture), SAND_ERROR_IO, scratch_path("lost.bin").text);
    assert_non_null(strstr(fixture->opened, scratch_path("lost.bin").text));
}

static void other_hosts_and_schemes_are_told_from_files(void **state) {
    (void)state;
    UriPath path;
    assert_fails(sand_uri_path("https://example.invalid/a.bin", true, &path), SAND_ERROR_UNSUPPORTED,
                 "scheme \"https\"");
    const char *shares[] = {"\\\\example.invalid\\a.bin", "file://example.invalid/a.bin",
                            "%2F%2Fexample.invalid/a"};
    for (size_t i = 0; i < SDL_arraysize(shares); i++) {
        assert_ok(sand_uri_path(shares[i], true, &path));
        assert_int_equal(path.root, ROOT_HOST);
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
        IMPORT_TEST(paths_work_as_exporters_write_them),
        IMPORT_TEST(an_absolute_path_works_where_it_was_written),
        IMPORT_TEST(a_missing_file_is_expected_beside_the_model),
        IMPORT_TEST(other_hosts_and_schemes_are_told_from_files),
        IMPORT_TEST(unknown_extensions_are_noted_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
