// Scene files, through the sandtable command.
#include "app/program.h"
#include "support/test.h"

// Straight down on the origin, with -Z up the picture and 8 pixels to the metre.
#define FROM_ABOVE "'camera': {'projection': 'orthographic', 'eye': [0, 20, 0], 'height': 8}"
#define IN_THE_DARK "'sun': {'intensity': 0}, 'ambient': {'intensity': 0}, 'background': [0, 0, 0]"

static Program render_file(const char *name) {
    return SANDTABLE("render", name, "--backend", "cpu", "--quality", "sharp.json", "--size", "64x64", "-o",
                     "out.png");
}

static Program render_text(const char *json) {
    write_json("scenes/scene.json", json);
    return render_file("scenes/scene.json");
}

static SDL_Surface *picture_of(const char *json) {
    assert_succeeded(render_text(json));
    return take_picture("out.png");
}

static void assert_patch(SDL_Surface *picture, int channel, SDL_Rect expected) {
    const SDL_Rect bounds = find_patch(picture, channel).bounds;
    assert_memory_equal(&bounds, &expected, sizeof bounds);
}

static int write_models(void **state) {
    (void)state;
    write_json("sharp.json",
               "{'preset': 'low', 'temporal': false, 'lod_bias': 0}"); // So that edges fall on whole pixels.
    write_cube("scenes/white", 1, "1, 1, 1", true);
    write_cube("scenes/art/lit", 1, "0.8, 0.8, 0.8", false);
    return 0;
}

static void objects_land_where_their_keys_say(void **state) {
    (void)state;
    SDL_Surface *picture = picture_of(
        "{'version': 1, " FROM_ABOVE ", 'objects': ["
        " {'model': 'white.gltf', 'tint': [1, 0, 0], 'position': [2, 0, -3]},"
        " {'model': 'white.gltf', 'tint': [0, 1, 0], 'position': [-2, 0, 0], 'scale': 2, 'kind': 'building'},"
        " {'model': 'white.gltf', 'tint': [0, 0, 1], 'position': [0, 0, 3], 'scale': [1, 1, 4], 'yaw': 90,"
        "  'kind': 'unit', 'player': 31, 'sight': 10,  'occluder': false}]}");
    assert_patch(picture, RED, (SDL_Rect){44, 4, 8, 8});
    assert_patch(picture, GREEN, (SDL_Rect){8, 24, 16, 16});
    assert_patch(picture, BLUE, (SDL_Rect){16, 52, 32, 8});
    SDL_DestroySurface(picture);
}

// The eye is 1 m above the box, so half of its exposure applies. The sphere is too far off.
static void volumes_and_a_quality_file_shape_the_picture(void **state) {
    (void)state;
    write_json("scenes/scene.json",
               "{" FROM_ABOVE ", 'background': [0.1, 0.1, 0.1], 'volumes': ["
               " {'shape': 'box', 'position': [0, 14, 0], 'yaw': 30, 'priority': 1, 'exposure': 3},"
               " {'shape': 'sphere', 'radius': 3, 'exposure': 0},"
               " {'bloom': {'threshold': 0, 'intensity': 0.5}, 'grading': {'gain': [2, 1, 1], 'gamma': 1},"
               "  'vignette': {'intensity': 1, 'radius': 0.6, 'smoothness': 0.1}}]}");
    write_json("profile.json", "{'version': 1, 'preset': 'low', 'grading': true}");
    for (int all = 0; all < 2; all++) {
        assert_succeeded(SANDTABLE("render", "scenes/scene.json", "--backend", "cpu", "--size", "64x64",
                                   "--tonemap", "none", "--quality", all ? "medium" : "profile.json", "-o",
                                   "out.png"));
        SDL_Surface *picture = take_picture("out.png");
        assert_double_equal(pixel_at(picture, 32, 32).r, 255 * SDL_pow(0.6, 1 / 2.2), 1);
        assert_double_equal(pixel_at(picture, 32, 32).g, 255 * SDL_pow(0.3, 1 / 2.2), 1);
        assert_int_equal(pixel_at(picture, 0, 0).g, all ? 0 : pixel_at(picture, 32, 32).g);
        SDL_DestroySurface(picture);
    }
    write_json("profile.json", "{'blooom': true}");
    assert_refused(SANDTABLE("render", "demo", "--backend", "cpu", "--quality", "profile.json", "-o", "out.png"), 1,
                   "profile.json: unknown key \"blooom\"");
    assert_refused(SANDTABLE("render", "demo", "--quality", "ultra", "-o", "out.png"), 2, "low|medium|high|FILE");
    assert_refused(render_text("{'volumes': [{'radius': 3}]}"), 1, "volumes[0]: \"radius\" is only for");
    assert_refused(render_text("{'volumes': [{'grading': {'gamma': 0}}]}"), 1, "volumes[0].grading.gamma");
}

