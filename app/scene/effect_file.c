#include "scene/effect_file.h"

#include <SDL3/SDL_stdinc.h>

enum { MAX_SCENE_EFFECTS = 100000 };

#define COORDINATE .low = -1e6, .high = 1e6

static bool read_effect(const JsonPlace *place, const JsonKey *key) {
    PresetCue entry = {.cue = sand_default_cue()};
    sand_Cue *cue = &entry.cue;
    cue->seed = (uint32_t)place->index;
    float age = 0;
    const JsonKey keys[] = {
        {"preset", json_read_word, &entry.preset,
         .words = "muzzle-flash|hit|tracer|beam|shell|rocket|explosion|collapse|fire|smoke|dust"},
        {"position", json_read_vector, &cue->position, COORDINATE},
        {"target", json_read_vector, &cue->target, COORDINATE},
        {"arc", json_read_number, &cue->arc, COORDINATE},
        {"age", json_read_number, &age, COORDINATE},
        {"duration", json_read_number, &cue->duration, .low = 0, .high = 1e6},
        {"seed", json_read_count, &cue->seed, .low = 0, .high = UINT32_MAX},
        {"scale", json_read_number, &cue->scale, .low = 0.001, .high = 1000},
        {"tint", json_read_vector, &cue->tint, .low = 0, .high = 1},
    };
    if (!json_read_object(place, keys, SDL_arraysize(keys))) {
        return false;
    }
    if (!json_has(place, "preset")) {
        return JSON_FAILURE(place, "the key \"preset\" is missing");
    }
    cue->time = -age;
    PresetCues *cues = key->into;
    LIST_PUSH(cues, entry);
    return true;
}

bool read_effects(const JsonPlace *place, const JsonKey *key) {
    return json_read_items(place, &(JsonKey){.read = read_effect, .into = key->into}, MAX_SCENE_EFFECTS);
}
