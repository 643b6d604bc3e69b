// The labels' font. A glyph is lines on a grid, on which capitals reach from row 0 down to row 6, small letters
// from row 2, and tails to row 8.
#pragma once

#include <stdint.h>

// Each pair of digits is a column and a row that the pen moves to, and a space lifts it.
const char *sand_glyph(uint32_t code_point);
