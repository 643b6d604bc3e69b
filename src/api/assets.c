#include "api/renderer.h"
#include "assets/environment/environment_map.h"

sand_Status sand_create_texture(sand_Renderer *renderer, const sand_TextureDesc *desc, sand_Texture *texture) {
    REQUIRE_POINTERS(renderer && desc && texture);
    TRY(sand_assets_create_texture(&renderer->assets, desc, texture));
    return RECORD_ASSET(renderer, FIELD_TEXTURE, *texture);
}

sand_Status sand_destroy_texture(sand_Renderer *renderer, sand_Texture texture) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_assets_destroy_texture(&renderer->assets, texture));
    return RECORD_DESTRUCTION(renderer, FIELD_TEXTURE, texture);
}

sand_Status sand_create_environment_map(sand_Renderer *renderer, const sand_EnvironmentMapDesc *desc,
                                        sand_EnvironmentMap *map) {
    REQUIRE_POINTERS(renderer && desc && map);
    TRY(sand_assets_create_environment_map(&renderer->assets, desc, map));
    return RECORD_ASSET(renderer, FIELD_ENVIRONMENT_MAP, *map);
}

sand_Status sand_destroy_environment_map(sand_Renderer *renderer, sand_EnvironmentMap map) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_assets_destroy_environment_map(&renderer->assets, map));
    return RECORD_DESTRUCTION(renderer, FIELD_ENVIRONMENT_MAP, map);
}

sand_Status sand_create_material(sand_Renderer *renderer, const sand_MaterialDesc *desc, sand_Material *material) {
    REQUIRE_POINTERS(renderer && desc && material);
    TRY(sand_assets_create_material(&renderer->assets, desc, material));
    return RECORD_ASSET(renderer, FIELD_MATERIAL, *material);
}

sand_Status sand_destroy_material(sand_Renderer *renderer, sand_Material material) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_assets_destroy_material(&renderer->assets, material));
    return RECORD_DESTRUCTION(renderer, FIELD_MATERIAL, material);
}

sand_Status sand_create_mesh(sand_Renderer *renderer, const sand_MeshDesc *desc, sand_Mesh *mesh) {
    REQUIRE_POINTERS(renderer && desc && mesh);
    TRY(sand_assets_create_mesh(&renderer->assets, desc, mesh));
    return RECORD_ASSET(renderer, FIELD_MESH, *mesh);
}

sand_Status sand_destroy_mesh(sand_Renderer *renderer, sand_Mesh mesh) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_assets_destroy_mesh(&renderer->assets, mesh));
    return RECORD_DESTRUCTION(renderer, FIELD_MESH, mesh);
}

sand_Status sand_mesh_info(const sand_Renderer *renderer, sand_Mesh mesh, sand_MeshInfo *info) {
    REQUIRE_POINTERS(renderer && info);
    return sand_assets_mesh_info(&renderer->assets, mesh, info);
}
