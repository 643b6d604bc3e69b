#include "api/renderer.h"
#include "assets/ownership.h"
#include "base/rotation.h"

#include <sandtable/fittings.h>

static sand_Status find_skeleton(const sand_Renderer *renderer, sand_Mesh mesh, const Skeleton **skeleton) {
    TRY(CHECK_HANDLE(&renderer->assets.mesh_handles, "mesh", mesh));
    *skeleton = &renderer->assets.meshes.items[mesh.index].skeleton;
    return SAND_OK;
}

sand_Status sand_find_clip(const sand_Renderer *renderer, sand_Mesh mesh, const char *name, int32_t *clip) {
    REQUIRE_POINTERS(renderer && name && clip);
    const Skeleton *skeleton = NULL;
    TRY(find_skeleton(renderer, mesh, &skeleton));
    *clip = sand_skeleton_find_clip(skeleton, name);
    REQUIRE(*clip != SAND_NO_CLIP, "the mesh has no clip \"%.200s\"", name);
    return SAND_OK;
}

sand_Status sand_find_joint(const sand_Renderer *renderer, sand_Mesh mesh, const char *name, int32_t *joint) {
    REQUIRE_POINTERS(renderer && name && joint);
    const Skeleton *skeleton = NULL;
    TRY(find_skeleton(renderer, mesh, &skeleton));
    *joint = sand_skeleton_find_joint(skeleton, name);
    REQUIRE(*joint != SAND_NO_JOINT, "the mesh has no joint \"%.200s\"", name);
    return SAND_OK;
}

sand_Status sand_clip_info(const sand_Renderer *renderer, sand_Mesh mesh, int32_t clip, sand_ClipInfo *info) {
    REQUIRE_POINTERS(renderer && info);
    const Skeleton *skeleton = NULL;
    TRY(find_skeleton(renderer, mesh, &skeleton));
    REQUIRE(clip >= 0 && (size_t)clip + 1 < skeleton->clips.count, "the mesh has no clip %d", clip);
    const Clip *item = &skeleton->clips.items[clip + 1];
    *info = (sand_ClipInfo){&skeleton->names.items[item->name], item->duration};
    return SAND_OK;
}

sand_Status sand_joint_info(const sand_Renderer *renderer, sand_Mesh mesh, int32_t joint, sand_JointInfo *info) {
    REQUIRE_POINTERS(renderer && info);
    const Skeleton *skeleton = NULL;
    TRY(find_skeleton(renderer, mesh, &skeleton));
    REQUIRE(joint >= 0 && (size_t)joint < skeleton->joints.count, "the mesh has no joint %d", joint);
    const Joint *item = &skeleton->joints.items[joint];
    *info = (sand_JointInfo){&skeleton->names.items[item->name], item->parent};
    return SAND_OK;
}

static sand_Status find_mesh(const sand_Renderer *renderer, const sand_Object *object, const char *asker,
                             const Mesh **mesh) {
    const Fault fault = sand_object_check(&renderer->assets, object, SAND_MAX_PLAYERS);
    if (fault.status != SAND_OK) {
        return FAIL(fault.status, "%s: the object: %s", asker, fault.cause);
    }
    *mesh = &renderer->assets.meshes.items[object->mesh.index];
    return SAND_OK;
}

// SAND_NO_JOINT stands for the mesh itself.
static sand_Status place_joint(const sand_Renderer *renderer, const sand_Object *object, int32_t joint,
                               Affine *to_world) {
    const Skeleton *skeleton = &renderer->assets.meshes.items[object->mesh.index].skeleton;
    REQUIRE(joint >= SAND_NO_JOINT && joint < (int32_t)skeleton->joints.count, "the mesh has no joint %d", joint);
    const Object packed = sand_object_pack(&renderer->assets, object);
    const Vec3 worn = sand_condition_scale(sand_wear_between(packed.wear, packed.wear, 0.0f));
    *to_world = affine_compose(packed.position, packed.rotation, vec3_mul(packed.scale, worn));
    if (joint != SAND_NO_JOINT) {
        Affine to_mesh[SAND_MAX_JOINTS];
        sand_pose_joints(skeleton, &packed.motion, true, to_mesh);
        *to_world = affine_multiply(to_world, &to_mesh[joint]);
    }
    return SAND_OK;
}

sand_Status sand_attachment(const sand_Renderer *renderer, const sand_Object *object, int32_t joint,
                            sand_Attachment *attachment) {
    REQUIRE_POINTERS(renderer && object && attachment);
    const Mesh *mesh;
    Affine to_world;
    TRY(find_mesh(renderer, object, "attachment", &mesh));
    REQUIRE(joint >= 0 && (size_t)joint < mesh->skeleton.joints.count, "attachment: the mesh has no joint %d",
            joint);
    TRY(place_joint(renderer, object, joint, &to_world));
    attachment->position = affine_apply(&to_world, (Vec3){0});
    for (int i = 0; i < 3; i++) {
        attachment->axes[i] = affine_axis(&to_world, i);
    }
    attachment->rotation = quat_facing(attachment->axes[2], attachment->axes[1]);
    return SAND_OK;
}

// What is scaled to nothing still has a direction, and some size, so that the result can always be used.
static Vec3 turned(const Affine *to_world, Vec3 direction) {
    const Vec3 result = affine_vector(to_world, direction);
    return isnormal(vec3_dot(result, result)) ? vec3_normalize(result) : direction;
}

static float size_of(const sand_Object *object) {
    return float_max(vec3_largest(vec3_abs(object->scale)), 1e-6f);
}

sand_Status sand_object_light(const sand_Renderer *renderer, const sand_Object *object, uint32_t index,
                              sand_MeshLight *light) {
    REQUIRE_POINTERS(renderer && object && light);
    const Mesh *mesh;
    Affine to_world;
    TRY(find_mesh(renderer, object, "light", &mesh));
    REQUIRE(index < mesh->lights.count, "the mesh has no light %u", index);
    TRY(place_joint(renderer, object, mesh->lights.items[index].joint, &to_world));
    *light = mesh->lights.items[index];
    light->name[sizeof light->name - 1] = '\0';
    sand_Light *placed = &light->light;
    const float size = placed->kind == SAND_LIGHT_DIRECTIONAL ? 1.0f : size_of(object);
    placed->position = affine_apply(&to_world, placed->position);
    placed->direction = turned(&to_world, placed->direction);
    placed->range *= size;
    placed->intensity *= size * size;
    return SAND_OK;
}

sand_Status sand_object_camera(const sand_Renderer *renderer, const sand_Object *object, uint32_t index,
                               sand_MeshCamera *camera) {
    REQUIRE_POINTERS(renderer && object && camera);
    const Mesh *mesh;
    Affine to_world;
    TRY(find_mesh(renderer, object, "camera", &mesh));
    REQUIRE(index < mesh->cameras.count, "the mesh has no camera %u", index);
    TRY(place_joint(renderer, object, mesh->cameras.items[index].joint, &to_world));
    *camera = mesh->cameras.items[index];
    camera->name[sizeof camera->name - 1] = '\0';
    sand_Camera *placed = &camera->camera;
    const float size = size_of(object);
    const Vec3 ahead = vec3_sub(placed->target, placed->eye);
    placed->eye = affine_apply(&to_world, placed->eye);
    placed->target = vec3_add_scaled(placed->eye, turned(&to_world, ahead), vec3_length(ahead) * size);
    placed->up = turned(&to_world, placed->up);
    placed->height *= size;
    placed->near_plane *= size;
    placed->far_plane *= size;
    return SAND_OK;
}
