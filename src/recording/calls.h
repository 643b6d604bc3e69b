// The calls that a recording holds. The file goes by their names, so their order is free.
#pragma once

#include "recording/schema.h"

// Each is the public function of that name, but for the last, which is any that draws or skips a frame.
typedef enum CallKind {
    // These six, and the next, are in the order of FieldKind.
    CALL_CREATE_TEXTURE,
    CALL_CREATE_MATERIAL,
    CALL_CREATE_MESH,
    CALL_CREATE_ENVIRONMENT_MAP,
    CALL_CREATE_EFFECT,
    CALL_ADD_SCENERY,
    CALL_DESTROY_TEXTURE,
    CALL_DESTROY_MATERIAL,
    CALL_DESTROY_MESH,
    CALL_DESTROY_ENVIRONMENT_MAP,
    CALL_DESTROY_EFFECT,
    CALL_REMOVE_SCENERY,

    CALL_PLAY_EFFECT,
    CALL_UPDATE_SCENERY,
    CALL_SUBMIT,
    CALL_SET_LIGHTS,
    CALL_SET_BATTLEFIELD,
    CALL_SET_ALLIANCES,
    CALL_SET_TERRAIN,
    CALL_SET_WATER,
    CALL_SET_WIND,
    CALL_SET_ENVIRONMENT,
    CALL_SET_LOOK,
    CALL_SET_QUALITY,
    CALL_SET_POST_VOLUMES,
    CALL_RESTORE_MEMORIES,
    CALL_EDIT_TERRAIN,
    CALL_DIG_CRATER,
    CALL_ADD_MARKS,
    CALL_REMOVE_MARKS,
    CALL_SET_MARK_CAP,
    CALL_SET_ZONE_LOOK,
    CALL_EDIT_ZONE,
    CALL_STAMP_ZONE,
    CALL_FRAME,
    CALL_KINDS
} CallKind;

// The arguments of any call. Its schema says which it has.
typedef struct Call {
    const void *data;
    uint32_t count, number;
    uint64_t id;
    Handle handle; // The game's, which the call makes or destroys.
    sand_Scenery scenery;
} Call;

#define HANDLE_AS(Type, handle) ((Type){(handle).index, (handle).generation})

extern const Schema sand_call_schemas[CALL_KINDS];
