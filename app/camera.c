#include "camera.h"

#include "support/vectors.h"

#define FRAME_MARGIN 1.05f
#define HIGHEST_PITCH 89.0f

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

void orbit_camera(sand_Camera *camera, float yaw, float pitch, float lowest_pitch) {
    Bearing bearing = bearing_of(camera);
    bearing.yaw += yaw * DEGREE;
    bearing.pitch = clamp(bearing.pitch + pitch * DEGREE, lowest_pitch * DEGREE, HIGHEST_PITCH * DEGREE);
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

void pan_camera(sand_Camera *camera, float right, float up, bool over_ground) {
    const Bearing bearing = bearing_of(camera);
    const float height = camera->projection == SAND_ORTHOGRAPHIC
                             ? camera->height
                             : 2 * camera_distance(camera) * half_height_slope(camera);
    const Vec3 step = over_ground ? turn_y((Vec3){right, 0, -up / fmaxf(sinf(bearing.pitch), 0.3f)}, bearing.yaw)
                                  : to_world(bearing, (Vec3){right, up, 0});
    camera->eye = add(camera->eye, scale(step, height));
    camera->target = add(camera->target, scale(step, height));
}
