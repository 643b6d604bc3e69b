#include "load.h"

#include "ground.h"
#include "scene_file.h"
#include "support/vectors.h"

#include <sandtable/import.h>

typedef struct SceneLoad {
    Stage *stage;
    const char *path;
    Watch *watch;
    json_t *loaded; // A hash table from a model's name to its place among the stage's meshes.
} SceneLoad;

static bool load_model(Stage *stage, const char *path, Watch *watch, sand_Mesh *mesh) {
    sand_ModelDesc desc = sand_default_model(path);
    desc.on_file = watch_file;
    desc.user = watch;
    if (sand_load_model(stage->renderer, &desc, mesh) != SAND_OK) {
        return false;
    }
    LIST_PUSH(&stage->meshes, *mesh);
    return true;
}

bool stage_model(Stage *stage, const char *path, Watch *watch) {
    sand_Object object = sand_default_object();
    if (!load_model(stage, path, watch, &object.mesh) || !stage_add_scenery(stage, &object)) {
        return false;
    }
    stage->lights.items[0].direction = (Vec3){0.35f, -0.8f, -0.7f};
    stage->camera.eye = (Vec3){0.55f, 0.45f, 1};
    stage->auto_frame = true;
    stage->subject = stage->bounds;
    return true;
}

// Either slash separates folders, so that a scene saved on Windows opens anywhere.
static char *resolve_path(const char *scene_path, const char *name) {
    const bool absolute =
        name[0] == '/' || name[0] == '\\' || (SDL_isalpha((unsigned char)name[0]) && name[1] == ':');
    size_t folder = absolute ? 0 : SDL_strlen(scene_path);
    while (folder > 0 && scene_path[folder - 1] != '/' && scene_path[folder - 1] != '\\') {
        folder--;
    }
    char *path = format_text("%.*s%s", (int)folder, scene_path, name);
    for (char *slash = SDL_strchr(path + folder, '\\'); slash; slash = SDL_strchr(slash, '\\')) {
        *slash = '/';
    }
    return path;
}

static bool find_mesh(const SceneLoad *load, const char *name, sand_Mesh *mesh) {
    const json_t *index = json_object_get(load->loaded, name);
    if (index) {
        *mesh = load->stage->meshes.items[json_integer_value(index)];
        return true;
    }
    json_object_set_new(load->loaded, name, json_integer(load->stage->meshes.count));
    char *path = resolve_path(load->path, name);
    const bool found = load_model(load->stage, path, load->watch, mesh);
    SDL_free(path);
    return found;
}

static bool stage_object(const SceneLoad *load, const SceneObject *entry) {
    Stage *stage = load->stage;
    sand_Object object = entry->object;
    if (!find_mesh(load, entry->model, &object.mesh) || !stage_enclose(stage, &object, &stage->subject)) {
        return false;
    }
    if (entry->kind == KIND_SCENERY) {
        return stage_add_scenery(stage, &object);
    }
    LIST_PUSH(&stage->units, object);
    return stage_enclose(stage, &object, &stage->bounds);
}

static bool stage_contents(const SceneLoad *load, const SceneFile *scene) {
    Stage *stage = load->stage;
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        if (!stage_object(load, &scene->objects.items[i])) {
            return FAILURE("%s: objects[%u]: %s", load->path, i, sand_error_message());
        }
    }
    const Ground ground = {.size = scene->terrain_size, .seed = scene->terrain_seed};
    if (ground.size.x > 0 && !stage_ground(stage, &ground)) {
        return FAILURE("%s: terrain: %s", load->path, sand_error_message());
    }
    stage->lights.items[0] = scene->sun;
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        LIST_PUSH(&stage->lights, scene->lights.items[i]);
    }
    stage->environment = scene->environment;
    stage->camera = scene->camera;
    stage->auto_frame = !scene->camera_placed && scene->objects.count > 0;
    return true;
}

bool stage_scene(Stage *stage, const char *path, Watch *watch) {
    watch_file(watch, path);
    const SceneLoad load = {stage, path, watch, json_object()};
    SceneFile scene;
    const bool staged = read_scene_file(path, &scene) && stage_contents(&load, &scene);
    free_scene_file(&scene);
    json_decref(load.loaded);
    return staged;
}
