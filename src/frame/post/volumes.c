// Checking post volumes, and blending them at a point.
#include "base/error.h"
#include "base/rotation.h"
#include "frame/post/post.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/world.h>

// A run of floats in a volume.
typedef struct Field {
    const char *name;
    size_t offset, count;
    float low, high;
    size_t category; // The offset of its category's switch, or 0 for the volume's own shape.
} Field;

#define AT(member) offsetof(sand_PostVolume, member)
#define FLOATS(member) #member, AT(member), sizeof((sand_PostVolume){0}.member) / (sizeof(float))

static const Field FIELDS[] = {
    {FLOATS(position), -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE, 0},
    {FLOATS(rotation), -1e9f, 1e9f, 0},
    {FLOATS(half_extents), 0.0f, SAND_MAX_COORDINATE, 0},
    {FLOATS(radius), 0.0f, SAND_MAX_COORDINATE, 0},
    {FLOATS(blend_distance), 0.0f, SAND_MAX_COORDINATE, 0},
    {FLOATS(exposure.scale), 0.0f, 1e6f, AT(exposure.enabled)},
    {FLOATS(bloom.threshold), 0.0f, 1e4f, AT(bloom.enabled)},
    {FLOATS(bloom.intensity), 0.0f, 100.0f, AT(bloom.enabled)},
    {FLOATS(bloom.radius), 0.0f, 8.0f, AT(bloom.enabled)},
    {FLOATS(bloom.limit), 0.0f, 1000.0f, AT(bloom.enabled)},
    {FLOATS(grading.lift), -1.0f, 1.0f, AT(grading.enabled)},
    {FLOATS(grading.gamma), 0.1f, 10.0f, AT(grading.enabled)},
    {FLOATS(grading.gain), 0.0f, 100.0f, AT(grading.enabled)},
    {FLOATS(grading.saturation), 0.0f, 10.0f, AT(grading.enabled)},
    {FLOATS(vignette.intensity), 0.0f, 1.0f, AT(vignette.enabled)},
    {FLOATS(vignette.radius), 0.0f, 2.0f, AT(vignette.enabled)},
    {FLOATS(vignette.smoothness), 0.0f, 2.0f, AT(vignette.enabled)},
};

static const float *values_of(const sand_PostVolume *volume, const Field *field) {
    return (const float *)((const char *)volume + field->offset);
}

sand_PostVolume sand_default_post_volume(void) {
    return (sand_PostVolume){
        .rotation = {0, 0, 0, 1},
        .half_extents = {5, 5, 5},
        .radius = 5.0f,
        .blend_distance = 2.0f,
        .exposure = {.scale = 1.0f},
        .bloom = {.threshold = 1.0f, .radius = 1.0f, .limit = 16.0f},
        .grading = {.gamma = {1, 1, 1}, .gain = {1, 1, 1}, .saturation = 1.0f},
        .vignette = {.radius = 0.75f, .smoothness = 0.35f},
    };
}

static sand_Status check_volume(const sand_PostVolume *volume, uint32_t index) {
    REQUIRE((unsigned)volume->shape <= SAND_VOLUME_SPHERE, "post volume %u: its shape is unknown", index);
    for (const Field *field = FIELDS; field < FIELDS + SDL_arraysize(FIELDS); field++) {
        for (size_t i = 0; i < field->count; i++) {
            REQUIRE(float_within(values_of(volume, field)[i], field->low, field->high),
                    "post volume %u: %s must be from %g to %g", index, field->name, field->low, field->high);
        }
    }
    const Quat q = volume->rotation;
    REQUIRE(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w > 1e-18f, "post volume %u: its rotation is zero", index);
    return SAND_OK;
}

static int compare_ranks(const void *first, const void *second) {
    const RankedVolume *a = first;
    const RankedVolume *b = second;
    if (a->volume.priority != b->volume.priority) {
        return a->volume.priority < b->volume.priority ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

sand_Status sand_post_set_volumes(Post *post, Memory *memory, const sand_PostVolume *volumes, uint32_t count) {
    if (count > SAND_MAX_POST_VOLUMES) {
        return FAIL(SAND_ERROR_LIMIT, "post volumes: there are %u, but the limit is %d", count,
                    SAND_MAX_POST_VOLUMES);
    }
    for (uint32_t i = 0; i < count; i++) {
        TRY(check_volume(&volumes[i], i));
    }
    TRY(ARRAY_RESIZE(memory, &post->volumes, count));
    for (uint32_t i = 0; i < count; i++) {
        post->volumes.items[i] = (RankedVolume){volumes[i], i};
    }
    if (count > 1) {
        SDL_qsort(post->volumes.items, count, sizeof *post->volumes.items, compare_ranks);
    }
    return SAND_OK;
}

static float distance_outside(const sand_PostVolume *volume, Vec3 point) {
    const Vec3 offset = vec3_sub(point, volume->position);
    if (volume->shape == SAND_VOLUME_SPHERE) {
        return vec3_length(offset) - volume->radius;
    }
    const Affine turn = affine_compose((Vec3){0}, quat_normalize(quat_vector(volume->rotation)), (Vec3){1, 1, 1});
    const Vec3 local = vec4_xyz(affine_pull_back(&turn, vec4_from(offset, 0.0f)));
    return vec3_length(vec3_max(vec3_sub(vec3_abs(local), volume->half_extents), (Vec3){0}));
}

static float weight_at(const sand_PostVolume *volume, Vec3 point) {
    const float outside = volume->shape == SAND_VOLUME_GLOBAL ? 0.0f : distance_outside(volume, point);
    if (outside <= 0.0f) {
        return 1.0f;
    }
    return outside < volume->blend_distance ? 1.0f - outside / volume->blend_distance : 0.0f;
}

static void blend_towards(sand_PostVolume *blended, const sand_PostVolume *volume, float weight) {
    for (const Field *field = FIELDS; field < FIELDS + SDL_arraysize(FIELDS); field++) {
        if (field->category != 0 && *((const bool *)volume + field->category)) {
            float *values = (float *)values_of(blended, field);
            const float *goals = values_of(volume, field);
            for (size_t i = 0; i < field->count; i++) {
                values[i] = weight == 1.0f ? goals[i] : float_mix(values[i], goals[i], weight);
            }
        }
    }
}

sand_PostVolume sand_post_blend_volumes(const Post *post, Vec3 eye) {
    sand_PostVolume blended = sand_default_post_volume();
    for (size_t i = 0; i < post->volumes.count; i++) {
        const sand_PostVolume *volume = &post->volumes.items[i].volume;
        const float weight = weight_at(volume, eye);
        if (weight > 0.0f) {
            blend_towards(&blended, volume, weight);
        }
    }
    return blended;
}
