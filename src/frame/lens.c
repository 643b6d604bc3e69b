#include "frame/lens.h"

#include "base/error.h"

#include <sandtable/world.h>

sand_Camera sand_default_camera(void) {
    return (sand_Camera){
        .projection = SAND_PERSPECTIVE,
        .eye = {0, 40, 28},
        .up = {0, 1, 0},
        .fov = 40.0f,
        .height = 40.0f,
        .near_plane = 0.1f,
        .far_plane = 10000.0f,
    };
}

static sand_Status check_camera(const sand_Camera *camera) {
    const float limit = SAND_MAX_COORDINATE;
    REQUIRE((unsigned)camera->projection <= SAND_ORTHOGRAPHIC, "camera: the projection is unknown");
    REQUIRE(vec3_within(camera->eye, -limit, limit), "camera: eye is not finite, or is beyond SAND_MAX_COORDINATE");
    REQUIRE(vec3_within(camera->target, -limit, limit),
            "camera: target is not finite, or is beyond SAND_MAX_COORDINATE");
    REQUIRE(vec3_length(vec3_sub(camera->target, camera->eye)) > 1e-15f,
            "camera: eye and target are the same point");
    REQUIRE(float_within(vec3_length(camera->up), 1e-15f, 1e15f), "camera: up is zero or not finite");
    if (camera->projection == SAND_PERSPECTIVE) {
        REQUIRE(camera->fov > 1e-6f && camera->fov < 180.0f, "camera: fov must be above 0 and below 180");
        REQUIRE(camera->near_plane > 1e-15f, "camera: near_plane must be above 0");
    } else {
        REQUIRE(float_within(camera->height, 1e-9f, limit), "camera: height must be above 0 and finite");
    }
    REQUIRE(camera->near_plane >= -limit && camera->far_plane > camera->near_plane && camera->far_plane <= limit,
            "camera: far_plane must be beyond near_plane, and both within SAND_MAX_COORDINATE");
    return SAND_OK;
}

static Vec3 right_of(Vec3 forward, Vec3 up) {
    const Vec3 choices[] = {vec3_normalize(up), {0, 0, -1}, {0, 1, 0}};
    Vec3 right = {0};
    for (size_t i = 0; i < 3 && vec3_length(right) < 1e-5f; i++) {
        right = vec3_cross(forward, choices[i]);
    }
    return vec3_normalize(right);
}

// The plane through the edge of the picture that `inwards` points away from.
static Vec4 side_plane(const Lens *lens, Vec3 inwards, float half_size) {
    return lens->perspective ? vec4_from(vec3_normalize(vec3_add_scaled(inwards, lens->forward, half_size)), 0.0f)
                             : vec4_from(inwards, half_size);
}

sand_Status sand_lens_init(Lens *lens, const sand_Camera *camera, uint32_t width, uint32_t height) {
    TRY(check_camera(camera));
    *lens = (Lens){
        .eye = camera->eye,
        .forward = vec3_normalize(vec3_sub(camera->target, camera->eye)),
        .perspective = camera->projection == SAND_PERSPECTIVE,
        .near_plane = camera->near_plane,
        .far_plane = camera->far_plane,
        .width = width,
        .height = height,
    };
    lens->right = right_of(lens->forward, camera->up);
    lens->up = vec3_cross(lens->right, lens->forward);
    lens->half_size.y = lens->perspective ? tanf(0.5f * radians(camera->fov)) : 0.5f * camera->height;
    lens->half_size.x = lens->half_size.y * (float)width / (float)height;
    lens->sides[0] = side_plane(lens, lens->right, lens->half_size.x);
    lens->sides[1] = side_plane(lens, vec3_scale(lens->right, -1.0f), lens->half_size.x);
    lens->sides[2] = side_plane(lens, lens->up, lens->half_size.y);
    lens->sides[3] = side_plane(lens, vec3_scale(lens->up, -1.0f), lens->half_size.y);
    return SAND_OK;
}

Matrix sand_lens_matrix(const Lens *lens) {
    const Vec4 short_of_far = vec4_from(vec3_scale(lens->forward, -1.0f), lens->far_plane);
    const float depth_scale = (lens->perspective ? lens->near_plane : 1.0f) / (lens->far_plane - lens->near_plane);
    const Matrix centred = {{
        vec4_from(vec3_scale(lens->right, 1.0f / lens->half_size.x), 0.0f),
        vec4_from(vec3_scale(lens->up, 1.0f / lens->half_size.y), 0.0f),
        vec4_scale(short_of_far, depth_scale),
        lens->perspective ? vec4_from(lens->forward, 0.0f) : (Vec4){0, 0, 0, 1},
    }};
    return sand_offset_matrix(centred, lens->jitter, lens->width, lens->height);
}

Vec3 sand_lens_point(const Lens *lens, Vec2 place, float depth) {
    const float spread = lens->perspective ? depth : 1.0f;
    const Vec3 point =
        vec3_add_scaled(vec3_scale(lens->forward, depth), lens->right, place.x * lens->half_size.x * spread);
    return vec3_add_scaled(point, lens->up, place.y * lens->half_size.y * spread);
}

Rays sand_lens_rays(const Lens *lens) {
    const float pixel = sand_lens_pixel_size(lens, 1.0f);
    const Vec2 place = {2.0f * lens->jitter.x / (float)lens->width - 1.0f,
                        1.0f - 2.0f * lens->jitter.y / (float)lens->height};
    const Vec4 corner = vec4_from(sand_lens_point(lens, place, lens->perspective ? 1.0f : 0.0f), 0.0f);
    const Vec4 dx = vec4_from(vec3_scale(lens->right, pixel), 0.0f);
    const Vec4 dy = vec4_from(vec3_scale(lens->up, -pixel), 0.0f);
    if (lens->perspective) {
        return (Rays){.direction = corner, .direction_dx = dx, .direction_dy = dy};
    }
    return (Rays){.origin = corner, .origin_dx = dx, .origin_dy = dy, .direction = vec4_from(lens->forward, 0.0f)};
}
