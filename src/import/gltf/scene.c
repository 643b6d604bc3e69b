// Flattening the default scene. It is planned and measured first, so that one too large is refused unbuilt.
#include "import/gltf/skeleton.h"

#include <SDL3/SDL_stdinc.h>
#include <float.h>

// Of the solids that stand for points and lines, as shares of the model's diagonal.
#define POINT_RADIUS 0.006f
#define LINE_RADIUS 0.003f

// One use of a primitive, which becomes one part.
typedef struct Placement {
    const Primitive *primitive;
    Pose pose;
    uint32_t node_index, mesh_index, primitive_index;
} Placement;

typedef struct Reader {
    Document document;
    Hierarchy hierarchy;
    Materials materials;
    SourceMesh *meshes; // By index, and empty until first used.
    ARRAY(Placement) placements;
    uint64_t primitive_count, vertex_count, triangle_count;
    Baker baker;
    Rigger rigger;
} Reader;

static sand_Status count_placement(Reader *reader, const Primitive *primitive, const Pose *pose) {
    const Solid solid = sand_solid(primitive->element);
    const uint64_t elements = primitive->element_count;
    const uint64_t vertices_read = SDL_min(elements * primitive->element, primitive->attributes.positions->count);
    reader->vertex_count += primitive->element == ELEMENT_TRIANGLE ? vertices_read : elements * solid.vertex_count;
    reader->triangle_count += elements * solid.triangle_count;
    AT_MOST(reader->triangle_count, MAX_MODEL_TRIANGLES, "triangles, counting each use of a mesh");
    AT_MOST(reader->vertex_count, MAX_MODEL_VERTICES, "vertices, counting each use of a mesh");
    const uint32_t blends =
        (primitive->targets ? pose->morphs.count : 0) + (pose->skin ? primitive->influence_count : 0);
    return sand_gltf_count_blends(&reader->document, vertices_read * blends);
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
    reader->primitive_count += mesh->primitive_count;
    AT_MOST(reader->primitive_count, MAX_MODEL_PARTS, "primitives, counting each use of a mesh");
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        if (mesh->primitives[i].element_count > 0) {
            const Placement placement = {&mesh->primitives[i], pose, node_index, mesh_index, i};
            TRY(count_placement(reader, placement.primitive, &pose));
            TRY(ARRAY_PUSH(document->arena.memory, &reader->placements, placement));
        }
    }
    return SAND_OK;
}

static sand_Status plan_scene(Reader *reader, Model *model) {
    Document *document = &reader->document;
    TRY(sand_gltf_hierarchy(document, &reader->hierarchy));
    TRY(sand_gltf_start_skeleton(&reader->rigger, document, &reader->hierarchy, model));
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

static sand_Status bake_parts(Reader *reader, Model *model) {
    TRY(ARRAY_RESIZE(model->arena.memory, &model->parts, reader->placements.count));
    for (size_t i = 0; i < reader->placements.count; i++) {
        const Placement *placement = &reader->placements.items[i];
        ModelPart *part = &model->parts.items[i];
        *part = (ModelPart){.material = placement->primitive->material};
        TRY_IN(sand_gltf_bake_rigged(&reader->rigger, &reader->baker, placement->primitive, placement->node_index,
                                     &placement->pose, &part->geometry),
               "mesh %u: primitive %u", placement->mesh_index, placement->primitive_index);
    }
    return SAND_OK;
}

// A model that is all in one spot counts as a metre across.
static float measure_diagonal(const Model *model) {
    sand_Box bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (size_t i = 0; i < model->parts.count; i++) {
        const sand_MeshPart *part = &model->parts.items[i].geometry;
        for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
            bounds.min = vec3_min(bounds.min, part->positions[vertex]);
            bounds.max = vec3_max(bounds.max, part->positions[vertex]);
        }
    }
    const float diagonal = vec3_length(vec3_sub(bounds.max, bounds.min));
    return diagonal > 0.0f ? diagonal : 1.0f;
}

static sand_Status solidify_parts(const Reader *reader, Model *model) {
    const float diagonal = measure_diagonal(model);
    for (size_t i = 0; i < reader->placements.count; i++) {
        const Element element = reader->placements.items[i].primitive->element;
        if (element != ELEMENT_TRIANGLE) {
            const float radius = diagonal * (element == ELEMENT_POINT ? POINT_RADIUS : LINE_RADIUS);
            TRY(sand_solidify(&model->arena, element, radius, &model->parts.items[i].geometry));
        }
    }
    return SAND_OK;
}

static sand_Status read_scene(Reader *reader, const Importer *importer, Bytes bytes, Model *model) {
    TRY(sand_gltf_open(importer, bytes, &reader->document));
    TRY(sand_gltf_start_materials(&reader->document, model, &reader->materials));
    TRY(plan_scene(reader, model));
    TRY(sand_gltf_decode_textures(&reader->materials.textures));
    TRY(bake_parts(reader, model));
    return solidify_parts(reader, model);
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
