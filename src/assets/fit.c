#include "assets/fit.h"

#include "assets/geometry.h"
#include "base/color.h"
#include "base/error.h"

#include <meshoptimizer.h>

enum { CANDIDATE_SAMPLES = 384, FIT_ROUNDS = 2 };

// A triangle is hidden if this many of its points are: one for each square of the deviation's size, within limits.
#define FEWEST_SIGHT_TESTS 6.0f
#define MOST_SIGHT_TESTS 64.0f

// Straying outside the original looks worse than falling short of it, so the candidate's samples pull harder.
#define INWARD_WEIGHT 2.5f

// Added to both sides of a tint's ratio, so that a vertex with few samples changes little.
#define TINT_DAMPING 0.3f

// The normal equations, rows * move = target, of the springs on a position.
typedef struct Springs {
    Vec3 rows[3];
    Vec3 target;
} Springs;

typedef struct Fitter {
    Candidate *candidate;
    ARRAY(uint32_t) owners; // For each vertex, the first with its position. They move as one, so no crack opens.
    ARRAY(Springs) springs;
} Fitter;

typedef struct Tint {
    Vec3 wanted, actual;
} Tint;

// The point of `surface` that stands for a point of another.
static Spot match(const Surface *surface, Spot spot, float facing_cost) {
    const Search search = {
        .point = spot.position, .facing = spot.normal, .facing_cost = facing_cost, .reach = INFINITY};
    return sand_surface_nearest(surface, &search);
}

// The fourth root of the mean fourth power.
static float deviation(const Spot *samples, uint32_t count, const Surface *surface) {
    double sum = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        const double squared =
            vec3_distance_squared(match(surface, samples[i], 0.0f).position, samples[i].position);
        sum += squared * squared / count;
    }
    return (float)sqrt(sqrt(sum));
}

sand_Status sand_candidate_measure(Candidate *candidate, const Original *original) {
    TRY(sand_surface_build(&candidate->surface, original->assets->memory, &candidate->draft));
    Spot samples[CANDIDATE_SAMPLES];
    const uint32_t count = sand_surface_sample(&candidate->surface, samples, CANDIDATE_SAMPLES);
    candidate->deviation =
        float_max(deviation(original->samples.items, (uint32_t)original->samples.count, &candidate->surface),
                  deviation(samples, count, &original->surface));
    return SAND_OK;
}

// Ties a point of the candidate to `goal` with a spring that acts only along the line between them, so that the
// point is free to slide over the surface.
static void add_spring(Fitter *fitter, Spot spot, Vec3 goal, float stiffness) {
    const Vec3 offset = vec3_sub(goal, spot.position);
    const bool touching = vec3_length(offset) <= 0.02f * fitter->candidate->deviation;
    const Vec3 axis = touching ? spot.normal : vec3_direction(offset);
    const float weights[3] = {spot.weights.x, spot.weights.y, spot.weights.z};
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t vertex = fitter->candidate->draft.indices.items[spot.triangle * 3 + i];
        Springs *springs = &fitter->springs.items[fitter->owners.items[vertex]];
        const float weight = stiffness * weights[i];
        springs->rows[0] = vec3_add_scaled(springs->rows[0], axis, weight * axis.x);
        springs->rows[1] = vec3_add_scaled(springs->rows[1], axis, weight * axis.y);
        springs->rows[2] = vec3_add_scaled(springs->rows[2], axis, weight * axis.z);
        springs->target = vec3_add_scaled(springs->target, offset, weight);
    }
}

// By Cramer's rule. The damping holds a vertex still in directions that few springs act in.
static Vec3 solve_springs(Springs springs) {
    Vec3 *rows = springs.rows;
    const float damping = 1.0f + 0.05f * (rows[0].x + rows[1].y + rows[2].z);
    rows[0].x += damping;
    rows[1].y += damping;
    rows[2].z += damping;
    const Vec3 cofactors[3] = {vec3_cross(rows[1], rows[2]), vec3_cross(rows[2], rows[0]),
                               vec3_cross(rows[0], rows[1])};
    return vec3_scale(vec3_blend(cofactors, springs.target), 1.0f / vec3_dot(cofactors[0], rows[0]));
}

static void fit_once(Fitter *fitter, const Original *original) {
    Candidate *candidate = fitter->candidate;
    const float facing_cost = 2.0f * candidate->deviation;
    memset(fitter->springs.items, 0, ARRAY_BYTES(&fitter->springs));
    for (size_t i = 0; i < original->samples.count; i++) {
        const Spot sample = original->samples.items[i];
        add_spring(fitter, match(&candidate->surface, sample, facing_cost), sample.position, 1.0f);
    }
    Spot samples[CANDIDATE_SAMPLES];
    const uint32_t count = sand_surface_sample(&candidate->surface, samples, CANDIDATE_SAMPLES);
    for (uint32_t i = 0; i < count; i++) {
        add_spring(fitter, samples[i], match(&original->surface, samples[i], facing_cost).position, INWARD_WEIGHT);
    }
    for (size_t i = 0; i < candidate->draft.vertices.count; i++) {
        Vec3 *position = &candidate->draft.vertices.items[i].position;
        const Vec3 move = solve_springs(fitter->springs.items[fitter->owners.items[i]]);
        *position = sand_original_confine(original, vec3_add(*position, move));
    }
}

