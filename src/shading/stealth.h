// Stealth: leaving out some of an instance's pixels. Rasterisers use it, so it needs no Scene.
#ifndef SANDTABLE_SHADING_STEALTH_H
#define SANDTABLE_SHADING_STEALTH_H

#include "shading/records.h"

#include <sandtable/lanes.h>

// An ordered dither, by Bayer's 4x4 matrix.
FN mask survives_stealth(whole x, whole y, int stealth) {
    whole diagonal = x ^ y;
    whole rank = (diagonal & 1) << 3 | (y & 1) << 2 | (diagonal & 2) | (y & 2) >> 1;
    return rank * 16 + 8 > stealth;
}

#endif
