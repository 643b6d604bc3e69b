// A triangle that spans charts takes the one that best stands for the original beneath it, and each of its corners
// from elsewhere takes the nearest point of that chart. So no triangle sweeps across an atlas.
#include "assets/levels/repaint.h"

#include "assets/meshes/geometry.h"
#include "assets/meshes/tangents.h"
#include "base/error.h"
#include "base/jobs.h"

enum { MAX_PROBES = 9, PROBE_BUDGET = 1 << 15, TASK_TRIANGLES = 64 };

// Keeps the time linear at the tip of a cone with thousands of facets.
enum { MAX_TWINS = 16 };

// The cosine of the furthest that a triangle can turn from a vertex's own triangles and still use its normal.
#define MAX_TURN 0.7f

// What a probe in another chart counts for, as a squared difference in colour.
#define OTHER_CHART_COST 0.01f

typedef struct Patch {
    uint32_t vertices[3]; // The original's.
    Vec3 corners[3];
    Vec3 normal;
} Patch;

typedef struct Painter {
    const Original *original;
    const Shape *shape;
    uint32_t probe_count;
    DraftVertex *corners; // One for each of the shape's indices.
} Painter;

typedef struct Probe {
    Spot spot;
    uint32_t chart;
    Color color;
} Probe;

static uint32_t chart_of(const Original *original, Spot spot) {
    return original->charts.items[original->draft->indices.items[spot.triangle * 3]];
}

// Looks from a little way out, to find the outermost layer. It keeps to the section of most of the corners, so
// that a decal or a window cannot make a hole in its wall.
static Probe probe(const Painter *painter, const Patch *patch, uint32_t index) {
    const Original *original = painter->original;
    const uint32_t *sections = original->sections.items;
    const uint32_t *vertices = patch->vertices;
    const Vec3 point = vec3_blend(patch->corners, spread_weights(index));
    const Search search = {.point = vec3_add_scaled(point, patch->normal, painter->shape->error),
                           .facing = patch->normal,
                           .facing_cost = 2.0f * painter->shape->error,
                           .labels = sections,
                           .label = sections[vertices[sections[vertices[1]] == sections[vertices[2]]]],
                           .reach = INFINITY};
    const Spot spot = sand_surface_nearest(&original->surface, &search);
    const Facet facet = sand_facet_of(original->assets, original->draft, spot.triangle);
    return (Probe){spot, chart_of(original, spot), sand_facet_color(&facet, spot.weights)};
}

// The probe that is most like all the others.
static Spot find_typical_spot(const Painter *painter, const Patch *patch) {
    Probe probes[MAX_PROBES];
    for (uint32_t i = 0; i < painter->probe_count; i++) {
        probes[i] = probe(painter, patch, i);
    }
    Spot best = {0};
    float best_cost = FLT_MAX;
    for (uint32_t i = 0; i < painter->probe_count; i++) {
        float cost = 0.0f;
        for (uint32_t j = 0; j < painter->probe_count; j++) {
            cost += color_difference(probes[i].color, probes[j].color);
            cost += probes[i].chart == probes[j].chart ? 0.0f : OTHER_CHART_COST;
        }
        if (cost < best_cost) {
            best_cost = cost;
            best = probes[i].spot;
        }
    }
    return best;
}

// Exact when the three are equal, as a palette's UVs are.
static float blend(float a, float b, float c, Vec3 weights) {
    return a + (b - a) * weights.y + (c - a) * weights.z;
}

