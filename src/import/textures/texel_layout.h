// The formats that DDS and KTX2 files name, and reading those that have no blocks.
#pragma once

#include "assets/textures/formats.h"

typedef enum Number {
    NUMBER_UNSIGNED,       // 0 to 1.
    NUMBER_SIGNED,         // -1 to 1.
    NUMBER_FLOAT,          // Of 16 or 32 bits, or of 10 or 11 with no sign.
    NUMBER_SHARED_EXPONENT // It lies in the top 5 of 32 bits.
} Number;

typedef struct TexelLayout {
    Number number;
    uint8_t size;                         // In bytes.
    uint8_t first_bits[4], bit_counts[4]; // Of red, green, blue and alpha. One that is missing has no bits.
} TexelLayout;

typedef struct StoredFormat {
    sand_TextureFormat format; // A BC format, or what `texels` become: RGBA8 or RGBA16F.
    TexelLayout texels;
    bool srgb; // Its name says so.
} StoredFormat;

// Who gave a format its number. Direct3D 9's may be four characters.
typedef enum Registry { REGISTRY_DXGI, REGISTRY_DIRECT3D_9, REGISTRY_VULKAN } Registry;

#define FOUR_CC(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

bool sand_find_stored_format(Registry registry, uint32_t code, StoredFormat *format);

// Red alone becomes grey. Any other missing channel is 0, or for alpha 1.
void sand_read_texels(const TexelLayout *layout, const uint8_t *stored, size_t count, uint8_t *texels);
