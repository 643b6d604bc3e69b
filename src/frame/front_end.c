#include "frame/front_end.h"

#include "base/error.h"
#include "frame/debug/debug.h"
#include "frame/light/environment.h"
#include "frame/overlay/labels.h"
#include "frame/post/ambient_occlusion.h"
#include "frame/post/temporal.h"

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

static sand_Status check_frame(const sand_Frame *frame, const World *world) {
    TRY(sand_check_viewer(world, frame->viewer));
    REQUIRE(fabs(frame->time) <= SAND_LATEST, "frame: its time is not finite");
    REQUIRE(float_within(frame->exposure, 0.0f, 1e9f), "frame: exposure must be from 0 to 1e9");
    REQUIRE((unsigned)frame->tone_mapper <= SAND_TONE_NONE, "frame: the tone mapper is unknown");
    REQUIRE((unsigned)frame->debug.view <= SAND_DEBUG_WIREFRAME, "frame: the debug view is unknown");
    TRY(sand_check_overlay(&frame->overlay, world->assets));
    TRY(sand_check_guides(&frame->overlay, world));
    return sand_check_minimap(&frame->minimap);
}

static double frame_time(const View *view, const sand_Frame *frame) {
    return frame->time >= SAND_LATEST ? view->sighted.tick->time : frame->time;
}

static FramePacket begin_packet(const sand_Look *look, const sand_Quality *quality, const sand_Frame *frame,
                                const View *view) {
    const Lens *lens = &view->scene_lens;
    // Perspective stretches things towards the picture's corners.
    const float stretch =
        lens->perspective ? vec3_length((Vec3){lens->half_size.x, lens->half_size.y, 1.0f}) : 1.0f;
    const DrawList camera = {.clip_from_world = sand_lens_matrix(lens),
                             .rays = sand_lens_rays(lens),
                             .pixels_per_metre = stretch / sand_lens_pixel_size(lens, 1.0f),
                             .samples = quality->samples * lens->height > MAX_SAMPLE_ROWS ? 2 : quality->samples};
    return (FramePacket){
        .width = lens->width,
        .height = lens->height,
        .picture = {view->lens.width, view->lens.height, sand_lens_rays(&view->lens)},
        .units = camera,
        .solid = camera,
        .blended = camera,
        .constants =
            {
                .rays = camera.rays,
                .forward = vec4_from(lens->forward, 0.0f),
                .filtering = {(float)quality->anisotropy, (float)lens->height / (float)view->lens.height, 0, 0},
                .facet = sand_facet_constants(lens, look, vec3_length(vec3_sub(frame->camera.target, lens->eye))),
                .tone = {frame->exposure, (float)frame->tone_mapper, 0, 0},
                .style = {look->specular_softness, (float)look->diffuse_bands, look->silhouette_opacity, 0},
            },
    };
}

static void count_work(const View *view, const Assets *assets, const FramePacket *packet, sand_Stats *stats) {
    const Culling *culling = &view->culling;
    for (size_t i = 0; i < culling->runs.count; i++) {
        const Run *run = &culling->runs.items[i];
        if (culling->plans.items[run->mesh].terrain) {
            continue;
        }
        if (i < sand_camera_runs(culling).count) {
            stats->objects += run->entries.count;
            *(assets->meshes.items[run->mesh].is_impostor ? &stats->impostors
                                                          : &stats->level_objects[run->level]) +=
                run->entries.count;
        } else {
            stats->shadow_casters += run->entries.count;
        }
    }
    for (size_t i = 0; i < view->batching.batches.count; i++) {
        const Batch *batch = &view->batching.batches.items[i];
        stats->triangles += (uint64_t)sand_batch_section(assets, batch)->triangle_count * batch->entries.count;
    }
    stats->batches = (uint32_t)view->batching.batches.count;
    stats->clusters = view->clusters.count;
    stats->clusters_built = view->clusters.rebuilt;
    stats->settled_objects = culling->settled_count;
    stats->chunks = (uint32_t)view->ground.sightings.count;
    stats->chunks_built = view->ground.built;
    stats->lights = packet->light_count;
    stats->effects = view->effects.shown;
    stats->particles = (uint32_t)view->effects.particles.order.count;
    stats->poses = packet->pose_count;
}

