#include "scene/fittings.h"

#include "support/failure.h"
#include "support/vectors.h"

// How much brighter than the default sun a bare model's lights may be. Blender's default lamp, in candelas, is
// some 500 times it.
#define DAZZLING 4.0f

void free_fittings(Fittings *fittings) {
    SDL_free(fittings->carriers.items);
    SDL_free(fittings->rigs.items);
}

bool add_fittings(Fittings *fittings, const sand_Renderer *renderer, Carrier carrier, bool is_known) {
    sand_MeshInfo mesh;
    if (sand_mesh_info(renderer, carrier.object.mesh, &mesh) != SAND_OK) {
        return false;
    }
    if (mesh.camera_count > 0 && is_known) {
        LIST_PUSH(&fittings->rigs, carrier.object);
    }
    if (mesh.light_count > 0 && carrier.brightness > 0) {
        carrier.light_count = mesh.light_count;
        fittings->light_count += mesh.light_count;
        LIST_PUSH(&fittings->carriers, carrier);
    }
    return fittings->light_count < SAND_MAX_LIGHTS ||
           FAILURE("the models' lights are over the limit of %d", SAND_MAX_LIGHTS - 1);
}

// At the middle of the box, but from no nearer than its corners.
static float light_on(sand_Box box, const sand_Light *light) {
    const float reach = length(subtract(light->position, blend(box.min, box.max, 0.5f)));
    const float distance = fmaxf(fmaxf(reach, length(subtract(box.max, box.min)) / 2), 1e-6f);
    const float power = light->intensity * fmaxf(light->color.x, fmaxf(light->color.y, light->color.z));
    return light->kind == SAND_LIGHT_DIRECTIONAL ? power : power / (distance * distance);
}

void light_by_fittings(Fittings *fittings, const sand_Renderer *renderer, sand_Box bounds, sand_Light *sun) {
    if (fittings->carriers.count == 0) {
        return;
    }
    Carrier *model = &fittings->carriers.items[0];
    const float usual = sand_default_sun().intensity;
    float brightest = 0;
    bool has_sun = false;
    sand_MeshLight item;
    for (uint32_t i = 0; i < model->light_count && sand_object_light(renderer, &model->object, i, &item) == SAND_OK;
         i++) {
        brightest = fmaxf(brightest, light_on(bounds, &item.light));
        if (item.light.kind == SAND_LIGHT_DIRECTIONAL && !has_sun) {
            has_sun = true;
            *sun = item.light;
            sun->casts_shadow = true;
        }
    }
    model->brightness = brightest > DAZZLING * usual ? usual / brightest : 1;
    sun->intensity *= has_sun ? model->brightness : 1;
}

static bool place_carried(const Carrier *carrier, const sand_Renderer *renderer, double seconds, Lights *lights) {
    sand_Object object = carrier->object;
    object.animation.playing.time += (float)seconds;
    for (uint32_t i = 0; i < carrier->light_count; i++) {
        sand_MeshLight item;
        if (sand_object_light(renderer, &object, i, &item) != SAND_OK) {
            return false;
        }
        item.light.intensity *= carrier->brightness;
        // An object that is scaled to nothing has nothing to light.
        if (item.light.kind != SAND_LIGHT_DIRECTIONAL && item.light.range > 0) {
            LIST_PUSH(lights, item.light);
        }
    }
    return true;
}

bool place_lamps(const Fittings *fittings, const sand_Renderer *renderer, int32_t viewer, double seconds,
                 Lights *lights) {
    bool placed = true;
    for (uint32_t i = 0; i < fittings->carriers.count && placed; i++) {
        const Carrier *carrier = &fittings->carriers.items[i];
        if (viewer < 0 || carrier->is_public || sand_is_visible(renderer, viewer, carrier->object.position)) {
            placed = place_carried(carrier, renderer, seconds, lights);
        }
    }
    return placed;
}

// The target sets how far shadows reach, and what the window's camera turns about. An upright camera gets the
// world's up, which stays right as it turns.
static sand_Camera aim_at(sand_Camera camera, sand_Box subject) {
    const Vec3 ahead = normalize(subtract(camera.target, camera.eye));
    const float depth = dot(subtract(blend(subject.min, subject.max, 0.5f), camera.eye), ahead);
    const float size = length(subtract(subject.max, subject.min));
    camera.target = add(camera.eye, scale(ahead, fmaxf(fmaxf(depth, size / 4), 1e-3f * length(camera.eye))));
    if (fabsf(cross(ahead, camera.up).y) < 1e-4f && camera.up.y > 1e-3f) {
        camera.up = sand_default_camera().up;
    }
    return camera;
}

bool find_camera(const Fittings *fittings, const sand_Renderer *renderer, const char *name, sand_Box subject,
                 sand_Camera *camera) {
    char *end;
    const unsigned long number = SDL_strtoul(name, &end, 10);
    char names[256] = "";
    unsigned long count = 0;
    bool found = false;
    for (uint32_t rig = 0; rig < fittings->rigs.count; rig++) {
        sand_MeshCamera item;
        for (uint32_t i = 0; sand_object_camera(renderer, &fittings->rigs.items[rig], i, &item) == SAND_OK; i++) {
            const bool is_named = SDL_strcmp(item.name, name) == 0;
            if (is_named || (end > name && !*end && count == number)) {
                *camera = aim_at(item.camera, subject);
                found = true;
            }
            if (is_named) {
                return true;
            }
            const size_t used = SDL_strlen(names);
            SDL_snprintf(names + used, sizeof names - used, "%s%lu \"%s\"", count > 0 ? ", " : "", count,
                         item.name);
            count++;
        }
    }
    return found || (count == 0 ? FAILURE("there is no camera \"%s\": no model has one", name)
                                : FAILURE("there is no camera \"%s\", only %s", name, names));
}
