// Each misuse gets a named error, and the next frame is the same bytes as the one before.
#include "support/worlds.h"

#include <float.h>

typedef struct Subject {
    Rig *rig;
    RandomWorld world;
    Image before;
} Subject;

static Subject begin(Rig *rig) {
    WorldRecipe recipe = world_recipe(5);
    recipe.units = 20;
    recipe.scenery = recipe.lights = 3;
    recipe.reach = 6;
    sand_Quality quality = rig_default_quality();
    quality.shadow_size = 128;
    rig_set_quality(rig, quality);
    rig->width = 48;
    rig->height = 32;
    const RandomWorld world = world_build(rig, recipe);
    return (Subject){rig, world, rig_render(rig)};
}

#define assert_refused(subject, call, status, words)                                                               \
    do {                                                                                                           \
        assert_fails(call, status, words);                                                                         \
        assert_images_equal(rig_render((subject)->rig), (subject)->before);                                        \
    } while (0)

// Calls `check` with a copy of `good` in which one member is bad, and the words that the message must have.
#define SPOIL(check, good, member, value, words)                                                                   \
    do {                                                                                                           \
        __typeof__(good) spoiled = (good);                                                                         \
        spoiled.member = (value);                                                                                  \
        check(&subject, spoiled, words);                                                                           \
    } while (0)

// The bad object comes last, after good ones that have all moved.
static void refuse_object_as(const Subject *subject, sand_Object bad, sand_Status status, const char *words) {
    sand_Renderer *renderer = subject->rig->renderer;
    const uint32_t count = subject->world.unit_count;
    sand_Object *objects = POOL_ARRAY(sand_Object, count);
    for (uint32_t i = 0; i < count; i++) {
        objects[i] = subject->world.units[i];
        objects[i].position.x += 1;
    }
    objects[count - 1] = bad;
    assert_refused(subject, submit_objects(renderer, objects, count), status, words);
    if (status != SAND_ERROR_DUPLICATE_ID) {
        sand_Scenery scenery;
        assert_fails(sand_add_scenery(renderer, &bad, &scenery), status, words);
        scenery = rig_add(subject->rig, object_at(objects[0].mesh, (Vec3){0}, (Vec3){0}));
        assert_refused(subject, sand_update_scenery(renderer, scenery, &bad), status, words);
    }
}

static void refuse_object(const Subject *subject, sand_Object bad, const char *words) {
    refuse_object_as(subject, bad, SAND_ERROR_INVALID_ARGUMENT, words);
}

static void bad_objects_are_refused(Rig *rig) {
    const Subject subject = begin(rig);
    sand_Object good = subject.world.units[subject.world.unit_count - 1];
    SPOIL(refuse_object, good, position.y, NAN, "position");
    SPOIL(refuse_object, good, position.x, 2 * SAND_MAX_COORDINATE, "position");
    SPOIL(refuse_object, good, rotation.w, NAN, "rotation");
    SPOIL(refuse_object, good, rotation, (Quat){0}, "rotation");
    SPOIL(refuse_object, good, scale.z, -INFINITY, "scale");
    SPOIL(refuse_object, good, tint.x, NAN, "tint");
    refuse_object_as(&subject, subject.world.units[3], SAND_ERROR_DUPLICATE_ID, "objects 3 and 19");

    const sand_Mesh destroyed = rig_shape(rig, shape_box(), sand_default_material());
    assert_ok(sand_destroy_mesh(rig->renderer, destroyed));
    const sand_Mesh stale[] = {{0, 0}, {UINT32_MAX, 1}, destroyed, {destroyed.index, destroyed.generation + 1}};
    for (size_t i = 0; i < SDL_arraysize(stale); i++) {
        good.mesh = stale[i];
        refuse_object_as(&subject, good, SAND_ERROR_STALE_HANDLE, "mesh");
    }
    assert_refused(&subject, submit_objects(rig->renderer, NULL, 1), SAND_ERROR_INVALID_ARGUMENT, "null");
    assert_refused(&subject, submit_objects(rig->renderer, &good, SAND_MAX_OBJECTS + 1), SAND_ERROR_LIMIT,
                   "more than");
}

