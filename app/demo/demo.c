#include "demo/demo.h"

#include "demo/armies.h"
#include "demo/landscape.h"

_Static_assert((int)DEMO_FRAMES_PER_SECOND == (int)TICKS_PER_SECOND, "each frame shows one tick");

struct Demo {
    Battle battle;
    Art art;
};

// A late afternoon: a low, warm sun and blue shade.
static void set_lighting(Stage *stage) {
    sand_Light *sun = &stage->lights.items[0];
    sun->direction = (Vec3){0.75f, -0.72f, 0.1f};
    sun->color = (Vec3){1, 0.86f, 0.68f};
    sun->intensity = 3.4f;
    stage->environment.sky = (Vec3){0.17f, 0.25f, 0.40f};
    stage->environment.horizon = (Vec3){0.24f, 0.26f, 0.30f};
    stage->environment.ground = (Vec3){0.09f, 0.09f, 0.05f};
}

// From behind the first army's flank, far enough off to see most of the field.
static void set_camera(Stage *stage, const Battle *battle) {
    const float distance = 24 + 1.15f * battle->half_size.y;
    stage->camera.target = (Vec3){-0.1f * distance, 0, 0.1f * distance};
    stage->camera.eye =
        add(stage->camera.target, turn_y(turn_x((Vec3){0, 0, distance}, -46 * DEGREE), -24 * DEGREE));
}

Demo *create_demo(Stage *stage, uint32_t unit_count, uint32_t seed) {
    Demo *demo = allocate(1, sizeof *demo);
    demo->battle = start_battle(unit_count, seed);
    if (!create_art(&demo->art, stage) || !stage_landscape(stage, &demo->art, &demo->battle)) {
        destroy_demo(demo);
        return NULL;
    }
    stage->bounds = box_including(stage->bounds, (Vec3){0, ARMIES_HEIGHT, 0});
    set_lighting(stage);
    set_camera(stage, &demo->battle);
    return demo;
}

void destroy_demo(Demo *demo) {
    if (demo) {
        free_battle(&demo->battle);
        SDL_free(demo);
    }
}

void advance_demo(Demo *demo, Stage *stage, uint32_t frame) {
    while (demo->battle.tick < (int32_t)frame) {
        step_battle(&demo->battle);
    }
    stage->units.count = 0;
    stage->lights.count = 1;
    stage_armies(stage, &demo->art, &demo->battle);
}
