#include "demo/art/foliage.h"

#include "support/noise.h"

enum { LEAVES_PER_METRE = 20, BLADE_COUNT = 12 };

// Leaves take the normal of the crown beneath them, so that it is lit as one soft mass.
void add_leaves(Faces *faces, const Solid *solid, uint32_t level) {
    const Vec3 half = scale(solid->shape->size, 0.5f);
    const uint32_t count = (uint32_t)(LEAVES_PER_METRE * solid->shape->size.x) >> level;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t seed = hash(solid->seed, i);
        const float y = mix(0.98f, -0.35f, ((float)i + 0.5f) / (float)count);
        const Vec3 out = turn_y((Vec3){0, y, sqrtf(1 - y * y)}, 2.4f * (float)i); // The golden angle.
        const float size = random_between(seed, 0, 0.15f, 0.22f) * sqrtf((float)(2 + level) * half.x);
        const Vec3 across = scale(normalize(cross((Vec3){random_between(seed, 1, -0.7f, 0.7f), 1, 0}, out)), size);
        const Vec3 along = add(scale(cross(across, out), 1.3f), scale(out, 0.6f * size));
        const Vec3 middle = multiply(scale(out, 1.04f), half);
        const Vec3 points[4] = {subtract(middle, along), subtract(middle, across), add(middle, along),
                                add(middle, across)};
        Face face = {.light = random_between(seed, 2, 0.9f, 1.35f)};
        for (int corner = 0; corner < 4; corner++) {
            face.corners[corner] = (Corner){points[corner], out, (y + 1) / 2 + (corner == 0 ? -0.15f : 0.05f)};
        }
        add_face(faces, solid, face);
    }
}

// Both sides of a blade are lit as the ground is, so that it does not speckle the field.
void add_blades(Faces *faces, const Solid *solid, uint32_t level) {
    const Vec3 size = solid->shape->size;
    const Vec3 up = {0, 1, 0};
    for (uint32_t i = 0; i < BLADE_COUNT && level < 2; i += level + 1) {
        const float reach = sqrtf(((float)i + 0.5f) / BLADE_COUNT) * size.x / 2;
        const Vec3 out = turn_y((Vec3){0, 0, 1}, 2.4f * (float)i);
        const Vec3 root = add(scale(out, 0.45f * reach), scale(up, -size.y / 2));
        const Vec3 across = scale(cross(up, out), 0.15f * size.y);
        const Corner tip = {add(scale(out, reach), scale(up, size.y * random_between(solid->seed, i, 0.1f, 0.5f))),
                            up, 1};
        const Corner left = {subtract(root, across), up, 0};
        const Corner right = {add(root, across), up, 0};
        add_face(faces, solid, (Face){{left, right, tip, tip}, 1});
        add_face(faces, solid, (Face){{right, left, tip, tip}, 1});
    }
}
