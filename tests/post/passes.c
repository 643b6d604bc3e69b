// Custom effects, and the table of passes behind them.
#include "api/renderer.h"
#include "post/scenes.h"
#include "post/suites.h"
#include "support/ledger.h"

extern const sand_PassCode sand_pass_probe, sand_pass_heat_haze;

enum { FIRST_PROBE, SECOND_PROBE, THIRD_PROBE, HAZE };

// Rigs are used again, and keep their effects.
static void register_effects(Rig *rig) {
    for (uint32_t index = rig->renderer->front.post.effect_count; index <= HAZE; index++) {
        uint32_t given = UINT32_MAX;
        assert_ok(sand_register_post_effect(rig->renderer, index == HAZE ? &sand_pass_heat_haze : &sand_pass_probe,
                                            &given));
        assert_int_equal(given, index);
    }
}

static sand_PostEffect levels(float gain, float bias) {
    return (sand_PostEffect){true, {{gain, bias, 0, 0}, {0, 0, 1, 1}}};
}

static void effects_run_in_order_after_bloom_is_generated(Rig *rig) {
    register_effects(rig);
    show_flat(rig, (Vec3){0.25f, 0.25f, 0.25f});
    rig->frame.post_effects[FIRST_PROBE] = levels(2, 0);
    rig->frame.post_effects[THIRD_PROBE] = levels(0.5f, 0);
    assert_fills(rig, grey(0.25));
    rig->frame.post_effects[SECOND_PROBE] = levels(1, 0.5f);
    assert_fills(rig, grey(0.5));
    sand_PostVolume volume = bloom_volume(1);
    volume.bloom.threshold = 0;
    set_volume(rig, volume);
    assert_fills(rig, grey(0.75));
    sand_Quality quality = rig_default_quality();
    quality.post_effects = false;
    rig_set_quality(rig, quality);
    assert_fills(rig, grey(0.5));
}

static void reads_are_bilinear_and_repeat_the_edge(Rig *rig) {
    register_effects(rig);
    show_flat(rig, (Vec3){0});
    rig_add(rig, lamp_over(lamp_mesh(rig, 1), 0, 0, 20, 10));
    rig->frame.post_effects[0] = levels(1, 0);
    rig->frame.post_effects[0].parameters[1] = (Vec4){-5.25f, -2.5f, 1, 1};
    const Image image = rig_render(rig);
    assert_double_equal(light_at(image, 0, 0), 1, 0.01);
    assert_double_equal(light_at(image, 25, 5), 0.25, 0.01);
    assert_double_equal(light_at(image, 25, 12), 0.125, 0.01);
    assert_double_equal(light_at(image, 26, 5), 0, 0.01);
    rig->frame.post_effects[0].parameters[1] = (Vec4){-1e30f, 3e38f, 3e38f, 1};
    assert_fills(rig, grey(0));
}

static void a_nan_texel_or_negative_light_spoils_only_itself(Rig *rig) {
    register_effects(rig);
    show_flat(rig, (Vec3){2, 2, 2});
    rig->frame.tone_mapper = SAND_TONE_ACES;
    set_volume(rig, bloom_volume(1));
    const Image clean = rig_render(rig);
    rig->frame.post_effects[0] = rig->frame.post_effects[1] = levels(1, 0);
    rig->frame.post_effects[0].parameters[2] = (Vec4){40.5f, 30.5f, 0, 0};
    const Image image = rig_render(rig);
    assert_int_equal(image_differing_pixels(image, clean, 1), 1);
    assert_true(light_at(image, 40, 30) > 0.5);
    rig->frame.post_effects[1] = levels(-100, -100);
    assert_fills(rig, grey(0));
}

