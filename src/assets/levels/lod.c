// Each level is simplified as one body, whatever its materials, and repainted from the original. Small levels,
// which most objects of a battle are drawn at, are then polished and judged by pictures of them.
#include "assets/levels/lod.h"

#include "assets/levels/polish.h"
#include "assets/levels/repaint.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// In triangles.
enum {
    SMALLEST_LEVEL = 12,
    HOLLOW_LEVEL = 200,    // Above this, a mesh that moves keeps its hidden triangles.
    CONTESTED_LEVEL = 400, // Above this, the first simplifier nearly always wins.
    POLISHED_LEVEL = 8192, // Above this, triangles slip between the pictures' pixels.
    LARGE_LEVEL = 16384,   // A level above this is the original for the next, which keeps the time linear.
};

// With more vertices than this, minding the normals takes too long.
enum { MANY_VERTICES = 1 << 16 };

// A level's error is the largest of three lengths, each of which sees what the others miss.
#define DEVIATION_WEIGHT 2.0f  // The measured distance: a mean, so the worst places stray further.
#define SIMPLIFIER_WEIGHT 0.5f // The simplifier's worst step, however small the feature.
#define PICTURE_WEIGHT 2.5f    // What the pictures show: colour, shading and holes.

// The least error, as a share of the mesh's size. Pictures cannot vouch for a level at much more than their own.
#define LEAST_ERROR 1e-6f
#define LEAST_POLISHED_ERROR (0.25f / VIEW_SIZE)

// One pixel is little of a large object, but half of a tiny one. So a level that strays by more than this share of
// its mesh must be nearer the truth on screen, by up to MOST_STRICTNESS times.
#define LIKE_ERROR (1.0f / 12.5f)
#define MOST_STRICTNESS 4.0f

// The last level is drawn however far off its object is, so a level that fills less than this share of the full
// mesh's pixels is of no use: a distant army would thin out.
#define LEAST_PRESENCE 0.7f
#define FULL_PRESENCE 0.85f // Below this, small pieces have probably been lost, and merging them may do better.

typedef struct Candidate {
    Draft draft; // Empty if it is of no use.
    float error;
    bool thin; // It fills less than FULL_PRESENCE.
} Candidate;

typedef struct Chain {
    const Assets *assets;
    const Draft *full;
    bool moves;
    Candidate levels[SAND_MAX_LEVELS - 1];
    uint32_t level_count;

    Original original; // The full mesh, or the last large level.
    float original_error;
    Judge judge;
    Shape shape;
    Surface surface;
    Candidate best, rival;
} Chain;

static uint32_t fewest_triangles(const Chain *chain) {
    return draft_triangle_count(chain->level_count > 0 ? &chain->levels[chain->level_count - 1].draft
                                                       : chain->full);
}

static float mesh_size(const Chain *chain) {
    const float diagonal = 2.0f * vec3_length(box_half_size(surface_bounds(&chain->original.surface)));
    return float_max(diagonal, 1e-20f); // Below that, its square underflows.
}

// The square root of the cost is the side of a square that is wholly wrong. Spread over more triangles, the same
// amount shows less; the cube root and PICTURE_WEIGHT are fitted to the PSNR of near and far battles.
static float picture_error(float cost, uint32_t triangle_count) {
    return sqrtf(cost) / cbrtf((float)triangle_count);
}

static sand_Status polish(Chain *chain, Candidate *candidate) {
    const Original *original = &chain->original;
    if (!chain->judge.assets) {
        TRY(sand_judge_prepare(&chain->judge, chain->assets, original->draft, surface_bounds(&original->surface)));
    }
    Outcome outcome = {0};
    // The pictures are of one pose, and another shows what they hide. Only in a small level does that not matter.
    const bool drops = !chain->moves || draft_triangle_count(&candidate->draft) <= HOLLOW_LEVEL;
    TRY(sand_polish(&chain->judge, &candidate->draft, drops, &outcome));
    if (outcome.presence < LEAST_PRESENCE) {
        candidate->draft.indices.count = 0;
    }
    candidate->thin = outcome.presence < FULL_PRESENCE;
    const float error = PICTURE_WEIGHT * picture_error(outcome.cost, draft_triangle_count(&candidate->draft));
    candidate->error = float_max(float_max(error, LEAST_POLISHED_ERROR * mesh_size(chain)), candidate->error);
    return SAND_OK;
}

static sand_Status make_candidate(Chain *chain, Simplifier *simplifier, uint32_t target, Candidate *candidate) {
    const Original *original = &chain->original;
    candidate->draft.indices.count = 0;
    candidate->thin = false;
    TRY(simplifier(original, target, &chain->shape));
    if (chain->shape.indices.count / 3 > target + target / 2) {
        return SAND_OK;
    }
    TRY(sand_repaint(original, &chain->shape, &candidate->draft));
    if (candidate->draft.indices.count == 0) {
        return SAND_OK;
    }
    TRY(sand_surface_build(&chain->surface, chain->assets->memory, &candidate->draft));
    const float deviation = sand_surface_deviation(&original->surface, &chain->surface);
    const float error = float_max(DEVIATION_WEIGHT * deviation, SIMPLIFIER_WEIGHT * chain->shape.error);
    candidate->error = float_max(chain->original_error + error, LEAST_ERROR * mesh_size(chain));
    return target <= POLISHED_LEVEL ? polish(chain, candidate) : SAND_OK;
}

