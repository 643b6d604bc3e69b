// What stands on a field.
#include "field.h"
#include "shapes.h"
#include "support/noise.h"

// Metres from one to the next.
#define UNIT_SPACING 2.5f
#define TREE_SPACING 3.0f
#define BUILDING_SPACING 8.0f

static const Shape UNITS[] = {{{0.3f, 0.3f, 0.35f}, {0.8f, 1.8f, 0.6f}, 3, 0.75f, {1500}, NULL},
                              {{0.3f, 0.35f, 0.2f}, {1.4f, 1.2f, 2}, 8, 0.6f, {4000}, NULL}};
static const Shape TREE = {{0.1f, 0.3f, 0.08f}, {2.5f, 4, 2.5f}, 2, 0.2f, {300}, NULL};
static const Shape DISH = {{0, 0, 0}, {3, 6, 0.5f}, 4, 0.9f, {300}, NULL};
static const Shape BUILDING = {{0.5f, 0.5f, 0.55f}, {6, 4, 6}, 10, 0.6f, {8000}, &DISH};

// A square round the origin, in an order that says nothing of places.
static sand_Object in_square(const Stage *stage, sand_Mesh mesh, uint32_t index, uint32_t count, float spacing) {
    const uint32_t rank = (uint32_t)ceilf(sqrtf((float)count));
    const uint32_t place = (uint32_t)((uint64_t)index * 7919 % count);
    const uint32_t row = place / rank;
    const float middle = 0.5f * (float)(rank - 1);
    return placed(stage, mesh, spacing * ((float)(place % rank) - middle), spacing * ((float)row - middle),
                  random_between(1, index, 0, 360));
}

static Vec3 in_view(const Stage *stage, uint32_t seed, uint32_t index) {
    return placed(stage, (sand_Mesh){0}, random_between(seed, 2 * index, -25, 25),
                  random_between(seed, 2 * index + 1, -20, 12), 0)
        .position;
}

static bool make_kinds(Field *field, Objects *kinds) {
    if (field->input.art) {
        return stage_art(&field->stage, &field->folders->models, kinds);
    }
    bool made = true;
    for (size_t i = 0; i < SDL_arraysize(UNITS) && made; i++) {
        LIST_PUSH(kinds, sand_default_object());
        made = stage_shape(&field->stage, &UNITS[i], &kinds->items[i].mesh);
    }
    return made;
}

static bool add_units(Field *field) {
    Stage *stage = &field->stage;
    Objects kinds = {0};
    const bool made = make_kinds(field, &kinds);
    for (uint32_t i = 0; i < field->input.units && made; i++) {
        const sand_Object *kind = &kinds.items[hash(2, i) % kinds.count];
        sand_Object unit = in_square(stage, kind->mesh, i, field->input.units, UNIT_SPACING);
        unit.id = stage->present.objects.count;
        unit.player = (int32_t)(i % 2);
        unit.health = random_between(3, i, 0, 1);
        unit.scale = kind->scale;
        unit.animation.playing.clip = kind->animation.playing.clip;
        unit.animation.playing.time = random_between(4, i, 0, 1);
        LIST_PUSH(&stage->present.objects, unit);
    }
    SDL_free(kinds.items);
    return made;
}

static bool add_trees(Stage *stage, uint32_t count) {
    sand_Mesh mesh;
    bool added = stage_shape(stage, &TREE, &mesh);
    for (uint32_t i = 0; i < count && added; i++) {
        const sand_Object tree = in_square(stage, mesh, i, count, TREE_SPACING);
        added = stage_add_scenery(stage, &tree);
    }
    return added;
}

static bool add_buildings(Stage *stage, uint32_t count) {
    sand_Mesh mesh;
    const bool made = stage_shape(stage, &BUILDING, &mesh);
    for (uint32_t i = 0; i < count && made; i++) {
        sand_Object building = in_square(stage, mesh, i, count, BUILDING_SPACING);
        building.id = stage->present.objects.count;
        building.kind = SAND_KIND_BUILDING;
        building.player = 0;
        building.animation.controls[0] = (float)(7 * i);
        LIST_PUSH(&stage->present.objects, building);
    }
    return made;
}

static void add_lights(Stage *stage, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        sand_Light light = sand_default_light();
        light.position = add(in_view(stage, 5, i), (Vec3){0, 2, 0});
        light.color = (Vec3){1, random_between(6, i, 0.2f, 1), 0.2f};
        light.intensity = 4;
        light.range = 5;
        LIST_PUSH(&stage->lights, light);
    }
}

static bool add_fires(Stage *stage, uint32_t count) {
    sand_Cue cue = sand_default_cue();
    cue.time = -60;
    cue.scale = 0.4f;
    bool added = stage_preset(stage, SAND_EFFECT_FIRE, &cue.effect);
    for (; cue.seed < count && added; cue.seed++) {
        cue.position = in_view(stage, 7, cue.seed);
        added = sand_play_effect(stage->renderer, &cue) == SAND_OK;
    }
    return added;
}

static bool add_marks(const Stage *stage, uint32_t count) {
    bool added = sand_set_mark_cap(stage->renderer, SAND_MARK_TRACKS, count) == SAND_OK;
    for (uint32_t i = 0; i < count && added; i++) {
        const Vec3 at = in_view(stage, 8, i);
        const sand_Mark tracks = sand_tracks_between((Vec2){at.x, at.z}, (Vec2){at.x + 1, at.z + 1}, 1.5f);
        added = sand_add_marks(stage->renderer, &tracks, 1) == SAND_OK;
    }
    return added;
}

bool stage_crowds(Field *field) {
    const Input *input = &field->input;
    Stage *stage = &field->stage;
    add_lights(stage, input->lights);
    return (input->units == 0 || add_units(field)) && (input->trees == 0 || add_trees(stage, input->trees)) &&
           (input->buildings == 0 || add_buildings(stage, input->buildings)) &&
           (input->fires == 0 || add_fires(stage, input->fires)) &&
           (input->marks == 0 || add_marks(stage, input->marks));
}
