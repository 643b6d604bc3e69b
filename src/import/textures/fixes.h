// Undoing a file's swizzle, premultiplied alpha and upside-down rows.
#pragma once

#include "import/textures/texture_file.h"

// In place. It does nothing for a file that has none of them.
void sand_fix_mip(const TextureFile *file, uint32_t width, uint32_t height, uint8_t *texels);
