// Growing a box inside a shell. It starts behind one of a few triangles, and its faces advance in turns until they
// meet the surface.
#include "assets/meshes/core.h"

#include "assets/meshes/geometry.h"

// The share of the shell's size that is kept clear, against rounding here and in frames.
#define CLEARANCE 1e-3f

enum { SEEDS = 8 };

typedef struct Stretch {
    float low, high;
} Stretch;

static float along(Vec3 point, int axis) {
    const float values[3] = {point.x, point.y, point.z};
    return values[axis];
}

static Stretch box_stretch(sand_Box box, int axis) {
    return (Stretch){along(box.min, axis), along(box.max, axis)};
}

static void set_stretch(sand_Box *box, int axis, Stretch stretch) {
    *box_face(box, axis) = stretch.low;
    *box_face(box, axis + 3) = stretch.high;
}

static sand_Box inflate(sand_Box box, Vec3 margin) {
    return (sand_Box){vec3_sub(box.min, margin), vec3_add(box.max, margin)};
}

// Each of four planes can add one corner to a triangle, and rounding a few more.
typedef struct Piece {
    Vec3 corners[12];
    int count;
} Piece;

// Keeps what lies on the side of `limit` that `sign` points to.
static void cut(Piece *piece, int axis, float limit, float sign) {
    const Piece whole = *piece;
    piece->count = 0;
    for (int i = 0; i < whole.count && piece->count + 2 <= 12; i++) {
        const Vec3 from = whole.corners[i];
        const Vec3 to = whole.corners[(i + 1) % whole.count];
        const float start = sign * (along(from, axis) - limit);
        const float end = sign * (along(to, axis) - limit);
        if (start >= 0.0f) {
            piece->corners[piece->count++] = from;
        }
        if ((start >= 0.0f) != (end >= 0.0f)) {
            piece->corners[piece->count++] = vec3_mix(from, to, start / (start - end));
        }
    }
}

static bool boxes_meet(sand_Box a, sand_Box b) {
    return vec3_largest(vec3_max(vec3_sub(a.min, b.max), vec3_sub(b.min, a.max))) <= 0.0f;
}

// How far the box could reach both ways along an axis. If the surface passes through it, that is less than it does.
static Stretch free_stretch(const Shell *shell, sand_Box box, int axis) {
    const float middle = along(box_center(box), axis);
    Stretch clear = box_stretch(shell->room, axis);
    set_stretch(&box, axis, clear);
    for (uint32_t i = 0; i < shell->count; i++) {
        const Vec3 *at = shell->triangles[i].at;
        if (!boxes_meet(box_of_triangle(at), box)) {
            continue;
        }
        Piece piece = {{at[0], at[1], at[2]}, 3};
        for (int other = (axis + 1) % 3; other != axis; other = (other + 1) % 3) {
            cut(&piece, other, along(box.min, other), 1.0f);
            cut(&piece, other, along(box.max, other), -1.0f);
        }
        sand_Box bounds = box_empty();
        for (int k = 0; k < piece.count; k++) {
            bounds = box_include(bounds, piece.corners[k]);
        }
        const Stretch taken = box_stretch(bounds, axis);
        if (piece.count > 0 && taken.low + taken.high > 2.0f * middle) {
            clear.high = float_min(clear.high, taken.low);
        } else if (piece.count > 0) {
            clear.low = float_max(clear.low, taken.high);
        }
    }
    return clear;
}

// Counts the surface's crossings of a ray straight up. One that grazes an edge
// proves nothing.
static bool is_inside(const Shell *shell, Vec3 point) {
    int winding = 0;
    for (uint32_t i = 0; i < shell->count; i++) {
        const Vec3 *at = shell->triangles[i].at;
        if (!boxes_meet(box_of_triangle(at), (sand_Box){point, {point.x, FLT_MAX, point.z}})) {
            continue;
        }
        double weights[3];
        for (int k = 0; k < 3; k++) {
            const Vec3 a = at[(k + 1) % 3];
            const Vec3 b = at[(k + 2) % 3];
            weights[k] = ((double)a.z - point.z) * ((double)b.x - point.x) -
                         ((double)a.x - point.x) * ((double)b.z - point.z);
        }
        const double least = fmin(weights[0], fmin(weights[1], weights[2]));
        const double most = fmax(weights[0], fmax(weights[1], weights[2]));
        if (fmin(fabs(least), fabs(most)) <= 1e-9 * (most - least)) {
            return false;
        }
        const double height = weights[0] * at[0].y + weights[1] * at[1].y + weights[2] * at[2].y;
        if (least * most > 0.0 && height / (weights[0] + weights[1] + weights[2]) > point.y) {
            winding += least > 0.0 ? 1 : -1;
        }
    }
    return winding > 0;
}

