// A section in the form that the GPU rasterises: vertices that hold only a position, welded, and two lists of
// indices into them. In the first, each triangle starts with a vertex of its own, which tells the fragment shader
// the triangle's index. The second shares every vertex that it can, for passes that need only depth.
#pragma once

#include "assets/assets.h"

typedef struct RasterVertex {
    Vec3 position;
    uint32_t vertex; // In Assets.vertices, for posing.
    uint32_t triangle;
} RasterVertex;

// Each triangle of Assets.triangles has room for this many in the device's buffers. That is the most it can need,
// so a section's place follows from its first triangle, and the buffers need no allocator.
enum { RASTER_VERTICES_PER_TRIANGLE = 3, RASTER_INDICES_PER_TRIANGLE = 6 };

// Zeroed is empty. One can be built again and again, for any section.
typedef struct RasterSection {
    ARRAY(RasterVertex) vertices;
    ARRAY(uint32_t) indices; // Both lists, counting from the section's first vertex.

    // Working space.
    ARRAY(Vec3) corners;
    ARRAY(uint32_t) welded, sources;
} RasterSection;

sand_Status sand_raster_section_build(RasterSection *raster, Memory *memory, const Assets *assets, const Mesh *mesh,
                                      const Section *section);
void sand_raster_section_free(RasterSection *raster, Memory *memory);
