// Times what standing objects cost, on one thread, with clusters and without: a forest of 100,000 retained trees of
// which a few are burning, and a base of 1,024 buildings with turning dishes, which come in every snapshot.
#include "support/failure.h"
#include "support/timing.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TREES = 100000, TREE_RANK = 316, FIRES = 8, BUILDINGS = 1024, BUILDING_RANK = 32 };
enum { MOST_CELLS = 64, MOST_VERTICES = (MOST_CELLS + 1) * (MOST_CELLS + 1), FRAMES = 31 };

#define TICK_SECONDS 0.05

typedef struct Ball {
    sand_Vec3 positions[MOST_VERTICES];
    uint32_t indices[6 * MOST_CELLS * MOST_CELLS];
} Ball;

typedef struct Field {
    sand_Renderer *renderer;
    sand_Vec3 eye;
    sand_Mesh tree;
    sand_Scenery trees[TREES];
    sand_Object buildings[BUILDINGS];
    uint32_t tree_count, building_count;
    Ball balls[2];
} Field;

static void check(bool done) {
    if (!done) {
        report_failure();
        exit(EXIT_FAILURE);
    }
}

static sand_MeshPart make_ball(Ball *ball, uint32_t cells, float radius, float height) {
    sand_MeshPart part = sand_default_mesh_part();
    for (uint32_t row = 0; row <= cells; row++) {
        for (uint32_t column = 0; column <= cells; column++) {
            const uint32_t i = part.vertex_count++;
            const float around = 2 * SDL_PI_F * (float)(column % cells) / (float)cells;
            const float down = SDL_PI_F * (float)row / (float)cells;
            ball->positions[i] = (sand_Vec3){radius * sinf(down) * sinf(around), height + radius * cosf(down),
                                             radius * sinf(down) * cosf(around)};
            if (row < cells && column < cells) {
                const uint32_t quad[] = {i, i + cells + 1, i + 1, i + 1, i + cells + 1, i + cells + 2};
                SDL_memcpy(&ball->indices[part.index_count], quad, sizeof quad);
                part.index_count += 6;
            }
        }
    }
    part.positions = ball->positions;
    part.indices = ball->indices;
    return part;
}

static sand_Object tree_at(const Field *field, uint32_t index) {
    const div_t place = div((int)(index * 7919 % TREES), TREE_RANK); // Their order says nothing of their places.
    sand_Object tree = sand_default_object();
    tree.mesh = field->tree;
    tree.position = (sand_Vec3){3 * (float)place.rem - 474, 0, 3 * (float)place.quot - 474};
    tree.rotation = sand_yaw((float)index);
    return tree;
}

static void plant_forest(Field *field) {
    const sand_MeshPart part = make_ball(&field->balls[0], 12, 1.3f, 2);
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    check(sand_create_mesh(field->renderer, &desc, &field->tree) == SAND_OK);
    for (; field->tree_count < TREES; field->tree_count++) {
        const sand_Object tree = tree_at(field, field->tree_count);
        check(sand_add_scenery(field->renderer, &tree, &field->trees[field->tree_count]) == SAND_OK);
    }
}

// Each has 8,192 fixed triangles, and 288 in its dish.
static void build_base(Field *field) {
    sand_MeshPart parts[] = {make_ball(&field->balls[0], MOST_CELLS, 3, 1),
                             make_ball(&field->balls[1], 12, 0.7f, 4.5f)};
    sand_Joint joints[] = {sand_default_joint(), sand_default_joint()};
    joints[1].name = "dish";
    parts[1].joint = 1;
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = 2;
    desc.lod_mode = SAND_LOD_NONE; // Real buildings keep nearly all their triangles at the usual height.
    desc.skeleton = (sand_SkeletonDesc){.joints = joints,
                                        .joint_count = 2,
                                        .controls = &(sand_Control){"dish", {0, 1, 0}, false},
                                        .control_count = 1};
    sand_Object building = sand_default_object();
    building.kind = SAND_KIND_BUILDING;
    building.player = 0;
    check(sand_create_mesh(field->renderer, &desc, &building.mesh) == SAND_OK);
    for (; field->building_count < BUILDINGS; field->building_count++) {
        const div_t place = div((int)field->building_count, BUILDING_RANK);
        building.id = field->building_count;
        building.position = (sand_Vec3){8 * (float)place.rem - 124, 0, 8 * (float)place.quot - 124};
        field->buildings[field->building_count] = building;
    }
}

// Every frame has a tick of its own, and the camera pans.
static bool advance(void *user, int32_t number, sand_Frame *frame) {
    Field *field = user;
    for (uint32_t i = 0; i < FIRES && i < field->tree_count; i++) {
        const uint32_t index = i * (TREES / FIRES);
        sand_Object tree = tree_at(field, index);
        tree.burn = (float)number / FRAMES;
        check(sand_update_scenery(field->renderer, field->trees[index], &tree) == SAND_OK);
    }
    for (uint32_t i = 0; i < field->building_count; i++) {
        field->buildings[i].animation.controls[0] = (float)(7 * i) + 4 * (float)number;
    }
    const sand_Snapshot snapshot = {
        .time = TICK_SECONDS * number, .objects = field->buildings, .object_count = field->building_count};
    frame->time = snapshot.time - 0.5 * TICK_SECONDS;
    frame->camera.target.x = 0.2f * (float)number;
    frame->camera.eye = (sand_Vec3){frame->camera.target.x, field->eye.y, field->eye.z};
    return sand_submit(field->renderer, &snapshot) == SAND_OK;
}

static void measure(Field *field, const char *name, sand_Vec3 eye) {
    for (int clusters = 0; clusters < 2; clusters++) {
        sand_Quality quality = sand_default_quality();
        quality.clusters = clusters;
        check(sand_set_quality(field->renderer, &quality) == SAND_OK);
        field->eye = eye;
        Timings timings;
        check(time_frames(field->renderer, &(TimingPlan){640, 360, 3, FRAMES, advance, .user = field}, &timings));
        printf("%-21s clusters=%-4u objects=%-6u tick_ms=%.3f prepare_ms=%.3f upload_ms=%.3f frame_ms=%.2f "
               "peak_mb=%zu\n",
               name, timings.stats.clusters, timings.stats.objects, timings.update,
               timings.stages[SAND_STAGE_PREPARE], timings.stages[SAND_STAGE_UPLOAD], timings.median,
               timings.stats.peak_bytes >> 20);
    }
}

static Field *open_field(void) {
    Field *field = SDL_calloc(1, sizeof *field);
    check(field);
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.threads = 1;
    desc.log = (sand_Log){0};
    check(sand_create_renderer(&desc, &field->renderer) == SAND_OK);
    return field;
}

static void close_field(Field *field) {
    sand_destroy_renderer(field->renderer);
    SDL_free(field);
}

int main(void) {
    Field *field = open_field();
    plant_forest(field);
    measure(field, "forest, usual height", sand_default_camera().eye);
    measure(field, "forest, all of it", (sand_Vec3){0, 1200, 800});
    close_field(field);

    field = open_field();
    build_base(field);
    measure(field, "base, usual height", sand_default_camera().eye);
    close_field(field);
    return EXIT_SUCCESS;
}
