#include "assets/impostors/tiles.h"

#include "assets/ownership.h"
#include "assets/textures/mips.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

static Texture sheet_texture(sand_ColorSpace color_space, uint32_t across) {
    Texture texture = {.color_space = color_space, .wrap_u = SAND_WRAP_CLAMP, .wrap_v = SAND_WRAP_CLAMP};
    sand_mips_lay_out(&texture, across * TILE_TEXELS, across * TILE_TEXELS, true);
    texture.mip_count = TILE_MIPS; // Any coarser, and a tile's views would run together.
    texture.size = texture.mips[TILE_MIPS].offset;
    return texture;
}

Texture sand_tile_texture(sand_ColorSpace color_space) {
    return sheet_texture(color_space, 1);
}

// Each new sheet is larger than the last, as a back end copies a whole sheet when a tile is added.
static sand_Status find_room(Assets *assets, sand_ColorSpace color_space, uint32_t *index) {
    uint32_t across = 2;
    uint32_t unused = (uint32_t)assets->tile_sheets.count;
    for (*index = 0; *index < assets->tile_sheets.count; ++*index) {
        const TileSheet *sheet = &assets->tile_sheets.items[*index];
        if (sheet->tile_count == 0) {
            unused = *index;
        } else if (assets->textures.items[sheet->texture.index].color_space == color_space) {
            if (sheet->tile_count < sheet->across * sheet->across) {
                return SAND_OK;
            }
            across = SDL_clamp(2 * sheet->across, across, MAX_TILES_ACROSS);
        }
    }
    *index = unused;
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &assets->tile_sheets, SDL_max(assets->tile_sheets.count, unused + 1)));
    TileSheet *sheet = &assets->tile_sheets.items[unused];
    TRY(sand_texture_admit(assets, sheet_texture(color_space, across), &sheet->texture));
    const Texture *texture = &assets->textures.items[sheet->texture.index];
    memset(texture->pixels, 0, texture->size);
    sheet->across = across;
    return SAND_OK;
}

static void copy_tile(const Assets *assets, TilePlace place, const Texture *tile, bool into_sheet) {
    const TileSheet *sheet = &assets->tile_sheets.items[place.sheet];
    const Texture *texture = &assets->textures.items[sheet->texture.index];
    const size_t column = place.tile % sheet->across;
    const size_t row = place.tile / sheet->across;
    for (uint32_t i = 0; i < TILE_MIPS; i++) {
        const size_t size = tile->mips[i].width;
        for (size_t y = 0; y < size; y++) {
            const size_t first = (row * size + y) * texture->mips[i].width + column * size;
            uint8_t *in_sheet = texture->pixels + texture->mips[i].offset + 4 * first;
            uint8_t *in_tile = tile->pixels + tile->mips[i].offset + 4 * y * size;
            memcpy(into_sheet ? in_sheet : in_tile, into_sheet ? in_tile : in_sheet, 4 * size);
        }
    }
}

sand_Status sand_tile_add(Assets *assets, const Texture *source, TilePlace *place) {
    TRY(find_room(assets, source->color_space, &place->sheet));
    TileSheet *sheet = &assets->tile_sheets.items[place->sheet];
    place->tile = 0;
    while (sheet->taken[place->tile]) {
        place->tile++;
    }
    sheet->taken[place->tile] = true;
    sheet->tile_count++;
    copy_tile(assets, *place, source, true);
    assets->textures.items[sheet->texture.index].serial = ++assets->revision;
    return SAND_OK;
}

void sand_tile_read(const Assets *assets, TilePlace place, Texture *tile) {
    tile->color_space = assets->textures.items[assets->tile_sheets.items[place.sheet].texture.index].color_space;
    copy_tile(assets, place, tile, false);
}

sand_Map sand_tile_map(const Assets *assets, TilePlace place) {
    const TileSheet *sheet = &assets->tile_sheets.items[place.sheet];
    const uint32_t column = place.tile % sheet->across;
    const uint32_t row = place.tile / sheet->across;
    const float scale = 1.0f / (float)sheet->across;
    return (sand_Map){sheet->texture, .scale = {scale, scale},
                      .offset = {(float)column * scale, (float)row * scale}};
}

void sand_tile_remove(Assets *assets, TilePlace place) {
    TileSheet *sheet = &assets->tile_sheets.items[place.sheet];
    sheet->taken[place.tile] = false;
    if (--sheet->tile_count == 0) {
        sand_assets_destroy_texture(assets, sheet->texture);
    }
}
