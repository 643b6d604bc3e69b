#include "scene/scene_file.h"

#include "scene/look_file.h"
#include "scene/wind_file.h"
#include "support/vectors.h"

#include <sandtable/import.h>

enum { SCENE_VERSION = 1, MAX_SCENE_OBJECTS = 1000000, MAX_EXPLORED_AREAS = 10000 };

// The ranges that several keys share.
#define COORDINATE .low = -1e6, .high = 1e6
#define LENGTH .low = 0.001, .high = 1e6
#define AMOUNT .low = 0, .high = 1e6
#define SHARE .low = 0, .high = 1
#define PLAYER .low = 0, .high = (SAND_MAX_PLAYERS - 1)
#define BYTE .low = 0, .high = UINT8_MAX

static bool read_version(const JsonPlace *place, const JsonKey *key) {
    if (!json_read_count(place, key)) {
        return false;
    }
    const uint32_t version = *(const uint32_t *)key->into;
    return version == SCENE_VERSION ||
           JSON_FAILURE(place, "the file is version %u, but this program reads version %d", version, SCENE_VERSION);
}

static bool read_direction(const JsonPlace *place, const JsonKey *key) {
    return json_read_vector(place, key) &&
           (length(*(const Vec3 *)key->into) > 0 || JSON_FAILURE(place, "a direction cannot be zero"));
}

static bool read_scale(const JsonPlace *place, const JsonKey *key) {
    if (!json_is_number(place->json)) {
        return json_read_vector(place, key);
    }
    Vec3 *factors = key->into;
    const bool read = json_read_number(place, key);
    *factors = splat(factors->x);
    return read;
}

static bool read_byte(const JsonPlace *place, const JsonKey *key) {
    uint32_t count = 0;
    const bool read = json_read_count(place, &(JsonKey){.into = &count, .low = key->low, .high = key->high});
    *(uint8_t *)key->into = (uint8_t)count;
    return read;
}

static bool read_viewer(const JsonPlace *place, const JsonKey *key) {
    SceneFile *scene = key->into;
    if (json_is_string(place->json)) {
        scene->viewer = SAND_SPECTATOR;
        return json_read_word(place, &(JsonKey){.into = &(uint32_t){0}, .words = "spectator"});
    }
    const bool read = json_read_count(place, &(JsonKey){.into = &scene->viewer, PLAYER});
    scene->explorer = scene->viewer;
    return read;
}

static bool read_ally(const JsonPlace *place, const JsonKey *key) {
    uint32_t player = 0;
    const bool read = json_read_count(place, &(JsonKey){.into = &player, PLAYER});
    *(uint32_t *)key->into |= 1u << player;
    return read;
}

static bool read_alliance(const JsonPlace *place, const JsonKey *key) {
    uint32_t players = 0;
    const bool read = json_read_items(place, &(JsonKey){.read = read_ally, .into = &players}, SAND_MAX_PLAYERS);
    sand_ally(key->into, players);
    return read;
}

static bool read_allies(const JsonPlace *place, const JsonKey *key) {
    return json_read_items(place, &(JsonKey){.read = read_alliance, .into = key->into},
                           SAND_MAX_PLAYERS * SAND_MAX_PLAYERS);
}

static bool read_area(const JsonPlace *place, const JsonKey *key) {
    SceneFile *scene = key->into;
    Vec3 position = {0};
    sand_SightCircle circle = {.radius = 10, .player = scene->explorer};
    const JsonKey keys[] = {
        {"position", json_read_vector, &position, COORDINATE},
        {"radius", json_read_number, &circle.radius, AMOUNT},
        {"player", json_read_count, &circle.player, PLAYER},
    };
    const bool read = json_read_object(place, keys, SDL_arraysize(keys));
    circle.center = (Vec2){position.x, position.z};
    LIST_PUSH(&scene->explored, circle);
    return read;
}

static bool read_explored(const JsonPlace *place, const JsonKey *key) {
    return json_read_items(place, &(JsonKey){.read = read_area, .into = key->into}, MAX_EXPLORED_AREAS);
}

// A key that would have no effect is a mistake.
static bool refuse_key(const JsonPlace *place, const char *name, const char *owner) {
    return !json_has(place, name) || JSON_FAILURE(place, "\"%s\" is only for %s", name, owner);
}

static bool read_camera(const JsonPlace *place, const JsonKey *key) {
    SceneFile *scene = key->into;
    sand_Camera *camera = &scene->camera;
    uint32_t projection = camera->projection;
    const JsonKey keys[] = {
        {"eye", json_read_vector, &camera->eye, COORDINATE},
        {"target", json_read_vector, &camera->target, COORDINATE},
        {"projection", json_read_word, &projection, .words = "perspective|orthographic"},
        {"fov", json_read_number, &camera->fov, .low = 0.1, .high = 179},
        {"height", json_read_number, &camera->height, LENGTH},
        {"name", json_read_text, .into = (void *)&scene->camera_name},
    };
    if (!json_read_object(place, keys, SDL_arraysize(keys))) {
        return false;
    }
    if (scene->camera_name) {
        return json_object_size(place->json) == 1 ||
               JSON_FAILURE(place, "a model's camera takes no key but \"name\"");
    }
    camera->projection = (sand_Projection)projection;
    scene->camera_placed = json_has(place, "eye") || json_has(place, "target") || json_has(place, "height");
    if (!json_has(place, "eye")) {
        camera->eye = add(camera->eye, camera->target);
    }
    if (length(subtract(camera->eye, camera->target)) == 0) {
        return JSON_FAILURE(place, "the eye and the target are the same point");
    }
    return projection == SAND_PERSPECTIVE ? refuse_key(place, "height", "an orthographic camera")
                                          : refuse_key(place, "fov", "a perspective camera");
}

