// Planar and stencil shadows with the renderer's other features.
#include "shadows/stage.h"
#include "support/ledger.h"
#include "support/worlds.h"
#include "terrain/land.h"

static const Vec3 SUN = {0.8f, -1, 0.3f};

// How much of `expected`'s shadow is missing from `actual`, or extra, over blocks of 4x4 pixels.
static float shadow_mismatch(Image actual, Image expected, Extremes extremes) {
    float mismatch = 0;
    for (uint32_t block = 0; block < actual.width * actual.height / 16; block++) {
        float difference = 0;
        for (uint32_t i = 0; i < 16; i++) {
            const uint32_t x = block % (actual.width / 4) * 4 + i % 4;
            const uint32_t y = block / (actual.width / 4) * 4 + i / 4;
            const float more = darkness(actual, extremes, x, y) - darkness(expected, extremes, x, y);
            difference += isnan(more) ? 0 : more;
        }
        mismatch += fabsf(difference);
    }
    return mismatch / total_darkness(expected, extremes);
}

static sand_Object caster_of_kind(Rig *rig, int kind) {
    sand_MaterialDesc material =
        unlit_material((Vec4){1, 0, 0, 1}, kind == 4 ? SAND_ALPHA_MASK : SAND_ALPHA_OPAQUE);
    sand_TextureDesc holes = texture_checker(4, 4, (Texel){255, 255, 255, 255}, (Texel){255, 255, 255, 0});
    holes.magnify = SAND_FILTER_NEAREST;
    material.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, holes);
    const sand_Mesh mesh = rig_shape(rig, kind == 4 ? shape_grid(2, 2) : shape_sphere(12, 8), material);
    sand_Object object = object_at(mesh, (Vec3){-4, 3, -1}, (Vec3){3, 3, 3});
    object.damage = kind == 1 ? 1.0f : 0.0f;
    object.sway = kind == 2 ? 1.0f : 0.0f;
    object.stealth = kind == 3 ? 0.5f : 0.0f;
    return object;
}

// Plain, dented, swaying, stealthy and cut out. Each differs from the plain one by more than is allowed.
void every_kind_of_caster_matches_its_shadow_map(Rig *rig) {
    stage_set(rig, SUN, true);
    assert_ok(sand_set_wind(rig->renderer, &(sand_Wind){{0, 1}, 1, 0, 7, 36}));
    Image plain = {0};
    for (int kind = 0; kind < 5; kind++) {
        const sand_Object object = caster_of_kind(rig, kind);
        rig_submit(rig, &object, 1);
        stage_mode(rig, SAND_SHADOWS_CASCADED);
        const Extremes extremes = stage_extremes(rig, SUN);
        const Image mapped = rig_render(rig);
        plain = kind == 0 ? mapped : plain;
        assert_true(kind == 0 || shadow_mismatch(plain, mapped, extremes) > 0.12f);
        for (sand_ShadowMode mode = SAND_SHADOWS_PLANAR; mode <= SAND_SHADOWS_STENCIL; mode++) {
            stage_mode(rig, mode);
            const float mismatch = shadow_mismatch(rig_render(rig), mapped, extremes);
            if (!(mismatch < 0.08f)) {
                fail_msg("kind %d, mode %d: %g of the shadow differs", kind, (int)mode, mismatch);
            }
        }
    }
    const sand_Wind wind = sand_default_wind();
    assert_ok(sand_set_wind(rig->renderer, &wind));
}

static float hillside(float x, float z) {
    return 3 + 0.4f * x - 0.25f * z + 0.5f * sinf(0.3f * x);
}

