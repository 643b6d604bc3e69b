#include "yardstick_scene.h"

#include "support/failure.h"
#include "support/json.h"
#include "support/vectors.h"

#include <sandtable/import.h>

// The scene's curve, 1 - exp(-exposure * x), is not one of ours. This makes ACES agree with it on middle grey.
#define EXPOSURE_FOR_ACES 0.63f

enum { UNITS_PER_TASK = 2000 };

static bool unpack(json_t *json, const char *format, ...) {
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    const bool unpacked = json_vunpack_ex(json, &error, 0, format, arguments) == 0;
    va_end(arguments);
    return unpacked || FAILURE("%s", error.text);
}

static bool read_floats(const json_t *array, float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(array, i))) {
            return FAILURE("expected an array of %zu numbers", count);
        }
        floats[i] = (float)json_number_value(json_array_get(array, i));
    }
    return true;
}

static bool read_vector(const json_t *object, const char *key, Vec3 *vector) {
    float floats[3];
    if (!read_floats(json_object_get(object, key), floats, 3)) {
        return FAILURE("%s: %s", key, sand_error_message());
    }
    *vector = (Vec3){floats[0], floats[1], floats[2]};
    return true;
}

static bool read_float(const json_t *object, const char *key, float *number) {
    const json_t *json = json_object_get(object, key);
    *number = (float)json_number_value(json);
    return json_is_number(json) || FAILURE("%s: expected a number", key);
}

static bool read_view(Yardstick *scene, const json_t *root) {
    const json_t *json = json_object_get(root, "camera");
    sand_Camera *camera = &scene->frame.camera;
    float pitch;
    if (!read_vector(json, "position", &camera->eye) || !read_float(json, "pitch", &pitch) ||
        !read_float(json, "fov_y", &camera->fov) || !read_float(json, "near", &camera->near_plane) ||
        !read_float(json, "far", &camera->far_plane) || !read_float(json, "pan", &scene->pan) ||
        !read_float(json, "pan_rate", &scene->pan_rate) || !read_float(root, "exposure", &scene->frame.exposure)) {
        return false;
    }
    camera->fov /= DEGREE;
    camera->target = add(camera->eye, turn_x((Vec3){0, 0, -camera->far_plane}, -pitch));
    scene->frame.exposure *= EXPOSURE_FOR_ACES;
    return true;
}

static bool set_quality(const Yardstick *scene, json_t *sun, bool shortcuts) {
    int cascades;
    int size;
    int filter;
    if (!unpack(sun, "{s:i, s:i, s:i}", "cascades", &cascades, "shadow_pixels", &size, "pcf", &filter)) {
        return false;
    }
    sand_Quality quality = sand_default_quality();
    quality.shadow_cascades = (uint32_t)cascades;
    quality.shadow_size = (uint32_t)size;
    quality.shadow_filter = (uint32_t)filter;
    quality.shadow_distance = scene->frame.camera.far_plane;
    quality.lod = shortcuts;
    // The peer has no anti-aliasing, and filters trilinearly.
    quality.samples = 1;
    quality.anisotropy = 1;
    quality.temporal = false;
    return sand_set_quality(scene->renderer, &quality) == SAND_OK;
}

static bool read_radiance(const json_t *json, sand_Light *light) {
    return read_vector(json, "colour", &light->color) && read_float(json, "intensity", &light->intensity);
}

static bool set_lights(const Yardstick *scene, const json_t *sun, const json_t *points) {
    const size_t count = 1 + json_array_size(points);
    sand_Light *lights = allocate(count, sizeof *lights);
    lights[0] = sand_default_sun();
    bool set = read_radiance(sun, &lights[0]) && read_vector(sun, "direction", &lights[0].direction);
    for (size_t i = 1; set && i < count; i++) {
        const json_t *point = json_array_get(points, i - 1);
        lights[i] = sand_default_light();
        set = read_radiance(point, &lights[i]) && read_vector(point, "position", &lights[i].position) &&
              read_float(point, "range", &lights[i].range);
    }
    set = set && sand_set_lights(scene->renderer, lights, (uint32_t)count) == SAND_OK;
    SDL_free(lights);
    return set;
}

static bool set_ambient(const Yardstick *scene, const json_t *root) {
    sand_Environment environment = sand_default_environment();
    if (!read_vector(root, "ambient", &environment.sky)) {
        return false;
    }
    environment.horizon = environment.sky;
    environment.ground = environment.sky;
    return sand_set_environment(scene->renderer, &environment) == SAND_OK;
}

static bool load_model(Yardstick *scene, const char *folder, json_t *json) {
    const char *file;
    int casts_shadow;
    int has_lods;
    if (!unpack(json, "{s:s, s:b, s:b}", "file", &file, "casts_shadow", &casts_shadow, "has_lods", &has_lods)) {
        return false;
    }
    char *path = format_text("%s/%s", folder, file);
    sand_ModelDesc desc = sand_default_model(path);
    desc.generate_lods = has_lods;
    sand_Object model = sand_default_object();
    model.casts_shadow = casts_shadow;
    const bool loaded = sand_load_model(scene->renderer, &desc, &model.mesh) == SAND_OK;
    LIST_PUSH(&scene->models, model);
    SDL_free(path);
    return loaded;
}

