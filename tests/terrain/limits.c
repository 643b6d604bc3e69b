// Bad input, and running out of memory.
#include "support/ledger.h"
#include "terrain/land.h"

#define INVALID SAND_ERROR_INVALID_ARGUMENT

static void a_bad_terrain_leaves_the_old_one(Rig *rig) {
    sand_TerrainDesc good = land_of(9, 9, rolling_land);
    land_set(rig, good);
    const Image before = rig_render(rig);
    float heights[81] = {[20] = NAN};
    REFUSES(sand_set_terrain, good, columns, 1, INVALID, "at least 2");
    REFUSES(sand_set_terrain, good, rows, 4098, SAND_ERROR_LIMIT, "4097");
    REFUSES(sand_set_terrain, good, max.x, -4, INVALID, "max must be above min");
    REFUSES(sand_set_terrain, good, heights, heights, INVALID, "column 2 of row 2");
    REFUSES(sand_set_terrain, good, cliff_layer, 4, INVALID, "cliff_layer");
    REFUSES(sand_set_terrain, good, cliff_angle, 90, INVALID, "cliff_angle");
    REFUSES(sand_set_terrain, good, layers[2].tile_size, 0, INVALID, "layers[2]: tile_size");
    REFUSES(sand_set_terrain, good, layers[3].normal_map.index, 99, SAND_ERROR_STALE_HANDLE, "layers[3]");
    assert_images_equal(rig_render(rig), before);
}

static void bad_changes_are_refused(Rig *rig) {
    sand_TerrainEdit edit = {.columns = 2, .rows = 1};
    const float heights[] = {5, INFINITY};
    assert_fails(sand_edit_terrain(rig->renderer, &edit), INVALID, "no terrain");
    REFUSES(sand_dig_crater, sand_default_crater(), depth, 1, INVALID, "no terrain");
    land_set(rig, land_of(9, 9, flat_land));
    REFUSES(sand_edit_terrain, edit, first_column, 8, INVALID, "within the terrain's 9x9");
    REFUSES(sand_edit_terrain, edit, first_row, UINT32_MAX, INVALID, "within");
    REFUSES(sand_edit_terrain, edit, heights, heights, INVALID, "column 1 of row 0");
    REFUSES(sand_dig_crater, sand_default_crater(), radius, 0, INVALID, "radius");
    REFUSES(sand_dig_crater, sand_default_crater(), center.x, NAN, INVALID, "center");
    REFUSES(sand_dig_crater, sand_default_crater(), layer, -2, INVALID, "layer");
    REFUSES(sand_set_water, sand_default_water(), level, NAN, INVALID, "level");
    REFUSES(sand_set_water, sand_default_water(), clarity, 0, INVALID, "clarity");
    assert_true(land_height(rig, 0, -4, -4) == 0);
}

static sand_Status submit_blindness(sand_Renderer *renderer) {
    const uint32_t *cells = POOL_ARRAY(uint32_t, 128 * 128);
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.sight = &(sand_Sight){128, 128, cells, cells};
    return sand_submit(renderer, &snapshot);
}

static void bad_questions_and_memories_are_refused(Rig *rig) {
    sand_Renderer *renderer = rig->renderer;
    sand_TerrainPoint point;
    const sand_Ray down = {{0, 9, 0}, {0, -1, 0}};
    assert_fails(sand_terrain_at(renderer, 0, (Vec2){0}, &point), INVALID, "no terrain");
    land_set(rig, land_of(9, 9, flat_land));
    assert_fails(sand_terrain_at(renderer, 0, (Vec2){0}, NULL), INVALID, "null");
    assert_fails(sand_terrain_at(renderer, 0, (Vec2){NAN, 0}, &point), INVALID, "not finite");
    assert_fails(sand_terrain_at(renderer, SAND_NO_PLAYER, (Vec2){0}, &point), SAND_ERROR_UNKNOWN_PLAYER, "viewer");
    assert_fails(sand_cast_terrain_ray(renderer, 0, (sand_Ray){0}, 1, &point), INVALID, "direction");
    assert_fails(sand_cast_terrain_ray(renderer, 0, down, NAN, &point), INVALID, "reach");

    assert_ok(submit_blindness(renderer));
    const sand_TerrainMemory outside = {.column = 9};
    const sand_TerrainMemory endless = {.height = INFINITY};
    sand_Memories one = {.terrain_count = 1};
    REFUSES(sand_restore_memories, one, terrain, NULL, INVALID, "null");
    REFUSES(sand_restore_memories, one, terrain, &outside, INVALID, "terrain 0: its sample");
    REFUSES(sand_restore_memories, one, terrain, &endless, INVALID, "terrain 0: its height");
}

static Image live_a_life(Ledger *ledger, const sand_TerrainDesc *terrain) {
    sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
    desc.allocator = ledger_allocator(ledger);
    desc.threads = 1;
    sand_Renderer *renderer = NULL;
    RETRY(sand_create_renderer(&desc, &renderer));
    sand_Quality quality = sand_default_quality();
    quality.shadow_cascades = 0;
    quality.lod = false;
    assert_ok(sand_set_quality(renderer, &quality));
    const sand_Crater crater = sand_default_crater();
    sand_Frame frame = sand_default_frame();
    frame.viewer = SAND_SPECTATOR;
    const Image image = image_create(32, 24);
    sand_Memories memories;
    RETRY(sand_set_terrain(renderer, terrain));
    RETRY(submit_blindness(renderer));
    RETRY(sand_dig_crater(renderer, &crater));
    RETRY(sand_save_memories(renderer, &memories));
    RETRY(sand_restore_memories(renderer, &memories));
    RETRY(sand_render_pixels(renderer, &frame, &image));
    sand_destroy_renderer(renderer);
    assert_int_equal(ledger->bytes, 0);
    return image;
}

static void any_allocation_may_fail(Rig *rig) {
    (void)rig;
    const sand_TerrainDesc terrain = land_of(64, 20, rolling_land);
    Ledger generous = {.refused_call = UINT64_MAX};
    const Image expected = live_a_life(&generous, &terrain);
    for (uint64_t call = 0; call < generous.calls; call++) {
        assert_images_equal(live_a_life(&(Ledger){.refused_call = call}, &terrain), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_bad_terrain_leaves_the_old_one),
        ON_CPU(bad_changes_are_refused),
        ON_CPU(bad_questions_and_memories_are_refused),
        ON_CPU(any_allocation_may_fail),
    };
    return RUN_RIG_TESTS(tests);
}
