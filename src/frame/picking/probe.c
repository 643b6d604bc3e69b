#include "frame/picking/probe.h"

#include "assets/meshes/meshlets.h"

#include <SDL3/SDL_stdinc.h>

Probe sand_probe(const Lens *lens, Vec2 center, Vec2 half_size) {
    const float density = 1.0f / sand_lens_pixel_size(lens, 1.0f);
    const Vec4 depth = vec4_from(lens->forward, 0.0f);
    const Vec4 w = lens->perspective ? depth : (Vec4){0, 0, 0, 1};
    const Vec2 shift = {0.5f * (float)lens->width - center.x, center.y - 0.5f * (float)lens->height};
    const float spread = lens->perspective ? 1.0f : 0.0f;
    return (Probe){
        .x = vec4_add_scaled(vec4_from(vec3_scale(lens->right, density), 0.0f), w, shift.x),
        .y = vec4_add_scaled(vec4_from(vec3_scale(lens->up, density), 0.0f), w, shift.y),
        .w = w,
        .depth = depth,
        .half_size = half_size,
        .near_plane = lens->near_plane,
        .far_plane = lens->far_plane,
        .slopes = {hypotf(density, spread * (fabsf(shift.x) + half_size.x + PROBE_MARGIN)),
                   hypotf(density, spread * (fabsf(shift.y) + half_size.y + PROBE_MARGIN))},
    };
}

// A point after the probe's rows. Doubles keep the products of floats exact, and a huge triangle sharp when it is
// clipped to a few pixels.
typedef struct Corner {
    double x, y, w, depth;
} Corner;

enum { PLANE_COUNT = 6 };

// Each plane adds at most one corner to a convex polygon; the rest is room for what rounding may do.
typedef struct Polygon {
    Corner corners[2 * (3 + PLANE_COUNT)];
    uint32_t count;
} Polygon;

typedef struct Search {
    Probe probe; // For points of the mesh. It shrinks as better contacts are found.
    const Figure *figure;
    const Section *section;
    Contact *best; // Null when any touch will do.
    bool found;
} Search;

static Corner mix_corners(Corner a, Corner b, double t) {
    return (Corner){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.w + (b.w - a.w) * t,
                    a.depth + (b.depth - a.depth) * t};
}

// Not negative inside.
static double clearance(const Probe *probe, uint32_t plane, Corner corner) {
    const double across = probe->half_size.x * corner.w;
    const double along = probe->half_size.y * corner.w;
    const double clearances[PLANE_COUNT] = {corner.depth - probe->near_plane,
                                            probe->far_plane - corner.depth,
                                            across + corner.x,
                                            across - corner.x,
                                            along + corner.y,
                                            along - corner.y};
    return clearances[plane];
}

// Sutherland and Hodgman's algorithm.
static void clip(Polygon *polygon, const Probe *probe, uint32_t plane) {
    const Polygon source = *polygon;
    polygon->count = 0;
    for (uint32_t i = 0; i < source.count && polygon->count + 2 <= SDL_arraysize(polygon->corners); i++) {
        const Corner from = source.corners[i];
        const Corner to = source.corners[(i + 1) % source.count];
        const double before = clearance(probe, plane, from);
        const double after = clearance(probe, plane, to);
        if (before >= 0.0) {
            polygon->corners[polygon->count++] = from;
        }
        if ((before >= 0.0) != (after >= 0.0)) {
            polygon->corners[polygon->count++] = mix_corners(from, to, before / (before - after));
        }
    }
}

static Polygon part_inside(const Probe *probe, const Corner corners[3]) {
    Polygon polygon = {{corners[0], corners[1], corners[2]}, 3};
    for (uint32_t plane = 0; plane < PLANE_COUNT && polygon.count > 0; plane++) {
        clip(&polygon, probe, plane);
    }
    return polygon;
}

static void narrow_to_best(Search *search) {
    const float reach = search->best->gap + PROBE_HAIRLINE;
    search->probe.half_size = (Vec2){reach, reach};
    if (search->best->gap == 0.0f) {
        search->probe.far_plane = float_min(search->probe.far_plane, search->best->depth);
    }
}

