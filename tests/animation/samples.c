// Third-party models, against a direct evaluation of their files.
#include "animation/awkward.h"
#include "animation/reference.h"
#include "api/renderer.h"
#include "assets/animation/deform.h"
#include "support/files.h"
#include "support/rig.h"
#include "world/motion.h"

#include <sandtable/import.h>

static const char *const MODELS[] = {
    "data/gltf/Fox.glb",
    "data/gltf/RiggedFigure.glb",
    "data/gltf/InterpolationTest.glb",
    "data/gltf/AnimatedMorphCube.glb",
    "data/rts/units/KayKit_Knight.glb",
    "data/rts/units/KnightCharacter.glb",
    "data/rts/units/Mech_Leela.glb",
    "data/rts/units/Spider.glb",
    "data/rts/units/Tank.glb",
    "data/rts/units/Tank3.glb",
};

typedef struct Sample {
    Reference reference;
    sand_Object object;
    sand_MeshInfo info;
    float size;
} Sample;

static Sample open_sample(Rig *rig, Path path, bool generate_lods) {
    sand_ModelDesc desc = sand_default_model(path.text);
    desc.generate_lods = generate_lods;
    Sample sample = {.object = sand_default_object()};
    assert_ok(sand_load_model(rig->renderer, &desc, &sample.object.mesh));
    assert_ok(sand_mesh_info(rig->renderer, rig_own_mesh(rig, sample.object.mesh), &sample.info));
    sample.reference = reference_open(path.text);
    sample.size = 2 * vec3_length(box_half_size(sample.info.bounds));
    assert_int_equal(sample.info.clip_count, json_array_size(json_object_get(sample.reference.json, "animations")));
    return sample;
}

static Shape play(Rig *rig, Sample *sample, int32_t clip, float share) {
    sand_ClipInfo info = {0};
    if (clip != SAND_NO_CLIP) {
        assert_ok(sand_clip_info(rig->renderer, sample->object.mesh, clip, &info));
    }
    sample->object.animation.playing = (sand_Playback){clip, share * info.duration, false};
    return reference_pose(&sample->reference, clip, share * info.duration);
}

static const Mesh *mesh_of(const Rig *rig, const Sample *sample) {
    return &rig->renderer->assets.meshes.items[sample->object.mesh.index];
}

static Shape posed_vertices(const Rig *rig, const Sample *sample) {
    const Mesh *mesh = mesh_of(rig, sample);
    const Motion motion = sand_motion_pack(&mesh->skeleton, &sample->object.animation);
    Bone *bones = POOL_ARRAY(Bone, 1 + sand_palette_size(&mesh->skeleton));
    sand_pose_palette(&mesh->skeleton, &motion, bones + 1);
    const Deformer deformer = {rig->renderer->assets.vertices.items, bones,
                               sand_palette_place(&mesh->skeleton, 1, 0)};
    const Shape shape = {mesh->skeleton.morph_stride, .positions = POOL_ARRAY(Vec3, mesh->skeleton.morph_stride)};
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        shape.positions[i] = sand_deform_vertex(&deformer, (int32_t)(mesh->vertices.first + i));
    }
    return shape;
}

// The farthest that any of some points of `from` is from all points of `to`.
static float gap(Shape from, Shape to, Random *random) {
    float worst = 0;
    for (int probe = 0; probe < 24; probe++) {
        const Vec3 point = from.positions[random_below(random, from.vertex_count)];
        float least = INFINITY;
        for (uint32_t i = 0; i < to.vertex_count; i++) {
            const Vec3 offset = vec3_sub(to.positions[i], point);
            least = float_min(least, vec3_dot(offset, offset));
        }
        worst = float_max(worst, sqrtf(least));
    }
    return worst;
}

static void check_pose(Rig *rig, Sample *sample, int32_t clip, float share, Random *random) {
    const Shape expected = play(rig, sample, clip, share);
    const Shape actual = posed_vertices(rig, sample);
    // Weights are rounded to bytes.
    const float error = float_max(gap(expected, actual, random), gap(actual, expected, random)) / sample->size;
    if (!(error < 1e-3f)) {
        fail_msg("clip %d, at %g of its length, is off by %g of the model's size", clip, share, error);
    }
    const Mesh *mesh = mesh_of(rig, sample);
    float farthest = 0;
    for (uint32_t i = 0; i < actual.vertex_count; i++) {
        farthest = float_max(farthest, vec3_length(vec3_sub(actual.positions[i], box_center(mesh->bounds))));
    }
    assert_true(farthest <= 1.0001f * mesh->skeleton.clips.items[clip + 1].reach);
}

