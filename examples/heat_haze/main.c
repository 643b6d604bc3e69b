// Draws a glowing vent in a tiled floor, with bloom, a vignette, and the custom effect of heat_haze.h.
#include <sandtable/sandtable.h>

#include <stdio.h>

SAND_API const sand_PassCode sand_pass_heat_haze; // From sand_add_pass() in CMakeLists.txt.

enum { WIDTH = 640, HEIGHT = 360, TILES_EACH_WAY = 14 };

static sand_Status create_tile(sand_Renderer *renderer, sand_Vec3 emissive, sand_Mesh *mesh) {
    static const sand_Vec3 corners[] = {
        {-0.46f, 0, -0.46f}, {-0.46f, 0, 0.46f}, {0.46f, 0, 0.46f}, {0.46f, 0, -0.46f}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    sand_MaterialDesc material = sand_default_material();
    material.base_color = (sand_Vec4){0.1f, 0.11f, 0.13f, 1};
    material.emissive = emissive;
    sand_MeshPart part = sand_default_mesh_part();
    part.positions = corners;
    part.vertex_count = 4;
    part.indices = indices;
    part.index_count = 6;
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    const sand_Status status = sand_create_material(renderer, &material, &part.material);
    return status ? status : sand_create_mesh(renderer, &desc, mesh);
}

static bool lay_floor(sand_Renderer *renderer) {
    sand_Mesh stone;
    sand_Mesh vent;
    bool laid = !create_tile(renderer, (sand_Vec3){0, 0, 0}, &stone) &&
                !create_tile(renderer, (sand_Vec3){9, 1.6f, 0.2f}, &vent);
    for (int z = -TILES_EACH_WAY; laid && z <= TILES_EACH_WAY; z++) {
        for (int x = -TILES_EACH_WAY; laid && x <= TILES_EACH_WAY; x++) {
            sand_Object tile = sand_default_object();
            tile.mesh = x * x + z * z <= 1 ? vent : stone;
            tile.position = (sand_Vec3){(float)x, 0, (float)z};
            sand_Scenery scenery;
            laid = !sand_add_scenery(renderer, &tile, &scenery);
        }
    }
    return laid;
}

static bool draw(sand_Renderer *renderer, const char *path) {
    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom.enabled = volume.vignette.enabled = true;
    volume.bloom.intensity = 0.2f;
    volume.vignette.intensity = 0.6f;
    uint32_t haze;
    if (sand_register_post_effect(renderer, &sand_pass_heat_haze, &haze) ||
        sand_set_post_volumes(renderer, &volume, 1)) {
        return false;
    }
    // A game would set these every frame, and only where sand_is_visible() says that the player can see the vent.
    sand_Frame frame = sand_default_frame();
    frame.camera.eye = (sand_Vec3){3, 9, 7};
    frame.post_effects[haze] =
        (sand_PostEffect){true, {{0.5f * WIDTH, 0.35f * HEIGHT, 0.4f * HEIGHT, 3}, {.x = 1.5f}}};
    return !sand_render_file(renderer, &frame, WIDTH, HEIGHT, path);
}

int main(int argc, char *argv[]) {
    const char *path = argc > 1 ? argv[1] : "heat_haze.png";
    const sand_RendererDesc desc = sand_default_renderer();
    sand_Renderer *renderer = NULL;
    const bool drawn = !sand_create_renderer(&desc, &renderer) && lay_floor(renderer) && draw(renderer, path);
    if (drawn) {
        printf("Wrote %s\n", path);
    } else {
        fprintf(stderr, "%s\n", sand_error_message());
    }
    sand_destroy_renderer(renderer);
    return drawn ? 0 : 1;
}
