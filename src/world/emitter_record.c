// What frames need of an emitter, worked out once.
#include "world/effects.h"

#include <SDL3/SDL_stdinc.h>

_Static_assert(EMITTER_KEYS == SAND_MAX_KEYS, "a record has room for every key");

static int32_t emitter_flags(const sand_Emitter *emitter) {
    return (emitter->spray.aimed ? EMITTER_AIMED : 0) | (emitter->anchor == SAND_ANCHOR_HEAD ? EMITTER_HEAD : 0) |
           (emitter->anchor == SAND_ANCHOR_BEAM ? EMITTER_BEAM : 0) |
           (emitter->flipbook.blends ? EMITTER_BLENDS : 0);
}

// The last key is repeated to fill the record.
static void set_keys(EmitterRecord *record, const sand_Emitter *emitter) {
    for (uint32_t i = 0; i < EMITTER_KEYS; i++) {
        const sand_Key *key = &emitter->keys[SDL_min(i, emitter->key_count - 1)];
        record->key_colors[i] = vec4_from(key->color, key->alpha);
        record->key_glows[i] = vec4_from(key->glow, key->size);
        const float rate = i + 1 < emitter->key_count ? 1.0f / float_max(key[1].at - key->at, 1e-9f) : 0.0f;
        record->key_times[i] = (Vec4){key->at, rate, 0.0f, 0.0f};
    }
}

EmitterRecord sand_emitter_record(const sand_Emitter *emitter, uint32_t slot, const Texture *texture) {
    const sand_Spray *spray = &emitter->spray;
    const sand_Flipbook *book = &emitter->flipbook;
    const sand_Span delay = sand_emitter_rides(emitter) ? (sand_Span){0, 0} : spray->delay;
    EmitterRecord record = {
        .delays_lives = {delay.low, delay.high, spray->life.low, spray->life.high},
        .speeds_cosines = sand_speeds_cosines(spray),
        .sizes_offset_radius = {spray->size.low, spray->size.high, spray->offset, spray->radius},
        .acceleration_drag = vec4_from(emitter->acceleration, emitter->drag),
        .length_spin_softness_solid = {emitter->length, spray->spin / 360.0f, emitter->softness,
                                       emitter->additive ? 0.0f : 1.0f},
        .book = {(float)book->columns, (float)book->rows, (float)book->first, (float)book->count},
        .sheet = {(float)texture->mips[0].width, (float)texture->mips[0].height, (float)(texture->mip_count - 1),
                  book->rate / (float)book->count},
        .image = {(int32_t)slot, emitter_flags(emitter), book->relief, book->round ? 1 : 2},
    };
    set_keys(&record, emitter);
    return record;
}

float sand_emitter_reach(const sand_Emitter *emitter, float age) {
    const sand_Spray *spray = &emitter->spray;
    const float flight = float_min(age, spray->life.high);
    const float coasting = emitter->drag * flight > 1.0f ? 1.0f / emitter->drag : flight;
    float growth = 1.0f; // A beam's pieces keep their length.
    for (uint32_t i = 0; i < emitter->key_count; i++) {
        growth = float_max(growth, emitter->keys[i].size);
    }
    const float half_diagonal =
        (emitter->flipbook.round ? 0.5f : 0.71f) * float_max(spray->size.high, emitter->length);
    return spray->offset + spray->radius + spray->speed.high * coasting +
           vec3_length(emitter->acceleration) * flight * float_min(0.5f * flight, coasting) +
           0.5f * emitter->length + growth * half_diagonal;
}
