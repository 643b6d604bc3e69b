#include "assets/cooked/layouts.h"
#include "assets/environment/light_cube.h"

#include <float.h>

static void code_light(Coder *coder, EnvironmentMap *map) {
    CODE_NUMBER(coder, map->panorama_width, 1, MAX_PANORAMA_WIDTH, "its width");
    CODE_NUMBER(coder, map->panorama_height, 1, MAX_PANORAMA_HEIGHT, "its height");
    CODE_FLOATS(coder, map->unit, 0, FLT_MAX, "its unit");
    CODE_FLOATS(coder, map->diffuse, -FLT_MAX, FLT_MAX, "its diffuse light");
    sand_environment_map_lay_out(map);
}

sand_Status sand_write_environment_map(const Assets *assets, uint32_t map, Blob *blob) {
    EnvironmentMap item = assets->environment_maps.items[map];
    Coder coder = sand_start_writing(assets->memory, COOKED_ENVIRONMENT_MAP, NULL, 0, blob);
    code_light(&coder, &item);
    sand_code_bytes(&coder, item.texels, sand_environment_map_bytes(&item));
    return coder.status;
}

sand_Status sand_read_environment_map(Assets *assets, const Cooked *cooked, sand_EnvironmentMap *map) {
    EnvironmentMap item = {0};
    const uint8_t *texels = NULL;
    Coder coder = sand_start_reading(assets->memory, COOKED_ENVIRONMENT_MAP, cooked);
    code_light(&coder, &item);
    sand_code_span(&coder, &texels, sand_environment_map_bytes(&item));
    TRY(sand_coder_finish(&coder));
    item.texels = sand_allocate(assets->memory, sand_environment_map_bytes(&item));
    if (!item.texels) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    memcpy(item.texels, texels, sand_environment_map_bytes(&item));
    return sand_environment_map_admit(assets, item, map);
}
