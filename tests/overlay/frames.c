// Whole frames with every kind of sprite: the back ends, targets, memory and bad options.
#include "overlay/board.h"
#include "support/ledger.h"

enum { PIECES = 60 };

static void add_every_sprite(Rig *rig, const uint64_t *selected) {
    static const sand_Ping ping = {{90, 0, 30}, -0.4, EVERYONE, {1, 0.2f, 0}};
    static const sand_Panel panel = {{-9, 2}, {110, 34}, {0, 0, 0.2f, 0.6f}, {1, 1, 1, 0.5f}};
    static const sand_Label label = {"Wave 12", {-3, 4}, {0, 0}, 19, {1, 0.8f, 0.2f, 1}};
    Random random = random_seeded(5);
    rig->frame.overlay.panels = &panel;
    rig->frame.overlay.labels = &label;
    rig->frame.overlay.panel_count = rig->frame.overlay.label_count = 1;
    rig->frame.overlay.selected = selected;
    rig->frame.overlay.selected_count = PIECES / 3;
    rig->frame.overlay.dragging = true;
    rig->frame.overlay.drag_from = (Vec2){120, 8};
    rig->frame.overlay.drag_to = (Vec2){400, 50};
    rig->frame.overlay.icons =
        (sand_Icons){true, 1.6f, 1.3f, 0, 12, rig_texture(rig, texture_noise(&random, 64, 32)), 2, 1};
    rig->frame.minimap = (sand_Minimap){{3, 90, 70, 60}, &ping, 1, true, 0, 0};
}

static Board start_battle(Rig *rig) {
    Board board = board_start(rig);
    Random random = random_seeded(4);
    sand_Object *pieces = POOL_ARRAY(sand_Object, PIECES);
    uint64_t *selected = POOL_ARRAY(uint64_t, PIECES);
    for (uint32_t i = 0; i < PIECES; i++) {
        const Vec3 place = random_in_box(&random, (Vec3){0, 2, 0}, (Vec3){128, 2, 96});
        pieces[i] = piece_at(board.box, i, i % 5 ? SAND_KIND_UNIT : SAND_KIND_BUILDING, (int32_t)(i % 3), place);
        pieces[i].scale = grey(2);
        pieces[i].health = random_float(&random, -0.2f, 1.2f);
        pieces[i].charge = random_float(&random, -2, 1);
        pieces[i].health_segments = (uint8_t)(i % 6);
        pieces[i].group = (uint8_t)(i * i);
        pieces[i].icon = (uint8_t)(i % 11 < 9 ? i % 11 : SAND_ICON_SHEET + i % 2);
        selected[i] = (uint64_t)i * 7 % PIECES;
    }
    game_add_ground(&board.game, unlit_material((Vec4){0.1f, 0.3f, 0.1f, 1}, SAND_ALPHA_OPAQUE));
    game_blind(&board.game, PLAYER(0));
    game_see(&board.game, PLAYER(0), (Vec2){0, 0}, (Vec2){100, 96});
    game_commit(&board.game, 0, pieces, PIECES);
    rig->width = 203;
    rig->height = 153;
    rig->frame.camera = sand_default_camera();
    rig_look(rig, (Vec3){70, 75, 150}, (Vec3){64, 0, 48});
    add_every_sprite(rig, selected);
    return board;
}

static void the_back_ends_agree(Rig *gpu) {
    Rig *cpu = rig_open(SAND_BACKEND_CPU);
    start_battle(gpu);
    start_battle(cpu);
    for (int round = 0; round < 4; round++) {
        name_case("round %d", round);
        gpu->frame.transparent = cpu->frame.transparent = round & 1;
        gpu->frame.overlay.scale = cpu->frame.overlay.scale = round & 2 ? 1.5f : 1;
        assert_images_close(rig_render(gpu), rig_render(cpu), 3, 20);
    }
}

static void register_widths_and_threads_agree(Rig *rig) {
    start_battle(rig);
    const Image expected = rig_render(rig);
    for (sand_Simd simd = SAND_SIMD_128; simd <= SAND_SIMD_512; simd++) {
        sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
        desc.widest_simd = simd;
        desc.threads = 5 - 2 * (uint32_t)simd;
        Rig *other = rig_open_new(desc);
        start_battle(other);
        assert_images_close(rig_render(other), expected, simd == SAND_SIMD_512 ? 0 : 2,
                            simd == SAND_SIMD_512 ? 0 : 4);
    }
}

static void all_of_it_is_one_draw_call(Rig *rig) {
    start_battle(rig);
    rig_render(rig);
    for (int transparent = 0; transparent < 2; transparent++) {
        const sand_Frame full = rig->frame;
        rig->frame.transparent = transparent;
        rig->frame.overlay.icons.enabled = false;
        rig_render(rig);
        const sand_Stats with = sand_stats(rig->renderer);
        rig->frame.viewer = SAND_SPECTATOR;
        rig->frame.overlay = (sand_Overlay){.scale = 1, .bars = SAND_BARS_NEVER, .icons = rig->frame.overlay.icons};
        rig->frame.minimap = sand_default_minimap();
        rig_render(rig);
        assert_int_equal(sand_stats(rig->renderer).sprites, 0);
        assert_true(with.sprites > PIECES);
        assert_int_equal(with.draw_calls, sand_stats(rig->renderer).draw_calls + 1);
        rig->frame = full;
    }
}

