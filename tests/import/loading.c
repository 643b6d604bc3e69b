// sand_load_model(), with a real renderer.
#include "fixture.h"

enum { SIDE = 16 };

static sand_Renderer *create_renderer(const Fixture *fixture) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.threads = 2;
    desc.allocator = fixture->memory.allocator;
    desc.log = fixture->importer.log;
    sand_Renderer *renderer = NULL;
    assert_ok(sand_create_renderer(&desc, &renderer));
    return renderer;
}

static sand_Status load(Fixture *fixture, sand_Renderer *renderer, const Path *path, sand_Mesh *mesh) {
    sand_ModelDesc desc = sand_default_model(path->text);
    desc.on_file = fixture->importer.desc.on_file;
    desc.user = fixture;
    fixture->opened[0] = '\0';
    return sand_load_model(renderer, &desc, mesh);
}

// Returns the middle pixel of a close look at the fixture's triangle.
static uint32_t look_at(sand_Renderer *renderer, sand_Mesh mesh) {
    sand_Object object = sand_default_object();
    object.mesh = mesh;
    sand_Scenery scenery;
    assert_ok(sand_add_scenery(renderer, &object, &scenery));
    sand_Frame frame = sand_default_frame();
    frame.camera.eye = (Vec3){0.25f, 0.25f, 1};
    frame.camera.target = (Vec3){0.25f, 0.25f, 0};
    frame.tone_mapper = SAND_TONE_NONE;
    uint8_t pixels[SIDE][SIDE][4];
    const sand_Pixels target = sand_default_pixels(pixels, SIDE, SIDE);
    assert_ok(sand_render_pixels(renderer, &frame, &target));
    return read_little_u32(pixels[SIDE / 2][SIDE / 2]);
}

static void a_glb_finds_its_outside_texture_from_any_directory(void **state) {
    Fixture *fixture = *state;
    const Path image = save("art/maps/green paint.png", encode_png(fixture, 1, 1, (uint8_t[]){0, 255, 0, 255}));
    put(fixture, "images", "[{'uri': 'maps/green%%20paint.png'}]");
    put(fixture, "textures", "[{'source': 0}]");
    put(fixture, "materials",
        "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}, 'extensions': {'KHR_materials_unlit': "
        "{}}}]");
    put(fixture, PRIMITIVE "/material", "0");
    const Path model = save("art/tank.glb", pack_glb(fixture));
    char both[sizeof fixture->opened];
    SDL_snprintf(both, sizeof both, "%s\n%s\n", model.text, image.text);

    sand_Renderer *renderer = create_renderer(fixture);
    sand_Mesh mesh;
    assert_ok(load(fixture, renderer, &model, &mesh));
    assert_string_equal(fixture->opened, both);
    assert_int_equal(look_at(renderer, mesh), 0xFF00FF00);

    assert_true(SDL_RemovePath(image.text));
    assert_fails(load(fixture, renderer, &model, &mesh), SAND_ERROR_IO, image.text);
    assert_ptr_equal(strstr(sand_error_message(), model.text), sand_error_message());
    assert_string_equal(fixture->opened, both); // So that a viewer notices when it comes back.
    sand_destroy_renderer(renderer);
}

static void misuse_is_named(void **state) {
    sand_Renderer *renderer = create_renderer(*state);
    sand_Mesh mesh;
    const sand_ModelDesc no_path = sand_default_model(NULL);
    const Path absent = scratch_path("absent.glb");
    assert_fails(sand_load_model(renderer, NULL, &mesh), SAND_ERROR_INVALID_ARGUMENT, "null");
    assert_fails(sand_load_model(renderer, &no_path, &mesh), SAND_ERROR_INVALID_ARGUMENT, "path");
    assert_fails(load(*state, renderer, &absent, &mesh), SAND_ERROR_IO, "absent.glb: cannot open");
    sand_destroy_renderer(renderer);
}

// The renderer's tables never shrink, so a leak shows as growth after they have reached their size.
static void expect_no_growth(Fixture *fixture, const Path *path, sand_Status expected) {
    sand_Renderer *renderer = create_renderer(fixture);
    size_t settled = 0;
    for (int round = 0; round < 40; round++) {
        sand_Mesh mesh;
        assert_int_equal(load(fixture, renderer, path, &mesh), expected);
        if (expected == SAND_OK) {
            assert_ok(sand_destroy_mesh(renderer, mesh));
        }
        settled = round == 1 ? sand_stats(renderer).bytes : settled;
    }
    assert_int_equal(sand_stats(renderer).bytes, settled);
    sand_destroy_renderer(renderer);
}

static void destroying_the_mesh_frees_everything(void **state) {
    add_every_feature(*state);
    const Path path = save("whole.glb", pack_glb(*state));
    expect_no_growth(*state, &path, SAND_OK);
}

static void a_load_that_fails_late_leaves_nothing(void **state) {
    // With no area the mesh is refused, once its textures and materials have been made.
    add_every_feature(*state);
    put(*state, "nodes", "[{'mesh': 0, 'scale': [0, 0, 0]}]");
    const Path path = save("flat.glb", pack_glb(*state));
    expect_no_growth(*state, &path, SAND_ERROR_BAD_DATA);
}

static void any_allocation_may_fail(void **state) {
    Fixture *fixture = *state;
    add_every_feature(fixture);
    const Path path = save("whole.glb", pack_glb(fixture));
    for (uint64_t failing = 1; fixture->failing_allocation == 0; failing++) {
        sand_Renderer *renderer = create_renderer(fixture);
        sand_Mesh mesh;
        fixture->failing_allocation = failing;
        const sand_Status status = load(fixture, renderer, &path, &mesh);
        if (fixture->failing_allocation == 0) {
            assert_fails(status, SAND_ERROR_OUT_OF_MEMORY, "whole.glb: ");
            assert_ok(load(fixture, renderer, &path, &mesh));
        }
        sand_destroy_renderer(renderer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_glb_finds_its_outside_texture_from_any_directory),
        IMPORT_TEST(misuse_is_named),
        IMPORT_TEST(destroying_the_mesh_frees_everything),
        IMPORT_TEST(a_load_that_fails_late_leaves_nothing),
        IMPORT_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
