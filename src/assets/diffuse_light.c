// Irradiance as spherical harmonics up to order 2: Ramamoorthi and Hanrahan, "An Efficient Representation for
// Irradiance Environment Maps", 2001. Nine terms cannot follow a sun without ringing, so that is kept apart.
#include "assets/light_cube.h"

enum { FITTED_MIP = 3, PROBED_SIZE = 8 };

// Lamps within 8 degrees of the brightest are all the sun.
#define SUN_COSINE 0.99f

// The integrals of radiance times 1, and times the terms of DiffuseLight.
typedef struct Moments {
    Vec3 constant, linear[3], square[3], product[3];
} Moments;

// What light at a cosine c to the normal counts for: x + y c + z c^2.
typedef Vec3 Kernel;

static const Kernel COSINE = {3.0f / 32.0f, 1.0f / 2.0f, 15.0f / 32.0f};
static const Kernel NEVER_NEGATIVE = {3.0f / 16.0f, 3.0f / 8.0f, 3.0f / 16.0f};

static void add_light(Moments *moments, Vec3 direction, Vec3 irradiance) {
    const float d[3] = {direction.x, direction.y, direction.z};
    moments->constant = vec3_add(moments->constant, irradiance);
    for (int axis = 0; axis < 3; axis++) {
        moments->linear[axis] = vec3_add_scaled(moments->linear[axis], irradiance, d[axis]);
        moments->square[axis] = vec3_add_scaled(moments->square[axis], irradiance, d[axis] * d[axis]);
        moments->product[axis] = vec3_add_scaled(moments->product[axis], irradiance, d[axis] * d[(axis + 1) % 3]);
    }
}

// The squares add up to 1, so they can carry the constant.
static DiffuseLight convolve(const Moments *moments, Kernel kernel) {
    DiffuseLight light = {0};
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 square =
            vec3_add_scaled(vec3_scale(moments->constant, kernel.x), moments->square[axis], kernel.z);
        light.linear[axis] = vec4_from(vec3_scale(moments->linear[axis], kernel.y), 0.0f);
        light.square[axis] = vec4_from(square, 0.0f);
        light.product[axis] = vec4_from(vec3_scale(moments->product[axis], 2.0f * kernel.z), 0.0f);
    }
    return light;
}

static float share_to_lift(float sharp, float soft) {
    return sharp < 0.0f ? sharp / (sharp - float_max(soft, 0.0f)) : 0.0f;
}

// The kernel nearest to the cosine under which no normal gets negative light.
static Kernel ringless_kernel(const Moments *moments) {
    const DiffuseLight sharp = convolve(moments, COSINE);
    const DiffuseLight soft = convolve(moments, NEVER_NEGATIVE);
    float share = 0.0f;
    for (uint32_t i = 0; i < cube_node_count(PROBED_SIZE); i++) {
        const Vec3 normal =
            vec3_normalize(cube_direction(PROBED_SIZE, i / (PROBED_SIZE + 1), i % (PROBED_SIZE + 1)));
        const real3 low = diffuse_light_at(sharp, xyz(normal));
        const real3 high = diffuse_light_at(soft, xyz(normal));
        const Vec3 shares = {share_to_lift(low.x[0], high.x[0]), share_to_lift(low.y[0], high.y[0]),
                             share_to_lift(low.z[0], high.z[0])};
        share = float_max(vec3_largest(shares), share);
    }
    return vec3_mix(COSINE, NEVER_NEGATIVE, share);
}

// The other lamps go into the moments.
static Lamp find_sun(const LightCube *cube, Moments *moments) {
    Lamp brightest = {0};
    for (uint32_t i = 0; i < cube->lamp_count; i++) {
        if (vec3_largest(cube->lamps[i].irradiance) > vec3_largest(brightest.irradiance)) {
            brightest = cube->lamps[i];
        }
    }
    Lamp sun = {0};
    for (uint32_t i = 0; i < cube->lamp_count; i++) {
        const Lamp lamp = cube->lamps[i];
        if (vec3_dot(lamp.direction, brightest.direction) > SUN_COSINE) {
            sun.direction = vec3_add_scaled(sun.direction, lamp.direction, vec3_largest(lamp.irradiance));
            sun.irradiance = vec3_add(sun.irradiance, lamp.irradiance);
        } else {
            add_light(moments, lamp.direction, lamp.irradiance);
        }
    }
    return sun;
}

DiffuseLight sand_fit_diffuse_light(const LightCube *cube, float unit) {
    const CubeMip mip = cube->mips[FITTED_MIP];
    Moments moments = {0};
    for (uint32_t row = 0; row < 6 * (mip.size + 1); row++) {
        for (uint32_t column = 0; column <= mip.size; column++) {
            add_light(&moments, vec3_normalize(cube_direction(mip.size, row, column)),
                      quad_color(cube_row(mip, row)[column]));
        }
    }
    const Lamp sun = find_sun(cube, &moments);
    DiffuseLight light = convolve(&moments, vec3_scale(ringless_kernel(&moments), unit / PI));
    light.to_sun = vec4_from(vec3_normalize(sun.direction), 0.0f);
    light.sun_color = vec4_from(vec3_scale(sun.irradiance, unit / PI), 0.0f);
    return light;
}
