#include "import/sidecar.h"

#include "base/digest.h"
#include "base/maths.h"
#include "base/replacement.h"
#include "import/fields.h"
#include "import/files.h"

#include <SDL3/SDL_filesystem.h>
#include <float.h>
#include <stdlib.h>

enum { VERSION = 1 };

Sidecar sand_default_sidecar(const sand_CookDesc *desc) {
    return (Sidecar){.compress = desc->compress,
                     .scale = 1.0f,
                     .lods = true,
                     .animations = true,
                     .team_material = desc->team_material ? desc->team_material : "",
                     .mips = true,
                     .heights = HEIGHTS_IF_GREY};
}

static sand_Status check_keys(const json_t *object, const char *const *known, uint32_t count) {
    json_t *members = (json_t *)object; // Jansson's iterators take no const.
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
        VALID(sand_find_word(json_object_iter_key(at), known, count) < count, "unknown key \"%.80s\"",
              json_object_iter_key(at));
    }
    return SAND_OK;
}

// The first word is the default.
static sand_Status read_choice(const json_t *object, const char *key, const char *const words[3], uint32_t *index) {
    const char *word = words[0];
    TRY(sand_field_string(object, key, &word));
    *index = sand_find_word(word, words, 3);
    VALID(*index < 3, "%s must be \"%s\", \"%s\" or \"%s\"", key, words[0], words[1], words[2]);
    return SAND_OK;
}

static sand_Status read_control(const json_t *object, sand_Control *control) {
    static const char *const keys[] = {"joint", "axis", "slides"};
    float axis[3] = {0, 1, 0};
    VALID(json_is_object(object), "it must be an object");
    TRY(check_keys(object, keys, SDL_arraysize(keys)));
    TRY(sand_field_string(object, "joint", &control->joint));
    VALID(control->joint, "it names no joint");
    TRY(sand_field_floats(object, "axis", 3, axis));
    control->axis = (Vec3){axis[0], axis[1], axis[2]};
    return sand_field_bool(object, "slides", &control->slides);
}

static sand_Status read_edit(const json_t *object, sand_NodeEdit *edit) {
    static const char *const keys[] = {"node", "omit", "parent"};
    VALID(json_is_object(object), "it must be an object");
    TRY(check_keys(object, keys, SDL_arraysize(keys)));
    TRY(sand_field_string(object, "node", &edit->node));
    VALID(edit->node, "it names no node");
    TRY(sand_field_bool(object, "omit", &edit->omit));
    return sand_field_string(object, "parent", &edit->parent);
}

static sand_Status read_edits(const json_t *root, Sidecar *sidecar) {
    const json_t *edits = NULL;
    TRY(sand_field_array(root, "edits", &edits));
    AT_MOST(json_array_size(edits), SAND_MAX_NODE_EDITS, "edits");
    sidecar->edits = SDL_calloc(json_array_size(edits) + 1, sizeof *sidecar->edits);
    ENSURE(sidecar->edits, SAND_ERROR_OUT_OF_MEMORY, "out of memory for its edits");
    for (uint32_t i = 0; i < json_array_size(edits); i++) {
        TRY_IN(read_edit(json_array_get(edits, i), &sidecar->edits[sidecar->edit_count++]), "edits[%u]", i);
    }
    return SAND_OK;
}

static sand_Status read_model_options(const json_t *root, Sidecar *sidecar) {
    uint32_t impostor = 0;
    const json_t *controls = NULL;
    float offset[3] = {0};
    TRY(sand_field_float(root, "scale", &sidecar->scale));
    TRY(sand_field_float(root, "yaw", &sidecar->yaw));
    TRY(sand_field_floats(root, "offset", 3, offset));
    sidecar->offset = (Vec3){offset[0], offset[1], offset[2]};
    TRY(sand_field_bool(root, "lods", &sidecar->lods));
    TRY(sand_field_bool(root, "animations", &sidecar->animations));
    TRY(sand_field_string(root, "team_material", &sidecar->team_material));
    TRY(read_choice(root, "impostor", (const char *[]){"auto", "never", "always"}, &impostor));
    sidecar->impostor = (sand_ImpostorMode)impostor;
    TRY(sand_field_array(root, "controls", &controls));
    AT_MOST(json_array_size(controls), SAND_MAX_CONTROLS, "controls");
    for (uint32_t i = 0; i < json_array_size(controls); i++) {
        TRY_IN(read_control(json_array_get(controls, i), &sidecar->controls[sidecar->control_count++]),
               "controls[%u]", i);
    }
    return SAND_OK;
}

static sand_Status read_texture_options(const json_t *root, Sidecar *sidecar) {
    uint32_t wrap = 0;
    bool heights = false;
    TRY(sand_field_bool(root, "linear", &sidecar->linear));
    TRY(sand_field_bool(root, "normal_map", &sidecar->normal_map));
    TRY(sand_field_bool(root, "mips", &sidecar->mips));
    TRY(sand_field_bool(root, "nearest", &sidecar->nearest));
    TRY(read_choice(root, "wrap", (const char *[]){"repeat", "clamp", "mirror"}, &wrap));
    sidecar->wrap = (sand_Wrap)wrap;
    TRY(sand_field_bool(root, "heights", &heights));
    sidecar->heights = !sand_field(root, "heights") ? HEIGHTS_IF_GREY : heights ? HEIGHTS_ALWAYS : HEIGHTS_NEVER;
    return SAND_OK;
}

