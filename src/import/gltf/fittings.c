#include "import/gltf/fittings.h"

#include <SDL3/SDL_stdinc.h>

// A lamp with no range reaches until its light is this dim, which is black in 8 bits.
#define DIMMEST 0.001f

// Leaves room for an object's scale, within what the renderer takes.
#define MOST 1e7f

// Where a node is, for a fitting that looks along its -Z.
typedef struct Mount {
    int32_t joint;
    Vec3 position, forward, up;
} Mount;

static Mount find_mount(const Rigger *rigger, uint32_t node) {
    if (rigger->nodes) {
        return (Mount){(int32_t)rigger->nodes[node].joint, .forward = {0, 0, -1}, .up = {0, 1, 0}};
    }
    const Affine *to_model = &rigger->hierarchy->nodes[node].to_model;
    const Affine turn = affine_compose((Vec3){0}, quat_facing(affine_axis(to_model, 2), affine_axis(to_model, 1)),
                                       (Vec3){1, 1, -1});
    return (Mount){SAND_NO_JOINT, affine_apply(to_model, (Vec3){0}), affine_axis(&turn, 2), affine_axis(&turn, 1)};
}

// The node's name is the one that the artist sees.
static void copy_name(const json_t *node, const json_t *json, char name[SAND_FITTING_NAME_SIZE]) {
    const char *text = json_string_value(sand_field(sand_field(node, "name") ? node : json, "name"));
    SDL_utf8strlcpy(name, text ? text : "", SAND_FITTING_NAME_SIZE);
}

static sand_Status read_cone(const json_t *json, sand_Light *light) {
    const json_t *spot = NULL;
    float inner = 0.0f;
    float outer = radians(45.0f);
    TRY(sand_field_object(json, "spot", &spot));
    TRY(sand_field_float(spot, "innerConeAngle", &inner));
    TRY(sand_field_float(spot, "outerConeAngle", &outer));
    light->spot_angle = float_clamp(outer / radians(1.0f), 0.01f, 90.0f);
    light->spot_softness = float_clamp(1.0f - inner / radians(light->spot_angle), 0.0f, 1.0f);
    return SAND_OK;
}

static sand_Status read_light(const json_t *json, float scale, sand_Light *light) {
    static const char *const kinds[] = {"directional", "point", "spot"};
    const char *kind = "";
    float color[3] = {1, 1, 1};
    float range = 0.0f;
    TRY(sand_field_string(json, "type", &kind));
    TRY(sand_field_floats(json, "color", 3, color));
    TRY(sand_field_float(json, "intensity", &light->intensity));
    TRY(sand_field_float(json, "range", &range));
    light->kind = (sand_LightKind)sand_find_word(kind, kinds, SDL_arraysize(kinds));
    VALID(light->kind <= SAND_LIGHT_SPOT, "the type \"%.32s\" is unknown", kind);
    light->color = vec3_min(vec3_max((Vec3){color[0], color[1], color[2]}, (Vec3){0}), (Vec3){MOST, MOST, MOST});
    const float area = light->kind == SAND_LIGHT_DIRECTIONAL ? 1.0f : scale * scale;
    light->intensity = float_clamp(light->intensity * area, 0.0f, MOST);
    const float reach = sqrtf(light->intensity * vec3_largest(light->color) / DIMMEST);
    light->range = float_clamp(range > 0.0f ? range * scale : reach, 1e-3f, MOST);
    return light->kind == SAND_LIGHT_SPOT ? read_cone(json, light) : SAND_OK;
}

