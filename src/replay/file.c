#include "replay/file.h"

#include "base/input.h"
#include "base/system_reason.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>
#include <math.h>
#include <zstd.h>

static bool read_header(ReplayFile *file, ChunkHeader *header) {
    return SDL_ReadIO(file->stream, header, sizeof *header) == sizeof *header &&
           header->own_checksum == sand_header_checksum(header) && header->kind <= CHUNK_END &&
           header->size <= SDL_min(file->info.bytes, MAX_CHUNK_BYTES);
}

static sand_Status seek(ReplayFile *file, uint64_t offset) {
    ENSURE(SDL_SeekIO(file->stream, (Sint64)offset, SDL_IO_SEEK_SET) >= 0, SAND_ERROR_IO, "cannot seek in it: %s",
           SDL_GetError());
    return SAND_OK;
}

static sand_Status read_contents(ReplayFile *file, const ChunkHeader *header) {
    file->packed.count = 0;
    TRY(ARRAY_RESIZE(file->memory, &file->packed, header->size));
    ENSURE(SDL_ReadIO(file->stream, file->packed.items, header->size) == header->size, SAND_ERROR_IO,
           "cannot read all of it");
    return SAND_OK;
}

static bool has_checksum(const ReplayFile *file, const ChunkHeader *header) {
    return sand_chunk_checksum(file->packed.items, header->size) == header->checksum;
}

static sand_Status read_signature(ReplayFile *file) {
    uint8_t signature[SIGNATURE_SIZE];
    TRY(seek(file, 0));
    VALID(SDL_ReadIO(file->stream, signature, sizeof signature) == sizeof signature &&
              memcmp(signature, RECORDING_MAGIC, MAGIC_SIZE) == 0,
          "it is not a Sandtable recording");
    file->info.version = read_little_u32(signature + MAGIC_SIZE);
    SUPPORTED(file->info.version == RECORDING_VERSION,
              "it is in version %u of the format, and this release of Sandtable reads up to version %d",
              file->info.version, RECORDING_VERSION);
    return SAND_OK;
}

static sand_Status list_frame(ReplayFile *file, const ChunkHeader *header) {
    ListedFrame frame = {.moment = {.width = header->width, .height = header->height}};
    memcpy(&frame.moment.time, header->time, sizeof frame.moment.time);
    VALID(fabs(frame.moment.time) <= SAND_LATEST, "a frame's time is not finite");
    VALID(SDL_min(header->width, header->height) >= 1 &&
              SDL_max(header->width, header->height) <= SAND_MAX_TARGET_SIZE,
          "a frame's size is %ux%u", header->width, header->height);
    while (frame.track < file->keys.count && !sand_is_of_track(header, &file->keys.items[frame.track])) {
        frame.track++;
    }
    if (frame.track == SAND_MAX_TRACKS) {
        return SAND_OK;
    }
    if (frame.track == file->keys.count) {
        TRY(ARRAY_PUSH(file->memory, &file->keys,
                       (TrackKey){header->kind, header->view_index, header->view_generation, 0}));
        TRY(ARRAY_PUSH(file->memory, &file->tracks,
                       (sand_ReplayTrack){0, header->width, header->height, header->kind == CHUNK_MINIMAP}));
    }
    AT_MOST(file->frames.count + 1, INT32_MAX, "frames");
    file->tracks.items[frame.track].frame_count++;
    file->keys.items[frame.track].pixels += (uint64_t)header->width * header->height;
    return ARRAY_PUSH(file->memory, &file->frames, frame);
}

// It stops at the first chunk that is not all there, which is how a crash or a full disk leaves a file.
static sand_Status list_frames(ReplayFile *file) {
    uint64_t offset = SIGNATURE_SIZE;
    ChunkHeader next;
    for (bool more = read_header(file, &next); more && !file->info.complete;) {
        const ChunkHeader header = next;
        const uint64_t start = offset + sizeof header;
        offset = start + header.size;
        if (offset > file->info.bytes) {
            break;
        }
        TRY(seek(file, offset));
        more = read_header(file, &next);
        if (!more) { // A power cut can leave the end of a file blank.
            TRY(seek(file, start));
            TRY(read_contents(file, &header));
            if (!has_checksum(file, &header)) {
                break;
            }
        }
        TRY(header.kind == CHUNK_FRAME || header.kind == CHUNK_MINIMAP ? list_frame(file, &header) : SAND_OK);
        file->info.complete = header.kind == CHUNK_END;
    }
    VALID(file->frames.count > 0, "%s",
          file->info.complete ? "no frame was drawn while it was recorded"
                              : "it is cut short or damaged before its first frame");
    return SAND_OK;
}

