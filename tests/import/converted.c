// FBX, OBJ and Collada.
#include "exports.h"
#include "fixture.h"
#include "import/convert/survey.h"
#include "support/pool.h"

static const uint8_t RED_OVER_BLUE[8] = {255, 0, 0, 255, 0, 0, 255, 255};

static sand_Status read_file(Fixture *fixture, const char *name, Bytes file) {
    sand_model_free(&fixture->model);
    fixture->notes[0] = '\0';
    fixture->path = save(name, file);
    fixture->importer.desc.animations = true;
    return sand_read_model(&fixture->importer, &fixture->model);
}

static sand_Status read_text(Fixture *fixture, const char *name, const char *text) {
    return read_file(fixture, name, with_double_quotes(text));
}

static int start(void **state) {
    start_fixture(state);
    save("Textures/Wall Paint.png", encode_png(*state, 1, 2, RED_OVER_BLUE));
    save("quad.mtl", with_double_quotes(MTL_QUAD));
    return 0;
}

static int end(void **state) {
    pool_empty();
    return end_fixture(state);
}

// In the world, `seconds` into its clip if that is not negative.
static sand_Box place_of(const Fixture *fixture, float seconds) {
    sand_RendererDesc settings = sand_default_renderer();
    settings.backend = SAND_BACKEND_CPU;
    settings.threads = 1;
    sand_Renderer *renderer;
    assert_ok(sand_create_renderer(&settings, &renderer));
    sand_ModelDesc desc = sand_default_model(fixture->path.text);
    desc.generate_lods = false;
    sand_Object object = sand_default_object();
    sand_MeshInfo info;
    assert_ok(sand_load_model(renderer, &desc, &object.mesh));
    assert_ok(sand_mesh_info(renderer, object.mesh, &info));
    if (seconds >= 0) {
        int32_t joint;
        sand_Attachment attachment;
        object.animation.playing.clip = 0;
        object.animation.playing.time = seconds;
        assert_ok(sand_find_joint(renderer, object.mesh, "Wall", &joint));
        assert_ok(sand_attachment(renderer, &object, joint, &attachment));
        info.bounds.min = attachment.position;
    }
    sand_destroy_renderer(renderer);
    return info.bounds;
}

static void expect_quad(Fixture *fixture, const char *name, Bytes file) {
    assert_ok(read_file(fixture, name, file));
    assert_string_equal(fixture->notes, "");
    const Model *model = &fixture->model;
    assert_int_equal(model->parts.count, 1);
    const sand_MeshPart *part = &model->parts.items[0].geometry;
    assert_int_equal(part->index_count, 6);
    const Vec3 first = corner_position(part, 0);
    assert_floats(vec3_cross(vec3_sub(corner_position(part, 1), first), vec3_sub(corner_position(part, 2), first)),
                  0, 0, 2);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        assert_floats(part->uvs[0][i], part->positions[i].x / 2, 1 - part->positions[i].y);
    }
    assert_int_equal(model->textures.count, 1);
    assert_memory_equal(model->textures.items[0].pixels, RED_OVER_BLUE, sizeof RED_OVER_BLUE);
    assert_int_equal(model->materials.items[model->parts.items[0].material].textures[SAND_MAP_BASE_COLOR], 0);
}

static void every_format_comes_out_in_metres_with_y_up(void **state) {
    const struct {
        const char *name;
        Bytes file;
    } files[] = {{"quad.obj", with_double_quotes(OBJ_QUAD)},
                 {"quad.DAE", with_double_quotes(COLLADA_QUAD)},
                 {"quad.fbx", with_double_quotes(FBX_QUAD)},
                 {"binary", write_binary_fbx()}};
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        expect_quad(*state, files[i].name, files[i].file);
        assert_floats(place_of(*state, -1), 0, 0, 0, 2, 1, 0);
        if (i > 0) {
            assert_floats(place_of(*state, 1).min, 0, 1.5f, 0);
        }
    }
}

static void a_collada_skin_needs_no_bind_shape(void **state) {
    const char *plain = skinned_collada_quad();
    assert_ok(read_text(*state, "a.dae", edited(plain, "count='4'", "count=' +4'")));
    assert_floats(place_of(*state, -1), 0, 0, 0, 2, 1, 0);
    assert_ok(
        read_text(*state, "a.dae",
                  edited(plain, "<source id='j'>",
                         "<bind_shape_matrix>3 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix><source id='j'>")));
    assert_floats(place_of(*state, -1), 0, 0, 0, 6, 1, 0);
}

