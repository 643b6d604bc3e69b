// Temporal anti-aliasing and upscaling: the lens that the scene is drawn through, and the passes that follow.
#pragma once

#include "frame/post/history.h"

#include <sandtable/renderer.h>

// The quality that a frame can have. The history has no alpha, so a transparent frame is multisampled instead.
sand_Quality sand_frame_quality(sand_Quality quality, const sand_Frame *frame);

// The picture's lens, at the size at which the scene is drawn and moved by this frame's fraction of a pixel. First
// it forgets a history that does not lead to this frame.
Lens sand_scene_lens(History *history, const Lens *lens, const sand_Quality *quality, double time);

// After sand_history_follow().
void sand_add_temporal_passes(const History *history, const Lens *scene_lens, const sand_Quality *quality,
                              uint32_t view_number, FramePacket *packet);
