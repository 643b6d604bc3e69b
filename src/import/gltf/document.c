#include "import/gltf/document.h"

#include "base/folders.h"
#include "import/files.h"
#include "import/gltf/meshopt.h"
#include "import/gltf/previews.h"

#include <SDL3/SDL_stdinc.h>

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, CHUNK_JSON = 0x4E4F534A, CHUNK_BINARY = 0x004E4942 };

// A smaller one is read at once, which costs less than parsing its JSON twice.
enum { PREVIEWED_GLB = 1 << 24 };

static const char *const list_keys[LIST_COUNT] = {
    [LIST_ACCESSORS] = "accessors", [LIST_BUFFERS] = "buffers",     [LIST_BUFFER_VIEWS] = "bufferViews",
    [LIST_IMAGES] = "images",       [LIST_MATERIALS] = "materials", [LIST_MESHES] = "meshes",
    [LIST_NODES] = "nodes",         [LIST_SAMPLERS] = "samplers",   [LIST_SCENES] = "scenes",
    [LIST_SKINS] = "skins",         [LIST_TEXTURES] = "textures",   [LIST_ANIMATIONS] = "animations",
    [LIST_CAMERAS] = "cameras"};

static const char *const known_extensions[] = {
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization", // It only allows more component types, and accessors are read in any.
    "KHR_texture_transform",
    "MOZ_lightmap",
    "KHR_texture_basisu",
    "EXT_texture_webp",
    "MSFT_texture_dds",
    "KHR_lights_punctual",
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "EXT_mesh_gpu_instancing",
};

// Takes one chunk off the front of `rest`.
static sand_Status take_chunk(Bytes *rest, uint32_t *type, Bytes *content) {
    VALID(rest->size >= CHUNK_HEADER_SIZE && bytes_hold(*rest, CHUNK_HEADER_SIZE, read_little_u32(rest->data)),
          "a GLB chunk runs past the end of the file");
    *type = read_little_u32(rest->data + 4);
    *content = (Bytes){rest->data + CHUNK_HEADER_SIZE, read_little_u32(rest->data)};
    *rest = bytes_from(*rest, CHUNK_HEADER_SIZE + content->size);
    return SAND_OK;
}

// It should be spaces, but some exporters write zeros.
static Bytes without_padding(Bytes json) {
    while (json.size > 0 && json.data[json.size - 1] == 0) {
        json.size--;
    }
    return json;
}

static sand_Status split_glb(Bytes file, Bytes *json, Bytes *binary) {
    VALID(file.size >= GLB_HEADER_SIZE, "the GLB header is cut short");
    const uint32_t version = read_little_u32(file.data + 4);
    const uint32_t length = read_little_u32(file.data + 8);
    SUPPORTED(version == 2, "GLB version %u is not read, only version 2", version);
    VALID(length <= file.size, "the file is cut short: it has %zu of its %u bytes", file.size, length);
    VALID(length >= GLB_HEADER_SIZE, "the GLB header gives a length of only %u bytes", length);

    Bytes rest = {file.data + GLB_HEADER_SIZE, length - GLB_HEADER_SIZE};
    uint32_t type;
    TRY(take_chunk(&rest, &type, json));
    VALID(type == CHUNK_JSON, "the first GLB chunk is not JSON");
    *json = without_padding(*json);
    if (rest.size >= CHUNK_HEADER_SIZE) {
        Bytes content;
        TRY(take_chunk(&rest, &type, &content));
        *binary = type == CHUNK_BINARY ? content : (Bytes){0};
    }
    return SAND_OK;
}

static sand_Status check_version(const json_t *root) {
    const json_t *asset = NULL;
    const char *version = NULL;
    const char *needed = "2.0";
    TRY(sand_field_object(root, "asset", &asset));
    TRY(sand_field_string(asset, "version", &version));
    TRY(sand_field_string(asset, "minVersion", &needed));
    VALID(version, "this is not glTF: it has no asset.version");
    SUPPORTED(version[0] == '2' && !SDL_isdigit((unsigned char)version[1]), "glTF %.32s is not read, only 2.0",
              version);
    SUPPORTED(strcmp(needed, "2.0") == 0, "it needs glTF %.32s, and only 2.0 is read", needed);
    return SAND_OK;
}

static bool is_known_extension(const char *name) {
    return sand_find_word(name, known_extensions, SDL_arraysize(known_extensions)) <
           SDL_arraysize(known_extensions);
}

static sand_Status check_extensions(const Document *document, const char *key, bool required) {
    const json_t *names = NULL;
    TRY(sand_field_array(document->root, key, &names));
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        VALID(name, "\"%s\" must be a list of strings", key);
        if (!is_known_extension(name)) {
            SUPPORTED(!required, "it requires the extension %.200s, which is not supported", name);
            sand_note(&document->importer->log, "%s: skipping the optional extension %.200s",
                      document->importer->desc.path, name);
        }
    }
    return SAND_OK;
}

// Before any is read, since one large file can be named many times.
static sand_Status check_file_sizes(Document *document, uint64_t total) {
    const json_t *const lists[] = {document->lists[LIST_BUFFERS], document->lists[LIST_IMAGES]};
    for (size_t list = 0; list < SDL_arraysize(lists); list++) {
        for (size_t i = 0; i < json_array_size(lists[list]); i++) {
            const char *uri = json_string_value(sand_field(json_array_get(lists[list], i), "uri"));
            if (uri) {
                TRY(sand_measure_uri(&document->finder, uri, &total));
                AT_MOST(total, MAX_MODEL_BYTES, "bytes in a model and the files that it names");
            }
        }
    }
    return SAND_OK;
}

