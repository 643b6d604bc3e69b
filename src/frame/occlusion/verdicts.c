#include "frame/occlusion/verdicts.h"

#include "assets/meshes/geometry.h"

// Below this share, testing an object's meshlets costs more than it saves.
#define PARTLY_COVERED 0.25f

// Under a lower sun than this sine, shadows are too long to lie behind anything.
#define LOWEST_SUN 0.02f

// Cohen and Sutherland's: a bit for each side of the occluder's rectangle, widened by `reach`, that a point is
// past.
static uint32_t outcode(const Occluder *occluder, Vec3 point, float reach) {
    return (uint32_t)((point.x < occluder->ground_low.x - reach) |
                      (point.x > occluder->ground_high.x + reach) << 1 |
                      (point.z < occluder->ground_low.y - reach) << 2 |
                      (point.z > occluder->ground_high.y + reach) << 3);
}

// A bit for each occluder that the way from the camera to a sphere may cross, seen from above.
static uint32_t shortlist(const Court *court, Vec3 center, float radius) {
    const Lens *lens = court->lens;
    const float depth = vec3_dot(lens->forward, center) - lens->near_plane;
    const Vec3 camera = lens->perspective ? (Vec3){0} : vec3_add_scaled(center, lens->forward, -depth);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < court->occluders->chosen.count; i++) {
        const Occluder *occluder = &court->occluders->chosen.items[i];
        bits |= (uint32_t)((outcode(occluder, camera, radius) & outcode(occluder, center, radius)) == 0) << i;
    }
    return bits;
}

// It is judged at one place that the box and the hull's bounds share.
static bool is_behind(const ScreenHull *hull, const ScreenBox *box) {
    const Vec2 low = {float_max(box->low.x, hull->low.x), float_max(box->low.y, hull->low.y)};
    const Vec2 high = {float_min(box->high.x, hull->high.x), float_min(box->high.y, hull->high.y)};
    if (low.x >= high.x || low.y >= high.y) {
        return false;
    }
    const Chord chord = sand_hull_chord(hull, 0.5f * (low.y + high.y));
    const float x = float_clamp(0.5f * (low.x + high.x), (float)chord.left, (float)chord.right);
    return chord.left < chord.right && sand_chord_depth(chord, x) > box->nearest;
}

static Exposure expose(const Court *court, ScreenBox box, uint32_t suspects) {
    Exposure exposure = {box, 0.0f};
    if (!sand_crop_to_picture(court->buffer, &box.low, &box.high)) {
        return exposure;
    }
    const float area = (box.high.x - box.low.x) * (box.high.y - box.low.y);
    for (; suspects != 0 && exposure.covered < FULLY_COVERED; suspects &= suspects - 1) {
        const ScreenHull *hull = &court->occluders->chosen.items[__builtin_ctz(suspects)].hull;
        if (is_behind(hull, &box)) {
            exposure.covered =
                float_min(exposure.covered + sand_hull_overlap(hull, box.low, box.high) / area, 1.0f);
        }
    }
    return exposure;
}

static const Candidate *candidate_of(const Court *court, uint32_t instance) {
    return &court->culling->candidates.items[court->culling->sources.items[instance]];
}

static sand_Box transform_bounds(const Affine *transform, sand_Box box) {
    const Vec3 center = affine_apply(transform, box_center(box));
    const Vec3 reach = {vec3_dot(vec3_abs(vec4_xyz(transform->rows[0])), box_half_size(box)),
                        vec3_dot(vec3_abs(vec4_xyz(transform->rows[1])), box_half_size(box)),
                        vec3_dot(vec3_abs(vec4_xyz(transform->rows[2])), box_half_size(box))};
    return (sand_Box){vec3_sub(center, reach), vec3_add(center, reach)};
}

// In the world. Only its sphere holds a pose.
static sand_Box instance_bounds(const Court *court, const Mesh *mesh, uint32_t index) {
    const Instance *instance = &court->culling->instances.items[index];
    const Affine transform = sand_instance_transform(instance);
    const Candidate *candidate = candidate_of(court, index);
    const Vec3 reach = {candidate->radius, candidate->radius, candidate->radius};
    return instance->palette.x == 0
               ? transform_bounds(&transform, mesh->bounds)
               : (sand_Box){vec3_sub(candidate->center, reach), vec3_add(candidate->center, reach)};
}

