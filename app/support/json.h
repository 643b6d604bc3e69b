// Reading JSON strictly, from tables of keys. A failure names the path to the value, as in objects[3].yaw.
#pragma once

#include "support/failure.h"

#include <jansson.h>

enum { MAX_JSON_BYTES = 64 << 20 };

// Takes UTF-8, with or without a byte order mark. Null, with a failure that names the file, line and column.
json_t *load_json(const char *path);

// A value, and how it was reached.
typedef struct JsonPlace {
    json_t *json;
    const struct JsonPlace *parent; // Null at the root.
    const char *name;               // Null in an array.
    size_t index;
} JsonPlace;

typedef struct JsonKey JsonKey;

// Stores the value in the key's `into`, or sets a failure.
typedef bool JsonReader(const JsonPlace *place, const JsonKey *key);

struct JsonKey {
    const char *name;
    JsonReader *read;
    void *into;
    double low, high;  // For numbers.
    const char *words; // For json_read_word(): "one|two|three".
};

JsonReader json_read_flag;   // Into a bool.
JsonReader json_read_text;   // Not empty. Into a const char * that lives as long as the JSON.
JsonReader json_read_word;   // Into a uint32_t: the word's place in `words`.
JsonReader json_read_count;  // Into a uint32_t.
JsonReader json_read_number; // Into a float.
JsonReader json_read_pair;   // Into a sand_Vec2.
JsonReader json_read_vector; // Into a sand_Vec3.

// Reads the keys that are there, in the table's order, and refuses any key that is not in the table.
bool json_read_object(const JsonPlace *place, const JsonKey *keys, size_t key_count);

// Reads each item of an array with `item`.
bool json_read_items(const JsonPlace *place, const JsonKey *item, size_t max_count);

static inline bool json_has(const JsonPlace *place, const char *name) {
    return json_object_get(place->json, name) != NULL;
}

// Puts the path to `place` before the current failure.
void json_blame(const JsonPlace *place);

#define JSON_FAILURE(place, ...) (set_failure(__VA_ARGS__), json_blame(place), false)
