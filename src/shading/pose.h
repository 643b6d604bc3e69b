// An instance's transform. It needs no Scene, so that a vertex shader can use it.
#ifndef SANDTABLE_SHADING_POSE_H
#define SANDTABLE_SHADING_POSE_H

#include <sandtable/lanes.h>

STRUCT(Pose) {
    real3 row_x, row_y, row_z, translation;
};

FN Pose make_pose(real4 row_x, real4 row_y, real4 row_z) {
    Pose pose;
    pose.row_x = xyz(row_x);
    pose.row_y = xyz(row_y);
    pose.row_z = xyz(row_z);
    pose.translation = make3(row_x.w, row_y.w, row_z.w);
    return pose;
}

FN real3 pose_vector(Pose pose, real3 v) {
    return make3(dot3(pose.row_x, v), dot3(pose.row_y, v), dot3(pose.row_z, v));
}

FN real3 pose_point(Pose pose, real3 point) {
    return add3(pose_vector(pose, point), pose.translation);
}

// The transform for normals: the inverse transpose, times the determinant.
FN Pose pose_cofactors(Pose pose) {
    Pose cofactors = pose;
    cofactors.row_x = cross3(pose.row_y, pose.row_z);
    cofactors.row_y = cross3(pose.row_z, pose.row_x);
    cofactors.row_z = cross3(pose.row_x, pose.row_y);
    return cofactors;
}

#endif
