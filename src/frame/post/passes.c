#include "frame/post/passes.h"

#include <SDL3/SDL_assert.h>

_Static_assert(FRAME_SLOTS <= 64, "A set of slots is one word.");

void sand_passes_begin(ImagePasses *passes, uint32_t width, uint32_t height) {
    passes->count = passes->before_shading = 0;
    passes->picture = (PassImage){SLOT_RADIANCE, width, height};
    passes->glow = passes->facets = passes->motion = passes->occlusion = (PassImage){0};
    passes->sun = passes->soft_sun = (PassImage){0};
    passes->post = (PostConstants){0};
}

PassImage sand_passes_add(ImagePasses *passes, const ImagePass *pass) {
    SDL_assert(passes->count < MAX_PASSES);
    passes->items[passes->count++] = *pass;
    return pass->output;
}

static uint64_t slot_bit(PassImage image) {
    return image.width > 0 && image.slot < FRAME_SLOTS ? (uint64_t)1 << image.slot : 0;
}

void sand_passes_prune(ImagePasses *passes) {
    uint64_t needed = slot_bit(passes->picture) | slot_bit(passes->glow) | slot_bit(passes->occlusion) |
                      slot_bit(passes->soft_sun);
    uint32_t first_kept = passes->count;
    for (uint32_t i = passes->count; i-- > 0;) {
        const ImagePass pass = passes->items[i];
        if (pass.output.slot >= FRAME_SLOTS || (needed & slot_bit(pass.output)) != 0) {
            needed &= ~slot_bit(pass.output);
            for (uint32_t input = 0; input < PASS_INPUTS; input++) {
                needed |= slot_bit(pass.inputs[input]);
            }
            passes->items[--first_kept] = pass;
        }
    }
    passes->count -= first_kept;
    SDL_memmove(passes->items, &passes->items[first_kept], passes->count * sizeof *passes->items);
}

static float4 extent_of(PassImage image) {
    const float width = (float)image.width;
    const float height = (float)image.height;
    return image.width > 0 ? (float4){width, height, 1.0f / width, 1.0f / height} : (float4){0};
}

PassConstants sand_pass_constants(const ImagePass *pass) {
    PassConstants constants = {.output_extent = extent_of(pass->output)};
    for (uint32_t input = 0; input < PASS_INPUTS; input++) {
        constants.input_extents[input] = extent_of(pass->inputs[input]);
    }
    SDL_memcpy(constants.values, pass->values, sizeof pass->values);
    return constants;
}
