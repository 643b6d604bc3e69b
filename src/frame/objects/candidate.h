// What culling finds out about one object, whether or not it is in a cluster.
#pragma once

#include "frame/light/cascades.h"
#include "world/sight_filter.h"

// What an object can be drawn in. For the camera, units with silhouettes are apart from the rest.
enum { LIST_UNITS, LIST_SOLID, LIST_CASCADES, LIST_COUNT = LIST_CASCADES + MAX_CASCADES };
enum { CAMERA_LISTS = 1 << LIST_UNITS | 1 << LIST_SOLID, CASCADE_LISTS = (1 << LIST_COUNT) - 1 - CAMERA_LISTS };

typedef struct Candidate {
    Vec3 center;
    float radius;    // It holds the pose too.
    uint32_t bucket; // NONE when there is nothing to draw.
    uint8_t lists;   // A bit for each. Before culling, those that the object may be in.
    uint8_t icon;    // From sand_icon_fade(). A full icon is in no list.
    // For picking, which outlives the object.
    int8_t player;
    uint8_t kind : 4;
    bool ghost : 1;
    bool posed : 1;
    bool settled : 1; // It comes from its cluster, and so does its instance.
} Candidate;

// The heights between which an object receives shadows. Neither wear nor a change of clip alters them, or each
// would refit the cascades.
static inline Interval sand_receiver_heights(const Object *object, const Mesh *mesh, Stance unworn, bool jointed) {
    if (!(object->flags & OBJECT_RECEIVES_SHADOW)) {
        return EMPTY_INTERVAL;
    }
    const Vec3 upwards = vec4_xyz(affine_compose(unworn.position, unworn.rotation, unworn.scale).rows[1]);
    const float middle = unworn.position.y + vec3_dot(upwards, box_center(mesh->bounds));
    const float half = jointed ? mesh->skeleton.clip_reach * vec3_largest(vec3_abs(unworn.scale))
                               : vec3_dot(vec3_abs(upwards), box_half_size(mesh->bounds));
    return (Interval){middle - half, middle + half};
}

static inline bool sand_is_drawable(const Object *object, Stance unworn, const Assets *assets) {
    return HANDLE_LIVE(&assets->mesh_handles, object->mesh) && vec3_largest(vec3_abs(unworn.scale)) > 0.0f;
}
