#include "base/error.h"
#include "frame/front_end.h"

sand_Quality sand_default_quality(void) {
    return (sand_Quality){
        .shadow_cascades = 4,
        .shadow_size = 2048,
        .shadow_filter = 3,
        .shadow_distance = 120.0f,
        .lod = true,
        .lod_error = 1.0f,
        .lod_bias = 0.0f,
        .lod_hysteresis = 0.1f,
        .minimap_size = 512,
        .smooth_size = 128.0f,
        .frozen_size = 8.0f,
        .samples = 2,
        .anisotropy = 4,
        .particles = 16384,
        .particle_overdraw = 12.0f,
        .effect_lights = 32,
    };
}

sand_Quality sand_preset_quality(sand_Preset preset) {
    sand_Quality quality = sand_default_quality();
    if (preset == SAND_PRESET_LOW) {
        quality.shadow_cascades = 2;
        quality.shadow_size = 1024;
        quality.lod_bias = 1.0f;
        quality.minimap_size = 256;
        quality.samples = 1;
        quality.anisotropy = 1;
        quality.particles = 6144;
        quality.particle_overdraw = 6.0f;
        quality.effect_lights = 8;
    } else if (preset == SAND_PRESET_HIGH) {
        quality.shadow_size = 4096;
        quality.shadow_filter = 4;
        quality.lod_bias = -0.5f;
        quality.samples = 4;
        quality.anisotropy = 16;
        quality.particles = 32768;
        quality.particle_overdraw = 24.0f;
        quality.effect_lights = 96;
    }
    return quality;
}

sand_Status sand_check_quality(const sand_Quality *quality) {
    const uint32_t size = quality->shadow_size;
    REQUIRE(quality->shadow_cascades <= SAND_MAX_CASCADES, "quality: shadow_cascades must be from 0 to %d",
            SAND_MAX_CASCADES);
    REQUIRE(size >= 128 && size <= 4096 && size % 128 == 0,
            "quality: shadow_size must be a multiple of 128, from 128 to 4096");
    REQUIRE(quality->shadow_filter >= 2 && quality->shadow_filter <= 6,
            "quality: shadow_filter must be from 2 to 6");
    REQUIRE(float_within(quality->shadow_distance, 1e-9f, SAND_MAX_COORDINATE),
            "quality: shadow_distance must be above 0 and at most SAND_MAX_COORDINATE");
    REQUIRE(float_within(quality->lod_error, 0.001f, 1000.0f), "quality: lod_error must be from 0.001 to 1000");
    REQUIRE(float_within(quality->lod_bias, -8.0f, 8.0f), "quality: lod_bias must be from -8 to 8");
    REQUIRE(float_within(quality->lod_hysteresis, 0.0f, 0.5f), "quality: lod_hysteresis must be from 0 to 0.5");
    REQUIRE(quality->minimap_size >= 16 && quality->minimap_size <= 4096,
            "quality: minimap_size must be from 16 to 4096");
    REQUIRE(quality->samples == 1 || quality->samples == 2 || quality->samples == 4,
            "quality: samples must be 1, 2 or 4");
    REQUIRE(quality->anisotropy >= 1 && quality->anisotropy <= 16, "quality: anisotropy must be from 1 to 16");
    REQUIRE(float_within(quality->smooth_size, 0.0f, 1e9f), "quality: smooth_size must be from 0 to 1e9");
    REQUIRE(quality->smooth_size == 0.0f || float_within(quality->frozen_size, 0.0f, quality->smooth_size),
            "quality: frozen_size must be from 0 to smooth_size");
    REQUIRE(quality->particles <= 1u << 20, "quality: particles must be at most 1048576");
    REQUIRE(float_within(quality->particle_overdraw, 0.0f, 1000.0f),
            "quality: particle_overdraw must be from 0 to 1000");
    REQUIRE(quality->effect_lights <= SAND_MAX_VISIBLE_LIGHTS, "quality: effect_lights must be at most %d",
            SAND_MAX_VISIBLE_LIGHTS);
    return SAND_OK;
}
