// A frame shows the world as it is, whatever the order or the path by which it came to be so.
#include "support/worlds.h"

// Pairs of units share a place, so that the order of drawing would show.
static void the_order_of_objects_and_lights_never_matters(Rig *rig) {
    const RandomWorld world = world_build(rig, world_recipe(1));
    for (uint32_t i = 0; i + 1 < world.unit_count; i += 2) {
        const sand_Object twin = world.units[i + 1];
        world.units[i + 1] = world.units[i];
        world.units[i + 1].id = ~twin.id;
        world.units[i + 1].tint = twin.tint;
    }
    rig_submit(rig, world.units, world.unit_count);
    const Image expected = rig_render(rig);
    Random random = random_seeded(1);
    for (int round = 0; round < 3; round++) {
        random_shuffle(&random, world.units, world.unit_count, sizeof *world.units);
        random_shuffle(&random, world.lights, world.light_count, sizeof *world.lights);
        rig_submit(rig, world.units, world.unit_count);
        rig_set_lights(rig, world.lights, world.light_count);
        assert_images_equal(rig_render(rig), expected);
    }
}

static void other_sizes_and_qualities_leave_no_trace(Rig *rig) {
    world_build(rig, world_recipe(2));
    sand_Quality usual = rig_default_quality();
    usual.lod_hysteresis = 0;
    rig_set_quality(rig, usual);
    const Image expected = rig_render(rig);
    Random random = random_seeded(2);
    for (uint32_t round = 0; round < 8; round++) {
        name_case("round %u", round);
        Rig other = *rig;
        sand_Quality quality = sand_preset_quality((sand_Preset)(round % 3));
        quality.shadow_cascades = round % 5;
        quality.shadow_size = 128 * (1 + random_below(&random, 6));
        other.width = 1 + random_below(&random, 300);
        other.height = 1 + random_below(&random, 200);
        other.frame.camera.eye = random_vec3(&random, 1, 30);
        rig_set_quality(rig, quality);
        rig_render(&other);
        rig_set_quality(rig, usual);
        assert_images_equal(rig_render(rig), expected);
    }
}

static void scenery_is_added_moved_and_removed(Rig *rig) {
    const sand_Mesh mesh = rig_shape(rig, shape_box(), sand_default_material());
    rig_add(rig, object_at(mesh, (Vec3){0, -1, 0}, (Vec3){20, 1, 20}));
    const Image bare = rig_render(rig);
    const sand_Object box = object_at(mesh, (Vec3){3, 2, 0}, (Vec3){2, 2, 2});
    rig_submit(rig, &box, 1);
    const Image as_unit = rig_render(rig);
    rig_submit(rig, NULL, 0);

    const sand_Scenery scenery = rig_add(rig, object_at(mesh, (Vec3){-5, 2, 0}, (Vec3){2, 2, 2}));
    assert_images_differ(rig_render(rig), bare);
    assert_ok(sand_update_scenery(rig->renderer, scenery, &box));
    assert_images_equal(rig_render(rig), as_unit);
    assert_ok(sand_remove_scenery(rig->renderer, scenery));
    assert_images_equal(rig_render(rig), bare);
}

// The new mesh takes the old one's slot.
static void objects_of_a_destroyed_mesh_vanish(Rig *rig) {
    const Image empty = rig_render(rig);
    const sand_Object box =
        object_at(rig_shape(rig, shape_box(), sand_default_material()), (Vec3){0}, (Vec3){4, 4, 4});
    rig_add(rig, box);
    rig_submit(rig, &box, 1);
    assert_images_differ(rig_render(rig), empty);
    assert_ok(sand_destroy_mesh(rig->renderer, box.mesh));
    rig_shape(rig, shape_sphere(8, 8), sand_default_material());
    assert_images_equal(rig_render(rig), empty);
}