static void offer(Search *search, Vec2 offset, double depth) {
    const float gap = hypotf(offset.x, offset.y);
    const Contact contact = {gap < PROBE_HAIRLINE ? 0.0f : gap, (float)depth, offset};
    if (sand_contact_beats(contact, *search->best)) {
        *search->best = contact;
        search->found = true;
        narrow_to_best(search);
    }
}

// Offers the point of an edge that is closest to the centre in the picture.
static void offer_edge(Search *search, Corner a, Corner b) {
    const double x = a.x / a.w;
    const double y = a.y / a.w;
    const double dx = b.x / b.w - x;
    const double dy = b.y / b.w - y;
    const double length_squared = dx * dx + dy * dy;
    const double share = length_squared > 0.0 ? SDL_clamp(-(x * dx + y * dy) / length_squared, 0.0, 1.0) : 0.0;
    const double share_in_space = share * a.w / (share * a.w + (1.0 - share) * b.w);
    offer(search, (Vec2){(float)(x + share * dx), (float)(y + share * dy)},
          mix_corners(a, b, share_in_space).depth);
}

static uint32_t planes_outside(const Probe *probe, Corner corner) {
    uint32_t planes = 0;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        planes |= (uint32_t)(clearance(probe, plane, corner) < 0.0) << plane;
    }
    return planes;
}

// The edge functions are homogeneous (Olano and Greer, 1997), so corners behind the eye need no care.
static void search_triangle(Search *search, const Corner corners[3]) {
    double weights[3];
    double facing = 0.0;
    for (uint32_t i = 0; i < 3; i++) {
        const Corner a = corners[(i + 1) % 3];
        const Corner b = corners[(i + 2) % 3];
        weights[i] = a.x * b.y - a.y * b.x;
        facing += weights[i] * corners[i].w;
    }
    if (facing == 0.0 || (!search->section->two_sided && (facing < 0.0) != search->figure->mirrored)) {
        return;
    }
    if (search->best && weights[0] * facing >= 0.0 && weights[1] * facing >= 0.0 && weights[2] * facing >= 0.0) {
        const double depth =
            (weights[0] * corners[0].depth + weights[1] * corners[1].depth + weights[2] * corners[2].depth) /
            (weights[0] + weights[1] + weights[2]);
        if (depth >= search->probe.near_plane && depth <= search->probe.far_plane) {
            offer(search, (Vec2){0}, depth);
            return;
        }
    }
    const Polygon polygon = part_inside(&search->probe, corners);
    search->found |= !search->best && polygon.count > 0;
    for (uint32_t i = 0; search->best && i < polygon.count; i++) {
        offer_edge(search, polygon.corners[i], polygon.corners[(i + 1) % polygon.count]);
    }
}

static bool is_over(const Search *search) {
    return search->found && !search->best;
}

static bool is_posed(const Figure *figure) {
    return figure->deformer.palette.x != 0;
}

static void find_corners(const Figure *figure, uint32_t triangle, Vec3 points[3]) {
    if (is_posed(figure)) {
        sand_deform_triangle(&figure->deformer, figure->assets->triangles.items[triangle].corners_material, points);
        return;
    }
    for (uint32_t k = 0; k < 3; k++) {
        points[k] = sand_triangle_corner(figure->assets, triangle, k);
    }
}

static void search_meshlet(Search *search, uint32_t meshlet) {
    const Probe *probe = &search->probe;
    const Section *section = search->section;
    const uint32_t end = SDL_min((meshlet + 1) * MESHLET_TRIANGLES, section->triangle_count);
    for (uint32_t i = meshlet * MESHLET_TRIANGLES; i < end && !is_over(search); i++) {
        Vec3 points[3];
        find_corners(search->figure, section->first_triangle + i, points);
        Corner corners[3];
        uint32_t all_outside = UINT32_MAX;
        for (uint32_t k = 0; k < 3; k++) {
            const Vec3 point = points[k];
            corners[k] = (Corner){vec4_apply(probe->x, point), vec4_apply(probe->y, point),
                                  vec4_apply(probe->w, point), vec4_apply(probe->depth, point)};
            all_outside &= planes_outside(probe, corners[k]);
        }
        if (all_outside == 0) {
            search_triangle(search, corners);
        }
    }
}

