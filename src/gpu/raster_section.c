#include "gpu/raster_section.h"

#include "base/error.h"

#include <meshoptimizer.h>

// Fills the second list from the first, with the earliest vertex at each position. It overwrites `welded`.
static void share_vertices(RasterSection *raster) {
    uint32_t *earliest = raster->welded.items;
    const uint32_t *sources = raster->sources.items;
    for (size_t vertex = raster->vertices.count; vertex-- > 0;) {
        earliest[sources[vertex]] = (uint32_t)vertex;
    }
    uint32_t *indices = raster->indices.items;
    const size_t corner_count = raster->corners.count;
    for (size_t corner = 0; corner < corner_count; corner++) {
        indices[corner_count + corner] = earliest[sources[indices[corner]]];
    }
}

static uint32_t corner_vertex(const Assets *assets, const Section *section, uint32_t corner) {
    return sand_triangle_vertex(assets, section->first_triangle + corner / 3, corner % 3);
}

// Corners in one place may still move apart.
static void unweld(RasterSection *raster, const Assets *assets, const Mesh *mesh, const Section *section) {
    const Vertex *vertices = assets->vertices.items;
    for (uint32_t corner = 0; corner < raster->welded.count; corner++) {
        const Vertex *own = &vertices[corner_vertex(assets, section, corner)];
        const Vertex *other = &vertices[corner_vertex(assets, section, raster->welded.items[corner])];
        bool alike = own->second_uv.z == other->second_uv.z && own->second_uv.w == other->second_uv.w;
        for (size_t morph = 1; morph <= mesh->skeleton.morph_weights.count && alike; morph++) {
            const size_t step = morph * mesh->skeleton.morph_stride;
            alike = memcmp(&own[step].position_normal, &other[step].position_normal, sizeof(word4)) == 0;
        }
        raster->welded.items[corner] = alike ? raster->welded.items[corner] : corner;
    }
}

sand_Status sand_raster_section_build(RasterSection *raster, Memory *memory, const Assets *assets, const Mesh *mesh,
                                      const Section *section) {
    // Working on corners, not the mesh's vertices, keeps the time in proportion to the section.
    const uint32_t corner_count = 3 * section->triangle_count;
    TRY(ARRAY_RESIZE(memory, &raster->corners, corner_count));
    TRY(ARRAY_RESIZE(memory, &raster->welded, corner_count));
    TRY(ARRAY_RESIZE(memory, &raster->sources, corner_count + section->triangle_count));
    TRY(ARRAY_RESIZE(memory, &raster->indices, 2 * corner_count));
    Vec3 *corners = raster->corners.items;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        corners[corner] = sand_triangle_corner(assets, section->first_triangle + corner / 3, corner % 3);
    }
    meshopt_generatePositionRemap(raster->welded.items, &corners->x, corner_count, sizeof *corners);
    if (mesh->skeleton.moves) {
        unweld(raster, assets, mesh, section);
    }
    const size_t vertex_count = meshopt_generateProvokingIndexBuffer(
        raster->indices.items, raster->sources.items, raster->welded.items, corner_count, corner_count);

    // Triangle n starts with vertex n. The vertices after those start none, so their number is never read.
    TRY(ARRAY_RESIZE(memory, &raster->vertices, vertex_count));
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        const uint32_t corner = raster->sources.items[vertex];
        raster->vertices.items[vertex] = (RasterVertex){corners[corner], corner_vertex(assets, section, corner),
                                                        section->first_triangle + vertex};
    }
    share_vertices(raster);
    return SAND_OK;
}

void sand_raster_section_free(RasterSection *raster, Memory *memory) {
    ARRAY_FREE(memory, &raster->vertices);
    ARRAY_FREE(memory, &raster->indices);
    ARRAY_FREE(memory, &raster->corners);
    ARRAY_FREE(memory, &raster->welded);
    ARRAY_FREE(memory, &raster->sources);
}
