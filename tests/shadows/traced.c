// Planar and stencil shadows, against rays that are traced through the same triangles.
#include "animation/reference.h"
#include "shadows/stage.h"
#include "support/files.h"

#include <sandtable/import.h>

enum { MAX_SOLIDS = 16, RUN_TRIANGLES = 32 };

// Triangles in the world, with a sphere round each run of them.
typedef struct Solid {
    Triple *corners, *centers;
    double *radii;
    uint32_t triangle_count;
    bool two_sided;
} Solid;

// The first is the floor.
typedef struct Scene {
    Solid solids[MAX_SOLIDS];
    uint32_t count;
    Vec3 sun;
} Scene;

static void add_solid(Scene *scene, Shape shape, const sand_Object *object, bool two_sided) {
    const uint32_t count = shape.indices ? shape.index_count : shape.vertex_count;
    const uint32_t runs = divide_up(count, 3 * RUN_TRIANGLES);
    const Solid solid = {POOL_ARRAY(Triple, count), POOL_ARRAY(Triple, runs), POOL_ARRAY(double, runs), count / 3,
                         two_sided};
    const Affine transform = affine_compose(object->position, object->rotation, object->scale);
    const bool mirrored = object->scale.x * object->scale.y * object->scale.z < 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t corner = mirrored ? i + 2 - 2 * (i % 3) : i;
        solid.corners[i] =
            precise(affine_apply(&transform, shape.positions[shape.indices ? shape.indices[corner] : corner]));
        const size_t run = i / (3 * RUN_TRIANGLES);
        solid.centers[run] = solid.corners[run * 3 * RUN_TRIANGLES];
        const Triple offset = minus(solid.corners[i], solid.centers[run]);
        solid.radii[run] = fmax(i % (3 * RUN_TRIANGLES) ? solid.radii[run] : 0, sqrt(dot(offset, offset)));
    }
    scene->solids[scene->count++] = solid;
}

static Scene open_scene(Rig *rig, Vec3 sun) {
    rig_reset(rig);
    stage_set(rig, sun, true);
    Scene scene = {.sun = sun};
    const sand_Object floor = object_at((sand_Mesh){0}, (Vec3){0}, (Vec3){30, 1, 30});
    add_solid(&scene, shape_grid(1, 1), &floor, false);
    return scene;
}

// Moller and Trumbore's test. One-sided triangles count when the ray meets their front, or for a `side` of -1,
// their back.
static double travel_to_triangle(Ray ray, const Triple corners[3], double side) {
    const Triple first = minus(corners[1], corners[0]);
    const Triple second = minus(corners[2], corners[0]);
    const Triple across = cross(ray.direction, second);
    const double determinant = dot(first, across);
    const Triple offset = minus(ray.origin, corners[0]);
    const double u = dot(offset, across) / determinant;
    if (determinant * side < 0 || !(u >= 0 && u <= 1)) {
        return INFINITY;
    }
    const double v = dot(ray.direction, cross(offset, first)) / determinant;
    const double travel = dot(second, cross(offset, first)) / determinant;
    return v >= 0 && u + v <= 1 && travel > 1e-6 ? travel : INFINITY;
}

static double travel_to_solid(Ray ray, const Solid *solid, double side) {
    double nearest = INFINITY;
    for (size_t first = 0; first < solid->triangle_count; first += RUN_TRIANGLES) {
        const Triple miss = cross(minus(solid->centers[first / RUN_TRIANGLES], ray.origin), ray.direction);
        const double radius = solid->radii[first / RUN_TRIANGLES];
        const bool near = dot(miss, miss) <= radius * radius * dot(ray.direction, ray.direction);
        for (size_t i = first; near && i < first + RUN_TRIANGLES && i < solid->triangle_count; i++) {
            nearest = fmin(nearest, travel_to_triangle(ray, &solid->corners[3 * i], solid->two_sided ? 0 : side));
        }
    }
    return nearest;
}

typedef enum Verdict { UNSEEN, LIT, SHADOWED } Verdict;

