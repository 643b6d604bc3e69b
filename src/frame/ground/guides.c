// A draped sprite reads the ground at every pixel of its bounds, so an outline is cut into short pieces to find
// where it can be, and is then drawn by small sprites that never overlap. It costs its length, not its area.
#include "frame/ground/guides.h"

#include "base/color.h"
#include "base/error.h"
#include "frame/ground/decals.h"

#include <SDL3/SDL_stdinc.h>

enum { BAND_ROWS = 16, LONGEST_PIECE = 24, MOST_HALVINGS = 24 };

#define NO_BAND ((Band){{EMPTY_INTERVAL, EMPTY_INTERVAL}})

// The pixels that some ground can cover, and how many there are to a metre at its nearest.
typedef struct Outline {
    bool seen;
    Interval across, down;
    float density;
} Outline;

static Interval project(float middle, float half, Vec2 densities, uint32_t pixels, float margin) {
    const float low = float_min((middle - half) * densities.x, (middle - half) * densities.y);
    const float high = float_max((middle + half) * densities.x, (middle + half) * densities.y);
    return (Interval){0.5f * (float)pixels + low - margin, 0.5f * (float)pixels + high + margin};
}

// Of the ground or the water between two corners, and a sprite's line round it.
static Outline outline_ground(const GuideInput *input, const Sprite *sprite, Vec2 a, Vec2 b) {
    const Lens *lens = input->lens;
    const Vec2 low = {float_min(a.x, b.x), float_min(a.y, b.y)};
    const Vec2 high = {float_max(a.x, b.x), float_max(a.y, b.y)};
    const Interval ground = sand_relief_heights(input->relief, low, high);
    const float top = float_max(ground.high, input->water_level);
    const sand_Box box = {{low.x, float_min(float_max(ground.low, input->water_level), top), low.y},
                          {high.x, top, high.y}};
    const Vec3 center = box_center(box);
    const Vec3 half = box_half_size(box);
    if (isinf(top) || !sand_lens_sees_box(lens, center, half)) {
        return (Outline){0};
    }
    const float depth = vec3_dot(lens->forward, center);
    const float thickness = vec3_dot(vec3_abs(lens->forward), half);
    const Vec2 densities = {1.0f / sand_lens_pixel_size(lens, float_max(depth - thickness, lens->near_plane)),
                            1.0f / sand_lens_pixel_size(lens, float_max(depth + thickness, lens->near_plane))};
    const float margin = sprite->place.w + 2.0f;
    return (Outline){
        true,
        project(vec3_dot(lens->right, center), vec3_dot(vec3_abs(lens->right), half), densities, lens->width,
                margin),
        project(-vec3_dot(lens->up, center), vec3_dot(vec3_abs(lens->up), half), densities, lens->height, margin),
        densities.x};
}

static sand_Status add_within(const GuideInput *input, Sprite sprite, Interval across, Interval down,
                              Sprites *sprites) {
    sprite.bounds = sand_sprite_bounds(input->pen, (Vec2){across.low, down.low}, (Vec2){across.high, down.high});
    return sprite.bounds.z > 0 ? ARRAY_PUSH(input->memory, sprites, sprite) : SAND_OK;
}

// For a filled shape, which lies within `reach` of its centre along x and z.
static sand_Status add_area(const GuideInput *input, Sprite sprite, float reach, Sprites *sprites) {
    const Outline outline = outline_ground(input, &sprite, (Vec2){sprite.place.x - reach, sprite.place.z - reach},
                                           (Vec2){sprite.place.x + reach, sprite.place.z + reach});
    return outline.seen ? add_within(input, sprite, outline.across, outline.down, sprites) : SAND_OK;
}

// `share` runs from 0 to 1, along a line or round a circle.
static Vec2 point_on(const Sprite *sprite, float share) {
    const float reach = sprite->detail.z;
    const Vec2 way = sprite->look.z == DRAPED_CIRCLE ? sand_yaw_axis(360.0f * share)
                                                     : (Vec2){sprite->detail.x * (2.0f * share - 1.0f),
                                                              sprite->detail.y * (2.0f * share - 1.0f)};
    return (Vec2){sprite->place.x + reach * way.x, sprite->place.z + reach * way.y};
}

static void widen_bands(Bands *bands, const Outline *outline, int side) {
    const float last = (float)(bands->count - 1);
    const size_t end = (size_t)float_clamp(outline->down.high / BAND_ROWS, 0.0f, last) + 1;
    for (size_t band = (size_t)float_clamp(outline->down.low / BAND_ROWS, 0.0f, last); band < end; band++) {
        bands->items[band].sides[side] = interval_join(bands->items[band].sides[side], outline->across);
    }
}

// No piece is more than a quarter of a circle, so its ends bound it.
static void trace_outline(Bands *bands, const GuideInput *input, const Sprite *sprite) {
    Interval pending[4 + MOST_HALVINGS] = {{0.0f, 0.25f}, {0.25f, 0.5f}, {0.5f, 0.75f}, {0.75f, 1.0f}};
    for (uint32_t count = 4; count > 0;) {
        const Interval piece = pending[--count];
        const Vec2 from = point_on(sprite, piece.low);
        const Vec2 to = point_on(sprite, piece.high);
        const Outline outline = outline_ground(input, sprite, from, to);
        const float length = float_max(fabsf(to.x - from.x), fabsf(to.y - from.y)) * outline.density;
        if (length > LONGEST_PIECE && piece.high - piece.low > 4.0f / (1 << MOST_HALVINGS)) {
            const float middle = 0.5f * (piece.low + piece.high);
            pending[count++] = (Interval){piece.low, middle};
            pending[count++] = (Interval){middle, piece.high};
        } else if (outline.seen) {
            const Vec3 offset = {from.x - sprite->place.x, 0.0f, from.y - sprite->place.z};
            widen_bands(bands, &outline, vec3_dot(input->lens->right, offset) > 0.0f);
        }
    }
}

