#include "scene/wind_file.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/wind.h>

bool read_wind(const JsonPlace *place, const JsonKey *key) {
    sand_Wind *wind = key->into;
    const JsonKey keys[] = {
        {"direction", json_read_pair, &wind->direction, .low = -1e6, .high = 1e6},
        {"strength", json_read_number, &wind->strength, .low = 0, .high = 1},
        {"gustiness", json_read_number, &wind->gustiness, .low = 0, .high = 1},
        {"gust_speed", json_read_number, &wind->gust_speed, .low = 0, .high = 1000},
        {"gust_size", json_read_number, &wind->gust_size, .low = 0.001, .high = 1e6},
    };
    return json_read_object(place, keys, SDL_arraysize(keys)) &&
           (wind->direction.x != 0 || wind->direction.y != 0 ||
            JSON_FAILURE(place, "its direction cannot be zero"));
}
