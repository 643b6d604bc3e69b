#include "assets/ownership.h"
#include "base/error.h"

#include "assets/environment/light_cube.h"

sand_EnvironmentMapDesc sand_default_environment_map(void) {
    return (sand_EnvironmentMapDesc){0};
}

static sand_Status check_map(const sand_EnvironmentMapDesc *desc) {
    REQUIRE(desc->width > 0 && desc->height > 0, "its size is %ux%u", desc->width, desc->height);
    if (desc->width > SAND_MAX_TEXTURE_SIZE || desc->height > SAND_MAX_TEXTURE_SIZE ||
        desc->width * desc->height > SAND_MAX_ENVIRONMENT_PIXELS) {
        return FAIL(SAND_ERROR_LIMIT, "its size is %ux%u, and the limit is %d a side and %u pixels", desc->width,
                    desc->height, SAND_MAX_TEXTURE_SIZE, SAND_MAX_ENVIRONMENT_PIXELS);
    }
    REQUIRE(desc->pixels, "pixels is null");
    return SAND_OK;
}

// A spare column and row complete the last blocks of four texels.
void sand_environment_map_lay_out(EnvironmentMap *map) {
    const uint32_t cube_width = 6 * (CUBE_SIZE + 1);
    map->width = (map->panorama_width + 1 > cube_width ? map->panorama_width + 1 : cube_width) + 1;
    map->height = PANORAMA_TOP + map->panorama_height + 1;
}

static sand_Status fill_map(EnvironmentMap *map, const sand_EnvironmentMapDesc *desc, Memory *memory,
                            const sand_Jobs *jobs) {
    size_t size = sizeof(LightCube);
    for (uint32_t mip = 0; mip < SOURCE_MIPS; mip++) {
        size += cube_node_count(CUBE_SIZE >> mip) * sizeof(quad);
    }
    map->texels = sand_allocate(memory, sand_environment_map_bytes(map));
    LightCube *cube = map->texels ? sand_allocate(memory, size) : NULL;
    if (!cube) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    memset(map->texels, 0, sand_environment_map_bytes(map));
    memset(cube, 0, size);
    quad *nodes = cube->nodes;
    for (uint32_t mip = 0; mip < SOURCE_MIPS; mip++) {
        cube->mips[mip] = (CubeMip){CUBE_SIZE >> mip, nodes};
        nodes += cube_node_count(CUBE_SIZE >> mip);
    }
    sand_store_panorama(map, desc, jobs);
    sand_gather_light(cube, map, jobs);
    map->diffuse = sand_fit_diffuse_light(cube, map->unit);
    sand_resolve_light(cube);
    sand_prefilter_light(map, cube, jobs);
    sand_release(memory, cube, size);
    return SAND_OK;
}

static void free_map(EnvironmentMap *map, Memory *memory) {
    sand_release(memory, map->texels, sand_environment_map_bytes(map));
    *map = (EnvironmentMap){0};
}

sand_Status sand_environment_map_admit(Assets *assets, EnvironmentMap map, sand_EnvironmentMap *handle) {
    if (ARRAY_RESERVE(assets->memory, &assets->environment_maps, assets->environment_maps.count + 1) ||
        sand_handles_acquire(&assets->environment_handles, assets->memory, &handle->index, &handle->generation)) {
        free_map(&map, assets->memory);
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    map.serial = ++assets->revision;
    assets->environment_maps.count = assets->environment_handles.slots.count;
    assets->environment_maps.items[handle->index] = map;
    return SAND_OK;
}

static sand_Status create_map(Assets *assets, const sand_EnvironmentMapDesc *desc, sand_EnvironmentMap *handle) {
    TRY(check_map(desc));
    EnvironmentMap map = {.panorama_width = desc->width / divide_up(desc->width, MAX_PANORAMA_WIDTH),
                          .panorama_height = desc->height / divide_up(desc->height, MAX_PANORAMA_HEIGHT)};
    sand_environment_map_lay_out(&map);
    if (fill_map(&map, desc, assets->memory, assets->jobs) != SAND_OK) {
        free_map(&map, assets->memory);
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    return sand_environment_map_admit(assets, map, handle);
}

sand_Status sand_assets_create_environment_map(Assets *assets, const sand_EnvironmentMapDesc *desc,
                                               sand_EnvironmentMap *handle) {
    return sand_blame_asset(create_map(assets, desc, handle), "environment map", desc->name);
}

sand_Status sand_assets_destroy_environment_map(Assets *assets, sand_EnvironmentMap handle) {
    TRY(CHECK_HANDLE(&assets->environment_handles, "environment map", handle));
    free_map(&assets->environment_maps.items[handle.index], assets->memory);
    sand_handles_retire(&assets->environment_handles, handle.index);
    sand_handles_recycle(&assets->environment_handles, handle.index);
    assets->revision++;
    return SAND_OK;
}

void sand_assets_free_environment_maps(Assets *assets) {
    for (size_t i = 0; i < assets->environment_maps.count; i++) {
        free_map(&assets->environment_maps.items[i], assets->memory);
    }
    ARRAY_FREE(assets->memory, &assets->environment_maps);
    sand_handles_free(&assets->environment_handles, assets->memory);
}
