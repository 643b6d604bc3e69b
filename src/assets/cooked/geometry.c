// Whatever a rasteriser trusts, and one pass over the triangles finds, is found again rather than stored: a
// section's place, coverage, bounds, longest edge and meshlets.
#include "assets/meshes/geometry.h"
#include "assets/cooked/layouts.h"
#include "assets/meshes/meshlets.h"

#include <sandtable/world.h>

enum { SECTION_BYTES = 8, MAX_SECTIONS = 1 << 20 };

// Of the radius, for rounding.
#define RADIUS_SLACK 1.001f

static void code_shape(Coder *coder, Mesh *mesh) {
    CODE_FLOATS(coder, mesh->bounds, -FLT_MAX, FLT_MAX, "its bounds");
    CODE_FLOATS(coder, mesh->radius, 0, FLT_MAX, "its radius");
    CODE_FLOATS(coder, mesh->tips, -FLT_MAX, FLT_MAX, "its outline");
    CODE_NUMBER(coder, mesh->lod_mode, 0, SAND_LOD_BY_DISTANCE, "its LOD mode");
    CODE_NUMBER(coder, mesh->level_count, 1, SAND_MAX_LEVELS, "its count of levels");
    for (uint32_t i = 0; i < mesh->level_count; i++) {
        Level *level = &mesh->levels[i];
        CODE_NUMBER(coder, level->section_count, i == 0, MAX_SECTIONS, "a level's count of sections");
        CODE_FLOATS(coder, level->threshold, 0, FLT_MAX, "a level's threshold");
        CODE_FLOATS(coder, level->core.box, -FLT_MAX, FLT_MAX, "an occluder");
        CODE_FLOATS(coder, level->core.shell, -FLT_MAX, FLT_MAX, "an occluder's shell");
        CODE_FLOATS(coder, level->core.vantage, -INFINITY, INFINITY, "an occluder's vantage");
    }
    CODE_COUNT(coder, &mesh->sections, SECTION_BYTES, MAX_SECTIONS, "sections");
    for (size_t i = 0; i < mesh->sections.count; i++) {
        Section *section = &mesh->sections.items[i];
        CODE_NUMBER(coder, section->triangle_count, 1, SAND_MAX_TRIANGLES, "a section's count of triangles");
        CODE_NUMBER(coder, section->fixed_meshlets, 0, divide_up(section->triangle_count, MESHLET_TRIANGLES),
                    "a section's count of fixed meshlets");
    }
}

// Both kinds of record are 32-bit words with nothing between them. A triangle's material is a link's number.
static void code_tables(Coder *coder, Layout *layout) {
    CODE_COUNT(coder, &layout->vertices, sizeof(Vertex), SAND_MAX_VERTICES, "vertices");
    sand_code_bytes(coder, layout->vertices.items, ARRAY_BYTES(&layout->vertices));
    CODE_COUNT(coder, &layout->triangles, sizeof(Triangle), SAND_MAX_TRIANGLES, "triangles");
    sand_code_bytes(coder, layout->triangles.items, ARRAY_BYTES(&layout->triangles));
}

static sand_Status copy_triangles(Layout *layout, const Assets *assets, const Mesh *mesh, Memory *memory) {
    ARRAY(int32_t) links = {0}; // By the materials' indices.
    TRY(ARRAY_RESIZE(memory, &layout->triangles, mesh->triangles.count));
    TRY(ARRAY_RESIZE(memory, &links, assets->materials.count));
    for (size_t i = 0; i < mesh->materials.count; i++) {
        links.items[mesh->materials.items[i]] = (int32_t)i;
    }
    const int32_t base = (int32_t)mesh->vertices.first;
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        const word4 words = assets->triangles.items[mesh->triangles.first + i].corners_material;
        layout->triangles.items[i] =
            (Triangle){{words.x - base, words.y - base, words.z - base, links.items[words.w]}};
    }
    ARRAY_FREE(memory, &links);
    return SAND_OK;
}

void sand_write_geometry(Coder *coder, const Assets *assets, Mesh *mesh) {
    Layout layout = {.vertices = {.items = &assets->vertices.items[mesh->vertices.first], mesh->vertices.count}};
    ATTEMPT(coder, copy_triangles(&layout, assets, mesh, coder->memory));
    code_shape(coder, mesh);
    code_tables(coder, &layout);
    ARRAY_FREE(coder->memory, &layout.triangles);
}

static bool is_finite_pair(word4 words) {
    return isfinite(float_from_bits((uint32_t)words.x)) && isfinite(float_from_bits((uint32_t)words.y));
}

// A bone is read even where its weight is 0.
static bool is_bound_well(const Skeleton *skeleton, word4 binding) {
    uint32_t total = 0;
    bool known = true;
    for (int i = 0; i < 4; i++) {
        known &= ((uint32_t)binding.z >> 8 * i & 255) < skeleton->bone_count;
        total += (uint32_t)binding.w >> 8 * i & 255;
    }
    return known && (total == 0 || (total == WHOLE_WEIGHT && skeleton->moves));
}

static bool is_in_bounds(const Mesh *mesh, Vec3 position) {
    return vec3_distance_squared(box_nearest(mesh->bounds, position), position) == 0.0f &&
           sqrtf(vec3_distance_squared(position, box_center(mesh->bounds))) <= RADIUS_SLACK * mesh->radius;
}

