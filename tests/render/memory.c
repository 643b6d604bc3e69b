// The host's allocator: what it is asked for, and what happens when it says no.
#include "support/ledger.h"
#include "support/worlds.h"

typedef struct Trial {
    Ledger ledger;

    // While sweeping, each refusal is followed by another, `granted` calls into the next try.
    bool sweeping;
    uint64_t granted;
    size_t bytes_kept;
} Trial;

static sand_RendererDesc desc_with(Trial *trial, sand_Backend backend) {
    sand_RendererDesc desc = rig_renderer_desc(backend);
    desc.allocator = ledger_allocator(&trial->ledger);
    return desc;
}

// Repeats the call for as long as the ledger refuses it memory.
#define PERSIST(trial, call)                                                                                       \
    for (bool done = false; !done;) {                                                                              \
        const uint64_t refusals = (trial)->ledger.refusals;                                                        \
        const sand_Status status = (call);                                                                         \
        done = check_outcome(trial, status, (trial)->ledger.refusals > refusals);                                  \
    }

static bool check_outcome(Trial *trial, sand_Status status, bool refused) {
    if (!refused) {
        assert_ok(status);
        return true;
    }
    assert_fails(status, SAND_ERROR_OUT_OF_MEMORY, "out of memory");
    assert_true(trial->ledger.refusals < 1000);
    if (trial->sweeping) {
        // A try that kept nothing will ask for all the same blocks again.
        trial->granted = trial->ledger.bytes == trial->bytes_kept ? trial->granted + 1 : 1;
        trial->bytes_kept = trial->ledger.bytes;
        trial->ledger.refused_call = trial->ledger.calls + trial->granted;
    }
    return false;
}

static sand_Mesh make_mesh(Trial *trial, sand_Renderer *renderer, sand_LodMode lod_mode) {
    Random random = random_seeded(1);
    const sand_TextureDesc texture = texture_noise(&random, 4, 4);
    sand_MaterialDesc material = sand_default_material();
    PERSIST(trial, sand_create_texture(renderer, &texture, &material.maps[SAND_MAP_BASE_COLOR].texture));
    sand_MeshPart parts[3];
    for (int i = 0; i < 3; i++) {
        const sand_Object place = object_at((sand_Mesh){0}, (Vec3){0, 2 * (float)i, 0}, (Vec3){1, 1, 1});
        parts[i] = shape_part(shape_placed(shape_box(), &place), (sand_Material){0});
        material.alpha_mode = (sand_AlphaMode)i;
        PERSIST(trial, sand_create_material(renderer, &material, &parts[i].material));
    }
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = 3;
    desc.lod_mode = lod_mode;
    sand_Mesh mesh;
    PERSIST(trial, sand_create_mesh(renderer, &desc, &mesh));
    return mesh;
}

// From creating a renderer to destroying it. A sweep starts once the assets have been made.
static Image live_a_life(Trial *trial, sand_Backend backend) {
    const sand_RendererDesc desc = desc_with(trial, backend);
    sand_Renderer *renderer = NULL;
    PERSIST(trial, sand_create_renderer(&desc, &renderer));
    sand_Quality quality = sand_default_quality();
    quality.shadow_size = 128;
    quality.ambient_occlusion = true;
    assert_ok(sand_set_quality(renderer, &quality));
    const sand_Mesh mesh = make_mesh(trial, renderer, SAND_LOD_NONE);
    if (trial->sweeping) {
        trial->ledger.refused_call = trial->ledger.calls;
    }
    sand_Object objects[6];
    for (uint32_t i = 0; i < 6; i++) {
        objects[i] = object_at(mesh, (Vec3){4 * (float)i - 10, 0, 7 * (float)(i % 3) - 7}, (Vec3){2, 2, 2});
        objects[i].id = 6 - i;
    }
    const sand_Light lights[2] = {sand_default_sun(), sand_default_light()};
    sand_Frame frame = sand_default_frame();
    const Image image = image_create(48, 32);
    sand_Scenery scenery;
    PERSIST(trial, sand_add_scenery(renderer, objects, &scenery));
    PERSIST(trial, sand_set_lights(renderer, lights, 2));
    for (uint32_t count = 2; count <= 5; count += 3) {
        PERSIST(trial, submit_objects(renderer, objects + 1, count));
        PERSIST(trial, sand_render_pixels(renderer, &frame, &image));
        // A frame that fails loses the temporal history, so the last is to have none in any case.
        frame.viewer = SAND_SPECTATOR;
    }
    assert_int_equal(sand_stats(renderer).bytes, trial->ledger.bytes);
    sand_destroy_renderer(renderer);
    assert_int_equal(trial->ledger.bytes, 0);
    return image;
}

