#include "frame/front_end.h"

#include "base/error.h"

sand_Frame sand_default_frame(void) {
    return (sand_Frame){.camera = sand_default_camera(), .exposure = 1.0f, .tone_mapper = SAND_TONE_ACES};
}

sand_Status sand_front_end_make_room(FrontEnd *front, Memory *memory, uint32_t unit_count) {
    TRY(ARRAY_RESERVE(memory, &front->levels.units, unit_count));
    return ARRAY_RESERVE(memory, &front->levels.spare, unit_count);
}

void sand_front_end_follow_snapshot(FrontEnd *front, const World *world) {
    LevelMemory *levels = &front->levels;
    levels->spare.count = world->origins.count;
    for (size_t i = 0; i < world->origins.count; i++) {
        const uint32_t origin = world->origins.items[i];
        levels->spare.items[i] = origin == NONE ? NO_LEVEL : levels->units.items[origin];
    }
    SWAP(levels->units, levels->spare);
}

static sand_Status follow_scenery(LevelMemory *levels, const World *world) {
    while (levels->scenery.count < world->scenery.count) {
        TRY(ARRAY_PUSH(world->memory, &levels->scenery, NO_LEVEL));
    }
    return SAND_OK;
}

static sand_Status check_frame(const sand_Frame *frame) {
    REQUIRE(float_within(frame->exposure, 0.0f, 1e9f), "frame: exposure must be from 0 to 1e9");
    REQUIRE((unsigned)frame->tone_mapper <= SAND_TONE_NONE, "frame: the tone mapper is unknown");
    return SAND_OK;
}

static FramePacket begin_packet(const sand_Environment *environment, const sand_Frame *frame, const Lens *lens) {
    const DrawList camera = {.clip_from_world = sand_lens_matrix(lens), .rays = sand_lens_rays(lens)};
    return (FramePacket){
        .width = lens->width,
        .height = lens->height,
        .solid = camera,
        .blended = camera,
        .constants =
            {
                .rays = camera.rays,
                .forward = vec4_from(lens->forward, 0.0f),
                .sky = vec4_from(vec3_scale(environment->sky, environment->intensity), 0.0f),
                .horizon = vec4_from(vec3_scale(environment->horizon, environment->intensity), 0.0f),
                .ground = vec4_from(vec3_scale(environment->ground, environment->intensity), 0.0f),
                .background = frame->transparent ? (Vec4){0} : vec4_from(environment->background, 1.0f),
                .tone = {frame->exposure, (float)frame->tone_mapper, 0, 0},
            },
    };
}

static void count_work(const FrontEnd *front, const Assets *assets, const FramePacket *packet, sand_Stats *stats) {
    const Culling *culling = &front->culling;
    for (size_t i = 0; i < culling->runs.count; i++) {
        const Run *run = &culling->runs.items[i];
        if (i < culling->view_runs[CAMERA_VIEW].count) {
            stats->objects += run->entries.count;
            stats->level_objects[run->level] += run->entries.count;
        } else {
            stats->shadow_casters += run->entries.count;
        }
    }
    for (size_t i = 0; i < front->batching.batches.count; i++) {
        const Batch *batch = &front->batching.batches.items[i];
        stats->triangles += (uint64_t)sand_batch_section(assets, batch)->triangle_count * batch->entries.count;
    }
    stats->batches = (uint32_t)front->batching.batches.count;
    stats->lights = packet->light_count;
}

sand_Status sand_front_end_prepare(FrontEnd *front, const World *world, const sand_Frame *frame, uint32_t width,
                                   uint32_t height, FramePacket *packet, sand_Stats *stats) {
    Lens lens;
    TRY(check_frame(frame));
    TRY(sand_lens_init(&lens, &frame->camera, width, height));
    TRY(follow_scenery(&front->levels, world));
    *packet = begin_packet(&world->environment, frame, &lens);

    Interval heights;
    TRY(sand_culling_survey(&front->culling, world, &lens, &front->quality, &front->levels, &heights));
    const sand_Light *sun = sand_shadow_light(world);
    const Cascades cascades =
        sun ? sand_fit_cascades(&lens, &front->quality, sun->direction, heights, packet) : (Cascades){0};
    TRY(sand_culling_finish(&front->culling, &cascades));
    TRY(sand_batching_build(&front->batching, &front->culling, packet));
    TRY(sand_light_grid_build(&front->lights, world, &lens, packet));
    count_work(front, world->assets, packet, stats);
    return SAND_OK;
}

void sand_front_end_free(FrontEnd *front, Memory *memory) {
    ARRAY_FREE(memory, &front->levels.scenery);
    ARRAY_FREE(memory, &front->levels.units);
    ARRAY_FREE(memory, &front->levels.spare);
    sand_culling_free(&front->culling, memory);
    sand_batching_free(&front->batching, memory);
    sand_light_grid_free(&front->lights, memory);
}
