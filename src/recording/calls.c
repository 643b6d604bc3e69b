#include "recording/calls.h"

#define THIS Call
#define CALL(title, ...)                                                                                           \
    {                                                                                                              \
        .name = (title), .size = sizeof(Call), .fields = (const Field[]) {                                         \
            __VA_ARGS__, {                                                                                         \
                0                                                                                                  \
            }                                                                                                      \
        }                                                                                                          \
    }
#define MANY(of, most) FIELD(count), TABLE(data, of, most, COUNT(count))
#define COOKED FIELD(handle), FIELD(count), POINTER(data, FIELD_BYTES, UINT32_MAX, COUNT(count))

const Schema sand_call_schemas[CALL_KINDS] = {
    [CALL_CREATE_TEXTURE] = CALL("create_texture", COOKED),
    [CALL_CREATE_MATERIAL] = CALL("create_material", COOKED),
    [CALL_CREATE_MESH] = CALL("create_mesh", COOKED),
    [CALL_CREATE_ENVIRONMENT_MAP] = CALL("create_environment_map", COOKED),
    [CALL_DESTROY_TEXTURE] = CALL("destroy_texture", FIELD(handle)),
    [CALL_DESTROY_MATERIAL] = CALL("destroy_material", FIELD(handle)),
    [CALL_DESTROY_MESH] = CALL("destroy_mesh", FIELD(handle)),
    [CALL_DESTROY_ENVIRONMENT_MAP] = CALL("destroy_environment_map", FIELD(handle)),
    [CALL_CREATE_EFFECT] = CALL("create_effect", FIELD(handle), ONE(data, sand_effect_schema)),
    [CALL_DESTROY_EFFECT] = CALL("destroy_effect", FIELD(handle)),
    [CALL_PLAY_EFFECT] = CALL("play_effect", ONE(data, sand_cue_schema)),
    [CALL_ADD_SCENERY] = CALL("add_scenery", FIELD(handle), ONE(data, sand_object_schema)),
    [CALL_UPDATE_SCENERY] = CALL("update_scenery", FIELD(scenery), ONE(data, sand_object_schema)),
    [CALL_REMOVE_SCENERY] = CALL("remove_scenery", FIELD(handle)),
    [CALL_SUBMIT] = CALL("submit", ONE(data, sand_snapshot_schema)),
    [CALL_SET_LIGHTS] = CALL("set_lights", MANY(sand_light_schema, SAND_MAX_LIGHTS)),
    [CALL_SET_BATTLEFIELD] = CALL("set_battlefield", ONE(data, sand_battlefield_schema)),
    [CALL_SET_ALLIANCES] = CALL("set_alliances", ONE(data, sand_alliances_schema)),
    [CALL_SET_TERRAIN] = CALL("set_terrain", ONE(data, sand_terrain_schema)),
    [CALL_SET_WATER] = CALL("set_water", ONE(data, sand_water_schema)),
    [CALL_SET_WIND] = CALL("set_wind", ONE(data, sand_wind_schema)),
    [CALL_SET_ENVIRONMENT] = CALL("set_environment", ONE(data, sand_environment_schema)),
    [CALL_SET_LOOK] = CALL("set_look", ONE(data, sand_look_schema)),
    [CALL_SET_QUALITY] = CALL("set_quality", ONE(data, sand_quality_schema)),
    [CALL_SET_POST_VOLUMES] = CALL("set_post_volumes", MANY(sand_post_volume_schema, SAND_MAX_POST_VOLUMES)),
    [CALL_RESTORE_MEMORIES] = CALL("restore_memories", ONE(data, sand_memories_schema)),
    [CALL_EDIT_TERRAIN] = CALL("edit_terrain", ONE(data, sand_terrain_edit_schema)),
    [CALL_DIG_CRATER] = CALL("dig_crater", ONE(data, sand_crater_schema)),
    [CALL_ADD_MARKS] = CALL("add_marks", MANY(sand_mark_schema, SAND_MAX_MARKS)),
    [CALL_REMOVE_MARKS] = CALL("remove_marks", FIELD(id)),
    [CALL_SET_MARK_CAP] = CALL("set_mark_cap", FIELD(number), FIELD(count)),
    [CALL_SET_ZONE_LOOK] = CALL("set_zone_look", FIELD(number), ONE(data, sand_zone_look_schema)),
    [CALL_EDIT_ZONE] = CALL("edit_zone", ONE(data, sand_zone_edit_schema)),
    [CALL_STAMP_ZONE] = CALL("stamp_zone", ONE(data, sand_zone_circle_schema)),
    [CALL_FRAME] = CALL("frame", ONE(data, sand_frame_schema)),
};