static ScreenBox project_bounds(const Court *court, sand_Box bounds) {
    return sand_screen_box(&court->buffer->screen_from_world, box_center(bounds), box_half_size(bounds));
}

ScreenBox sand_instance_box(const Court *court, const Mesh *mesh, uint32_t instance) {
    const Instance *placed = &court->culling->instances.items[instance];
    if (placed->palette.x != 0) {
        return project_bounds(court, instance_bounds(court, mesh, instance));
    }
    const Matrix matrix = sand_matrix_for_instance(&court->buffer->screen_from_world, placed);
    return sand_screen_box(&matrix, box_center(mesh->bounds), box_half_size(mesh->bounds));
}

Exposure sand_object_exposure(const Court *court, const Mesh *mesh, uint32_t instance) {
    const Candidate *candidate = candidate_of(court, instance);
    const uint32_t suspects = shortlist(court, candidate->center, candidate->radius);
    return suspects != 0 ? expose(court, sand_instance_box(court, mesh, instance), suspects) : (Exposure){0};
}

static Exposure expose_bounds(const Court *court, sand_Box bounds) {
    const uint32_t suspects = shortlist(court, box_center(bounds), vec3_length(box_half_size(bounds)));
    return suspects != 0 ? expose(court, project_bounds(court, bounds), suspects) : (Exposure){0};
}

// Moves each point by `step` times the row's value there.
static Affine shear(Vec4 row, Vec3 step) {
    return (Affine){{vec4_add_scaled((Vec4){1, 0, 0, 0}, row, step.x),
                     vec4_add_scaled((Vec4){0, 1, 0, 0}, row, step.y),
                     vec4_add_scaled((Vec4){0, 0, 1, 0}, row, step.z)}};
}

// The shadow also darkens what lies a little above its plane, so the flattened box is slid that far up the rays.
Exposure sand_planar_exposure(const Court *court, const Mesh *mesh, uint32_t instance, const CasterPlane *plane) {
    const Lens *lens = court->lens;
    const Vec3 light = court->culling->cascades->direction;
    const Vec3 normal = vec4_xyz(plane->height_row);
    const float lift = plane->clearance_slack.x + plane->clearance_slack.y;
    const float share = lift / (lens->perspective ? plane->height_row.w : -vec3_dot(normal, lens->forward));
    if (!(share > 0.0f && share < (lens->perspective ? 1.0f : SAND_MAX_COORDINATE))) {
        return (Exposure){0};
    }
    const Affine flatten = shear(plane->height_row, vec3_scale(light, -1.0f / vec3_dot(normal, light)));
    const sand_Box flat = transform_bounds(&flatten, instance_bounds(court, mesh, instance));
    const Vec3 low = vec3_add_scaled(flat.min, lens->perspective ? flat.min : lens->forward, -share);
    const Vec3 high = vec3_add_scaled(flat.max, lens->perspective ? flat.max : lens->forward, -share);
    return expose_bounds(court, (sand_Box){low, high});
}

// The caster's box is swept along the light, down to the lowest receiver.
Exposure sand_shadow_exposure(const Court *court, const Mesh *mesh, uint32_t instance, float blur) {
    const Cascades *cascades = court->culling->cascades;
    if (cascades->direction.y > -LOWEST_SUN) {
        return (Exposure){0};
    }
    const sand_Box caster = instance_bounds(court, mesh, instance);
    const Vec3 margin = {blur, blur, blur};
    sand_Box swept = {vec3_sub(caster.min, margin), vec3_add(caster.max, margin)};
    const float drop = float_max(swept.max.y - cascades->lowest, 0.0f);
    const Vec3 travel = vec3_scale(cascades->direction, -drop / cascades->direction.y);
    swept = box_union(swept, (sand_Box){vec3_add(swept.min, travel), vec3_add(swept.max, travel)});
    swept.min.y = swept.max.y - drop;
    return expose_bounds(court, swept);
}

Verdict sand_verdict(const Court *court, Exposure exposure) {
    if (exposure.covered >= FULLY_COVERED &&
        sand_cover_hides(court->buffer, exposure.box, sand_cover_area(court->buffer))) {
        return VERDICT_HIDDEN;
    }
    return exposure.covered >= PARTLY_COVERED ? VERDICT_PARTLY_HIDDEN : VERDICT_VISIBLE;
}
