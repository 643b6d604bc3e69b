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

// An item of Sighted.order is an index in the tick's roster, unless it is one among the fixtures.
enum { ORDER_MOVES = 1 << 29, ORDER_FIXTURE = 1 << 30, ORDER_INDEX = ORDER_MOVES - 1 };

// The sighted objects are the scenery in order of addition, then the snapshot's objects and ghosts by id, and then
// the previews. Zeroed is empty.
typedef struct Sighted {
    int32_t viewer;
    ARRAY(Sighting) fixtures; // All but the snapshot's units and effects, which are too many to list so fully.
    size_t scenery_count;
    ARRAY(uint32_t) order;        // All that follows the scenery.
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
    const Object *next_objects; // Of the tick that follows it, if any does.
} Sighted;

sand_Status sand_check_viewer(const World *world, int32_t viewer);

// The viewer has been checked. After a failure, nothing is listed.
sand_Status sand_filter_sight(Sighted *sighted, World *world, int32_t viewer, double time);
void sand_sighted_free(Sighted *sighted, Memory *memory);

// In sighted_scenery.c. `continues` says that the list is this viewer's already.
sand_Status sand_list_scenery(Sighted *sighted, World *world, bool continues);

// In sighted_tick.c. Lists the tick's objects and ghosts after the scenery. `next` is the tick after it, or null.
sand_Status sand_list_tick(Sighted *sighted, const World *world, const Tick *tick, const Tick *next);

static inline bool sand_viewer_is_player(const Sighted *sighted) {
    return sighted->viewer >= 0;
}

static inline bool sand_viewer_is_among(const Sighted *sighted, uint32_t players) {
    return sighted->viewer < 0 || (players >> sighted->viewer & 1);
}

bool sand_shows_cue_at(const Sighted *sighted, const World *world, const sand_Cue *cue, Vec3 place);

// sand_Frame.time, with SAND_LATEST worked out.
static inline double sand_frame_time(double time, const Sighted *sighted) {
    return time >= SAND_LATEST ? sighted->tick->time : time;
}

static inline Range sand_scenery_block(const Sighted *sighted, size_t block) {
    const size_t left = sighted->scenery_count - block * SCENERY_BLOCK;
    return (Range){(uint32_t)(block * SCENERY_BLOCK), left < SCENERY_BLOCK ? (uint32_t)left : SCENERY_BLOCK};
}

static inline uint32_t sand_sighted_count(const Sighted *sighted) {
    return (uint32_t)(sighted->scenery_count + sighted->order.count);
}

// Where a sighted object is among the fixtures, or NONE.
static inline uint32_t sand_fixture_index(const Sighted *sighted, size_t index) {
    if (index < sighted->scenery_count) {
        return (uint32_t)index;
    }
    const uint32_t item = sighted->order.items[index - sighted->scenery_count];
    return item & ORDER_FIXTURE ? item & ORDER_INDEX : NONE;
}

static inline Sighting sand_sighting(const Sighted *sighted, size_t index) {
    const uint32_t fixture = sand_fixture_index(sighted, index);
    if (fixture != NONE) {
        return sighted->fixtures.items[fixture];
    }
    const uint32_t item = sighted->order.items[index - sighted->scenery_count];
    const Roster *roster = &sighted->tick->roster;
    const Tag *tag = &roster->tags.items[item & ORDER_INDEX];
    return (Sighting){tag->id, &roster->objects.items[item & ORDER_INDEX],
                      item & ORDER_MOVES ? &sighted->next_objects[tag->next] : NULL};
}

// Adds one to the end of the list. There is room.
static inline void sand_sighted_append(Sighted *sighted, Sighting sighting) {
    sighted->order.items[sighted->order.count++] = ORDER_FIXTURE | (uint32_t)sighted->fixtures.count;
    sighted->fixtures.items[sighted->fixtures.count++] = sighting;
}

// What follows an object from one list to the next, within the scenery or within the rest.
static inline uint64_t sand_sighting_key(const Sighted *sighted, size_t index) {
    return index < sighted->scenery_count ? sighted->scenery_keys.items[index] : sand_sighting(sighted, index).id;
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

static inline Vec3 sand_sighting_position(const Sighting *sighting, float blend) {
    const Vec3 from = sighting->object->position;
    return sighting->next ? vec3_mix(from, sighting->next->position, blend) : from;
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
    return (Stance){
        sand_sighting_position(sighting, blend), {q.x, q.y, q.z, q.w}, vec3_mix(from->scale, to->scale, blend)};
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
