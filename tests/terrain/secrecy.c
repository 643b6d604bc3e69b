// Changes to the terrain are known to each player as last seen.
#include "terrain/land.h"

// Of the default battlefield. Sample i along an axis lies at the start of cell i.
enum { CELLS = 128, SAMPLES = CELLS + 1, PLAYERS = 3 };

// All ground is explored. Returns the visible cells.
static const uint32_t *submit_sight(Rig *rig, double time, const sand_SightCircle *circles, uint32_t count) {
    const sand_Battlefield field = sand_default_battlefield();
    uint32_t *visible = POOL_ARRAY(uint32_t, CELLS * CELLS);
    uint32_t *explored = memset(POOL_ARRAY(uint32_t, CELLS * CELLS), 0xff, sizeof(uint32_t) * CELLS * CELLS);
    assert_ok(sand_stamp_sight(&field, circles, count, visible, explored));
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.time = time;
    snapshot.sight = &(sand_Sight){CELLS, CELLS, visible, explored};
    assert_ok(sand_submit(rig->renderer, &snapshot));
    return visible;
}

static void set_scene(Rig *rig) {
    land_set(rig, land_in_full_dress(rig, SAMPLES));
    sand_Water water = sand_default_water();
    water.level = -2;
    land_flood(rig, water);
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){-1, -0.5f, 0.1f};
    rig_set_lights(rig, &sun, 1);
    rig->frame.viewer = 0;
    rig->frame.minimap.area = (sand_Area){0, 0, 40, 40};
    sand_Quality quality = rig_default_quality();
    quality.minimap_size = 64;
    rig_set_quality(rig, quality);
}

static void assert_twins(Rig *rig, Rig *twin) {
    twin->frame = rig->frame;
    assert_images_equal(rig_render(rig), rig_render(twin));
    const sand_Stats stats[2] = {sand_stats(rig->renderer), sand_stats(twin->renderer)};
    assert_int_equal(stats[0].triangles, stats[1].triangles);
    assert_int_equal(stats[0].chunks_built, stats[1].chunks_built);
    assert_int_equal(stats[0].minimap_layers, stats[1].minimap_layers);
    for (uint32_t x = 4; x < rig->width; x += 8) {
        const sand_PickDesc desc = sand_default_pick((float)x, 40);
        sand_Pick picks[2];
        assert_ok(sand_pick(rig->renderer, &desc, &picks[0]));
        assert_ok(sand_pick(twin->renderer, &desc, &picks[1]));
        assert_memory_equal(&picks[0].ground, &picks[1].ground, sizeof(Vec3));
    }
}

// In one twin, a peak rises just out of sight, where its shadow would fall into it, and a spectator looks on.
static void unseen_changes_leave_no_trace(Rig *rig) {
    Rig *twin = rig_open(rig_backend(rig));
    set_scene(rig);
    set_scene(twin);
    sand_View spectator;
    assert_ok(sand_create_view(twin->renderer, &spectator));
    Random random = random_seeded(1);
    sand_SightCircle circles[] = {{{-10, 0}, 10, 0}, {{12, 0}, 30, 1}};
    for (int tick = 0; tick < 8; tick++) {
        name_case("tick_%d", tick);
        submit_sight(rig, tick, circles, 2);
        submit_sight(twin, tick, circles, 2);
        rig->frame.time = tick;
        rig_look(rig, (Vec3){0, 20 + 25 * (float)(tick % 4), 28}, (Vec3){0});
        assert_twins(rig, twin);

        const Vec3 place = random_in_box(&random, (Vec3){6.5f, -30, -15}, (Vec3){12, 10, 15});
        land_dig(twin, (Vec2){place.x, place.z}, 4, place.y);
        land_dig(rig, (Vec2){-12, (float)tick}, 2, 1);
        land_dig(twin, (Vec2){-12, (float)tick}, 2, 1);
        twin->frame.view = spectator;
        twin->frame.viewer = SAND_SPECTATOR;
        rig_render(twin);
    }
    assert_ok(sand_destroy_view(twin->renderer, spectator));
    circles[0].center.x = 8;
    submit_sight(rig, 9, circles, 2);
    submit_sight(twin, 9, circles, 2);
    rig->frame.time = SAND_LATEST;
    twin->frame = rig->frame;
    assert_images_differ(rig_render(rig), rig_render(twin));
}

// Each player's knowledge is kept here the plain way, as a whole terrain of its own.
typedef float Heights[SAMPLES * SAMPLES];

