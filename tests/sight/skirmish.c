#include "sight/skirmish.h"

enum { TICKS_PER_GRID = 3 };

// Anything this close to being seen counts as seen, so that rounding cannot decide.
#define MARGIN 1e-3f

static bool is_present(const Slot *slot) {
    return slot->object.mesh.generation != 0;
}

// Cell by cell, by the distance to its rectangle. The viewer's part of the grid is the same in both twins.
static bool sees_place(const Skirmish *skirmish, Vec3 place, float radius) {
    const Game *game = &skirmish->twins[0].game;
    const float width = (game->field.max.x - game->field.min.x) / (float)game->field.columns;
    const float depth = (game->field.max.y - game->field.min.y) / (float)game->field.rows;
    for (uint32_t row = 0, cell = 0; row < game->field.rows; row++) {
        for (uint32_t column = 0; column < game->field.columns; column++, cell++) {
            const float left = game->field.min.x + (float)column * width;
            const float top = game->field.min.y + (float)row * depth;
            const float x = place.x - float_clamp(place.x, left, left + width);
            const float z = place.z - float_clamp(place.z, top, top + depth);
            if ((game->visible[cell] & skirmish->sharers) && hypotf(x, z) <= radius + MARGIN) {
                return true;
            }
        }
    }
    return false;
}

static float footprint(const Twin *twin, uint32_t slot) {
    const sand_Object *object = &twin->slots[slot].object;
    if (object->footprint != SAND_FROM_MESH) {
        return object->footprint;
    }
    if (object->kind == SAND_KIND_EFFECT || (object->kind == SAND_KIND_UNIT && slot < SKIRMISH_OBJECTS)) {
        return 0;
    }
    sand_MeshInfo info;
    assert_ok(sand_mesh_info(twin->game.rig->renderer, object->mesh, &info));
    const Vec3 size = vec3_abs(vec3_mul(vec3_sub(info.bounds.max, info.bounds.min), object->scale));
    return 0.5f * fminf(size.x, size.z);
}

static bool sees_slot(const Skirmish *skirmish, const Twin *twin, uint32_t slot) {
    const sand_Object *object = &twin->slots[slot].object;
    if (!is_present(&twin->slots[slot]) || (object->hidden_from & PLAYER(skirmish->viewer))) {
        return false;
    }
    const bool public = skirmish->tick == 0 && slot >= SKIRMISH_OBJECTS && object->player == SAND_NO_PLAYER;
    return public || object->visibility == SAND_SHOW_ALWAYS ||
           sees_place(skirmish, object->position, footprint(twin, slot));
}

static bool sees_light(const Skirmish *skirmish, const sand_Light *light) {
    return light->visibility == SAND_SHOW_ALWAYS || sees_place(skirmish, light->position, 0);
}

// Any of its path will do.
static bool sees_cue(const Skirmish *skirmish, const sand_Cue *cue) {
    bool seen = false;
    for (int step = 0; step <= 8 && !(cue->hidden_from & PLAYER(skirmish->viewer)); step++) {
        seen |= sees_place(skirmish, vec3_mix(cue->position, cue->target, (float)step / 8),
                           vec3_length(vec3_sub(cue->target, cue->position)) / 16);
    }
    return seen;
}

static void copy_slot(Twin *to, const Twin *from, uint32_t slot) {
    to->slots[slot] = from->slots[slot];
    for (uint32_t i = 0; i < SKIRMISH_MESHES; i++) {
        if (from->meshes[i].index == from->slots[slot].object.mesh.index) {
            to->slots[slot].object.mesh = to->meshes[i];
        }
    }
}

// Two pieces of scenery are the same one only if they were added together.
static bool shares_handle(const Skirmish *skirmish, uint32_t piece) {
    return skirmish->twins[0].births[piece] == skirmish->twins[1].births[piece];
}