static void markings_land_where_their_keys_say(void **state) {
    (void)state;
    SDL_Surface *picture = picture_of(
        "{" FROM_ABOVE ", 'terrain': {'size': [16, 16]},"
        " 'marks': [{'position': [2, 0, -2], 'size': [1, 2], 'yaw': 90, 'color': [1, 0, 0]}],"
        " 'guides': [{'position': [-3, 0, 3], 'end': [1, 0, 3], 'color': [0, 0, 1], 'opacity': 1, 'width': 4}]}");
    assert_patch(picture, RED, (SDL_Rect){40, 12, 16, 8});
    assert_patch(picture, BLUE, (SDL_Rect){8, 54, 32, 4});
    SDL_DestroySurface(picture);
    assert_refused(render_text("{'placements': [{'cells': ['..', 'x']}]}"), 1, "placements[0].cells[1]");
    assert_refused(render_text("{'zones': [{'circles': [{'radius': -1}]}]}"), 1, "zones[0].circles[0].radius");
}

// The clip slides the cube along X at 4 m/s, for a second.
static void write_sliding_cube(void) {
    write_json("scenes/sliding.gltf",
               "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': "
               "{'POSITION': 0}, 'material': 0}]}],"
               " 'materials': [{'extensions': {'KHR_materials_unlit': {}}}],"
               " 'animations': [{'name': 'Slide', 'samplers': [{'input': 1, 'output': 2}], 'channels': "
               "[{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}],"
               " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 36, 'type': 'VEC3'},"
               " {'bufferView': 1, 'componentType': 5121, 'count': 2, 'type': 'SCALAR'},"
               " {'bufferView': 1, 'byteOffset': 2, 'componentType': 5121, 'count': 2, 'type': 'VEC3'}],"
               " 'bufferViews': [{'buffer': 0, 'byteLength': 432}, {'buffer': 1, 'byteLength': 8}],"
               " 'buffers': [{'uri': 'white.bin', 'byteLength': 432}, {'uri': "
               "'data:application/octet-stream;base64,AAEAAAAEAAA=', 'byteLength': 8}]}");
}

static void a_clip_plays_from_its_time(void **state) {
    (void)state;
    write_sliding_cube();
    write_json("scenes/scene.json",
               "{" FROM_ABOVE
               ", 'objects': [{'model': 'sliding.gltf', 'tint': [1, 0, 0], 'clip': 'Slide', 'clip_time': 0.2}]}");
    for (int late = 0; late < 2; late++) {
        assert_succeeded(SANDTABLE("render", "scenes/scene.json", "--backend", "cpu", "--size", "64x64", "--frame",
                                   late ? "24" : "0", "--quality", "sharp.json", "-o", "out.png"));
        SDL_Surface *picture = take_picture("out.png");
        assert_patch(picture, RED, (SDL_Rect){late ? 47 : 34, 28, 8, 8});
        SDL_DestroySurface(picture);
    }
    assert_refused(render_text("{'objects': [{'model': 'sliding.gltf', 'clip': 'Walk'}]}"), 1,
                   "objects[0]: sliding.gltf: the mesh has no clip \"Walk\"");
}

// What a pole, 1 m wide and 20 m long, covers from above.
static SDL_Rect leaning_pole(const char *wind, const char *plant) {
    char json[512];
    SDL_snprintf(json, sizeof json,
                 "{" FROM_ABOVE ", 'wind': {%s}, 'objects': ["
                 " {'model': 'white.gltf', 'tint': [1, 0, 0], 'scale': [1, 20, 1], %s}]}",
                 wind, plant);
    SDL_Surface *picture = picture_of(json);
    const SDL_Rect bounds = find_patch(picture, RED).bounds;
    SDL_DestroySurface(picture);
    return bounds;
}

