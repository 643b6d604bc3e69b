// A strategy camera sees a thin slab of ground through a deep frustum, so each cascade covers only the part of its
// slice that lies in that slab. An upright cylinder is fitted to that part: like the usual sphere, its size does
// not change as the camera pans or turns, and under a low sun it is much the smaller. Sizes move in coarse steps
// and positions in whole texels, so shadows do not shimmer.
#include "frame/light/cascades.h"

// The share of a slice over which it fades into the next.
#define FADE_SHARE 0.1f

// From high up, shadows reach this many times the depth at which the battle begins.
#define HIGH_REACH 4.0f

// Of a cascade's side. Under MSAA and jitter, a pixel is shaded a little outside the view.
#define REGION_MARGIN (1.0f / 64.0f)

#define SIZE_STEPS_PER_DOUBLING 8.0f

// The corners of a convex solid: a slice's 12 edges give two each at the most.
typedef struct Hull {
    Vec3 points[24];
    uint32_t count;
} Hull;

// Narrows `span` to where start + t * rate is not negative.
static void keep_non_negative(Interval *span, float start, float rate) {
    if (rate > 0.0f) {
        span->low = float_max(span->low, -start / rate);
    } else if (rate < 0.0f) {
        span->high = float_min(span->high, -start / rate);
    } else if (start < 0.0f) {
        *span = EMPTY_INTERVAL;
    }
}

static void add_edge(Hull *hull, Vec3 from, Vec3 to, Interval heights) {
    Interval span = {0.0f, 1.0f};
    keep_non_negative(&span, from.y - heights.low, to.y - from.y);
    keep_non_negative(&span, heights.high - from.y, from.y - to.y);
    if (span.low <= span.high) {
        hull->points[hull->count++] = vec3_mix(from, to, span.low);
        hull->points[hull->count++] = vec3_mix(from, to, span.high);
    }
}

// The part of the view that lies between two depths and two heights.
static Hull slice_hull(const Lens *lens, Interval depths, Interval heights) {
    static const Vec2 corners[5] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    Hull hull = {0};
    for (int i = 0; i < 4; i++) {
        const Vec3 near_corner = sand_lens_point(lens, corners[i], depths.low);
        const Vec3 far_corner = sand_lens_point(lens, corners[i], depths.high);
        add_edge(&hull, near_corner, far_corner, heights);
        add_edge(&hull, near_corner, sand_lens_point(lens, corners[i + 1], depths.low), heights);
        add_edge(&hull, far_corner, sand_lens_point(lens, corners[i + 1], depths.high), heights);
    }
    return hull;
}

static Interval hull_extent(const Hull *hull, Vec3 axis) {
    Interval extent = EMPTY_INTERVAL;
    for (uint32_t i = 0; i < hull->count; i++) {
        const float along = vec3_dot(hull->points[i], axis);
        extent = interval_join(extent, (Interval){along, along});
    }
    return extent;
}

static float middle(Interval interval) {
    return 0.5f * (interval.low + interval.high);
}

// Pads the slab to round heights, so that units on the move seldom change it, and makes it relative to the eye.
static Interval steady_heights(const Lens *lens, Interval heights) {
    const float least = 1e-3f * fabsf(lens->eye.y - heights.low) + 1e-6f;
    const float step = exp2f(ceilf(log2f(float_max(0.125f * (heights.high - heights.low), least))));
    return (Interval){step * floorf(heights.low / step - 0.01f) - lens->eye.y,
                      step * ceilf(heights.high / step + 0.01f) - lens->eye.y};
}

typedef struct Cylinder {
    Vec3 center;
    float radius, half_height;
} Cylinder;

static Cylinder fit_cylinder(const Lens *lens, const Hull *hull) {
    // Level axes that turn with the camera, so that the fit is the same whichever way it faces.
    const Vec3 up = {0, 1, 0};
    const Vec3 sideways = fabsf(lens->right.y) < 0.9f ? lens->right : lens->up;
    const Vec3 ahead = vec3_normalize(vec3_cross(up, sideways));
    const Vec3 across = vec3_cross(ahead, up);
    const Interval heights = hull_extent(hull, up);

    Cylinder cylinder = {.half_height = 0.5f * (heights.high - heights.low)};
    cylinder.center = vec3_add_scaled(vec3_scale(ahead, middle(hull_extent(hull, ahead))), across,
                                      middle(hull_extent(hull, across)));
    cylinder.center.y = middle(heights);
    for (uint32_t i = 0; i < hull->count; i++) {
        const Vec3 offset = vec3_sub(hull->points[i], cylinder.center);
        cylinder.radius = float_max(cylinder.radius, hypotf(offset.x, offset.z));
    }
    return cylinder;
}

