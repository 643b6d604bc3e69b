// Draws a model from stacked packages, as a shipped game would: it is linked without the import library.
//
//     packaged units/Tank.glb tank.png game.oap patch.oap
#include <sandtable/sandtable.h>
#include <stdio.h>

static sand_Status draw(sand_Renderer *renderer, sand_Loader *loader, const char *name, const char *picture) {
    sand_Mesh mesh = {0};
    sand_MeshInfo info = {0};
    // A game would call sand_update_loader() each frame, and draw meanwhile.
    sand_Status status = sand_request_mesh(loader, name, &mesh);
    status = status ? status : sand_wait_for_assets(loader);
    status = status ? status : sand_mesh_info(renderer, mesh, &info);
    const float size = info.bounds.max.z - info.bounds.min.z + info.bounds.max.y - info.bounds.min.y;
    const sand_Object object = sand_object_at(mesh, (sand_Vec3){0, 0, 0}, 0);
    sand_Frame frame = sand_default_frame();
    frame.camera.eye = (sand_Vec3){size, size, size};
    status = status ? status : sand_add_scenery(renderer, &object, &(sand_Scenery){0});
    return status ? status : sand_render_file(renderer, &frame, 320, 240, picture);
}

int main(int argc, char *argv[]) {
    if (argc < 4) {
        puts("usage: packaged NAME OUT.png PACKAGE...");
        return 2;
    }
    const sand_RendererDesc desc = sand_default_renderer();
    sand_Renderer *renderer = NULL;
    sand_ByteSource packages = {0};
    sand_Loader *loader = NULL;
    bool failed = sand_create_renderer(&desc, &renderer) ||
                  sand_open_packages((const char *const *)argv + 3, (uint32_t)argc - 3, &packages);
    const sand_LoaderDesc loading = sand_default_loader(packages);
    failed = failed || sand_create_loader(renderer, &loading, &loader) || draw(renderer, loader, argv[1], argv[2]);
    puts(failed ? sand_error_message() : "Wrote the picture");
    sand_destroy_loader(loader);
    sand_close_packages(&packages);
    sand_destroy_renderer(renderer);
    return failed;
}
