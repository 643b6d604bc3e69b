// A cut-out covers as much from afar as its level 0 does, and casts as much shadow.
#include "render/optics.h"

enum { SIZE = 256, LEAVES = 500 };

static const float CUTOFFS[] = {0.15f, 0.5f, 0.8f};

// White leaves, whose alpha falls from their middles.
static sand_TextureDesc texture_leaves(void) {
    Random random = {5};
    const sand_TextureDesc desc = texture_checker(SIZE, SIZE, (Texel){255, 255, 255, 0}, (Texel){255, 255, 255, 0});
    Texel *texels = (Texel *)desc.pixels;
    for (int leaf = 0; leaf < LEAVES; leaf++) {
        const uint32_t left = random_below(&random, SIZE);
        const uint32_t top = random_below(&random, SIZE);
        for (uint32_t i = 0; i < 16 * 16; i++) {
            const uint32_t x = i % 16;
            const uint32_t y = i / 16;
            const float alpha = 2 - 2 * hypotf(((float)x - 7.5f) / 7, ((float)y - 7.5f) / 3);
            Texel *texel = &texels[(top + y) % SIZE * SIZE + (left + x) % SIZE];
            texel->a = SDL_max(texel->a, (uint8_t)(255 * float_clamp(alpha, 0, 1)));
        }
    }
    return desc;
}

static double share_at_level_0(sand_TextureDesc desc, float cutoff) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < desc.width * desc.height; i++) {
        count += (float)desc.pixels[4 * i + 3] >= 255 * cutoff;
    }
    return (double)count / (desc.width * desc.height);
}

static double mean_radiance(Image image) {
    double sum = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        sum += decode_gamma(image_pixel(image, i % image.width, i / image.width)[0]);
    }
    return sum / (image.width * image.height);
}

// A roof 20 m up, with so many texels to a metre. The picture has a pixel to a metre.
static void raise_roof(Rig *rig, sand_Texture texture, float cutoff, float density) {
    sand_MaterialDesc material = unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_MASK);
    material.alpha_cutoff = cutoff;
    material.maps[SAND_MAP_BASE_COLOR] =
        (sand_Map){texture, .scale = {400 * density / SIZE, 400 * density / SIZE}, .rotation = 31};
    const sand_Object roof =
        object_at(rig_shape(rig, shape_grid(1, 1), material), (Vec3){0, 20, 0}, (Vec3){200, 1, 200});
    rig_submit(rig, &roof, 1);
}

static void look_down_from(Rig *rig, float height) {
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = (float)rig->height;
    rig_look(rig, (Vec3){0, height, 0}, (Vec3){0});
}

// `lit` is the radiance of the floor, when the roof is measured by its shadow.
static void check_distances(Rig *rig, sand_TextureDesc desc, double lit) {
    const sand_Texture texture = rig_texture(rig, desc);
    const int step = rig_backend(rig) == SAND_BACKEND_GPU ? 3 : 1;
    for (size_t i = 0; i < SDL_arraysize(CUTOFFS); i++) {
        const double wanted = share_at_level_0(desc, CUTOFFS[i]);
        for (int distance = 0; distance < 12; distance += step) {
            raise_roof(rig, texture, CUTOFFS[i], 2.1f * exp2f(0.7f * (float)distance));
            const double mean = mean_radiance(rig_render(rig));
            const double share = lit > 0 ? 1 - mean / lit : mean;
            if (fabs(share - wanted) > 0.2 * wanted) {
                fail_msg("cutoff %g, distance %d: it covers %.3f, not %.3f", CUTOFFS[i], distance, share, wanted);
            }
        }
    }
}

static void leaves_cover_as_much_at_any_distance(Rig *rig) {
    rig_darken(rig);
    look_down_from(rig, 40);
    check_distances(rig, texture_leaves(), 0);
}

static void leaves_shade_as_much_at_any_distance(Rig *rig) {
    rig_darken(rig);
    look_down_from(rig, 10);
    sand_Light sun = sand_default_sun();
    sun.intensity = 2;
    rig_set_lights(rig, &sun, 1);
    rig_add(rig,
            object_at(rig_shape(rig, shape_grid(1, 1), sand_default_material()), (Vec3){0}, (Vec3){99, 1, 99}));
    check_distances(rig, texture_leaves(), mean_radiance(rig_render(rig)));
}

// Its mips are all one grey, which no cutoff can split.
static void a_fine_net_neither_vanishes_nor_fills(Rig *rig) {
    rig_darken(rig);
    look_down_from(rig, 40);
    const sand_TextureDesc net =
        texture_checker(SIZE, SIZE, (Texel){255, 255, 255, 255}, (Texel){255, 255, 255, 0});
    raise_roof(rig, rig_texture(rig, net), 0.5f, 9.3f);
    assert_true(fabs(mean_radiance(rig_render(rig)) - 0.5) < 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(leaves_cover_as_much_at_any_distance),
        ON_BOTH(leaves_shade_as_much_at_any_distance),
        ON_CPU(a_fine_net_neither_vanishes_nor_fills),
    };
    return RUN_RIG_TESTS(tests);
}
