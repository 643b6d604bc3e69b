// Cleans a host's panorama, reduces it if it is very large, and packs it into the map's sheet.
#include "assets/environment/light_cube.h"

// Above the sun's 1.6e9 candelas a square metre, so only an overflow is brighter.
#define BRIGHTEST_REAL 0x1p32f

typedef struct Storing {
    EnvironmentMap *map;
    const sand_EnvironmentMapDesc *desc;
    Chunks pixels;
    float brightest_of[MAX_CHUNKS];
    float brightest;
} Storing;

static float real_or_zero(float value) {
    return value <= BRIGHTEST_REAL ? value : 0.0f;
}

static void find_brightest(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Storing *storing = context;
    const uint32_t end = sand_chunk_start(storing->pixels, chunk + 1);
    Vec3 brightest = {0};
    for (uint32_t i = sand_chunk_start(storing->pixels, chunk); i < end; i++) {
        const Vec3 pixel = storing->desc->pixels[i];
        brightest =
            vec3_max((Vec3){real_or_zero(pixel.x), real_or_zero(pixel.y), real_or_zero(pixel.z)}, brightest);
    }
    storing->brightest_of[chunk] = vec3_largest(brightest);
}

// The mean of the pixels from `first` up to `end`, across and down.
static Vec3 mean_radiance(const Storing *storing, const uint32_t first[2], const uint32_t end[2]) {
    const Vec3 most = {storing->brightest, storing->brightest, storing->brightest};
    Vec3 sum = {0};
    for (uint32_t y = first[1]; y < end[1]; y++) {
        const Vec3 *row = &storing->desc->pixels[(size_t)y * storing->desc->width];
        for (uint32_t x = first[0]; x < end[0]; x++) {
            sum = vec3_add(sum, vec3_min(vec3_max(row[x], (Vec3){0}), most));
        }
    }
    return vec3_scale(sum, 1.0f / (storing->map->unit * (float)((end[0] - first[0]) * (end[1] - first[1]))));
}

static void store_row(void *context, uint32_t y, uint32_t worker) {
    (void)worker;
    const Storing *storing = context;
    const sand_EnvironmentMapDesc *desc = storing->desc;
    const EnvironmentMap *map = storing->map;
    uint32_t *texels = &map->texels[(size_t)(PANORAMA_TOP + y) * map->width];
    uint32_t first[2] = {0, y * desc->height / map->panorama_height};
    uint32_t end[2] = {0, (y + 1) * desc->height / map->panorama_height};
    for (uint32_t x = 0; x < map->panorama_width; x++) {
        first[0] = end[0];
        end[0] = (x + 1) * desc->width / map->panorama_width;
        texels[x] = pack_radiance(mean_radiance(storing, first, end));
    }
    texels[map->panorama_width] = texels[0];
}

void sand_store_panorama(EnvironmentMap *map, const sand_EnvironmentMapDesc *desc, const sand_Jobs *jobs) {
    Storing storing = {.map = map, .desc = desc, .pixels = sand_chunks((size_t)desc->width * desc->height)};
    sand_run(jobs, find_brightest, &storing, storing.pixels.chunk_count);
    for (uint32_t chunk = 0; chunk < storing.pixels.chunk_count; chunk++) {
        storing.brightest = float_max(storing.brightest, storing.brightest_of[chunk]);
    }
    map->unit = float_max(storing.brightest, 1e-20f) / 511.0f;
    sand_run(jobs, store_row, &storing, map->panorama_height);
}
