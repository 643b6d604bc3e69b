/* Loading cooked assets while the game runs. A loader's own thread reads and unpacks them; the thread that uses the
 * renderer calls every function here, and only checks and copies.
 *
 * `name` is an asset's path in the folder that was cooked, as in "units/Tank.glb", or its GUID as text. */
#ifndef SANDTABLE_LOADER_H
#define SANDTABLE_LOADER_H

#include "environment.h"
#include "packages.h"
#include "terrain.h"

typedef struct sand_Loader sand_Loader;

typedef struct sand_LoaderDesc {
    sand_ByteSource source; /* It must outlive the loader, and serve no other meanwhile. */
    float poll_seconds;     /* Between looks for changed assets, up to 3600; 0 never looks. Default: 0.25. */
    /* sand_update_loader() stops once it has copied this much, but always takes one asset. Default: 8 MiB. */
    size_t bytes_per_update;
} sand_LoaderDesc;

SAND_API sand_LoaderDesc sand_default_loader(sand_ByteSource source);
SAND_API sand_Status sand_create_loader(sand_Renderer *renderer, const sand_LoaderDesc *desc, sand_Loader **loader);

/* Call it before destroying the renderer. What it has handed out stays, as it now is. Null does nothing. */
SAND_API void sand_destroy_loader(sand_Loader *loader);

/* These return at once, with a handle that can be used at once, and that is destroyed like any other. The same name
 * gives the same handle until then.
 *
 * Until its asset has arrived, a mesh draws nothing and the others are grey. One that is missing or broken becomes
 * magenta, and is reported once to the log. Such a mesh takes any clip. When the source changes, the handle gets
 * the new asset, or keeps the old if the new is broken. Clips keep their numbers only if the file keeps their
 * order; numbers that it has lost leave the mesh at rest. */
SAND_API sand_Status sand_request_mesh(sand_Loader *loader, const char *name, sand_Mesh *mesh);
SAND_API sand_Status sand_request_texture(sand_Loader *loader, const char *name, sand_Texture *texture);
SAND_API sand_Status sand_request_environment_map(sand_Loader *loader, const char *name, sand_EnvironmentMap *map);

/* These two wait for all that has been requested, since what is built from them cannot change later. Each call
 * makes a new one. A model's materials are named as in "units/Tank.glb#0", and have a stand-in too. A height map
 * has none, so it fails; its shades of grey run evenly from the height `black` to the height `white`. */
SAND_API sand_Status sand_fetch_material(sand_Loader *loader, const char *name, sand_Material *material);
SAND_API sand_Status sand_fetch_height_map(sand_Loader *loader, const char *name, float black, float white,
                                           sand_HeightMap *map);

/* Call it between frames. It puts in place what has arrived, in the order of the requests, and returns how many
 * assets are still on their way. It never waits, and with nothing to do it allocates nothing. */
SAND_API uint32_t sand_update_loader(sand_Loader *loader);

/* Returns when every request has its asset or its stand-in. If any asset has been reported since the last call,
 * the result and the message are the first one's. */
SAND_API sand_Status sand_wait_for_assets(sand_Loader *loader);

/* Has the loader look for changed assets now. sand_wait_for_assets() then waits for those too. */
SAND_API void sand_reload_assets(sand_Loader *loader);

typedef enum sand_AssetState {
    SAND_ASSET_UNKNOWN, /* It has not been requested by this name, or has been destroyed. */
    SAND_ASSET_LOADING,
    SAND_ASSET_READY,
    SAND_ASSET_STAND_IN
} sand_AssetState;

SAND_API sand_AssetState sand_asset_state(const sand_Loader *loader, const char *name);

#endif
