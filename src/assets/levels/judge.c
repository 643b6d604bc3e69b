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

sand_Status sand_judge_prepare(Judge *judge, const Assets *assets, const Draft *full, sand_Box bounds) {
    judge->assets = assets;
    TRY(ARRAY_RESIZE(assets->memory, &judge->stacks, VIEW_PIXELS));
    TRY(ARRAY_RESIZE(assets->memory, &judge->truth, (size_t)VIEW_COUNT * VIEW_PIXELS));
    TRY(prepare_facets(judge, full));
    for (uint32_t i = 0; i < VIEW_COUNT; i++) {
        View *view = &judge->views[i];
        *view = sand_view_of(bounds, i);
        judge->hole_cost += HOLE_COST * view->pixel_weight / VIEW_COUNT;
        sand_view_draw(view, assets, full, judge->stacks.items, NULL);
        for (uint32_t pixel = 0; pixel < VIEW_PIXELS; pixel++) {
            const Stack *stack = &judge->stacks.items[pixel];
            Shade *truth = &judge->truth.items[i * VIEW_PIXELS + pixel];
            *truth = stack->count > 0 ? shade_fragment(judge, view, stack->layers[0]) : (Shade){0};
            truth->veiled = stack->veiled;
            judge->pixels += stack->count > 0 || stack->veiled;
        }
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

static void compare_view(Judge *judge, uint32_t index) {
    const View *view = &judge->views[index];
    for (uint32_t i = 0; i < VIEW_PIXELS; i++) {
        const Stack *stack = &judge->stacks.items[i];
        const uint32_t pixel = index * VIEW_PIXELS + i;
        const Shade truth = judge->truth.items[pixel];
        const float empty = empty_cost(&judge->truth.items[index * VIEW_PIXELS], i) * view->pixel_weight;
        judge->veiled_pixels += stack->veiled;
        judge->fixed_cost += stack->veiled != truth.veiled ? VEIL_COST * view->pixel_weight : 0.0f;
        if (stack->count == 0) {
            judge->fixed_cost += empty;
            continue;
        }
        Witness *witness = &judge->witnesses.items[judge->witnesses.count++];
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
}

sand_Status sand_judge_compare(Judge *judge, const Draft *level) {
    judge->coverage.count = 0;
    judge->witnesses.count = 0;
    judge->fixed_cost = 0.0f;
    judge->veiled_pixels = 0;
    TRY(ARRAY_RESIZE_ZEROED(judge->assets->memory, &judge->coverage, draft_triangle_count(level)));
    TRY(prepare_facets(judge, level));
    for (uint32_t i = 0; i < VIEW_COUNT; i++) {
        TRY(ARRAY_RESERVE(judge->assets->memory, &judge->witnesses, judge->witnesses.count + VIEW_PIXELS));
        sand_view_draw(&judge->views[i], judge->assets, level, judge->stacks.items, judge->coverage.items);
        compare_view(judge, i);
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
