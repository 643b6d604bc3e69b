// Poses under the rest of the picture: bars, rings, silhouettes, damage and the near plane.
#include "animation/kit.h"

static const Vec4 IDENTITY_ROWS[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
static const float AT_START[] = {0};

// He is stored lean, but is swollen at rest.
static sand_Object swollen_spearman(Rig *rig) {
    static const float weights[] = {1};
    Spearman *man = describe_spearman((sand_Material){0});
    man->desc.skeleton.morph_weights = weights;
    return object_at(rig_mesh(rig, man->desc), (Vec3){0}, (Vec3){1, 1, 1});
}

static void a_bar_goes_by_the_outline_at_rest(Rig *rig) {
    set_scene(rig);
    sand_Object objects[] = {swollen_spearman(rig), statue(rig, (Posture){.swell = 1}, (sand_Material){0})};
    for (int i = 0; i < 2; i++) {
        objects[i].kind = SAND_KIND_BUILDING;
        objects[i].health = 0.5f;
    }
    assert_same_pose(draw_object(rig, objects[0]), draw_object(rig, objects[1]));
    assert_int_equal(sand_stats(rig->renderer).sprites, 1);
}

// All of it follows the last bone that a mesh can have.
static void make_mesh_of_many_bones(Rig *rig) {
    sand_Joint *joints = POOL_ARRAY(sand_Joint, SAND_MAX_BONES);
    for (int i = 0; i < SAND_MAX_BONES; i++) {
        joints[i] = sand_default_joint();
    }
    sand_MeshPart part = shape_part(shape_grid(16, 16), (sand_Material){0});
    sand_Influence *influences = POOL_ARRAY(sand_Influence, part.vertex_count);
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        influences[i] = (sand_Influence){{SAND_MAX_BONES - 1, (uint16_t)(i % SAND_MAX_BONES)}, {2, 1}};
    }
    part.influences = influences;
    const sand_SkeletonDesc skeleton = {.joints = joints, .joint_count = SAND_MAX_BONES, .morph_count = 1};
    rig_mesh(rig, (sand_MeshDesc){.parts = &part, .part_count = 1, .skeleton = skeleton});
}

// The first triangle of all has bones that the first instance's palette lacks. Were an idle lane to pair them, the
// address sanitiser would stop this.
static void silhouettes_and_rings_keep_to_their_own_palettes(Rig *rig) {
    static const uint64_t chosen = 1;
    make_mesh_of_many_bones(rig);
    const sand_Object units[] = {swollen_spearman(rig), statue(rig, (Posture){.swell = 1}, (sand_Material){0})};
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    sand_Object objects[] = {units[0], object_at(box, (Vec3){1, 2, 4}, (Vec3){0.6f, 3, 0.2f})};
    objects[1].id = chosen + 1;
    objects[1].kind = SAND_KIND_BUILDING;
    rig->frame.overlay.selected = &chosen;
    rig->frame.overlay.selected_count = 1;
    rig->frame.overlay.icons.enabled = false;
    rig_look(rig, (Vec3){4, 7, 12}, (Vec3){0});
    Image images[2];
    for (uint32_t i = 0; i < 2; i++) {
        objects[0] = units[i];
        objects[0].id = chosen;
        objects[0].kind = SAND_KIND_UNIT;
        objects[0].player = 0;
        objects[0].receives_shadow = objects[1].receives_shadow = false;
        rig_submit(rig, objects, 2);
        images[i] = rig_render(rig);
        assert_int_equal(sand_stats(rig->renderer).poses, 1 - i);
        assert_int_equal(sand_stats(rig->renderer).sprites, 1);
    }
    assert_same_pose(images[0], images[1]);
}

