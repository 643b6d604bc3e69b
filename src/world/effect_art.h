// The generated art that lets effects do without assets.
#pragma once

#include "assets/assets.h"

// One texture with all the flipbooks of sand_preset_flipbook().
sand_Status sand_create_flipbooks(Assets *assets, sand_Texture *texture);

// A broken piece of something, 1 m across.
sand_Status sand_create_shard(Assets *assets, sand_Mesh *mesh);
