#include "stage.h"

#include "support/vectors.h"

Stage empty_stage(sand_Renderer *renderer) {
    Stage stage = {.renderer = renderer,
                   .environment = sand_default_environment(),
                   .bounds = EMPTY_BOX,
                   .camera = sand_default_camera(),
                   .subject = EMPTY_BOX};
    LIST_PUSH(&stage.lights, sand_default_sun());
    return stage;
}

void clear_stage(Stage *stage) {
    for (uint32_t i = 0; i < stage->scenery.count; i++) {
        sand_remove_scenery(stage->renderer, stage->scenery.items[i]);
    }
    for (uint32_t i = 0; i < stage->meshes.count; i++) {
        sand_destroy_mesh(stage->renderer, stage->meshes.items[i]);
    }
    SDL_free(stage->meshes.items);
    SDL_free(stage->scenery.items);
    SDL_free(stage->units.items);
    SDL_free(stage->lights.items);
    *stage = (Stage){0};
}

bool stage_create_mesh(Stage *stage, const sand_MeshDesc *desc, sand_Mesh *mesh) {
    if (sand_create_mesh(stage->renderer, desc, mesh) != SAND_OK) {
        return false;
    }
    LIST_PUSH(&stage->meshes, *mesh);
    return true;
}

bool stage_add_scenery(Stage *stage, const sand_Object *object) {
    sand_Scenery scenery;
    if (sand_add_scenery(stage->renderer, object, &scenery) != SAND_OK) {
        return false;
    }
    LIST_PUSH(&stage->scenery, scenery);
    return stage_enclose(stage, object, &stage->bounds);
}

bool stage_enclose(const Stage *stage, const sand_Object *object, sand_Box *box) {
    sand_MeshInfo info;
    if (sand_mesh_info(stage->renderer, object->mesh, &info) != SAND_OK) {
        return false;
    }
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 scaled = multiply(box_corner(info.bounds, corner), object->scale);
        *box = box_including(*box, add(object->position, rotate(object->rotation, scaled)));
    }
    return true;
}

bool submit_stage(const Stage *stage, bool with_sun) {
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.objects = stage->units.items;
    snapshot.object_count = stage->units.count;
    const uint32_t first = with_sun ? 0 : 1;
    return sand_submit(stage->renderer, &snapshot) == SAND_OK &&
           sand_set_lights(stage->renderer, stage->lights.items + first, stage->lights.count - first) == SAND_OK &&
           sand_set_environment(stage->renderer, &stage->environment) == SAND_OK;
}
