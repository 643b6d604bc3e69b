// From an open texture file to its texels.
#include "import/image.h"
#include "import/textures/etc1s.h"
#include "import/textures/fixes.h"
#include "import/textures/uastc.h"

#include <libdeflate.h>
#include <zstd.h>

typedef struct Decoder {
    const TextureFile *file;
    Arena arena;
    uint8_t *inflated; // With room for any mip.
    Etc1s *etc1s;
} Decoder;

static sand_Status inflate_zstd(FileMip mip, uint8_t *data) {
    const size_t size = ZSTD_decompress(data, mip.inflated_size, mip.bytes.data, mip.bytes.size);
    VALID(!ZSTD_isError(size), "bad Zstandard data: %s", ZSTD_getErrorName(size));
    VALID(size == mip.inflated_size, "its Zstandard data has %zu bytes, not %zu", size, mip.inflated_size);
    return SAND_OK;
}

static sand_Status inflate_zlib(FileMip mip, uint8_t *data) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    ENSURE(inflater, SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot start libdeflate");
    const enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, mip.bytes.data, mip.bytes.size, data, mip.inflated_size, NULL);
    libdeflate_free_decompressor(inflater);
    VALID(result == LIBDEFLATE_SUCCESS, "its zlib data is broken, or is not %zu bytes", mip.inflated_size);
    return SAND_OK;
}

static void decode_stored(const TextureFile *file, MipView mip, uint8_t *texels) {
    if (!format_has_blocks(mip.format)) {
        sand_read_texels(&file->stored.texels, mip.data, (size_t)mip.width * mip.height, texels);
    } else if (file->format == mip.format) {
        memcpy(texels, mip.data, sand_mip_size(mip.format, mip.width, mip.height));
    } else {
        sand_decode_mip(mip, file->format, texels);
    }
}

static sand_Status decode_mip(const Decoder *decoder, uint32_t level, uint8_t *texels) {
    const TextureFile *file = decoder->file;
    const FileMip stored = file->mips[level];
    MipView mip = {file->stored.format, mip_side(file->width, level), mip_side(file->height, level),
                   stored.bytes.data};
    if (file->compression != COMPRESSION_NONE) {
        TRY((file->compression == COMPRESSION_ZSTD ? inflate_zstd : inflate_zlib)(stored, decoder->inflated));
        mip.data = decoder->inflated;
    }
    if (file->encoding == ENCODING_ETC1S) {
        TRY(sand_decode_etc1s(decoder->etc1s, level, texels));
    } else if (file->encoding == ENCODING_UASTC) {
        sand_decode_uastc(mip.data, mip.width, mip.height, texels);
    } else {
        decode_stored(file, mip, texels);
    }
    sand_fix_mip(file, mip.width, mip.height, texels);
    return SAND_OK;
}

static sand_Status decode_mips(Decoder *decoder, uint8_t *pixels) {
    const TextureFile *file = decoder->file;
    if (file->compression != COMPRESSION_NONE) {
        TRY(ARENA_NEW(&decoder->arena, decoder->inflated, file->mips[0].inflated_size));
    }
    if (file->encoding == ENCODING_ETC1S) {
        TRY(sand_start_etc1s(file, &decoder->arena, &decoder->etc1s));
    }
    for (uint32_t level = 0; level <= file->given_mips; level++) {
        TRY_IN(decode_mip(decoder, level, pixels), "mip %u", level);
        pixels += sand_mip_size(file->format, mip_side(file->width, level), mip_side(file->height, level));
    }
    return SAND_OK;
}

sand_Status sand_decode_texture_file(const TextureFile *file, uint8_t *pixels) {
    if (file->encoding == ENCODING_IMAGE) {
        return sand_decode_image(file->mips[0].bytes, &(Image){file->width, file->height, pixels, false});
    }
    Memory memory = {.allocator = sand_sdl_allocator()};
    Decoder decoder = {.file = file, .arena.memory = &memory};
    const sand_Status status = decode_mips(&decoder, pixels);
    sand_arena_free(&decoder.arena);
    return status;
}
