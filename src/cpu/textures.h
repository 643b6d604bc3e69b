// Textures laid out for the CPU's sampler.
#pragma once

#include "assets/assets.h"

// Each mip has a border of one texel, filled as the texture wraps, so that a bilinear read is two 8-byte loads.
typedef struct CpuMip {
    word4 size_offset_pitch; // The size leaves the border out. The offset, to the border's corner, is in bytes.
} CpuMip;

typedef enum TexelCoding {
    CODING_BYTES,
    CODING_ROOTS, // Red, green and blue are square roots of linear values: see unit_to_root_byte().
    CODING_FLOATS // Twice the size, so offsets double. A channel is the 16 bits of a float that follow its sign.
} TexelCoding;

enum { SHORT_FLOAT_SHIFT = 15 };

typedef struct CpuTexture {
    uint64_t serial;
    TexelCoding coding;
    bool has_alpha; // False when every texel is opaque.
    CpuMip mips[MAX_MIPS];
    ARRAY(uint8_t) texels;
} CpuTexture;

// Makes `texture` match `source`, which may be a free slot. After a failure it is empty.
sand_Status sand_cpu_texture_update(CpuTexture *texture, const Texture *source, Memory *memory);
void sand_cpu_texture_free(CpuTexture *texture, Memory *memory);
