// Real models are heaps of overlapping solids, most have no underside, and generated levels lose the faces that
// other parts hide. So each section is split into connected surfaces. Each gap in one is closed by a cone, and the
// surface is then trusted only from where no ray can come through that.
#include "assets/meshes/core.h"

#include "assets/meshes/geometry.h"
#include "base/error.h"
#include "base/sort.h"

#include <meshoptimizer.h>

#define EVERYWHERE ((sand_Box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}})

enum { SHELLS_TRIED = 3 };

// Knots are joined into surfaces by all edges, and into gaps by the edges that have no opposite.
typedef enum Web { WEB_SURFACES, WEB_GAPS, WEB_COUNT } Web;

// A place where corners meet. It has the index of the first of them.
typedef struct Knot {
    uint32_t parents[WEB_COUNT];
    sand_Box bounds[WEB_COUNT]; // These two are a root's.
    sand_Box vantage;
    bool moves; // A bone may move this very corner.
} Knot;

typedef struct OpenEdge {
    uint32_t from, to;
} OpenEdge;

typedef struct Survey {
    Memory *memory;
    ARRAY(Vec3) places; // These three are by corner.
    ARRAY(uint32_t) welded;
    ARRAY(Knot) knots;
    Sorter edges;
    ARRAY(OpenEdge) open_edges;
    ARRAY(Corners) shell;
} Survey;

static Knot *find_root(const Survey *survey, Web web, uint32_t index) {
    Knot *knots = survey->knots.items;
    while (knots[index].parents[web] != index) {
        knots[index].parents[web] = knots[knots[index].parents[web]].parents[web];
        index = knots[index].parents[web];
    }
    return &knots[index];
}

static void join(const Survey *survey, Web web, uint32_t from, uint32_t to) {
    Knot *root = find_root(survey, web, from);
    Knot *other = find_root(survey, web, to);
    const sand_Box edge =
        box_include((sand_Box){survey->places.items[from], survey->places.items[from]}, survey->places.items[to]);
    const sand_Box bounds = box_union(box_union(root->bounds[web], other->bounds[web]), edge);
    other->bounds[web] = box_empty();
    other->parents[web] = root->parents[web];
    root->bounds[web] = bounds;
}

static sand_Status weld(Survey *survey, const Layout *layout, const Section *section) {
    const size_t count = 3 * (size_t)section->triangle_count;
    TRY(ARRAY_RESIZE(survey->memory, &survey->places, count));
    TRY(ARRAY_RESIZE(survey->memory, &survey->welded, count));
    TRY(ARRAY_RESIZE(survey->memory, &survey->knots, count));
    for (uint32_t i = 0; i < count; i++) {
        const word4 words = layout->triangles.items[section->first_triangle + i / 3].corners_material;
        const int32_t corners[3] = {words.x, words.y, words.z};
        const Vertex *vertex = &layout->vertices.items[corners[i % 3]];
        survey->places.items[i] = sand_vertex_position(vertex);
        survey->knots.items[i] = (Knot){{i, i}, {box_empty(), box_empty()}, EVERYWHERE, vertex->second_uv.w != 0};
    }
    meshopt_generatePositionRemap(survey->welded.items, &survey->places.items->x, count, sizeof(Vec3));
    return SAND_OK;
}

// Sorting brings the edges between two knots together, and those that run opposite ways then cancel.
static sand_Status join_knots(Survey *survey) {
    Sorter *edges = &survey->edges;
    TRY(sand_sorter_begin(edges, survey->memory, survey->knots.count));
    for (uint32_t i = 0; i < survey->knots.count; i++) {
        const uint32_t from = survey->welded.items[i];
        const uint32_t to = survey->welded.items[i - i % 3 + (i + 1) % 3];
        join(survey, WEB_SURFACES, from, to);
        sand_sorter_add(edges, from < to ? (uint64_t)from << 32 | to : (uint64_t)to << 32 | from, from < to);
    }
    sand_sorter_sort(edges);
    survey->open_edges.count = 0;
    int32_t rising = 0;
    for (size_t i = 0; i < edges->count; i++) {
        const uint64_t key = edges->items[i].key;
        rising += edges->items[i].value ? 1 : -1;
        const OpenEdge edge = {(uint32_t)(key >> 32), (uint32_t)key};
        for (; rising != 0 && (i + 1 == edges->count || edges->items[i + 1].key != key);
             rising += rising > 0 ? -1 : 1) {
            join(survey, WEB_GAPS, edge.from, edge.to);
            TRY(ARRAY_PUSH(survey->memory, &survey->open_edges,
                           rising > 0 ? edge : (OpenEdge){edge.to, edge.from}));
        }
    }
    return SAND_OK;
}

static double room(const Knot *surface, sand_Box vantage) {
    return box_volume(box_intersection(surface->bounds[WEB_SURFACES], vantage));
}

