// An object as the world keeps it: checked, normalised and packed.
#pragma once

#include "assets/assets.h"

#include <sandtable/world.h>

enum { OBJECT_CASTS_SHADOW = 1, OBJECT_RECEIVES_SHADOW = 2 };

typedef struct Object {
    uint64_t id;
    sand_Mesh mesh; // It may have been destroyed since.
    Vec3 position;
    Quat rotation; // Of unit length.
    Vec3 scale;
    uint32_t tint; // From pack_color().
    uint32_t flags;
} Object;

// What is wrong with an object. Workers cannot set the caller's error message, so they return this.
typedef struct Fault {
    sand_Status status;
    const char *cause;
} Fault;

Fault sand_object_pack(const Assets *assets, const sand_Object *source, Object *object);
