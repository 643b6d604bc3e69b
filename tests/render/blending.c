// Alpha modes and transparent output, against analytic values.
#include "render/optics.h"

// A level sheet that fills the picture.
static sand_Object sheet(sand_Mesh mesh, float height, uint64_t id) {
    sand_Object object = object_at(mesh, (Vec3){0, height, 0}, (Vec3){32, 1, 32});
    object.id = id;
    return object;
}

static void start(Rig *rig) {
    rig_darken(rig);
    rig_look(rig, (Vec3){0, 20, 3}, (Vec3){0});
    rig->width = 70;
    rig->height = 40;
}

static Triple lay_over(Triple behind, const sand_MaterialDesc *material) {
    const Triple color = precise(vec4_xyz(material->base_color));
    const double alpha = material->alpha_mode == SAND_ALPHA_OPAQUE ? 1 : material->base_color.w;
    return material->alpha_mode == SAND_ALPHA_ADD ? plus(behind, scaled(color, alpha))
                                                  : blend(behind, color, alpha);
}

// Heights rise with the index, while ids, meshes and the order of submission are all shuffled.
static void layers_blend_from_back_to_front(Rig *rig) {
    enum { MESHES = 4, LAYERS = 9 };
    start(rig);
    for (uint32_t seed = 0; seed < 8; seed++) {
        name_case("seed %u", seed);
        Random random = random_seeded(seed);
        sand_MaterialDesc materials[MESHES];
        sand_Mesh meshes[MESHES];
        for (uint32_t i = 0; i < MESHES; i++) {
            const sand_AlphaMode modes[MESHES] = {SAND_ALPHA_BLEND, SAND_ALPHA_BLEND, SAND_ALPHA_ADD,
                                                  SAND_ALPHA_OPAQUE};
            const Vec3 color = random_vec3(&random, 0, 0.8f);
            materials[i] = unlit_material(vec4_from(color, random_float(&random, 0.1f, 0.6f)), modes[i]);
            meshes[i] = rig_shape(rig, shape_grid(2, 2), materials[i]);
        }
        sand_Object layers[LAYERS];
        Triple expected = grey(0);
        for (uint32_t i = 0; i < LAYERS; i++) {
            const uint32_t mesh = i == 2 ? MESHES - 1 : random_below(&random, MESHES - 1);
            layers[i] = sheet(meshes[mesh], (float)i, (i * 4 + seed) % LAYERS);
            expected = lay_over(expected, &materials[mesh]);
        }
        random_shuffle(&random, layers, LAYERS, sizeof *layers);
        rig_submit(rig, layers, LAYERS);
        assert_fills(rig, expected);
    }
}

static void the_blended_parts_of_one_mesh_are_sorted(Rig *rig) {
    const sand_MaterialDesc red = unlit_material((Vec4){1, 0, 0, 0.5f}, SAND_ALPHA_BLEND);
    const sand_MaterialDesc blue = unlit_material((Vec4){0, 0, 1, 0.5f}, SAND_ALPHA_BLEND);
    start(rig);
    for (int height = -1; height <= 1; height += 2) {
        const sand_Object offset = object_at((sand_Mesh){0}, (Vec3){0, (float)height, 0}, (Vec3){1, 1, 1});
        const sand_MeshPart parts[2] = {shape_part(shape_placed(shape_grid(1, 1), &offset), rig_material(rig, red)),
                                        shape_part(shape_grid(1, 1), rig_material(rig, blue))};
        const sand_Object object = sheet(rig_parts(rig, parts, 2), 0, 0);
        rig_submit(rig, &object, 1);
        assert_fills(rig, height > 0 ? (Triple){0.5, 0, 0.25} : (Triple){0.25, 0, 0.5});
    }
}

// The box is red on top and blue below, and the eye looks through both.
static void a_two_sided_shell_shows_its_back_first(Rig *rig) {
    const Shape box = shape_box();
    Vec4 colors[24];
    for (uint32_t i = 0; i < 24; i++) {
        colors[i] = box.normals[i].y > 0 ? (Vec4){1, 0, 0, 1} : (Vec4){0, 0, 1, 1};
    }
    sand_MaterialDesc glass = unlit_material((Vec4){1, 1, 1, 0.5f}, SAND_ALPHA_BLEND);
    glass.two_sided = true;
    sand_MeshPart part = shape_part(box, rig_material(rig, glass));
    part.colors = colors;
    sand_Object object = sheet(rig_parts(rig, &part, 1), 0, 0);
    start(rig);
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        object.scale.x *= mirrored ? -1.0f : 1.0f;
        rig_submit(rig, &object, 1);
        assert_fills(rig, {0.5, 0, 0.25});
        rig->frame.camera.eye.y *= -1;
        assert_fills(rig, {0.25, 0, 0.5});
        rig->frame.camera.eye.y *= -1;
    }
}

