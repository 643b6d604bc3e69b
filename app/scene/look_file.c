#include "scene/look_file.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/look.h>
#include <sandtable/world.h>

#define SHARE .low = 0, .high = 1

static bool read_preset(const JsonPlace *place, const JsonKey *key) {
    uint32_t preset = 0;
    const JsonKey word = {.into = &preset, .words = "players|friend-or-foe|color-blind|color-blind-friend-or-foe"};
    const bool read = json_read_word(place, &word);
    *(sand_Palette *)key->into = sand_preset_palette((sand_PalettePreset)preset);
    return read;
}

static bool read_player_color(const JsonPlace *place, const JsonKey *key) {
    sand_Vec3 *colors = key->into;
    return json_read_vector(place, &(JsonKey){.into = &colors[place->index], SHARE});
}

static bool read_player_colors(const JsonPlace *place, const JsonKey *key) {
    return json_read_items(place, &(JsonKey){.read = read_player_color, .into = key->into}, SAND_MAX_PLAYERS);
}

static bool read_palette(const JsonPlace *place, const JsonKey *key) {
    sand_Palette *palette = key->into;
    // The preset comes first, since the rest change it.
    const JsonKey keys[] = {
        {"preset", read_preset, .into = palette},
        {"players", read_player_colors, .into = palette->players},
        {"own", json_read_vector, &palette->own, SHARE},
        {"ally", json_read_vector, &palette->ally, SHARE},
        {"enemy", json_read_vector, &palette->enemy, SHARE},
        {"by_relation", json_read_flag, .into = &palette->by_relation},
    };
    return json_is_string(place->json) ? read_preset(place, key)
                                       : json_read_object(place, keys, SDL_arraysize(keys));
}

static bool read_fog(const JsonPlace *place, const JsonKey *key) {
    sand_FogLook *fog = key->into;
    const JsonKey keys[] = {
        {"explored_brightness", json_read_number, &fog->explored_brightness, SHARE},
        {"explored_saturation", json_read_number, &fog->explored_saturation, SHARE},
        {"ease_seconds", json_read_number, &fog->ease_seconds, .low = 0, .high = 1e6},
        {"blur", json_read_flag, .into = &fog->blur},
        {"fade_height", json_read_number, &fog->fade_height, .low = -1e6, .high = 1e6},
        {"fade_distance", json_read_number, &fog->fade_distance, .low = 0, .high = 1e6},
    };
    return json_read_object(place, keys, SDL_arraysize(keys));
}

bool read_look(const JsonPlace *place, const JsonKey *key) {
    sand_Look *look = key->into;
    const JsonKey keys[] = {
        {"palette", read_palette, .into = &look->palette},
        {"fog", read_fog, .into = &look->fog},
        {"ghost_tint", json_read_vector, &look->ghost_tint, SHARE},
        {"silhouette_opacity", json_read_number, &look->silhouette_opacity, SHARE},
        {"specular_softness", json_read_number, &look->specular_softness, SHARE},
        {"diffuse_bands", json_read_count, &look->diffuse_bands, .low = 0, .high = 16},
        {"occlusion_radius", json_read_number, &look->occlusion_radius, .low = 1e-9, .high = SAND_MAX_COORDINATE},
    };
    return json_read_object(place, keys, SDL_arraysize(keys));
}
