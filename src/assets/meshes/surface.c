#include "assets/meshes/surface.h"

#include "base/error.h"

#include <meshoptimizer.h>

enum { LEAF_FACES = 4, MAX_DEPTH = 32, SAMPLE_COUNT = 512 };

typedef struct Node {
    uint32_t box;
    Range faces;
} Node;

// Nodes yet to be visited.
typedef struct Walk {
    Node nodes[MAX_DEPTH];
    uint32_t count;
} Walk;

static void start_walk(Walk *walk, const Surface *surface) {
    walk->nodes[0] = (Node){0, {0, (uint32_t)surface->faces.count}};
    walk->count = 1;
}

static bool is_leaf(Node node) {
    return node.faces.count <= LEAF_FACES;
}

// Splits where meshopt_spatialClusterPoints() does, which makes the boxes tight. The tree needs no links, as a
// subtree with n leaves has 2n - 1 nodes.
static void split(Node node, Node *left, Node *right) {
    const uint32_t leaves = divide_up(node.faces.count / 2, LEAF_FACES);
    const uint32_t count = leaves * LEAF_FACES;
    *left = (Node){node.box + 1, {node.faces.first, count}};
    *right = (Node){node.box + 2 * leaves, {node.faces.first + count, node.faces.count - count}};
}

// NOLINTNEXTLINE(misc-no-recursion): the tree is balanced.
static sand_Box fit_boxes(Surface *surface, Node node) {
    sand_Box box = box_empty();
    if (is_leaf(node)) {
        for (uint32_t i = 0; i < node.faces.count; i++) {
            box = box_union(box, box_of_triangle(surface->faces.items[node.faces.first + i].corners));
        }
    } else {
        Node left, right;
        split(node, &left, &right);
        box = box_union(fit_boxes(surface, left), fit_boxes(surface, right));
    }
    surface->boxes.items[node.box] = box;
    return box;
}

sand_Status sand_surface_build(Surface *surface, Memory *memory, const Draft *draft) {
    const uint32_t count = draft_triangle_count(draft);
    surface->draft = draft;
    TRY(ARRAY_RESIZE(memory, &surface->faces, count));
    TRY(ARRAY_RESIZE(memory, &surface->boxes, 2 * divide_up(count, LEAF_FACES) - 1));

    ARRAY(Vec3) centers = {0};
    ARRAY(uint32_t) order = {0};
    const bool allocated = !ARRAY_RESIZE(memory, &centers, count) && !ARRAY_RESIZE(memory, &order, count);
    if (allocated) {
        for (uint32_t i = 0; i < count; i++) {
            centers.items[i] = box_center(box_of_triangle(draft_corners(draft, i).at));
        }
        meshopt_spatialClusterPoints(order.items, &centers.items->x, count, sizeof(Vec3), LEAF_FACES);
        for (uint32_t i = 0; i < count; i++) {
            const Corners corners = draft_corners(draft, order.items[i]);
            const Vec3 *at = corners.at;
            surface->faces.items[i] =
                (Face){{at[0], at[1], at[2]}, face_normal(at[0], at[1], at[2]), order.items[i]};
        }
        fit_boxes(surface, (Node){0, {0, count}});
    }
    ARRAY_FREE(memory, &centers);
    ARRAY_FREE(memory, &order);
    return allocated ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY;
}

void sand_surface_free(Surface *surface, Memory *memory) {
    ARRAY_FREE(memory, &surface->faces);
    ARRAY_FREE(memory, &surface->boxes);
}

