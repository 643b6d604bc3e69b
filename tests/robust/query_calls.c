// Questions, which leave the picture as it is.
#include "robust/host.h"

static sand_View any_view(Host *host) {
    return strikes(host) ? any_handle(host, &host->views).view : (sand_View){0};
}

static sand_Status pick(Host *host, sand_Renderer *renderer) {
    sand_PickDesc desc = sand_default_pick(random_float(&host->random, 0, PICTURE_WIDTH), 16);
    desc.view = any_view(host);
    SPOIL_SPAN(host, desc.pixel, desc.filter.players);
    SPOIL_SPAN(host, desc.tolerance, desc.ground_height);
    sand_Pick picked;
    return sand_pick(renderer, POINTER(host, 1, &desc), POINTER(host, 2, &picked));
}

static sand_Status select_box(Host *host, sand_Renderer *renderer) {
    sand_SelectionDesc desc = sand_default_selection((Vec2){2, 3}, (Vec2){PICTURE_WIDTH, PICTURE_HEIGHT});
    desc.view = any_view(host);
    desc.filter.kinds |= SAND_KIND_BIT(SAND_KIND_BUILDING) | SAND_KIND_BIT(SAND_KIND_SCENERY);
    SPOIL_SPAN(host, desc.from, desc.filter.players);
    uint64_t ids[2];
    uint32_t count;
    return sand_select(renderer, POINTER(host, 1, &desc), POINTER(host, 2, ids), 2, POINTER(host, 3, &count));
}

static sand_Status project(Host *host, sand_Renderer *renderer) {
    Vec3 place = any_place(host);
    SPOIL(host, place);
    const sand_View view = any_view(host);
    sand_ScreenPoint point;
    sand_Ray ray;
    const sand_Status status = sand_pixel_ray(renderer, view, (Vec2){place.x, place.z}, POINTER(host, 1, &ray));
    return status ? status : sand_project(renderer, view, place, POINTER(host, 2, &point));
}

static sand_Status probe_ground(Host *host, sand_Renderer *renderer) {
    struct {
        sand_Ray ray;
        float reach;
        int32_t viewer;
        sand_Area area;
    } in = {{any_place(host), {1, -0.2f, 0.4f}}, 50, 0, sand_minimap_corner(renderer, 640, 480)};
    SPOIL(host, in);
    const Vec2 ground = {in.ray.origin.x, in.ray.origin.z};
    Vec2 found;
    sand_is_visible(renderer, in.viewer, in.ray.origin);
    sand_is_explored(renderer, in.viewer, in.ray.origin);
    sand_world_to_minimap(renderer, in.area, in.ray.origin);
    sand_minimap_to_world(renderer, in.area, ground, POINTER(host, 3, &found));
    sand_TerrainPoint point;
    const sand_Status status =
        sand_cast_terrain_ray(renderer, in.viewer, in.ray, in.reach, POINTER(host, 1, &point));
    return status ? status : sand_terrain_at(renderer, in.viewer, ground, POINTER(host, 2, &point));
}

// Each is asked of any mesh, though only some have an answer.
static sand_Status inspect_mesh(Host *host, sand_Renderer *renderer) {
    const sand_Object object = any_object(host);
    const sand_Object *asked = POINTER(host, 1, &object);
    int32_t number = 0;
    SPOIL(host, number);
    sand_clip_info(renderer, object.mesh, number, POINTER(host, 2, &(sand_ClipInfo){0}));
    sand_joint_info(renderer, object.mesh, number, POINTER(host, 2, &(sand_JointInfo){0}));
    sand_attachment(renderer, asked, number, POINTER(host, 2, &(sand_Attachment){0}));
    sand_object_light(renderer, asked, (uint32_t)number, POINTER(host, 2, &(sand_MeshLight){0}));
    sand_object_camera(renderer, asked, (uint32_t)number, POINTER(host, 2, &(sand_MeshCamera){0}));
    sand_find_clip(renderer, object.mesh, POINTER(host, 1, "walk"), POINTER(host, 2, &number));
    sand_find_joint(renderer, object.mesh, POINTER(host, 1, "turret"), POINTER(host, 2, &number));
    return sand_mesh_info(renderer, object.mesh, POINTER(host, 3, &(sand_MeshInfo){0}));
}

static sand_Status steer_camera(Host *host, sand_Renderer *renderer) {
    (void)renderer;
    sand_StrategyCamera camera = sand_default_strategy_camera();
    sand_StrategyInput input = sand_default_strategy_input(0.1f, PICTURE_WIDTH, PICTURE_HEIGHT);
    input.has_cursor = coin(host);
    input.dragging = coin(host);
    input.zoom = 1;
    SPOIL(host, camera);
    SPOIL_SPAN(host, input.seconds, input.height);
    SPOIL_SPAN(host, input.cursor, input.turn);
    SPOIL_SPAN(host, input.drag, input.zoom);
    sand_camera_from_strategy(POINTER(host, 3, &camera));
    const sand_Status status = sand_steer_strategy_camera(POINTER(host, 1, &camera), POINTER(host, 2, &input));
    return status ? status : sand_jump_strategy_camera(POINTER(host, 4, &camera), any_place(host));
}

const Call QUERY_CALLS[] = {
    CALL(pick), CALL(select_box), CALL(project), CALL(probe_ground), CALL(inspect_mesh), CALL(steer_camera), {0},
};
