// Quality profiles in JSON, as docs/quality.md describes them.
#include "frame/quality.h"
#include "import/files.h"
#include "import/json.h"

#include <SDL3/SDL_filesystem.h>
#include <sandtable/import.h>

enum { VERSION = 1, MAX_QUALITY_BYTES = 1 << 20 };

static sand_Status read_version(const json_t *value) {
    VALID(!value || (json_is_number(value) && json_number_value(value) >= 1), "version must be a number from 1");
    SUPPORTED(!value || json_number_value(value) == VERSION, "version is %g, but only %d can be read",
              json_number_value(value), VERSION);
    return SAND_OK;
}

static sand_Status read_preset(const json_t *value, sand_Quality *quality) {
    static const char *const names[] = {"low", "medium", "high"};
    const char *name = value ? json_string_value(value) : names[SAND_PRESET_MEDIUM];
    for (sand_Preset preset = SAND_PRESET_LOW; name && preset <= SAND_PRESET_HIGH; preset++) {
        if (strcmp(name, names[preset]) == 0) {
            *quality = sand_preset_quality(preset);
            return SAND_OK;
        }
    }
    return FAIL(SAND_ERROR_BAD_DATA, "preset must be \"low\", \"medium\" or \"high\"");
}

static sand_Status read_word(const QualityField *field, const char *word, sand_Quality *quality) {
    char choices[128] = "";
    for (uint32_t i = 0; i <= (uint32_t)field->high; i++) {
        if (word && strcmp(word, field->words[i]) == 0) {
            return sand_quality_assign(quality, field, i);
        }
        const size_t length = strlen(choices);
        SDL_snprintf(choices + length, sizeof choices - length, "%s\"%s\"", i > 0 ? ", " : "", field->words[i]);
    }
    return FAIL(SAND_ERROR_BAD_DATA, "%s must be one of %s", field->name, choices);
}

static sand_Status read_member(const char *key, const json_t *value, sand_Quality *quality) {
    const QualityField *field = sand_quality_fields;
    while (field->name && strcmp(field->name, key) != 0) {
        field++;
    }
    VALID(field->name, "unknown key \"%.80s\"", key);
    if (field->words) {
        return read_word(field, json_string_value(value), quality);
    }
    const bool flag = field->kind == QUALITY_FLAG;
    VALID(flag ? json_is_boolean(value) : json_is_number(value), "%s must be %s", key,
          flag ? "true or false" : "a number");
    const double number = flag ? json_is_true(value) : json_number_value(value);
    return sand_quality_assign(quality, field, number) == SAND_OK ? SAND_OK : SAND_ERROR_BAD_DATA;
}

// The version comes first, since it explains whatever else is strange about a newer file.
static sand_Status read_root(json_t *root, sand_Quality *quality) {
    TRY(read_version(json_object_get(root, "version")));
    TRY(read_preset(json_object_get(root, "preset"), quality));
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(key, "version") != 0 && strcmp(key, "preset") != 0) {
            TRY(read_member(key, json_object_iter_value(at), quality));
        }
    }
    return sand_check_quality(quality) == SAND_OK ? SAND_OK : SAND_ERROR_BAD_DATA;
}

sand_Status sand_parse_quality(const void *json, size_t size, sand_Quality *quality) {
    REQUIRE(json && quality, "sand_parse_quality: an argument is null");
    AT_MOST(size, MAX_QUALITY_BYTES, "bytes");
    json_t *root = NULL;
    TRY(sand_parse_json(json, size, &root));
    sand_Quality read;
    const sand_Status status = read_root(root, &read);
    json_decref(root);
    TRY(status);
    *quality = read;
    return SAND_OK;
}

static sand_Status read_file(Arena *arena, const char *path, sand_Quality *quality) {
    SDL_PathInfo info;
    AT_MOST(SDL_GetPathInfo(path, &info) ? info.size : 0, MAX_QUALITY_BYTES, "bytes");
    Bytes file;
    TRY(sand_read_file(&(Importer){0}, arena, path, &file));
    return sand_parse_quality(file.data, file.size, quality);
}

sand_Status sand_load_quality(const char *path, sand_Quality *quality) {
    REQUIRE(path && quality, "sand_load_quality: an argument is null");
    Memory memory = {.allocator = sand_sdl_allocator()};
    Arena arena = {.memory = &memory};
    const sand_Status status = read_file(&arena, path, quality);
    sand_arena_free(&arena);
    TRY_IN(status, "%s", path);
    return SAND_OK;
}
