#include "api/renderer.h"
#include "assets/ownership.h"
#include "base/rotation.h"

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

sand_Status sand_attachment(const sand_Renderer *renderer, const sand_Object *object, int32_t joint,
                            sand_Attachment *attachment) {
    REQUIRE_POINTERS(renderer && object && attachment);
    const Fault fault = sand_object_check(&renderer->assets, object, SAND_MAX_PLAYERS);
    if (fault.status != SAND_OK) {
        return FAIL(fault.status, "attachment: the object: %s", fault.cause);
    }
    const Skeleton *skeleton = &renderer->assets.meshes.items[object->mesh.index].skeleton;
    REQUIRE(joint >= 0 && (size_t)joint < skeleton->joints.count, "attachment: the mesh has no joint %d", joint);

    const Object packed = sand_object_pack(&renderer->assets, object);
    Affine to_mesh[SAND_MAX_JOINTS];
    sand_pose_joints(skeleton, &packed.motion, true, to_mesh);
    const Vec3 worn = sand_condition_scale(sand_wear_between(packed.wear, packed.wear, 0.0f));
    const Affine stance = affine_compose(packed.position, packed.rotation, vec3_mul(packed.scale, worn));
    const Affine to_world = affine_multiply(&stance, &to_mesh[joint]);
    attachment->position = affine_apply(&to_world, (Vec3){0});
    for (int i = 0; i < 3; i++) {
        attachment->axes[i] = affine_axis(&to_world, i);
    }
    attachment->rotation = quat_facing(attachment->axes[2], attachment->axes[1]);
    return SAND_OK;
}
