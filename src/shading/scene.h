// What the shading code needs of a back end, which defines all of this before including any of it:
//
//   Scene                  A type, passed along so that C needs no globals.
//   FRAME(scene)           The FrameConstants.
//   TABLE(scene, name)     An array: vertices, triangles, materials, instances, bones, lights, or light_bits (of
//   int).
//
//   real4 sample_map(Scene scene, int material, int map, Footprint footprint)
//       A material's map, filtered at mip_level(), in linear values.
//
//   void foresee_map(Scene scene, int material, int map, Footprint footprint, real2 down)
//       Only in C: a hint that pixels further down will read the map too. `down` is their step through it.
//
//   ShadowWindow shadow_window(Scene scene, whole x, whole y)
//   real4 shadow_texels(Scene scene, ShadowWindow window, int column, int row)
//       Four texels of the atlas, from (x + column, y + row) rightwards, in depth steps. Texels past the atlas's
//       right edge get no weight, and may read as anything finite.
//
//   bool has_occlusion(Scene scene)
//   real4 occlusion_texel(Scene scene, whole x, whole y)
//       A texel of ImagePasses.occlusion, whose edge repeats beyond it.
//
//   whole4 fog_texels(Scene scene, whole x, whole y)
//       The fog sheet's texels at (x, y), (x + 1, y), (x, y + 1) and (x + 1, y + 1).
//
//   whole4 environment_texels(Scene scene, whole x, whole y)
//       The same, of the environment map's sheet.
//
//   whole4 zone_texels(Scene scene, whole x, whole y)
//       The same, of the zones' sheet.
//
//   whole4 picture_texels(Scene scene, whole first, whole pitch)
//       Of the sheet of pictures, taken as one run: the texels at first and first + pitch, each with the next.
//
//   real4 soft_sun_texel(Scene scene, whole x, whole y)
//       Of ImagePasses.soft_sun, repeating its edge.
//
//   whole4 table_words(Scene scene, whole first)
//       Four of the light bits' table.
//
// This file has what those definitions need in turn.
#ifndef SANDTABLE_SHADING_SCENE_H
#define SANDTABLE_SHADING_SCENE_H

#include "shading/records.h"

#include <sandtable/lanes.h>

// Texture coordinates, and how they change from one pixel to the next.
STRUCT(Footprint) {
    real2 uv, dx, dy;
};

// Shared, rather than left to the sampler, since every GPU approximates it in its own way.
FN real mip_level(Footprint footprint, float width, float height) {
    real2 dx = make2(footprint.dx.x * width, footprint.dx.y * height);
    real2 dy = make2(footprint.dy.x * width, footprint.dy.y * height);
    real squared = max(dx.x * dx.x + dx.y * dx.y, dy.x * dy.x + dy.y * dy.y);
    return 0.5f * rough_log2(clamp(squared, 1e-8f, 1e12f));
}

#ifdef GL_core_profile
#define foresee_map(scene, material, map, footprint, down)
#endif

#define has_environment_map(scene) (FRAME(scene).environment.turn_gain_unit.z > 0.0f)

#endif
