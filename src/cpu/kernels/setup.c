// From a tile's draws to snapped triangles, a register at a time. Most are dropped here: they face away, miss the
// tile, or are so small that they fall between pixel centres.
#include "assets/meshes/meshlets.h"
#include "cpu/kernels/sun_mask.h"

// Binning has tested the section's box, and up to here its meshlets' boxes cost more to test than they save.
enum { FEW_TRIANGLES = 2 * MESHLET_TRIANGLES };

// One draw, while its triangles are set up.
typedef struct Setup {
    Raster *raster;
    Matrix matrix; // From the mesh to the screen.
    float facing, reach;
    int32_t instance;
    const CoverBuffer *cover; // Null unless occluders may hide some of it.
} Setup;

// Two triangles that share a corner must get the same bits for it, or cracks open; hence no free arithmetic.
FN real transform_row(Vec4 row, real3 point) {
    return lanes_mul_add(wide(row.x), point.x,
                         lanes_mul_add(wide(row.y), point.y, lanes_mul_add(wide(row.z), point.z, wide(row.w))));
}

FN real snap(real coordinate, real scale, int32_t tile_origin) {
    return to_real(lanes_round(coordinate * scale) - tile_origin * SUBPIXELS) * (1.0f / SUBPIXELS);
}

// Projects the triangles in `lanes`, and queues those that may cover a pixel of the tile.
FN void queue_triangles(const Setup *setup, const real4 corners[3], whole triangles, uint32_t lanes) {
    const Tile *tile = setup->raster->tile;
    real3 snapped[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        const real inverse_w = 1.0f / corners[i].w;
        snapped[i] = make3(snap(corners[i].x, inverse_w * (float)SUBPIXELS, tile->x),
                           snap(corners[i].y, inverse_w * (float)SUBPIXELS, tile->y), corners[i].z * inverse_w);
    }
    const Span across = pixel_span(snapped[0].x, snapped[1].x, snapped[2].x, tile->width, setup->reach);
    const Span down = pixel_span(snapped[0].y, snapped[1].y, snapped[2].y, tile->height, setup->reach);
    lanes &= lanes_bits(may_cover(snapped[0], snapped[1], snapped[2], across, down, setup->facing));
    if (lanes == 0) {
        return;
    }
    TriangleQueue *queue = &setup->raster->queue;
    const uint32_t at = queue->count;
    UNROLLED for (int i = 0; i < 3; i++) {
        lanes_compress(&queue->x[i][at], (whole)snapped[i].x, lanes);
        lanes_compress(&queue->y[i][at], (whole)snapped[i].y, lanes);
        lanes_compress(&queue->depth[i][at], (whole)snapped[i].z, lanes);
    }
    lanes_compress(&queue->triangles[at], triangles, lanes);
    store_whole(&queue->instances[at], wide_whole(setup->instance));
    queue->count = at + (uint32_t)__builtin_popcount(lanes);
    if (queue->count > TRIANGLE_QUEUE_SIZE - LANES) {
        KERNEL(scan_triangles)(setup->raster);
    }
}

// Each of five planes can add one corner to a triangle, and rounding a few more.
typedef struct Polygon {
    Vec4 corners[16];
    int count;
} Polygon;

// In doubles, since a corner may lie a million pixels off the screen.
static double plane_distance(Vec4 plane, Vec4 point) {
    return (double)plane.x * point.x + (double)plane.y * point.y + (double)plane.z * point.z +
           (double)plane.w * point.w;
}

// Always from the inner end, so that both triangles of an edge get the same point.
static Vec4 crossing(Vec4 plane, Vec4 inner, Vec4 outer) {
    const double t = plane_distance(plane, inner) / (plane_distance(plane, inner) - plane_distance(plane, outer));
    return (Vec4){
        (float)(inner.x + t * ((double)outer.x - inner.x)), (float)(inner.y + t * ((double)outer.y - inner.y)),
        (float)(inner.z + t * ((double)outer.z - inner.z)), (float)(inner.w + t * ((double)outer.w - inner.w))};
}

// Sutherland and Hodgman's algorithm.
static Polygon clip_polygon(const Polygon *polygon, Vec4 plane) {
    Polygon clipped;
    clipped.count = 0;
    for (int i = 0; i < polygon->count && clipped.count + 2 <= 16; i++) {
        const Vec4 from = polygon->corners[i];
        const Vec4 to = polygon->corners[(i + 1) % polygon->count];
        const bool from_inside = plane_distance(plane, from) >= 0.0;
        if (from_inside) {
            clipped.corners[clipped.count++] = from;
        }
        if (from_inside != (plane_distance(plane, to) >= 0.0)) {
            clipped.corners[clipped.count++] = from_inside ? crossing(plane, from, to) : crossing(plane, to, from);
        }
    }
    return clipped;
}

