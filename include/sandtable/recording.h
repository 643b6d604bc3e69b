/* Recording all that a game gives a renderer, and playing it again: see docs/recording.md.
 *
 * A recording holds what every player saw and what none did, so do not hand it to players while the game is on. */
#ifndef SANDTABLE_RECORDING_H
#define SANDTABLE_RECORDING_H

#include "frame.h"
#include "renderer.h"

struct SDL_IOStream;

typedef struct sand_RecordingDesc {
    const char *path; /* UTF-8. The command wants it to end in .sandrec. A file that is there is replaced. */
    /* Written to in place of the file, and `path` then only names it in messages. It must outlive the recording,
     * which neither flushes nor closes it. Default: null. */
    struct SDL_IOStream *stream;
} sand_RecordingDesc;

SAND_API sand_RecordingDesc sand_default_recording(const char *path);

/* Records what the renderer holds, and then every call that changes or draws it, until sand_stop_recording() or
 * sand_destroy_renderer(). Each frame reaches the operating system before it is drawn, so it survives a crash.
 *
 * It may start at any time, but first stores all assets, which takes about as long as copying them. One that starts
 * in the middle of a game shows it as a loaded save would: what was easing has arrived, and trails start anew. It
 * counts as a call of sand_save_memories(). */
SAND_API sand_Status sand_start_recording(sand_Renderer *renderer, const sand_RecordingDesc *desc);

/* A recording that fails, as on a full disk, stops there, says so in the log, and fails no other call. These two
 * then return its error, and otherwise SAND_OK, also when nothing is being recorded. The second ends the file. */
SAND_API sand_Status sand_recording_status(const sand_Renderer *renderer);
SAND_API sand_Status sand_stop_recording(sand_Renderer *renderer);

/* Plays a recording in a renderer, whose thread rule it shares. */
typedef struct sand_Replay sand_Replay;

/* What to draw, with sand_render_pixels(), sand_present() or the like. */
typedef struct sand_ReplayFrame {
    uint32_t number;
    sand_Frame frame; /* Its arrays hold until the replay's next frame. */
    uint32_t width, height;
    sand_Quality quality; /* The renderer has been set to it. */
    /* A bit for each custom effect that the game had on, but which is off, as this renderer has not registered so
     * many. To see them, register the same passes in the same order. */
    uint32_t missing_effects;
} sand_ReplayFrame;

/* Changes what was recorded: the size, the quality, the camera, the viewer or anything else in the frame but its
 * view. Afterwards, the overlay and the minimap are fitted to a new size; and a new viewer loses the old one's
 * selection, guides, placements, panels and labels. It is called for frames that are skipped too. */
typedef void sand_AdjustFrame(void *user, sand_ReplayFrame *frame);

#define SAND_MAIN_TRACK UINT32_MAX /* The one with the most pixels, over all its frames. */
#define SAND_MAX_TRACKS 1024       /* The frames of any further ones cannot be played. */

typedef struct sand_ReplayDesc {
    const char *path; /* UTF-8. */
    /* Read from its start in place of the file, and `path` then only names it in messages. It must be able to seek,
     * and outlive the replay. Default: null. */
    struct SDL_IOStream *stream;
    uint32_t track;           /* Default: SAND_MAIN_TRACK. */
    sand_AdjustFrame *adjust; /* Default: null. */
    void *user;
} sand_ReplayDesc;

SAND_API sand_ReplayDesc sand_default_replay(const char *path);

/* Counts the file's frames, and changes nothing in the renderer yet. From its first frame, the replay takes over
 * the renderer's world and settings, which should have no scenery of the host's. Close it before the renderer. */
SAND_API sand_Status sand_open_replay(sand_Renderer *renderer, const sand_ReplayDesc *desc, sand_Replay **replay);

/* Destroys all that the replay made in its renderer. Null is allowed. */
SAND_API void sand_close_replay(sand_Replay *replay);

/* How to get to a frame other than the next. Either way, the world and all that players remember are exact. */
typedef enum sand_Seek {
    SAND_SEEK_EXACT, /* The frames between go to sand_skip_frame(), so the picture is as if they had been drawn. */
    SAND_SEEK_QUICK  /* They are left out, as a slow machine would. */
} sand_Seek;

/* Brings the renderer to a frame of the track, counted from 0, and describes it. Asking for the last one again only
 * adjusts it again. An earlier one is reached from the start, so it takes time in proportion to `number`. After a
 * failure, earlier frames can still be had. */
SAND_API sand_Status sand_replay_frame(sand_Replay *replay, uint32_t number, sand_Seek seek,
                                       sand_ReplayFrame *frame);

typedef struct sand_ReplayMoment {
    double time;            /* On the game's clock. */
    uint32_t width, height; /* As the game drew it. */
} sand_ReplayMoment;

/* Of a frame, without playing it. Zeroed if there is no such frame. */
SAND_API sand_ReplayMoment sand_replay_moment(const sand_Replay *replay, uint32_t number);

/* The frames of one view, or its minimaps that were drawn alone. Tracks are in the order of their first frames. */
typedef struct sand_ReplayTrack {
    uint32_t frame_count;
    uint32_t width, height; /* Of its first frame. */
    bool minimap;           /* Draw its frames with sand_render_minimap_pixels() or sand_render_minimap_gpu(). */
} sand_ReplayTrack;

typedef struct sand_ReplayInfo {
    uint32_t version; /* Of the file's format. */
    uint64_t bytes;
    bool complete; /* False if it was cut short or is damaged, so that only its frames before that place count. */
    const sand_ReplayTrack *tracks; /* They live as long as the replay. */
    uint32_t track_count, track;    /* The second is the one that is played. */
    uint32_t frame_count;           /* Of that track; at least 1. */

    /* At the frame that was last asked for. */
    sand_Battlefield battlefield;
    uint32_t meshes, textures, scenery, objects; /* The first three count handles, not what only a mesh holds. */
} sand_ReplayInfo;

SAND_API sand_ReplayInfo sand_replay_info(const sand_Replay *replay);

#endif