static sand_Status add_light(const Rigger *rigger, const json_t *lights, uint32_t node) {
    const json_t *node_json = rigger->hierarchy->nodes[node].json;
    const json_t *extension = NULL;
    uint32_t index;
    TRY(sand_gltf_extension(node_json, "KHR_lights_punctual", &extension));
    if (!extension) {
        return SAND_OK;
    }
    TRY(sand_field_required_whole(extension, "light", &index));
    const json_t *json = json_array_get(lights, index);
    VALID(json_is_object(json), "there is no light %u", index);
    const Mount mount = find_mount(rigger, node);
    sand_MeshLight item = {.joint = mount.joint, .light = sand_default_light()};
    item.light.position = mount.position;
    item.light.direction = mount.forward;
    copy_name(node_json, json, item.name);
    TRY_IN(read_light(json, rigger->document->importer->desc.scale, &item.light), "light %u", index);
    AT_MOST(rigger->model->lights.count + 1, SAND_MAX_FITTINGS, "lights");
    return ARRAY_PUSH(rigger->model->arena.memory, &rigger->model->lights, item);
}

// The picture decides the aspect ratio, so only vertical sizes are read. Those that no camera could have are
// mended, as they should not keep a model from loading.
static sand_Status read_camera(const json_t *json, float scale, sand_Camera *camera) {
    static const char *const kinds[] = {"perspective", "orthographic"};
    const char *kind = "";
    const json_t *lens = NULL;
    TRY(sand_field_string(json, "type", &kind));
    camera->projection = (sand_Projection)sand_find_word(kind, kinds, SDL_arraysize(kinds));
    VALID(camera->projection <= SAND_ORTHOGRAPHIC, "the type \"%.32s\" is unknown", kind);
    float angle = radians(camera->fov);
    float half_height = camera->height / 2;
    float far_plane = 0.0f;
    TRY(sand_field_object(json, kind, &lens));
    TRY(sand_field_float(lens, "yfov", &angle));
    TRY(sand_field_float(lens, "ymag", &half_height));
    TRY(sand_field_float(lens, "znear", &camera->near_plane));
    TRY(sand_field_float(lens, "zfar", &far_plane));
    camera->fov = float_clamp(angle / radians(1.0f), 0.01f, 179.0f);
    camera->height = float_clamp(2 * fabsf(half_height) * scale, 1e-6f, MOST);
    camera->near_plane = float_clamp(camera->near_plane * scale, 1e-6f, MOST / 2);
    camera->far_plane = far_plane * scale > camera->near_plane ? float_min(far_plane * scale, MOST) : MOST;
    return SAND_OK;
}

static sand_Status add_camera(const Rigger *rigger, uint32_t node) {
    const json_t *node_json = rigger->hierarchy->nodes[node].json;
    uint32_t index = ABSENT;
    TRY(sand_field_whole(node_json, "camera", &index));
    if (index == ABSENT) {
        return SAND_OK;
    }
    const json_t *json;
    TRY(sand_gltf_item(rigger->document, LIST_CAMERAS, index, &json));
    const Mount mount = find_mount(rigger, node);
    sand_MeshCamera item = {.joint = mount.joint, .camera = sand_default_camera()};
    item.camera.eye = mount.position;
    item.camera.target = vec3_add(mount.position, mount.forward);
    item.camera.up = mount.up;
    copy_name(node_json, json, item.name);
    TRY_IN(read_camera(json, rigger->document->importer->desc.scale, &item.camera), "camera %u", index);
    AT_MOST(rigger->model->cameras.count + 1, SAND_MAX_FITTINGS, "cameras");
    return ARRAY_PUSH(rigger->model->arena.memory, &rigger->model->cameras, item);
}

sand_Status sand_gltf_fittings(const Rigger *rigger) {
    const json_t *extension = NULL;
    const json_t *lights = NULL;
    TRY(sand_gltf_extension(rigger->document->root, "KHR_lights_punctual", &extension));
    TRY(sand_field_array(extension, "lights", &lights));
    for (uint32_t i = 0; i < rigger->hierarchy->node_count; i++) {
        if (rigger->hierarchy->nodes[i].in_scene) {
            TRY_IN(add_light(rigger, lights, i), "node %u", i);
            TRY_IN(add_camera(rigger, i), "node %u", i);
        }
    }
    return SAND_OK;
}
