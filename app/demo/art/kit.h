// Building a mesh from a blueprint, with its levels of detail and its shading painted in.
#pragma once

#include "demo/art/paints.h"

bool build_figure(Stage *stage, const Paints *paints, const Blueprint *blueprint, Figure *figure);
