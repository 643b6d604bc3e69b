#include "assets/deform.h"

typedef const Deformer *Scene;
#define TABLE(scene, name) ((scene)->name)

#include "shading/skin.h"

void sand_deform_triangle(const Deformer *deformer, word4 corners, Vec3 positions[3]) {
    whole vertices = wide_whole(corners.x);
    vertices[1] = corners.y;
    vertices[2] = corners.z;
    const real3 position = deform(deformer, wide_words(deformer->palette), vertices).position;
    for (int i = 0; i < 3; i++) {
        positions[i] = (Vec3){position.x[i], position.y[i], position.z[i]};
    }
}