// Whatever one viewer was shown must not linger in another's frames.
static void follow_viewer(View *view, const World *world, int32_t viewer) {
    if (view->viewer != viewer || view->game != world->game) {
        view->viewer = viewer;
        view->game = world->game;
        sand_levels_forget(&view->levels);
        sand_ground_forget(&view->ground);
        sand_fog_forget(&view->fog);
        sand_history_forget(&view->history);
        view->minimap.has_history = false;
    }
}

static sand_Status cull_objects(View *view, const World *world, const sand_Quality *quality,
                                const sand_Frame *frame, FramePacket *packet) {
    TRY(sand_levels_follow(&view->levels, world, &view->sighted));
    if (quality->clusters) {
        TRY(sand_clusters_follow(&view->clusters, &view->sighted, world->assets));
    } else {
        sand_clusters_forget(&view->clusters);
    }
    TRY(sand_ground_follow(&view->ground, &view->sighted, &view->lens, quality));
    const double time = sand_frame_time(frame->time, &view->sighted);
    const CullingInput input = {world,
                                &view->sighted,
                                &view->lens,
                                &view->looks,
                                view->levels.levels.items,
                                &view->clusters,
                                view->icons,
                                sand_plant_rule(&world->wind, time, &view->lens, quality),
                                view->ground.sightings.items,
                                view->ground.sightings.count,
                                view->effects.debris.items,
                                view->effects.debris.count};
    Interval heights;
    TRY(sand_culling_survey(&view->culling, &input, quality, &heights));
    sand_ground_describe(&view->ground, world, &view->sighted, frame, packet, &heights);
    const sand_Light *sun = sand_shadow_light(&view->sighted);
    view->cascades = sun ? sand_fit_shadows(&view->lens, quality, sun->direction, heights,
                                            sand_culling_usual_height(&view->culling), packet)
                         : (Cascades){0};
    return sand_culling_finish(&view->culling, &view->cascades);
}

sand_Status sand_describe_scene(View *view, const World *world, const sand_Look *look, const sand_Quality *quality,
                                const sand_Frame *frame, FramePacket *packet) {
    *packet = begin_packet(look, quality, frame, view);
    sand_describe_ambient(world, frame, packet);
    packet->constants.flames = sand_flames(frame_time(view, frame));
    packet->particles = view->effects.particles.layer;
    TRY(cull_objects(view, world, quality, frame, packet));
    TRY(sand_batching_build(&view->batching, &view->culling, packet));
    TRY(sand_finish_shadows(&view->planes, &view->culling, packet));
    return sand_light_grid_build(&view->lights, world->memory, &view->sighted, &view->scene_lens, packet);
}

static sand_Status add_fog(FrontEnd *front, Fog *fog, uint32_t slot, const World *world, const sand_Frame *frame,
                           FramePacket *packet) {
    if (frame->viewer >= 0) {
        TRY(sand_fog_follow(fog, world, &front->look.fog, frame->viewer, frame->time, &front->sheet_serials));
        sand_fog_describe(fog, world, &front->look.fog, frame->camera.eye, packet);
    }
    TRY(sand_zone_sheet_follow(&fog->zones, world, frame->viewer, frame->camera.eye, frame->time,
                               &front->sheet_serials, packet));
    const int32_t fog_rows = (int32_t)packet->fog.height;
    packet->constants.decals.sheet_rows = (word4){fog_rows, fog_rows + (int32_t)packet->zones.height, 0, 0};
    packet->fog.slot = slot;
    return SAND_OK;
}

