// Textures laid out for the CPU's sampler.
#pragma once

#include "assets/assets.h"

// Each mip has a border of one texel, filled as the texture wraps, so that a bilinear read is two 8-byte loads.
typedef struct CpuMip {
    word4 size_offset_pitch; // The size leaves the border out. The offset, to the border's corner, is in bytes.
} CpuMip;

typedef struct CpuTexture {
    uint64_t serial;
    bool roots;     // Red, green and blue are square roots of linear values: see unit_to_root_byte().
    bool has_alpha; // False when every texel is opaque.
    CpuMip mips[MAX_MIPS];
    ARRAY(uint8_t) texels;
} CpuTexture;

// Makes `texture` match `source`, which may be a free slot. After a failure it is empty.
sand_Status sand_cpu_texture_update(CpuTexture *texture, const Texture *source, Memory *memory);
void sand_cpu_texture_free(CpuTexture *texture, Memory *memory);
