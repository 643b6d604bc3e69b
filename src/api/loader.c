#include "assets/loading/loader.h"
#include "api/renderer.h"
#include "assets/cooked/height_map.h"

enum { MAX_POLL_SECONDS = 3600 };

#define REQUIRE_NAME(name) REQUIRE((name) && (name)[0], "%s: the name is null or empty", __func__)

sand_LoaderDesc sand_default_loader(sand_ByteSource source) {
    return (sand_LoaderDesc){.source = source, .poll_seconds = 0.25f, .bytes_per_update = 8 << 20};
}

static void record(void *user, CookedKind kind, AssetHandle handle) {
    const sand_Renderer *renderer = user;
    if (renderer->recorder) {
        sand_record_content(renderer->recorder, (FieldKind)kind, handle.index);
    }
}

sand_Status sand_create_loader(sand_Renderer *renderer, const sand_LoaderDesc *desc, sand_Loader **loader) {
    REQUIRE_POINTERS(renderer && desc && loader);
    REQUIRE(desc->source.read, "loader: its source has no read function");
    REQUIRE(float_within(desc->poll_seconds, 0, MAX_POLL_SECONDS), "loader: poll_seconds is not from 0 to %d",
            MAX_POLL_SECONDS);
    sand_Loader *created = SDL_malloc(sizeof *created);
    ENSURE(created, SAND_ERROR_OUT_OF_MEMORY, "out of memory for a loader");
    const sand_Status status =
        sand_loader_start(created, &renderer->assets, renderer->log, (Witness){record, renderer}, desc);
    if (status != SAND_OK) {
        sand_destroy_loader(created);
        return status;
    }
    *loader = created;
    return SAND_OK;
}

void sand_destroy_loader(sand_Loader *loader) {
    if (loader) {
        sand_loader_stop(loader);
        SDL_free(loader);
    }
}

// `handle` is of the kind's public type.
static sand_Status request_for_host(sand_Loader *loader, CookedKind kind, const char *name, void *handle) {
    Request *request;
    TRY(sand_loader_request(loader, kind, name, &request));
    request->for_host = true;
    memcpy(handle, &request->handle, sizeof request->handle);
    return SAND_OK;
}

sand_Status sand_request_mesh(sand_Loader *loader, const char *name, sand_Mesh *mesh) {
    REQUIRE_POINTERS(loader && mesh);
    REQUIRE_NAME(name);
    return request_for_host(loader, COOKED_MESH, name, mesh);
}

sand_Status sand_request_texture(sand_Loader *loader, const char *name, sand_Texture *texture) {
    REQUIRE_POINTERS(loader && texture);
    REQUIRE_NAME(name);
    return request_for_host(loader, COOKED_TEXTURE, name, texture);
}

sand_Status sand_request_environment_map(sand_Loader *loader, const char *name, sand_EnvironmentMap *map) {
    REQUIRE_POINTERS(loader && map);
    REQUIRE_NAME(name);
    return request_for_host(loader, COOKED_ENVIRONMENT_MAP, name, map);
}

sand_Status sand_fetch_material(sand_Loader *loader, const char *name, sand_Material *material) {
    REQUIRE_POINTERS(loader && material);
    REQUIRE_NAME(name);
    Request *request;
    TRY(sand_loader_fetch(loader, COOKED_MATERIAL, name, &request));
    ENSURE(!HANDLE_NULL(request->handle), SAND_ERROR_OUT_OF_MEMORY, "material \"%.300s\": out of memory", name);
    *material = request->handle.material;
    return SAND_OK;
}

static sand_Status read_heights(const sand_Loader *loader, const Parcel *parcel, float black, float white,
                                sand_HeightMap *map) {
    ENSURE(parcel->failure.status == SAND_OK, parcel->failure.status, "%s", parcel->failure.message);
    return sand_read_height_map(loader->assets->memory->allocator, &parcel->pieces[0].cooked, black, white, map);
}

sand_Status sand_fetch_height_map(sand_Loader *loader, const char *name, float black, float white,
                                  sand_HeightMap *map) {
    REQUIRE_POINTERS(loader && map);
    REQUIRE_NAME(name);
    TRY(sand_check_height_range(__func__, black, white));
    Request *request;
    TRY(sand_loader_fetch(loader, COOKED_HEIGHT_MAP, name, &request));
    const sand_Status status = read_heights(loader, &request->parcel, black, white, map);
    sand_parcel_drop_bytes(&request->parcel);
    TRY_IN(status, "height map \"%.300s\"", name);
    return SAND_OK;
}

uint32_t sand_update_loader(sand_Loader *loader) {
    if (!loader) {
        return 0;
    }
    sand_loader_update(loader, false);
    return loader->busy;
}

sand_Status sand_wait_for_assets(sand_Loader *loader) {
    REQUIRE_POINTERS(loader);
    sand_loader_update(loader, true);
    const sand_Status status = loader->first_failure.status;
    loader->first_failure.status = SAND_OK;
    ENSURE(status == SAND_OK, status, "%s", loader->first_failure.message);
    return SAND_OK;
}

void sand_reload_assets(sand_Loader *loader) {
    if (loader) {
        sand_courier_look(&loader->courier);
    }
}

sand_AssetState sand_asset_state(const sand_Loader *loader, const char *name) {
    const Request *request = loader && name ? sand_loader_find(loader, name) : NULL;
    return request ? request->state : SAND_ASSET_UNKNOWN;
}
