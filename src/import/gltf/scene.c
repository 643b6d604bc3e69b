// Flattening the default scene. It is planned and measured first, so that one too large is refused unbuilt.
#include "import/gltf/fittings.h"
#include "import/gltf/instances.h"
#include "import/gltf/levels.h"

#include <SDL3/SDL_stdinc.h>
#include <float.h>

// Of the solids that stand for points and lines, as shares of the model's diagonal.
#define POINT_RADIUS 0.006f
#define LINE_RADIUS 0.003f

// One use of a primitive, which becomes a part for each instance.
typedef struct Placement {
    const Primitive *primitive;
    Pose pose;
    Instances instances;
    uint32_t node_index, mesh_index, primitive_index;
    sand_MeshPart *parts; // Once they are baked.
} Placement;

typedef struct Reader {
    Document document;
    Hierarchy hierarchy;
    Levels levels;
    Materials materials;
    SourceMesh *meshes; // By index, and empty until first used.
    ARRAY(Placement) placements;
    uint64_t primitive_count, vertex_count, triangle_count;
    Baker baker;
    Rigger rigger;
} Reader;

static sand_Status count_placement(Reader *reader, const Primitive *primitive, const Pose *pose, uint64_t uses) {
    const Solid solid = sand_solid(primitive->element);
    const uint64_t elements = primitive->element_count;
    const uint64_t vertices_read = SDL_min(elements * primitive->element, primitive->attributes.positions->count);
    reader->vertex_count +=
        uses * (primitive->element == ELEMENT_TRIANGLE ? vertices_read : elements * solid.vertex_count);
    reader->triangle_count += uses * elements * solid.triangle_count;
    AT_MOST(reader->triangle_count, MAX_MODEL_TRIANGLES, "triangles, counting each use of a mesh");
    AT_MOST(reader->vertex_count, MAX_MODEL_VERTICES, "vertices, counting each use of a mesh");
    const uint32_t blends =
        (primitive->targets ? pose->morphs.count : 0) + (pose->skin ? primitive->influence_count : 0);
    return sand_gltf_count_blends(&reader->document, uses * vertices_read * blends);
}

static sand_Status read_pose(Reader *reader, const Node *node, const SourceMesh *mesh, Pose *pose) {
    *pose = (Pose){.to_model = &node->to_model, .morphs = mesh->morphs};
    TRY(sand_gltf_morphs(&reader->document, node->json, mesh->target_count, &pose->morphs));
    return sand_gltf_skin(&reader->document, &reader->hierarchy, node, &pose->skin);
}

static sand_Status place_mesh(Reader *reader, uint32_t node_index) {
    Document *document = &reader->document;
    const Node *node = &reader->hierarchy.nodes[node_index];
    uint32_t mesh_index;
    const json_t *json;
    TRY_IN(sand_field_required_whole(node->json, "mesh", &mesh_index), "node %u", node_index);
    TRY_IN(sand_gltf_item(document, LIST_MESHES, mesh_index, &json), "node %u", node_index);
    SourceMesh *mesh = &reader->meshes[mesh_index];
    if (!mesh->primitives) {
        TRY_IN(sand_gltf_mesh(document, &reader->materials, json, mesh), "mesh %u", mesh_index);
    }
    Pose pose;
    TRY_IN(read_pose(reader, node, mesh, &pose), "node %u", node_index);

    if (reader->rigger.nodes) {
        reader->rigger.nodes[node_index].target_count = mesh->target_count;
        reader->rigger.nodes[node_index].morphs = pose.morphs;
    }
    Instances instances;
    TRY_IN(sand_gltf_instances(document, pose.skin ? NULL : node->json, &instances), "node %u", node_index);
    const bool is_everywhere = reader->levels.of_node[node_index] == EVERY_LEVEL;
    const uint64_t uses = (uint64_t)instances.count * (is_everywhere ? reader->levels.count : 1);
    reader->primitive_count += uses * mesh->primitive_count;
    AT_MOST(reader->primitive_count, MAX_MODEL_PARTS, "primitives, counting each use of a mesh");
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        if (mesh->primitives[i].element_count > 0 && uses > 0) {
            const Placement placement = {&mesh->primitives[i], pose, instances, node_index, mesh_index, i, NULL};
            TRY(count_placement(reader, placement.primitive, &pose, uses));
            TRY(ARRAY_PUSH(document->arena.memory, &reader->placements, placement));
        }
    }
    return SAND_OK;
}

static sand_Status plan_scene(Reader *reader, Model *model) {
    Document *document = &reader->document;
    TRY(sand_gltf_hierarchy(document, &reader->hierarchy));
    TRY(sand_gltf_levels(document, &reader->hierarchy, &reader->levels));
    TRY(sand_gltf_start_skeleton(&reader->rigger, document, &reader->hierarchy, model));
    TRY(sand_gltf_fittings(&reader->rigger));
    TRY(ARENA_NEW_ZEROED(&document->arena, reader->meshes, gltf_count(document, LIST_MESHES)));
    for (uint32_t i = 0; i < reader->hierarchy.node_count; i++) {
        const Node *node = &reader->hierarchy.nodes[i];
        if (node->in_scene && sand_field(node->json, "mesh")) {
            TRY(place_mesh(reader, i));
        }
    }
    VALID(reader->placements.count > 0, "its scene has nothing to draw");
    return sand_gltf_finish_skeleton(&reader->rigger);
}