static void pixel_order_is_obeyed(Rig *rig) {
    start_battle(rig);
    for (int transparent = 0; transparent < 2; transparent++) {
        rig->frame.transparent = transparent;
        Image swapped = image_create(rig->width, rig->height);
        swapped.order = SAND_PIXELS_BGRA;
        assert_ok(sand_render_pixels(rig->renderer, &rig->frame, &swapped));
        for (uint8_t *pixel = swapped.data; pixel < swapped.data + swapped.pitch * swapped.height; pixel += 4) {
            const uint8_t blue = pixel[0];
            pixel[0] = pixel[2];
            pixel[2] = blue;
        }
        assert_images_equal(swapped, rig_render(rig));
    }
}

static void a_transparent_frame_over_black_is_the_opaque_one(Rig *rig) {
    start_battle(rig);
    const Image opaque = rig_render(rig);
    rig->frame.transparent = true;
    const Image image = rig_render(rig);
    uint32_t partly_covered = 0;
    for (uint8_t *pixel = image.data; pixel < image.data + image.pitch * image.height; pixel += 4) {
        partly_covered += pixel[3] > 0 && pixel[3] < 255;
        for (int channel = 0; channel < 4; channel++) {
            pixel[channel] = (uint8_t)(channel < 3 ? (pixel[channel] * pixel[3] + 127) / 255 : 255);
        }
    }
    assert_true(partly_covered > 500);
    assert_images_close(image, opaque, 3, 0);
}

static void a_steady_frame_allocates_nothing(Rig *rig) {
    start_battle(rig);
    const Image minimap = image_create(64, 64);
    uint64_t allocations = 0;
    for (int frame = 0; frame < 10; frame++) {
        allocations = frame <= 2 ? sand_stats(rig->renderer).allocations : allocations;
        rig->frame.time = 0.15 * frame;
        rig->frame.exposure += 0.1f; // So that the layer is redrawn.
        rig_render(rig);
        assert_ok(sand_render_minimap_pixels(rig->renderer, &rig->frame, &minimap));
    }
    assert_int_equal(sand_stats(rig->renderer).allocations, allocations);
}

// Each try gets one allocation further, and at the same time, so a layer that was not drawn must not count as kept.
static void each_allocation_may_fail(Rig *twin) {
    Ledger *ledger = POOL_ARRAY(Ledger, 1);
    *ledger = (Ledger){.refused_call = UINT64_MAX};
    sand_RendererDesc desc = rig_renderer_desc(rig_backend(twin));
    desc.allocator = ledger_allocator(ledger);
    Rig *rig = rig_open_new(desc);
    start_battle(rig);
    start_battle(twin);
    const Image image = image_create(rig->width, rig->height);
    rig->frame.time = twin->frame.time = 0;
    int failures = -1;
    uint64_t granted = 0;
    size_t bytes = 0;
    for (sand_Status status = SAND_ERROR_OUT_OF_MEMORY; status != SAND_OK; failures++) {
        assert_int_equal(status, SAND_ERROR_OUT_OF_MEMORY);
        assert_true(failures < 500);
        // A try that kept nothing will ask for the same blocks again, so the next gets more.
        granted = sand_stats(rig->renderer).bytes == bytes ? granted + 1 : 1;
        bytes = sand_stats(rig->renderer).bytes;
        ledger->refused_call = ledger->calls + granted;
        status = sand_render_pixels(rig->renderer, &rig->frame, &image);
    }
    ledger->refused_call = UINT64_MAX;
    assert_true(failures > 20);
    assert_images_equal(image, rig_render(twin));
}

static void check_refusal(Rig *rig, sand_Status status, const char *words) {
    const Image image = image_create(8, 8);
    assert_fails(sand_render_pixels(rig->renderer, &rig->frame, &image), status, words);
    assert_fails(sand_render_minimap_pixels(rig->renderer, &rig->frame, &image), status, words);
    rig->frame = sand_default_frame();
}

#define REFUSES(change, words) ((void)(change), check_refusal(rig, SAND_ERROR_INVALID_ARGUMENT, words))

