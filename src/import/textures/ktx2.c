// KTX 2.0 files. Each mip holds all of the file's pictures, and is compressed by itself.
#include "import/textures/texture_file.h"

#include <SDL3/SDL_stdinc.h>

// Offsets in the file.
enum {
    AT_FORMAT = 12,
    AT_WIDTH = 20,
    AT_HEIGHT = 24,
    AT_DEPTH = 28,
    AT_LAYERS = 32,
    AT_FACES = 36,
    AT_MIP_COUNT = 40,
    AT_SCHEME = 44,
    AT_DESCRIPTOR = 48,
    AT_METADATA = 56,
    AT_GLOBAL_DATA = 64,
    AT_MIPS = 80,
    MIP_ENTRY_SIZE = 24
};

// Offsets in the data format descriptor.
enum { AT_MODEL = 12, AT_TRANSFER = 14, AT_FLAGS = 15, AT_SAMPLES = 28, SAMPLE_SIZE = 16, IN_SAMPLE_CHANNEL = 3 };

enum { SCHEME_NONE, SCHEME_BASIS_LZ, SCHEME_ZSTD, SCHEME_ZLIB };
enum { MODEL_ETC1S = 163, MODEL_UASTC = 166, TRANSFER_LINEAR = 1, TRANSFER_SRGB = 2, FLAG_PREMULTIPLIED = 1 };
enum { ETC1S_GGG = 4, UASTC_RRRG = 5, UASTC_RG = 6 };

static sand_Status find_part(Bytes file, uint64_t offset, uint64_t size, const char *name, Bytes *part) {
    VALID(bytes_hold(file, offset, size), "it is cut short: its %s runs past the end", name);
    *part = (Bytes){file.data + offset, (size_t)size};
    return SAND_OK;
}

static sand_Status find_small_part(Bytes file, size_t entry, const char *name, Bytes *part) {
    return find_part(file, read_little_u32(file.data + entry), read_little_u32(file.data + entry + 4), name, part);
}

static sand_Status find_large_part(Bytes file, size_t entry, const char *name, Bytes *part) {
    return find_part(file, read_little_u64(file.data + entry), read_little_u64(file.data + entry + 8), name, part);
}

// -1 if there is no such sample.
static int sample_channel(Bytes descriptor, size_t sample) {
    const size_t offset = AT_SAMPLES + sample * SAMPLE_SIZE;
    return bytes_hold(descriptor, offset, SAMPLE_SIZE) ? descriptor.data[offset + IN_SAMPLE_CHANNEL] & 15 : -1;
}

// Basis Universal keeps a second channel in alpha, where the first cannot disturb it.
static sand_Status read_basis_format(Bytes descriptor, TextureFile *file) {
    const uint32_t model = descriptor.data[AT_MODEL];
    SUPPORTED(model == MODEL_ETC1S || model == MODEL_UASTC, "KTX2 colour model %u is not read", model);
    file->encoding = model == MODEL_ETC1S ? ENCODING_ETC1S : ENCODING_UASTC;
    if (model == MODEL_ETC1S ? sample_channel(descriptor, 1) == ETC1S_GGG
                             : sample_channel(descriptor, 0) == UASTC_RRRG) {
        memcpy(file->swizzle, "ra01", sizeof file->swizzle);
    } else if (model == MODEL_UASTC && sample_channel(descriptor, 0) == UASTC_RG) {
        memcpy(file->swizzle, "rg01", sizeof file->swizzle);
    }
    return SAND_OK;
}

static sand_Status read_format(Bytes bytes, TextureFile *file) {
    Bytes descriptor;
    TRY(find_small_part(bytes, AT_DESCRIPTOR, "format descriptor", &descriptor));
    VALID(descriptor.size >= AT_SAMPLES, "its format descriptor has only %zu bytes", descriptor.size);
    const uint32_t format = read_little_u32(bytes.data + AT_FORMAT);
    if (format == 0) {
        TRY(read_basis_format(descriptor, file));
    } else {
        SUPPORTED(sand_find_stored_format(REGISTRY_VULKAN, format, &file->stored), "Vulkan format %u is not read",
                  format);
        file->encoding = ENCODING_STORED;
    }
    const uint32_t transfer = file->stored.srgb ? TRANSFER_SRGB : descriptor.data[AT_TRANSFER];
    file->tagged = transfer == TRANSFER_LINEAR || transfer == TRANSFER_SRGB;
    file->color_space = transfer == TRANSFER_SRGB ? SAND_COLOR_SRGB : SAND_COLOR_LINEAR;
    file->premultiplied = descriptor.data[AT_FLAGS] & FLAG_PREMULTIPLIED;
    file->red_alone = file->stored.format == SAND_TEXTURE_BC4 || file->stored.format == SAND_TEXTURE_BC4_SIGNED ||
                      (file->stored.texels.bit_counts[0] > 0 && file->stored.texels.bit_counts[1] == 0);
    return SAND_OK;
}

static sand_Status read_scheme(Bytes bytes, TextureFile *file) {
    const uint32_t scheme = read_little_u32(bytes.data + AT_SCHEME);
    SUPPORTED(scheme <= SCHEME_ZLIB, "KTX2 supercompression scheme %u is not read", scheme);
    VALID((scheme == SCHEME_BASIS_LZ) == (file->encoding == ENCODING_ETC1S), "BasisLZ and ETC1S only go together");
    file->compression = scheme == SCHEME_ZSTD   ? COMPRESSION_ZSTD
                        : scheme == SCHEME_ZLIB ? COMPRESSION_ZLIB
                                                : COMPRESSION_NONE;
    return scheme == SCHEME_BASIS_LZ ? find_large_part(bytes, AT_GLOBAL_DATA, "codebook", &file->codebooks)
                                     : SAND_OK;
}