static void every_clip_matches_its_file_and_stays_in_bounds(Rig *rig) {
    Random random = random_seeded(1);
    for (size_t i = 0; i < SDL_arraysize(MODELS); i++) {
        Sample sample = open_sample(rig, shared_path(MODELS[i]), false);
        for (int32_t clip = SAND_NO_CLIP; clip < (int32_t)sample.info.clip_count; clip++) {
            for (uint32_t k = 0; k < 1 + 4000 / sample.info.triangles[0] && k < 12; k++) {
                check_pose(rig, &sample, clip, random_float(&random, -0.05f, 1.05f), &random);
            }
        }
        reference_close(&sample.reference);
    }
}

static void an_awkward_file_matches_too(Rig *rig) {
    Random random = random_seeded(2);
    Sample sample = open_sample(rig, write_awkward_model(), false);
    check_pose(rig, &sample, SAND_NO_CLIP, 0, &random);
    for (int step = 0; step <= 20; step++) {
        check_pose(rig, &sample, 0, (float)step / 20, &random);
    }
    reference_close(&sample.reference);
}

// A quarter of the size, turned by 90 degrees, and moved by 1, 2, 3.
static sand_ModelDesc fitted_model(const Path *path) {
    sand_ModelDesc desc = sand_default_model(path->text);
    desc.generate_lods = false;
    desc.scale = 0.25f;
    desc.yaw = 90;
    desc.offset = (Vec3){1, 2, 3};
    return desc;
}

static Shape fitted(Shape shape) {
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        const Vec3 at = shape.positions[i];
        shape.positions[i] = (Vec3){1 + at.z / 4, 2 + at.y / 4, 3 - at.x / 4};
    }
    return shape;
}

static void a_model_is_fitted_moving_or_still(Rig *rig) {
    Random random = random_seeded(3);
    const Path path = write_awkward_model();
    sand_ModelDesc desc = fitted_model(&path);
    Sample sample = open_sample(rig, path, false);
    assert_ok(sand_load_model(rig->renderer, &desc, &sample.object.mesh));
    rig_own_mesh(rig, sample.object.mesh);
    const Shape expected = fitted(play(rig, &sample, 0, 0.6f));
    assert_true(gap(posed_vertices(rig, &sample), expected, &random) < 1e-3f * sample.size);

    desc.animations = false;
    assert_ok(sand_load_model(rig->renderer, &desc, &sample.object.mesh));
    assert_ok(sand_mesh_info(rig->renderer, rig_own_mesh(rig, sample.object.mesh), &sample.info));
    const Shape corners = {2, .positions = (Vec3[]){sample.info.bounds.min, sample.info.bounds.max}};
    const Shape at_rest = fitted(play(rig, &sample, SAND_NO_CLIP, 0));
    Vec3 low = at_rest.positions[0];
    Vec3 high = low;
    for (uint32_t i = 1; i < at_rest.vertex_count; i++) {
        low = vec3_min(low, at_rest.positions[i]);
        high = vec3_max(high, at_rest.positions[i]);
    }
    assert_true(gap(corners, (Shape){2, .positions = (Vec3[]){low, high}}, &random) < 1e-3f * sample.size);
    reference_close(&sample.reference);

    desc.scale = 0;
    assert_fails(sand_load_model(rig->renderer, &desc, &(sand_Mesh){0}), SAND_ERROR_INVALID_ARGUMENT, "scale");
}

static Image draw(Rig *rig, const Sample *sample, const sand_Object *object) {
    const Vec3 center = box_center(sample->info.bounds);
    rig->frame.transparent = true;
    rig_look(rig, vec3_add_scaled(center, (Vec3){0.9f, 0.7f, 0.8f}, sample->size), center);
    rig_submit(rig, object, 1);
    return rig_render(rig);
}

