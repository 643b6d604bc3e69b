/* Creating a renderer, and choosing its back end and quality. */
#ifndef SANDTABLE_RENDERER_H
#define SANDTABLE_RENDERER_H

#include "base.h"

struct SDL_GPUDevice;

#define SAND_MAX_THREADS 256
#define SAND_MAX_CASCADES 4

typedef enum sand_Backend {
    SAND_BACKEND_AUTO, /* The host's device, or else a hardware GPU, or else the CPU. */
    SAND_BACKEND_GPU,  /* Any device that SDL offers, a software one included. */
    SAND_BACKEND_CPU
} sand_Backend;

/* Instruction sets of the CPU back end and of particles, by register width. */
typedef enum sand_Simd {
    SAND_SIMD_128, /* SSE2 or NEON */
    SAND_SIMD_256, /* AVX2 with FMA */
    SAND_SIMD_512  /* AVX-512 */
} sand_Simd;

typedef struct sand_RendererDesc {
    sand_Backend backend; /* Default: SAND_BACKEND_AUTO. */
    /* The host's device, which must take one of sand_shader_formats() and outlive the renderer. Default: null, to
     * create one. That starts SDL's video subsystem, which some systems allow only on the main thread. */
    struct SDL_GPUDevice *gpu_device;
    bool gpu_debug;           /* Validate a device that the renderer creates. Default: false. */
    uint32_t threads;         /* Threads that work on a frame, the caller's included. Default: one per core. */
    sand_Simd widest_simd;    /* The widest that the processor has, up to this, is used. Default: 512. */
    sand_Allocator allocator; /* Default: SDL's allocator. */
    sand_Jobs jobs;           /* Default: `run` is null, and the renderer starts its own `threads`. */
    sand_Log log;             /* Default: SDL's log, at SDL_LOG_PRIORITY_INFO in the render category. */
} sand_RendererDesc;

SAND_API sand_RendererDesc sand_default_renderer(void);

/* The SDL_GPUShaderFormat flags that this build has shaders in, for a host's SDL_CreateGPUDevice(). Any thread. */
SAND_API uint32_t sand_shader_formats(void);

/* A new renderer has an empty world with the default sun and environment, at medium quality. */
SAND_API sand_Status sand_create_renderer(const sand_RendererDesc *desc, sand_Renderer **renderer);

/* Frees the renderer and all that was created in it, but for its windows: close those first. Null is allowed. */
SAND_API void sand_destroy_renderer(sand_Renderer *renderer);

/* Carries on with another back end or device, as after SAND_ERROR_DEVICE_LOST. Of `desc` it reads `backend`,
 * `gpu_device`, `gpu_debug` and `widest_simd`. Every handle, window and memory stays; only the sum of frames that
 * sand_Quality.temporal keeps starts again. A device that the renderer created is destroyed, so first release what
 * the host has made on it. With a window open, call it on the main thread. */
SAND_API sand_Status sand_switch_backend(sand_Renderer *renderer, const sand_RendererDesc *desc);

/* It holds until the renderer is destroyed or switches its back end. A null renderer gives zeros. */
typedef struct sand_RendererInfo {
    sand_Backend backend;             /* Never SAND_BACKEND_AUTO. */
    const char *device_name;          /* The GPU, or the instruction set. */
    struct SDL_GPUDevice *gpu_device; /* Null on the CPU back end. */
    sand_Allocator allocator;
    sand_Jobs jobs; /* The host may run its own work here between calls, from the renderer's thread. */
    sand_Log log;
} sand_RendererInfo;

SAND_API sand_RendererInfo sand_renderer_info(const sand_Renderer *renderer);

/* A still picture has settled after so many frames, with sand_Quality.temporal. */
#define SAND_TEMPORAL_FRAMES 16

/* Whether what lies behind large objects is culled. The picture is the same either way. */
typedef enum sand_CoverMode {
    SAND_COVER_AUTO, /* In frames whose counts of triangles and covered pixels say that it pays. */
    SAND_COVER_ON,
    SAND_COVER_OFF
} sand_CoverMode;

/* How the sun's shadows are found: docs/shadows.md compares them. Only cascaded ones fall on blended surfaces. */
typedef enum sand_ShadowMode {
    SAND_SHADOWS_CASCADED, /* Filtered shadow maps. */
    SAND_SHADOWS_PLANAR, /* The cheapest: on the terrain or water alone, or with no terrain, on the plane y = 0. */
    SAND_SHADOWS_STENCIL /* Shadow volumes: exact to the sample, on every surface. */
} sand_ShadowMode;

