#include "frame/post/post.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>
#include <float.h>

// At a radius of 1, bloom's last level is this many texels high, whatever the picture's size: six levels at 720.
#define LAST_LEVEL_HEIGHT 11.25f

sand_Status sand_check_post_effects(const Post *post, const sand_Frame *frame) {
    for (uint32_t i = 0; i < SAND_MAX_POST_EFFECTS; i++) {
        const sand_PostEffect *effect = &frame->post_effects[i];
        REQUIRE(!effect->enabled || i < post->effect_count, "frame: post effect %u is enabled, but not registered",
                i);
        for (uint32_t k = 0; k < SAND_POST_PARAMETERS && effect->enabled; k++) {
            const Vec4 value = effect->parameters[k];
            REQUIRE(vec3_within(vec4_xyz(value), -FLT_MAX, FLT_MAX) && isfinite(value.w),
                    "frame: parameter %u of post effect %u is not finite", k, i);
        }
    }
    return SAND_OK;
}

static PassImage half_of(PassImage image, uint32_t slot) {
    return (PassImage){slot, divide_up(image.width, 2), divide_up(image.height, 2)};
}

// Every level has the same weight but the last, which fades in, so that the radius can change smoothly.
static void add_bloom(ImagePasses *passes, const sand_Bloom *bloom, float exposure) {
    const PassImage picture = passes->picture;
    const float reach = bloom->radius * (float)picture.height / LAST_LEVEL_HEIGHT;
    const float levels = float_min(log2f(float_max(reach, 2.0f)), MAX_BLOOM_LEVELS);
    const uint32_t last = (uint32_t)ceilf(levels) - 1;
    const Vec4 curve = {exposure, bloom->threshold, float_max(0.5f * bloom->threshold, 1e-6f), bloom->limit};

    PassImage shrunk[MAX_BLOOM_LEVELS];
    shrunk[0] = sand_passes_add(
        passes, &(ImagePass){&sand_pass_bloom_extract, half_of(picture, SLOT_SHRUNK), {picture}, {curve}});
    for (uint32_t level = 1; level <= last; level++) {
        const PassImage finer = shrunk[level - 1];
        shrunk[level] = sand_passes_add(
            passes, &(ImagePass){&sand_pass_bloom_shrink, half_of(finer, SLOT_SHRUNK + level), .inputs = {finer}});
    }
    PassImage glow = shrunk[last];
    for (uint32_t level = last; level-- > 0;) {
        const PassImage output = {SLOT_WIDENED + level, shrunk[level].width, shrunk[level].height};
        const Vec4 weight = {.x = level + 1 == last ? levels - (float)last : 1.0f};
        glow =
            sand_passes_add(passes, &(ImagePass){&sand_pass_bloom_widen, output, {shrunk[level], glow}, {weight}});
    }
    passes->post.glow.x = bloom->intensity / levels;
    passes->glow = passes->post.glow.x > 0.0f ? glow : (PassImage){0};
}

static void add_effects(ImagePasses *passes, const Post *post, const sand_Frame *frame) {
    for (uint32_t i = 0; i < post->effect_count; i++) {
        if (frame->post_effects[i].enabled) {
            ImagePass pass = {post->effects[i], passes->picture, .inputs = {passes->picture}};
            pass.output.slot = SLOT_EFFECTS + (passes->picture.slot == SLOT_EFFECTS);
            SDL_memcpy(pass.values, frame->post_effects[i].parameters, sizeof frame->post_effects[i].parameters);
            passes->picture = sand_passes_add(passes, &pass);
        }
    }
}

// Values that change nothing leave it off, so that they cost nothing and round nothing.
static void set_grading(PostConstants *post, const sand_Grading *grading) {
    const Vec3 gamma = grading->gamma;
    const bool curved = !vec3_within(gamma, 1.0f, 1.0f);
    const bool on = curved || !vec3_within(grading->lift, 0.0f, 0.0f) || !vec3_within(grading->gain, 1.0f, 1.0f) ||
                    grading->saturation != 1.0f;
    post->lift_on = vec4_from(grading->lift, on);
    post->gain_saturation = vec4_from(grading->gain, grading->saturation);
    post->power_on = (Vec4){1.0f / gamma.x, 1.0f / gamma.y, 1.0f / gamma.z, curved};
}

static void set_vignette(PostConstants *post, const sand_Vignette *vignette, PassImage picture) {
    const float start = vignette->radius - float_max(vignette->smoothness, 1e-5f);
    post->vignette = (Vec4){vignette->intensity, start, vignette->radius, 0.0f};
    post->pixel_size = (Vec4){1.0f / (float)picture.width, 1.0f / (float)picture.height, 0.0f, 0.0f};
}

void sand_post_describe(const Post *post, const sand_PostVolume *blended, const sand_Quality *quality,
                        const sand_Frame *frame, FramePacket *packet) {
    ImagePasses *passes = &packet->passes;
    if (quality->bloom) {
        add_bloom(passes, &blended->bloom, packet->constants.tone.x);
    }
    if (quality->post_effects) {
        add_effects(passes, post, frame);
    }
    if (quality->grading) {
        set_grading(&passes->post, &blended->grading);
    }
    if (quality->vignette) {
        set_vignette(&passes->post, &blended->vignette, passes->picture);
    }
}