// A pole that is centred on its origin leans out at both ends, by up to 20 pixels.
static void plants_lean_as_the_wind_keys_say(void **state) {
    (void)state;
    const SDL_Rect along_x = leaning_pole("'direction': [2, 0], 'strength': 1, 'gustiness': 0", "'sway': 1");
    const SDL_Rect along_z = leaning_pole("'direction': [0, 1], 'strength': 1, 'gustiness': 0", "'sway': 1");
    assert_int_in_range(along_x.w, 8 + 18, 8 + 40);
    assert_int_in_range(along_x.h, 8, 8 + 10);
    assert_int_in_range(along_z.h, 8 + 18, 8 + 40);
    assert_int_in_range(along_z.w, 8, 8 + 10);
    assert_int_equal(leaning_pole("'strength': 0, 'gust_speed': 3, 'gust_size': 9", "'sway': 1").w, 8);
    assert_int_equal(leaning_pole("'strength': 1", "'sway': 0").w, 8);
    assert_true(leaning_pole("", "'vanish_size': 255").w <= 0);
}

static void what_a_clip_moves_towards_the_eye_is_not_cut_off(void **state) {
    (void)state;
    write_sliding_cube();
    SDL_Surface *picture =
        picture_of("{'camera': {'projection': 'orthographic', 'eye': [20, 0, 0], 'height': 8}, 'objects': ["
                   "{'model': 'sliding.gltf', 'tint': [1, 0, 0], 'clip': 'Slide', 'clip_time': 0.9}]}");
    assert_int_equal(find_patch(picture, RED).bounds.w, 8);
    SDL_DestroySurface(picture);
}

static void broken_animations_matter_only_to_an_object_with_a_clip(void **state) {
    (void)state;
    write_json("scenes/broken.gltf",
               "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': "
               "{'POSITION': 0}}]}], 'animations': [{'channels': [{'target': {'node': 7}}]}],"
               " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 36, 'type': 'VEC3'}],"
               " 'bufferViews': [{'buffer': 0, 'byteLength': 432}],"
               " 'buffers': [{'uri': 'white.bin', 'byteLength': 432}]}");
    assert_succeeded(render_file("scenes/broken.gltf"));
    assert_refused(render_text("{'objects': [{'model': 'broken.gltf'}, {'model': 'broken.gltf', 'clip': '0'}]}"), 1,
                   "objects[1]: scenes/broken.gltf: animation 0");
}

static void the_terrain_has_its_size_and_takes_shadows(void **state) {
    (void)state;
    SDL_Surface *picture = picture_of(
        "{" FROM_ABOVE ", 'terrain': {'size': [8, 4]}, 'background': [0, 0, 0],"
        " 'sun': {'direction': [1, -1, 0], 'color': [0, 0, 1], 'intensity': 60}, 'ambient': {'intensity': 0},"
        " 'objects': [{'model': 'art/lit.gltf'}, {'model': 'art/lit.gltf', 'position': [-3, 0, 0],"
        "              'casts_shadow': false}]}");
    assert_patch(picture, BLUE, (SDL_Rect){0, 16, 64, 32});
    assert_true(pixel_at(picture, 40, 32).b < 10);
    assert_true(pixel_at(picture, 16, 32).b > 100);
    SDL_DestroySurface(picture);
}

// The map rises from black on the left to white on the right, so the ground is at y = x / 2.
#define ON_A_RAMP "'terrain': {'size': [8, 8], 'height_map': 'ramp.png', 'height_range': [-2, 2]"

