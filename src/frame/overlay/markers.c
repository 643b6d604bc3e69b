#include "frame/overlay/markers.h"

#include <float.h>

#define CHARGE_INK INK(250, 205, 70, 255)

// In points.
#define NARROWEST_BAR 16.0f
#define WIDEST_BAR 96.0f
#define SMALLEST_RING 5.0f

static Vec3 half_size(const Subject *subject) {
    return vec3_mul(box_half_size(subject->mesh->bounds), vec3_abs(subject->stance.scale));
}

static Affine rotation_of(const Subject *subject) {
    return affine_compose((Vec3){0}, subject->stance.rotation, (Vec3){1, 1, 1});
}

// From the centre of the bounds to their farthest corner along a unit direction.
static float reach_along(const Subject *subject, Vec3 direction) {
    const Affine rotation = rotation_of(subject);
    return vec3_dot(vec3_abs(vec4_xyz(affine_pull_back(&rotation, vec4_from(direction, 0.0f)))),
                    half_size(subject));
}

static float pixel_size(const Subject *subject) {
    const Lens *lens = subject->lens;
    return sand_lens_pixel_size(lens, float_max(vec3_dot(lens->forward, subject->center), lens->near_plane));
}

// A model's origin is on the ground, even when its foundations go deeper, unless it is modelled about its middle.
static float ground_height(const Subject *subject) {
    const float half = reach_along(subject, (Vec3){0, 1, 0});
    const float origin = subject->stance.position.y - subject->lens->eye.y;
    return origin < subject->center.y - 0.5f * half ? origin : subject->center.y - half;
}

// The direction of the model's x on the ground, and the half sizes.
static Vec4 ring_shape(const Subject *subject) {
    const Vec3 half = half_size(subject);
    const float least = SMALLEST_RING * subject->pen->scale * pixel_size(subject);
    if (subject->object->kind != SAND_KIND_BUILDING) {
        // Between the circles that touch the box's sides and its corners, as few models fill the corners.
        const float radius = float_max(0.56f * (float_max(half.x, half.z) + hypotf(half.x, half.z)), least);
        return (Vec4){1, 0, radius, radius};
    }
    const Affine rotation = rotation_of(subject);
    const Vec3 level = {rotation.rows[0].x, 0, rotation.rows[2].x};
    const Vec3 along = vec3_length(level) > 0.1f ? vec3_normalize(level) : (Vec3){1, 0, 0};
    const Vec2 reach = {reach_along(subject, along), reach_along(subject, (Vec3){-along.z, 0, along.x})};
    const float margin = float_max(0.12f * float_min(reach.x, reach.y), 0.6f * least);
    return (Vec4){along.x, along.z, reach.x + margin, reach.y + margin};
}

static word4 ring_bounds(const Subject *subject, Vec3 center, Vec4 shape, float margin) {
    const Lens *lens = subject->lens;
    Vec2 low = {FLT_MAX, FLT_MAX};
    Vec2 high = {-FLT_MAX, -FLT_MAX};
    for (int corner = 0; corner < 4; corner++) {
        const float along = corner & 1 ? shape.z : -shape.z;
        const float across = corner & 2 ? shape.w : -shape.w;
        const Vec3 point =
            vec3_add(center, (Vec3){along * shape.x - across * shape.y, 0, along * shape.y + across * shape.x});
        if (lens->perspective && vec3_dot(lens->forward, point) < lens->near_plane) {
            return subject->pen->clip;
        }
        const Vec2 place = sand_picture_place(lens, point);
        low = (Vec2){float_min(low.x, place.x - margin), float_min(low.y, place.y - margin)};
        high = (Vec2){float_max(high.x, place.x + margin), float_max(high.y, place.y + margin)};
    }
    return sand_sprite_bounds(subject->pen, low, high);
}

Sprite sand_ring_sprite(const Subject *subject, int32_t ink) {
    const Vec3 center = {subject->center.x, ground_height(subject), subject->center.z};
    const Vec4 shape = ring_shape(subject);
    const float scale = subject->pen->scale;
    const float width = float_clamp(0.08f * shape.z / pixel_size(subject), 1.4f * scale, 2.5f * scale);
    return (Sprite){
        .bounds = ring_bounds(subject, center, shape, 2.0f * width + 1.0f),
        .look = {SPRITE_RING, sand_fade_ink(ink, 1.0f - subject->fade), subject->object->kind == SAND_KIND_BUILDING,
                 0},
        .place = vec4_from(center, width),
        .detail = shape,
    };
}

// A unit counts as a cylinder, so that its bar keeps still as it turns.
static float cylinder_top_row(const Subject *subject, Vec3 top) {
    const Lens *lens = subject->lens;
    const Vec3 half = half_size(subject);
    const Vec3 away = vec3_scale((Vec3){lens->right.z, 0, -lens->right.x}, float_max(half.x, half.z));
    return float_min(sand_picture_place(lens, vec3_add(top, away)).y,
                     sand_picture_place(lens, vec3_sub(top, away)).y);
}

// The bounds would not do: those of a tower on a wide base reach far above it in the picture.
static float outline_top_row(const Subject *subject) {
    const Stance stance = subject->stance;
    const Affine transform =
        affine_compose(vec3_sub(stance.position, subject->lens->eye), stance.rotation, stance.scale);
    float row = FLT_MAX;
    for (int i = 0; i < BOX_DIRECTIONS; i++) {
        row = float_min(row, sand_picture_place(subject->lens, affine_apply(&transform, subject->mesh->tips[i])).y);
    }
    return row;
}

