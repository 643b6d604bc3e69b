// Describing models and textures, and holding them against the budgets of a typical game.
#include "commands/info.h"
#include "support/backend.h"
#include "support/vectors.h"
#include "support/words.h"

#include <sandtable/import.h>
#include <sandtable/sandtable.h>
#include <sandtable/texture_files.h>

// In sand_TextureFormat's order.
#define FORMAT_WORDS                                                                                               \
    "RGBA8|RGBA16F|RGBA32F|BC1|BC1 opaque|BC2|BC3|BC4|BC4 signed|BC5|BC5 signed|BC6H|BC6H signed|BC7"

enum { BUDGET_LEVELS = 3 };

typedef struct Budget {
    const char *name;
    uint32_t triangles[BUDGET_LEVELS];
    uint32_t texture_side;
} Budget;

static const Budget budgets[] = {{"infantry", {4000, 1500, 400}, 1024},
                                 {"vehicle", {8000, 3000, 800}, 1024},
                                 {"building", {20000, 8000, 2000}, 2048},
                                 {"plant", {800, 300, 100}, 1024}};

// What a load tells on its way.
typedef struct Findings {
    json_t *files, *materials, *textures, *notes;
    uint32_t longest_side;
    uint64_t texture_bytes;
} Findings;

static json_t *texture_report(const sand_TextureInfo *texture) {
    return json_pack("{sisisssssisI}", "width", (int)texture->width, "height", (int)texture->height, "format",
                     word_at(FORMAT_WORDS, texture->format).text, "color_space",
                     texture->color_space == SAND_COLOR_SRGB ? "sRGB" : "linear", "stored_mips",
                     (int)texture->given_mips, "bytes", (json_int_t)texture->size);
}

// Generated levels are many and are chosen by their error, so it is enough that they get down to the budget.
static bool triangles_fit(const sand_MeshInfo *mesh, const Budget *budget) {
    bool fit = true;
    for (uint32_t i = 0; i < BUDGET_LEVELS; i++) {
        const uint32_t last = mesh->level_count - 1;
        const uint32_t level = i > 0 && mesh->lod_mode == SAND_LOD_GENERATE ? last : SDL_min(i, last);
        fit &= mesh->triangles[level] <= budget->triangles[i];
    }
    return fit;
}

// `mesh` is null for a texture by itself.
static json_t *budget_report(const sand_MeshInfo *mesh, uint32_t longest_side) {
    json_t *list = json_array();
    for (const Budget *budget = budgets; budget < budgets + SDL_arraysize(budgets); budget++) {
        json_t *row = json_pack("{ss}", "name", budget->name);
        if (mesh) {
            const uint32_t *most = budget->triangles;
            json_object_update_new(row, json_pack("{s[iii]sb}", "triangles", most[0], most[1], most[2],
                                                  "triangles_fit", triangles_fit(mesh, budget)));
        }
        json_object_update_new(row, json_pack("{sisb}", "texture_side", budget->texture_side, "textures_fit",
                                              longest_side <= budget->texture_side));
        json_array_append_new(list, row);
    }
    return list;
}

bool describe_texture(const char *path, json_t *report) {
    sand_TextureInfo texture;
    if (sand_inspect_texture(path, &texture) != SAND_OK) {
        return false;
    }
    json_object_update_new(report, texture_report(&texture));
    json_object_set_new(report, "budgets", budget_report(NULL, SDL_max(texture.width, texture.height)));
    return true;
}

bool describe_sky(const char *path, json_t *report) {
    sand_Renderer *renderer = NULL;
    const bool loaded = create_renderer(SAND_BACKEND_CPU, 0, &renderer) &&
                        sand_load_environment_map(renderer, path, &(sand_EnvironmentMap){0}) == SAND_OK;
    json_object_set_new(report, "loads", json_boolean(loaded));
    sand_destroy_renderer(renderer);
    return loaded;
}

static void note_file(void *user, const char *path) {
    json_array_append_new(((Findings *)user)->files, info_text(path));
}

static void note_line(void *user, const char *line) {
    json_array_append_new(((Findings *)user)->notes, info_text(line));
}

static void note_material(void *user, const char *name) {
    json_array_append_new(((Findings *)user)->materials, info_text(name));
}

static void note_texture(void *user, const char *name, const sand_TextureInfo *texture) {
    Findings *findings = user;
    json_t *row = json_pack("{so}", "name", info_text(name));
    json_object_update_new(row, texture_report(texture));
    json_array_append_new(findings->textures, row);
    findings->longest_side = SDL_max(findings->longest_side, SDL_max(texture->width, texture->height));
    findings->texture_bytes += texture->size;
}

static json_t *vector_report(Vec3 a) {
    return json_pack("[fff]", (double)a.x, (double)a.y, (double)a.z);
}

