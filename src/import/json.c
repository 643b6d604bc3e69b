#include "import/json.h"

#include <SDL3/SDL_stdinc.h>

// A parsed value takes up to a hundred times its text, so the limits are checked before anything is built.
static sand_Status check_limits(Bytes text) {
    size_t values = 0;
    size_t objects = 0;
    size_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size; i++) {
        const uint8_t c = text.data[i];
        if (in_string) {
            in_string = c != '"';
            i += c == '\\';
        } else if (c == '"') {
            in_string = true;
        } else if (c == '}' || c == ']') {
            depth -= depth > 0;
        } else if (c == '{' || c == '[' || c == ',') {
            depth += c != ',';
            objects += c == '{';
            values++;
            AT_MOST(depth, MAX_JSON_DEPTH, "levels of JSON nesting");
            AT_MOST(values, MAX_JSON_VALUES, "JSON values");
            AT_MOST(objects, MAX_JSON_OBJECTS, "JSON objects");
        }
    }
    return SAND_OK;
}

static sand_Status parse_utf8(Bytes text, json_t **root) {
    VALID(text.size > 0, "there is no JSON: it is empty");
    TRY(check_limits(text));
    // As integers, the 64-bit ids that tools leave in their own fields would overflow.
    json_error_t error;
    json_t *value = json_loadb((const char *)text.data, text.size, JSON_DECODE_INT_AS_REAL, &error);
    VALID(value, "bad JSON at line %d, column %d: %s", error.line, error.column, error.text);
    if (!json_is_object(value)) {
        json_decref(value);
        return FAIL(SAND_ERROR_BAD_DATA, "the JSON is a list, not an object");
    }
    *root = value;
    return SAND_OK;
}

sand_Status sand_utf8_text(Bytes file, Bytes *text, char **converted) {
    *text = file;
    *converted = NULL;
    if (bytes_start_with(file, "\xFF\xFE") || bytes_start_with(file, "\xFE\xFF")) {
        *converted = SDL_iconv_string("UTF-8", "UTF-16", (const char *)file.data, file.size);
        ENSURE(*converted, SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot convert from UTF-16");
        *text = (Bytes){(const uint8_t *)*converted, strlen(*converted)};
    }
    if (bytes_start_with(*text, "\xEF\xBB\xBF")) {
        *text = bytes_from(*text, 3);
    }
    return SAND_OK;
}

sand_Status sand_parse_json(const void *data, size_t size, json_t **root) {
    Bytes text;
    char *converted;
    TRY(sand_utf8_text((Bytes){data, size}, &text, &converted));
    const sand_Status status = parse_utf8(text, root);
    SDL_free(converted);
    return status;
}
