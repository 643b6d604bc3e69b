#include <SDL3/SDL_stdinc.h>

#include "cpu/kernels/scene.h"
#include "cpu/kernels/sprites.h"

FN real4 sample_sprite_texture(Scene scene, Footprint footprint) {
    const CpuTexture *texture = &scene->textures[scene->sprite_texture];
    return sample_trilinear(texture, &scene->assets->textures.items[scene->sprite_texture], footprint,
                            texture->coding, true);
}

FN whole4 layer_texels(Scene scene, whole x, whole y) {
    return sheet_texels(&scene->layer, x, y);
}

#include "shading/sprites.h"

// A register's pixels: two rows, as most sprites are narrower than one register.
enum { SPAN_ROWS = LANES == 16 ? 2 : 1, SPAN_WIDTH = LANES / SPAN_ROWS };

// In the tile. A span that would cross its edge has fewer pixels.
typedef struct Span {
    int32_t x, y, width, height;
} Span;

FN uint8_t *span_row(const Tile *tile, Span span, int32_t row) {
    const sand_Pixels *target = &tile->frame->target;
    return target->data + (size_t)(tile->y + span.y + row) * target->pitch + 4 * (size_t)(tile->x + span.x);
}

FN whole load_span(const Tile *tile, Span span) {
    if (span.width == SPAN_WIDTH && span.height == SPAN_ROWS) {
        quad quads[LANES / 4];
        UNROLLED for (int32_t lane = 0; lane < LANES; lane += 4) {
            memcpy(&quads[lane / 4], span_row(tile, span, lane / SPAN_WIDTH) + (size_t)(lane % SPAN_WIDTH) * 4,
                   sizeof(quad));
        }
        return (whole)lanes_join(quads);
    }
    int32_t pixels[SPAN_ROWS][SPAN_WIDTH] = {0};
    for (int32_t row = 0; row < span.height; row++) {
        memcpy(pixels[row], span_row(tile, span, row), 4 * (size_t)span.width);
    }
    return load_whole(pixels);
}

FN void store_span(const Tile *tile, Span span, whole values) {
    int32_t pixels[SPAN_ROWS][SPAN_WIDTH];
    store_whole(pixels, values);
    for (int32_t row = 0; row < span.height; row++) {
        if (span.width == SPAN_WIDTH) {
            memcpy(span_row(tile, span, row), pixels[row], sizeof pixels[row]);
        } else {
            memcpy(span_row(tile, span, row), pixels[row], 4 * (size_t)span.width);
        }
    }
}

FN void blend_span(const Tile *tile, Span span, real4 ink) {
    if (tile->frame->target.order == SAND_PIXELS_BGRA) {
        ink = make4(ink.z, ink.y, ink.x, ink.w);
    }
    const whole old = load_span(tile, span);
    const real4 color =
        add_ink(make4(unpack_byte(old, 0), unpack_byte(old, 1), unpack_byte(old, 2), unpack_byte(old, 3)), ink);
    store_span(tile, span,
               lanes_round(color.x * 255.0f) | lanes_round(color.y * 255.0f) << 8 |
                   lanes_round(color.z * 255.0f) << 16 | lanes_round(color.w * 255.0f) << 24);
}

// Gives `cover` what the visibility buffer has under the inked lanes, and returns those where it has anything.
static mask find_cover(const Tile *tile, Span span, mask inked, Fragment *cover) {
    mask covered = {0};
    for (uint32_t lanes = lanes_bits(inked); lanes != 0; lanes &= lanes - 1) {
        const int lane = lowest_bit(lanes);
        const int32_t at = block_order(span.x + lane % SPAN_WIDTH, span.y + lane / SPAN_WIDTH);
        if (tile->workspace->triangles[at] != NO_TRIANGLE) {
            cover->instance[lane] = tile->workspace->instances[at];
            cover->triangle[lane] = tile->workspace->triangles[at];
            covered[lane] = -1;
        }
    }
    if (any_lane(covered)) {
        cover->instance = fill_idle_lanes(cover->instance, covered);
        cover->triangle = fill_idle_lanes(cover->triangle, covered);
    }
    return covered;
}

