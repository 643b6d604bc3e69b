// DirectDraw Surface files, with the legacy header or the DX10 one. Each picture's mips follow one another.
#include "import/textures/texture_file.h"

#include <SDL3/SDL_stdinc.h>

// The 32-bit words of the headers.
enum {
    WORD_HEADER_SIZE = 1,
    WORD_HEIGHT = 3,
    WORD_WIDTH = 4,
    WORD_DEPTH = 6,
    WORD_MIP_COUNT = 7,
    WORD_FORMAT_FLAGS = 20,
    WORD_FOUR_CC = 21,
    WORD_BIT_COUNT = 22,
    WORD_MASKS = 23,
    WORD_SHAPE = 28,
    LEGACY_WORDS = 32,
    WORD_DXGI_FORMAT = 32,
    WORD_DIMENSION = 33,
    WORD_DX10_FLAGS = 34,
    WORD_LAYERS = 35,
    WORD_ALPHA_MODE = 36,
    DX10_WORDS = 37
};

enum {
    HAS_ALPHA = 0x1,
    ALPHA_ONLY = 0x2,
    HAS_FOUR_CC = 0x4,
    HAS_RGB = 0x40,
    HAS_LUMINANCE = 0x20000,
    HAS_SIGNS = 0x80000
};
#define HAS_NORMALS 0x80000000u // NVIDIA's tools set it on DXT5 that has X in alpha.

enum { SHAPE_FACES = 0xFC00, SHAPE_VOLUME = 0x200000 };
enum { DIMENSION_VOLUME = 4, DX10_CUBE = 0x4, ALPHA_MODE_PREMULTIPLIED = 2, ALPHA_MODE_OPAQUE = 3 };

typedef struct Header {
    uint32_t words[DX10_WORDS];
    bool is_dx10;
} Header;

static sand_Status take_words(Bytes *rest, uint32_t *words, size_t count) {
    VALID(rest->size >= 4 * count, "its DDS header is cut short");
    for (size_t i = 0; i < count; i++) {
        words[i] = read_little_u32(rest->data + 4 * i);
    }
    *rest = bytes_from(*rest, 4 * count);
    return SAND_OK;
}

static sand_Status take_header(Bytes *rest, Header *header) {
    uint32_t *words = header->words;
    TRY(take_words(rest, words, LEGACY_WORDS));
    VALID(words[WORD_HEADER_SIZE] == 124, "its DDS header has %u bytes, not 124", words[WORD_HEADER_SIZE]);
    header->is_dx10 =
        (words[WORD_FORMAT_FLAGS] & HAS_FOUR_CC) && words[WORD_FOUR_CC] == FOUR_CC('D', 'X', '1', '0');
    return header->is_dx10 ? take_words(rest, &words[LEGACY_WORDS], DX10_WORDS - LEGACY_WORDS) : SAND_OK;
}

// Tools write UNORM for colour and data alike, so only sRGB counts as a tag.
static sand_Status read_dx10_format(const uint32_t *words, TextureFile *file) {
    StoredFormat *stored = &file->stored;
    SUPPORTED(sand_find_stored_format(REGISTRY_DXGI, words[WORD_DXGI_FORMAT], stored), "DXGI format %u is not read",
              words[WORD_DXGI_FORMAT]);
    file->tagged = stored->srgb;
    file->color_space = SAND_COLOR_SRGB;
    file->premultiplied = (words[WORD_ALPHA_MODE] & 7) == ALPHA_MODE_PREMULTIPLIED;
    if ((words[WORD_ALPHA_MODE] & 7) == ALPHA_MODE_OPAQUE) {
        stored->format = stored->format == SAND_TEXTURE_BC1 ? SAND_TEXTURE_BC1_OPAQUE : stored->format;
        stored->texels.bit_counts[3] = 0;
    }
    return SAND_OK;
}

