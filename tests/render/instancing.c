// Culling and instancing must not change the picture: many objects equal one mesh that has them all baked in,
// which is culled only as a whole.
#include "support/rig.h"

// The objects receive no shadow unless asked, so that both ways of drawing them fit the same cascades.
static void check_against_baked(Rig *rig, Shape shape, sand_MaterialDesc desc, sand_Object *objects, uint32_t count,
                                void (*compare)(Image instanced, Image baked)) {
    const sand_Material material = rig_material(rig, desc);
    const sand_MeshPart part = shape_part(shape, material);
    const sand_Mesh mesh = rig_parts(rig, &part, 1);
    sand_MeshPart *parts = POOL_ARRAY(sand_MeshPart, count);
    for (uint32_t i = 0; i < count; i++) {
        objects[i].id = i;
        objects[i].mesh = mesh;
        parts[i] = shape_part(shape_placed(shape, &objects[i]), material);
    }
    sand_Object all = object_at(rig_parts(rig, parts, count), (Vec3){0}, (Vec3){1, 1, 1});
    all.receives_shadow = objects[0].receives_shadow;
    rig_submit(rig, &all, 1);
    const Image baked = rig_render(rig);
    rig_submit(rig, objects, count);
    compare(rig_render(rig), baked);
}

static void add_floor(Rig *rig) {
    rig_add(rig,
            object_at(rig_shape(rig, shape_grid(2, 2), sand_default_material()), (Vec3){0}, (Vec3){64, 1, 64}));
}

// Corners round differently, which may move a few pixels or shadow texels across an edge.
static void nearly_equal(Image instanced, Image baked) {
    assert_images_close(instanced, baked, 12, 4);
}

static void nothing_visible_is_culled(Rig *rig) {
    enum { COUNT = 300 };
    // The mesh lies off its own origin.
    const sand_Object offset = object_at((sand_Mesh){0}, (Vec3){3, 0.5f, -1}, (Vec3){1, 0.3f, 0.5f});
    const Shape shape = shape_placed(shape_box(), &offset);
    add_floor(rig);
    for (uint32_t seed = 0; seed < 16; seed++) {
        name_case("seed %u", seed);
        Random random = random_seeded(seed);
        sand_Object *objects = POOL_ARRAY(sand_Object, COUNT);
        for (uint32_t i = 0; i < COUNT; i++) {
            objects[i] = sand_default_object();
            objects[i].position = random_in_box(&random, (Vec3){-40, 0, -40}, (Vec3){40, 12, 40});
            objects[i].rotation = random_rotation(&random);
            objects[i].scale = random_vec3(&random, -2.5f, 2.5f);
            objects[i].receives_shadow = false;
        }
        sand_Light sun = sand_default_sun();
        sun.direction = random_in_box(&random, (Vec3){-1, -1, -1}, (Vec3){1, -0.2f, 1});
        rig_set_lights(rig, &sun, 1);
        rig_look(rig, random_in_box(&random, (Vec3){-20, 3, -20}, (Vec3){20, 25, 20}), (Vec3){0});
        rig->frame.camera.projection = seed % 4 == 3 ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
        rig->frame.camera.fov = random_float(&random, 20, 90);
        rig->frame.camera.height = 20;
        rig->frame.camera.near_plane = seed % 3 ? 0.1f : 6.0f;
        rig->frame.camera.far_plane = seed % 3 ? 1000.0f : 35.0f;
        check_against_baked(rig, shape, unlit_material((Vec4){1, 0, 0, 1}, SAND_ALPHA_OPAQUE), objects, COUNT,
                            nearly_equal);
        assert_true(sand_stats(rig->renderer).objects < COUNT);
    }
}

static void what_is_out_of_view_is_not_drawn(Rig *rig) {
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    const Vec3 places[] = {{0, 0, 0}, {30, 0, 0}, {-30, 0, 0}, {0, 30, 0}, {0, -30, 0}, {0, 0, 30}, {0, 0, -90}};
    for (size_t i = 0; i < SDL_arraysize(places); i++) {
        rig_add(rig, object_at(box, places[i], (Vec3){1, 1, 1}));
    }
    rig_look(rig, (Vec3){0, 0, 20}, (Vec3){0});
    rig_set_lights(rig, NULL, 0);
    rig->frame.camera.far_plane = 100;
    for (sand_Projection projection = SAND_PERSPECTIVE; projection <= SAND_ORTHOGRAPHIC; projection++) {
        rig->frame.camera.projection = projection;
        rig_render(rig);
        const sand_Stats stats = sand_stats(rig->renderer);
        assert_int_equal(stats.objects, 1);
        assert_int_equal(stats.triangles, 12);
        assert_int_equal(stats.shadow_casters, 0);
    }
}