static mask hidden_lanes(const Tile *tile, const Sprite *ring, Span span, real2 pixel, mask inked) {
    Fragment cover = {.pixel = pixel};
    const mask covered = find_cover(tile, span, inked, &cover);
    return any_lane(covered) ? both(covered, hides_ring(tile->frame, *ring, cover)) : covered;
}

FN Span span_at(const Tile *tile, int32_t x, int32_t y) {
    return (Span){x, y, SDL_min(tile->width - x, SPAN_WIDTH), SDL_min(tile->height - y, SPAN_ROWS)};
}

FN real2 span_pixels(const Tile *tile, Span span) {
    return make2(to_real(tile->x + span.x + lane_numbers() % SPAN_WIDTH) + 0.5f,
                 to_real(tile->y + span.y + lane_numbers() / SPAN_WIDTH) + 0.5f);
}

// `part` is a rectangle of the tile, as in Sprite.bounds.
FN mask lanes_within(Span span, word4 part) {
    const whole columns = span.x + lane_numbers() % SPAN_WIDTH;
    const whole rows = span.y + lane_numbers() / SPAN_WIDTH;
    return both(both(columns >= part.x, columns < part.z), both(rows >= part.y, rows < part.w));
}

FN word4 part_in_tile(const Tile *tile, word4 bounds) {
    return (word4){SDL_max(bounds.x - tile->x, 0), SDL_max(bounds.y - tile->y, 0),
                   SDL_min(bounds.z - tile->x, tile->width), SDL_min(bounds.w - tile->y, tile->height)};
}

FN void ink_span(const Tile *tile, Span span, real4 ink, mask inked) {
    if (any_lane(inked)) {
        blend_span(tile, span,
                   make4(choose(inked, ink.x, 0.0f), choose(inked, ink.y, 0.0f), choose(inked, ink.z, 0.0f),
                         choose(inked, ink.w, 0.0f)));
    }
}

FN void draw_span(const Tile *tile, int kind, const Sprite *sprite, word4 part, Span span) {
    const real2 pixel = span_pixels(tile, span);
    const real4 ink = sprite_ink(tile->frame, kind, *sprite, pixel);
    mask inked = both(lanes_within(span, part), ink.w > 0.0f);
    if (kind == SPRITE_RING && any_lane(inked)) {
        inked = both(inked, negate(hidden_lanes(tile, sprite, span, pixel, inked)));
    }
    ink_span(tile, span, ink, inked);
}

// The sprite is a copy, so that writing pixels cannot change it, and what depends on it alone leaves the loops.
FN void draw_sprite(const Tile *tile, int kind, Sprite sprite) {
    const word4 part = part_in_tile(tile, sprite.bounds);
    for (int32_t y = part.y; y < part.w; y += SPAN_ROWS) {
        for (int32_t x = part.x; x < part.z; x += SPAN_WIDTH) {
            draw_span(tile, kind, &sprite, part, span_at(tile, x, y));
        }
    }
}

// Finding the ground costs far more than inking it, so all draped sprites share what is found under a strip of
// rows.
enum {
    STRIP_ROWS = 16,
    SPANS_ACROSS = TILE_SIZE / SPAN_WIDTH,
    STRIP_SPANS = SPANS_ACROSS * STRIP_ROWS / SPAN_ROWS
};

typedef struct Drape {
    RingPoint point;
    real pixel; // No step to a neighbouring pixel is longer, in metres.
    real4 ink;  // Of all the sprites so far.
} Drape;

typedef struct Strip {
    int32_t top;
    bool found[STRIP_SPANS];
    Drape drapes[STRIP_SPANS];
} Strip;

static Drape find_drape(const Tile *tile, Span span) {
    Fragment cover = {.pixel = span_pixels(tile, span)};
    const mask covered =
        find_cover(tile, span, lanes_within(span, (word4){0, 0, tile->width, tile->height}), &cover);
    Drape drape = {0};
    if (any_lane(covered)) {
        drape.point = find_draped_point(tile->frame, cover);
        drape.point.ahead = both(drape.point.ahead, covered);
        drape.pixel = sqrt(dot3(drape.point.dx, drape.point.dx) + dot3(drape.point.dy, drape.point.dy));
    }
    return drape;
}