static void a_mask_compares_factor_times_texel_with_the_cutoff(Rig *rig) {
    start(rig);
    rig_add(rig,
            sheet(rig_shape(rig, shape_grid(1, 1), unlit_material((Vec4){0, 1, 0, 1}, SAND_ALPHA_OPAQUE)), 0, 0));
    sand_MaterialDesc material = unlit_material((Vec4){1, 0, 0, 0.5f}, SAND_ALPHA_MASK);
    material.maps[SAND_MAP_BASE_COLOR].texture =
        rig_texture(rig, texture_solid((Texel){255, 255, 255, 153}, SAND_COLOR_SRGB));
    const float cutoffs[] = {0, 0.29f, 0.31f, 2};
    for (size_t i = 0; i < SDL_arraysize(cutoffs); i++) {
        material.alpha_cutoff = cutoffs[i];
        const sand_Object object = sheet(rig_shape(rig, shape_grid(1, 1), material), 1, 0);
        rig_submit(rig, &object, 1);
        assert_fills(rig, cutoffs[i] < 0.3f ? (Triple){1, 0, 0} : (Triple){0, 1, 0});
    }
}

static void the_nearest_of_many_masked_layers_wins(Rig *rig) {
    start(rig);
    const sand_Mesh mesh = rig_shape(rig, shape_grid(9, 9), unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_MASK));
    for (uint32_t nearest = 0; nearest < 3; nearest++) {
        sand_Object layers[3];
        for (uint32_t i = 0; i < 3; i++) {
            layers[i] = sheet(mesh, i == nearest ? 5.0f : (float)i, i);
            layers[i].tint = i == nearest ? (Vec3){1, 0, 1} : (Vec3){0, 1, 0};
        }
        rig_submit(rig, layers, 3);
        assert_fills(rig, {1, 0, 1});
    }
}

static void transparent_output_has_straight_alpha(Rig *rig) {
    const sand_Mesh solid =
        rig_shape(rig, shape_grid(1, 1), unlit_material((Vec4){0.2f, 0, 0, 0.1f}, SAND_ALPHA_OPAQUE));
    const sand_Mesh glass =
        rig_shape(rig, shape_grid(1, 1), unlit_material((Vec4){0, 0.5f, 0, 0.4f}, SAND_ALPHA_BLEND));
    rig->width = 5;
    rig->height = 1;
    rig->frame.tone_mapper = SAND_TONE_NONE;
    rig->frame.transparent = true;
    rig_look_down_at_pixels(rig);
    rig_add(rig, object_at(solid, (Vec3){2, 0, 0}, (Vec3){1, 1, 2}));
    rig_add(rig, object_at(glass, (Vec3){3.5f, 1, 0}, (Vec3){1.5f, 1, 2}));
    rig_add(rig, object_at(glass, (Vec3){4.5f, 2, 0}, (Vec3){0.5f, 1, 2}));
    Texel expected[5] = {
        {0, 0, 0, 0},
        {encode_gamma(0.2), 0, 0, 255},
        {encode_gamma(0.2 * 0.6), encode_gamma(0.5 * 0.4), 0, 255},
        {0, encode_gamma(0.5), 0, 102},
        {0, encode_gamma(0.5), 0, 163},
    };
    assert_images_close(rig_render(rig), sand_default_pixels(expected, 5, 1), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(layers_blend_from_back_to_front),
        ON_BOTH(the_blended_parts_of_one_mesh_are_sorted),
        ON_BOTH(a_two_sided_shell_shows_its_back_first),
        ON_BOTH(a_mask_compares_factor_times_texel_with_the_cutoff),
        ON_BOTH(the_nearest_of_many_masked_layers_wins),
        ON_BOTH(transparent_output_has_straight_alpha),
    };
    return RUN_RIG_TESTS(tests);
}
