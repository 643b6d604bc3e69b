#include "writers.h"

#include <libdeflate.h>
#include <zstd.h>

typedef struct Writer {
    uint8_t *data;
    size_t bits;
} Writer;

static Writer start_writer(size_t room) {
    return (Writer){pool_allocate(room), 0};
}

static Bytes written(Writer writer) {
    return (Bytes){writer.data, (writer.bits + 7) / 8};
}

static void put_bits(Writer *writer, uint64_t value, uint32_t count) {
    for (uint32_t bit = 0; bit < count; bit++, writer->bits++) {
        writer->data[writer->bits / 8] |= (uint8_t)((value >> bit & 1) << writer->bits % 8);
    }
}

static void put_bytes(Writer *writer, Bytes bytes) {
    if (bytes.size > 0) {
        memcpy(writer->data + writer->bits / 8, bytes.data, bytes.size);
        writer->bits += 8 * bytes.size;
    }
}

static void put_words(Writer *writer, const size_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_bits(writer, words[i], 32);
    }
}

#define PUT_WORDS(writer, ...)                                                                                     \
    put_words(writer, (size_t[]){__VA_ARGS__}, sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t))

Bytes random_bytes(Random *random, size_t size) {
    uint8_t *data = pool_allocate(size);
    for (size_t i = 0; i < size; i++) {
        data[i] = (uint8_t)random_below(random, 256);
    }
    return (Bytes){data, size};
}

Bytes with_word(Bytes file, size_t offset, uint32_t word) {
    Writer writer = start_writer(file.size);
    put_bytes(&writer, (Bytes){file.data, offset});
    put_bits(&writer, word, 32);
    put_bytes(&writer, bytes_from(file, offset + 4));
    return written(writer);
}

