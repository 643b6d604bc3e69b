#include "assets/ownership.h"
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
        .distance_fog = {.color = {0.27f, 0.36f, 0.50f}, .falloff = 0.025f},
    };
}

sand_Status sand_check_light(const sand_Light *light, uint32_t index) {
    REQUIRE((unsigned)light->visibility <= SAND_SHOW_ALWAYS, "light %u: its visibility is unknown", index);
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

sand_Light sand_normal_light(sand_Light light) {
    // A direction of unit length keeps its bits, so that a restored light is the one that was saved.
    if (light.kind == SAND_LIGHT_POINT) {
        light.direction = (Vec3){0};
    } else if (fabsf(vec3_length(light.direction) - 1.0f) > 1e-6f) {
        light.direction = vec3_normalize(light.direction);
    }
    return light;
}

sand_Status sand_lights_make_room(World *world, size_t light_count) {
    return ARRAY_RESERVE(world->memory, &world->light_memories, world->light_memories.count + light_count);
}

// Lights have no ids, so players remember places: they forget the lights of each place in sight, and then note
// those that are there.
void sand_lights_observe(World *world) {
    LightMemories *memories = &world->light_memories;
    size_t kept = 0;
    for (size_t i = 0; i < memories->count; i++) {
        sand_LightMemory memory = memories->items[i];
        memory.players &= ~sand_players_seeing(&world->grid, memory.light.position, 0.0f);
        if (memory.players != 0) {
            memories->items[kept++] = memory;
        }
    }
    memories->count = kept;
    for (size_t i = 0; i < world->lights.count; i++) {
        const sand_Light *light = &world->lights.items[i];
        const uint32_t players =
            sand_light_is_remembered(light)
                ? sand_players_seeing(&world->grid, light->position, 0.0f) & ~light->hidden_from
                : 0;
        if (players != 0) {
            memories->items[memories->count++] = (sand_LightMemory){*light, players};
        }
    }
}

sand_Status sand_world_set_lights(World *world, const sand_Light *lights, uint32_t count) {
    REQUIRE(lights || count == 0, "lights: the array is null, but the count is %u", count);
    if (count > SAND_MAX_LIGHTS) {
        return FAIL(SAND_ERROR_LIMIT, "lights: %u are more than %d", count, SAND_MAX_LIGHTS);
    }
    for (uint32_t i = 0; i < count; i++) {
        TRY(sand_check_light(&lights[i], i));
    }
    TRY(sand_lights_make_room(world, count));
    TRY(ARRAY_RESIZE(world->memory, &world->lights, count));
    for (uint32_t i = 0; i < count; i++) {
        world->lights.items[i] = sand_normal_light(lights[i]);
    }
    sand_lights_observe(world);
    return SAND_OK;
}

static sand_Status check_distance_fog(const sand_DistanceFog *fog) {
    REQUIRE(float_within(fog->density, 0.0f, 1000.0f), "distance fog: density must be from 0 to 1000");
    REQUIRE(vec3_within(fog->color, 0.0f, MAX_RADIANCE), "distance fog: color must be from 0 to 65504");
    REQUIRE(float_within(fog->start, 0.0f, SAND_MAX_COORDINATE),
            "distance fog: start must be from 0 to SAND_MAX_COORDINATE");
    REQUIRE(fabsf(fog->height) <= SAND_MAX_COORDINATE,
            "distance fog: height is not finite, or is beyond SAND_MAX_COORDINATE");
    REQUIRE(float_within(fog->falloff, 0.0f, 1000.0f), "distance fog: falloff must be from 0 to 1000");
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
    REQUIRE(float_within(environment->map_fade, 0.0f, 1.0f), "environment: map_fade must be from 0 to 1");
    REQUIRE(isfinite(environment->rotation), "environment: rotation is not finite");
    REQUIRE((unsigned)environment->skybox <= SAND_SKYBOX_OFF, "environment: skybox is unknown");
    TRY(check_distance_fog(&environment->distance_fog));
    if (!HANDLE_NULL(environment->map)) {
        TRY(CHECK_HANDLE(&world->assets->environment_handles, "environment map", environment->map));
    }
    world->environment = *environment;
    return SAND_OK;
}
