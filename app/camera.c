#include "camera.h"

#include "support/vectors.h"

#define FRAME_MARGIN 1.05f
#define HIGHEST_PITCH 89.0f
#define LOWEST_STRATEGY_PITCH 10.0f

// Where the eye is, seen from the target. Radians.
typedef struct Bearing {
    float yaw, pitch;
} Bearing;

static Bearing bearing_of(const sand_Camera *camera) {
    const Vec3 offset = subtract(camera->eye, camera->target);
    return (Bearing){atan2f(offset.x, offset.z), atan2f(offset.y, hypotf(offset.x, offset.z))};
}

// In the camera's own axes, +X is right, +Y is up the picture and +Z is from the target to the eye.
static Vec3 to_world(Bearing bearing, Vec3 local) {
    return turn_y(turn_x(local, -bearing.pitch), bearing.yaw);
}

static Vec3 to_camera(Bearing bearing, Vec3 world) {
    return turn_x(turn_y(world, -bearing.yaw), bearing.pitch);
}

static void place_eye(sand_Camera *camera, Bearing bearing, float distance) {
    camera->eye = add(camera->target, to_world(bearing, (Vec3){0, 0, distance}));
}

static float half_height_slope(const sand_Camera *camera) {
    return tanf(camera->fov * DEGREE / 2);
}

float camera_distance(const sand_Camera *camera) {
    return length(subtract(camera->eye, camera->target));
}

void frame_box(sand_Camera *camera, sand_Box box, float aspect) {
    const Bearing bearing = bearing_of(camera);
    camera->target = blend(box.min, box.max, 0.5f);
    float distance = 0;
    float half_height = 0;
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = to_camera(bearing, subtract(box_corner(box, i), camera->target));
        const float needed = FRAME_MARGIN * fmaxf(fabsf(corner.x) / aspect, fabsf(corner.y));
        half_height = fmaxf(half_height, needed);
        distance = fmaxf(distance, corner.z + needed / half_height_slope(camera));
    }
    const bool is_point = half_height == 0;
    camera->height = is_point ? 1 : 2 * half_height;
    place_eye(camera, bearing, is_point ? 1 : distance);
}

void fit_depth(sand_Camera *camera, sand_Box box) {
    if (box_is_empty(box)) {
        return;
    }
    const Bearing bearing = bearing_of(camera);
    float nearest = INFINITY;
    float farthest = -INFINITY;
    for (int i = 0; i < 8; i++) {
        const float depth = -to_camera(bearing, subtract(box_corner(box, i), camera->eye)).z;
        nearest = fminf(nearest, depth);
        farthest = fmaxf(farthest, depth);
    }
    const float distance = camera_distance(camera);
    const float slack = 0.02f * fmaxf(fabsf(farthest), fabsf(nearest)) + 1e-3f * distance;
    camera->near_plane = nearest - slack;
    camera->far_plane = farthest + slack;
    if (camera->projection == SAND_PERSPECTIVE) {
        camera->far_plane = fmaxf(camera->far_plane, slack);
        camera->near_plane = fmaxf(camera->near_plane, 1e-3f * fminf(distance, camera->far_plane));
    }
}

void orbit_camera(sand_Camera *camera, float yaw, float pitch) {
    Bearing bearing = bearing_of(camera);
    if (yaw != 0 || pitch != 0) {
        camera->up = sand_default_camera().up; // A model's own camera may lean.
    }
    bearing.yaw += yaw * DEGREE;
    bearing.pitch = clamp(bearing.pitch + pitch * DEGREE, -HIGHEST_PITCH * DEGREE, HIGHEST_PITCH * DEGREE);
    place_eye(camera, bearing, camera_distance(camera));
}

void zoom_camera(sand_Camera *camera, float factor) {
    // Any closer, and floats could no longer tell the eye from the target.
    const float closest = 1e-4f * length(camera->target) + 1e-6f;
    const float distance = camera_distance(camera);
    const float zoomed = clamp(distance * factor, closest, 1e7f);
    camera->height *= zoomed / distance;
    place_eye(camera, bearing_of(camera), zoomed);
}

// Metres from the picture's bottom to its top, at the target.
static float picture_height(const sand_Camera *camera) {
    return camera->projection == SAND_ORTHOGRAPHIC ? camera->height
                                                   : 2 * camera_distance(camera) * half_height_slope(camera);
}

void pan_camera(sand_Camera *camera, float right, float up) {
    const Vec3 step = scale(to_world(bearing_of(camera), (Vec3){right, up, 0}), picture_height(camera));
    camera->eye = add(camera->eye, step);
    camera->target = add(camera->target, step);
}

bool match_strategy_camera(const sand_Camera *camera, const sand_Battlefield *field,
                           sand_StrategyCamera *strategy) {
    const Bearing bearing = bearing_of(camera);
    const float slope = picture_height(camera) / (2 * camera_distance(camera));
    const float fov = 2 * atanf(slope) / DEGREE;
    const float diagonal = hypotf(field->max.x - field->min.x, field->max.y - field->min.y);
    *strategy = sand_default_strategy_camera();
    strategy->focus = camera->target;
    strategy->yaw = bearing.yaw / DEGREE;
    strategy->height = camera->eye.y - camera->target.y;

    sand_StrategySettings *settings = &strategy->settings;
    settings->min = (Vec2){fminf(field->min.x, camera->target.x), fminf(field->min.y, camera->target.z)};
    settings->max = (Vec2){fmaxf(field->max.x, camera->target.x), fmaxf(field->max.y, camera->target.z)};
    settings->fov = fov;
    settings->near_pitch = fminf(bearing.pitch / DEGREE, 90);
    settings->far_pitch = settings->near_pitch;
    settings->min_height = fminf(strategy->height / 4, 12);
    // From here a circle round the battlefield has its near edge at the bottom of the picture.
    const float whole_map =
        diagonal / 2 * (sinf(bearing.pitch) / slope + cosf(bearing.pitch)) * sinf(bearing.pitch);
    settings->max_height = fmaxf(whole_map, 2 * strategy->height);
    return settings->near_pitch >= LOWEST_STRATEGY_PITCH && settings->min_height >= 0.001f && fov >= 1 &&
           fov <= 179;
}

void follow_strategy_camera(sand_Camera *camera, const sand_StrategyCamera *strategy) {
    const sand_Projection projection = camera->projection;
    *camera = sand_camera_from_strategy(strategy);
    camera->height = picture_height(camera);
    camera->projection = projection;
}
