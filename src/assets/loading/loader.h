// A loader keeps a request for each asset that it has handed out, and one for each texture that their materials
// link to. So a texture is read once, however many use it. All its memory is SDL's, but for the assets themselves.
#pragma once

#include "assets/loading/courier.h"

#include <SDL3/SDL_properties.h>

// Told whenever the loader has made a handle, or has changed what one names.
typedef struct Witness {
    void (*tell)(void *user, CookedKind kind, AssetHandle handle);
    void *user;
} Witness;

struct sand_Loader {
    Assets *assets;
    Witness witness;
    sand_Log log;
    size_t bytes_per_update;
    Memory memory;
    ARRAY(Request *) requests;
    SDL_PropertiesID by_name; // A hash table of those that are textures, meshes or environment maps.
    Courier courier;
    uint32_t busy;  // How many requests are with the courier, or waiting.
    Queue waiting;  // Delivered, but for their textures or their turn.
    uint64_t swept; // The assets' revision when requests that nothing needs were last dropped.
    Failure first_failure;
};

// Stop the loader even if this fails.
sand_Status sand_loader_start(sand_Loader *loader, Assets *assets, sand_Log log, Witness witness,
                              const sand_LoaderDesc *desc);
void sand_loader_stop(sand_Loader *loader);

// Null unless there is one whose handle is live.
Request *sand_loader_find(const sand_Loader *loader, const char *name);

// Finds a texture's, mesh's or environment map's request, or else makes and sends it.
sand_Status sand_loader_request(sand_Loader *loader, CookedKind kind, const char *name, Request **request);

// Unless it is to wait for everything, it keeps to the budget.
void sand_loader_update(sand_Loader *loader, bool wait);

// Fetches a material or a height map, and waits for everything. Its bytes are left in the parcel, if that has not
// failed; the request lasts until the next update.
sand_Status sand_loader_fetch(sand_Loader *loader, CookedKind kind, const char *name, Request **request);

// In install.c. Requests the textures that a delivery links to, and returns whether all have come.
bool sand_request_textures(sand_Loader *loader, Request *request);

// In install.c. Gives a delivery's handle its asset; or reports why not, and gives it a stand-in if it has nothing
// better. A material gets a new handle, which is null if there is no memory even for a stand-in.
void sand_install(sand_Loader *loader, Request *request);
