#include "base/error.h"
#include "base/maths.h"

#include <sandtable/strategy_camera.h>
#include <sandtable/world.h>

#define LIMIT SAND_MAX_COORDINATE
#define LEAST_HEIGHT 0.001f

// Panning, turning and zooming bend one another's paths, so a frame is cut into short steps.
#define STEP_SECONDS 0.004f
#define MAX_STEPS 1000.0f

// A cursor near or above the horizon holds the ground as if its ray fell by this share of the middle one's slope.
#define LEAST_DESCENT 0.1f

sand_StrategyCamera sand_default_strategy_camera(void) {
    return (sand_StrategyCamera){
        .settings =
            {
                .min = {-64, -64},
                .max = {64, 64},
                .min_height = 18.0f,
                .max_height = 90.0f,
                .near_pitch = 50.0f,
                .far_pitch = 60.0f,
                .fov = 40.0f,
                .zoom_step = 1.2f,
                .zoom_seconds = 0.15f,
                .pan_speed = 1.0f,
                .turn_speed = 90.0f,
                .edge_width = 8.0f,
            },
        .height = 40.0f,
    };
}

sand_StrategyInput sand_default_strategy_input(float seconds, uint32_t width, uint32_t height) {
    return (sand_StrategyInput){.seconds = seconds, .width = width, .height = height};
}

static bool is_finite(float x) {
    return float_within(x, -LIMIT, LIMIT);
}

static bool is_finite_pair(Vec2 pair) {
    return is_finite(pair.x) && is_finite(pair.y);
}

static sand_Status check_settings(const sand_StrategySettings *settings) {
    REQUIRE(is_finite_pair(settings->min) && float_within(settings->max.x, settings->min.x, LIMIT) &&
                float_within(settings->max.y, settings->min.y, LIMIT),
            "strategy camera: min and max must be in order, and within SAND_MAX_COORDINATE");
    REQUIRE(settings->min_height >= LEAST_HEIGHT && float_within(settings->max_height, settings->min_height, LIMIT),
            "strategy camera: min_height and max_height must be in order, from 0.001 to SAND_MAX_COORDINATE");
    REQUIRE(float_within(settings->near_pitch, 1.0f, 90.0f) && float_within(settings->far_pitch, 1.0f, 90.0f),
            "strategy camera: near_pitch and far_pitch must be from 1 to 90");
    REQUIRE(float_within(settings->fov, 1.0f, 179.0f), "strategy camera: fov must be from 1 to 179");
    REQUIRE(float_within(settings->zoom_step, 1.0f, LIMIT), "strategy camera: zoom_step must be from 1 to 1e9");
    REQUIRE(float_within(settings->zoom_seconds, 0.0f, LIMIT) && float_within(settings->edge_width, 0.0f, LIMIT),
            "strategy camera: zoom_seconds and edge_width must be from 0 to 1e9");
    REQUIRE(is_finite(settings->pan_speed) && is_finite(settings->turn_speed),
            "strategy camera: pan_speed or turn_speed is not finite, or is beyond 1e9");
    return SAND_OK;
}

static sand_Status check_camera(const sand_StrategyCamera *camera) {
    REQUIRE(camera, "strategy camera: it is null");
    REQUIRE(vec3_within(camera->focus, -LIMIT, LIMIT) && is_finite(camera->yaw) && is_finite(camera->height) &&
                is_finite(camera->zoom_goal) && is_finite(camera->zoom_seconds_left),
            "strategy camera: its focus, yaw, height or zoom is not finite, or is beyond 1e9");
    return check_settings(&camera->settings);
}

static sand_Status check_input(const sand_StrategyInput *input) {
    REQUIRE(input, "strategy input: it is null");
    REQUIRE(float_within(input->seconds, 0.0f, LIMIT), "strategy input: seconds must be from 0 to 1e9");
    REQUIRE(input->width > 0 && input->height > 0, "strategy input: width and height must be at least 1");
    REQUIRE(is_finite_pair(input->cursor) && is_finite(input->cursor_rise) && is_finite_pair(input->drag),
            "strategy input: cursor, cursor_rise or drag is not finite, or is beyond 1e9");
    REQUIRE(is_finite_pair(input->pan) && is_finite(input->turn) && is_finite(input->twist) &&
                is_finite(input->zoom),
            "strategy input: pan, turn, twist or zoom is not finite, or is beyond 1e9");
    return SAND_OK;
}

