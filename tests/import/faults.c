// Broken files: each fault by name, then cut and mutated files and failing allocations.
#include "fixture.h"

#include <sandtable/world.h>

static const struct {
    const char *path, *value;
    sand_Status status;
    const char *words;
} FAULTS[] = {
    {"asset", "{}", SAND_ERROR_BAD_DATA, "not glTF"},
    {"asset/version", "'1.0'", SAND_ERROR_UNSUPPORTED, "glTF 1.0"},
    {"asset/minVersion", "'2.1'", SAND_ERROR_UNSUPPORTED, "glTF 2.1"},
    {"scene", "1", SAND_ERROR_BAD_DATA, "no scenes[1]"},
    {"scenes/0/nodes", "[]", SAND_ERROR_BAD_DATA, "nothing to draw"},
    {"scenes/0/nodes", "[3]", SAND_ERROR_BAD_DATA, "scene 0: there is no nodes[3]"},
    {"nodes", "{}", SAND_ERROR_BAD_DATA, "\"nodes\" must be a list"},
    {"nodes/2/children", "[0]", SAND_ERROR_BAD_DATA, "its own ancestor"},
    {"nodes/3/children", "[3]", SAND_ERROR_BAD_DATA, "node 3 is its own ancestor"},
    {"nodes/0/children", "[1, 1]", SAND_ERROR_BAD_DATA, "node 1, already has a parent"},
    {"nodes/0/mesh", "-1", SAND_ERROR_BAD_DATA, "node 0: \"mesh\""},
    {"nodes/0/mesh", "0.5", SAND_ERROR_BAD_DATA, "whole number"},
    {"nodes/0/skin", "1", SAND_ERROR_BAD_DATA, "no skins[1]"},
    {"nodes/0/weights", "[1, 1]", SAND_ERROR_BAD_DATA, "list of 1 numbers"},
    {"nodes/1/rotation", "[0, 0, 0, 0]", SAND_ERROR_BAD_DATA, "quaternion"},
    {"nodes/1/scale", "[1, 1, 1e39]", SAND_ERROR_BAD_DATA, "too large"},
    {"nodes/1/translation", "[2e9, 0, 0]", SAND_ERROR_LIMIT, "from the origin"},
    {"skins/0/joints", "[1]", SAND_ERROR_BAD_DATA, "vertex 1: joint 1 is past"},
    {"skins/0/joints", "[0, 1, 2]", SAND_ERROR_BAD_DATA, "only 2 inverse bind matrices"},
    {PRIMITIVE "/mode", "7", SAND_ERROR_BAD_DATA, "mode 7"},
    {PRIMITIVE "/material", "1", SAND_ERROR_BAD_DATA, "no materials[1]"},
    {PRIMITIVE "/attributes/NORMAL", "3", SAND_ERROR_BAD_DATA, "wrong type for NORMAL"},
    {PRIMITIVE "/attributes/WEIGHTS_0", "null", SAND_ERROR_BAD_DATA, "no WEIGHTS_0"},
    {PRIMITIVE "/attributes/JOINTS_0", "6", SAND_ERROR_BAD_DATA, "unsigned integers"},
    {"accessors/0/count", "4", SAND_ERROR_BAD_DATA, "accessor 0: it runs past the end of buffer view 0"},
    {"accessors/2/count", "4294967294", SAND_ERROR_BAD_DATA, "past the end"},
    {"accessors/0/byteOffset", "4294967294", SAND_ERROR_BAD_DATA, "past the end"},
    {"accessors/0/componentType", "5124", SAND_ERROR_BAD_DATA, "componentType 5124"},
    {"accessors/1/count", "2", SAND_ERROR_BAD_DATA, "no multiple of 3"},
    {"accessors/1/bufferView", "10", SAND_ERROR_BAD_DATA, "is past its 3 vertices"},
    {"accessors/2/count", "2", SAND_ERROR_BAD_DATA, "NORMAL has 2 elements for 3 vertices"},
    {"accessors/8/count", "2", SAND_ERROR_BAD_DATA, "sparse: index 2 is past"},
    {"accessors/8/sparse/count", "3", SAND_ERROR_BAD_DATA, "sparse: it runs past"},
    {"accessors/8/sparse/indices/bufferView", "0", SAND_ERROR_BAD_DATA, "must rise"},
    {"bufferViews/0/byteStride", "8", SAND_ERROR_BAD_DATA, "byteStride"},
    {"bufferViews/0/byteOffset", "4294967294", SAND_ERROR_BAD_DATA, "past the end of buffer 0"},
    {"bufferViews/10/byteLength", "50", SAND_ERROR_BAD_DATA, "image 0: the embedded data: bad PNG"},
    {"bufferViews/11/byteLength", "300", SAND_ERROR_BAD_DATA, "image 1: the embedded data: bad JPEG"},
    {"buffers/0/byteLength", "99999", SAND_ERROR_BAD_DATA, "cut short"},
    {"buffers/0/uri", "'data:;base64,AA*A'", SAND_ERROR_BAD_DATA, "bad base64 at character 3"},
    {"buffers/0/uri", "'a%00b'", SAND_ERROR_BAD_DATA, "not a file name"},
    {"buffers/0/uri", "'absent.bin'", SAND_ERROR_IO, "absent.bin: cannot open"},
    {"buffers/0/uri", "'.'", SAND_ERROR_IO, "not a regular file"},
    {"images/0", "{}", SAND_ERROR_BAD_DATA, "neither a URI nor"},
    {"textures/0/source", "2", SAND_ERROR_BAD_DATA, "baseColorTexture: texture 0: there is no images[2]"},
    {"samplers/0/wrapT", "1", SAND_ERROR_BAD_DATA, "wrapT 1"},
    {"materials/0/alphaMode", "'a\\nb'", SAND_ERROR_BAD_DATA, "alphaMode \"a b\""},
};

