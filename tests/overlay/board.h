// A dark board of 128 by 96 m, seen from above at a pixel to a metre, with colours that a test can tell apart.
#pragma once

#include "sight/game.h"

// Sets of the channels that are bright in a colour. The palette has green, blue and red for own, ally and enemy,
// and magenta, cyan and yellow for players 0, 1 and 2. Players 0 and 2 are friends.
typedef enum Hue { DARK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE } Hue;

typedef struct Board {
    Game game;
    Rig *rig;
    sand_Mesh box; // Unlit, in a grey that counts as DARK.
} Board;

// Player 0 sees all of it, and icons are off.
Board board_start(Rig *rig);

// A cube of 16 m that stands on the ground.
sand_Object board_piece(const Board *board, uint64_t id, sand_Kind kind, int32_t player, float x, float z);

// Commits the sight grid with these objects, at time 0, and draws them.
Image board_show(const Board *board, const sand_Object *objects, uint32_t count);

Hue hue_at(Image image, uint32_t x, uint32_t y);

// All pixels of one hue: their number, their mean, and the pixel edges round them.
typedef struct Patch {
    uint32_t count;
    uint32_t left, top, right, bottom;
    Vec2 center;
} Patch;

Patch find_patch(Image image, Hue hue);

#define assert_near(actual, expected, tolerance) assert_float_equal((float)(actual), (float)(expected), tolerance)
