#include "post/scenes.h"

void set_volume(Rig *rig, sand_PostVolume volume) {
    assert_ok(sand_set_post_volumes(rig->renderer, &volume, 1));
}

sand_PostVolume bloom_volume(float intensity) {
    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom.enabled = true;
    volume.bloom.intensity = intensity;
    return volume;
}

void show_flat(Rig *rig, Vec3 radiance) {
    sand_Environment environment = sand_default_environment();
    environment.intensity = 0;
    environment.background = radiance;
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    assert_ok(sand_set_environment(rig->renderer, &environment));
}

void show_balls(Rig *rig) {
    Random random = random_seeded(1);
    for (int i = 0; i < 30; i++) {
        sand_MaterialDesc material = sand_default_material();
        material.base_color = vec4_from(random_vec3(&random, 0, 1), 1);
        material.emissive = random_vec3(&random, 0, i % 10 == 0 ? 3.0f : 0.0f);
        const Vec3 position = random_in_box(&random, (Vec3){-20, 0, -16}, (Vec3){20, 4, 12});
        rig_add(rig, object_at(rig_shape(rig, shape_sphere(10, 6), material), position, (Vec3){3, 3, 3}));
    }
}

sand_Mesh lamp_mesh(Rig *rig, float radiance) {
    sand_MaterialDesc material = sand_default_material();
    material.emissive = (Vec3){radiance, radiance, radiance};
    return rig_shape(rig, shape_grid(1, 1), material);
}

sand_Object lamp_over(sand_Mesh mesh, float left, float top, float width, float height) {
    return object_at(mesh, (Vec3){left + width / 2, 0, top + height / 2}, (Vec3){width / 2, 1, height / 2});
}

double light_at(Image image, uint32_t x, uint32_t y) {
    return decode_gamma(image_pixel(image, x, y)[0]);
}

double total_light(Image image) {
    double total = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        total += light_at(image, i % image.width, i / image.width);
    }
    return total;
}