// Hands the packet the sprites that have been listed, with the minimap's on top if it has an area, and then the
// panels and labels of `labelled`, which may be null.
static sand_Status finish_sprites(View *view, const MinimapInput *input, const sand_Overlay *labelled,
                                  FramePacket *packet, sand_Stats *stats) {
    Sprites *sprites = &input->front->sprites;
    if (input->area.width > 0 && input->area.height > 0) {
        packet->layer = (Layer){.shown = true, .slot = view->number};
        TRY(sand_minimap_build(&view->minimap, input, sprites, packet));
    }
    if (labelled) {
        TRY(sand_labels_build(labelled, input->pen, input->world->memory, sprites));
    }
    packet->sprites = sprites->items;
    packet->sprite_count = (uint32_t)sprites->count;
    packet->has_sprite_texture = !HANDLE_NULL(input->frame->overlay.icons.sheet);
    packet->sprite_texture = input->frame->overlay.icons.sheet.index;
    stats->sprites = packet->sprite_count;
    stats->minimap_layers = packet->layer.source != NULL;
    return SAND_OK;
}

static sand_Status add_sprites(FrontEnd *front, View *view, const World *world, const sand_Frame *frame,
                               FramePacket *packet, sand_Stats *stats) {
    const Pen pen = sand_pen(&frame->overlay, &view->looks, packet->picture.width, packet->picture.height);
    const OverlayInput overlay = {&frame->overlay, &view->culling, &view->fog, &front->look.palette, &pen};
    const MinimapInput minimap = {front, world, &view->sighted, frame, &view->lens, &pen, frame->minimap.area};
    front->sprites.count = 0;
    TRY(sand_markings_build(&front->markings, view, world, frame, &pen, &front->sprites, packet));
    TRY(sand_overlay_build(&front->overlay, &overlay, &front->sprites));
    const DebugInput debug = {&frame->debug, view, &pen, world->memory, &front->sprites};
    TRY(sand_debug_draw_cover(&debug));
    TRY(sand_debug_draw_table(&debug, stats, &front->before));
    return finish_sprites(view, &minimap, &frame->overlay, packet, stats);
}

static sand_Status add_image_passes(const FrontEnd *front, View *view, const sand_Quality *quality,
                                    const sand_Frame *frame, FramePacket *packet) {
    const sand_PostVolume blended = sand_post_blend_volumes(&front->post, frame->camera.eye);
    packet->constants.tone.x *= blended.exposure.scale;
    sand_passes_begin(&packet->passes, packet->width, packet->height);
    if (quality->ambient_occlusion) {
        sand_add_occlusion_passes(&packet->passes, &view->scene_lens, &front->look);
    }
    if (quality->soft_shadows && sand_sun_mask_kind(&packet->constants) != SUN_MASK_NONE) {
        packet->constants.sun_mask.kind_grids_size_soft.w = 1;
        sand_add_soft_sun_pass(&packet->passes, &view->scene_lens, &front->look);
    }
    if (quality->temporal) {
        TRY(sand_history_follow(&view->history, &view->culling, frame_time(view, frame), packet));
        sand_add_temporal_passes(&view->history, &view->scene_lens, quality, view->number, packet);
    }
    sand_post_describe(&front->post, &blended, quality, frame, packet);
    sand_passes_prune(&packet->passes);
    return SAND_OK;
}

static FramePacket blank_packet(uint32_t width, uint32_t height) {
    return (FramePacket){.width = width,
                         .height = height,
                         .picture = {.width = width, .height = height},
                         .solid.samples = 1,
                         .constants.background = {0, 0, 0, 1}};
}

// Only the steps that leave something in the view for its next frame.
static sand_Status skip_frame(FrontEnd *front, View *view, const World *world, const sand_Quality *quality,
                              const sand_Frame *frame, FramePacket *packet) {
    if (quality->temporal) {
        sand_history_skip(&view->history, &view->lens, frame_time(view, frame));
    }
    view->effects.debris.count = 0;
    TRY(sand_add_previews(&view->sighted, world, &frame->overlay));
    *packet = begin_packet(&front->look, quality, frame, view);
    TRY(cull_objects(view, world, quality, frame, packet));
    TRY(add_fog(front, &view->fog, 2 * view->number, world, frame, packet));

    const MinimapInput minimap = {front, world, &view->sighted, frame, &view->lens, NULL, frame->minimap.area};
    *packet = blank_packet(1, 1);
    front->sprites.count = 0;
    return finish_sprites(view, &minimap, NULL, packet, &(sand_Stats){0});
}