static void reveal_to(const Skirmish *skirmish, Twin *to, Twin *from) {
    for (uint32_t slot = 0; slot < SKIRMISH_SLOTS; slot++) {
        if (!sees_slot(skirmish, from, slot)) {
            continue;
        }
        if (slot < SKIRMISH_OBJECTS || shares_handle(skirmish, slot - SKIRMISH_OBJECTS)) {
            copy_slot(to, from, slot);
        } else {
            from->slots[slot].object.mesh = (sand_Mesh){0};
        }
    }
    for (uint32_t i = 0; i < SKIRMISH_LIGHTS; i++) {
        to->lights[i] = sees_light(skirmish, &from->lights[i]) ? from->lights[i] : to->lights[i];
    }
    for (TwinCue *entry = from->cues; entry < from->cues + from->cue_count; entry++) {
        if (!entry->revealed && sees_cue(skirmish, &entry->cue)) {
            entry->revealed = true;
            assert_true(to->cue_count < SKIRMISH_CUES);
            to->cues[to->cue_count++] = *entry;
        }
    }
    for (uint32_t i = 0; i < SKIRMISH_PINGS; i++) {
        to->pings[i] = from->pings[i].players & PLAYER(skirmish->viewer) ? from->pings[i] : to->pings[i];
    }
}

static void stamp_sight(const Skirmish *skirmish, Twin *twin) {
    Game *game = &twin->game;
    assert_ok(sand_stamp_sight(&game->field, skirmish->scouts, SDL_arraysize(skirmish->scouts), game->visible,
                               game->explored));
    Random random = random_seeded(twin->strangers_sight);
    for (size_t cell = 0; cell < game_cell_count(game); cell++) {
        game->visible[cell] |= random_below(&random, INT32_MAX) & ~skirmish->sharers;
        game->explored[cell] |= game->visible[cell];
    }
}

static void move_scouts(Skirmish *skirmish) {
    for (size_t i = 0; i < SDL_arraysize(skirmish->scouts); i++) {
        sand_SightCircle *scout = &skirmish->scouts[i];
        const Vec3 goal = random_vec3(&skirmish->random, -SKIRMISH_REACH, SKIRMISH_REACH);
        scout->center = (Vec2){float_mix(scout->center.x, goal.x, 0.6f), float_mix(scout->center.y, goal.z, 0.6f)};
        scout->radius = random_float(&skirmish->random, 6, 10);
    }
}

static sand_Object as_submitted(const Skirmish *skirmish, const Slot *slot) {
    sand_Object object = slot->object;
    object.visibility = skirmish->rules.show_always ? SAND_SHOW_ALWAYS : object.visibility;
    return object;
}

static void retain_scenery(const Skirmish *skirmish, Twin *twin) {
    Rig *rig = twin->game.rig;
    for (uint32_t piece = 0; piece < SKIRMISH_SCENERY; piece++) {
        const Slot *slot = &twin->slots[SKIRMISH_OBJECTS + piece];
        const sand_Object object = as_submitted(skirmish, slot);
        if (is_present(slot) && twin->births[piece] == 0) {
            twin->handles[piece] = rig_add(rig, object);
            twin->births[piece] = skirmish->tick + 1;
        } else if (is_present(slot) && twin->retained_versions[piece] != slot->version) {
            assert_ok(sand_update_scenery(rig->renderer, twin->handles[piece], &object));
        } else if (!is_present(slot) && twin->births[piece] != 0) {
            assert_ok(sand_remove_scenery(rig->renderer, twin->handles[piece]));
            twin->births[piece] = 0;
        }
        twin->retained_versions[piece] = slot->version;
    }
}

static void make_changes(Skirmish *skirmish) {
    for (uint32_t i = 0; i < skirmish_change_count; i++) {
        const uint32_t shared_seed = random_below(&skirmish->random, INT32_MAX);
        for (Twin *twin = skirmish->twins; twin < skirmish->twins + 2; twin++) {
            Random shared = random_seeded(shared_seed);
            skirmish_changes[i].make(skirmish, twin, &shared);
            if (skirmish->rules.changes >> i & 1) {
                skirmish_changes[i].make(skirmish, twin, &twin->random);
            }
        }
    }
}

