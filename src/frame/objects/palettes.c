#include "base/color.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/look.h>

static Vec3 from_hex(uint32_t rgb) {
    return (Vec3){srgb_to_linear((float)(rgb >> 16) / 255.0f), srgb_to_linear((float)(rgb >> 8 & 255) / 255.0f),
                  srgb_to_linear((float)(rgb & 255) / 255.0f)};
}

// Past the chosen colours come darker and paler rounds of the same.
static void fill_players(sand_Palette *palette, const uint32_t *colors, size_t count) {
    static const Vec4 rounds[] = {{0, 0, 0, 0}, {0, 0, 0, 0.72f}, {1, 1, 1, 0.4f}, {0.12f, 0.12f, 0.12f, 0.65f}};
    for (size_t player = 0; player < SAND_MAX_PLAYERS; player++) {
        const Vec4 towards = rounds[player / count];
        palette->players[player] = vec3_mix(from_hex(colors[player % count]), vec4_xyz(towards), towards.w);
    }
}

sand_Palette sand_preset_palette(sand_PalettePreset preset) {
    static const uint32_t usual[] = {0x2466e8, 0xdd2a22, 0xf2c418, 0x23a83c, 0x8f3fd6, 0xf5801a,
                                     0x1cc4cc, 0xf06eb4, 0xe6e6e6, 0x8a5a2b, 0xa6dc2a, 0x44484f};
    // Okabe and Ito's Color Universal Design set, with white for their black, which fog would swallow.
    static const uint32_t universal[] = {0x0072b2, 0xd55e00, 0xf0e442, 0x009e73,
                                         0x56b4e9, 0xe69f00, 0xcc79a7, 0xf0f0f0};
    sand_Palette palette = {.by_relation = preset == SAND_PALETTE_FRIEND_OR_FOE ||
                                           preset == SAND_PALETTE_COLOR_BLIND_FRIEND_OR_FOE};
    if (preset == SAND_PALETTE_COLOR_BLIND || preset == SAND_PALETTE_COLOR_BLIND_FRIEND_OR_FOE) {
        fill_players(&palette, universal, SDL_arraysize(universal));
        palette.own = palette.players[4];
        palette.ally = palette.players[2];
        palette.enemy = palette.players[1];
    } else {
        fill_players(&palette, usual, SDL_arraysize(usual));
        palette.own = from_hex(0x3fd64a);
        palette.ally = from_hex(0x3fa4f0);
        palette.enemy = from_hex(0xe8382c);
    }
    return palette;
}
