// What a picture ought to be, worked out in doubles and with none of the renderer's code.
#pragma once

#include "support/rig.h"

// A point, a direction or a colour.
typedef struct Triple {
    double x, y, z;
} Triple;

static inline Triple precise(Vec3 a) {
    return (Triple){a.x, a.y, a.z};
}

static inline Triple grey(double value) {
    return (Triple){value, value, value};
}

static inline Triple plus(Triple a, Triple b) {
    return (Triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Triple times(Triple a, Triple b) {
    return (Triple){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Triple scaled(Triple a, double factor) {
    return times(a, grey(factor));
}

static inline Triple minus(Triple a, Triple b) {
    return plus(a, scaled(b, -1));
}

static inline Triple blend(Triple a, Triple b, double share) {
    return plus(scaled(a, 1 - share), scaled(b, share));
}

static inline double dot(Triple a, Triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Triple cross(Triple a, Triple b) {
    return (Triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Triple unit(Triple a) {
    return scaled(a, 1 / sqrt(dot(a, a)));
}

static inline double saturated(double x) {
    return fmin(fmax(x, 0), 1);
}

// A camera's rays advance one metre of view depth for each unit of travel.
typedef struct Ray {
    Triple origin, direction;
} Ray;

// Through a place in the picture, in pixels from its top left corner.
Ray camera_ray(const Rig *rig, double x, double y);

static inline Triple ray_point(Ray ray, double travel) {
    return plus(ray.origin, scaled(ray.direction, travel));
}

// To the plane y = 0; negative if that lies behind.
static inline double travel_to_floor(Ray ray) {
    return -ray.origin.y / ray.direction.y;
}

// A point of a surface, as the eye sees it.
typedef struct Patch {
    Triple position, normal, to_eye, base_color;
    double metallic, roughness;
} Patch;

Patch floor_patch(Ray ray, const sand_MaterialDesc *material);
Triple reflected_light(const Patch *patch, const sand_Light *light);

double decode_srgb(uint8_t byte);
double decode_gamma(uint8_t byte);
uint8_t encode_gamma(double value);

// Gives the value, after tone mapping and before gamma, at a place in the picture.
typedef Triple Painter(const Rig *rig, const void *context, double x, double y);

// For a pixel that may be anything, such as one on an edge.
#define UNJUDGED grey(NAN)

// Paints over a copy of `actual`, and fails if less than a quarter of it is judged.
Image paint(const Rig *rig, Image actual, Painter *painter, const void *context);

// Draws a frame, every pixel of which must be within `tolerance` of the painter's.
#define assert_paints(rig, painter, context, tolerance)                                                            \
    do {                                                                                                           \
        const Image drawn = rig_render(rig);                                                                       \
        assert_images_close(drawn, paint(rig, drawn, painter, context), tolerance, 0);                             \
    } while (0)

// The context is one Triple.
Painter paint_evenly;
#define assert_fills(rig, ...) assert_paints(rig, paint_evenly, ((Triple[]){__VA_ARGS__}), 1)
