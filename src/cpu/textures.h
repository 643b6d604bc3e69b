// Textures laid out for the CPU's sampler.
#pragma once

#include "assets/assets.h"

// Each mip has a border of one texel, filled as the texture wraps, so that a bilinear read is two 8-byte loads.
// Sizes leave the border out. Offsets, to the border's corner, are in bytes.
typedef struct CpuMips {
    float widths[16], heights[16];
    int32_t offsets[16];
} CpuMips;

_Static_assert(MAX_MIPS <= 16, "lanes_look_up() reads these tables");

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
    CpuMips mips;
    ARRAY(uint8_t) texels;
} CpuTexture;

// Makes `texture` match `source`, which may be a free slot. After a failure it is empty.
sand_Status sand_cpu_texture_update(CpuTexture *texture, const Texture *source, Memory *memory);
void sand_cpu_texture_free(CpuTexture *texture, Memory *memory);