// These need the ids of a tile after it has left the cache.
static void silhouettes_and_rings_outlast_the_passes(Rig *rig) {
    register_effects(rig);
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    const uint64_t selected[] = {1, 2, 3};
    sand_Object objects[4];
    for (uint32_t i = 0; i < 4; i++) {
        objects[i] = object_at(box, (Vec3){14 * (float)i - 14, 2, i == 2 ? 6 : -4}, (Vec3){2, 2, 2});
        objects[i].id = i + 1;
        objects[i].kind = SAND_KIND_UNIT;
        objects[i].player = 0;
    }
    objects[3].position = (Vec3){-8, 4, 1};
    objects[3].scale = (Vec3){8, 5, 1};
    objects[3].kind = SAND_KIND_BUILDING;
    rig_submit(rig, objects, 4);
    rig->width = 200;
    rig->height = 150;
    rig->frame.overlay.selected = selected;
    rig->frame.overlay.selected_count = 3;
    const Image plain = rig_render(rig);
    rig->frame.post_effects[0] = levels(1, 0);
    assert_images_close(rig_render(rig), plain, 1, 0);
    sand_Look look = sand_default_look();
    look.silhouette_opacity = 0;
    assert_ok(sand_set_look(rig->renderer, &look));
    assert_images_differ(rig_render(rig), plain);
}

static void the_heat_haze_bends_only_its_circle(Rig *rig) {
    Rig *rigs[2] = {rig, rig_open(SAND_BACKEND_CPU)};
    Image plain[2];
    Image hazy[2];
    for (int side = 0; side < 2; side++) {
        register_effects(rigs[side]);
        show_balls(rigs[side]);
        plain[side] = rig_render(rigs[side]);
        rigs[side]->frame.post_effects[HAZE] = (sand_PostEffect){true, {{64, 48, 30, 3}, {.x = 0.4f}}};
        hazy[side] = rig_render(rigs[side]);
    }
    assert_images_agree(hazy[0], hazy[1], MODEL_PSNR);
    assert_images_differ(hazy[0], plain[0]);
    for (uint32_t i = 0; i < 128 * 96; i++) {
        const int x = (int)i % 128;
        const int y = (int)i / 128;
        assert_true(hypot(x - 63.5, y - 47.5) < 30 || SDL_abs(hazy[0].data[4 * i] - plain[0].data[4 * i]) <= 1);
    }
    rig->frame.post_effects[HAZE].parameters[1].x = 0.6f;
    assert_images_differ(rig_render(rig), hazy[0]);
}

static ImagePass probing(PassImage output, PassImage input, PassImage added) {
    const Vec4 place = {0, 0, (float)input.width / (float)output.width, (float)input.height / (float)output.height};
    return (ImagePass){&sand_pass_probe, output, {input, [3] = added}, {{.x = 1}, place}};
}

// Adds the radiance, by way of a smaller image, to a sum that lasts from frame to frame.
static Image accumulate(Rig *rig, uint32_t view, uint32_t turn) {
    sand_Renderer *renderer = rig->renderer;
    const Image image = image_create(rig->width, rig->height);
    FramePacket packet;
    sand_Stats stats = {0};
    assert_ok(sand_front_end_prepare(&renderer->front, &renderer->world, &rig->frame, rig->width, rig->height,
                                     &packet, &stats));
    ImagePasses *passes = &packet.passes;
    const PassImage small = {SLOT_EFFECTS, 37, 21};
    const PassImage sum = {sand_lasting_slot(view, turn % 2), rig->width, rig->height};
    const PassImage last = {sand_lasting_slot(view, 1 - turn % 2), turn > 0 ? rig->width : 0, rig->height};
    const ImagePass rows[] = {probing(small, passes->picture, (PassImage){0}),
                              probing((PassImage){SLOT_SHRUNK, 9, 9}, small, (PassImage){0}),
                              probing(sum, small, last)};
    const uint32_t before = passes->count;
    for (size_t i = 0; i < SDL_arraysize(rows); i++) {
        passes->picture = sand_passes_add(passes, &rows[i]);
    }
    sand_passes_prune(passes);
    assert_int_equal(passes->count, before + 2);
    assert_ok(renderer->gpu ? sand_gpu_draw_pixels(renderer->gpu, &packet, &image, &stats)
                            : sand_cpu_draw(renderer->cpu, &packet, &image, &stats));
    return image;
}

static void each_view_keeps_its_lasting_images(Rig *rig) {
    register_effects(rig);
    for (uint32_t turn = 0; turn < 3; turn++) {
        for (uint32_t view = 0; view < 2; view++) {
            show_flat(rig, (Vec3){0.1f * (float)(view + 1), 0, 0});
            assert_double_equal(light_at(accumulate(rig, view + 5, turn), 127, 95), 0.1 * (view + 1) * (turn + 1),
                                0.01);
        }
    }
}

