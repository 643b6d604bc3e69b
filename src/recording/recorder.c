#include "recording/recorder.h"

#include "base/error.h"
#include "base/system_reason.h"
#include "recording/chunk.h"

#include <SDL3/SDL_iostream.h>
#include <stdio.h>
#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 1,
    // A game that draws no frames is written out in chunks of about this size.
    PENDING_BYTES = 1 << 22,
    // Buffers that an asset has stretched beyond this are given back.
    KEPT_BYTES = 1 << 25
};

sand_RecordingDesc sand_default_recording(const char *path) {
    return (sand_RecordingDesc){.path = path};
}

static sand_Status write_bytes(Recorder *recorder, const void *bytes, size_t size) {
    SDL_ClearError();
    if (SDL_WriteIO(recorder->stream, bytes, size) != size) {
        return FAIL(SAND_ERROR_IO, "cannot write it: %s", *SDL_GetError() ? SDL_GetError() : "there is no room");
    }
    return SAND_OK;
}

// Moves the pending calls into the chunk, after room for its header.
static sand_Status compress(Recorder *recorder, ZSTD_EndDirective directive) {
    Encoder *encoder = &recorder->encoder;
    ZSTD_inBuffer input = {encoder->bytes.items, encoder->bytes.count, 0};
    recorder->chunk.count = 0;
    TRY(ARRAY_RESIZE(encoder->memory, &recorder->chunk, sizeof(ChunkHeader)));
    for (size_t left = 1; left > 0;) {
        TRY(ARRAY_RESERVE(encoder->memory, &recorder->chunk, recorder->chunk.count + ZSTD_CStreamOutSize()));
        ZSTD_outBuffer output = {recorder->chunk.items, recorder->chunk.capacity, recorder->chunk.count};
        left = ZSTD_compressStream2(recorder->compressor, &output, &input, directive);
        if (ZSTD_isError(left)) {
            return FAIL(SAND_ERROR_OUT_OF_MEMORY, "cannot compress it: %s", ZSTD_getErrorName(left));
        }
        recorder->chunk.count = output.pos;
    }
    if (SDL_max(input.size, recorder->chunk.count) > MAX_CHUNK_BYTES) {
        return FAIL(SAND_ERROR_LIMIT, "one call takes more than 2 GiB");
    }
    encoder->bytes.count = 0;
    return SAND_OK;
}

static sand_Status write_chunk(Recorder *recorder, ChunkHeader header) {
    TRY(compress(recorder, header.kind == CHUNK_END ? ZSTD_e_end : ZSTD_e_flush));
    header.size = (uint32_t)(recorder->chunk.count - sizeof header);
    header.checksum = sand_chunk_checksum(recorder->chunk.items + sizeof header, header.size);
    header.own_checksum = sand_header_checksum(&header);
    memcpy(recorder->chunk.items, &header, sizeof header);
    TRY(write_bytes(recorder, recorder->chunk.items, recorder->chunk.count));
    if (recorder->encoder.bytes.capacity > KEPT_BYTES && header.kind == CHUNK_CALLS) {
        ARRAY_FREE(recorder->encoder.memory, &recorder->encoder.bytes);
        ARRAY_FREE(recorder->encoder.memory, &recorder->chunk);
    }
    return SAND_OK;
}

static void free_buffers(Recorder *recorder) {
    sand_encoder_free(&recorder->encoder);
    ARRAY_FREE(recorder->encoder.memory, &recorder->chunk);
    ZSTD_freeCCtx(recorder->compressor);
    recorder->compressor = NULL;
}

void sand_recorder_check(Recorder *recorder, sand_Status status) {
    if (status != SAND_OK && recorder->status == SAND_OK) {
        recorder->status = status;
        SDL_strlcpy(recorder->message, sand_error_message(), sizeof recorder->message);
        sand_note(&recorder->log, "the recording has stopped: %s: %s", recorder->path, recorder->message);
        free_buffers(recorder);
    }
}

