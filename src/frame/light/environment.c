#include "frame/light/environment.h"

#include "assets/environment/environment_map.h"
#include "base/digest.h"

// How much of the light is the map's, rather than the gradient's.
static float map_share(const World *world) {
    return sand_find_environment_map(world->assets, world->environment.map) ? 1.0f - world->environment.map_fade
                                                                            : 0.0f;
}

static void describe_map(const World *world, FramePacket *packet) {
    const sand_Environment *environment = &world->environment;
    const EnvironmentMap *map = sand_find_environment_map(world->assets, environment->map);
    const float gain = environment->intensity * map_share(world);
    if (map && gain > 0.0f) {
        const float turn = radians(fmodf(environment->rotation, 360.0f));
        EnvironmentConstants *constants = &packet->constants.environment;
        constants->turn_gain_unit = (Vec4){cosf(turn), sinf(turn), gain, gain * map->unit};
        constants->panorama_size = (Vec4){(float)map->panorama_width, (float)map->panorama_height, 0, 0};
        constants->diffuse = map->diffuse;
        packet->environment = (Sheet){.slot = environment->map.index,
                                      .serial = map->serial,
                                      .width = map->width,
                                      .height = map->height,
                                      .texels = map->texels};
    }
}

void sand_describe_ambient(const World *world, const sand_Frame *frame, FramePacket *packet) {
    const sand_Environment *environment = &world->environment;
    const float gain = environment->intensity * (1.0f - map_share(world));
    FrameConstants *constants = &packet->constants;
    constants->sky = vec4_from(vec3_scale(environment->sky, gain), 0.0f);
    constants->horizon = vec4_from(vec3_scale(environment->horizon, gain), 0.0f);
    constants->ground = vec4_from(vec3_scale(environment->ground, gain), 0.0f);
    constants->background = frame->transparent ? (Vec4){0} : vec4_from(environment->background, 1.0f);
    describe_map(world, packet);
}

void sand_describe_atmosphere(const World *world, const sand_Frame *frame, FramePacket *packet) {
    const sand_DistanceFog *fog = &world->environment.distance_fog;
    const sand_Skybox skybox = frame->transparent ? SAND_SKYBOX_OFF : world->environment.skybox;
    const float eye_height = frame->camera.eye.y;
    const float of_map = skybox == SAND_SKYBOX_OFF ? 0.0f : map_share(world);
    const float of_gradient = skybox == SAND_SKYBOX_ON ? 1.0f - of_map : 0.0f;
    EnvironmentConstants *constants = &packet->constants.environment;
    constants->skybox = (Vec4){of_map + of_gradient, of_gradient, -eye_height, 0};
    constants->fog_color_density = vec4_from(fog->color, fog->density);
    constants->fog_start_height_falloff = (Vec4){fog->start, fog->height - eye_height, fog->falloff, 0};
}

uint64_t sand_ambient_digest(const World *world) {
    const sand_Environment *environment = &world->environment;
    const Vec3 vectors[] = {environment->sky,
                            environment->horizon,
                            environment->ground,
                            environment->background,
                            {environment->intensity, environment->rotation, map_share(world)}};
    uint64_t digest = sand_digest(0, (uint64_t)environment->map.index << 32 | environment->map.generation);
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        digest = sand_digest_floats(sand_digest_floats(digest, vectors[i].x, vectors[i].y), vectors[i].z, 0.0f);
    }
    return digest;
}