// The weights of the face's corners at its nearest point to `point`.
static Vec3 nearest_weights(const Face *face, Vec3 point) {
    float areas[3];
    float best[3] = {1.0f, 0.0f, 0.0f};
    float best_distance = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        const int start = (i + 1) % 3;
        const int end = (i + 2) % 3;
        const Vec3 edge = vec3_sub(face->corners[end], face->corners[start]);
        const Vec3 offset = vec3_sub(point, face->corners[start]);
        areas[i] = vec3_dot(vec3_cross(edge, offset), face->normal);
        if (areas[i] <= 0.0f) { // Beyond this edge, so the nearest point may be on it.
            const float along = float_clamp(vec3_dot(offset, edge) / vec3_dot(edge, edge), 0.0f, 1.0f);
            const float distance = vec3_distance_squared(offset, vec3_scale(edge, along));
            if (distance < best_distance) {
                best_distance = distance;
                best[i] = 0.0f;
                best[start] = 1.0f - along;
                best[end] = along;
            }
        }
    }
    if (best_distance < FLT_MAX) {
        return (Vec3){best[0], best[1], best[2]};
    }
    const float area = areas[0] + areas[1] + areas[2];
    return (Vec3){areas[0] / area, areas[1] / area, areas[2] / area};
}

static void consider_face(const Surface *surface, const Search *search, const Face *face, Spot *best, float *cost) {
    const float turn = (1.0f - vec3_dot(face->normal, search->facing)) * search->facing_cost * search->facing_cost;
    const float height = vec3_dot(face->normal, vec3_sub(search->point, face->corners[0]));
    if (turn + height * height >= *cost ||
        (search->labels && search->labels[surface->draft->indices.items[face->triangle * 3]] != search->label)) {
        return;
    }
    const Vec3 weights = nearest_weights(face, search->point);
    const Vec3 position = vec3_blend(face->corners, weights);
    const float face_cost = turn + vec3_distance_squared(position, search->point);
    if (face_cost < *cost) {
        *cost = face_cost;
        *best = (Spot){face->triangle, weights, position};
    }
}

static float node_distance_squared(const Surface *surface, Node node, Vec3 point) {
    return vec3_distance_squared(point, box_nearest(surface->boxes.items[node.box], point));
}

Spot sand_surface_nearest(const Surface *surface, const Search *search) {
    Spot best = {.triangle = NONE};
    float cost = search->reach * search->reach;
    Walk walk;
    start_walk(&walk, surface);
    while (walk.count > 0) {
        const Node node = walk.nodes[--walk.count];
        if (node_distance_squared(surface, node, search->point) >= cost) {
            continue;
        }
        if (is_leaf(node)) {
            for (uint32_t i = 0; i < node.faces.count; i++) {
                consider_face(surface, search, &surface->faces.items[node.faces.first + i], &best, &cost);
            }
            continue;
        }
        Node left, right;
        split(node, &left, &right);
        const bool left_first = node_distance_squared(surface, left, search->point) <
                                node_distance_squared(surface, right, search->point);
        walk.nodes[walk.count++] = left_first ? right : left;
        walk.nodes[walk.count++] = left_first ? left : right;
    }
    return best;
}

double sand_surface_area(const Surface *surface) {
    double area = 0.0;
    for (size_t i = 0; i < surface->faces.count; i++) {
        area += face_area(&surface->faces.items[i]);
    }
    return area;
}

// The mean fourth power of the distance to `to`, from points that are spread evenly over `from`.
static double one_way_deviation(const Surface *from, const Surface *to) {
    const double total = sand_surface_area(from);
    double area = 0.0;
    double sum = 0.0;
    uint32_t taken = 0;
    for (size_t i = 0; i < from->faces.count; i++) {
        const Face *face = &from->faces.items[i];
        area += face_area(face);
        for (; taken < SAMPLE_COUNT && (taken + 0.5) * total < area * SAMPLE_COUNT; taken++) {
            const Search search = {.point = vec3_blend(face->corners, spread_weights(taken)), .reach = INFINITY};
            const double squared = vec3_distance_squared(sand_surface_nearest(to, &search).position, search.point);
            sum += squared * squared;
        }
    }
    return sum / SAMPLE_COUNT;
}

float sand_surface_deviation(const Surface *a, const Surface *b) {
    return (float)sqrt(sqrt(fmax(one_way_deviation(a, b), one_way_deviation(b, a))));
}
