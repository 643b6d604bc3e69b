// Showing units that something covers. They are rasterised first and their ids are kept, so each pixel knows its
// nearest unit as well as its nearest surface.
#ifndef SANDTABLE_SHADING_SILHOUETTE_H
#define SANDTABLE_SHADING_SILHOUETTE_H

#include "shading/compression.h"
#include "shading/instance.h"
#include "shading/looks.h"

// Tints the radiance where `unit` is behind `cover`. Lanes that are not `covered` must still have valid ids.
FN real4 add_silhouette(Scene scene, real4 color, Fragment cover, whole unit, mask covered) {
    Point point = find_point(scene, FRAME(scene).rays, cover, 0);
    LOCATE(Instance, instance, TABLE(scene, instances), unit);
    whole4 look = wholes(instance, look);
    Pose pose = make_pose(reals(instance, row_x), reals(instance, row_y), reals(instance, row_z));

    // The ground that its feet sink into, or a bush that it brushes, does not hide a unit.
    real3 gap = sub3(pose.translation, point.hit.position);
    real radius = instance_size(look);
    mask apart = dot3(gap, gap) > 2.0f * radius * radius * dot3(pose.row_y, pose.row_y);
    mask hidden = both(covered, either(apart, has_flag(point.look.y, INSTANCE_BUILDING)));

    real4 team = instance_team(look);
    float exposure = FRAME(scene).tone.x;
    real3 mark = compress_radiance(xyz(team), 1.0f);
    real3 marked = mix3(compress_radiance(xyz(color), exposure), mark, FRAME(scene).style.z);
    marked = choose3(hidden, expand_radiance(marked, exposure), xyz(color));
    return make4(marked.x, marked.y, marked.z, color.w);
}

#endif
