#include "handmade.h"

#include "support/pool.h"

#include <libdeflate.h>
#include <zstd.h>

enum { ROOM = 1 << 16, BLOCK = 4096 };

uint64_t get_number(const uint8_t *at, size_t size) {
    uint64_t value = 0;
    while (size-- > 0) {
        value = value << 8 | at[size];
    }
    return value;
}

void put_number(uint8_t *at, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

void mend_header(uint8_t *package) {
    put_number(package + 60, 4, libdeflate_crc32(0, package, 60));
}

static size_t pack_whole(uint32_t codec, Bytes plain, uint8_t *into) {
    if (codec == 1) {
        struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(6);
        const size_t size = libdeflate_deflate_compress(deflater, plain.data, plain.size, into, ROOM / 2);
        libdeflate_free_compressor(deflater);
        return size;
    }
    if (codec == 2) {
        return ZSTD_compress(into, ROOM / 2, plain.data, plain.size, 1);
    }
    memcpy(into, plain.data, plain.size);
    return plain.size;
}

// The second block is left raw.
static size_t pack_chunks(uint32_t codec, Bytes plain, uint8_t *into) {
    const size_t count = (plain.size + BLOCK - 1) / BLOCK;
    size_t size = 8 + 8 * count;
    put_number(into, 4, BLOCK);
    put_number(into + 4, 4, count);
    for (size_t i = 0; i < count; i++) {
        const Bytes block = {plain.data + i * BLOCK, i + 1 < count ? BLOCK : plain.size - i * BLOCK};
        const size_t stored = pack_whole(i == 1 ? 0 : codec, block, into + size);
        put_number(into + 8 + 8 * i, 4, stored);
        put_number(into + 12 + 8 * i, 4, libdeflate_crc32(0, block.data, block.size));
        size += stored;
    }
    return size;
}

static void add_entry(File *file, const Handmade *entry, uint8_t *record) {
    uint8_t *blob = file->data + file->size;
    const size_t stored = (entry->codec & 0x80 ? pack_chunks : pack_whole)(entry->codec & 0x7f, entry->plain, blob);
    memset(record, entry->id, 16);
    put_number(record + 16, 8, file->size);
    put_number(record + 24, 8, stored);
    put_number(record + 32, 8, entry->plain.size);
    put_number(record + 40, 4, libdeflate_crc32(0, entry->plain.data, entry->plain.size));
    memcpy(record + 44, (uint8_t[]){entry->codec, 2, entry->cipher, entry->flags}, 4);
    file->size += (stored + 15) / 16 * 16;
}

static void append(File *file, const void *data, size_t size) {
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

File make_package(const Handmade *entries, uint32_t count, const char *manifest, bool relative_names) {
    File file = {memset(pool_allocate(ROOM), 0, ROOM), 64};
    const size_t index_size = (size_t)count * 64;
    uint8_t *index = memset(pool_allocate(index_size), 0, index_size);
    for (size_t i = 0; i < count; i++) {
        add_entry(&file, &entries[i], index + 64 * i);
    }
    const size_t strings = file.size;
    for (size_t i = 0; i < count; i++) {
        put_number(index + 64 * i + 48, 4, file.size - (relative_names ? strings : 0));
        put_number(index + 64 * i + 52, 2, strlen(entries[i].name));
        append(&file, entries[i].name, strlen(entries[i].name));
    }
    memcpy(file.data, (uint8_t[]){0x4f, 0x41, 0x50, 1, 1, 0, 1, 0, manifest ? 2 : 0}, 9);
    put_number(file.data + 12, 4, count);
    put_number(file.data + 32, 8, strings);
    put_number(file.data + 40, 8, file.size - strings);
    if (manifest) {
        put_number(file.data + 48, 8, file.size);
        put_number(file.data + 56, 4, strlen(manifest));
        append(&file, manifest, strlen(manifest));
    }
    put_number(file.data + 16, 8, file.size);
    put_number(file.data + 24, 8, index_size);
    append(&file, index, index_size);
    mend_header(file.data);
    return file;
}
