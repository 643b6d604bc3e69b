// The fixture for tests that draw: a renderer on either back end, and short ways to fill its world.
//
//     static void draws_a_box(Rig *rig) { ... }
//
//     int main(void) {
//         const struct CMUnitTest tests[] = {ON_BOTH(draws_a_box)};
//         return RUN_RIG_TESTS(tests);
//     }
//
// Every rig_ function fails the test if a call fails. Any message from Vulkan's validation layer fails it too.
// With no GPU device a test is skipped, unless the environment variable CI is set.
#pragma once

#include "support/images.h"
#include "support/pool.h"
#include "support/shapes.h"

typedef struct Rig {
    sand_Renderer *renderer;
    sand_Frame frame;       // Starts as the default.
    uint32_t width, height; // Start as 128 by 96.
    struct Owned *owned;
} Rig;

typedef struct RigTest {
    const char *name;
    void (*run)(Rig *rig);
    sand_Backend backend;
} RigTest;

#define RIG_TEST(title, function, backend)                                                                         \
    {                                                                                                              \
        title, rig_run_test, NULL, rig_end_test, &(RigTest) {                                                      \
            title, function, backend                                                                               \
        }                                                                                                          \
    }
#define ON_CPU(function) RIG_TEST(#function "_on_cpu", function, SAND_BACKEND_CPU)
#define ON_GPU(function) RIG_TEST(#function "_on_gpu", function, SAND_BACKEND_GPU)
#define ON_BOTH(function) ON_CPU(function), ON_GPU(function)
#define RUN_RIG_TESTS(tests) rig_end_program(cmocka_run_group_tests(tests, NULL, NULL))

void rig_run_test(void **state);
int rig_end_test(void **state);
int rig_end_program(int failures);

// A further rig, until the test ends. Its world is new, and its quality is rig_default_quality(). GPU renderers
// are slow to create, so those are emptied and used again: make assets and scenery only through the rig.
Rig *rig_open(sand_Backend backend);

// The same, but always with a new renderer.
Rig *rig_open_new(sand_RendererDesc desc);

// Destroys all that the rig made, and puts it back as it was opened.
void rig_reset(Rig *rig);

// What rigs are made from. For the GPU, it has the one device that they all share.
sand_RendererDesc rig_renderer_desc(sand_Backend backend);

sand_Backend rig_backend(const Rig *rig);

// The default, but each pixel is one plain sample at its centre, so that a test can tell what it must be.
sand_Quality unsmoothed_quality(void);

// The same, with a smaller shadow atlas.
sand_Quality rig_default_quality(void);

sand_Texture rig_texture(Rig *rig, sand_TextureDesc desc);
sand_Material rig_material(Rig *rig, sand_MaterialDesc desc);
sand_Mesh rig_mesh(Rig *rig, sand_MeshDesc desc);
sand_Mesh rig_own_mesh(Rig *rig, sand_Mesh mesh);
sand_Effect rig_effect(Rig *rig, sand_EffectDesc desc);
sand_EnvironmentMap rig_environment_map(Rig *rig, sand_EnvironmentMapDesc desc);
sand_Scenery rig_add(Rig *rig, sand_Object object);

// These two have one level of detail.
sand_Mesh rig_parts(Rig *rig, const sand_MeshPart *parts, uint32_t count);
sand_Mesh rig_shape(Rig *rig, Shape shape, sand_MaterialDesc material);

void rig_submit(Rig *rig, const sand_Object *objects, uint32_t count);
void rig_set_lights(Rig *rig, const sand_Light *lights, uint32_t count);
void rig_set_quality(Rig *rig, sand_Quality quality);
void rig_look(Rig *rig, Vec3 eye, Vec3 target);

// No lights, no ambient light, a black background and no tone mapping.
void rig_darken(Rig *rig);

// Looks straight down without perspective, so that a point's X and Z are its place in the picture, in pixels.
void rig_look_down_at_pixels(Rig *rig);

Image rig_render(Rig *rig);

sand_Status submit_objects(sand_Renderer *renderer, const sand_Object *objects, uint32_t count);
sand_Object object_at(sand_Mesh mesh, Vec3 position, Vec3 scale);
sand_MaterialDesc unlit_material(Vec4 color, sand_AlphaMode alpha_mode);
