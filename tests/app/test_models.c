// What the command makes of a model's own lights and cameras, and what info says of it.
#include "app/program.h"
#include "support/test.h"

#include <jansson.h>

#define FROM_ABOVE "'camera': {'projection': 'orthographic', 'eye': [0, 20, 0], 'height': 8}"
#define IN_THE_DARK "'sun': {'intensity': 0}, 'ambient': {'intensity': 0}, 'background': [0, 0, 0]"
#define FLOOR "{'model': 'grey.gltf', 'scale': [8, 0.001, 8]}"

#define RENDER(...)                                                                                                \
    SANDTABLE("render", "--backend", "cpu", "--quality", "sharp.json", "--size", "64x64", "-o", "out.png",         \
              __VA_ARGS__)

// A white metre cube with a green lamp 2 m along X, and a camera that looks down at the origin from 10 m.
static void write_fitted(const char *light) {
    char text[2048];
    SDL_snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'extensions': {'KHR_lights_punctual': {'lights': [{'color': [0, 1, 0], "
        "%s}]}},"
        " 'cameras': [{'type': 'orthographic', 'orthographic': {'xmag': 2, 'ymag': 2, 'znear': 1, 'zfar': 20}}],"
        " 'nodes': [{'mesh': 0},"
        "  {'name': 'Lamp', 'translation': [2, 0.75, 0], 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        "  {'name': 'Top', 'translation': [1, 10, 0], 'rotation': [-0.70710678, 0, 0, 0.70710678], 'camera': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
        " 'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 36, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 432}], 'buffers': [{'uri': 'grey.bin', 'byteLength': 432}]}",
        light);
    write_json("fitted.gltf", text);
}

static int write_models(void **state) {
    (void)state;
    write_json("sharp.json", "{'preset': 'low', 'temporal': false, 'lod_bias': 0}");
    write_cube("grey", 1, "0.8, 0.8, 0.8", false);
    write_fitted("'type': 'point', 'intensity': 1000, 'range': 1.25");
    return 0;
}

static Patch patch_of(Program program, int channel) {
    assert_succeeded(program);
    SDL_Surface *picture = take_picture("out.png");
    const Patch patch = find_patch(picture, channel);
    SDL_DestroySurface(picture);
    return patch;
}

static Patch patch_of_scene(const char *json, int channel) {
    write_json("scene.json", json);
    return patch_of(RENDER("scene.json"), channel);
}

#define assert_bounds(patch, ...)                                                                                  \
    do {                                                                                                           \
        const SDL_Rect found = (patch).bounds;                                                                     \
        assert_memory_equal(&found, (&(SDL_Rect){__VA_ARGS__}), sizeof found);                                     \
    } while (0)

static void a_lamp_turns_with_its_object(void **state) {
    (void)state;
    assert_bounds(patch_of_scene("{" FROM_ABOVE ", " IN_THE_DARK ", 'objects': [" FLOOR ","
                                 " {'model': 'fitted.gltf', 'yaw': 90},"
                                 " {'model': 'fitted.gltf', 'position': [0, 0, 2], 'lights': 0}]}",
                                 GREEN),
                  24, 8, 16, 16);
}

// The viewer sees where the lamp shines, and sees its owner only with the longer sight.
static void a_hidden_object_lends_no_lamp_and_no_camera(void **state) {
    (void)state;
    for (int seen = 0; seen < 2; seen++) {
        char json[512];
        SDL_snprintf(json, sizeof json,
                     "{" FROM_ABOVE ", " IN_THE_DARK
                     ", 'viewer': 0, 'look': {'silhouette_opacity': 0}, 'objects': [" FLOOR ","
                     " {'model': 'grey.gltf', 'kind': 'unit', 'player': 0, 'position': [3, 0, 0], 'sight': %d},"
                     " {'model': 'fitted.gltf', 'kind': 'unit', 'player': 1, 'position': [-1.5, 0, 0]}]}",
                     seen ? 9 : 3);
        assert_int_equal(patch_of_scene(json, GREEN).area > 0, seen);
    }
    assert_refused(RENDER("scene.json", "--camera", "Top"), 1, "there is no camera \"Top\"");
}

static void a_camera_is_found_by_name_or_number(void **state) {
    (void)state;
    const char *scene = "{'camera': {'name': 'Top'}, 'objects': [{'model': 'fitted.gltf', 'tint': [1, 0, 0],"
                        " 'position': [30, 0, 0], 'yaw': 90, 'scale': 3}]}";
    assert_bounds(patch_of_scene(scene, RED), 8, 24, 16, 16);
    assert_bounds(patch_of(RENDER("scene.json", "--camera", "0"), RED), 8, 24, 16, 16);
    assert_refused(RENDER("fitted.gltf", "--camera", "Side"), 1,
                   "fitted.gltf: there is no camera \"Side\", only 0 \"Top\"");
    write_json("scene.json", "{'camera': {'name': 'Top', 'fov': 9}}");
    assert_refused(RENDER("scene.json"), 1, "camera: a model's camera takes no key but \"name\"");
}

// The default camera sees the two faces that they light.
static void a_bare_model_is_lit_by_its_lights_but_not_dazzled(void **state) {
    const char *const lights[] = {"'type': 'point', 'intensity': 54351", "'type': 'directional', 'intensity': 683"};
    for (int i = 0; i < 2; i++) {
        write_fitted(lights[i]);
        assert_succeeded(RENDER("fitted.gltf", "--tonemap", "none", "--exposure", "0.25"));
        SDL_Surface *picture = take_picture("out.png");
        const SDL_Color color = pixel_at(picture, i == 0 ? 46 : 24, 36);
        assert_int_in_range(color.g, color.r + 30, 240);
        SDL_DestroySurface(picture);
    }
    write_models(state);
}

static void info_describes_a_model(void **state) {
    (void)state;
    const Program program = SANDTABLE("info", "fitted.gltf", "--json");
    assert_succeeded(program);
    json_t *report = json_loads(program.output, 0, NULL);
    int triangles;
    double height;
    const char *lamp, *camera, *model, *buffer;
    assert_int_equal(json_unpack(report, "{si s{s[Ff]} s[{ss}] s[{ss}] s[ss!]}", "triangles", &triangles, "bounds",
                                 "max", &(double){0}, &height, "lights", "name", &lamp, "cameras", "name", &camera,
                                 "files", &model, &buffer),
                     0);
    assert_int_equal(triangles, 12);
    assert_double_equal(height, 1, 1e-6);
    assert_string_equal(lamp, "Lamp");
    assert_string_equal(camera, "Top");
    assert_string_equal(buffer, "grey.bin");
    assert_string_equal(json_string_value(json_array_get(json_object_get(report, "joint_names"), 0)), "Lamp");
    assert_int_equal(json_array_size(json_object_get(report, "material_names")), 1);
    json_decref(report);
    assert_refused(SANDTABLE("info", "grey.bin"), 1, "grey.bin: ");
    assert_refused(SANDTABLE("info"), 2, "FILE");
}

static void info_holds_art_against_budgets(void **state) {
    (void)state;
    SDL_Surface *surface = SDL_CreateSurface(1025, 2, SDL_PIXELFORMAT_RGBA32);
    assert_true(SDL_SavePNG(surface, scratch_path("wide.png").text));
    SDL_DestroySurface(surface);
    const Program texture = SANDTABLE("info", "wide.png");
    assert_non_null(strstr(texture.output, "width: 1025\nheight: 2\nformat: RGBA8\n"));
    assert_non_null(strstr(texture.output, "vehicle, texture side 1024, textures fit no\n"));
    assert_non_null(strstr(texture.output, "building, texture side 2048, textures fit yes\n"));

    // An artist's levels, of 900 triangles and of 1.
    char text[8192] = "v 0 0 0\nv 1 0 0\nv 0 1 0\no a_LOD1\nf 1 2 3\no a_LOD0\n";
    for (int i = 0; i < 900; i++) {
        SDL_strlcat(text, "f 1 2 3\n", sizeof text);
    }
    write_text("heavy.obj", text);
    const Program model = SANDTABLE("info", "heavy.obj");
    assert_non_null(strstr(model.output, "levels are: the artist's\nlevels: 900 1\n"));
    assert_non_null(strstr(model.output, "infantry, triangles 4000 1500 400, triangles fit yes"));
    assert_non_null(strstr(model.output, "plant, triangles 800 300 100, triangles fit no"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lamp_turns_with_its_object),
        cmocka_unit_test(a_hidden_object_lends_no_lamp_and_no_camera),
        cmocka_unit_test(a_camera_is_found_by_name_or_number),
        cmocka_unit_test(a_bare_model_is_lit_by_its_lights_but_not_dazzled),
        cmocka_unit_test(info_describes_a_model),
        cmocka_unit_test(info_holds_art_against_budgets),
    };
    return cmocka_run_group_tests(tests, write_models, NULL);
}
