#include "render/optics.h"

#define DEGREE (SDL_PI_D / 180)

Ray camera_ray(const Rig *rig, double x, double y) {
    const sand_Camera *camera = &rig->frame.camera;
    const Triple eye = precise(camera->eye);
    const Triple forward = unit(minus(precise(camera->target), eye));
    const Triple side = cross(forward, precise(camera->up));
    const Triple right = unit(dot(side, side) > 0 ? side : cross(forward, (Triple){0, 0, -1}));
    const Triple offset = plus(scaled(right, (x - 0.5 * rig->width) / rig->height),
                               scaled(cross(right, forward), 0.5 - y / rig->height));
    if (camera->projection == SAND_ORTHOGRAPHIC) {
        return (Ray){plus(eye, scaled(offset, camera->height)), forward};
    }
    return (Ray){eye, plus(forward, scaled(offset, 2 * tan(0.5 * camera->fov * DEGREE)))};
}

Patch floor_patch(Ray ray, const sand_MaterialDesc *material) {
    return (Patch){
        .position = ray_point(ray, travel_to_floor(ray)),
        .normal = {0, 1, 0},
        .to_eye = unit(scaled(ray.direction, -1)),
        .base_color = precise(vec4_xyz(material->base_color)),
        .metallic = material->metallic,
        .roughness = material->roughness,
    };
}

static double smith_lambda(double cosine, double alpha) {
    return 0.5 * (sqrt(1 + alpha * alpha * (1 / (cosine * cosine) - 1)) - 1);
}

// Appendix B of the glTF 2.0 specification, times the cosine, with Heitz's height-correlated masking.
static Triple reflectance(const Patch *patch, Triple to_light) {
    const double n_dot_l = dot(patch->normal, to_light);
    const double n_dot_v = fabs(dot(patch->normal, patch->to_eye));
    if (n_dot_l <= 0) {
        return grey(0);
    }
    const Triple halfway = unit(plus(to_light, patch->to_eye));
    const double alpha = pow(fmax(patch->roughness, 0.04), 2);
    const double distribution =
        alpha * alpha / (SDL_PI_D * pow(pow(dot(patch->normal, halfway), 2) * (alpha * alpha - 1) + 1, 2));
    const double masking = 1 / (1 + smith_lambda(n_dot_l, alpha) + smith_lambda(n_dot_v, alpha));
    const Triple head_on = blend(grey(0.04), patch->base_color, patch->metallic);
    const Triple fresnel = blend(head_on, grey(1), pow(1 - fabs(dot(patch->to_eye, halfway)), 5));
    const Triple diffuse = times(minus(grey(1), fresnel), scaled(patch->base_color, 1 - patch->metallic));
    const Triple specular = scaled(fresnel, distribution * masking / (4 * n_dot_l * n_dot_v));
    return scaled(plus(scaled(diffuse, 1 / SDL_PI_D), specular), n_dot_l);
}

// The cone is that of KHR_lights_punctual.
Triple reflected_light(const Patch *patch, const sand_Light *light) {
    const Triple color = scaled(precise(light->color), light->intensity);
    const Triple backwards = scaled(precise(light->direction), -1);
    if (light->kind == SAND_LIGHT_DIRECTIONAL) {
        return times(color, reflectance(patch, unit(backwards)));
    }
    const Triple offset = minus(precise(light->position), patch->position);
    const double distance = sqrt(dot(offset, offset));
    if (distance >= light->range) {
        return grey(0);
    }
    double share = pow(1 - pow(distance / light->range, 4), 2) / (distance * distance);
    if (light->kind == SAND_LIGHT_SPOT) {
        const double outer = cos(light->spot_angle * DEGREE);
        const double inner = cos(light->spot_angle * (1 - light->spot_softness) * DEGREE);
        share *= pow(saturated((dot(unit(backwards), unit(offset)) - outer) / (inner - outer)), 2);
    }
    return times(scaled(color, share), reflectance(patch, unit(offset)));
}

double decode_srgb(uint8_t byte) {
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

double decode_gamma(uint8_t byte) {
    return pow(byte / 255.0, 2.2);
}

uint8_t encode_gamma(double value) {
    return (uint8_t)lround(255 * pow(saturated(value), 1 / 2.2));
}

Image paint(const Rig *rig, Image actual, Painter *painter, const void *context) {
    const Image image = image_copy(actual);
    uint32_t judged = 0;
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const Triple color = painter(rig, context, x + 0.5, y + 0.5);
            if (!isnan(color.x)) {
                const Texel texel = {encode_gamma(color.x), encode_gamma(color.y), encode_gamma(color.z), 255};
                memcpy(image_pixel(image, x, y), &texel, sizeof texel);
                judged++;
            }
        }
    }
    assert_true(4 * judged >= image.width * image.height);
    return image;
}

Triple paint_evenly(const Rig *rig, const void *context, double x, double y) {
    (void)rig;
    (void)x;
    (void)y;
    return *(const Triple *)context;
}