static void change_terrain(Skirmish *skirmish) {
    Twin *twins = skirmish->twins;
    const float spacing = 2 * SKIRMISH_REACH / (SKIRMISH_TERRAIN_SIDE - 1);
    for (uint32_t i = 0; i < SKIRMISH_SAMPLES; i++) {
        for (Twin *twin = twins; twin < twins + 2; twin++) {
            if (random_one_in(&twin->random, 4)) {
                twin->heights[i] = random_float(&twin->random, -2, 1);
                twin->paint[i].weights[random_below(&twin->random, SAND_TERRAIN_LAYERS)] ^= 255;
            }
        }
        const uint32_t row = i / SKIRMISH_TERRAIN_SIDE;
        const Vec3 place = {(float)(i % SKIRMISH_TERRAIN_SIDE) * spacing - SKIRMISH_REACH, 0,
                            (float)row * spacing - SKIRMISH_REACH};
        if (skirmish->tick == 0 || sees_place(skirmish, place, 0)) {
            twins[1].heights[i] = twins[0].heights[i];
            twins[1].paint[i] = twins[0].paint[i];
        }
    }
    for (const Twin *twin = twins; twin < twins + 2; twin++) {
        const sand_TerrainEdit edit = {0,          0, SKIRMISH_TERRAIN_SIDE, SKIRMISH_TERRAIN_SIDE, twin->heights,
                                       twin->paint};
        assert_ok(sand_edit_terrain(twin->game.rig->renderer, &edit));
    }
}

static void add_mark(const Skirmish *skirmish, const Twin *twin, Random *random, bool secret) {
    sand_Mark mark = sand_default_mark((sand_MarkKind)random_below(random, SAND_MARK_KINDS));
    const Vec3 place = random_vec3(random, -SKIRMISH_REACH, SKIRMISH_REACH);
    mark.id = secret;
    mark.position = (Vec2){place.x, place.z};
    mark.fade = 3 * (float)SKIRMISH_TICK_SECONDS;
    mark.footprint = 0.5f;
    if (!secret || (skirmish->tick > 0 && !sees_place(skirmish, place, mark.footprint))) {
        assert_ok(sand_add_marks(twin->game.rig->renderer, &mark, 1));
    }
}

// Each twin has marks of its own, far over the caps, which go before the viewer can come upon them.
static void change_markings(const Skirmish *skirmish, const Twin *twin, uint32_t side) {
    const Game *game = &twin->game;
    Random shared = random_seeded(skirmish->rules.seed << 16 | skirmish->tick << 2 | 2);
    Random own = random_seeded(skirmish->rules.seed << 16 | skirmish->tick << 2 | side);
    for (sand_MarkKind kind = 0; kind < SAND_MARK_KINDS; kind++) {
        assert_ok(sand_set_mark_cap(game->rig->renderer, kind, 2));
    }
    assert_ok(sand_remove_marks(game->rig->renderer, 1));
    for (int i = 0; i < 24; i++) {
        add_mark(skirmish, twin, i < 6 ? &shared : &own, i >= 6);
    }
    uint8_t *values = POOL_ARRAY(uint8_t, game_cell_count(game));
    for (uint32_t layer = 0; layer < SAND_ZONE_LAYERS; layer += 4) {
        for (size_t cell = 0; cell < game_cell_count(game); cell++) {
            const bool seen = skirmish->tick == 0 || (game->visible[cell] & skirmish->sharers);
            values[cell] = random_one_in(seen ? &shared : &own, 12) ? 255 : 0;
        }
        const sand_ZoneEdit edit = {layer, 0, 0, game->field.columns, game->field.rows, values};
        assert_ok(sand_edit_zone(game->rig->renderer, &edit));
    }
}

void skirmish_change(Skirmish *skirmish) {
    Twin *twins = skirmish->twins;
    make_changes(skirmish);
    if (skirmish->tick % TICKS_PER_GRID == 0) {
        move_scouts(skirmish);
        stamp_sight(skirmish, &twins[0]);
        stamp_sight(skirmish, &twins[1]);
    }
    reveal_to(skirmish, &twins[1], &twins[0]);
    reveal_to(skirmish, &twins[0], &twins[1]);
    retain_scenery(skirmish, &twins[0]);
    retain_scenery(skirmish, &twins[1]);
    change_markings(skirmish, &twins[0], 0);
    change_markings(skirmish, &twins[1], 1);
    if (skirmish->rules.terrain) {
        change_terrain(skirmish);
    }
}

static void submit_lights(const Skirmish *skirmish, const Twin *twin) {
    sand_Light lights[SKIRMISH_LIGHTS + 1] = {sand_default_sun()};
    lights[0].direction = (Vec3){1, -0.5f, 0.4f};
    uint32_t count = 1;
    for (uint32_t i = 0; i < SKIRMISH_OBJECTS; i++) {
        if (twin->order[i] < SKIRMISH_LIGHTS) {
            lights[count] = twin->lights[twin->order[i]];
            lights[count].visibility = skirmish->rules.show_always ? SAND_SHOW_ALWAYS : lights[count].visibility;
            count++;
        }
    }
    rig_set_lights(twin->game.rig, lights, count);
}

