#include "commands/info.h"

#include "support/backend.h"

#include <sandtable/recording.h>

static json_t *track_report(const sand_ReplayInfo *info) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < info->track_count; i++) {
        const sand_ReplayTrack *track = &info->tracks[i];
        json_array_append_new(list,
                              json_pack("{sisssis[ii]}", "track", i, "of", track->minimap ? "minimaps" : "pictures",
                                        "frames", track->frame_count, "size", track->width, track->height));
    }
    return list;
}

// It is played to its last frame, which checks all of it.
static bool report_replay(sand_Replay *replay, json_t *report) {
    const uint32_t last = sand_replay_info(replay).frame_count - 1;
    sand_ReplayFrame frame;
    if (sand_replay_frame(replay, last, SAND_SEEK_QUICK, &frame) != SAND_OK) {
        return false;
    }
    const sand_ReplayInfo info = sand_replay_info(replay);
    json_object_update_new(
        report, json_pack("{sisIsbsisfsfsisosis{sisisisi}}", "version", info.version, "bytes",
                          (json_int_t)info.bytes, "complete", info.complete, "frames", info.frame_count,
                          "start_time", sand_replay_moment(replay, 0).time, "end_time",
                          sand_replay_moment(replay, last).time, "main_track", info.track, "tracks",
                          track_report(&info), "players", info.battlefield.player_count, "at_the_end", "objects",
                          info.objects, "scenery", info.scenery, "meshes", info.meshes, "textures", info.textures));
    return true;
}

bool describe_recording(const char *path, json_t *report) {
    const sand_ReplayDesc desc = sand_default_replay(path);
    sand_Renderer *renderer = NULL;
    sand_Replay *replay = NULL;
    const bool described = create_renderer(SAND_BACKEND_CPU, 0, &renderer) &&
                           sand_open_replay(renderer, &desc, &replay) == SAND_OK && report_replay(replay, report);
    sand_close_replay(replay);
    sand_destroy_renderer(renderer);
    return described;
}
