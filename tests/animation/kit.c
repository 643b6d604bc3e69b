#include "animation/kit.h"

#define BODY_SIZE ((Vec3){0.5f, 0.5f, 0.5f})
#define ARM_HEIGHT 1.2f

static Shape body(float swell) {
    const sand_Object place =
        object_at((sand_Mesh){0}, (Vec3){0, 0.5f * (1 + swell), 0}, vec3_mul(BODY_SIZE, (Vec3){1, 1 + swell, 1}));
    return shape_placed(shape_box(), &place);
}

static Shape spear(Posture posture) {
    const sand_Object along =
        object_at((sand_Mesh){0}, (Vec3){0, 0, 0.5f * SPEAR_LENGTH}, (Vec3){0.2f, 0.15f, 0.5f * SPEAR_LENGTH});
    sand_Object arm =
        object_at((sand_Mesh){0}, (Vec3){0, ARM_HEIGHT + posture.lift, posture.thrust}, (Vec3){1, 1, 1});
    arm.rotation = sand_yaw(posture.degrees);
    return shape_placed(shape_placed(shape_box(), &along), &arm);
}

static void describe_skeleton(Spearman *man) {
    static const float times[] = {0, 1, 2};
    static const float swing[] = {0, 0, 0, 1, 0, 0.70710678f, 0, 0.70710678f, 0, 1, 0, 0};
    static const float thrust[] = {0, ARM_HEIGHT, 0, 0, ARM_HEIGHT, 10};
    static const char *const joint_names[] = {"body", "arm", "tip"};
    static const char *const clip_names[] = {"Rig|swing", "thrust", "swell"};
    for (int32_t i = 0; i < 3; i++) {
        man->joints[i] = sand_default_joint();
        man->joints[i].name = joint_names[i];
        man->joints[i].parent = i - 1;
        man->clips[i] = (sand_ClipDesc){clip_names[i], &man->tracks[i], 1};
    }
    man->joints[ARM].position.y = ARM_HEIGHT;
    man->joints[TIP].position.z = SPEAR_LENGTH;
    man->tracks[SWING] = (sand_Track){ARM, SAND_PROPERTY_ROTATION, SAND_KEYS_LINEAR, 3, times, swing};
    man->tracks[THRUST] = (sand_Track){ARM, SAND_PROPERTY_POSITION, SAND_KEYS_LINEAR, 2, times, thrust};
    man->tracks[SWELL] = (sand_Track){0, SAND_PROPERTY_WEIGHT, SAND_KEYS_LINEAR, 2, times, times};
    man->controls[AIM] = (sand_Control){"arm", {0, 1, 0}, false};
    man->controls[LIFT] = (sand_Control){"arm", {0, 2, 0}, true};
    man->desc.skeleton = (sand_SkeletonDesc){man->joints, 3, 1, NULL, man->clips, 3, man->controls, 2};
}

Spearman *describe_spearman(sand_Material material) {
    Spearman *man = POOL_ARRAY(Spearman, 1);
    const Shape swollen = body(1);
    man->parts[0] = shape_part(body(0), material);
    for (uint32_t i = 0; i < swollen.vertex_count; i++) {
        swollen.positions[i] = vec3_sub(swollen.positions[i], man->parts[0].positions[i]);
    }
    man->target.positions = swollen.positions;
    man->parts[0].targets = &man->target;
    man->parts[0].target_count = 1;
    man->parts[1] = shape_part(spear((Posture){0}), material);
    man->parts[1].joint = ARM;
    man->desc = sand_default_mesh();
    man->desc.parts = man->parts;
    man->desc.part_count = 2;
    man->desc.lod_mode = SAND_LOD_NONE;
    describe_skeleton(man);
    return man;
}

sand_Object spearman(Rig *rig, sand_Material material) {
    return object_at(rig_mesh(rig, describe_spearman(material)->desc), (Vec3){0}, (Vec3){1, 1, 1});
}

sand_Object statue(Rig *rig, Posture posture, sand_Material material) {
    const sand_MeshPart parts[] = {shape_part(body(posture.swell), material), shape_part(spear(posture), material)};
    return object_at(rig_parts(rig, parts, 2), (Vec3){0}, (Vec3){1, 1, 1});
}

Image draw_object(Rig *rig, sand_Object object) {
    rig_submit(rig, &object, 1);
    return rig_render(rig);
}

void set_scene(Rig *rig) {
    sand_Quality quality = rig_default_quality();
    quality.smooth_size = 0;
    rig_set_quality(rig, quality);
    rig_look(rig, (Vec3){4, 9, 8}, (Vec3){0});
    // It is taller than any pose, so that all fit the same cascades.
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    rig_add(rig, object_at(box, (Vec3){40, 0, 0}, (Vec3){1, 30, 1}));
    rig_add(rig, object_at(box, (Vec3){0, -1.01f, 0}, (Vec3){30, 1, 30}));
}
