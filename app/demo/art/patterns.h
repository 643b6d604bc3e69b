// The few grey textures that all models share.
#pragma once

#include <sandtable/sandtable.h>

typedef enum Pattern {
    PATTERN_RAMP, // From 0 at u = 0.25 to 1 at u = 0.75, so that a vertex can set its share of team colour or glow.
    PATTERN_PANELS,
    PATTERN_STRATA,
    PATTERN_COUNT
} Pattern;

#define PATTERN_METRES 5.0f // Across one repeat.

bool create_pattern(sand_Renderer *renderer, Pattern pattern, sand_Texture *texture);
