#include "support/json.h"

#include "support/words.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *parse_json(const char *path, const char *text, size_t size) {
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        set_failure("%s: it is UTF-16; save it as UTF-8", path);
        return NULL;
    }
    const size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *json = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (!json) {
        set_failure("%s: line %d, column %d: %s", path, error.line, error.column, error.text);
    }
    return json;
}

static bool check_file(const char *path) {
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info)) {
        return FAILURE("%s: %s", path, SDL_GetError());
    }
    if (info.type != SDL_PATHTYPE_FILE) {
        return FAILURE("%s: it is not a file", path);
    }
    return info.size <= MAX_JSON_BYTES || FAILURE("%s: it is over the limit of %d MiB", path, MAX_JSON_BYTES >> 20);
}

json_t *load_json(const char *path) {
    if (!check_file(path)) {
        return NULL;
    }
    size_t size;
    char *text = SDL_LoadFile(path, &size);
    if (!text) {
        set_failure("%s: %s", path, SDL_GetError());
        return NULL;
    }
    json_t *json = parse_json(path, text, size);
    SDL_free(text);
    return json;
}

void json_blame(const JsonPlace *place) {
    for (const char *separator = ": "; place->parent; place = place->parent) {
        if (place->name) {
            set_failure("%s%s%s", place->name, separator, sand_error_message());
        } else {
            set_failure("[%zu]%s%s", place->index, separator, sand_error_message());
        }
        separator = place->name ? "." : "";
    }
}

// Says what was wanted, and shows the start of what was found.
static bool refuse(const JsonPlace *place, const char *wanted) {
    enum { SHOWN = 40 };
    char *text = json_dumps(place->json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    char shown[SHOWN];
    const size_t length = SDL_utf8strlcpy(shown, text ? text : "", sizeof shown);
    set_failure("expected %s, not %s%s", wanted, shown, text && text[length] ? "..." : "");
    json_blame(place);
    free(text);
    return false;
}

static bool refuse_numbers(const JsonPlace *place, const JsonKey *key, const char *kind) {
    char wanted[128];
    SDL_snprintf(wanted, sizeof wanted, "%s from %.10g to %.10g", kind, key->low, key->high);
    return refuse(place, wanted);
}

static bool in_range(const json_t *json, const JsonKey *key) {
    return json_is_number(json) && json_number_value(json) >= key->low && json_number_value(json) <= key->high;
}

static bool read_numbers(const JsonPlace *place, const JsonKey *key, size_t count, const char *kind) {
    float numbers[3];
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(place->json, i);
        if (json_array_size(place->json) != count || !in_range(item, key)) {
            return refuse_numbers(place, key, kind);
        }
        numbers[i] = (float)json_number_value(item);
    }
    memcpy(key->into, numbers, count * sizeof *numbers);
    return true;
}

bool json_read_flag(const JsonPlace *place, const JsonKey *key) {
    *(bool *)key->into = json_is_true(place->json);
    return json_is_boolean(place->json) || refuse(place, "true or false");
}

bool json_read_text(const JsonPlace *place, const JsonKey *key) {
    *(const char **)key->into = json_string_value(place->json);
    return json_string_length(place->json) > 0 || refuse(place, "a name in quotes");
}

bool json_read_word(const JsonPlace *place, const JsonKey *key) {
    return (json_is_string(place->json) && find_word(key->words, json_string_value(place->json), key->into)) ||
           refuse(place, key->words);
}

bool json_read_count(const JsonPlace *place, const JsonKey *key) {
    const double number = json_number_value(place->json);
    if (!in_range(place->json, key) || number != floor(number)) {
        return refuse_numbers(place, key, "a whole number");
    }
    *(uint32_t *)key->into = (uint32_t)number;
    return true;
}

bool json_read_number(const JsonPlace *place, const JsonKey *key) {
    if (!in_range(place->json, key)) {
        return refuse_numbers(place, key, "a number");
    }
    *(float *)key->into = (float)json_number_value(place->json);
    return true;
}

bool json_read_pair(const JsonPlace *place, const JsonKey *key) {
    return read_numbers(place, key, 2, "two numbers");
}

bool json_read_vector(const JsonPlace *place, const JsonKey *key) {
    return read_numbers(place, key, 3, "three numbers");
}

static bool check_known(const JsonPlace *place, const char *name, const JsonKey *keys, size_t key_count) {
    for (size_t i = 0; i < key_count; i++) {
        if (strcmp(keys[i].name, name) == 0) {
            return true;
        }
    }
    set_failure("unknown key \"%.80s\"; the keys here are %s", name, keys[0].name);
    for (size_t i = 1; i < key_count; i++) {
        set_failure("%s, %s", sand_error_message(), keys[i].name);
    }
    json_blame(place);
    return false;
}

bool json_read_object(const JsonPlace *place, const JsonKey *keys, size_t key_count) {
    if (!json_is_object(place->json)) {
        return refuse(place, "an object in braces");
    }
    for (size_t i = 0; i < key_count; i++) {
        const JsonPlace member = {json_object_get(place->json, keys[i].name), place, keys[i].name, 0};
        if (member.json && !keys[i].read(&member, &keys[i])) {
            return false;
        }
    }
    for (void *at = json_object_iter(place->json); at; at = json_object_iter_next(place->json, at)) {
        if (!check_known(place, json_object_iter_key(at), keys, key_count)) {
            return false;
        }
    }
    return true;
}

bool json_read_items(const JsonPlace *place, const JsonKey *item, size_t max_count) {
    if (!json_is_array(place->json)) {
        return refuse(place, "an array in brackets");
    }
    const size_t count = json_array_size(place->json);
    if (count > max_count) {
        return JSON_FAILURE(place, "%zu items are over the limit of %zu", count, max_count);
    }
    for (size_t i = 0; i < count; i++) {
        const JsonPlace member = {json_array_get(place->json, i), place, NULL, i};
        if (!item->read(&member, item)) {
            return false;
        }
    }
    return true;
}
