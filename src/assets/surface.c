#include "assets/surface.h"

#include "base/error.h"

#include <meshoptimizer.h>

enum { LEAF_FACES = 4, MAX_DEPTH = 32, VIEW_COUNT = 48 };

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
        *best = (Spot){face->triangle, weights, position, face->normal};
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

typedef struct Ray {
    Vec3 origin, direction, inverse;
} Ray;

static bool ray_meets_box(const Ray *ray, sand_Box box) {
    const Vec3 low = vec3_mul(vec3_sub(box.min, ray->origin), ray->inverse);
    const Vec3 high = vec3_mul(vec3_sub(box.max, ray->origin), ray->inverse);
    const float entry = vec3_largest(vec3_min(low, high));
    const float exit = -vec3_largest(vec3_scale(vec3_max(low, high), -1.0f));
    return float_max(entry, 0.0f) <= exit;
}

// The ray runs towards the viewer, so it passes through a face that the viewer sees from its back to its front.
static bool face_blocks(const Surface *surface, const Face *face, const Ray *ray) {
    const float approach = vec3_dot(face->normal, ray->direction);
    const float depth = vec3_dot(face->normal, vec3_sub(face->corners[0], ray->origin));
    if (approach <= 0.0f || depth <= 0.0f) {
        return false;
    }
    const Vec3 point = vec3_add_scaled(ray->origin, ray->direction, depth / approach);
    for (int i = 0; i < 3; i++) {
        const Vec3 edge = vec3_sub(face->corners[(i + 1) % 3], face->corners[i]);
        if (!(vec3_dot(vec3_cross(edge, vec3_sub(point, face->corners[i])), face->normal) >= 0.0f)) {
            return false;
        }
    }
    return section_coverage(draft_corner(surface->draft, face->triangle, 0)->section) == COVERAGE_OPAQUE;
}

static bool blocks(const Surface *surface, Vec3 origin, Vec3 direction) {
    const Ray ray = {origin, direction, {1.0f / direction.x, 1.0f / direction.y, 1.0f / direction.z}};
    Walk walk;
    start_walk(&walk, surface);
    while (walk.count > 0) {
        const Node node = walk.nodes[--walk.count];
        if (!ray_meets_box(&ray, surface->boxes.items[node.box])) {
            continue;
        }
        if (!is_leaf(node)) {
            split(node, &walk.nodes[walk.count], &walk.nodes[walk.count + 1]);
            walk.count += 2;
            continue;
        }
        for (uint32_t i = 0; i < node.faces.count; i++) {
            if (face_blocks(surface, &surface->faces.items[node.faces.first + i], &ray)) {
                return true;
            }
        }
    }
    return false;
}

// Evenly spread over the sphere, along a spiral that turns by the golden angle.
static Vec3 view_direction(uint32_t index) {
    const float height = 1.0f - (2.0f * (float)index + 1.0f) / VIEW_COUNT;
    const float radius = sqrtf(1.0f - height * height);
    const float angle = 2.3999632f * (float)(index + 1);
    return (Vec3){radius * cosf(angle), height, radius * sinf(angle)};
}

bool sand_surface_exposes(const Surface *surface, Spot spot) {
    const Vec3 normal = spot.normal;
    // Clear of its own face, whatever the rounding.
    const sand_Box bounds = surface_bounds(surface);
    const float magnitude = vec3_largest(vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max)));
    const Vec3 origin = vec3_add_scaled(spot.position, normal, 1e-5f * magnitude);
    if (!blocks(surface, origin, normal)) {
        return true;
    }
    for (uint32_t i = 0; i < VIEW_COUNT; i++) {
        const Vec3 direction = view_direction(i);
        if (vec3_dot(direction, normal) > 0.1f && !blocks(surface, origin, direction)) {
            return true;
        }
    }
    return false;
}

uint32_t sand_surface_sample(const Surface *surface, Spot *spots, uint32_t count) {
    double total = 0.0;
    for (size_t i = 0; i < surface->faces.count; i++) {
        total += face_area(&surface->faces.items[i]);
    }
    uint32_t taken = 0;
    uint32_t kept = 0;
    double area = 0.0;
    for (size_t i = 0; i < surface->faces.count; i++) {
        area += face_area(&surface->faces.items[i]);
        for (; taken < count && (taken + 0.5) * total < area * count; taken++) {
            spots[kept] = face_spot(&surface->faces.items[i], taken);
            kept += sand_surface_exposes(surface, spots[kept]);
        }
    }
    return kept;
}

// Exact when the three are equal, as a palette's UVs are.
static float blend(float a, float b, float c, Vec3 weights) {
    return a + (b - a) * weights.y + (c - a) * weights.z;
}

DraftVertex sand_spot_paint(const Draft *draft, Spot spot) {
    const DraftVertex *a = draft_corner(draft, spot.triangle, 0);
    const DraftVertex *b = draft_corner(draft, spot.triangle, 1);
    const DraftVertex *c = draft_corner(draft, spot.triangle, 2);
    DraftVertex vertex = *a;
    for (int set = 0; set < 2; set++) {
        vertex.uvs[set] = (Vec2){blend(a->uvs[set].x, b->uvs[set].x, c->uvs[set].x, spot.weights),
                                 blend(a->uvs[set].y, b->uvs[set].y, c->uvs[set].y, spot.weights)};
    }
    vertex.color = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const float channel = blend((float)(a->color >> shift & 255), (float)(b->color >> shift & 255),
                                    (float)(c->color >> shift & 255), spot.weights);
        vertex.color |= (uint32_t)(channel + 0.5f) << shift;
    }
    return vertex;
}
