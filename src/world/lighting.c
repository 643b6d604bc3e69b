#include "base/error.h"
#include "world/world.h"

// Far above the sun's 1e5 lux, and low enough that no product in the shading code overflows.
#define MAX_BRIGHTNESS 1e9f

sand_Light sand_default_light(void) {
    return (sand_Light){
        .kind = SAND_LIGHT_POINT,
        .direction = {0, -1, 0},
        .color = {1, 1, 1},
        .intensity = 1.0f,
        .range = 10.0f,
        .spot_angle = 35.0f,
        .spot_softness = 0.15f,
    };
}

sand_Light sand_default_sun(void) {
    sand_Light sun = sand_default_light();
    sun.kind = SAND_LIGHT_DIRECTIONAL;
    sun.direction = (Vec3){-0.5f, -1.0f, -0.3f};
    sun.color = (Vec3){1.0f, 0.95f, 0.86f};
    sun.intensity = 3.0f;
    sun.casts_shadow = true;
    return sun;
}

sand_Environment sand_default_environment(void) {
    return (sand_Environment){
        .sky = {0.20f, 0.28f, 0.42f},
        .horizon = {0.30f, 0.32f, 0.35f},
        .ground = {0.13f, 0.12f, 0.10f},
        .intensity = 1.0f,
        .background = {0.045f, 0.055f, 0.075f},
    };
}

static sand_Status check_light(const sand_Light *light, uint32_t index) {
    REQUIRE((unsigned)light->kind <= SAND_LIGHT_SPOT, "light %u: its kind is unknown", index);
    REQUIRE(vec3_within(light->color, 0.0f, MAX_BRIGHTNESS), "light %u: its color must be from 0 to 1e9", index);
    REQUIRE(float_within(light->intensity, 0.0f, MAX_BRIGHTNESS), "light %u: its intensity must be from 0 to 1e9",
            index);
    if (light->kind != SAND_LIGHT_POINT) {
        REQUIRE(float_within(vec3_length(light->direction), 1e-15f, 1e15f),
                "light %u: its direction is zero or not finite", index);
    }
    if (light->kind != SAND_LIGHT_DIRECTIONAL) {
        REQUIRE(vec3_within(light->position, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE),
                "light %u: its position is not finite, or is beyond SAND_MAX_COORDINATE", index);
        REQUIRE(float_within(light->range, 1e-9f, SAND_MAX_COORDINATE),
                "light %u: its range must be above 0 and at most SAND_MAX_COORDINATE", index);
    }
    if (light->kind == SAND_LIGHT_SPOT) {
        REQUIRE(light->spot_angle > 0.0f && light->spot_angle <= 90.0f,
                "light %u: its spot_angle must be above 0 and at most 90", index);
        REQUIRE(float_within(light->spot_softness, 0.0f, 1.0f), "light %u: its spot_softness must be from 0 to 1",
                index);
    }
    return SAND_OK;
}

sand_Status sand_world_set_lights(World *world, const sand_Light *lights, uint32_t count) {
    REQUIRE(lights || count == 0, "lights: the array is null, but the count is %u", count);
    if (count > SAND_MAX_LIGHTS) {
        return FAIL(SAND_ERROR_LIMIT, "lights: %u are more than %d", count, SAND_MAX_LIGHTS);
    }
    for (uint32_t i = 0; i < count; i++) {
        TRY(check_light(&lights[i], i));
    }
    TRY(ARRAY_RESIZE(world->memory, &world->lights, count));
    for (uint32_t i = 0; i < count; i++) {
        sand_Light *light = &world->lights.items[i];
        *light = lights[i];
        light->direction = light->kind == SAND_LIGHT_POINT ? (Vec3){0} : vec3_normalize(light->direction);
    }
    return SAND_OK;
}

sand_Status sand_world_set_environment(World *world, const sand_Environment *environment) {
    REQUIRE(vec3_within(environment->sky, 0.0f, MAX_BRIGHTNESS), "environment: sky must be from 0 to 1e9");
    REQUIRE(vec3_within(environment->horizon, 0.0f, MAX_BRIGHTNESS), "environment: horizon must be from 0 to 1e9");
    REQUIRE(vec3_within(environment->ground, 0.0f, MAX_BRIGHTNESS), "environment: ground must be from 0 to 1e9");
    REQUIRE(float_within(environment->intensity, 0.0f, MAX_BRIGHTNESS),
            "environment: intensity must be from 0 to 1e9");
    REQUIRE(vec3_within(environment->background, 0.0f, MAX_RADIANCE),
            "environment: background must be from 0 to 65504");
    world->environment = *environment;
    return SAND_OK;
}