static double precise_dot(Vec3 a, Vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

// The row that counts `steps` along `axis` across the cylinder, with `spare` of them left over. Its steps fall on
// a grid that is fixed in the host's world.
static Vec4 snapped_row(const Lens *lens, const Cylinder *cylinder, Vec3 axis, float steps, float spare) {
    const float half = cylinder->radius * hypotf(axis.x, axis.z) + cylinder->half_height * fabsf(axis.y);
    const float needed = float_max(2.0f * half / (steps - spare), 1e-12f);
    const float step = exp2f(ceilf(log2f(needed) * SIZE_STEPS_PER_DOUBLING) / SIZE_STEPS_PER_DOUBLING);
    const Vec3 row = vec3_scale(axis, 1.0f / step);
    const double at_eye = precise_dot(row, lens->eye);
    const double at_start = floor(at_eye + precise_dot(row, cylinder->center) - 0.5 * steps);
    return vec4_from(row, (float)(at_eye - at_start));
}

static float length_squared(Vec4 row) {
    return vec3_dot(vec4_xyz(row), vec4_xyz(row));
}

static Cascade fit_cascade(const Lens *lens, const sand_Quality *quality, Vec3 direction,
                           const Cylinder *cylinder) {
    const bool upright = hypotf(direction.x, direction.z) < 1e-4f;
    const Vec3 right = vec3_normalize(vec3_cross(direction, upright ? (Vec3){0, 0, -1} : (Vec3){0, 1, 0}));
    const float size = (float)quality->shadow_size;
    const float spare = (float)quality->shadow_filter + 4.0f; // For the filter, the normal offset and snapping.
    Cascade cascade = {
        .row_x = snapped_row(lens, cylinder, right, size, spare),
        .row_y = snapped_row(lens, cylinder, vec3_cross(direction, right), size, spare),
        .row_depth = snapped_row(lens, cylinder, vec3_scale(direction, -1.0f), SHADOW_DEPTH_STEPS,
                                 SHADOW_DEPTH_STEPS / 8.0f),
    };
    const float x = length_squared(cascade.row_x);
    const float y = length_squared(cascade.row_y);
    const float depth = length_squared(cascade.row_depth);
    cascade.slope_texel = (Vec4){depth / x, depth / y, 1.0f / sqrtf(float_max(x, y)), 0.0f};
    return cascade;
}

// A polygon round the hull, with a margin of so many texels.
static ReadRegion read_region(const Cascade *cascade, const Hull *hull, float margin) {
    ReadRegion region;
    for (int i = 0; i < REGION_SIDES; i++) {
        const float angle = radians(360.0f / REGION_SIDES * (float)i);
        const Vec2 inwards = {cosf(angle), sinf(angle)};
        const Vec4 row = vec4_add_scaled(vec4_scale(cascade->row_x, inwards.x), cascade->row_y, inwards.y);
        region.sides[i] = (Vec3){inwards.x, inwards.y, margin - hull_extent(hull, vec4_xyz(row)).low - row.w};
    }
    return region;
}

static DrawList cascade_view(const Cascade *cascade, Vec3 direction, uint32_t size) {
    const float to_clip = 2.0f / (float)size;
    const Vec4 one = {0, 0, 0, 1};
    const Vec4 dx = vec4_scale(cascade->row_x, 1.0f / length_squared(cascade->row_x));
    const Vec4 dy = vec4_scale(cascade->row_y, 1.0f / length_squared(cascade->row_y));
    return (DrawList){
        .clip_from_world = {{
            vec4_add_scaled(vec4_scale(one, -1.0f), cascade->row_x, to_clip),
            vec4_add_scaled(one, cascade->row_y, -to_clip),
            vec4_scale(cascade->row_depth, 1.0f / SHADOW_DEPTH_STEPS),
            one,
        }},
        .pixels_per_metre = 1.0f / cascade->slope_texel.z,
        .samples = 1,
        .rays =
            {
                .origin = vec4_add_scaled(vec4_scale(dx, -cascade->row_x.w), dy, -cascade->row_y.w),
                .origin_dx = dx,
                .origin_dy = dy,
                .direction = vec4_from(direction, 0.0f),
            },
    };
}

// The mean of logarithmic and even spacing. Without perspective, even spacing is right.
static float split_depth(const Lens *lens, Interval depths, float share) {
    const float even = float_mix(depths.low, depths.high, share);
    return lens->perspective ? 0.5f * (even + depths.low * powf(depths.high / depths.low, share)) : even;
}

// The depths at which the view is between two heights.
static Interval depths_within(const Lens *lens, Interval slab) {
    const Hull hull = slice_hull(lens, (Interval){lens->near_plane, lens->far_plane}, slab);
    const Interval depths = hull_extent(&hull, lens->forward);
    return (Interval){float_max(depths.low, lens->near_plane), depths.high};
}

static float shadow_reach(const Lens *lens, const sand_Quality *quality, float first_depth) {
    return lens->perspective
               ? float_max(quality->shadow_distance, HIGH_REACH * first_depth)
               : first_depth + float_max(quality->shadow_distance, HIGH_REACH * 2.0f * lens->half_size.y);
}

Cascades sand_fit_cascades(const Lens *lens, const sand_Quality *quality, Vec3 direction, Interval heights,
                           float usual_height, FramePacket *packet) {
    if (heights.low > heights.high) {
        return (Cascades){0};
    }
    const Interval slab = steady_heights(lens, heights);
    Interval depths = depths_within(lens, slab);
    // Reach is counted from the battle, not from the slab's top, which one aircraft or peak can lift to the camera.
    const Interval battle =
        steady_heights(lens, (Interval){heights.low, float_clamp(usual_height, heights.low, heights.high)});
    const Interval battle_depths = depths_within(lens, battle);
    const float reach =
        shadow_reach(lens, quality, battle_depths.low <= battle_depths.high ? battle_depths.low : depths.low);
    const bool reaches_all = depths.high <= reach;
    depths.high = float_min(depths.high, reach);

    Cascades cascades = {.direction = direction, .floor = slab.low, .lowest = heights.low - lens->eye.y};
    Interval slice = {depths.low, depths.low};
    for (uint32_t i = 0; i < quality->shadow_cascades && depths.low < depths.high; i++) {
        slice.high = split_depth(lens, depths, (float)(i + 1) / (float)quality->shadow_cascades);
        const Hull hull = slice_hull(lens, slice, slab);
        const float fade = FADE_SHARE * (slice.high - slice.low);
        if (hull.count == 0 || !(fade > 0.0f)) {
            continue;
        }
        const Cylinder cylinder = fit_cylinder(lens, &hull);
        Cascade cascade = fit_cascade(lens, quality, direction, &cylinder);
        const bool ends_view = reaches_all && i + 1 == quality->shadow_cascades;
        cascade.fade = ends_view ? (Vec4){0, 1, 0, 0} : (Vec4){-1.0f / fade, slice.high / fade, 0, 0};

        const float texel = 1.0f / sqrtf(float_min(length_squared(cascade.row_x), length_squared(cascade.row_y)));
        cascades.filter_reach = float_max(cascades.filter_reach, (float)quality->shadow_filter * texel);
        cascades.depths[cascades.count] = slice;
        packet->constants.cascades[cascades.count] = cascade;
        packet->read_regions[cascades.count] = read_region(
            &cascade, &hull, (float)quality->shadow_filter + REGION_MARGIN * (float)quality->shadow_size);
        packet->cascades[cascades.count++] = cascade_view(&cascade, direction, quality->shadow_size);
        slice.low = slice.high - fade;
    }
    packet->constants.shadows =
        (word4){(int32_t)cascades.count, (int32_t)quality->shadow_size, (int32_t)quality->shadow_filter, 0};
    return cascades;
}

// The cascades' squares overlap widely, so testing against those would draw most casters several times. Instead
// the sphere is swept along the light to the floor, and what is in view of that sweep is compared with the slices.
uint32_t sand_cascades_darkened(const Cascades *cascades, const Lens *lens, Vec3 center, float radius) {
    const float reach = radius + cascades->filter_reach;
    Interval sweep = {0.0f, 1e12f};
    keep_non_negative(&sweep, center.y + reach - cascades->floor, cascades->direction.y);
    for (int i = 0; i < 4; i++) {
        const Vec4 side = lens->sides[i];
        keep_non_negative(&sweep, vec4_apply(side, center) + reach, vec3_dot(vec4_xyz(side), cascades->direction));
    }
    if (sweep.low > sweep.high) {
        return 0;
    }
    const float depth = vec3_dot(lens->forward, center);
    const float rate = vec3_dot(lens->forward, cascades->direction);
    const float nearest = depth + float_min(rate * sweep.low, rate * sweep.high) - reach;
    const float farthest = depth + float_max(rate * sweep.low, rate * sweep.high) + reach;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < cascades->count; i++) {
        bits |= (uint32_t)(nearest <= cascades->depths[i].high && farthest >= cascades->depths[i].low) << i;
    }
    return bits;
}