static void misuse_is_refused(Rig *rig) {
    const Image image = image_create(8, 8);
    rig->frame.post_effects[HAZE + 1].enabled = true;
    register_effects(rig);
    assert_fails(sand_render_pixels(rig->renderer, &rig->frame, &image), SAND_ERROR_INVALID_ARGUMENT,
                 "effect 4 is enabled");
    rig->frame.post_effects[1] = levels(NAN, 0);
    assert_fails(sand_render_pixels(rig->renderer, &rig->frame, &image), SAND_ERROR_INVALID_ARGUMENT, "not finite");
    uint32_t index = HAZE;
    assert_fails(sand_register_post_effect(rig->renderer, NULL, &index), SAND_ERROR_INVALID_ARGUMENT, "null");
    while (index + 1 < SAND_MAX_POST_EFFECTS) {
        assert_ok(sand_register_post_effect(rig->renderer, &sand_pass_probe, &index));
    }
    assert_fails(sand_register_post_effect(rig->renderer, &sand_pass_probe, &index), SAND_ERROR_LIMIT, "only 8");
}

// Every second call is refused, so that each allocation fails once.
static void a_refusing_allocator_is_survived_and_steady_frames_need_none(Rig *rig) {
    static Ledger ledger;
    ledger = (Ledger){.refused_call = UINT64_MAX};
    sand_RendererDesc desc = rig_renderer_desc(rig_backend(rig));
    desc.allocator = ledger_allocator(&ledger);
    Rig *own = rig_open_new(desc);
    register_effects(own);
    show_flat(own, (Vec3){0.25f, 0.25f, 0.25f});
    const Image image = rig_render(own);
    sand_PostVolume volume = bloom_volume(1);
    volume.bloom.threshold = 0;
    own->frame.post_effects[0] = levels(2, 0);
    ledger.refused_call = ledger.calls;
    ledger.period = 2;
    assert_fails(sand_set_post_volumes(own->renderer, &volume, 1), SAND_ERROR_OUT_OF_MEMORY, "memory");
    set_volume(own, volume);
    for (int tries = 0; sand_render_pixels(own->renderer, &own->frame, &image) != SAND_OK; tries++) {
        assert_true(tries < 100);
    }
    const uint64_t calls = ledger.calls;
    assert_true(ledger.refusals > 1);
    set_volume(own, volume);
    assert_fills(own, grey(0.75));
    assert_int_equal(ledger.calls, calls);
}

static void every_register_width_gives_the_same_picture(Rig *rig) {
    Image widest = {0};
    for (int simd = SAND_SIMD_512; simd >= SAND_SIMD_128; simd--) {
        sand_RendererDesc desc = rig_renderer_desc(rig_backend(rig));
        desc.widest_simd = (sand_Simd)simd;
        Rig *own = rig_open_new(desc);
        register_effects(own);
        own->width = 101;
        show_flat(own, (Vec3){0});
        rig_add(own, lamp_over(lamp_mesh(own, 5), 85, 0, 16, 7));
        rig_add(own, lamp_over(lamp_mesh(own, 9), 1, 40, 33, 2));
        set_volume(own, bloom_volume(0.5f));
        own->frame.post_effects[HAZE] = (sand_PostEffect){true, {{20, 48, 30, 3}}};
        widest = widest.data ? widest : rig_render(own);
        assert_images_close(rig_render(own), widest, 1, 0);
    }
}

int run_pass_tests(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(effects_run_in_order_after_bloom_is_generated),
        ON_BOTH(reads_are_bilinear_and_repeat_the_edge),
        ON_BOTH(a_nan_texel_or_negative_light_spoils_only_itself),
        ON_BOTH(silhouettes_and_rings_outlast_the_passes),
        ON_GPU(the_heat_haze_bends_only_its_circle),
        ON_BOTH(each_view_keeps_its_lasting_images),
        ON_CPU(misuse_is_refused),
        ON_BOTH(a_refusing_allocator_is_survived_and_steady_frames_need_none),
        ON_CPU(every_register_width_gives_the_same_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
