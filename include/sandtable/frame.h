/* Drawing a frame: cameras, targets and statistics. */
#ifndef SANDTABLE_FRAME_H
#define SANDTABLE_FRAME_H

#include "assets.h"
#include "debug.h"
#include "minimap.h"
#include "overlay.h"
#include "post.h"
#include "sight.h"

struct SDL_GPUCommandBuffer;
struct SDL_GPUTexture;

#define SAND_MAX_TARGET_SIZE 8192

typedef enum sand_Projection { SAND_PERSPECTIVE, SAND_ORTHOGRAPHIC } sand_Projection;

typedef struct sand_Camera {
    sand_Projection projection; /* Default: SAND_PERSPECTIVE. */
    sand_Vec3 eye;              /* Default: 0, 40, 28. */
    sand_Vec3 target;           /* Any point but the eye. Default: the origin. */
    sand_Vec3 up;               /* Default: +Y. When looking straight along it, -Z is up the picture. */
    float fov;                  /* Perspective: the vertical angle, above 0 and below 180. Default: 40. */
    float height;               /* Orthographic: metres from the picture's bottom to its top. Default: 40. */
    float near_plane;           /* Above 0; an orthographic camera may have any. Default: 0.1. */
    float far_plane;            /* Beyond the near plane. Default: 10000. */
} sand_Camera;

SAND_API sand_Camera sand_default_camera(void);

typedef enum sand_ToneMapper {
    SAND_TONE_ACES,      /* Narkowicz's fit. */
    SAND_TONE_ACES_HILL, /* Stephen Hill's fit, with its usual 1 / 0.6 boost. */
    SAND_TONE_NEUTRAL,   /* Khronos PBR Neutral. */
    SAND_TONE_NONE       /* Clips at 1. */
} sand_ToneMapper;

/* One window on the world, such as a half of a split screen or a portrait. It carries what lasts from frame to
 * frame: levels of detail, the easing of fog, and what can be picked. The null view always exists. */
typedef struct sand_View {
    uint32_t index, generation;
} sand_View;

SAND_API sand_Status sand_create_view(sand_Renderer *renderer, sand_View *view);
SAND_API sand_Status sand_destroy_view(sand_Renderer *renderer, sand_View view);

/* The time of the last snapshot, with nothing still easing. */
#define SAND_LATEST 1e300

typedef struct sand_Frame {
    sand_View view; /* Default: null. */
    /* A player, or SAND_SPECTATOR. Changing it resets the view. Default: SAND_NO_PLAYER, which has no fog, and is
     * refused once there is a sight grid, so that forgetting it cannot reveal the map. */
    int32_t viewer;
    /* Before the last snapshot's time, the frame shows the objects of the one before, on their way to the last.
     * Nothing is extrapolated. Default: SAND_LATEST. */
    double time;
    sand_Camera camera;          /* This and the other structs here default to their own defaults. */
    float exposure;              /* Multiplies radiance before tone mapping; 0 or more. Default: 1. */
    sand_ToneMapper tone_mapper; /* Gamma 2.2 follows it. Default: SAND_TONE_ACES. */
    bool transparent;            /* Leave out the background and write straight alpha. Default: false. */
    sand_PostEffect post_effects[SAND_MAX_POST_EFFECTS]; /* By the index that registering gave. */
    sand_Overlay overlay;
    sand_Minimap minimap;
    sand_Debug debug;
} sand_Frame;

SAND_API sand_Frame sand_default_frame(void);

/* The order of a pixel's four bytes in memory. */
typedef enum sand_PixelOrder { SAND_PIXELS_RGBA, SAND_PIXELS_BGRA } sand_PixelOrder;

/* An 8-bit image in the host's memory, top row first. */
typedef struct sand_Pixels {
    uint8_t *data;
    uint32_t width, height; /* 1 to SAND_MAX_TARGET_SIZE. */
    size_t pitch;           /* Bytes from one row to the next; at least 4 * width. */
    sand_PixelOrder order;
} sand_Pixels;

/* Describes RGBA rows with no padding. */
SAND_API sand_Pixels sand_default_pixels(void *data, uint32_t width, uint32_t height);

/* Draws a frame and returns once it is in `target`. The GPU back end waits for the device and reads back. After a
 * failure the pixels may be partly drawn, and the view has nothing to pick. */
SAND_API sand_Status sand_render_pixels(sand_Renderer *renderer, const sand_Frame *frame,
                                        const sand_Pixels *target);

/* A rectangle in level 0 of a host's 2D texture. The rest of the texture is kept. */
typedef struct sand_GpuTarget {
    struct SDL_GPUCommandBuffer *commands; /* Of the renderer's device, with no pass open. */
    struct SDL_GPUTexture *texture;        /* A colour target with one sample, in a format that is not sRGB. */
    uint32_t x, y;                         /* Default: 0, 0. */
    uint32_t width, height;                /* 1 to SAND_MAX_TARGET_SIZE. */
    /* The texture is R8G8B8A8_UNORM with COMPUTE_STORAGE_WRITE usage, which saves a copy. Default: false. */
    bool storage;
} sand_GpuTarget;