static void stale_scenery_is_refused(Rig *rig) {
    Subject subject = begin(rig);
    const sand_Object object = object_at(subject.world.units[0].mesh, (Vec3){0, 3, 0}, (Vec3){1, 1, 1});
    const sand_Scenery removed = rig_add(rig, object);
    assert_ok(sand_remove_scenery(rig->renderer, removed));
    rig_add(rig, object);
    subject.before = rig_render(rig);
    const sand_Scenery stale[] = {{0, 0}, {UINT32_MAX, 1}, removed};
    for (size_t i = 0; i < SDL_arraysize(stale); i++) {
        assert_refused(&subject, sand_remove_scenery(rig->renderer, stale[i]), SAND_ERROR_STALE_HANDLE, "scenery");
        assert_refused(&subject, sand_update_scenery(rig->renderer, stale[i], subject.world.units),
                       SAND_ERROR_STALE_HANDLE, "scenery");
    }
}

static void refuse_light(const Subject *subject, sand_Light bad, const char *words) {
    const sand_Light lights[2] = {sand_default_light(), bad};
    assert_fails(sand_set_lights(subject->rig->renderer, lights, 2), SAND_ERROR_INVALID_ARGUMENT, "light 1");
    assert_refused(subject, sand_set_lights(subject->rig->renderer, lights, 2), SAND_ERROR_INVALID_ARGUMENT, words);
}

static void refuse_environment(const Subject *subject, sand_Environment bad, const char *words) {
    assert_refused(subject, sand_set_environment(subject->rig->renderer, &bad), SAND_ERROR_INVALID_ARGUMENT, words);
}

static void bad_light_is_refused(Rig *rig) {
    const Subject subject = begin(rig);
    sand_Light spot = sand_default_light();
    spot.kind = SAND_LIGHT_SPOT;
    SPOIL(refuse_light, spot, kind, (sand_LightKind)3, "kind");
    SPOIL(refuse_light, spot, position.z, NAN, "position");
    SPOIL(refuse_light, spot, direction, (Vec3){0}, "direction");
    SPOIL(refuse_light, spot, color.y, -1, "color");
    SPOIL(refuse_light, spot, intensity, INFINITY, "intensity");
    SPOIL(refuse_light, spot, range, 0, "range");
    SPOIL(refuse_light, spot, spot_angle, 91, "spot_angle");
    SPOIL(refuse_light, spot, spot_softness, NAN, "spot_softness");
    assert_refused(&subject, sand_set_lights(rig->renderer, NULL, 1), SAND_ERROR_INVALID_ARGUMENT, "null");
    assert_refused(&subject, sand_set_lights(rig->renderer, &spot, SAND_MAX_LIGHTS + 1), SAND_ERROR_LIMIT,
                   "more than");

    sand_Environment day = sand_default_environment();
    SPOIL(refuse_environment, day, sky.x, NAN, "sky");
    SPOIL(refuse_environment, day, horizon.y, -1, "horizon");
    SPOIL(refuse_environment, day, ground.z, INFINITY, "ground");
    SPOIL(refuse_environment, day, intensity, -1, "intensity");
    SPOIL(refuse_environment, day, background.x, NAN, "background");
}

static void refuse_quality(const Subject *subject, sand_Quality bad, const char *words) {
    assert_refused(subject, sand_set_quality(subject->rig->renderer, &bad), SAND_ERROR_INVALID_ARGUMENT, words);
}

static void bad_quality_is_refused(Rig *rig) {
    const Subject subject = begin(rig);
    sand_Quality good = sand_default_quality();
    SPOIL(refuse_quality, good, shadow_cascades, SAND_MAX_CASCADES + 1, "shadow_cascades");
    SPOIL(refuse_quality, good, shadow_size, 0, "shadow_size");
    SPOIL(refuse_quality, good, shadow_size, 1000, "shadow_size");
    SPOIL(refuse_quality, good, shadow_size, 8192, "shadow_size");
    SPOIL(refuse_quality, good, shadow_filter, 1, "shadow_filter");
    SPOIL(refuse_quality, good, shadow_filter, 7, "shadow_filter");
    SPOIL(refuse_quality, good, shadow_distance, NAN, "shadow_distance");
    SPOIL(refuse_quality, good, lod_error, 0, "lod_error");
    SPOIL(refuse_quality, good, lod_bias, 9, "lod_bias");
    SPOIL(refuse_quality, good, lod_hysteresis, -0.1f, "lod_hysteresis");
}

