#include "watch.h"

static SDL_PathInfo look_at(const char *path) {
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) ? info : (SDL_PathInfo){0};
}

void watch_file(void *watch, const char *path) {
    LIST_PUSH((Watch *)watch, (WatchedFile){format_text("%s", path), look_at(path)});
}

bool watched_file_changed(const Watch *watch) {
    for (uint32_t i = 0; i < watch->count; i++) {
        const SDL_PathInfo then = watch->items[i].info;
        const SDL_PathInfo now = look_at(watch->items[i].path);
        if (now.type != then.type || now.size != then.size || now.modify_time != then.modify_time) {
            return true;
        }
    }
    return false;
}

void clear_watch(Watch *watch) {
    for (uint32_t i = 0; i < watch->count; i++) {
        SDL_free(watch->items[i].path);
    }
    SDL_free(watch->items);
    *watch = (Watch){0};
}
