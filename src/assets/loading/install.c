// From a delivery's bytes to an asset.
#include "assets/loading/loader.h"
#include "assets/loading/replace.h"
#include "assets/loading/stand_ins.h"

static sand_Status link_textures(sand_Loader *loader, const Cooked *material, uint32_t *linked, bool *all_here) {
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        if (!guid_is_none(material->links[kind])) {
            const sand_GuidText name = sand_guid_text(material->links[kind]);
            Request *texture;
            TRY(sand_loader_request(loader, COOKED_TEXTURE, name.text, &texture));
            linked[kind] = texture->handle.index;
            *all_here &= texture->state != SAND_ASSET_LOADING;
        }
    }
    return SAND_OK;
}

bool sand_request_textures(sand_Loader *loader, Request *request) {
    Parcel *parcel = &request->parcel;
    bool all_here = true;
    for (uint32_t i = 0; i < parcel->piece_count && parcel->failure.status == SAND_OK && !parcel->unchanged; i++) {
        uint32_t linked[SAND_MAP_COUNT];
        if (parcel->pieces[i].cooked.kind == COOKED_MATERIAL) {
            sand_keep_failure(&parcel->failure,
                              link_textures(loader, &parcel->pieces[i].cooked, linked, &all_here));
        }
    }
    return all_here;
}

static sand_Status make_material(sand_Loader *loader, const Cooked *cooked, sand_Material *material) {
    uint32_t linked[SAND_MAP_COUNT];
    TRY(link_textures(loader, cooked, linked, &(bool){true}));
    return sand_read_material(loader->assets, cooked, linked, material);
}

static sand_Status make_mesh(sand_Loader *loader, const Parcel *parcel, sand_Mesh *mesh) {
    Assets *assets = loader->assets;
    ARRAY(sand_Material) materials = {0};
    ARRAY(uint32_t) linked = {0};
    Coder steps = {0};
    ATTEMPT(&steps, ARRAY_RESERVE(&loader->memory, &materials, parcel->piece_count));
    ATTEMPT(&steps, ARRAY_RESERVE(&loader->memory, &linked, parcel->piece_count));
    for (uint32_t i = 0; i + 1 < parcel->piece_count && sand_coding(&steps); i++) {
        steps.status = make_material(loader, &parcel->pieces[i + 1].cooked, &materials.items[i]);
        if (sand_coding(&steps)) {
            linked.items[i] = materials.items[materials.count++].index;
        }
    }
    ATTEMPT(&steps, sand_read_mesh(assets, &parcel->pieces[0].cooked, linked.items, mesh));
    for (size_t i = 0; i < materials.count; i++) {
        sand_assets_destroy_material(assets, materials.items[i]);
    }
    ARRAY_FREE(&loader->memory, &materials);
    ARRAY_FREE(&loader->memory, &linked);
    return steps.status;
}

static sand_Status make_asset(sand_Loader *loader, const Request *request, AssetHandle *made) {
    const Cooked *cooked = &request->parcel.pieces[0].cooked;
    switch (request->kind) {
    case COOKED_TEXTURE:
        return request->parcel.piece_count == TEXTURE_PIECES
                   ? sand_read_repainted_texture(loader->assets, cooked,
                                                 &request->parcel.pieces[PIECE_EDITION].cooked, &made->texture)
                   : sand_read_texture(loader->assets, cooked, &made->texture);
    case COOKED_MATERIAL:
        return make_material(loader, cooked, &made->material);
    case COOKED_MESH:
        return make_mesh(loader, &request->parcel, &made->mesh);
    default:
        return sand_read_environment_map(loader->assets, cooked, &made->environment_map);
    }
}

static sand_Status put_in_place(sand_Loader *loader, Request *request, bool stand_in) {
    AssetHandle made;
    TRY(stand_in ? sand_make_stand_in(loader->assets, request->kind, true, &made)
                 : make_asset(loader, request, &made));
    if (request->kind == COOKED_MATERIAL) {
        request->handle = made;
    } else {
        TRY(sand_assets_replace(loader->assets, request->kind, request->handle, made));
    }
    loader->witness.tell(loader->witness.user, request->kind, request->handle);
    return SAND_OK;
}

static void report(sand_Loader *loader, Request *request) {
    const Failure *failure = &request->parcel.failure;
    sand_set_error("%s \"%.300s\": %s", sand_cooked_kind_name(request->kind), request->name, failure->message);
    if (loader->first_failure.status == SAND_OK) {
        sand_keep_failure(&loader->first_failure, failure->status);
    }
    sand_note(&loader->log, "%s; %s", sand_error_message(),
              request->state == SAND_ASSET_READY ? "it stays as it was" : "a stand-in takes its place");
}

void sand_install(sand_Loader *loader, Request *request) {
    Failure *failure = &request->parcel.failure;
    if (failure->status == SAND_OK && !request->parcel.unchanged) {
        sand_keep_failure(failure, put_in_place(loader, request, false));
    }
    // A model's texture goes by its content, so one that has been repainted is gone, and its model says what is
    // next.
    const bool is_outworn = !request->for_host && request->state == SAND_ASSET_READY;
    if (failure->status != SAND_OK && !request->reported && !is_outworn) {
        report(loader, request);
    }
    request->reported = failure->status != SAND_OK;
    if (failure->status == SAND_OK) {
        request->state = SAND_ASSET_READY;
    } else if (request->state == SAND_ASSET_LOADING) {
        put_in_place(loader, request, true); // With no memory for that, the handle stays as it was while loading.
        request->state = SAND_ASSET_STAND_IN;
    }
}
