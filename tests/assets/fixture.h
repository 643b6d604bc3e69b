// Assets on an allocator that can be made to fail, and models to fill them with.
#pragma once

#include "assets/assets.h"
#include "support/test.h"

typedef struct Fixture {
    Memory memory;
    Assets assets;
    uint64_t failing_allocation; // Compared with Memory.allocations.
} Fixture;

// The state is a Fixture. Tearing down checks that nothing has leaked.
int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define ASSETS_TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)

static inline Assets *assets_of(void **state) {
    return &((Fixture *)*state)->assets;
}

// Loose triangles, which a test adds to. The arrays are on the fixture's allocator.
typedef struct Model {
    Memory *memory;
    ARRAY(Vec3) positions;
    ARRAY(Vec2) uvs;
} Model;

// Gives the position and UV at (u, v) of the unit square. The front is where u turns counter-clockwise to v.
typedef Vec3 Sheet(Vec2 at, Vec2 *uv);

void model_add_sheet(Model *model, Sheet *sheet, uint32_t columns, uint32_t rows);
void model_add_box(Model *model, Vec3 center, Vec3 half_size, Vec2 uv);
sand_MeshPart model_part(const Model *model, sand_Material material);
void model_free(Model *model);

// The unit square in the XY plane, facing +Z, and the unit sphere.
Vec3 flat_sheet(Vec2 at, Vec2 *uv);
Vec3 sphere_sheet(Vec2 at, Vec2 *uv);

// These fail the test if the call fails.
sand_Texture make_texture(Assets *assets, uint32_t width, uint32_t height, const uint8_t *pixels);
sand_Material make_material(Assets *assets, sand_MaterialDesc desc);
sand_Material make_mapped_material(Assets *assets, sand_MapKind kind, sand_Texture texture);
sand_Mesh make_mesh(Assets *assets, const sand_MeshPart *parts, uint32_t part_count, sand_LodMode lod_mode);

// A vertex as shading reads it.
typedef struct Corner {
    Vec3 position, normal, tangent;
    bool mirrored;
    Vec2 uvs[2];
    uint32_t color;
} Corner;

Corner read_corner(const Assets *assets, uint32_t triangle, uint32_t corner);
uint32_t read_material(const Assets *assets, uint32_t triangle);
Vec3 read_area_normal(const Assets *assets, uint32_t triangle); // As long as the triangle's area.
Range level_triangles(const Mesh *mesh, uint32_t level);

// Checks everything that assets.h promises of a mesh.
void assert_well_formed(const Assets *assets, const Mesh *mesh);

#define assert_near(actual, expected, tolerance)                                                                   \
    assert_true(fabsf((float)(actual) - (float)(expected)) <= (tolerance))
#define assert_vec3_near(actual, expected, tolerance)                                                              \
    assert_true(vec3_length(vec3_sub(actual, expected)) <= (tolerance))

extern const sand_Jobs BACKWARDS_JOBS; // On the calling thread.