static void objects_stand_on_a_height_map_and_water_fills_it(void **state) {
    (void)state;
    uint8_t texels[] = {0, 0, 0, 255, 255, 255, 0, 0, 0, 255, 255, 255};
    SDL_Surface *ramp = SDL_CreateSurfaceFrom(2, 2, SDL_PIXELFORMAT_RGB24, texels, 6);
    assert_true(SDL_SavePNG(ramp, scratch_path("scenes/ramp.png").text));
    SDL_DestroySurface(ramp);

    SDL_Surface *picture = picture_of(
        "{'camera': {'projection': 'orthographic', 'eye': [0, 0, 20], 'height': 8}, " IN_THE_DARK ", " ON_A_RAMP
        "}, 'objects': [{'model': 'white.gltf', 'tint': [1, 0, 0], 'position': [2, 1, 0]}]}");
    assert_patch(picture, RED, (SDL_Rect){44, 8, 8, 8});
    SDL_DestroySurface(picture);

    picture = picture_of("{" FROM_ABOVE ", " ON_A_RAMP ", 'water': 0.5}}");
    assert_true(pixel_at(picture, 2, 32).b > pixel_at(picture, 2, 32).r + 40);
    assert_true(pixel_at(picture, 62, 32).b < pixel_at(picture, 62, 32).r);
    SDL_DestroySurface(picture);
}

static void lights_reach_as_far_as_their_keys_say(void **state) {
    (void)state;
    SDL_Surface *picture =
        picture_of("{" FROM_ABOVE ", " IN_THE_DARK
                   ", 'objects': [{'model': 'art/lit.gltf', 'scale': [8, 0.001, 8]}], 'lights': ["
                   " {'position': [-2, 0.75, 0], 'color': [1, 0, 0], 'intensity': 1000, 'range': 1.25},"
                   " {'kind': 'spot', 'position': [2, 1.5, 0], 'direction': [0, -1, 0], 'angle': 45, 'softness': 0,"
                   "  'color': [0, 1, 0], 'intensity': 40}]}");
    assert_patch(picture, RED, (SDL_Rect){8, 24, 16, 16});
    assert_patch(picture, GREEN, (SDL_Rect){36, 20, 24, 24});
    SDL_DestroySurface(picture);
}

static void a_scene_with_no_camera_frames_its_objects(void **state) {
    (void)state;
    SDL_Surface *picture =
        picture_of("{'objects': [{'model': 'white.gltf', 'tint': [1, 0, 0], 'position': [900, 0, -300]}]}");
    assert_int_in_range(find_patch(picture, RED).bounds.h, 48, 63);
    SDL_DestroySurface(picture);
    SDL_DestroySurface(picture_of("{}"));
}

static void files_as_editors_save_them_read_alike(void **state) {
    (void)state;
    SDL_Surface *clean = picture_of("{'version': 1, 'objects': [{'model': 'art/lit.gltf', 'yaw': 30}]}");
    const char *variants[] = {
        "\xEF\xBB\xBF{'version': 1, 'objects': [{'model': 'art/lit.gltf', 'yaw': 30}]}",
        "{\r\n\t'objects': [{'yaw': 3.0e1, 'model': 'art/lit.gltf'}],\r\n\t'version': 1.0\r\n}\r\n\r\n",
        "{'objects': [{'model': '.\\\\art\\\\lit.gltf', 'yaw': 30}]}",
        "{'objects': [{'model': '../scenes/art\\/l\\u0069t.gltf', 'yaw': 30}]}",
    };
    for (size_t i = 0; i < SDL_arraysize(variants); i++) {
        SDL_Surface *picture = picture_of(variants[i]);
        assert_true(same_pictures(picture, clean));
        SDL_DestroySurface(picture);
    }
    SDL_DestroySurface(clean);
}