sand_Status sand_parse_sidecar(Bytes text, Sidecar *sidecar) {
    static const char *const keys[] = {"version", "guid",       "skip",       "removed",  "compress",
                                       "lods",    "animations", "impostor",   "controls", "team_material",
                                       "linear",  "mips",       "normal_map", "nearest",  "wrap",
                                       "heights", "scale",      "yaw",        "offset",   "edits"};
    uint32_t version = VERSION;
    const char *guid = NULL;
    TRY(sand_parse_json(text.data, text.size, &sidecar->json));
    const json_t *root = sidecar->json;
    TRY(sand_field_whole(root, "version", &version));
    SUPPORTED(version == VERSION, "version is %u, but only %d can be read", version, VERSION);
    TRY(check_keys(root, keys, SDL_arraysize(keys)));
    TRY(sand_field_string(root, "guid", &guid));
    VALID(!guid || (sand_parse_guid(guid, &sidecar->guid) && !guid_is_none(sidecar->guid)),
          "guid must be 32 hexadecimal digits, not all zero");
    TRY(sand_field_bool(root, "skip", &sidecar->skip));
    TRY(sand_field_bool(root, "removed", &sidecar->removed));
    TRY(sand_field_bool(root, "compress", &sidecar->compress));
    TRY(read_model_options(root, sidecar));
    TRY(read_edits(root, sidecar));
    return read_texture_options(root, sidecar);
}

sand_Status sand_read_sidecar(const char *path, Sidecar *sidecar) {
    SDL_PathInfo info;
    AT_MOST(SDL_GetPathInfo(path, &info) ? info.size : 0, MAX_SIDECAR_BYTES, "bytes");
    Memory memory = {.allocator = sand_sdl_allocator()};
    Arena arena = {.memory = &memory};
    Bytes text;
    sand_Status status = sand_read_file(&(Importer){0}, &arena, path, &text);
    status = status == SAND_OK ? sand_parse_sidecar(text, sidecar) : status;
    sand_arena_free(&arena);
    return status;
}

void sand_sidecar_free(Sidecar *sidecar) {
    json_decref(sidecar->json);
    SDL_free(sidecar->edits);
    sidecar->json = NULL;
    sidecar->edits = NULL;
}

void sand_apply_sidecar(const Sidecar *sidecar, sand_ModelDesc *desc) {
    const sand_ModelDesc plain = sand_default_model(NULL);
    desc->scale = desc->scale == plain.scale ? sidecar->scale : desc->scale;
    desc->yaw = desc->yaw == plain.yaw ? sidecar->yaw : desc->yaw;
    desc->offset = vec3_within(desc->offset, 0.0f, 0.0f) ? sidecar->offset : desc->offset;
    desc->generate_lods &= sidecar->lods;
    desc->animations &= sidecar->animations;
    desc->impostor = desc->impostor == plain.impostor ? sidecar->impostor : desc->impostor;
    if (desc->team_material && strcmp(desc->team_material, plain.team_material) == 0) {
        desc->team_material = sidecar->team_material[0] ? sidecar->team_material : NULL;
    }
    if (desc->control_count == 0) {
        desc->controls = sidecar->controls;
        desc->control_count = sidecar->control_count;
    }
    if (desc->edit_count == 0) {
        desc->edits = sidecar->edits;
        desc->edit_count = sidecar->edit_count;
    }
}

static sand_Status write_text(const char *path, const char *text) {
    Replacement file;
    ENSURE(text, SAND_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    TRY(sand_begin_replacement(path, &file));
    return sand_end_replacement(
        &file, SDL_IOprintf(file.stream, "%s\n", text) > strlen(text) ? SAND_OK : sand_blame_write(&file));
}

sand_Status sand_write_sidecar(const char *path, const Sidecar *sidecar) {
    json_t *root = json_pack("{siss}", "version", VERSION, "guid", sand_guid_text(sidecar->guid).text);
    const bool whole = root && (!sidecar->json || json_object_update_missing(root, sidecar->json) == 0);
    char *text = whole ? json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(DBL_DIG)) : NULL;
    const sand_Status status = write_text(path, text);
    free(text);
    json_decref(root);
    return status;
}

uint64_t sand_sidecar_digest(const Sidecar *sidecar) {
    const uint32_t values[] = {sidecar->removed,  sidecar->compress, sidecar->lods,       sidecar->animations,
                               sidecar->impostor, sidecar->linear,   sidecar->normal_map, sidecar->mips,
                               sidecar->nearest,  sidecar->wrap,     sidecar->heights};
    uint64_t digest = sand_digest_text(sand_digest_bytes(0, values, sizeof values), sidecar->team_material);
    const float fit[] = {sidecar->scale, sidecar->yaw, sidecar->offset.x, sidecar->offset.y, sidecar->offset.z};
    digest = sand_digest_bytes(digest, fit, sizeof fit);
    for (uint32_t i = 0; i < sidecar->control_count; i++) {
        const sand_Control *control = &sidecar->controls[i];
        digest = sand_digest_floats(sand_digest_text(digest, control->joint), control->axis.x, control->axis.y);
        digest = sand_digest_floats(digest, control->axis.z, control->slides);
    }
    for (uint32_t i = 0; i < sidecar->edit_count; i++) {
        const sand_NodeEdit *edit = &sidecar->edits[i];
        digest = sand_digest_text(sand_digest_text(sand_digest(digest, edit->omit), edit->node),
                                  edit->parent ? edit->parent : "");
    }
    return digest;
}
