/* What every other header builds on: errors, vectors, and the services that a host may supply.
 *
 * Rules for the whole API:
 * - Metres, seconds, degrees and linear colours; right-handed with +Y up, as in glTF.
 * - Every option struct has a sand_default_*() function. Start from it; zero always means zero. A struct without
 *   one is plain data: give every member.
 * - Numbers must be finite, and pointers not null, unless a declaration says so. An empty array may be null.
 * - A call copies what it needs, so nothing that is passed in has to outlive it, unless its declaration says so.
 * - A handle, such as a sand_Mesh, belongs to the renderer that made it, and lasts until it or that renderer is
 *   destroyed. A zeroed one is null. What a renderer is told holds until it is told otherwise.
 * - A call that fails changes nothing and leaves the renderer usable. docs/failures.md has the details.
 * - One thread at a time may use a renderer, through a const pointer too. Different renderers are independent.
 *   Any thread may call a function that takes neither a renderer nor a window.
 * - Callbacks must not call into the renderer that called them. Strings that are named "fixed" last for ever. */
#ifndef SANDTABLE_BASE_H
#define SANDTABLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The libraries hide every name that is not declared with SAND_API. */
#if defined(_WIN32) && defined(SAND_EXPORTING)
#define SAND_VISIBLE __declspec(dllexport)
#elif defined(SAND_EXPORTING)
#define SAND_VISIBLE __attribute__((visibility("default")))
#else
#define SAND_VISIBLE
#endif

#ifdef __cplusplus
#define SAND_API extern "C" SAND_VISIBLE
#else
#define SAND_API extern SAND_VISIBLE
#endif

typedef enum sand_Status {
    SAND_OK = 0,
    SAND_ERROR_INVALID_ARGUMENT, /* A null pointer, or a value or index that is out of range or not finite. */
    SAND_ERROR_STALE_HANDLE,     /* The handle is null, or what it named has been destroyed. */
    SAND_ERROR_DUPLICATE_ID,     /* Two objects of one snapshot have the same id. */
    SAND_ERROR_UNKNOWN_PLAYER,   /* An owner or a viewer that the battlefield does not have. */
    SAND_ERROR_GRID_SIZE,        /* A sight grid does not match the battlefield. */
    SAND_ERROR_LIMIT,            /* Valid, but larger than a documented limit. */
    SAND_ERROR_BAD_DATA,         /* A file's content is broken. */
    SAND_ERROR_UNSUPPORTED,      /* Valid, but Sandtable or the device cannot do it. */
    SAND_ERROR_IO,               /* A file cannot be read or written. */
    SAND_ERROR_OUT_OF_MEMORY,    /* The allocator has refused a block. */
    SAND_ERROR_DEVICE,           /* The GPU or the window system is missing, or cannot give what this call needs. */
    SAND_ERROR_DEVICE_LOST       /* The GPU has stopped working. No frame is drawn until sand_switch_backend(). */
} sand_Status;

/* A short fixed name, such as "stale handle". */
SAND_API const char *sand_status_name(sand_Status status);

/* One line that names the subject and the cause of this thread's last failed call. It shares its storage with
 * SDL_GetError(), so read it before the thread's next Sandtable or SDL call. */
SAND_API const char *sand_error_message(void);

/* Also a place on the ground, with the world's z in y. */
typedef struct sand_Vec2 {
    float x, y;
} sand_Vec2;

/* Also a colour: red, green, blue. */
typedef struct sand_Vec3 {
    float x, y, z;
} sand_Vec3;

/* Also a colour with straight (not premultiplied) alpha. */
typedef struct sand_Vec4 {
    float x, y, z, w;
} sand_Vec4;

/* A rotation. Any length but zero will do. */
typedef struct sand_Quat {
    float x, y, z, w;
} sand_Quat;

typedef struct sand_Box {
    sand_Vec3 min, max;
} sand_Box;

/* The rotation about +Y that turns +Z towards +X by `degrees`. */
SAND_API sand_Quat sand_yaw(float degrees);

typedef struct sand_Renderer sand_Renderer;

/* This and the next two services are copied, but their `user` must outlive the renderer.
 *
 * Where a renderer gets its memory. Both functions are called only on the thread that is using the renderer, and
 * `release` gets the size that was asked for. SDL and meshoptimizer have their own: see docs/failures.md. */
typedef struct sand_Allocator {
    void *(*allocate)(void *user, size_t size); /* Aligned to 64 bytes; null on failure. */
    void (*release)(void *user, void *block, size_t size);
    void *user;
} sand_Allocator;

/* One piece of parallel work. `worker` is below sand_Jobs.worker_count. */
typedef void sand_Task(void *context, uint32_t index, uint32_t worker);

/* A host's job system. */
typedef struct sand_Jobs {
    /* Calls `task` once for each index below `count`, in any order, and returns when all have finished. Calls
     * that overlap in time must get different `worker` numbers. */
    void (*run)(void *user, sand_Task *task, void *context, uint32_t count);
    uint32_t worker_count; /* 1 to SAND_MAX_THREADS. */
    void *user;
} sand_Jobs;

/* Receives one-line notes, such as which back end was chosen, on the thread that is using the renderer. */
typedef struct sand_Log {
    void (*write)(void *user, const char *line); /* Null for silence. `line` lasts until it returns. */
    void *user;
} sand_Log;

#endif
