// Putting a mesh's levels in the order and form that the back ends draw.
#pragma once

#include "assets/meshes/draft.h"

// A vertex of the layout that has morphs, and which of a part's it came from.
typedef struct Morphed {
    const sand_MeshPart *part;
    uint32_t source, place;
} Morphed;

// A mesh that is not yet in the shared tables: its indices count from its own first vertex and triangle.
typedef struct Layout {
    Mesh mesh;
    ARRAY(Vertex) vertices;
    ARRAY(Triangle) triangles;

    ARRAY(Morphed) morphed;
} Layout;

// Appends a level, with its sections, triangles and vertices.
sand_Status sand_layout_add_level(Layout *layout, const Assets *assets, const Draft *draft, float threshold);

// In mesh.c. Moves the mesh into the shared tables.
sand_Status sand_layout_admit(Layout *layout, Assets *assets, sand_Mesh *handle);
void sand_layout_free(Layout *layout, Memory *memory);
