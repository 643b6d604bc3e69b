// What a row of the benchmark measures on: a world that is generated from a few numbers.
#pragma once

#include "demo/demo.h"

typedef enum Ground { GROUND_HILLS, GROUND_FLAT, GROUND_WET, GROUND_NONE } Ground;
typedef enum Outlook { VIEW_USUAL, VIEW_WHOLE, VIEW_LOW } Outlook;

typedef struct Input {
    uint32_t width, height;
    uint32_t frames; // To time. 0 for the usual few.
    Outlook view;
    uint32_t map; // Metres along a side, with a sample and a cell of sight for each.
    uint32_t units, trees, buildings;
    uint32_t lights, fires, marks; // These lie in the usual view.
    uint32_t triangles;            // Of a model to import.
    bool art;                      // The units are the models of the art folder.
    bool town;                     // In place of the terrain.
    bool demo;                     // With `units`, and in place of all the rest.
} Input;

typedef struct Features {
    const char *quality; // Members of a profile. Null for the medium preset.
    Ground ground;
    bool fog, minimap, bars, craters;
    bool bloom, grading, vignette, haze;
} Features;

typedef LIST(char *) Paths;

// An empty list if there is no such folder. Free each path, and the list.
Paths list_models(const char *folder);

// Where files come from and go.
typedef struct Folders {
    const char *art, *scratch;
    Paths models; // In `art`.
} Folders;

typedef struct Field {
    Input input;
    Features features;
    const Folders *folders;
    Stage stage;
    Demo *demo;
    float *heights;
    sand_Frame frame; // The last one, with the stage's camera.
    sand_Pixels pixels;
    uint32_t ticks;
} Field;

// Fills a field whose first three members are set. Close it even if this fails.
bool open_field(Field *field, sand_Renderer *renderer);
void close_field(Field *field);

// Moves the units and their sight, and submits them.
bool tick_field(Field *field);

// A FrameUpdate. The camera pans, and outside the demo every frame has a tick of its own.
bool advance_field(void *field, int32_t number, sand_Frame *frame);

// In town.c, crowds.c and art.c.
bool stage_town(Stage *stage, Outlook view);
bool stage_crowds(Field *field);
bool stage_art(Stage *stage, const Paths *models, Objects *kinds);
