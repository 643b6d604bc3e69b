// Packages, cooked assets and sidecars.
#include "api/renderer.h"
#include "assets/cooked/height_map.h"
#include "import/cook/recipe.h"
#include "import/sidecar.h"
#include "packages/handmade.h"
#include "parsers/parsers.h"
#include "support/pool.h"
#include "support/shapes.h"

#include <SDL3/SDL_stdinc.h>

// A link's first byte picks one of these, which are opaque, masked and blended.
enum { MATERIALS = 3, SIDE = 16 };

static void ignore_info(void *user, const sand_PackageInfo *info) {
    (void)user, (void)info;
}

// Its header is given the right CRC, or no change to it would get any further.
bool read_package(const char *name, Bytes file) {
    uint8_t *copy = memcpy(SDL_malloc(file.size), file.data, file.size);
    if (file.size >= 64) {
        mend_header(copy);
    }
    const Path path = save_input(name, (Bytes){copy, file.size});
    SDL_free(copy);
    sand_ByteSource source = {0};
    if (sand_open_packages((const char *[]){path.text, path.text}, 2, &source) == SAND_OK) {
        source.find(source.user, "units/tank", &(sand_Guid){0});
        sand_close_packages(&source);
    }
    return sand_inspect_package(path.text, ignore_info, NULL) == SAND_OK;
}

void write_package_seeds(Seeds *seeds) {
    static const uint8_t plain[8300] = "SAND\1\0\0\0";
    const Bytes few = {plain, 40};
    const Handmade entries[] = {{1, "units/tank", few, .codec = 0},
                                {3, "b", few, .codec = 1},
                                {2, "", few, .codec = 2},
                                {4, "gone", {plain, 0}, .flags = 1},
                                {5, "c", {plain, 90}, .codec = 0x81},
                                {6, "d", {plain, sizeof plain}, .codec = 0x82}};
    const File files[] = {make_package(entries, 5, "{\"name\": \"a\", \"version\": \"1\"}", false),
                          make_package(entries, 2, "{\"requires\": [\"a\", {\"name\": \"b\"}]}", true),
                          make_package(entries + 5, 1, NULL, false)};
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        add_seed(seeds, (Bytes){files[i].data, files[i].size});
    }
}

bool read_sidecar(const char *name, Bytes file) {
    (void)name;
    Sidecar sidecar = sand_default_sidecar(&(sand_CookDesc){0});
    const bool read = sand_parse_sidecar(file, &sidecar) == SAND_OK && sand_sidecar_digest(&sidecar) != 0;
    sand_sidecar_free(&sidecar);
    return read;
}

void write_sidecar_seeds(Seeds *seeds) {
    add_text_seed(
        seeds, "{'version': 1, 'guid': '0f8fad5b-d9cb-469f-a165-70867728950e', 'skip': false, 'removed': false}");
    add_text_seed(seeds, "{'lods': false, 'animations': true, 'impostor': 'never', 'team_material': 'Main',"
                         " 'controls': [{'joint': 'Turret', 'axis': [0, 1, 0], 'slides': false}]}");
    add_text_seed(seeds, "{'scale': 0.5, 'yaw': 90, 'offset': [0, 1, 0],"
                         " 'edits': [{'node': 'Gun', 'parent': 'Turret'}, {'node': 'Flag', 'omit': true}]}");
    add_text_seed(seeds, "{'compress': true, 'linear': true, 'mips': false, 'normal_map': true, 'nearest': true,"
                         " 'wrap': 'clamp', 'heights': true}");
}

typedef struct Bench {
    sand_Renderer *renderer;
    Assets *assets;
    sand_Texture texture;
    sand_Material materials[MATERIALS];
} Bench;

static Bench open_bench(void) {
    Bench bench = {.renderer = create_small_renderer()};
    bench.assets = &bench.renderer->assets;
    const sand_TextureDesc texture = {.width = 2, .height = 1, .pixels = (uint8_t[]){9, 9, 9, 255, 255, 0, 0, 0}};
    assert_ok(sand_create_texture(bench.renderer, &texture, &bench.texture));
    for (int i = 0; i < MATERIALS; i++) {
        sand_MaterialDesc desc = sand_default_material();
        desc.alpha_mode = (sand_AlphaMode)i;
        desc.maps[SAND_MAP_BASE_COLOR].texture = i == SAND_ALPHA_MASK ? bench.texture : (sand_Texture){0};
        assert_ok(sand_create_material(bench.renderer, &desc, &bench.materials[i]));
    }
    return bench;
}