// The middle of the object's top edge in the picture.
static Vec2 summit(const Subject *subject) {
    const Lens *lens = subject->lens;
    const Vec3 top = vec3_add(subject->center, (Vec3){0, reach_along(subject, (Vec3){0, 1, 0}), 0});
    const Vec2 middle = sand_picture_place(lens, subject->center);
    const Vec2 of_mesh = {0.5f * (middle.x + sand_picture_place(lens, top).x),
                          subject->object->kind == SAND_KIND_UNIT ? cylinder_top_row(subject, top)
                                                                  : outline_top_row(subject)};
    return (Vec2){float_mix(of_mesh.x, middle.x, subject->fade),
                  float_mix(of_mesh.y, middle.y - 0.5f * subject->icon_size, subject->fade)};
}

// In whole pixels, the frame included.
typedef struct BarLayout {
    Vec2 corner, size;
    float first_end; // How far down the first gauge ends.
    float pitch;     // Of the segments, or 0.
} BarLayout;

static BarLayout lay_out_bars(const Subject *subject) {
    const Pen *pen = subject->pen;
    const Object *object = subject->object;
    const Vec3 half = half_size(subject);
    const float fitting = 1.6f * float_max(float_max(half.x, half.z), 0.5f * half.y) / pixel_size(subject);
    const float wanted = float_mix(float_clamp(fitting, NARROWEST_BAR * pen->scale, WIDEST_BAR * pen->scale),
                                   subject->icon_size + 2.0f * pen->line, subject->fade);
    BarLayout layout = {.size.x = 2.0f * (floorf(0.5f * wanted) + pen->line)};

    // Segments are all of one width. They are left out when too many would make a blur.
    const float segments = object->health == NO_BAR ? 0.0f : (float)object->health_segments;
    if (segments > 1.0f && wanted >= 2.5f * pen->line * segments) {
        layout.pitch = floorf(wanted / segments + 0.5f);
        layout.size.x = layout.pitch * segments + pen->line;
    }
    const float thickness =
        float_max(floorf((wanted < 56.0f * pen->scale ? 3.0f : 4.0f) * pen->scale + 0.5f), 2.0f);
    const bool both = object->health != NO_BAR && object->charge != NO_BAR;
    layout.first_end = pen->line + thickness;
    layout.size.y = layout.first_end + pen->line + (both ? thickness : 0.0f);

    const Vec2 top = summit(subject);
    layout.corner =
        (Vec2){floorf(top.x - 0.5f * layout.size.x + 0.5f), floorf(top.y - 1.5f * pen->scale) - layout.size.y};
    return layout;
}

// Only what is empty looks empty, and only what is full looks full.
static float filled_length(uint8_t bar, float length) {
    const float filled = floorf(length * (float)bar / FULL_BAR + 0.5f);
    return bar == 0 || bar >= FULL_BAR ? filled : float_clamp(filled, 1.0f, length - 1.0f);
}

Sprite sand_bars_sprite(const Subject *subject, int32_t ink) {
    const Object *object = subject->object;
    const BarLayout layout = lay_out_bars(subject);
    const bool has_health = object->health != NO_BAR;
    const float line = subject->pen->line;
    const float length = layout.size.x - 2.0f * line;
    const int32_t charge_ink = sand_fade_ink(CHARGE_INK, (float)((uint32_t)ink >> 24) / 255.0f);

    Sprite sprite = sand_box_sprite(subject->pen, layout.corner, layout.size, 0, 0);
    sprite.look = (word4){SPRITE_GAUGES, has_health ? ink : charge_ink, charge_ink, (int32_t)line};
    sprite.detail = (Vec4){filled_length(has_health ? object->health : object->charge, length),
                           filled_length(object->charge, length), layout.pitch, layout.first_end};
    return sprite;
}

// Each hexadecimal digit is a row, the top one last, with its leftmost dot in the lowest bit.
static const int32_t DIGITS[10] = {0x6999996, 0xe444464, 0xf124896, 0x6986896, 0x88f9ac8,
                                   0x698871f, 0x6997116, 0x222448f, 0x6996996, 0x688e996};

Sprite sand_number_sprite(const Subject *subject, bool beside_bars) {
    const int number = subject->object->group;
    const int count = 1 + (number >= 10) + (number >= 100);
    int32_t glyphs[3] = {0};
    for (int i = count - 1, rest = number; i >= 0; i--, rest /= 10) {
        glyphs[i] = DIGITS[rest % 10];
    }
    const float dot = float_max(floorf(subject->pen->scale + 0.5f), 1.0f);
    const Vec2 size = {dot * (float)(count * (GLYPH_WIDTH + 1) + 1), dot * (GLYPH_HEIGHT + 2)};
    const BarLayout bars = lay_out_bars(subject);
    const float indent = beside_bars ? -size.x : floorf(0.5f * (bars.size.x - size.x));
    const Vec2 corner = {bars.corner.x + indent, bars.corner.y + bars.size.y - size.y};

    Sprite sprite = sand_box_sprite(subject->pen, corner, size, 0, 0);
    sprite.look = (word4){SPRITE_GLYPHS, glyphs[0], glyphs[1], glyphs[2]};
    sprite.place.z = dot;
    return sprite;
}