static void queue_clipped(const Setup *setup, Polygon polygon, int32_t triangle) {
    const Bins *bins = setup->raster->bins;
    for (uint32_t i = bins->clip_plane_count; i-- > 0;) {
        polygon = clip_polygon(&polygon, bins->clip_planes[i]);
    }
    for (int i = 2; i < polygon.count; i++) {
        const Vec4 fan[3] = {polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]};
        real4 corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = make4(fan[k].x, fan[k].y, fan[k].z, fan[k].w);
        }
        queue_triangles(setup, corners, wide_whole(triangle), 1);
    }
}

// Deals with the triangles that are not wholly inside the clip planes, and returns the lanes of the rest.
static uint32_t clip_triangles(const Setup *setup, const real4 corners[3], int32_t first_triangle, uint32_t lanes) {
    const Bins *bins = setup->raster->bins;
    uint32_t crossing_lanes = 0;
    for (uint32_t i = 0; i < bins->clip_plane_count; i++) {
        const Vec4 plane = bins->clip_planes[i];
        uint32_t outside[3];
        for (int k = 0; k < 3; k++) {
            outside[k] = lanes_bits(dot3(xyz(plane), xyz(corners[k])) + plane.w * corners[k].w < 0.0f);
        }
        lanes &= ~(outside[0] & outside[1] & outside[2]);
        crossing_lanes |= outside[0] | outside[1] | outside[2];
    }
    for (uint32_t rest = crossing_lanes & lanes; rest != 0; rest &= rest - 1) {
        const int lane = lowest_bit(rest);
        Polygon polygon = {.count = 3};
        for (int k = 0; k < 3; k++) {
            polygon.corners[k] =
                (Vec4){corners[k].x[lane], corners[k].y[lane], corners[k].z[lane], corners[k].w[lane]};
        }
        queue_clipped(setup, polygon, first_triangle + lane);
    }
    return lanes & ~crossing_lanes;
}

FN void set_up_meshlet(const Setup *setup, const Meshlet *meshlet, uint32_t first_triangle, uint32_t count,
                       bool may_clip) {
    const Vec4 *rows = setup->matrix.rows;
    for (uint32_t i = 0; i < count && i < MESHLET_TRIANGLES; i += LANES) {
        real4 corners[3];
        UNROLLED for (int k = 0; k < 3; k++) {
            const real3 point = make3(load_real(&meshlet->corners[k][0][i]), load_real(&meshlet->corners[k][1][i]),
                                      load_real(&meshlet->corners[k][2][i]));
            corners[k] = make4(transform_row(rows[0], point), transform_row(rows[1], point),
                               transform_row(rows[2], point), transform_row(rows[3], point));
        }
        uint32_t lanes = first_lanes(count - i);
        if (setup->raster->output == RASTER_PRISMS) {
            const real3 in_sun_space[3] = {xyz(corners[0]), xyz(corners[1]), xyz(corners[2])};
            KERNEL(cast_prisms)
            (setup->raster, in_sun_space, setup->facing, setup->instance, (int32_t)(first_triangle + i), lanes);
            continue;
        }
        if (may_clip) {
            // A copy, so that the common path can keep the corners in registers.
            const real4 copy[3] = {corners[0], corners[1], corners[2]};
            lanes = clip_triangles(setup, copy, (int32_t)(first_triangle + i), lanes);
        }
        queue_triangles(setup, corners, (int32_t)(first_triangle + i) + lane_numbers(), lanes);
    }
}

// A bit for each of a group's boxes that reaches inside all four of the tile's sides.
FN uint32_t boxes_in_tile(const MeshletGroup *group, const Vec4 sides[4], uint32_t count) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count && i < GROUP_MESHLETS; i += LANES) {
        const real3 center = make3(load_real(&group->centers[0][i]), load_real(&group->centers[1][i]),
                                   load_real(&group->centers[2][i]));
        const real3 half_size = make3(load_real(&group->half_sizes[0][i]), load_real(&group->half_sizes[1][i]),
                                      load_real(&group->half_sizes[2][i]));
        real inside = wide(INFINITY);
        UNROLLED for (int k = 0; k < 4; k++) {
            const Vec3 steepness = vec3_abs(vec4_xyz(sides[k]));
            inside = min(inside, apply(sides[k], center) + dot3(xyz(steepness), half_size));
        }
        bits |= (lanes_bits(inside >= 0.0f) & first_lanes(count - i)) << i;
    }
    return bits;
}

