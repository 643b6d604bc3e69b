#include "tables.h"

#define ROWS(rows) rows, SDL_arraysize(rows)

#define TINY .width = 128, .height = 128
#define SMALL .width = 640, .height = 360
#define USUAL .width = 1280, .height = 720
#define LARGE .width = 1920, .height = 1080
#define HUGE_PICTURE .width = 3840, .height = 2160

#define LOW "\"preset\": \"low\""
#define HIGH "\"preset\": \"high\""
#define PLAIN "\"samples\": 1, \"temporal\": false"
#define PLAIN_BUT(members)                                                                                         \
    { .quality = PLAIN ", " members }
#define PLAIN_WITH(...)                                                                                            \
    { .quality = PLAIN, __VA_ARGS__ }
#define PLAINLY                                                                                                    \
    { .quality = PLAIN }
#define NO_BUDGET "\"particles\": 1000000, \"particle_overdraw\": 1000, \"effect_lights\": 0"

static const Row FEATURES[] = {
    {"Plain", .features = PLAINLY},
    {"No shadows", .features = PLAIN_BUT("\"shadow_cascades\": 0")},
    {"Planar shadows", .features = PLAIN_BUT("\"shadows\": \"planar\"")},
    {"Stencil shadows", .features = PLAIN_BUT("\"shadows\": \"stencil\"")},
    {"Soft planar shadows", .features = PLAIN_BUT("\"shadows\": \"planar\", \"soft_shadows\": true")},
    {"2x MSAA", .features = {.quality = "\"samples\": 2, \"temporal\": false"}},
    {"4x MSAA", .features = {.quality = "\"samples\": 4, \"temporal\": false"}},
    {"Temporal", .features = {.quality = "\"samples\": 1"}},
    {"Upscaling from half", .features = {.quality = "\"samples\": 1, \"render_scale\": 0.5"}},
    {"Ambient occlusion", .features = PLAIN_BUT("\"ambient_occlusion\": true")},
    {"Bloom", .features = PLAIN_WITH(.bloom = true)},
    {"Grading", .features = PLAIN_WITH(.grading = true)},
    {"Vignette", .features = PLAIN_WITH(.vignette = true)},
    {"Custom effect", .features = PLAIN_WITH(.haze = true)},
    {"Fog", .features = PLAIN_WITH(.fog = true)},
    {"Minimap", .features = PLAIN_WITH(.minimap = true)},
    {"Health bars", .features = PLAIN_WITH(.bars = true)},
    {"Flat ground", .features = PLAIN_WITH(.ground = GROUND_FLAT)},
    {"Water", .features = PLAIN_WITH(.ground = GROUND_WET)},
    {"A crater each frame", .features = PLAIN_WITH(.craters = true)},
};

static const Row GROWTH[] = {
    {"10,000 units", {SMALL, .view = VIEW_WHOLE, .map = 800, .units = 10000}, .features = PLAINLY},
    {"100,000 units", {SMALL, .view = VIEW_WHOLE, .map = 800, .units = 100000}, .features = PLAINLY},
    {"100 lights", {SMALL, .map = 128, .lights = 100}, .features = PLAINLY},
    {"1,000 lights", {SMALL, .map = 128, .lights = 1000}, .features = PLAINLY},
    {"Particles of 100 fires", {SMALL, .map = 128, .fires = 100}, .features = PLAIN_BUT(NO_BUDGET)},
    {"Particles of 1,000 fires", {SMALL, .map = 128, .fires = 1000}, .features = PLAIN_BUT(NO_BUDGET)},
    {"200 marks", {SMALL, .map = 128, .marks = 200}, .features = PLAINLY},
    {"2,000 marks", {SMALL, .map = 128, .marks = 2000}, .features = PLAINLY},
    {"0.4 km² of map, with fog and minimap",
     {SMALL, .view = VIEW_WHOLE, .map = 632, .units = 500},
     .features = PLAIN_WITH(.fog = true, .minimap = true)},
    {"4 km² of map, with fog and minimap",
     {SMALL, .view = VIEW_WHOLE, .map = 2000, .units = 500},
     .features = PLAIN_WITH(.fog = true, .minimap = true)},
};

