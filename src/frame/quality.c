#include "frame/quality.h"

#include "base/error.h"
#include "base/maths.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/world.h>

#define FLAG(member) #member, offsetof(sand_Quality, member), QUALITY_FLAG, NULL
#define COUNT(member) #member, offsetof(sand_Quality, member), QUALITY_COUNT, NULL
#define NUMBER(member) #member, offsetof(sand_Quality, member), QUALITY_NUMBER, NULL
#define WORD(member, words) #member, offsetof(sand_Quality, member), QUALITY_COUNT, words

static const char *const shadow_words[] = {"cascaded", "planar", "stencil"};
static const char *const cover_words[] = {"auto", "on", "off"};

// Each member's values at low, medium and high, then its range and its step.
const QualityField sand_quality_fields[] = {
    {WORD(shadows, shadow_words), {0, 0, 0}, 0, SAND_SHADOWS_STENCIL, 0},
    {FLAG(soft_shadows), {false, false, false}, 0, 1, 0},
    {COUNT(shadow_cascades), {2, 4, 4}, 0, SAND_MAX_CASCADES, 0},
    {COUNT(shadow_size), {1024, 2048, 4096}, 128, 4096, 128},
    {COUNT(shadow_filter), {3, 3, 4}, 2, 6, 0},
    {NUMBER(shadow_distance), {120, 120, 120}, 1e-9f, SAND_MAX_COORDINATE, 0},
    {FLAG(lod), {true, true, true}, 0, 1, 0},
    {NUMBER(lod_error), {1, 1, 1}, 0.001f, 1000, 0},
    {NUMBER(lod_bias), {1, 0, -0.5f}, -8, 8, 0},
    {NUMBER(lod_hysteresis), {0.1f, 0.1f, 0.1f}, 0, 0.5f, 0},
    {FLAG(clusters), {true, true, true}, 0, 1, 0},
    {COUNT(minimap_size), {256, 512, 512}, 16, 4096, 0},
    {NUMBER(smooth_size), {128, 128, 128}, 0, 1e9f, 0},
    {NUMBER(frozen_size), {8, 8, 8}, 0, 1e9f, 0},
    {NUMBER(impostor_size), {32, 32, 32}, 0, 1e9f, 0},
    {NUMBER(sway_size), {24, 24, 24}, 0, 1e9f, 0},
    {COUNT(samples), {1, 2, 4}, 1, 4, 0},
    {COUNT(anisotropy), {1, 4, 16}, 1, 16, 0},
    {FLAG(temporal), {true, true, false}, 0, 1, 0},
    {NUMBER(render_scale), {0.75f, 1, 1}, 0.5f, 1, 0},
    {NUMBER(sharpening), {0.25f, 0.25f, 0.25f}, 0, 1, 0},
    {FLAG(ambient_occlusion), {false, false, true}, 0, 1, 0},
    {COUNT(particles), {6144, 16384, 32768}, 0, 1 << 20, 0},
    {NUMBER(particle_overdraw), {6, 12, 24}, 0, 1000, 0},
    {COUNT(effect_lights), {8, 32, 96}, 0, SAND_MAX_VISIBLE_LIGHTS, 0},
    {WORD(cover, cover_words), {SAND_COVER_AUTO, SAND_COVER_AUTO, SAND_COVER_AUTO}, 0, SAND_COVER_OFF, 0},
    {FLAG(bloom), {true, true, true}, 0, 1, 0},
    {FLAG(grading), {false, true, true}, 0, 1, 0},
    {FLAG(vignette), {false, true, true}, 0, 1, 0},
    {FLAG(post_effects), {false, true, true}, 0, 1, 0},
    {0},
};

double sand_quality_value(const sand_Quality *quality, const QualityField *field) {
    const void *member = (const char *)quality + field->offset;
    if (field->kind == QUALITY_FLAG) {
        return *(const bool *)member;
    }
    return field->kind == QUALITY_COUNT ? (double)*(const uint32_t *)member : *(const float *)member;
}

static void store(sand_Quality *quality, const QualityField *field, double value) {
    void *member = (char *)quality + field->offset;
    if (field->kind == QUALITY_FLAG) {
        *(bool *)member = value != 0.0;
    } else if (field->kind == QUALITY_COUNT) {
        *(uint32_t *)member = (uint32_t)value;
    } else {
        *(float *)member = (float)value;
    }
}

static sand_Status check_value(const QualityField *field, double value) {
    REQUIRE(float_within((float)value, field->low, field->high), "quality: %s must be from %.7g to %.7g, not %.7g",
            field->name, field->low, field->high, value);
    REQUIRE(field->kind != QUALITY_COUNT || value == floor(value), "quality: %s must be a whole number, not %.10g",
            field->name, value);
    REQUIRE(field->step == 0 || fmod(value, field->step) == 0.0, "quality: %s must be a multiple of %u, not %g",
            field->name, field->step, value);
    return SAND_OK;
}

sand_Status sand_quality_assign(sand_Quality *quality, const QualityField *field, double value) {
    TRY(check_value(field, value));
    store(quality, field, value);
    return SAND_OK;
}

sand_Status sand_check_quality(const sand_Quality *quality) {
    for (const QualityField *field = sand_quality_fields; field->name; field++) {
        TRY(check_value(field, sand_quality_value(quality, field)));
    }
    REQUIRE(quality->samples != 3, "quality: samples must be 1, 2 or 4");
    REQUIRE(quality->smooth_size == 0.0f || quality->frozen_size <= quality->smooth_size,
            "quality: frozen_size must be from 0 to smooth_size");
    return SAND_OK;
}

sand_Quality sand_preset_quality(sand_Preset preset) {
    sand_Quality quality = {0};
    for (const QualityField *field = sand_quality_fields; field->name; field++) {
        store(&quality, field, field->presets[(unsigned)preset <= SAND_PRESET_HIGH ? preset : SAND_PRESET_MEDIUM]);
    }
    return quality;
}

sand_Quality sand_default_quality(void) {
    return sand_preset_quality(SAND_PRESET_MEDIUM);
}

// SDL tells neither a device's type nor its memory. The first match counts.
sand_Preset sand_preset_for_gpu(const char *name) {
    static const struct {
        const char *words;
        sand_Preset preset;
    } families[] = {
        {"llvmpipe", SAND_PRESET_LOW},    {"SwiftShader", SAND_PRESET_LOW}, {"Basic Render", SAND_PRESET_LOW},
        {"HD Graphics", SAND_PRESET_LOW}, {"Mali", SAND_PRESET_LOW},        {"Adreno", SAND_PRESET_LOW},
        {"V3D", SAND_PRESET_LOW},         {"RTX", SAND_PRESET_HIGH},        {"RX Vega", SAND_PRESET_MEDIUM},
        {"Radeon RX", SAND_PRESET_HIGH},
    };
    for (size_t i = 0; i < SDL_arraysize(families); i++) {
        if (SDL_strstr(name, families[i].words)) {
            return families[i].preset;
        }
    }
    return SAND_PRESET_MEDIUM;
}
