// A mesh's full level: checking, repairing, tangents, sections and order.
#include "fixture.h"

#include <meshoptimizer.h>

static const Vec3 SQUARE[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
static const uint32_t SQUARE_INDICES[] = {0, 1, 2, 0, 2, 3};
static const Vec2 SQUARE_UVS[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
static const Vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static sand_MeshPart square(sand_Material material) {
    return (sand_MeshPart){
        .vertex_count = 4, .positions = SQUARE, .index_count = 6, .indices = SQUARE_INDICES, .material = material};
}

static const Mesh *build(Assets *assets, const sand_MeshPart *parts, uint32_t part_count) {
    const sand_Mesh mesh = make_mesh(assets, parts, part_count, SAND_LOD_NONE);
    return &assets->meshes.items[mesh.index];
}

static sand_Material normal_mapped(Assets *assets, uint32_t uv_set) {
    sand_MaterialDesc desc = sand_default_material();
    desc.maps[SAND_MAP_NORMAL].texture = make_texture(assets, 1, 1, (uint8_t[]){128, 128, 255, 255});
    desc.maps[SAND_MAP_NORMAL].uv_set = uv_set;
    return make_material(assets, desc);
}

static void attributes_are_packed(void **state) {
    Assets *assets = assets_of(state);
    const sand_MeshPart part = {.vertex_count = 3,
                                .positions = SQUARE,
                                .normals = (Vec3[]){{0, -3, 4}, Z, Z},
                                .tangents = (Vec4[]){{-2, 0, 0, -1}, {1, 0, 0, 1}, {1, 0, 0, 1}},
                                .uvs = {SQUARE_UVS, (Vec2[]){{-7.5f, 100}, {0, 0}, {0, 0}}},
                                .colors = (Vec4[]){{0.25f, 7, -1, 0.2f}, {1, 1, 1, 1}, {1, 1, 1, 1}},
                                .material = normal_mapped(assets, 0)};
    build(assets, &part, 1);
    const Corner corner = read_corner(assets, 0, 0);
    assert_vec3_near(corner.normal, ((Vec3){0, -0.6f, 0.8f}), 0.002f);
    assert_vec3_near(corner.tangent, ((Vec3){-1, 0, 0}), 0.002f);
    assert_true(corner.mirrored);
    assert_memory_equal(corner.uvs, ((Vec2[]){{0, 1}, {-7.5f, 100}}), sizeof corner.uvs);
    assert_int_equal(corner.color, 0x3300ff80);
    assert_int_equal(read_material(assets, 0), part.material.index);
}

static void a_loose_box_is_welded_and_flat(void **state) {
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_box(&model, (Vec3){5, 0, 0}, (Vec3){1, 2, 2}, (Vec2){0});
    const sand_MeshPart part = model_part(&model, (sand_Material){0});
    const Mesh *mesh = build(assets, &part, 1);
    assert_int_equal(mesh->vertices.count, 24);
    assert_int_equal(mesh->level_count, 1);
    assert_near(mesh->radius, 3, 1e-6f);
    assert_vec3_near(box_center(mesh->sections.items[0].bounds), ((Vec3){5, 0, 0}), 0);
    for (uint32_t i = 0; i < 36; i++) {
        const Corner corner = read_corner(assets, i / 3, i % 3);
        assert_vec3_near(corner.normal, vec3_normalize(read_area_normal(assets, i / 3)), 1e-6f);
        assert_true(vec3_dot(corner.normal, vec3_sub(corner.position, (Vec3){5, 0, 0})) > 0);
        assert_int_equal(corner.color, UINT32_MAX);
    }
    model_free(&model);
}

static void what_exporters_get_wrong_is_repaired(void **state) {
    Assets *assets = assets_of(state);
    sand_MeshPart parts[] = {{0}, square(normal_mapped(assets, 0))};
    parts[1].indices = (uint32_t[]){0, 1, 1, 0, 1, 2, 3, 3, 3, 0, 2, 3};
    parts[1].index_count = 12;
    parts[1].normals = (Vec3[]){{0, 0, 0}, {NAN, 0, 1}, {0, INFINITY, 0}, {0, 0, 1e-40f}};
    parts[1].tangents = (Vec4[]){{0, 0, 0, 1}, {NAN, 0, 0, 1}, {0, 0, 1, -1}, {0, 1, 0, NAN}};
    parts[1].uvs[0] = SQUARE_UVS;
    assert_int_equal(build(assets, parts, 2)->triangles.count, 2);
    for (uint32_t i = 0; i < 6; i++) {
        const Corner corner = read_corner(assets, i / 3, i % 3);
        assert_vec3_near(corner.normal, Z, 0);
        assert_vec3_near(corner.tangent, X, 0);
        assert_false(corner.mirrored);
    }
}

static void tangents_follow_the_normal_maps_uv_set(void **state) {
    Assets *assets = assets_of(state);
    sand_MeshPart part = square(normal_mapped(assets, 1));
    part.uvs[0] = SQUARE_UVS;
    part.uvs[1] = (Vec2[]){{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    build(assets, &part, 1);
    assert_vec3_near(read_corner(assets, 0, 0).tangent, Y, 0);
    assert_false(read_corner(assets, 0, 0).mirrored);

    part.uvs[1] = NULL; // Any tangent will do, so long as it is well formed.
    build(assets, &part, 1);
}

static void mirrored_uvs_split_their_vertices(void **state) {
    Assets *assets = assets_of(state);
    sand_MeshPart part = square(normal_mapped(assets, 0));
    part.uvs[0] = (Vec2[]){{0, 1}, {1, 1}, {1, 0}, {1, 1}}; // Folded along the diagonal.
    assert_int_equal(build(assets, &part, 1)->vertices.count, 6);
    for (uint32_t i = 0; i < 3; i++) {
        assert_vec3_near(read_corner(assets, 0, i).tangent, X, 0);
        assert_false(read_corner(assets, 0, i).mirrored);
        assert_vec3_near(read_corner(assets, 1, i).tangent, Y, 0);
        assert_true(read_corner(assets, 1, i).mirrored);
    }
}

static void a_spheres_tangents_point_east(void **state) {
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, sphere_sheet, 64, 32);
    sand_MeshPart part = model_part(&model, normal_mapped(assets, 0));
    part.normals = part.positions;
    const Mesh *mesh = build(assets, &part, 1);
    assert_int_equal(mesh->vertices.count, 65 * 31 + 2 * 64);
    for (uint32_t i = 0; i < mesh->triangles.count * 3; i++) {
        const Corner corner = read_corner(assets, i / 3, i % 3);
        if (fabsf(corner.position.y) < 0.9f) {
            const bool on_seam = corner.uvs[0].x == 0.0f || corner.uvs[0].x == 1.0f;
            assert_vec3_near(corner.tangent, vec3_normalize(vec3_cross(Y, corner.position)),
                             on_seam ? 0.05f : 0.01f);
            assert_false(corner.mirrored);
        }
    }
    model_free(&model);
}

static sand_Material covering(Assets *assets, sand_AlphaMode alpha_mode, bool two_sided) {
    sand_MaterialDesc desc = sand_default_material();
    desc.alpha_mode = alpha_mode;
    desc.two_sided = two_sided;
    return make_material(assets, desc);
}

static void parts_share_sections_where_they_can(void **state) {
    Assets *assets = assets_of(state);
    const sand_Material glass = covering(assets, SAND_ALPHA_BLEND, false);
    const sand_Material leaves = covering(assets, SAND_ALPHA_MASK, true);
    const sand_MeshPart *parts = (sand_MeshPart[]){square(glass),
                                                   square(covering(assets, SAND_ALPHA_OPAQUE, false)),
                                                   square(leaves),
                                                   square(covering(assets, SAND_ALPHA_OPAQUE, true)),
                                                   square(glass),
                                                   square(covering(assets, SAND_ALPHA_MASK, true)),
                                                   square((sand_Material){0}),
                                                   square(leaves)};
    const Mesh *mesh = build(assets, parts, 8);
    const Coverage coverages[] = {COVERAGE_OPAQUE, COVERAGE_OPAQUE,  COVERAGE_MASKED,
                                  COVERAGE_MASKED, COVERAGE_BLENDED, COVERAGE_BLENDED};
    const uint32_t counts[] = {4, 2, 4, 2, 2, 2};
    assert_int_equal(mesh->sections.count, 6);
    assert_int_equal(mesh->materials.count, 6);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(mesh->sections.items[i].coverage, coverages[i]);
        assert_int_equal(mesh->sections.items[i].triangle_count, counts[i]);
    }
}

static void runs_are_compact_and_kind_to_caches(void **state) {
    enum { SIDE = 100, TRIANGLES = SIDE * SIDE * 2, RUN = 32, RUNS = TRIANGLES / RUN };
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, flat_sheet, SIDE, SIDE);
    const sand_MeshPart part = model_part(&model, (sand_Material){0});
    const Mesh *mesh = build(assets, &part, 1);

    static uint32_t indices[TRIANGLES * 3];
    float sides = 0.0f;
    for (uint32_t run = 0; run < RUNS; run++) {
        sand_Box box = {{1, 1, 1}, {0, 0, 0}};
        for (uint32_t i = run * RUN * 3; i < (run + 1) * RUN * 3; i++) {
            const Vec3 position = sand_triangle_corner(assets, i / 3, i % 3);
            box = (sand_Box){vec3_min(box.min, position), vec3_max(box.max, position)};
            memcpy(&indices[i - i % 3], &assets->triangles.items[i / 3], 3 * sizeof *indices);
        }
        sides += vec3_largest(vec3_sub(box.max, box.min)) * SIDE;
    }
    // A run is 4 quads wide at best, and 16 in the order given, which also shades a vertex for every triangle.
    assert_true(sides / RUNS < 6.0f);
    assert_true(meshopt_analyzeVertexCache(indices, (size_t)TRIANGLES * 3, mesh->vertices.count, 32, 0, 0).acmr <
                0.85f);
    model_free(&model);
}

static void blended_triangles_keep_their_order(void **state) {
    Assets *assets = assets_of(state);
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, flat_sheet, 10, 10);
    const sand_MeshPart part = model_part(&model, covering(assets, SAND_ALPHA_BLEND, false));
    build(assets, &part, 1);
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        assert_vec3_near(sand_triangle_corner(assets, i / 3, i % 3), part.positions[i], 0);
    }
    model_free(&model);
}