static void each_fault_is_named(void **state) {
    Fixture *fixture = *state;
    add_every_feature(fixture);
    assert_ok(parse(fixture));
    json_t *sound = fixture->json;
    for (size_t i = 0; i < SDL_arraysize(FAULTS); i++) {
        fixture->json = json_deep_copy(sound);
        put(fixture, FAULTS[i].path, "%s", FAULTS[i].value);
        assert_fails(parse(fixture), FAULTS[i].status, FAULTS[i].words);
        json_decref(fixture->json);
    }
    fixture->json = sound;
}

static void a_position_must_be_finite(void **state) {
    PUT_FLOATS(*state, PRIMITIVE "/attributes/POSITION", "VEC3", [4] = NAN, [8] = 0);
    assert_fails(parse(*state), SAND_ERROR_BAD_DATA, "mesh 0: primitive 0: vertex 1: its position is not finite");
}

static void every_cut_is_refused(void **state) {
    Fixture *fixture = *state;
    add_every_feature(fixture);
    const Bytes file = pack_glb(fixture);
    for (uint32_t size = 0; size < file.size; size++) {
        assert_int_equal(parse_bytes(fixture, (Bytes){file.data, size}), SAND_ERROR_BAD_DATA);
        memcpy(fixture->packed.items + 8, &size, sizeof size); // Now with a header that agrees.
        assert_int_equal(parse_bytes(fixture, (Bytes){file.data, size}), SAND_ERROR_BAD_DATA);
        memcpy(fixture->packed.items + 8, &(uint32_t){(uint32_t)file.size}, sizeof size);
    }
}

// Whatever was read must be fit to hand to a renderer.
static void check_model(const Model *model) {
    for (size_t i = 0; i < model->parts.count; i++) {
        const sand_MeshPart *part = &model->parts.items[i].geometry;
        assert_true(model->parts.items[i].material < model->materials.count);
        assert_true(part->index_count > 0 && part->index_count % 3 == 0);
        for (uint32_t corner = 0; corner < part->index_count; corner++) {
            assert_true(part->indices[corner] < part->vertex_count);
            assert_true(
                vec3_within(corner_position(part, corner), -2 * SAND_MAX_COORDINATE, 2 * SAND_MAX_COORDINATE));
        }
    }
    for (size_t i = 0; i < model->textures.count; i++) {
        assert_non_null(model->textures.items[i].pixels);
    }
}

