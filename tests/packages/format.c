// The package format, against files that are made and read by hand.
#include "kit.h"

#include <libdeflate.h>
#include <zstd.h>

static Bytes text(const char *words) {
    return (Bytes){(const uint8_t *)words, strlen(words)};
}

static sand_Status read_named(sand_ByteSource source, const char *name, Bytes expected) {
    sand_Guid guid;
    void *data = NULL;
    size_t size = 0;
    assert_true(source.find(source.user, name, &guid));
    const sand_Status status = source.read(source.user, guid, &data, &size);
    if (status == SAND_OK) {
        assert_int_equal(size, expected.size);
        assert_memory_equal(data, expected.data, size);
        SDL_free(data);
    }
    return status;
}

static sand_Status try_opening(const char *name) {
    sand_ByteSource source = {0};
    const sand_Status status = sand_open_packages((const char *[]){place(name)}, 1, &source);
    sand_close_packages(&source);
    return status;
}

static void every_codec_is_read(void **state) {
    (void)state;
    uint8_t plain[10000];
    for (size_t i = 0; i < sizeof plain; i++) {
        plain[i] = (uint8_t)(i / 7);
    }
    const Bytes bytes = {plain, sizeof plain};
    const Handmade entries[] = {{9, "stored", bytes, .codec = 0},
                                {8, "deflate", bytes, .codec = 1},
                                {7, "zstd", bytes, .codec = 2},
                                {6, "chunks/deflate", bytes, .codec = 0x81},
                                {5, "chunks/\xE6\x88\xA6\xE8\xBB\x8A", bytes, .codec = 0x82}};
    for (int relative = 0; relative < 2; relative++) {
        write_file("a.oap", make_package(entries, SDL_arraysize(entries), NULL, relative));
        sand_ByteSource source = open_stack("a.oap", NULL);
        for (size_t i = 0; i < SDL_arraysize(entries); i++) {
            assert_ok(read_named(source, entries[i].name, bytes));
        }
        sand_close_packages(&source);
    }
}

static void the_topmost_package_wins(void **state) {
    (void)state;
    const Handmade base[] = {{1, "kept", text("a"), .flags = 0},
                             {2, "patched", text("b"), .flags = 0},
                             {3, "removed", text("c"), .flags = 0},
                             {4, "secret", text("d"), .cipher = 1}};
    const Handmade patch[] = {{2, "", text("B"), .flags = 0}, {3, "", text(""), .flags = 1}};
    write_file("base.oap", make_package(base, 4, "\xEF\xBB\xBF{\"name\": \"base\"}", false));
    write_file("patch.oap", make_package(patch, 2, "{\"requires\": [\"base\"]}", false));
    sand_ByteSource source = open_stack("base.oap", "patch.oap");
    assert_ok(read_named(source, "kept", text("a")));
    assert_ok(read_named(source, "patched", text("B")));
    assert_fails(read_named(source, "removed", text("")), SAND_ERROR_IO, "patch.oap has removed it");
    assert_fails(read_named(source, "secret", text("")), SAND_ERROR_UNSUPPORTED, "secret: it is encrypted");
    sand_close_packages(&source);
    assert_fails(try_opening("patch.oap"), SAND_ERROR_BAD_DATA, "requires a package named \"base\"");
}

static void never_received(void *user, const sand_PackageInfo *info) {
    (void)user, (void)info;
    fail();
}

