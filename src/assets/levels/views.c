#include "assets/levels/views.h"

#include <SDL3/SDL_stdinc.h>

// Battles are seen and lit from above, so the views from below are fewer and count for less.
enum { UPPER_VIEWS = 22, LOWER_VIEWS = VIEW_COUNT - UPPER_VIEWS };
#define LOWER_WEIGHT 0.15f

#define GOLDEN_ANGLE 2.3999632f

static Vec3 fit_axis(Vec3 axis, sand_Box bounds) {
    return vec3_scale(axis, 0.5f * VIEW_SIZE / vec3_dot(vec3_abs(axis), box_half_size(bounds)));
}

View sand_view_of(sand_Box bounds, uint32_t index) {
    const bool upper = index < UPPER_VIEWS;
    const float step = (float)index + 0.5f - UPPER_VIEWS;
    const float height = -step / (float)(upper ? UPPER_VIEWS : LOWER_VIEWS);
    const float radius = sqrtf(1.0f - height * height);
    const float angle = GOLDEN_ANGLE * (float)(index + 1);

    View view = {.center = box_center(bounds), .to_eye = {radius * cosf(angle), height, radius * sinf(angle)}};
    // A little askew, so that upright edges do not line up with the pixels.
    const Vec3 right = vec3_normalize(vec3_cross((Vec3){0.1f, 1.0f, 0.07f}, view.to_eye));
    view.x_axis = fit_axis(right, bounds);
    view.y_axis = fit_axis(vec3_cross(view.to_eye, right), bounds);
    const float share = (upper ? 1.0f : LOWER_WEIGHT) / (UPPER_VIEWS + LOWER_VIEWS * LOWER_WEIGHT);
    view.pixel_weight = share / vec3_length(view.x_axis) / vec3_length(view.y_axis);
    return view;
}

static void insert(Stack *stack, Fragment fragment) {
    uint32_t place = stack->count;
    for (; place > 0 && stack->layers[place - 1].depth < fragment.depth; place--) {
        if (place < VIEW_LAYERS) {
            stack->layers[place] = stack->layers[place - 1];
        }
    }
    if (place < VIEW_LAYERS) {
        stack->layers[place] = fragment;
        stack->count = SDL_min(stack->count + 1, VIEW_LAYERS);
    }
}

typedef struct Stacker {
    Stack *stacks;
    bool opaque;
    uint32_t covered;
} Stacker;

static void stack_fragment(void *context, uint32_t pixel, Fragment fragment) {
    Stacker *stacker = context;
    if (stacker->opaque) {
        insert(&stacker->stacks[pixel], fragment);
    }
    stacker->stacks[pixel].veiled |= !stacker->opaque;
    stacker->covered++;
}

void sand_view_draw(const View *view, const Assets *assets, const Draft *draft, Stack *stacks,
                    atomic_uint *coverage) {
    for (uint32_t i = 0; i < VIEW_PIXELS; i++) {
        stacks[i].count = 0;
        stacks[i].veiled = false;
    }
    for (uint32_t triangle = 0; triangle < draft_triangle_count(draft); triangle++) {
        const DraftVertex *first = draft_corner(draft, triangle, 0);
        const Corners at = draft_corners(draft, triangle);
        const Vec3 corners[3] = {view_project(view, at.at[0]), view_project(view, at.at[1]),
                                 view_project(view, at.at[2])};
        const float area = area_normal(corners).z;
        const bool shows = area > 0.0f || (area < 0.0f && material_two_sided(assets, first->material));
        if (shows) {
            Stacker stacker = {stacks, draft_is_opaque(draft, triangle), 0};
            view_scan(corners, triangle, stack_fragment, &stacker);
            // Most are past that after a few views, and the threads then only read.
            if (coverage && stacker.covered > 0 && coverage[triangle] < SURE_COVERAGE) {
                coverage[triangle] += stacker.covered;
            }
        }
    }
}
