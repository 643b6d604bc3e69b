// The demo's models, and what a game needs to animate them. They stand on y = 0 and face +Z.
#pragma once

#include "stage.h"

enum { BROADLEAF_MODELS = 3, PINE_MODELS = 2, BUSH_MODELS = 2, GRASS_MODELS = 2, ROCK_MODELS = 3 };
enum { CRAG_MODELS = 2, CRYSTAL_MODELS = 2, DEBRIS_MODELS = 3, MAX_MUZZLES = 2 };

typedef enum Model {
    // Units, partly in their owner's colour.
    MODEL_TROOPER,   // On legs, with a rifle.
    MODEL_ROCKETEER, // On legs, with a launcher on its shoulder.
    MODEL_SCOUT,
    MODEL_TANK,
    MODEL_SIEGE_TANK,
    MODEL_WALKER, // On legs, with a beam weapon.
    MODEL_HARVESTER,

    // Buildings, likewise. Their foundations reach FOUNDATION_DEPTH below the ground.
    MODEL_HEADQUARTERS,
    MODEL_FACTORY,
    MODEL_POWER_PLANT,
    MODEL_REFINERY,
    MODEL_TURRET,
    MODEL_WALL, // Runs along X. Lengths join when they are WALL_LENGTH apart.

    // Scenery, rooted below the ground. Each name is the first of its variants.
    MODEL_PINE,
    MODEL_BROADLEAF = MODEL_PINE + PINE_MODELS,
    MODEL_BUSH = MODEL_BROADLEAF + BROADLEAF_MODELS,
    MODEL_GRASS = MODEL_BUSH + BUSH_MODELS,
    MODEL_ROCK = MODEL_GRASS + GRASS_MODELS,
    MODEL_CRAG = MODEL_ROCK + ROCK_MODELS, // Its origin is half way up a cliff.
    MODEL_CRYSTAL = MODEL_CRAG + CRAG_MODELS,

    MODEL_DEBRIS = MODEL_CRYSTAL + CRYSTAL_MODELS, // About a metre across, and centred on the origin.
    MODEL_COUNT = MODEL_DEBRIS + DEBRIS_MODELS
} Model;

// Metres.
#define FOUNDATION_DEPTH 1.5f
#define WALL_LENGTH 4.0f

// Indices into sand_Animation.controls. All that is armed or has a moving part has all three.
enum {
    CONTROL_TURN,  // Degrees: a turret or torso from +Z towards +X; a dish, crane, fan or a harvester's drum.
    CONTROL_PITCH, // Degrees by which a weapon is raised.
    CONTROL_SLIDE, // 0 to 1: a barrel's recoil, or how far a crane's hook is lowered.
    CONTROL_COUNT
};

// For sand_Playback.clip, on models with a stride. Walking and idling loop; firing plays once, standing.
enum { CLIP_IDLE, CLIP_WALK, CLIP_FIRE, CLIP_COUNT };

typedef struct Figure {
    sand_Mesh mesh;
    float radius;        // Of the ground that it stands on, leaving out barrels and jibs.
    sand_Vec2 half_size; // The same, along X and Z.
    float height;

    // Joints for sand_attachment(), with +Z the way that shots leave.
    int32_t muzzles[MAX_MUZZLES];
    uint32_t muzzle_count;

    float spin;   // Degrees a second at which CONTROL_TURN looks right, if it turns by itself; otherwise 0.
    float stride; // Metres covered by one loop of CLIP_WALK; 0 without legs, and then there are no clips.
    float clip_seconds[CLIP_COUNT];
} Figure;

typedef struct Art {
    Figure figures[MODEL_COUNT];
} Art;

// The meshes belong to the stage.
bool create_art(Art *art, Stage *stage);
