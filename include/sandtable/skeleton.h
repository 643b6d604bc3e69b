/* Describing how a mesh moves: its joints, morphs, clips and controls. All of it goes into sand_MeshDesc. */
#ifndef SANDTABLE_SKELETON_H
#define SANDTABLE_SKELETON_H

#include "base.h"

#define SAND_MAX_JOINTS 512
#define SAND_MAX_BONES 256 /* Joints that vertices follow. */
#define SAND_MAX_MORPHS 64
#define SAND_MAX_CLIPS 255
#define SAND_MAX_CONTROLS 4
#define SAND_MAX_KEY_VALUES (1u << 26) /* The times and values of all of a mesh's clips. */

#define SAND_NO_JOINT (-1)

typedef struct sand_Joint {
    const char *name; /* Default: null. */
    int32_t parent;   /* An earlier joint. Default: SAND_NO_JOINT. */

    /* At rest, relative to the parent, as in sand_Object. Default: no change. */
    sand_Vec3 position;
    sand_Quat rotation;
    sand_Vec3 scale;

    /* The three rows of the transform from the mesh's vertices to the joint. Default: null, for vertices that are
     * given with the joint at rest. */
    const sand_Vec4 *inverse_bind;
} sand_Joint;

SAND_API sand_Joint sand_default_joint(void);

/* The joints that a vertex follows. Weights are 0 or more, not all 0, and are scaled to add up to 1. */
typedef struct sand_Influence {
    uint16_t joints[4];
    float weights[4];
} sand_Influence;

/* What a morph at weight 1 adds to each vertex of a part, before the joints move it. */
typedef struct sand_MorphTarget {
    uint32_t morph; /* Below sand_SkeletonDesc.morph_count. */
    const sand_Vec3 *positions;
    const sand_Vec3 *normals; /* Null adds nothing. */
} sand_MorphTarget;

typedef enum sand_Property {
    SAND_PROPERTY_POSITION, /* Three floats a value. */
    SAND_PROPERTY_ROTATION, /* Four, as in sand_Quat. */
    SAND_PROPERTY_SCALE,    /* Three. */
    SAND_PROPERTY_WEIGHT    /* One: a morph's weight. */
} sand_Property;

/* As in glTF. A cubic key has three values: the slope into it, its value, and the slope out of it. */
typedef enum sand_Interpolation { SAND_KEYS_LINEAR, SAND_KEYS_STEP, SAND_KEYS_CUBIC } sand_Interpolation;

/* One property over time. It keeps its first value before its first key, and its last after its last. */
typedef struct sand_Track {
    uint32_t target; /* A joint, or a morph for SAND_PROPERTY_WEIGHT. */
    sand_Property property;
    sand_Interpolation interpolation;
    uint32_t key_count; /* 1 or more. */
    const float *times; /* Seconds: 0 or more, and never falling. */
    const float *values;
} sand_Track;

/* It lasts from 0 to its last key. What it has no track for is at rest. */
typedef struct sand_ClipDesc {
    const char *name; /* May be null. */
    const sand_Track *tracks;
    uint32_t track_count;
} sand_ClipDesc;

/* A joint that each object moves for itself, on top of its clip: a turret, a radar dish, a crane's hook. */
typedef struct sand_Control {
    const char *joint; /* Its name. */
    sand_Vec3 axis;    /* Not zero. In the mesh's space at rest; it then turns with the joint's parent. */
    bool slides;       /* The object's value is a share of `axis`, from 0 to 1, rather than degrees about it. */
} sand_Control;

/* Every default is zero or null, which is a mesh that does not move. */
typedef struct sand_SkeletonDesc {
    const sand_Joint *joints;
    uint32_t joint_count;
    uint32_t morph_count;
    const float *morph_weights; /* At rest. Null is all 0. */
    const sand_ClipDesc *clips;
    uint32_t clip_count;
    const sand_Control *controls; /* Those of one joint apply in order. */
    uint32_t control_count;
} sand_SkeletonDesc;

#endif
