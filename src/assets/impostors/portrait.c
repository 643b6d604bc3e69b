#include "assets/impostors/portrait.h"

#include "assets/meshes/geometry.h"

#include <SDL3/SDL_stdinc.h>

enum { OVERSAMPLING = VIEW_SIZE / CELL_TEXELS };

// A card that leant further would be seen too differently from the edge of its range of directions.
#define STEEPEST 1.5f

static void add_paint(Paint *sum, const Paint *paint, float weight) {
    for (PaintKind kind = 0; kind < PAINT_KINDS; kind++) {
        sum->of[kind] = vec4_add_scaled(sum->of[kind], paint->of[kind], weight);
    }
}

typedef Paint Sums[CELL_TEXELS][CELL_TEXELS];

// Its colour is what shows beside the team's: less that share, and like that share, less the mesh's own shade.
static Paint paint_sample(const Sitter *sitter, const View *view, const Sample *sample) {
    const PosedTriangle *triangle = &sitter->triangles.items[sample->front.triangle];
    const Vec3 weights = fragment_weights(sample->front);
    Paint paint = sand_paint_at(sitter->assets, triangle, weights);
    const Vec3 normal = vec3_scale(vec4_xyz(paint.of[PAINT_NORMAL]), sample->reversed ? -1.0f : 1.0f);
    paint.of[PAINT_NORMAL] =
        (Vec4){vec3_dot(normal, vec3_normalize(view->x_axis)), vec3_dot(normal, vec3_normalize(view->y_axis)),
               vec3_dot(normal, view->to_eye), 1.0f};
    const float brightness =
        sand_sitter_brightness(sitter, vec3_blend(triangle->corners.positions, weights), normal);
    const float own = brightness * (1.0f - paint.of[PAINT_FINISH].w);
    paint.of[PAINT_COLOR] = vec4_from(vec3_scale(vec4_xyz(paint.of[PAINT_COLOR]), own), 1.0f);
    paint.of[PAINT_FINISH].w *= brightness;
    return paint;
}

// Each sum's alpha counts its samples.
static void sum_samples(Sums sums, const Sitter *sitter, const Exposure *exposure) {
    for (uint32_t i = 0; i < VIEW_PIXELS; i++) {
        if (exposure->samples[i].front.triangle != NONE) {
            const Paint paint = paint_sample(sitter, &exposure->view, &exposure->samples[i]);
            add_paint(&sums[i / VIEW_SIZE / OVERSAMPLING][i % VIEW_SIZE / OVERSAMPLING], &paint, 1.0f);
        }
    }
}

// An empty texel takes the mean of the smallest square round it that has anything, for filtering to mix with.
static Paint find_texel(Sums sums, int x, int y) {
    Paint sum = sums[y][x];
    for (int reach = 1; sum.of[PAINT_COLOR].w == 0.0f && reach <= CELL_TEXELS; reach *= 2) {
        for (int row = SDL_max(y - reach, 0); row <= SDL_min(y + reach, CELL_TEXELS - 1); row++) {
            for (int column = SDL_max(x - reach, 0); column <= SDL_min(x + reach, CELL_TEXELS - 1); column++) {
                add_paint(&sum, &sums[row][column], 1.0f);
            }
        }
    }
    Paint mean = {0};
    add_paint(&mean, &sum, 1.0f / float_max(sum.of[PAINT_COLOR].w, 1.0f));
    mean.of[PAINT_COLOR].w = sums[y][x].of[PAINT_COLOR].w / (OVERSAMPLING * OVERSAMPLING);
    return mean;
}

// Makes up for what averaging has done. Under the team's colour a texel takes the colour of the rest of the view,
// which filtering will mix with.
static void retouch(Paint *texels, uint32_t count) {
    Vec4 own = {.w = 1e-6f};
    for (uint32_t i = 0; i < count; i++) {
        const Vec4 color = texels[i].of[PAINT_COLOR];
        own = vec4_add_scaled(own, vec4_from(vec4_xyz(color), 1.0f - texels[i].of[PAINT_FINISH].w), color.w);
    }
    for (uint32_t i = 0; i < count; i++) {
        Vec4 *color = &texels[i].of[PAINT_COLOR];
        const Vec4 *finish = &texels[i].of[PAINT_FINISH];
        const Vec3 blend = vec3_add_scaled(vec4_xyz(*color), vec4_xyz(own), 0.05f * finish->w / own.w);
        *color = vec4_from(vec3_scale(blend, 1.0f / (1.0f - 0.95f * finish->w)), color->w);
    }
}

