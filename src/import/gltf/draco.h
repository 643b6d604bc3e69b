// Primitives under KHR_draco_mesh_compression. Their accessors are empty until the scene is known to be within the
// limits, and are filled then.
#pragma once

#include "import/gltf/accessor.h"

typedef struct DracoStream {
    const json_t *ids; // By attribute name.
    Bytes bytes;
    uint32_t point_count; // At the least.
    Accessor indices;
    struct DracoAttribute *attributes;
    uint32_t plain_count; // Of the elements of any accessors that the primitive has outside the stream, or ABSENT.
} DracoStream;

// Null if the primitive is not compressed.
sand_Status sand_gltf_open_draco(Document *document, const json_t *primitive, DracoStream **stream);

// As sand_gltf_plan_accessor(), for an attribute that the stream has.
sand_Status sand_gltf_draco_attribute(Document *document, DracoStream *stream, const json_t *attributes,
                                      const char *key, uint32_t shapes, const Accessor **accessor);

// Does nothing the second time.
sand_Status sand_gltf_decode_draco(Document *document, DracoStream *stream);