static PixelArea tile_area(const Tile *tile) {
    return (PixelArea){tile->x, tile->y, tile->x + tile->width - 1, tile->y + tile->height - 1};
}

// Where a section's triangles are: the first `stored_count` meshlets in the mesh, and the rest in a pose.
typedef struct Meshlets {
    const Meshlet *stored, *moved;
    uint32_t stored_count;
} Meshlets;

FN const Meshlet *find_meshlet(Meshlets meshlets, uint32_t index) {
    return index < meshlets.stored_count ? &meshlets.stored[index] : &meshlets.moved[index - meshlets.stored_count];
}

// Its left, top, right and bottom, in the space that draw_matrix() leads to.
static Vec4 tile_bounds(const Raster *raster) {
    const Tile *tile = raster->tile;
    return raster->boxes ? raster->boxes->bounds
                         : (Vec4){(float)tile->x - 0.5f, (float)tile->y - 0.5f,
                                  (float)(tile->x + tile->width) - 0.5f, (float)(tile->y + tile->height) - 0.5f};
}

// Descends the tiers of boxes in order, so that a tile does not pay for the whole of a large terrain.
FN void set_up_section(const Setup *setup, const Section *section, Meshlets meshlets, const MeshletGroup *groups,
                       bool may_clip) {
    const Vec4 *rows = setup->matrix.rows;
    const Vec4 bounds = tile_bounds(setup->raster);
    const Vec4 sides[4] = {
        vec4_add_scaled(rows[0], rows[3], -bounds.x),
        vec4_add_scaled(rows[1], rows[3], -bounds.y),
        vec4_add_scaled(vec4_scale(rows[0], -1.0f), rows[3], bounds.z),
        vec4_add_scaled(vec4_scale(rows[1], -1.0f), rows[3], bounds.w),
    };
    const Tiers tiers = sand_section_tiers(section);
    uint32_t unvisited[MAX_TIERS];
    uint32_t tier = tiers.count - 1;
    uint32_t group = 0;
    unvisited[tier] = boxes_in_tile(&groups[tiers.first_groups[tier]], sides, tiers.box_counts[tier]);
    while (tier < tiers.count) {
        if (unvisited[tier] == 0) {
            tier++;
            group /= GROUP_MESHLETS;
            continue;
        }
        const uint32_t box = group * GROUP_MESHLETS + (uint32_t)lowest_bit(unvisited[tier]);
        unvisited[tier] &= unvisited[tier] - 1;
        if (setup->cover &&
            sand_cover_hides_meshlets(setup->cover, &setup->matrix, &groups[tiers.first_groups[tier]], box,
                                      tile_area(setup->raster->tile))) {
            continue;
        }
        if (tier == 0) {
            const Range triangles = meshlet_triangles(section, box);
            set_up_meshlet(setup, find_meshlet(meshlets, box), triangles.first, triangles.count, may_clip);
        } else {
            tier--;
            group = box;
            unvisited[tier] = boxes_in_tile(&groups[tiers.first_groups[tier] + group], sides,
                                            tiers.box_counts[tier] - group * GROUP_MESHLETS);
        }
    }
}

// For a pose that there was no room to keep.
static void pose_and_set_up(const Setup *setup, const Section *section, bool may_clip) {
    const CpuFrame *frame = setup->raster->tile->frame;
    for (uint32_t i = 0; i * MESHLET_TRIANGLES < section->triangle_count; i++) {
        const Range triangles = meshlet_triangles(section, i);
        _Alignas(64) Meshlet meshlet;
        KERNEL(pose_meshlet)(frame, frame->instances[setup->instance].palette, triangles, &meshlet);
        set_up_meshlet(setup, &meshlet, triangles.first, triangles.count, may_clip);
    }
}

static bool is_hidden_in_tile(const Setup *setup, sand_Box bounds) {
    const ScreenBox box = sand_screen_box(&setup->matrix, box_center(bounds), box_half_size(bounds));
    return sand_cover_hides(setup->cover, box, tile_area(setup->raster->tile));
}

static Matrix draw_matrix(const Raster *raster, uint32_t index) {
    const CpuFrame *frame = raster->tile->frame;
    const Instance *instance = &frame->instances[index];
    if (raster->output == RASTER_PLANAR) {
        return sand_screen_from_caster(raster->bins, instance, &frame->planes[index], &frame->constants.sun_mask);
    }
    if (raster->output == RASTER_PRISMS) {
        const Affine transform = sand_instance_transform(instance);
        const Cascade *sun = &frame->constants.cascades[0];
        return (Matrix){{affine_pull_back(&transform, sun->row_x),
                         affine_pull_back(&transform, sun->row_y),
                         affine_pull_back(&transform, sun->row_depth),
                         {0, 0, 0, 1}}};
    }
    return sand_screen_from_mesh(raster->bins, instance);
}

