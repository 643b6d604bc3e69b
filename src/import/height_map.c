// From an image file to a terrain's heights.
#include "assets/cooked/height_map.h"
#include "import/files.h"
#include "import/image.h"
#include "import/textures/texture_file.h"

#include <sandtable/renderer.h>

// Each pixel's four bytes become its float.
static void convert_pixels(const Image *image, float black, float white) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *pixel = &image->pixels[4 * i];
        const int shade = image->grey_16 ? pixel[0] << 8 | pixel[1] : pixel[1] * 257;
        const float height = sand_shade_height((uint32_t)shade, black, white);
        memcpy(pixel, &height, sizeof height);
    }
}

static sand_Status check_size(uint32_t width, uint32_t height) {
    ENSURE(width <= SAND_MAX_TERRAIN_SIZE && height <= SAND_MAX_TERRAIN_SIZE, SAND_ERROR_LIMIT,
           "%ux%u is over a height map's limit of %d pixels a side", width, height, SAND_MAX_TERRAIN_SIZE);
    return SAND_OK;
}

static sand_Status read_image(const Importer *importer, Arena *arena, Image *image) {
    Bytes file;
    TextureFile start;
    TRY(sand_preview_texture(importer->desc.path, 0, &start));
    TRY(check_size(start.width, start.height));
    TRY(sand_read_file(importer, arena, importer->desc.path, &file));
    TRY(sand_measure_image(file, image));
    VALID(image->width >= 2 && image->height >= 2, "it is %ux%u, but a height map needs at least 2 pixels each way",
          image->width, image->height);
    TRY(check_size(image->width, image->height));
    image->grey_16 = bytes_start_with(file, "\x89PNG");
    image->pixels = sand_allocate(importer->memory, sizeof(float) * image->width * image->height);
    return image->pixels ? sand_decode_image(file, image) : SAND_ERROR_OUT_OF_MEMORY;
}

sand_Status sand_load_height_map(sand_Renderer *renderer, const char *path, float black, float white,
                                 sand_HeightMap *map) {
    REQUIRE(renderer && path && map, "sand_load_height_map: an argument is null");
    TRY(sand_check_height_range(__func__, black, white));
    Memory memory = {.allocator = sand_renderer_info(renderer).allocator};
    const Importer importer = {.desc.path = path, .memory = &memory};
    Arena arena = {.memory = &memory};
    Image image = {0};
    const sand_Status status = read_image(&importer, &arena, &image);
    sand_arena_free(&arena);
    sand_HeightMap loaded = {image.width, image.height, (float *)(void *)image.pixels};
    if (status != SAND_OK) {
        sand_free_height_map(renderer, &loaded);
        return FAIL(status, "%s: %s", path, sand_error_message());
    }
    convert_pixels(&image, black, white);
    *map = loaded;
    return SAND_OK;
}
