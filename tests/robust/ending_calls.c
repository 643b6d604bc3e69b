// Destroying things, which the world may still be using.
#include "robust/host.h"

#define DEFINE_ENDING(name, handles, member)                                                                       \
    static sand_Status name(Host *host, sand_Renderer *renderer) {                                                 \
        const Handle handle = any_handle(host, &host->handles);                                                    \
        return drop_handle(&host->handles, sand_##name(renderer, handle.member), handle);                          \
    }

DEFINE_ENDING(remove_scenery, scenery, scenery)
DEFINE_ENDING(destroy_texture, textures, texture)
DEFINE_ENDING(destroy_material, materials, material)
DEFINE_ENDING(destroy_mesh, meshes, mesh)
DEFINE_ENDING(destroy_effect, effects, effect)
DEFINE_ENDING(destroy_environment_map, maps, map)
DEFINE_ENDING(destroy_view, views, view)

const Call ENDING_CALLS[] = {
    CALL(remove_scenery), CALL(destroy_texture),         CALL(destroy_material), CALL(destroy_mesh),
    CALL(destroy_effect), CALL(destroy_environment_map), CALL(destroy_view),     {0},
};
