#include "ground/ground.h"

Game start_yard(Rig *rig) {
    Game game = game_start_board(rig, board_field());
    land_light_evenly(rig);
    game_set_look(&game, look_without_shading());
    game_add_ground(&game, unlit_material((Vec4){0, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    game_see_all(&game, PLAYER(0));
    game_blind(&game, EVERYONE);
    sand_Quality quality = rig_default_quality();
    quality.minimap_size = 64;
    rig_set_quality(rig, quality);
    return game;
}

void watch(Game *game, double time, float left, float right) {
    game_blind(game, PLAYER(0));
    game_see(game, PLAYER(0), (Vec2){left, 0}, (Vec2){right, BOARD_DEPTH});
    game_commit(game, time, NULL, 0);
}

sand_Mark patch_at(float x, float z, Vec3 color) {
    sand_Mark mark = sand_default_mark(SAND_MARK_DECAL);
    mark.position = (Vec2){x, z};
    mark.color = vec4_from(color, 1);
    return mark;
}

void add_mark(Rig *rig, sand_Mark mark) {
    assert_ok(sand_add_marks(rig->renderer, &mark, 1));
}

void start_hills(Rig *rig) {
    sand_TerrainDesc terrain = land_of(65, 65, rolling_land);
    terrain.layers[0].base_color = (Vec3){0};
    land_set(rig, terrain);
    land_light_evenly(rig);
    rig_look(rig, (Vec3){6, 44, 18}, (Vec3){0});
}

Vec3 on_hills(const Rig *rig, float x, float z) {
    return (Vec3){x, land_height(rig, SAND_SPECTATOR, x, z), z};
}

Image render_minimap(Rig *rig) {
    const Image image = image_create(BOARD_WIDTH, BOARD_DEPTH);
    rig->frame.minimap.camera_outline = false;
    assert_ok(sand_render_minimap_pixels(rig->renderer, &rig->frame, &image));
    return image;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(marks_lie_where_the_ground_is),
        ON_BOTH(marks_are_lit_and_spare_units),
        ON_BOTH(a_decal_shows_its_texture),
        ON_CPU(marks_fade_with_age),
        ON_CPU(a_pile_hides_no_other_kind),
        ON_GPU(the_back_ends_agree_on_the_ground),
        ON_BOTH(a_scouted_building_keeps_its_decal),
        ON_CPU(unseen_battles_change_no_marks),
        ON_CPU(hours_of_battle_take_no_more_memory),
        ON_CPU(a_rewind_forgets_marks),
        ON_CPU(marks_and_zones_survive_saving),
        ON_BOTH(each_zone_cell_is_as_last_seen),
        ON_BOTH(unseen_zones_change_nothing),
        ON_BOTH(zones_ease_whatever_is_hidden),
        ON_CPU(zone_circles_have_their_radius),
        ON_BOTH(guides_are_whole_on_slopes_and_water),
        ON_BOTH(guides_are_steady_when_upscaled),
        ON_CPU(an_outline_costs_its_length),
        ON_BOTH(a_placement_shows_its_cells_and_mesh),
        ON_BOTH(selection_rings_are_whole_on_terrain),
        ON_CPU(bad_marks_zones_and_guides_are_refused),
        ON_CPU(any_allocation_may_fail),
    };
    return RUN_RIG_TESTS(tests);
}
