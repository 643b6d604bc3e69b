#include "kit.h"

#include <stdlib.h>

// A changed bit may ask for any size, which is no fault but would take long.
enum { MAX_TEST_BYTES = 16 << 20 };

static sand_Status read_copy(Bytes bytes, sand_TextureDesc *desc) {
    TextureFile file;
    TRY(sand_open_texture_file(bytes, &file));
    AT_MOST(file.size, MAX_TEST_BYTES, "bytes in a test");
    uint8_t *pixels = pool_allocate(file.size);
    sand_describe_texture_file(&file, pixels, desc);
    return sand_decode_texture_file(&file, pixels);
}

sand_Status read_texture(Bytes bytes, sand_TextureDesc *desc) {
    uint8_t *copy = malloc(SDL_max(bytes.size, 1));
    memcpy(copy, bytes.data, bytes.size);
    *desc = sand_default_texture();
    const sand_Status status = read_copy((Bytes){copy, bytes.size}, desc);
    free(copy);
    return status;
}

const uint8_t *texels_of(sand_TextureDesc desc) {
    uint8_t *texels = pool_allocate(4 * (size_t)desc.width * desc.height);
    sand_decode_mip((MipView){desc.format, desc.width, desc.height, desc.pixels}, SAND_TEXTURE_RGBA8, texels);
    return texels;
}

const uint8_t *read_texels(Bytes bytes) {
    sand_TextureDesc desc;
    assert_ok(read_texture(bytes, &desc));
    return texels_of(desc);
}

int empty_pool(void **state) {
    (void)state;
    pool_empty();
    return 0;
}
