// Compression, instances, lights, cameras and artists' levels.
#include "additions.h"

static void expect_quad(Fixture *fixture) {
    const sand_MeshPart *part = parse_one_part(fixture);
    assert_int_equal(part->index_count, 6);
    Vec3 area = {0};
    for (uint32_t i = 0; i < 6; i += 3) {
        const Vec3 first = corner_position(part, i);
        area = vec3_add(area, vec3_cross(vec3_sub(corner_position(part, i + 1), first),
                                         vec3_sub(corner_position(part, i + 2), first)));
    }
    assert_floats(area, 0, 0, 4);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        assert_floats(part->uvs[0][i], part->positions[i].x / 2, part->positions[i].y);
    }
}

static void draco_is_read_in_both_its_encodings(void **state) {
    for (int sequential = 0; sequential < 2; sequential++) {
        add_draco_quad(*state, sequential);
        expect_quad(*state);
    }
    put(*state, PRIMITIVE "/extensions/KHR_draco_mesh_compression/attributes/POSITION", "1");
    assert_fails(parse(*state), SAND_ERROR_BAD_DATA, "Draco: its attribute 1 cannot be read as POSITION");
    put(*state, PRIMITIVE "/extensions/KHR_draco_mesh_compression/bufferView", "0");
    assert_fails(parse(*state), SAND_ERROR_BAD_DATA, "Draco: buffer view 0 does not hold a mesh");
}

static void draco_booleans_are_refused(void **state) {
    Fixture *fixture = *state;
    // Draco's description of the UVs: their use, type, width, whether they are normalised, and id.
    enum { TEX_COORD = 3, FLOATS = 9, BOOLEANS = 11 };
    static const uint8_t uvs[] = {TEX_COORD, FLOATS, 2, false, 1};
    add_draco_quad(fixture, true);
    for (size_t i = 0; i + sizeof uvs <= fixture->binary.count; i++) {
        if (memcmp(fixture->binary.items + i, uvs, sizeof uvs) == 0) {
            fixture->binary.items[i + 1] = BOOLEANS;
            fixture->binary.items[i + 2] = 2 * sizeof(float); // As many bytes as before.
        }
    }
    assert_fails(parse(fixture), SAND_ERROR_BAD_DATA, "Draco: its attribute 1 cannot be read as TEXCOORD_0");
}

static void a_few_bytes_of_draco_cannot_ask_for_much(void **state) {
    Fixture *fixture = *state;
    static const char stream[] = "DRACO\2\2\1\0\0\0\xFF\xFF\xFF\x03\x03"; // Eight million triangles.
    add_draco_quad(fixture, true);
    put(fixture, PRIMITIVE "/extensions/KHR_draco_mesh_compression/bufferView", "%u",
        add_view(fixture, stream, sizeof stream));
    assert_fails(parse(fixture), SAND_ERROR_LIMIT, "in so few bytes");
}

#define MESHOPT "bufferViews/2/extensions/EXT_meshopt_compression"

static void meshopt_is_read_and_checked(void **state) {
    add_meshopt_quad(*state);
    expect_quad(*state);
    put(*state, MESHOPT "/filter", "'QUATERNION'");
    assert_fails(parse(*state), SAND_ERROR_BAD_DATA, "QUATERNION cannot have a byteStride of 20");
    put(*state, MESHOPT "/filter", "'NONE'");
    put(*state, MESHOPT "/count", "1000000");
    assert_fails(parse(*state), SAND_ERROR_BAD_DATA, "cannot hold 1000000 elements");
    put(*state, MESHOPT "/count", "100000000");
    assert_fails(parse(*state), SAND_ERROR_LIMIT, "once decompressed");
}

static void instances_are_placed_inside_their_node(void **state) {
    Fixture *fixture = *state;
    add_instances(fixture);
    put(fixture, "nodes/0/translation", "[0, 0, 5]");
    assert_ok(parse(fixture));
    Vec3 corners[6];
    uint32_t count = 0;
    for (size_t i = 0; i < fixture->model.parts.count; i++) {
        const sand_MeshPart *part = &fixture->model.parts.items[i].geometry;
        for (uint32_t corner = 0; corner < part->index_count; corner++) {
            assert_true(count < 6);
            corners[count++] = corner_position(part, corner);
        }
    }
    assert_int_equal(count, 6);
    assert_floats(corners[1], 1, 0, 5);
    assert_floats(corners[4], 10, 2, 5);
    assert_floats(corners[5], 8, 0, 5);
}

