#include "recording/script.h"

#include "support/rig.h"

#define FRAME_SECONDS 0.05
#define REACH 12.0f

static sand_Mesh make_mesh(Script *script, Shape shape, sand_LodMode lod_mode) {
    const sand_MeshPart part = shape_part(shape, script->material);
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.lod_mode = lod_mode;
    sand_Mesh mesh;
    assert_ok(sand_create_mesh(script->renderer, &desc, &mesh));
    return mesh;
}

static void make_assets(Script *script) {
    const sand_TextureDesc texture = texture_noise(&script->random, 4, 4);
    assert_ok(sand_create_texture(script->renderer, &texture, &script->texture));
    sand_MaterialDesc material = sand_default_material();
    material.maps[SAND_MAP_BASE_COLOR].texture = script->texture;
    assert_ok(sand_create_material(script->renderer, &material, &script->material));
    script->box = make_mesh(script, shape_box(), SAND_LOD_NONE);
    sand_EffectDesc effect = sand_default_effect(); // The built-in flipbooks take long to paint.
    effect.emitter_count = 1;
    effect.emitters[0].flipbook = (sand_Flipbook){script->texture, 1, 1, 0, 1, .rate = 0};
    effect.emitters[0].spray.count = 4;
    effect.emitters[0].spray.speed = (sand_Span){2, 6};
    assert_ok(sand_create_effect(script->renderer, &effect, &script->effect));
    const sand_Object rock =
        object_at(script->box, random_in_box(&script->random, (Vec3){-4, 1, -4}, (Vec3){4, 1, 4}), (Vec3){2, 1, 2});
    assert_ok(sand_add_scenery(script->renderer, &rock, &script->rock));
}

static void replace_assets(Script *script) {
    const Script old = *script;
    make_assets(script);
    assert_ok(sand_remove_scenery(old.renderer, old.rock));
    assert_ok(sand_destroy_effect(old.renderer, old.effect));
    assert_ok(sand_destroy_texture(old.renderer, old.texture));
    assert_ok(sand_destroy_material(old.renderer, old.material));
    assert_ok(sand_destroy_mesh(old.renderer, old.box));
}

static void set_stage(Script *script) {
    sand_Renderer *renderer = script->renderer;
    assert_ok(sand_set_battlefield(renderer, &script->field));
    float heights[5 * 5];
    for (size_t i = 0; i < SDL_arraysize(heights); i++) {
        heights[i] = random_float(&script->random, -1, 0.5f);
    }
    sand_TerrainDesc terrain = sand_default_terrain();
    terrain.min = script->field.min;
    terrain.max = script->field.max;
    terrain.columns = terrain.rows = 5;
    terrain.heights = heights;
    terrain.layers[0].base_color_map = script->texture;
    assert_ok(sand_set_terrain(renderer, &terrain));
    sand_Quality quality = sand_default_quality();
    quality.temporal = false;
    quality.shadow_size = 128;
    quality.minimap_size = 64;
    quality.lod_error = random_float(&script->random, 0.2f, 0.4f);
    assert_ok(sand_set_quality(renderer, &quality));
    const sand_Light lights[] = {sand_default_sun(), sand_default_light()};
    assert_ok(sand_set_lights(renderer, lights, 2));
}

Script *script_start(sand_Renderer *renderer, uint32_t seed) {
    Script *script = POOL_ARRAY(Script, 1);
    *script = (Script){.renderer = renderer,
                       .random = random_seeded(seed),
                       .field = {{-REACH, -REACH}, {REACH, REACH}, SCRIPT_GRID, SCRIPT_GRID, 3}};
    make_assets(script);
    script->ball = make_mesh(script, shape_sphere(10, 8), sand_default_mesh().lod_mode);
    set_stage(script);
    for (uint32_t i = 0; i < SCRIPT_UNITS; i++) {
        const Vec3 place = random_in_box(&script->random, (Vec3){-9, 1, -9}, (Vec3){9, 1, 9});
        sand_Object *unit = &script->units[i];
        *unit = object_at(script->ball, place, (Vec3){1, 1, 1});
        unit->id = (uint64_t)(i + 1) << 31;
        unit->player = (int32_t)(i % 3);
        unit->kind = i < SCRIPT_UNITS / 2 ? SAND_KIND_UNIT : SAND_KIND_BUILDING;
    }
    return script;
}

