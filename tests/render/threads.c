// CPU frames are the same bytes however the work is shared out.
#include "base/jobs.h"
#include "support/worlds.h"

#include <SDL3/SDL_thread.h>
#include <stdatomic.h>

enum { FRAMES = 2, HOST_WORKERS = 5 };

typedef struct Film {
    Image frames[FRAMES];
} Film;

// Cues of one effect share registers, whether they follow a unit or not.
static void play_effects(const Rig *rig, const RandomWorld *world, Random *random) {
    sand_Effect effects[SAND_EFFECT_PRESET_COUNT];
    for (sand_EffectPreset i = 0; i < SAND_EFFECT_PRESET_COUNT; i++) {
        const sand_EffectDesc desc = sand_preset_effect(i);
        assert_ok(sand_create_effect(rig->renderer, &desc, &effects[i]));
    }
    for (uint32_t i = 0; i < world->unit_count; i++) {
        sand_Cue cue = sand_default_cue();
        const uint32_t preset = random_below(random, SAND_EFFECT_PRESET_COUNT);
        cue.effect = effects[preset];
        cue.seed = i;
        cue.time = -0.01 * random_below(random, 50);
        cue.follows = i % 3 == 0 && (preset < SAND_EFFECT_TRACER || preset > SAND_EFFECT_ROCKET);
        cue.object = world->units[i].id;
        cue.position = cue.follows ? (Vec3){0, 1, 0} : world->units[i].position;
        cue.target = vec3_add(cue.position, (Vec3){4, 1, 0});
        assert_ok(sand_play_effect(rig->renderer, &cue));
    }
}

// Enough units and effects for several chunks, submitted out of order.
static Film shoot(Rig *rig) {
    WorldRecipe recipe = world_recipe(7);
    recipe.units = 3 * MIN_CHUNK_ITEMS;
    recipe.reach = 60;
    const RandomWorld world = world_build(rig, recipe);
    Random random = random_seeded(1);
    play_effects(rig, &world, &random);
    Film film;
    rig->width = 200;
    rig->height = 130;
    for (int i = 0; i < FRAMES; i++) {
        film.frames[i] = rig_render(rig);
        random_shuffle(&random, world.units, world.unit_count, sizeof *world.units);
        world_advance(rig, &world);
    }
    assert_true(sand_stats(rig->renderer).objects > MIN_CHUNK_ITEMS);
    assert_true(sand_stats(rig->renderer).particles > MIN_CHUNK_ITEMS);
    return film;
}

static void assert_same_film(Film actual, Film expected) {
    for (int i = 0; i < FRAMES; i++) {
        assert_images_equal(actual.frames[i], expected.frames[i]);
    }
}

static void any_thread_count_gives_the_same_bytes(Rig *rig) {
    const Film expected = shoot(rig);
    assert_images_differ(expected.frames[0], expected.frames[1]);
    const uint32_t counts[] = {1, 3, 16};
    for (size_t i = 0; i < SDL_arraysize(counts); i++) {
        name_case("%u threads", counts[i]);
        sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
        desc.threads = counts[i];
        assert_same_film(shoot(rig_open_new(desc)), expected);
    }
}

typedef struct HostRun {
    sand_Task *task;
    void *context;
    atomic_int left;
    atomic_uint next_worker;
} HostRun;

static int host_worker(void *argument) {
    HostRun *run = argument;
    const uint32_t worker = atomic_fetch_add(&run->next_worker, 1);
    for (int index = 0; (index = atomic_fetch_sub(&run->left, 1) - 1) >= 0;) {
        run->task(run->context, (uint32_t)index, worker);
    }
    return 0;
}

// Unlike the default job system, it goes from the last task to the first, and never uses the calling thread.
static void run_on_host(void *user, sand_Task *task, void *context, uint32_t count) {
    HostRun run = {task, context, (int)count, 0};
    SDL_Thread *threads[HOST_WORKERS];
    for (int i = 0; i < HOST_WORKERS; i++) {
        threads[i] = SDL_CreateThread(host_worker, "host", &run);
    }
    for (int i = 0; i < HOST_WORKERS; i++) {
        SDL_WaitThread(threads[i], NULL);
    }
    ++*(uint32_t *)user;
}

static void a_hosts_job_system_gives_the_same_bytes(Rig *rig) {
    uint32_t runs = 0;
    sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
    desc.jobs = (sand_Jobs){run_on_host, HOST_WORKERS, &runs};
    assert_same_film(shoot(rig_open_new(desc)), shoot(rig));
    assert_true(runs > 0);
}

typedef struct Painting {
    const Rig *rig;
    Image image;
} Painting;

static int render_on_thread(void *argument) {
    const Painting *painting = argument;
    return (int)sand_render_pixels(painting->rig->renderer, &painting->rig->frame, &painting->image);
}

static void two_renderers_draw_at_once(Rig *rig) {
    Rig *other = rig_open(SAND_BACKEND_CPU);
    world_build(rig, world_recipe(3));
    world_build(other, world_recipe(3));
    Painting painting = {other, image_create(other->width, other->height)};
    SDL_Thread *thread = SDL_CreateThread(render_on_thread, "other", &painting);
    const Image here = rig_render(rig);
    int status = -1;
    SDL_WaitThread(thread, &status);
    assert_int_equal(status, SAND_OK);
    assert_images_equal(painting.image, here);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(any_thread_count_gives_the_same_bytes),
        ON_CPU(a_hosts_job_system_gives_the_same_bytes),
        ON_CPU(two_renderers_draw_at_once),
    };
    return RUN_RIG_TESTS(tests);
}
