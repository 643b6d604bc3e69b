#include "shadows/stage.h"

void stage_sun(Rig *rig, Vec3 direction, float intensity, bool casts_shadow) {
    sand_Light sun = sand_default_light();
    sun.kind = SAND_LIGHT_DIRECTIONAL;
    sun.direction = direction;
    sun.intensity = intensity;
    sun.casts_shadow = casts_shadow;
    rig_set_lights(rig, &sun, 1);
}

void stage_set(Rig *rig, Vec3 sun, bool floor) {
    sand_Environment environment = sand_default_environment();
    environment.intensity = 0.2f;
    assert_ok(sand_set_environment(rig->renderer, &environment));
    rig->frame.tone_mapper = SAND_TONE_NONE;
    stage_sun(rig, sun, 2, true);
    rig_look(rig, (Vec3){3, 14, 12}, (Vec3){0, 0, 0});
    if (floor) {
        rig_add(rig,
                object_at(rig_shape(rig, shape_grid(1, 1), sand_default_material()), (Vec3){0}, (Vec3){30, 1, 30}));
    }
}

void stage_mode(Rig *rig, sand_ShadowMode mode) {
    sand_Quality quality = rig_default_quality();
    quality.shadows = mode;
    rig_set_quality(rig, quality);
}

Extremes stage_extremes(Rig *rig, Vec3 sun) {
    Extremes extremes;
    stage_sun(rig, sun, 0, false);
    extremes.dark = rig_render(rig);
    stage_sun(rig, sun, 2, false);
    extremes.lit = rig_render(rig);
    stage_sun(rig, sun, 2, true);
    return extremes;
}

float darkness(Image image, Extremes extremes, uint32_t x, uint32_t y) {
    const uint8_t lit = image_pixel(extremes.lit, x, y)[1];
    const uint8_t dark = image_pixel(extremes.dark, x, y)[1];
    const double taken = decode_gamma(lit) - decode_gamma(image_pixel(image, x, y)[1]);
    return lit > dark + 8 ? (float)(taken / (decode_gamma(lit) - decode_gamma(dark))) : NAN;
}

float total_darkness(Image image, Extremes extremes) {
    float total = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        const float share = darkness(image, extremes, i % image.width, i / image.width);
        total += isnan(share) ? 0 : share;
    }
    return total;
}