typedef struct Seed {
    sand_Box box;
    double promise; // The product of the clear lengths through it.
} Seed;

// Starts just behind a triangle, and moves to the middle of the room there, first along the normal.
static Seed plant(const Shell *shell, const Vec3 corners[3], Vec3 margin) {
    const Vec3 normal = face_normal(corners[0], corners[1], corners[2]);
    const Vec3 inwards = vec3_mul(vec3_direction(vec3_mul(normal, margin)), vec3_scale(margin, -4.0f));
    const Vec3 start = vec3_add(vec3_blend(corners, spread_weights(0)), inwards);
    int first = 0;
    while (first < 2 && along(vec3_abs(normal), first) < vec3_largest(vec3_abs(normal))) {
        first++;
    }
    Seed seed = {inflate((sand_Box){start, start}, margin), 1.0};
    for (int turn = 0; turn < 3 && seed.promise > 0.0; turn++) {
        const int axis = (first + turn) % 3;
        const Stretch clear = free_stretch(shell, seed.box, axis);
        // A little off the middle, and differently on each axis, since edges tend to pass through it.
        const float middle = float_mix(clear.low, clear.high, 0.4871f + 0.0107f * (float)(axis * axis));
        set_stretch(&seed.box, axis, (Stretch){middle - along(margin, axis), middle + along(margin, axis)});
        seed.promise *= float_max(clear.high - clear.low, 0.0f);
    }
    return seed;
}

static double triangle_area(const Corners *triangle) {
    const Vec3 normal = area_normal(triangle->at);
    return sqrt((double)normal.x * normal.x + (double)normal.y * normal.y + (double)normal.z * normal.z);
}

// Of a few that are spread evenly over the surface.
static Seed best_seed(const Shell *shell, Vec3 margin) {
    double area = 0.0;
    for (uint32_t i = 0; i < shell->count; i++) {
        area += triangle_area(&shell->triangles[i]);
    }
    Seed best = {0};
    double owed = 0.5;
    for (uint32_t i = 0; i < shell->count; i++) {
        owed += triangle_area(&shell->triangles[i]) / area * SEEDS;
        if (owed >= 1.0) {
            owed -= floor(owed);
            const Seed seed = plant(shell, shell->triangles[i].at, margin);
            best = seed.promise > best.promise && is_inside(shell, box_center(seed.box)) ? seed : best;
        }
    }
    return best;
}

sand_Box sand_shell_box(const Shell *shell) {
    const Vec3 magnitude = vec3_max(vec3_abs(shell->room.min), vec3_abs(shell->room.max));
    const Vec3 margin =
        vec3_add_scaled(vec3_scale(box_half_size(shell->room), 2.0f * CLEARANCE), magnitude, 8.0f * FLT_EPSILON);
    const Seed seed = best_seed(shell, margin);
    if (!(seed.promise > 0.0)) {
        return (sand_Box){0};
    }
    // Each turn takes a share of the way, so that under a roof or a dome no axis leaves the others without room.
    sand_Box box = seed.box;
    for (int turn = 0; turn < 9; turn++) {
        static const float shares[3] = {0.35f, 0.5f, 1.0f};
        const int axis = turn % 3;
        const Stretch clear = free_stretch(shell, box, axis);
        const Stretch had = box_stretch(box, axis);
        const float gap = 0.5f * along(margin, axis);
        set_stretch(&box, axis,
                    (Stretch){float_min(float_mix(had.low, clear.low + gap, shares[turn / 3]), had.low),
                              float_max(float_mix(had.high, clear.high - gap, shares[turn / 3]), had.high)});
    }
    // This is the proof: the box holds a point that is inside, and the surface does not enter it.
    box = inflate(box, vec3_scale(margin, -0.5f));
    const Stretch clear = free_stretch(shell, box, 1);
    return clear.low < box.min.y && clear.high > box.max.y ? box : (sand_Box){0};
}
