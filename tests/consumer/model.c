// Loads a model through the import library, into a renderer of the core one.
#include <sandtable/import.h>
#include <stdio.h>

int main(int argc, char *argv[]) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    const sand_ModelDesc model = sand_default_model(argv[argc - 1]);
    sand_Renderer *renderer = NULL;
    sand_Mesh mesh = {0};
    sand_MeshInfo info = {0};
    if (sand_create_renderer(&desc, &renderer) || sand_load_model(renderer, &model, &mesh) ||
        sand_mesh_info(renderer, mesh, &info)) {
        fprintf(stderr, "%s\n", sand_error_message());
    }
    sand_destroy_renderer(renderer);
    return info.triangles[0] == 1 ? 0 : 1;
}
