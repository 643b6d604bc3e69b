#include "recording/tape.h"

#include "base/error.h"
#include "replay/file.h"
#include "support/pool.h"

#include <stdlib.h>
#include <zstd.h>

enum { TRIAL_BYTES = 1 << 25, TRIAL_FRAMES = 32, TRIAL_SIDE = 24, LOOSE_BYTES = 1 << 22 };

sand_Renderer *open_small_renderer(sand_Allocator allocator) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.threads = 1;
    desc.allocator = allocator;
    desc.log = (sand_Log){0};
    sand_Renderer *renderer = NULL;
    sand_create_renderer(&desc, &renderer);
    return renderer;
}

SDL_IOStream *start_tape(sand_Renderer *renderer) {
    sand_RecordingDesc desc = sand_default_recording("tape");
    desc.stream = SDL_IOFromDynamicMem();
    assert_ok(sand_start_recording(renderer, &desc));
    return desc.stream;
}

Tape stop_tape(sand_Renderer *renderer, SDL_IOStream *stream) {
    assert_ok(sand_stop_recording(renderer));
    Tape tape = {.size = (size_t)SDL_GetIOSize(stream)};
    tape.bytes = pool_allocate(tape.size);
    SDL_SeekIO(stream, 0, SDL_IO_SEEK_SET);
    assert_int_equal(SDL_ReadIO(stream, tape.bytes, tape.size), tape.size);
    SDL_CloseIO(stream);
    return tape;
}

sand_ReplayDesc tape_desc(Tape tape) {
    sand_ReplayDesc desc = sand_default_replay("tape");
    desc.stream = tape.size > 0 ? SDL_IOFromConstMem(tape.bytes, tape.size) : SDL_IOFromDynamicMem();
    return desc;
}

static void append(Tape *tape, const void *bytes, size_t size) {
    memcpy(tape->bytes + tape->size, bytes, size);
    tape->size += size;
}

Tape loosen_tape(Tape tape) {
    Tape loose = {pool_allocate(LOOSE_BYTES), 0};
    append(&loose, tape.bytes, SIGNATURE_SIZE);
    Memory memory = {.allocator = sand_default_renderer().allocator};
    ReplayFile file = {.memory = &memory};
    const sand_ReplayDesc desc = tape_desc(tape);
    assert_ok(sand_replay_file_open(&file, &desc));
    assert_ok(sand_replay_file_rewind(&file));
    for (ChunkHeader header = {0}; header.kind != CHUNK_END;) {
        assert_ok(sand_replay_file_read(&file, &header));
        header.size = (uint32_t)file.calls.count;
        assert_true(loose.size + sizeof header + header.size <= LOOSE_BYTES);
        append(&loose, &header, sizeof header);
        append(&loose, file.calls.items, header.size);
    }
    sand_replay_file_close(&file);
    SDL_CloseIO(desc.stream);
    return loose;
}

Tape seal_tape(Tape loose) {
    const size_t room = 4 * loose.size + 1024;
    Tape tape = {pool_allocate(room), 0};
    append(&tape, loose.bytes, SDL_min(loose.size, SIGNATURE_SIZE));
    for (size_t at = SIGNATURE_SIZE; at + sizeof(ChunkHeader) <= loose.size;) {
        ChunkHeader header;
        memcpy(&header, loose.bytes + at, sizeof header);
        at += sizeof header;
        const size_t size = SDL_min(header.size, loose.size - at);
        uint8_t *packed = tape.bytes + tape.size + sizeof header;
        header.size = (uint32_t)ZSTD_compress(packed, room - tape.size - sizeof header, loose.bytes + at, size, 1);
        header.checksum = sand_chunk_checksum(packed, header.size);
        header.own_checksum = sand_header_checksum(&header);
        append(&tape, &header, sizeof header);
        tape.size += header.size;
        at += size;
    }
    return tape;
}

static void *allocate_little(void *user, size_t size) {
    size_t *held = user;
    void *block = size <= TRIAL_BYTES - *held ? SDL_aligned_alloc(64, size) : NULL;
    *held += block ? size : 0;
    return block;
}

static void release_little(void *user, void *block, size_t size) {
    *(size_t *)user -= size;
    SDL_aligned_free(block);
}

static void shrink(void *user, sand_ReplayFrame *frame) {
    (void)user;
    frame->width = frame->height = TRIAL_SIDE;
    frame->quality.shadow_size = SDL_min(frame->quality.shadow_size, 128);
    frame->quality.minimap_size = SDL_min(frame->quality.minimap_size, 64);
}

static sand_Status draw_last(sand_Renderer *renderer, sand_Replay *replay) {
    const sand_ReplayInfo info = sand_replay_info(replay);
    sand_ReplayFrame frame;
    const sand_Status status =
        sand_replay_frame(replay, SDL_min(info.frame_count, TRIAL_FRAMES) - 1, SAND_SEEK_EXACT, &frame);
    if (status != SAND_OK) {
        return status;
    }
    const sand_Pixels pixels =
        sand_default_pixels(POOL_ARRAY(uint32_t, TRIAL_SIDE * TRIAL_SIDE), TRIAL_SIDE, TRIAL_SIDE);
    return (info.tracks[info.track].minimap ? sand_render_minimap_pixels
                                            : sand_render_pixels)(renderer, &frame.frame, &pixels);
}

sand_Status try_tape(Tape tape) {
    size_t held = 0;
    sand_Renderer *renderer = open_small_renderer(
        (sand_Allocator){.allocate = allocate_little, .release = release_little, .user = &held});
    sand_ReplayDesc desc = tape_desc(tape);
    desc.adjust = shrink;
    sand_Replay *replay = NULL;
    sand_Status status = sand_open_replay(renderer, &desc, &replay);
    status = status == SAND_OK ? draw_last(renderer, replay) : status;
    KEEPING_MESSAGE(sand_close_replay(replay));
    sand_destroy_renderer(renderer);
    SDL_CloseIO(desc.stream);
    if (held != 0) {
        abort(); // A fuzzer has no test to fail.
    }
    return status;
}
