// Typed views of buffers. All bounds are checked on opening, so reading an element cannot fail.
#pragma once

#include "base/maths.h"
#include "import/gltf/document.h"

typedef enum Component {
    COMPONENT_I8 = 5120,
    COMPONENT_U8 = 5121,
    COMPONENT_I16 = 5122,
    COMPONENT_U16 = 5123,
    COMPONENT_U32 = 5125,
    COMPONENT_F32 = 5126
} Component;

// Flags, so that a use can allow several.
typedef enum Shape { SHAPE_SCALAR = 1, SHAPE_VEC2 = 2, SHAPE_VEC3 = 4, SHAPE_VEC4 = 8, SHAPE_MAT4 = 16 } Shape;

typedef struct Accessor {
    uint32_t count;
    Shape shape;
    uint32_t width; // Components in an element.
    Component component;
    bool normalized;
    const uint8_t *data; // Null if every element is zero.
    size_t stride;
    const json_t *pending; // Its own JSON, while its data is still compressed.
    struct {
        uint32_t count;
        Component index_component;
        const uint8_t *indices, *values;
    } sparse;
} Accessor;

// Opens the accessor that object[key] names, which must have one of `shapes`. Null if there is no such member.
sand_Status sand_gltf_accessor(Document *document, const json_t *object, const char *key, uint32_t shapes,
                               const Accessor **accessor);

// The same, but one whose data is compressed cannot be read until sand_gltf_fill_accessors(). That lets a scene be
// measured before anything is spent on it.
sand_Status sand_gltf_plan_accessor(Document *document, const json_t *object, const char *key, uint32_t shapes,
                                    const Accessor **accessor);
sand_Status sand_gltf_fill_accessors(Document *document);

// Only the count and the types of the accessor that object[key] must name.
sand_Status sand_gltf_accessor_form(const Document *document, const json_t *object, const char *key,
                                    uint32_t shapes, Accessor *form);

// Writes `width` values.
void sand_accessor_floats(const Accessor *accessor, uint32_t index, float *values);

// The same, for an accessor of whole numbers.
void sand_accessor_wholes(const Accessor *accessor, uint32_t index, uint32_t *values);

static inline bool component_is_whole(uint32_t component) {
    return component == COMPONENT_U8 || component == COMPONENT_U16 || component == COMPONENT_U32;
}

// For any shape but a matrix. Missing components read as 0.
static inline Vec4 accessor_vector(const Accessor *accessor, uint32_t index) {
    float values[4] = {0};
    sand_accessor_floats(accessor, index, values);
    return (Vec4){values[0], values[1], values[2], values[3]};
}
