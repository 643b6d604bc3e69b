// Placing and moving a camera that circles its target, with +Y up.
#pragma once

#include <sandtable/strategy_camera.h>

float camera_distance(const sand_Camera *camera);

// Keeps the camera's direction, and moves it so that the box just fills a picture of this width over height.
void frame_box(sand_Camera *camera, sand_Box box, float aspect);

// Puts the near and far planes round the box.
void fit_depth(sand_Camera *camera, sand_Box box);

// Degrees. The camera stops just short of straight above and below.
void orbit_camera(sand_Camera *camera, float yaw, float pitch);

// Multiplies the distance to the target.
void zoom_camera(sand_Camera *camera, float factor);

// Moves the camera right and up the picture, by shares of its height.
void pan_camera(sand_Camera *camera, float right, float up);

// A strategy camera that starts with the same picture, and zooms out until it shows the whole battlefield. False if
// the camera does not look down on its target.
bool match_strategy_camera(const sand_Camera *camera, const sand_Battlefield *field, sand_StrategyCamera *strategy);

// Gives `camera` the strategy camera's picture, and keeps its projection.
void follow_strategy_camera(sand_Camera *camera, const sand_StrategyCamera *strategy);
