// Generating a mesh's levels of detail.
#pragma once

#include "assets/meshes/layout.h"

// Adds coarser levels to a layout whose only level so far is `full`.
sand_Status sand_lod_generate(Layout *layout, const Assets *assets, const Draft *full);
