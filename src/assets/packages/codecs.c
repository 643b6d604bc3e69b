// Unpacking an entry's stored bytes.
#include "assets/packages/oap.h"

#include <SDL3/SDL_stdinc.h>
#include <libdeflate.h>
#include <zstd.h>

enum { LEAST_BLOCK = 1 << 12, MOST_BLOCK = 1 << 24, BLOCK_RECORD_BYTES = 8 };

uint32_t sand_crc(const void *data, size_t size) {
    return libdeflate_crc32(0, data, size);
}

static sand_Status inflate(Bytes stored, uint8_t *plain, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    ENSURE(inflater, SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot inflate");
    const enum libdeflate_result result =
        libdeflate_deflate_decompress(inflater, stored.data, stored.size, plain, size, NULL);
    libdeflate_free_decompressor(inflater);
    VALID(result == LIBDEFLATE_SUCCESS, "its DEFLATE data is broken, or not of %zu bytes", size);
    return SAND_OK;
}

static sand_Status unpack_block(uint32_t codec, Bytes stored, uint8_t *plain, size_t size, uint32_t crc) {
    if (codec == OAP_STORED) {
        VALID(stored.size == size, "%zu bytes are stored for %zu", stored.size, size);
        memcpy(plain, stored.data, size);
    } else if (codec == OAP_DEFLATE) {
        TRY(inflate(stored, plain, size));
    } else {
        VALID(ZSTD_findFrameCompressedSize(stored.data, stored.size) == stored.size &&
                  ZSTD_decompress(plain, size, stored.data, stored.size) == size,
              "it is not one zstd frame of %zu bytes", size);
    }
    VALID(sand_crc(plain, size) == crc, "its bytes do not match their CRC");
    return SAND_OK;
}

static sand_Status unpack_chunks(uint32_t codec, Bytes stored, uint8_t *plain, size_t size) {
    Coder coder = {.input = stored};
    const size_t block_size = sand_code_number(&coder, 0, LEAST_BLOCK, MOST_BLOCK, "its block size");
    EXPECT(&coder, (block_size & (block_size - 1)) == 0, "its block size, %zu, is no power of two", block_size);
    TRY(coder.status);
    const uint32_t count = (uint32_t)((size + block_size - 1) / block_size);
    const uint8_t *records = NULL;
    sand_code_number(&coder, 0, count, count, "its count of blocks");
    sand_code_span(&coder, &records, (size_t)count * BLOCK_RECORD_BYTES);
    for (size_t i = 0; i < count && sand_coding(&coder); i++) {
        const uint8_t *record = records + i * BLOCK_RECORD_BYTES;
        const size_t part = SDL_min(block_size, size - i * block_size);
        Bytes block = {NULL, read_little_u32(record)};
        sand_code_span(&coder, &block.data, block.size);
        ATTEMPT(&coder, unpack_block(block.size == part ? OAP_STORED : codec, block, plain + i * block_size, part,
                                     read_little_u32(record + 4)));
    }
    return sand_coder_finish(&coder);
}

sand_Status sand_oap_unpack(const OapEntry *entry, Bytes stored, uint8_t *plain) {
    const uint32_t codec = entry->codec & ~(uint32_t)OAP_CHUNKED;
    const size_t size = (size_t)entry->size;
    SUPPORTED(codec <= OAP_ZSTD, "its codec, %u, is unknown", entry->codec);
    if (!(entry->codec & OAP_CHUNKED)) {
        return unpack_block(codec, stored, plain, size, entry->crc);
    }
    TRY(unpack_chunks(codec, stored, plain, size));
    VALID(sand_crc(plain, size) == entry->crc, "its bytes do not match their CRC");
    return SAND_OK;
}