// Stencil shadows, which rays vouch for, tell where they belong. The last caster flies.
void planar_shadows_follow_the_terrain_and_water(Rig *rig) {
    stage_set(rig, SUN, false);
    land_set(rig, land_of(65, 65, hillside));
    rig_look(rig, (Vec3){0, 22, 8}, (Vec3){0, 3, 0});
    const sand_Mesh mesh = rig_shape(rig, shape_box(), unlit_material((Vec4){1, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    for (int i = 0; i < 3; i++) {
        const Vec2 at = {-4.0f + 5.0f * (float)(i % 2), 4.0f - 4.0f * (float)i};
        rig_add(rig, object_at(mesh, (Vec3){at.x, hillside(at.x, at.y) + (i == 2 ? 6.0f : 1.0f), at.y},
                               (Vec3){0.8f, 2, 0.8f}));
    }
    for (int flooded = 0; flooded < 2; flooded++) {
        if (flooded) {
            sand_Water water = sand_default_water();
            water.level = 7;
            land_flood(rig, water);
        }
        stage_mode(rig, SAND_SHADOWS_STENCIL);
        const Extremes extremes = stage_extremes(rig, SUN);
        const Image exact = rig_render(rig);
        assert_true(total_darkness(exact, extremes) > 100);
        stage_mode(rig, SAND_SHADOWS_PLANAR);
        const float mismatch = shadow_mismatch(rig_render(rig), exact, extremes);
        if (!(mismatch < 0.08f)) {
            fail_msg("flooded %d: %g of the shadow differs", flooded, mismatch);
        }
    }
}

// Under two roofs, the picture is the one without a sun: glowing paint, a lamp, a flash and sparks keep their
// light.
void a_shadow_takes_away_only_the_sun(Rig *rig) {
    stage_set(rig, SUN, false);
    sand_MaterialDesc glowing = sand_default_material();
    glowing.emissive = (Vec3){0.2f, 0, 0};
    const sand_Mesh floor = rig_shape(rig, shape_grid(1, 1), glowing);
    const sand_Mesh flash =
        rig_shape(rig, shape_sphere(8, 6), unlit_material((Vec4){1, 1, 0, 0.5f}, SAND_ALPHA_ADD));
    rig_add(rig, object_at(floor, (Vec3){0}, (Vec3){8, 1, 8}));
    rig_add(rig, object_at(floor, (Vec3){-16, 20, -6}, (Vec3){20, 1, 20}));
    rig_add(rig, object_at(floor, (Vec3){-20, 25, -7}, (Vec3){20, 1, 20}));
    rig_add(rig, object_at(flash, (Vec3){-3, 1, 0}, (Vec3){1, 1, 1}));
    sand_Cue cue = sand_default_cue();
    cue.effect = rig_effect(rig, sand_preset_effect(SAND_EFFECT_MUZZLE_FLASH));
    cue.position = (Vec3){0, 1, 0};
    assert_ok(sand_play_effect(rig->renderer, &cue));
    rig->frame.time = 0.02;
    sand_Light lights[2] = {sand_default_light(), sand_default_light()};
    lights[0] = (sand_Light){.kind = SAND_LIGHT_DIRECTIONAL,
                             .direction = SUN,
                             .color = {1, 1, 1},
                             .range = 1,
                             .spot_angle = 1,
                             .casts_shadow = true};
    lights[1].position = (Vec3){3, 1, 0};
    for (int i = 0; i < 5; i++) {
        sand_Quality quality = rig_default_quality();
        quality.shadows = (sand_ShadowMode)((i + 1) / 2);
        quality.soft_shadows = i % 2 == 0;
        rig_set_quality(rig, quality);
        lights[0].intensity = 0;
        rig_set_lights(rig, lights, 2);
        const Image sunless = rig_render(rig);
        lights[0].intensity = 3;
        rig_set_lights(rig, lights, 2);
        name_case("case %d", i);
        assert_images_close(rig_render(rig), sunless, 1, 0);
        assert_true(sand_stats(rig->renderer).particles > 0);
    }
}

// A lit table stands in front of its own shadow, and must take none of it.
void soft_shadows_keep_to_their_surface(Rig *rig) {
    const Vec3 sun = {0.2f, -1, -1};
    stage_set(rig, sun, true);
    rig_look(rig, (Vec3){0, 16, 6}, (Vec3){0, 0, -1});
    sand_MaterialDesc green = sand_default_material();
    green.base_color = (Vec4){0, 1, 0, 1};
    rig_add(rig, object_at(rig_shape(rig, shape_grid(1, 1), green), (Vec3){0, 2, 1}, (Vec3){3.1f, 1, 2}));
    const Extremes extremes = stage_extremes(rig, sun);
    for (sand_ShadowMode mode = SAND_SHADOWS_PLANAR; mode <= SAND_SHADOWS_STENCIL; mode++) {
        sand_Quality quality = rig_default_quality();
        quality.shadows = mode;
        rig_set_quality(rig, quality);
        const float sharp = total_darkness(rig_render(rig), extremes);
        quality.soft_shadows = true;
        rig_set_quality(rig, quality);
        const Image image = rig_render(rig);
        uint32_t penumbra = 0;
        for (uint32_t i = 0; i < rig->width * rig->height; i++) {
            const float share = darkness(image, extremes, i % rig->width, i / rig->width);
            const uint8_t *lit = extremes.lit.data + 4 * (size_t)i;
            assert_false(lit[1] > 2 * lit[0] && share > 0.02f);
            penumbra += share > 0.1f && share < 0.9f;
        }
        assert_true(penumbra > 200);
        assert_true(fabsf(total_darkness(image, extremes) - sharp) < 0.1f * sharp);
    }
}

// With multisampling, upscaling and ambient occlusion, too.
void the_back_ends_agree_in_every_mode(Rig *rig) {
    Rig *rigs[2] = {rig, rig_open(SAND_BACKEND_CPU)};
    for (int side = 0; side < 2; side++) {
        rigs[side]->width = 161;
        rigs[side]->height = 117;
        world_build(rigs[side], world_recipe(1));
    }
    for (uint32_t i = 0; i < 4; i++) {
        sand_Quality quality = sand_preset_quality(i % 3 == 0 ? SAND_PRESET_HIGH : SAND_PRESET_MEDIUM);
        quality.shadows = i < 2 ? SAND_SHADOWS_PLANAR : SAND_SHADOWS_STENCIL;
        quality.soft_shadows = i % 2;
        rig_set_quality(rigs[0], quality);
        rig_set_quality(rigs[1], quality);
        name_case("case %u", i);
        assert_images_agree(rig_render(rigs[0]), rig_render(rigs[1]), BATTLE_PSNR);
    }
}

// Each try is granted one block more than it already has.
void masks_survive_a_refusing_allocator(Rig *rig) {
    static Ledger ledger = {.refused_call = UINT64_MAX};
    sand_RendererDesc desc = rig_renderer_desc(rig_backend(rig));
    desc.allocator = ledger_allocator(&ledger);
    Rig *rigs[2] = {rig, rig_open_new(desc)};
    sand_Quality quality = rig_default_quality();
    quality.shadows = SAND_SHADOWS_PLANAR;
    quality.soft_shadows = true;
    for (int side = 0; side < 2; side++) {
        stage_set(rigs[side], SUN, true);
        rig_add(rigs[side], caster_of_kind(rigs[side], 4));
        rig_set_quality(rigs[side], quality);
    }
    const Image image = image_create(rig->width, rig->height);
    sand_Status status;
    do {
        ledger.refused_call = ledger.calls + 1;
        status = sand_render_pixels(rigs[1]->renderer, &rigs[1]->frame, &image);
    } while (status == SAND_ERROR_OUT_OF_MEMORY && ledger.refusals < 1000);
    assert_ok(status);
    assert_true(ledger.refusals > 10);
    assert_images_equal(image, rig_render(rig));
    ledger.refused_call = UINT64_MAX;
    rig_render(rigs[1]);
    const uint64_t calls = ledger.calls;
    rig_render(rigs[1]);
    assert_int_equal(ledger.calls, calls);
}
