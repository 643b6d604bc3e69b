#include "import/textures/texel_layout.h"

#include <SDL3/SDL_stdinc.h>

typedef struct Codes {
    uint32_t dxgi, dxgi_srgb, dxgi_typeless;
    uint32_t vulkan, vulkan_srgb;
    uint32_t direct3d_9, direct3d_9_alias;
} Codes;

static const struct {
    sand_TextureFormat format;
    Codes codes;
} BLOCK_FORMATS[] = {
    {SAND_TEXTURE_BC1, {71, 72, 70, 133, 134, FOUR_CC('D', 'X', 'T', '1'), 0}},
    {SAND_TEXTURE_BC1_OPAQUE, {0, 0, 0, 131, 132, 0, 0}},
    {SAND_TEXTURE_BC2, {74, 75, 73, 135, 136, FOUR_CC('D', 'X', 'T', '3'), FOUR_CC('D', 'X', 'T', '2')}},
    {SAND_TEXTURE_BC3, {77, 78, 76, 137, 138, FOUR_CC('D', 'X', 'T', '5'), FOUR_CC('D', 'X', 'T', '4')}},
    {SAND_TEXTURE_BC3, {0, 0, 0, 0, 0, FOUR_CC('R', 'X', 'G', 'B'), 0}},
    {SAND_TEXTURE_BC4, {80, 0, 79, 139, 0, FOUR_CC('A', 'T', 'I', '1'), FOUR_CC('B', 'C', '4', 'U')}},
    {SAND_TEXTURE_BC4_SIGNED, {81, 0, 0, 140, 0, FOUR_CC('B', 'C', '4', 'S'), 0}},
    {SAND_TEXTURE_BC5, {83, 0, 82, 141, 0, FOUR_CC('A', 'T', 'I', '2'), FOUR_CC('B', 'C', '5', 'U')}},
    {SAND_TEXTURE_BC5_SIGNED, {84, 0, 0, 142, 0, FOUR_CC('B', 'C', '5', 'S'), 0}},
    {SAND_TEXTURE_BC6H, {95, 0, 94, 143, 0, 0, 0}},
    {SAND_TEXTURE_BC6H_SIGNED, {96, 0, 0, 144, 0, 0, 0}},
    {SAND_TEXTURE_BC7, {98, 99, 97, 145, 146, 0, 0}},
};

