// Irradiance as spherical harmonics up to order 2: Ramamoorthi and Hanrahan, "An Efficient Representation for
// Irradiance Environment Maps", 2001. Nine terms cannot follow a sun or a window: they ring, and give a
// surface that is edge on to it a tenth of its light. So the brightest patches are kept apart, as lobes.
#include "assets/environment/light_cube.h"

enum { FITTED_MIP = 4, FITTED_SIZE = CUBE_SIZE >> FITTED_MIP, PROBED_SIZE = 8 };

#define LOBE_COSINE 0.92f      // A lobe reaches 23 degrees from its middle.
#define LEAST_LOBE_SHARE 0.03f // Of all the light. A fainter lobe is not worth its time in every pixel.

// The light above the map's mean radiance.
typedef struct Highlights {
    Lamp items[MAX_LAMPS + 6 * (FITTED_SIZE + 1) * (FITTED_SIZE + 1)];
    uint32_t count;
} Highlights;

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

// The rest of the light goes into the moments.
static void find_highlights(const LightCube *cube, Highlights *highlights, Moments *moments) {
    const CubeMip mip = cube->mips[FITTED_MIP];
    memcpy(highlights->items, cube->lamps, cube->lamp_count * sizeof(Lamp));
    highlights->count = cube->lamp_count;
    const quad total = cube_total(mip);
    for (uint32_t row = 0; row < 6 * (mip.size + 1); row++) {
        for (uint32_t column = 0; column <= mip.size; column++) {
            quad node = cube_row(mip, row)[column];
            const Lamp excess = take_excess(&node, total, cube_direction(mip.size, row, column));
            add_light(moments, excess.direction, quad_color(node));
            if (vec3_largest(excess.irradiance) > 0.0f) {
                highlights->items[highlights->count++] = excess;
            }
        }
    }
}

// The direction round which the most light is the most closely packed.
static Vec3 densest_direction(const Highlights *highlights) {
    Vec3 densest = {0};
    float best = 0.0f;
    for (uint32_t i = 0; i < highlights->count; i++) {
        float score = 0.0f;
        for (uint32_t k = 0; k < highlights->count; k++) {
            const float cosine = vec3_dot(highlights->items[i].direction, highlights->items[k].direction);
            score +=
                cosine > LOBE_COSINE ? (cosine - LOBE_COSINE) * brightness(highlights->items[k].irradiance) : 0.0f;
        }
        if (score > best) {
            best = score;
            densest = highlights->items[i].direction;
        }
    }
    return densest;
}

// Takes the highlights round the densest place out of the list, unless their brightness is at most `least`.
static DiffuseLobe take_lobe(Highlights *highlights, float least, float unit) {
    const Vec3 middle = densest_direction(highlights);
    Vec3 axis = {0};
    Vec3 color = {0};
    uint32_t left = highlights->count;
    for (uint32_t i = left; i-- > 0;) {
        const Lamp lamp = highlights->items[i];
        if (vec3_dot(lamp.direction, middle) > LOBE_COSINE) {
            axis = vec3_add_scaled(axis, lamp.direction, brightness(lamp.irradiance));
            color = vec3_add(color, lamp.irradiance);
            left--;
            SWAP(highlights->items[i], highlights->items[left]);
        }
    }
    if (brightness(color) <= least) {
        return (DiffuseLobe){0};
    }
    highlights->count = left;
    axis = vec3_scale(axis, 1.0f / brightness(color));
    // What the mean lacks of unit length is the variance across two axes. An even spread has a third of its square.
    const float spread = sqrtf(float_max(1.5f * (1.0f - vec3_dot(axis, axis)), 1e-4f));
    return (DiffuseLobe){vec4_from(axis, spread), vec4_from(vec3_scale(color, unit / PI), 0.25f / spread)};
}

DiffuseLight sand_fit_diffuse_light(const LightCube *cube, float unit) {
    Highlights highlights;
    Moments moments = {0};
    find_highlights(cube, &highlights, &moments);
    const float least = LEAST_LOBE_SHARE * brightness(quad_color(cube_total(cube->mips[FITTED_MIP])));
    DiffuseLobe lobes[DIFFUSE_LOBES] = {0};
    for (int i = 0; i < DIFFUSE_LOBES && (i == 0 || lobes[i - 1].color_bend.w > 0.0f); i++) {
        lobes[i] = take_lobe(&highlights, least, unit);
    }
    for (uint32_t i = 0; i < highlights.count; i++) {
        add_light(&moments, highlights.items[i].direction, highlights.items[i].irradiance);
    }
    DiffuseLight light = convolve(&moments, vec3_scale(ringless_kernel(&moments), unit / PI));
    memcpy(light.lobes, lobes, sizeof lobes);
    return light;
}
