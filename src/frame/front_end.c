#include "frame/front_end.h"

#include "base/error.h"

sand_Frame sand_default_frame(void) {
    return (sand_Frame){
        .viewer = SAND_NO_PLAYER,
        .time = SAND_LATEST,
        .camera = sand_default_camera(),
        .exposure = 1.0f,
        .tone_mapper = SAND_TONE_ACES,
        .overlay = sand_default_overlay(),
        .minimap = sand_default_minimap(),
    };
}

static sand_Status check_frame(const sand_Frame *frame) {
    REQUIRE(fabs(frame->time) <= SAND_LATEST, "frame: its time is not finite");
    REQUIRE(float_within(frame->exposure, 0.0f, 1e9f), "frame: exposure must be from 0 to 1e9");
    REQUIRE((unsigned)frame->tone_mapper <= SAND_TONE_NONE, "frame: the tone mapper is unknown");
    return SAND_OK;
}

static FramePacket begin_packet(const sand_Environment *environment, const sand_Look *look, const sand_Frame *frame,
                                const Lens *lens) {
    // Perspective stretches things towards the picture's corners.
    const float stretch =
        lens->perspective ? vec3_length((Vec3){lens->half_size.x, lens->half_size.y, 1.0f}) : 1.0f;
    const DrawList camera = {.clip_from_world = sand_lens_matrix(lens),
                             .rays = sand_lens_rays(lens),
                             .pixels_per_metre = stretch / sand_lens_pixel_size(lens, 1.0f)};
    return (FramePacket){
        .width = lens->width,
        .height = lens->height,
        .units = camera,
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
                .style = {look->specular_softness, (float)look->diffuse_bands, look->silhouette_opacity, 0},
            },
    };
}

static void count_work(const View *view, const Assets *assets, const FramePacket *packet, sand_Stats *stats) {
    const Culling *culling = &view->culling;
    for (size_t i = 0; i < culling->runs.count; i++) {
        const Run *run = &culling->runs.items[i];
        if (i < sand_camera_runs(culling).count) {
            stats->objects += run->entries.count;
            stats->level_objects[run->level] += run->entries.count;
        } else {
            stats->shadow_casters += run->entries.count;
        }
    }
    for (size_t i = 0; i < view->batching.batches.count; i++) {
        const Batch *batch = &view->batching.batches.items[i];
        stats->triangles += (uint64_t)sand_batch_section(assets, batch)->triangle_count * batch->entries.count;
    }
    stats->batches = (uint32_t)view->batching.batches.count;
    stats->lights = packet->light_count;
}

// Whatever one viewer was shown must not linger in another's frames.
static void follow_viewer(View *view, const World *world, int32_t viewer) {
    if (view->viewer != viewer || view->game != world->game) {
        view->viewer = viewer;
        view->game = world->game;
        sand_levels_forget(&view->levels);
        sand_fog_forget(&view->fog);
    }
}

static sand_Status add_objects(View *view, const World *world, const sand_Quality *quality, FramePacket *packet) {
    TRY(sand_levels_follow(&view->levels, world->memory, &view->sighted));
    const CullingInput input = {
        world, &view->sighted, &view->lens, &view->looks, view->levels.current.levels.items, view->icons};
    Interval heights;
    TRY(sand_culling_survey(&view->culling, &input, quality, &heights));
    const sand_Light *sun = sand_shadow_light(&view->sighted);
    view->cascades = sun ? sand_fit_cascades(&view->lens, quality, sun->direction, heights, packet) : (Cascades){0};
    TRY(sand_culling_finish(&view->culling, &view->cascades));
    return sand_batching_build(&view->batching, &view->culling, packet);
}

static sand_Status add_fog(FrontEnd *front, View *view, const World *world, double time, FramePacket *packet) {
    if (view->viewer >= 0) {
        TRY(sand_fog_follow(&view->fog, world, &front->look.fog, view->viewer, time, &front->sheet_serials));
        sand_fog_describe(&view->fog, world, &front->look.fog, view->lens.eye, packet);
        packet->fog.slot = view->number;
    }
    return SAND_OK;
}

sand_Status sand_front_end_prepare(FrontEnd *front, World *world, const sand_Frame *frame, uint32_t width,
                                   uint32_t height, FramePacket *packet, sand_Stats *stats) {
    View *view = NULL;
    Lens lens;
    TRY(sand_front_end_find_view(front, frame->view, &view));
    TRY(sand_check_viewer(world, frame->viewer));
    TRY(check_frame(frame));
    TRY(sand_lens_init(&lens, &frame->camera, width, height));

    follow_viewer(view, world, frame->viewer);
    view->lens = lens;
    view->icons = sand_icon_rule(&frame->overlay, &lens);
    view->looks = sand_looks(&front->look, &world->alliances, frame->viewer);
    TRY(sand_filter_sight(&view->sighted, world, frame->viewer, frame->time));
    *packet = begin_packet(&world->environment, &front->look, frame, &lens);
    TRY(add_objects(view, world, &front->quality, packet));
    TRY(sand_light_grid_build(&view->lights, world->memory, &view->sighted, &lens, packet));
    TRY(add_fog(front, view, world, frame->time, packet));
    count_work(view, world->assets, packet, stats);
    return SAND_OK;
}
