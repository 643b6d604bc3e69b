#include "overlay/board.h"

Board board_start(Rig *rig) {
    const sand_Battlefield field = {{0, 0}, {128, 96}, 32, 24, 3};
    Board board = {game_start(rig, field), rig,
                   rig_shape(rig, shape_box(), unlit_material(vec4_from(grey(0.1f), 1), SAND_ALPHA_OPAQUE))};
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    rig->frame.overlay.icons.enabled = false;
    rig->frame.minimap.camera_outline = false;
    game_see_all(&board.game, PLAYER(0));

    sand_Look look = sand_default_look();
    look.palette = (sand_Palette){{{1, 0, 1}, {0, 1, 1}, {1, 1, 0}}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, false};
    look.silhouette_opacity = 0;
    look.fog.blur = false;
    game_set_look(&board.game, look);
    sand_Alliances alliances = sand_default_alliances();
    alliances.friends[0] |= PLAYER(2);
    game_set_alliances(&board.game, alliances);
    return board;
}

sand_Object board_piece(const Board *board, uint64_t id, sand_Kind kind, int32_t player, float x, float z) {
    sand_Object piece = piece_at(board->box, id, kind, player, (Vec3){x, 8, z});
    piece.scale = grey(8);
    return piece;
}

Image board_show(const Board *board, const sand_Object *objects, uint32_t count) {
    game_commit(&board->game, 0, objects, count);
    return rig_render(board->rig);
}

Hue hue_at(Image image, uint32_t x, uint32_t y) {
    const uint8_t *pixel = image_pixel(image, x, y);
    return (Hue)((pixel[0] > 160) | (pixel[1] > 160) << 1 | (pixel[2] > 160) << 2);
}

Patch find_patch(Image image, Hue hue) {
    Patch patch = {.left = image.width, .top = image.height};
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            if (hue_at(image, x, y) == hue) {
                patch = (Patch){patch.count + 1,
                                SDL_min(patch.left, x),
                                SDL_min(patch.top, y),
                                SDL_max(patch.right, x + 1),
                                y + 1,
                                {patch.center.x + (float)x + 0.5f, patch.center.y + (float)y + 0.5f}};
            }
        }
    }
    const float count = (float)SDL_max(patch.count, 1);
    patch.center = (Vec2){patch.center.x / count, patch.center.y / count};
    return patch;
}
