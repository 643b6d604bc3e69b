// Reading a recording's chunks, and listing its frames from their headers.
#pragma once

#include "base/memory.h"
#include "recording/chunk.h"

#include <sandtable/recording.h>

// What a track's chunks have in common.
typedef struct TrackKey {
    uint32_t kind, view_index, view_generation;
    uint64_t pixels; // Of all its frames.
} TrackKey;

typedef struct ListedFrame {
    sand_ReplayMoment moment;
    uint32_t track;
} ListedFrame;

// Zeroed is closed, but for the memory.
typedef struct ReplayFile {
    Memory *memory;
    struct SDL_IOStream *stream;
    bool owns_stream;
    struct ZSTD_DCtx_s *decompressor;
    sand_ReplayInfo info;
    ARRAY(sand_ReplayTrack) tracks;
    ARRAY(TrackKey) keys;
    ARRAY(ListedFrame) frames; // Once it is open, those of the track that is played.
    ARRAY(uint8_t) packed, calls;
} ReplayFile;

// After a failure, close it all the same.
sand_Status sand_replay_file_open(ReplayFile *file, const sand_ReplayDesc *desc);
void sand_replay_file_close(ReplayFile *file);

sand_Status sand_replay_file_rewind(ReplayFile *file);

// Unpacks the next chunk into `calls`.
sand_Status sand_replay_file_read(ReplayFile *file, ChunkHeader *header);

static inline bool sand_is_of_view(const ChunkHeader *header, const TrackKey *key) {
    return header->view_index == key->view_index && header->view_generation == key->view_generation;
}

static inline bool sand_is_of_track(const ChunkHeader *header, const TrackKey *key) {
    return header->kind == key->kind && sand_is_of_view(header, key);
}
