#include "api/renderer.h"
#include "base/stopwatch.h"
#include "frame/post/temporal.h"

sand_Pixels sand_default_pixels(void *data, uint32_t width, uint32_t height) {
    return (sand_Pixels){.data = data, .width = width, .height = height, .pitch = 4 * (size_t)width};
}

sand_GpuTarget sand_default_gpu_target(struct SDL_GPUCommandBuffer *commands, struct SDL_GPUTexture *texture,
                                       uint32_t width, uint32_t height) {
    return (sand_GpuTarget){.commands = commands, .texture = texture, .width = width, .height = height};
}

sand_Status sand_create_view(sand_Renderer *renderer, sand_View *view) {
    REQUIRE_POINTERS(renderer && view);
    return sand_front_end_create_view(&renderer->front, &renderer->memory, view);
}

sand_Status sand_destroy_view(sand_Renderer *renderer, sand_View view) {
    REQUIRE_POINTERS(renderer);
    return sand_front_end_destroy_view(&renderer->front, &renderer->memory, view);
}

// Of a whole frame, or of its minimap alone.
typedef sand_Status Describe(FrontEnd *front, World *world, const sand_Frame *frame, uint32_t width,
                             uint32_t height, FramePacket *packet, sand_Stats *stats);

static sand_Status prepare(sand_Renderer *renderer, Describe *describe, const sand_Frame *frame, uint32_t width,
                           uint32_t height, FramePacket *packet) {
    Stopwatch watch = stopwatch_start();
    sand_Stats stats = {0};
    renderer->front.before = sand_stats(renderer);
    TRY(describe(&renderer->front, &renderer->world, frame, width, height, packet, &stats));
    stats.stage_ms[SAND_STAGE_PREPARE] = stopwatch_lap(&watch);
    renderer->stats = stats;
    return IF_RECORDING(renderer, sand_record_frame, describe == sand_front_end_prepare_minimap, frame, width,
                        height, frame->time >= SAND_LATEST ? renderer->world.later.time : frame->time);
}

static sand_Status check_size(uint32_t width, uint32_t height) {
    REQUIRE(width > 0 && height > 0, "target: its size is %ux%u, but both sides must be at least 1", width, height);
    if (width > SAND_MAX_TARGET_SIZE || height > SAND_MAX_TARGET_SIZE) {
        return FAIL(SAND_ERROR_LIMIT, "target: its size is %ux%u, but neither side may be above %d", width, height,
                    SAND_MAX_TARGET_SIZE);
    }
    return SAND_OK;
}

static sand_Status draw_pixels(sand_Renderer *renderer, const FramePacket *packet, const sand_Pixels *target) {
    TRY(renderer->gpu ? sand_gpu_draw_pixels(renderer->gpu, packet, target, &renderer->stats)
                      : sand_cpu_draw(renderer->cpu, packet, target, &renderer->stats));
    sand_front_end_delivered(&renderer->front, packet);
    return SAND_OK;
}

static sand_Status render_pixels(sand_Renderer *renderer, Describe *describe, const sand_Frame *frame,
                                 const sand_Pixels *target) {
    TRY(check_size(target->width, target->height));
    REQUIRE(target->data, "target: its data is null");
    REQUIRE(target->pitch / 4 >= target->width, "target: its pitch, %zu, is less than 4 times its width",
            target->pitch);
    REQUIRE((unsigned)target->order <= SAND_PIXELS_BGRA, "target: its pixel order is unknown");
    FramePacket packet;
    TRY(prepare(renderer, describe, frame, target->width, target->height, &packet));
    return draw_pixels(renderer, &packet, target);
}

static sand_Status render_gpu(sand_Renderer *renderer, Describe *describe, const sand_Frame *frame,
                              const sand_GpuTarget *target) {
    if (!renderer->gpu) {
        return FAIL(SAND_ERROR_UNSUPPORTED,
                    "target: the CPU back end cannot draw into a GPU texture; use sand_render_pixels()");
    }
    TRY(check_size(target->width, target->height));
    REQUIRE(target->commands && target->texture, "target: its command buffer or texture is null");
    FramePacket packet;
    TRY(prepare(renderer, describe, frame, target->width, target->height, &packet));
    TRY(sand_gpu_draw(renderer->gpu, &packet, target, &renderer->stats));
    sand_front_end_delivered(&renderer->front, &packet);
    return SAND_OK;
}

