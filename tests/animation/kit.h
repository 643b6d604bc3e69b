// A mesh whose poses are known in closed form: a box for a body, and a spear that is hinged at the origin.
#pragma once

#include "support/rig.h"

enum { BODY, ARM, TIP };

// SWING turns the arm about +Y by 90 degrees a second, for 2 seconds. THRUST moves it along +Z at 10 m/s, for 1.
// SWELL takes the morph, which doubles the body's height, from 0 to 1 in a second.
enum { SWING, THRUST, SWELL };

// The first control turns the arm about +Y, and the second lifts it by up to 2 m.
enum { AIM, LIFT };

#define SPEAR_LENGTH 3.0f

// The pose, in plain terms.
typedef struct Posture {
    float degrees, thrust, lift, swell;
} Posture;

// Each can be changed before the mesh is made. All of it is in the pool's memory.
typedef struct Spearman {
    sand_MeshDesc desc;
    sand_MeshPart parts[2];
    sand_Joint joints[3];
    sand_Track tracks[3];
    sand_ClipDesc clips[3];
    sand_Control controls[2];
    sand_MorphTarget target;
} Spearman;

Spearman *describe_spearman(sand_Material material);
sand_Object spearman(Rig *rig, sand_Material material);

// The same shape with no skeleton.
sand_Object statue(Rig *rig, Posture posture, sand_Material material);

static inline sand_Object playing(sand_Object object, int32_t clip, float time) {
    object.animation.playing.clip = clip;
    object.animation.playing.time = time;
    return object;
}

// At the rig's frame, with the object alone in the snapshot.
Image draw_object(Rig *rig, sand_Object object);

// Keeps every clip smooth, and looks at the origin from above, over a floor.
void set_scene(Rig *rig);

// Poses round differently, which may move a few pixels or shadow texels across an edge.
#define assert_same_pose(actual, expected) assert_images_close(actual, expected, 12, 12)
