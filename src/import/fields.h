// Typed members of JSON objects. A member that is absent or null, or whose object is, leaves the result as it was,
// so callers set the default first. A member of the wrong type is an error that names it.
#pragma once

#include "import/json.h"

// No whole number that these functions return equals it, so it serves as the default of an optional index.
#define ABSENT UINT32_MAX

// Null if absent.
const json_t *sand_field(const json_t *object, const char *key);

sand_Status sand_field_object(const json_t *object, const char *key, const json_t **result);
sand_Status sand_field_array(const json_t *object, const char *key, const json_t **result);
sand_Status sand_field_string(const json_t *object, const char *key, const char **result);
sand_Status sand_field_bool(const json_t *object, const char *key, bool *result);
sand_Status sand_field_float(const json_t *object, const char *key, float *result);
sand_Status sand_field_floats(const json_t *object, const char *key, size_t count, float *result);
sand_Status sand_field_whole(const json_t *object, const char *key, uint32_t *result);

// These two refuse an absent value. `name` is for the message.
sand_Status sand_field_required_whole(const json_t *object, const char *key, uint32_t *result);
sand_Status sand_json_whole(const json_t *value, const char *name, uint32_t *result);

// The word's place in the list, or the list's length.
uint32_t sand_find_word(const char *word, const char *const *words, uint32_t count);
