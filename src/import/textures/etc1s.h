// Basis Universal's ETC1S, in the BasisLZ bitstream that the KTX 2.0 specification defines.
#pragma once

#include "import/arena.h"
#include "import/textures/texture_file.h"

typedef struct Etc1s Etc1s;

// Reads the codebooks that all mips share. The decoder lies in the arena, and keeps `file`.
sand_Status sand_start_etc1s(const TextureFile *file, Arena *arena, Etc1s **result);

// To 8-bit RGBA.
sand_Status sand_decode_etc1s(Etc1s *decoder, uint32_t level, uint8_t *texels);
