#include "assets/meshes/draft.h"

#include "base/error.h"

#include <meshoptimizer.h>

sand_Status sand_draft_weld(Draft *draft, Memory *memory) {
    const DraftVertex *corners = draft->vertices.items;
    const size_t corner_count = draft->vertices.count;
    if (corner_count == 0) {
        return SAND_OK;
    }
    TRY(ARRAY_RESIZE(memory, &draft->indices, corner_count));
    const size_t vertex_count = meshopt_generateVertexRemap(draft->indices.items, NULL, corner_count, corners,
                                                            corner_count, sizeof *corners);
    Draft welded = {0};
    TRY(ARRAY_RESIZE(memory, &welded.vertices, vertex_count));
    meshopt_remapVertexBuffer(welded.vertices.items, corners, corner_count, sizeof *corners, draft->indices.items);
    ARRAY_FREE(memory, &draft->vertices);
    draft->vertices = welded.vertices;
    return SAND_OK;
}

void sand_draft_free(Draft *draft, Memory *memory) {
    ARRAY_FREE(memory, &draft->vertices);
    ARRAY_FREE(memory, &draft->indices);
}
