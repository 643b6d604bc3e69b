// The effects that the host has described, and the cues that play them.
#pragma once

#include "assets/assets.h"
#include "base/sort.h"
#include "shading/emitter_records.h"

#include <sandtable/effects.h>
#include <sandtable/world.h>

typedef struct Effect {
    sand_EffectDesc desc;              // Its debris has a mesh, which may have been destroyed since.
    uint32_t slots[SAND_MAX_EMITTERS]; // In Effects.slots.
    EmitterRecord records[SAND_MAX_EMITTERS];
    bool owns_mesh;
    bool has_path; // Some of it is elsewhere on a cue's path than at the start.
    float reach;   // At a scale of 1, nothing of it comes further from the path.
} Effect;

// A texture that flipbooks share.
typedef struct FlipbookSlot {
    uint32_t users; // Emitters. While it has any, it holds a reference to the texture.
    uint32_t texture;
    bool built_in;
} FlipbookSlot;

typedef struct Cue {
    sand_Cue given;
    uint64_t key; // A digest of all but the duration.
    sand_CueTimes times;
    bool listed; // By the last snapshot.
} Cue;

typedef ARRAY(Cue) Cues;

// An object that a cue follows, in one snapshot.
typedef struct Footstep {
    double time;
    uint64_t viewers; // As in sand_MarkMemory. None if the snapshot lacks it.
    Vec3 position;
    Quat rotation;
    uint64_t jumped; // Those who saw it teleport since the step before.
} Footstep;

enum { WAKE_STEPS = 32 };

// See wakes.h.
typedef struct Wake {
    uint64_t key; // Its cue's.
    uint32_t count;
    uint64_t jumps;             // Likewise, since its newest step.
    Footstep steps[WAKE_STEPS]; // From the newest back.
} Wake;

typedef ARRAY(Wake) Wakes;

// Zeroed is empty.
typedef struct Effects {
    Handles handles;
    ARRAY(Effect) items;
    FlipbookSlot slots[SAND_MAX_FLIPBOOK_TEXTURES];

    Cues cues;
    size_t settled_count; // The first so many rise by key: an order that no other cue can change.
    Cues spare;
    Sorter sorter;
    Wakes wakes, spare_wakes; // By rising key.
} Effects;

// The public functions of like names, less the check for null arguments.
sand_Status sand_effects_create(Effects *effects, Assets *assets, const sand_EffectDesc *desc, sand_Effect *handle);
sand_Status sand_effects_destroy(Effects *effects, Assets *assets, sand_Effect handle);
sand_Status sand_effects_play(Effects *effects, Memory *memory, const sand_Cue *cue);
sand_Status sand_effects_time_cue(const Effects *effects, const sand_Cue *cue, sand_CueTimes *times);

// Leaves their textures and meshes to the assets.
void sand_effects_free(Effects *effects, Memory *memory);

sand_Status sand_check_effect(const Assets *assets, const sand_EffectDesc *desc);

// In emitter_record.c.
EmitterRecord sand_emitter_record(const sand_Emitter *emitter, uint32_t slot, const Texture *texture);

// At a scale of 1, nothing of it comes further from the path until its cue has an age.
float sand_emitter_reach(const sand_Emitter *emitter, float age);

// A snapshot's cues. The first checks them and makes room, so that the second cannot fail. `last` is the time of
// the snapshot before, or -SAND_LATEST.
sand_Status sand_cues_admit(Effects *effects, Memory *memory, const sand_Cue *cues, uint32_t count);
void sand_cues_follow(Effects *effects, const sand_Snapshot *snapshot, double last);

// Sorts the cues, and leaves out those that have been replaced or whose effects are gone.
void sand_cues_settle(Effects *effects);

static inline const Effect *sand_cue_effect(const Effects *effects, const Cue *cue) {
    return &effects->items.items[cue->given.effect.index];
}

// The point at a share of a cue's path.
static inline Vec3 sand_path_point(const sand_Cue *cue, float share) {
    Vec3 point = vec3_mix(cue->position, cue->target, share);
    point.y += 4.0f * cue->arc * share * (1.0f - share);
    return point;
}

// As shading/spray.h takes them.
static inline Vec4 sand_speeds_cosines(const sand_Spray *spray) {
    return (Vec4){spray->speed.low, spray->speed.high, cosf(radians(spray->angle.low)),
                  cosf(radians(spray->angle.high))};
}

static inline bool sand_emitter_rides(const sand_Emitter *emitter) {
    return emitter->anchor == SAND_ANCHOR_HEAD || emitter->anchor == SAND_ANCHOR_BEAM;
}

// Seconds from a cue's start until the last of an emitter's particles is gone.
static inline float sand_emitter_end(const sand_Emitter *emitter, float duration) {
    const float spray = emitter->spray.delay.high + emitter->spray.life.high;
    return sand_emitter_rides(emitter) ? duration : (emitter->rate > 0.0f ? duration : 0.0f) + spray;
}
