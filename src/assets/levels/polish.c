#include "assets/levels/polish.h"

#include "assets/meshes/tangents.h"
#include "base/color.h"
#include "base/error.h"

// The price of a triangle rises over several rounds, because dropping one makes those behind it worth more.
enum { ROUNDS = 5 };

// The final price, as a multiple of the level's mean cost for each triangle.
#define PRICE 3.5f

// But at most this share of a mean triangle's cost as a hole, or a mesh that no level can match would be riddled.
#define MAX_PRICE 0.45f

// Dropping stops short of this: see Outcome.presence.
#define KEPT_PRESENCE 0.8f

// Between the pixels, any triangle may be worth this many holes more than the pictures show.
#define UNSEEN_WORTH 0.25f

// As many pixels as this vouch for a vertex as it is, so that one that is hardly seen changes little.
#define VERTEX_INERTIA 3.0f

typedef struct Verdict {
    float worth; // By how much the cost would rise without the triangle.
    bool seen;
    uint8_t dropped; // The round that dropped it, or 0.
} Verdict;

// Sums over the pixels that a vertex shows in.
typedef struct Tally {
    Vec3 true_color, color, true_normal;
} Tally;

typedef struct Polisher {
    const Judge *judge;
    Draft *level;
    bool drops;
    ARRAY(Verdict) verdicts;
    ARRAY(Tally) tallies;
} Polisher;

// The first layer from `layer` on that is still there, or the stack's count.
static uint32_t next_layer(const Polisher *polisher, const Stack *stack, uint32_t layer) {
    while (layer < stack->count && polisher->verdicts.items[stack->layers[layer].triangle].dropped) {
        layer++;
    }
    return layer;
}

// Sets each triangle's worth.
static Outcome appraise(Polisher *polisher) {
    const Judge *judge = polisher->judge;
    for (size_t i = 0; i < polisher->verdicts.count; i++) {
        polisher->verdicts.items[i].worth = 0.0f;
    }
    float cost = judge->fixed_cost;
    uint32_t pixels = judge->veiled_pixels;
    for (size_t i = 0; i < judge->witnesses.count; i++) {
        const Witness *witness = &judge->witnesses.items[i];
        const uint32_t front = next_layer(polisher, &witness->stack, 0);
        cost += witness->costs[front];
        if (front < witness->stack.count) {
            Verdict *verdict = &polisher->verdicts.items[witness->stack.layers[front].triangle];
            verdict->worth +=
                witness->costs[next_layer(polisher, &witness->stack, front + 1)] - witness->costs[front];
            verdict->seen = true;
            pixels += !witness->stack.veiled;
        }
    }
    uint32_t triangles = 0;
    for (size_t i = 0; i < polisher->verdicts.count; i++) {
        triangles += polisher->verdicts.items[i].seen && !polisher->verdicts.items[i].dropped;
    }
    return (Outcome){cost, triangles, judge->pixels > 0 ? (float)pixels / (float)judge->pixels : 1.0f};
}

static bool is_cheap(const Polisher *polisher, const Verdict *verdict, float price) {
    return verdict->worth + UNSEEN_WORTH * polisher->judge->hole_cost < price;
}

// Halving the triangles is worth doubling the cost, at most.
static float burden(Outcome outcome) {
    return outcome.cost * (float)outcome.triangles;
}

// Takes the round back, and returns false, if it does more harm than good or leaves too little of the level.
static bool drop_cheap(Polisher *polisher, float price, uint8_t round, Outcome *outcome) {
    Verdict *verdicts = polisher->verdicts.items;
    for (size_t i = 0; i < polisher->verdicts.count; i++) {
        if (!verdicts[i].dropped && verdicts[i].seen && is_cheap(polisher, &verdicts[i], price)) {
            verdicts[i].dropped = round;
        }
    }
    const Outcome after = appraise(polisher);
    if (after.presence >= KEPT_PRESENCE && burden(after) <= burden(*outcome)) {
        *outcome = after;
        return true;
    }
    for (size_t i = 0; i < polisher->verdicts.count; i++) {
        verdicts[i].dropped = verdicts[i].dropped == round ? 0 : verdicts[i].dropped;
    }
    return false;
}

