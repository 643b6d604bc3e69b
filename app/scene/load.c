#include "scene/load.h"

#include "scene/scene_file.h"
#include "support/vectors.h"

#include <sandtable/import.h>

// Metres.
#define SIGHT_CELL 0.5f
#define GHOST_SURROUNDINGS 3.0f // Are explored along with it.
#define EFFECT_ROOM 4.0f        // Round an effect, for the camera to frame.
#define UNKNOWN_HEIGHT 100.0f   // The least room that is left for whatever turns out to be in sight.

typedef struct SceneLoad {
    Stage *stage;
    const SceneFile *scene;
    const char *path;
    const Pantry *pantry;
    json_t *loaded;   // A hash table from a model, and how it is loaded, to a place among the stage's meshes.
    sand_Box friends; // Round the viewer's and its allies' objects.
    bool spreads;
} SceneLoad;

static bool load_model(Stage *stage, const Pantry *pantry, const char *from, sand_ModelDesc desc, sand_Mesh *mesh) {
    if (!take_model(pantry, from, desc, mesh)) {
        return false;
    }
    LIST_PUSH(&stage->meshes, *mesh);
    return true;
}

bool stage_model(Stage *stage, const char *path, const Pantry *pantry) {
    sand_Object object = sand_default_object();
    sand_ModelDesc desc = sand_default_model(path);
    desc.animations = false;
    if (!load_model(stage, pantry, NULL, desc, &object.mesh) || !stage_add_scenery(stage, &object) ||
        !object_bounds(stage, &object, &stage->bounds) ||
        !add_fittings(&stage->fittings, stage->renderer, (Carrier){.object = object, .brightness = 1}, true)) {
        return false;
    }
    stage->lights.items[0].direction = (Vec3){0.35f, -0.8f, -0.7f};
    light_by_fittings(&stage->fittings, stage->renderer, stage->bounds, &stage->lights.items[0]);
    stage->camera.eye = (Vec3){0.55f, 0.45f, 1};
    stage->auto_frame = true;
    stage->look.occlusion_radius = fmaxf(0.5f * length(subtract(stage->bounds.max, stage->bounds.min)), 1e-6f);
    stage->subject = stage->bounds;
    stage->map.field = battlefield_under(stage->bounds, SIGHT_CELL);
    return true;
}

bool stage_camera(Stage *stage, const char *name) {
    stage->auto_frame = false;
    return find_camera(&stage->fittings, stage->renderer, name, stage->subject, &stage->camera);
}

bool stage_environment_map(Stage *stage, const char *from, const char *name, const Pantry *pantry) {
    drop_environment_map(stage);
    return take_environment_map(pantry, from, name, &stage->environment.map);
}

// Clips that nothing plays are left unread, so that they cannot keep a model from loading.
static bool find_mesh(const SceneLoad *load, const SceneObject *entry, sand_Mesh *mesh) {
    const bool animations = entry->clip != NULL;
    char *key =
        format_text("%d %zu %s%s", animations, SDL_strlen(entry->model), entry->model, entry->team_material);
    const json_t *index = json_object_get(load->loaded, key);
    bool found = true;
    if (index) {
        *mesh = load->stage->meshes.items[json_integer_value(index)];
    } else {
        json_object_set_new(load->loaded, key, json_integer(load->stage->meshes.count));
        sand_ModelDesc desc = sand_default_model(entry->model);
        desc.team_material = entry->team_material;
        desc.animations = animations;
        found = load_model(load->stage, load->pantry, load->path, desc, mesh);
    }
    SDL_free(key);
    return found;
}

static bool is_fogged(const Stage *stage) {
    return stage->viewer >= 0;
}

// Every player knows it from the start. What plays a clip changes, so it has to be seen.
static bool is_public(const sand_Object *object) {
    return object->kind == SAND_KIND_SCENERY && object->player == SAND_NO_PLAYER &&
           object->animation.playing.clip == SAND_NO_CLIP;
}

static bool lends_sight(const Stage *stage, int32_t player) {
    return is_fogged(stage) && player >= 0 &&
           (player == stage->viewer || (stage->alliances.sight_from[stage->viewer] >> player & 1));
}

// A circle round the object's position that holds all of it.
static sand_SightCircle circle_round(const sand_Object *object, sand_Box box, int32_t player) {
    const Vec3 at = object->position;
    const float radius =
        hypotf(fmaxf(at.x - box.min.x, box.max.x - at.x), fmaxf(at.z - box.min.z, box.max.z - at.z));
    return (sand_SightCircle){{at.x, at.z}, radius, player};
}

