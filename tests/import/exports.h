// One model as each of the older formats holds it: a quad that stands on the origin, 2 m along X and 1 m up, and
// faces +Z. Its u is x / 2, and its map, "Wall Paint.png", is upright on it. XML and FBX here use ' for ".
#pragma once

#include "base/input.h"

extern const char OBJ_QUAD[], MTL_QUAD[];

// These have Z up, and are in centimetres. A clip takes the quad 3 m up in 2 seconds.
extern const char COLLADA_QUAD[], FBX_QUAD[];

// COLLADA_QUAD with all four corners bound to one joint, and no bind shape. In the pool.
const char *skinned_collada_quad(void);

// `text`, with the first `old` in it replaced. In the pool.
const char *edited(const char *text, const char *old, const char *new);

// In the pool.
Bytes with_double_quotes(const char *text);

// FBX_QUAD's quad, as Assimp's own exporter writes it. In the pool.
Bytes write_binary_fbx(void);
