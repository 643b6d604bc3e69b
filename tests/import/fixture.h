// Building glTF files in memory, and reading them with no renderer. JSON in these tests uses ' for ".
#pragma once

#include "base/maths.h"
#include "import/gltf/accessor.h"
#include "support/files.h"
#include "support/test.h"

#include <SDL3/SDL.h>
#include <assert.h>

typedef ARRAY(uint8_t) Blob;

typedef struct Fixture {
    // The file. It starts as one triangle, (0, 0, 0), (1, 0, 0), (0, 1, 0), in accessor 0, mesh 0 and node 0.
    json_t *json;
    Blob binary; // Buffer 0.
    Blob packed;
    Memory own_memory;

    // The parser's surroundings, and its result.
    Importer importer;
    Memory memory;
    uint64_t failing_allocation;    // Counts down to the one that fails. 0 for none.
    char notes[1024], opened[4096]; // A line each.
    Path path;
    Model model;
} Fixture;

int start_fixture(void **state);
int end_fixture(void **state); // Fails if the parser has leaked.
#define IMPORT_TEST(test) cmocka_unit_test_setup_teardown(test, start_fixture, end_fixture)

#define PRIMITIVE "meshes/0/primitives/0"

// Sets the value at a path such as "nodes/0/scale", making objects on the way. An index at a list's end appends.
PRINTF_LIKE(3) void put(Fixture *fixture, const char *path, const char *format, ...);

// These return the new item's index.
uint32_t add_view(Fixture *fixture, const void *data, size_t size);
uint32_t add_accessor(Fixture *fixture, Component component, const char *type, const void *data, size_t size);
uint32_t add_image(Fixture *fixture, Bytes file); // And a texture of the same index.

// Adds an accessor of the listed values, and puts its index at `path`.
#define PUT_ACCESSOR(fixture, path, component, Type, type, ...)                                                    \
    put(fixture, path, "%u",                                                                                       \
        add_accessor(fixture, component, type, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__})))
#define PUT_FLOATS(fixture, path, type, ...) PUT_ACCESSOR(fixture, path, COMPONENT_F32, float, type, __VA_ARGS__)

// Adds something of everything: indices, sparse data, a skin, a morph target, lines, and PNG and JPEG maps.
void add_every_feature(Fixture *fixture);

// Each result lasts until the next of these calls.
Bytes pack_json(Fixture *fixture);
Bytes pack_glb(Fixture *fixture);
Bytes encode_png(Fixture *fixture, uint32_t width, uint32_t height, const uint8_t *rgba);

typedef enum JpegForm { JPEG_BASELINE, JPEG_PROGRESSIVE, JPEG_GREY, JPEG_CMYK } JpegForm;
Bytes encode_jpeg(Fixture *fixture, uint32_t width, uint32_t height, const uint8_t *rgba, JpegForm form);

void append(Fixture *fixture, Blob *blob, const void *data, size_t size);
Path save(const char *name, Bytes bytes);

// Into fixture->model. The parser gets a copy of the exact size, so that a sanitiser sees any overrun.
sand_Status parse_bytes(Fixture *fixture, Bytes bytes);
sand_Status parse(Fixture *fixture);
const sand_MeshPart *parse_one_part(Fixture *fixture);

static inline Vec3 corner_position(const sand_MeshPart *part, uint32_t corner) {
    return part->positions[part->indices[corner]];
}

// Compares the floats of any vector.
#define assert_floats(vector, ...)                                                                                 \
    do {                                                                                                           \
        const float expected[] = {__VA_ARGS__};                                                                    \
        float actual[SDL_arraysize(expected)];                                                                     \
        static_assert(sizeof(vector) == sizeof expected, "as many values as components");                          \
        const __typeof__(vector) copy = (vector);                                                                  \
        memcpy(actual, &copy, sizeof actual);                                                                      \
        for (size_t at = 0; at < SDL_arraysize(expected); at++) {                                                  \
            if (!(fabsf(actual[at] - expected[at]) < 1e-5f)) {                                                     \
                fail_msg("%s: component %zu is %g, not %g", #vector, at, actual[at], expected[at]);                \
            }                                                                                                      \
        }                                                                                                          \
    } while (0)