// Pixels from the view's middle, and depth. `inwards` is the share of the way from the front to the back.
static Vec3 sample_point(const Sample *samples, uint32_t pixel, float inwards) {
    const uint32_t row = pixel / VIEW_SIZE;
    return (Vec3){(float)(pixel % VIEW_SIZE) - VIEW_MIDDLE, (float)row - VIEW_MIDDLE,
                  float_mix(samples[pixel].front.depth, samples[pixel].back, inwards)};
}

// Depth as a function of a sample's place.
typedef struct Slab {
    Vec3 mean;
    Vec2 slope;
    float relief;
} Slab;

// By least squares. A little is added to the spreads, so that a line of samples has an answer too.
static Slab fit_slab(const Sample *samples, const View *view, float inwards) {
    Vec4 sum = {0};
    for (uint32_t i = 0; i < VIEW_PIXELS; i++) {
        if (samples[i].front.triangle != NONE) {
            sum = vec4_add_scaled(sum, vec4_from(sample_point(samples, i, inwards), 1.0f), 1.0f);
        }
    }
    const float weight = 1.0f / float_max(sum.w, 1.0f);
    const Vec3 mean = vec3_scale(vec4_xyz(sum), weight);
    Vec3 squares = {1, 1, 0};
    Vec3 products = {0}; // Of y and z, z and x, and x and y.
    for (uint32_t i = 0; i < VIEW_PIXELS; i++) {
        if (samples[i].front.triangle != NONE) {
            const Vec3 d = vec3_sub(sample_point(samples, i, inwards), mean);
            squares = vec3_add_scaled(squares, vec3_mul(d, d), weight);
            products = vec3_add_scaled(products, (Vec3){d.y * d.z, d.z * d.x, d.x * d.y}, weight);
        }
    }
    const float scale = 1.0f / (squares.x * squares.y - products.z * products.z);
    const Vec2 best = {(products.y * squares.y - products.x * products.z) * scale,
                       (products.x * squares.x - products.y * products.z) * scale};
    const Vec2 most = {STEEPEST / vec3_length(view->x_axis), STEEPEST / vec3_length(view->y_axis)};
    return (Slab){mean,
                  {float_clamp(best.x, -most.x, most.x), float_clamp(best.y, -most.y, most.y)},
                  sqrtf(float_max(squares.z - best.x * products.y - best.y * products.x, 0.0f))};
}

static Card place_card(const View *view, Slab slab) {
    const Vec3 steps[3] = {vec3_scale(view->x_axis, 1.0f / vec3_dot(view->x_axis, view->x_axis)),
                           vec3_scale(view->y_axis, 1.0f / vec3_dot(view->y_axis, view->y_axis)), view->to_eye};
    Card card = {.right = vec3_normalize(view->x_axis)};
    for (int i = 0; i < 4; i++) {
        const float x = (i & 1 ? 0.5f : -0.5f) * VIEW_SIZE;
        const float y = (i & 2 ? 0.5f : -0.5f) * VIEW_SIZE;
        const float depth = slab.mean.z + (x - slab.mean.x) * slab.slope.x + (y - slab.mean.y) * slab.slope.y;
        card.corners[i] = vec3_add(view->center, vec3_blend(steps, (Vec3){x, y, depth}));
    }
    return card;
}

void sand_portrait_draw(Portrait *portrait, const Sitter *sitter, Vec3 to_eye) {
    // Half a texel is left clear, so that neighbouring cells do not bleed into each other.
    sand_expose(&portrait->exposure, sitter, to_eye, 0.5f * OVERSAMPLING);
    const View *view = &portrait->exposure.view;
    Sums sums = {0};
    sum_samples(sums, sitter, &portrait->exposure);
    for (int i = 0; i < CELL_TEXELS * CELL_TEXELS; i++) {
        portrait->texels[i] = find_texel(sums, i % CELL_TEXELS, i / CELL_TEXELS);
    }
    retouch(portrait->texels, CELL_TEXELS * CELL_TEXELS);
    const Slab front = fit_slab(portrait->exposure.samples, view, 0.0f);
    portrait->front = place_card(view, front);
    portrait->middle = place_card(view, fit_slab(portrait->exposure.samples, view, 0.5f));
    portrait->relief = front.relief;
    portrait->texel_size = OVERSAMPLING / sqrtf(vec3_length(view->x_axis) * vec3_length(view->y_axis));
}