static void play_cues(const Skirmish *skirmish, const Twin *twin) {
    for (uint32_t i = 0; i < twin->cue_count; i++) {
        sand_Cue cue = twin->cues[i].cue;
        cue.effect = twin->effects[twin->cues[i].effect];
        cue.shown_to = skirmish->rules.show_always ? EVERYONE : 0;
        assert_ok(sand_play_effect(twin->game.rig->renderer, &cue));
    }
}

void skirmish_submit(Skirmish *skirmish) {
    for (const Twin *twin = skirmish->twins; twin < skirmish->twins + 2; twin++) {
        sand_Object objects[SKIRMISH_OBJECTS];
        uint32_t count = 0;
        for (uint32_t i = 0; i < SKIRMISH_OBJECTS; i++) {
            if (is_present(&twin->slots[twin->order[i]])) {
                objects[count++] = as_submitted(skirmish, &twin->slots[twin->order[i]]);
            }
        }
        const double time = skirmish->tick * SKIRMISH_TICK_SECONDS;
        (skirmish->tick % TICKS_PER_GRID == 0 ? game_commit : game_tick)(&twin->game, time, objects, count);
        submit_lights(skirmish, twin);
        play_cues(skirmish, twin);
    }
    skirmish->tick++;
}

static sand_Look random_look(Random *random) {
    sand_Look look = sand_default_look();
    look.palette = sand_preset_palette((sand_PalettePreset)random_below(random, 4));
    look.fog.blur = !random_one_in(random, 3);
    look.fog.fade_height = 2;
    look.fog.fade_distance = random_one_in(random, 2) ? 3.0f : 0.0f;
    look.specular_softness = random_one_in(random, 3) ? 0.5f : 0.0f;
    look.diffuse_bands = random_one_in(random, 3) ? 4 : 0;
    return look;
}

static void add_terrain(const Game *game) {
    sand_TerrainDesc terrain = sand_default_terrain();
    terrain.min = game->field.min;
    terrain.max = game->field.max;
    terrain.columns = terrain.rows = SKIRMISH_TERRAIN_SIDE;
    sand_Water water = sand_default_water();
    water.level = -0.8f;
    assert_ok(sand_set_terrain(game->rig->renderer, &terrain));
    assert_ok(sand_set_water(game->rig->renderer, &water));
}

// Noise stands in for the built-in flipbooks, which would take longer to paint than a skirmish does to play.
static void make_effects(Twin *twin) {
    static const sand_EffectPreset presets[SKIRMISH_EFFECTS] = {SAND_EFFECT_EXPLOSION, SAND_EFFECT_FIRE,
                                                                SAND_EFFECT_ROCKET, SAND_EFFECT_BEAM};
    Random random = random_seeded(1);
    const sand_Texture noise = rig_texture(twin->game.rig, texture_noise(&random, 16, 16));
    for (int i = 0; i < SKIRMISH_EFFECTS; i++) {
        sand_EffectDesc desc = sand_preset_effect(presets[i]);
        for (uint32_t emitter = 0; emitter < desc.emitter_count; emitter++) {
            desc.emitters[emitter].flipbook.texture = noise;
        }
        twin->effects[i] = rig_effect(twin->game.rig, desc);
    }
}