// Near, and far enough for an impostor. Each call may refuse what it is given, but none may go wrong.
static void draw(const Bench *bench, sand_Mesh mesh) {
    sand_Object objects[2] = {sand_object_at(mesh, (Vec3){0}, 0), sand_object_at(mesh, (Vec3){0, 0, -40}, 0)};
    objects[1].id = 1;
    objects[0].animation.playing.clip =
        bench->assets->meshes.items[mesh.index].skeleton.clips.count > 1 ? 0 : SAND_NO_CLIP;
    objects[0].animation.playing.time = objects[0].animation.controls[0] = 0.4f;
    sand_Quality quality = sand_preset_quality(SAND_PRESET_LOW);
    quality.shadows = SAND_SHADOWS_PLANAR;
    quality.temporal = false;
    quality.render_scale = 1;
    sand_Frame frame = sand_default_frame();
    frame.camera.eye = (Vec3){0, 1, 4};
    uint8_t texels[4 * SIDE * SIDE];
    const sand_Pixels pixels = sand_default_pixels(texels, SIDE, SIDE);
    assert_ok(sand_set_quality(bench->renderer, &quality));
    sand_object_light(bench->renderer, objects, 0, &(sand_MeshLight){0});
    sand_submit(bench->renderer, &(sand_Snapshot){.objects = objects, .object_count = 2});
    sand_render_pixels(bench->renderer, &frame, &pixels);
}