static sand_Status bake_placement(Reader *reader, Placement *placement) {
    const Primitive *primitive = placement->primitive;
    TRY(primitive->draco ? sand_gltf_decode_draco(&reader->document, primitive->draco) : SAND_OK);
    TRY(ARENA_NEW(&reader->document.arena, placement->parts, placement->instances.count));
    for (uint32_t i = 0; i < placement->instances.count; i++) {
        const Affine instance = sand_instance_transform(&placement->instances, i);
        const Affine to_model = affine_multiply(placement->pose.to_model, &instance);
        const Pose pose = {&to_model, placement->pose.skin, placement->pose.morphs, &instance};
        TRY(sand_gltf_bake_rigged(&reader->rigger, &reader->baker, primitive, placement->node_index, &pose,
                                  &placement->parts[i]));
    }
    return SAND_OK;
}

static sand_Status bake_parts(Reader *reader) {
    for (size_t i = 0; i < reader->placements.count; i++) {
        Placement *placement = &reader->placements.items[i];
        TRY_IN(bake_placement(reader, placement), "mesh %u: primitive %u", placement->mesh_index,
               placement->primitive_index);
    }
    return SAND_OK;
}

static void include_part(sand_Box *bounds, const sand_MeshPart *part) {
    for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
        bounds->min = vec3_min(bounds->min, part->positions[vertex]);
        bounds->max = vec3_max(bounds->max, part->positions[vertex]);
    }
}

// A model that is all in one spot counts as a metre across.
static float measure_diagonal(const Reader *reader) {
    sand_Box bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (size_t i = 0; i < reader->placements.count; i++) {
        const Placement *placement = &reader->placements.items[i];
        for (uint32_t k = 0; k < placement->instances.count; k++) {
            include_part(&bounds, &placement->parts[k]);
        }
    }
    const float diagonal = vec3_length(vec3_sub(bounds.max, bounds.min));
    return diagonal > 0.0f ? diagonal : 1.0f;
}

static sand_Status solidify_parts(const Reader *reader, Model *model) {
    const float diagonal = measure_diagonal(reader);
    for (size_t i = 0; i < reader->placements.count; i++) {
        const Placement *placement = &reader->placements.items[i];
        const Element element = placement->primitive->element;
        const float radius = diagonal * (element == ELEMENT_POINT ? POINT_RADIUS : LINE_RADIUS);
        for (uint32_t k = 0; element != ELEMENT_TRIANGLE && k < placement->instances.count; k++) {
            TRY(sand_solidify(&model->arena, element, radius, &placement->parts[k]));
        }
    }
    return SAND_OK;
}

static sand_Status list_parts(const Reader *reader, Model *model) {
    for (uint32_t level = 0; level < reader->levels.count; level++) {
        for (size_t i = 0; i < reader->placements.count; i++) {
            const Placement *placement = &reader->placements.items[i];
            const uint32_t own = reader->levels.of_node[placement->node_index];
            for (uint32_t k = 0; (own == level || own == EVERY_LEVEL) && k < placement->instances.count; k++) {
                const ModelPart part = {placement->parts[k], placement->primitive->material, level};
                TRY(ARRAY_PUSH(model->arena.memory, &model->parts, part));
            }
        }
    }
    return SAND_OK;
}

// Most models lack the default one, but any other name was meant to be there.
static void note_missing_team(const Importer *importer, const Materials *materials) {
    const char *name = importer->desc.team_material;
    if (name && !materials->has_team && strcmp(name, sand_default_model(NULL).team_material) != 0) {
        sand_note(&importer->log, "%s: no material is named \"%.200s\", so none takes the team's colour",
                  importer->desc.path, name);
    }
}

static sand_Status read_scene(Reader *reader, const Importer *importer, Bytes bytes, Model *model) {
    TRY(sand_gltf_open(importer, bytes, &reader->document));
    TRY(sand_gltf_start_materials(&reader->document, model, &reader->materials));
    TRY(plan_scene(reader, model));
    note_missing_team(importer, &reader->materials);
    TRY(sand_gltf_decode_textures(&reader->materials.textures));
    TRY(sand_gltf_fill_accessors(&reader->document));
    TRY(bake_parts(reader));
    TRY(solidify_parts(reader, model));
    return list_parts(reader, model);
}

sand_Status sand_read_gltf(const Importer *importer, Bytes bytes, Model *model) {
    *model = (Model){.arena.memory = importer->memory};
    Reader reader = {.baker.arena = &model->arena};
    const sand_Status status = read_scene(&reader, importer, bytes, model);
    sand_gltf_free_baker(&reader.baker);
    ARRAY_FREE(importer->memory, &reader.placements);
    sand_gltf_close(&reader.document);
    if (status != SAND_OK) {
        sand_model_free(model);
    }
    return status;
}
