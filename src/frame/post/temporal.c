#include "frame/post/temporal.h"

// The radii of the filters: in pixels of the scene, and of the picture.
#define WIDE_RADIUS 1.4f
#define CLOSE_RADIUS 1.1f

sand_Quality sand_frame_quality(sand_Quality quality, const sand_Frame *frame) {
    if (quality.temporal && frame->transparent) {
        quality.temporal = false;
        quality.samples = MAX_SAMPLES;
    }
    return quality;
}

// Halton's sequence.
static float radical_inverse(uint32_t index, uint32_t base) {
    float sum = 0.0f;
    for (uint32_t place = base; index > 0; index /= base, place *= base) {
        sum += (float)(index % base) / (float)place;
    }
    return sum;
}

Lens sand_scene_lens(History *history, const Lens *lens, const sand_Quality *quality, double time) {
    const PastFrame *last = &history->last;
    if (!quality->temporal || last->lens.width != lens->width || last->lens.height != lens->height ||
        time < last->time) {
        sand_history_forget(history);
    }
    Lens scene = *lens;
    if (quality->temporal) {
        const uint32_t phase = history->phase % SAND_TEMPORAL_FRAMES;
        // Its pixels stay square, so it may be a little wider than the picture.
        scene.height = (uint32_t)ceilf((float)lens->height * quality->render_scale);
        scene.width = divide_up(lens->width * scene.height, lens->height);
        scene.half_size.x = scene.half_size.y * (float)scene.width / (float)scene.height;
        // The sequence is moved so that it starts at no offset.
        const Vec2 point = {radical_inverse(phase, 2), radical_inverse(phase, 3)};
        scene.jitter = (Vec2){point.x - roundf(point.x), point.y - roundf(point.y)};
    }
    return scene;
}

void sand_add_temporal_passes(const History *history, const Lens *scene_lens, const sand_Quality *quality,
                              uint32_t view_number, FramePacket *packet) {
    ImagePasses *passes = &packet->passes;
    const Lens *lens = &history->last.lens;
    const bool remembers = history->frames > 1;
    const PassImage written = {sand_lasting_slot(view_number, history->frames % 2), lens->width, lens->height};
    const PassImage read = {sand_lasting_slot(view_number, 1 - history->frames % 2), lens->width, lens->height};
    const float exposure = packet->constants.tone.x;
    const float scale = (float)packet->height / (float)lens->height;
    const float margin = 0.5f * ((float)packet->width - scale * (float)lens->width);
    const float close = CLOSE_RADIUS * scale;

    passes->motion = (PassImage){SLOT_MOTION, packet->width, packet->height};
    sand_passes_add(
        passes, &(ImagePass){&sand_pass_temporal_accumulate,
                             written,
                             {passes->picture, passes->motion, remembers ? read : (PassImage){0}},
                             {{scale, scale, scene_lens->jitter.x - margin, scene_lens->jitter.y},
                              {exposure, 1.0f / (WIDE_RADIUS * WIDE_RADIUS), 1.0f / (close * close), remembers}}});
    passes->picture = sand_passes_add(passes, &(ImagePass){&sand_pass_temporal_sharpen,
                                                           {SLOT_SHARPENED, lens->width, lens->height},
                                                           {written},
                                                           {{exposure, quality->sharpening, 0, 0}}});
}