static float allowed_height(const sand_StrategySettings *settings, float height) {
    return float_clamp(height, settings->min_height, settings->max_height);
}

static void keep_in_bounds(sand_StrategyCamera *camera) {
    const sand_StrategySettings *settings = &camera->settings;
    camera->focus.x = float_clamp(camera->focus.x, settings->min.x, settings->max.x);
    camera->focus.z = float_clamp(camera->focus.z, settings->min.y, settings->max.y);
    camera->height = allowed_height(settings, camera->height);
    camera->yaw = remainderf(camera->yaw, 360.0f);
}

// In radians. It follows the height's logarithm, so that every notch tilts the camera alike.
static float pitch_at(const sand_StrategySettings *settings, float height) {
    const float range = logf(settings->max_height / settings->min_height);
    const float share = range > 0.0f ? logf(height / settings->min_height) / range : 0.0f;
    return radians(float_mix(settings->near_pitch, settings->far_pitch, share));
}

// A level vector, from its parts rightwards and up the picture.
static Vec3 level_vector(float yaw, Vec2 parts) {
    const float sine = sinf(radians(yaw));
    const float cosine = cosf(radians(yaw));
    return (Vec3){parts.x * cosine - parts.y * sine, 0.0f, -parts.x * sine - parts.y * cosine};
}

// The level way from the focus to the ground under a pixel.
static Vec3 ground_offset(const sand_StrategyCamera *camera, const sand_StrategyInput *input, Vec2 pixel) {
    const float pitch = pitch_at(&camera->settings, camera->height);
    const float pixel_size = 2.0f * tanf(0.5f * radians(camera->settings.fov)) / (float)input->height;
    const float right = (pixel.x - 0.5f * (float)input->width) * pixel_size;
    const float up = (0.5f * (float)input->height - pixel.y) * pixel_size;
    const float descent = float_max(sinf(pitch) - up * cosf(pitch), LEAST_DESCENT * sinf(pitch));
    const float depth = float_max(camera->height - input->cursor_rise, 0.0f) / descent;
    const float ahead = depth * (cosf(pitch) + up * sinf(pitch)) - camera->height / tanf(pitch);
    return level_vector(camera->yaw, (Vec2){depth * right, ahead});
}

static Vec2 held_pixel(const sand_StrategyInput *input) {
    return input->has_cursor ? input->cursor : (Vec2){0.5f * (float)input->width, 0.5f * (float)input->height};
}

static void drag(sand_StrategyCamera *camera, const sand_StrategyInput *input) {
    const Vec2 to = held_pixel(input);
    const Vec2 from = {to.x - input->drag.x, to.y - input->drag.y};
    const Vec3 shift = vec3_sub(ground_offset(camera, input, from), ground_offset(camera, input, to));
    camera->focus = vec3_add(camera->focus, shift);
}

static float resting_height(const sand_StrategyCamera *camera) {
    return allowed_height(&camera->settings, camera->zoom_seconds_left > 0.0f ? camera->zoom_goal : camera->height);
}

static void set_height(sand_StrategyCamera *camera, const sand_StrategyInput *input, float height) {
    const Vec3 before = ground_offset(camera, input, held_pixel(input));
    camera->height = height;
    camera->focus = vec3_add(camera->focus, vec3_sub(before, ground_offset(camera, input, held_pixel(input))));
}

static void start_zoom(sand_StrategyCamera *camera, const sand_StrategyInput *input) {
    const sand_StrategySettings *settings = &camera->settings;
    camera->zoom_goal = allowed_height(settings, resting_height(camera) * powf(settings->zoom_step, -input->zoom));
    camera->zoom_seconds_left = settings->zoom_seconds;
    if (settings->zoom_seconds == 0.0f) {
        set_height(camera, input, camera->zoom_goal);
    }
}

// What is left of a zoom's logarithm falls with the square of the time left, however that time is cut up.
static void ease_zoom(sand_StrategyCamera *camera, const sand_StrategyInput *input, float seconds_left) {
    if (camera->zoom_seconds_left > 0.0f && seconds_left < camera->zoom_seconds_left) {
        const float goal = resting_height(camera);
        const float share = float_max(seconds_left, 0.0f) / camera->zoom_seconds_left;
        set_height(camera, input, goal * powf(camera->height / goal, share * share));
        camera->zoom_seconds_left = float_max(seconds_left, 0.0f);
    }
}

