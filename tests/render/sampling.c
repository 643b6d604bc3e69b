// Reading textures on a floor seen in perspective, against a sampler written in doubles.
#include "render/optics.h"

#define FLOOR_REACH 32.0

typedef struct Sampling {
    sand_TextureDesc texture;
    sand_Map map;
    bool checker; // Every mip but the first is then one colour, whatever filter made it.
} Sampling;

static uint32_t wrapped(double place, uint32_t size, sand_Wrap wrap) {
    if (wrap == SAND_WRAP_CLAMP) {
        return (uint32_t)fmin(fmax(place, 0), size - 1);
    }
    const double repeats = floor(place / size);
    const uint32_t within = (uint32_t)(place - repeats * size);
    return wrap == SAND_WRAP_MIRROR && fmod(repeats, 2) != 0 ? size - 1 - within : within;
}

static Triple fetch(const sand_TextureDesc *texture, double x, double y) {
    const uint32_t row = wrapped(y, texture->height, texture->wrap_v);
    const uint8_t *texel =
        &texture->pixels[4 * (row * texture->width + wrapped(x, texture->width, texture->wrap_u))];
    if (texture->color_space == SAND_COLOR_LINEAR) {
        return scaled((Triple){texel[0], texel[1], texel[2]}, 1 / 255.0);
    }
    return (Triple){decode_srgb(texel[0]), decode_srgb(texel[1]), decode_srgb(texel[2])};
}

static Triple bilinear(const sand_TextureDesc *texture, Triple at) {
    const double x = floor(at.x - 0.5);
    const double y = floor(at.y - 0.5);
    const Triple upper = blend(fetch(texture, x, y), fetch(texture, x + 1, y), at.x - 0.5 - x);
    const Triple lower = blend(fetch(texture, x, y + 1), fetch(texture, x + 1, y + 1), at.x - 0.5 - x);
    return blend(upper, lower, at.y - 0.5 - y);
}

static Vec2 second_uv(Vec2 first) {
    return (Vec2){1 - first.y, 2 * first.x};
}

// In texels. KHR_texture_transform turns coordinates counter-clockwise as the image is seen, with v downwards.
static Triple texel_place(const Rig *rig, const Sampling *sampling, double x, double y) {
    const sand_Map *map = &sampling->map;
    const Ray ray = camera_ray(rig, x, y);
    const Triple point = plus(scaled(ray_point(ray, travel_to_floor(ray)), 0.5 / FLOOR_REACH), grey(0.5));
    const double u = (map->uv_set ? 1 - point.z : point.x) * map->scale.x;
    const double v = (map->uv_set ? 2 * point.x : point.z) * map->scale.y;
    const double angle = map->rotation * SDL_PI_D / 180;
    return (Triple){(cos(angle) * u + sin(angle) * v + map->offset.x) * sampling->texture.width,
                    (cos(angle) * v - sin(angle) * u + map->offset.y) * sampling->texture.height, 0};
}

static Triple paint_texture(const Rig *rig, const void *context, double x, double y) {
    const Sampling *sampling = context;
    const sand_TextureDesc *texture = &sampling->texture;
    const double step = 1e-3;
    const Triple at = texel_place(rig, sampling, x, y);
    const Triple across = minus(texel_place(rig, sampling, x + step, y), at);
    const Triple down = minus(texel_place(rig, sampling, x, y + step), at);
    const double level = log2(sqrt(fmax(dot(across, across), dot(down, down))) / step);
    if (texture->magnify == SAND_FILTER_NEAREST && level < 0.01) {
        const bool on_edge = fmin(fabs(at.x - round(at.x)), fabs(at.y - round(at.y))) < 0.01;
        return on_edge || level > -0.01 ? UNJUDGED : fetch(texture, floor(at.x), floor(at.y));
    }
    if (!texture->mips || level <= 0) {
        return bilinear(texture, at);
    }
    const Triple mean = blend(fetch(texture, 0, 0), fetch(texture, 1, 0), 0.5);
    return sampling->checker ? blend(bilinear(texture, at), mean, saturated(level)) : UNJUDGED;
}

static void check_sampling(Rig *rig, const Sampling *sampling) {
    sand_MaterialDesc material = unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE);
    material.maps[SAND_MAP_BASE_COLOR] = sampling->map;
    material.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, sampling->texture);
    const Shape shape = shape_grid(1, 1);
    Vec2 second_uvs[4];
    for (uint32_t i = 0; i < 4; i++) {
        second_uvs[i] = second_uv(shape.uvs[i]);
    }
    sand_MeshPart part = shape_part(shape, rig_material(rig, material));
    part.uvs[1] = second_uvs;
    const sand_Object floor = object_at(rig_parts(rig, &part, 1), (Vec3){0}, (Vec3){FLOOR_REACH, 1, FLOOR_REACH});
    rig_submit(rig, &floor, 1);
    // A real sampler has 8-bit weights, whose steps gamma widens next to black.
    assert_paints(rig, paint_texture, sampling, rig_backend(rig) == SAND_BACKEND_GPU ? 5 : 2);
}