static sand_Box box_round(sand_SightCircle circle, float y) {
    return (sand_Box){{circle.center.x - circle.radius, y, circle.center.y - circle.radius},
                      {circle.center.x + circle.radius, y, circle.center.y + circle.radius}};
}

// The camera and the battlefield are fitted to the stage's subject, so only what the viewer knows may enlarge it.
static void note_knowledge(SceneLoad *load, const SceneObject *entry, const sand_Object *object, sand_Box box) {
    Stage *stage = load->stage;
    const float level = object->position.y - entry->object.position.y;
    if (!is_fogged(stage) || is_public(object)) {
        stage->subject = box_union(stage->subject, box);
    }
    if (lends_sight(stage, object->player)) {
        sand_SightCircle circle = circle_round(object, box, object->player);
        circle.radius = fmaxf(circle.radius, entry->sight);
        LIST_PUSH(&stage->present.sight, circle);
        load->friends = box_union(load->friends, box);
        stage->subject = box_union(stage->subject, box_union(box, box_round(circle, level)));
    }
    if (entry->ghost && lends_sight(stage, load->scene->explorer)) {
        sand_SightCircle circle = circle_round(object, box, load->scene->explorer);
        circle.radius += GHOST_SURROUNDINGS;
        LIST_PUSH(&stage->past.sight, circle);
        LIST_PUSH(&stage->past.objects, *object);
        stage->subject = box_union(stage->subject, box_union(box, box_round(circle, level)));
    }
}

static float ground_height(const Stage *stage, float x, float z) {
    sand_TerrainPoint ground = {0};
    if (stage->terrain.map.heights) {
        sand_terrain_at(stage->renderer, SAND_SPECTATOR, (Vec2){x, z}, &ground);
    }
    return ground.position.y;
}

static bool stage_object(SceneLoad *load, const SceneObject *entry) {
    Stage *stage = load->stage;
    sand_Object object = entry->object;
    object.position.y += ground_height(stage, object.position.x, object.position.z);
    sand_Box box;
    if (!find_mesh(load, entry, &object.mesh) || !object_bounds(stage, &object, &box)) {
        return false;
    }
    if (entry->clip && !has_stand_in(load->pantry, load->path, entry->model) &&
        sand_find_clip(stage->renderer, object.mesh, entry->clip, &object.animation.playing.clip) != SAND_OK) {
        return FAILURE("%s: %s", entry->model, sand_error_message());
    }
    const Carrier carrier = {.object = object, .brightness = entry->lights, .is_public = is_public(&object)};
    if (!add_fittings(&stage->fittings, stage->renderer, carrier,
                      !is_fogged(stage) || is_public(&object) || lends_sight(stage, object.player))) {
        return false;
    }
    load->spreads |= entry->clip != NULL;
    note_knowledge(load, entry, &object, box);
    if (entry->selected) {
        LIST_PUSH(&stage->selected, object.id);
    }
    if (is_public(&object)) {
        return stage_add_scenery(stage, &object);
    }
    LIST_PUSH(&stage->present.objects, object);
    return true;
}

static bool stage_effect(SceneLoad *load, const PresetCue *entry) {
    Stage *stage = load->stage;
    sand_Cue cue = entry->cue;
    cue.position.y += ground_height(stage, cue.position.x, cue.position.z);
    cue.target.y += ground_height(stage, cue.target.x, cue.target.z);
    if (!stage_preset(stage, (sand_EffectPreset)entry->preset, &cue.effect)) {
        return false;
    }
    LIST_PUSH(&stage->cues, cue);
    if (!is_fogged(stage)) {
        const Vec3 room = splat(EFFECT_ROOM * cue.scale);
        stage->subject =
            box_union(stage->subject, (sand_Box){subtract(cue.position, room), add(cue.position, room)});
        load->spreads = true;
    }
    return true;
}