// A row is a model's index, then numbers.
static bool read_row(const Yardstick *scene, const json_t *json, float *row, size_t count, sand_Object *object) {
    if (!read_floats(json, row, count)) {
        return false;
    }
    if (!(row[0] >= 0 && row[0] < (float)scene->models.count)) {
        return FAILURE("there is no model %g", row[0]);
    }
    *object = scene->models.items[(size_t)row[0]];
    return true;
}

static bool add_static(Yardstick *scene, const json_t *json) {
    float row[5];
    sand_Object object;
    if (!read_row(scene, json, row, SDL_arraysize(row), &object)) {
        return false;
    }
    object.position = (Vec3){row[1], row[2], row[3]};
    object.rotation = sand_yaw(row[4] / DEGREE);
    sand_Scenery scenery;
    return sand_add_scenery(scene->renderer, &object, &scenery) == SAND_OK;
}

static bool add_unit(Yardstick *scene, const json_t *json) {
    float row[6];
    sand_Object object;
    if (!read_row(scene, json, row, SDL_arraysize(row), &object)) {
        return false;
    }
    object.id = scene->units.count;
    LIST_PUSH(&scene->units, object);
    LIST_PUSH(&scene->circuits, (Circuit){row[1], row[2], row[3], row[4], row[5]});
    return true;
}

static bool read_scene(Yardstick *scene, const char *folder, json_t *root, bool shortcuts) {
    json_t *ground, *sun, *lights, *models, *statics, *units;
    bool read = unpack(root, "{s:o, s:o, s:o, s:o, s:o, s:o}", "ground", &ground, "sun", &sun, "lights", &lights,
                       "models", &models, "statics", &statics, "units", &units) &&
                read_float(root, "frame_time", &scene->frame_time) && read_float(ground, "hill", &scene->hill) &&
                read_float(ground, "wave", &scene->wave) && read_view(scene, root) &&
                set_quality(scene, sun, shortcuts) && set_lights(scene, sun, lights) && set_ambient(scene, root);
    for (size_t i = 0; read && i < json_array_size(models); i++) {
        read = load_model(scene, folder, json_array_get(models, i));
    }
    for (size_t i = 0; read && i < json_array_size(statics); i++) {
        read = add_static(scene, json_array_get(statics, i));
    }
    for (size_t i = 0; read && i < json_array_size(units); i++) {
        read = add_unit(scene, json_array_get(units, i));
    }
    return read;
}

bool load_yardstick(Yardstick *scene, sand_Renderer *renderer, const char *folder, bool shortcuts) {
    *scene = (Yardstick){.renderer = renderer, .frame = sand_default_frame()};
    char *path = format_text("%s/scene.json", folder);
    json_t *root = load_json(path);
    const bool loaded =
        root && (read_scene(scene, folder, root, shortcuts) || FAILURE("%s: %s", path, sand_error_message()));
    json_decref(root);
    SDL_free(path);
    return loaded;
}

void free_yardstick(Yardstick *scene) {
    SDL_free(scene->models.items);
    SDL_free(scene->units.items);
    SDL_free(scene->circuits.items);
}

static void move_units(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    const Yardstick *scene = context;
    const uint32_t end = SDL_min((task + 1) * UNITS_PER_TASK, scene->units.count);
    for (uint32_t i = task * UNITS_PER_TASK; i < end; i++) {
        // Half the angle gives the quaternion, and the double-angle formulas give the position.
        const Circuit circuit = scene->circuits.items[i];
        const float half = (circuit.phase + circuit.rate * scene->time) / 2;
        const float sine = sinf(half);
        const float cosine = cosf(half);
        const float x = circuit.x + circuit.radius * (cosine * cosine - sine * sine);
        const float z = circuit.z + circuit.radius * 2 * sine * cosine;
        sand_Object *unit = &scene->units.items[i];
        unit->position = (Vec3){x, scene->hill * sinf(scene->wave * x) * sinf(scene->wave * z), z};
        unit->rotation = (sand_Quat){0, -sine, 0, cosine};
    }
}

bool update_yardstick(void *yardstick, int32_t number, sand_Frame *frame) {
    Yardstick *scene = yardstick;
    scene->time = (float)number * scene->frame_time;
    const float shift = scene->pan * sinf(scene->pan_rate * scene->time);
    *frame = scene->frame;
    frame->camera.eye.x += shift;
    frame->camera.target.x += shift;

    if (scene->units.count <= UNITS_PER_TASK) {
        move_units(scene, 0, 0);
    } else {
        const sand_Jobs jobs = sand_renderer_info(scene->renderer).jobs;
        jobs.run(jobs.user, move_units, scene, (scene->units.count + UNITS_PER_TASK - 1) / UNITS_PER_TASK);
    }
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.objects = scene->units.items;
    snapshot.object_count = scene->units.count;
    return sand_submit(scene->renderer, &snapshot) == SAND_OK;
}