static void refuse_frame(const Subject *subject, sand_Frame bad, const char *words) {
    const Image target = image_copy(subject->before);
    assert_refused(subject, sand_render_pixels(subject->rig->renderer, &bad, &target), SAND_ERROR_INVALID_ARGUMENT,
                   words);
    assert_images_equal(target, subject->before);
}

static void bad_frames_are_refused(Rig *rig) {
    const Subject subject = begin(rig);
    sand_Frame good = sand_default_frame();
    SPOIL(refuse_frame, good, exposure, NAN, "exposure");
    SPOIL(refuse_frame, good, exposure, -1, "exposure");
    SPOIL(refuse_frame, good, tone_mapper, (sand_ToneMapper)4, "tone mapper");
    SPOIL(refuse_frame, good, camera.projection, (sand_Projection)2, "projection");
    SPOIL(refuse_frame, good, camera.eye.x, NAN, "eye");
    SPOIL(refuse_frame, good, camera.target.y, INFINITY, "target");
    SPOIL(refuse_frame, good, camera.target, good.camera.eye, "same point");
    SPOIL(refuse_frame, good, camera.up, (Vec3){0}, "up");
    SPOIL(refuse_frame, good, camera.fov, 0, "fov");
    SPOIL(refuse_frame, good, camera.fov, 180, "fov");
    SPOIL(refuse_frame, good, camera.near_plane, 0, "near_plane");
    SPOIL(refuse_frame, good, camera.far_plane, good.camera.near_plane, "far_plane");
    good.camera.projection = SAND_ORTHOGRAPHIC;
    SPOIL(refuse_frame, good, camera.height, 0, "height");
    SPOIL(refuse_frame, good, camera.near_plane, NAN, "near_plane");
}

static void refuse_target(const Subject *subject, sand_Pixels bad, const char *words) {
    const sand_Status status = bad.height > SAND_MAX_TARGET_SIZE ? SAND_ERROR_LIMIT : SAND_ERROR_INVALID_ARGUMENT;
    assert_refused(subject, sand_render_pixels(subject->rig->renderer, &subject->rig->frame, &bad), status, words);
}

static void bad_targets_are_refused(Rig *rig) {
    const Subject subject = begin(rig);
    sand_Pixels good = image_create(4, 4);
    refuse_target(&subject, sand_default_pixels(good.data, 0, 0), "0x0");
    SPOIL(refuse_target, good, height, 0, "4x0");
    SPOIL(refuse_target, good, height, SAND_MAX_TARGET_SIZE + 1, "8192");
    SPOIL(refuse_target, good, data, NULL, "null");
    SPOIL(refuse_target, good, pitch, 15, "pitch");
    SPOIL(refuse_target, good, order, (sand_PixelOrder)2, "order");

    const sand_GpuTarget nothing = sand_default_gpu_target(NULL, NULL, 4, 4);
    const bool on_gpu = rig_backend(rig) == SAND_BACKEND_GPU;
    assert_refused(&subject, sand_render_gpu(rig->renderer, &rig->frame, &nothing),
                   on_gpu ? SAND_ERROR_INVALID_ARGUMENT : SAND_ERROR_UNSUPPORTED, on_gpu ? "null" : "CPU");
}

static void refuse_renderer(const Subject *subject, sand_RendererDesc bad, const char *words) {
    sand_Renderer *renderer = NULL;
    assert_refused(subject, sand_create_renderer(&bad, &renderer), SAND_ERROR_INVALID_ARGUMENT, words);
    assert_null(renderer);
}

