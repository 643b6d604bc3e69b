// The scene's cameras, and its lights under KHR_lights_punctual.
#pragma once

#include "import/gltf/skeleton.h"

// Once the skeleton is started. Each follows its node's joint, if the model has joints.
sand_Status sand_gltf_fittings(const Rigger *rigger);
