#include "occluders/kit.h"

sand_MaterialDesc paint(Vec3 color) {
    sand_MaterialDesc material = sand_default_material();
    material.base_color = vec4_from(color, 1);
    material.metallic = 0;
    return material;
}

Shape shape_box_without(Vec3 normal) {
    Shape shape = shape_box();
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shape.index_count; i++) {
        if (vec3_dot(shape.normals[shape.indices[i]], normal) < 0.5f) {
            shape.indices[kept++] = shape.indices[i];
        }
    }
    shape.index_count = kept;
    return shape;
}

sand_Mesh make_arch(Rig *rig) {
    const sand_Object blocks[] = {object_at((sand_Mesh){0}, (Vec3){-0.75f, -0.1f, 0}, (Vec3){0.25f, 0.9f, 0.9f}),
                                  object_at((sand_Mesh){0}, (Vec3){0.75f, -0.1f, 0}, (Vec3){0.25f, 0.9f, 0.9f}),
                                  object_at((sand_Mesh){0}, (Vec3){0, 0.75f, 0}, (Vec3){1, 0.25f, 1})};
    const sand_Material stone = rig_material(rig, paint((Vec3){0.6f, 0.6f, 0.5f}));
    sand_MeshPart parts[SDL_arraysize(blocks)];
    for (size_t i = 0; i < SDL_arraysize(blocks); i++) {
        parts[i] = shape_part(shape_placed(shape_box(), &blocks[i]), stone);
    }
    return rig_parts(rig, parts, SDL_arraysize(parts));
}

sand_Stats assert_culling_changes_nothing(Rig *rig, sand_Quality quality) {
    quality.cover = SAND_COVER_OFF;
    rig_set_quality(rig, quality);
    const Image whole = rig_render(rig);
    assert_int_equal(sand_stats(rig->renderer).occluders, 0);
    quality.cover = SAND_COVER_ON;
    rig_set_quality(rig, quality);
    assert_images_equal(rig_render(rig), whole);
    return sand_stats(rig->renderer);
}
