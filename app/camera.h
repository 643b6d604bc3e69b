// Placing and moving a camera that circles its target, with +Y up.
#pragma once

#include <sandtable/frame.h>

float camera_distance(const sand_Camera *camera);

// Keeps the camera's direction, and moves it so that the box just fills a picture of this width over height.
void frame_box(sand_Camera *camera, sand_Box box, float aspect);

// Puts the near and far planes round the box.
void fit_depth(sand_Camera *camera, sand_Box box);

// Degrees. The camera stays between `lowest_pitch` and just short of straight overhead.
void orbit_camera(sand_Camera *camera, float yaw, float pitch, float lowest_pitch);

// Multiplies the distance to the target.
void zoom_camera(sand_Camera *camera, float factor);

// Moves the camera right and up the picture, by shares of its height: over the ground, or else across the view.
void pan_camera(sand_Camera *camera, float right, float up, bool over_ground);
