// Radiance squeezed into 0 to 1, much as a tone mapper would, so that in a mean the bright does not drown the rest.
#ifndef SANDTABLE_SHADING_COMPRESSION_H
#define SANDTABLE_SHADING_COMPRESSION_H

#include <sandtable/lanes.h>

// Within these, the round trip loses nothing that shows.
FN real usable_exposure(float exposure) {
    return clamp(exposure, 1e-6f, 1e6f);
}

FN real3 compress_radiance(real3 color, float exposure) {
    real gain = usable_exposure(exposure);
    return scale3(color, gain / (1.0f + gain * max(max(color.x, color.y), color.z)));
}

FN real3 expand_radiance(real3 color, float exposure) {
    return scale3(color,
                  1.0f / (usable_exposure(exposure) * max(1.0f - max(max(color.x, color.y), color.z), 1e-5f)));
}

#endif
