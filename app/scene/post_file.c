#include "scene/post_file.h"

#include <SDL3/SDL_stdinc.h>

#define DISTANCE .low = 0, .high = 1e6

// One number stands for all three channels.
static bool read_channels(const JsonPlace *place, const JsonKey *key) {
    if (json_is_array(place->json)) {
        return json_read_vector(place, key);
    }
    sand_Vec3 *channels = key->into;
    const bool read = json_read_number(place, key);
    channels->y = channels->z = channels->x;
    return read;
}

static bool read_exposure(const JsonPlace *place, const JsonKey *key) {
    sand_Exposure *exposure = key->into;
    exposure->enabled = true;
    return json_read_number(place, &(JsonKey){.into = &exposure->scale, .low = 0, .high = 1e6});
}

static bool read_bloom(const JsonPlace *place, const JsonKey *key) {
    sand_Bloom *bloom = key->into;
    bloom->enabled = true;
    const JsonKey keys[] = {
        {"enabled", json_read_flag, .into = &bloom->enabled},
        {"threshold", json_read_number, &bloom->threshold, .low = 0, .high = 1e4},
        {"intensity", json_read_number, &bloom->intensity, .low = 0, .high = 100},
        {"radius", json_read_number, &bloom->radius, .low = 0, .high = 8},
        {"limit", json_read_number, &bloom->limit, .low = 0, .high = 1000},
    };
    return json_read_object(place, keys, SDL_arraysize(keys));
}

static bool read_grading(const JsonPlace *place, const JsonKey *key) {
    sand_Grading *grading = key->into;
    grading->enabled = true;
    const JsonKey keys[] = {
        {"enabled", json_read_flag, .into = &grading->enabled},
        {"lift", read_channels, &grading->lift, .low = -1, .high = 1},
        {"gamma", read_channels, &grading->gamma, .low = 0.1, .high = 10},
        {"gain", read_channels, &grading->gain, .low = 0, .high = 100},
        {"saturation", json_read_number, &grading->saturation, .low = 0, .high = 10},
    };
    return json_read_object(place, keys, SDL_arraysize(keys));
}

static bool read_vignette(const JsonPlace *place, const JsonKey *key) {
    sand_Vignette *vignette = key->into;
    vignette->enabled = true;
    const JsonKey keys[] = {
        {"enabled", json_read_flag, .into = &vignette->enabled},
        {"intensity", json_read_number, &vignette->intensity, .low = 0, .high = 1},
        {"radius", json_read_number, &vignette->radius, .low = 0, .high = 2},
        {"smoothness", json_read_number, &vignette->smoothness, .low = 0, .high = 2},
    };
    return json_read_object(place, keys, SDL_arraysize(keys));
}

static bool read_priority(const JsonPlace *place, const JsonKey *key) {
    float number = 0;
    const bool read = json_read_number(place, &(JsonKey){.into = &number, .low = -1e6, .high = 1e6});
    *(int32_t *)key->into = (int32_t)number;
    return read && (number == SDL_floorf(number) || JSON_FAILURE(place, "it must be a whole number"));
}

// A key that the shape has no use for means that the shape was forgotten.
static bool check_shape(const JsonPlace *place, sand_VolumeShape shape) {
    enum { BOX = 1 << SAND_VOLUME_BOX, SPHERE = 1 << SAND_VOLUME_SPHERE };
    static const struct {
        const char *key;
        int shapes;
    } uses[] = {{"position", BOX | SPHERE},
                {"blend_distance", BOX | SPHERE},
                {"yaw", BOX},
                {"half_extents", BOX},
                {"radius", SPHERE}};
    for (size_t i = 0; i < SDL_arraysize(uses); i++) {
        if (json_has(place, uses[i].key) && (uses[i].shapes >> shape & 1) == 0) {
            return JSON_FAILURE(place, "\"%s\" is only for a volume whose shape is %s", uses[i].key,
                                uses[i].shapes == BOX      ? "box"
                                : uses[i].shapes == SPHERE ? "sphere"
                                                           : "box or sphere");
        }
    }
    return true;
}

static bool read_volume(const JsonPlace *place, const JsonKey *key) {
    sand_PostVolume volume = sand_default_post_volume();
    uint32_t shape = volume.shape;
    float yaw = 0;
    const JsonKey keys[] = {
        {"shape", json_read_word, &shape, .words = "global|box|sphere"},
        {"position", json_read_vector, &volume.position, .low = -1e6, .high = 1e6},
        {"yaw", json_read_number, &yaw, .low = -1e6, .high = 1e6},
        {"half_extents", json_read_vector, &volume.half_extents, DISTANCE},
        {"radius", json_read_number, &volume.radius, DISTANCE},
        {"blend_distance", json_read_number, &volume.blend_distance, DISTANCE},
        {"priority", read_priority, .into = &volume.priority},
        {"exposure", read_exposure, .into = &volume.exposure},
        {"bloom", read_bloom, .into = &volume.bloom},
        {"grading", read_grading, .into = &volume.grading},
        {"vignette", read_vignette, .into = &volume.vignette},
    };
    if (!json_read_object(place, keys, SDL_arraysize(keys))) {
        return false;
    }
    volume.shape = (sand_VolumeShape)shape;
    volume.rotation = sand_yaw(yaw);
    Volumes *volumes = key->into;
    LIST_PUSH(volumes, volume);
    return check_shape(place, volume.shape);
}

bool read_volumes(const JsonPlace *place, const JsonKey *key) {
    return json_read_items(place, &(JsonKey){.read = read_volume, .into = key->into}, SAND_MAX_POST_VOLUMES);
}
