// From an image file to an environment map.
#include "import/files.h"
#include "import/hdr_image.h"

#include <sandtable/renderer.h>

static sand_Status decode_map(Bytes file, Arena *arena, const sand_Jobs *jobs, HdrImage *image) {
    const bool is_exr = bytes_start_with(file, "\x76\x2f\x31\x01");
    SUPPORTED(is_exr || bytes_start_with(file, "#?"), "it is neither a Radiance (.hdr) nor an OpenEXR image");
    return is_exr ? sand_read_exr(file, arena, jobs, image) : sand_read_radiance(file, arena, image);
}

static void *refuse_memory(void *user, size_t size) {
    (void)user;
    (void)size;
    return NULL;
}

// Given no memory, a reader gets as far as checking the size.
static sand_Status preview_map(const Importer *importer, Arena *arena) {
    uint8_t *start;
    TRY(ARENA_NEW(arena, start, PREVIEW_BYTES));
    Arena nothing = {.memory = &(Memory){.allocator.allocate = refuse_memory}};
    const sand_Status status = decode_map(sand_read_part(importer->desc.path, 0, start, PREVIEW_BYTES), &nothing,
                                          &importer->jobs, &(HdrImage){0});
    return status == SAND_ERROR_LIMIT ? status : SAND_OK;
}

static sand_Status load_map(sand_Renderer *renderer, const Importer *importer, Arena *arena,
                            sand_EnvironmentMap *map) {
    Bytes file;
    HdrImage image;
    TRY(sand_file_size(importer->desc.path) >= LARGE_FILE_BYTES ? preview_map(importer, arena) : SAND_OK);
    TRY(sand_read_file(importer, arena, importer->desc.path, &file));
    TRY(decode_map(file, arena, &importer->jobs, &image));
    const sand_EnvironmentMapDesc desc = {.width = image.width, .height = image.height, .pixels = image.pixels};
    return sand_create_environment_map(renderer, &desc, map);
}

sand_Status sand_load_environment_map(sand_Renderer *renderer, const char *path, sand_EnvironmentMap *map) {
    REQUIRE(renderer && path && map, "sand_load_environment_map: an argument is null");
    const sand_RendererInfo info = sand_renderer_info(renderer);
    Memory memory = {.allocator = info.allocator};
    const Importer importer = {.desc.path = path, .memory = &memory, .jobs = info.jobs};
    Arena arena = {.memory = &memory};
    const sand_Status status = load_map(renderer, &importer, &arena, map);
    sand_arena_free(&arena);
    return status == SAND_OK ? SAND_OK : FAIL(status, "%s: %s", path, sand_error_message());
}
