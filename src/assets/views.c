#include "assets/views.h"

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

// Pixels are sampled at whole coordinates.
static Vec3 project(const View *view, Vec3 position) {
    const Vec3 offset = vec3_sub(position, view->center);
    const float middle = 0.5f * (VIEW_SIZE - 1);
    return (Vec3){vec3_dot(offset, view->x_axis) + middle, vec3_dot(offset, view->y_axis) + middle,
                  vec3_dot(offset, view->to_eye)};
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

// The first pixel at or after a coordinate.
static int pixel_from(float coordinate) {
    return VIEW_SIZE - (int)float_clamp(VIEW_SIZE - coordinate, 0.0f, VIEW_SIZE);
}

// Returns how many pixels it covers.
static uint32_t draw_triangle(const Vec3 corners[3], uint32_t triangle, bool opaque, Stack *stacks) {
    const Vec3 b = vec3_sub(corners[1], corners[0]);
    const Vec3 c = vec3_sub(corners[2], corners[0]);
    const float scale = 1.0f / (b.x * c.y - b.y * c.x);
    const sand_Box box = box_of_triangle(corners);
    const int x_end = pixel_from(box.max.x);
    const int y_end = pixel_from(box.max.y);
    uint32_t covered = 0;
    for (int y = pixel_from(box.min.y); y < y_end; y++) {
        for (int x = pixel_from(box.min.x); x < x_end; x++) {
            const Vec2 offset = {(float)x - corners[0].x, (float)y - corners[0].y};
            const Vec2 weights = {(offset.x * c.y - offset.y * c.x) * scale,
                                  (b.x * offset.y - b.y * offset.x) * scale};
            if (float_min(float_min(weights.x, weights.y), 1.0f - weights.x - weights.y) >= 0.0f) {
                Stack *stack = &stacks[y * VIEW_SIZE + x];
                if (opaque) {
                    insert(stack, (Fragment){triangle, corners[0].z + weights.x * b.z + weights.y * c.z, weights});
                }
                stack->veiled |= !opaque;
                covered++;
            }
        }
    }
    return covered;
}

void sand_view_draw(const View *view, const Assets *assets, const Draft *draft, Stack *stacks, uint32_t *coverage) {
    for (uint32_t i = 0; i < VIEW_PIXELS; i++) {
        stacks[i].count = 0;
        stacks[i].veiled = false;
    }
    for (uint32_t triangle = 0; triangle < draft_triangle_count(draft); triangle++) {
        const DraftVertex *first = draft_corner(draft, triangle, 0);
        const Corners at = draft_corners(draft, triangle);
        const Vec3 corners[3] = {project(view, at.at[0]), project(view, at.at[1]), project(view, at.at[2])};
        const float area = area_normal(corners).z;
        const bool shows = area > 0.0f || (area < 0.0f && material_two_sided(assets, first->material));
        if (shows) {
            const uint32_t covered = draw_triangle(corners, triangle, draft_is_opaque(draft, triangle), stacks);
            if (coverage) {
                coverage[triangle] += covered;
            }
        }
    }
}
