// How lasting marks look.
#include "ground/ground.h"

#define RED ((Vec3){1, 0, 0})

// Picking meets each pixel's ray with the ground by other means.
void marks_lie_where_the_ground_is(Rig *rig) {
    start_hills(rig);
    sand_Mark mark = patch_at(2, -1, RED);
    mark.size = (Vec2){22, 9};
    mark.yaw = 30;
    add_mark(rig, mark);
    const Image image = rig_render(rig);
    uint32_t inside = 0;
    for (uint32_t i = 0; i < image.width * image.height; i += 5) {
        const uint32_t row = i / image.width;
        const sand_PickDesc desc = sand_default_pick((float)(i % image.width) + 0.5f, (float)row + 0.5f);
        sand_Pick pick;
        assert_ok(sand_pick(rig->renderer, &desc, &pick));
        const Vec2 offset = {pick.ground.x - 2, pick.ground.z + 1};
        const float outside = fmaxf(fabsf(0.866f * offset.x - 0.5f * offset.y) - 11,
                                    fabsf(0.5f * offset.x + 0.866f * offset.y) - 4.5f);
        if (fabsf(outside) > 0.7f) {
            assert_int_equal(image_pixel(image, i % image.width, row)[0] > 200, outside < 0);
            inside += outside < 0;
        }
    }
    assert_true(inside > 100);
}

// A white decal on black ground must look just like white ground, with a unit and its shadow on it.
void marks_are_lit_and_spare_units(Rig *rig) {
    Rig *rigs[2] = {rig, rig_open(rig_backend(rig))};
    for (int side = 0; side < 2; side++) {
        sand_MaterialDesc material = sand_default_material();
        material.base_color = vec4_from(grey((float)side), 1);
        material.roughness = 1;
        sand_Object ground = object_at(rig_shape(rigs[side], shape_grid(2, 2), material), (Vec3){0}, grey(60));
        ground.kind = SAND_KIND_GROUND;
        rig_add(rigs[side], ground);
        material.base_color = (Vec4){0, 0, 1, 1};
        const sand_Object unit = object_at(rig_shape(rigs[side], shape_box(), material), (Vec3){0, 3, 0}, grey(4));
        rig_submit(rigs[side], &unit, 1);
    }
    assert_images_differ(rig_render(rigs[0]), rig_render(rigs[1]));
    sand_Mark mark = patch_at(0, 0, grey(1));
    mark.size = (Vec2){200, 200};
    add_mark(rig, mark);
    assert_images_close(rig_render(rigs[0]), rig_render(rigs[1]), 1, 0);
}

void a_decal_shows_its_texture(Rig *rig) {
    start_yard(rig);
    const Texel texels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 128, 255}, {255, 255, 255, 0}};
    sand_TextureDesc desc = texture_solid(texels[0], SAND_COLOR_SRGB);
    desc.width = desc.height = 2;
    desc.pixels = &texels[0].r;
    sand_Mark corners = patch_at(20, 20, grey(1));
    corners.size = (Vec2){32, 32};
    assert_ok(sand_create_texture(rig->renderer, &desc, &corners.texture));
    add_mark(rig, corners);
    sand_Mark fine = patch_at(50, 20, grey(1));
    fine.size = (Vec2){9, 9};
    fine.texture = rig_texture(rig, texture_checker(128, 64, (Texel){0, 0, 0, 255}, (Texel){255, 255, 255, 255}));
    add_mark(rig, fine);
    rig->frame.viewer = SAND_SPECTATOR;
    Image image = rig_render(rig);
    assert_radiance(image, 8, 8, RED, 1);
    assert_radiance(image, 32, 8, ((Vec3){0, 1, 0}), 1);
    assert_radiance(image, 8, 32, ((Vec3){0, 0, 0.216f}), 2);
    assert_radiance(image, 32, 32, grey(0), 0);
    assert_radiance(image, 50, 20, grey(0.5f), 2);

    // The next texture takes its place, and moves the one that is left.
    assert_ok(sand_destroy_texture(rig->renderer, corners.texture));
    sand_Mark last = patch_at(50, 40, grey(1));
    last.texture = rig_texture(rig, texture_solid(texels[0], SAND_COLOR_SRGB));
    add_mark(rig, last);
    image = rig_render(rig);
    assert_radiance(image, 8, 8, grey(0), 0);
    assert_radiance(image, 50, 20, grey(0.5f), 2);
    assert_radiance(image, 50, 40, RED, 1);
}

void marks_fade_with_age(Rig *rig) {
    Game game = start_yard(rig);
    sand_Mark mark = patch_at(10, 10, RED);
    mark.time = 1;
    mark.lifetime = 10;
    mark.fade = 4;
    add_mark(rig, mark);
    const float expected[][2] = {{0.9f, 0}, {1, 1}, {7, 1}, {8, 0.75f}, {10, 0.25f}, {11, 0}};
    for (size_t i = 0; i < SDL_arraysize(expected); i++) {
        watch(&game, expected[i][0], 0, 0);
        assert_radiance(game_render(&game, 0, SAND_LATEST), 10, 10, vec3_scale(RED, expected[i][1]), 1);
    }
}

void a_pile_hides_no_other_kind(Rig *rig) {
    Game game = start_yard(rig);
    sand_Mark apron = patch_at(20, 20, RED);
    apron.size = (Vec2){20, 20};
    add_mark(rig, apron);
    for (int i = 0; i < 300; i++) {
        add_mark(rig, sand_tracks_between((Vec2){12, 20}, (Vec2){28, 20}, 16));
    }
    const Image image = game_render(&game, SAND_SPECTATOR, SAND_LATEST);
    assert_radiance(image, 20, 20, RED, 1);
    assert_radiance(image, 20, 26, vec4_xyz(sand_default_mark(SAND_MARK_TRACKS).color), 3);
}

void the_back_ends_agree_on_the_ground(Rig *rig) {
    Rig *rigs[2] = {rig, rig_open(SAND_BACKEND_CPU)};
    const sand_Guide guides[] = {sand_circle_guide((Vec2){1, 2}, 7), sand_line_guide((Vec2){-9, 3}, (Vec2){8, -5})};
    Image bare = {0};
    for (int side = 0; side < 2; side++) {
        Random random = random_seeded(1);
        land_set(rigs[side], land_in_full_dress(rigs[side], 65));
        rig_look(rigs[side], (Vec3){0, 22, 12}, (Vec3){0});
        bare = side == 1 ? rig_render(rigs[side]) : bare;
        const sand_Texture texture = rig_texture(rigs[side], texture_noise(&random, 24, 10));
        for (int i = 0; i < 24; i++) {
            sand_Mark mark = sand_default_mark((sand_MarkKind)(i % SAND_MARK_KINDS));
            const Vec3 place = random_vec3(&random, -9, 9);
            mark.position = (Vec2){place.x, place.z};
            mark.yaw = 20 * place.y;
            mark.texture = mark.kind == SAND_MARK_DECAL ? texture : mark.texture;
            add_mark(rigs[side], mark);
        }
        assert_ok(sand_stamp_zone(rigs[side]->renderer, &(sand_ZoneCircle){6, {5, 0}, 5, false}));
        rigs[side]->frame.overlay.guides = guides;
        rigs[side]->frame.overlay.guide_count = SDL_arraysize(guides);
    }
    const Image image = rig_render(rigs[1]);
    assert_true(image_psnr(image, bare) < 25);
    assert_images_agree(rig_render(rig), image, MODEL_PSNR);
}