static void report_shape(const sand_MeshInfo *mesh, json_t *report) {
    json_t *levels = json_array();
    for (uint32_t i = 0; i < mesh->level_count; i++) {
        json_array_append_new(levels, json_integer(mesh->triangles[i]));
    }
    json_object_update_new(
        report,
        json_pack("{sosos{soso}sssosbsisi}", "triangles", json_integer(mesh->triangles[0]), "size",
                  vector_report(subtract(mesh->bounds.max, mesh->bounds.min)), "bounds", "min",
                  vector_report(mesh->bounds.min), "max", vector_report(mesh->bounds.max), "levels_are",
                  mesh->lod_mode == SAND_LOD_GENERATE ? "generated" : "the artist's", "levels", levels, "impostor",
                  mesh->has_impostor, "materials", mesh->material_count, "joints", mesh->joint_count));
}

static json_t *clip_report(const sand_Renderer *renderer, sand_Mesh mesh, uint32_t count) {
    json_t *list = json_array();
    sand_ClipInfo clip;
    for (uint32_t i = 0; i < count && sand_clip_info(renderer, mesh, (int32_t)i, &clip) == SAND_OK; i++) {
        json_array_append_new(list,
                              json_pack("{sosf}", "name", info_text(clip.name), "seconds", (double)clip.duration));
    }
    return list;
}

static json_t *joint_names(const sand_Renderer *renderer, sand_Mesh mesh, uint32_t count) {
    json_t *list = json_array();
    sand_JointInfo joint;
    for (uint32_t i = 0; i < count && sand_joint_info(renderer, mesh, (int32_t)i, &joint) == SAND_OK; i++) {
        if (joint.name[0]) {
            json_array_append_new(list, info_text(joint.name));
        }
    }
    return list;
}

static json_t *light_report(const sand_Renderer *renderer, const sand_Object *object, uint32_t count) {
    json_t *list = json_array();
    sand_MeshLight item;
    for (uint32_t i = 0; i < count && sand_object_light(renderer, object, i, &item) == SAND_OK; i++) {
        json_array_append_new(list, json_pack("{sosssfso}", "name", info_text(item.name), "kind",
                                              word_at("directional|point|spot", item.light.kind).text, "intensity",
                                              (double)item.light.intensity, "position",
                                              vector_report(item.light.position)));
    }
    return list;
}

static json_t *camera_report(const sand_Renderer *renderer, const sand_Object *object, uint32_t count) {
    json_t *list = json_array();
    sand_MeshCamera item;
    for (uint32_t i = 0; i < count && sand_object_camera(renderer, object, i, &item) == SAND_OK; i++) {
        json_array_append_new(list, json_pack("{sossso}", "name", info_text(item.name), "projection",
                                              word_at("perspective|orthographic", item.camera.projection).text,
                                              "eye", vector_report(item.camera.eye)));
    }
    return list;
}

static bool report_model(sand_Renderer *renderer, const char *path, Findings *findings, json_t *report) {
    sand_ModelDesc desc = sand_default_model(path);
    desc.on_file = note_file;
    desc.on_material = note_material;
    desc.on_texture = note_texture;
    desc.user = findings;
    sand_Object object = sand_default_object();
    sand_MeshInfo mesh;
    json_array_clear(findings->notes); // The renderer's own.
    if (sand_load_model(renderer, &desc, &object.mesh) != SAND_OK ||
        sand_mesh_info(renderer, object.mesh, &mesh) != SAND_OK) {
        return false;
    }
    report_shape(&mesh, report);
    json_object_set(report, "material_names", findings->materials);
    json_object_set_new(report, "joint_names", joint_names(renderer, object.mesh, mesh.joint_count));
    json_object_update_new(
        report, json_pack("{sososOsIsososOsO}", "clips", clip_report(renderer, object.mesh, mesh.clip_count),
                          "lights", light_report(renderer, &object, mesh.light_count), "textures",
                          findings->textures, "texture_bytes", (json_int_t)findings->texture_bytes, "cameras",
                          camera_report(renderer, &object, mesh.camera_count), "budgets",
                          budget_report(&mesh, findings->longest_side), "files", findings->files, "notes",
                          findings->notes));
    return true;
}

bool describe_model(const char *path, json_t *report) {
    Findings findings = {
        .files = json_array(), .materials = json_array(), .textures = json_array(), .notes = json_array()};
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.log = (sand_Log){note_line, &findings};
    sand_Renderer *renderer = NULL;
    const bool described =
        sand_create_renderer(&desc, &renderer) == SAND_OK && report_model(renderer, path, &findings, report);
    sand_destroy_renderer(renderer);
    json_decref(findings.files);
    json_decref(findings.materials);
    json_decref(findings.textures);
    json_decref(findings.notes);
    return described;
}
