// The host's panels and text, as sprites.
#pragma once

#include "frame/overlay/sprites.h"

sand_Status sand_check_labels(const sand_Overlay *overlay);

// Appends to `sprites`.
sand_Status sand_labels_build(const sand_Overlay *overlay, const Pen *pen, Memory *memory, Sprites *sprites);