// A vertex with the material, UVs and colour of a spot.
static DraftVertex paint_at(const Draft *draft, Spot spot) {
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

static DraftVertex paint_from_chart(const Painter *painter, const Patch *patch, uint32_t corner, Spot typical) {
    const Original *original = painter->original;
    const Search search = {.point = patch->corners[corner],
                           .labels = original->charts.items,
                           .label = chart_of(original, typical),
                           .reach = vec3_length(vec3_sub(typical.position, patch->corners[corner]))};
    const Spot spot = sand_surface_nearest(&original->surface, &search);
    return paint_at(original->draft, spot.triangle != NONE ? spot : typical);
}

// The twin whose own triangles face most like `normal`.
static uint32_t choose_twin(const Original *original, uint32_t vertex, Vec3 normal) {
    const Vec3 *facings = original->facings.items;
    uint32_t twin = original->twins.items[vertex].first;
    for (int tried = 0; twin != NONE && tried < MAX_TWINS; tried++) {
        if (vec3_dot(facings[twin], normal) > vec3_dot(facings[vertex], normal)) {
            vertex = twin;
        }
        twin = original->twins.items[twin].next;
    }
    return vertex;
}

static void paint_patch(const Painter *painter, const Patch *patch, DraftVertex *corners) {
    const Original *original = painter->original;
    const uint32_t *charts = original->charts.items;
    const uint32_t *vertices = patch->vertices;
    uint32_t chart = charts[vertices[0]];
    Spot typical = {0};
    if (charts[vertices[1]] != chart || charts[vertices[2]] != chart) {
        typical = find_typical_spot(painter, patch);
        chart = chart_of(original, typical);
    }
    for (uint32_t i = 0; i < 3; i++) {
        const DraftVertex *source = &original->draft->vertices.items[vertices[i]];
        corners[i] = charts[vertices[i]] == chart ? *source : paint_from_chart(painter, patch, i, typical);
        corners[i].position = patch->corners[i];
        corners[i].binding = source->binding;
        const bool turned = vec3_dot(original->facings.items[vertices[i]], patch->normal) < MAX_TURN;
        sand_vertex_turn(&corners[i], turned ? pack_direction(patch->normal) : source->normal);
    }
}

static Patch patch_at(const Shape *shape, size_t first) {
    Patch patch;
    for (uint32_t i = 0; i < 3; i++) {
        patch.vertices[i] = shape->indices.items[first + i];
        patch.corners[i] = shape->positions.items[patch.vertices[i]];
    }
    patch.normal = face_normal(patch.corners[0], patch.corners[1], patch.corners[2]);
    return patch;
}

static void paint_patches(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    const Painter *painter = context;
    const size_t start = (size_t)task * 3 * TASK_TRIANGLES;
    for (size_t first = start; first < start + 3 * TASK_TRIANGLES && first < painter->shape->indices.count;
         first += 3) {
        Patch patch = patch_at(painter->shape, first);
        if (!vec3_is_zero(patch.normal)) {
            for (uint32_t i = 0; i < 3; i++) {
                patch.vertices[i] = choose_twin(painter->original, patch.vertices[i], patch.normal);
            }
            paint_patch(painter, &patch, &painter->corners[first]);
        }
    }
}

sand_Status sand_repaint(const Original *original, const Shape *shape, Draft *draft) {
    Memory *memory = original->assets->memory;
    draft->vertices.count = 0;
    draft->indices.count = 0;
    draft->parts = original->draft->parts;
    TRY(ARRAY_RESERVE(memory, &draft->vertices, shape->indices.count));

    // Where there are many triangles, each covers little, and one probe will do.
    const uint32_t triangles = (uint32_t)(shape->indices.count / 3);
    Painter painter = {original, shape, triangles <= PROBE_BUDGET / MAX_PROBES ? MAX_PROBES : 1,
                       draft->vertices.items};
    sand_run(original->assets->jobs, paint_patches, &painter, divide_up(triangles, TASK_TRIANGLES));
    for (size_t first = 0; first < shape->indices.count; first += 3) {
        if (!vec3_is_zero(patch_at(shape, first).normal)) {
            memmove(&painter.corners[draft->vertices.count], &painter.corners[first], 3 * sizeof(DraftVertex));
            draft->vertices.count += 3;
        }
    }
    return sand_draft_weld(draft, memory);
}
