#include "assets/animation/binding.h"
#include "assets/meshes/parts.h"
#include "assets/ownership.h"
#include "base/error.h"

// Keeps the square of any triangle's area within a float.
#define MAX_COORDINATE 1e9f

static sand_Status check_vertex(const sand_MeshPart *part, uint32_t vertex) {
    const Vec3 position = part->positions[vertex];
    REQUIRE(vec3_within(position, -MAX_COORDINATE, MAX_COORDINATE),
            "vertex %u: position (%g, %g, %g) is not finite, or is beyond %g", vertex, position.x, position.y,
            position.z, MAX_COORDINATE);
    for (int set = 0; set < 2; set++) {
        const Vec2 uv = part->uvs[set] ? part->uvs[set][vertex] : (Vec2){0};
        REQUIRE(isfinite(uv.x) && isfinite(uv.y), "vertex %u: UV (%g, %g) of set %d is not finite", vertex, uv.x,
                uv.y, set);
    }
    const Vec4 color = part->colors ? part->colors[vertex] : (Vec4){0};
    REQUIRE(isfinite(color.x) && isfinite(color.y) && isfinite(color.z) && isfinite(color.w),
            "vertex %u: colour (%g, %g, %g, %g) is not finite", vertex, color.x, color.y, color.z, color.w);
    return SAND_OK;
}

// Adds the part's triangles to `triangle_count`, and refuses too many before reading any.
static sand_Status check_part(const Assets *assets, const sand_SkeletonDesc *skeleton, const sand_MeshPart *part,
                              uint32_t *triangle_count) {
    if (!HANDLE_NULL(part->material)) {
        TRY(CHECK_HANDLE(&assets->material_handles, "material", part->material));
    }
    const uint32_t corner_count = part_corner_count(part);
    REQUIRE(part->positions || part->vertex_count == 0, "positions is null");
    REQUIRE(part->indices || part->index_count == 0, "indices is null, but index_count is %u", part->index_count);
    REQUIRE(corner_count % 3 == 0, "%s %u is not a multiple of 3", part->indices ? "index_count" : "vertex_count",
            corner_count);
    if (part->vertex_count > SAND_MAX_VERTICES) {
        return FAIL(SAND_ERROR_LIMIT, "%u vertices are over the limit of %u", part->vertex_count,
                    SAND_MAX_VERTICES);
    }
    *triangle_count += corner_count / 3;
    if (*triangle_count > SAND_MAX_TRIANGLES) {
        return FAIL(SAND_ERROR_LIMIT, "%u triangles are over the limit of %u", *triangle_count, SAND_MAX_TRIANGLES);
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        const uint32_t vertex = part_vertex(part, i);
        REQUIRE(vertex < part->vertex_count, "index %u is %u, out of range for %u vertices", i, vertex,
                part->vertex_count);
        TRY(check_vertex(part, vertex));
        TRY(sand_binding_check(skeleton, part, vertex));
    }
    return SAND_OK;
}

static sand_Status check_parts(const Assets *assets, const sand_MeshDesc *desc, uint32_t index,
                               uint32_t *triangle_count) {
    const sand_MeshLevel level = described_level(desc, index);
    REQUIRE(level.parts || level.part_count == 0, "parts is null");
    for (uint32_t i = 0; i < level.part_count; i++) {
        const sand_Status status = check_part(assets, &desc->skeleton, &level.parts[i], triangle_count);
        if (status != SAND_OK) {
            return FAIL(status, "part %u: %s", i, sand_error_message());
        }
    }
    return SAND_OK;
}

static sand_Status check_threshold(const sand_MeshDesc *desc, uint32_t index) {
    const float threshold = desc->levels[index].threshold;
    REQUIRE(isfinite(threshold) && threshold > 0.0f, "threshold %g is not a finite number above 0", threshold);
    if (index > 0) {
        const float before = desc->levels[index - 1].threshold;
        const bool rising = desc->lod_mode == SAND_LOD_BY_DISTANCE;
        REQUIRE(rising ? threshold > before : threshold < before, "threshold %g must be %s the one before, %g",
                threshold, rising ? "above" : "below", before);
    }
    return SAND_OK;
}

static sand_Status check_level(const Assets *assets, const sand_MeshDesc *desc, uint32_t index,
                               uint32_t *triangle_count) {
    TRY(check_threshold(desc, index));
    return check_parts(assets, desc, index + 1, triangle_count);
}

sand_Status sand_mesh_check(const Assets *assets, const sand_MeshDesc *desc) {
    REQUIRE((unsigned)desc->lod_mode <= SAND_LOD_BY_DISTANCE, "lod_mode %d is unknown", (int)desc->lod_mode);
    REQUIRE((unsigned)desc->impostor <= SAND_IMPOSTOR_ALWAYS, "impostor %d is unknown", (int)desc->impostor);
    REQUIRE(desc->level_count == 0 || desc->lod_mode >= SAND_LOD_BY_SCREEN_SIZE,
            "it has levels, so lod_mode must be SAND_LOD_BY_SCREEN_SIZE or SAND_LOD_BY_DISTANCE");
    REQUIRE(desc->levels || desc->level_count == 0, "levels is null");
    if (desc->level_count >= SAND_MAX_LEVELS) {
        return FAIL(SAND_ERROR_LIMIT, "%u coarser levels are over the limit of %d", desc->level_count,
                    SAND_MAX_LEVELS - 1);
    }

    uint32_t triangle_count = 0;
    TRY(check_parts(assets, desc, 0, &triangle_count));
    REQUIRE(triangle_count > 0, "it has no triangles");
    for (uint32_t i = 0; i < desc->level_count; i++) {
        const sand_Status status = check_level(assets, desc, i, &triangle_count);
        if (status != SAND_OK) {
            return FAIL(status, "levels[%u]: %s", i, sand_error_message());
        }
    }
    return SAND_OK;
}
