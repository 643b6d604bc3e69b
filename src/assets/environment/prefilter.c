// Convolves the light with the GGX lobe that is seen head on, for each level of roughness: Karis, "Real Shading in
// Unreal Engine 4", 2013. Each sample reads the mip whose nodes are as far apart as the samples are there:
// Krivanek and Colbert, "Real-time Shading with Filtered Importance Sampling", 2008.
#include "assets/environment/light_cube.h"

#include "shading/brdf.h"

enum { MAX_LOBE_SAMPLES = 512 };

#define GOLDEN_ANGLE 2.39996323f

// A register of samples about +Z, which lie at about one angle from it, and so read one mip.
typedef struct Samples {
    real3 direction;
    real weight;
    CubeMip mip;
} Samples;

typedef struct Filtering {
    EnvironmentMap *map;
    const LightCube *cube;
    uint32_t level, size;
    float alpha_squared, n_dot_v;
    float normalizer; // Makes the lobe's integral 1.
    uint32_t register_count;
    Samples samples[MAX_LOBE_SAMPLES / LANES];
} Filtering;

// How densely the samples lie at a cosine to the lobe's axis, for each unit of solid angle.
static real sample_density(real cosine, float alpha_squared) {
    const real spread = 0.5f * ((1.0f - cosine) + (1.0f + cosine) * alpha_squared);
    return 0.25f * INVERSE_PI * alpha_squared / (spread * spread);
}

// The rest of the BRDF, times the cosine.
static real sample_weight(const Filtering *filtering, real cosine) {
    const real alpha_squared = wide(filtering->alpha_squared);
    return max(cosine, 0.0f) / (abs(cosine) * smith_term(wide(filtering->n_dot_v), alpha_squared) +
                                filtering->n_dot_v * smith_term(cosine, alpha_squared));
}

static CubeMip mip_for_spacing(const LightCube *cube, float radians) {
    const float node_spacing = 0.5f * PI / (float)CUBE_SIZE;
    return cube->mips[(int)float_clamp(log2f(radians / node_spacing) + 0.5f, 1.0f, (float)(SOURCE_MIPS - 1))];
}

// The samples form a spiral over the part of the lobe that is above the horizon.
static void place_samples(Filtering *filtering, uint32_t count) {
    const float alpha_squared = filtering->alpha_squared;
    const float share_each = 1.0f / ((1.0f + alpha_squared) * (float)count);
    float total = 0.0f;
    filtering->register_count = count / LANES;
    for (uint32_t index = 0; index < count; index++) {
        Samples *samples = &filtering->samples[index / LANES];
        const uint32_t lane = index % LANES;
        const float share = ((float)index + 0.5f) * share_each;
        const float cosine = 2.0f * (1.0f - share) / (1.0f + (alpha_squared - 1.0f) * share) - 1.0f;
        const float sine = sqrtf(1.0f - cosine * cosine);
        samples->direction.x[lane] = sine * cosf(GOLDEN_ANGLE * (float)index);
        samples->direction.y[lane] = sine * sinf(GOLDEN_ANGLE * (float)index);
        samples->direction.z[lane] = cosine;
        samples->weight[lane] = sample_weight(filtering, wide(cosine))[0];
        total += samples->weight[lane];
        if (lane == LANES / 2) {
            const float solid_angle = share_each / sample_density(wide(cosine), alpha_squared)[0];
            samples->mip = mip_for_spacing(filtering->cube, sqrtf(solid_angle));
        }
    }
    for (uint32_t index = 0; index < filtering->register_count; index++) {
        filtering->samples[index].weight /= total;
    }
    filtering->normalizer = 1.0f / (total * share_each);
}

static quad add_samples(quad sum, CubeMip mip, real3 direction, real weight) {
    const float size = (float)mip.size;
    const CubePlace place = cube_place(direction);
    const real column = to_real(to_whole(min(place.u * size, size - 1.0f)));
    const real row = to_real(to_whole(min(place.v * size, size - 1.0f)));
    const whole first = to_whole((place.face * (size + 1.0f) + row) * (size + 1.0f) + column);
    const real right = place.u * size - column;
    const real lower = (place.v * size - row) * weight;
    const real upper = weight - lower;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        const quad *top = &mip.nodes[first[lane]];
        const quad *bottom = top + mip.size + 1;
        const quad left = top[0] * upper[lane] + bottom[0] * lower[lane];
        sum += left + (top[1] * upper[lane] + bottom[1] * lower[lane] - left) * right[lane];
    }
    return sum;
}

