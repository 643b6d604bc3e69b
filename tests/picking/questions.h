// Short ways to ask a rig what its last frame shows. Every function fails the test if a call fails.
#pragma once

#include "support/rig.h"

#define UNITS SAND_KIND_BIT(SAND_KIND_UNIT)
#define EVERY_KIND (2 * SAND_KIND_BIT(SAND_KIND_EFFECT) - 1)

#define assert_near(actual, expected, tolerance)                                                                   \
    do {                                                                                                           \
        if (!(fabsf((actual) - (expected)) <= (tolerance))) {                                                      \
            fail_msg("%s is %g, not %g", #actual, (double)(actual), (double)(expected));                           \
        }                                                                                                          \
    } while (0)
#define assert_same_point(actual, expected, tolerance)                                                             \
    assert_near(vec3_length(vec3_sub(actual, expected)), 0.0f, tolerance)

// The default, for the rig's view and with no tolerance.
sand_PickDesc exact_pick(const Rig *rig, float x, float y);

sand_Pick ask(const Rig *rig, sand_PickDesc desc);

// 0 when nothing is found.
uint64_t id_by(const Rig *rig, sand_PickDesc desc);
uint64_t id_at(const Rig *rig, float x, float y);

Vec2 pixel_of(const Rig *rig, Vec3 position);

typedef struct Selection {
    uint64_t *ids; // From the pool.
    uint32_t count;
} Selection;

Selection select_by(const Rig *rig, sand_SelectionDesc desc);

// Of every kind, in the whole picture.
Selection select_all(const Rig *rig);

#define assert_selection(selection, ...)                                                                           \
    do {                                                                                                           \
        const Selection actual = (selection);                                                                      \
        const uint64_t expected[] = {__VA_ARGS__};                                                                 \
        assert_int_equal(actual.count, SDL_arraysize(expected));                                                   \
        assert_memory_equal(actual.ids, expected, sizeof expected);                                                \
    } while (0)

// Bit for bit.
void assert_picks_equal(sand_Pick a, sand_Pick b);

// White and unlit.
sand_Mesh plain_mesh(Rig *rig, Shape shape);

// Shapes reach from -1 to 1, so `size` is half of each side.
sand_Object piece(sand_Mesh mesh, uint64_t id, sand_Kind kind, int32_t player, Vec3 position, float size);

// As rig_look_down_at_pixels(), with no icons.
void look_down(Rig *rig);
