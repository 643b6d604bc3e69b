// Environment maps in the form that frames are drawn from.
#pragma once

#include "assets/assets.h"

#include <sandtable/environment.h>

// shading/panorama.h lays out its texels.
typedef struct EnvironmentMap {
    uint64_t serial; // The revision that made it, or 0 in a free slot.
    uint32_t *texels;
    uint32_t width, height;
    uint32_t panorama_width, panorama_height;
    float unit; // The radiance that a texel's values count in.
    DiffuseLight diffuse;
} EnvironmentMap;

// The public functions of the same names, less the check for null arguments.
sand_Status sand_assets_create_environment_map(Assets *assets, const sand_EnvironmentMapDesc *desc,
                                               sand_EnvironmentMap *handle);
sand_Status sand_assets_destroy_environment_map(Assets *assets, sand_EnvironmentMap handle);
void sand_assets_free_environment_maps(Assets *assets);

// Sets `width` and `height` from the panorama's.
void sand_environment_map_lay_out(EnvironmentMap *map);

static inline size_t sand_environment_map_bytes(const EnvironmentMap *map) {
    return (size_t)map->width * map->height * sizeof *map->texels;
}

// The map's texels become the assets', or after a failure are freed.
sand_Status sand_environment_map_admit(Assets *assets, EnvironmentMap map, sand_EnvironmentMap *handle);

// Null for a null or stale handle.
static inline const EnvironmentMap *sand_find_environment_map(const Assets *assets, sand_EnvironmentMap handle) {
    return HANDLE_LIVE(&assets->environment_handles, handle) ? &assets->environment_maps.items[handle.index] : NULL;
}
