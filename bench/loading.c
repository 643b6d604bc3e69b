// Times importing every model of a package from its source file, against loading them all from the package.
//
//     sandtable-loading FOLDER PACKAGE
#include "support/backend.h"
#include "support/list.h"

#include <SDL3/SDL_timer.h>
#include <sandtable/import.h>
#include <sandtable/loader.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct Job {
    const char *folder, *package;
    LIST(char *) names;
} Job;

static void list_models(void *user, const sand_PackageInfo *info) {
    for (const sand_PackageEntry *entry = info->entries; entry < info->entries + info->entry_count; entry++) {
        if (SDL_strcmp(entry->kind, "mesh") == 0 && !SDL_strchr(entry->name, '#')) {
            LIST_PUSH(&((Job *)user)->names, format_text("%s", entry->name));
        }
    }
}

static bool import_all(sand_Renderer *renderer, const Job *job) {
    bool loaded = true;
    for (uint32_t i = 0; i < job->names.count && loaded; i++) {
        char *path = format_text("%s/%s", job->folder, job->names.items[i]);
        const sand_ModelDesc desc = sand_default_model(path);
        loaded = sand_load_model(renderer, &desc, &(sand_Mesh){0}) == SAND_OK;
        SDL_free(path);
    }
    return loaded;
}

static bool load_all(sand_Renderer *renderer, const Job *job) {
    sand_ByteSource source = {0};
    sand_Loader *loader = NULL;
    bool loaded = sand_open_packages(&job->package, 1, &source) == SAND_OK;
    const sand_LoaderDesc desc = sand_default_loader(source);
    loaded = loaded && sand_create_loader(renderer, &desc, &loader) == SAND_OK;
    for (uint32_t i = 0; i < job->names.count && loaded; i++) {
        loaded = sand_request_mesh(loader, job->names.items[i], &(sand_Mesh){0}) == SAND_OK;
    }
    loaded = loaded && sand_wait_for_assets(loader) == SAND_OK;
    sand_destroy_loader(loader);
    sand_close_packages(&source);
    return loaded;
}

static bool time_way(const char *title, bool (*way)(sand_Renderer *, const Job *), const Job *job) {
    sand_Renderer *renderer = NULL;
    if (!create_renderer(SAND_BACKEND_CPU, 0, &renderer)) {
        return false;
    }
    const uint64_t start = SDL_GetTicksNS();
    const clock_t spent = clock();
    const bool done = way(renderer, job);
    if (done) {
        printf("%u models %s: %.1f ms, and %.1f ms of processor time\n", job->names.count, title,
               (double)(SDL_GetTicksNS() - start) * 1e-6, (double)(clock() - spent) * 1e3 / CLOCKS_PER_SEC);
    }
    sand_destroy_renderer(renderer);
    return done;
}

int main(int argc, char *argv[]) {
    if (argc != 3) {
        fputs("usage: sandtable-loading FOLDER PACKAGE\n", stderr);
        return EXIT_BAD_USAGE;
    }
    silence_log();
    Job job = {argv[1], .package = argv[2]};
    const bool done = sand_inspect_package(job.package, list_models, &job) == SAND_OK &&
                      time_way("from the package", load_all, &job) &&
                      time_way("from their files", import_all, &job);
    if (!done) {
        report_failure();
    }
    for (uint32_t i = 0; i < job.names.count; i++) {
        SDL_free(job.names.items[i]);
    }
    SDL_free((void *)job.names.items);
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