static void mistakes_are_named(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "line 1"},
        {"{\n  'sun': {},\n  'objects' []}", "line 3, column 13"},
        {"{'sun': {}, 'sun': {}}", "duplicate"},
        {"\xFF\xFE{", "UTF-16"},
        {"[]", "expected an object"},
        {"{'fog': 1, 'camera': 7, 'version': 2}", "version: the file is version 2"},
        {"{'object': []}", "unknown key \"object\""},
        {"{'a\\nb\\u001b': 1}", "unknown key \"a b \""},
        {"{'wind': {'direction': [0, 0]}}", "wind: its direction cannot be zero"},
        {"{'wind': {'strength': 2}}", "wind.strength"},
        {"{'wind': {'gust_size': 0}}", "wind.gust_size"},
        {"{'objects': [{'model': 'a', 'vanish_size': 256}]}", "objects[0].vanish_size"},
        {"{'viewer': 'me'}", "viewer: expected spectator"},
        {"{'allies': [0, 1]}", "allies[0]: expected an array"},
        {"{'allies': [[0, 32]]}", "allies[0][1]: expected a whole number from 0 to 31"},
        {"{'explored': [{'radius': -1}]}", "explored[0].radius"},
        {"{'look': {'palette': 'pastel'}}", "look.palette: expected players|friend-or-foe"},
        {"{'look': {'palette': {'players': [[0, 0, 255]]}}}", "look.palette.players[0]: expected three numbers"},
        {"{'look': {'diffuse_bands': 17}}", "look.diffuse_bands"},
        {"{'objects': [{'model': 'a', 'kind': 'unit', 'ghost': true}]}", "objects[0]: \"ghost\" is only for"},
        {"{'objects': [{'model': 'a', 'group': 256}]}", "objects[0].group"},
        {"{'viewer': -1}", "viewer: expected a whole number from 0 to 31, not -1"},
        {"{'camera': {'eye': [0, 1]}}", "camera.eye: expected three numbers"},
        {"{'camera': {'eye': [0, 0, 0]}}", "camera: the eye and the target are the same point"},
        {"{'camera': {'fov': '40'}}", "camera.fov: expected a number from 0.1 to 179, not \"40\""},
        {"{'camera': {'height': 9}}", "camera: \"height\" is only for an orthographic camera"},
        {"{'sun': {'direction': [0, 0, 0]}}", "sun.direction: a direction cannot be zero"},
        {"{'terrain': {'size': [0, 5]}}", "terrain.size"},
        {"{'terrain': {'height_range': [0, 5]}}", "only for a terrain with a height map"},
        {"{'terrain': {'height_map': 'none.png'}}", "none.png: cannot open it"},
        {"{'terrain': {'height_map': 'white.bin'}}", "not a TGA, PNG, JPEG or WebP"},
        {"{'objects': {}}", "objects: expected an array"},
        {"{'objects': [{'yaw': 1}]}", "objects[0]: the key \"model\" is missing"},
        {"{'objects': [{'model': 'a'}, {'model': 'a', 'postion': 1}]}", "objects[1]: unknown key \"postion\""},
        {"{'objects': [{'model': 'a', 'position': [0, 1e39, 0]}]}", "objects[0].position"},
        {"{'objects': [{'model': 'a', 'kind': 'tank'}]}", "objects[0].kind: expected unit|building|scenery"},
        {"{'objects': [{'model': 'a', 'player': 0.5}]}", "objects[0].player"},
        {"{'objects': [{'model': 'a', 'health': 50}]}", "objects[0].health"},
        {"{'objects': [{'model': 'a', 'sight': -1}]}", "objects[0].sight"},
        {"{'objects': [{'model': 'a', 'selected': 1}]}", "objects[0].selected: expected true or false"},
        {"{'objects': [{'model': 'a', 'clip': null}]}", "objects[0].clip"},
        {"{'objects': [{'model': 'white.gltf'}, {'model': 'absent.glb'}]}", "objects[1]: scenes/absent.glb"},
        {"{'lights': [{'range': 0}]}", "lights[0].range"},
        {"{'lights': [{'angle': 20}]}", "lights[0]: \"angle\" is only for"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        const Program program = render_text(cases[i][0]);
        assert_refused(program, 1, "scenes/scene.json: ");
        assert_refused(program, 1, cases[i][1]);
    }
}

static void limits_are_named(void **state) {
    (void)state;
    enum { SIZE = 3 * SAND_MAX_LIGHTS + 64 };
    char *text = SDL_calloc(SIZE, 1);
    SDL_memset(text, '[', SIZE - 1);
    assert_refused(render_text(text), 1, "depth");

    size_t length = SDL_strlcpy(text, "{'lights': [{}", SIZE);
    for (int i = 1; i < SAND_MAX_LIGHTS; i++) {
        length += SDL_strlcpy(text + length, ",{}", SIZE - length);
    }
    SDL_strlcat(text, "]}", SIZE);
    assert_refused(render_text(text), 1, "lights: 65536 items are over the limit of 65535");
    SDL_free(text);

    SDL_IOStream *huge = SDL_IOFromFile(scratch_path("huge.json").text, "wb");
    assert_true(SDL_SeekIO(huge, 64 << 20, SDL_IO_SEEK_SET) > 0 && SDL_WriteU8(huge, ' ') && SDL_CloseIO(huge));
    assert_refused(render_file("huge.json"), 1, "huge.json: it is over the limit of 64 MiB");
    SDL_RemovePath(scratch_path("huge.json").text);
}

