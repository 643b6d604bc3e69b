// From an image file to an environment map.
#include "import/files.h"
#include "import/hdr_image.h"

#include <sandtable/renderer.h>

static sand_Status load_map(sand_Renderer *renderer, const Importer *importer, Arena *arena,
                            sand_EnvironmentMap *map) {
    Bytes file;
    HdrImage image;
    TRY(sand_read_file(importer, arena, importer->desc.path, &file));
    const bool is_exr = bytes_start_with(file, "\x76\x2f\x31\x01");
    SUPPORTED(is_exr || bytes_start_with(file, "#?"), "it is neither a Radiance (.hdr) nor an OpenEXR image");
    TRY(is_exr ? sand_read_exr(file, arena, &importer->jobs, &image) : sand_read_radiance(file, arena, &image));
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