Bytes write_dds(Dds dds) {
    const char *four_cc = dds.dxgi ? "DX10" : dds.four_cc;
    Writer writer = start_writer(148 + dds.data.size);
    put_bytes(&writer, (Bytes){(const uint8_t *)"DDS ", 4});
    PUT_WORDS(&writer, 124, 0x21007, dds.height, dds.width, 0, 0, dds.mip_count, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT_WORDS(&writer, 32, dds.flags | (four_cc ? 4 : 0), four_cc ? read_little_u32((const uint8_t *)four_cc) : 0);
    PUT_WORDS(&writer, dds.bit_count, dds.masks[0], dds.masks[1], dds.masks[2], dds.masks[3], 0x1000, 0, 0, 0, 0);
    if (dds.dxgi) {
        PUT_WORDS(&writer, dds.dxgi, 3, 0, 1, 0);
    }
    put_bytes(&writer, dds.data);
    return written(writer);
}

static Bytes supercompress(Bytes mip, uint32_t scheme) {
    const size_t room = 2 * mip.size + 1024;
    uint8_t *data = pool_allocate(room);
    if (scheme == KTX2_ZLIB) {
        struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
        const size_t size = libdeflate_zlib_compress(deflater, mip.data, mip.size, data, room);
        libdeflate_free_compressor(deflater);
        return (Bytes){data, size};
    }
    return scheme == KTX2_ZSTD ? (Bytes){data, ZSTD_compress(data, room, mip.data, mip.size, 1)} : mip;
}

static Bytes write_metadata(const char *key, const char *value) {
    Writer writer = start_writer(64);
    if (key) {
        PUT_WORDS(&writer, strlen(key) + strlen(value) + 2);
        put_bytes(&writer, (Bytes){(const uint8_t *)key, strlen(key) + 1});
        put_bytes(&writer, (Bytes){(const uint8_t *)value, strlen(value) + 1});
        writer.bits = (writer.bits + 31) / 32 * 32;
    }
    return written(writer);
}

Bytes write_ktx2(Ktx2 ktx2) {
    enum { DESCRIPTOR_SIZE = 60 };
    const Bytes metadata = write_metadata(ktx2.key, ktx2.value);
    const size_t descriptor_at = 80 + 24 * ktx2.mip_count;
    const size_t global_at = descriptor_at + DESCRIPTOR_SIZE + metadata.size;
    Bytes mips[15];
    size_t end = global_at + ktx2.global_data.size;
    for (uint32_t level = 0; level < ktx2.mip_count; level++) {
        mips[level] = supercompress(ktx2.mips[level], ktx2.scheme);
        end += mips[level].size;
    }
    Writer writer = start_writer(end);
    put_bytes(&writer, (Bytes){(const uint8_t *)"\xABKTX 20\xBB\r\n\x1A\n", 12});
    PUT_WORDS(&writer, ktx2.vulkan, 1, ktx2.width, ktx2.height, 0, 0, 1, ktx2.mip_count, ktx2.scheme);
    PUT_WORDS(&writer, descriptor_at, DESCRIPTOR_SIZE, descriptor_at + DESCRIPTOR_SIZE, metadata.size);
    PUT_WORDS(&writer, global_at, 0, ktx2.global_data.size, 0);
    for (uint32_t level = 0; level < ktx2.mip_count; level++) {
        end -= mips[level].size;
        PUT_WORDS(&writer, end, 0, mips[level].size, 0, ktx2.mips[level].size, 0);
    }
    PUT_WORDS(&writer, DESCRIPTOR_SIZE, 0, 2 | (DESCRIPTOR_SIZE - 4) << 16);
    put_bytes(&writer, (Bytes){(uint8_t[16]){ktx2.model, 1, ktx2.transfer, ktx2.flags}, 16});
    put_bytes(&writer, (Bytes){(uint8_t[32]){[3] = ktx2.channels[0], [19] = ktx2.channels[1]}, 32});
    put_bytes(&writer, metadata);
    put_bytes(&writer, ktx2.global_data);
    for (uint32_t level = ktx2.mip_count; level > 0; level--) {
        put_bytes(&writer, mips[level - 1]);
    }
    return written(writer);
}

// Every table here gives its symbols codes of one length, so a symbol is its own code.
enum { CODE_BITS = 11, SYMBOL_COUNT = 260 };

static void put_table(Writer *writer) {
    put_bits(writer, SYMBOL_COUNT, 14);
    put_bits(writer, 12, 5);
    for (int place = 0; place < 12; place++) {
        put_bits(writer, place == 3 || place == 11, 3); // The places of a long repeat and of the length 11.
    }
    for (int half = 0; half < 2; half++) {
        put_bits(writer, 2, 2); // The length, then the repeat.
        put_bits(writer, SYMBOL_COUNT / 2 - 1 - 7, 7);
    }
}

static void put_symbol(Writer *writer, uint32_t symbol) {
    for (uint32_t bit = CODE_BITS; bit > 0; bit--) {
        put_bits(writer, symbol >> (bit - 1), 1);
    }
}

static Bytes write_etc1s_slice(uint32_t columns, uint32_t rows) {
    Writer writer = start_writer(5 * (size_t)columns * rows);
    for (uint32_t block = 0; block < columns * rows; block++) {
        if (block % columns % 2 == 0 && block / columns % 2 == 0) {
            put_symbol(&writer, 255); // All four endpoints are steps.
        }
        put_symbol(&writer, 1);
        put_symbol(&writer, block % 4);
    }
    return written(writer);
}

Ktx2 plan_etc1s(uint32_t width, uint32_t height) {
    Writer endpoints = start_writer(256);
    Writer selectors = start_writer(256);
    Writer tables = start_writer(256);
    for (int i = 0; i < 4; i++) {
        put_table(&endpoints);
        put_table(&tables);
    }
    put_bits(&tables, 8, 13);
    put_bits(&endpoints, 1, 1); // Grey.
    put_bits(&selectors, 4, 3); // Raw.
    for (uint32_t i = 0; i < 4; i++) {
        put_symbol(&endpoints, 1);
        put_symbol(&endpoints, 1);
        put_bits(&selectors, i * 0x55555555, 32);
    }
    const Bytes slice = write_etc1s_slice(divide_up(width, 4), divide_up(height, 4));
    Writer global = start_writer(1024);
    PUT_WORDS(&global, 4 | 4 << 16, written(endpoints).size, written(selectors).size, written(tables).size, 0);
    PUT_WORDS(&global, 0, 0, slice.size, 0, slice.size);
    put_bytes(&global, written(endpoints));
    put_bytes(&global, written(selectors));
    put_bytes(&global, written(tables));
    return (Ktx2){width,
                  height,
                  1,
                  .scheme = KTX2_BASIS_LZ,
                  .model = KTX2_ETC1S,
                  .channels = {0, 15},
                  .global_data = written(global),
                  .mips = {slice}};
}

// 6x5, with one mip of 3x2.
static Ktx2 plan_ktx2(Random *random, uint32_t vulkan, size_t first_size, size_t second_size, uint32_t scheme) {
    Ktx2 ktx2 = {6, 5, 2, vulkan, scheme, .model = vulkan ? 1 : KTX2_UASTC};
    ktx2.mips[0] = random_bytes(random, first_size);
    ktx2.mips[1] = random_bytes(random, second_size);
    return ktx2;
}

static Ktx2 with_metadata(Ktx2 ktx2, const char *key, const char *value) {
    ktx2.key = key;
    ktx2.value = value;
    ktx2.flags = 1; // Premultiplied.
    return ktx2;
}

void write_specimens(Specimen specimens[SPECIMEN_COUNT]) {
    static const uint32_t formats[][2] = {{71, 40}, {74, 80}, {77, 80},  {81, 40},  {83, 80}, {95, 80},
                                          {96, 80}, {98, 80}, {26, 144}, {67, 144}, {51, 72}};
    Random random = random_seeded(1);
    Specimen *next = specimens;
    for (size_t i = 0; i < SDL_arraysize(formats); i++) {
        *next++ = (Specimen){
            "dds", write_dds((Dds){6, 5, 2, formats[i][0], .data = random_bytes(&random, formats[i][1])})};
    }
    *next++ = (Specimen){"dds", write_dds((Dds){6, 5, 2, .four_cc = "DXT4", .data = random_bytes(&random, 80)})};
    const Dds masked = {6, 5, 2, .flags = 0x41, 16, {0x7C00, 0x3E0, 0x1F, 0x8000}, random_bytes(&random, 72)};
    *next++ = (Specimen){"dds", write_dds(masked)};
    for (uint32_t scheme = KTX2_ZSTD; scheme <= KTX2_ZLIB + 1; scheme++) {
        *next++ = (Specimen){"ktx2", write_ktx2(plan_ktx2(&random, 145, 64, 16, scheme % 4))};
        *next++ = (Specimen){"uastc", write_ktx2(plan_ktx2(&random, 0, 64, 16, scheme % 4))};
    }
    *next++ =
        (Specimen){"ktx2", write_ktx2(with_metadata(plan_ktx2(&random, 97, 240, 48, 0), "KTXswizzle", "b1ra"))};
    *next++ =
        (Specimen){"ktx2", write_ktx2(with_metadata(plan_ktx2(&random, 131, 32, 8, 0), "KTXorientation", "ru"))};
    *next++ = (Specimen){"ktx2", write_ktx2(plan_ktx2(&random, 106, 360, 72, 0))};
    *next++ = (Specimen){"etc1s", write_ktx2(plan_etc1s(1, 1))};
    *next = (Specimen){"etc1s", write_ktx2(plan_etc1s(19, 14))};
}