static Verdict trace(const Scene *scene, Ray ray, bool floor_only) {
    const double to_floor = travel_to_solid(ray, &scene->solids[0], 1);
    double nearest = to_floor;
    for (uint32_t i = 1; i < scene->count; i++) {
        nearest = fmin(nearest, travel_to_solid(ray, &scene->solids[i], 1));
    }
    if (isinf(nearest) || (floor_only && nearest < to_floor)) {
        return UNSEEN;
    }
    // From just on the eye's side of the surface.
    const Ray to_sun = {ray_point(ray, nearest - 1e-4), scaled(precise(scene->sun), -1)};
    for (uint32_t i = 0; i < scene->count; i++) {
        if (!isinf(travel_to_solid(to_sun, &scene->solids[i], -1))) {
            return SHADOWED;
        }
    }
    return LIT;
}

// Of the pixels whose four neighbours have their verdict, 99.5% must be right, among the lit and the shadowed
// alike. And no pixel at all may be anything but fully lit or shadowed once.
static void check_scene(Rig *rig, const Scene *scene, sand_ShadowMode mode) {
    const uint32_t width = rig->width;
    Verdict *verdicts = POOL_ARRAY(Verdict, (size_t)width * rig->height);
    for (uint32_t y = 0; y < rig->height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            verdicts[y * width + x] = trace(scene, camera_ray(rig, x + 0.5, y + 0.5), mode == SAND_SHADOWS_PLANAR);
        }
    }
    stage_mode(rig, mode);
    const Extremes extremes = stage_extremes(rig, scene->sun);
    const Image image = rig_render(rig);
    const Image expected = image_copy(image);
    uint32_t judged[SHADOWED + 1] = {0};
    for (uint32_t i = width; i + width < width * rig->height; i++) {
        const Verdict verdict = verdicts[i];
        const float share = darkness(image, extremes, i % width, i / width);
        assert_false(fabsf(share) > 0.01f && fabsf(share - 1) > 0.01f);
        if (verdict != UNSEEN && !isnan(share) && verdicts[i - 1] == verdict && verdicts[i + 1] == verdict &&
            verdicts[i - width] == verdict && verdicts[i + width] == verdict) {
            judged[verdict]++;
            memcpy(expected.data + 4 * (size_t)i,
                   (verdict == LIT ? extremes.lit : extremes.dark).data + 4 * (size_t)i, 4);
        }
    }
    const uint32_t fewer = SDL_min(judged[LIT], judged[SHADOWED]);
    assert_true(fewer >= 50);
    assert_images_close(image, expected, 0, fewer / 200);
}

// Random triangles among a few points, so that edges have one, two or many of them, facing any way.
static Shape tangle(Random *random) {
    enum { POINTS = 7, CORNERS = 36 };
    const Shape shape = {POINTS, CORNERS, POOL_ARRAY(Vec3, POINTS), .indices = POOL_ARRAY(uint32_t, CORNERS)};
    uint32_t order[POINTS];
    for (uint32_t i = 0; i < POINTS; i++) {
        shape.positions[i] = random_vec3(random, -1.5f, 1.5f);
        order[i] = i;
    }
    for (uint32_t i = 0; i < CORNERS; i += 3) {
        random_shuffle(random, order, POINTS, sizeof *order);
        memcpy(&shape.indices[i], order, 3 * sizeof *order);
    }
    return shape;
}

static void add_object(Rig *rig, Scene *scene, Shape shape, sand_Object object, bool two_sided) {
    sand_MaterialDesc material = sand_default_material();
    material.two_sided = two_sided;
    object.mesh = rig_shape(rig, shape, material);
    rig_add(rig, object);
    add_solid(scene, shape, &object, two_sided);
}