void sand_record_call(Recorder *recorder, CallKind kind, const Call *call) {
    if (recorder->status == SAND_OK) {
        sand_recorder_check(recorder, sand_encode_call(&recorder->encoder, kind, call));
    }
    if (recorder->encoder.bytes.count >= PENDING_BYTES) {
        sand_recorder_check(recorder, write_chunk(recorder, (ChunkHeader){.kind = CHUNK_CALLS}));
    }
}

static sand_Status write_frame(Recorder *recorder, const sand_Frame *frame, ChunkHeader header) {
    TRY(sand_encode_call(&recorder->encoder, CALL_FRAME, &(Call){.data = frame}));
    return write_chunk(recorder, header);
}

void sand_record_frame(Recorder *recorder, bool minimap, const sand_Frame *frame, uint32_t width, uint32_t height,
                       double time) {
    ChunkHeader header = {.kind = minimap ? CHUNK_MINIMAP : CHUNK_FRAME,
                          .width = (uint16_t)width,
                          .height = (uint16_t)height,
                          .view_index = frame->view.index,
                          .view_generation = frame->view.generation};
    memcpy(header.time, &time, sizeof time);
    if (recorder->status == SAND_OK) {
        sand_recorder_check(recorder, write_frame(recorder, frame, header));
    }
}

static sand_Status open_file(Recorder *recorder, const char *path) {
    recorder->stream = SDL_IOFromFile(path, "wb");
    if (!recorder->stream) {
        return FAIL(SAND_ERROR_IO, "cannot write it: %s", sand_system_reason());
    }
    recorder->owns_stream = true;
    // Flushing through SDL would wait for the disk, in every frame.
    FILE *file =
        SDL_GetPointerProperty(SDL_GetIOProperties(recorder->stream), SDL_PROP_IOSTREAM_STDIO_FILE_POINTER, NULL);
    if (file) {
        (void)setvbuf(file, NULL, _IONBF, 0);
    }
    return SAND_OK;
}

static sand_Status begin_file(Recorder *recorder, const sand_RecordingDesc *desc) {
    recorder->compressor = ZSTD_createCCtx();
    if (!recorder->compressor) {
        return FAIL(SAND_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    ZSTD_CCtx_setParameter(recorder->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(recorder->compressor, ZSTD_c_windowLog, WINDOW_LOG);
    TRY(desc->stream ? SAND_OK : open_file(recorder, desc->path));
    const uint32_t version = RECORDING_VERSION;
    TRY(write_bytes(recorder, RECORDING_MAGIC, MAGIC_SIZE));
    return write_bytes(recorder, &version, sizeof version);
}

sand_Status sand_recorder_open(const sand_RecordingDesc *desc, const Assets *assets, Recorder **recorder) {
    Recorder *opened = sand_allocate(assets->memory, sizeof *opened);
    if (!opened) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    *opened = (Recorder){.assets = assets, .encoder.memory = assets->memory, .stream = desc->stream};
    SDL_strlcpy(opened->path, desc->path, sizeof opened->path);
    sand_recorder_check(opened, begin_file(opened, desc));
    if (opened->status != SAND_OK) {
        return sand_recorder_close(opened);
    }
    *recorder = opened;
    return SAND_OK;
}

sand_Status sand_recorder_status(const Recorder *recorder) {
    return recorder->status == SAND_OK ? SAND_OK
                                       : FAIL(recorder->status, "%s: %s", recorder->path, recorder->message);
}

sand_Status sand_recorder_close(Recorder *recorder) {
    if (recorder->status == SAND_OK) {
        sand_recorder_check(recorder, write_chunk(recorder, (ChunkHeader){.kind = CHUNK_END}));
    }
    if (recorder->owns_stream && !SDL_CloseIO(recorder->stream)) {
        sand_recorder_check(recorder, FAIL(SAND_ERROR_IO, "cannot write it: %s", SDL_GetError()));
    }
    const sand_Status status = sand_recorder_status(recorder);
    free_buffers(recorder);
    for (int kind = 0; kind < ASSET_KINDS; kind++) {
        ARRAY_FREE(recorder->encoder.memory, &recorder->stored[kind]);
    }
    sand_release(recorder->encoder.memory, recorder, sizeof *recorder);
    return status;
}