sand_Status sand_front_end_prepare(FrontEnd *front, World *world, const sand_Frame *frame, uint32_t width,
                                   uint32_t height, FramePacket *packet, sand_Stats *stats) {
    View *view = NULL;
    Lens lens;
    TRY(sand_front_end_find_view(front, frame->view, &view));
    TRY(check_frame(frame, world));
    TRY(sand_check_post_effects(&front->post, frame));
    TRY(sand_lens_init(&lens, &frame->camera, width, height));

    follow_viewer(view, world, frame->viewer);
    view->lens = lens;
    view->icons = sand_icon_rule(&frame->overlay, &lens);
    view->looks = sand_looks(&front->look, &world->alliances, frame->viewer);
    TRY(sand_filter_sight(&view->sighted, world, frame->viewer, frame->time));
    const sand_Quality quality = sand_debug_quality(sand_frame_quality(front->quality, frame), frame->debug.view);
    if (!view->drawn && !view->skipped) {
        sand_history_forget(&view->history);
    }
    view->scene_lens = sand_scene_lens(&view->history, &lens, &quality, frame_time(view, frame));
    if (front->skip) {
        return skip_frame(front, view, world, &quality, frame, packet);
    }
    TRY(sand_effect_scene_build(&view->effects, world, &view->sighted, &view->scene_lens, &quality));
    TRY(sand_add_previews(&view->sighted, world, &frame->overlay));
    TRY(sand_describe_scene(view, world, &front->look, &quality, frame, packet));
    sand_describe_atmosphere(world, frame, packet);
    TRY(add_fog(front, &view->fog, 2 * view->number, world, frame, packet));
    TRY(add_image_passes(front, view, &quality, frame, packet));
    count_work(view, world->assets, packet, stats);
    TRY(sand_cover_apply(&view->cover, &view->culling, &view->scene_lens, quality.cover, packet, stats));
    TRY(sand_debug_repaint(view, frame->debug.view, packet));
    return add_sprites(front, view, world, frame, packet, stats);
}

// Only the proportions of its picture matter.
static sand_Status find_outlined_lens(const View *view, const sand_Frame *frame, Lens *lens) {
    const float last = view->lens.height > 0 ? (float)view->lens.width / (float)view->lens.height : 16.0f / 9.0f;
    const float aspect = frame->minimap.camera_aspect > 0.0f ? frame->minimap.camera_aspect : last;
    return sand_lens_init(lens, &frame->camera, (uint32_t)(aspect * 65536.0f), 65536);
}

sand_Status sand_front_end_prepare_minimap(FrontEnd *front, World *world, const sand_Frame *frame, uint32_t width,
                                           uint32_t height, FramePacket *packet, sand_Stats *stats) {
    View *view = NULL;
    Lens lens;
    TRY(sand_front_end_find_view(front, frame->view, &view));
    TRY(check_frame(frame, world));
    TRY(find_outlined_lens(view, frame, &lens));
    TRY(sand_filter_sight(&view->minimap.sighted, world, frame->viewer, frame->time));

    const Looks looks = sand_looks(&front->look, &world->alliances, frame->viewer);
    const Pen pen = sand_pen(&frame->overlay, &looks, width, height);
    const MinimapInput input = {front, world, &view->minimap.sighted, frame, &lens, &pen, {0, 0, width, height}};
    *packet = blank_packet(width, height);
    front->sprites.count = 0;
    TRY(finish_sprites(view, &input, NULL, packet, stats));
    return add_fog(front, &view->minimap.fog, 2 * view->number + 1, world, frame, packet);
}
