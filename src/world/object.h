// An object as the world keeps it: checked, normalised and packed.
#pragma once

#include "assets/assets.h"

#include <sandtable/world.h>

enum {
    OBJECT_CASTS_SHADOW = 1,
    OBJECT_RECEIVES_SHADOW = 2,
    OBJECT_TELEPORTED = 4,
    OBJECT_REMEMBERED = 8,
    OBJECT_ALWAYS_SHOWN = 16,
    OBJECT_GHOST = 32,
};

// A bar runs from 0 to FULL_BAR.
enum { FULL_BAR = 254, NO_BAR = 255 };

// What has become of an object, each of 255. Zeroed is whole and fully grown.
typedef struct Wear {
    uint8_t damage, burn, ungrown, depletion;
} Wear;

static inline uint32_t wear_bits(Wear wear) {
    uint32_t bits;
    memcpy(&bits, &wear, sizeof bits);
    return bits;
}

typedef struct Object {
    sand_Mesh mesh; // It may have been destroyed since.
    Vec3 position;
    Quat rotation; // Of unit length.
    Vec3 scale;
    Motion motion;
    uint32_t tint; // From pack_color().
    float footprint;
    Wear wear;
    uint8_t seed; // Tells its dents, soot and flames from its neighbours'.
    int8_t player;
    uint8_t kind, flags;
    uint8_t build_progress, stealth; // Of 255.
    uint8_t health, charge, health_segments, group, icon;
    uint8_t sway, vanish_size;
    uint8_t occluder; // A sand_OccluderUse.
} Object;

// Units and effects come and go. All else may stand in one place for a whole game.
static inline bool sand_is_fleeting(sand_Kind kind) {
    return kind == SAND_KIND_UNIT || kind == SAND_KIND_EFFECT;
}

static inline bool sand_is_remembered(sand_Visibility visibility, sand_Kind kind) {
    return visibility == SAND_SHOW_BY_KIND ? !sand_is_fleeting(kind) : visibility == SAND_SHOW_REMEMBERED;
}

static inline bool sand_same_place(const Object *a, const Object *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y && a->position.z == b->position.z &&
           a->scale.x == b->scale.x && a->scale.y == b->scale.y && a->scale.z == b->scale.z &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w;
}

// Of its mesh, and of where and how that stands.
uint64_t sand_place_digest(const Object *object);

// What is wrong with an object or a light. Workers cannot set the caller's error message, so they return this.
typedef struct Fault {
    sand_Status status;
    const char *cause;
} Fault;

Fault sand_object_check(const Assets *assets, const sand_Object *source, uint32_t player_count);

// `source` has been checked. These are for a snapshot's object, and for a retained one.
Object sand_object_pack(const Assets *assets, const sand_Object *source);
Object sand_scenery_pack(const Assets *assets, const sand_Object *source);

// Packing the result gives `object` back. Its mesh is live.
sand_Object sand_object_unpack(const Assets *assets, const Object *object, uint64_t id);