static void an_artists_levels_are_kept(void **state) {
    Assets *assets = assets_of(state);
    const sand_MeshPart full = square((sand_Material){0});
    const sand_MeshPart coarse = {.vertex_count = 3,
                                  .positions = (Vec3[]){{0, 0, 0}, {4, 0, 0}, Y},
                                  .material = covering(assets, SAND_ALPHA_MASK, false)};
    const sand_MeshLevel levels[] = {{&coarse, 1, 20}, {NULL, 0, 90}};
    const sand_MeshDesc desc = {NULL, &full, 1, SAND_LOD_BY_DISTANCE, levels, .level_count = 2};
    sand_Mesh mesh;
    sand_MeshInfo info;
    assert_ok(sand_assets_create_mesh(assets, &desc, &mesh));
    assert_ok(sand_assets_mesh_info(assets, mesh, &info));
    assert_well_formed(assets, &assets->meshes.items[mesh.index]);
    assert_int_equal(info.level_count, 3);
    assert_memory_equal(info.triangles, ((uint32_t[SAND_MAX_LEVELS]){2, 1}), sizeof info.triangles);
    assert_vec3_near(info.bounds.max, ((Vec3){4, 1, 0}), 0);
    assert_near(assets->meshes.items[mesh.index].levels[2].threshold, 90, 0);
}