static void faults_and_limits_are_named(void **state) {
    (void)state;
    static const struct {
        bool in_entry;
        uint32_t offset, size;
        sand_Status status;
        uint64_t value;
        const char *words;
    } cases[] = {
        {false, 0, 1, SAND_ERROR_BAD_DATA, 'X', "not an Open Asset Package"},
        {false, 4, 2, SAND_ERROR_UNSUPPORTED, 2, "version 2.1"},
        {false, 12, 4, SAND_ERROR_LIMIT, SAND_MAX_PACKAGE_ENTRIES + 1, "entries"},
        {false, 16, 8, SAND_ERROR_BAD_DATA, UINT64_MAX - 8, "cut short"},
        {false, 40, 8, SAND_ERROR_LIMIT, 1ull << 40, "bytes of names"},
        {false, 56, 4, SAND_ERROR_LIMIT, UINT32_MAX, "bytes of manifest"},
        {true, 16, 8, SAND_ERROR_BAD_DATA, UINT64_MAX, "its bytes are not in the file"},
        {true, 32, 8, SAND_ERROR_LIMIT, 1ull << 40, "over the limit"},
        {true, 32, 8, SAND_ERROR_BAD_DATA, 1u << 30, "too few"},
        {true, 40, 4, SAND_ERROR_BAD_DATA, 0, "CRC"},
        {true, 44, 1, SAND_ERROR_UNSUPPORTED, 3, "codec"},
        {true, 52, 2, SAND_ERROR_BAD_DATA, 999, "its name is not in the file"},
        {true, 54, 2, SAND_ERROR_BAD_DATA, 999, "dependencies"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        const File file = make_package(&(Handmade){1, "a", text("some bytes"), .codec = 2}, 1, "{}", false);
        put_number(file.data + (cases[i].in_entry ? file.size - 64 : 0) + cases[i].offset, cases[i].size,
                   cases[i].value);
        mend_header(file.data);
        write_file("bad.oap", file);
        assert_fails(sand_inspect_package(place("bad.oap"), never_received, NULL), cases[i].status, cases[i].words);
        assert_non_null(strstr(sand_error_message(), "bad.oap"));
    }
}

static void check_entry(File file, const uint8_t *entry, uint32_t *meshes) {
    const uint8_t *stored = file.data + get_number(entry + 16, 8);
    const size_t size = get_number(entry + 32, 8);
    uint8_t *plain = pool_allocate(size);
    if (entry[44] == 2) {
        assert_int_equal(ZSTD_decompress(plain, size, stored, get_number(entry + 24, 8)), size);
    } else {
        memcpy(plain, stored, size);
    }
    assert_int_equal(libdeflate_crc32(0, plain, size), get_number(entry + 40, 4));
    assert_memory_equal(plain, "SAND\1\0\0\0", 8);
    if (get_number(entry + 52, 2) == 8 && memcmp(file.data + get_number(entry + 48, 4), "red.gltf", 8) == 0) {
        assert_int_equal(entry[45], 4);
        assert_int_equal(get_number(entry + 54, 2), 1);
        assert_memory_equal(file.data + get_number(entry + 56, 8), guid_in("a.oap", "red.gltf#0").bytes, 16);
        ++*meshes;
    }
}

static void the_cooker_keeps_to_the_layout(void **state) {
    (void)state;
    write_art("art");
    cook(cooking("art", "a.oap"));
    const File file = read_file("a.oap");
    const uint8_t *header = file.data;
    const size_t count = get_number(header + 12, 4);
    assert_memory_equal(header, "OAP\1\1\0\1\0\3\0\0\0", 12);
    assert_int_equal(get_number(header + 60, 4), libdeflate_crc32(0, header, 60));
    assert_int_equal(get_number(header + 32, 8) + get_number(header + 40, 8), get_number(header + 48, 8));
    assert_int_equal(get_number(header + 48, 8) + get_number(header + 56, 4), get_number(header + 16, 8));
    assert_int_equal(get_number(header + 16, 8) + 64 * count, file.size);
    uint32_t meshes = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = file.data + get_number(header + 16, 8) + 64 * i;
        assert_true(i == 0 || memcmp(entry - 64, entry, 16) < 0);
        check_entry(file, entry, &meshes);
    }
    assert_int_equal(meshes, 1);
}

int run_format_tests(void) {
    const struct CMUnitTest tests[] = {AFRESH(every_codec_is_read), AFRESH(the_topmost_package_wins),
                                       AFRESH(faults_and_limits_are_named), AFRESH(the_cooker_keeps_to_the_layout)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