static void set_up_draw(Raster *raster, Draw draw, const Batch *batch, const Section *section) {
    const Tile *tile = raster->tile;
    const Verdict verdict = sand_cover_verdict(raster->bins->list->cover, draw.instance);
    if (verdict == VERDICT_HIDDEN) {
        return;
    }
    const Setup setup = {raster,
                         draw_matrix(raster, draw.instance),
                         (float)sand_winding_facing(batch->winding),
                         sand_sample_reach(raster->bins),
                         (int32_t)draw.instance,
                         verdict == VERDICT_VISIBLE ? NULL : raster->bins->list->cover};
    const CpuMesh *mesh = &tile->frame->meshes[batch->mesh];
    const Meshlet *stored = &mesh->meshlets.items[mesh->first_meshlets.items[batch->section]];
    Meshlets meshlets = {stored, stored, 0};
    const MeshletGroup *groups = tile->frame->assets->meshes.items[batch->mesh].groups.items;
    const Posed *all_posed = tile->frame->posed;
    const PosedSection *posed =
        sand_posed_section(all_posed, &tile->frame->instances[draw.instance], batch->section);
    if (posed && posed->first_meshlet == NONE) {
        pose_and_set_up(&setup, section, draw.may_clip);
        return;
    }
    if (posed) {
        section = &posed->section;
        meshlets = (Meshlets){stored, &all_posed->meshlets.items[posed->first_meshlet], section->fixed_meshlets};
        groups = all_posed->groups.items;
    }
    if (setup.cover && is_hidden_in_tile(&setup, section->bounds)) {
        return;
    }
    if (section->triangle_count > FEW_TRIANGLES) {
        set_up_section(&setup, section, meshlets, groups, draw.may_clip);
        return;
    }
    for (uint32_t i = 0; i * MESHLET_TRIANGLES < section->triangle_count; i++) {
        const Range triangles = meshlet_triangles(section, i);
        set_up_meshlet(&setup, find_meshlet(meshlets, i), triangles.first, triangles.count, draw.may_clip);
    }
}

static void switch_output(Raster *raster, const Section *section, RasterOutput opaque_output) {
    RasterOutput output = opaque_output;
    int32_t material = DEFAULT_MATERIAL;
    if (section->coverage != COVERAGE_OPAQUE) {
        const bool masked = section->coverage == COVERAGE_MASKED && opaque_output != RASTER_BLEND;
        output = casts_into_mask(output) ? output : masked ? RASTER_CUTOFF : RASTER_BLEND;
        material = masked ? (int32_t)section->material : raster->tile->frame->mapped[section->first_triangle];
    }
    if (output != raster->output || material != raster->material) {
        KERNEL(scan_triangles)(raster);
        raster->output = output;
        raster->material = material;
    }
}

void KERNEL(run_raster)(Raster *raster) {
    const Tile *tile = raster->tile;
    const Bins *bins = raster->bins;
    const RasterOutput opaque_output = raster->output;
    const uint32_t end = bins->starts.items[tile->number + 1];
    for (uint32_t i = bins->starts.items[tile->number]; i < end; i++) {
        if (i + DRAWS_AHEAD < end) {
            sand_prefetch_instance(&tile->frame->instances[bins->draws.items[i + DRAWS_AHEAD].instance]);
        }
        const Draw draw = bins->draws.items[i];
        const Batch *batch = &bins->list->batches[draw.batch];
        const Section *section = sand_batch_section(tile->frame->assets, batch);
        switch_output(raster, section, opaque_output);
        set_up_draw(raster, draw, batch, section);
    }
    KERNEL(scan_triangles)(raster);
    // A list ends with all its masked sections, or has only blended ones.
    const FragmentUse use = raster->output == RASTER_BLEND ? FRAGMENTS_BLEND : FRAGMENTS_CUTOFF;
    finish_fragments(tile, &bins->list->rays, raster->fragments, TILE_CELLS * TILE_CELLS,
                     casts_into_mask(opaque_output) ? FRAGMENTS_SHADOW : use);
}

void KERNEL(rasterize)(const Tile *tile, const Bins *bins, RasterOutput opaque_output) {
    KERNEL(run_raster)(&(Raster){.tile = tile, .bins = bins, .output = opaque_output});
}
