// Multisampling and anisotropic filtering, against what the samples ought to see.
#include "render/optics.h"

#include <stdlib.h>

enum { SIZE = 64 };

// Vulkan's standard sample locations.
static const Vec2 PATTERNS[][4] = {
    [2] = {{0.75f, 0.75f}, {0.25f, 0.25f}},
    [4] = {{0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}},
};

static void set_smoothing(Rig *rig, uint32_t samples, uint32_t anisotropy) {
    sand_Quality quality = rig_default_quality();
    quality.samples = samples;
    quality.anisotropy = anisotropy;
    rig_set_quality(rig, quality);
}

// A square that is turned about the picture's middle.
typedef struct Square {
    double half_side, angle, alpha;
    uint32_t samples;
} Square;

// NaN if a sample is too near an edge to tell.
static double covered_share(const Square *square, uint32_t column, uint32_t row) {
    double share = 0;
    for (uint32_t i = 0; i < square->samples; i++) {
        const double x = column + (double)PATTERNS[square->samples][i].x - SIZE / 2.0;
        const double z = row + (double)PATTERNS[square->samples][i].y - SIZE / 2.0;
        const double along = x * cos(square->angle) - z * sin(square->angle);
        const double across = x * sin(square->angle) + z * cos(square->angle);
        const double inside = square->half_side - fmax(fabs(along), fabs(across));
        share += fabs(inside) < 0.01 ? NAN : (inside > 0) / (double)square->samples;
    }
    return share;
}

static void assert_covers(Rig *rig, Square square, sand_AlphaMode mode, uint32_t cells) {
    name_case("%u_samples_mode_%d_%u_cells", square.samples, mode, cells);
    rig_reset(rig);
    rig->width = rig->height = SIZE;
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    rig->frame.transparent = true;
    set_smoothing(rig, square.samples, 1);
    const sand_Mesh mesh = rig_shape(rig, shape_grid(cells, cells),
                                     unlit_material((Vec4){0.5f, 0.5f, 0.5f, (float)square.alpha}, mode));
    const float half = (float)square.half_side;
    sand_Object object = object_at(mesh, (Vec3){SIZE / 2.0f, 0, SIZE / 2.0f}, (Vec3){half, 1, half});
    object.rotation = (sand_Quat){0, (float)sin(square.angle / 2), 0, (float)cos(square.angle / 2)};
    rig_submit(rig, &object, 1);

    const Image drawn = rig_render(rig);
    uint32_t partial = 0;
    for (uint32_t y = 0; y < SIZE; y++) {
        for (uint32_t x = 0; x < SIZE; x++) {
            const double share = covered_share(&square, x, y);
            const uint8_t *pixel = image_pixel(drawn, x, y);
            assert_false(fabs(pixel[3] - 255 * share * square.alpha) > 1);
            // Straight alpha: the colour has no fringe.
            assert_false(share > 0 && abs(pixel[0] - encode_gamma(0.5)) > 1);
            partial += share > 0 && share < 1;
        }
    }
    assert_true(partial > 40);
}

// With many cells, the GPU back end rasterises in compute, and most pixels have several triangles.
static void alpha_is_the_share_of_samples_covered(Rig *rig) {
    for (uint32_t samples = 2; samples <= 4; samples += 2) {
        for (uint32_t cells = 1; cells <= 60; cells += 59) {
            assert_covers(rig, (Square){20.3, 0.21, 1, samples}, SAND_ALPHA_OPAQUE, cells);
            assert_covers(rig, (Square){20.3, 0.47, 1, samples}, SAND_ALPHA_MASK, cells);
            assert_covers(rig, (Square){20.3, 0.33, 0.6, samples}, SAND_ALPHA_BLEND, cells);
        }
    }
}

static void a_bright_edge_is_smooth_after_tone_mapping(Rig *rig) {
    rig->width = rig->height = SIZE;
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    rig->frame.tone_mapper = SAND_TONE_ACES;
    set_smoothing(rig, 4, 1);
    sand_MaterialDesc lamp = sand_default_material();
    lamp.emissive = (Vec3){500, 500, 500};
    // Its edge runs down the middle of column 16.
    rig_submit(
        rig,
        (sand_Object[]){object_at(rig_shape(rig, shape_grid(1, 1), lamp), (Vec3){0, 0, 32}, (Vec3){16.5f, 1, 40})},
        1);
    const Image drawn = rig_render(rig);
    assert_int_equal(image_pixel(drawn, 15, 32)[0], 255);
    assert_uint_in_range(image_pixel(drawn, 16, 32)[0], 100, 240);
    assert_int_equal(image_pixel(drawn, 17, 32)[0], 0);
}

// Stripes run away from the eye, 8 pixels to a pair, on a floor that is foreshortened 8 times.
static double stripe_contrast(Rig *rig, uint32_t anisotropy, uint32_t texture_rows) {
    rig_reset(rig);
    rig->width = rig->height = SIZE;
    rig_darken(rig);
    set_smoothing(rig, 1, anisotropy);
    sand_TextureDesc stripes = texture_checker(SIZE, texture_rows, (Texel){0}, (Texel){0});
    Texel texels[SIZE * SIZE];
    for (uint32_t i = 0; i < SIZE * texture_rows; i++) {
        texels[i] = i / 4 % 2 ? (Texel){255, 255, 255, 255} : (Texel){0, 0, 0, 255};
    }
    stripes.pixels = (const uint8_t *)texels;
    sand_MaterialDesc material = unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE);
    material.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, stripes);
    material.maps[SAND_MAP_BASE_COLOR].scale.y = (float)SIZE / (float)texture_rows;
    rig_submit(rig,
               (sand_Object[]){object_at(rig_shape(rig, shape_grid(1, 1), material), (Vec3){0}, (Vec3){32, 1, 32})},
               1);
    rig_look(rig, (Vec3){0, 10, 10 * sqrtf(63)}, (Vec3){0});
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = SIZE;
    const Image drawn = rig_render(rig);
    return decode_gamma(image_pixel(drawn, 29, 32)[0]) - decode_gamma(image_pixel(drawn, 33, 32)[0]);
}

static void anisotropy_keeps_detail_that_trilinear_filtering_loses(Rig *rig) {
    for (uint32_t rows = 16; rows <= SIZE; rows *= 4) {
        assert_true(fabs(stripe_contrast(rig, 1, rows)) < 0.05);
        assert_true(stripe_contrast(rig, 8, rows) > 0.95);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(alpha_is_the_share_of_samples_covered),
        ON_BOTH(a_bright_edge_is_smooth_after_tone_mapping),
        ON_BOTH(anisotropy_keeps_detail_that_trilinear_filtering_loses),
    };
    return RUN_RIG_TESTS(tests);
}