static void assert_known(const Rig *rig, Heights known[PLAYERS + 1]) {
    for (int32_t player = 0; player <= PLAYERS; player++) {
        for (int row = 0; row < SAMPLES; row++) {
            for (int column = 0; column < SAMPLES; column++) {
                const int32_t viewer = player < PLAYERS ? player : SAND_SPECTATOR;
                assert_true(land_height(rig, viewer, (float)(column - 64), (float)(row - 64)) ==
                            known[player][row * SAMPLES + column]);
            }
        }
    }
}

static void edit_at_random(Rig *rig, Random *random, float *truth) {
    sand_TerrainEdit edit = {.columns = 50, .rows = 40};
    edit.first_column = 79 * random_below(random, 4) / 3;
    edit.first_row = 89 * random_below(random, 4) / 3;
    float *heights = POOL_ARRAY(float, 50 * 40);
    for (uint32_t i = 0; i < 50 * 40; i++) {
        heights[i] = (float)random_below(random, 3);
        truth[(edit.first_row + i / 50) * SAMPLES + edit.first_column + i % 50] = heights[i];
    }
    edit.heights = heights;
    assert_ok(sand_edit_terrain(rig->renderer, &edit));
}

static void look_at_random(Rig *rig, Random *random, double time, Heights known[PLAYERS + 1]) {
    sand_SightCircle circles[PLAYERS];
    for (int32_t player = 0; player < PLAYERS; player++) {
        const Vec3 place = random_vec3(random, -60, 60);
        circles[player] = (sand_SightCircle){{place.x, place.z}, 35, player};
    }
    const uint32_t *visible = submit_sight(rig, time, circles, PLAYERS);
    for (uint32_t i = 0; i < SAMPLES * SAMPLES; i++) {
        const uint32_t seeing = visible[SDL_min(i / SAMPLES, CELLS - 1) * CELLS + SDL_min(i % SAMPLES, CELLS - 1)];
        for (int player = 0; player < PLAYERS; player++) {
            known[player][i] = seeing >> player & 1 ? known[PLAYERS][i] : known[player][i];
        }
    }
}

static void each_sample_is_as_last_seen(Rig *rig) {
    Heights *known = POOL_ARRAY(Heights, PLAYERS + 1);
    Random random = random_seeded(2);
    land_set(rig, land_of(SAMPLES, SAMPLES, flat_land));
    look_at_random(rig, &random, 0, known);
    for (int tick = 1; tick < 12; tick++) {
        edit_at_random(rig, &random, known[PLAYERS]);
        assert_known(rig, known);
        look_at_random(rig, &random, tick, known);
    }
    assert_known(rig, known);

    // A frame shows the same as one of a terrain that really is as the viewer knows it.
    Rig *plain = rig_open(rig_backend(rig));
    sand_TerrainDesc desc = land_of(SAMPLES, SAMPLES, flat_land);
    desc.heights = known[1];
    land_set(plain, desc);
    submit_sight(plain, 20, NULL, 0);
    submit_sight(rig, 20, NULL, 0);
    rig->frame.viewer = 1;
    rig->frame.minimap.area = (sand_Area){0, 0, 40, 40};
    assert_twins(rig, plain);
}

static void memories_survive_saving(Rig *rig) {
    Rig *loaded = rig_open(rig_backend(rig));
    set_scene(rig);
    set_scene(loaded);
    const sand_SightCircle first = {{0, 0}, 8, 0};
    const sand_SightCircle last = {{-9, 0}, 6, 0};
    submit_sight(rig, 0, &first, 1);
    for (int i = 0; i < 2; i++) {
        land_dig(rig, (Vec2){(float)i, 0}, 9, -4);
        land_dig(loaded, (Vec2){(float)i, 0}, 9, -4);
        submit_sight(rig, 1 + i, i == 0 ? &first : &last, 1);
    }
    submit_sight(loaded, 2, &last, 1);
    assert_true(land_height(rig, 0, 2, 0) < land_height(loaded, 0, 2, 0) - 3);
    sand_Memories memories;
    assert_ok(sand_save_memories(rig->renderer, &memories));
    assert_ok(sand_restore_memories(loaded->renderer, &memories));
    assert_twins(rig, loaded);

    const sand_Battlefield field = sand_default_battlefield();
    assert_ok(sand_set_battlefield(rig->renderer, &field));
    assert_true(land_height(rig, 0, 2, 0) == land_height(rig, SAND_SPECTATOR, 2, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(unseen_changes_leave_no_trace),
        ON_BOTH(each_sample_is_as_last_seen),
        ON_BOTH(memories_survive_saving),
    };
    return RUN_RIG_TESTS(tests);
}
