#include "environment/panoramas.h"

Panorama panorama_of(Sky *sky, uint32_t width) {
    const Panorama panorama = {width, width / 2, POOL_ARRAY(Vec3, width * (width / 2))};
    for (uint32_t pixel = 0; pixel < width * panorama.height; pixel++) {
        const Triple color = sky(panorama_direction(panorama, pixel));
        panorama.pixels[pixel] = (Vec3){(float)color.x, (float)color.y, (float)color.z};
    }
    return panorama;
}

static double from_zenith(Panorama panorama, uint32_t pixel) {
    const uint32_t row = pixel / panorama.width;
    return SDL_PI_D * (row + 0.5) / panorama.height;
}

Triple panorama_direction(Panorama panorama, uint32_t pixel) {
    const double down = from_zenith(panorama, pixel);
    const double around = 2 * SDL_PI_D * ((pixel % panorama.width + 0.5) / panorama.width - 0.5);
    return (Triple){sin(down) * cos(around), cos(down), sin(down) * sin(around)};
}

double panorama_solid_angle(Panorama panorama, uint32_t pixel) {
    return 2 * SDL_PI_D * SDL_PI_D * sin(from_zenith(panorama, pixel)) / (panorama.width * panorama.height);
}

sand_Environment light_with(Rig *rig, Panorama panorama) {
    rig_darken(rig);
    sand_Environment environment = sand_default_environment();
    environment.map =
        rig_environment_map(rig, (sand_EnvironmentMapDesc){NULL, panorama.width, panorama.height, panorama.pixels});
    assert_ok(sand_set_environment(rig->renderer, &environment));
    return environment;
}

Triple rainbow_sky(Triple direction) {
    return plus(grey(0.5), scaled(direction, 0.4));
}
