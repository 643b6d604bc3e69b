// Playing a recording, and seeking in it.
//
// A seek makes every call on the way again. Copies of the renderer's state would get there sooner, but would tie
// the file to one release's internals, and would hold for one camera, size, quality and viewer only.
#include "api/renderer.h"
#include "base/input.h"
#include "replay/file.h"
#include "replay/fit.h"
#include "replay/player.h"

#include <SDL3/SDL_stdinc.h>

struct sand_Replay {
    sand_AdjustFrame *adjust;
    void *user;
    ReplayFile file;
    Player player;
    Fitting fitting;
    uint32_t played;     // Frames of the track. With 0, it must start from the beginning.
    ChunkHeader header;  // Of the last of them.
    float camera_aspect; // Of the view's last picture, which a minimap that is drawn alone goes by.
    char path[512];
};

sand_ReplayDesc sand_default_replay(const char *path) {
    return (sand_ReplayDesc){.path = path, .track = SAND_MAIN_TRACK};
}

sand_Status sand_open_replay(sand_Renderer *renderer, const sand_ReplayDesc *desc, sand_Replay **replay) {
    REQUIRE_POINTERS(renderer && desc && desc->path && replay);
    Memory *memory = &renderer->memory;
    sand_Replay *opened = sand_allocate(memory, sizeof *opened);
    if (!opened) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    *opened = (sand_Replay){desc->adjust, desc->user, .file.memory = memory,
                            .player = {renderer, .decoder.memory = memory}};
    SDL_strlcpy(opened->path, desc->path, sizeof opened->path);
    const sand_Status status = sand_replay_file_open(&opened->file, desc);
    if (status != SAND_OK) {
        KEEPING_MESSAGE(sand_close_replay(opened));
        return FAIL(status, "%s: %s", desc->path, sand_error_message());
    }
    *replay = opened;
    return SAND_OK;
}

void sand_close_replay(sand_Replay *replay) {
    if (replay) {
        Memory *memory = replay->file.memory;
        sand_player_clear(&replay->player);
        sand_fitting_free(&replay->fitting, memory);
        sand_replay_file_close(&replay->file);
        sand_release(memory, replay, sizeof *replay);
    }
}

static sand_Status play_chunk(sand_Replay *replay) {
    Decoder *decoder = &replay->player.decoder;
    TRY(sand_replay_file_read(&replay->file, &replay->header));
    decoder->next = replay->file.calls.items;
    decoder->end = decoder->next + replay->file.calls.count;
    CallKind kind = CALL_KINDS;
    while (decoder->next < decoder->end && kind != CALL_FRAME) {
        TRY(sand_player_step(&replay->player, &kind));
    }
    VALID(decoder->next == decoder->end && (kind == CALL_FRAME) == (replay->header.kind != CHUNK_CALLS),
          "a chunk does not end as its header says");
    return SAND_OK;
}

// Views do not affect each other, so the frames of other tracks are passed by.
static sand_Status play_to_next_frame(sand_Replay *replay) {
    const TrackKey *key = &replay->file.keys.items[replay->file.info.track];
    const ChunkHeader *header = &replay->header;
    do {
        TRY(play_chunk(replay));
        if (header->kind == CHUNK_FRAME && sand_is_of_view(header, key)) {
            replay->camera_aspect = (float)header->width / (float)header->height;
        }
    } while (!sand_is_of_track(header, key));
    replay->played++;
    return SAND_OK;
}

static sand_ReplayFrame recorded_frame(const sand_Replay *replay) {
    sand_ReplayFrame recorded = {replay->played - 1,    *replay->player.frame,  replay->header.width,
                                 replay->header.height, replay->player.quality, 0};
    sand_Minimap *minimap = &recorded.frame.minimap;
    if (replay->header.kind == CHUNK_MINIMAP && minimap->camera_aspect == 0.0f) {
        minimap->camera_aspect = replay->camera_aspect;
    }
    for (uint32_t i = replay->player.renderer->front.post.effect_count; i < SAND_MAX_POST_EFFECTS; i++) {
        recorded.missing_effects |= (uint32_t)recorded.frame.post_effects[i].enabled << i;
        recorded.frame.post_effects[i].enabled = false;
    }
    return recorded;
}

static sand_Status describe(sand_Replay *replay, sand_ReplayFrame *frame) {
    const sand_ReplayFrame recorded = recorded_frame(replay);
    *frame = recorded;
    if (replay->adjust) {
        replay->adjust(replay->user, frame);
        TRY(sand_fit_frame(&replay->fitting, replay->file.memory, &recorded, frame));
    }
    return sand_set_quality(replay->player.renderer, &frame->quality);
}

static sand_Status skip_frame(sand_Replay *replay, uint32_t goal) {
    sand_ReplayFrame frame;
    TRY(describe(replay, &frame));
    sand_Skip skip = sand_default_skip(frame.width, frame.height, goal + 1 - replay->played,
                                       sand_replay_moment(replay, goal).time);
    skip.minimap = replay->header.kind == CHUNK_MINIMAP;
    return sand_skip_frame(replay->player.renderer, &frame.frame, &skip);
}

static sand_Status go_to(sand_Replay *replay, uint32_t number, sand_Seek seek, sand_ReplayFrame *frame) {
    if (replay->played == 0 || number + 1 < replay->played) {
        replay->played = 0;
        replay->camera_aspect = 0.0f;
        sand_player_clear(&replay->player);
        TRY(sand_replay_file_rewind(&replay->file));
    }
    while (replay->played <= number) {
        const uint32_t next = replay->played;
        TRY_IN(play_to_next_frame(replay), "frame %u", next);
        TRY_IN(next < number && seek == SAND_SEEK_EXACT ? skip_frame(replay, number) : SAND_OK, "frame %u", next);
    }
    TRY_IN(describe(replay, frame), "frame %u", number);
    return SAND_OK;
}

sand_Status sand_replay_frame(sand_Replay *replay, uint32_t number, sand_Seek seek, sand_ReplayFrame *frame) {
    REQUIRE_POINTERS(replay && frame);
    REQUIRE((unsigned)seek <= SAND_SEEK_QUICK, "%s: the kind of seek is unknown", replay->path);
    REQUIRE(number < replay->file.info.frame_count, "%s: it has no frame %u, as its last is %u", replay->path,
            number, replay->file.info.frame_count - 1);
    const sand_Status status = go_to(replay, number, seek, frame);
    if (status != SAND_OK) {
        replay->played = 0;
        return FAIL(status, "%s: %s", replay->path, sand_error_message());
    }
    return SAND_OK;
}

sand_ReplayMoment sand_replay_moment(const sand_Replay *replay, uint32_t number) {
    return replay && number < replay->file.frames.count ? replay->file.frames.items[number].moment
                                                        : (sand_ReplayMoment){0};
}

sand_ReplayInfo sand_replay_info(const sand_Replay *replay) {
    if (!replay) {
        return (sand_ReplayInfo){0};
    }
    const Player *player = &replay->player;
    sand_ReplayInfo info = replay->file.info;
    info.battlefield = player->battlefield;
    info.meshes = player->made[FIELD_MESH];
    info.textures = player->made[FIELD_TEXTURE];
    info.scenery = player->made[FIELD_SCENERY];
    info.objects = player->objects;
    return info;
}
