// Handles, references, the shared tables, and running out of memory.
#include "fixture.h"

#include <SDL3/SDL_stdinc.h>

static const uint8_t WHITE[4] = {255, 255, 255, 255};

static sand_Mesh make_strip(Assets *assets, uint32_t quads, sand_Material material) {
    Model model = {.memory = assets->memory};
    model_add_sheet(&model, flat_sheet, quads, 1);
    const sand_MeshPart part = model_part(&model, material);
    const sand_Mesh mesh = make_mesh(assets, &part, 1, SAND_LOD_NONE);
    model_free(&model);
    return mesh;
}

static void data_outlives_its_handle_while_it_is_used(void **state) {
    Assets *assets = assets_of(state);
    const sand_Texture texture = make_texture(assets, 1, 1, WHITE);
    const sand_Material material = make_mapped_material(assets, SAND_MAP_BASE_COLOR, texture);
    const sand_Mesh first = make_strip(assets, 1, material);
    const sand_Mesh second = make_strip(assets, 1, material);
    assert_ok(sand_assets_destroy_texture(assets, texture));
    assert_ok(sand_assets_destroy_material(assets, material));
    assert_fails(sand_assets_destroy_texture(assets, texture), SAND_ERROR_STALE_HANDLE, "texture");
    assert_fails(sand_assets_destroy_material(assets, material), SAND_ERROR_STALE_HANDLE, "material");

    assert_ok(sand_assets_destroy_mesh(assets, first));
    assert_int_not_equal(make_texture(assets, 1, 1, WHITE).index, texture.index);
    assert_memory_equal(assets->textures.items[texture.index].pixels, WHITE, 4);

    const uint64_t revision = assets->revision;
    assert_ok(sand_assets_destroy_mesh(assets, second));
    assert_true(assets->revision > revision);
    assert_int_equal(assets->meshes.items[second.index].serial, 0);
    assert_int_equal(assets->materials.items[material.index].references, 0);
    assert_int_equal(assets->textures.items[texture.index].serial, 0);
    assert_int_equal(make_texture(assets, 1, 1, WHITE).index, texture.index);
    assert_fails(sand_assets_destroy_texture(assets, texture), SAND_ERROR_STALE_HANDLE, "is stale");
}

static void null_and_made_up_handles_are_refused(void **state) {
    Assets *assets = assets_of(state);
    sand_MeshInfo info;
    assert_fails(sand_assets_destroy_mesh(assets, (sand_Mesh){0}), SAND_ERROR_STALE_HANDLE, "mesh handle is null");
    assert_fails(sand_assets_mesh_info(assets, (sand_Mesh){77, 1}, &info), SAND_ERROR_STALE_HANDLE, "index 77");
    for (uint32_t generation = 0; generation < 4; generation++) {
        const sand_Material guess = {DEFAULT_MATERIAL, generation};
        assert_fails(sand_assets_destroy_material(assets, guess), SAND_ERROR_STALE_HANDLE, "material");
    }
    assert_ok(sand_assets_destroy_mesh(assets, make_strip(assets, 1, (sand_Material){0})));
    assert_int_equal(assets->materials.items[DEFAULT_MATERIAL].references, 1);
}

static void neighboring_gaps_merge(void **state) {
    Assets *assets = assets_of(state);
    sand_Mesh meshes[5];
    for (int i = 0; i < 5; i++) {
        meshes[i] = make_strip(assets, 10, (sand_Material){0});
    }
    assert_ok(sand_assets_destroy_mesh(assets, meshes[1]));
    assert_ok(sand_assets_destroy_mesh(assets, meshes[3]));
    assert_ok(sand_assets_destroy_mesh(assets, meshes[2]));
    const sand_Mesh large = make_strip(assets, 30, (sand_Material){0});
    assert_int_equal(assets->meshes.items[large.index].triangles.first, 20);
    assert_int_equal(assets->triangles.count, 100);
    assert_int_equal(assets->vertices.count, 110);
}

