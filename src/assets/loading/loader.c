#include "assets/loading/loader.h"

#include "assets/loading/stand_ins.h"

sand_Status sand_loader_start(sand_Loader *loader, Assets *assets, sand_Log log, Witness witness,
                              const sand_LoaderDesc *desc) {
    *loader = (sand_Loader){.assets = assets,
                            .witness = witness,
                            .log = log,
                            .bytes_per_update = desc->bytes_per_update,
                            .memory.allocator = sand_sdl_allocator(),
                            .by_name = SDL_CreateProperties()};
    ENSURE(loader->by_name, SAND_ERROR_OUT_OF_MEMORY, "out of memory for a loader");
    return sand_courier_start(&loader->courier, desc);
}

// Whether the loader can still change what the request's handle names.
static bool is_live(const sand_Loader *loader, const Request *request) {
    const Assets *assets = loader->assets;
    const Handles *handles[COOKED_KIND_COUNT] = {[COOKED_TEXTURE] = &assets->texture_handles,
                                                 [COOKED_MESH] = &assets->mesh_handles,
                                                 [COOKED_ENVIRONMENT_MAP] = &assets->environment_handles};
    return handles[request->kind] && HANDLE_LIVE(handles[request->kind], request->handle);
}

static void free_request(sand_Loader *loader, Request *request) {
    if (!request->for_host && is_live(loader, request)) {
        sand_assets_destroy_texture(loader->assets, request->handle.texture);
    }
    if (SDL_GetPointerProperty(loader->by_name, request->name, NULL) == request) {
        SDL_ClearProperty(loader->by_name, request->name);
    }
    sand_parcel_drop_bytes(&request->parcel);
    SDL_free(request->parcel.pieces);
    SDL_free(request);
}

void sand_loader_stop(sand_Loader *loader) {
    sand_courier_stop(&loader->courier);
    for (size_t i = 0; i < loader->requests.count; i++) {
        free_request(loader, loader->requests.items[i]);
    }
    ARRAY_FREE(&loader->memory, &loader->requests);
    SDL_DestroyProperties(loader->by_name);
}

static const char *spell(const char *name, sand_GuidText *room) {
    sand_Guid guid;
    if (!sand_parse_guid(name, &guid)) {
        return name;
    }
    *room = sand_guid_text(guid);
    return room->text;
}

Request *sand_loader_find(const sand_Loader *loader, const char *name) {
    sand_GuidText room;
    Request *request = SDL_GetPointerProperty(loader->by_name, spell(name, &room), NULL);
    return request && is_live(loader, request) ? request : NULL;
}

// With no handle, it is dropped at the next sweep.
static sand_Status add_request(sand_Loader *loader, CookedKind kind, const char *name, Request **request) {
    sand_GuidText room;
    name = spell(name, &room);
    TRY(ARRAY_RESERVE(&loader->memory, &loader->requests, loader->requests.count + 1));
    *request = SDL_calloc(1, sizeof **request + strlen(name) + 1);
    ENSURE(*request, SAND_ERROR_OUT_OF_MEMORY, "out of memory for a request");
    memcpy((*request)->name, name, strlen(name) + 1);
    (*request)->kind = kind;
    (*request)->state = SAND_ASSET_LOADING;
    (*request)->for_host = kind != COOKED_TEXTURE;
    loader->requests.items[loader->requests.count++] = *request;
    loader->swept = 0;
    return SAND_OK;
}

static void send(sand_Loader *loader, Request *request) {
    loader->busy++;
    sand_courier_send(&loader->courier, request);
}

sand_Status sand_loader_request(sand_Loader *loader, CookedKind kind, const char *name, Request **request) {
    *request = sand_loader_find(loader, name);
    if (*request) {
        REQUIRE((*request)->kind == kind, "\"%.300s\" has been requested as this kind of asset: %s", name,
                sand_cooked_kind_name((*request)->kind));
        return SAND_OK;
    }
    TRY(add_request(loader, kind, name, request));
    ENSURE(SDL_SetPointerProperty(loader->by_name, (*request)->name, *request), SAND_ERROR_OUT_OF_MEMORY,
           "out of memory for a request");
    TRY(sand_make_stand_in(loader->assets, kind, false, &(*request)->handle));
    loader->witness.tell(loader->witness.user, kind, (*request)->handle);
    send(loader, *request);
    return SAND_OK;
}

// Returns how many bytes it has copied.
static size_t finish(sand_Loader *loader, Request *request) {
    const Parcel *parcel = &request->parcel;
    loader->busy--;
    if (request->kind == COOKED_HEIGHT_MAP) {
        return 0;
    }
    const bool fresh = parcel->failure.status == SAND_OK && !parcel->unchanged;
    if (request->kind == COOKED_MATERIAL || is_live(loader, request)) {
        sand_install(loader, request);
    }
    sand_parcel_drop_bytes(&request->parcel);
    return fresh ? parcel->pieces[0].cooked.body.size : 0;
}

// Textures are put in place as they come. The rest keep their order, so that the same requests give impostors the
// same tiles, and so the same frames.
static void take_deliveries(sand_Loader *loader, bool wait) {
    size_t copied = 0;
    while (loader->busy > 0 && (wait || copied == 0 || copied < loader->bytes_per_update)) {
        if (loader->waiting.first && sand_request_textures(loader, loader->waiting.first)) {
            copied += finish(loader, sand_queue_pop(&loader->waiting));
            continue;
        }
        Request *request = sand_courier_receive(&loader->courier, wait);
        if (!request) {
            return;
        }
        if (request->kind == COOKED_TEXTURE) {
            copied += finish(loader, request);
        } else {
            sand_request_textures(loader, request);
            sand_queue_push(&loader->waiting, request);
        }
    }
}

// Only while nothing is busy.
static void sweep(sand_Loader *loader) {
    size_t kept = 0;
    for (size_t i = 0; i < loader->requests.count; i++) {
        Request *request = loader->requests.items[i];
        if (is_live(loader, request) &&
            (request->for_host || loader->assets->textures.items[request->handle.index].references > 1)) {
            loader->requests.items[kept++] = request;
        } else {
            free_request(loader, request);
        }
    }
    loader->requests.count = kept;
    loader->swept = loader->assets->revision;
}

void sand_loader_update(sand_Loader *loader, bool wait) {
    take_deliveries(loader, wait);
    if (loader->busy > 0) {
        return;
    }
    if (loader->swept != loader->assets->revision) {
        sweep(loader);
    }
    if (sand_courier_saw_change(&loader->courier, wait)) {
        for (size_t i = 0; i < loader->requests.count; i++) {
            send(loader, loader->requests.items[i]);
        }
        take_deliveries(loader, wait);
    }
}

sand_Status sand_loader_fetch(sand_Loader *loader, CookedKind kind, const char *name, Request **request) {
    TRY(add_request(loader, kind, name, request));
    send(loader, *request);
    take_deliveries(loader, true);
    return SAND_OK;
}