static void soot_moves_with_the_part_that_it_is_on(Rig *rig) {
    set_scene(rig);
    Spearman *man = describe_spearman((sand_Material){0});
    man->tracks[THRUST].target = BODY;
    sand_Object object = object_at(rig_mesh(rig, man->desc), (Vec3){0}, (Vec3){1, 1, 1});
    object.kind = SAND_KIND_GROUND; // Which has no dents.
    object.damage = 0.5f;
    const Image moved_by_a_clip = draw_object(rig, playing(object, THRUST, 0.1f));
    object.position = (Vec3){0, 1.2f, 1};
    assert_same_pose(moved_by_a_clip, draw_object(rig, object));
}

static void a_mesh_that_is_scaled_to_nothing_at_rest_shows_only_in_its_clip(Rig *rig) {
    static const float full_size[] = {1, 1, 1};
    set_scene(rig);
    const Image empty = rig_render(rig);
    const sand_Joint joint = {.parent = SAND_NO_JOINT, .rotation.w = 1, .inverse_bind = IDENTITY_ROWS};
    const sand_Track track = {0, SAND_PROPERTY_SCALE, SAND_KEYS_STEP, 1, AT_START, full_size};
    const sand_MeshPart part = shape_part(shape_box(), (sand_Material){0});
    const sand_MeshDesc desc = {.parts = &part,
                                .part_count = 1,
                                .skeleton = {&joint, 1, 0, NULL, &(sand_ClipDesc){NULL, &track, 1}, 1, NULL, 0}};
    const sand_Object object = object_at(rig_mesh(rig, desc), (Vec3){0}, (Vec3){1, 1, 1});
    assert_same_pose(draw_object(rig, object), empty);
    assert_images_differ(draw_object(rig, playing(object, 0, 0)), empty);
}

// A clip pulls the halves of a fine sheet 20 m apart, along Z.
static sand_Object torn_sheet(Rig *rig) {
    static const float places[2][3] = {{0, 0, -10}, {0, 0, 10}};
    sand_MeshPart part = shape_part(shape_grid(32, 32), (sand_Material){0});
    sand_Influence *influences = POOL_ARRAY(sand_Influence, part.vertex_count);
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        influences[i] = (sand_Influence){{part.positions[i].z > 0}, {1}};
    }
    part.influences = influences;
    const sand_Joint joints[] = {sand_default_joint(), sand_default_joint()};
    const sand_Track tracks[] = {{0, SAND_PROPERTY_POSITION, SAND_KEYS_STEP, 1, AT_START, places[0]},
                                 {1, SAND_PROPERTY_POSITION, SAND_KEYS_STEP, 1, AT_START, places[1]}};
    const sand_MeshDesc desc = {.parts = &part,
                                .part_count = 1,
                                .lod_mode = SAND_LOD_NONE,
                                .skeleton = {joints, 2, 0, NULL, &(sand_ClipDesc){NULL, tracks, 2}, 1, NULL, 0}};
    return playing(object_at(rig_mesh(rig, desc), (Vec3){0}, (Vec3){1, 1, 1}), 0, 0);
}

// There are enough triangles for the GPU's compute rasteriser, which does not clip.
static void a_triangle_stretched_to_behind_the_eye_is_clipped(Rig *rig) {
    Rig *rigs[] = {rig_open(SAND_BACKEND_CPU), rig};
    Image images[2];
    for (int i = 0; i < 2; i++) {
        rig_look(rigs[i], (Vec3){0, 3, 8}, (Vec3){0, 3, 0});
        rigs[i]->frame.camera.near_plane = 12;
        images[i] = draw_object(rigs[i], torn_sheet(rigs[i]));
    }
    assert_same_pose(images[1], images[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_bar_goes_by_the_outline_at_rest),
        ON_BOTH(silhouettes_and_rings_keep_to_their_own_palettes),
        ON_BOTH(soot_moves_with_the_part_that_it_is_on),
        ON_BOTH(a_mesh_that_is_scaled_to_nothing_at_rest_shows_only_in_its_clip),
        ON_GPU(a_triangle_stretched_to_behind_the_eye_is_clipped),
    };
    return RUN_RIG_TESTS(tests);
}