// The picture shows the texture several times over, on both sides of 0.
static Sampling start(Rig *rig) {
    Random random = random_seeded(1);
    rig_darken(rig);
    rig_look(rig, (Vec3){2, 5, 7}, (Vec3){0});
    return (Sampling){.texture = texture_noise(&random, 5, 3),
                      .map = {.scale = {20, 20}, .offset = {-9.5f, -9.5f}}};
}

static void coordinates_are_perspective_correct(Rig *rig) {
    const Sampling sampling = start(rig);
    check_sampling(rig, &sampling);
    rig->frame.camera.up = (Vec3){0.2f, 1, 0};
    check_sampling(rig, &sampling);
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = 6;
    check_sampling(rig, &sampling);
}

static void pictures_of_any_size_are_right(Rig *rig) {
    static const uint32_t sizes[][2] = {{1, 1}, {2, 1}, {1, 77}, {3, 5}, {17, 15}, {63, 65}, {65, 63}, {131, 67}};
    Sampling sampling = start(rig);
    sampling.texture.mips = false;
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        rig->width = sizes[i][0];
        rig->height = sizes[i][1];
        name_case("%ux%u", rig->width, rig->height);
        check_sampling(rig, &sampling);
    }
}

static void each_axis_wraps_in_its_own_way(Rig *rig) {
    Sampling sampling = start(rig);
    for (int modes = 0; modes < 18; modes++) {
        name_case("modes %d", modes);
        sampling.texture.wrap_u = (sand_Wrap)(modes % 3);
        sampling.texture.wrap_v = (sand_Wrap)(modes / 3 % 3);
        sampling.texture.magnify = (sand_Filter)(modes / 9);
        check_sampling(rig, &sampling);
    }
}

static void linear_textures_are_not_decoded(Rig *rig) {
    Sampling sampling = start(rig);
    sampling.texture.color_space = SAND_COLOR_LINEAR;
    check_sampling(rig, &sampling);
}

static Triple paint_srgb_ramp(const Rig *rig, const void *context, double x, double y) {
    (void)rig;
    (void)context;
    (void)y;
    return grey(decode_srgb((uint8_t)x));
}

static void every_srgb_value_is_decoded(Rig *rig) {
    Texel texels[256];
    for (int i = 0; i < 256; i++) {
        texels[i] = (Texel){(uint8_t)i, (uint8_t)i, (uint8_t)i, 255};
    }
    sand_TextureDesc ramp = sand_default_texture();
    ramp.pixels = (const uint8_t *)texels;
    ramp.width = rig->width = 256;
    ramp.height = rig->height = 1;
    ramp.wrap_u = SAND_WRAP_CLAMP;
    sand_MaterialDesc material = unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE);
    material.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, ramp);
    rig_add(rig, object_at(rig_shape(rig, shape_grid(1, 1), material), (Vec3){128, 0, 0}, (Vec3){128, 1, 4}));
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    assert_paints(rig, paint_srgb_ramp, NULL, 1);
}

static void maps_choose_a_uv_set_and_transform_it(Rig *rig) {
    Sampling sampling = start(rig);
    for (uint32_t i = 0; i < 4; i++) {
        name_case("transform %u", i);
        sampling.map = (sand_Map){.uv_set = i % 2,
                                  .scale = {12, i < 2 ? 7.0f : -9.0f},
                                  .rotation = 30.0f * (float)i,
                                  .offset = {0.3f, 0.1f}};
        check_sampling(rig, &sampling);
    }
}

static void mips_blend_by_the_pixels_footprint(Rig *rig) {
    Sampling sampling = start(rig);
    sampling.checker = true;
    sampling.texture = texture_checker(32, 16, (Texel){255, 70, 200, 255}, (Texel){70, 255, 120, 255});
    for (int i = 0; i < 12; i++) {
        name_case("case %d", i);
        sampling.map.scale = (Vec2){i % 3 == 0 ? 6.0f : 20.0f, i % 3 == 2 ? 200.0f : 30.0f};
        sampling.map.rotation = 20;
        sampling.texture.magnify = i / 3 == 1 ? SAND_FILTER_NEAREST : SAND_FILTER_LINEAR;
        sampling.texture.mips = i / 3 != 2;
        if (i / 3 == 3) {
            rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
            rig->frame.camera.height = 8;
        }
        check_sampling(rig, &sampling);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(coordinates_are_perspective_correct), ON_BOTH(pictures_of_any_size_are_right),
        ON_BOTH(each_axis_wraps_in_its_own_way),      ON_BOTH(linear_textures_are_not_decoded),
        ON_BOTH(every_srgb_value_is_decoded),         ON_BOTH(maps_choose_a_uv_set_and_transform_it),
        ON_BOTH(mips_blend_by_the_pixels_footprint),
    };
    return RUN_RIG_TESTS(tests);
}
