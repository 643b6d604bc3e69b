#include "scene/pantry.h"

#include "support/failure.h"

bool open_pantry(Pantry *pantry, sand_Renderer *renderer, const Settings *settings, Watch *watch) {
    *pantry = (Pantry){renderer, watch, .forgives = settings->command == COMMAND_VIEW};
    if (settings->package_count == 0) {
        return true;
    }
    for (uint32_t i = 0; i < settings->package_count; i++) {
        watch_file(watch, settings->packages[i]);
    }
    if (sand_open_packages(settings->packages, settings->package_count, &pantry->packages) != SAND_OK) {
        return false;
    }
    sand_LoaderDesc desc = sand_default_loader(pantry->packages);
    desc.poll_seconds = 0; // A change loads the whole stage again, since its camera and bounds go by the assets.
    return sand_create_loader(renderer, &desc, &pantry->loader) == SAND_OK;
}

void close_pantry(Pantry *pantry) {
    char *reason = format_text("%s", sand_error_message());
    sand_destroy_loader(pantry->loader);
    sand_close_packages(&pantry->packages);
    set_failure("%s", reason);
    SDL_free(reason);
}

// Either slash separates folders, so that a scene saved on Windows opens anywhere.
static char *resolve_path(const char *from, const char *name) {
    if (!from) {
        return format_text("%s", name);
    }
    const bool absolute =
        name[0] == '/' || name[0] == '\\' || (SDL_isalpha((unsigned char)name[0]) && name[1] == ':');
    size_t folder = absolute ? 0 : SDL_strlen(from);
    while (folder > 0 && from[folder - 1] != '/' && from[folder - 1] != '\\') {
        folder--;
    }
    char *path = format_text("%.*s%s", (int)folder, from, name);
    for (char *slash = SDL_strchr(path + folder, '\\'); slash; slash = SDL_strchr(slash, '\\')) {
        *slash = '/';
    }
    return path;
}

static bool has_arrived(const Pantry *pantry) {
    const bool whole = sand_wait_for_assets(pantry->loader) == SAND_OK;
    if (!whole && pantry->forgives) {
        report_failure();
    }
    return whole || pantry->forgives;
}

// The loader's thread is idle, so the source may be asked.
static bool is_cooked(const Pantry *pantry, const char *name, const char *suffix, const char *value) {
    char *whole = format_text("%s%s%s", name, suffix, value);
    const bool found = pantry->packages.find(pantry->packages.user, whole, &(sand_Guid){0});
    SDL_free(whole);
    return found;
}

// What to load `name` by. Free it with SDL_free().
static char *locate(const Pantry *pantry, const char *from, const char *name) {
    char *path = resolve_path(from, name);
    if (!pantry->loader) {
        return path;
    }
    const char *end = path;
    while (end && !is_cooked(pantry, end, "", "")) {
        end = SDL_strchr(end, '/');
        end = end ? end + 1 : NULL;
    }
    char *found = format_text("%s", end ? end : name);
    SDL_free(path);
    return found;
}

static bool take_cooked_model(const Pantry *pantry, const sand_ModelDesc *desc, sand_Mesh *mesh) {
    const bool exists = is_cooked(pantry, desc->path, "", "");
    if (exists && SDL_strcmp(desc->team_material, sand_default_model(NULL).team_material) != 0 &&
        !is_cooked(pantry, desc->path, SAND_TEAM_SUFFIX, desc->team_material)) {
        return FAILURE("%s: it was not cooked with the team material \"%s\"", desc->path, desc->team_material);
    }
    const bool still = !desc->animations && is_cooked(pantry, desc->path, SAND_STILL_SUFFIX, "");
    char *name = format_text("%s%s", desc->path, still ? SAND_STILL_SUFFIX : "");
    const bool requested = sand_request_mesh(pantry->loader, name, mesh) == SAND_OK;
    SDL_free(name);
    return requested && has_arrived(pantry);
}

bool take_model(const Pantry *pantry, const char *from, sand_ModelDesc desc, sand_Mesh *mesh) {
    char *path = locate(pantry, from, desc.path);
    desc.path = path;
    desc.on_file = watch_file;
    desc.user = pantry->watch;
    const bool taken = pantry->loader ? take_cooked_model(pantry, &desc, mesh)
                                      : sand_load_model(pantry->renderer, &desc, mesh) == SAND_OK;
    SDL_free(path);
    return taken;
}

static const char *watched(const Pantry *pantry, const char *path) {
    watch_file(pantry->watch, path);
    return path;
}

bool take_environment_map(const Pantry *pantry, const char *from, const char *name, sand_EnvironmentMap *map) {
    char *path = locate(pantry, from, name);
    const bool taken =
        pantry->loader ? sand_request_environment_map(pantry->loader, path, map) == SAND_OK && has_arrived(pantry)
                       : sand_load_environment_map(pantry->renderer, watched(pantry, path), map) == SAND_OK;
    SDL_free(path);
    return taken;
}

bool take_height_map(const Pantry *pantry, const char *from, const char *name, sand_Vec2 range,
                     sand_HeightMap *map) {
    char *path = locate(pantry, from, name);
    const sand_Status status =
        pantry->loader ? sand_fetch_height_map(pantry->loader, path, range.x, range.y, map)
                       : sand_load_height_map(pantry->renderer, watched(pantry, path), range.x, range.y, map);
    SDL_free(path);
    return status == SAND_OK;
}

bool has_stand_in(const Pantry *pantry, const char *from, const char *name) {
    char *path = locate(pantry, from, name);
    const sand_AssetState state = sand_asset_state(pantry->loader, path);
    SDL_free(path);
    return state == SAND_ASSET_STAND_IN;
}
