#include "support/rig.h"

#include "support/validation.h"

#include <SDL3/SDL.h>

enum { MAX_RIGS = 32 };

typedef enum OwnedKind {
    OWNED_TEXTURE,
    OWNED_MATERIAL,
    OWNED_MESH,
    OWNED_MAP,
    OWNED_EFFECT,
    OWNED_SCENERY
} OwnedKind;

typedef struct Owned {
    struct Owned *next;
    OwnedKind kind;
    uint32_t index, generation;
} Owned;

typedef struct Slot {
    Rig rig;
    bool in_use, reusable;
} Slot;

// The first GPU renderer creates the device, so it has slot 0 and is destroyed last.
static Slot slots[MAX_RIGS];
static char device_error[256];

static sand_RendererDesc plain_desc(sand_Backend backend) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = backend;
    desc.gpu_debug = true;
    desc.threads = 2;
    desc.log = (sand_Log){0};
    return desc;
}

static SDL_GPUDevice *shared_device(void) {
    sand_Renderer **first = &slots[0].rig.renderer;
    if (!*first && device_error[0] == '\0') {
        validation_start();
        const sand_RendererDesc desc = plain_desc(SAND_BACKEND_GPU);
        slots[0].reusable = true;
        if (sand_create_renderer(&desc, first) != SAND_OK) {
            SDL_strlcpy(device_error, sand_error_message(), sizeof device_error);
        } else if (!validation_is_on()) {
            print_message("note: Vulkan's validation layer is missing\n");
        }
    }
    if (SDL_getenv("CI") && !(*first && validation_is_on())) {
        fail_msg("CI needs a GPU device and Vulkan's validation layer. %s", device_error);
    }
    if (!*first) {
        print_message("skipped: %s\n", device_error);
        skip();
    }
    return sand_renderer_info(*first).gpu_device;
}

sand_RendererDesc rig_renderer_desc(sand_Backend backend) {
    sand_RendererDesc desc = plain_desc(backend);
    desc.gpu_device = backend == SAND_BACKEND_GPU ? shared_device() : NULL;
    return desc;
}

sand_Quality unsmoothed_quality(void) {
    sand_Quality quality = sand_default_quality();
    quality.samples = 1;
    quality.anisotropy = 1;
    quality.temporal = false;
    return quality;
}

sand_Quality rig_default_quality(void) {
    sand_Quality quality = unsmoothed_quality();
    quality.shadow_size = 512;
    return quality;
}

// A handle that the test has destroyed already is stale, which is harmless.
static void destroy_owned(const Rig *rig) {
    for (const Owned *owned = rig->owned; owned; owned = owned->next) {
        if (owned->kind == OWNED_TEXTURE) {
            sand_destroy_texture(rig->renderer, (sand_Texture){owned->index, owned->generation});
        } else if (owned->kind == OWNED_MATERIAL) {
            sand_destroy_material(rig->renderer, (sand_Material){owned->index, owned->generation});
        } else if (owned->kind == OWNED_EFFECT) {
            sand_destroy_effect(rig->renderer, (sand_Effect){owned->index, owned->generation});
        } else if (owned->kind == OWNED_MAP) {
            sand_destroy_environment_map(rig->renderer, (sand_EnvironmentMap){owned->index, owned->generation});
        } else if (owned->kind == OWNED_MESH) {
            sand_destroy_mesh(rig->renderer, (sand_Mesh){owned->index, owned->generation});
        } else {
            sand_remove_scenery(rig->renderer, (sand_Scenery){owned->index, owned->generation});
        }
    }
}

void rig_reset(Rig *rig) {
    const sand_Light sun = sand_default_sun();
    const sand_Environment environment = sand_default_environment();
    const sand_Battlefield battlefield = sand_default_battlefield();
    const sand_Alliances alliances = sand_default_alliances();
    const sand_Look look = sand_default_look();
    destroy_owned(rig);
    *rig = (Rig){.renderer = rig->renderer, .frame = sand_default_frame(), .width = 128, .height = 96};
    assert_ok(sand_set_terrain(rig->renderer, NULL));
    assert_ok(sand_set_water(rig->renderer, NULL));
    assert_ok(sand_set_battlefield(rig->renderer, &battlefield));
    assert_ok(sand_set_alliances(rig->renderer, &alliances));
    assert_ok(sand_set_post_volumes(rig->renderer, NULL, 0));
    assert_ok(sand_set_look(rig->renderer, &look));
    rig_set_lights(rig, &sun, 1);
    rig_set_quality(rig, rig_default_quality());
    assert_ok(sand_set_environment(rig->renderer, &environment));
}

static Rig *take(Slot *slot) {
    slot->in_use = true;
    rig_reset(&slot->rig);
    return &slot->rig;
}

static Rig *create(sand_RendererDesc desc, bool reusable) {
    Slot *slot = &slots[1];
    while (slot->rig.renderer) {
        assert_true(++slot < slots + MAX_RIGS);
    }
    assert_ok(sand_create_renderer(&desc, &slot->rig.renderer));
    slot->reusable = reusable;
    return take(slot);
}

Rig *rig_open_new(sand_RendererDesc desc) {
    return create(desc, false);
}

Rig *rig_open(sand_Backend backend) {
    const sand_RendererDesc desc = rig_renderer_desc(backend);
    for (Slot *slot = slots; backend == SAND_BACKEND_GPU && slot < slots + MAX_RIGS; slot++) {
        if (slot->reusable && !slot->in_use) {
            return take(slot);
        }
    }
    return create(desc, backend == SAND_BACKEND_GPU);
}

void rig_run_test(void **state) {
    const RigTest *test = *state;
    name_test(test->name);
    test->run(rig_open(test->backend));
}

