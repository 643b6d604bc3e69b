// A glTF file's container and JSON: its lists, extensions, buffers and buffer views.
#pragma once

#include "import/fields.h"
#include "import/finder.h"
#include "import/model.h"

// The top-level lists that indices refer to.
typedef enum List {
    LIST_ACCESSORS,
    LIST_ANIMATIONS,
    LIST_BUFFERS,
    LIST_BUFFER_VIEWS,
    LIST_CAMERAS,
    LIST_IMAGES,
    LIST_MATERIALS,
    LIST_MESHES,
    LIST_NODES,
    LIST_SAMPLERS,
    LIST_SCENES,
    LIST_SKINS,
    LIST_TEXTURES,
    LIST_COUNT
} List;

typedef struct Document {
    const Importer *importer;
    Arena arena; // For all that is dropped once the model is read.
    Finder finder;
    json_t *root;
    const json_t *lists[LIST_COUNT];
    Bytes binary_chunk;
    uint64_t blends; // So far, against MAX_MODEL_BLENDS.
    uint64_t room;   // The bytes that Draco may still decompress.

    // By index, and empty until first used: what the scene does not use is neither read nor checked.
    Bytes *buffers;
    Bytes *decoded_views;
    struct Accessor **accessors;
} Document;

typedef struct BufferView {
    Bytes bytes;
    uint32_t stride; // 0 if its elements are packed.
} BufferView;

// `bytes` must outlive the document, which needs closing even if this fails.
sand_Status sand_gltf_open(const Importer *importer, Bytes bytes, Document *document);
void sand_gltf_close(Document *document);

static inline uint32_t gltf_count(const Document *document, List list) {
    return (uint32_t)json_array_size(document->lists[list]);
}

// Checks the index, and that the item is an object.
sand_Status sand_gltf_item(const Document *document, List list, uint32_t index, const json_t **item);

// Leaves `extension` as it was if the object has none of that name.
sand_Status sand_gltf_extension(const json_t *object, const char *name, const json_t **extension);

// In buffers.c.
sand_Status sand_gltf_buffer_view(Document *document, uint32_t index, BufferView *view);

// A few bytes of JSON can ask for any amount of blending, so it is counted before it is done.
sand_Status sand_gltf_count_blends(Document *document, uint64_t count);
