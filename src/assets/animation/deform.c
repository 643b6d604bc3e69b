#include "assets/animation/deform.h"

typedef const Deformer *Scene;
#define TABLE(scene, name) ((scene)->name)

#include "shading/skin.h"

FN Deformed deform_three(const Deformer *deformer, word4 corners) {
    whole vertices = wide_whole(corners.x);
    vertices[1] = corners.y;
    vertices[2] = corners.z;
    return deform(deformer, wide_words(deformer->palette), vertices);
}

FN void store_three(Vec3 vectors[3], real3 lanes) {
    for (int i = 0; i < 3; i++) {
        vectors[i] = (Vec3){lanes.x[i], lanes.y[i], lanes.z[i]};
    }
}

void sand_deform_triangle(const Deformer *deformer, word4 corners, Vec3 positions[3]) {
    store_three(positions, deform_three(deformer, corners).position);
}

PosedCorners sand_deform_corners(const Deformer *deformer, word4 corners) {
    const Deformed deformed = deform_three(deformer, corners);
    PosedCorners posed;
    store_three(posed.positions, deformed.position);
    store_three(posed.normals, normalize3(deformed.normal));
    store_three(posed.tangents, normalize3(deformed.tangent));
    return posed;
}