// Spoils a good mesh with `change`.
#define assert_mesh_fails(change, status, words)                                                                   \
    do {                                                                                                           \
        sand_MeshPart parts[] = {square((sand_Material){0}), square((sand_Material){0})};                          \
        sand_MeshLevel levels[] = {{parts, 1, 0.5f}, {parts, 1, 0.1f}};                                            \
        sand_MeshDesc desc = {"tank", parts, 2, SAND_LOD_BY_SCREEN_SIZE, levels, .level_count = 2};                \
        (change);                                                                                                  \
        assert_fails(sand_assets_create_mesh(assets_of(state), &desc, &(sand_Mesh){0}), status,                    \
                     "mesh \"tank\": " words);                                                                     \
    } while (0)

static void bad_parts_are_named(void **state) {
    const sand_Status invalid = SAND_ERROR_INVALID_ARGUMENT;
    assert_mesh_fails(parts[1].positions = NULL, invalid, "part 1: positions is null");
    assert_mesh_fails(parts[1].indices = NULL, invalid, "part 1: indices is null");
    assert_mesh_fails(parts[1].index_count = 5, invalid, "part 1: index_count 5 is not a multiple of 3");
    assert_mesh_fails((parts[0].indices = NULL, parts[0].index_count = 0), invalid,
                      "part 0: vertex_count 4 is not");
    assert_mesh_fails(parts[1].vertex_count = 3, invalid, "part 1: index 5 is 3, out of range for 3 vertices");
    assert_mesh_fails(parts[1].positions = ((Vec3[4]){[2].y = NAN}), invalid, "part 1: vertex 2: position");
    assert_mesh_fails(parts[1].positions = ((Vec3[4]){[3].x = -1e30f}), invalid, "part 1: vertex 3: position");
    assert_mesh_fails(parts[1].uvs[1] = ((Vec2[4]){[1].x = INFINITY}), invalid, "part 1: vertex 1: UV");
    assert_mesh_fails(parts[1].colors = ((Vec4[4]){[1].w = NAN}), invalid, "part 1: vertex 1: colour");
    assert_mesh_fails(parts[1].material.generation = 1, SAND_ERROR_STALE_HANDLE, "part 1: the material handle");
    assert_mesh_fails(parts[1].vertex_count = SAND_MAX_VERTICES + 1, SAND_ERROR_LIMIT, "part 1: 33554433 vertices");
    assert_mesh_fails(parts[1].index_count = UINT32_MAX, SAND_ERROR_LIMIT, "part 1: 1431655767 triangles");
}