// It applies to the channels as the format defines them, which may be a swizzle already.
static sand_Status read_swizzle(Bytes value, TextureFile *file) {
    static const char names[] = "rgba01";
    char sources[] = "rgba01";
    memcpy(sources, file->swizzle, file->swizzle[0] ? 4 : 0);
    VALID(value.size >= 4, "its KTXswizzle is cut short");
    for (int channel = 0; channel < 4; channel++) {
        const char *name = memchr(names, value.data[channel], sizeof names - 1);
        VALID(name, "its KTXswizzle has a letter that is not one of %s", names);
        file->swizzle[channel] = sources[name - names];
    }
    // These change nothing, so blocks need not be decoded for them.
    const bool is_bc4 = file->stored.format == SAND_TEXTURE_BC4;
    const bool is_bc5 = file->stored.format == SAND_TEXTURE_BC5;
    if (strcmp(file->swizzle, "rgba") == 0 || (is_bc4 && strcmp(file->swizzle, "rrr1") == 0) ||
        (is_bc5 && strcmp(file->swizzle, "rg01") == 0)) {
        memset(file->swizzle, 0, sizeof file->swizzle);
    }
    file->red_alone = false;
    return SAND_OK;
}

static bool take_key(Bytes *entry, const char *key) {
    const size_t size = strlen(key) + 1;
    const bool found = entry->size >= size && memcmp(entry->data, key, size) == 0;
    *entry = bytes_from(*entry, found ? size : 0);
    return found;
}

static sand_Status read_metadata(Bytes bytes, TextureFile *file) {
    Bytes rest;
    TRY(find_small_part(bytes, AT_METADATA, "metadata", &rest));
    while (rest.size >= 4) {
        Bytes entry;
        TRY(find_part(rest, 4, read_little_u32(rest.data), "metadata", &entry));
        rest = bytes_from(rest, SDL_min(4 + (entry.size + 3) / 4 * 4, rest.size));
        if (take_key(&entry, "KTXswizzle")) {
            TRY(read_swizzle(entry, file));
        } else if (take_key(&entry, "KTXorientation")) {
            SUPPORTED(!bytes_start_with(entry, "l"), "rows that run from right to left are not read");
            file->upside_down = bytes_start_with(entry, "ru");
        }
    }
    return SAND_OK;
}

static sand_Status read_shape(Bytes bytes, TextureFile *file) {
    const uint32_t width = read_little_u32(bytes.data + AT_WIDTH);
    const uint32_t height = SDL_max(read_little_u32(bytes.data + AT_HEIGHT), 1);
    const uint32_t depth = SDL_max(read_little_u32(bytes.data + AT_DEPTH), 1);
    const uint32_t faces = read_little_u32(bytes.data + AT_FACES);
    const uint32_t mip_count = SDL_max(read_little_u32(bytes.data + AT_MIP_COUNT), 1);
    const uint64_t layers = (uint64_t)SDL_max(read_little_u32(bytes.data + AT_LAYERS), 1) * faces;
    VALID(faces == 1 || faces == 6, "it has %u faces", faces);
    TRY(sand_set_file_shape(file, width, height, depth, layers, mip_count));
    VALID(mip_count <= whole_mip_count(width | depth, height), "%u mips are too many for its size", mip_count);
    for (uint32_t level = 0; level < mip_count; level++) {
        file->listed_count += (uint32_t)layers * mip_side(depth, level);
    }
    return SAND_OK;
}

static sand_Status find_mip(Bytes bytes, uint32_t level, TextureFile *file) {
    const size_t entry = AT_MIPS + level * MIP_ENTRY_SIZE;
    VALID(bytes_hold(bytes, entry, MIP_ENTRY_SIZE), "it is cut short in its list of mips");
    FileMip *mip = &file->mips[level];
    TRY(find_large_part(bytes, entry, "data", &mip->bytes));
    if (file->encoding != ENCODING_ETC1S) {
        const uint64_t needed = (uint64_t)sand_file_mip_size(file, level) * file->picture_count;
        const uint64_t size = file->compression ? read_little_u64(bytes.data + entry + 16) : mip->bytes.size;
        VALID(size == needed, "it has %llu bytes, not %llu", (unsigned long long)size, (unsigned long long)needed);
        mip->inflated_size = (size_t)SDL_min(needed, SIZE_MAX);
    }
    return SAND_OK;
}

sand_Status sand_open_ktx2(Bytes bytes, TextureFile *file) {
    VALID(bytes.size >= AT_MIPS, "its KTX2 header is cut short");
    TRY(read_format(bytes, file));
    TRY(read_shape(bytes, file));
    TRY(read_scheme(bytes, file));
    TRY(read_metadata(bytes, file));
    uint64_t inflated = 0;
    for (uint32_t level = 0; level <= file->given_mips; level++) {
        TRY_IN(find_mip(bytes, level, file), "mip %u", level);
        inflated += file->mips[level].inflated_size;
    }
    AT_MOST(inflated, MAX_INFLATED_BYTES, "bytes once inflated");
    return SAND_OK;
}
