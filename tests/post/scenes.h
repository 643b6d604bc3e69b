// What the tests of post-processing share.
#pragma once

#include "render/optics.h"

void set_volume(Rig *rig, sand_PostVolume volume);
sand_PostVolume bloom_volume(float intensity);

// No light, no tone mapping, a pixel to a metre, and this radiance as the background.
void show_flat(Rig *rig, Vec3 radiance);

// Coloured balls under the sun, some of them bright, all over the default camera's view.
void show_balls(Rig *rig);

// An opaque square that gives off `radiance`, and one placed to cover these pixels.
sand_Mesh lamp_mesh(Rig *rig, float radiance);
sand_Object lamp_over(sand_Mesh mesh, float left, float top, float width, float height);

// Red, with gamma undone.
double light_at(Image image, uint32_t x, uint32_t y);
double total_light(Image image);
