/* Post-processing: the built-in effects, the volumes that set them, and a game's own effects. */
#ifndef SANDTABLE_POST_H
#define SANDTABLE_POST_H

#include "base.h"

#define SAND_MAX_POST_VOLUMES 4096
#define SAND_MAX_POST_EFFECTS 8
#define SAND_POST_PARAMETERS 8

/* Each of these four is a category, which a volume sets only if it is `enabled`. That defaults to false. Brightness
 * is the largest channel of radiance, after exposure. */

typedef struct sand_Exposure {
    bool enabled;
    float scale; /* Multiplies the frame's own exposure; 0 to 1e6. Default: 1. */
} sand_Exposure;

typedef struct sand_Bloom {
    bool enabled;
    float threshold; /* Brightness above this glows, with a soft knee from half of it; 0 to 1e4. Default: 1. */
    float intensity; /* The share of that light which is added as glow; 0 to 100. Default: 0. */
    float radius;    /* 0 to 8. At 1, the glow reaches about a fifth of the picture's height. Default: 1. */
    float limit;     /* No pixel gives more light than this to the glow; 0 to 1000. Default: 16. */
} sand_Bloom;

/* Each channel becomes max(x * gain + lift, 0) ^ (1 / gamma), and then saturation applies. */
typedef struct sand_Grading {
    bool enabled;
    sand_Vec3 lift;   /* -1 to 1. Default: 0. */
    sand_Vec3 gamma;  /* 0.1 to 10. Default: 1. */
    sand_Vec3 gain;   /* 0 to 100. Default: 1. */
    float saturation; /* 0 (grey) to 10. Default: 1. */
} sand_Grading;

/* Scales light by 1 - intensity * smoothstep(radius - smoothness, radius, distance). The distance is from the
 * picture's centre: 0.5 at the middle of each edge. */
typedef struct sand_Vignette {
    bool enabled;
    float intensity;  /* 0 to 1. Default: 0. */
    float radius;     /* 0 to 2. Default: 0.75. */
    float smoothness; /* 0 to 2. Default: 0.35. */
} sand_Vignette;

typedef enum sand_VolumeShape { SAND_VOLUME_GLOBAL, SAND_VOLUME_BOX, SAND_VOLUME_SPHERE } sand_VolumeShape;

/* Its weight is 1 while the camera's eye is inside, and falls evenly to 0 at `blend_distance` outside. */
typedef struct sand_PostVolume {
    sand_VolumeShape shape; /* Default: SAND_VOLUME_GLOBAL. */
    sand_Vec3 position;     /* Of its centre. Default: the origin. */
    sand_Quat rotation;     /* Of a box. Default: none. */
    sand_Vec3 half_extents; /* Of a box; 0 or more. Default: 5. */
    float radius;           /* Of a sphere; 0 or more. Default: 5. */
    float blend_distance;   /* 0 or more. Default: 2. */
    int32_t priority;       /* Higher ones apply later; equal ones apply in the order given. Default: 0. */
    sand_Exposure exposure;
    sand_Bloom bloom;
    sand_Grading grading;
    sand_Vignette vignette;
} sand_PostVolume;

SAND_API sand_PostVolume sand_default_post_volume(void);

/* Replaces all volumes, from the next frame on. Each frame starts from the defaults above, and every volume moves
 * its enabled categories towards its own values by its weight. A new renderer has none. */
SAND_API sand_Status sand_set_post_volumes(sand_Renderer *renderer, const sand_PostVolume *volumes, uint32_t count);

/* A function in the vocabulary of pass.h, compiled for both back ends. CMake's sand_add_pass(TARGET NAME FILE)
 * defines one, which the game declares as:  SAND_API const sand_PassCode sand_pass_NAME;  */
typedef struct sand_PassCode sand_PassCode;

/* Adds a custom effect for the life of the renderer, which `code` must outlive, and gives its index in
 * sand_Frame.post_effects. Effects run in this order, after bloom is generated and before it is added. Input 0 is
 * the picture so far, as premultiplied radiance before exposure. It compiles a pipeline: call it at start-up. */
SAND_API sand_Status sand_register_post_effect(sand_Renderer *renderer, const sand_PassCode *code, uint32_t *index);

/* What one frame asks of a custom effect. */
typedef struct sand_PostEffect {
    bool enabled;                               /* Default: false. */
    sand_Vec4 parameters[SAND_POST_PARAMETERS]; /* What its pass_value() gives; finite. Default: zeros. */
} sand_PostEffect;

#endif
