#include "frame/objects/looks.h"

#include "base/color.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>
#include <float.h>

#define COLOR_BITS 0xffffffu
#define BURN_AT_TOP 0.6f
#define FLAME_SPEED 3.0 // In cells of their noise a second.

sand_Look sand_default_look(void) {
    return (sand_Look){
        .palette = sand_preset_palette(SAND_PALETTE_PLAYERS),
        .fog = {.explored_brightness = 0.52f, .explored_saturation = 0.35f, .ease_seconds = 0.3f, .blur = true},
        .ghost_tint = {0.62f, 0.78f, 1.0f},
        .silhouette_opacity = 0.5f,
        .occlusion_radius = 3.0f,
    };
}

static sand_Status check_palette(const sand_Palette *palette) {
    for (int player = 0; player < SAND_MAX_PLAYERS; player++) {
        REQUIRE(vec3_within(palette->players[player], 0.0f, 1.0f), "look: palette.players[%d] must be from 0 to 1",
                player);
    }
    REQUIRE(vec3_within(palette->own, 0.0f, 1.0f) && vec3_within(palette->ally, 0.0f, 1.0f) &&
                vec3_within(palette->enemy, 0.0f, 1.0f),
            "look: palette.own, ally and enemy must be from 0 to 1");
    return SAND_OK;
}

sand_Status sand_check_look(const sand_Look *look) {
    const sand_FogLook *fog = &look->fog;
    REQUIRE(float_within(fog->explored_brightness, 0.0f, 1.0f),
            "look: fog.explored_brightness must be from 0 to 1");
    REQUIRE(float_within(fog->explored_saturation, 0.0f, 1.0f),
            "look: fog.explored_saturation must be from 0 to 1");
    REQUIRE(float_within(fog->ease_seconds, 0.0f, FLT_MAX), "look: fog.ease_seconds must be finite, and 0 or more");
    REQUIRE(float_within(fog->fade_height, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE),
            "look: fog.fade_height must be within SAND_MAX_COORDINATE");
    REQUIRE(fog->fade_distance == 0.0f || float_within(fog->fade_distance, 1e-6f, SAND_MAX_COORDINATE),
            "look: fog.fade_distance must be 0, or from 1e-6 to SAND_MAX_COORDINATE");
    REQUIRE(vec3_within(look->ghost_tint, 0.0f, 1.0f), "look: ghost_tint must be from 0 to 1");
    REQUIRE(float_within(look->silhouette_opacity, 0.0f, 1.0f), "look: silhouette_opacity must be from 0 to 1");
    REQUIRE(float_within(look->occlusion_radius, 1e-9f, SAND_MAX_COORDINATE),
            "look: occlusion_radius must be above 0 and at most SAND_MAX_COORDINATE");
    REQUIRE(float_within(look->specular_softness, 0.0f, 1.0f), "look: specular_softness must be from 0 to 1");
    REQUIRE(look->diffuse_bands <= 16, "look: diffuse_bands must be from 0 to 16");
    return check_palette(&look->palette);
}

Vec3 sand_relation_color(const sand_Palette *palette, const sand_Alliances *alliances, int32_t viewer,
                         int32_t player) {
    if (viewer < 0) {
        return palette->ally;
    }
    if (player == viewer) {
        return palette->own;
    }
    return player >= 0 && (alliances->friends[viewer] >> player & 1) ? palette->ally : palette->enemy;
}

Looks sand_looks(const sand_Look *look, const sand_Alliances *alliances, int32_t viewer) {
    const sand_Palette *palette = &look->palette;
    Looks looks = {.ghost_tint = look->ghost_tint, .silhouettes = look->silhouette_opacity > 0.0f};
    for (int32_t player = 0; player < SAND_MAX_PLAYERS; player++) {
        const Vec3 color = palette->by_relation && viewer >= 0
                               ? sand_relation_color(palette, alliances, viewer, player)
                               : palette->players[player];
        looks.team_colors[player] = pack_color(vec4_from(color, 1.0f));
    }
    return looks;
}

// A float's exponent and first two fraction bits, which instance_size() in shading/looks.h undoes.
static uint32_t pack_size(float size) {
    return (uint32_t)SDL_clamp((int32_t)(float_to_bits(size) >> 21) - INSTANCE_SIZE_BIAS, 0, 255);
}

// A Condition, as an instance has it.
typedef struct Shown {
    uint32_t damage, glow, burn;
    float exact_burn; // 0 if `burn` is.
} Shown;

#define PRISTINE ((Shown){.glow = 255})

static Shown show(Condition condition) {
    return (Shown){unit_to_byte(condition.damage), unit_to_byte(sand_condition_glow(condition)),
                   (uint32_t)ceilf(condition.burn * FULL_BURN), condition.burn};
}

// The fire goes on past the top, to leave all of the plant charred.
static float front_height(const Object *object, const Mesh *mesh, float burn) {
    if (burn > 0.0f) {
        return float_mix(mesh->bounds.min.y, mesh->bounds.max.y, burn / BURN_AT_TOP);
    }
    const float built = (float)object->build_progress / 255.0f;
    return built < 1.0f ? float_mix(mesh->bounds.min.y, mesh->bounds.max.y, built) : FLT_MAX;
}

word4 sand_instance_look(const Looks *looks, const Sighting *sighting, float blend, const Mesh *mesh, bool mirrored,
                         uint32_t stealth) {
    const Object *object = sighting->object;
    const bool ghost = object->flags & OBJECT_GHOST;
    const uint32_t flags = (object->flags & OBJECT_RECEIVES_SHADOW ? INSTANCE_RECEIVES_SHADOW : 0u) |
                           (mirrored ? INSTANCE_MIRRORED : 0u) | (ghost ? INSTANCE_GHOST : 0u) |
                           (object->kind == SAND_KIND_BUILDING ? INSTANCE_BUILDING : 0u) |
                           (object->kind == SAND_KIND_GROUND ? INSTANCE_GROUND : 0u);
    const uint32_t tint =
        ghost ? pack_color(vec4_from(vec3_mul(color_from_roots(object->tint), looks->ghost_tint), 1.0f))
              : object->tint;
    const uint32_t team =
        object->player == SAND_NO_PLAYER ? 0 : (looks->team_colors[object->player] & COLOR_BITS) | 1u << 31;
    const Shown shown = sand_sighting_is_worn(sighting) ? show(sand_sighting_condition(sighting, blend)) : PRISTINE;
    return (word4){
        (int32_t)((tint & COLOR_BITS) | shown.glow << 24),
        (int32_t)(flags | shown.damage << 8 | stealth << 16 | pack_size(mesh->radius) << 24),
        (int32_t)(team | shown.burn << 24),
        (int32_t)((float_to_bits(front_height(object, mesh, shown.exact_burn)) & ~255u) | object->seed),
    };
}

// They drift through noise that repeats, so that their place stays precise however late it is.
Vec4 sand_flames(double time) {
    return (Vec4){.x = (float)fmod(fmod(time, 1e9) * FLAME_SPEED, NOISE_PERIOD)};
}
