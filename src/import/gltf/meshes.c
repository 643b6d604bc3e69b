#include "import/gltf/meshes.h"

#include <SDL3/SDL_stdinc.h>

// An attribute's name, such as TEXCOORD_1.
typedef struct SetName {
    char text[24];
} SetName;

static SetName set_name(const char *prefix, uint32_t set) {
    SetName name;
    SDL_snprintf(name.text, sizeof name.text, "%s_%u", prefix, set);
    return name;
}

// An object that maps attribute names to accessors, each of which must have `vertex_count` elements.
typedef struct AttributeSource {
    Document *document;
    const json_t *json;
    uint32_t vertex_count;
    DracoStream *draco; // Or null.
    bool is_target;     // Those are never in the stream.
} AttributeSource;

static sand_Status read_attribute(const AttributeSource *source, const char *key, uint32_t shapes,
                                  const Accessor **accessor) {
    DracoStream *draco = source->draco;
    if (draco && !source->is_target && sand_field(draco->ids, key) && sand_field(source->json, key)) {
        return sand_gltf_draco_attribute(source->document, draco, source->json, key, shapes, accessor);
    }
    TRY(sand_gltf_plan_accessor(source->document, source->json, key, shapes, accessor));
    if (draco && *accessor) {
        draco->plain_count = source->vertex_count;
    }
    VALID(!*accessor || (*accessor)->count == source->vertex_count, "%s has %u elements for %u vertices", key,
          (*accessor)->count, source->vertex_count);
    return SAND_OK;
}

static sand_Status read_attributes(const AttributeSource *source, const MaterialUse *material, Shape tangent_shape,
                                   Attributes *attributes) {
    TRY(read_attribute(source, "POSITION", SHAPE_VEC3, &attributes->positions));
    TRY(read_attribute(source, "NORMAL", SHAPE_VEC3, &attributes->normals));
    TRY(read_attribute(source, "TANGENT", tangent_shape, &attributes->tangents));
    TRY(read_attribute(source, "COLOR_0", SHAPE_VEC3 | SHAPE_VEC4, &attributes->colors));
    for (int slot = 0; slot < 2; slot++) {
        if (material->uv_sets[slot] != ABSENT) {
            const SetName name = set_name("TEXCOORD", material->uv_sets[slot]);
            TRY(read_attribute(source, name.text, SHAPE_VEC2, &attributes->uvs[slot]));
        }
    }
    return SAND_OK;
}

static sand_Status read_influences(const AttributeSource *source, Primitive *primitive) {
    while (sand_field(source->json, set_name("JOINTS", primitive->influence_count).text)) {
        primitive->influence_count++;
    }
    TRY(ARENA_NEW(&source->document->arena, primitive->influences, primitive->influence_count));
    for (uint32_t set = 0; set < primitive->influence_count; set++) {
        Influences *influences = &primitive->influences[set];
        TRY(read_attribute(source, set_name("JOINTS", set).text, SHAPE_VEC4, &influences->joints));
        TRY(read_attribute(source, set_name("WEIGHTS", set).text, SHAPE_VEC4, &influences->weights));
        VALID(influences->joints && influences->weights, "JOINTS_%u has no WEIGHTS_%u", set, set);
        VALID(component_is_whole(influences->joints->component), "JOINTS_%u must be unsigned integers", set);
    }
    return SAND_OK;
}

static sand_Status read_targets(Document *document, const json_t *json, const MaterialUse *material,
                                uint32_t vertex_count, SourceMesh *mesh, Primitive *primitive) {
    const json_t *targets = NULL;
    TRY(sand_field_array(json, "targets", &targets));
    const uint32_t count = (uint32_t)json_array_size(targets);
    if (count == 0) {
        return SAND_OK;
    }
    VALID(mesh->target_count == 0 || mesh->target_count == count, "it has %u morph targets, and another has %u",
          count, mesh->target_count);
    mesh->target_count = count;
    TRY(ARENA_NEW_ZEROED(&document->arena, primitive->targets, count));
    for (uint32_t i = 0; i < count; i++) {
        const AttributeSource source = {document, json_array_get(targets, i), vertex_count, primitive->draco, true};
        VALID(json_is_object(source.json), "morph target %u must be an object", i);
        TRY_IN(read_attributes(&source, material, SHAPE_VEC3, &primitive->targets[i]), "morph target %u", i);
    }
    return SAND_OK;
}

static uint32_t count_elements(Mode mode, uint32_t index_count) {
    switch (mode) {
    case MODE_POINTS:
        return index_count;
    case MODE_LINES:
        return index_count / 2;
    case MODE_LINE_LOOP:
        return index_count >= 2 ? index_count : 0;
    case MODE_LINE_STRIP:
        return index_count >= 2 ? index_count - 1 : 0;
    case MODE_TRIANGLES:
        return index_count / 3;
    default:
        return index_count >= 3 ? index_count - 2 : 0;
    }
}

