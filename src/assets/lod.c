// Each level is simplified as one body, whatever its materials, then repainted from the original and measured
// against it. Small levels, which most objects of a battle are drawn at, get the most care: the better of two
// simplifiers is fitted to the original, tinted and hollowed out.
#include "assets/lod.h"

#include "assets/fit.h"
#include "assets/repaint.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// In triangles.
enum {
    SMALLEST_LEVEL = 12,
    FITTED_LEVEL = 600,  // Up to here, the original has enough samples for each vertex.
    SMALL_LEVEL = 2048,  // Up to here, hollowing is quick.
    LARGE_LEVEL = 16384, // A level above this is the original for the next, which keeps the time linear.
};

// A level's error is the larger of two estimates. The measured deviation is a mean, so the worst places stray
// further. The simplifier's figure is of its worst step: it sees colour, and small features that samples miss, but
// not how many small losses add up.
#define DEVIATION_WEIGHT 2.0f
#define SIMPLIFIER_WEIGHT 0.5f

// The least error, as a share of the mesh's size. A hollow level is wrong from inside, so it keeps its distance.
#define LEAST_ERROR 1e-6f
#define LEAST_HOLLOW_ERROR 2e-3f

typedef struct Attempt {
    Candidate candidate;
    float simplifier_error;
    bool usable;
} Attempt;

typedef struct Chain {
    Layout *layout;
    const Assets *assets;
    Original original;
    Draft base; // The original's draft, once that is a level.
    float base_error;
    Shape shape;
    Attempt collapsed, clustered;
} Chain;

static const Level *last_level(const Chain *chain) {
    return &chain->layout->mesh.levels[chain->layout->mesh.level_count - 1];
}

static float attempt_error(const Attempt *attempt) {
    return float_max(DEVIATION_WEIGHT * attempt->candidate.deviation,
                     SIMPLIFIER_WEIGHT * attempt->simplifier_error);
}

static sand_Status try_simplifier(Chain *chain, Simplifier *simplifier, uint32_t target, Attempt *attempt) {
    TRY(simplifier(&chain->original, target, &chain->shape));
    if (chain->shape.indices.count / 3 > target + target / 2) {
        return SAND_OK;
    }
    TRY(sand_repaint(&chain->original, &chain->shape, &attempt->candidate.draft));
    attempt->simplifier_error = chain->shape.error;
    attempt->usable = attempt->candidate.draft.indices.count > 0;
    return attempt->usable ? sand_candidate_measure(&attempt->candidate, &chain->original) : SAND_OK;
}

// Null if neither simplifier comes near the target.
static sand_Status simplify(Chain *chain, uint32_t target, Attempt **best) {
    Attempt *collapsed = &chain->collapsed;
    Attempt *clustered = &chain->clustered;
    collapsed->usable = false;
    clustered->usable = false;
    TRY(try_simplifier(chain, sand_collapse_edges, target, collapsed));
    if (target <= SMALL_LEVEL || !collapsed->usable) {
        TRY(try_simplifier(chain, sand_cluster_vertices, target, clustered));
    }
    *best = collapsed->usable ? collapsed : NULL;
    if (clustered->usable && (!*best || attempt_error(clustered) < attempt_error(collapsed))) {
        *best = clustered;
    }
    return SAND_OK;
}

static sand_Status refine(Chain *chain, Attempt *attempt, float *error) {
    Candidate *candidate = &attempt->candidate;
    const uint32_t count = draft_triangle_count(&candidate->draft);
    if (count <= FITTED_LEVEL) {
        TRY(sand_candidate_fit(candidate, &chain->original));
        TRY(sand_candidate_tint(candidate, &chain->original));
    }
    if (count <= SMALL_LEVEL) {
        TRY(sand_candidate_hollow(candidate, chain->assets->memory));
    }
    const bool hollow = draft_triangle_count(&candidate->draft) < count;
    const float size = 2.0f * vec3_length(box_half_size(surface_bounds(&chain->original.surface)));
    *error =
        float_max(chain->base_error + attempt_error(attempt), size * (hollow ? LEAST_HOLLOW_ERROR : LEAST_ERROR));
    return SAND_OK;
}

// Adds nothing unless it saves a fair share of the triangles.
static sand_Status add_level(Chain *chain, uint32_t target) {
    Attempt *best;
    TRY(simplify(chain, target, &best));
    if (!best) {
        return SAND_OK;
    }
    float error;
    TRY(refine(chain, best, &error));
    Draft *draft = &best->candidate.draft;
    const uint32_t count = draft_triangle_count(draft);
    if (count == 0 || count * 5 > last_level(chain)->triangle_count * 4) {
        return SAND_OK;
    }
    error = float_max(error, last_level(chain)->threshold);
    TRY(sand_layout_add_level(chain->layout, chain->assets, draft, error));
    if (count <= LARGE_LEVEL) {
        return SAND_OK;
    }
    sand_draft_free(&chain->base, chain->assets->memory);
    chain->base = *draft;
    chain->base_error = error;
    *draft = (Draft){0};
    return sand_original_prepare(&chain->original, chain->assets, &chain->base);
}

// Half, or less if halving cannot reach the smallest level in the levels that are left.
static uint32_t next_target(uint32_t count, uint32_t levels_left) {
    const float ratio = float_min(0.5f, powf(SMALLEST_LEVEL / (float)count, 1.0f / (float)levels_left));
    return SDL_max((uint32_t)((float)count * ratio), SMALLEST_LEVEL);
}

static bool worth_simplifying(uint32_t count) {
    return count > SMALLEST_LEVEL * 4 / 3;
}

static sand_Status generate(Chain *chain, const Draft *full) {
    const Mesh *mesh = &chain->layout->mesh;
    TRY(sand_original_prepare(&chain->original, chain->assets, full));
    for (uint32_t count = draft_triangle_count(full);
         worth_simplifying(count) && mesh->level_count < SAND_MAX_LEVELS;) {
        count = next_target(count, SAND_MAX_LEVELS - mesh->level_count);
        TRY(add_level(chain, count));
    }
    return SAND_OK;
}

sand_Status sand_lod_generate(Layout *layout, const Assets *assets, const Draft *full) {
    if (!worth_simplifying(draft_triangle_count(full))) {
        return SAND_OK;
    }
    Chain chain = {.layout = layout, .assets = assets};
    const sand_Status status = generate(&chain, full);
    sand_original_free(&chain.original, assets->memory);
    sand_draft_free(&chain.base, assets->memory);
    ARRAY_FREE(assets->memory, &chain.shape.indices);
    ARRAY_FREE(assets->memory, &chain.shape.positions);
    sand_candidate_free(&chain.collapsed.candidate, assets->memory);
    sand_candidate_free(&chain.clustered.candidate, assets->memory);
    return status;
}
