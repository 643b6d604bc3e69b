// Looking at the meshes' counts, and at the start of each image in a large buffer, so that a model past a limit is
// refused with its buffers unread.
#pragma once

#include "import/gltf/document.h"

// `chunk_start` is where a GLB's binary chunk is in its file, or 0 to look only in other files.
sand_Status sand_gltf_preview(Document *document, uint64_t chunk_start);
