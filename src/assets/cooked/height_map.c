#include "assets/cooked/height_map.h"

#include "assets/cooked/layouts.h"

sand_Status sand_check_height_range(const char *caller, float black, float white) {
    REQUIRE(fabsf(black) <= SAND_MAX_TERRAIN_REACH && fabsf(white) <= SAND_MAX_TERRAIN_REACH,
            "%s: black and white must be within SAND_MAX_TERRAIN_REACH", caller);
    return SAND_OK;
}

static size_t code_size(Coder *coder, sand_HeightMap *map) {
    CODE_NUMBER(coder, map->columns, 2, SAND_MAX_TERRAIN_SIZE, "its count of columns");
    CODE_NUMBER(coder, map->rows, 2, SAND_MAX_TERRAIN_SIZE, "its count of rows");
    return (size_t)map->columns * map->rows;
}

sand_Status sand_write_height_map(Memory *memory, const sand_HeightMap *shades, Blob *blob) {
    Coder coder = sand_start_writing(memory, COOKED_HEIGHT_MAP, NULL, 0, blob);
    const size_t count = code_size(&coder, &(sand_HeightMap){shades->columns, shades->rows, NULL});
    for (size_t i = 0; i < count; i++) {
        sand_code_u16(&coder, &(uint16_t){(uint16_t)lrintf(shades->heights[i] * WHITE_SHADE)});
    }
    return coder.status;
}

sand_Status sand_read_height_map(sand_Allocator allocator, const Cooked *cooked, float black, float white,
                                 sand_HeightMap *map) {
    sand_HeightMap read = {0};
    const uint8_t *shades = NULL;
    Coder coder = sand_start_reading(NULL, COOKED_HEIGHT_MAP, cooked);
    const size_t count = code_size(&coder, &read);
    sand_code_span(&coder, &shades, 2 * count);
    TRY(sand_coder_finish(&coder));
    read.heights = sand_allocate(&(Memory){.allocator = allocator}, count * sizeof(float));
    if (!read.heights) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        read.heights[i] = sand_shade_height(read_little_u16(shades + 2 * i), black, white);
    }
    *map = read;
    return SAND_OK;
}