static sand_Status read_four_cc(const uint32_t *words, TextureFile *file) {
    const uint32_t code = words[WORD_FOUR_CC];
    char name[5] = {0};
    for (int i = 0; i < 4; i++) {
        const int letter = (int)(code >> 8 * i & 255);
        name[i] = (char)(SDL_isalnum(letter) ? letter : '?');
    }
    SUPPORTED(sand_find_stored_format(REGISTRY_DIRECT3D_9, code, &file->stored), "DDS format %s (%u) is not read",
              name, code);
    file->premultiplied = strcmp(name, "DXT2") == 0 || strcmp(name, "DXT4") == 0;
    if (strcmp(name, "RXGB") == 0) {
        memcpy(file->swizzle, "agb1", sizeof file->swizzle);
    } else if (strcmp(name, "DXT5") == 0 && (words[WORD_FORMAT_FLAGS] & HAS_NORMALS)) {
        memcpy(file->swizzle, "ag01", sizeof file->swizzle);
    }
    return SAND_OK;
}

static sand_Status read_masks(const uint32_t *words, TexelLayout *layout) {
    const uint32_t flags = words[WORD_FORMAT_FLAGS];
    const uint32_t bits = words[WORD_BIT_COUNT];
    SUPPORTED(flags & (HAS_RGB | HAS_LUMINANCE | HAS_SIGNS | ALPHA_ONLY),
              "a DDS with a palette or YUV is not read");
    VALID(bits >= 8 && bits <= 32 && bits % 8 == 0, "it has %u bits a texel", bits);
    *layout =
        (TexelLayout){.number = flags & HAS_SIGNS ? NUMBER_SIGNED : NUMBER_UNSIGNED, .size = (uint8_t)(bits / 8)};
    const uint32_t needs[4] = {HAS_RGB | HAS_SIGNS | HAS_LUMINANCE, HAS_RGB | HAS_SIGNS, HAS_RGB | HAS_SIGNS,
                               HAS_ALPHA | HAS_SIGNS | ALPHA_ONLY};
    for (int channel = 0; channel < 4; channel++) {
        const uint32_t mask = flags & needs[channel] ? words[WORD_MASKS + channel] : 0;
        if (mask != 0) {
            const uint32_t first = (uint32_t)__builtin_ctz(mask);
            const uint32_t count = (uint32_t)__builtin_popcount(mask);
            VALID(mask >> first == (1ull << count) - 1 && first + count <= bits,
                  "0x%X is no channel's mask in %u bits", mask, bits);
            layout->first_bits[channel] = (uint8_t)first;
            layout->bit_counts[channel] = (uint8_t)count;
        }
    }
    VALID(read_little_u32(layout->bit_counts) != 0, "none of its channels has a mask");
    return SAND_OK;
}

static sand_Status read_shape(const Header *header, TextureFile *file) {
    const uint32_t *words = header->words;
    const bool volume =
        header->is_dx10 ? words[WORD_DIMENSION] == DIMENSION_VOLUME : words[WORD_SHAPE] & SHAPE_VOLUME;
    const uint64_t layers = header->is_dx10
                                ? (uint64_t)words[WORD_LAYERS] * (words[WORD_DX10_FLAGS] & DX10_CUBE ? 6 : 1)
                                : (uint64_t)__builtin_popcount(words[WORD_SHAPE] & SHAPE_FACES);
    return sand_set_file_shape(file, words[WORD_WIDTH], words[WORD_HEIGHT],
                               volume ? SDL_max(words[WORD_DEPTH], 1) : 1, SDL_max(layers, 1),
                               words[WORD_MIP_COUNT]);
}

static sand_Status find_mips(Bytes data, TextureFile *file) {
    uint64_t needed = 0;
    for (uint32_t level = 0; level <= file->given_mips; level++) {
        needed += (uint64_t)sand_file_mip_size(file, level) * file->picture_count;
    }
    VALID(needed <= data.size, "it is cut short: it has %zu of %llu bytes of texels", data.size,
          (unsigned long long)needed);
    for (uint32_t level = 0; level <= file->given_mips; level++) {
        file->mips[level].bytes = (Bytes){data.data, sand_file_mip_size(file, level)};
        data = bytes_from(data, file->mips[level].bytes.size);
    }
    return SAND_OK;
}

sand_Status sand_open_dds(Bytes bytes, TextureFile *file) {
    Header header = {0};
    TRY(take_header(&bytes, &header));
    file->encoding = ENCODING_STORED;
    TRY(header.is_dx10                                  ? read_dx10_format(header.words, file)
        : header.words[WORD_FORMAT_FLAGS] & HAS_FOUR_CC ? read_four_cc(header.words, file)
                                                        : read_masks(header.words, &file->stored.texels));
    TRY(read_shape(&header, file));
    return find_mips(bytes, file);
}
