// The questions of sandtable/picking.h, put to a view that has been drawn. Results are written only on success.
#pragma once

#include "frame/view.h"

#include <sandtable/picking.h>

sand_Status sand_view_pick(const View *view, const World *world, const sand_PickDesc *desc, sand_Pick *pick);

// Leaves the ids in `selected`, as its keys.
sand_Status sand_view_select(const View *view, const World *world, const sand_SelectionDesc *desc,
                             Sorter *selected);

sand_Status sand_view_project(const View *view, Vec3 position, sand_ScreenPoint *point);
sand_Status sand_view_ray(const View *view, Vec2 pixel, sand_Ray *ray);
