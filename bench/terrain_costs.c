// Times the terrain on one thread of the CPU back end: its shading beside that of a plain textured mesh, and edits
// and rays on a small and on the largest height field. Each figure is the best of several tries.
#include "terrain.h"

#include "support/failure.h"
#include "support/list.h"
#include "support/noise.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, TRIES = 30, CALLS = 100 };

typedef struct Bench {
    sand_Renderer *renderer;
    sand_Pixels pixels;
    sand_Frame frame;
    Terrain terrain;
} Bench;

static void check(bool done) {
    if (!done) {
        report_failure();
        exit(EXIT_FAILURE);
    }
}

// Processor time, which other programs hardly disturb.
static double milliseconds_since(clock_t start) {
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static sand_Stats draw(const Bench *bench) {
    check(sand_render_pixels(bench->renderer, &bench->frame, &bench->pixels) == SAND_OK);
    return sand_stats(bench->renderer);
}

static void time_shading(const Bench *bench, const char *name) {
    double frame = INFINITY;
    double shading = 0;
    double all = 0;
    for (int i = 0; i < TRIES; i++) {
        const clock_t start = clock();
        const sand_Stats stats = draw(bench);
        frame = fmin(frame, milliseconds_since(start));
        shading += stats.stage_ms[SAND_STAGE_SHADING];
        for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
            all += stats.stage_ms[stage];
        }
    }
    printf("%s: frame_ms=%.1f shading_ms=%.1f\n", name, frame, frame * shading / all);
}

// Plateaus and hollows, with a sample each metre.
static float *make_hills(uint32_t side) {
    float *heights = allocate((size_t)side * side, sizeof *heights);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const float noise = patches(3, (float)column, (float)row, 45);
            heights[row * side + column] = 12 * (noise - 0.4f) + 5 * smoothstep(0.58f, 0.63f, noise);
        }
    }
    return heights;
}

// Returns the milliseconds from handing it over to the end of its first frame.
static double set_terrain(Bench *bench, uint32_t side, bool hilly, bool wet) {
    Terrain *terrain = &bench->terrain;
    destroy_terrain(bench->renderer, terrain);
    *terrain = (Terrain){.form = {.size = {(float)(side - 1), (float)(side - 1)}, .has_water = wet},
                         .map = {side, side, hilly ? make_hills(side) : NULL}};
    check(create_terrain(bench->renderer, terrain, (Relief){side, side, terrain->map.heights, NULL}));
    const clock_t start = clock();
    check(show_terrain(bench->renderer, terrain));
    draw(bench);
    const double elapsed = milliseconds_since(start);
    SDL_free(terrain->map.heights);
    terrain->map.heights = NULL;
    return elapsed;
}

static void time_plain_mesh(const Bench *bench) {
    sand_MaterialDesc material = sand_default_material();
    material.maps[SAND_MAP_BASE_COLOR].texture = bench->terrain.desc.layers[LAYER_GRASS].base_color_map;
    sand_MeshPart part = {.vertex_count = 3,
                          .positions = (const Vec3[]){{-200, 0, -100}, {0, 0, 200}, {200, 0, -100}},
                          .uvs = {(const Vec2[]){{-20, -10}, {0, 20}, {20, -10}}}};
    check(sand_create_material(bench->renderer, &material, &part.material) == SAND_OK);
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    sand_Object object = sand_default_object();
    sand_Scenery scenery = {0};
    object.casts_shadow = false;
    check(sand_set_terrain(bench->renderer, NULL) == SAND_OK &&
          sand_create_mesh(bench->renderer, &desc, &object.mesh) == SAND_OK &&
          sand_add_scenery(bench->renderer, &object, &scenery) == SAND_OK);
    time_shading(bench, "plain mesh");
    check(sand_remove_scenery(bench->renderer, scenery) == SAND_OK);
}

static void time_changes(Bench *bench, uint32_t side) {
    const double first_frame = set_terrain(bench, side, true, true);
    sand_Crater crater = sand_default_crater();
    double frame = INFINITY;
    double dig = INFINITY;
    double ray = INFINITY;
    for (uint32_t i = 0; i < TRIES; i++) {
        crater.center = (Vec2){random_between(i, 0, -20, 20), random_between(i, 1, -20, 10)};
        clock_t start = clock();
        check(sand_dig_crater(bench->renderer, &crater) == SAND_OK);
        dig = fmin(dig, milliseconds_since(start));
        frame = fmin(frame, draw(bench).stage_ms[SAND_STAGE_PREPARE]);
        start = clock();
        for (uint32_t k = 0; k < CALLS; k++) {
            const sand_Ray sight = {{0, 40, 28}, {random_between(k, 0, -1, 1), -1, random_between(k, 1, -2, 0)}};
            check(sand_cast_terrain_ray(bench->renderer, 0, sight, INFINITY, &(sand_TerrainPoint){0}) == SAND_OK);
        }
        ray = fmin(ray, milliseconds_since(start) / CALLS);
    }
    printf("%u samples a side: first_frame_ms=%.0f crater_ms=%.4f prepare_after_crater_ms=%.3f ray_ms=%.4f "
           "chunks=%u\n",
           side, first_frame, dig, frame, ray, sand_stats(bench->renderer).chunks);
}

int main(void) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.threads = 1;
    Bench bench = {.pixels = sand_default_pixels(allocate(WIDTH * HEIGHT, 4), WIDTH, HEIGHT),
                   .frame = sand_default_frame()};
    check(sand_create_renderer(&desc, &bench.renderer) == SAND_OK);
    set_terrain(&bench, 257, false, false);
    time_shading(&bench, "flat terrain");
    time_plain_mesh(&bench);
    set_terrain(&bench, 257, true, false);
    time_shading(&bench, "cliffs");
    set_terrain(&bench, 257, true, true);
    time_shading(&bench, "cliffs and water");
    time_changes(&bench, 257);
    time_changes(&bench, SAND_MAX_TERRAIN_SIZE);
    destroy_terrain(bench.renderer, &bench.terrain);
    sand_destroy_renderer(bench.renderer);
    SDL_free(bench.pixels.data);
    return EXIT_SUCCESS;
}
