#include "assets/meshes/parts.h"

#include "assets/animation/binding.h"
#include "assets/meshes/geometry.h"
#include "assets/meshes/tangents.h"
#include "base/color.h"
#include "base/error.h"

// A part, with what follows from its material.
typedef struct PartReader {
    const sand_MeshPart *part;
    const Skeleton *skeleton;
    uint32_t index, material, section;
    bool normal_mapped;
} PartReader;

static uint32_t choose_section(const Assets *assets, uint32_t material, uint32_t part_index) {
    switch (assets->materials.items[material].alpha_mode) {
    case SAND_ALPHA_OPAQUE:
        return section_key(COVERAGE_OPAQUE, material_two_sided(assets, material));
    case SAND_ALPHA_MASK:
        return section_key(COVERAGE_MASKED, material);
    default:
        return section_key(COVERAGE_BLENDED, part_index);
    }
}

static uint32_t read_tangent(const PartReader *reader, uint32_t vertex, uint32_t normal) {
    const sand_MeshPart *part = reader->part;
    if (!reader->normal_mapped) {
        return sand_tangent_any(normal); // Unused, so it must not keep vertices apart.
    }
    // As in glTF, tangents mean nothing without the normals that they were made for.
    if (!part->tangents || !part->normals || !isfinite(part->tangents[vertex].w)) {
        return TANGENT_MISSING;
    }
    return sand_tangent_pack(normal, vec4_xyz(part->tangents[vertex]), part->tangents[vertex].w < 0.0f);
}

// Adding zero turns -0 into 0, so that the two weld.
static DraftVertex read_vertex(const PartReader *reader, uint32_t vertex, Vec3 flat_normal) {
    const sand_MeshPart *part = reader->part;
    const Vec3 normal = part->normals ? vec3_direction(part->normals[vertex]) : (Vec3){0};
    DraftVertex result = {.position = vec3_add(part->positions[vertex], (Vec3){0}),
                          .color = part->colors ? pack_color(part->colors[vertex]) : UINT32_MAX,
                          .material = reader->material,
                          .section = reader->section,
                          .normal = pack_direction(vec3_is_zero(normal) ? flat_normal : normal)};
    result.tangent = read_tangent(reader, vertex, result.normal);
    result.binding = sand_binding_read(reader->skeleton, part, reader->index, vertex);
    for (int set = 0; set < 2; set++) {
        if (part->uvs[set]) {
            result.uvs[set] = (Vec2){part->uvs[set][vertex].x + 0.0f, part->uvs[set][vertex].y + 0.0f};
        }
    }
    return result;
}

// Returns how many corners it wrote.
static size_t read_triangles(const PartReader *reader, DraftVertex *corners) {
    const sand_MeshPart *part = reader->part;
    const Vec3 *positions = part->positions;
    size_t count = 0;
    for (uint32_t first = 0; first < part_corner_count(part); first += 3) {
        const uint32_t a = part_vertex(part, first);
        const uint32_t b = part_vertex(part, first + 1);
        const uint32_t c = part_vertex(part, first + 2);
        const Vec3 normal = face_normal(positions[a], positions[b], positions[c]);
        if (!vec3_is_zero(normal)) {
            corners[count++] = read_vertex(reader, a, normal);
            corners[count++] = read_vertex(reader, b, normal);
            corners[count++] = read_vertex(reader, c, normal);
        }
    }
    return count;
}

static sand_Status read_part(const Assets *assets, const Skeleton *skeleton, const sand_MeshPart *part,
                             uint32_t index, Draft *draft) {
    const uint32_t material = part->material.index; // A null handle's is DEFAULT_MATERIAL.
    const PartReader reader = {.part = part,
                               .skeleton = skeleton,
                               .index = index,
                               .material = material,
                               .section = choose_section(assets, material, index),
                               .normal_mapped =
                                   assets->materials.items[material].textures[SAND_MAP_NORMAL] != NONE};
    DraftVertex *corners = &draft->vertices.items[draft->vertices.count];
    const size_t corner_count = read_triangles(&reader, corners);
    draft->vertices.count += corner_count;
    return sand_tangents_generate(assets->memory, corners, corner_count,
                                  map_uv_set(assets, material, SAND_MAP_NORMAL));
}

sand_Status sand_parts_read(const Assets *assets, const Skeleton *skeleton, sand_MeshLevel level, Draft *draft) {
    size_t corner_count = 0;
    for (uint32_t i = 0; i < level.part_count; i++) {
        corner_count += part_corner_count(&level.parts[i]);
    }
    if (corner_count == 0) {
        return SAND_OK;
    }
    draft->parts = level.parts;
    TRY(ARRAY_RESERVE(assets->memory, &draft->vertices, corner_count));
    for (uint32_t i = 0; i < level.part_count; i++) {
        TRY(read_part(assets, skeleton, &level.parts[i], i, draft));
    }
    return sand_draft_weld(draft, assets->memory);
}
