// The sheets that all impostors' maps share, so that however many there are, a GPU binds few textures.
#pragma once

#include "assets/assets.h"

enum { TILE_TEXELS = 128, TILE_MIPS = 3 };

// A texture of one tile, with no pixels yet.
Texture sand_tile_texture(sand_ColorSpace color_space);

// Copies such a texture into a sheet, and points `map` at it.
sand_Status sand_tile_add(Assets *assets, const Texture *source, TilePlace *place, sand_Map *map);
void sand_tile_remove(Assets *assets, TilePlace place);
