// Times a walled town with occlusion culling off, on and automatic, from low down and from above. Its meshes have
// the triangles of a typical game's, in three levels each.
#include "support/arguments.h"
#include "support/backend.h"
#include "support/failure.h"
#include "support/list.h"
#include "support/timing.h"
#include "support/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COVER_WORDS "auto|on|off"

// Metres from the middle to the wall, and from one house to the next.
#define WALL_REACH 110.0f
#define PLOT_SIZE 10.0f

enum { WALL_PIECES = 10, PLOTS = 20, LEVELS = 3, WARMUP_FRAMES = 2 };

// A closed surface of revolution, whose rings may be squared off.
typedef struct Kind {
    sand_Vec3 color, size;
    float squareness; // 2 is round.
    float eaves;      // The share of its height from which it narrows to a point.
    uint32_t triangles[LEVELS];
} Kind;

static const Kind WALL = {{0.42f, 0.4f, 0.36f}, {24, 11, 3}, 40, 0.97f, {8000, 3000, 800}};
static const Kind TOWER = {{0.36f, 0.34f, 0.32f}, {8, 20, 8}, 2, 0.7f, {20000, 8000, 2000}};
static const Kind HOUSE = {{0.7f, 0.45f, 0.3f}, {6.5f, 9, 6.5f}, 20, 0.6f, {20000, 8000, 2000}};
static const Kind TREE = {{0.1f, 0.3f, 0.08f}, {2.5f, 6, 2.5f}, 2, 0.2f, {800, 300, 100}};
static const Kind CART = {{0.3f, 0.2f, 0.1f}, {1.8f, 2, 3.5f}, 8, 0.8f, {8000, 3000, 800}};
static const Kind SOLDIER = {{0.3f, 0.3f, 0.35f}, {0.7f, 1.8f, 0.5f}, 3, 0.75f, {4000, 1500, 400}};
static const Kind GROUND = {{0.2f, 0.28f, 0.1f}, {900, 0.1f, 900}, 40, 0.97f, {200, 200, 200}};

typedef struct Town {
    sand_Renderer *renderer;
    sand_Camera camera;
    uint32_t preset; // A sand_Preset.
    bool plain;
    Uint64 random;
} Town;

typedef struct Surface {
    LIST(sand_Vec3) positions;
    LIST(uint32_t) indices;
} Surface;

// It has courses of stone, and no underside.
static sand_Vec3 surface_point(const Kind *kind, float turn, float height) {
    const float x = sinf(2 * SDL_PI_F * turn);
    const float z = cosf(2 * SDL_PI_F * turn);
    const float ring =
        powf(powf(fabsf(x), kind->squareness) + powf(fabsf(z), kind->squareness), -1 / kind->squareness);
    const float radius = ring * fminf((1 - height) / (1 - kind->eaves), 1) * (0.5f + 0.003f * sinf(60 * height));
    return (sand_Vec3){kind->size.x * radius * x, kind->size.y * height, kind->size.z * radius * z};
}

static sand_MeshPart make_part(Surface *surface, const Kind *kind, uint32_t level, sand_Material material) {
    const uint32_t columns = 8 * (uint32_t)lroundf(sqrtf((float)kind->triangles[level] / 2) / 8);
    const uint32_t rows = kind->triangles[level] / 2 / columns;
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const uint32_t at = row * columns + column;
            const uint32_t next = row * columns + (column + 1) % columns;
            const uint32_t quad[] = {at, next, at + columns, next, next + columns, at + columns};
            LIST_PUSH(&surface->positions,
                      surface_point(kind, (float)column / (float)columns, (float)row / (float)rows));
            for (int i = 0; i < 6 && row < rows; i++) {
                LIST_PUSH(&surface->indices, quad[i]);
            }
        }
    }
    sand_MeshPart part = sand_default_mesh_part();
    part.material = material;
    part.positions = surface->positions.items;
    part.vertex_count = surface->positions.count;
    part.indices = surface->indices.items;
    part.index_count = surface->indices.count;
    return part;
}

