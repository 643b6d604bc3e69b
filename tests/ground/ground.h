// The tests of marks, zones and guides, and what they share.
#pragma once

#include "sight/game.h"
#include "terrain/land.h"

// A board with black ground under white light, whose fog leaves explored cells as they are. All is explored, and
// nothing has been submitted.
Game start_yard(Rig *rig);

// Player 0 sees all between two values of x, and nothing else.
void watch(Game *game, double time, float left, float right);

// A decal of one colour, four metres square.
sand_Mark patch_at(float x, float z, Vec3 color);
void add_mark(Rig *rig, sand_Mark mark);

// Rolling land, evenly lit, and seen at a slant.
void start_hills(Rig *rig);
Vec3 on_hills(const Rig *rig, float x, float z);

Image render_minimap(Rig *rig);

typedef void GroundTest(Rig *rig);

GroundTest marks_lie_where_the_ground_is, marks_are_lit_and_spare_units, a_decal_shows_its_texture,
    marks_fade_with_age, a_pile_hides_no_other_kind, the_back_ends_agree_on_the_ground;
GroundTest a_scouted_building_keeps_its_decal, unseen_battles_change_no_marks, hours_of_battle_take_no_more_memory,
    a_rewind_forgets_marks, marks_and_zones_survive_saving;
GroundTest each_zone_cell_is_as_last_seen, unseen_zones_change_nothing, zones_ease_whatever_is_hidden,
    zone_circles_have_their_radius;
GroundTest guides_are_whole_on_slopes_and_water, guides_are_steady_when_upscaled, an_outline_costs_its_length,
    a_placement_shows_its_cells_and_mesh, selection_rings_are_whole_on_terrain;
GroundTest bad_marks_zones_and_guides_are_refused, any_allocation_may_fail;
