// Buffer views under EXT_meshopt_compression or KHR_meshopt_compression, which only adds a filter and a version.
#pragma once

#include "import/gltf/document.h"

// Leaves `extension` as it was if the view is not compressed.
sand_Status sand_gltf_meshopt_extension(const json_t *view, const json_t **extension);

// Decodes `source`, which is the bytes that the extension points at, into the document's arena.
sand_Status sand_gltf_decode_meshopt(Document *document, const json_t *extension, Bytes source, Bytes *decoded);

// What the extension says that it decodes to, or 0 if it does not say.
uint64_t sand_gltf_meshopt_size(const json_t *extension);