static bool read_sun(const JsonPlace *place, const JsonKey *key) {
    sand_Light *sun = key->into;
    const JsonKey keys[] = {
        {"direction", read_direction, &sun->direction, COORDINATE},
        {"color", json_read_vector, &sun->color, AMOUNT},
        {"intensity", json_read_number, &sun->intensity, AMOUNT},
    };
    return json_read_object(place, keys, SDL_arraysize(keys));
}

static bool read_terrain(const JsonPlace *place, const JsonKey *key) {
    SceneFile *scene = key->into;
    scene->landform = (Landform){.size = {128, 128}, .has_water = json_has(place, "water")};
    scene->height_range = (Vec2){0, 16};
    const JsonKey keys[] = {
        {"size", json_read_pair, &scene->landform.size, .low = 0.001, .high = 100000},
        {"seed", json_read_count, &scene->landform.seed, .low = 0, .high = UINT32_MAX},
        {"height_map", json_read_text, .into = (void *)&scene->height_map},
        {"height_range", json_read_pair, &scene->height_range, .low = -100000, .high = 100000},
        {"water", json_read_number, &scene->landform.water_level, COORDINATE},
    };
    return json_read_object(place, keys, SDL_arraysize(keys)) &&
           (scene->height_map || refuse_key(place, "height_range", "a terrain with a height map"));
}

static bool read_occluder(const JsonPlace *place, const JsonKey *key) {
    bool marked = false;
    const bool read = json_read_flag(place, &(JsonKey){.into = &marked});
    *(sand_OccluderUse *)key->into = marked ? SAND_OCCLUDER_PREFERRED : SAND_OCCLUDER_NEVER;
    return read;
}

static bool read_object(const JsonPlace *place, const JsonKey *key) {
    SceneFile *scene = key->into;
    SceneObject entry = {.object = sand_default_object(), .team_material = scene->team_material, .lights = 1};
    sand_Object *object = &entry.object;
    float yaw = 0;
    uint32_t kind = SAND_KIND_SCENERY;
    uint32_t icon = SAND_ICON_BY_KIND;
    const JsonKey keys[] = {
        {"model", json_read_text, .into = (void *)&entry.model},
        {"position", json_read_vector, &object->position, COORDINATE},
        {"yaw", json_read_number, &yaw, COORDINATE},
        {"scale", read_scale, &object->scale, COORDINATE},
        {"tint", json_read_vector, &object->tint, SHARE},
        {"casts_shadow", json_read_flag, .into = &object->casts_shadow},
        {"receives_shadow", json_read_flag, .into = &object->receives_shadow},
        {"kind", json_read_word, &kind, .words = "unit|building|scenery"},
        {"player", json_read_count, &object->player, PLAYER},
        {"team_material", json_read_text, .into = (void *)&entry.team_material},
        {"sight", json_read_number, &entry.sight, AMOUNT},
        {"lights", json_read_number, &entry.lights, AMOUNT},
        {"ghost", json_read_flag, .into = &entry.ghost},
        {"damage", json_read_number, &object->damage, SHARE},
        {"burn", json_read_number, &object->burn, SHARE},
        {"growth", json_read_number, &object->growth, SHARE},
        {"depletion", json_read_number, &object->depletion, SHARE},
        {"build_progress", json_read_number, &object->build_progress, SHARE},
        {"stealth", json_read_number, &object->stealth, SHARE},
        {"health", json_read_number, &object->health, SHARE},
        {"health_segments", read_byte, &object->health_segments, BYTE},
        {"charge", json_read_number, &object->charge, SHARE},
        {"group", read_byte, &object->group, BYTE},
        {"icon", json_read_word, &icon,
         .words = "auto|circle|square|diamond|triangle|hexagon|cross|star|chevron|none"},
        {"selected", json_read_flag, .into = &entry.selected},
        {"clip", json_read_text, .into = (void *)&entry.clip},
        {"clip_time", json_read_number, &object->animation.playing.time, AMOUNT},
        {"sway", json_read_number, &object->sway, SHARE},
        {"vanish_size", read_byte, &object->vanish_size, BYTE},
        {"occluder", read_occluder, .into = &object->occluder},
    };
    if (!json_read_object(place, keys, SDL_arraysize(keys))) {
        return false;
    }
    if (!entry.model) {
        return JSON_FAILURE(place, "the key \"model\" is missing");
    }
    if (!entry.clip && !refuse_key(place, "clip_time", "an object with a clip")) {
        return false;
    }
    if (entry.ghost && kind != SAND_KIND_BUILDING) {
        return refuse_key(place, "ghost", "an object whose kind is \"building\"");
    }
    object->id = place->index + 1; // The terrain has 0.
    object->rotation = sand_yaw(yaw);
    object->kind = (sand_Kind)kind;
    object->icon = (uint8_t)icon;
    LIST_PUSH(&scene->objects, entry);
    return true;
}