// Lower is better. Along a chain, error times this power of the triangles is about constant.
static float score(const Candidate *candidate) {
    const uint32_t count = draft_triangle_count(&candidate->draft);
    return count > 0 ? candidate->error * powf((float)count, 0.55f) : INFINITY;
}

static sand_Status try_simplifier(Chain *chain, Simplifier *simplifier, uint32_t target) {
    TRY(make_candidate(chain, simplifier, target, &chain->rival));
    const bool saves_a_fifth = draft_triangle_count(&chain->rival.draft) * 5 <= fewest_triangles(chain) * 4;
    if (saves_a_fifth && score(&chain->rival) < score(&chain->best)) {
        const Candidate loser = chain->best;
        chain->best = chain->rival;
        chain->rival = loser;
    }
    return SAND_OK;
}

// Small levels are quick to make, so simplifiers compete for them. Otherwise the first that works will do.
static sand_Status find_best(Chain *chain, uint32_t target) {
    const Draft *best = &chain->best.draft;
    if (chain->original.draft->vertices.count <= MANY_VERTICES) {
        TRY(try_simplifier(chain, sand_collapse_edges, target));
    }
    if (best->indices.count == 0 || target <= CONTESTED_LEVEL) {
        TRY(try_simplifier(chain, sand_collapse_smoothly, target));
    }
    if (best->indices.count == 0 || chain->best.thin) {
        TRY(try_simplifier(chain, sand_cluster_vertices, target));
    }
    if (target == SMALLEST_LEVEL) {
        TRY(try_simplifier(chain, sand_reduce_to_box, target));
    }
    return SAND_OK;
}

// Small levels with no less error than the best would never be drawn.
static void oust_levels(Chain *chain) {
    while (chain->level_count > 0 && fewest_triangles(chain) <= LARGE_LEVEL &&
           chain->levels[chain->level_count - 1].error >= chain->best.error) {
        sand_draft_free(&chain->levels[--chain->level_count].draft, chain->assets->memory);
    }
}

// Adds nothing if no simplifier does well enough.
static sand_Status add_level(Chain *chain, uint32_t target) {
    chain->best.draft.indices.count = 0;
    TRY(find_best(chain, target));
    const uint32_t count = draft_triangle_count(&chain->best.draft);
    if (count == 0) {
        return SAND_OK;
    }
    oust_levels(chain);
    Candidate *level = &chain->levels[chain->level_count++];
    *level = chain->best;
    chain->best = (Candidate){0};
    if (count <= LARGE_LEVEL) {
        return SAND_OK;
    }
    chain->original_error = level->error;
    return sand_original_prepare(&chain->original, chain->assets, &level->draft);
}

// Polishing drops more from coarser levels, so targets can fall by less than half. They fall faster where the
// levels that are left could not otherwise reach the smallest.
static uint32_t next_target(const Chain *chain, uint32_t count) {
    const float levels_left = (float)(SDL_arraysize(chain->levels) - chain->level_count);
    const float needed = powf(SMALLEST_LEVEL / (float)count, 1.0f / levels_left);
    const float ratio = float_min(count > POLISHED_LEVEL ? 0.5f : 0.6f, needed);
    return SDL_max((uint32_t)((float)count * ratio), SMALLEST_LEVEL);
}

static bool wants_level(const Chain *chain) {
    return chain->level_count < SDL_arraysize(chain->levels) && fewest_triangles(chain) > SMALLEST_LEVEL * 4 / 3;
}

static float threshold_of(const Chain *chain, const Candidate *level) {
    const float unlikeness = level->error / (LIKE_ERROR * mesh_size(chain));
    return level->error * float_clamp(unlikeness * unlikeness, 1.0f, MOST_STRICTNESS);
}

static sand_Status generate(Chain *chain, Layout *layout) {
    TRY(sand_unpack_swatches(chain->assets, chain->full));
    TRY(sand_original_prepare(&chain->original, chain->assets, chain->full));
    uint32_t target = draft_triangle_count(chain->full);
    if (target <= POLISHED_LEVEL) {
        TRY(add_level(chain, target - target / 10)); // Losing what is hidden may be enough for a level.
    }
    while (target > SMALLEST_LEVEL && wants_level(chain)) {
        target = next_target(chain, target);
        TRY(add_level(chain, target));
    }
    for (uint32_t i = 0; i < chain->level_count; i++) {
        const Candidate *level = &chain->levels[i];
        TRY(sand_layout_add_level(layout, chain->assets, &level->draft, threshold_of(chain, level)));
    }
    return SAND_OK;
}

static void free_chain(Chain *chain, Memory *memory) {
    for (uint32_t i = 0; i < chain->level_count; i++) {
        sand_draft_free(&chain->levels[i].draft, memory);
    }
    sand_original_free(&chain->original, memory);
    sand_judge_free(&chain->judge, memory);
    ARRAY_FREE(memory, &chain->shape.indices);
    ARRAY_FREE(memory, &chain->shape.positions);
    sand_surface_free(&chain->surface, memory);
    sand_draft_free(&chain->best.draft, memory);
    sand_draft_free(&chain->rival.draft, memory);
}

sand_Status sand_lod_generate(Layout *layout, const Assets *assets, const Draft *full) {
    Chain chain = {.assets = assets, .full = full, .moves = layout->mesh.skeleton.moves};
    const sand_Status status = wants_level(&chain) ? generate(&chain, layout) : SAND_OK;
    free_chain(&chain, assets->memory);
    return status;
}