// Leaves the bands empty again.
static sand_Status add_outline(Bands *bands, const GuideInput *input, Sprite sprite, Sprites *sprites) {
    trace_outline(bands, input, &sprite);
    for (size_t i = 0; i < bands->count; i++) {
        const Band band = bands->items[i];
        const Interval both = interval_join(band.sides[0], band.sides[1]);
        const Interval down = {(float)(i * BAND_ROWS), (float)((i + 1) * BAND_ROWS)};
        bands->items[i] = NO_BAND;
        if (band.sides[0].high + 2.0f < band.sides[1].low && both.low < both.high) {
            TRY(add_within(input, sprite, band.sides[0], down, sprites));
            TRY(add_within(input, sprite, band.sides[1], down, sprites));
        } else if (both.low < both.high) {
            TRY(add_within(input, sprite, both, down, sprites));
        }
    }
    return SAND_OK;
}

static Sprite draped_sprite(const GuideInput *input, int32_t shape, Vec2 center, int32_t ink, float points) {
    const Vec3 eye = input->lens->eye;
    return (Sprite){.look = {SPRITE_DRAPED, ink, shape, 0},
                    .place = {center.x - eye.x, 0.0f, center.y - eye.z, points * input->pen->scale}};
}

static sand_Status add_guide(Bands *bands, const GuideInput *input, const sand_Guide *guide, Sprites *sprites) {
    const int32_t ink = sand_fade_ink(sand_ink(vec4_xyz(guide->color)), guide->color.w);
    if (guide->kind == SAND_GUIDE_CIRCLE) {
        Sprite circle = draped_sprite(input, DRAPED_CIRCLE, guide->position, ink, guide->width);
        circle.look.w = (int32_t)unit_to_byte(guide->fill);
        circle.detail.z = guide->radius;
        return circle.look.w > 0 ? add_area(input, circle, guide->radius, sprites)
                                 : add_outline(bands, input, circle, sprites);
    }
    const Vec2 half = {0.5f * (guide->end.x - guide->position.x), 0.5f * (guide->end.y - guide->position.y)};
    const float reach = hypotf(half.x, half.y);
    if (reach < 1e-6f) {
        return SAND_OK;
    }
    Sprite line = draped_sprite(input, DRAPED_LINE, (Vec2){guide->position.x + half.x, guide->position.y + half.y},
                                ink, guide->width);
    line.detail = (Vec4){half.x / reach, half.y / reach, reach, guide->dash};
    // Dashes are counted from the end, which keeps still while a unit travels.
    line.place.y =
        guide->dash > 0.0f ? (float)fmod(reach + fmod(input->time, 1e9) * guide->speed, guide->dash) : 0.0f;
    return add_outline(bands, input, line, sprites);
}

static sand_Status add_placement(const GuideInput *input, const sand_Placement *placement, Sprites *sprites) {
    const Vec2 axis = sand_yaw_axis(placement->yaw);
    const float size = placement->cell_size;
    const int32_t inks[2] = {sand_fade_ink(sand_ink(placement->free_color), 0.9f),
                             sand_fade_ink(sand_ink(placement->blocked_color), 0.9f)};
    for (uint32_t i = 0; i < placement->columns * placement->rows; i++) {
        const uint32_t row = i / placement->columns;
        const Vec2 own = {size * ((float)(i % placement->columns) - 0.5f * (float)(placement->columns - 1)),
                          size * ((float)row - 0.5f * (float)(placement->rows - 1))};
        const Vec2 center = {placement->position.x + own.x * axis.x - own.y * axis.y,
                             placement->position.z + own.x * axis.y + own.y * axis.x};
        const bool blocked = placement->blocked && placement->blocked[i];
        Sprite cell = draped_sprite(input, DRAPED_SQUARE, center, inks[blocked], 1.0f);
        cell.look.w = blocked ? 150 : 90;
        cell.detail = (Vec4){axis.x, axis.y, 0.44f * size, 0.0f};
        TRY(add_area(input, cell, cell.detail.z * (fabsf(axis.x) + fabsf(axis.y)), sprites));
    }
    return SAND_OK;
}

sand_Status sand_guides_build(Bands *bands, const GuideInput *input, Sprites *sprites) {
    TRY(ARRAY_RESIZE(input->memory, bands, divide_up(input->lens->height, BAND_ROWS)));
    for (size_t i = 0; i < bands->count; i++) {
        bands->items[i] = NO_BAND;
    }
    for (uint32_t i = 0; i < input->options->placement_count; i++) {
        TRY(add_placement(input, &input->options->placements[i], sprites));
    }
    for (uint32_t i = 0; i < input->options->guide_count; i++) {
        TRY(add_guide(bands, input, &input->options->guides[i], sprites));
    }
    return SAND_OK;
}
