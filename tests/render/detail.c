// Choosing levels of detail.
#include "render/optics.h"

enum { LEVELS = 3 };

static const float DISTANCES[LEVELS] = {0, 20, 40};
static const float SCREEN_SIZES[LEVELS] = {0, 0.4f, 0.2f};

// A white ball of radius 1 at every level; `vanishes` leaves the last one empty.
static sand_Mesh make_ball(Rig *rig, sand_LodMode mode, bool vanishes) {
    const sand_Material material = rig_material(rig, unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    sand_MeshPart parts[LEVELS];
    sand_MeshLevel levels[LEVELS];
    for (uint32_t i = 0; i < LEVELS; i++) {
        parts[i] = shape_part(shape_sphere(32 >> i, 16 >> i), material);
        levels[i] = (sand_MeshLevel){&parts[i], vanishes && i == LEVELS - 1 ? 0 : 1,
                                     mode == SAND_LOD_BY_DISTANCE ? DISTANCES[i] : SCREEN_SIZES[i]};
    }
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = 1;
    desc.lod_mode = mode;
    if (mode != SAND_LOD_GENERATE) {
        desc.levels = &levels[1];
        desc.level_count = LEVELS - 1;
    }
    rig_darken(rig);
    rig->width = rig->height = 49;
    return rig_mesh(rig, desc);
}

// Of the one object in view.
static uint32_t drawn_level(const Rig *rig) {
    const sand_Stats stats = sand_stats(rig->renderer);
    assert_int_equal(stats.objects, 1);
    uint32_t level = 0;
    while (level + 1 < SAND_MAX_LEVELS && stats.level_objects[level] == 0) {
        level++;
    }
    return level;
}

static Image render_from(Rig *rig, float distance) {
    rig_look(rig, (Vec3){0, 0, distance}, (Vec3){0});
    return rig_render(rig);
}

static uint32_t level_from(Rig *rig, float distance) {
    render_from(rig, distance);
    return drawn_level(rig);
}

// Gives the object a new id, so that it has no past.
static uint32_t first_level_from(Rig *rig, sand_Object *object, float distance) {
    object->id++;
    rig_submit(rig, object, 1);
    return level_from(rig, distance);
}

static void levels_change_at_their_distances(Rig *rig) {
    sand_Object ball = object_at(make_ball(rig, SAND_LOD_BY_DISTANCE, false), (Vec3){0}, (Vec3){2, 2, 2});
    sand_MeshInfo info;
    assert_ok(sand_mesh_info(rig->renderer, ball.mesh, &info));
    for (uint32_t level = 1; level < LEVELS; level++) {
        assert_int_equal(first_level_from(rig, &ball, 0.99f * DISTANCES[level]), level - 1);
        assert_int_equal(first_level_from(rig, &ball, 1.01f * DISTANCES[level]), level);
        assert_int_equal(sand_stats(rig->renderer).triangles, info.triangles[level]);
    }
}

static void levels_change_at_their_screen_sizes(Rig *rig) {
    sand_Object ball = object_at(make_ball(rig, SAND_LOD_BY_SCREEN_SIZE, false), (Vec3){0}, (Vec3){1, -3, 2});
    sand_Camera *camera = &rig->frame.camera;
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t level = 1 + i / 2;
        const float view_height = 6 / SCREEN_SIZES[level] * (i % 2 ? 1.02f : 0.98f);
        camera->projection = SAND_PERSPECTIVE;
        assert_int_equal(first_level_from(rig, &ball, 0.5f * view_height / tanf(radians(20))), level - 1 + i % 2);
        camera->projection = SAND_ORTHOGRAPHIC;
        camera->height = view_height;
        assert_int_equal(first_level_from(rig, &ball, 500), level - 1 + i % 2);
    }
}

static void quality_biases_levels_or_turns_them_off(Rig *rig) {
    sand_Object ball = object_at(make_ball(rig, SAND_LOD_BY_DISTANCE, false), (Vec3){0}, (Vec3){1, 1, 1});
    sand_Quality quality = rig_default_quality();
    for (int bias = -1; bias <= 1; bias++) {
        quality.lod_bias = (float)bias;
        rig_set_quality(rig, quality);
        assert_int_equal(first_level_from(rig, &ball, 30), 1 + bias);
    }
    quality.lod = false;
    rig_set_quality(rig, quality);
    assert_int_equal(level_from(rig, 100), 0);
}

static void an_empty_level_makes_the_object_vanish(Rig *rig) {
    rig_add(rig, object_at(make_ball(rig, SAND_LOD_BY_DISTANCE, true), (Vec3){0}, (Vec3){5, 5, 5}));
    assert_int_equal(image_pixel(render_from(rig, 30), 24, 24)[0], 255);
    render_from(rig, 50);
    assert_fills(rig, grey(0));
}

// The outline of a white ball may move by the one pixel that lod_error allows, and no more.
static Triple paint_ball(const Rig *rig, const void *context, double x, double y) {
    (void)context;
    const double radius = tan(asin(1.0 / rig->frame.camera.eye.z)) / tan(20 * SDL_PI_D / 180) * 0.5 * rig->height;
    const double outside = hypot(x - 0.5 * rig->width, y - 0.5 * rig->height) - radius;
    const double faceting = 0.01 * radius;
    return fabs(outside) <= 1 + faceting ? UNJUDGED : grey(outside < 0);
}

static void generated_levels_coarsen_within_their_error(Rig *rig) {
    sand_Object ball = object_at(make_ball(rig, SAND_LOD_GENERATE, false), (Vec3){0}, (Vec3){1, 1, 1});
    rig->width = rig->height = 160;
    uint32_t before = 0;
    for (int step = 0; step < 16; step++) {
        name_case("step %d", step);
        const uint32_t level = first_level_from(rig, &ball, 3 * powf(1.3f, (float)step));
        assert_true(level >= before);
        assert_paints(rig, paint_ball, NULL, 0);
        before = level;
    }
    assert_true(before >= 2);
}

