// A texture file of any kind. Opening one reads only headers, and checks every size; decoding fills the texels.
#pragma once

#include "base/input.h"
#include "import/textures/texel_layout.h"

#include <sandtable/texture_files.h>

// docs/textures.md states these limits.
enum { MAX_FILE_MIPS = 15, MAX_FILE_PICTURES = 1 << 16 }; // Pictures are layers times faces times slices.
#define MAX_INFLATED_BYTES (1u << 31)                     // Of all mips.

typedef enum Encoding {
    ENCODING_IMAGE,  // See image.h.
    ENCODING_STORED, // See TextureFile.stored.
    ENCODING_UASTC,
    ENCODING_ETC1S
} Encoding;

typedef enum Compression { COMPRESSION_NONE, COMPRESSION_ZSTD, COMPRESSION_ZLIB } Compression;

// Once inflated, it starts with the mip of the file's first picture.
typedef struct FileMip {
    Bytes bytes;
    size_t inflated_size;
} FileMip;

// It points into the file's bytes.
typedef struct TextureFile {
    // What decoding gives, as in sand_TextureDesc.
    uint32_t width, height, given_mips;
    sand_TextureFormat format;
    size_t size;
    bool tagged; // The file says what its colour space is.
    sand_ColorSpace color_space;
    bool red_alone; // It decodes to grey, but the file's kind would show it as red.

    Encoding encoding;
    StoredFormat stored;
    Compression compression;
    FileMip mips[MAX_FILE_MIPS];
    Bytes codebooks;                      // For ETC1S: KTX2's global data,
    uint32_t picture_count, listed_count; // which lists each mip of each picture.

    // What remains to be undone, in this order.
    char swizzle[5]; // Where each channel comes from: one of "rgba01". Empty for "rgba".
    bool premultiplied, upside_down;
} TextureFile;

// Tells the kind by content: DDS, KTX2, PNG, JPEG or WebP.
sand_Status sand_open_texture_file(Bytes bytes, TextureFile *file);

// Fills `file->size` bytes. Any thread may call it; like the image libraries, it takes what it needs meanwhile from
// the C heap.
sand_Status sand_decode_texture_file(const TextureFile *file, uint8_t *pixels);

// Sets what the file decides. The description's colour space stays, unless the file is tagged.
void sand_describe_texture_file(const TextureFile *file, const uint8_t *pixels, sand_TextureDesc *desc);

static inline sand_TextureInfo texture_file_info(const TextureFile *file, sand_ColorSpace color_space) {
    return (sand_TextureInfo){file->width, file->height, file->given_mips, file->format, color_space, file->size};
}

// In load.c. Refuses a texture, at `offset` in a large file, if its start shows that it is past a limit. Any other
// fault is left to reading it whole. Of the result, only the width and the height may be used; they may be 0.
sand_Status sand_preview_texture(const char *path, uint64_t offset, TextureFile *file);

// For the parsers, which start from a zeroed file.
sand_Status sand_open_dds(Bytes bytes, TextureFile *file);
sand_Status sand_open_ktx2(Bytes bytes, TextureFile *file);

// Checks the limits, once `stored.format` is set. A volume's mips blend its slices, so it keeps none.
sand_Status sand_set_file_shape(TextureFile *file, uint32_t width, uint32_t height, uint32_t depth, uint64_t layers,
                                uint32_t mip_count);

// Of one picture's mip, as it is stored but not compressed. Not for ETC1S.
size_t sand_file_mip_size(const TextureFile *file, uint32_t level);
