#include "base/error.h"
#include "world/world.h"

sand_Wind sand_default_wind(void) {
    return (sand_Wind){
        .direction = {1.0f, 0.4f}, .strength = 0.5f, .gustiness = 0.7f, .gust_speed = 7.0f, .gust_size = 36.0f};
}

sand_Status sand_world_set_wind(World *world, const sand_Wind *wind) {
    REQUIRE(float_within(hypotf(wind->direction.x, wind->direction.y), 1e-15f, 1e15f),
            "wind: its direction is zero or not finite");
    REQUIRE(float_within(wind->strength, 0.0f, 1.0f), "wind: strength must be from 0 to 1");
    REQUIRE(float_within(wind->gustiness, 0.0f, 1.0f), "wind: gustiness must be from 0 to 1");
    REQUIRE(float_within(wind->gust_speed, 0.0f, 1000.0f), "wind: gust_speed must be from 0 to 1000");
    REQUIRE(float_within(wind->gust_size, 0.001f, 1e6f), "wind: gust_size must be from 0.001 to 1e6");
    world->wind = *wind;
    return SAND_OK;
}