// Before any is decoded. Draco has what they leave.
static sand_Status check_decoded_sizes(Document *document) {
    document->room = MAX_MODEL_BYTES;
    for (uint32_t i = 0; i < gltf_count(document, LIST_BUFFER_VIEWS); i++) {
        const json_t *extension = NULL;
        TRY_IN(sand_gltf_meshopt_extension(json_array_get(document->lists[LIST_BUFFER_VIEWS], i), &extension),
               "buffer view %u", i);
        const uint64_t size = sand_gltf_meshopt_size(extension);
        ENSURE(size <= document->room, SAND_ERROR_LIMIT, "over the limit of %d bytes once decompressed",
               MAX_MODEL_BYTES);
        document->room -= size;
    }
    return SAND_OK;
}

static void start_document(const Importer *importer, Document *document) {
    *document = (Document){.importer = importer, .arena.memory = importer->memory};
    document->finder = (Finder){.arena = &document->arena, .model = importer->desc.path};
}

static sand_Status find_lists(Document *document) {
    for (int list = 0; list < LIST_COUNT; list++) {
        TRY(sand_field_array(document->root, list_keys[list], &document->lists[list]));
    }
    AT_MOST(gltf_count(document, LIST_BUFFERS) + gltf_count(document, LIST_IMAGES), MAX_MODEL_FILES,
            "buffers and images");
    return SAND_OK;
}

sand_Status sand_gltf_open(const Importer *importer, Bytes bytes, Document *document) {
    start_document(importer, document);
    Bytes json = bytes;
    if (bytes_start_with(bytes, "glTF")) {
        TRY(split_glb(bytes, &json, &document->binary_chunk));
    }
    SUPPORTED(json.data != bytes.data || sand_has_extension(importer->desc.path, ".gltf") ||
                  sand_has_extension(importer->desc.path, ".glb") ||
                  memchr(bytes.data, '{', SDL_min(bytes.size, 8)),
              "it is no glTF, GLB, FBX, OBJ or Collada file, or it has lost its extension");
    TRY(sand_parse_json(json.data, json.size, &document->root));
    TRY(check_version(document->root));
    TRY(check_extensions(document, "extensionsRequired", true));
    TRY(check_extensions(document, "extensionsUsed", false));
    TRY(find_lists(document));
    TRY(check_file_sizes(document, bytes.size));
    TRY(check_decoded_sizes(document));
    TRY(sand_gltf_preview(document, 0));
    TRY(ARENA_NEW_ZEROED(&document->arena, document->buffers, gltf_count(document, LIST_BUFFERS)));
    TRY(ARENA_NEW_ZEROED(&document->arena, document->decoded_views, gltf_count(document, LIST_BUFFER_VIEWS)));
    return ARENA_NEW_ZEROED(&document->arena, document->accessors, gltf_count(document, LIST_ACCESSORS));
}

static sand_Status preview_glb(Document *document, uint32_t json_size) {
    uint8_t *text;
    TRY(ARENA_NEW(&document->arena, text, json_size));
    const uint64_t start = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE;
    const Bytes json = without_padding(sand_read_part(document->importer->desc.path, start, text, json_size));
    TRY(sand_parse_json(json.data, json.size, &document->root));
    TRY(find_lists(document));
    return sand_gltf_preview(document, start + json_size + CHUNK_HEADER_SIZE);
}

sand_Status sand_preview_gltf(const Importer *importer) {
    uint8_t header[GLB_HEADER_SIZE + CHUNK_HEADER_SIZE];
    const uint64_t size = sand_file_size(importer->desc.path);
    const Bytes start = sand_read_part(importer->desc.path, 0, header, size > PREVIEWED_GLB ? sizeof header : 0);
    if (start.size < sizeof header || !bytes_start_with(start, "glTF") || size > MAX_MODEL_BYTES ||
        read_little_u32(header + GLB_HEADER_SIZE) > size) {
        return SAND_OK;
    }
    Document document;
    start_document(importer, &document);
    const sand_Status status = preview_glb(&document, read_little_u32(header + GLB_HEADER_SIZE));
    sand_gltf_close(&document);
    return status == SAND_ERROR_LIMIT ? status : SAND_OK;
}

void sand_gltf_close(Document *document) {
    json_decref(document->root);
    sand_arena_free(&document->arena);
}

sand_Status sand_gltf_item(const Document *document, List list, uint32_t index, const json_t **item) {
    VALID(index < gltf_count(document, list), "there is no %s[%u]; the file has %u", list_keys[list], index,
          gltf_count(document, list));
    *item = json_array_get(document->lists[list], index);
    VALID(json_is_object(*item), "%s[%u] must be an object", list_keys[list], index);
    return SAND_OK;
}

sand_Status sand_gltf_extension(const json_t *object, const char *name, const json_t **extension) {
    const json_t *extensions = NULL;
    TRY(sand_field_object(object, "extensions", &extensions));
    return sand_field_object(extensions, name, extension);
}

sand_Status sand_gltf_count_blends(Document *document, uint64_t count) {
    document->blends += count;
    AT_MOST(document->blends, MAX_MODEL_BLENDS, "morph, skin and sparse values");
    return SAND_OK;
}
