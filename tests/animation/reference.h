// A direct evaluation of a well-formed GLB file by the formulas of the glTF 2.0 specification, in doubles. It
// shares no code with the library.
#pragma once

#include "support/shapes.h"

#include <jansson.h>

typedef struct Reference {
    json_t *json;
    const uint8_t *binary;
} Reference;

Reference reference_open(const char *path);
void reference_close(Reference *reference);

// All triangles, with corners of their own, at `time` in an animation; or at rest, for -1. It has only positions.
Shape reference_pose(const Reference *reference, int32_t animation, double time);
