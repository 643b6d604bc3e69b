// As in a mesh that a host makes, their joints and values are checked where they are used.
#include "assets/cooked/layouts.h"

#include <sandtable/fittings.h>

static void code_place(Coder *coder, char name[SAND_FITTING_NAME_SIZE], int32_t *joint) {
    char padded[SAND_FITTING_NAME_SIZE] = {0}; // What follows the name's end may be anything.
    for (size_t i = 0; i + 1 < sizeof padded && name[i]; i++) {
        padded[i] = name[i];
    }
    sand_code_bytes(coder, sand_reading(coder) ? name : padded, sizeof padded);
    sand_code_bytes(coder, joint, sizeof *joint);
}

#define CODE_PLAIN(coder, field) sand_code_bytes(coder, &(field), sizeof(field))

static void code_light(Coder *coder, sand_Light *light) {
    CODE_NUMBER(coder, light->kind, 0, INT32_MAX, "a light's kind");
    CODE_PLAIN(coder, light->position);
    CODE_PLAIN(coder, light->direction);
    CODE_PLAIN(coder, light->color);
    CODE_PLAIN(coder, light->intensity);
    CODE_PLAIN(coder, light->range);
    CODE_PLAIN(coder, light->spot_angle);
    CODE_PLAIN(coder, light->spot_softness);
    sand_code_bool(coder, &light->casts_shadow);
    CODE_NUMBER(coder, light->visibility, 0, INT32_MAX, "a light's visibility");
    sand_code_u32(coder, &light->hidden_from);
}

static void code_camera(Coder *coder, sand_Camera *camera) {
    CODE_NUMBER(coder, camera->projection, 0, INT32_MAX, "a camera's projection");
    CODE_PLAIN(coder, camera->eye);
    CODE_PLAIN(coder, camera->target);
    CODE_PLAIN(coder, camera->up);
    CODE_PLAIN(coder, camera->fov);
    CODE_PLAIN(coder, camera->height);
    CODE_PLAIN(coder, camera->near_plane);
    CODE_PLAIN(coder, camera->far_plane);
}

void sand_code_fittings(Coder *coder, Mesh *mesh) {
    CODE_COUNT(coder, &mesh->lights, SAND_FITTING_NAME_SIZE, SAND_MAX_FITTINGS, "lights");
    for (size_t i = 0; i < mesh->lights.count; i++) {
        code_place(coder, mesh->lights.items[i].name, &mesh->lights.items[i].joint);
        code_light(coder, &mesh->lights.items[i].light);
    }
    CODE_COUNT(coder, &mesh->cameras, SAND_FITTING_NAME_SIZE, SAND_MAX_FITTINGS, "cameras");
    for (size_t i = 0; i < mesh->cameras.count; i++) {
        code_place(coder, mesh->cameras.items[i].name, &mesh->cameras.items[i].joint);
        code_camera(coder, &mesh->cameras.items[i].camera);
    }
}
