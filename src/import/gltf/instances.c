#include "import/gltf/instances.h"

#include "base/rotation.h"

static sand_Status read_attribute(Document *document, const json_t *attributes, const char *key, uint32_t shapes,
                                  uint32_t *count, const Accessor **accessor) {
    TRY(sand_gltf_plan_accessor(document, attributes, key, shapes, accessor));
    if (*accessor) {
        VALID(*count == ABSENT || *count == (*accessor)->count, "%s has %u elements for %u instances", key,
              (*accessor)->count, *count);
        *count = (*accessor)->count;
    }
    return SAND_OK;
}

static sand_Status read_instances(Document *document, const json_t *extension, Instances *instances) {
    const json_t *attributes = NULL;
    uint32_t count = ABSENT;
    TRY(sand_field_object(extension, "attributes", &attributes));
    TRY(read_attribute(document, attributes, "TRANSLATION", SHAPE_VEC3, &count, &instances->translations));
    TRY(read_attribute(document, attributes, "ROTATION", SHAPE_VEC4, &count, &instances->rotations));
    TRY(read_attribute(document, attributes, "SCALE", SHAPE_VEC3, &count, &instances->scales));
    instances->count = count == ABSENT ? 1 : count;
    return SAND_OK;
}

sand_Status sand_gltf_instances(Document *document, const json_t *node, Instances *instances) {
    const json_t *extension = NULL;
    TRY(sand_gltf_extension(node, "EXT_mesh_gpu_instancing", &extension));
    TRY_IN(read_instances(document, extension, instances), "%s", "EXT_mesh_gpu_instancing");
    return SAND_OK;
}

static Vec4 value_or(const Accessor *accessor, uint32_t index, Vec4 fallback) {
    return accessor ? accessor_vector(accessor, index) : fallback;
}

Affine sand_instance_transform(const Instances *instances, uint32_t index) {
    return affine_compose(vec4_xyz(value_or(instances->translations, index, (Vec4){0})),
                          quat_normalize(value_or(instances->rotations, index, (Vec4){0, 0, 0, 1})),
                          vec4_xyz(value_or(instances->scales, index, (Vec4){1, 1, 1, 0})));
}