static void any_one_allocation_may_fail(Rig *rig) {
    Trial generous = {.ledger.refused_call = UINT64_MAX};
    const Image expected = live_a_life(&generous, rig_backend(rig));
    for (uint64_t call = 0; call < generous.ledger.calls; call++) {
        name_case("allocation %d", (int)call);
        Trial trial = {.ledger.refused_call = call};
        assert_images_equal(live_a_life(&trial, rig_backend(rig)), expected);
        assert_int_equal(trial.ledger.refusals, 1);
    }
}

static uint64_t generate_levels(uint64_t refused_call) {
    Trial trial = {.ledger.refused_call = refused_call};
    const sand_RendererDesc desc = desc_with(&trial, SAND_BACKEND_CPU);
    sand_Renderer *renderer = NULL;
    PERSIST(&trial, sand_create_renderer(&desc, &renderer));
    make_mesh(&trial, renderer, SAND_LOD_GENERATE);
    sand_destroy_renderer(renderer);
    assert_int_equal(trial.ledger.bytes, 0);
    assert_int_equal(trial.ledger.refusals, refused_call != UINT64_MAX);
    return trial.ledger.calls;
}

// It is too slow to try them all.
static void some_allocations_of_generating_levels_may_fail(Rig *rig) {
    (void)rig;
    const uint64_t calls = generate_levels(UINT64_MAX);
    for (uint64_t call = 0; call < calls; call += calls / 24 + 1) {
        generate_levels(call);
    }
}

// A GPU renderer is too slow to create for each allocation, so one renderer meets refusal after refusal.
static void each_allocation_of_a_frame_may_fail_in_turn(Rig *rig) {
    Trial generous = {.ledger.refused_call = UINT64_MAX};
    Trial mean = {.ledger.refused_call = UINT64_MAX, .sweeping = true};
    assert_images_equal(live_a_life(&mean, rig_backend(rig)), live_a_life(&generous, rig_backend(rig)));
    assert_true(mean.ledger.refusals > 20);
}

// The units move to and fro, and come in any order.
static void a_steady_frame_allocates_nothing(Rig *rig) {
    const RandomWorld world = world_build(rig, world_recipe(1));
    Random random = random_seeded(1);
    sand_Stats warm = {0};
    for (int frame = 0; frame < 12; frame++) {
        random_shuffle(&random, world.units, world.unit_count, sizeof *world.units);
        for (uint32_t i = 0; i < world.unit_count; i++) {
            world.units[i].position.x += frame % 2 ? 0.1f : -0.1f;
        }
        rig_submit(rig, world.units, world.unit_count);
        rig_set_lights(rig, world.lights, world.light_count);
        rig_render(rig);
        warm = frame < 2 ? sand_stats(rig->renderer) : warm;
        assert_int_equal(sand_stats(rig->renderer).allocations, warm.allocations);
        assert_int_equal(sand_stats(rig->renderer).gpu_bytes, warm.gpu_bytes);
    }
}

static void rebuilding_a_world_does_not_pile_up_memory(Rig *rig) {
    sand_Stats warm = {0};
    for (int round = 0; round < 6; round++) {
        world_build(rig, world_recipe(1));
        rig_render(rig);
        warm = round < 2 ? sand_stats(rig->renderer) : warm;
        assert_true(sand_stats(rig->renderer).bytes <= warm.bytes);
        assert_true(sand_stats(rig->renderer).gpu_bytes <= warm.gpu_bytes);
        rig_reset(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(any_one_allocation_may_fail),
        ON_CPU(some_allocations_of_generating_levels_may_fail),
        ON_GPU(each_allocation_of_a_frame_may_fail_in_turn),
        ON_BOTH(a_steady_frame_allocates_nothing),
        ON_BOTH(rebuilding_a_world_does_not_pile_up_memory),
    };
    return RUN_RIG_TESTS(tests);
}
