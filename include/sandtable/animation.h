/* Playing a mesh's clips, and finding where its joints are. */
#ifndef SANDTABLE_ANIMATION_H
#define SANDTABLE_ANIMATION_H

#include "assets.h"

struct sand_Object;

#define SAND_NO_CLIP (-1)

typedef struct sand_Playback {
    int32_t clip; /* Of the object's mesh. Default: SAND_NO_CLIP, which is at rest. */
    /* Seconds into the clip. Frames move it between snapshots; falling by over half the clip's length counts as
     * starting again. Default: 0. */
    float time;
    bool loops; /* Otherwise the clip stays at its ends. Default: true. */
} sand_Playback;

/* An object's pose. Objects of one mesh are drawn together whatever their poses. */
typedef struct sand_Animation {
    sand_Playback playing;
    sand_Playback leaving; /* The clip that is fading out. */
    float fade;            /* The share of `leaving`, clamped to 0 to 1. Default: 0. */
    /* For the mesh's sand_Controls, in their order. Angles take the short way between snapshots. Default: 0. */
    float controls[SAND_MAX_CONTROLS];
} sand_Animation;

SAND_API sand_Animation sand_default_animation(void);

/* The first of that name. Failing that, the first whose name ends in '|' and that name, as "Armature|Walk" does. */
SAND_API sand_Status sand_find_clip(const sand_Renderer *renderer, sand_Mesh mesh, const char *name, int32_t *clip);
SAND_API sand_Status sand_find_joint(const sand_Renderer *renderer, sand_Mesh mesh, const char *name,
                                     int32_t *joint);

/* Names are never null, and live as long as the mesh. sand_mesh_info() has the counts. */
typedef struct sand_ClipInfo {
    const char *name;
    float duration; /* Seconds. */
} sand_ClipInfo;

typedef struct sand_JointInfo {
    const char *name;
    int32_t parent; /* Or SAND_NO_JOINT. */
} sand_JointInfo;

SAND_API sand_Status sand_clip_info(const sand_Renderer *renderer, sand_Mesh mesh, int32_t clip,
                                    sand_ClipInfo *info);
SAND_API sand_Status sand_joint_info(const sand_Renderer *renderer, sand_Mesh mesh, int32_t joint,
                                     sand_JointInfo *info);

/* A joint in the world: where a shot starts, or where something carried goes. */
typedef struct sand_Attachment {
    sand_Vec3 position;
    sand_Vec3 axes[3];  /* Where its X, Y and Z point, as long as it is scaled. */
    sand_Quat rotation; /* The one that points +Z along axes[2], with +Y towards axes[1]. */
} sand_Attachment;

/* It goes by `object` alone, which need not have been submitted. */
SAND_API sand_Status sand_attachment(const sand_Renderer *renderer, const struct sand_Object *object, int32_t joint,
                                     sand_Attachment *attachment);

#endif
