// A texture's chain of mips.
#pragma once

#include "assets/assets.h"

// Sets `mips`, `mip_count` and `size`.
void sand_mips_lay_out(Texture *texture, uint32_t width, uint32_t height, bool whole_chain);

// Fills each mip after the first from the one before.
void sand_mips_generate(Texture *texture);
