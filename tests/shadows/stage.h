// What the tests of planar and stencil shadows share.
#pragma once

#include "render/optics.h"

// A sun, weak light from all round, a floor at y = 0 unless `floor` is false, and a camera over the origin.
void stage_set(Rig *rig, Vec3 sun, bool floor);
void stage_sun(Rig *rig, Vec3 direction, float intensity, bool casts_shadow);
void stage_mode(Rig *rig, sand_ShadowMode mode);

// The frame with no shadows, and with no sun. A sharp shadow leaves each pixel equal to one of them.
typedef struct Extremes {
    Image lit, dark;
} Extremes;

Extremes stage_extremes(Rig *rig, Vec3 sun);

// From 0 in the sun to 1 in full shadow. Not a number where the sun makes too little difference to tell.
float darkness(Image image, Extremes extremes, uint32_t x, uint32_t y);
float total_darkness(Image image, Extremes extremes);

// In traced.c.
void stencil_shadows_match_traced_rays(Rig *rig);
void the_camera_may_be_in_a_volume(Rig *rig);
void planar_shadows_match_traced_rays(Rig *rig);
void animated_models_match_traced_rays(Rig *rig);

// In casters.c.
void every_kind_of_caster_matches_its_shadow_map(Rig *rig);
void planar_shadows_follow_the_terrain_and_water(Rig *rig);
void a_shadow_takes_away_only_the_sun(Rig *rig);
void soft_shadows_keep_to_their_surface(Rig *rig);
void the_back_ends_agree_in_every_mode(Rig *rig);
void masks_survive_a_refusing_allocator(Rig *rig);

// In lightmaps.c.
void a_lightmap_replaces_ambient_light(Rig *rig);
void baked_and_live_shadows_darken_once(Rig *rig);
void levels_of_detail_keep_a_lightmap(Rig *rig);
