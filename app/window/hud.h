// Text over the picture: tables in the corners, and a notice. It is written anew for each frame.
#pragma once

#include "support/list.h"

#include <sandtable/overlay.h>

enum { HUD_COLUMNS = 3, HUD_TEXT_BYTES = 8192 };

// Zeroed is empty.
typedef struct Hud {
    sand_Vec2 picture; // Its size.
    float scale, text_size;
    LIST(sand_Panel) panels;
    LIST(sand_Label) labels;
    uint32_t first_cell; // Of the table that is being written, among the labels.
    char text[HUD_TEXT_BYTES];
    size_t text_used;
} Hud;

void begin_hud(Hud *hud, uint32_t width, uint32_t height, float scale);
void free_hud(Hud *hud);

// Puts the overlay's own panels and labels under those that follow, as far as that leaves them room.
void keep_text(Hud *hud, const sand_Overlay *overlay);

// Tabs part the cells: a name, a description and a value, which is aligned to the right. Any may be empty.
__attribute__((format(printf, 2, 3))) void add_row(Hud *hud, const char *format, ...);

// Lays out the rows so far on a panel. `corner` is from 0, 0 for the picture's top left to 1, 1.
void end_table(Hud *hud, sand_Vec2 corner);

// The overlay then points into the hud.
void show_hud(const Hud *hud, sand_Overlay *overlay);
