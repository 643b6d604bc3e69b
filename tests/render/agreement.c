// The back ends, and the CPU's instruction sets, draw the same picture.
#include "support/files.h"
#include "support/worlds.h"

#include <SDL3/SDL_filesystem.h>
#include <sandtable/import.h>

static Image draw_world(Rig *rig, WorldRecipe recipe) {
    Random random = random_seeded(recipe.seed);
    sand_Quality quality = rig_default_quality();
    quality.shadow_cascades = (recipe.seed + 4) % 5;
    quality.shadow_filter = 2 + random_below(&random, 5);
    rig_set_quality(rig, quality);
    rig->width = 200 + random_below(&random, 50);
    rig->height = 120 + random_below(&random, 50);
    rig->frame.tone_mapper = (sand_ToneMapper)(recipe.seed % 4);
    rig->frame.transparent = recipe.seed % 4 == 2;
    rig->frame.camera.projection = recipe.seed % 3 == 1 ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
    rig->frame.camera.height = 24;
    world_build(rig, recipe);
    const Image image = rig_render(rig);
    assert_true(sand_stats(rig->renderer).objects > recipe.units / 4);
    return image;
}

static void compare_world(Rig *gpu, WorldRecipe recipe) {
    name_case("seed %u", recipe.seed);
    assert_images_agree(draw_world(gpu, recipe), draw_world(rig_open(SAND_BACKEND_CPU), recipe), BATTLE_PSNR);
    rig_reset(gpu);
}

static void random_worlds_agree(Rig *gpu) {
    for (uint32_t seed = 0; seed < 10; seed++) {
        compare_world(gpu, world_recipe(seed));
    }
}

static void worlds_with_many_textures_and_lights_agree(Rig *gpu) {
    for (uint32_t seed = 20; seed < 23; seed++) {
        WorldRecipe recipe = world_recipe(seed);
        recipe.textures = 40;
        recipe.lights = 70;
        compare_world(gpu, recipe);
    }
}

static void instruction_sets_agree(Rig *widest) {
    sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
    for (uint32_t seed = 0; seed < 4; seed++) {
        const Image expected = draw_world(widest, world_recipe(seed));
        rig_reset(widest);
        for (desc.widest_simd = SAND_SIMD_128; desc.widest_simd < SAND_SIMD_512; desc.widest_simd++) {
            Rig *narrower = rig_open_new(desc);
            name_case("seed %u, %s", seed, sand_renderer_info(narrower->renderer).device_name);
            assert_images_agree(draw_world(narrower, world_recipe(seed)), expected, 50);
        }
    }
}

typedef struct Models {
    Path *paths;
    uint32_t count;
} Models;

static Models find_models(void) {
    const Path folder = shared_path("data/rts");
    int count = 0;
    char **names = SDL_GlobDirectory(folder.text, "*/*.gl*", 0, &count);
    const Models models = {POOL_ARRAY(Path, count), (uint32_t)count};
    for (int i = 0; i < count; i++) {
        SDL_snprintf(models.paths[i].text, sizeof(Path), "%s/%s", folder.text, names[i]);
    }
    SDL_free(names);
    assert_true(count > 0);
    return models;
}

// Stands it on the origin, two metres across its diagonal.
static sand_Object load_model(Rig *rig, const Path *path) {
    const sand_ModelDesc desc = sand_default_model(path->text);
    sand_Mesh mesh;
    sand_MeshInfo info;
    assert_ok(sand_load_model(rig->renderer, &desc, &mesh));
    assert_ok(sand_mesh_info(rig->renderer, rig_own_mesh(rig, mesh), &info));
    const float scale = 1 / vec3_length(box_half_size(info.bounds));
    const Vec3 foot = {box_center(info.bounds).x, info.bounds.min.y, box_center(info.bounds).z};
    return object_at(mesh, vec3_scale(foot, -scale), (Vec3){scale, scale, scale});
}

static Image draw_model(Rig *rig, sand_Object model) {
    rig->width = rig->height = 160;
    rig_look(rig, (Vec3){1.3f, 2, 2.2f}, (Vec3){0, 0.45f, 0});
    rig_submit(rig, &model, 1);
    return rig_render(rig);
}

static Image draw_battle(Rig *rig, const sand_Object *models, uint32_t model_count) {
    enum { COUNT = 500 };
    WorldRecipe recipe = world_recipe(1);
    recipe.units = recipe.scenery = 0;
    world_build(rig, recipe);
    Random random = random_seeded(1);
    sand_Object *units = POOL_ARRAY(sand_Object, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        units[i] = models[random_below(&random, model_count)];
        units[i].id = i;
        units[i].position =
            vec3_add(units[i].position, random_in_box(&random, (Vec3){-18, 0, -18}, (Vec3){18, 0.1f, 18}));
        units[i].rotation = sand_yaw(random_float(&random, 0, 360));
    }
    rig_submit(rig, units, COUNT);
    rig->width = 480;
    rig->height = 270;
    return rig_render(rig);
}

static void real_models_agree_alone_and_in_a_battle(Rig *gpu) {
    const Models models = find_models();
    Rig *cpu = rig_open(SAND_BACKEND_CPU);
    sand_Object *on_gpu = POOL_ARRAY(sand_Object, models.count);
    sand_Object *on_cpu = POOL_ARRAY(sand_Object, models.count);
    cpu->width = cpu->height = 160;
    const Image empty = rig_render(cpu);
    for (uint32_t i = 0; i < models.count; i++) {
        name_case("%s", SDL_strrchr(models.paths[i].text, '/') + 1);
        on_gpu[i] = load_model(gpu, &models.paths[i]);
        on_cpu[i] = load_model(cpu, &models.paths[i]);
        const Image expected = draw_model(cpu, on_cpu[i]);
        assert_images_differ(expected, empty);
        assert_images_agree(draw_model(gpu, on_gpu[i]), expected, MODEL_PSNR);
    }
    name_case("battle");
    assert_images_agree(draw_battle(gpu, on_gpu, models.count), draw_battle(cpu, on_cpu, models.count),
                        BATTLE_PSNR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_GPU(random_worlds_agree),
        ON_GPU(worlds_with_many_textures_and_lights_agree),
        ON_CPU(instruction_sets_agree),
        ON_GPU(real_models_agree_alone_and_in_a_battle),
    };
    return RUN_RIG_TESTS(tests);
}
