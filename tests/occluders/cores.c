// The boxes that are found inside meshes, against what is known of their shapes.
#include "occluders/kit.h"

static sand_MeshInfo info_of(Rig *rig, sand_Mesh mesh) {
    sand_MeshInfo info;
    assert_ok(sand_mesh_info(rig->renderer, mesh, &info));
    return info;
}

static float volume(sand_Box box) {
    const Vec3 size = vec3_sub(box.max, box.min);
    return size.x * size.y * size.z;
}

static sand_Box core_of(Rig *rig, Shape shape, sand_MaterialDesc material) {
    return info_of(rig, rig_shape(rig, shape, material)).occluders[0];
}

static float farthest_corner(sand_Box box) {
    return vec3_length(vec3_max(vec3_abs(box.min), vec3_abs(box.max)));
}

static void a_box_is_nearly_filled_even_with_a_face_missing(Rig *rig) {
    const Shape shapes[] = {shape_box(), shape_box_without((Vec3){0, -1, 0}), shape_box_without((Vec3){0, 1, 0}),
                            shape_box_without((Vec3){1, 0, 0})};
    for (size_t i = 0; i < SDL_arraysize(shapes); i++) {
        const sand_Box core = core_of(rig, shapes[i], sand_default_material());
        assert_true(volume(core) > 7.8f);
        assert_true(vec3_largest(vec3_max(vec3_abs(core.min), vec3_abs(core.max))) < 1);
    }
}

// The largest box in a ball is a cube of volume 1.54.
static void every_level_of_a_ball_has_a_box_inside_it(Rig *rig) {
    const sand_MeshPart part = shape_part(shape_sphere(32, 16), (sand_Material){0});
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.impostor = SAND_IMPOSTOR_NEVER;
    const sand_MeshInfo info = info_of(rig, rig_mesh(rig, desc));
    assert_true(info.level_count > 2);
    for (uint32_t level = 0; level < 3; level++) {
        assert_true(volume(info.occluders[level]) > 1);
        assert_true(farthest_corner(info.occluders[level]) < (level == 0 ? 1 : 1.05f));
    }
}

static void an_arch_keeps_its_opening(Rig *rig) {
    const sand_Box core = info_of(rig, make_arch(rig)).occluders[0];
    assert_true(volume(core) > 1.9f);
    assert_true(core.min.y > 0.5f);
}

static void what_has_no_opaque_inside_has_none(Rig *rig) {
    assert_true(volume(core_of(rig, shape_grid(4, 4), sand_default_material())) == 0);
    for (sand_AlphaMode mode = SAND_ALPHA_MASK; mode <= SAND_ALPHA_ADD; mode++) {
        assert_true(volume(core_of(rig, shape_box(), unlit_material((Vec4){1, 1, 1, 1}, mode))) == 0);
    }
    const Shape inside_out = shape_box();
    for (uint32_t i = 0; i < inside_out.vertex_count; i++) {
        inside_out.positions[i].x *= -1;
    }
    assert_true(volume(core_of(rig, inside_out, sand_default_material())) == 0);
}

static void a_host_may_vouch_for_a_box(Rig *rig) {
    const sand_MeshPart part = shape_part(shape_box_without((Vec3){0, 1, 0}), (sand_Material){0});
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.occluder = (sand_Box){{-0.5f, -5, -0.5f}, {0.5f, 0, 0.5f}};
    assert_true(volume(info_of(rig, rig_mesh(rig, desc)).occluders[0]) == 1);
    desc.occluder.max.x = NAN;
    assert_fails(sand_create_mesh(rig->renderer, &desc, &(sand_Mesh){0}), SAND_ERROR_INVALID_ARGUMENT, "occluder");
}

int test_cores(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_box_is_nearly_filled_even_with_a_face_missing),
        ON_CPU(every_level_of_a_ball_has_a_box_inside_it),
        ON_CPU(an_arch_keeps_its_opening),
        ON_CPU(what_has_no_opaque_inside_has_none),
        ON_CPU(a_host_may_vouch_for_a_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
