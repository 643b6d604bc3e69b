#include "scene/lighting_file.h"

#include <SDL3/SDL_stdinc.h>

#define AMOUNT .low = 0, .high = 1e6
#define SIGNED .low = -1e6, .high = 1e6

static bool read_preset(const JsonPlace *place, const JsonKey *key) {
    uint32_t preset = 0;
    const bool read = json_read_word(place, &(JsonKey){.into = &preset, .words = "day|dusk|night|overcast"});
    *(sand_Lighting *)key->into = sand_preset_lighting((sand_LightingPreset)preset);
    return read;
}

bool read_lighting(const JsonPlace *place, const JsonKey *key) {
    if (json_is_string(place->json)) {
        return read_preset(place, key);
    }
    sand_Lighting from = sand_preset_lighting(SAND_LIGHTING_DAY);
    sand_Lighting to = from;
    float share = 0.5f;
    const JsonKey keys[] = {
        {"from", read_preset, .into = &from},
        {"to", read_preset, .into = &to},
        {"share", json_read_number, &share, .low = 0, .high = 1},
    };
    const bool read = json_read_object(place, keys, SDL_arraysize(keys));
    *(sand_Lighting *)key->into = sand_mix_lighting(&from, &to, share);
    return read;
}

static bool read_skybox(const JsonPlace *place, const JsonKey *key) {
    bool shown = false;
    const bool read = json_read_flag(place, &(JsonKey){.into = &shown});
    *(sand_Skybox *)key->into = shown ? SAND_SKYBOX_ON : SAND_SKYBOX_OFF;
    return read;
}

bool read_ambient(const JsonPlace *place, const JsonKey *key) {
    SceneLighting *lighting = key->into;
    sand_Environment *environment = &lighting->profile.environment;
    const JsonKey keys[] = {
        {"sky", json_read_vector, &environment->sky, AMOUNT},
        {"horizon", json_read_vector, &environment->horizon, AMOUNT},
        {"ground", json_read_vector, &environment->ground, AMOUNT},
        {"intensity", json_read_number, &environment->intensity, AMOUNT},
        {"map", json_read_text, .into = (void *)&lighting->map},
        {"rotation", json_read_number, &environment->rotation, SIGNED},
        {"skybox", read_skybox, .into = &environment->skybox},
    };
    return json_read_object(place, keys, SDL_arraysize(keys));
}

bool read_distance_fog(const JsonPlace *place, const JsonKey *key) {
    sand_DistanceFog *fog = key->into;
    // Asking for fog at all asks for some.
    fog->density = fog->density > 0 ? fog->density : 0.002f;
    const JsonKey keys[] = {
        {"density", json_read_number, &fog->density, .low = 0, .high = 1000},
        {"color", json_read_vector, &fog->color, .low = 0, .high = 65504},
        {"start", json_read_number, &fog->start, AMOUNT},
        {"height", json_read_number, &fog->height, SIGNED},
        {"falloff", json_read_number, &fog->falloff, .low = 0, .high = 1000},
    };
    return json_read_object(place, keys, SDL_arraysize(keys));
}