static bool make_mesh(sand_Renderer *renderer, const Kind *kind, sand_Mesh *mesh) {
    sand_MaterialDesc paint = sand_default_material();
    paint.base_color = (sand_Vec4){kind->color.x, kind->color.y, kind->color.z, 1};
    paint.metallic = 0;
    sand_Material material = {0};
    bool made = sand_create_material(renderer, &paint, &material) == SAND_OK;
    Surface surfaces[LEVELS] = {0};
    sand_MeshPart parts[LEVELS];
    for (uint32_t level = 0; level < LEVELS; level++) {
        parts[level] = make_part(&surfaces[level], kind, level, material);
    }
    const sand_MeshLevel levels[] = {{&parts[1], 1, 0.08f}, {&parts[2], 1, 0.02f}};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = 1;
    desc.lod_mode = SAND_LOD_BY_SCREEN_SIZE;
    desc.levels = levels;
    desc.level_count = SDL_arraysize(levels);
    made = made && sand_create_mesh(renderer, &desc, mesh) == SAND_OK;
    for (uint32_t level = 0; level < LEVELS; level++) {
        SDL_free(surfaces[level].positions.items);
        SDL_free(surfaces[level].indices.items);
    }
    return made;
}

static sand_Object placed(sand_Mesh mesh, float x, float z, float turn) {
    sand_Object object = sand_default_object();
    object.mesh = mesh;
    object.position = (sand_Vec3){x, 0, z};
    object.rotation = (sand_Quat){0, sinf(SDL_PI_F * turn), 0, cosf(SDL_PI_F * turn)};
    return object;
}

static bool add(const Town *town, sand_Object object, sand_Kind kind) {
    object.kind = kind;
    object.casts_shadow = kind != SAND_KIND_GROUND;
    return sand_add_scenery(town->renderer, &object, &(sand_Scenery){0}) == SAND_OK;
}

// Each side has a gateway.
static bool add_walls(const Town *town) {
    sand_Mesh wall;
    sand_Mesh tower;
    bool added = make_mesh(town->renderer, &WALL, &wall) && make_mesh(town->renderer, &TOWER, &tower);
    for (int i = 0; i < 4 * WALL_PIECES && added; i++) {
        const div_t piece = div(i, WALL_PIECES);
        const float turn = 0.25f * (float)piece.quot;
        const sand_Vec2 out = {sinf(2 * SDL_PI_F * turn), cosf(2 * SDL_PI_F * turn)};
        const float step = 2 * WALL_REACH / WALL_PIECES;
        const float along = step * (float)piece.rem - WALL_REACH;
        const sand_Vec2 start = {WALL_REACH * out.x + along * out.y, WALL_REACH * out.y - along * out.x};
        added =
            (piece.rem % 2 == 1 || add(town, placed(tower, start.x, start.y, 0), SAND_KIND_BUILDING)) &&
            (piece.rem == 6 || add(town, placed(wall, start.x + step / 2 * out.y, start.y - step / 2 * out.x, turn),
                                   SAND_KIND_BUILDING));
    }
    return added;
}

// Each plot has a house, a tree and a cart, and every other one a soldier, who shows through walls.
static bool add_plots(Town *town) {
    sand_Mesh house;
    sand_Mesh tree;
    sand_Mesh cart;
    sand_Mesh soldier;
    bool added = make_mesh(town->renderer, &HOUSE, &house) && make_mesh(town->renderer, &TREE, &tree) &&
                 make_mesh(town->renderer, &CART, &cart) && make_mesh(town->renderer, &SOLDIER, &soldier);
    sand_Object soldiers[PLOTS * PLOTS / 2];
    for (int i = 0; i < PLOTS * PLOTS && added; i++) {
        const div_t plot = div(i, PLOTS);
        const float x = PLOT_SIZE * ((float)plot.rem - 0.5f * (PLOTS - 1));
        const float z = PLOT_SIZE * ((float)plot.quot - 0.5f * (PLOTS - 1));
        sand_Object home = placed(house, x, z, 0.05f * SDL_randf_r(&town->random));
        home.scale.y = 0.7f + 0.8f * SDL_randf_r(&town->random);
        added = add(town, home, SAND_KIND_BUILDING) &&
                add(town, placed(tree, x + 5, z + 5, 0), SAND_KIND_SCENERY) &&
                add(town, placed(cart, x, z + 5, 0.25f), SAND_KIND_SCENERY);
        soldiers[i / 2] = placed(soldier, x + 5, z + 3 * SDL_randf_r(&town->random), 0);
        soldiers[i / 2].id = (uint64_t)i;
        soldiers[i / 2].player = 0;
    }
    return added &&
           sand_submit(town->renderer,
                       &(sand_Snapshot){.objects = soldiers, .object_count = SDL_arraysize(soldiers)}) == SAND_OK;
}

static bool build_town(Town *town) {
    sand_Mesh ground;
    return make_mesh(town->renderer, &GROUND, &ground) && add(town, placed(ground, 0, 0, 0), SAND_KIND_GROUND) &&
           add_walls(town) && add_plots(town);
}

