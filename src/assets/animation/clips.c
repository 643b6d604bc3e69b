// Baking clips. Keys are kept rather than resampled, so steps stay sharp and curves exact; but a pose finds each
// track by index, tracks share their times, and those that never change, as most in an exported clip, are folded.
#include "assets/animation/skeleton.h"
#include "base/error.h"
#include "base/rotation.h"

#include <sandtable/world.h>

// Exporters write what should be constant with noise in its last bits.
#define KEY_NOISE 2e-6f

typedef struct ClipBaker {
    Skeleton *skeleton;
    Memory *memory;
    uint64_t value_count;   // So far, against SAND_MAX_KEY_VALUES.
    const sand_Track *last; // The last track whose times were stored, and where.
    uint32_t last_times;
} ClipBaker;

static uint32_t value_width(sand_Property property) {
    static const uint32_t widths[] = {3, 4, 3, 1};
    return widths[property];
}

static uint32_t values_per_key(const sand_Track *track) {
    return track->interpolation == SAND_KEYS_CUBIC ? 3 : 1;
}

static Vec4 read_value(const sand_Track *track, size_t index) {
    const uint32_t width = value_width(track->property);
    Vec4 value = {0};
    memcpy(&value, &track->values[index * width], width * sizeof(float));
    // A spline's rotations keep their lengths, which its slopes go with.
    const bool rotation = track->property == SAND_PROPERTY_ROTATION && track->interpolation != SAND_KEYS_CUBIC;
    return rotation ? quat_vector(quat_normalize(value)) : value;
}

static sand_Status check_track(ClipBaker *baker, const sand_Track *track) {
    const Skeleton *skeleton = baker->skeleton;
    REQUIRE((unsigned)track->property <= SAND_PROPERTY_WEIGHT && (unsigned)track->interpolation <= SAND_KEYS_CUBIC,
            "its property or interpolation is unknown");
    const bool morph = track->property == SAND_PROPERTY_WEIGHT;
    REQUIRE(track->target < (morph ? skeleton->morph_weights.count : skeleton->joints.count), "there is no %s %u",
            morph ? "morph" : "joint", track->target);
    REQUIRE(track->key_count > 0 && track->times && track->values, "it has no keys");
    const uint32_t floats_per_key = values_per_key(track) * value_width(track->property);
    baker->value_count += (uint64_t)track->key_count * (1 + floats_per_key);
    if (baker->value_count > SAND_MAX_KEY_VALUES) {
        return FAIL(SAND_ERROR_LIMIT, "the clips are over the limit of %u times and values", SAND_MAX_KEY_VALUES);
    }
    for (uint32_t key = 0; key < track->key_count; key++) {
        REQUIRE(float_within(track->times[key], key > 0 ? track->times[key - 1] : 0.0f, SAND_MAX_COORDINATE),
                "key %u: its time, %g, is not finite, or is below 0 or the one before", key, track->times[key]);
        for (uint32_t i = 0; i < floats_per_key; i++) {
            REQUIRE(fabsf(track->values[key * floats_per_key + i]) <= SAND_MAX_COORDINATE,
                    "key %u: a value is not finite, or is beyond SAND_MAX_COORDINATE", key);
        }
    }
    return SAND_OK;
}

static bool is_always(const sand_Track *track, Vec4 value) {
    const float tolerance = KEY_NOISE * KEY_NOISE * vec4_dot(value, value);
    for (uint32_t key = 0; key < track->key_count; key++) {
        const Vec4 difference = vec4_add_scaled(read_value(track, key), value, -1.0f);
        if (track->interpolation == SAND_KEYS_CUBIC || vec4_dot(difference, difference) > tolerance) {
            return false;
        }
    }
    return true;
}

static sand_Status store(ClipBaker *baker, const void *floats, size_t count) {
    const size_t first = baker->skeleton->keys.count;
    TRY(ARRAY_RESIZE(baker->memory, &baker->skeleton->keys, first + count));
    memcpy(&baker->skeleton->keys.items[first], floats, count * sizeof(float));
    return SAND_OK;
}

static sand_Status store_times(ClipBaker *baker, const sand_Track *source) {
    const sand_Track *last = baker->last;
    if (last && last->key_count >= source->key_count &&
        memcmp((const void *)last->times, (const void *)source->times, source->key_count * sizeof(float)) == 0) {
        return SAND_OK;
    }
    baker->last = source;
    baker->last_times = (uint32_t)baker->skeleton->keys.count;
    return store(baker, source->times, source->key_count);
}

static sand_Status bake_track(ClipBaker *baker, uint32_t clip, const sand_Track *source) {
    TRY(check_track(baker, source));
    Skeleton *skeleton = baker->skeleton;
    float *duration = &skeleton->clips.items[clip].duration;
    *duration = float_max(*duration, source->times[source->key_count - 1]);

    Track *track = sand_find_track(skeleton, clip, source->target, source->property);
    *track = (Track){0};
    if (is_always(source, sand_rest_value(skeleton, source->target, source->property))) {
        return SAND_OK;
    }
    TRY(store_times(baker, source));
    *track = (Track){is_always(source, read_value(source, 0)) ? 1 : source->key_count, baker->last_times,
                     (uint32_t)skeleton->keys.count, source->interpolation};
    for (size_t i = 0; i < track->key_count * values_per_key(source); i++) {
        const Vec4 value = read_value(source, i);
        TRY(store(baker, &value, 4));
    }
    return SAND_OK;
}

static sand_Status bake_clip(ClipBaker *baker, uint32_t clip, const sand_ClipDesc *desc) {
    Skeleton *skeleton = baker->skeleton;
    TRY(sand_skeleton_add_name(skeleton, baker->memory, desc->name, &skeleton->clips.items[clip].name));
    REQUIRE(desc->tracks || desc->track_count == 0, "clip %u: tracks is null", clip - 1);
    for (uint32_t i = 0; i < desc->track_count; i++) {
        const sand_Status status = bake_track(baker, clip, &desc->tracks[i]);
        if (status != SAND_OK) {
            return FAIL(status, "clip %u: track %u: %s", clip - 1, i, sand_error_message());
        }
    }
    return SAND_OK;
}

sand_Status sand_clips_bake(Skeleton *skeleton, Memory *memory, const sand_SkeletonDesc *desc) {
    ClipBaker baker = {.skeleton = skeleton, .memory = memory};
    TRY(ARRAY_RESIZE_ZEROED(memory, &skeleton->clips, desc->clip_count + 1));
    TRY(ARRAY_RESIZE_ZEROED(memory, &skeleton->tracks, skeleton->clips.count * sand_tracks_per_clip(skeleton)));
    TRY(bake_clip(&baker, REST_CLIP, &(sand_ClipDesc){0}));
    for (uint32_t i = 0; i < desc->clip_count; i++) {
        TRY(bake_clip(&baker, i + 1, &desc->clips[i]));
    }
    return SAND_OK;
}
