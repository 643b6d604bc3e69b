// Making and freeing effects.
#include "world/effects.h"

#include "assets/ownership.h"
#include "base/error.h"
#include "world/effect_art.h"

static bool holds(const FlipbookSlot *slot, sand_Texture texture) {
    return slot->users > 0 && (HANDLE_NULL(texture) ? slot->built_in : slot->texture == texture.index);
}

static sand_Status fill_slot(FlipbookSlot *slot, Assets *assets, sand_Texture texture) {
    const bool built_in = HANDLE_NULL(texture);
    if (built_in) {
        TRY(sand_create_flipbooks(assets, &texture));
        // The slot takes over the handle's reference.
        sand_handles_retire(&assets->texture_handles, texture.index);
    } else {
        assets->textures.items[texture.index].references++;
    }
    *slot = (FlipbookSlot){.texture = texture.index, .built_in = built_in};
    return SAND_OK;
}

static sand_Status claim_slot(Effects *effects, Assets *assets, sand_Texture texture, uint32_t *claimed) {
    uint32_t found = NONE;
    for (uint32_t i = 0; i < SAND_MAX_FLIPBOOK_TEXTURES; i++) {
        if (holds(&effects->slots[i], texture) || (found == NONE && effects->slots[i].users == 0)) {
            found = i;
        }
    }
    if (found == NONE) {
        return FAIL(SAND_ERROR_LIMIT, "effects would use more than %d textures", SAND_MAX_FLIPBOOK_TEXTURES);
    }
    TRY(effects->slots[found].users > 0 ? SAND_OK : fill_slot(&effects->slots[found], assets, texture));
    effects->slots[found].users++;
    *claimed = found;
    return SAND_OK;
}

// Takes what it has got to: `effect` counts only the emitters that have slots.
static sand_Status claim_assets(Effects *effects, Assets *assets, const sand_EffectDesc *desc, Effect *effect) {
    for (uint32_t *count = &effect->desc.emitter_count; *count < desc->emitter_count; ++*count) {
        TRY(claim_slot(effects, assets, desc->emitters[*count].flipbook.texture, &effect->slots[*count]));
    }
    if (desc->debris.spray.count > 0 && HANDLE_NULL(desc->debris.mesh)) {
        TRY(sand_create_shard(assets, &effect->desc.debris.mesh));
        effect->owns_mesh = true;
    }
    return SAND_OK;
}

static void release_assets(Effects *effects, Assets *assets, const Effect *effect) {
    for (uint32_t i = 0; i < effect->desc.emitter_count; i++) {
        FlipbookSlot *slot = &effects->slots[effect->slots[i]];
        if (--slot->users == 0) {
            sand_texture_release(assets, slot->texture);
        }
    }
    if (effect->owns_mesh) {
        sand_assets_destroy_mesh(assets, effect->desc.debris.mesh);
    }
}

static void measure(Effect *effect, const Effects *effects, const Assets *assets) {
    const sand_EffectDesc *desc = &effect->desc;
    const sand_Spray *debris = &desc->debris.spray;
    const bool lit = vec3_largest(desc->light.color) > 0.0f;
    effect->has_path = lit && desc->light.seconds == 0.0f && desc->speed > 0.0f;
    effect->reach = lit ? desc->light.height + desc->light.range : 0.0f;
    if (debris->count > 0) {
        const float flight = debris->speed.high * debris->life.high;
        effect->reach = float_max(effect->reach, debris->offset + debris->radius + debris->size.high + flight);
    }
    for (uint32_t i = 0; i < desc->emitter_count; i++) {
        effect->has_path |= desc->emitters[i].anchor != SAND_ANCHOR_START;
        const Texture *texture = &assets->textures.items[effects->slots[effect->slots[i]].texture];
        effect->records[i] = sand_emitter_record(&desc->emitters[i], effect->slots[i], texture);
        effect->reach = float_max(effect->reach, sand_emitter_reach(&desc->emitters[i], INFINITY));
    }
}

static sand_Status create(Effects *effects, Assets *assets, const sand_EffectDesc *desc, sand_Effect *handle) {
    TRY(sand_check_effect(assets, desc));
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &effects->items, effects->handles.slots.count + 1));
    Effect effect = {.desc = *desc};
    effect.desc.name = NULL;
    effect.desc.emitter_count = 0;
    sand_Status status = claim_assets(effects, assets, desc, &effect);
    if (status == SAND_OK) {
        status = sand_handles_acquire(&effects->handles, assets->memory, &handle->index, &handle->generation);
    }
    if (status != SAND_OK) {
        release_assets(effects, assets, &effect);
        return status;
    }
    measure(&effect, effects, assets);
    effects->items.items[handle->index] = effect;
    return SAND_OK;
}

sand_Status sand_effects_create(Effects *effects, Assets *assets, const sand_EffectDesc *desc,
                                sand_Effect *handle) {
    return sand_blame_asset(create(effects, assets, desc, handle), "effect", desc->name);
}

sand_Status sand_effects_destroy(Effects *effects, Assets *assets, sand_Effect handle) {
    TRY(CHECK_HANDLE(&effects->handles, "effect", handle));
    release_assets(effects, assets, &effects->items.items[handle.index]);
    sand_handles_retire(&effects->handles, handle.index);
    sand_handles_recycle(&effects->handles, handle.index);
    effects->settled_count = 0; // Settling drops its cues.
    return SAND_OK;
}

void sand_effects_free(Effects *effects, Memory *memory) {
    sand_handles_free(&effects->handles, memory);
    ARRAY_FREE(memory, &effects->items);
    ARRAY_FREE(memory, &effects->cues);
    ARRAY_FREE(memory, &effects->spare);
    ARRAY_FREE(memory, &effects->wakes);
    ARRAY_FREE(memory, &effects->spare_wakes);
    sand_sorter_free(&effects->sorter, memory);
}