static bool update(void *user, int32_t number, sand_Frame *frame) {
    const Town *town = user;
    *frame = sand_default_frame();
    frame->camera = town->camera;
    frame->camera.eye.x += 0.05f * (float)number;
    return true;
}

static bool measure(Town *town, const TimingPlan *plan, const char *view, sand_CoverMode mode) {
    sand_Quality quality = sand_preset_quality((sand_Preset)town->preset);
    quality.samples = town->plain ? 1 : quality.samples;
    quality.temporal &= !town->plain;
    quality.cover = mode;
    Timings timings;
    if (sand_set_quality(town->renderer, &quality) != SAND_OK || !time_frames(town->renderer, plan, &timings)) {
        return false;
    }
    const sand_Stats *stats = &timings.stats;
    printf("view=%s occlusion=%s median_ms=%.2f cpu_ms=%.2f triangles=%" SDL_PRIu64
           " objects=%u occluders=%u hidden=%u partly_hidden=%u hidden_shadows=%u/%u\n",
           view, word_at(COVER_WORDS, mode).text, timings.median, timings.cpu, stats->triangles, stats->objects,
           stats->occluders, stats->hidden_objects, stats->partly_hidden_objects, stats->hidden_shadows,
           stats->shadow_casters);
    for (sand_Stage stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        printf(" %s_ms=%.2f", sand_stage_name(stage), timings.stages[stage]);
    }
    printf("\n");
    return true;
}

static bool measure_view(Town *town, const TimingPlan *plan, const char *view, sand_Vec3 eye, sand_Vec3 target) {
    town->camera = sand_default_camera();
    town->camera.eye = eye;
    town->camera.target = target;
    return measure(town, plan, view, SAND_COVER_OFF) && measure(town, plan, view, SAND_COVER_ON) &&
           measure(town, plan, view, SAND_COVER_AUTO);
}

static bool save_picture(Town *town, const TimingPlan *plan, const char *path) {
    sand_Frame frame;
    update(town, 0, &frame);
    frame.debug = (sand_Debug){.hulls = true, .intervals = true, .culled_boxes = true, .counters = true};
    return sand_render_file(town->renderer, &frame, plan->width, plan->height, path) == SAND_OK;
}

int main(int argc, char **argv) {
    (void)argc;
    Town town = {.preset = SAND_PRESET_MEDIUM, .random = 1};
    TimingPlan plan = {1280, 720, WARMUP_FRAMES, 15, update, .user = &town};
    uint32_t backend = SAND_BACKEND_AUTO;
    uint32_t threads = 0;
    const char *png = NULL;
    const char *stray = NULL;
    const Option options[] = {
        {"--backend", BACKEND_WORDS, "Default: auto", parse_word, .into = &backend},
        {"--quality", "low|medium|high", "Default: medium", parse_word, .into = &town.preset},
        {"--plain", NULL, "No anti-aliasing, as in the yardstick", parse_flag, .into = &town.plain},
        {"--width", "N", "Default: 1280", parse_count, &plan.width, .low = 1, .high = SAND_MAX_TARGET_SIZE},
        {"--height", "N", "Default: 720", parse_count, &plan.height, .low = 1, .high = SAND_MAX_TARGET_SIZE},
        {"--frames", "N", "Timed frames. Default: 15", parse_count, &plan.frames, .low = 1,
         .high = MAX_TIMED_FRAMES},
        {"--threads", "N", "Default: one per core", parse_count, &threads, .low = 1, .high = SAND_MAX_THREADS},
        {"--png", "FILE", "Saves the low view, with the debug overlay", parse_text, .into = (void *)&png},
    };
    if (asks_for_help(argv)) {
        printf("usage: sandtable-town [OPTION...]\n\n");
        print_options(options, SDL_arraysize(options));
        return EXIT_SUCCESS;
    }
    if (!parse_arguments(argv + 1, options, SDL_arraysize(options), &stray) ||
        !(!stray || FAILURE("the town takes only options; see --help"))) {
        report_failure();
        return EXIT_BAD_USAGE;
    }
    silence_log();
    const bool done = create_renderer(backend, threads, &town.renderer) && build_town(&town) &&
                      measure_view(&town, &plan, "above", (sand_Vec3){0, 60, 122}, (sand_Vec3){0, 0, 80}) &&
                      measure_view(&town, &plan, "low", (sand_Vec3){-25, 4, 155}, (sand_Vec3){0, 12, 60}) &&
                      (!png || save_picture(&town, &plan, png));
    if (!done) {
        report_failure();
    }
    sand_destroy_renderer(town.renderer);
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
