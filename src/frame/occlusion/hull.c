#include "frame/occlusion/hull.h"

// Cutting a box at this share of its greatest depth bounds the range of depths that an interval spans.
#define NEAREST_SHARE (1.0f / 256.0f)

// Keeps the points sorted by x, and then y.
static void insert_point(Vec3 *points, uint32_t *count, Vec3 world, const Matrix *screen) {
    const Vec4 *rows = screen->rows;
    const Vec3 scaled = {vec4_apply(rows[0], world), vec4_apply(rows[1], world), vec4_apply(rows[2], world)};
    const Vec3 point = vec3_scale(scaled, 1.0f / vec4_apply(rows[3], world));
    uint32_t at = (*count)++;
    for (; at > 0 && (points[at - 1].x > point.x || (points[at - 1].x == point.x && points[at - 1].y > point.y));
         at--) {
        points[at] = points[at - 1];
    }
    points[at] = point;
}

static uint32_t project_box(Vec3 *points, const Vec3 corners[8], const Lens *lens, const Matrix *screen) {
    float depths[8];
    float start = lens->near_plane;
    for (int i = 0; i < 8; i++) {
        depths[i] = vec3_dot(lens->forward, corners[i]);
        start = lens->perspective ? float_max(start, NEAREST_SHARE * depths[i]) : start;
    }
    uint32_t count = 0;
    for (int i = 0; i < 8; i++) {
        if (depths[i] < start) {
            continue;
        }
        insert_point(points, &count, corners[i], screen);
        for (int bit = 1; bit < 8; bit *= 2) {
            if (depths[i ^ bit] < start) {
                const float share = (depths[i] - start) / (depths[i] - depths[i ^ bit]);
                insert_point(points, &count, vec3_mix(corners[i], corners[i ^ bit], share), screen);
            }
        }
    }
    return count;
}

// Positive when the point is on the inner side of an edge.
static float side_of(Vec3 from, Vec3 to, Vec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

// The first `kept` corners stay.
static void extend_chain(ScreenHull *hull, Vec3 point, uint32_t kept) {
    while (hull->count > kept && side_of(hull->corners[hull->count - 2], hull->corners[hull->count - 1],
                                         (Vec2){point.x, point.y}) <= 0.0f) {
        hull->count--;
    }
    hull->corners[hull->count++] = point;
}

// Andrew's monotone chain. It ends where it began, so every corner has a next one.
void sand_hull_of_box(ScreenHull *hull, const Vec3 corners[8], const Lens *lens, const Matrix *screen_from_world) {
    Vec3 points[MAX_HULL_POINTS];
    const uint32_t count = project_box(points, corners, lens, screen_from_world);
    hull->count = 0;
    hull->low = (Vec2){INFINITY, INFINITY};
    hull->high = (Vec2){-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        extend_chain(hull, points[i], 1);
        hull->low = (Vec2){float_min(hull->low.x, points[i].x), float_min(hull->low.y, points[i].y)};
        hull->high = (Vec2){float_max(hull->high.x, points[i].x), float_max(hull->high.y, points[i].y)};
    }
    const uint32_t first_half = hull->count;
    for (uint32_t i = 2; i <= count; i++) {
        extend_chain(hull, points[count - i], first_half);
    }
    hull->count -= hull->count > 0;
}

Chord sand_hull_chord(const ScreenHull *hull, float y) {
    Chord chord = {.left = INFINITY, .right = -INFINITY};
    for (uint32_t i = 0; i < hull->count; i++) {
        const Vec3 from = hull->corners[i];
        const Vec3 to = hull->corners[i + 1];
        if ((from.y <= y) == (to.y <= y)) {
            continue;
        }
        const double share = ((double)y - from.y) / ((double)to.y - from.y);
        const double x = from.x + share * ((double)to.x - from.x);
        const double depth = from.z + share * ((double)to.z - from.z);
        if (x < chord.left) {
            chord.left = x;
            chord.left_depth = depth;
        }
        if (x > chord.right) {
            chord.right = x;
            chord.right_depth = depth;
        }
    }
    return chord;
}

// Each edge can add one corner to a rectangle, and rounding a few more.
enum { MAX_PATCH_CORNERS = 16 };

// One step of Sutherland and Hodgman's algorithm. Returns the new count.
static uint32_t clip_patch(Vec2 *clipped, const Vec2 *patch, uint32_t count, Vec3 from, Vec3 to) {
    uint32_t kept = 0;
    Vec2 last = patch[count - 1];
    float before = side_of(from, to, last);
    for (uint32_t i = 0; i < count && kept + 2 <= MAX_PATCH_CORNERS; i++) {
        const float side = side_of(from, to, patch[i]);
        if ((side >= 0.0f) != (before >= 0.0f)) {
            const float share = before / (before - side);
            clipped[kept++] = (Vec2){float_mix(last.x, patch[i].x, share), float_mix(last.y, patch[i].y, share)};
        }
        if (side >= 0.0f) {
            clipped[kept++] = patch[i];
        }
        last = patch[i];
        before = side;
    }
    return kept;
}

float sand_hull_overlap(const ScreenHull *hull, Vec2 low, Vec2 high) {
    Vec2 patches[2][MAX_PATCH_CORNERS] = {{low, {high.x, low.y}, high, {low.x, high.y}}};
    uint32_t count = hull->count >= 3 ? 4 : 0;
    for (uint32_t i = 0; i < hull->count && count > 0; i++) {
        count = clip_patch(patches[(i + 1) % 2], patches[i % 2], count, hull->corners[i], hull->corners[i + 1]);
    }
    const Vec2 *patch = patches[hull->count % 2];
    float doubled = 0.0f;
    for (uint32_t i = 2; i < count; i++) {
        doubled += side_of((Vec3){patch[0].x, patch[0].y, 0}, (Vec3){patch[i - 1].x, patch[i - 1].y, 0}, patch[i]);
    }
    return 0.5f * doubled;
}
