// Writing a recording. Once started, it fails no call of the game's: it stops, and keeps its error.
#pragma once

#include "assets/assets.h"
#include "recording/encode.h"

typedef struct Recorder {
    const Assets *assets;
    ARRAY(uint32_t) stored[ASSET_KINDS]; // By slot: the generation of the asset that the file has.
    Encoder encoder;
    ARRAY(uint8_t) chunk;
    struct ZSTD_CCtx_s *compressor;
    struct SDL_IOStream *stream;
    bool owns_stream;
    sand_Log log; // Told when it stops. Zeroed is none.
    sand_Status status;
    char path[512], message[256];
} Recorder;

sand_Status sand_recorder_open(const sand_RecordingDesc *desc, const Assets *assets, Recorder **recorder);

// Each sets the error message if it fails. The second ends the file and frees the recorder.
sand_Status sand_recorder_status(const Recorder *recorder);
sand_Status sand_recorder_close(Recorder *recorder);

// These follow a call that has succeeded. `time` is the frame's, or the last snapshot's for SAND_LATEST.
void sand_record_call(Recorder *recorder, CallKind kind, const Call *call);
void sand_record_frame(Recorder *recorder, bool minimap, const sand_Frame *frame, uint32_t width, uint32_t height,
                       double time);

// Stops the recording unless `status` is SAND_OK, with the thread's error message.
void sand_recorder_check(Recorder *recorder, sand_Status status);