// With a byte-order mark and CRLF.
static Bytes as_windows_saves(const char *text, bool utf16) {
    const Bytes plain = with_double_quotes(text);
    uint8_t *data = pool_allocate(4 * plain.size + 3);
    size_t size = SDL_strlcpy((char *)data, utf16 ? "\xFF\xFE" : "\xEF\xBB\xBF", 4);
    for (size_t i = 0; i < plain.size; i++) {
        if (plain.data[i] == '\n') {
            data[size] = '\r';
            size += 1u + utf16;
        }
        data[size] = plain.data[i];
        size += 1u + utf16;
    }
    return (Bytes){data, size};
}

static void marks_and_line_endings_change_nothing(void **state) {
    for (int utf16 = 0; utf16 < 2; utf16++) {
        save("quad.mtl", as_windows_saves(MTL_QUAD, utf16));
        expect_quad(*state, "quad.obj", as_windows_saves(OBJ_QUAD, utf16));
        expect_quad(*state, "quad.dae", as_windows_saves(COLLADA_QUAD, utf16));
        expect_quad(*state, "quad.fbx", as_windows_saves(FBX_QUAD, utf16));
    }
}

static const sand_MaterialDesc *material_of(Fixture *fixture, const char *library) {
    save("quad.mtl", with_double_quotes(library));
    assert_ok(read_text(fixture, "quad.obj", edited(OBJ_QUAD, "quad.mtl", "its old name.mtl")));
    return &fixture->model.materials.items[fixture->model.parts.items[0].material].desc;
}

static void older_materials_become_physical_ones(void **state) {
    Fixture *fixture = *state;
    const sand_MaterialDesc *material = material_of(fixture, edited(MTL_QUAD, "WALL PAINT.png", "gone.png\nd 0.5"));
    assert_non_null(strstr(fixture->notes, "gone.png, which is missing"));
    assert_non_null(strstr(fixture->opened, "gone.png"));
    assert_floats(material->base_color, 0.5f, 0.25f, 0.125f, 0.5f);
    assert_int_equal(material->alpha_mode, SAND_ALPHA_BLEND);
    assert_floats(((Vec2){material->roughness, material->metallic}), 0.5f, 0);

    save("holes.png", encode_png(fixture, 1, 1, (uint8_t[]){7, 7, 7, 255}));
    material = material_of(fixture, edited(MTL_QUAD, "Ns 250", "map_d holes.png\nbump holes.png\nPm 1\nPr 0.25"));
    assert_int_equal(material->alpha_mode, SAND_ALPHA_MASK);
    assert_floats(((Vec2){material->roughness, material->metallic}), 0.25f, 1);
    assert_int_equal(fixture->model.textures.count, 1); // A height map is no normal map.
    assert_memory_equal(fixture->model.textures.items[0].pixels, ((uint8_t[]){255, 0, 0, 7, 0, 0, 255, 7}), 8);
}

static void broken_files_name_the_cause(void **state) {
    assert_fails(read_text(*state, "a.obj", "v 0 0 0\nf 1 2 3"), SAND_ERROR_BAD_DATA, "bad OBJ");
    assert_fails(read_text(*state, "a.dae", edited(COLLADA_QUAD, "</mesh>", "")), SAND_ERROR_BAD_DATA,
                 "bad Collada");
    assert_fails(read_file(*state, "a.dae", (Bytes){(const uint8_t *)"PK\3\4\0x", 6}), SAND_ERROR_BAD_DATA,
                 "it is not text");
    assert_fails(read_text(*state, "a.dae", edited(COLLADA_QUAD, "'12'", "'300000000'")), SAND_ERROR_BAD_DATA,
                 "a count is larger than the file");
    assert_fails(read_text(*state, "a.dae", edited(COLLADA_QUAD, "stride='3'", "stride='4'")), SAND_ERROR_BAD_DATA,
                 "an accessor does not fit its array");
    assert_fails(read_text(*state, "a.dae", edited(COLLADA_QUAD, "0 1 2 3", "0 1 x 3")), SAND_ERROR_BAD_DATA,
                 "other than whole numbers");
    assert_fails(read_text(*state, "a.dae", edited(COLLADA_QUAD, "<vcount>4</vcount>", "<extra/>")),
                 SAND_ERROR_BAD_DATA, "a polylist has no vcount");
    assert_fails(read_text(*state, "a.dae", edited(skinned_collada_quad(), "count='4'", "count='3'")),
                 SAND_ERROR_BAD_DATA, "a skin weights fewer vertices than its mesh has");
    assert_fails(read_text(*state, "a.dae", edited(skinned_collada_quad(), "<v>0 0 0", "<v>0 0 1")),
                 SAND_ERROR_BAD_DATA, "a skin weights a joint that it lacks");
    assert_fails(read_text(*state, "a.fbx", edited(FBX_QUAD, "*12", "*300000000")), SAND_ERROR_BAD_DATA,
                 "an array runs past the end");
    assert_fails(read_file(*state, "a.fbx", (Bytes){write_binary_fbx().data, 999}), SAND_ERROR_BAD_DATA,
                 "binary FBX: it is cut short");
}

