// One level of a mesh while it is being built.
#pragma once

#include "assets/assets.h"

// How a vertex moves. Zeroed, it does not.
typedef struct Binding {
    uint32_t bones, weights;           // As in Vertex.
    uint32_t morph_part, morph_vertex; // Where its morphs' offsets are; Draft.parts count from 1.
} Binding;

// It has no padding, so equal vertices have equal bytes.
typedef struct DraftVertex {
    Vec3 position;
    Vec2 uvs[2];
    uint32_t color;
    uint32_t material;
    uint32_t section; // See section_key().
    Binding binding;
    uint32_t normal; // This and the tangent are packed as in Vertex. They come last, after all that is paint.
    uint32_t tangent;
} DraftVertex;

// A triangle's three vertices have the same material and section.
typedef struct Draft {
    ARRAY(DraftVertex) vertices;
    ARRAY(uint32_t) indices;
    const sand_MeshPart *parts; // That it came from.
} Draft;

// Indexes a draft that has only vertices, three a triangle, and keeps one of each that are identical.
sand_Status sand_draft_weld(Draft *draft, Memory *memory);
void sand_draft_free(Draft *draft, Memory *memory);

static inline uint32_t draft_triangle_count(const Draft *draft) {
    return (uint32_t)(draft->indices.count / 3);
}

static inline const DraftVertex *draft_corner(const Draft *draft, uint32_t triangle, uint32_t corner) {
    return &draft->vertices.items[draft->indices.items[triangle * 3 + corner]];
}

typedef struct Corners {
    Vec3 at[3];
} Corners;

static inline Corners draft_corners(const Draft *draft, uint32_t triangle) {
    return (Corners){{draft_corner(draft, triangle, 0)->position, draft_corner(draft, triangle, 1)->position,
                      draft_corner(draft, triangle, 2)->position}};
}

// Red, green and blue as pack_color() stores them: their square roots.
static inline Vec3 unpack_root_color(uint32_t color) {
    return vec3_scale((Vec3){(float)(color & 255), (float)(color >> 8 & 255), (float)(color >> 16 & 255)},
                      1.0f / 255.0f);
}

enum { SECTION_COVERAGE_SHIFT = 30 };

// Triangles with equal keys share a section, and sections are in the order of their keys.
static inline uint32_t section_key(Coverage coverage, uint32_t which) {
    return (uint32_t)coverage << SECTION_COVERAGE_SHIFT | which;
}

static inline Coverage section_coverage(uint32_t key) {
    return (Coverage)(key >> SECTION_COVERAGE_SHIFT);
}

static inline bool draft_is_opaque(const Draft *draft, uint32_t triangle) {
    return section_coverage(draft_corner(draft, triangle, 0)->section) == COVERAGE_OPAQUE;
}

static inline bool material_two_sided(const Assets *assets, uint32_t material) {
    return assets->material_records.items[material].bits.x & MATERIAL_TWO_SIDED;
}

static inline uint32_t map_uv_set(const Assets *assets, uint32_t material, sand_MapKind kind) {
    return (uint32_t)assets->material_records.items[material].maps[kind].u_row.w;
}