// Normals are kept in 10 bits, before the transform in one picture and after it in the other.
static void equal_but_for_rounding(Image instanced, Image baked) {
    assert_images_close(instanced, baked, 4, 12);
}

static void mirrored_and_stretched_instances_equal_baked_meshes(Rig *rig) {
    static const Vec3 scales[] = {{1, 1, 1},    {-1, 1, 1},      {1, -1, 1},       {-1, -1, 1},
                                  {-1, -1, -1}, {1.6f, 0.6f, 1}, {-0.6f, 1.5f, 1}, {1, 1.4f, -0.7f}};
    enum { COUNT = SDL_arraysize(scales) };
    Random random = random_seeded(1);
    sand_Object objects[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        objects[i] =
            object_at((sand_Mesh){0}, (Vec3){3 * (float)(i % 4) - 4.5f, 1.6f, i < 4 ? -2.0f : 2.0f}, scales[i]);
        objects[i].rotation = random_rotation(&random);
    }
    // Half a sphere, so that back faces show. A tall post and the floor fix the heights that cascades cover.
    Shape bowl = shape_sphere(12, 8);
    bowl.index_count /= 2;
    add_floor(rig);
    rig_add(rig,
            object_at(rig_shape(rig, shape_box(), sand_default_material()), (Vec3){40, 2, 0}, (Vec3){1, 3, 1}));
    rig_look(rig, (Vec3){0, 10, 8}, (Vec3){0, 1, 0});
    rig->width = 192;
    rig->height = 128;
    sand_MaterialDesc material = sand_default_material();
    material.maps[SAND_MAP_NORMAL].texture = rig_texture(rig, texture_bumps(&random, 8));
    for (int sides = 1; sides <= 2; sides++) {
        name_case("%d sides", sides);
        material.two_sided = sides == 2;
        check_against_baked(rig, bowl, material, objects, COUNT, equal_but_for_rounding);
    }
}

// The same few objects, many times over in the same places, so that each is in the same cascades.
static void draws_do_not_grow_with_the_objects(Rig *rig) {
    enum { KINDS = 12, MOST = 3000 };
    sand_Mesh meshes[3];
    for (int i = 0; i < 3; i++) {
        sand_MaterialDesc material = sand_default_material();
        material.alpha_mode = (sand_AlphaMode)i;
        meshes[i] = rig_shape(rig, shape_box(), material);
    }
    sand_Object *objects = POOL_ARRAY(sand_Object, MOST);
    for (uint32_t i = 0; i < MOST; i++) {
        const uint32_t kind = i % KINDS;
        objects[i] = object_at(meshes[kind % 3], (Vec3){0, 0, 2 * (float)kind - 12}, (Vec3){0.2f, 0.2f, 0.2f});
        objects[i].id = i;
        objects[i].scale.x *= kind == 3 ? -1.0f : 1.0f;
        objects[i].tint.x = (float)i / MOST;
    }
    rig_submit(rig, objects, KINDS);
    rig_render(rig);
    const sand_Stats few = sand_stats(rig->renderer);
    rig_submit(rig, objects, MOST);
    rig_render(rig);
    const sand_Stats many = sand_stats(rig->renderer);
    assert_int_equal(many.objects, MOST);
    assert_int_equal(many.triangles, few.triangles * (MOST / KINDS));
    assert_int_equal(many.batches, few.batches);
    // They may fall, where the compute rasteriser takes over.
    assert_true(many.draw_calls <= few.draw_calls);
    assert_int_equal(many.draw_calls > 0, rig_backend(rig) == SAND_BACKEND_GPU);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(nothing_visible_is_culled),
        ON_BOTH(what_is_out_of_view_is_not_drawn),
        ON_BOTH(mirrored_and_stretched_instances_equal_baked_meshes),
        ON_BOTH(draws_do_not_grow_with_the_objects),
    };
    return RUN_RIG_TESTS(tests);
}