// Each player's scout crosses the field, and leaves ghosts behind it.
static void submit(Script *script) {
    sand_Object objects[SCRIPT_UNITS];
    sand_Snapshot snapshot = sand_default_snapshot();
    for (uint32_t i = 0; i < SCRIPT_UNITS; i++) {
        sand_Object *unit = &script->units[i];
        unit->position.x += unit->kind == SAND_KIND_UNIT ? 0.1f * (float)i - 0.2f : 0;
        unit->health = random_float(&script->random, 0, 1);
        objects[snapshot.object_count] = *unit;
        snapshot.object_count += !random_one_in(&script->random, 8);
    }
    random_shuffle(&script->random, objects, snapshot.object_count, sizeof *objects);
    const float along = 0.8f * (float)script->number - 9;
    const sand_SightCircle scouts[] = {{{along, 0}, 7, 0}, {{0, -along}, 6, 1}, {{-along, along}, 3, 2}};
    assert_ok(sand_stamp_sight(&script->field, scouts, 3, script->visible, script->explored));
    const sand_Sight sight = {SCRIPT_GRID, SCRIPT_GRID, script->visible, script->explored};
    snapshot.time = (script->number + 2) * FRAME_SECONDS;
    snapshot.objects = objects;
    snapshot.sight = &sight;
    assert_ok(sand_submit(script->renderer, &snapshot));
}

static void change_looks(Script *script) {
    sand_Renderer *renderer = script->renderer;
    sand_Look look = sand_default_look();
    look.fog.explored_brightness = 0.7f;
    assert_ok(sand_set_look(renderer, &look));
    sand_Wind wind = sand_default_wind();
    wind.strength /= 2;
    assert_ok(sand_set_wind(renderer, &wind));
    sand_Water water = sand_default_water();
    water.level = -0.4f;
    assert_ok(sand_set_water(renderer, &water));
    sand_PostVolume volume = sand_default_post_volume();
    volume.exposure = (sand_Exposure){true, 1.5f};
    assert_ok(sand_set_post_volumes(renderer, &volume, 1));
    sand_Alliances alliances = sand_default_alliances();
    sand_ally(&alliances, 1u << 0 | 1u << 2);
    assert_ok(sand_set_alliances(renderer, &alliances));
}

static void change_sky(Script *script) {
    const Vec3 pixels[] = {{1, 0.5f, 0.2f}, {0.1f, 0.3f, 1}};
    const sand_EnvironmentMapDesc desc = {.width = 2, .height = 1, .pixels = pixels};
    assert_ok(sand_create_environment_map(script->renderer, &desc, &script->sky));
    sand_Environment environment = sand_default_environment();
    environment.map = script->sky;
    assert_ok(sand_set_environment(script->renderer, &environment));
}

static void drop_sky(Script *script) {
    assert_ok(sand_destroy_environment_map(script->renderer, script->sky));
}

static void mark_ground(Script *script) {
    sand_Renderer *renderer = script->renderer;
    sand_Mark marks[] = {sand_default_mark(SAND_MARK_DECAL), sand_default_mark(SAND_MARK_DECAL)};
    marks[0].texture = script->texture;
    marks[0].position = (Vec2){-5, 2};
    marks[1].position = (Vec2){-2, -2};
    marks[1].id = 7;
    assert_ok(sand_set_mark_cap(renderer, SAND_MARK_DECAL, 9));
    assert_ok(sand_add_marks(renderer, marks, 2));
    sand_ZoneLook look = sand_default_zone_look();
    look.color = (Vec3){1, 0, 0};
    assert_ok(sand_set_zone_look(renderer, 0, &look));
    const uint8_t values[] = {255, 128, 255, 0};
    assert_ok(sand_edit_zone(renderer, &(sand_ZoneEdit){0, 3, 4, 2, 2, values}));
    assert_ok(sand_stamp_zone(renderer, &(sand_ZoneCircle){1, {3, 3}, 4, false}));
}