// Where an object with no past first takes `level`.
static float find_threshold(Rig *rig, sand_Object *object, uint32_t level) {
    float low = 1.1f;
    float high = 2000;
    while (high > 1.002f * low) {
        const float middle = sqrtf(low * high);
        *(first_level_from(rig, object, middle) >= level ? &high : &low) = middle;
    }
    return high;
}

// A dozen triangles are within a pixel of a small ball, yet look nothing like it.
static void the_crudest_level_waits_for_a_speck(Rig *rig) {
    sand_Object ball = object_at(make_ball(rig, SAND_LOD_GENERATE, false), (Vec3){0}, (Vec3){1, 1, 1});
    sand_MeshInfo info;
    assert_ok(sand_mesh_info(rig->renderer, ball.mesh, &info));
    const double distance = find_threshold(rig, &ball, info.level_count - 1);
    const double pixels_across = rig->height / (distance * tan(20 * SDL_PI_D / 180));
    assert_true(pixels_across > 0.5 && pixels_across < 2.5);
}

static void a_wobbling_zoom_switches_at_most_once(Rig *rig) {
    const sand_LodMode modes[] = {SAND_LOD_GENERATE, SAND_LOD_BY_SCREEN_SIZE, SAND_LOD_BY_DISTANCE};
    for (size_t i = 0; i < SDL_arraysize(modes); i++) {
        sand_Object ball = object_at(make_ball(rig, modes[i], false), (Vec3){0}, (Vec3){1, 1, 1});
        ball.tint = (Vec3){1, 0, 0};
        sand_MeshInfo info;
        assert_ok(sand_mesh_info(rig->renderer, ball.mesh, &info));
        for (uint32_t level = 1; level < info.level_count; level++) {
            const float threshold = find_threshold(rig, &ball, level);
            uint32_t before = first_level_from(rig, &ball, 0.99f * threshold);
            assert_true(before < level);
            uint32_t switches = 0;
            for (int frame = 0; frame < 6; frame++) {
                rig_submit(rig, &ball, 1);
                const Image image = render_from(rig, threshold * (frame % 2 ? 0.99f : 1.01f));
                switches += drawn_level(rig) != before;
                before = drawn_level(rig);
                assert_memory_equal(image_pixel(image, 24, 24), "\xff\0\0\xff", 4);
            }
            assert_true(switches <= 1);
        }
    }
}

static void a_level_is_kept_only_within_the_hysteresis(Rig *rig) {
    rig_add(rig, object_at(make_ball(rig, SAND_LOD_BY_DISTANCE, false), (Vec3){0}, (Vec3){1, 1, 1}));
    const float distances[] = {15, 21.5f, 23, 18.5f, 17.5f, 100, 5};
    const uint32_t levels[] = {0, 0, 1, 1, 0, 2, 0};
    for (size_t i = 0; i < SDL_arraysize(distances); i++) {
        assert_int_equal(level_from(rig, distances[i]), levels[i]);
    }
}

// Balls come from near and from far to the threshold itself. Then one at a time is left in view, while the
// snapshot is shuffled, loses old ids and gains new ones.
static void levels_follow_ids_across_shuffled_snapshots(Rig *rig) {
    enum { COUNT = 24 };
    const sand_Mesh mesh = make_ball(rig, SAND_LOD_BY_DISTANCE, false);
    Random random = random_seeded(1);
    sand_Object balls[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        balls[i] = object_at(mesh, (Vec3){0, 0, i % 2 ? -10.0f : 10.0f}, (Vec3){1, 1, 1});
        balls[i].id = 1000 + i;
    }
    rig_submit(rig, balls, COUNT);
    render_from(rig, 20);
    for (uint32_t round = 0; round < COUNT; round++) {
        random_shuffle(&random, balls, COUNT, sizeof *balls);
        balls[1].id = 999 - round;
        for (uint32_t i = 0; i < COUNT; i++) {
            balls[i].position = i == 0 ? (Vec3){0} : (Vec3){20.5f, 0, 20.5f};
        }
        rig_submit(rig, balls, COUNT);
        assert_int_equal(level_from(rig, 20.5f), balls[0].id < 1000 ? 1 : balls[0].id % 2);
    }
}

static void new_scenery_does_not_inherit_a_level(Rig *rig) {
    sand_Object ball = object_at(make_ball(rig, SAND_LOD_BY_DISTANCE, false), (Vec3){0}, (Vec3){1, 1, 1});
    const sand_Scenery old = rig_add(rig, ball);
    assert_int_equal(level_from(rig, 10), 0);
    assert_ok(sand_remove_scenery(rig->renderer, old));
    rig_add(rig, ball);
    assert_int_equal(level_from(rig, 20.5f), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(levels_change_at_their_distances),
        ON_BOTH(levels_change_at_their_screen_sizes),
        ON_BOTH(quality_biases_levels_or_turns_them_off),
        ON_BOTH(an_empty_level_makes_the_object_vanish),
        ON_BOTH(generated_levels_coarsen_within_their_error),
        ON_BOTH(the_crudest_level_waits_for_a_speck),
        ON_BOTH(a_wobbling_zoom_switches_at_most_once),
        ON_BOTH(a_level_is_kept_only_within_the_hysteresis),
        ON_BOTH(levels_follow_ids_across_shuffled_snapshots),
        ON_BOTH(new_scenery_does_not_inherit_a_level),
    };
    return RUN_RIG_TESTS(tests);
}
