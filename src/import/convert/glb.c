#include "import/convert/writer.h"
#include "import/files.h"
#include "import/textures/texture_file.h"

#include <SDL3/SDL_endian.h>

_Static_assert(SDL_BYTEORDER == SDL_LIL_ENDIAN, "numbers are written as they are in memory");

static sand_Status out_of_memory(void) {
    return FAIL(SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot convert it");
}

sand_Status sand_start_glb(Writer *writer) {
    // View 0 is the whole chunk, for all accessors.
    writer->root =
        json_pack("{s{ss}s[{si}]s[{}]}", "asset", "version", "2.0", "bufferViews", "buffer", 0, "buffers");
    writer->node_names = json_object();
    writer->images = json_object();
    return writer->root && writer->node_names && writer->images ? SAND_OK : out_of_memory();
}

void sand_free_writer(Writer *writer) {
    json_decref(writer->root);
    json_decref(writer->node_names);
    json_decref(writer->images);
    ARRAY_FREE(writer->arena->memory, &writer->binary);
    ARRAY_FREE(writer->arena->memory, &writer->nodes);
}

sand_Status sand_put(json_t *object, const char *key, json_t *value) {
    return json_object_set_new_nocheck(object, key, value) == 0 ? SAND_OK : out_of_memory();
}

sand_Status sand_append(json_t *object, const char *list, json_t *value, uint32_t *index) {
    if (!json_object_get(object, list)) {
        json_object_set_new(object, list, json_array());
    }
    json_t *items = json_object_get(object, list);
    const size_t count = json_array_size(items);
    TRY(json_array_append_new(items, value) == 0 ? SAND_OK : out_of_memory());
    AT_MOST(count + 1, MAX_JSON_OBJECTS, "items in a list, once it is converted");
    if (index) {
        *index = (uint32_t)count;
    }
    return SAND_OK;
}

static sand_Status add_bytes(Writer *writer, size_t size, json_int_t *offset) {
    const size_t start = writer->binary.count;
    AT_MOST(start + size, MAX_MODEL_BYTES, "bytes, once it is converted");
    *offset = (json_int_t)start;
    return ARRAY_RESIZE_ZEROED(writer->arena->memory, &writer->binary, (start + size + 4) / 4 * 4);
}

sand_Status sand_add_view(Writer *writer, size_t size, uint32_t *view, uint8_t **data) {
    json_int_t offset;
    TRY(add_bytes(writer, size, &offset));
    *data = writer->binary.items + offset;
    return sand_append(writer->root, "bufferViews",
                       json_pack("{sisIsI}", "buffer", 0, "byteOffset", offset, "byteLength", (json_int_t)size),
                       view);
}

// Every component that is written takes four bytes.
sand_Status sand_add_accessor(Writer *writer, json_t *object, const char *key, Component component, uint32_t width,
                              size_t count, void **data) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    json_int_t offset;
    uint32_t index;
    TRY(add_bytes(writer, count * width * sizeof(float), &offset));
    *data = writer->binary.items + offset;
    TRY(sand_append(writer->root, "accessors",
                    json_pack("{sisIsisssI}", "bufferView", 0, "byteOffset", offset, "componentType",
                              (int)component, "type", types[width], "count", (json_int_t)count),
                    &index));
    return sand_put(object, key, json_integer(index));
}

sand_Status sand_finish_glb(Writer *writer, Bytes *glb) {
    const size_t size = writer->binary.count;
    TRY(sand_put(json_array_get(json_object_get(writer->root, "buffers"), 0), "byteLength",
                 json_integer((json_int_t)size)));
    TRY(sand_put(json_array_get(json_object_get(writer->root, "bufferViews"), 0), "byteLength",
                 json_integer((json_int_t)size)));
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(9);
    const size_t json_size = (json_dumpb(writer->root, NULL, 0, flags) + 3) / 4 * 4;
    AT_MOST(json_size + size, MAX_MODEL_BYTES, "bytes, once it is converted");
    const uint32_t header[] = {SDL_FOURCC('g', 'l', 'T', 'F'), 2, (uint32_t)(28 + json_size + size),
                               (uint32_t)json_size, SDL_FOURCC('J', 'S', 'O', 'N')};
    const uint32_t chunk[] = {(uint32_t)size, SDL_FOURCC('B', 'I', 'N', 0)};
    uint8_t *file;
    TRY(ARENA_NEW(writer->result_arena, file, header[2]));
    memcpy(file, header, sizeof header);
    json_dumpb(writer->root, memset(file + sizeof header, ' ', json_size), json_size, flags);
    memcpy(file + sizeof header + json_size, chunk, sizeof chunk);
    if (size > 0) {
        memcpy(file + sizeof header + json_size + sizeof chunk, writer->binary.items, size);
    }
    *glb = (Bytes){file, header[2]};
    return SAND_OK;
}

json_t *sand_name_string(const char *name) {
    json_t *string = json_string(name);
    if (!string) {
        char *converted = SDL_iconv_string("UTF-8", "ISO-8859-1", name, strlen(name) + 1);
        string = json_string(converted);
        SDL_free(converted);
    }
    return string;
}

// Leaves `path` null if the name is no path at all.
static sand_Status find_side_file(Writer *writer, const char *name, const char **path) {
    *path = NULL;
    const sand_Status status = sand_find_file(&writer->finder, name, path);
    return status == SAND_ERROR_BAD_DATA || status == SAND_ERROR_UNSUPPORTED ? SAND_OK : status;
}

sand_Status sand_read_side_file(Writer *writer, const char *name, const char *otherwise, Bytes *bytes) {
    const Importer *importer = writer->importer;
    json_t *string = sand_name_string(name);
    const char *as_utf8 = string ? sand_arena_text(writer->arena, json_string_value(string)) : NULL;
    json_decref(string);
    TRY(as_utf8 ? SAND_OK : out_of_memory());
    *bytes = (Bytes){0};
    const char *const names[] = {as_utf8, strcmp(name, as_utf8) != 0 ? name : NULL, otherwise};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        const char *path = NULL;
        TRY(names[i] ? find_side_file(writer, names[i], &path) : SAND_OK);
        const uint64_t size = path ? sand_file_size(path) : 0;
        if (size > 0) {
            writer->bytes_read += size;
            AT_MOST(writer->bytes_read, MAX_MODEL_BYTES, "bytes in a model and the files that it names");
            TRY_IN(sand_preview_texture(path, 0, &(TextureFile){0}), "%s", path);
            TRY_IN(sand_read_file(importer, writer->arena, path, bytes), "%s", path);
            return SAND_OK;
        }
        if (path && i == 0) {
            sand_tell_of_file(importer, path);
        }
    }
    sand_note(&importer->log, "%s: skipping %s, which is missing or empty", importer->desc.path, as_utf8);
    return SAND_OK;
}
