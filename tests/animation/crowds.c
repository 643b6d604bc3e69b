// Many poses at once: they stay instanced, share palettes, and are the same on both back ends.
#include "animation/kit.h"

static sand_Object *crowd(Rig *rig, uint32_t count) {
    Random random = random_seeded(5);
    const sand_Object kinds[] = {spearman(rig, (sand_Material){0}), statue(rig, (Posture){0}, (sand_Material){0})};
    sand_Object *objects = POOL_ARRAY(sand_Object, count);
    for (uint32_t i = 0; i < count; i++) {
        objects[i] = kinds[i % 5 == 4];
        objects[i].id = i;
        objects[i].player = (int32_t)(i % 2);
        objects[i].position = random_in_box(&random, (Vec3){-29, 0, -29}, (Vec3){29, 0, 29});
        objects[i].scale.x = i % 7 == 0 ? -1.0f : 1.0f;
        if (i % 5 != 4) {
            objects[i] = playing(objects[i], (int32_t)(i % 3), random_float(&random, 0, 2));
        }
    }
    rig_look(rig, (Vec3){0, 60, 40}, (Vec3){0});
    rig_submit(rig, objects, count);
    return objects;
}

// There are enough triangles for the GPU's compute rasteriser.
static void crowds_agree_and_stay_instanced(Rig *rig) {
    Rig *rigs[] = {rig_open(SAND_BACKEND_CPU), rig};
    Image images[2];
    for (int i = 0; i < 2; i++) {
        set_scene(rigs[i]);
        crowd(rigs[i], 600);
        rigs[i]->width = 320;
        rigs[i]->height = 200;
        images[i] = rig_render(rigs[i]);
    }
    assert_images_agree(images[1], images[0], BATTLE_PSNR);
    const sand_Stats stats = sand_stats(rig->renderer);
    assert_uint_in_range(stats.poses, 400, 480);
    assert_uint_in_range(stats.batches, 1, 5 * 5); // Two meshes, mirrored and not, and the floor, in five views.
}

static void a_marching_crowd_shares_poses_and_allocates_nothing(Rig *rig) {
    enum { COUNT = 3000 };
    sand_Object *objects = crowd(rig, COUNT);
    rig->width = rig->height = 300;
    uint64_t allocations = 0;
    for (int frame = 0; frame < 6; frame++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            objects[i].animation.playing.time += 0.021f;
        }
        rig_submit(rig, objects, COUNT);
        rig_render(rig);
        allocations = frame < 2 ? sand_stats(rig->renderer).allocations : allocations;
        assert_int_equal(sand_stats(rig->renderer).allocations, allocations);
        assert_uint_in_range(sand_stats(rig->renderer).poses, 4 * 15, 4 * (15 + 30)); // The clips last 4 seconds.
    }
}

// The CPU back end has room for about 900,000 posed triangles. Those out of sight below the floor use it up.
static void poses_past_the_budget_look_the_same(Rig *rig) {
    enum { COUNT = 130 };
    set_scene(rig);
    Spearman *man = describe_spearman((sand_Material){0});
    man->parts[1] = shape_part(shape_sphere(64, 64), (sand_Material){0});
    man->parts[1].joint = ARM;
    const sand_Mesh mesh = rig_mesh(rig, man->desc);
    sand_Object *objects = POOL_ARRAY(sand_Object, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        objects[i] =
            playing(object_at(mesh, (Vec3){0, -1, 0}, (Vec3){0.1f, 0.1f, 0.1f}), THRUST, 0.002f * (float)i);
        objects[i].id = i;
    }
    objects[COUNT - 1].position = (Vec3){0, 1, 0};
    objects[COUNT - 1].scale = (Vec3){1, 1, 1};
    const Image alone = draw_object(rig, objects[COUNT - 1]);
    rig_submit(rig, objects, COUNT);
    assert_images_equal(rig_render(rig), alone);
    assert_int_equal(sand_stats(rig->renderer).poses, COUNT);
}

static void a_mesh_at_rest_needs_no_pose(Rig *rig) {
    Spearman *man = describe_spearman((sand_Material){0});
    man->desc.skeleton.control_count = 0;
    set_scene(rig);
    const Image actual = draw_object(rig, object_at(rig_mesh(rig, man->desc), (Vec3){0}, (Vec3){1, 1, 1}));
    assert_int_equal(sand_stats(rig->renderer).poses, 0);
    assert_same_pose(actual, draw_object(rig, statue(rig, (Posture){0}, (sand_Material){0})));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_GPU(crowds_agree_and_stay_instanced),
        ON_BOTH(a_marching_crowd_shares_poses_and_allocates_nothing),
        ON_CPU(poses_past_the_budget_look_the_same),
        ON_BOTH(a_mesh_at_rest_needs_no_pose),
    };
    return RUN_RIG_TESTS(tests);
}
