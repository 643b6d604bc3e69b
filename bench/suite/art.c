// The user's own models.
#include "field.h"
#include "support/vectors.h"

#include <SDL3/SDL_filesystem.h>

#define MODEL_DIAGONAL 3.0f // Metres.

static bool is_model(const char *name) {
    static const char *const ENDINGS[] = {".glb", ".gltf", ".fbx", ".obj", ".dae"};
    const char *ending = SDL_strrchr(name, '.');
    bool found = false;
    for (size_t i = 0; i < SDL_arraysize(ENDINGS) && ending; i++) {
        found |= SDL_strcasecmp(ending, ENDINGS[i]) == 0;
    }
    return found;
}

static int compare_names(const void *a, const void *b) {
    return SDL_strcmp(*(char *const *)a, *(char *const *)b);
}

Paths list_models(const char *folder) {
    Paths models = {0};
    int count = 0;
    char **names = SDL_GlobDirectory(folder, NULL, 0, &count);
    SDL_qsort((void *)names, (size_t)count, sizeof *names, compare_names);
    for (int i = 0; i < count; i++) {
        if (is_model(names[i])) {
            LIST_PUSH(&models, format_text("%s/%s", folder, names[i]));
        }
    }
    SDL_free((void *)names);
    return models;
}

// All are brought to one size, and play their first clip.
bool stage_art(Stage *stage, const Paths *models, Objects *kinds) {
    for (uint32_t i = 0; i < models->count; i++) {
        const sand_ModelDesc desc = sand_default_model(models->items[i]);
        sand_Object kind = sand_default_object();
        sand_MeshInfo info;
        if (sand_load_model(stage->renderer, &desc, &kind.mesh) != SAND_OK ||
            sand_mesh_info(stage->renderer, kind.mesh, &info) != SAND_OK) {
            return false;
        }
        kind.scale = splat(MODEL_DIAGONAL / fmaxf(length(subtract(info.bounds.max, info.bounds.min)), 1e-6f));
        kind.animation.playing.clip = info.clip_count > 0 ? 0 : SAND_NO_CLIP;
        LIST_PUSH(&stage->meshes, kind.mesh);
        LIST_PUSH(kinds, kind);
    }
    return true;
}
