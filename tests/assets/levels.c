// Generated levels of detail, against shapes whose right answers are known.
#include "fixture.h"

#include <SDL3/SDL_stdinc.h>

static const Mesh *simplify(Assets *assets, const sand_MeshPart *parts, uint32_t part_count) {
    const sand_Mesh handle = make_mesh(assets, parts, part_count, SAND_LOD_GENERATE);
    return &assets->meshes.items[handle.index];
}

// Frees the model.
static const Mesh *simplify_model(Assets *assets, Model *model, sand_Material material) {
    const sand_MeshPart part = model_part(model, material);
    const Mesh *mesh = simplify(assets, &part, 1);
    model_free(model);
    return mesh;
}

// Of the triangles that face along `axis`, as seen from there.
static float facing_area(const Assets *assets, const Mesh *mesh, uint32_t level, Vec3 axis) {
    const Range triangles = level_triangles(mesh, level);
    float area = 0.0f;
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        area += float_max(vec3_dot(read_area_normal(assets, i), axis), 0.0f);
    }
    return area;
}

static uint32_t last_level_triangles(const Mesh *mesh) {
    return mesh->levels[mesh->level_count - 1].triangle_count;
}

static Vec3 random_point(Uint64 *seed) {
    const float x = SDL_randf_r(seed);
    const float y = SDL_randf_r(seed);
    return (Vec3){x, y, SDL_randf_r(seed)};
}

static void a_spheres_levels_stray_no_more_than_they_say(void **state) {
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, sphere_sheet, 192, 96); // Large enough for a level to be made from a level.
    sand_MeshPart part = model_part(&model, (sand_Material){0});
    part.normals = part.positions;
    const Mesh *mesh = simplify(assets, &part, 1);
    // The full mesh is itself up to 3e-4 inside the sphere.
    assert_true(mesh->level_count >= 9);
    assert_true(last_level_triangles(mesh) <= 16);
    assert_vec3_near(mesh->bounds.max, ((Vec3){1, 1, 1}), 1e-6f);
    for (uint32_t level = 1; level < mesh->level_count; level++) {
        const Range triangles = level_triangles(mesh, level);
        for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
            const Corner corner = read_corner(assets, i, 0);
            const Vec3 edge = vec3_mix(corner.position, sand_triangle_corner(assets, i, 1), 0.5f);
            assert_near(vec3_length(edge), 1, 2.0f * mesh->levels[level].threshold + 5e-4f);
            assert_true(vec3_dot(corner.normal, read_area_normal(assets, i)) > 0.0f);
        }
        assert_near(facing_area(assets, mesh, level, (Vec3){0, 1, 0}), PI, triangles.count > 100 ? 0.2f : 1.2f);
    }
    model_free(&model);
}

static void a_flat_ground_keeps_its_border_and_its_uvs(void **state) {
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, flat_sheet, 24, 24);
    const sand_Texture texture = make_texture(assets, 2, 1, (uint8_t[]){0, 90, 0, 255, 90, 200, 0, 255});
    const Mesh *mesh = simplify_model(assets, &model, make_mapped_material(assets, SAND_MAP_NORMAL, texture));
    assert_true(last_level_triangles(mesh) <= 16);
    for (uint32_t level = 1; level < mesh->level_count; level++) {
        assert_near(facing_area(assets, mesh, level, (Vec3){0, 0, 1}), 1, 1e-4f);
    }
    for (uint32_t i = 0; i < mesh->triangles.count * 3; i++) {
        const Corner corner = read_corner(assets, i / 3, i % 3);
        assert_vec3_near(corner.position, ((Vec3){corner.uvs[0].x, 1.0f - corner.uvs[0].y, 0}), 1e-3f);
        assert_vec3_near(corner.normal, ((Vec3){0, 0, 1}), 0);
        assert_vec3_near(corner.tangent, ((Vec3){1, 0, 0}), 0);
    }
}

static sand_Material colored(Assets *assets, Vec4 color, float team_share) {
    sand_MaterialDesc desc = sand_default_material();
    desc.base_color = color;
    desc.team_share = team_share;
    return make_material(assets, desc);
}

