// Lighting profiles: the presets, and fading from one profile to another.
#include "base/maths.h"

#include <sandtable/environment.h>

typedef struct Mood {
    Vec3 sun_direction, sun_color;
    float sun_intensity;
    Vec3 sky, horizon, ground;
    float fog_density; // The fog takes the horizon's colour.
} Mood;

static const Mood MOODS[] = {
    [SAND_LIGHTING_DUSK] = {.sun_direction = {-0.85f, -0.36f, -0.35f},
                            .sun_color = {1.0f, 0.56f, 0.28f},
                            .sun_intensity = 4.5f,
                            .sky = {0.10f, 0.16f, 0.38f},
                            .horizon = {0.30f, 0.19f, 0.17f},
                            .ground = {0.06f, 0.045f, 0.04f},
                            .fog_density = 0.002f},
    [SAND_LIGHTING_NIGHT] = {.sun_direction = {0.5f, -0.8f, -0.35f},
                             .sun_color = {0.42f, 0.6f, 1.0f},
                             .sun_intensity = 1.4f,
                             .sky = {0.035f, 0.06f, 0.15f},
                             .horizon = {0.035f, 0.055f, 0.11f},
                             .ground = {0.012f, 0.016f, 0.026f},
                             .fog_density = 0.002f},
    [SAND_LIGHTING_OVERCAST] = {.sun_direction = {-0.3f, -1.0f, -0.2f},
                                .sun_color = {0.95f, 0.97f, 1.0f},
                                .sun_intensity = 0.6f,
                                .sky = {0.50f, 0.54f, 0.60f},
                                .horizon = {0.34f, 0.37f, 0.41f},
                                .ground = {0.11f, 0.11f, 0.10f},
                                .fog_density = 0.004f},
};

sand_Lighting sand_preset_lighting(sand_LightingPreset preset) {
    sand_Lighting lighting = {sand_default_sun(), sand_default_environment()};
    if (preset > SAND_LIGHTING_DAY && preset <= SAND_LIGHTING_OVERCAST) {
        const Mood *mood = &MOODS[preset];
        lighting.sun.direction = mood->sun_direction;
        lighting.sun.color = mood->sun_color;
        lighting.sun.intensity = mood->sun_intensity;
        lighting.environment.sky = mood->sky;
        lighting.environment.horizon = mood->horizon;
        lighting.environment.ground = mood->ground;
        lighting.environment.distance_fog.density = mood->fog_density;
        lighting.environment.distance_fog.color = mood->horizon;
        lighting.environment.distance_fog.start = 30.0f;
    }
    return lighting;
}

// At a steady speed. A sun that goes to the opposite side passes as high as it can.
static Vec3 turn_towards(Vec3 from, Vec3 to, float share) {
    from = vec3_normalize(from);
    to = vec3_normalize(to);
    const float cosine = vec3_dot(from, to);
    const Vec3 ways[] = {to, {0, -1, 0}, {1, 0, 0}};
    Vec3 aside = {0};
    for (size_t i = 0; i < 3 && vec3_length(aside) < 1e-4f; i++) {
        aside = vec3_add_scaled(ways[i], from, -vec3_dot(ways[i], from));
    }
    const float angle = share * atan2f(vec3_length(vec3_cross(from, to)), cosine);
    return vec3_add_scaled(vec3_scale(from, cosf(angle)), vec3_normalize(aside), sinf(angle));
}

// The share to give a colour, so that the colour times its strength fades in a straight line. It also keeps what
// has no strength from tinting the other.
static float weigh_share(float share, float from_strength, float to_strength) {
    const float strength = (1.0f - share) * from_strength + share * to_strength;
    return strength > 0.0f ? share * to_strength / strength : share;
}

static void mix_suns(sand_Light *sun, const sand_Light *from, const sand_Light *to, float share) {
    sun->direction = turn_towards(from->direction, to->direction, share);
    sun->color = vec3_mix(from->color, to->color, weigh_share(share, from->intensity, to->intensity));
    sun->intensity = float_mix(from->intensity, to->intensity, share);
}

static sand_DistanceFog mix_fogs(const sand_DistanceFog *from, const sand_DistanceFog *to, float share) {
    const float weighed = weigh_share(share, from->density, to->density);
    return (sand_DistanceFog){
        .density = float_mix(from->density, to->density, share),
        .color = vec3_mix(from->color, to->color, weighed),
        .start = float_mix(from->start, to->start, weighed),
        .height = float_mix(from->height, to->height, weighed),
        .falloff = float_mix(from->falloff, to->falloff, weighed),
    };
}

// A frame has one map. `mixed` comes with the nearer profile's.
static void mix_maps(sand_Environment *mixed, const sand_Environment *from, const sand_Environment *to,
                     float share) {
    if (from->map.index == to->map.index && from->map.generation == to->map.generation) {
        mixed->map_fade = float_mix(from->map_fade, to->map_fade, share);
        mixed->rotation = from->rotation + share * remainderf(to->rotation - from->rotation, 360.0f);
    } else if (from->map.generation == 0 || to->map.generation == 0) {
        const sand_Environment *mapped = to->map.generation == 0 ? from : to;
        mixed->map = mapped->map;
        mixed->rotation = mapped->rotation;
        mixed->map_fade = float_mix(mapped->map_fade, 1.0f, mapped == from ? share : 1.0f - share);
    } else {
        mixed->map_fade = float_mix(1.0f, mixed->map_fade, fabsf(2.0f * share - 1.0f));
    }
}

static void mix_environments(sand_Environment *mixed, const sand_Environment *from, const sand_Environment *to,
                             float share) {
    const float weighed = weigh_share(share, from->intensity, to->intensity);
    mixed->sky = vec3_mix(from->sky, to->sky, weighed);
    mixed->horizon = vec3_mix(from->horizon, to->horizon, weighed);
    mixed->ground = vec3_mix(from->ground, to->ground, weighed);
    mixed->intensity = float_mix(from->intensity, to->intensity, share);
    mixed->background = vec3_mix(from->background, to->background, share);
    mixed->distance_fog = mix_fogs(&from->distance_fog, &to->distance_fog, share);
    mix_maps(mixed, from, to, share);
}

sand_Lighting sand_mix_lighting(const sand_Lighting *from, const sand_Lighting *to, float share) {
    const sand_Lighting day = sand_preset_lighting(SAND_LIGHTING_DAY);
    from = from ? from : &day;
    to = to ? to : &day;
    sand_Lighting mixed = share >= 0.5f ? *to : *from;
    if (share > 0.0f && share < 1.0f) {
        mix_suns(&mixed.sun, &from->sun, &to->sun, share);
        mix_environments(&mixed.environment, &from->environment, &to->environment, share);
    }
    return mixed;
}
