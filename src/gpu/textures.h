// Putting a texture on the device: as it is kept if the device takes that, and otherwise decoded.
#pragma once

#include "assets/assets.h"
#include "gpu/staging.h"

// `image` starts empty.
sand_Status sand_upload_texture(Staging *staging, Memory *memory, const Texture *texture, Image *image);