static Image outline(Image image) {
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        memset(&image.data[4 * i], image.data[4 * i + 3], 3);
    }
    return image;
}

static void poses_are_drawn_as_their_files_say(Rig *rig) {
    Rig *rigs[2] = {rig, rig_open(SAND_BACKEND_CPU)};
    sand_Quality quality = rig_default_quality();
    quality.lod = false;
    for (size_t i = 0; i < SDL_arraysize(MODELS); i++) {
        name_case("model %zu", i);
        Image images[2];
        for (int k = 0; k < 2; k++) {
            rigs[k]->width = rigs[k]->height = 192;
            rig_set_quality(rigs[k], quality);
            Sample sample = open_sample(rigs[k], shared_path(MODELS[i]), false);
            const Shape shape = play(rigs[k], &sample, (int32_t)sample.info.clip_count / 2, 0.37f);
            reference_close(&sample.reference);
            sand_MaterialDesc material = sand_default_material();
            material.two_sided = true;
            const sand_Object still = object_at(rig_shape(rigs[k], shape, material), (Vec3){0}, (Vec3){1, 1, 1});
            images[k] = draw(rigs[k], &sample, &sample.object);
            assert_images_close(outline(image_copy(images[k])), outline(draw(rigs[k], &sample, &still)), 0, 25);
        }
        assert_images_agree(images[0], images[1], MODEL_PSNR);
    }
}

static void generated_levels_move_as_the_full_mesh_does(Rig *rig) {
    static const size_t models[] = {0, 5, 7};
    for (size_t i = 0; i < SDL_arraysize(models); i++) {
        name_case("model %zu", models[i]);
        Sample sample = open_sample(rig, shared_path(MODELS[models[i]]), true);
        sand_Quality quality = rig_default_quality();
        quality.smooth_size = 0;
        quality.lod_error = 4;
        rig_set_quality(rig, quality);
        const Image at_rest = outline(draw(rig, &sample, &sample.object));
        play(rig, &sample, 0, 0.6f);
        reference_close(&sample.reference);
        const Image coarse = outline(draw(rig, &sample, &sample.object));
        assert_int_equal(sand_stats(rig->renderer).level_objects[0], 0);
        quality.lod = false;
        rig_set_quality(rig, quality);
        const Image full = outline(draw(rig, &sample, &sample.object));

        assert_images_close(coarse, full, 0, image_differing_pixels(at_rest, full, 0) / 2);
    }
}

static void clips_and_joints_are_found_by_name(Rig *rig) {
    sand_ModelDesc desc = sand_default_model(NULL);
    const Path path = shared_path("data/rts/units/Tank.glb");
    const sand_Control turret = {"Tank_Turret", {0, 1, 0}, false};
    desc.path = path.text;
    desc.generate_lods = false;
    desc.controls = &turret;
    desc.control_count = 1;
    sand_Object tank = sand_default_object();
    assert_ok(sand_load_model(rig->renderer, &desc, &tank.mesh));
    int32_t found = 0;
    assert_ok(sand_find_clip(rig->renderer, rig_own_mesh(rig, tank.mesh), "Tank_Forward", &found));
    assert_int_equal(found, 1);

    sand_Attachment before;
    sand_Attachment after;
    assert_ok(sand_find_joint(rig->renderer, tank.mesh, "Tank_Turret", &found));
    assert_ok(sand_attachment(rig->renderer, &tank, found, &before));
    tank.animation.controls[0] = 90;
    assert_ok(sand_attachment(rig->renderer, &tank, found, &after));
    for (int i = 0; i < 3; i++) {
        const Vec3 axis = vec3_normalize(before.axes[i]);
        assert_true(vec3_dot(vec3_normalize(after.axes[i]), (Vec3){axis.z, axis.y, -axis.x}) > 0.9999f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(every_clip_matches_its_file_and_stays_in_bounds),
        ON_CPU(an_awkward_file_matches_too),
        ON_CPU(a_model_is_fitted_moving_or_still),
        ON_GPU(poses_are_drawn_as_their_files_say),
        ON_CPU(generated_levels_move_as_the_full_mesh_does),
        ON_CPU(clips_and_joints_are_found_by_name),
    };
    return RUN_RIG_TESTS(tests);
}
