// A rectangle of the picture, and the triangles that lie behind it.
#pragma once

#include "assets/animation/deform.h"
#include "frame/lens.h"

// Covers the rounding of the tests that only cull.
#define PROBE_MARGIN 0.5f

// A smaller gap, in pixels, is a hit. This closes the cracks that rounding opens between abutting objects.
#define PROBE_HAIRLINE (1.0f / 64.0f)

typedef struct Probe {
    // From a point to its pixels rightwards and upwards of the rectangle's centre, times w; to w; and to its depth.
    Vec4 x, y, w, depth;
    Vec2 half_size; // In pixels.
    float near_plane, far_plane;
    Vec2 slopes; // The most that a metre's move changes how far a point is inside the sides, in x's and y's units.
} Probe;

// `center` is in pixels of the picture. The probe takes points relative to the eye.
Probe sand_probe(const Lens *lens, Vec2 center, Vec2 half_size);

// False only if the sphere is clear of the probe's sides.
static inline bool sand_probe_may_touch(const Probe *probe, Vec3 center, float radius) {
    const float w = vec4_apply(probe->w, center);
    return fabsf(vec4_apply(probe->x, center)) <=
               (probe->half_size.x + PROBE_MARGIN) * w + radius * probe->slopes.x &&
           fabsf(vec4_apply(probe->y, center)) <=
               (probe->half_size.y + PROBE_MARGIN) * w + radius * probe->slopes.y;
}

// True only if the sphere is wholly inside the probe.
static inline bool sand_probe_holds(const Probe *probe, Vec3 center, float radius) {
    const float w = vec4_apply(probe->w, center);
    return fabsf(vec4_apply(probe->x, center)) + radius * probe->slopes.x <= probe->half_size.x * w &&
           fabsf(vec4_apply(probe->y, center)) + radius * probe->slopes.y <= probe->half_size.y * w &&
           float_within(vec4_apply(probe->depth, center), probe->near_plane + radius, probe->far_plane - radius);
}

// One level of a mesh, as it was drawn.
typedef struct Figure {
    const Assets *assets;
    const Mesh *mesh;
    Range sections;
    Affine transform;
    bool mirrored;
    Deformer deformer;
} Figure;

// Where a surface comes closest to the probe's centre, in the picture.
typedef struct Contact {
    float gap;   // In pixels; 0 for a hit.
    float depth; // Settles equal gaps.
    Vec2 offset; // Pixels rightwards and upwards of the centre.
} Contact;

static inline bool sand_contact_beats(Contact contact, Contact other) {
    return contact.gap < other.gap || (contact.gap == other.gap && contact.depth < other.depth);
}

// The point must be in front of the eye.
static inline Contact sand_probe_point(const Probe *probe, Vec3 point) {
    const float w = vec4_apply(probe->w, point);
    const Vec2 offset = {vec4_apply(probe->x, point) / w, vec4_apply(probe->y, point) / w};
    return (Contact){hypotf(offset.x, offset.y), vec4_apply(probe->depth, point), offset};
}

// These two count only the faces that were drawn: those towards the eye, or all if they are two-sided.

// Replaces `best`, and returns true, if the figure has a contact that beats it. The probe's size plays no part.
bool sand_probe_approach(const Probe *probe, const Figure *figure, Contact *best);

// Whether any of the figure is inside the probe.
bool sand_probe_touches(const Probe *probe, const Figure *figure);
