#include "import/fields.h"

#include "base/input.h"

#include <float.h>
#include <math.h>

const json_t *sand_field(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

sand_Status sand_field_object(const json_t *object, const char *key, const json_t **result) {
    const json_t *value = sand_field(object, key);
    if (value) {
        VALID(json_is_object(value), "\"%s\" must be an object", key);
        *result = value;
    }
    return SAND_OK;
}

sand_Status sand_field_array(const json_t *object, const char *key, const json_t **result) {
    const json_t *value = sand_field(object, key);
    if (value) {
        VALID(json_is_array(value), "\"%s\" must be a list", key);
        *result = value;
    }
    return SAND_OK;
}

sand_Status sand_field_string(const json_t *object, const char *key, const char **result) {
    const json_t *value = sand_field(object, key);
    if (value) {
        VALID(json_is_string(value), "\"%s\" must be a string", key);
        *result = json_string_value(value);
    }
    return SAND_OK;
}

sand_Status sand_field_bool(const json_t *object, const char *key, bool *result) {
    const json_t *value = sand_field(object, key);
    if (value) {
        VALID(json_is_boolean(value), "\"%s\" must be true or false", key);
        *result = json_is_true(value);
    }
    return SAND_OK;
}

static sand_Status to_float(const json_t *value, const char *name, float *result) {
    VALID(json_is_number(value), "\"%s\" holds something that is not a number", name);
    const double number = json_number_value(value);
    VALID(fabs(number) <= FLT_MAX, "\"%s\" holds %g, which is too large", name, number);
    *result = (float)number;
    return SAND_OK;
}

sand_Status sand_field_float(const json_t *object, const char *key, float *result) {
    const json_t *value = sand_field(object, key);
    return value ? to_float(value, key, result) : SAND_OK;
}

sand_Status sand_field_floats(const json_t *object, const char *key, size_t count, float *result) {
    const json_t *value = sand_field(object, key);
    if (value) {
        VALID(json_is_array(value) && json_array_size(value) == count, "\"%s\" must be a list of %zu numbers", key,
              count);
        for (size_t i = 0; i < count; i++) {
            TRY(to_float(json_array_get(value, i), key, &result[i]));
        }
    }
    return SAND_OK;
}

sand_Status sand_json_whole(const json_t *value, const char *name, uint32_t *result) {
    VALID(value, "\"%s\" is missing", name);
    const double number = json_number_value(value);
    VALID(json_is_number(value) && number >= 0 && number < ABSENT && number == floor(number),
          "\"%s\" holds something that is not a whole number from 0 to %u", name, ABSENT - 1);
    *result = (uint32_t)number;
    return SAND_OK;
}

sand_Status sand_field_required_whole(const json_t *object, const char *key, uint32_t *result) {
    return sand_json_whole(sand_field(object, key), key, result);
}

sand_Status sand_field_whole(const json_t *object, const char *key, uint32_t *result) {
    return sand_field(object, key) ? sand_field_required_whole(object, key, result) : SAND_OK;
}

uint32_t sand_find_word(const char *word, const char *const *words, uint32_t count) {
    uint32_t index = 0;
    while (index < count && strcmp(word, words[index]) != 0) {
        index++;
    }
    return index;
}
