#include "effects/kit.h"

Game start_dark_board(Rig *rig) {
    Game game = game_start_board(rig, board_field());
    game_see_all(&game, PLAYER(0));
    game_commit(&game, 0, NULL, 0);
    return game;
}

sand_EffectDesc square_effect(Rig *rig, float size, Vec3 glow, float alpha) {
    sand_EffectDesc desc = sand_default_effect();
    sand_Emitter *emitter = &desc.emitters[desc.emitter_count++];
    const sand_Texture white = rig_texture(rig, texture_solid((Texel){255, 255, 255, 255}, SAND_COLOR_SRGB));
    emitter->flipbook = (sand_Flipbook){.texture = white, .columns = 1, .rows = 1, .count = 1};
    emitter->spray.count = 1;
    emitter->spray.life = (sand_Span){10, 10};
    emitter->spray.size = (sand_Span){size, size};
    emitter->softness = 0;
    emitter->keys[0] = (sand_Key){.size = 1, .alpha = alpha, .glow = glow};
    return desc;
}

sand_Cue cue_at(sand_Effect effect, double time, Vec3 position) {
    sand_Cue cue = sand_default_cue();
    cue.effect = effect;
    cue.time = time;
    cue.position = position;
    return cue;
}

void play(Rig *rig, sand_Cue cue) {
    assert_ok(sand_play_effect(rig->renderer, &cue));
}

Vec2 center_of_light(Image image) {
    Vec3 sum = {0};
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const float weight = powf((float)image_pixel(image, x, y)[0] / 255, 2.2f);
            sum = vec3_add_scaled(sum, (Vec3){(float)x + 0.5f, (float)y + 0.5f, 1}, weight);
        }
    }
    assert_true(sum.z > 0);
    return (Vec2){sum.x / sum.z, sum.y / sum.z};
}