static sand_Status conclude(sand_Renderer *renderer, const sand_Frame *frame, sand_Status status) {
    sand_front_end_conclude(&renderer->front, frame->view, status == SAND_OK);
    return status;
}

sand_Status sand_render_pixels(sand_Renderer *renderer, const sand_Frame *frame, const sand_Pixels *target) {
    REQUIRE_POINTERS(renderer && frame && target);
    return conclude(renderer, frame, render_pixels(renderer, sand_front_end_prepare, frame, target));
}

sand_Status sand_render_gpu(sand_Renderer *renderer, const sand_Frame *frame, const sand_GpuTarget *target) {
    REQUIRE_POINTERS(renderer && frame && target);
    return conclude(renderer, frame, render_gpu(renderer, sand_front_end_prepare, frame, target));
}

sand_Status sand_render_minimap_pixels(sand_Renderer *renderer, const sand_Frame *frame,
                                       const sand_Pixels *target) {
    REQUIRE_POINTERS(renderer && frame && target);
    return render_pixels(renderer, sand_front_end_prepare_minimap, frame, target);
}

sand_Status sand_render_minimap_gpu(sand_Renderer *renderer, const sand_Frame *frame,
                                    const sand_GpuTarget *target) {
    REQUIRE_POINTERS(renderer && frame && target);
    return render_gpu(renderer, sand_front_end_prepare_minimap, frame, target);
}

sand_Skip sand_default_skip(uint32_t width, uint32_t height, uint32_t frames_left, double resume_time) {
    return (sand_Skip){.width = width, .height = height, .frames_left = frames_left, .resume_time = resume_time};
}

static sand_Status skip_frame(sand_Renderer *renderer, const sand_Frame *frame, const sand_Skip *skip) {
    TRY(check_size(skip->width, skip->height));
    FramePacket packet;
    TRY(prepare(renderer, skip->minimap ? sand_front_end_prepare_minimap : sand_front_end_prepare, frame,
                skip->width, skip->height, &packet));
    if (renderer->front.skip && !packet.layer.source) {
        return SAND_OK;
    }
    TRY(ARRAY_RESIZE(&renderer->memory, &renderer->unseen, (size_t)packet.picture.width * packet.picture.height));
    const sand_Pixels target =
        sand_default_pixels(renderer->unseen.items, packet.picture.width, packet.picture.height);
    return draw_pixels(renderer, &packet, &target);
}

sand_Status sand_skip_frame(sand_Renderer *renderer, const sand_Frame *frame, const sand_Skip *skip) {
    REQUIRE_POINTERS(renderer && frame && skip);
    // A temporal picture is made from those before it, so the last few are drawn after all.
    const bool drawn = !skip->minimap && skip->frames_left <= SAND_TEMPORAL_LEAD &&
                       sand_frame_quality(renderer->front.quality, frame).temporal;
    renderer->front.skip = drawn ? NULL : skip;
    const sand_Status status = skip_frame(renderer, frame, skip);
    renderer->front.skip = skip;
    if (!skip->minimap) {
        conclude(renderer, frame, status);
    }
    renderer->front.skip = NULL;
    return status;
}

const char *sand_stage_name(sand_Stage stage) {
    static const char *const names[SAND_STAGE_COUNT] = {
        [SAND_STAGE_PREPARE] = "prepare",     [SAND_STAGE_UPLOAD] = "upload",
        [SAND_STAGE_SHADOWS] = "shadows",     [SAND_STAGE_VISIBILITY] = "visibility",
        [SAND_STAGE_OCCLUSION] = "occlusion", [SAND_STAGE_SHADING] = "shading",
        [SAND_STAGE_BLENDING] = "blending",   [SAND_STAGE_COMPOSITE] = "composite",
        [SAND_STAGE_OVERLAY] = "overlay",     [SAND_STAGE_POST] = "post",
    };
    return (unsigned)stage < SAND_STAGE_COUNT ? names[stage] : "unknown";
}

sand_Stats sand_stats(const sand_Renderer *renderer) {
    if (!renderer) {
        return (sand_Stats){0};
    }
    sand_Stats stats = renderer->stats;
    stats.bytes = renderer->memory.bytes;
    stats.peak_bytes = renderer->memory.peak_bytes;
    stats.allocations = renderer->memory.allocations;
    stats.gpu_bytes = renderer->gpu ? sand_gpu_bytes(renderer->gpu) : 0;
    return stats;
}