static void copy_settings(Stage *stage, const SceneFile *scene) {
    stage->viewer = stage->viewer == SAND_NO_PLAYER ? scene->viewer : stage->viewer;
    stage->alliances = scene->alliances;
    stage->look = scene->look;
    stage->wind = scene->wind;
    stage->overlay = scene->overlay;
    stage->minimap = scene->minimap;
    stage->environment = scene->lighting.profile.environment;
    stage->camera = scene->camera;
    stage->lights.items[0] = scene->lighting.profile.sun;
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        LIST_PUSH(&stage->lights, scene->lights.items[i]);
    }
    for (uint32_t i = 0; i < scene->volumes.count; i++) {
        LIST_PUSH(&stage->volumes, scene->volumes.items[i]);
    }
    for (uint32_t i = 0; i < scene->explored.count; i++) {
        LIST_PUSH(&stage->past.sight, scene->explored.items[i]);
    }
}

static void fit_to_contents(const SceneLoad *load, sand_Box terrain) {
    Stage *stage = load->stage;
    const sand_Box field = box_is_empty(terrain) ? stage->subject : box_union(terrain, load->friends);
    stage->map.field = battlefield_under(field, SIGHT_CELL);
    stage->auto_frame = !load->scene->camera_placed && !box_is_empty(stage->subject);
    stage->bounds = box_union(stage->subject, terrain);
    // What comes into sight may be outside them, and so may what a clip or an effect moves.
    if ((is_fogged(stage) || load->spreads) && !box_is_empty(stage->bounds)) {
        const Vec3 room = splat(fmaxf(length(subtract(stage->bounds.max, stage->bounds.min)), UNKNOWN_HEIGHT));
        stage->bounds = (sand_Box){subtract(stage->bounds.min, room), add(stage->bounds.max, room)};
    }
}

static bool stage_terrain(const SceneLoad *load) {
    Stage *stage = load->stage;
    stage->terrain = (Terrain){.form = load->scene->landform, .bounds = EMPTY_BOX};
    const sand_HeightMap *map = &stage->terrain.map;
    return (!load->scene->height_map || take_height_map(load->pantry, load->path, load->scene->height_map,
                                                        load->scene->height_range, &stage->terrain.map)) &&
           (stage->terrain.form.size.x == 0 ||
            create_terrain(stage->renderer, &stage->terrain,
                           (Relief){map->columns, map->rows, map->heights, NULL})) &&
           show_terrain(stage->renderer, &stage->terrain);
}

// The stage takes them over.
static bool stage_markings(const SceneLoad *load, Markings *from) {
    Markings *markings = &load->stage->markings;
    *markings = *from;
    *from = (Markings){0};
    for (uint32_t i = 0; i < markings->placements.count; i++) {
        sand_Placement *placement = &markings->placements.items[i];
        const SceneObject entry = {.model = markings->models.items[i], .team_material = load->scene->team_material};
        placement->position.y += ground_height(load->stage, placement->position.x, placement->position.z);
        if (entry.model && !find_mesh(load, &entry, &placement->mesh)) {
            return FAILURE("%s: placements[%u]: %s", load->path, i, sand_error_message());
        }
    }
    show_markings(markings, &load->stage->overlay);
    return true;
}

static bool stage_contents(SceneLoad *load) {
    const SceneFile *scene = load->scene;
    if (!stage_terrain(load)) {
        return FAILURE("%s: terrain: %s", load->path, sand_error_message());
    }
    copy_settings(load->stage, scene);
    if (scene->lighting.map && !stage_environment_map(load->stage, load->path, scene->lighting.map, load->pantry)) {
        return FAILURE("%s: ambient.map: %s", load->path, sand_error_message());
    }
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        if (!stage_object(load, &scene->objects.items[i])) {
            return FAILURE("%s: objects[%u]: %s", load->path, i, sand_error_message());
        }
    }
    for (uint32_t i = 0; i < scene->effects.count; i++) {
        if (!stage_effect(load, &scene->effects.items[i])) {
            return FAILURE("%s: effects[%u]: %s", load->path, i, sand_error_message());
        }
    }
    fit_to_contents(load, load->stage->terrain.bounds);
    return !scene->camera_name || stage_camera(load->stage, scene->camera_name) ||
           FAILURE("%s: camera.name: %s", load->path, sand_error_message());
}

bool stage_scene(Stage *stage, const char *path, const Pantry *pantry) {
    watch_file(pantry->watch, path);
    SceneFile scene;
    SceneLoad load = {stage, &scene, path, pantry, json_object(), EMPTY_BOX, false};
    const bool staged =
        read_scene_file(path, &scene) && stage_contents(&load) && stage_markings(&load, &scene.markings);
    free_scene_file(&scene);
    json_decref(load.loaded);
    return staged;
}
