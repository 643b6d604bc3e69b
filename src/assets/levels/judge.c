#include "assets/levels/judge.h"

#include "base/error.h"

// As squared differences in colour. A hole is worse than its contrast with any one background suggests, as it
// lets light through too.
#define HOLE_COST 0.5f
#define BULGE_COST 0.25f
#define VEIL_COST 0.25f // Of gaining or losing one.

// A hole this many pixels inside the outline is worse still: it shows as a crack, not as a smaller object.
enum { COAST = 4 };
#define CRACK_COST 2.0f

// How far turning a normal by a small angle changes a lit colour, squared, over lights from all directions.
#define NORMAL_COST 0.3f

static sand_Status prepare_facets(Judge *judge, const Draft *draft) {
    TRY(ARRAY_RESIZE(judge->assets->memory, &judge->facets, draft_triangle_count(draft)));
    for (uint32_t i = 0; i < judge->facets.count; i++) {
        judge->facets.items[i] = sand_facet_of(judge->assets, draft, i);
    }
    return SAND_OK;
}

static Shade shade_fragment(const Judge *judge, const View *view, Fragment fragment) {
    const Facet *facet = &judge->facets.items[fragment.triangle];
    const Vec3 weights = fragment_weights(fragment);
    const float side = facet_side(facet, view);
    return (Shade){sand_facet_color(facet, weights),
                   vec3_scale(vec3_normalize(vec3_blend(facet->normals, weights)), side), false};
}

// What one view finds. They are summed in their order, so the threads make no difference.
typedef struct Finding {
    uint32_t pixels, witnesses;
    float fixed_cost;
} Finding;

typedef struct Hearing {
    Judge *judge;
    const Draft *draft;
    Finding findings[VIEW_COUNT];
} Hearing;

static void draw_truth(void *context, uint32_t index, uint32_t worker) {
    Hearing *hearing = context;
    const Judge *judge = hearing->judge;
    const View *view = &judge->views[index];
    Stack *stacks = &judge->stacks.items[worker * VIEW_PIXELS];
    uint32_t pixels = 0;
    sand_view_draw(view, judge->assets, hearing->draft, stacks, NULL);
    for (uint32_t pixel = 0; pixel < VIEW_PIXELS; pixel++) {
        const Stack *stack = &stacks[pixel];
        Shade *truth = &judge->truth.items[index * VIEW_PIXELS + pixel];
        *truth = stack->count > 0 ? shade_fragment(judge, view, stack->layers[0]) : (Shade){0};
        truth->veiled = stack->veiled;
        pixels += stack->count > 0 || stack->veiled;
    }
    hearing->findings[index].pixels = pixels;
}

sand_Status sand_judge_prepare(Judge *judge, const Assets *assets, const Draft *full, sand_Box bounds) {
    judge->assets = assets;
    TRY(ARRAY_RESERVE_SNUG(assets->memory, &judge->stacks, (size_t)assets->jobs->worker_count * VIEW_PIXELS));
    TRY(ARRAY_RESERVE_SNUG(assets->memory, &judge->truth, (size_t)VIEW_COUNT * VIEW_PIXELS));
    TRY(ARRAY_RESERVE_SNUG(assets->memory, &judge->witnesses, (size_t)VIEW_COUNT * VIEW_PIXELS));
    TRY(prepare_facets(judge, full));
    for (uint32_t i = 0; i < VIEW_COUNT; i++) {
        judge->views[i] = sand_view_of(bounds, i);
        judge->hole_cost += HOLE_COST * judge->views[i].pixel_weight / VIEW_COUNT;
    }
    Hearing hearing = {judge, .draft = full};
    sand_run(assets->jobs, draw_truth, &hearing, VIEW_COUNT);
    for (uint32_t i = 0; i < VIEW_COUNT; i++) {
        judge->pixels += hearing.findings[i].pixels;
    }
    return SAND_OK;
}

