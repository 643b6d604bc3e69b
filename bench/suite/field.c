#include "field.h"

#include "support/noise.h"

#define TICK_SECONDS 0.05
#define DEMO_START 5.0 // Seconds, by when the armies have met.
#define SIGHT_RADIUS 12.0f

enum { UNITS_PER_CIRCLE = 16 };

SAND_API const sand_PassCode sand_pass_heat_haze;

// Plateaus and hollows.
static float *make_hills(uint32_t side) {
    float *heights = allocate((size_t)side * side, sizeof *heights);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const float noise = patches(3, (float)column - 0.5f * (float)side, (float)row - 0.5f * (float)side, 45);
            heights[row * side + column] = 12 * (noise - 0.5f) + 5 * smoothstep(0.58f, 0.63f, noise);
        }
    }
    return heights;
}

static bool lay_ground(Field *field) {
    Stage *stage = &field->stage;
    const Ground ground = field->features.ground;
    const uint32_t map = field->input.map;
    const float half = 0.5f * (float)map;
    stage->map.field = (sand_Battlefield){{-half, -half}, {half, half}, map, map, 2};
    if (ground == GROUND_NONE) {
        return true;
    }
    Terrain *terrain = &stage->terrain;
    terrain->form = (Landform){.size = {2 * half, 2 * half}, .has_water = ground == GROUND_WET};
    field->heights = ground == GROUND_FLAT ? NULL : make_hills(map + 1);
    const Relief relief = {map + 1, map + 1, field->heights, NULL};
    return create_terrain(stage->renderer, terrain, relief) && show_terrain(stage->renderer, terrain);
}

static void aim_camera(sand_Camera *camera, const Input *input) {
    if (input->view == VIEW_WHOLE) {
        camera->eye = (Vec3){0, 1.1f * (float)input->map, 0.7f * (float)input->map};
    } else if (input->view == VIEW_LOW) {
        camera->eye = (Vec3){0, 14, 0.4f * (float)input->map};
    }
}

static bool choose_features(Field *field) {
    const Features *features = &field->features;
    Stage *stage = &field->stage;
    stage->viewer = features->fog ? 0 : SAND_NO_PLAYER;
    stage->minimap = features->minimap;
    stage->overlay.bars = features->bars ? SAND_BARS_ALWAYS : SAND_BARS_NEVER;
    stage->overlay.icons.enabled = false;

    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom.enabled = features->bloom;
    volume.bloom.intensity = 0.5f;
    volume.grading.enabled = features->grading;
    volume.grading.gamma = splat(1.1f);
    volume.vignette.enabled = features->vignette;
    volume.vignette.intensity = 0.3f;
    LIST_PUSH(&stage->volumes, volume);

    const Vec2 middle = {0.5f * (float)field->input.width, 0.5f * (float)field->input.height};
    field->frame.post_effects[0] = (sand_PostEffect){features->haze, {{middle.x, middle.y, middle.y, 4}}};
    return !features->haze ||
           sand_register_post_effect(stage->renderer, &sand_pass_heat_haze, &(uint32_t){0}) == SAND_OK;
}

static bool choose_quality(const Field *field) {
    char *profile = format_text("{%s}", field->features.quality ? field->features.quality : "");
    sand_Quality quality;
    const bool chosen = sand_parse_quality(profile, SDL_strlen(profile), &quality) == SAND_OK &&
                        sand_set_quality(field->stage.renderer, &quality) == SAND_OK;
    SDL_free(profile);
    return chosen;
}

static bool fill_stage(Field *field) {
    Stage *stage = &field->stage;
    if (field->input.demo) {
        field->demo = create_demo(stage, field->input.units, 1, false);
        return field->demo && start_demo(field->demo, stage) && advance_demo(field->demo, stage, DEMO_START);
    }
    aim_camera(&stage->camera, &field->input);
    return choose_features(field) &&
           (field->input.town ? stage_town(stage, field->input.view) : lay_ground(field)) &&
           start_stage(stage, -TICK_SECONDS) && stage_crowds(field) && tick_field(field);
}

bool open_field(Field *field, sand_Renderer *renderer) {
    const Input *input = &field->input;
    field->stage = empty_stage(renderer);
    field->frame = sand_default_frame();
    field->pixels =
        sand_default_pixels(allocate((size_t)input->width * input->height, 4), input->width, input->height);
    return choose_quality(field) && fill_stage(field) && submit_lights(&field->stage, true);
}

void close_field(Field *field) {
    destroy_demo(field->demo);
    clear_stage(&field->stage);
    SDL_free(field->heights);
    SDL_free(field->pixels.data);
}

// Units pace to and fro, and buildings turn their dishes.
static void move_objects(Field *field) {
    Moment *moment = &field->stage.present;
    const float stride = 0.1f * cosf(0.1f * (float)field->ticks);
    moment->sight.count = 0;
    for (uint32_t i = 0; i < moment->objects.count; i++) {
        sand_Object *object = &moment->objects.items[i];
        if (object->kind == SAND_KIND_BUILDING) {
            object->animation.controls[0] += 4;
            continue;
        }
        object->position.z += i % 2 ? stride : -stride;
        object->animation.playing.time += (float)TICK_SECONDS;
        if (i % UNITS_PER_CIRCLE < 2) {
            LIST_PUSH(&moment->sight,
                      (sand_SightCircle){{object->position.x, object->position.z}, SIGHT_RADIUS, object->player});
        }
    }
}

bool tick_field(Field *field) {
    Stage *stage = &field->stage;
    start_clock(&stage->game);
    move_objects(field);
    stop_clock(&stage->game);
    sand_Crater crater = sand_default_crater();
    crater.center = (Vec2){random_between(field->ticks, 0, -20, 20), random_between(field->ticks, 1, -20, 10)};
    return (!field->features.craters || sand_dig_crater(stage->renderer, &crater) == SAND_OK) &&
           submit_moment(stage, &stage->present, TICK_SECONDS * field->ticks++, true);
}

bool advance_field(void *user, int32_t number, sand_Frame *frame) {
    Field *field = user;
    Stage *stage = &field->stage;
    const double seconds = (double)number / DEMO_FRAMES_PER_SECOND;
    const Vec3 pan = {12 * sinf((float)seconds), 0, 0};
    field->frame.time = field->demo ? DEMO_START + fmax(seconds, 0) : TICK_SECONDS * (field->ticks - 0.5);
    field->frame.viewer = stage->viewer;
    field->frame.camera = stage->camera;
    field->frame.camera.eye = add(stage->camera.eye, pan);
    field->frame.camera.target = add(stage->camera.target, pan);
    field->frame.overlay = stage->overlay;
    if (stage->minimap) {
        field->frame.minimap.area = sand_minimap_corner(stage->renderer, field->input.width, field->input.height);
    }
    *frame = field->frame;
    return field->demo ? advance_demo(field->demo, stage, frame->time) : tick_field(field);
}
