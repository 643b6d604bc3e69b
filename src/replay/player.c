#include "replay/player.h"

#include "api/renderer.h"
#include "assets/loading/replace.h"
#include "recording/assets.h"

static sand_Status destroy_own(sand_Renderer *renderer, FieldKind kind, Handle own) {
    switch (kind) {
    case FIELD_TEXTURE:
        return sand_destroy_texture(renderer, HANDLE_AS(sand_Texture, own));
    case FIELD_MATERIAL:
        return sand_destroy_material(renderer, HANDLE_AS(sand_Material, own));
    case FIELD_MESH:
        return sand_destroy_mesh(renderer, HANDLE_AS(sand_Mesh, own));
    case FIELD_ENVIRONMENT_MAP:
        return sand_destroy_environment_map(renderer, HANDLE_AS(sand_EnvironmentMap, own));
    case FIELD_EFFECT:
        return sand_destroy_effect(renderer, HANDLE_AS(sand_Effect, own));
    default:
        return sand_remove_scenery(renderer, HANDLE_AS(sand_Scenery, own));
    }
}

static sand_Status destroy(Player *player, FieldKind kind, Alias *alias) {
    if (!HANDLE_NULL(alias->own)) {
        TRY(destroy_own(player->renderer, kind, alias->own));
        alias->own = (Handle){0};
        player->made[kind]--;
    }
    return SAND_OK;
}

static sand_Status play_destroy(Player *player, FieldKind kind, Handle recorded) {
    Alias *alias = sand_decoder_find(&player->decoder, kind, recorded.index);
    VALID(alias && alias->generation == recorded.generation, "it never made that handle");
    return destroy(player, kind, alias);
}

static sand_Status find_links(Player *player, FieldKind kind, const Cooked *cooked) {
    TRY(ARRAY_RESIZE(player->decoder.memory, &player->linked, cooked->link_count));
    for (uint32_t i = 0; i < cooked->link_count; i++) {
        const uint32_t index = sand_linked_index(&cooked->links[i]);
        const Alias *alias = sand_decoder_find(&player->decoder, kind, index);
        const bool implied =
            guid_is_none(cooked->links[i]) || (kind == FIELD_MATERIAL && index == DEFAULT_MATERIAL);
        VALID(implied || alias, "it uses an asset that is not in the recording");
        player->linked.items[i] = implied ? DEFAULT_MATERIAL : alias->own.index;
    }
    return SAND_OK;
}

// Any handle, to be made as one type and kept as another.
typedef union AnyHandle {
    Handle any;
    sand_Texture texture;
    sand_Material material;
    sand_Mesh mesh;
    sand_EnvironmentMap environment_map;
    sand_Effect effect;
    sand_Scenery scenery;
} AnyHandle;

static sand_Status read_asset(Player *player, FieldKind kind, const Call *call, AnyHandle *made) {
    Assets *assets = &player->renderer->assets;
    Cooked cooked;
    TRY(sand_cooked_open((Bytes){call->data, call->data ? call->count : 0}, &cooked));
    TRY(find_links(player, kind == FIELD_MESH ? FIELD_MATERIAL : FIELD_TEXTURE, &cooked));
    switch (kind) {
    case FIELD_TEXTURE:
        return sand_read_texture(assets, &cooked, &made->texture);
    case FIELD_MATERIAL:
        return sand_read_material(assets, &cooked, player->linked.items, &made->material);
    case FIELD_MESH:
        return sand_read_mesh(assets, &cooked, player->linked.items, &made->mesh);
    default:
        return sand_read_environment_map(assets, &cooked, &made->environment_map);
    }
}

static sand_Status make(Player *player, FieldKind kind, const Call *call, AnyHandle *made) {
    if (kind == FIELD_EFFECT) {
        return sand_create_effect(player->renderer, call->data, &made->effect);
    }
    if (kind == FIELD_SCENERY) {
        return sand_add_scenery(player->renderer, call->data, &made->scenery);
    }
    TRY(read_asset(player, kind, call, made));
    return RECORD_ASSET(player->renderer, kind, made->any);
}

// The game's loader has put an asset in the place of its stand-in, or of an older form.
static sand_Status play_replace(Player *player, FieldKind kind, const Call *call, Handle own) {
    AnyHandle made = {0};
    TRY(read_asset(player, kind, call, &made));
    TRY(sand_assets_replace(&player->renderer->assets, (CookedKind)kind, (AssetHandle){{own.index, own.generation}},
                            (AssetHandle){{made.any.index, made.any.generation}}));
    return IF_RECORDING(player->renderer, sand_record_content, kind, own.index);
}

static sand_Status play_create(Player *player, FieldKind kind, const Call *call) {
    Alias *alias = NULL;
    TRY(sand_decoder_claim(&player->decoder, kind, call->handle, &alias));
    if (kind < ASSET_KINDS && kind != FIELD_MATERIAL && !HANDLE_NULL(alias->own) &&
        alias->generation == call->handle.generation) {
        return play_replace(player, kind, call, alias->own);
    }
    // What the game had let go of before the recording began is kept until its slot is used again.
    TRY(destroy(player, kind, alias));
    AnyHandle made = {0};
    TRY(make(player, kind, call, &made));
    *alias = (Alias){call->handle.generation, made.any};
    player->made[kind]++;
    return SAND_OK;
}

