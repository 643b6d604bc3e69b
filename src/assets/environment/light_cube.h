// The steps from a host's panorama to an environment map. Radiance is counted in the map's unit throughout.
#pragma once

#include "assets/environment/environment_map.h"
#include "base/jobs.h"

#include "shading/panorama.h"

enum {
    MAX_PANORAMA_WIDTH = 4096, // A larger panorama is reduced by a whole factor.
    MAX_PANORAMA_HEIGHT = 2048,
    SOURCE_MIPS = 8, // From CUBE_SIZE down to 2.
    MAX_LAMPS = 512,
};

// Faces follow each other, each with size + 1 rows and columns of nodes. While light is being gathered, a node's
// x, y and z are radiance times solid angle, and its w is that solid angle; afterwards they are radiance.
typedef struct CubeMip {
    uint32_t size;
    quad *nodes;
} CubeMip;

// A speck, such as the sun, that is too bright to be sampled without noise, and is integrated exactly instead.
typedef struct Lamp {
    Vec3 direction, irradiance;
} Lamp;

typedef struct LightCube {
    CubeMip mips[SOURCE_MIPS]; // All but the first leave the lamps out.
    Lamp lamps[MAX_LAMPS];
    uint32_t lamp_count;
    float cosines[MAX_PANORAMA_WIDTH + LANES], sines[MAX_PANORAMA_WIDTH + LANES]; // Of the longitudes gathered.
    quad nodes[];
} LightCube;

static inline size_t cube_node_count(uint32_t size) {
    return 6 * (size_t)(size + 1) * (size + 1);
}

// Rows are counted through all faces.
static inline quad *cube_row(CubeMip mip, uint32_t row) {
    return &mip.nodes[row * (mip.size + 1)];
}

// Not of unit length. The faces that share a node give it the very same direction.
static inline Vec3 cube_direction(uint32_t size, uint32_t row, uint32_t column) {
    const uint32_t face = row / (size + 1);
    float direction[3];
    direction[face / 2] = face % 2 ? -1.0f : 1.0f;
    direction[(face / 2 + 1) % 3] = 2.0f * (float)column / (float)size - 1.0f;
    direction[(face / 2 + 2) % 3] = 2.0f * (float)(row % (size + 1)) / (float)size - 1.0f;
    return (Vec3){direction[0], direction[1], direction[2]};
}

static inline Vec3 quad_color(quad node) {
    return (Vec3){node[0], node[1], node[2]};
}

static inline float brightness(Vec3 color) {
    return color.x + color.y + color.z;
}

static inline quad cube_total(CubeMip mip) {
    quad total = {0};
    for (size_t i = 0; i < cube_node_count(mip.size); i++) {
        total += mip.nodes[i];
    }
    return total;
}

// Leaves a node that is still being gathered with no more than the mean radiance of `total`.
static inline Lamp take_excess(quad *node, quad total, Vec3 direction) {
    const Vec3 all = quad_color(*node);
    const Vec3 left = vec3_min(vec3_scale(quad_color(total), (*node)[3] / total[3]), all);
    *node = (quad){left.x, left.y, left.z, (*node)[3]};
    return (Lamp){vec3_normalize(direction), vec3_sub(all, left)};
}

// For add_radiance_texel() in shading/panorama.h.
static inline uint32_t pack_radiance(Vec3 color) {
    const Vec3 bounded = vec3_min(color, (Vec3){511.0f, 511.0f, 511.0f});
    // The least exponent under which the largest channel rounds to 511 or less.
    const uint32_t biased = float_to_bits(float_max(vec3_largest(bounded) * (512.0f / 511.25f), 0x1p-23f)) >> 23;
    const Vec3 steps = vec3_scale(bounded, float_from_bits((2 * 127 + 8 - biased) << 23));
    return (uint32_t)(steps.x + 0.5f) | (uint32_t)(steps.y + 0.5f) << 9 | (uint32_t)(steps.z + 0.5f) << 18 |
           (biased - (127 - 23)) << 27;
}

// In the order in which they run. The first sets the map's unit and writes its panorama.
void sand_store_panorama(EnvironmentMap *map, const sand_EnvironmentMapDesc *desc, const sand_Jobs *jobs);
void sand_gather_light(LightCube *cube, const EnvironmentMap *map, const sand_Jobs *jobs);
DiffuseLight sand_fit_diffuse_light(const LightCube *cube, float unit);
void sand_resolve_light(LightCube *cube);
void sand_prefilter_light(EnvironmentMap *map, const LightCube *cube, const sand_Jobs *jobs);
