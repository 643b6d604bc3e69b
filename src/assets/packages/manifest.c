#include "assets/packages/package.h"

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// The format does not say how a requirement is spelt, so it may be a name, or an object that has one.
static sand_Status read_requirements(Manifest *manifest) {
    const json_t *list = json_object_get(manifest->json, "requires");
    if (!list || json_is_null(list)) {
        return SAND_OK;
    }
    VALID(json_is_array(list), "its manifest's \"requires\" is not a list");
    manifest->required = (const char **)SDL_calloc(json_array_size(list), sizeof *manifest->required);
    ENSURE(manifest->required, SAND_ERROR_OUT_OF_MEMORY, "out of memory for its manifest");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *name = json_is_string(item) ? json_string_value(item) : text_of(item, "name");
        VALID(name[0], "item %zu of its manifest's \"requires\" names no package", i);
        manifest->required[manifest->required_count++] = name;
    }
    return SAND_OK;
}

sand_Status sand_manifest_parse(Bytes text, Manifest *manifest) {
    *manifest = (Manifest){0};
    if (text.size > 0) {
        json_error_t error;
        text = bytes_from(text, bytes_start_with(text, "\xEF\xBB\xBF") ? 3 : 0);
        manifest->json = json_loadb((const char *)text.data, text.size, 0, &error);
        VALID(manifest->json, "its manifest has bad JSON at line %d, column %d: %s", error.line, error.column,
              error.text);
        VALID(json_is_object(manifest->json), "its manifest is not a JSON object");
    }
    manifest->name = text_of(manifest->json, "name");
    manifest->version = text_of(manifest->json, "version");
    manifest->generator = text_of(manifest->json, "generator");
    return read_requirements(manifest);
}

void sand_manifest_free(Manifest *manifest) {
    json_decref(manifest->json);
    SDL_free((void *)manifest->required);
    *manifest = (Manifest){0};
}