static sand_Mesh load(Fixture *fixture, sand_Renderer **renderer) {
    sand_RendererDesc settings = sand_default_renderer();
    settings.backend = SAND_BACKEND_CPU;
    settings.threads = 1;
    assert_ok(sand_create_renderer(&settings, renderer));
    const Path path = save("extensions.glb", pack_glb(fixture));
    const sand_ModelDesc desc = sand_default_model(path.text);
    sand_Mesh mesh;
    assert_ok(sand_load_model(*renderer, &desc, &mesh));
    return mesh;
}

// The object is doubled, and turned so that its +Z is the world's +X.
static void lights_and_cameras_follow_their_object_and_its_clip(void **state) {
    add_fittings(*state);
    add_clip(*state);
    sand_Renderer *renderer;
    sand_Object object = sand_default_object();
    object.mesh = load(*state, &renderer);
    object.rotation = sand_yaw(90);
    object.scale = (Vec3){2, 2, 2};
    sand_MeshLight lamp;
    assert_ok(sand_object_light(renderer, &object, 0, &lamp));
    assert_string_equal(lamp.name, "Lamp");
    assert_int_equal(lamp.light.kind, SAND_LIGHT_SPOT);
    assert_floats(lamp.light.position, 6, 4, -2);
    assert_floats(lamp.light.direction, 0, -1, 0);
    assert_floats(lamp.light.color, 1, 0.5f, 0);
    assert_floats(
        ((Vec4){lamp.light.intensity, lamp.light.range, radians(lamp.light.spot_angle), lamp.light.spot_softness}),
        160, 14, 0.5f, 0.5f);
    sand_MeshCamera eye;
    assert_ok(sand_object_camera(renderer, &object, 0, &eye));
    assert_floats(eye.camera.eye, 10, 0, 0);
    assert_floats(eye.camera.target, 10, 0, 2);
    assert_floats(eye.camera.up, 0, 1, 0);
    assert_floats(((Vec3){radians(eye.camera.fov), eye.camera.near_plane, eye.camera.far_plane}), 0.5f, 0.5f, 180);

    object.animation.playing.clip = 0;
    object.animation.playing.time = 0.5f;
    assert_ok(sand_object_light(renderer, &object, 0, &lamp));
    assert_floats(lamp.light.position, 9, 6, -3);
    assert_fails(sand_object_light(renderer, &object, 1, &lamp), SAND_ERROR_INVALID_ARGUMENT, "no light 1");
    sand_destroy_renderer(renderer);
}

// Each node shows one triangle.
static void names_sort_nodes_into_levels(void **state) {
    static const struct {
        const char *nodes;
        uint32_t triangles[3];
    } cases[] = {
        {"{'name': 'a_LOD0', 'mesh': 0}, {'name': 'b_LOD0', 'mesh': 0}, {'name': 'a_LOD1', 'mesh': 0}", {2, 1}},
        {"{'name': 'a', 'mesh': 0}, {'name': 'a.lod2.001', 'mesh': 0}, {'name': 'flag', 'mesh': 0}", {2, 2}},
        {"{'name': 'LOD1', 'children': [1, 2]}, {'mesh': 0}, {'mesh': 0}, {'name': 'x-Lod3', 'mesh': 0},"
         " {'name': 'x LOD9', 'mesh': 0}",
         {2, 1, 1}},
        {"{'name': 'CLOD1', 'mesh': 0}, {'name': 'a_LOD', 'mesh': 0}", {2}},
    };
    put(*state, "scenes", "null");
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        put(*state, "nodes", "[%s]", cases[i].nodes);
        sand_Renderer *renderer;
        const sand_Mesh mesh = load(*state, &renderer);
        sand_MeshInfo info;
        assert_ok(sand_mesh_info(renderer, mesh, &info));
        assert_int_equal(info.lod_mode == SAND_LOD_BY_SCREEN_SIZE, cases[i].triangles[1] > 0);
        for (uint32_t level = 0; level < 3 && cases[i].triangles[level] > 0; level++) {
            assert_int_equal(info.triangles[level], cases[i].triangles[level]);
        }
        sand_destroy_renderer(renderer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(draco_is_read_in_both_its_encodings),
        IMPORT_TEST(draco_booleans_are_refused),
        IMPORT_TEST(a_few_bytes_of_draco_cannot_ask_for_much),
        IMPORT_TEST(meshopt_is_read_and_checked),
        IMPORT_TEST(instances_are_placed_inside_their_node),
        IMPORT_TEST(lights_and_cameras_follow_their_object_and_its_clip),
        IMPORT_TEST(names_sort_nodes_into_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