// Closed, open and tangled shapes, which overlap each other and sink into the floor. Some are mirrored.
static void check_random_scene(Rig *rig, uint32_t seed, sand_ShadowMode mode) {
    Random random = random_seeded(seed);
    Scene scene = open_scene(rig, random_in_box(&random, (Vec3){-1, -1.2f, -0.4f}, (Vec3){1, -0.5f, 1}));
    name_case("seed %u", seed);
    for (uint32_t i = 0; i < 12; i++) {
        Shape shape = i % 4 == 0 ? shape_box() : i % 4 == 1 ? tangle(&random) : shape_sphere(8, 6);
        shape.index_count = i % 4 == 2 ? shape.index_count / 6 * 3 : shape.index_count;
        sand_Object object = sand_default_object();
        object.position = random_in_box(&random, (Vec3){-6, 0, -5}, (Vec3){6, 3, 4});
        object.rotation = random_rotation(&random);
        object.scale = random_vec3(&random, 0.5f, 1.5f);
        object.scale.x *= i % 3 == 0 ? -1.0f : 1.0f;
        add_object(rig, &scene, shape, object, random_one_in(&random, 2));
    }
    rig_look(rig, seed % 3 == 1 ? (Vec3){-4, 4, 10} : rig->frame.camera.eye, (Vec3){0});
    rig->frame.camera.projection = seed % 3 == 2 ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
    rig->frame.camera.height = 12;
    check_scene(rig, &scene, mode);
}

// A software device is slow. Three scenes have one of each camera.
static uint32_t scene_count(const Rig *rig) {
    return rig_backend(rig) == SAND_BACKEND_GPU ? 3 : 6;
}

void stencil_shadows_match_traced_rays(Rig *rig) {
    for (uint32_t seed = 0; seed < scene_count(rig); seed++) {
        check_random_scene(rig, seed, SAND_SHADOWS_STENCIL);
    }
}

void planar_shadows_match_traced_rays(Rig *rig) {
    for (uint32_t seed = 0; seed < scene_count(rig); seed++) {
        check_random_scene(rig, seed, SAND_SHADOWS_PLANAR);
    }
}

// The roof is over the eye and out of view, and its shadow passes behind the near plane.
void the_camera_may_be_in_a_volume(Rig *rig) {
    for (sand_ShadowMode mode = SAND_SHADOWS_PLANAR; mode <= SAND_SHADOWS_STENCIL; mode++) {
        Scene scene = open_scene(rig, (Vec3){0.1f, -1, -0.3f});
        add_object(rig, &scene, shape_box(), object_at((sand_Mesh){0}, (Vec3){0, 6, 7}, (Vec3){2, 0.2f, 6}), false);
        add_object(rig, &scene, shape_box(), object_at((sand_Mesh){0}, (Vec3){2, 1, -1}, (Vec3){1, 1, 1}), false);
        rig_look(rig, (Vec3){0.5f, 2, 6}, (Vec3){0});
        check_scene(rig, &scene, mode);
    }
}

void animated_models_match_traced_rays(Rig *rig) {
    static const char *const models[] = {"data/rts/units/Spider.glb", "data/rts/units/KnightCharacter.glb"};
    for (size_t i = 0; i < SDL_arraysize(models); i++) {
        const Path path = shared_path(models[i]);
        Scene scene = open_scene(rig, (Vec3){0.9f, -1, -0.2f});
        sand_ModelDesc desc = sand_default_model(path.text);
        desc.generate_lods = false;
        sand_Object object = sand_default_object();
        sand_MeshInfo info;
        sand_ClipInfo clip;
        assert_ok(sand_load_model(rig->renderer, &desc, &object.mesh));
        assert_ok(sand_mesh_info(rig->renderer, rig_own_mesh(rig, object.mesh), &info));
        assert_ok(sand_clip_info(rig->renderer, object.mesh, 1, &clip));
        object.scale = vec3_scale((Vec3){1, 1, 1}, 5.0f / vec3_largest(box_half_size(info.bounds)));
        object.position.x = -3;
        // On a step of every pace.
        const float time = floorf(0.4f * clip.duration * 15) / 15;
        object.animation.playing = (sand_Playback){1, time, false};
        rig_submit(rig, &object, 1);
        Reference reference = reference_open(path.text);
        const json_t *material = json_array_get(json_object_get(reference.json, "materials"), 0);
        add_solid(&scene, reference_pose(&reference, 1, time), &object,
                  json_is_true(json_object_get(material, "doubleSided")));
        reference_close(&reference);
        for (sand_ShadowMode mode = SAND_SHADOWS_PLANAR; mode <= SAND_SHADOWS_STENCIL; mode++) {
            name_case("model %zu, mode %d", i, (int)mode);
            check_scene(rig, &scene, mode);
        }
    }
}
