// The one gate between the world and a frame: hidden means absent. Every later stage works from what is listed
// here, so nothing that the viewer may not see can change a cascade, a ranking, a pixel or a pick.
#pragma once

#include "world/wear.h"
#include "world/world.h"

#include <sandtable/frame.h>

typedef struct Sighting {
    uint64_t id;          // The host's.
    const Object *object; // In the world, so it holds only until that changes.
    const Object *next;   // Where it is moving to; null when there is no such place, or the viewer cannot see it.
} Sighting;

enum { SCENERY_BLOCK = 64 };

// Zeroed is empty.
typedef struct Sighted {
    int32_t viewer;
    ARRAY(Sighting) objects; // The scenery in order of addition, then the snapshot's objects by id.
    size_t scenery_count;
    ARRAY(uint64_t) scenery_keys; // They rise, and stay with their objects, as a snapshot's ids do.
    float blend;                  // How far objects have moved towards their next places.
    ARRAY(const sand_Light *) lights;
    // Those that are playing at `time`. One with a path may be out of sight in part or in whole, so each thing on
    // it has yet to pass sand_shows_cue_at(), before it counts for anything. For one that follows, so has
    // each moment to pass sand_route_place().
    ARRAY(const Cue *) cues;
    double time;                          // The frame's, with SAND_LATEST worked out.
    const Survey *terrain;                // As the viewer knows it, or null. It holds only until the world changes.
    ARRAY(const sand_MarkMemory *) marks; // Oldest first. Likewise.
    uint64_t marks_revision;
    ARRAY(Object) previews; // The frame's own, which are listed after all other objects.

    uint64_t serial; // Changes whenever the objects are listed anew.
    // The same for the scenery, which is otherwise amended in place. Then each block that it touches gets `serial`.
    uint64_t scenery_serial;
    ARRAY(uint64_t) block_serials;

    uint64_t revision, scenery_layout, journal_end; // Of the world.
    const Tick *tick;
} Sighted;

sand_Status sand_check_viewer(const World *world, int32_t viewer);

// The viewer has been checked. After a failure, nothing is listed.
sand_Status sand_filter_sight(Sighted *sighted, World *world, int32_t viewer, double time);
void sand_sighted_free(Sighted *sighted, Memory *memory);

bool sand_shows_cue_at(const Sighted *sighted, const World *world, const sand_Cue *cue, Vec3 place);

// sand_Frame.time, with SAND_LATEST worked out.
static inline double sand_frame_time(double time, const Sighted *sighted) {
    return time >= SAND_LATEST ? sighted->tick->time : time;
}

static inline Range sand_scenery_block(const Sighted *sighted, size_t block) {
    const size_t left = sighted->scenery_count - block * SCENERY_BLOCK;
    return (Range){(uint32_t)(block * SCENERY_BLOCK), left < SCENERY_BLOCK ? (uint32_t)left : SCENERY_BLOCK};
}

// What follows an object from one list to the next, within the scenery or within the rest.
static inline uint64_t sand_sighting_key(const Sighted *sighted, size_t index) {
    return index < sighted->scenery_count ? sighted->scenery_keys.items[index] : sighted->objects.items[index].id;
}

static inline bool sand_sighting_is_worn(const Sighting *sighting) {
    return wear_bits(sighting->object->wear) != 0 || (sighting->next && wear_bits(sighting->next->wear) != 0);
}

static inline Condition sand_sighting_condition(const Sighting *sighting, float blend) {
    return sand_wear_between(sighting->object->wear, (sighting->next ? sighting->next : sighting->object)->wear,
                             blend);
}

typedef struct Stance {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
} Stance;

static inline bool sand_sighting_stays(const Sighting *sighting) {
    return !sighting->next || sand_same_place(sighting->object, sighting->next);
}

// Before wear has changed its size. Rotations are blended linearly, the short way round, which over one tick looks
// no different from a slerp.
static inline Stance sand_unworn_stance(const Sighting *sighting, float blend) {
    const Object *from = sighting->object;
    const Object *to = sighting->next;
    if (blend == 0.0f || sand_sighting_stays(sighting)) {
        return (Stance){from->position, from->rotation, from->scale};
    }
    const Vec4 a = {from->rotation.x, from->rotation.y, from->rotation.z, from->rotation.w};
    const Vec4 b = {to->rotation.x, to->rotation.y, to->rotation.z, to->rotation.w};
    const Vec4 sum = vec4_add_scaled(vec4_scale(a, 1.0f - blend), b, vec4_dot(a, b) < 0.0f ? -blend : blend);
    const Vec4 q = vec4_scale(sum, 1.0f / sqrtf(vec4_dot(sum, sum)));
    return (Stance){vec3_mix(from->position, to->position, blend),
                    {q.x, q.y, q.z, q.w},
                    vec3_mix(from->scale, to->scale, blend)};
}

static inline Stance sand_wear_stance(Stance stance, const Sighting *sighting, float blend) {
    if (sand_sighting_is_worn(sighting)) {
        stance.scale = vec3_mul(stance.scale, sand_condition_scale(sand_sighting_condition(sighting, blend)));
    }
    return stance;
}

static inline Stance sand_sighting_stance(const Sighting *sighting, float blend) {
    return sand_wear_stance(sand_unworn_stance(sighting, blend), sighting, blend);
}