// The pictures cannot tell whether a masked or blended triangle shows.
static void drop_unseen(Polisher *polisher, float price) {
    for (uint32_t i = 0; i < polisher->verdicts.count; i++) {
        Verdict *verdict = &polisher->verdicts.items[i];
        const bool opaque = draft_is_opaque(polisher->level, i);
        const bool hidden = polisher->judge->coverage.items[i] >= SURE_COVERAGE;
        if (opaque && !verdict->seen && (hidden || is_cheap(polisher, verdict, price))) {
            verdict->dropped = ROUNDS;
        }
    }
}

static void tally_witness(Polisher *polisher, const Witness *witness) {
    const Judge *judge = polisher->judge;
    const uint32_t front = next_layer(polisher, &witness->stack, 0);
    const Shade truth = judge->truth.items[witness->pixel];
    if (front == witness->stack.count || is_background(truth)) {
        return;
    }
    const Fragment fragment = witness->stack.layers[front];
    const Facet *facet = &judge->facets.items[fragment.triangle];
    const Vec3 weights = fragment_weights(fragment);
    const Vec3 color = sand_facet_color(facet, weights).root;
    const float side = facet_side(facet, &judge->views[witness->pixel / VIEW_PIXELS]);
    const float shares[3] = {weights.x, weights.y, weights.z};
    for (uint32_t i = 0; i < 3; i++) {
        Tally *tally = &polisher->tallies.items[polisher->level->indices.items[fragment.triangle * 3 + i]];
        tally->true_color = vec3_add_scaled(tally->true_color, truth.color.root, shares[i]);
        tally->color = vec3_add_scaled(tally->color, color, shares[i]);
        tally->true_normal = vec3_add_scaled(tally->true_normal, truth.normal, shares[i] * side);
    }
}

static uint32_t tint_channel(float channel, float wanted, float actual) {
    return unit_to_byte(channel * (wanted + VERTEX_INERTIA) / (actual + VERTEX_INERTIA));
}

static void correct_vertex(DraftVertex *vertex, const Tally *tally) {
    const Vec3 color = unpack_root_color(vertex->color);
    vertex->color = tint_channel(color.x, tally->true_color.x, tally->color.x) |
                    tint_channel(color.y, tally->true_color.y, tally->color.y) << 8 |
                    tint_channel(color.z, tally->true_color.z, tally->color.z) << 16 | (vertex->color & 0xff000000);
    const Vec3 normal =
        vec3_normalize(vec3_add_scaled(tally->true_normal, unpack_direction(vertex->normal), VERTEX_INERTIA));
    if (!vec3_is_zero(normal)) {
        sand_vertex_turn(vertex, pack_direction(normal));
    }
}

static void remove_dropped(Polisher *polisher) {
    Draft *level = polisher->level;
    size_t kept = 0;
    for (size_t i = 0; i < level->indices.count; i++) {
        if (!polisher->verdicts.items[i / 3].dropped) {
            level->indices.items[kept++] = level->indices.items[i];
        }
    }
    level->indices.count = kept;
}

static sand_Status polish(Polisher *polisher, Outcome *outcome) {
    const Judge *judge = polisher->judge;
    Draft *level = polisher->level;
    TRY(ARRAY_RESIZE_ZEROED(judge->assets->memory, &polisher->verdicts, draft_triangle_count(level)));
    TRY(ARRAY_RESIZE_ZEROED(judge->assets->memory, &polisher->tallies, level->vertices.count));

    *outcome = appraise(polisher);
    const float budget = float_min(PRICE * outcome->cost, MAX_PRICE * judge->hole_cost * (float)judge->pixels);
    const float price = budget / (float)polisher->verdicts.count;
    uint8_t round = 1;
    while (polisher->drops && round <= ROUNDS &&
           drop_cheap(polisher, price * (float)round / ROUNDS, round, outcome)) {
        round++;
    }
    if (polisher->drops) {
        drop_unseen(polisher, price);
    }

    for (size_t i = 0; i < judge->witnesses.count; i++) {
        tally_witness(polisher, &judge->witnesses.items[i]);
    }
    for (size_t i = 0; i < level->vertices.count; i++) {
        correct_vertex(&level->vertices.items[i], &polisher->tallies.items[i]);
    }
    remove_dropped(polisher);
    return SAND_OK;
}

sand_Status sand_polish(Judge *judge, Draft *level, bool drops, Outcome *outcome) {
    TRY(sand_judge_compare(judge, level));
    Polisher polisher = {.judge = judge, .level = level, .drops = drops};
    const sand_Status status = polish(&polisher, outcome);
    ARRAY_FREE(judge->assets->memory, &polisher.verdicts);
    ARRAY_FREE(judge->assets->memory, &polisher.tallies);
    return status;
}