static bool has_edge(const Assets *assets, Range triangles, Vec3 from, Vec3 to) {
    for (uint32_t i = triangles.first * 3; i < (triangles.first + triangles.count) * 3; i++) {
        if (vec3_length(vec3_sub(sand_triangle_corner(assets, i / 3, i % 3), from)) == 0.0f &&
            vec3_length(vec3_sub(sand_triangle_corner(assets, i / 3, (i + 1) % 3), to)) == 0.0f) {
            return true;
        }
    }
    return false;
}

static void materials_stay_in_place_with_no_crack_between(void **state) {
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, sphere_sheet, 24, 16);
    sand_MeshPart halves[] = {model_part(&model, colored(assets, (Vec4){1, 0, 0, 1}, 0)),
                              model_part(&model, colored(assets, (Vec4){0, 0, 1, 1}, 0))};
    halves[0].vertex_count = halves[1].vertex_count /= 2;
    halves[1].positions += halves[0].vertex_count;
    const Mesh *mesh = simplify(assets, halves, 2);
    assert_true(mesh->level_count >= 5);
    for (uint32_t level = 1; level < 4; level++) {
        const Range triangles = level_triangles(mesh, level);
        for (uint32_t i = triangles.first * 3; i < (triangles.first + triangles.count) * 3; i++) {
            const Vec3 from = sand_triangle_corner(assets, i / 3, i % 3);
            const Vec3 to = sand_triangle_corner(assets, i / 3, (i + 1) % 3);
            const float side = read_material(assets, i / 3) == halves[1].material.index ? 1.0f : -1.0f;
            assert_true(from.y * side > -0.1f);
            assert_true(fabsf(from.y) + fabsf(to.y) > 0.1f || has_edge(assets, triangles, to, from));
        }
    }
    model_free(&model);
}

// Here only the team share tells a stripe from the rest of a flat sheet.
static void team_colors_are_kept(void **state) {
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, flat_sheet, 16, 16);
    const Vec4 white = {1, 1, 1, 1};
    sand_MeshPart parts[] = {model_part(&model, colored(assets, white, 1)),
                             model_part(&model, colored(assets, white, 0))};
    parts[0].vertex_count /= 4;
    parts[1].vertex_count -= parts[0].vertex_count;
    parts[1].positions += parts[0].vertex_count;
    const Mesh *mesh = simplify(assets, parts, 2);
    const Range triangles = level_triangles(mesh, mesh->level_count - 1);
    float area = 0.0f;
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        area += read_material(assets, i) == parts[0].material.index ? read_area_normal(assets, i).z : 0.0f;
    }
    assert_true(triangles.count <= 16);
    assert_near(area, 0.25f, 0.01f);
    model_free(&model);
}

// Bands of latitude, each with its own texel of a palette.
static void no_triangle_sweeps_across_a_palette(void **state) {
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, sphere_sheet, 24, 16);
    uint8_t palette[8 * 4];
    for (size_t i = 0; i < sizeof palette; i++) {
        palette[i] = (uint8_t)(255 - i * 7);
    }
    for (size_t i = 0; i < model.uvs.count; i++) {
        const size_t band = i * 8 / model.uvs.count;
        model.uvs.items[i] = (Vec2){((float)(band * 3 % 8) + 0.5f) / 8.0f, 0.5f};
    }
    const sand_Texture texture = make_texture(assets, 8, 1, palette);
    const Mesh *mesh = simplify_model(assets, &model, make_mapped_material(assets, SAND_MAP_BASE_COLOR, texture));
    assert_true(last_level_triangles(mesh) <= 16);
    for (uint32_t i = 0; i < mesh->triangles.count * 3; i++) {
        assert_near(read_corner(assets, i / 3, i % 3).uvs[0].x, read_corner(assets, i / 3, 0).uvs[0].x, 0);
    }
}

