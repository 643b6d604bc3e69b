// Depth pictures of a posed mesh, and from a few of them how much it shades itself. A flat card cannot do that, so
// a crown of leaves would brighten as it became an impostor.
#pragma once

#include "assets/impostors/paint.h"
#include "assets/levels/views.h"

enum { SUNS = 4 };

// What lies behind a pixel of a view.
typedef struct Sample {
    Fragment front; // Its triangle is NONE where there is nothing.
    float back;     // The least depth of any face.
    bool reversed;  // The front is a two-sided triangle's back.
} Sample;

typedef struct Exposure {
    View view;
    Sample samples[VIEW_PIXELS];
} Exposure;

typedef struct Sitter {
    const Assets *assets;
    ARRAY(PosedTriangle) triangles;
    Vec3 center; // These two need only be about right.
    float radius;
    Exposure suns[SUNS];
} Sitter;

// The mesh fills all of the view but a border of `margin` pixels. `to_eye` must not be upright.
void sand_expose(Exposure *exposure, const Sitter *sitter, Vec3 to_eye, float margin);

// Fills in `suns`.
void sand_sitter_light(Sitter *sitter);

// The share of its light that a point keeps under the rest of the mesh, on a usual day.
float sand_sitter_brightness(const Sitter *sitter, Vec3 position, Vec3 normal);
