#include "import/gltf/accessor.h"

#include "import/gltf/meshopt.h"

#include <SDL3/SDL_stdinc.h>

// 0 for an unknown type.
static uint32_t component_size(uint32_t component) {
    switch (component) {
    case COMPONENT_I8:
    case COMPONENT_U8:
        return 1;
    case COMPONENT_I16:
    case COMPONENT_U16:
        return 2;
    case COMPONENT_U32:
    case COMPONENT_F32:
        return 4;
    default:
        return 0;
    }
}

static size_t element_size(const Accessor *accessor) {
    return (size_t)accessor->width * component_size(accessor->component);
}

// The bits of the `index`th component from `data`, which need not be aligned.
static uint32_t read_bits(const uint8_t *data, Component component, size_t index) {
    switch (component_size(component)) {
    case 1:
        return data[index];
    case 2:
        return read_little_u16(data + 2 * index);
    default:
        return read_little_u32(data + 4 * index);
    }
}

static float to_float(uint32_t bits, Component component, bool normalized) {
    switch (component) {
    case COMPONENT_I8:
        return normalized ? float_max((float)(int8_t)bits / INT8_MAX, -1.0f) : (float)(int8_t)bits;
    case COMPONENT_I16:
        return normalized ? float_max((float)(int16_t)bits / INT16_MAX, -1.0f) : (float)(int16_t)bits;
    case COMPONENT_U8:
        return normalized ? (float)bits / UINT8_MAX : (float)bits;
    case COMPONENT_U16:
        return normalized ? (float)bits / UINT16_MAX : (float)bits;
    case COMPONENT_U32:
        return normalized ? (float)bits / (float)UINT32_MAX : (float)bits;
    default:
        return float_from_bits(bits);
    }
}

static uint32_t sparse_index(const Accessor *accessor, uint32_t position) {
    return read_bits(accessor->sparse.indices, accessor->sparse.index_component, position);
}

static const uint8_t *find_element(const Accessor *accessor, uint32_t index) {
    uint32_t low = 0;
    uint32_t high = accessor->sparse.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t found = sparse_index(accessor, middle);
        if (found == index) {
            return accessor->sparse.values + middle * element_size(accessor);
        }
        if (found < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    static const uint8_t zeros[16 * sizeof(float)];
    return accessor->data ? accessor->data + index * accessor->stride : zeros;
}

void sand_accessor_floats(const Accessor *accessor, uint32_t index, float *values) {
    const uint8_t *element = find_element(accessor, index);
    for (uint32_t i = 0; i < accessor->width; i++) {
        values[i] = to_float(read_bits(element, accessor->component, i), accessor->component, accessor->normalized);
    }
}

void sand_accessor_wholes(const Accessor *accessor, uint32_t index, uint32_t *values) {
    const uint8_t *element = find_element(accessor, index);
    for (uint32_t i = 0; i < accessor->width; i++) {
        values[i] = read_bits(element, accessor->component, i);
    }
}

// Finds `count` elements of `size` bytes by an object's bufferView and byteOffset. Null `stride` means packed.
static sand_Status locate(Document *document, const json_t *json, uint32_t count, size_t size, const uint8_t **data,
                          size_t *stride) {
    uint32_t index;
    uint32_t offset = 0;
    BufferView view;
    TRY(sand_field_required_whole(json, "bufferView", &index));
    TRY(sand_field_whole(json, "byteOffset", &offset));
    TRY(sand_gltf_buffer_view(document, index, &view));
    const size_t step = stride && view.stride ? view.stride : size;
    VALID(step >= size, "its elements take %zu bytes, more than the byteStride of buffer view %u", size, index);
    const uint64_t span = count > 0 ? (uint64_t)(count - 1) * step + size : 0;
    VALID(bytes_hold(view.bytes, offset, span), "it runs past the end of buffer view %u", index);
    *data = view.bytes.data + offset;
    if (stride) {
        *stride = step;
    }
    return SAND_OK;
}

static sand_Status read_sparse(Document *document, const json_t *json, Accessor *accessor) {
    const json_t *indices = NULL;
    const json_t *values = NULL;
    uint32_t count;
    uint32_t component;
    TRY(sand_field_required_whole(json, "count", &count));
    TRY(sand_field_object(json, "indices", &indices));
    TRY(sand_field_object(json, "values", &values));
    TRY(sand_field_required_whole(indices, "componentType", &component));
    VALID(component_is_whole(component), "its indices must be unsigned integers");
    TRY(locate(document, indices, count, component_size(component), &accessor->sparse.indices, NULL));
    TRY(locate(document, values, count, element_size(accessor), &accessor->sparse.values, NULL));
    TRY(sand_gltf_count_blends(document, count));
    accessor->sparse.count = count;
    accessor->sparse.index_component = (Component)component;

    uint32_t least = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = sparse_index(accessor, i);
        VALID(index < accessor->count, "index %u is past the %u elements", index, accessor->count);
        VALID(index >= least, "its indices must rise");
        least = index + 1;
    }
    return SAND_OK;
}