SAND_API sand_GpuTarget sand_default_gpu_target(struct SDL_GPUCommandBuffer *commands,
                                                struct SDL_GPUTexture *texture, uint32_t width, uint32_t height);

/* Records a frame; for the GPU back end only. It waits only when the device is over three command buffers behind.
 * The commands may carry uploads that later frames need, so submit them, in order, and never cancel them, even
 * after an error. */
SAND_API sand_Status sand_render_gpu(sand_Renderer *renderer, const sand_Frame *frame,
                                     const sand_GpuTarget *target);

/* A frame that is passed over on the way to a later one. */
typedef struct sand_Skip {
    uint32_t width, height; /* Of the picture that it would have had. */
    bool minimap;           /* It stands for sand_render_minimap_pixels(). Default: false. */
    uint32_t frames_left;   /* Until the view's next picture: 1 for the last frame that is skipped. */
    double resume_time;     /* That picture's sand_Frame.time. */
} sand_Skip;

SAND_API sand_Skip sand_default_skip(uint32_t width, uint32_t height, uint32_t frames_left, double resume_time);

/* Moves the frame's view on as drawing it would, for a small share of the cost: levels of detail, the easing of fog
 * and zones, and the minimap. So a run of pictures can start anywhere, and have the same bytes as one that started
 * earlier. With sand_Quality.temporal they are only close, and the last SAND_TEMPORAL_LEAD frames cost as much as
 * drawing them. Nothing can be picked until the next picture. */
SAND_API sand_Status sand_skip_frame(sand_Renderer *renderer, const sand_Frame *frame, const sand_Skip *skip);

#define SAND_TEMPORAL_LEAD 32

typedef enum sand_Stage {
    SAND_STAGE_PREPARE, /* The front end: culling, levels, batches, lights and cascades. */
    SAND_STAGE_UPLOAD,  /* Handing assets and the frame to the back end. */
    SAND_STAGE_SHADOWS,
    SAND_STAGE_VISIBILITY,
    SAND_STAGE_OCCLUSION, /* Ambient. */
    SAND_STAGE_SHADING,
    SAND_STAGE_BLENDING,
    SAND_STAGE_POST, /* Image passes, such as bloom and custom effects. */
    SAND_STAGE_COMPOSITE,
    SAND_STAGE_OVERLAY,
    SAND_STAGE_COUNT
} sand_Stage;

/* A fixed lower-case word, such as "shadows". */
SAND_API const char *sand_stage_name(sand_Stage stage);

typedef struct sand_Stats {
    /* The last frame. */
    uint32_t draw_calls;                     /* SDL draw commands, a multi-draw being one; 0 on the CPU. */
    uint32_t batches;                        /* Instanced runs of one mesh level, in all passes. */
    uint64_t triangles;                      /* Sent to all passes, shadows included. */
    uint32_t objects;                        /* In the camera's view. */
    uint32_t level_objects[SAND_MAX_LEVELS]; /* The same, by level of detail, less the impostors. */
    uint32_t impostors;
    uint32_t shadow_casters; /* Counted once for each cascade. */
    uint32_t poses;          /* The distinct ones that were worked out. */
    uint32_t lights;
    uint32_t effects, particles;       /* In view, and within the budget. */
    uint32_t clusters, clusters_built; /* Of all the standing objects that the viewer knows, and those rebuilt. */
    uint32_t settled_objects;          /* Those whose instances were copied from their clusters. */
    uint32_t chunks, chunks_built;     /* Of the terrain: in view or casting shadows into it, and meshed anew. */
    uint32_t sprites;                  /* Of the overlay and the minimap, which are one draw call. */
    uint32_t minimap_layers; /* 1 if the minimap's terrain was drawn anew; the draw calls and times include it. */
    /* Occlusion culling; all 0 when it did not run. `objects` and `shadow_casters` include the hidden ones.
     * `batches` and `triangles` leave them out, but count the partly hidden in full. */
    uint32_t occluders, hidden_objects, partly_hidden_objects, hidden_shadows;
    /* The host's milliseconds. SDL cannot time the device, so on the GPU back end this is the time to record. */
    double stage_ms[SAND_STAGE_COUNT];

    /* Now. */
    size_t bytes, peak_bytes; /* Held from the allocator. */
    size_t gpu_bytes;         /* Asked of the device. */
    uint64_t allocations;     /* Calls to the allocator so far. A steady frame makes none. */
} sand_Stats;

/* A null renderer gives zeros. */
SAND_API sand_Stats sand_stats(const sand_Renderer *renderer);

#endif
