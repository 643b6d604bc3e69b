// Where the ground in view lies, from the meshlets of whatever the frame draws as ground. It bounds what is
// projected onto it from above. Places are relative to the eye.
#pragma once

#include "frame/light/cascades.h"

enum { RELIEF_CELLS = 64 };

// Zeroed is empty.
typedef struct Relief {
    ARRAY(sand_Box) boxes;
    sand_Box whole;          // Round all of them, if there are any.
    ARRAY(Interval) heights; // A grid over that, once it is mapped.
} Relief;

// The packet has its batches.
sand_Status sand_relief_gather(Relief *relief, const Assets *assets, const Lens *lens, const FramePacket *packet);
sand_Status sand_relief_map(Relief *relief, Memory *memory);

// Holds the heights of all ground in view within a rectangle. It has been mapped.
Interval sand_relief_heights(const Relief *relief, Vec2 low, Vec2 high);

static inline bool sand_lens_sees_box(const Lens *lens, Vec3 center, Vec3 half_size) {
    for (int i = 0; i < 4; i++) {
        if (vec4_apply(lens->sides[i], center) < -vec3_dot(vec3_abs(vec4_xyz(lens->sides[i])), half_size)) {
            return false;
        }
    }
    return true;
}

static inline void sand_relief_free(Relief *relief, Memory *memory) {
    ARRAY_FREE(memory, &relief->boxes);
    ARRAY_FREE(memory, &relief->heights);
}