// Most of the field starts explored, so that little is hidden by blackness alone.
static void start_twin(Skirmish *skirmish, Twin *twin, Rig *rig) {
    Random random = skirmish->random;
    sand_Battlefield field = sand_default_battlefield();
    field.min = (Vec2){-SKIRMISH_REACH, -SKIRMISH_REACH};
    field.max = (Vec2){SKIRMISH_REACH, SKIRMISH_REACH};
    field.columns = 10 + random_below(&random, 24);
    field.rows = 10 + random_below(&random, 24);
    field.player_count = SKIRMISH_PLAYERS;
    twin->game = game_start(rig, field);
    twin->random = random_seeded(~(2 * skirmish->rules.seed + (uint32_t)(twin - skirmish->twins)));
    game_see(&twin->game, PLAYER(skirmish->viewer), field.min, (Vec2){0.6f * SKIRMISH_REACH, SKIRMISH_REACH});
    game_set_look(&twin->game, random_look(&random));
    sand_MaterialDesc ground = sand_default_material();
    ground.base_color = (Vec4){0.4f, 0.5f, 0.3f, 1};
    if (skirmish->rules.terrain) {
        add_terrain(&twin->game);
    } else {
        game_add_ground(&twin->game, ground);
    }
    skirmish_make_meshes(twin, &random);
    make_effects(twin);
    for (uint32_t slot = 0; slot < SKIRMISH_SLOTS; slot++) {
        if (!random_one_in(&random, 8)) {
            twin->slots[slot].object = skirmish_random_object(twin, &random, slot);
        }
    }
    for (uint32_t i = 0; i < SKIRMISH_OBJECTS; i++) {
        twin->order[i] = i;
    }
    for (uint32_t i = 0; i < SKIRMISH_LIGHTS; i++) {
        twin->lights[i] = skirmish_random_light(&random);
    }
}

Skirmish *skirmish_start(Rig *first, Rig *second, SkirmishRules rules) {
    Skirmish *skirmish = POOL_ARRAY(Skirmish, 1);
    skirmish->rules = rules;
    skirmish->random = random_seeded(rules.seed);
    skirmish->viewer = (int32_t)random_below(&skirmish->random, SKIRMISH_PLAYERS);
    const int32_t ally = (int32_t)random_below(&skirmish->random, SKIRMISH_PLAYERS);
    skirmish->sharers = PLAYER(skirmish->viewer) | PLAYER(ally);
    for (size_t i = 0; i < SDL_arraysize(skirmish->scouts); i++) {
        skirmish->scouts[i].player = i == 0 ? ally : skirmish->viewer;
    }
    for (size_t i = 0; i < SDL_arraysize(skirmish->selected); i++) {
        skirmish->selected[i] = 1 + random_below(&skirmish->random, SKIRMISH_SLOTS);
    }
    start_twin(skirmish, &skirmish->twins[0], first);
    start_twin(skirmish, &skirmish->twins[1], second);
    skirmish_change(skirmish);
    skirmish_submit(skirmish);
    return skirmish;
}

void skirmish_aim(Skirmish *skirmish, double time) {
    const float angle = (float)time + (float)skirmish->rules.seed;
    const float height = 26 + 8 * sinf(7 * angle);
    sand_Frame frame = sand_default_frame();
    frame.viewer = skirmish->viewer;
    frame.time = time;
    frame.camera.eye = (Vec3){22 * sinf(angle), height, 22 * cosf(angle)};
    frame.camera.target = (Vec3){4 * cosf(3 * angle), 0, 0};
    frame.camera.fov = 55;
    frame.camera.projection = skirmish->rules.seed % 4 == 3 ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
    frame.camera.height = 1.3f * height;
    frame.overlay.selected = skirmish->selected;
    frame.overlay.selected_count = SDL_arraysize(skirmish->selected);
    frame.overlay.hovering = true;
    frame.overlay.hovered = 1 + skirmish->tick * 7 % SKIRMISH_SLOTS;
    frame.overlay.scale = 0.5f;
    static const sand_Guide range = {.kind = SAND_GUIDE_CIRCLE, .color = {1, 1, 1, 1}, .width = 2, .radius = 12};
    frame.overlay.guides = &range;
    frame.overlay.guide_count = 1;
    // The furthest objects turn into icons whenever the camera is high.
    frame.overlay.icons.fade_start = 15;
    frame.overlay.icons.fade_end = 13;
    frame.minimap.area = (sand_Area){0, 0, 16, 16};
    frame.minimap.ping_count = SKIRMISH_PINGS;
    for (Twin *twin = skirmish->twins; twin < skirmish->twins + 2; twin++) {
        frame.minimap.pings = twin->pings;
        twin->game.rig->frame = frame;
    }
}

uint32_t skirmish_differences(const Skirmish *skirmish) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < SKIRMISH_SLOTS; slot++) {
        const Slot *first = &skirmish->twins[0].slots[slot];
        const Slot *second = &skirmish->twins[1].slots[slot];
        const bool apart = vec3_length(vec3_sub(first->object.position, second->object.position)) > 0;
        count += is_present(first) != is_present(second) || (is_present(first) && apart);
    }
    return count;
}
