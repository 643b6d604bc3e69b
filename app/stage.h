// What a source puts before the camera. A stage owns its meshes and scenery, so one can replace another.
#pragma once

#include "scene/fittings.h"
#include "scene/marking_file.h"
#include "scene/terrain.h"
#include "sight.h"
#include "support/timing.h"

#include <sandtable/sandtable.h>

typedef LIST(sand_Object) Objects;
typedef LIST(sand_Cue) Cues;

// One tick of a game.
typedef struct Moment {
    Objects objects;
    Cues cues;
    Circles sight;
} Moment;

typedef struct Stage {
    sand_Renderer *renderer;
    LIST(sand_Mesh) meshes;
    LIST(sand_Scenery) scenery;
    Terrain terrain;
    sand_Effect presets[SAND_EFFECT_PRESET_COUNT]; // Null until stage_preset() has made them.
    Cues cues;                                     // Played when the stage starts.
    Moment present;
    Moment past;       // What players saw before the start. It leaves explored ground and ghosts.
    double clip_clock; // How far play_clips() has come.
    Lights lights;     // The first is the sun.
    Fittings fittings;
    sand_Environment environment;
    sand_Look look;
    Markings markings;
    sand_Wind wind;
    LIST(sand_PostVolume) volumes;
    sand_Box bounds; // Holds all that may be drawn. It shapes the picture, so nothing hidden may shape it.

    SightMap map;
    sand_Alliances alliances;
    int32_t viewer; // With SAND_NO_PLAYER, nobody's sight is worked out.

    sand_Overlay overlay;
    LIST(uint64_t) selected;
    LIST(sand_Ping) pings;
    bool minimap;

    sand_Camera camera;
    bool auto_frame; // Keep only the camera's direction, and move it until `subject` fills the picture.
    sand_Box subject;

    Times game; // Spent so far on what a real game would do itself: simulating, sight, and listing what to submit.
} Stage;

// Empty, under the default sun and sky.
Stage empty_stage(sand_Renderer *renderer);
void clear_stage(Stage *stage);
void drop_environment_map(Stage *stage);

bool stage_create_mesh(Stage *stage, const sand_MeshDesc *desc, sand_Mesh *mesh);
bool stage_add_scenery(Stage *stage, const sand_Object *object);
bool stage_preset(Stage *stage, sand_EffectPreset preset, sand_Effect *effect);

// The box round an object, in the world.
bool object_bounds(const Stage *stage, const sand_Object *object, sand_Box *box);

// Starts the stage's game, in place of any other, and submits its past as of `time`.
bool start_stage(Stage *stage, double time);

// Without `with_sight`, the last sight grid stays.
bool submit_moment(Stage *stage, const Moment *moment, double time, bool with_sight);

// Moves the present objects' clips on to `time`, in seconds from the start.
void play_clips(Stage *stage, double time);

// The stage's own, and its models' lamps.
bool submit_lights(Stage *stage, bool with_sun);

// Selects the viewer's objects that carry this number, and nothing else.
void select_group(Stage *stage, uint32_t group);
