// Changing what a handle names. The back ends see a new serial, as they would in a slot that was used again.
#pragma once

#include "assets/cooked/cooked.h"

// Any of the public handle types.
typedef union AssetHandle {
    struct {
        uint32_t index, generation;
    };
    sand_Texture texture;
    sand_Material material;
    sand_Mesh mesh;
    sand_EnvironmentMap environment_map;
} AssetHandle;

// For a texture, a mesh or an environment map. `kept` gets the content of `fresh`, which is destroyed even if this
// fails. Both are live, and nothing uses `fresh`.
sand_Status sand_assets_replace(Assets *assets, CookedKind kind, AssetHandle kept, AssetHandle fresh);