static void a_mesh_keeps_its_destroyed_material_and_texture(Rig *rig) {
    Random random = random_seeded(1);
    sand_MaterialDesc desc = sand_default_material();
    desc.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, texture_noise(&random, 4, 4));
    const sand_MeshPart part = shape_part(shape_box(), rig_material(rig, desc));
    rig_add(rig, object_at(rig_parts(rig, &part, 1), (Vec3){0}, (Vec3){8, 8, 8}));
    const Image expected = rig_render(rig);
    assert_ok(sand_destroy_texture(rig->renderer, desc.maps[SAND_MAP_BASE_COLOR].texture));
    assert_ok(sand_destroy_material(rig->renderer, part.material));
    desc.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, texture_noise(&random, 4, 4));
    rig_shape(rig, shape_box(), desc);
    assert_images_equal(rig_render(rig), expected);
}

typedef struct Prop {
    uint32_t seed;
    sand_Mesh mesh;
} Prop;

// Only the mesh's handle is kept, so destroying it frees the rest.
static sand_Mesh make_prop(Rig *rig, uint32_t seed) {
    Random random = random_seeded(seed);
    sand_MaterialDesc desc = sand_default_material();
    desc.alpha_mode = (sand_AlphaMode)random_below(&random, 3);
    desc.base_color = vec4_from(random_vec3(&random, 0.3f, 1), 0.8f);
    const sand_Texture texture = rig_texture(rig, texture_noise(&random, 2u << seed % 3, 4));
    desc.maps[SAND_MAP_BASE_COLOR].texture = seed % 4 ? texture : (sand_Texture){0};
    const sand_MeshPart part = shape_part(shape_sphere(4 + random_below(&random, 30), 6), rig_material(rig, desc));
    const sand_Mesh mesh = rig_parts(rig, &part, 1);
    assert_ok(sand_destroy_texture(rig->renderer, texture));
    assert_ok(sand_destroy_material(rig->renderer, part.material));
    return mesh;
}

enum { PROPS = 8 };

static Image draw_props(Rig *rig, const Prop props[PROPS]) {
    sand_Object objects[PROPS];
    for (uint32_t i = 0; i < PROPS; i++) {
        objects[i] =
            object_at(props[i].mesh, (Vec3){9 * (float)(i % 4) - 13, 0, i < 4 ? -7.0f : 7.0f}, (Vec3){4, 4, 4});
        objects[i].id = i;
    }
    rig_submit(rig, objects, PROPS);
    return rig_render(rig);
}

static void replacing_assets_equals_starting_afresh(Rig *rig) {
    Random random = random_seeded(1);
    Prop props[PROPS];
    uint32_t seed = 0;
    for (; seed < PROPS; seed++) {
        props[seed] = (Prop){seed, make_prop(rig, seed)};
    }
    for (int round = 0; round < 12; round++) {
        name_case("round %d", round);
        for (uint32_t changes = 1 + random_below(&random, 4); changes > 0; changes--, seed++) {
            Prop *prop = &props[random_below(&random, PROPS)];
            assert_ok(sand_destroy_mesh(rig->renderer, prop->mesh));
            *prop = (Prop){seed, make_prop(rig, seed)};
        }
        Rig *fresh = rig_open(SAND_BACKEND_CPU);
        Prop copies[PROPS];
        for (uint32_t i = 0; i < PROPS; i++) {
            copies[i].mesh = make_prop(fresh, props[i].seed);
        }
        const Image actual = draw_props(rig, props);
        const Image expected = draw_props(fresh, copies);
        if (rig_backend(rig) == SAND_BACKEND_CPU) {
            assert_images_equal(actual, expected);
        }
        assert_images_agree(actual, expected, MODEL_PSNR);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(the_order_of_objects_and_lights_never_matters),
        ON_BOTH(other_sizes_and_qualities_leave_no_trace),
        ON_BOTH(scenery_is_added_moved_and_removed),
        ON_BOTH(objects_of_a_destroyed_mesh_vanish),
        ON_BOTH(a_mesh_keeps_its_destroyed_material_and_texture),
        ON_BOTH(replacing_assets_equals_starting_afresh),
    };
    return RUN_RIG_TESTS(tests);
}