static void what_is_inside_goes_first_unless_it_shows_through(void **state) {
    Assets *assets = assets_of(state);
    Model shell = {.memory = assets->memory};
    Model core = {.memory = assets->memory};
    model_add_box(&shell, (Vec3){0}, (Vec3){1.2f, 1.2f, 1.2f}, (Vec2){0});
    model_add_sheet(&core, sphere_sheet, 12, 8);
    sand_MeshPart parts[] = {model_part(&shell, (sand_Material){0}), model_part(&core, (sand_Material){0})};
    assert_int_equal(simplify(assets, parts, 2)->levels[1].triangle_count, 12);

    sand_MaterialDesc glass = sand_default_material();
    glass.alpha_mode = SAND_ALPHA_BLEND;
    parts[0].material = make_material(assets, glass);
    const Mesh *mesh = simplify(assets, parts, 2);
    assert_int_equal(mesh->levels[1].section_count, 2);
    assert_true(facing_area(assets, mesh, 1, (Vec3){0, 1, 0}) > 2.4f * 2.4f + 2.5f);
    model_free(&shell);
    model_free(&core);
}

// Dropping any one brick is a small error, but dropping most of them is not.
static void a_wall_of_loose_bricks_does_not_vanish(void **state) {
    Assets *assets = assets_of(state);
    for (sand_AlphaMode mode = SAND_ALPHA_OPAQUE; mode <= SAND_ALPHA_MASK; mode++) {
        Model model = {.memory = assets->memory};
        for (int y = 0; y < 12; y++) {
            for (int x = 0; x < 12; x++) {
                model_add_box(&model, (Vec3){(float)x, (float)y, 0}, (Vec3){0.49f, 0.49f, 0.49f}, (Vec2){0});
            }
        }
        sand_MaterialDesc desc = sand_default_material();
        desc.alpha_mode = mode;
        const Mesh *mesh = simplify_model(assets, &model, make_material(assets, desc));
        assert_true(last_level_triangles(mesh) <= 16);
        for (uint32_t level = 0; level < mesh->level_count; level++) {
            assert_true(facing_area(assets, mesh, level, (Vec3){0, 0, 1}) > 0.6f * 144.0f);
        }
    }
}

static void any_heap_of_triangles_gives_well_formed_levels(void **state) {
    Assets *assets = assets_of(state);
    static const float scales[] = {1e-42f, 1e-30f, 1e-12f, 1e-3f, 1.0f, 1e9f};
    Uint64 seed = 7;
    for (uint32_t i = 0; i < 2 * SDL_arraysize(scales); i++) {
        enum { VERTICES = 40, CORNERS = 3 * 60 };
        Vec3 positions[VERTICES];
        Vec2 uvs[VERTICES];
        uint32_t indices[CORNERS];
        for (int k = 0; k < VERTICES; k++) {
            positions[k] = vec3_scale(random_point(&seed), scales[i / 2]);
            uvs[k] = (Vec2){SDL_randf_r(&seed) * 3e38f, SDL_randf_r(&seed) * -3e38f};
        }
        for (int k = 0; k < CORNERS; k++) {
            indices[k] = (uint32_t)SDL_rand_r(&seed, i % 2 ? VERTICES : 5);
        }
        const sand_Texture texture = make_texture(assets, 1, 1, (uint8_t[]){9, 9, 9, 9});
        const sand_MeshPart part = {
            .vertex_count = VERTICES,
            .positions = positions,
            .uvs = {uvs},
            .index_count = CORNERS,
            .indices = indices,
            .material = make_mapped_material(assets, i % 3 ? SAND_MAP_BASE_COLOR : SAND_MAP_NORMAL, texture)};
        assert_true(simplify(assets, &part, 1)->levels[0].triangle_count > 16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSETS_TEST(a_spheres_levels_stray_no_more_than_they_say),
        ASSETS_TEST(a_flat_ground_keeps_its_border_and_its_uvs),
        ASSETS_TEST(materials_stay_in_place_with_no_crack_between),
        ASSETS_TEST(team_colors_are_kept),
        ASSETS_TEST(no_triangle_sweeps_across_a_palette),
        ASSETS_TEST(what_is_inside_goes_first_unless_it_shows_through),
        ASSETS_TEST(a_wall_of_loose_bricks_does_not_vanish),
        ASSETS_TEST(any_heap_of_triangles_gives_well_formed_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