static sand_Status draw_material(const Bench *bench, sand_Material material) {
    const Vec3 positions[] = {{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const Vec2 uvs[] = {{0, 0}, {1, 0}, {0, 1}};
    const sand_MeshPart part = {.vertex_count = 3, .positions = positions, .uvs = {uvs, uvs}, .material = material};
    sand_Mesh mesh;
    TRY(sand_create_mesh(bench->renderer,
                         &(sand_MeshDesc){.parts = &part, .part_count = 1, .lod_mode = SAND_LOD_NONE}, &mesh));
    draw(bench, mesh);
    return SAND_OK;
}

static sand_Status use_texture(const Bench *bench, const Cooked *cooked) {
    sand_MaterialDesc desc = sand_default_material();
    sand_Material material;
    TRY(sand_read_texture(bench->assets, cooked, &desc.maps[SAND_MAP_BASE_COLOR].texture));
    TRY(sand_create_material(bench->renderer, &desc, &material));
    return draw_material(bench, material);
}

static sand_Status use_linked(const Bench *bench, const Cooked *cooked) {
    static uint32_t linked[MAX_LINKS];
    for (uint32_t i = 0; i < cooked->link_count; i++) {
        linked[i] = cooked->kind == COOKED_MESH ? bench->materials[cooked->links[i].bytes[0] % MATERIALS].index
                                                : bench->texture.index;
    }
    sand_Material material;
    sand_Mesh mesh;
    if (cooked->kind == COOKED_MATERIAL) {
        TRY(sand_read_material(bench->assets, cooked, linked, &material));
        return draw_material(bench, material);
    }
    TRY(sand_read_mesh(bench->assets, cooked, linked, &mesh));
    draw(bench, mesh);
    return SAND_OK;
}

static sand_Status use(const Bench *bench, Bytes file) {
    Memory *memory = bench->assets->memory;
    Cooked cooked;
    sand_HeightMap heights = {0};
    Recipe recipe = {0};
    TRY(sand_cooked_open(file, &cooked));
    const sand_Status status = cooked.kind == COOKED_TEXTURE ? use_texture(bench, &cooked)
                               : cooked.kind == COOKED_HEIGHT_MAP
                                   ? sand_read_height_map(memory->allocator, &cooked, 0, 1, &heights)
                               : cooked.kind == COOKED_RECIPE ? sand_read_recipe(memory, &cooked, &recipe)
                               : cooked.kind == COOKED_ENVIRONMENT_MAP
                                   ? sand_read_environment_map(bench->assets, &cooked, &(sand_EnvironmentMap){0})
                                   : use_linked(bench, &cooked);
    sand_free_height_map(bench->renderer, &heights);
    ARRAY_FREE(memory, &recipe.inputs);
    return status;
}

// Whatever is accepted is drawn.
bool read_cooked(const char *name, Bytes file) {
    (void)name;
    const Bench bench = open_bench();
    const sand_Status status = use(&bench, file);
    sand_destroy_renderer(bench.renderer);
    return status == SAND_OK;
}

static void add_blob(Seeds *seeds, const Bench *bench, sand_Status written, Blob *blob) {
    assert_ok(written);
    add_seed(seeds, blob_bytes(blob));
    ARRAY_FREE(bench->assets->memory, blob);
}

static void add_mesh_seed(Seeds *seeds, const Bench *bench, const sand_MeshDesc *desc) {
    const sand_Guid links[MATERIALS] = {{{0, 1}}, {{1, 1}}, {{2, 1}}};
    sand_Mesh mesh;
    Blob blob = {0};
    assert_ok(sand_create_mesh(bench->renderer, desc, &mesh));
    assert_true(HANDLE_NULL(bench->assets->meshes.items[mesh.index].impostor.cards) ==
                (desc->impostor == SAND_IMPOSTOR_NEVER));
    add_blob(seeds, bench, sand_write_mesh(bench->assets, mesh.index, links, &blob), &blob);
}

static void add_moving_mesh_seed(Seeds *seeds, const Bench *bench) {
    const Shape shape = shape_grid(1, 1);
    sand_MeshPart parts[MATERIALS];
    for (int i = 0; i < MATERIALS; i++) {
        parts[i] = shape_part(shape, bench->materials[i]);
        parts[i].joint = (uint32_t)i % 2;
    }
    sand_Joint joints[2] = {sand_default_joint(), sand_default_joint()};
    joints[1].parent = 0;
    joints[1].name = "turret";
    const sand_Track track = {.property = SAND_PROPERTY_POSITION,
                              .key_count = 2,
                              .times = (float[]){0, 1},
                              .values = (float[]){0, 0, 0, 0, 1, 0}};
    const sand_MeshDesc desc = {
        .parts = parts,
        .part_count = MATERIALS,
        .lod_mode = SAND_LOD_NONE,
        .impostor = SAND_IMPOSTOR_NEVER,
        .skeleton = {joints, 2, .morph_count = 1,
                     .clips = &(sand_ClipDesc){.name = "rise", .tracks = &track, .track_count = 1}, .clip_count = 1,
                     .controls = &(sand_Control){"turret", {0, 1, 0}, false}, .control_count = 1},
        .lights = &(sand_MeshLight){"lamp", 1, sand_default_light()},
        .light_count = 1,
        .cameras = &(sand_MeshCamera){"eye", 0, sand_default_camera()},
        .camera_count = 1};
    add_mesh_seed(seeds, bench, &desc);
}

void write_cooked_seeds(Seeds *seeds) {
    const Bench bench = open_bench();
    const Assets *assets = bench.assets;
    const sand_Guid links[SAND_MAP_COUNT] = {{{1}}};
    Blob blob = {0};
    Recipe recipe = {.inputs = {&(Input){.path = {(const uint8_t *)"/a.glb", 6}}, 1, 1}};
    add_blob(seeds, &bench, sand_write_texture(assets, &assets->textures.items[bench.texture.index], NULL, &blob),
             &blob);
    add_blob(seeds, &bench, sand_write_texture(assets, &assets->textures.items[bench.texture.index], links, &blob),
             &blob);
    add_blob(seeds, &bench, sand_write_material(assets, bench.materials[1].index, links, &blob), &blob);
    add_blob(seeds, &bench, sand_write_height_map(assets->memory, &(sand_HeightMap){2, 2, (float[4]){1}}, &blob),
             &blob);
    add_blob(seeds, &bench, sand_write_recipe(assets->memory, &recipe, links, 1, &blob), &blob);
    add_moving_mesh_seed(seeds, &bench);
    const sand_MeshPart ball = shape_part(shape_sphere(6, 4), bench.materials[0]);
    sand_MeshDesc desc = {
        .parts = &ball, .part_count = 1, .lod_mode = SAND_LOD_GENERATE, .impostor = SAND_IMPOSTOR_NEVER};
    add_mesh_seed(seeds, &bench, &desc);
    desc.impostor = SAND_IMPOSTOR_ALWAYS;
    add_mesh_seed(seeds, &bench, &desc);
    sand_destroy_renderer(bench.renderer);
}