// Those after the first `count` are the offsets of morphs.
static sand_Status check_vertices(const Layout *layout, size_t count) {
    const Mesh *mesh = &layout->mesh;
    for (size_t i = 0; i < layout->vertices.count; i++) {
        const Vertex *vertex = &layout->vertices.items[i];
        const Vec3 position = sand_vertex_position(vertex);
        const float limit = i < count ? SAND_MAX_COORDINATE : SAND_MAX_MORPHS * SAND_MAX_COORDINATE;
        VALID(vec3_within(position, -limit, limit) && is_finite_pair(vertex->uv_tangent_color) &&
                  is_finite_pair(vertex->second_uv),
              "vertex %zu is not finite, or is beyond SAND_MAX_COORDINATE", i);
        VALID(is_bound_well(&mesh->skeleton, vertex->second_uv), "vertex %zu has wrong bones or weights", i);
        VALID(mesh->skeleton.moves || is_in_bounds(mesh, position), "vertex %zu is outside the bounds", i);
    }
    return SAND_OK;
}

static sand_Status link_triangles(Layout *layout, size_t vertex_count) {
    for (size_t i = 0; i < layout->triangles.count; i++) {
        word4 *words = &layout->triangles.items[i].corners_material;
        VALID((uint32_t)words->x < vertex_count && (uint32_t)words->y < vertex_count &&
                  (uint32_t)words->z < vertex_count && (uint32_t)words->w < layout->mesh.materials.count,
              "triangle %zu names a vertex or a material that is not there", i);
        words->w = (int32_t)layout->mesh.materials.items[words->w];
    }
    return SAND_OK;
}

// The members of a section that a material decides.
static Section section_for(const Assets *assets, uint32_t material) {
    const sand_AlphaMode mode = assets->materials.items[material].alpha_mode;
    return (Section){.coverage = mode == SAND_ALPHA_OPAQUE ? COVERAGE_OPAQUE
                                 : mode == SAND_ALPHA_MASK ? COVERAGE_MASKED
                                                           : COVERAGE_BLENDED,
                     .two_sided = material_two_sided(assets, material),
                     .material = mode == SAND_ALPHA_OPAQUE ? NONE : material};
}

static sand_Status complete_section(Layout *layout, const Assets *assets, Section *section, uint32_t first) {
    VALID(section->triangle_count <= layout->triangles.count - first, "its sections have more triangles than it");
    const Triangle *triangles = &layout->triangles.items[first];
    Section found = section_for(assets, (uint32_t)triangles->corners_material.w);
    found.bounds = box_empty();
    for (uint32_t i = 0; i < section->triangle_count; i++) {
        const word4 words = triangles[i].corners_material;
        const Section own = section_for(assets, (uint32_t)words.w);
        VALID(own.material == found.material && own.two_sided == found.two_sided,
              "its materials are not of the kinds that it was cooked with");
        const Vertex *vertices = layout->vertices.items;
        const Vec3 corners[3] = {sand_vertex_position(&vertices[words.x]), sand_vertex_position(&vertices[words.y]),
                                 sand_vertex_position(&vertices[words.z])};
        found.bounds = box_union(found.bounds, box_of_triangle(corners));
        found.longest_edge = float_max(found.longest_edge, longest_side_squared(corners));
    }
    found.longest_edge = sqrtf(found.longest_edge);
    found.first_triangle = first;
    found.triangle_count = section->triangle_count;
    found.fixed_meshlets = section->fixed_meshlets;
    *section = found;
    return sand_meshlets_bound(layout, assets->memory, section);
}

static sand_Status complete_levels(Layout *layout, const Assets *assets) {
    Mesh *mesh = &layout->mesh;
    uint32_t next_section = 0;
    uint32_t next_triangle = 0;
    for (Level *level = mesh->levels; level < mesh->levels + mesh->level_count; level++) {
        VALID(level->section_count <= mesh->sections.count - next_section, "its levels have more sections than it");
        level->first_section = next_section;
        for (uint32_t i = 0; i < level->section_count; i++) {
            Section *section = &mesh->sections.items[next_section++];
            TRY(complete_section(layout, assets, section, next_triangle));
            VALID(i == 0 || section->coverage >= section[-1].coverage, "its sections are out of order");
            level->triangle_count += section->triangle_count;
            next_triangle += section->triangle_count;
        }
    }
    VALID(next_section == mesh->sections.count && next_triangle == layout->triangles.count,
          "some of its sections or triangles are in no level");
    return SAND_OK;
}

static sand_Status complete(Layout *layout, const Assets *assets) {
    Skeleton *skeleton = &layout->mesh.skeleton;
    const size_t count = layout->vertices.count / (1 + skeleton->morph_weights.count);
    VALID(count * (1 + skeleton->morph_weights.count) == layout->vertices.count,
          "its morphs do not all have an offset for each vertex");
    skeleton->morph_stride = skeleton->moves ? (uint32_t)count : 0;
    TRY(check_vertices(layout, count));
    TRY(link_triangles(layout, count));
    return complete_levels(layout, assets);
}

void sand_read_geometry(Coder *coder, const Assets *assets, Layout *layout) {
    code_shape(coder, &layout->mesh);
    code_tables(coder, layout);
    ATTEMPT(coder, complete(layout, assets));
}
