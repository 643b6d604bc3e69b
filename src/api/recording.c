#include "api/renderer.h"
#include "recording/opening.h"

sand_Status sand_start_recording(sand_Renderer *renderer, const sand_RecordingDesc *desc) {
    REQUIRE_POINTERS(renderer && desc && desc->path);
    REQUIRE(!renderer->recorder, "%s: the renderer has a recording already, so stop that first", desc->path);
    TRY(sand_recorder_open(desc, &renderer->assets, &renderer->recorder));
    sand_record_opening(renderer->recorder, &renderer->world, &renderer->front);
    if (renderer->recorder->status != SAND_OK) {
        return sand_stop_recording(renderer);
    }
    renderer->recorder->log = renderer->log;
    return SAND_OK;
}

sand_Status sand_recording_status(const sand_Renderer *renderer) {
    REQUIRE_POINTERS(renderer);
    return renderer->recorder ? sand_recorder_status(renderer->recorder) : SAND_OK;
}

sand_Status sand_stop_recording(sand_Renderer *renderer) {
    REQUIRE_POINTERS(renderer);
    Recorder *recorder = renderer->recorder;
    renderer->recorder = NULL;
    return recorder ? sand_recorder_close(recorder) : SAND_OK;
}