static void churn_corrupts_nothing_and_destroying_allocates_nothing(void **state) {
    enum { SLOTS = 40 };
    Assets *assets = assets_of(state);
    sand_Mesh meshes[SLOTS] = {0};
    Uint64 seed = 1;
    for (int step = 0; step < 1000 + SLOTS; step++) {
        const bool emptying = step >= 1000;
        sand_Mesh *mesh = &meshes[emptying ? step - 1000 : SDL_rand_r(&seed, SLOTS)];
        if (!HANDLE_NULL(*mesh)) {
            assert_well_formed(assets, &assets->meshes.items[mesh->index]);
            const uint64_t allocations = assets->memory->allocations;
            assert_ok(sand_assets_destroy_mesh(assets, *mesh));
            assert_int_equal(assets->memory->allocations, allocations);
            *mesh = (sand_Mesh){0};
        } else if (!emptying) {
            *mesh = make_strip(assets, 1 + (uint32_t)SDL_rand_r(&seed, 20), (sand_Material){0});
        }
        assert_true(assets->triangles.count <= (size_t)SLOTS * 40);
    }
    assert_int_equal(assets->vertices.count + assets->triangles.count, 0);
    assert_int_equal(assets->vertex_gaps.count + assets->triangle_gaps.count, 0);
}

// Makes one of each asset, and checks that whichever call fails has changed nothing.
static sand_Status make_everything(Assets *assets, sand_MeshPart part) {
    const sand_TextureDesc texture = {.width = 1, .height = 1, .pixels = WHITE};
    sand_MaterialDesc material = sand_default_material();
    const sand_MeshDesc mesh = {.parts = &part, .part_count = 1};
    sand_Status status = SAND_OK;
    Assets before = *assets;
    for (int call = 0; call < 3 && status == SAND_OK; call++) {
        before = *assets;
        status = call == 0   ? sand_assets_create_texture(assets, &texture, &material.maps[SAND_MAP_NORMAL].texture)
                 : call == 1 ? sand_assets_create_material(assets, &material, &part.material)
                             : sand_assets_create_mesh(assets, &mesh, &(sand_Mesh){0});
    }
    if (status != SAND_OK) {
        assert_fails(status, SAND_ERROR_OUT_OF_MEMORY, ": out of memory");
        assert_int_equal(assets->revision, before.revision);
        assert_int_equal(assets->textures.count, before.textures.count);
        assert_int_equal(assets->materials.count, before.materials.count);
        assert_int_equal(assets->meshes.count + assets->vertices.count + assets->triangles.count, 0);
        assert_int_equal(assets->materials.items[part.material.index].references, 1);
    }
    return status;
}

static void any_allocation_may_fail(void **state) {
    Fixture *fixture = *state;
    Model model = {.memory = &fixture->memory};
    model_add_sheet(&model, sphere_sheet, 6, 3);
    const size_t model_bytes = model.positions.capacity * sizeof(Vec3) + model.uvs.capacity * sizeof(Vec2);
    uint64_t successes = 0;
    for (sand_Status status = SAND_ERROR_OUT_OF_MEMORY; status != SAND_OK; successes++) {
        sand_assets_free(&fixture->assets);
        assert_int_equal(fixture->memory.bytes, model_bytes);
        fixture->failing_allocation = fixture->memory.allocations + successes;
        status = sand_assets_init(&fixture->assets, &fixture->memory, &BACKWARDS_JOBS);
        if (status == SAND_OK) {
            status = make_everything(&fixture->assets, model_part(&model, (sand_Material){0}));
        }
    }
    // No failure was swallowed: the run that worked never got as far as its failing allocation.
    assert_int_equal(fixture->memory.allocations, fixture->failing_allocation);
    assert_well_formed(&fixture->assets, fixture->assets.meshes.items);
    model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSETS_TEST(data_outlives_its_handle_while_it_is_used),
        ASSETS_TEST(null_and_made_up_handles_are_refused),
        ASSETS_TEST(neighboring_gaps_merge),
        ASSETS_TEST(churn_corrupts_nothing_and_destroying_allocates_nothing),
        ASSETS_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