/* What trades the picture against time. Both back ends obey all of it. Defaults are the medium preset's. */
typedef struct sand_Quality {
    sand_ShadowMode shadows; /* Default: SAND_SHADOWS_CASCADED. */
    bool soft_shadows;       /* Planar and stencil ones are found at half size, and blurred. Default: false. */
    /* These three are for cascaded shadows only. */
    uint32_t shadow_cascades; /* 0 (no shadows) to SAND_MAX_CASCADES. Default: 4. */
    uint32_t shadow_size;     /* Texels along a cascade's side: a multiple of 128, up to 4096. Default: 2048. */
    uint32_t shadow_filter;   /* Texels along the PCF kernel's side, 2 to 6. Default: 3. */
    /* How far from the camera shadows reach, in any mode. From high up they reach further: four times the depth at
     * which the view comes down to the objects' median height. Default: 120. */
    float shadow_distance;
    bool lod;             /* False draws every mesh in full detail. Default: true. */
    float lod_error;      /* Pixels by which a generated level may stray from the full mesh. Default: 1. */
    float lod_bias;       /* Each +1 picks levels as if objects were half as large; -8 to 8. Default: 0. */
    float lod_hysteresis; /* How far past a threshold a level is kept, as a share, 0 to 0.5. Default: 0.1. */
    bool clusters; /* Group standing objects, which saves time and leaves the picture as it is. Default: true. */
    uint32_t minimap_size; /* Texels along the longer side of its terrain, 16 to 4096. Default: 512. */

    /* Animation, by an object's diameter in pixels, under lod, lod_bias and lod_hysteresis. Below the first, clips
     * step at 30 Hz, and from a quarter of it at 15 Hz; 0 keeps all smooth. Below the second, they stand still. */
    float smooth_size;   /* Default: 128. */
    float frozen_size;   /* At most smooth_size. Default: 8. */
    float sway_size;     /* Likewise, plants are still below this, and sway in full from twice it. Default: 24. */
    float impostor_size; /* Likewise, no larger object is an impostor; 0 for none at all. Default: 32. */

    uint32_t samples;    /* MSAA: 1, 2 or 4, on any device; at most 2 in pictures over 4096 high. Default: 2. */
    uint32_t anisotropy; /* The most reads of a map that is seen at an angle, 1 to 16. Default: 4. */
    /* Anti-aliases by adding up a view's frames. A transparent frame takes 4 samples instead. Default: true. */
    bool temporal;
    float render_scale; /* With `temporal`, the share of the picture's width that is drawn, 0.5 to 1. Default: 1. */
    float sharpening;   /* With `temporal`, 0 to 1. Default: 0.25. */
    bool ambient_occlusion; /* See sand_Look.occlusion_radius. Default: false. */

    /* Effects in view. Past either of the first two, the least important are left out; past the third, they lose
     * their lights and nothing else. */
    uint32_t particles;      /* Pieces of debris count too. Up to 1,048,576. Default: 16384. */
    float particle_overdraw; /* How many times over their bounds may cover the picture, 0 to 1000. Default: 12. */
    uint32_t effect_lights;  /* Up to SAND_MAX_VISIBLE_LIGHTS. Default: 32. */

    sand_CoverMode cover; /* Occlusion culling. Default: SAND_COVER_AUTO. */

    /* Which post-processing may run: see post.h. Exposure always does. Default: true. */
    bool bloom, grading, vignette, post_effects;
} sand_Quality;

typedef enum sand_Preset { SAND_PRESET_LOW, SAND_PRESET_MEDIUM, SAND_PRESET_HIGH } sand_Preset;

SAND_API sand_Quality sand_default_quality(void);

/* docs/quality.md lists their values. */
SAND_API sand_Quality sand_preset_quality(sand_Preset preset);

/* What suits the renderer's device, for a game's first start: low on the CPU, and otherwise by the GPU's name, as
 * docs/quality.md lists them. */
SAND_API sand_Preset sand_suggested_preset(const sand_Renderer *renderer);

/* Takes effect with the next frame. */
SAND_API sand_Status sand_set_quality(sand_Renderer *renderer, const sand_Quality *quality);

#endif