static bool read_light(const JsonPlace *place, const JsonKey *key) {
    sand_Light light = sand_default_light();
    uint32_t is_spot = false;
    const JsonKey keys[] = {
        {"kind", json_read_word, &is_spot, .words = "point|spot"},
        {"position", json_read_vector, &light.position, COORDINATE},
        {"color", json_read_vector, &light.color, AMOUNT},
        {"intensity", json_read_number, &light.intensity, AMOUNT},
        {"range", json_read_number, &light.range, LENGTH},
        {"direction", read_direction, &light.direction, COORDINATE},
        {"angle", json_read_number, &light.spot_angle, .low = 0.1, .high = 90},
        {"softness", json_read_number, &light.spot_softness, SHARE},
    };
    if (!json_read_object(place, keys, SDL_arraysize(keys))) {
        return false;
    }
    light.kind = is_spot ? SAND_LIGHT_SPOT : SAND_LIGHT_POINT;
    SceneFile *scene = key->into;
    LIST_PUSH(&scene->lights, light);
    const char *spots = "a light whose kind is \"spot\"";
    return is_spot || (refuse_key(place, "direction", spots) && refuse_key(place, "angle", spots) &&
                       refuse_key(place, "softness", spots));
}

static bool read_objects(const JsonPlace *place, const JsonKey *key) {
    return json_read_items(place, &(JsonKey){.read = read_object, .into = key->into}, MAX_SCENE_OBJECTS);
}

static bool read_lights(const JsonPlace *place, const JsonKey *key) {
    return json_read_items(place, &(JsonKey){.read = read_light, .into = key->into}, SAND_MAX_LIGHTS - 1);
}

static bool read_root(SceneFile *scene) {
    const JsonPlace root = {.json = scene->json};
    uint32_t version;
    uint32_t bars = scene->overlay.bars;
    // The version comes first, since it explains whatever else is strange about a newer file. The lighting, the
    // viewer and the team material are defaults for what follows them.
    const JsonKey keys[] = {
        {"version", read_version, &version, .low = 1, .high = UINT32_MAX},
        {"camera", read_camera, .into = scene},
        {"lighting", read_lighting, .into = &scene->lighting.profile},
        {"sun", read_sun, .into = &scene->lighting.profile.sun},
        {"ambient", read_ambient, .into = &scene->lighting},
        {"distance_fog", read_distance_fog, .into = &scene->lighting.profile.environment.distance_fog},
        {"background", json_read_vector, &scene->lighting.profile.environment.background, AMOUNT},
        {"terrain", read_terrain, .into = scene},
        {"wind", read_wind, .into = &scene->wind},
        {"viewer", read_viewer, .into = scene},
        {"allies", read_allies, .into = &scene->alliances},
        {"explored", read_explored, .into = scene},
        {"look", read_look, .into = &scene->look},
        {"volumes", read_volumes, .into = &scene->volumes},
        {"bars", json_read_word, &bars, .words = BAR_WORDS},
        {"icons", json_read_flag, .into = &scene->overlay.icons.enabled},
        {"minimap", json_read_flag, .into = &scene->minimap},
        {"team_material", json_read_text, .into = (void *)&scene->team_material},
        {"objects", read_objects, .into = scene},
        {"lights", read_lights, .into = scene},
        {"marks", read_marks, .into = &scene->markings},
        {"zones", read_zones, .into = &scene->markings},
        {"guides", read_guides, .into = &scene->markings},
        {"placements", read_placements, .into = &scene->markings},
        {"effects", read_effects, .into = &scene->effects},
    };
    const bool read = json_read_object(&root, keys, SDL_arraysize(keys));
    scene->overlay.bars = (sand_BarMode)bars;
    return read;
}

bool read_scene_file(const char *path, SceneFile *scene) {
    *scene = (SceneFile){.json = load_json(path),
                         .camera = sand_default_camera(),
                         .lighting.profile = sand_preset_lighting(SAND_LIGHTING_DAY),
                         .wind = sand_default_wind(),
                         .viewer = SAND_NO_PLAYER,
                         .alliances = sand_default_alliances(),
                         .look = sand_default_look(),
                         .overlay = sand_default_overlay(),
                         .team_material = sand_default_model(path).team_material};
    return scene->json && (read_root(scene) || FAILURE("%s: %s", path, sand_error_message()));
}

void free_scene_file(SceneFile *scene) {
    json_decref(scene->json);
    SDL_free(scene->volumes.items);
    SDL_free(scene->explored.items);
    SDL_free(scene->objects.items);
    SDL_free(scene->lights.items);
    free_markings(&scene->markings);
    SDL_free(scene->effects.items);
}
