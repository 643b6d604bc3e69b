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

static real4 drape_span(const Tile *tile, const Sprite *sprite, Span span, real2 pixel, mask within) {
    Fragment cover = {.pixel = pixel};
    const mask covered = find_cover(tile, span, within, &cover);
    real4 ink = any_lane(covered) ? draped_ink(tile->frame, *sprite, cover) : (real4){0};
    ink.w = choose(covered, ink.w, 0.0f);
    return ink;
}

// `part` is the sprite's bounds within the tile.
FN void draw_span(const Tile *tile, int kind, const Sprite *sprite, word4 part, int32_t x, int32_t y) {
    const Span span = {x, y, SDL_min(tile->width - x, SPAN_WIDTH), SDL_min(tile->height - y, SPAN_ROWS)};
    const whole columns = x + lane_numbers() % SPAN_WIDTH;
    const whole rows = y + lane_numbers() / SPAN_WIDTH;
    const real2 pixel = make2(to_real(tile->x + columns) + 0.5f, to_real(tile->y + rows) + 0.5f);
    const mask within = both(columns < part.z, rows < part.w);
    const real4 ink = kind == SPRITE_DRAPED ? drape_span(tile, sprite, span, pixel, within)
                                            : sprite_ink(tile->frame, kind, *sprite, pixel);
    mask inked = both(within, ink.w > 0.0f);
    if (kind == SPRITE_RING && any_lane(inked)) {
        inked = both(inked, negate(hidden_lanes(tile, sprite, span, pixel, inked)));
    }
    if (any_lane(inked)) {
        blend_span(tile, span,
                   make4(choose(inked, ink.x, 0.0f), choose(inked, ink.y, 0.0f), choose(inked, ink.z, 0.0f),
                         choose(inked, ink.w, 0.0f)));
    }
}

// The sprite is a copy, so that writing pixels cannot change it, and what depends on it alone leaves the loops.
FN void draw_sprite(const Tile *tile, int kind, Sprite sprite) {
    const word4 part = {SDL_max(sprite.bounds.x - tile->x, 0), SDL_max(sprite.bounds.y - tile->y, 0),
                        SDL_min(sprite.bounds.z - tile->x, tile->width),
                        SDL_min(sprite.bounds.w - tile->y, tile->height)};
    for (int32_t y = part.y; y < part.w; y += SPAN_ROWS) {
        for (int32_t x = part.x; x < part.z; x += SPAN_WIDTH) {
            draw_span(tile, kind, &sprite, part, x, y);
        }
    }
}

// The kinds that come in thousands get loops of their own.
void KERNEL(draw_sprites)(const Tile *tile) {
    const SpriteBins *bins = tile->frame->sprite_bins;
    if (bins->starts.count == 0) {
        return;
    }
    for (uint32_t i = bins->starts.items[tile->number]; i < bins->starts.items[tile->number + 1]; i++) {
        const Sprite *sprite = &tile->frame->sprites[bins->indices.items[i]];
        if (sprite->look.x == SPRITE_GAUGES) {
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
