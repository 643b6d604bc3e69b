#include "import/solids.h"

#include "base/error.h"
#include "base/maths.h"

#include <SDL3/SDL_stdinc.h>

// A solid's vertex: which of the element's vertices it is near, and its offset from there. Z runs along a line.
typedef struct Corner {
    uint32_t end;
    Vec3 offset;
} Corner;

static const Corner octahedron_corners[] = {{0, {1, 0, 0}},  {0, {0, 1, 0}}, {0, {-1, 0, 0}},
                                            {0, {0, -1, 0}}, {0, {0, 0, 1}}, {0, {0, 0, -1}}};
static const uint8_t octahedron_triangles[][3] = {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4},
                                                  {1, 0, 5}, {2, 1, 5}, {3, 2, 5}, {0, 3, 5}};

// A rod overshoots its ends, which fills the joints of a strip.
static const Corner rod_corners[] = {{0, {1, 0, -1}}, {0, {0, 1, -1}}, {0, {-1, 0, -1}}, {0, {0, -1, -1}},
                                     {1, {1, 0, 1}},  {1, {0, 1, 1}},  {1, {-1, 0, 1}},  {1, {0, -1, 1}}};
static const uint8_t rod_triangles[][3] = {{0, 1, 5}, {0, 5, 4}, {1, 2, 6}, {1, 6, 5}, {2, 3, 7}, {2, 7, 6},
                                           {3, 0, 4}, {3, 4, 7}, {0, 2, 1}, {0, 3, 2}, {4, 5, 6}, {4, 6, 7}};

Solid sand_solid(Element element) {
    switch (element) {
    case ELEMENT_POINT:
        return (Solid){SDL_arraysize(octahedron_corners), SDL_arraysize(octahedron_triangles)};
    case ELEMENT_LINE:
        return (Solid){SDL_arraysize(rod_corners), SDL_arraysize(rod_triangles)};
    default:
        return (Solid){3, 1};
    }
}

// Takes `offset` into a right-handed frame whose Z is `along`.
static Vec3 orient(Vec3 offset, Vec3 along) {
    const Vec3 z = vec3_length(along) > 0.0f ? vec3_normalize(along) : (Vec3){0, 0, 1};
    const Vec3 x = vec3_normalize(vec3_cross(fabsf(z.y) < 0.9f ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0}, z));
    const Vec3 y = vec3_cross(z, x);
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(x, offset.x), y, offset.y), z, offset.z);
}

static const Corner *corner_of(Element element, uint32_t vertex) {
    return &(element == ELEMENT_POINT ? octahedron_corners
                                      : rod_corners)[vertex % sand_solid(element).vertex_count];
}

// The indices of the element that a solid's vertex belongs to.
static const uint32_t *ends_of(const sand_MeshPart *source, Element element, uint32_t vertex) {
    return &source->indices[vertex / sand_solid(element).vertex_count * element];
}

static sand_Status make_positions(Arena *arena, Element element, float radius, const sand_MeshPart *source,
                                  sand_MeshPart *solid) {
    Vec3 *positions;
    TRY(ARENA_NEW(arena, positions, solid->vertex_count));
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        const Corner *corner = corner_of(element, i);
        const uint32_t *ends = ends_of(source, element, i);
        const Vec3 along = vec3_sub(source->positions[ends[element - 1]], source->positions[ends[0]]);
        positions[i] = vec3_add_scaled(source->positions[ends[corner->end]], orient(corner->offset, along), radius);
    }
    solid->positions = positions;
    return SAND_OK;
}

static sand_Status make_indices(Arena *arena, Element element, sand_MeshPart *solid) {
    const Solid size = sand_solid(element);
    const uint8_t(*triangles)[3] = element == ELEMENT_POINT ? octahedron_triangles : rod_triangles;
    uint32_t *indices;
    TRY(ARENA_NEW(arena, indices, solid->index_count));
    for (uint32_t i = 0; i < solid->index_count; i++) {
        const uint32_t triangle = i / 3;
        const uint32_t first_vertex = triangle / size.triangle_count * size.vertex_count;
        indices[i] = first_vertex + triangles[triangle % size.triangle_count][i % 3];
    }
    solid->indices = indices;
    return SAND_OK;
}

// Gives each of a solid's vertices the attribute of the end that it is near. Null if memory runs out.
static const void *spread(Arena *arena, Element element, const sand_MeshPart *source, uint32_t vertex_count,
                          const void *attribute, size_t item_size) {
    char *items = sand_arena_allocate(arena, vertex_count, item_size);
    for (uint32_t i = 0; items && i < vertex_count; i++) {
        const uint32_t end = ends_of(source, element, i)[corner_of(element, i)->end];
        memcpy(items + i * item_size, (const char *)attribute + end * item_size, item_size);
    }
    return items;
}

static sand_Status spread_movement(Arena *arena, Element element, const sand_MeshPart *source,
                                   sand_MeshPart *solid) {
    solid->joint = source->joint;
    if (source->influences) {
        solid->influences =
            spread(arena, element, source, solid->vertex_count, source->influences, sizeof(sand_Influence));
        TRY(solid->influences ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY);
    }
    sand_MorphTarget *targets;
    TRY(ARENA_NEW_ZEROED(arena, targets, source->target_count));
    for (uint32_t i = 0; i < source->target_count; i++) {
        targets[i].morph = source->targets[i].morph;
        targets[i].positions =
            spread(arena, element, source, solid->vertex_count, source->targets[i].positions, sizeof(Vec3));
        TRY(targets[i].positions ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY);
    }
    solid->targets = targets;
    solid->target_count = source->target_count;
    return SAND_OK;
}

sand_Status sand_solidify(Arena *arena, Element element, float radius, sand_MeshPart *part) {
    const uint32_t count = part->index_count / element;
    sand_MeshPart solid = {.vertex_count = count * sand_solid(element).vertex_count,
                           .index_count = count * sand_solid(element).triangle_count * 3};
    TRY(make_positions(arena, element, radius, part, &solid));
    TRY(make_indices(arena, element, &solid));
    for (int set = 0; set < 2; set++) {
        if (part->uvs[set]) {
            solid.uvs[set] = spread(arena, element, part, solid.vertex_count, part->uvs[set], sizeof(Vec2));
            TRY(solid.uvs[set] ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY);
        }
    }
    if (part->colors) {
        solid.colors = spread(arena, element, part, solid.vertex_count, part->colors, sizeof(Vec4));
        TRY(solid.colors ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY);
    }
    TRY(spread_movement(arena, element, part, &solid));
    *part = solid;
    return SAND_OK;
}