static void explode(Script *script) {
    sand_Renderer *renderer = script->renderer;
    sand_Cue cue = sand_default_cue();
    cue.effect = script->effect;
    cue.time = script->number * FRAME_SECONDS;
    cue.position.y = 2;
    assert_ok(sand_play_effect(renderer, &cue));
    sand_Crater crater = sand_default_crater();
    crater.radius = 7;
    assert_ok(sand_dig_crater(renderer, &crater));
    assert_ok(sand_edit_terrain(renderer, &(sand_TerrainEdit){1, 1, 1, 1, &(float){2}, NULL}));
    assert_ok(sand_remove_marks(renderer, 7));
    const sand_Object rock = object_at(script->box, (Vec3){-3, 1, 3}, (Vec3){1, 3, 1});
    assert_ok(sand_update_scenery(renderer, script->rock, &rock));
}

static void load_a_save(Script *script) {
    sand_Memories memories;
    assert_ok(sand_save_memories(script->renderer, &memories));
    memories.ghost_count /= 2;
    assert_ok(sand_restore_memories(script->renderer, &memories));
}

static sand_Frame describe(Script *script) {
    sand_Frame frame = sand_default_frame();
    frame.time = script->number * FRAME_SECONDS;
    frame.viewer = script->viewer;
    frame.camera.eye = (Vec3){0, 22 + 6 * sinf((float)script->number), 14};
    frame.overlay.bars = SAND_BARS_ALWAYS;
    frame.overlay.selected = &script->units[0].id;
    script->label = sand_default_label();
    script->label.text = script->number % 2 ? "Hi" : "\xc3\xa9";
    script->guide = sand_circle_guide((Vec2){0, 0}, 5);
    frame.overlay.labels = &script->label;
    frame.overlay.guides = &script->guide;
    frame.overlay.label_count = frame.overlay.guide_count = script->viewer == 0;
    frame.overlay.selected_count = script->viewer == 0;
    frame.minimap.area = (sand_Area){0, SCRIPT_HEIGHT - 16, 16, 16};
    return frame;
}

sand_Frame script_step(Script *script) {
    static void (*const events[SCRIPT_FRAMES])(Script *) = {
        [2] = set_stage,   [3] = change_looks, [5] = mark_ground,     [7] = explode,
        [13] = change_sky, [15] = load_a_save, [17] = replace_assets, [21] = drop_sky};
    if (script->number < SCRIPT_FRAMES && events[script->number]) {
        events[script->number](script);
    }
    if (script->number % 2 == 0) {
        submit(script);
    }
    const sand_Frame frame = describe(script);
    script->number++;
    return frame;
}

Tape script_tape(uint32_t seed, uint32_t frame_count) {
    sand_Renderer *renderer = open_small_renderer(sand_default_renderer().allocator);
    Script *script = script_start(renderer, seed);
    SDL_IOStream *stream = start_tape(renderer);
    for (uint32_t i = 0; i < frame_count; i++) {
        const sand_Frame frame = script_step(script);
        const sand_Skip skip = sand_default_skip(SCRIPT_WIDTH, SCRIPT_HEIGHT, UINT32_MAX, SAND_LATEST);
        assert_ok(sand_skip_frame(renderer, &frame, &skip));
    }
    const Tape tape = stop_tape(renderer, stream);
    sand_destroy_renderer(renderer);
    return tape;
}
