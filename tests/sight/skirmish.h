// Twin games: one seeded skirmish, played in two renderers that differ only in what the viewer cannot see.
//
// Each tick, both twins get the same random changes, and then each gets its own. Whatever the viewer would see in
// either is then made the same in both. What it would see is worked out here, from the rules in the public
// headers, without asking the library.
#pragma once

#include "sight/game.h"

enum { SKIRMISH_PLAYERS = 6, SKIRMISH_MESHES = 8, SKIRMISH_LIGHTS = 10, SKIRMISH_PINGS = 3 };
enum { SKIRMISH_OBJECTS = 48, SKIRMISH_SCENERY = 24, SKIRMISH_SLOTS = SKIRMISH_OBJECTS + SKIRMISH_SCENERY };
enum { SKIRMISH_TERRAIN_SIDE = 14, SKIRMISH_SAMPLES = SKIRMISH_TERRAIN_SIDE * SKIRMISH_TERRAIN_SIDE };
enum { SKIRMISH_EFFECTS = 4, SKIRMISH_CUES = 128 };
#define SKIRMISH_TICK_SECONDS 0.1

// Slots hold the snapshot's objects, and then the scenery. An object's id is its slot's number plus 1.
typedef struct Slot {
    sand_Object object; // Its mesh is null when the slot is empty.
    uint32_t version;   // New with each change.
} Slot;

typedef struct TwinCue {
    uint32_t effect; // In Twin.effects.
    sand_Cue cue;
    bool revealed; // The other twin has been given it.
} TwinCue;

typedef struct Twin {
    Game game;
    Random random;
    sand_Mesh meshes[SKIRMISH_MESHES];
    Slot slots[SKIRMISH_SLOTS];
    uint32_t order[SKIRMISH_OBJECTS]; // Of submission.
    sand_Light lights[SKIRMISH_LIGHTS];
    sand_Ping pings[SKIRMISH_PINGS];
    sand_Effect effects[SKIRMISH_EFFECTS];
    TwinCue cues[SKIRMISH_CUES]; // All so far. Each tick plays them again, which changes nothing.
    uint32_t cue_count;
    float heights[SKIRMISH_SAMPLES];
    sand_Paint paint[SKIRMISH_SAMPLES];
    uint32_t strangers_sight; // Seeds the sight of the players who do not share theirs with the viewer.

    sand_Scenery handles[SKIRMISH_SCENERY];
    uint32_t births[SKIRMISH_SCENERY]; // The tick in which each was added, plus 1; 0 while there is none.
    uint32_t retained_versions[SKIRMISH_SCENERY];
} Twin;

typedef struct SkirmishRules {
    uint32_t seed;
    uint32_t changes; // A bit for each kind of change that one twin may have alone.
    bool show_always; // Submits everything as SAND_SHOW_ALWAYS, which leaves the sight filter nothing to do.
    bool terrain;     // Water and a terrain, which each twin changes in its own way, replace the flat ground.
} SkirmishRules;

typedef struct Skirmish {
    SkirmishRules rules;
    Random random;
    Twin twins[2];
    int32_t viewer;
    uint32_t sharers; // The viewer, and those whose sight it has.
    sand_SightCircle scouts[3];
    uint64_t selected[SKIRMISH_SLOTS / 3];
    uint32_t tick, last_version;
} Skirmish;

typedef struct Change {
    const char *name;
    void (*make)(Skirmish *skirmish, Twin *twin, Random *random);
    bool shows_unfiltered; // It reaches the picture when nothing is filtered out.
} Change;

extern const Change skirmish_changes[];
extern const uint32_t skirmish_change_count;

// Builds both worlds and submits tick 0.
Skirmish *skirmish_start(Rig *first, Rig *second, SkirmishRules rules);

// The two halves of a tick. Frames may be drawn after either.
void skirmish_change(Skirmish *skirmish);
void skirmish_submit(Skirmish *skirmish);

// Gives both rigs the same frame, whose camera circles the field and bobs up and down.
void skirmish_aim(Skirmish *skirmish, double time);

// How many objects are in one twin alone, or in another place in each.
uint32_t skirmish_differences(const Skirmish *skirmish);

// What changes.c makes for skirmish.c, over a field that reaches this far from the origin.
#define SKIRMISH_REACH 20.0f
void skirmish_make_meshes(Twin *twin, Random *random);
sand_Object skirmish_random_object(const Twin *twin, Random *random, uint32_t slot);
sand_Light skirmish_random_light(Random *random);