#define ARMY(count, outlook)                                                                                       \
    { SMALL, .view = (outlook), .map = 1600, .units = (count) }
#define SMOOTHED_WITH_MINIMAP                                                                                      \
    { .quality = "\"samples\": 1", .minimap = true }

static const Row MEMORY[] = {
    {"100,000 off screen", ARMY(100000, VIEW_USUAL), .features = PLAINLY},
    {"400,000 off screen", ARMY(400000, VIEW_USUAL), .features = PLAINLY},
    {"100,000 on screen", ARMY(100000, VIEW_WHOLE), .features = PLAINLY},
    {"400,000 on screen", ARMY(400000, VIEW_WHOLE), .features = PLAINLY},
    {"100,000 on screen, temporal and a minimap", ARMY(100000, VIEW_WHOLE), .features = SMOOTHED_WITH_MINIMAP},
    {"400,000 on screen, temporal and a minimap", ARMY(400000, VIEW_WHOLE), .features = SMOOTHED_WITH_MINIMAP},
};

#define UNCLUSTERED PLAIN_BUT("\"clusters\": false")
#define UNCULLED                                                                                                   \
    { .quality = "\"cover\": \"off\"" }

static const Row SAVINGS[] = {
    {"Forest, no clusters", {SMALL, .map = 1000, .trees = 100000}, .features = UNCLUSTERED},
    {"Forest", {SMALL, .map = 1000, .trees = 100000}, .features = PLAINLY},
    {"Whole forest, no clusters",
     {SMALL, .view = VIEW_WHOLE, .map = 1000, .trees = 100000},
     .features = UNCLUSTERED},
    {"Whole forest", {SMALL, .view = VIEW_WHOLE, .map = 1000, .trees = 100000}, .features = PLAINLY},
    {"Base, no clusters", {SMALL, .map = 256, .buildings = 1024}, .features = UNCLUSTERED},
    {"Base", {SMALL, .map = 256, .buildings = 1024}, .features = PLAINLY},
    {"Town from low down, no occluders", {USUAL, .view = VIEW_LOW, .town = true}, .features = UNCULLED},
    {"Town from low down", .input = {USUAL, .view = VIEW_LOW, .town = true}},
    {"Town from above, no occluders", {USUAL, .town = true}, .features = UNCULLED},
    {"Town from above", .input = {USUAL, .town = true}},
};

static const Row GAMES[] = {
    {"Demo, 1280x720, low", {USUAL, .frames = 300, .units = 500, .demo = true}, .features = {.quality = LOW}},
    {"Demo, 1920x1080, medium", .input = {LARGE, .units = 500, .demo = true}},
    {"Demo, 1920x1080, high", {LARGE, .units = 500, .demo = true}, .features = {.quality = HIGH}},
    {"50 units, 128x128, planar shadows",
     {TINY, .frames = 300, .map = 128, .units = 50},
     .features = PLAIN_BUT(LOW ", \"shadows\": \"planar\"")},
    {"500 of the art, 1280x720, low", {USUAL, .map = 128, .units = 500, .art = true}, .features = {.quality = LOW}},
    {"500 of the art, 1920x1080, high",
     {LARGE, .map = 128, .units = 500, .art = true},
     .features = {.quality = HIGH}},
    {"20,000 of the art, 1920x1080, medium",
     .input = {LARGE, .view = VIEW_WHOLE, .map = 360, .units = 20000, .art = true}},
};

#define FEW                                                                                                        \
    { SMALL, .view = VIEW_WHOLE, .map = 128, .units = 1000 }
#define MANY                                                                                                       \
    { SMALL, .view = VIEW_WHOLE, .map = 800, .units = 100000 }

