// Times picks and a box selection among 100,000 units on two million triangles of ground, on one thread.
#include <sandtable/sandtable.h>

#include <SDL3/SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { UNITS = 100000, RANK = 400, PICKS = 1001, SELECTIONS = 21, WIDTH = 1920, HEIGHT = 1080 };

static void check(bool done) {
    if (!done) {
        (void)fprintf(stderr, "sandtable-picking: %s\n", sand_error_message());
        exit(EXIT_FAILURE);
    }
}

static void *allocate(size_t count, size_t size) {
    void *block = SDL_calloc(count, size);
    check(block);
    return block;
}

static sand_Vec3 hills(float u, float v) {
    return (sand_Vec3){1000 * u - 500, 0.5f * sinf(90 * u) * cosf(70 * v), 1000 * v - 500};
}

static sand_Vec3 ball(float u, float v) {
    const float radius = 0.8f * sinf(SDL_PI_F * v);
    return (sand_Vec3){radius * sinf(2 * SDL_PI_F * u), 1 + cosf(SDL_PI_F * v), radius * cosf(2 * SDL_PI_F * u)};
}

static sand_Mesh make_mesh(sand_Renderer *renderer, sand_Vec3 surface(float, float), uint32_t cells,
                           sand_LodMode lod) {
    const uint32_t side = cells + 1;
    sand_Vec3 *positions = allocate(side * side, sizeof *positions);
    uint32_t *indices = allocate(6 * cells * cells, sizeof *indices);
    sand_MeshPart part = sand_default_mesh_part();
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t i = part.vertex_count++;
            positions[i] = surface((float)column / (float)cells, (float)row / (float)cells);
            if (row < cells && column < cells) {
                const uint32_t quad[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
                SDL_memcpy(&indices[part.index_count], quad, sizeof quad);
                part.index_count += 6;
            }
        }
    }
    part.positions = positions;
    part.indices = indices;
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.lod_mode = lod;
    sand_Mesh mesh;
    check(sand_create_mesh(renderer, &desc, &mesh) == SAND_OK);
    SDL_free(positions);
    SDL_free(indices);
    return mesh;
}

static void fill_world(sand_Renderer *renderer) {
    sand_Object object = sand_default_object();
    object.kind = SAND_KIND_GROUND;
    object.mesh = make_mesh(renderer, hills, 1000, SAND_LOD_NONE);
    check(sand_add_scenery(renderer, &object, &(sand_Scenery){0}) == SAND_OK);

    object.kind = SAND_KIND_UNIT;
    object.player = 0;
    object.mesh = make_mesh(renderer, ball, 45, SAND_LOD_GENERATE);
    sand_Object *units = allocate(UNITS, sizeof *units);
    for (int i = 0; i < UNITS; i++) {
        const div_t place = div(i * 7919 % UNITS, RANK); // Ids say nothing of places.
        object.id = (uint64_t)i;
        object.position = (sand_Vec3){2 * (float)place.rem - 400, 0, 2 * (float)place.quot - 250};
        units[i] = object;
    }
    check(sand_submit(renderer, &(sand_Snapshot){.objects = units, .object_count = UNITS}) == SAND_OK);
    SDL_free(units);
}

static double milliseconds_since(Uint64 start) {
    return (double)(SDL_GetTicksNS() - start) / 1e6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(sand_Renderer *renderer, const char *name, sand_Vec3 eye, bool icons) {
    sand_Frame frame = sand_default_frame();
    frame.camera.eye = eye;
    frame.overlay.icons.enabled = icons;
    const sand_Pixels pixels = sand_default_pixels(allocate(WIDTH * HEIGHT, 4), WIDTH, HEIGHT);
    check(sand_render_pixels(renderer, &frame, &pixels) == SAND_OK);
    SDL_free(pixels.data);

    double times[PICKS];
    for (int i = 0; i < PICKS; i++) {
        const sand_PickDesc desc =
            sand_default_pick((float)((960 + 619 * i) % WIDTH), (float)((540 + 397 * i) % HEIGHT));
        const Uint64 start = SDL_GetTicksNS();
        check(sand_pick(renderer, &desc, &(sand_Pick){0}) == SAND_OK);
        times[i] = milliseconds_since(start);
    }
    printf("%s: first_pick_ms=%.3f", name, times[0]);
    SDL_qsort(times, PICKS, sizeof *times, compare_times);

    const sand_SelectionDesc box = sand_default_selection((sand_Vec2){800, 400}, (sand_Vec2){1120, 680});
    uint32_t count = 0;
    double best = INFINITY;
    for (int i = 0; i < SELECTIONS; i++) {
        const Uint64 start = SDL_GetTicksNS();
        check(sand_select(renderer, &box, NULL, 0, &count) == SAND_OK);
        best = fmin(best, milliseconds_since(start));
    }
    printf(" median_ms=%.3f p90_ms=%.3f best_box_ms=%.3f selected=%u\n", times[PICKS / 2], times[PICKS * 9 / 10],
           best, count);
}

int main(void) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.log = (sand_Log){0};
    sand_Renderer *renderer = NULL;
    check(sand_create_renderer(&desc, &renderer) == SAND_OK);
    check(sand_set_lights(renderer, NULL, 0) == SAND_OK);
    fill_world(renderer);
    measure(renderer, "usual height", sand_default_camera().eye, true);
    measure(renderer, "whole army, meshes", (sand_Vec3){0, 700, 400}, false);
    measure(renderer, "whole army, icons", (sand_Vec3){0, 700, 400}, true);
    measure(renderer, "along the ground", (sand_Vec3){0, 6, 260}, false);
    sand_destroy_renderer(renderer);
    return EXIT_SUCCESS;
}
