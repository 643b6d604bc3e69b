#include "world/object.h"

#include "base/color.h"

#include <float.h>

sand_Object sand_default_object(void) {
    return (sand_Object){
        .rotation = {0, 0, 0, 1},
        .scale = {1, 1, 1},
        .tint = {1, 1, 1},
        .casts_shadow = true,
        .receives_shadow = true,
    };
}

static Fault invalid(const char *cause) {
    return (Fault){SAND_ERROR_INVALID_ARGUMENT, cause};
}

Fault sand_object_pack(const Assets *assets, const sand_Object *source, Object *object) {
    const Quat q = source->rotation;
    const float length_squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (!HANDLE_LIVE(&assets->mesh_handles, source->mesh)) {
        return (Fault){SAND_ERROR_STALE_HANDLE, "its mesh is null or has been destroyed"};
    }
    if (!vec3_within(source->position, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE)) {
        return invalid("its position is not finite, or is beyond SAND_MAX_COORDINATE");
    }
    if (!float_within(length_squared, FLT_MIN, FLT_MAX)) {
        return invalid("its rotation is zero or not finite");
    }
    if (!vec3_within(source->scale, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE)) {
        return invalid("its scale is not finite, or is beyond SAND_MAX_COORDINATE");
    }
    if (!vec3_within(source->tint, -FLT_MAX, FLT_MAX)) {
        return invalid("its tint is not finite");
    }
    const float to_unit = 1.0f / sqrtf(length_squared);
    *object = (Object){
        .id = source->id,
        .mesh = source->mesh,
        .position = source->position,
        .rotation = {q.x * to_unit, q.y * to_unit, q.z * to_unit, q.w * to_unit},
        .scale = source->scale,
        .tint = pack_color(vec4_from(source->tint, 1.0f)),
        .flags = (source->casts_shadow ? OBJECT_CASTS_SHADOW : 0u) |
                 (source->receives_shadow ? OBJECT_RECEIVES_SHADOW : 0u),
    };
    return (Fault){SAND_OK, NULL};
}
