// Keeping cues from when they are played or listed until they are over.
#include "assets/ownership.h"
#include "base/digest.h"
#include "base/error.h"
#include "world/effects.h"

#include <sandtable/frame.h>

sand_Cue sand_default_cue(void) {
    return (sand_Cue){.scale = 1.0f, .tint = {1, 1, 1}, .duration = SAND_FROM_EFFECT};
}

static sand_Status check_cue(const Effects *effects, const sand_Cue *cue) {
    const float limit = SAND_MAX_COORDINATE;
    TRY(CHECK_HANDLE(&effects->handles, "effect", cue->effect));
    REQUIRE(fabs(cue->time) < SAND_LATEST, "cue: its time is not finite");
    REQUIRE(vec3_within(cue->position, -limit, limit) && vec3_within(cue->target, -limit, limit) &&
                float_within(cue->arc, -limit, limit),
            "cue: its position, target or arc is not finite, or is beyond SAND_MAX_COORDINATE");
    REQUIRE(float_within(cue->scale, 1e-6f, 1000.0f), "cue: its scale must be above 0 and at most 1000");
    REQUIRE(vec3_within(cue->tint, 0.0f, 1.0f), "cue: its tint must be from 0 to 1");
    REQUIRE(cue->duration == SAND_FROM_EFFECT || float_within(cue->duration, 0.0f, SAND_ENDLESS),
            "cue: its duration must be SAND_FROM_EFFECT, or from 0 to SAND_ENDLESS");
    REQUIRE(!cue->follows || !effects->items.items[cue->effect.index].has_path,
            "cue: its effect has a path, so it cannot follow an object");
    return SAND_OK;
}

static sand_CueTimes find_times(const Effects *effects, const sand_Cue *cue) {
    const sand_EffectDesc *desc = &effects->items.items[cue->effect.index].desc;
    float duration = cue->duration;
    if (duration == SAND_FROM_EFFECT) {
        const float distance = vec3_length(vec3_sub(cue->target, cue->position));
        duration = desc->speed > 0.0f ? float_min(distance / desc->speed, SAND_ENDLESS) : desc->duration;
    }
    float end = float_max(duration, desc->light.seconds);
    const sand_Spray *debris = &desc->debris.spray;
    end = float_max(end, debris->count > 0 ? debris->delay.high + debris->life.high : 0.0f);
    for (uint32_t i = 0; i < desc->emitter_count; i++) {
        end = float_max(end, sand_emitter_end(&desc->emitters[i], duration));
    }
    return (sand_CueTimes){duration, end};
}

sand_Status sand_effects_time_cue(const Effects *effects, const sand_Cue *cue, sand_CueTimes *times) {
    TRY(check_cue(effects, cue));
    *times = find_times(effects, cue);
    return SAND_OK;
}

static uint64_t cue_key(const sand_Cue *cue) {
    uint64_t time;
    memcpy(&time, &cue->time, sizeof time);
    uint64_t key = sand_digest(sand_digest(0, time), (uint64_t)cue->effect.index << 32 | cue->seed);
    key = sand_digest(key, (uint64_t)cue->shown_to << 32 | cue->hidden_from);
    key = cue->follows ? sand_digest(key, cue->object) : key;
    key = sand_digest_floats(key, cue->position.x, cue->target.x);
    key = sand_digest_floats(key, cue->position.y, cue->target.y);
    key = sand_digest_floats(key, cue->position.z, cue->target.z);
    key = sand_digest_floats(key, cue->tint.x, cue->tint.y);
    return sand_digest_floats(sand_digest_floats(key, cue->tint.z, cue->arc), cue->scale, 0.0f);
}

static void add_cue(Effects *effects, const sand_Cue *cue, bool listed) {
    effects->cues.items[effects->cues.count++] = (Cue){*cue, cue_key(cue), find_times(effects, cue), listed};
}

sand_Status sand_cues_admit(Effects *effects, Memory *memory, const sand_Cue *cues, uint32_t count) {
    REQUIRE(cues || count == 0, "snapshot: cues is null, but cue_count is %u", count);
    const size_t total = effects->cues.count + count;
    if (total > SAND_MAX_CUES) {
        return FAIL(SAND_ERROR_LIMIT, "cues: %zu are more than %u", total, SAND_MAX_CUES);
    }
    for (uint32_t i = 0; i < count; i++) {
        TRY(check_cue(effects, &cues[i]));
    }
    TRY(ARRAY_RESERVE(memory, &effects->cues, total));
    TRY(ARRAY_RESERVE(memory, &effects->spare, total));
    return sand_sorter_begin(&effects->sorter, memory, total);
}

sand_Status sand_effects_play(Effects *effects, Memory *memory, const sand_Cue *cue) {
    TRY(sand_cues_admit(effects, memory, cue, 1));
    add_cue(effects, cue, false);
    return SAND_OK;
}

// A cue replaces an older one with the same key.
static void keep_cue(Cues *kept, const Cue *cue) {
    kept->count -= kept->count > 0 && kept->items[kept->count - 1].key == cue->key;
    kept->items[kept->count++] = *cue;
}

// Admitting the new cues made the room. They are sorted, and merged with the rest.
void sand_cues_settle(Effects *effects) {
    const Cues *cues = &effects->cues;
    Sorter *sorter = &effects->sorter;
    if (effects->settled_count == cues->count) {
        return;
    }
    sand_sorter_clear(sorter);
    for (size_t i = effects->settled_count; i < cues->count; i++) {
        sand_sorter_add(sorter, cues->items[i].key, (uint32_t)i);
    }
    sand_sorter_sort(sorter);
    effects->spare.count = 0;
    for (size_t old = 0, added = 0; old + added < cues->count;) {
        const bool takes_old = added == sorter->count ||
                               (old < effects->settled_count && cues->items[old].key <= sorter->items[added].key);
        const Cue *cue = &cues->items[takes_old ? old++ : sorter->items[added++].value];
        if (HANDLE_LIVE(&effects->handles, cue->given.effect)) {
            keep_cue(&effects->spare, cue);
        }
    }
    SWAP(effects->cues, effects->spare);
    effects->settled_count = effects->cues.count;
}

// Frames may go back as far as the snapshot before, so a cue that was playing then is kept.
static bool outlasts(const Cue *cue, double time, double last) {
    if (time > last) {
        return cue->given.time + cue->times.end >= last;
    }
    return !cue->listed && (time == last || cue->given.time <= time);
}

void sand_cues_follow(Effects *effects, const sand_Snapshot *snapshot, double last) {
    sand_cues_settle(effects);
    size_t kept = 0;
    for (size_t i = 0; i < effects->cues.count; i++) {
        Cue cue = effects->cues.items[i];
        if (!outlasts(&cue, snapshot->time, last)) {
            continue;
        }
        // It stops here, unless this snapshot replaces it by listing it again.
        if (cue.listed && cue.times.duration == SAND_ENDLESS) {
            cue.given.duration = (float)fmin(fmax(snapshot->time - cue.given.time, 0.0), SAND_ENDLESS);
            cue.times = find_times(effects, &cue.given);
        }
        cue.listed = false;
        effects->cues.items[kept++] = cue;
    }
    effects->cues.count = effects->settled_count = kept;
    for (uint32_t i = 0; i < snapshot->cue_count; i++) {
        add_cue(effects, &snapshot->cues[i], true);
    }
    sand_cues_settle(effects);
}
