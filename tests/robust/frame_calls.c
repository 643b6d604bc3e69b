// Views and frames, with all that can be laid over them.
#include "robust/host.h"

// A frame, and what it points to.
typedef struct Shot {
    sand_Frame frame;
    uint64_t selected[3];
    sand_Guide guides[2];
    sand_Placement placement;
    sand_Panel panel;
    sand_Label label;
    sand_Ping ping;
} Shot;

static void add_guides(Host *host, Shot *shot) {
    sand_Overlay *overlay = &shot->frame.overlay;
    shot->guides[0] = sand_circle_guide((Vec2){1, 2}, 5);
    shot->guides[1] = sand_line_guide((Vec2){-5, 2}, (Vec2){6, -3});
    shot->placement = sand_default_placement();
    shot->placement.columns = any_count(host, 2);
    shot->placement.rows = 2;
    shot->placement.mesh = any_handle(host, &host->meshes).mesh;
    SPOIL(host, shot->guides);
    SPOIL_SPAN(host, shot->placement.position, shot->placement.yaw);
    SPOIL(host, shot->placement.cell_size);
    SPOIL_SPAN(host, shot->placement.scale, shot->placement.stealth);
    overlay->guides = POINTER(host, 4, shot->guides);
    overlay->guide_count = any_count(host, 2);
    overlay->placements = &shot->placement;
    overlay->placement_count = any_count(host, 1);
}

static void add_overlay(Host *host, Shot *shot) {
    sand_Overlay *overlay = &shot->frame.overlay;
    shot->panel = sand_default_panel();
    shot->panel.to = (Vec2){10, 6};
    shot->label = sand_default_label();
    shot->label.text = POINTER(host, 5, "1\n\xc3\xa9\xff");
    shot->label.size = 4;
    overlay->selected = shot->selected;
    overlay->selected_count = any_count(host, SDL_arraysize(shot->selected));
    overlay->dragging = coin(host);
    overlay->drag_to = (Vec2){20, 9};
    overlay->icons.sheet = any_handle(host, &host->textures).texture;
    overlay->panels = &shot->panel;
    overlay->panel_count = any_count(host, 1);
    overlay->labels = &shot->label;
    overlay->label_count = any_count(host, 1);
    SPOIL(host, shot->panel);
    SPOIL_SPAN(host, shot->label.place, shot->label.color);
    SPOIL_SPAN(host, overlay->scale, overlay->bars);
    SPOIL_SPAN(host, overlay->drag_from, overlay->drag_to);
    SPOIL_SPAN(host, overlay->icons.fade_start, overlay->icons.size);
    SPOIL_SPAN(host, overlay->icons.sheet_columns, overlay->icons.sheet_rows);
}

static void add_minimap(Host *host, Shot *shot) {
    sand_Minimap *minimap = &shot->frame.minimap;
    shot->ping = sand_default_ping();
    shot->ping.players = UINT32_MAX;
    shot->ping.time = host->time;
    minimap->area = (sand_Area){0, 20, 12, 12};
    minimap->pings = &shot->ping;
    minimap->ping_count = any_count(host, 1);
    SPOIL(host, shot->ping);
    SPOIL(host, minimap->area);
    SPOIL_SPAN(host, minimap->ground_height, minimap->camera_aspect);
}

static void aim_shot(Host *host, Shot *shot) {
    *shot = (Shot){.frame = sand_default_frame(), .selected = {3, 1, 7}};
    sand_Frame *frame = &shot->frame;
    frame->view = coin(host) ? any_handle(host, &host->views).view : frame->view;
    frame->viewer = random_one_in(&host->random, 4) ? SAND_SPECTATOR : 0;
    frame->time = host->time - 0.03;
    frame->camera.eye = vec3_add(any_place(host), (Vec3){0, 22, 10});
    frame->camera.projection = random_one_in(&host->random, 4) ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
    frame->transparent = random_one_in(&host->random, 6);
    frame->post_effects[0] = (sand_PostEffect){host->post_effects > 0, {{20, 20, 10, 2}}};
    frame->debug.hulls = frame->debug.intervals = frame->debug.culled_boxes = coin(host);
    SPOIL_SPAN(host, frame->viewer, frame->tone_mapper);
    SPOIL(host, frame->post_effects[0].parameters[0]);
    SPOIL(host, frame->debug.view);

    // A frame has so many members that it would seldom be drawn if any of them could be spoiled.
    void (*const additions[])(Host *, Shot *) = {add_guides, add_overlay, add_minimap};
    const uint32_t malice = host->malice;
    const uint32_t spoiled = random_below(&host->random, SDL_arraysize(additions));
    for (uint32_t i = 0; i < SDL_arraysize(additions); i++) {
        host->malice = i == spoiled ? malice : 0;
        additions[i](host, shot);
    }
    host->malice = malice;
}

static sand_Pixels any_target(Host *host) {
    sand_Pixels target = sand_default_pixels(POINTER(host, 3, host->picture), PICTURE_WIDTH, PICTURE_HEIGHT);
    target.width = any_count(host, strikes(host) ? 1 : target.width);
    target.height = any_count(host, strikes(host) ? 1 : target.height);
    target.pitch = strikes(host) ? 3 : target.pitch;
    SPOIL(host, target.order);
    return target;
}

static sand_Status create_view(Host *host, sand_Renderer *renderer) {
    Handle made;
    return keep_handle(&host->views, sand_create_view(renderer, POINTER(host, 1, &made.view)), &made);
}

static sand_Status render_on(Host *host, sand_Renderer *renderer, bool on_null_view) {
    Shot shot;
    aim_shot(host, &shot);
    shot.frame.view = on_null_view ? (sand_View){0} : shot.frame.view;
    const sand_Pixels target = any_target(host);
    return sand_render_pixels(renderer, POINTER(host, 1, &shot.frame), POINTER(host, 2, &target));
}

static sand_Status render(Host *host, sand_Renderer *renderer) {
    return render_on(host, renderer, false);
}

static sand_Status render_for_picking(Host *host, sand_Renderer *renderer) {
    return render_on(host, renderer, true);
}

static sand_Status render_minimap(Host *host, sand_Renderer *renderer) {
    Shot shot;
    aim_shot(host, &shot);
    const sand_Pixels target = any_target(host);
    return sand_render_minimap_pixels(renderer, POINTER(host, 1, &shot.frame), POINTER(host, 2, &target));
}

static sand_Status skip_frame(Host *host, sand_Renderer *renderer) {
    Shot shot;
    aim_shot(host, &shot);
    sand_Skip passed = sand_default_skip(any_count(host, PICTURE_WIDTH), PICTURE_HEIGHT, 1, host->time);
    passed.minimap = coin(host);
    SPOIL_SPAN(host, passed.frames_left, passed.resume_time);
    return sand_skip_frame(renderer, POINTER(host, 1, &shot.frame), POINTER(host, 2, &passed));
}

const Call FRAME_CALLS[] = {
    CALL(create_view),
    DRAWING_CALL(skip_frame),
    DRAWING_CALL(render_minimap),
    DRAWING_CALL(render),
    DRAWING_CALL(render),
    DRAWING_CALL(render_for_picking),
    {0},
};
