// Public files, against what other decoders made of them.
#include "kit.h"
#include "support/files.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>
#include <sandtable/texture_files.h>

// Empty if there is no such file.
static Bytes load(const char *path) {
    size_t size = 0;
    void *data = SDL_LoadFile(path, &size);
    const Bytes bytes = {data ? memcpy(pool_allocate(size), data, size) : NULL, size};
    SDL_free(data);
    return bytes;
}

static Bytes load_twin(const char *path, const char *ending) {
    Path twin;
    SDL_snprintf(twin.text, sizeof twin.text, "%.*s%s", (int)(SDL_strrchr(path, '.') - path), path, ending);
    return strcmp(twin.text, path) == 0 ? (Bytes){0} : load(twin.text);
}

// Returns whether it has a twin.
static bool check_sample(const char *path) {
    sand_TextureDesc desc;
    assert_ok(read_texture(load(path), &desc));
    const Bytes raw = load_twin(path, ".rgba8.raw");
    const Bytes png = load_twin(path, ".png");
    const Bytes twin = png.data ? png : load_twin(path, ".dds");
    if ((!raw.data && !twin.data) || SDL_strstr(path, ".png")) {
        return false;
    }
    const Path converted = scratch_path("converted.png");
    assert_ok(sand_convert_texture(path, converted.text));
    const uint8_t *actual = read_texels(load(converted.text));
    const uint8_t *expected = raw.data ? raw.data : read_texels(twin);
    const int tolerance = desc.format >= SAND_TEXTURE_BC1 && desc.format <= SAND_TEXTURE_BC5_SIGNED;
    for (size_t i = 0; i < 4 * (size_t)desc.width * desc.height; i++) {
        if (SDL_abs(actual[i] - expected[i]) > tolerance) {
            fail_msg("%s: byte %zu is %d, not %d", path, i, actual[i], expected[i]);
        }
    }
    return true;
}

static void every_sample_loads_and_matches_its_twin(void **state) {
    const Path folder = shared_path("data/textures");
    char **names = SDL_GlobDirectory(folder.text, "*/*.*", 0, NULL);
    int twins = 0;
    for (char **name = names; *name; name++) {
        Path path;
        SDL_snprintf(path.text, sizeof path.text, "%s/%s", folder.text, *name);
        twins += !SDL_strstr(*name, ".raw") && check_sample(path.text);
        empty_pool(state);
    }
    SDL_free((void *)names);
    assert_true(twins >= 32);
}

// One picture was encoded both ways, so a slip in either decoder would part them.
static void etc1s_and_uastc_agree_on_a_large_picture(void **state) {
    (void)state;
    sand_TextureDesc etc1s;
    sand_TextureDesc uastc;
    assert_ok(read_texture(load(shared_path("data/textures/ktx2/ktx_document_basis.ktx2").text), &etc1s));
    assert_ok(
        read_texture(load(shared_path("data/textures/ktx2/ktx_document_uastc_rdo4_zstd5.ktx2").text), &uastc));
    assert_true(etc1s.given_mips == 10 && uastc.given_mips == 10);
    const size_t size = 4 * (4 * 1024 * 1024 - 1) / 3;
    size_t difference = 0;
    for (size_t i = 0; i < size; i++) {
        difference += (size_t)SDL_abs(etc1s.pixels[i] - uastc.pixels[i]);
    }
    assert_true(difference < size);
}

int run_sample_tests(void) {
    const struct CMUnitTest tests[] = {TEXTURE_TEST(every_sample_loads_and_matches_its_twin),
                                       TEXTURE_TEST(etc1s_and_uastc_agree_on_a_large_picture)};
    return cmocka_run_group_tests_name("samples", tests, NULL, NULL);
}