int rig_end_test(void **state) {
    (void)state;
    for (Slot *slot = slots; slot < slots + MAX_RIGS; slot++) {
        if (!slot->reusable) {
            sand_destroy_renderer(slot->rig.renderer);
            slot->rig.renderer = NULL;
        } else if (slot->in_use) {
            destroy_owned(&slot->rig);
        }
        slot->rig.owned = NULL;
        slot->in_use = false;
    }
    pool_empty();
    return validation_complained() ? -1 : 0;
}

int rig_end_program(int failures) {
    for (int i = MAX_RIGS - 1; i >= 0; i--) {
        sand_destroy_renderer(slots[i].rig.renderer);
    }
    const bool complained = validation_complained();
    SDL_Quit();
    return failures != 0 || complained;
}

sand_Backend rig_backend(const Rig *rig) {
    return sand_renderer_info(rig->renderer).backend;
}

static void own(Rig *rig, OwnedKind kind, uint32_t index, uint32_t generation) {
    Owned *owned = POOL_ARRAY(Owned, 1);
    *owned = (Owned){rig->owned, kind, index, generation};
    rig->owned = owned;
}

sand_Texture rig_texture(Rig *rig, sand_TextureDesc desc) {
    sand_Texture texture;
    assert_ok(sand_create_texture(rig->renderer, &desc, &texture));
    own(rig, OWNED_TEXTURE, texture.index, texture.generation);
    return texture;
}

sand_Material rig_material(Rig *rig, sand_MaterialDesc desc) {
    sand_Material material;
    assert_ok(sand_create_material(rig->renderer, &desc, &material));
    own(rig, OWNED_MATERIAL, material.index, material.generation);
    return material;
}

sand_Effect rig_effect(Rig *rig, sand_EffectDesc desc) {
    sand_Effect effect;
    assert_ok(sand_create_effect(rig->renderer, &desc, &effect));
    own(rig, OWNED_EFFECT, effect.index, effect.generation);
    return effect;
}

sand_Mesh rig_own_mesh(Rig *rig, sand_Mesh mesh) {
    own(rig, OWNED_MESH, mesh.index, mesh.generation);
    return mesh;
}

sand_Mesh rig_mesh(Rig *rig, sand_MeshDesc desc) {
    sand_Mesh mesh;
    assert_ok(sand_create_mesh(rig->renderer, &desc, &mesh));
    return rig_own_mesh(rig, mesh);
}

sand_EnvironmentMap rig_environment_map(Rig *rig, sand_EnvironmentMapDesc desc) {
    sand_EnvironmentMap map;
    assert_ok(sand_create_environment_map(rig->renderer, &desc, &map));
    own(rig, OWNED_MAP, map.index, map.generation);
    return map;
}

sand_Scenery rig_add(Rig *rig, sand_Object object) {
    sand_Scenery scenery;
    assert_ok(sand_add_scenery(rig->renderer, &object, &scenery));
    own(rig, OWNED_SCENERY, scenery.index, scenery.generation);
    return scenery;
}

sand_Mesh rig_parts(Rig *rig, const sand_MeshPart *parts, uint32_t count) {
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = count;
    desc.lod_mode = SAND_LOD_NONE;
    return rig_mesh(rig, desc);
}

sand_Mesh rig_shape(Rig *rig, Shape shape, sand_MaterialDesc material) {
    const sand_MeshPart part = shape_part(shape, rig_material(rig, material));
    return rig_parts(rig, &part, 1);
}

sand_Status submit_objects(sand_Renderer *renderer, const sand_Object *objects, uint32_t count) {
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.objects = objects;
    snapshot.object_count = count;
    return sand_submit(renderer, &snapshot);
}

void rig_submit(Rig *rig, const sand_Object *objects, uint32_t count) {
    assert_ok(submit_objects(rig->renderer, objects, count));
}

void rig_set_lights(Rig *rig, const sand_Light *lights, uint32_t count) {
    assert_ok(sand_set_lights(rig->renderer, lights, count));
}

void rig_set_quality(Rig *rig, sand_Quality quality) {
    assert_ok(sand_set_quality(rig->renderer, &quality));
}

void rig_look(Rig *rig, Vec3 eye, Vec3 target) {
    rig->frame.camera.eye = eye;
    rig->frame.camera.target = target;
}

void rig_darken(Rig *rig) {
    sand_Environment environment = sand_default_environment();
    environment.intensity = 0;
    environment.background = (Vec3){0};
    assert_ok(sand_set_environment(rig->renderer, &environment));
    rig_set_lights(rig, NULL, 0);
    rig->frame.tone_mapper = SAND_TONE_NONE;
}

void rig_look_down_at_pixels(Rig *rig) {
    const Vec3 middle = {0.5f * (float)rig->width, 0, 0.5f * (float)rig->height};
    rig_look(rig, (Vec3){middle.x, 64, middle.z}, middle);
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = (float)rig->height;
}

Image rig_render(Rig *rig) {
    const Image image = image_create(rig->width, rig->height);
    assert_ok(sand_render_pixels(rig->renderer, &rig->frame, &image));
    return image;
}

sand_Object object_at(sand_Mesh mesh, Vec3 position, Vec3 scale) {
    sand_Object object = sand_default_object();
    object.mesh = mesh;
    object.position = position;
    object.scale = scale;
    return object;
}

sand_MaterialDesc unlit_material(Vec4 color, sand_AlphaMode alpha_mode) {
    sand_MaterialDesc material = sand_default_material();
    material.base_color = color;
    material.alpha_mode = alpha_mode;
    material.unlit = true;
    return material;
}