static void bad_options_are_named(Rig *rig) {
    sand_Overlay *overlay = &rig->frame.overlay;
    REFUSES(overlay->scale = 0, "scale");
    REFUSES(overlay->scale = NAN, "scale");
    REFUSES(overlay->bars = SAND_BARS_NEVER + 1, "bars");
    REFUSES(overlay->selected_count = 1, "selected");
    REFUSES((overlay->dragging = true, overlay->drag_to.y = INFINITY), "drag_to");
    REFUSES(overlay->icons.fade_end = 0, "fade_end");
    REFUSES(overlay->icons.fade_start = 1, "fade_start");
    REFUSES(overlay->icons.least_height = -1, "least_height");
    REFUSES(overlay->icons.size = 129, "size");
    REFUSES(overlay->icons.sheet_rows = 0, "sheet_rows");
    overlay->icons.sheet = (sand_Texture){900, 1};
    check_refusal(rig, SAND_ERROR_STALE_HANDLE, "sheet");
    overlay->selected = &overlay->hovered;
    overlay->selected_count = SAND_MAX_OBJECTS + 1;
    check_refusal(rig, SAND_ERROR_LIMIT, "selected_count");

    REFUSES(overlay->label_count = 1, "labels");
    const sand_Panel panels[] = {{.to.x = NAN}, {.border.w = 2}};
    REFUSES((overlay->panels = &panels[0], overlay->panel_count = 1), "corner");
    REFUSES((overlay->panels = &panels[1], overlay->panel_count = 1), "border");
    const sand_Label labels[] = {{.text = NULL}, {"", .place.y = NAN}, {"", .anchor.x = -1}, {"", .size = 0}};
    const char *const faults[] = {"text", "place", "anchor", "size"};
    for (size_t i = 0; i < SDL_arraysize(labels); i++) {
        REFUSES((overlay->labels = &labels[i], overlay->label_count = 1), faults[i]);
    }

    sand_Minimap *minimap = &rig->frame.minimap;
    REFUSES(minimap->area.x = UINT32_MAX, "area");
    REFUSES(minimap->ground_height = NAN, "ground_height");
    REFUSES(minimap->camera_aspect = -1, "camera_aspect");
    REFUSES(minimap->ping_count = 1, "pings");
    const sand_Ping pings[] = {{.position.x = NAN}, {.time = INFINITY}, {.color.z = 2}};
    REFUSES((minimap->pings = &pings[0], minimap->ping_count = 1), "position of ping 0");
    REFUSES((minimap->pings = &pings[1], minimap->ping_count = 1), "time of ping 0");
    REFUSES((minimap->pings = &pings[2], minimap->ping_count = 1), "color of ping 0");
    *minimap = (sand_Minimap){.pings = pings, .ping_count = SAND_MAX_PINGS + 1};
    check_refusal(rig, SAND_ERROR_LIMIT, "ping_count");

    sand_Quality quality = unsmoothed_quality();
    quality.minimap_size = 0;
    assert_fails(sand_set_quality(rig->renderer, &quality), SAND_ERROR_INVALID_ARGUMENT, "minimap_size");
    assert_fails(sand_render_minimap_pixels(rig->renderer, &rig->frame, NULL), SAND_ERROR_INVALID_ARGUMENT, "null");
}

// None of these may fail, or touch a pixel of the picture that the minimap's area and border leave free.
static void extreme_battlefields_and_areas_are_drawn(Rig *rig) {
    static const sand_Battlefield fields[] = {{{-1e9f, -1e9f}, {1e9f, 1e9f}, 1, 1, 1},
                                              {{0, 0}, {1e6f, 0.01f}, 4, 4, 1},
                                              {{4e6f, 4e6f}, {4e6f + 1, 4e6f + 64}, 4, 4, 1}};
    static const sand_Area areas[] = {{66, 0, 1, 1}, {100, 80, 8192, 8192}, {8192, 8192, 9, 9}, {66, 0, 62, 96}};
    const Board board = board_start(rig);
    const Image empty = rig_render(rig);
    sand_Object huge = board_piece(&board, 0, SAND_KIND_GROUND, SAND_NO_PLAYER, 0, -1e9f);
    huge.scale = (Vec3){1, 1e9f, 1};
    rig_add(rig, huge);
    rig->frame.minimap.camera_outline = true;
    for (size_t i = 0; i < SDL_arraysize(fields) * SDL_arraysize(areas); i++) {
        assert_ok(sand_set_battlefield(rig->renderer, &fields[i / SDL_arraysize(areas)]));
        rig->frame.minimap.area = areas[i % SDL_arraysize(areas)];
        Image left = rig_render(rig);
        Image expected = empty;
        left.width = expected.width = 64;
        assert_images_equal(left, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_GPU(the_back_ends_agree),
        ON_CPU(register_widths_and_threads_agree),
        ON_GPU(all_of_it_is_one_draw_call),
        ON_BOTH(pixel_order_is_obeyed),
        ON_BOTH(a_transparent_frame_over_black_is_the_opaque_one),
        ON_BOTH(a_steady_frame_allocates_nothing),
        ON_BOTH(each_allocation_may_fail),
        ON_CPU(bad_options_are_named),
        ON_BOTH(extreme_battlefields_and_areas_are_drawn),
    };
    return RUN_RIG_TESTS(tests);
}
