// Keeping a masked material's coverage through its mips. Averaging pulls alpha towards its mean, so under one
// cutoff distant leaves would wither or clot. Castaño ("Computing Alpha Mipmaps", 2010) scales each mip's alpha;
// moving the cutoff instead lets materials with different cutoffs share a texture.
#pragma once

#include "assets/assets.h"

// For a material whose alpha is the texture's times `opacity`.
Cutout sand_cutout_fit(const Texture *texture, float opacity, float cutoff);

// The cutoff under which level 0 covers this share of the texture.
float sand_cutoff_covering(const Texture *texture, float share);
