// A large file that is past a limit is refused from its start, with the rest unread.
#include "fixture.h"
#include "import/convert/convert.h"

enum { LARGE = 1 << 25 };

// The rest is zeros, which take no room on most disks.
static Path save_large(const char *name, Bytes start, int64_t size) {
    const Path path = save(name, start);
    SDL_IOStream *stream = SDL_IOFromFile(path.text, "r+b");
    assert_true(SDL_SeekIO(stream, size - 1, SDL_IO_SEEK_SET) > 0 && SDL_WriteU8(stream, 0) && SDL_CloseIO(stream));
    return path;
}

static Bytes wide_image(Fixture *fixture) {
    static const uint8_t row[(SAND_MAX_TEXTURE_SIZE + 1) * 4];
    return encode_png(fixture, SAND_MAX_TEXTURE_SIZE + 1, 1, row);
}

static void expect_refusal(Fixture *fixture, Path path, const char *words) {
    fixture->path = path;
    assert_fails(sand_read_model(&fixture->importer, &fixture->model), SAND_ERROR_LIMIT, words);
    assert_true(fixture->memory.peak_bytes < LARGE / 16);
    assert_non_null(strstr(fixture->opened, path.text));
}

// In a GLB's chunk, and then in a file beside the model.
static void expect_both_refused(Fixture *fixture, const char *words) {
    put(fixture, "buffers/0/byteLength", "%d", LARGE);
    expect_refusal(fixture, save_large("large.glb", pack_glb(fixture), LARGE), words);
    put(fixture, "buffers/0/uri", "'large.bin'");
    save_large("large.bin", (Bytes){fixture->binary.items, fixture->binary.count}, LARGE);
    expect_refusal(fixture, save("large.gltf", pack_json(fixture)), words);
}

static void an_image_in_a_buffer(void **state) {
    add_image(*state, wide_image(*state));
    expect_both_refused(*state, "image 0: 16385x1 is over the limit");
}

static void a_mesh_in_a_buffer(void **state) {
    put(*state, "accessors/0/count", "%d", MAX_MODEL_VERTICES + 2);
    expect_both_refused(*state, "16777216 vertices");
}

static void an_image_beside_a_model(void **state) {
    save_large("wide.png", wide_image(*state), LARGE);
    put(*state, "images", "[{'uri': 'wide.png'}]");
    put(*state, "textures", "[{'source': 0}]");
    put(*state, "materials", "[{'emissiveTexture': {'index': 0}}]");
    put(*state, PRIMITIVE "/material", "0");
    expect_refusal(*state, save("small.glb", pack_glb(*state)), "wide.png: 16385x1");

    static const char library[] = "newmtl a\nmap_Kd wide.png";
    static const char model[] = "mtllib small.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    save("small.mtl", (Bytes){(const uint8_t *)library, sizeof library - 1});
    expect_refusal(*state, save("small.obj", (Bytes){(const uint8_t *)model, sizeof model - 1}),
                   "wide.png: 16385x1");
}

static void a_file_for_assimp(void **state) {
    const Path path = save_large("large.obj", (Bytes){(const uint8_t *)"#", 1}, MAX_CONVERTED_BYTES + 1);
    expect_refusal(*state, path, "bytes in an FBX, OBJ or Collada file");
    SDL_RemovePath(path.text);
}

static void *allocate_little(void *user, size_t size) {
    return size < LARGE ? sand_sdl_allocator().allocate(user, size) : NULL;
}

static void a_panorama_or_a_height_map(void **state) {
    static const char header[] = "#?RADIANCE\n\n-Y 16384 +X 32768\n";
    static const uint8_t rows[(SAND_MAX_TERRAIN_SIZE + 1) * 8];
    sand_RendererDesc settings = sand_default_renderer();
    settings.backend = SAND_BACKEND_CPU;
    settings.allocator.allocate = allocate_little;
    sand_Renderer *renderer;
    assert_ok(sand_create_renderer(&settings, &renderer));
    const Path sky = save_large("large.hdr", (Bytes){(const uint8_t *)header, sizeof header - 1}, LARGE);
    assert_fails(sand_load_environment_map(renderer, sky.text, &(sand_EnvironmentMap){0}), SAND_ERROR_LIMIT,
                 "32768x16384");
    const Path land = save_large("land.png", encode_png(*state, SAND_MAX_TERRAIN_SIZE + 1, 2, rows), LARGE);
    assert_fails(sand_load_height_map(renderer, land.text, 0, 1, &(sand_HeightMap){0}), SAND_ERROR_LIMIT,
                 "a height map's limit");
    sand_destroy_renderer(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(an_image_in_a_buffer),       IMPORT_TEST(a_mesh_in_a_buffer),
        IMPORT_TEST(an_image_beside_a_model),    IMPORT_TEST(a_file_for_assimp),
        IMPORT_TEST(a_panorama_or_a_height_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
