// Bad input, and memory that runs out.
#include "ground/ground.h"
#include "support/ledger.h"

#define INVALID SAND_ERROR_INVALID_ARGUMENT

static sand_Status add_second(sand_Renderer *renderer, const sand_Mark *mark) {
    return sand_add_marks(renderer, (sand_Mark[]){patch_at(9, 9, grey(1)), *mark}, 2);
}

static sand_Status draw(sand_Renderer *renderer, sand_Guide guide, sand_Placement placement) {
    sand_Frame frame = sand_default_frame();
    frame.viewer = SAND_SPECTATOR;
    frame.overlay.guides = &guide;
    frame.overlay.placements = &placement;
    frame.overlay.guide_count = frame.overlay.placement_count = 1;
    const Image image = image_create(8, 8);
    return sand_render_pixels(renderer, &frame, &image);
}

static sand_Status draw_guide(sand_Renderer *renderer, const sand_Guide *guide) {
    return draw(renderer, *guide, sand_default_placement());
}

static sand_Status draw_placement(sand_Renderer *renderer, const sand_Placement *placement) {
    return draw(renderer, sand_circle_guide((Vec2){0}, 0), *placement);
}

static void bad_changes_are_refused(Rig *rig) {
    sand_Mark mark = patch_at(0, 0, grey(1));
    REFUSES(add_second, mark, kind, SAND_MARK_KINDS, INVALID, "mark 1: its kind");
    REFUSES(add_second, mark, position.y, NAN, INVALID, "position");
    REFUSES(add_second, mark, size.x, 0, INVALID, "size");
    REFUSES(add_second, mark, lifetime, -1, INVALID, "lifetime");
    REFUSES(add_second, mark, texture.index, 9, SAND_ERROR_STALE_HANDLE, "texture");
    assert_fails(sand_add_marks(rig->renderer, &mark, UINT32_MAX), SAND_ERROR_LIMIT, "marks");
    sand_ZoneEdit edit = {.columns = 1, .rows = 1, .values = &(uint8_t){255}};
    REFUSES(sand_edit_zone, edit, layer, SAND_ZONE_LAYERS, INVALID, "layer 8");
    REFUSES(sand_edit_zone, edit, first_row, UINT32_MAX, SAND_ERROR_GRID_SIZE, "outside the grid's 16x12");
    REFUSES(sand_edit_zone, edit, values, NULL, INVALID, "null");
    assert_fails(sand_stamp_zone(rig->renderer, &(sand_ZoneCircle){.radius = NAN}), INVALID, "radius");
    assert_fails(sand_set_zone_look(rig->renderer, 0, &(sand_ZoneLook){.glow = -1}), INVALID, "glow");
}

void bad_marks_zones_and_guides_are_refused(Rig *rig) {
    Game game = start_yard(rig);
    watch(&game, 0, 0, 64);
    const Image before = game_render(&game, SAND_SPECTATOR, 0);
    bad_changes_are_refused(rig);
    sand_Memories memories = {.marks = &(sand_MarkMemory){.mark = patch_at(9, 9, grey(1))}, .zone_count = 1};
    REFUSES(sand_restore_memories, memories, zones, &(sand_ZoneMemory){.column = 16}, INVALID, "zone 0: its cell");
    REFUSES(draw_guide, sand_circle_guide((Vec2){0}, 1), radius, -1, INVALID, "guide 0: its radius");
    sand_Placement placement = sand_default_placement();
    placement.columns = 1 << 16;
    REFUSES(draw_placement, placement, rows, 1 << 16, SAND_ERROR_LIMIT, "cells");
    REFUSES(draw_placement, placement, mesh.index, 99, SAND_ERROR_STALE_HANDLE, "placement 0");
    assert_images_equal(rig_render(rig), before);
}

static Image live_a_life(Ledger *ledger) {
    sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
    desc.allocator = ledger_allocator(ledger);
    desc.threads = 1;
    sand_Renderer *renderer = NULL;
    RETRY(sand_create_renderer(&desc, &renderer));
    RETRY(sand_set_lights(renderer, NULL, 0));
    const sand_TerrainDesc terrain = land_of(33, 33, flat_land);
    const sand_TextureDesc texture = texture_solid((Texel){255, 0, 0, 255}, SAND_COLOR_SRGB);
    const uint32_t *cells = POOL_ARRAY(uint32_t, 128 * 128);
    const sand_Snapshot snapshot = {.sight = &(sand_Sight){128, 128, cells, cells}};
    sand_Mark mark = patch_at(9, 0, grey(1));
    const sand_Guide guide = sand_circle_guide((Vec2){0}, 12);
    sand_Frame frame = sand_default_frame();
    frame.viewer = SAND_SPECTATOR;
    frame.overlay.guides = &guide;
    frame.overlay.guide_count = 1;
    const Image image = image_create(32, 24);
    sand_Memories memories;
    RETRY(sand_set_terrain(renderer, &terrain));
    RETRY(sand_create_texture(renderer, &texture, &mark.texture));
    RETRY(sand_submit(renderer, &snapshot));
    RETRY(sand_add_marks(renderer, &mark, 1));
    RETRY(sand_stamp_zone(renderer, &(sand_ZoneCircle){.radius = 6}));
    RETRY(sand_submit(renderer, &snapshot));
    RETRY(sand_save_memories(renderer, &memories));
    RETRY(sand_restore_memories(renderer, &memories));
    RETRY(sand_render_pixels(renderer, &frame, &image));
    sand_destroy_renderer(renderer);
    assert_int_equal(ledger->bytes, 0);
    return image;
}

void any_allocation_may_fail(Rig *rig) {
    (void)rig;
    Ledger generous = {.refused_call = UINT64_MAX};
    const Image expected = live_a_life(&generous);
    for (uint64_t call = 0; call < generous.calls; call++) {
        assert_images_equal(live_a_life(&(Ledger){.refused_call = call}), expected);
    }
}