// At 70 m/s, each frame takes the tracer's head 9.3 pixels on.
static void an_effect_plays_from_its_age(void **state) {
    (void)state;
    write_json("scenes/scene.json",
               "{" FROM_ABOVE ", " IN_THE_DARK ", 'effects': [{'preset': 'tracer', 'age': 0.05,"
               " 'position': [-4, 1, 0], 'target': [40, 1, 0], 'tint': [1, 0, 0]}]}");
    for (int late = 0; late < 2; late++) {
        assert_succeeded(SANDTABLE("render", "scenes/scene.json", "--backend", "cpu", "--size", "64x64", "--frame",
                                   late ? "3" : "0", "-o", "out.png"));
        SDL_Surface *picture = take_picture("out.png");
        const SDL_Rect streak = find_patch(picture, RED).bounds;
        assert_int_in_range(streak.x + streak.w, 26 + 28 * late, 30 + 28 * late);
        SDL_DestroySurface(picture);
    }
    assert_refused(render_text("{'effects': [{'age': 1}]}"), 1, "effects[0]: the key \"preset\" is missing");
}

// The map is red towards +Z and green towards -Z, where the camera looks.
static void a_map_and_distance_fog_follow_their_keys(void **state) {
    (void)state;
    write_text("scenes/art/sky.hdr", "#?RADIANCE\n\n-Y 1 +X 2\n\1\x80\1\x81\x80\1\1\x81");
    const struct {
        const char *keys;
        int color;
    } cases[] = {
        {"'ambient': {'map': 'art/sky.hdr'}", GREEN},
        {"'ambient': {'map': 'art/sky.hdr', 'rotation': 180}", RED},
        {"'ambient': {'map': 'art/sky.hdr', 'skybox': false}, 'background': [0, 0, 1]", BLUE},
        {"'lighting': {'to': 'night'}, 'ambient': {'skybox': true}, 'distance_fog': {'color': [1, 0, 0], "
         "'density': 9}",
         RED},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        char json[256];
        SDL_snprintf(json, sizeof json, "{'camera': {'eye': [0, 0, 5], 'fov': 5}, %s}", cases[i].keys);
        SDL_Surface *picture = picture_of(json);
        assert_patch(picture, cases[i].color, (SDL_Rect){0, 0, 64, 64});
        SDL_DestroySurface(picture);
    }
    assert_refused(render_text("{'ambient': {'map': 'none.hdr'}}"), 1, "ambient.map: scenes/none.hdr");
    assert_refused(
        SANDTABLE("render", "scenes/white.gltf", "--backend", "cpu", "--env", "scenes/white.bin", "-o", "out.png"),
        1, "scenes/white.bin: it is neither");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_land_where_their_keys_say),
        cmocka_unit_test(markings_land_where_their_keys_say),
        cmocka_unit_test(what_a_clip_moves_towards_the_eye_is_not_cut_off),
        cmocka_unit_test(broken_animations_matter_only_to_an_object_with_a_clip),
        cmocka_unit_test(a_clip_plays_from_its_time),
        cmocka_unit_test(plants_lean_as_the_wind_keys_say),
        cmocka_unit_test(volumes_and_a_quality_file_shape_the_picture),
        cmocka_unit_test(an_effect_plays_from_its_age),
        cmocka_unit_test(the_terrain_has_its_size_and_takes_shadows),
        cmocka_unit_test(objects_stand_on_a_height_map_and_water_fills_it),
        cmocka_unit_test(lights_reach_as_far_as_their_keys_say),
        cmocka_unit_test(a_map_and_distance_fog_follow_their_keys),
        cmocka_unit_test(a_scene_with_no_camera_frames_its_objects),
        cmocka_unit_test(files_as_editors_save_them_read_alike),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(limits_are_named),
    };
    return cmocka_run_group_tests(tests, write_models, NULL);
}