static sand_Status fit(Fitter *fitter, const Original *original) {
    Memory *memory = original->assets->memory;
    const Draft *draft = &fitter->candidate->draft;
    TRY(ARRAY_RESIZE(memory, &fitter->owners, draft->vertices.count));
    TRY(ARRAY_RESIZE(memory, &fitter->springs, draft->vertices.count));
    meshopt_generatePositionRemap(fitter->owners.items, &draft->vertices.items->position.x, draft->vertices.count,
                                  sizeof(DraftVertex));
    for (int round = 0; round < FIT_ROUNDS; round++) {
        TRY(sand_surface_build(&fitter->candidate->surface, memory, draft));
        fit_once(fitter, original);
    }
    return sand_candidate_measure(fitter->candidate, original);
}

sand_Status sand_candidate_fit(Candidate *candidate, const Original *original) {
    Fitter fitter = {.candidate = candidate};
    const sand_Status status = fit(&fitter, original);
    ARRAY_FREE(original->assets->memory, &fitter.owners);
    ARRAY_FREE(original->assets->memory, &fitter.springs);
    return status;
}

static void add_tint(Tint *tints, const Candidate *candidate, const Original *original, Spot sample) {
    const Spot spot = match(&candidate->surface, sample, 0.0f);
    const DraftVertex wanted = sand_spot_paint(original->draft, sample);
    const DraftVertex actual = sand_spot_paint(&candidate->draft, spot);
    if (section_coverage(wanted.section) != section_coverage(actual.section)) {
        return;
    }
    const Tint colors = {sand_vertex_color(original->assets, &wanted),
                         sand_vertex_color(original->assets, &actual)};
    const float weights[3] = {spot.weights.x, spot.weights.y, spot.weights.z};
    for (uint32_t i = 0; i < 3; i++) {
        Tint *tint = &tints[candidate->draft.indices.items[spot.triangle * 3 + i]];
        tint->wanted = vec3_add_scaled(tint->wanted, colors.wanted, weights[i]);
        tint->actual = vec3_add_scaled(tint->actual, colors.actual, weights[i]);
    }
}

static uint32_t tint_channel(uint32_t color, int shift, float wanted, float actual) {
    const float ratio = (wanted + TINT_DAMPING) / (actual + TINT_DAMPING);
    return unit_to_byte((float)(color >> shift & 255) / 255.0f * ratio) << shift;
}

sand_Status sand_candidate_tint(Candidate *candidate, const Original *original) {
    ARRAY(Tint) tints = {0};
    TRY(ARRAY_RESIZE_ZEROED(original->assets->memory, &tints, candidate->draft.vertices.count));
    for (size_t i = 0; i < original->samples.count; i++) {
        add_tint(tints.items, candidate, original, original->samples.items[i]);
    }
    for (size_t i = 0; i < tints.count; i++) {
        const Tint tint = tints.items[i];
        uint32_t *color = &candidate->draft.vertices.items[i].color;
        *color = tint_channel(*color, 0, tint.wanted.x, tint.actual.x) |
                 tint_channel(*color, 8, tint.wanted.y, tint.actual.y) |
                 tint_channel(*color, 16, tint.wanted.z, tint.actual.z) | (*color & 0xff000000);
    }
    ARRAY_FREE(original->assets->memory, &tints);
    return SAND_OK;
}

static bool can_be_seen(const Candidate *candidate, const Face *face) {
    const float squares = face_area(face) / (candidate->deviation * candidate->deviation);
    const uint32_t count = (uint32_t)float_clamp(squares, FEWEST_SIGHT_TESTS, MOST_SIGHT_TESTS);
    for (uint32_t i = 0; i < count; i++) {
        if (sand_surface_exposes(&candidate->surface, face_spot(face, i))) {
            return true;
        }
    }
    return false;
}

sand_Status sand_candidate_hollow(Candidate *candidate, Memory *memory) {
    ARRAY(bool) seen = {0};
    TRY(ARRAY_RESIZE(memory, &seen, candidate->surface.faces.count));
    for (size_t i = 0; i < seen.count; i++) {
        const Face *face = &candidate->surface.faces.items[i];
        seen.items[face->triangle] = can_be_seen(candidate, face);
    }
    Draft *draft = &candidate->draft;
    size_t kept = 0;
    for (size_t i = 0; i < draft->indices.count; i++) {
        if (seen.items[i / 3]) {
            draft->indices.items[kept++] = draft->indices.items[i];
        }
    }
    draft->indices.count = kept;
    ARRAY_FREE(memory, &seen);
    return SAND_OK;
}

void sand_candidate_free(Candidate *candidate, Memory *memory) {
    sand_draft_free(&candidate->draft, memory);
    sand_surface_free(&candidate->surface, memory);
}