static sand_Status play(Player *player, CallKind kind, const Call *call) {
    sand_Renderer *renderer = player->renderer;
    switch (kind) {
    case CALL_CREATE_TEXTURE:
    case CALL_CREATE_MATERIAL:
    case CALL_CREATE_MESH:
    case CALL_CREATE_ENVIRONMENT_MAP:
    case CALL_CREATE_EFFECT:
    case CALL_ADD_SCENERY:
        return play_create(player, (FieldKind)(kind - CALL_CREATE_TEXTURE), call);
    case CALL_DESTROY_TEXTURE:
    case CALL_DESTROY_MATERIAL:
    case CALL_DESTROY_MESH:
    case CALL_DESTROY_ENVIRONMENT_MAP:
    case CALL_DESTROY_EFFECT:
    case CALL_REMOVE_SCENERY:
        return play_destroy(player, (FieldKind)(kind - CALL_DESTROY_TEXTURE), call->handle);
    case CALL_PLAY_EFFECT:
        return sand_play_effect(renderer, call->data);
    case CALL_UPDATE_SCENERY:
        return sand_update_scenery(renderer, call->scenery, call->data);
    case CALL_SUBMIT:
        TRY(sand_submit(renderer, call->data));
        player->objects = ((const sand_Snapshot *)call->data)->object_count;
        return SAND_OK;
    case CALL_SET_LIGHTS:
        return sand_set_lights(renderer, call->data, call->count);
    case CALL_SET_BATTLEFIELD:
        TRY(sand_set_battlefield(renderer, call->data));
        player->battlefield = *(const sand_Battlefield *)call->data;
        return SAND_OK;
    case CALL_SET_ALLIANCES:
        return sand_set_alliances(renderer, call->data);
    case CALL_SET_TERRAIN:
        return sand_set_terrain(renderer, call->data);
    case CALL_SET_WATER:
        return sand_set_water(renderer, call->data);
    case CALL_SET_WIND:
        return sand_set_wind(renderer, call->data);
    case CALL_SET_ENVIRONMENT:
        return sand_set_environment(renderer, call->data);
    case CALL_SET_LOOK:
        return sand_set_look(renderer, call->data);
    case CALL_SET_QUALITY:
        VALID(call->data, "it is empty");
        TRY(sand_check_quality(call->data));
        player->quality = *(const sand_Quality *)call->data;
        return SAND_OK;
    case CALL_SET_POST_VOLUMES:
        return sand_set_post_volumes(renderer, call->data, call->count);
    case CALL_RESTORE_MEMORIES:
        return sand_restore_memories(renderer, call->data);
    case CALL_EDIT_TERRAIN:
        return sand_edit_terrain(renderer, call->data);
    case CALL_DIG_CRATER:
        return sand_dig_crater(renderer, call->data);
    case CALL_ADD_MARKS:
        return sand_add_marks(renderer, call->data, call->count);
    case CALL_REMOVE_MARKS:
        return sand_remove_marks(renderer, call->id);
    case CALL_SET_MARK_CAP:
        return sand_set_mark_cap(renderer, (sand_MarkKind)call->number, call->count);
    case CALL_SET_ZONE_LOOK:
        return sand_set_zone_look(renderer, call->number, call->data);
    case CALL_EDIT_ZONE:
        return sand_edit_zone(renderer, call->data);
    case CALL_STAMP_ZONE:
        return sand_stamp_zone(renderer, call->data);
    case CALL_FRAME:
    case CALL_KINDS:
        break;
    }
    VALID(call->data, "it is empty");
    player->frame = call->data;
    return SAND_OK;
}

sand_Status sand_player_step(Player *player, CallKind *kind) {
    const Call *call = NULL;
    TRY(sand_decode_call(&player->decoder, kind, &call));
    TRY_IN(play(player, *kind, call), "%s", sand_call_schemas[*kind].name);
    return SAND_OK;
}

void sand_player_clear(Player *player) {
    sand_Renderer *renderer = player->renderer;
    if (player->decoder.declared > 0) {
        sand_set_terrain(renderer, NULL);
    }
    for (int kind = HANDLE_KINDS - 1; kind >= 0; kind--) {
        for (size_t i = 0; i < player->decoder.aliases[kind].count; i++) {
            destroy(player, (FieldKind)kind, &player->decoder.aliases[kind].items[i]);
        }
    }
    // Meshes and cues are drawn in an order that goes by their slots, and that order breaks ties.
    sand_handles_sort_free(&renderer->assets.mesh_handles);
    sand_handles_sort_free(&renderer->world.effects.handles);
    sand_decoder_free(&player->decoder);
    ARRAY_FREE(player->decoder.memory, &player->linked);
    *player = (Player){renderer,
                       {.memory = &renderer->memory},
                       .quality = sand_default_quality(),
                       .battlefield = sand_default_battlefield()};
}