// How far a row's value can stray, within a box, from that at its centre.
static float stray(Vec4 row, Vec3 half_size) {
    return vec3_dot(vec3_abs(vec4_xyz(row)), half_size);
}

static bool may_touch_box(const Probe *probe, Vec3 center, Vec3 half_size) {
    const float w = vec4_apply(probe->w, center) + stray(probe->w, half_size);
    const float depth = vec4_apply(probe->depth, center);
    const float thickness = stray(probe->depth, half_size) + 1e-5f * fabsf(depth);
    return fabsf(vec4_apply(probe->x, center)) - stray(probe->x, half_size) <=
               (probe->half_size.x + PROBE_MARGIN) * w &&
           fabsf(vec4_apply(probe->y, center)) - stray(probe->y, half_size) <=
               (probe->half_size.y + PROBE_MARGIN) * w &&
           float_within(depth, probe->near_plane - thickness, probe->far_plane + thickness);
}

// Depth first through the section's boxes, with a cursor for each tier.
static void search_section(Search *search) {
    const Tiers tiers = sand_section_tiers(search->section);
    Range boxes[MAX_TIERS];
    uint32_t tier = tiers.count - 1;
    boxes[tier] = (Range){0, tiers.box_counts[tier]};
    while (tier < tiers.count && !is_over(search)) {
        if (boxes[tier].count == 0) {
            tier++;
            continue;
        }
        const uint32_t box = boxes[tier].first++;
        boxes[tier].count--;
        const MeshletGroup *group =
            &search->figure->mesh->groups.items[tiers.first_groups[tier] + box / GROUP_MESHLETS];
        if (!may_touch_box(&search->probe, sand_group_column(group->centers, box % GROUP_MESHLETS),
                           sand_group_column(group->half_sizes, box % GROUP_MESHLETS))) {
            continue;
        }
        if (tier == 0) {
            search_meshlet(search, box);
        } else {
            tier--;
            const uint32_t first = box * GROUP_MESHLETS;
            boxes[tier] = (Range){first, SDL_min(tiers.box_counts[tier] - first, GROUP_MESHLETS)};
        }
    }
}

// The boxes are of the mesh as it is stored, so they serve only for what the pose leaves there.
static void search_posed_section(Search *search) {
    const Section *section = search->section;
    const uint32_t unmoved = sand_unmoved_meshlets(section, search->figure->deformer.palette);
    for (uint32_t i = 0; i * MESHLET_TRIANGLES < section->triangle_count; i++) {
        const MeshletGroup *group = &search->figure->mesh->groups.items[section->first_group + i / GROUP_MESHLETS];
        if (i >= unmoved || may_touch_box(&search->probe, sand_group_column(group->centers, i % GROUP_MESHLETS),
                                          sand_group_column(group->half_sizes, i % GROUP_MESHLETS))) {
            search_meshlet(search, i);
        }
    }
}

// The probe is taken to the mesh, which needs no inverse, so a scale of zero along one axis is no trouble.
static bool search_figure(const Probe *probe, const Figure *figure, Contact *best) {
    Search search = {.probe = *probe, .figure = figure, .best = best};
    search.probe.x = affine_pull_back(&figure->transform, probe->x);
    search.probe.y = affine_pull_back(&figure->transform, probe->y);
    search.probe.w = affine_pull_back(&figure->transform, probe->w);
    search.probe.depth = affine_pull_back(&figure->transform, probe->depth);
    if (best) {
        narrow_to_best(&search);
    }
    for (uint32_t i = 0; i < figure->sections.count; i++) {
        search.section = &figure->mesh->sections.items[figure->sections.first + i];
        if (is_posed(figure)) {
            search_posed_section(&search);
        } else if (may_touch_box(&search.probe, box_center(search.section->bounds),
                                 box_half_size(search.section->bounds))) {
            search_section(&search);
        }
    }
    return search.found;
}

bool sand_probe_approach(const Probe *probe, const Figure *figure, Contact *best) {
    return search_figure(probe, figure, best);
}

bool sand_probe_touches(const Probe *probe, const Figure *figure) {
    return search_figure(probe, figure, NULL);
}
