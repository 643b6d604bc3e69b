// A rig with a battlefield and the host's side of its sight grid.
#pragma once

#include "support/rig.h"

#define EVERYONE UINT32_MAX
#define PLAYER(number) (1u << (number))

typedef struct Game {
    Rig *rig;
    sand_Battlefield field;
    uint32_t *visible, *explored; // Blank at first.
} Game;

// The viewer is player 0.
Game game_start(Rig *rig, sand_Battlefield field);

// A board is dark, and seen from above at a pixel to a metre. Its cells are 4 m wide, and it fills the picture.
enum { BOARD_WIDTH = 64, BOARD_DEPTH = 48 };
sand_Battlefield board_field(void);
Game game_start_board(Rig *rig, sand_Battlefield field);

static inline size_t game_cell_count(const Game *game) {
    return (size_t)game->field.columns * game->field.rows;
}

// Adds the cells whose centres lie between two corners to what `players` see and have explored.
void game_see(Game *game, uint32_t players, Vec2 min, Vec2 max);
void game_see_all(Game *game, uint32_t players);
void game_blind(Game *game, uint32_t players);

sand_Sight game_sight(const Game *game);
sand_Snapshot snapshot_of(double time, const sand_Object *objects, uint32_t count, const sand_Sight *sight);

// A tick with the sight grid, and one without.
void game_commit(const Game *game, double time, const sand_Object *objects, uint32_t count);
void game_tick(const Game *game, double time, const sand_Object *objects, uint32_t count);

Image game_render(const Game *game, int32_t viewer, double time);
void game_set_look(const Game *game, sand_Look look);
void game_set_alliances(const Game *game, sand_Alliances alliances);

// Covers the battlefield, at a height of 0.
sand_Scenery game_add_ground(const Game *game, sand_MaterialDesc material);

sand_Object piece_at(sand_Mesh mesh, uint64_t id, sand_Kind kind, int32_t player, Vec3 position);

// Fog that leaves explored ground as it is, so that a pixel tells which object is shown.
sand_Look look_without_shading(void);

// With no tone mapping, the pixel must show `radiance`, to within `tolerance` of 255.
#define assert_radiance(image, x, y, radiance, tolerance)                                                          \
    check_radiance(image, x, y, radiance, tolerance, __FILE__, __LINE__)
void check_radiance(Image image, uint32_t x, uint32_t y, Vec3 radiance, double tolerance, const char *file,
                    int line);

static inline Vec3 grey(float level) {
    return (Vec3){level, level, level};
}

// Pixels in which some colour is above 8.
uint32_t image_lit_pixels(Image image);
