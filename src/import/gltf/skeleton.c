#include "import/gltf/skeleton.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/world.h>

// A mover that is smaller than this at rest is waiting to appear.
#define HIDDEN_SCALE 1e-4f

sand_Status sand_gltf_name(Rigger *rigger, const json_t *json, const char *otherwise, const char **name) {
    const char *text = json_string_value(sand_field(json, "name"));
    *name = sand_arena_text(&rigger->model->arena, text && text[0] ? text : otherwise);
    return *name ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY;
}

static bool must_move(const Document *document) {
    const sand_ModelDesc *desc = &document->importer->desc;
    return (desc->animations && gltf_count(document, LIST_ANIMATIONS) > 0) || desc->control_count > 0;
}

// A still model has joints only for its attachments, and loads without them where they will not fit.
static bool joints_fit(const Hierarchy *hierarchy) {
    bool fit = hierarchy->node_count < SAND_MAX_JOINTS;
    for (uint32_t i = 0; i < hierarchy->node_count && fit; i++) {
        const sand_Joint *local = &hierarchy->nodes[i].local;
        fit = vec3_within(local->position, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE) &&
              vec3_within(local->scale, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE);
    }
    return fit;
}

sand_Status sand_gltf_start_skeleton(Rigger *rigger, Document *document, const Hierarchy *hierarchy, Model *model) {
    *rigger = (Rigger){.document = document, .hierarchy = hierarchy, .model = model};
    if (!must_move(document) && !joints_fit(hierarchy)) {
        return SAND_OK;
    }
    AT_MOST(hierarchy->node_count, SAND_MAX_JOINTS - 1, "nodes in an animated model");
    TRY(ARENA_NEW(&document->arena, rigger->nodes, hierarchy->node_count));
    TRY(ARENA_NEW(&model->arena, rigger->joints,
                  must_move(document) ? SAND_MAX_JOINTS : hierarchy->node_count + 1));
    rigger->joints[0] = hierarchy->root.local;
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        const uint32_t index = hierarchy->order[i];
        const Node *node = &hierarchy->nodes[index];
        sand_Joint *joint = &rigger->joints[i + 1];
        rigger->nodes[index] = (RiggedNode){.joint = i + 1, .mover = ABSENT, .first_morph = ABSENT};
        *joint = node->local;
        joint->parent = node->parent == ABSENT ? 0 : (int32_t)rigger->nodes[node->parent].joint;
        TRY(sand_gltf_name(rigger, node->json, "", &joint->name));
    }
    model->skeleton = (sand_SkeletonDesc){.joints = rigger->joints, .joint_count = hierarchy->node_count + 1};
    return SAND_OK;
}

// A name that no node has is left for the renderer to refuse.
static void add_controls(Rigger *rigger) {
    const sand_ModelDesc *desc = &rigger->document->importer->desc;
    rigger->model->skeleton.controls = desc->controls;
    rigger->model->skeleton.control_count = desc->control_count;
    for (uint32_t i = 0; i < SDL_min(desc->control_count, SAND_MAX_CONTROLS); i++) {
        for (uint32_t node = 0; desc->controls[i].joint && node < rigger->hierarchy->node_count; node++) {
            if (strstr(rigger->joints[rigger->nodes[node].joint].name, desc->controls[i].joint)) {
                rigger->nodes[node].mover = node; // Any that the name could mean; one too many does no harm.
            }
        }
    }
}

static float shown_scale(float scale) {
    return fabsf(scale) < HIDDEN_SCALE ? 1.0f : scale;
}

static void inherit_movers(Rigger *rigger) {
    const RiggedNode root = {.mover = ABSENT, .bound = rigger->hierarchy->root.to_model};
    for (uint32_t i = 0; i < rigger->hierarchy->node_count; i++) {
        const uint32_t index = rigger->hierarchy->order[i];
        const Node *source = &rigger->hierarchy->nodes[index];
        RiggedNode *node = &rigger->nodes[index];
        Vec3 scale = source->local.scale;
        if (node->mover == index) {
            scale = (Vec3){shown_scale(scale.x), shown_scale(scale.y), shown_scale(scale.z)};
        }
        const RiggedNode *parent = source->parent == ABSENT ? &root : &rigger->nodes[source->parent];
        const Affine local = affine_compose(source->local.position, source->local.rotation, scale);
        node->bound = affine_multiply(&parent->bound, &local);
        node->mover = node->mover == index ? index : parent->mover;
    }
}

sand_Status sand_gltf_finish_skeleton(Rigger *rigger) {
    if (!rigger->nodes) {
        return SAND_OK;
    }
    if (rigger->document->importer->desc.animations) {
        TRY(sand_gltf_clips(rigger));
    }
    add_controls(rigger);
    inherit_movers(rigger);
    return SAND_OK;
}