static float edge_push(float place, uint32_t size, float edge_width) {
    return (float)(place >= (float)size - edge_width) - (float)(place < edge_width);
}

// No longer than 1, so that diagonals are no faster.
static Vec2 pan_direction(const sand_StrategySettings *settings, const sand_StrategyInput *input) {
    Vec2 pan = input->pan;
    if (input->has_cursor && !input->dragging && settings->edge_width > 0.0f) {
        pan.x += edge_push(input->cursor.x, input->width, settings->edge_width);
        pan.y -= edge_push(input->cursor.y, input->height, settings->edge_width);
    }
    const float length = float_max(hypotf(pan.x, pan.y), 1.0f);
    return (Vec2){pan.x / length, pan.y / length};
}

// By the midpoint rule. Times count from the frame's start, so that rounding cannot leave a zoom unfinished.
static void advance(sand_StrategyCamera *camera, const sand_StrategyInput *input) {
    const sand_StrategySettings *settings = &camera->settings;
    const uint32_t steps = (uint32_t)float_clamp(ceilf(input->seconds / STEP_SECONDS), 1.0f, MAX_STEPS);
    const float step_seconds = input->seconds / (float)steps;
    const float half_turn = 0.5f * step_seconds * settings->turn_speed * float_clamp(input->turn, -1.0f, 1.0f);
    const Vec2 pan = pan_direction(settings, input);
    const float zoom_seconds = camera->zoom_seconds_left;

    // Far from the origin, one step's move would be lost in the rounding of the focus.
    const Vec3 start = camera->focus;
    camera->focus = (Vec3){0};
    for (uint32_t step = 1; step <= steps; step++) {
        const float height_before = camera->height;
        camera->yaw += half_turn;
        ease_zoom(camera, input, zoom_seconds - input->seconds * ((float)step / (float)steps));
        const float metres = 0.5f * (height_before + camera->height) * settings->pan_speed * step_seconds;
        camera->focus = vec3_add_scaled(camera->focus, level_vector(camera->yaw, pan), metres);
        camera->yaw += half_turn;
    }
    camera->focus = vec3_add(start, camera->focus);
}

sand_Status sand_steer_strategy_camera(sand_StrategyCamera *camera, const sand_StrategyInput *input) {
    TRY(check_camera(camera));
    TRY(check_input(input));
    keep_in_bounds(camera);
    drag(camera, input);
    camera->yaw += input->twist;
    if (input->zoom != 0.0f) {
        start_zoom(camera, input);
    }
    advance(camera, input);
    keep_in_bounds(camera);
    return SAND_OK;
}

sand_Status sand_jump_strategy_camera(sand_StrategyCamera *camera, sand_Vec3 focus) {
    TRY(check_camera(camera));
    REQUIRE(vec3_within(focus, -LIMIT, LIMIT),
            "strategy camera: the new focus is not finite, or is beyond SAND_MAX_COORDINATE");
    camera->focus = focus;
    camera->height = resting_height(camera);
    camera->zoom_seconds_left = 0.0f;
    keep_in_bounds(camera);
    return SAND_OK;
}

sand_Camera sand_camera_from_strategy(const sand_StrategyCamera *camera) {
    sand_Camera result = sand_default_camera();
    if (!camera) {
        return result;
    }
    const float height = allowed_height(&camera->settings, camera->height);
    const float pitch = pitch_at(&camera->settings, height);
    const Vec3 ahead = level_vector(camera->yaw, (Vec2){0, 1});
    result.target = camera->focus;
    result.eye = vec3_add_scaled(camera->focus, ahead, -height / tanf(pitch));
    result.eye.y += height;
    // Square to the line of sight, so that the yaw still counts when looking straight down.
    result.up = vec3_add_scaled((Vec3){0, cosf(pitch), 0}, ahead, sinf(pitch));
    result.fov = camera->settings.fov;
    result.near_plane = float_min(result.near_plane, 0.1f * height);
    result.far_plane = float_clamp(100.0f * height, result.far_plane, LIMIT);
    return result;
}