// A line's bounds allow for all the heights that the ground may have, so most of their spans miss it.
FN mask may_ink(const Sprite *sprite, const Drape *drape) {
    const real aside = (drape->point.position.z - sprite->place.z) * sprite->detail.x -
                       (drape->point.position.x - sprite->place.x) * sprite->detail.y;
    return sprite->look.z == DRAPED_LINE
               ? both(drape->point.ahead, abs(aside) < (sprite->place.w + 0.5f) * drape->pixel)
               : drape->point.ahead;
}

FN void drape_sprite(const Tile *tile, Strip *strip, Sprite sprite) {
    const word4 part = part_in_tile(tile, sprite.bounds);
    const int32_t bottom = SDL_min(part.w, strip->top + STRIP_ROWS);
    for (int32_t y = SDL_max(part.y & -SPAN_ROWS, strip->top); y < bottom; y += SPAN_ROWS) {
        for (int32_t x = part.x & -SPAN_WIDTH; x < part.z; x += SPAN_WIDTH) {
            const int32_t index = (y - strip->top) / SPAN_ROWS * SPANS_ACROSS + x / SPAN_WIDTH;
            Drape *drape = &strip->drapes[index];
            if (!strip->found[index]) {
                strip->found[index] = true;
                *drape = find_drape(tile, span_at(tile, x, y));
            }
            if (any_lane(may_ink(&sprite, drape))) {
                const real4 ink = draped_ink(sprite, drape->point);
                const mask inked = both(lanes_within(span_at(tile, x, y), part), ink.w > 0.0f);
                const real3 color =
                    choose3(inked, add_scaled3(xyz(ink), xyz(drape->ink), 1.0f - ink.w), xyz(drape->ink));
                drape->ink =
                    make4(color.x, color.y, color.z, choose(inked, mix(drape->ink.w, 1.0f, ink.w), drape->ink.w));
            }
        }
    }
}

// Draws the run of draped sprites that `indices` starts with, and returns its length.
static uint32_t draw_draped(const Tile *tile, const uint32_t *indices, uint32_t most) {
    const Sprite *sprites = tile->frame->sprites;
    uint32_t count = 0;
    while (count < most && sprites[indices[count]].look.x == SPRITE_DRAPED) {
        count++;
    }
    Strip strip;
    for (strip.top = 0; strip.top < tile->height; strip.top += STRIP_ROWS) {
        SDL_zeroa(strip.found);
        for (uint32_t i = 0; i < count; i++) {
            drape_sprite(tile, &strip, sprites[indices[i]]);
        }
        for (int32_t i = 0; i < STRIP_SPANS; i++) {
            if (strip.found[i]) {
                const Span span =
                    span_at(tile, i % SPANS_ACROSS * SPAN_WIDTH, strip.top + i / SPANS_ACROSS * SPAN_ROWS);
                ink_span(tile, span, strip.drapes[i].ink, strip.drapes[i].ink.w > 0.0f);
            }
        }
    }
    return count;
}

// The kinds that come in thousands get loops of their own.
void KERNEL(draw_sprites)(const Tile *tile) {
    const SpriteBins *bins = tile->frame->sprite_bins;
    if (bins->starts.count == 0) {
        return;
    }
    const uint32_t end = bins->starts.items[tile->number + 1];
    for (uint32_t i = bins->starts.items[tile->number]; i < end; i++) {
        const Sprite *sprite = &tile->frame->sprites[bins->indices.items[i]];
        if (sprite->look.x == SPRITE_DRAPED) {
            i += draw_draped(tile, &bins->indices.items[i], end - i) - 1;
        } else if (sprite->look.x == SPRITE_GAUGES) {
            draw_sprite(tile, SPRITE_GAUGES, *sprite);
        } else if (sprite->look.x == SPRITE_SHAPE) {
            draw_sprite(tile, SPRITE_SHAPE, *sprite);
        } else if (sprite->look.x == SPRITE_RING) {
            draw_sprite(tile, SPRITE_RING, *sprite);
        } else {
            draw_sprite(tile, sprite->look.x, *sprite);
        }
    }
}
