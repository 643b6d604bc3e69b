// What a handle names when it does not have its asset. A height map has no stand-in.
#pragma once

#include "assets/loading/request.h"

// For an asset that is on its way, something that draws no eye; for one that is `missing`, magenta.
sand_Status sand_make_stand_in(Assets *assets, CookedKind kind, bool missing, AssetHandle *handle);