static sand_Status choose_track(ReplayFile *file, uint32_t track) {
    if (track == SAND_MAIN_TRACK) {
        track = 0;
        for (uint32_t i = 1; i < file->keys.count; i++) {
            track = file->keys.items[i].pixels > file->keys.items[track].pixels ? i : track;
        }
    }
    REQUIRE(track < file->tracks.count, "it has no track %u, as its last is %zu", track, file->tracks.count - 1);
    size_t count = 0;
    for (size_t i = 0; i < file->frames.count; i++) {
        file->frames.items[count] = file->frames.items[i];
        count += file->frames.items[i].track == track;
    }
    file->frames.count = count;
    file->info.tracks = file->tracks.items;
    file->info.track_count = (uint32_t)file->tracks.count;
    file->info.track = track;
    file->info.frame_count = (uint32_t)count;
    return SAND_OK;
}

// Opening a pipe would wait for a writer.
static sand_Status open_stream(ReplayFile *file, const char *path) {
    SDL_PathInfo info;
    ENSURE(!SDL_GetPathInfo(path, &info) || info.type == SDL_PATHTYPE_FILE, SAND_ERROR_IO,
           "it is not an ordinary file");
    file->stream = SDL_IOFromFile(path, "rb");
    file->owns_stream = file->stream != NULL;
    ENSURE(file->stream, SAND_ERROR_IO, "cannot read it: %s", sand_system_reason());
    return SAND_OK;
}

sand_Status sand_replay_file_open(ReplayFile *file, const sand_ReplayDesc *desc) {
    file->stream = desc->stream;
    TRY(desc->stream ? SAND_OK : open_stream(file, desc->path));
    const Sint64 size = SDL_GetIOSize(file->stream);
    ENSURE(size >= 0, SAND_ERROR_IO, "cannot find its size: %s", SDL_GetError());
    file->info.bytes = (uint64_t)size;
    file->decompressor = ZSTD_createDCtx();
    ENSURE(file->decompressor, SAND_ERROR_OUT_OF_MEMORY, "out of memory");
    ZSTD_DCtx_setParameter(file->decompressor, ZSTD_d_windowLogMax, WINDOW_LOG);
    TRY(read_signature(file));
    TRY(list_frames(file));
    return choose_track(file, desc->track);
}

void sand_replay_file_close(ReplayFile *file) {
    if (file->owns_stream) {
        SDL_CloseIO(file->stream);
    }
    ZSTD_freeDCtx(file->decompressor);
    ARRAY_FREE(file->memory, &file->tracks);
    ARRAY_FREE(file->memory, &file->keys);
    ARRAY_FREE(file->memory, &file->frames);
    ARRAY_FREE(file->memory, &file->packed);
    ARRAY_FREE(file->memory, &file->calls);
}

sand_Status sand_replay_file_rewind(ReplayFile *file) {
    ZSTD_DCtx_reset(file->decompressor, ZSTD_reset_session_only);
    return seek(file, SIGNATURE_SIZE);
}

// The buffer grows with what really comes out, so no stated size has to be trusted.
static sand_Status unpack(ReplayFile *file) {
    ZSTD_inBuffer input = {file->packed.items, file->packed.count, 0};
    file->calls.count = 0;
    while (input.pos < input.size || file->calls.count == file->calls.capacity) {
        TRY(ARRAY_RESERVE(file->memory, &file->calls, file->calls.count + ZSTD_DStreamOutSize()));
        ZSTD_outBuffer output = {file->calls.items, file->calls.capacity, file->calls.count};
        const size_t result = ZSTD_decompressStream(file->decompressor, &output, &input);
        VALID(!ZSTD_isError(result), "it cannot be unpacked: %s", ZSTD_getErrorName(result));
        file->calls.count = output.pos;
        AT_MOST(output.pos, MAX_CHUNK_BYTES, "bytes in a chunk");
    }
    return SAND_OK;
}

sand_Status sand_replay_file_read(ReplayFile *file, ChunkHeader *header) {
    ENSURE(read_header(file, header), SAND_ERROR_IO, "it has changed since it was opened");
    TRY(read_contents(file, header));
    VALID(has_checksum(file, header), "it is damaged: a checksum is wrong");
    return unpack(file);
}
