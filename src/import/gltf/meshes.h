// Meshes as the file has them: checked accessors, with no vertex read yet.
#pragma once

#include "import/gltf/draco.h"
#include "import/gltf/materials.h"
#include "import/solids.h"

typedef enum Mode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN
} Mode;

// A primitive's vertices, or a morph target's offsets to them. All have the same count, and any may be null.
typedef struct Attributes {
    const Accessor *positions, *normals, *tangents, *colors;
    const Accessor *uvs[2]; // The sets that the material uses.
} Attributes;

// Four joints for each vertex.
typedef struct Influences {
    const Accessor *joints, *weights;
} Influences;

typedef struct Primitive {
    Mode mode;
    Element element;
    uint32_t element_count;  // 0 if there is nothing to draw, and then the rest may be unset.
    const Accessor *indices; // Null takes the vertices in order.
    uint32_t material;       // Into Model.materials.
    Attributes attributes;
    Attributes *targets; // SourceMesh.target_count of them, or null.
    Influences *influences;
    uint32_t influence_count;
    DracoStream *draco; // Or null.
} Primitive;

typedef struct Morph {
    uint32_t target;
    float weight;
} Morph;

// The targets whose weights are not zero.
typedef struct Morphs {
    Morph *items;
    uint32_t count;
} Morphs;

typedef struct SourceMesh {
    Primitive *primitives;
    uint32_t primitive_count;
    uint32_t target_count;
    Morphs morphs; // Unless a node has its own.
} SourceMesh;

sand_Status sand_gltf_mesh(Document *document, Materials *materials, const json_t *json, SourceMesh *mesh);

// Reads the "weights" of a mesh or a node. Leaves `morphs` as it was if there are none.
sand_Status sand_gltf_morphs(Document *document, const json_t *json, uint32_t target_count, Morphs *morphs);

// The file's vertex at one corner of a point, line or triangle. It may be out of range.
uint32_t sand_primitive_vertex(const Primitive *primitive, uint32_t element, uint32_t corner);
