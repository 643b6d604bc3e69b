#include "demo/landscape.h"

#include "support/noise.h"

#define HEADROOM 12.0f // Metres above the highest ground, for what stands on it.

static const struct {
    Model model;
    uint32_t variants;
    Vec3 dullest; // Its tint lies between this and white.
    float sway;
    uint8_t vanish_size;
} prop_looks[] = {
    [PROP_PINE] = {MODEL_PINE, PINE_MODELS, {0.5f, 0.68f, 0.85f}, 0.25f, 0},
    [PROP_BROADLEAF] = {MODEL_BROADLEAF, BROADLEAF_MODELS, {0.55f, 0.75f, 0.8f}, 0.35f, 0},
    [PROP_ROCK] = {MODEL_ROCK, ROCK_MODELS, {0.75f, 0.78f, 0.85f}, 0, 0},
    [PROP_CRAG] = {MODEL_CRAG, CRAG_MODELS, {0.72f, 0.75f, 0.82f}, 0, 0},
    [PROP_CRYSTAL] = {MODEL_CRYSTAL, CRYSTAL_MODELS, {0.7f, 1, 1}, 0, 0},
    [PROP_BUSH] = {MODEL_BUSH, BUSH_MODELS, {0.6f, 0.8f, 0.8f}, 0.5f, 3},
    [PROP_GRASS] = {MODEL_GRASS, GRASS_MODELS, {0.7f, 0.85f, 0.9f}, 1, 6},
};

sand_Object prop_object(const Landscape *landscape, uint32_t prop) {
    const Prop *planned = &landscape->land->props.items[prop];
    // Squared, so that the later variants, which are the showier, are the rarer.
    const float pick = random_between(planned->seed, 10, 0, 1);
    const uint32_t variant = (uint32_t)(pick * pick * (float)prop_looks[planned->kind].variants);
    sand_Object object = sand_default_object();
    object.kind = SAND_KIND_SCENERY;
    object.mesh = landscape->art->figures[prop_looks[planned->kind].model + variant].mesh;
    object.position = planned->position;
    object.rotation = sand_yaw(random_between(planned->seed, 11, 0, 360));
    object.scale = splat(planned->size);
    object.tint = blend(prop_looks[planned->kind].dullest, splat(1), random_between(planned->seed, 12, 0, 1));
    object.sway = prop_looks[planned->kind].sway;
    object.vanish_size = prop_looks[planned->kind].vanish_size;
    object.casts_shadow = planned->kind != PROP_GRASS;
    return object;
}

bool update_prop(const Landscape *landscape, const Stage *stage, uint32_t prop, const sand_Object *object) {
    const sand_Scenery scenery = stage->scenery.items[landscape->first_scenery + prop];
    return sand_update_scenery(stage->renderer, scenery, object) == SAND_OK;
}

// A late afternoon: a warm sun from the viewer's left, and blue shade.
static void set_lighting(Stage *stage) {
    sand_Light *sun = &stage->lights.items[0];
    sun->direction = (Vec3){0.74f, -0.74f, -0.34f};
    sun->color = (Vec3){1, 0.87f, 0.7f};
    sun->intensity = 4.2f;
    stage->environment.sky = (Vec3){0.22f, 0.34f, 0.58f};
    stage->environment.horizon = (Vec3){0.27f, 0.32f, 0.42f};
    stage->environment.ground = (Vec3){0.11f, 0.11f, 0.07f};
    stage->environment.background = splat(0);
    stage->look.palette.players[0] = (Vec3){0.008f, 0.13f, 0.66f};
    stage->look.palette.players[1] = (Vec3){0.56f, 0.014f, 0.008f};
}

// Over the open ground, with the first base to the left and the lake beyond.
static void set_camera(Stage *stage, const Land *land) {
    const float reach = land->bases[1].center.x;
    stage->camera.target = (Vec3){-0.17f * reach, 0, 3};
    const Vec3 back = turn_y(turn_x((Vec3){0, 0, 1.4f * reach}, -48 * DEGREE), 12 * DEGREE);
    stage->camera.eye = add(stage->camera.target, back);
}

bool stage_landscape(Landscape *landscape, Stage *stage, const Art *art, const Land *land) {
    *landscape = (Landscape){art, land, stage->scenery.count};
    stage->terrain.form = (Landform){.size = {2 * land->half_size.x, 2 * land->half_size.y},
                                     .seed = land->seed,
                                     .has_water = true,
                                     .water_level = WATER_LEVEL};
    const Relief relief = {land->columns, land->rows, land->heights, land->wear};
    bool staged =
        create_terrain(stage->renderer, &stage->terrain, relief) && show_terrain(stage->renderer, &stage->terrain);
    for (uint32_t prop = 0; staged && prop < land->props.count; prop++) {
        const sand_Object object = prop_object(landscape, prop);
        staged = stage_add_scenery(stage, &object);
    }
    stage->bounds = stage->terrain.bounds;
    stage->bounds.max.y += HEADROOM;
    set_lighting(stage);
    set_camera(stage, land);
    return staged;
}