static const Row CALLS[] = {
    {"Submit 1,000 units", FEW, .call = call_submit},
    {"Submit 100,000 units", MANY, .call = call_submit},
    {"Commit fog, 256 cells a side", {SMALL, .map = 256, .units = 500}, {.fog = true}, call_submit},
    {"Commit fog, 2,048 cells a side",
     {SMALL, .map = 2048, .units = 500},
     {.fog = true, .ground = GROUND_NONE},
     call_submit},
    {"Minimap of 1,000 units", FEW, .call = call_minimap},
    {"Minimap of 100,000 units", MANY, .call = call_minimap},
    {"Pick among 1,000 units", FEW, .call = call_pick},
    {"Pick among 100,000 units", MANY, .call = call_pick},
    {"Select among 1,000 units", FEW, .call = call_select},
    {"Select among 100,000 units", MANY, .call = call_select},
    {"Set and draw terrain, 256 m", {SMALL, .map = 256}, .call = call_set_terrain},
    {"Set and draw terrain, 2,048 m", {SMALL, .map = 2048}, .call = call_set_terrain},
    {"Crater in terrain, 256 m", {SMALL, .map = 256}, .call = call_crater},
    {"Crater in terrain, 2,048 m", {SMALL, .map = 2048}, .call = call_crater},
    {"Ray at terrain, 256 m", {SMALL, .map = 256}, .call = call_ray},
    {"Ray at terrain, 2,048 m", {SMALL, .map = 2048}, .call = call_ray},
};

static const Row FILES[] = {
    {"Save a PNG, 640x360", {SMALL, .map = 128, .units = 500}, .call = call_save_png},
    {"Save a PNG, 3840x2160", {HUGE_PICTURE, .map = 128, .units = 500}, .call = call_save_png},
    {"Load a PNG, 640x360", {SMALL, .map = 128, .units = 500}, .call = call_load_png},
    {"Load a PNG, 3840x2160", {HUGE_PICTURE, .map = 128, .units = 500}, .call = call_load_png},
    {"Import a glTF, 20,000 triangles", {TINY, .map = 16, .triangles = 20000}, .call = call_import_gltf},
    {"Import a glTF, 200,000 triangles", {TINY, .map = 16, .triangles = 200000}, .call = call_import_gltf},
};

#define ART                                                                                                        \
    { TINY, .map = 16, .art = true }

static const Row PACKAGES[] = {
    {"Load the art from a package", ART, .call = call_load_art},
    {"Import the art", ART, .call = call_import_art},
    {"Cook the art, unchanged", ART, .call = call_cook_art_again},
    {"Cook the art", ART, .call = call_cook_art},
};

static const Row RECORDINGS[] = {
    {"Record a tick of 1,000 units", FEW, .call = call_record_tick},
    {"Record a tick of 100,000 units", MANY, .call = call_record_tick},
    {"Seek 100 ticks of 1,000 units", FEW, .call = call_seek_recording},
    {"Seek 100 ticks of 100,000 units", MANY, .call = call_seek_recording},
};

const Table TABLES[] = {
    {"Small features", "300 units at 640x360. Each row changes one thing from the first.", FIRST_ROW,
     ROWS(FEATURES), &(const Input){SMALL, .map = 128, .units = 300}},
    {"Large features", "20,000 units at 1920x1080, all in view. Each row changes one thing from the first.",
     FIRST_ROW, ROWS(FEATURES), &(const Input){LARGE, .view = VIEW_WHOLE, .map = 360, .units = 20000}},
    {"Growth", "Pairs at 640x360, of which the second has ten times as much.", FIRST_OF_PAIR, ROWS(GROWTH), NULL},
    {"Memory", "Pairs of armies on one map, at 640x360.", FIRST_OF_PAIR, ROWS(MEMORY), NULL},
    {"Savings", "100,000 trees and 1,024 buildings at 640x360, and 400 houses at 1280x720.", FIRST_OF_PAIR,
     ROWS(SAVINGS), NULL},
    {"Games", "Whole frames, as a game would have them.", FIRST_ROW, ROWS(GAMES), NULL},
    {"Calls", "Pairs of a small and a large input.", FIRST_OF_PAIR, ROWS(CALLS), NULL},
    {"Files", "Pairs of a small and a large input.", FIRST_OF_PAIR, ROWS(FILES), NULL},
    {"Packages", "Pairs of the quick way and the slow one.", FIRST_OF_PAIR, ROWS(PACKAGES), NULL},
    {"Recordings", "Pairs of a small and a large input.", FIRST_OF_PAIR, ROWS(RECORDINGS), NULL},
};

const size_t TABLE_COUNT = SDL_arraysize(TABLES);