static void hierarchies_have_limits(void **state) {
    assert_fails(read_text(*state, "a.fbx", edited(FBX_QUAD, " C: 'OO',1,2", " C: 'OO',2,2")), SAND_ERROR_LIMIT,
                 "a node is inside itself");
    assert_fails(read_text(*state, "a.dae", edited(COLLADA_QUAD, "</node>", "<instance_node url='#Wall'/></node>")),
                 SAND_ERROR_LIMIT, "a node is inside itself");
    assert_fails(read_text(*state, "a.dae", edited(skinned_collada_quad(), "#quad", "#c")), SAND_ERROR_LIMIT,
                 "a node is inside itself");
    assert_ok(read_text(*state, "a.dae",
                        edited(COLLADA_QUAD, "</node>", "<!-- > <instance_node url='#Wall'/> --></node>")));

    // Each of these holds the next twice.
    const char *doubling = COLLADA_QUAD;
    for (int i = 0; i < 30; i++) {
        char node[128];
        SDL_snprintf(node, sizeof node,
                     "<node id='n%d'><instance_node url='#n%d'/><instance_node url='#n%d'/></node></visual_scene>",
                     i, i + 1, i + 1);
        doubling = edited(doubling, "</visual_scene>", node);
    }
    assert_fails(read_text(*state, "a.dae", doubling), SAND_ERROR_LIMIT, "nodes, counting each use");

    char *deep = pool_allocate(3 * (MAX_NESTING + 1) + 1);
    for (int i = 0; i < 3 * (MAX_NESTING + 1); i++) {
        deep[i] = "<{>"[i % 3];
    }
    assert_fails(read_text(*state, "a.dae", deep), SAND_ERROR_LIMIT, "512 levels of nesting");
    assert_fails(read_text(*state, "a.fbx", deep), SAND_ERROR_LIMIT, "512 levels of nesting");
}

static void an_array_cannot_inflate_past_the_limit(void **state) {
    const Bytes file = write_binary_fbx();
    uint8_t *array = (uint8_t *)file.data;
    while (memcmp(array, "Verticesd", 9) != 0) {
        array++;
    }
    array[9 + 3] = 0x10; // The highest byte of its count.
    assert_fails(read_file(*state, "a.fbx", file), SAND_ERROR_LIMIT, "bytes once decompressed");
}

static void any_allocation_may_fail(void **state) {
    Fixture *fixture = *state;
    assert_ok(read_text(fixture, "quad.dae", COLLADA_QUAD));
    const uint64_t allocations = fixture->memory.allocations;
    for (uint64_t i = 1; i <= allocations; i++) {
        fixture->failing_allocation = i;
        assert_fails(read_text(fixture, "quad.dae", COLLADA_QUAD), SAND_ERROR_OUT_OF_MEMORY, "out of memory");
    }
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, start, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_format_comes_out_in_metres_with_y_up),
        TEST(a_collada_skin_needs_no_bind_shape),
        TEST(marks_and_line_endings_change_nothing),
        TEST(older_materials_become_physical_ones),
        TEST(broken_files_name_the_cause),
        TEST(hierarchies_have_limits),
        TEST(an_array_cannot_inflate_past_the_limit),
        TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