// Returns whether it was read.
static bool survive(Fixture *fixture, Bytes file) {
    SDL_ClearError();
    if (parse_bytes(fixture, file) != SAND_OK) {
        assert_true(sand_error_message()[0] && !strchr(sand_error_message(), '\n'));
        return false;
    }
    check_model(&fixture->model);
    return true;
}

enum { ROUNDS = 4000 };

static void mutated_bytes_are_survived(void **state) {
    Fixture *fixture = *state;
    add_every_feature(fixture);
    Uint64 seed = 1;
    int read = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const Bytes file = pack_glb(fixture);
        // Every other round spares the JSON, whose syntax stops most mutations early.
        const size_t span = round % 2 ? file.size : fixture->binary.count;
        for (int i = 0; i <= round % 3; i++) {
            fixture->packed.items[file.size - 1 - SDL_rand_bits_r(&seed) % span] = (uint8_t)SDL_rand_bits_r(&seed);
        }
        read += survive(fixture, file);
    }
    assert_true(read > ROUNDS / 20 && read < ROUNDS);
}

// Walks down from the root at random, and replaces the value where it stops.
static void mutate_value(Fixture *fixture, Uint64 *seed) {
    static const char *const values[] = {"0",    "1",   "2",    "3",      "5",      "8",
                                         "-1",   "255", "5121", "5125",   "1e30",   "1e-30",
                                         "null", "[]",  "{}",   "'VEC4'", "'MAT4'", "4294967294"};
    char path[256] = "";
    json_t *json = fixture->json;
    do {
        const size_t count = json_array_size(json) + json_object_size(json);
        const size_t pick = SDL_rand_bits_r(seed) % count;
        void *member = json_object_iter(json);
        for (size_t i = 0; i < pick; i++) {
            member = json_object_iter_next(json, member);
        }
        char number[24];
        SDL_strlcat(path, "/", sizeof path);
        SDL_strlcat(path, member ? json_object_iter_key(member) : SDL_ultoa(pick, number, 10), sizeof path);
        json = member ? json_object_iter_value(member) : json_array_get(json, pick);
    } while (json_array_size(json) + json_object_size(json) > 0 && SDL_rand_r(seed, 10) > 0);
    put(fixture, path + 1, "%s", values[SDL_rand_r(seed, SDL_arraysize(values))]);
}

static void mutated_values_are_survived(void **state) {
    Fixture *fixture = *state;
    add_every_feature(fixture);
    json_t *sound = fixture->json;
    Uint64 seed = 2;
    int read = 0;
    for (int round = 0; round < ROUNDS; round++) {
        fixture->json = json_deep_copy(sound);
        for (int i = 0; i <= round % 2; i++) {
            mutate_value(fixture, &seed);
        }
        read += survive(fixture, pack_glb(fixture));
        json_decref(fixture->json);
    }
    fixture->json = sound;
    assert_true(read > ROUNDS / 20 && read < ROUNDS);
}

static void any_allocation_may_fail(void **state) {
    Fixture *fixture = *state;
    add_every_feature(fixture);
    save("buffer.bin", (Bytes){fixture->binary.items, fixture->binary.count});
    put(fixture, "buffers/0/uri", "'buffer.bin'");
    assert_ok(parse(fixture));
    const uint64_t allocations = fixture->memory.allocations;
    for (uint64_t i = 1; i <= allocations; i++) {
        fixture->failing_allocation = i;
        assert_fails(parse(fixture), SAND_ERROR_OUT_OF_MEMORY, "out of memory");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(each_fault_is_named),         IMPORT_TEST(a_position_must_be_finite),
        IMPORT_TEST(every_cut_is_refused),        IMPORT_TEST(mutated_bytes_are_survived),
        IMPORT_TEST(mutated_values_are_survived), IMPORT_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