static const struct {
    const char *channels; // Each with its bit count, from the lowest bit up. x is none of the four.
    Number number;
    Codes codes;
} TEXEL_FORMATS[] = {
    {"r8", NUMBER_UNSIGNED, {.dxgi = 61, .dxgi_typeless = 60, .vulkan = 9, .vulkan_srgb = 15}},
    {"a8", NUMBER_UNSIGNED, {.dxgi = 65, .vulkan = 1000470001}},
    {"r8g8", NUMBER_UNSIGNED, {.dxgi = 49, .dxgi_typeless = 48, .vulkan = 16, .vulkan_srgb = 22}},
    {"r8g8b8", NUMBER_UNSIGNED, {.vulkan = 23, .vulkan_srgb = 29}},
    {"b8g8r8", NUMBER_UNSIGNED, {.vulkan = 30, .vulkan_srgb = 36}},
    {"r8g8b8a8",
     NUMBER_UNSIGNED,
     {.dxgi = 28, .dxgi_srgb = 29, .dxgi_typeless = 27, .vulkan = 37, .vulkan_srgb = 43}},
    {"r8g8b8a8", NUMBER_UNSIGNED, {.vulkan = 51, .vulkan_srgb = 57}},
    {"b8g8r8a8",
     NUMBER_UNSIGNED,
     {.dxgi = 87, .dxgi_srgb = 91, .dxgi_typeless = 90, .vulkan = 44, .vulkan_srgb = 50}},
    {"b8g8r8x8", NUMBER_UNSIGNED, {.dxgi = 88, .dxgi_srgb = 93, .dxgi_typeless = 92}},
    {"a4b4g4r4", NUMBER_UNSIGNED, {.dxgi = 191, .vulkan = 2}},
    {"a4r4g4b4", NUMBER_UNSIGNED, {.vulkan = 3}},
    {"b4g4r4a4", NUMBER_UNSIGNED, {.dxgi = 115, .vulkan = 1000340000}},
    {"b5g6r5", NUMBER_UNSIGNED, {.dxgi = 85, .vulkan = 4}},
    {"r5g6b5", NUMBER_UNSIGNED, {.vulkan = 5}},
    {"a1b5g5r5", NUMBER_UNSIGNED, {.vulkan = 6}},
    {"a1r5g5b5", NUMBER_UNSIGNED, {.vulkan = 7}},
    {"b5g5r5a1", NUMBER_UNSIGNED, {.dxgi = 86, .vulkan = 8}},
    {"b10g10r10a2", NUMBER_UNSIGNED, {.vulkan = 58}},
    {"r10g10b10a2", NUMBER_UNSIGNED, {.dxgi = 24, .vulkan = 64}},
    {"r16", NUMBER_UNSIGNED, {.dxgi = 56, .vulkan = 70}},
    {"r16g16", NUMBER_UNSIGNED, {.dxgi = 35, .vulkan = 77}},
    {"r16g16b16", NUMBER_UNSIGNED, {.vulkan = 84}},
    {"r16g16b16a16", NUMBER_UNSIGNED, {.dxgi = 11, .vulkan = 91, .direct3d_9 = 36}},
    {"r8", NUMBER_SIGNED, {.dxgi = 63, .vulkan = 10}},
    {"r8g8", NUMBER_SIGNED, {.dxgi = 51, .vulkan = 17}},
    {"r8g8b8", NUMBER_SIGNED, {.vulkan = 24}},
    {"r8g8b8a8", NUMBER_SIGNED, {.dxgi = 31, .vulkan = 38}},
    {"r16", NUMBER_SIGNED, {.dxgi = 58, .vulkan = 71}},
    {"r16g16", NUMBER_SIGNED, {.dxgi = 37, .vulkan = 78}},
    {"r16g16b16a16", NUMBER_SIGNED, {.dxgi = 13, .vulkan = 92, .direct3d_9 = 110}},
    {"r11g11b10", NUMBER_FLOAT, {.dxgi = 26, .vulkan = 122}},
    {"r16", NUMBER_FLOAT, {.dxgi = 54, .vulkan = 76, .direct3d_9 = 111}},
    {"r16g16", NUMBER_FLOAT, {.dxgi = 34, .vulkan = 83, .direct3d_9 = 112}},
    {"r16g16b16", NUMBER_FLOAT, {.vulkan = 90}},
    {"r16g16b16a16", NUMBER_FLOAT, {.dxgi = 10, .vulkan = 97, .direct3d_9 = 113}},
    {"r32", NUMBER_FLOAT, {.dxgi = 41, .vulkan = 100, .direct3d_9 = 114}},
    {"r32g32", NUMBER_FLOAT, {.dxgi = 16, .vulkan = 103, .direct3d_9 = 115}},
    {"r32g32b32", NUMBER_FLOAT, {.dxgi = 6, .vulkan = 106}},
    {"r32g32b32a32", NUMBER_FLOAT, {.dxgi = 2, .vulkan = 109, .direct3d_9 = 116}},
    {"r9g9b9x5", NUMBER_SHARED_EXPONENT, {.dxgi = 67, .vulkan = 123}},
};

static bool is_named(const Codes *codes, Registry registry, uint32_t code, bool *srgb) {
    if (registry == REGISTRY_DIRECT3D_9) {
        *srgb = false;
        return code == codes->direct3d_9 || code == codes->direct3d_9_alias;
    }
    *srgb = code == (registry == REGISTRY_DXGI ? codes->dxgi_srgb : codes->vulkan_srgb);
    return *srgb || (registry == REGISTRY_DXGI ? code == codes->dxgi || code == codes->dxgi_typeless
                                               : code == codes->vulkan);
}

static TexelLayout lay_out(Number number, const char *channels) {
    static const char names[] = "rgba";
    TexelLayout layout = {.number = number};
    uint32_t bit = 0;
    for (char *next; *channels; channels = next) {
        const char *name = SDL_strchr(names, *channels);
        const uint32_t count = (uint32_t)SDL_strtoul(channels + 1, &next, 10);
        if (name) {
            layout.first_bits[name - names] = (uint8_t)bit;
            layout.bit_counts[name - names] = (uint8_t)count;
        }
        bit += count;
    }
    layout.size = (uint8_t)(bit / 8);
    return layout;
}

bool sand_find_stored_format(Registry registry, uint32_t code, StoredFormat *format) {
    for (size_t i = 0; i < SDL_arraysize(BLOCK_FORMATS) && code != 0; i++) {
        if (is_named(&BLOCK_FORMATS[i].codes, registry, code, &format->srgb)) {
            format->format = BLOCK_FORMATS[i].format;
            return true;
        }
    }
    for (size_t i = 0; i < SDL_arraysize(TEXEL_FORMATS) && code != 0; i++) {
        if (is_named(&TEXEL_FORMATS[i].codes, registry, code, &format->srgb)) {
            format->texels = lay_out(TEXEL_FORMATS[i].number, TEXEL_FORMATS[i].channels);
            format->format = format->texels.number >= NUMBER_FLOAT ? SAND_TEXTURE_RGBA16F : SAND_TEXTURE_RGBA8;
            return true;
        }
    }
    return false;
}
