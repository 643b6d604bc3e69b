// The sheets that all impostors' maps share, so that however many there are, a GPU binds few textures.
#pragma once

#include "assets/assets.h"

enum { TILE_TEXELS = 128, TILE_MIPS = 3 };

// A texture of one tile, with no pixels yet.
Texture sand_tile_texture(sand_ColorSpace color_space);

// Copies such a texture into a sheet, or back.
sand_Status sand_tile_add(Assets *assets, const Texture *source, TilePlace *place);
void sand_tile_read(const Assets *assets, TilePlace place, Texture *tile);
void sand_tile_remove(Assets *assets, TilePlace place);

// What a material reads the tile by.
sand_Map sand_tile_map(const Assets *assets, TilePlace place);