static sand_Status read_shape(const json_t *json, Accessor *accessor) {
    static const struct {
        const char *name;
        Shape shape;
        uint32_t width;
    } shapes[] = {{"SCALAR", SHAPE_SCALAR, 1},
                  {"VEC2", SHAPE_VEC2, 2},
                  {"VEC3", SHAPE_VEC3, 3},
                  {"VEC4", SHAPE_VEC4, 4},
                  {"MAT4", SHAPE_MAT4, 16}};
    const char *name = "";
    TRY(sand_field_string(json, "type", &name));
    for (size_t i = 0; i < SDL_arraysize(shapes); i++) {
        if (strcmp(name, shapes[i].name) == 0) {
            accessor->shape = shapes[i].shape;
            accessor->width = shapes[i].width;
            return SAND_OK;
        }
    }
    return FAIL(SAND_ERROR_BAD_DATA, "a mesh has no use for the type \"%.32s\"", name);
}

static sand_Status read_form(const json_t *json, Accessor *accessor) {
    uint32_t component;
    TRY(read_shape(json, accessor));
    TRY(sand_field_required_whole(json, "count", &accessor->count));
    TRY(sand_field_required_whole(json, "componentType", &component));
    TRY(sand_field_bool(json, "normalized", &accessor->normalized));
    VALID(component_size(component) > 0, "componentType %u is unknown", component);
    accessor->component = (Component)component;
    return SAND_OK;
}

static sand_Status fill(Document *document, Accessor *accessor) {
    const json_t *json = accessor->pending;
    const json_t *sparse = NULL;
    accessor->pending = NULL;
    TRY(sand_field_object(json, "sparse", &sparse));
    if (sand_field(json, "bufferView")) {
        TRY(locate(document, json, accessor->count, element_size(accessor), &accessor->data, &accessor->stride));
    }
    if (sparse) {
        TRY_IN(read_sparse(document, sparse, accessor), "%s", "sparse");
    }
    return SAND_OK;
}

static sand_Status fill_unless_compressed(Document *document, Accessor *accessor) {
    uint32_t view = ABSENT;
    const json_t *compression = NULL;
    TRY(sand_field_whole(accessor->pending, "bufferView", &view));
    TRY(sand_gltf_meshopt_extension(json_array_get(document->lists[LIST_BUFFER_VIEWS], view), &compression));
    return compression ? SAND_OK : fill(document, accessor);
}

sand_Status sand_gltf_accessor_form(const Document *document, const json_t *object, const char *key,
                                    uint32_t shapes, Accessor *form) {
    uint32_t index;
    *form = (Accessor){0};
    TRY(sand_field_required_whole(object, key, &index));
    TRY_IN(sand_gltf_item(document, LIST_ACCESSORS, index, &form->pending), "%s", key);
    TRY_IN(read_form(form->pending, form), "accessor %u", index);
    VALID(form->shape & shapes, "accessor %u has the wrong type for %s", index, key);
    return SAND_OK;
}

static sand_Status open_accessor(Document *document, const json_t *object, const char *key, uint32_t shapes,
                                 bool may_wait, const Accessor **accessor) {
    uint32_t index = ABSENT;
    Accessor form;
    *accessor = NULL;
    TRY(sand_field_whole(object, key, &index));
    if (index == ABSENT) {
        return SAND_OK;
    }
    TRY(sand_gltf_accessor_form(document, object, key, shapes, &form));
    Accessor **known = &document->accessors[index];
    if (!*known) {
        TRY(ARENA_NEW(&document->arena, *known, 1));
        **known = form;
    }
    *accessor = *known;
    TRY_IN(may_wait ? fill_unless_compressed(document, *known) : fill(document, *known), "accessor %u", index);
    return SAND_OK;
}

sand_Status sand_gltf_accessor(Document *document, const json_t *object, const char *key, uint32_t shapes,
                               const Accessor **accessor) {
    return open_accessor(document, object, key, shapes, false, accessor);
}

sand_Status sand_gltf_plan_accessor(Document *document, const json_t *object, const char *key, uint32_t shapes,
                                    const Accessor **accessor) {
    return open_accessor(document, object, key, shapes, true, accessor);
}

sand_Status sand_gltf_fill_accessors(Document *document) {
    for (uint32_t i = 0; i < gltf_count(document, LIST_ACCESSORS); i++) {
        if (document->accessors[i]) {
            TRY_IN(fill(document, document->accessors[i]), "accessor %u", i);
        }
    }
    return SAND_OK;
}