static void bad_renderers_and_null_arguments_are_refused(Rig *rig) {
    const Subject subject = begin(rig);
    sand_RendererDesc good = rig_renderer_desc(SAND_BACKEND_CPU);
    SPOIL(refuse_renderer, good, backend, (sand_Backend)3, "back end");
    SPOIL(refuse_renderer, good, widest_simd, (sand_Simd)3, "widest_simd");
    SPOIL(refuse_renderer, good, threads, 0, "threads");
    SPOIL(refuse_renderer, good, threads, SAND_MAX_THREADS + 1, "threads");
    SPOIL(refuse_renderer, good, allocator.release, NULL, "allocator");
    good.jobs = sand_renderer_info(rig->renderer).jobs;
    SPOIL(refuse_renderer, good, jobs.worker_count, 0, "worker_count");

    const sand_Status invalid = SAND_ERROR_INVALID_ARGUMENT;
    assert_fails(sand_create_renderer(&good, NULL), invalid, "sand_create_renderer");
    assert_fails(sand_submit(rig->renderer, NULL), invalid, "sand_submit");
    assert_fails(sand_add_scenery(rig->renderer, subject.world.units, NULL), invalid, "sand_add_scenery");
    assert_fails(sand_set_lights(NULL, NULL, 0), invalid, "sand_set_lights");
    assert_fails(sand_set_environment(rig->renderer, NULL), invalid, "sand_set_environment");
    assert_fails(sand_set_quality(rig->renderer, NULL), invalid, "sand_set_quality");
    assert_refused(&subject, sand_render_pixels(rig->renderer, &rig->frame, NULL), invalid, "sand_render_pixels");
}

static float extreme(Random *random) {
    static const float values[] = {0, FLT_TRUE_MIN, 1e-20f, 1e-6f, 1, 1, 3, 3, 1e4f, SAND_MAX_COORDINATE};
    const float size = values[random_below(random, SDL_arraysize(values))];
    return random_one_in(random, 2) ? size : -size;
}

static Vec3 extreme_vec3(Random *random) {
    const float x = extreme(random);
    const float y = extreme(random);
    return (Vec3){x, y, extreme(random)};
}

// Their pictures cannot be judged, but the sanitisers watch, and the renderer must come out unharmed.
static void values_at_the_limits_are_drawn(Rig *rig) {
    const Subject subject = begin(rig);
    for (uint32_t seed = 0; seed < 100; seed++) {
        Random random = random_seeded(seed);
        sand_Object objects[4];
        for (uint32_t i = 0; i < SDL_arraysize(objects); i++) {
            objects[i] = subject.world.units[(seed + i) % subject.world.unit_count];
            objects[i].position = extreme_vec3(&random);
            objects[i].scale = extreme_vec3(&random);
            objects[i].rotation = seed % 2 ? objects[i].rotation : sand_yaw(0);
        }
        rig_submit(rig, objects, SDL_arraysize(objects));
        sand_Camera *camera = &rig->frame.camera;
        camera->projection = (sand_Projection)random_below(&random, 2);
        camera->eye = vec3_add(extreme_vec3(&random), (Vec3){0, 0.5f, 0});
        camera->target = (Vec3){0, -0.25f, 0};
        camera->fov = float_clamp(fabsf(extreme(&random)), 1e-5f, 179.99f);
        camera->height = float_max(fabsf(extreme(&random)), 1e-9f);
        camera->near_plane = float_clamp(fabsf(extreme(&random)), 1e-14f, 1);
        camera->far_plane = SAND_MAX_COORDINATE;
        rig_render(rig);
    }
    rig_reset(rig);
    assert_images_agree(begin(rig).before, subject.before, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(bad_objects_are_refused),
        ON_BOTH(stale_scenery_is_refused),
        ON_BOTH(bad_light_is_refused),
        ON_BOTH(bad_quality_is_refused),
        ON_BOTH(bad_frames_are_refused),
        ON_BOTH(bad_targets_are_refused),
        ON_CPU(bad_renderers_and_null_arguments_are_refused),
        ON_BOTH(values_at_the_limits_are_drawn),
    };
    return RUN_RIG_TESTS(tests);
}
