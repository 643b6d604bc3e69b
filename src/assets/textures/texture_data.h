// A texture's texels: keeping what a host gives, and reading it back.
#pragma once

#include "assets/assets.h"
#include "assets/textures/formats.h"

// Of the full size and the given mips.
size_t sand_texture_desc_size(const sand_TextureDesc *desc);

// Sets the colour space, the mips and the data, from a valid description.
sand_Status sand_texture_store(Texture *texture, Memory *memory, const sand_TextureDesc *desc);
void sand_texture_free_data(Texture *texture, Memory *memory);

// Makes sure of `pixels`, for code that reads texels on the host.
sand_Status sand_texture_unpack(Texture *texture, Memory *memory);

// The same for some of a material's maps: bit (1 << SAND_MAP_) for each.
sand_Status sand_material_unpack(const Assets *assets, uint32_t material, uint32_t maps);

// What would make the same texture. Its pixels are the texture's own.
sand_TextureDesc sand_texture_describe(const Texture *texture);

// As it is kept.
MipView sand_texture_mip(const Texture *texture, uint32_t level);

// For a back end: a mip in decoded_format(), as a GPU would read it. It may lie in `scratch`, until the next call.
typedef ARRAY(uint8_t) MipScratch;
sand_Status sand_texture_decoded_mip(const Texture *texture, uint32_t level, Memory *memory, MipScratch *scratch,
                                     MipView *mip);
