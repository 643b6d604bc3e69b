// Holds the recorder against the text of the public headers, so that a new field or function cannot be left out.
#include "recording/chunk.h"
#include "recording/script.h"
#include "recording/suites.h"
#include "replay/decode.h"
#include "support/rig.h"

#include <SDL3/SDL_filesystem.h>

enum { HEADER_BYTES = 1 << 20, NAME_BYTES = 128 };

// Functions that may change a renderer or a loader, but have no call of their name in a recording.
static const char UNLISTED[] =
    // Each is recorded as a frame.
    " render_pixels render_gpu render_minimap_pixels render_minimap_gpu render_file skip_frame"
    // A view is known by its frames.
    " create_view destroy_view"
    // They work through recorded functions.
    " load_model load_texture load_environment_map create_shapes open_replay"
    // A loader records each asset that it puts in place.
    " create_loader destroy_loader request_mesh request_texture request_environment_map fetch_material"
    " fetch_height_map update_loader wait_for_assets reload_assets"
    // Nothing that they do shows in a picture.
    " load_height_map free_height_map save_memories select cast_terrain_ray open_window switch_backend"
    " start_recording stop_recording destroy_renderer"
    // Code cannot be recorded: see sand_ReplayFrame.missing_effects.
    " register_post_effect ";

// All of them, with spaces in place of comments.
static const char *read_headers(void) {
    char *all = pool_allocate(HEADER_BYTES);
    char **names = SDL_GlobDirectory(HEADER_FOLDER, "*.h", 0, NULL);
    assert_non_null(names);
    for (char **name = names; *name; name++) {
        char path[1024];
        SDL_snprintf(path, sizeof path, "%s/%s", HEADER_FOLDER, *name);
        char *text = SDL_LoadFile(path, NULL);
        assert_true(text && SDL_strlcat(all, text, HEADER_BYTES) < HEADER_BYTES);
        SDL_free(text);
    }
    SDL_free((void *)names);
    for (char *start = strstr(all, "/*"); start; start = strstr(start, "/*")) {
        memset(start, ' ', (size_t)(strstr(start, "*/") + 2 - start));
    }
    return all;
}

// The identifier that ends at `end`.
static void name_before(const char *end, char name[NAME_BYTES]) {
    const char *start = end;
    while (SDL_isalnum(start[-1]) || start[-1] == '_') {
        start--;
    }
    SDL_snprintf(name, NAME_BYTES, "%.*s", (int)(end - start), start);
}

static bool has_field(const Schema *schema, const char *name) {
    const Field *field = schema->fields;
    while (field->name && strcmp(field->name, name) != 0) {
        field++;
    }
    return field->name;
}

static uint32_t count_missing_members(const char *headers, const Schema *schema) {
    char name[NAME_BYTES];
    SDL_snprintf(name, sizeof name, "struct %s {", schema->name);
    const char *at = strstr(headers, name);
    assert_non_null(at);
    uint32_t missing = 0;
    for (; *at != '}'; at++) {
        if (strchr(",;[", *at) && at[-1] != ']') {
            name_before(at, name);
            if (!has_field(schema, name)) {
                print_message("%s.%s is not in its schema, in src/recording\n", schema->name, name);
                missing++;
            }
        }
    }
    return missing;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the structs.
static uint32_t count_missing_fields(const char *headers, const Schema *schema) {
    uint32_t missing = strncmp(schema->name, "sand_", 5) == 0 ? count_missing_members(headers, schema) : 0;
    for (const Field *field = schema->fields; field->name; field++) {
        missing += field->schema ? count_missing_fields(headers, field->schema) : 0;
    }
    return missing;
}

static bool is_covered(const char *name) {
    char word[NAME_BYTES + 2];
    SDL_snprintf(word, sizeof word, " %s ", name);
    bool covered = strstr(UNLISTED, word);
    for (int kind = 0; kind < CALL_KINDS; kind++) {
        covered |= strcmp(sand_call_schemas[kind].name, name) == 0;
    }
    return covered;
}

static uint32_t count_missing_calls(const char *headers) {
    uint32_t missing = 0;
    for (const char *at = strstr(headers, "\nSAND_API"); at; at = strstr(at + 1, "\nSAND_API")) {
        const char *open = strpbrk(at, "(;");
        const char *first = open + 1 + strspn(open + 1, " \n");
        char name[NAME_BYTES];
        name_before(open, name);
        const bool changes = strncmp(first, "sand_Renderer *", 15) == 0 || strncmp(first, "sand_Loader *", 13) == 0;
        if (*open == '(' && changes && !is_covered(name + strlen("sand_"))) {
            print_message("%s is neither in src/recording/calls.c nor excused in this test\n", name);
            missing++;
        }
    }
    return missing;
}

static void every_field_of_a_recorded_struct_is_described(Rig *rig) {
    (void)rig;
    const char *headers = read_headers();
    uint32_t missing = 0;
    for (int kind = 0; kind < CALL_KINDS; kind++) {
        missing += count_missing_fields(headers, &sand_call_schemas[kind]);
    }
    assert_int_equal(missing, 0);
    assert_int_equal(count_missing_fields("struct sand_Wind { float strength, planted[2]; }", &sand_wind_schema),
                     1);
}

static void every_function_that_changes_a_renderer_is_recorded(Rig *rig) {
    (void)rig;
    assert_int_equal(count_missing_calls(read_headers()), 0);
    assert_int_equal(count_missing_calls("\nSAND_API void sand_planted(sand_Renderer *renderer);"), 1);
}

// After the first frame, a call can only have come from its public function.
static void the_script_leaves_every_call_in_its_recording(Rig *rig) {
    (void)rig;
    const Tape loose = loosen_tape(script_tape(1, SCRIPT_FRAMES));
    Memory memory = {.allocator = sand_default_renderer().allocator};
    Decoder decoder = {.memory = &memory, .end = loose.bytes + SIGNATURE_SIZE};
    bool seen[CALL_KINDS] = {false};
    while (decoder.end < loose.bytes + loose.size) {
        ChunkHeader header;
        memcpy(&header, decoder.end, sizeof header);
        decoder.next = decoder.end + sizeof header;
        decoder.end = decoder.next + header.size;
        while (decoder.next < decoder.end) {
            CallKind kind = CALL_FRAME;
            assert_ok(sand_decode_call(&decoder, &kind, &(const Call *){NULL}));
            seen[kind] = seen[CALL_FRAME] || kind == CALL_FRAME;
        }
    }
    sand_decoder_free(&decoder);
    for (int kind = 0; kind < CALL_KINDS; kind++) {
        if (!seen[kind]) {
            fail_msg("%s was not recorded", sand_call_schemas[kind].name);
        }
    }
}

int test_coverage(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(every_field_of_a_recorded_struct_is_described),
        ON_CPU(every_function_that_changes_a_renderer_is_recorded),
        ON_CPU(the_script_leaves_every_call_in_its_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