static void bad_meshes_are_named(void **state) {
    const sand_Status invalid = SAND_ERROR_INVALID_ARGUMENT;
    assert_mesh_fails(desc.parts = NULL, invalid, "parts is null");
    assert_mesh_fails(desc.part_count = 0, invalid, "it has no triangles");
    assert_mesh_fails((desc.part_count = 1, parts[0].positions = (Vec3[4]){{1, 1, 1}, {2, 2, 2}}), invalid,
                      "none of its triangles has any area");
    assert_mesh_fails(desc.lod_mode = 4, invalid, "lod_mode 4");
    assert_mesh_fails(desc.lod_mode = SAND_LOD_GENERATE, invalid, "it has levels");
    assert_mesh_fails(desc.levels = NULL, invalid, "levels is null");
    assert_mesh_fails(desc.level_count = SAND_MAX_LEVELS, SAND_ERROR_LIMIT, "12 coarser levels");
    assert_mesh_fails(desc.lod_mode = SAND_LOD_BY_DISTANCE, invalid, "levels[1]: threshold 0.1 must be above");
    assert_mesh_fails(levels[1].threshold = 0.5f, invalid, "levels[1]: threshold 0.5 must be below");
    assert_mesh_fails(levels[0].threshold = NAN, invalid, "levels[0]: threshold");
    assert_mesh_fails(levels[1].parts = &(sand_MeshPart){.vertex_count = 3}, invalid,
                      "levels[1]: part 0: positions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSETS_TEST(attributes_are_packed),
        ASSETS_TEST(a_loose_box_is_welded_and_flat),
        ASSETS_TEST(what_exporters_get_wrong_is_repaired),
        ASSETS_TEST(tangents_follow_the_normal_maps_uv_set),
        ASSETS_TEST(mirrored_uvs_split_their_vertices),
        ASSETS_TEST(a_spheres_tangents_point_east),
        ASSETS_TEST(parts_share_sections_where_they_can),
        ASSETS_TEST(runs_are_compact_and_kind_to_caches),
        ASSETS_TEST(blended_triangles_keep_their_order),
        ASSETS_TEST(an_artists_levels_are_kept),
        ASSETS_TEST(bad_parts_are_named),
        ASSETS_TEST(bad_meshes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