// Keeps to one side of a gap. Cameras are above the floor anyway, and where cover counts they are low.
static void avoid_gap(Knot *surface, sand_Box gap) {
    static const double worths[6] = {0.4, 1.0, 0.4, 0.4, 0.8, 0.4};
    const float limits[6] = {gap.max.x, gap.max.y, gap.max.z, gap.min.x, gap.min.y, gap.min.z};
    sand_Box best = {0};
    double most = 0.0;
    for (int side = 0; side < 6; side++) {
        sand_Box half = EVERYWHERE;
        *box_face(&half, side) = limits[side];
        const sand_Box vantage = box_intersection(surface->vantage, half);
        if (worths[side] * room(surface, vantage) > most) {
            most = worths[side] * room(surface, vantage);
            best = vantage;
        }
    }
    surface->vantage = best;
}

// A surface that can move is trusted from nowhere, so a pose takes nothing from what is found.
static void find_vantages(const Survey *survey) {
    for (uint32_t i = 0; i < survey->knots.count; i++) {
        const Knot *knot = &survey->knots.items[i];
        Knot *surface = find_root(survey, WEB_SURFACES, survey->welded.items[i]);
        if (knot->moves) {
            surface->vantage = (sand_Box){0};
        } else if (knot->bounds[WEB_GAPS].min.x <= knot->bounds[WEB_GAPS].max.x) {
            avoid_gap(surface, knot->bounds[WEB_GAPS]);
        }
    }
}

// Null unless one has more room than `least`.
static Knot *roomiest_surface(const Survey *survey, double least) {
    Knot *best = NULL;
    for (uint32_t i = 0; i < survey->knots.count; i++) {
        Knot *knot = &survey->knots.items[i];
        if (room(knot, knot->vantage) > least) {
            least = room(knot, knot->vantage);
            best = knot;
        }
    }
    return best;
}

static sand_Status close_surface(Survey *survey, const Knot *surface) {
    const Vec3 *places = survey->places.items;
    survey->shell.count = 0;
    for (uint32_t i = 0; i < survey->knots.count; i += 3) {
        if (find_root(survey, WEB_SURFACES, survey->welded.items[i]) == surface) {
            TRY(ARRAY_PUSH(survey->memory, &survey->shell, (Corners){{places[i], places[i + 1], places[i + 2]}}));
        }
    }
    for (size_t i = 0; i < survey->open_edges.count; i++) {
        const OpenEdge edge = survey->open_edges.items[i];
        if (find_root(survey, WEB_SURFACES, edge.from) == surface) {
            const Vec3 tip = box_center(find_root(survey, WEB_GAPS, edge.from)->bounds[WEB_GAPS]);
            TRY(ARRAY_PUSH(survey->memory, &survey->shell, (Corners){{places[edge.to], places[edge.from], tip}}));
        }
    }
    return SAND_OK;
}

// Uses the surface up.
static sand_Status try_surface(Survey *survey, Knot *surface, Core *best) {
    TRY(close_surface(survey, surface));
    const sand_Box bounds = surface->bounds[WEB_SURFACES];
    const sand_Box box = sand_shell_box(
        &(Shell){survey->shell.items, (uint32_t)survey->shell.count, box_intersection(bounds, surface->vantage)});
    if (box_volume(box) > box_volume(best->box)) {
        *best = (Core){box, bounds, surface->vantage};
    }
    surface->vantage = (sand_Box){0};
    return SAND_OK;
}

// Sections are taken one by one, since a back end may rasterise two of them in ways that do not meet exactly.
static sand_Status find_core(Survey *survey, const Layout *layout, Level *level) {
    for (uint32_t i = 0; i < level->section_count; i++) {
        const Section *section = &layout->mesh.sections.items[level->first_section + i];
        if (section->coverage != COVERAGE_OPAQUE || section->triangle_count > SAND_MAX_OCCLUDER_TRIANGLES) {
            continue;
        }
        TRY(weld(survey, layout, section));
        TRY(join_knots(survey));
        find_vantages(survey);
        for (int turn = 0; turn < SHELLS_TRIED; turn++) {
            Knot *surface = roomiest_surface(survey, box_volume(level->core.box));
            if (!surface) {
                break;
            }
            TRY(try_surface(survey, surface, &level->core));
        }
    }
    return SAND_OK;
}

sand_Status sand_cores_find(Layout *layout, Memory *memory, sand_Box vouched) {
    REQUIRE(vec3_within(vouched.min, -FLT_MAX, FLT_MAX) && vec3_within(vouched.max, -FLT_MAX, FLT_MAX),
            "its occluder is not finite");
    Mesh *mesh = &layout->mesh;
    const sand_Box box = box_intersection(vouched, mesh->bounds);
    sand_Box above = EVERYWHERE;
    above.min.y = box.min.y;
    Survey survey = {.memory = memory};
    sand_Status status = SAND_OK;
    for (uint32_t i = 0; i < mesh->level_count && status == SAND_OK; i++) {
        if (box_volume(box) > 0.0) {
            mesh->levels[i].core = (Core){box, mesh->bounds, above};
        } else if (mesh->skeleton.morph_weights.count == 0) {
            status = find_core(&survey, layout, &mesh->levels[i]);
        }
    }
    ARRAY_FREE(memory, &survey.places);
    ARRAY_FREE(memory, &survey.welded);
    ARRAY_FREE(memory, &survey.knots);
    sand_sorter_free(&survey.edges, memory);
    ARRAY_FREE(memory, &survey.open_edges);
    ARRAY_FREE(memory, &survey.shell);
    return status;
}