static float difference(Shade a, Shade b) {
    const float brightness = vec3_dot(a.color.root, b.color.root);
    return color_difference(a.color, b.color) +
           NORMAL_COST * brightness * vec3_distance_squared(a.normal, b.normal);
}

// Of showing the background in a pixel.
static float empty_cost(const Shade *picture, uint32_t pixel) {
    if (is_background(picture[pixel])) {
        return 0.0f;
    }
    const uint32_t x = pixel % VIEW_SIZE;
    const uint32_t y = pixel / VIEW_SIZE;
    const bool inland = x >= COAST && x < VIEW_SIZE - COAST && y >= COAST && y < VIEW_SIZE - COAST &&
                        !is_background(picture[pixel - COAST]) && !is_background(picture[pixel + COAST]) &&
                        !is_background(picture[pixel - COAST * VIEW_SIZE]) &&
                        !is_background(picture[pixel + COAST * VIEW_SIZE]);
    return inland ? CRACK_COST : HOLE_COST;
}

// Its witnesses start at its first pixel's place.
static void compare_view(void *context, uint32_t index, uint32_t worker) {
    Hearing *hearing = context;
    const Judge *judge = hearing->judge;
    const View *view = &judge->views[index];
    Stack *stacks = &judge->stacks.items[worker * VIEW_PIXELS];
    Finding finding = {0};
    sand_view_draw(view, judge->assets, hearing->draft, stacks, judge->coverage.items);
    for (uint32_t i = 0; i < VIEW_PIXELS; i++) {
        const Stack *stack = &stacks[i];
        const uint32_t pixel = index * VIEW_PIXELS + i;
        const Shade truth = judge->truth.items[pixel];
        const float empty = empty_cost(&judge->truth.items[index * VIEW_PIXELS], i) * view->pixel_weight;
        finding.pixels += stack->veiled;
        finding.fixed_cost += stack->veiled != truth.veiled ? VEIL_COST * view->pixel_weight : 0.0f;
        if (stack->count == 0) {
            finding.fixed_cost += empty;
            continue;
        }
        Witness *witness = &judge->witnesses.items[index * VIEW_PIXELS + finding.witnesses++];
        witness->stack = *stack;
        witness->pixel = pixel;
        witness->costs[stack->count] = empty;
        for (uint32_t layer = 0; layer < stack->count; layer++) {
            const float cost = is_background(truth)
                                   ? BULGE_COST
                                   : difference(truth, shade_fragment(judge, view, stack->layers[layer]));
            witness->costs[layer] = cost * view->pixel_weight;
        }
    }
    hearing->findings[index] = finding;
}

sand_Status sand_judge_compare(Judge *judge, const Draft *level) {
    judge->coverage.count = 0;
    judge->witnesses.count = 0;
    judge->fixed_cost = 0.0f;
    judge->veiled_pixels = 0;
    TRY(ARRAY_RESIZE_ZEROED(judge->assets->memory, &judge->coverage, draft_triangle_count(level)));
    TRY(prepare_facets(judge, level));
    Hearing hearing = {judge, .draft = level};
    sand_run(judge->assets->jobs, compare_view, &hearing, VIEW_COUNT);
    Witness *witnesses = judge->witnesses.items;
    for (uint32_t i = 0; i < VIEW_COUNT; i++) {
        const Finding finding = hearing.findings[i];
        memmove(&witnesses[judge->witnesses.count], &witnesses[i * VIEW_PIXELS],
                finding.witnesses * sizeof(Witness));
        judge->witnesses.count += finding.witnesses;
        judge->fixed_cost += finding.fixed_cost;
        judge->veiled_pixels += finding.pixels;
    }
    return SAND_OK;
}

void sand_judge_free(Judge *judge, Memory *memory) {
    ARRAY_FREE(memory, &judge->truth);
    ARRAY_FREE(memory, &judge->stacks);
    ARRAY_FREE(memory, &judge->facets);
    ARRAY_FREE(memory, &judge->coverage);
    ARRAY_FREE(memory, &judge->witnesses);
}