// It depends on the direction alone, so the faces that share a node agree on it.
static Vec3 sample_lobe(const Filtering *filtering, Vec3 axis) {
    const Vec3 across =
        vec3_normalize(vec3_cross(fabsf(axis.y) < 0.999f ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0}, axis));
    const Vec3 along = vec3_cross(axis, across);
    quad sum = {0};
    for (uint32_t index = 0; index < filtering->register_count; index++) {
        const Samples *samples = &filtering->samples[index];
        real3 direction = scale3(xyz(axis), samples->direction.z);
        direction = add_scaled3(direction, xyz(across), samples->direction.x);
        direction = add_scaled3(direction, xyz(along), samples->direction.y);
        sum = add_samples(sum, samples->mip, direction, samples->weight);
    }
    return quad_color(sum);
}

static real3 sum_lamps(const Filtering *filtering, real3 axis) {
    real3 sum = all3(0.0f);
    for (uint32_t index = 0; index < filtering->cube->lamp_count; index++) {
        const Lamp *lamp = &filtering->cube->lamps[index];
        const real cosine = min(dot3(axis, xyz(lamp->direction)), 1.0f);
        const real share = sample_density(cosine, filtering->alpha_squared) * sample_weight(filtering, cosine);
        sum = add_scaled3(sum, xyz(lamp->irradiance), share);
    }
    return scale3(sum, filtering->normalizer);
}

static uint32_t *sheet_row(const Filtering *filtering, uint32_t row) {
    const uint32_t face = row / (filtering->size + 1);
    const CubePlace place = {.face = wide((float)face),
                             .v = wide((float)(row % (filtering->size + 1)) / (float)filtering->size)};
    const real2 at = cube_in_sheet(place, wide((float)filtering->level));
    return &filtering->map->texels[(size_t)at.y[0] * filtering->map->width + (size_t)at.x[0]];
}

static void copy_row(void *context, uint32_t row, uint32_t worker) {
    (void)worker;
    const Filtering *filtering = context;
    uint32_t *texels = sheet_row(filtering, row);
    for (uint32_t column = 0; column <= filtering->size; column++) {
        texels[column] = pack_radiance(quad_color(cube_row(filtering->cube->mips[0], row)[column]));
    }
}

static void filter_row(void *context, uint32_t row, uint32_t worker) {
    (void)worker;
    const Filtering *filtering = context;
    uint32_t *texels = sheet_row(filtering, row);
    for (uint32_t first = 0; first <= filtering->size; first += LANES) {
        real3 axes;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const Vec3 axis = vec3_normalize(cube_direction(filtering->size, row, first + lane));
            axes.x[lane] = axis.x;
            axes.y[lane] = axis.y;
            axes.z[lane] = axis.z;
        }
        const real3 lamps = sum_lamps(filtering, axes);
        for (uint32_t lane = 0; lane < LANES && first + lane <= filtering->size; lane++) {
            const Vec3 rest = sample_lobe(filtering, (Vec3){axes.x[lane], axes.y[lane], axes.z[lane]});
            texels[first + lane] =
                pack_radiance(vec3_add(rest, (Vec3){lamps.x[lane], lamps.y[lane], lamps.z[lane]}));
        }
    }
}

void sand_prefilter_light(EnvironmentMap *map, const LightCube *cube, const sand_Jobs *jobs) {
    // The smoother levels have many more texels, and less of the sky under each lobe.
    static const uint32_t sample_counts[CUBE_LEVELS] = {0, 48, 128, 256, 512, 512, 512, 512, 512, 512};
    Filtering filtering = {.map = map, .cube = cube, .size = CUBE_SIZE};
    sand_run(jobs, copy_row, &filtering, 6 * (CUBE_SIZE + 1));
    for (filtering.level = 1; filtering.level < CUBE_LEVELS; filtering.level++) {
        const float level = (float)filtering.level;
        filtering.size = (uint32_t)cube_size(wide(level))[0];
        filtering.alpha_squared =
            powf(float_mix(CUBE_MIRROR_ROUGHNESS, 1.0f, float_min(level / CUBE_ROUGHEST, 1.0f)), 4.0f);
        // At roughness 1 the lobe lies round the normal from any angle, and only its masking changes.
        filtering.n_dot_v = filtering.level > CUBE_ROUGHEST ? 0.1f : 1.0f;
        place_samples(&filtering, sample_counts[filtering.level]);
        sand_run(jobs, filter_row, &filtering, 6 * (filtering.size + 1));
    }
}
