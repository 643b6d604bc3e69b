// A file's content picks its parser, so one entry point serves them all, each from seeds of its own.
#include "import/textures/texture_file.h"

#include <stdlib.h>

// Larger textures reach no more code.
enum { MAX_BYTES = 1 << 18 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TextureFile file;
    if (sand_open_texture_file((Bytes){data, size}, &file) != SAND_OK || file.size > MAX_BYTES ||
        file.mips[0].inflated_size > MAX_BYTES) {
        return 0;
    }
    uint8_t *pixels = malloc(file.size);
    uint8_t *texels = malloc(sand_mip_size(SAND_TEXTURE_RGBA8, file.width, file.height));
    if (sand_decode_texture_file(&file, pixels) == SAND_OK) {
        sand_decode_mip((MipView){file.format, file.width, file.height, pixels}, SAND_TEXTURE_RGBA8, texels);
    }
    free(texels);
    free(pixels);
    return 0;
}
