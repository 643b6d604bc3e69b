// The view that a crowd is timed in: most of both armies, as meshes, from a camera that never rests.
#include "camera.h"
#include "demo/view/show.h"

#define SWAY_SECONDS 12.0
#define SWAY_ANGLE 5.0f // Degrees.
#define PITCH 36.0f

// Shares of the distance from the middle of the map to its edge.
#define SCOUTED 0.8f
#define FRAMED 0.5f

void begin_tour(Demo *demo, Stage *stage) {
    demo->toured = true;
    stage->overlay.icons.enabled = false;
}

void add_tour_sight(const Demo *demo, Stage *stage) {
    if (demo->toured && stage->viewer >= 0) {
        LIST_PUSH(&stage->present.sight,
                  (sand_SightCircle){{0, 0}, SCOUTED * demo->land.half_field.x, stage->viewer});
    }
}

void follow_tour(const Demo *demo, const Stage *stage, double time, float aspect, sand_Camera *camera) {
    const float phase = (float)fmod(time / SWAY_SECONDS, 1) * 360 * DEGREE;
    const Vec3 corner = {FRAMED * demo->land.half_field.x, 0, FRAMED * demo->land.half_field.y};
    camera->target = splat(0);
    camera->eye = (Vec3){-team_direction(stage->viewer == 1) * cosf(PITCH * DEGREE), sinf(PITCH * DEGREE), 0};
    frame_box(camera, (sand_Box){scale(corner, -1), corner}, aspect);
    orbit_camera(camera, SWAY_ANGLE * sinf(phase), 0);
    zoom_camera(camera, 1 + 0.03f * (1 - cosf(phase)));
}