static sand_Status read_topology(Document *document, const json_t *json, uint32_t vertex_count,
                                 Primitive *primitive) {
    uint32_t mode = MODE_TRIANGLES;
    TRY(sand_field_whole(json, "mode", &mode));
    VALID(mode <= MODE_TRIANGLE_FAN, "mode %u is unknown", mode);
    if (primitive->draco) { // Its stream is a list of triangles, even where that was made from a strip.
        VALID(mode >= MODE_TRIANGLES, "Draco does not hold points or lines");
        mode = MODE_TRIANGLES;
    }
    primitive->mode = (Mode)mode;
    primitive->element = mode == MODE_POINTS     ? ELEMENT_POINT
                         : mode < MODE_TRIANGLES ? ELEMENT_LINE
                                                 : ELEMENT_TRIANGLE;

    if (primitive->draco) {
        primitive->indices = &primitive->draco->indices;
    } else {
        TRY(sand_gltf_plan_accessor(document, json, "indices", SHAPE_SCALAR, &primitive->indices));
    }
    const Accessor *indices = primitive->indices;
    VALID(!indices || component_is_whole(indices->component), "its indices must be unsigned integers");
    const uint32_t count = indices ? indices->count : vertex_count;
    const bool is_list = mode == MODE_LINES || mode == MODE_TRIANGLES;
    VALID(!is_list || count % primitive->element == 0, "its %u %s are no multiple of %u", count,
          indices ? "indices" : "vertices", primitive->element);
    primitive->element_count = count_elements(primitive->mode, count);
    return SAND_OK;
}

static sand_Status read_primitive(Document *document, Materials *materials, const json_t *json, SourceMesh *mesh,
                                  Primitive *primitive) {
    AttributeSource source = {.document = document};
    Accessor positions;
    TRY(sand_field_object(json, "attributes", &source.json));
    VALID(source.json, "\"attributes\" is missing");
    if (!sand_field(source.json, "POSITION")) {
        return SAND_OK; // glTF says to skip it.
    }
    TRY(sand_gltf_accessor_form(document, source.json, "POSITION", SHAPE_VEC3, &positions));
    TRY(sand_gltf_open_draco(document, json, &primitive->draco));
    source.vertex_count = positions.count;
    source.draco = primitive->draco;
    AT_MOST(source.vertex_count, MAX_MODEL_VERTICES, "vertices");
    TRY(read_topology(document, json, source.vertex_count, primitive));

    uint32_t material_index = ABSENT;
    MaterialUse material;
    TRY(sand_field_whole(json, "material", &material_index));
    TRY(sand_gltf_material(materials, material_index, &material));
    primitive->material = material.index;

    TRY(read_attributes(&source, &material, SHAPE_VEC4, &primitive->attributes));
    if (!primitive->attributes.normals) {
        primitive->attributes.tangents = NULL; // As glTF requires.
    }
    TRY(read_influences(&source, primitive));
    return read_targets(document, json, &material, source.vertex_count, mesh, primitive);
}

sand_Status sand_gltf_mesh(Document *document, Materials *materials, const json_t *json, SourceMesh *mesh) {
    const json_t *primitives = NULL;
    TRY(sand_field_array(json, "primitives", &primitives));
    *mesh = (SourceMesh){.primitive_count = (uint32_t)json_array_size(primitives)};
    AT_MOST(mesh->primitive_count, MAX_MODEL_PARTS, "primitives");
    TRY(ARENA_NEW_ZEROED(&document->arena, mesh->primitives, mesh->primitive_count));
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        TRY_IN(read_primitive(document, materials, json_array_get(primitives, i), mesh, &mesh->primitives[i]),
               "primitive %u", i);
    }
    return sand_gltf_morphs(document, json, mesh->target_count, &mesh->morphs);
}

sand_Status sand_gltf_morphs(Document *document, const json_t *json, uint32_t target_count, Morphs *morphs) {
    if (target_count == 0 || !sand_field(json, "weights")) {
        return SAND_OK;
    }
    float *weights;
    TRY(ARENA_NEW(&document->arena, weights, target_count));
    TRY(sand_field_floats(json, "weights", target_count, weights));
    TRY(ARENA_NEW(&document->arena, morphs->items, target_count));
    morphs->count = 0;
    for (uint32_t i = 0; i < target_count; i++) {
        if (weights[i] != 0.0f) {
            morphs->items[morphs->count++] = (Morph){i, weights[i]};
        }
    }
    return SAND_OK;
}

// Where in the primitive's indices a corner is, by the topology equations of glTF 2.0.
static uint32_t index_position(const Primitive *primitive, uint32_t element, uint32_t corner) {
    switch (primitive->mode) {
    case MODE_LINE_LOOP:
        return (element + corner) % primitive->element_count;
    case MODE_LINE_STRIP:
        return element + corner;
    case MODE_TRIANGLE_STRIP:
        return element + (element % 2 == 0 ? corner : (3 - corner) % 3);
    case MODE_TRIANGLE_FAN:
        return corner == 2 ? 0 : element + corner + 1;
    default:
        return element * primitive->element + corner;
    }
}

uint32_t sand_primitive_vertex(const Primitive *primitive, uint32_t element, uint32_t corner) {
    uint32_t vertex = index_position(primitive, element, corner);
    if (primitive->indices) {
        sand_accessor_wholes(primitive->indices, vertex, &vertex);
    }
    return vertex;
}
