// What a game relies on in the demo's models and map.
#include "demo/landscape.h"
#include "support/noise.h"
#include "support/test.h"

typedef struct Studio {
    Stage stage;
    Art art;
} Studio;

static int open_studio(void **state) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    sand_Renderer *renderer;
    assert_ok(sand_create_renderer(&desc, &renderer));
    Studio *studio = *state = allocate(1, sizeof *studio);
    studio->stage = empty_stage(renderer);
    assert_true(create_art(&studio->art, &studio->stage));
    return 0;
}

static int close_studio(void **state) {
    Studio *studio = *state;
    sand_Renderer *renderer = studio->stage.renderer;
    clear_stage(&studio->stage);
    sand_destroy_renderer(renderer);
    SDL_free(studio);
    return 0;
}

static sand_Object object_of(const Studio *studio, Model model) {
    sand_Object object = sand_default_object();
    object.mesh = studio->art.figures[model].mesh;
    return object;
}

static sand_Attachment attachment_of(const Studio *studio, const sand_Object *object, int32_t joint) {
    sand_Attachment attachment;
    assert_ok(sand_attachment(studio->stage.renderer, object, joint, &attachment));
    return attachment;
}

static void models_stand_on_the_ground_and_grow_cheaper_with_distance(void **state) {
    const Studio *studio = *state;
    for (Model model = 0; model < MODEL_DEBRIS; model++) {
        const Figure *figure = &studio->art.figures[model];
        sand_MeshInfo info;
        assert_ok(sand_mesh_info(studio->stage.renderer, figure->mesh, &info));
        if (model < MODEL_PINE) {
            assert_float_equal(info.bounds.min.y, model < MODEL_HEADQUARTERS ? 0 : -FOUNDATION_DEPTH, 0.002f);
        }
        assert_true(info.bounds.min.y < 0.002f && figure->radius > 0.3f);
        assert_float_equal(figure->height, info.bounds.max.y, 0.2f * figure->height);
        assert_uint_in_range(info.triangles[0], 1, 2500);
        for (uint32_t level = 1; level < info.level_count; level++) {
            assert_true(info.triangles[level] <= info.triangles[level - 1]);
        }
        assert_true(3 * info.triangles[info.level_count - 1] < info.triangles[0] + 9);
    }
    assert_float_equal(studio->art.figures[MODEL_WALL].half_size.x, WALL_LENGTH / 2, 1e-4f);
}

static void muzzles_follow_the_controls(void **state) {
    const Studio *studio = *state;
    const Model armed[] = {MODEL_TROOPER,    MODEL_ROCKETEER, MODEL_SCOUT, MODEL_TANK,
                           MODEL_SIEGE_TANK, MODEL_WALKER,    MODEL_TURRET};
    for (size_t i = 0; i < SDL_arraysize(armed); i++) {
        const Figure *figure = &studio->art.figures[armed[i]];
        assert_uint_in_range(figure->muzzle_count, 1, MAX_MUZZLES);
        for (uint32_t muzzle = 0; muzzle < figure->muzzle_count; muzzle++) {
            sand_Object object = object_of(studio, armed[i]);
            object.animation.controls[CONTROL_TURN] = 90;
            object.animation.controls[CONTROL_PITCH] = 30;
            const sand_Attachment aimed = attachment_of(studio, &object, figure->muzzles[muzzle]);
            assert_true(length(subtract(aimed.axes[2], (Vec3){cosf(30 * DEGREE), 0.5f, 0})) < 0.001f);
            assert_true(aimed.position.x > 0.5f && aimed.position.y > 1);
            object.animation.controls[CONTROL_SLIDE] = 1;
            const Vec3 recoil =
                subtract(attachment_of(studio, &object, figure->muzzles[muzzle]).position, aimed.position);
            assert_true(dot(normalize(recoil), aimed.axes[2]) < -0.999f);
        }
    }
}

// The share of a walk for which the foot is down. While it is, it must not move.
static float planted_share(const Studio *studio, Model model, const char *name) {
    enum { STEPS = 200 };
    const Figure *figure = &studio->art.figures[model];
    sand_Object object = object_of(studio, model);
    int32_t foot;
    assert_ok(sand_find_joint(studio->stage.renderer, figure->mesh, name, &foot));
    const float ankle_height = attachment_of(studio, &object, foot).position.y;
    object.animation.playing.clip = CLIP_WALK;
    Vec3 last = splat(INFINITY);
    uint32_t planted = 0;
    for (uint32_t step = 0; step <= STEPS; step++) {
        object.position.z = figure->stride * (float)step / STEPS;
        object.animation.playing.time = figure->clip_seconds[CLIP_WALK] * (float)step / STEPS;
        const Vec3 now = attachment_of(studio, &object, foot).position;
        assert_true(now.y > ankle_height - 1e-4f);
        if (fmaxf(now.y, last.y) < ankle_height + 1e-4f) {
            assert_true(length(subtract(now, last)) < 1e-4f);
            planted++;
        }
        last = now;
    }
    return (float)planted / STEPS;
}

static void feet_do_not_slide_at_the_stated_stride(void **state) {
    const Model legged[] = {MODEL_TROOPER, MODEL_ROCKETEER, MODEL_WALKER};
    for (size_t i = 0; i < SDL_arraysize(legged); i++) {
        assert_float_equal(planted_share(*state, legged[i], "foot"), 0.5f, 0.02f);
        assert_float_equal(planted_share(*state, legged[i], "right foot"), 0.5f, 0.02f);
    }
}

static float distance_from(Site site, Vec3 at) {
    return hypotf(at.x - site.center.x, at.z - site.center.z) - site.radius;
}

static void check_props(const Land *land) {
    uint32_t counts[PROP_CRAG + 1] = {0};
    for (uint32_t i = 0; i < land->props.count; i++) {
        const Prop prop = land->props.items[i];
        const Vec3 at = prop.position;
        counts[prop.kind]++;
        assert_true(at.y > WATER_LEVEL && fabsf(at.x) < land->half_size.x && fabsf(at.z) < land->half_size.y);
        assert_float_equal(at.y, land_height(land, at.x, at.z), 1e-4f);
        assert_true(distance_from(land->bases[0], at) > 0 && distance_from(land->bases[1], at) > 0);
        assert_true(prop.kind == PROP_BUSH || prop.kind == PROP_GRASS || !land_is_walkable(land, at.x, at.z));
    }
    for (size_t kind = 0; kind < SDL_arraysize(counts); kind++) {
        assert_true(counts[kind] > 20);
    }
}

static void check_ground(const Land *land, uint32_t unit_count) {
    float open_area = 0;
    for (uint32_t sample = 0; sample < land->columns * land->rows; sample++) {
        const Vec3 at = sample_position(land, sample);
        open_area += land->walkable[sample] ? land->cell * land->cell : 0;
        assert_true(!land->walkable[sample] || at.y > WATER_LEVEL);
        if (distance_from(land->bases[at.x > 0], at) < 0) {
            assert_true(at.y == 0 && land->walkable[sample]);
        }
    }
    assert_true(open_area > 10 * (float)unit_count);
    for (uint32_t i = 0; i < 5000; i++) {
        const float x = random_between(i, 0, -1, 1) * land->half_field.x;
        const float z =
            land_road(land, i % land->road_count, x) + random_between(i, 1, -1, 1) * land->road_clearance;
        assert_true(land_is_walkable(land, x, z));
    }
    for (uint32_t i = 0; i < land->crystal_fields.count; i++) {
        const Site field = land->crystal_fields.items[i];
        bool reachable = false;
        for (int side = 0; side < 8; side++) {
            const Vec3 edge = add(field.center, turn_y((Vec3){0, 0, field.radius + 1}, (float)side * 45 * DEGREE));
            reachable |= land_is_walkable(land, edge.x, edge.z);
        }
        assert_true(reachable);
    }
}

static void every_map_has_room_to_build_and_march_and_nothing_out_of_place(void **state) {
    (void)state;
    const uint32_t unit_counts[] = {100, 100, 500, 500, 500, 500, 2000, 2000, 10000, 100000};
    for (uint32_t seed = 0; seed < SDL_arraysize(unit_counts); seed++) {
        Land land = plan_land(unit_counts[seed], seed);
        check_props(&land);
        check_ground(&land, unit_counts[seed]);
        free_land(&land);
    }
}

static void the_plan_agrees_with_what_is_shown(void **state) {
    Studio *studio = *state;
    Land land = plan_land(500, 1);
    Landscape landscape;
    assert_true(stage_landscape(&landscape, &studio->stage, &studio->art, &land));
    for (uint32_t i = 0; i < 2000; i++) {
        const Vec2 place = {random_between(i, 0, -1.1f, 1.1f) * land.half_size.x,
                            random_between(i, 1, -1.1f, 1.1f) * land.half_size.y};
        sand_TerrainPoint point;
        assert_ok(sand_terrain_at(studio->stage.renderer, SAND_SPECTATOR, place, &point));
        assert_float_equal(land_height(&land, place.x, place.y), point.position.y, 0.001f);
    }
    sand_Object last = prop_object(&landscape, land.props.count - 1);
    last.burn = 1;
    assert_true(update_prop(&landscape, &studio->stage, land.props.count - 1, &last));
    free_land(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_stand_on_the_ground_and_grow_cheaper_with_distance),
        cmocka_unit_test(muzzles_follow_the_controls),
        cmocka_unit_test(feet_do_not_slide_at_the_stated_stride),
        cmocka_unit_test(every_map_has_room_to_build_and_march_and_nothing_out_of_place),
        cmocka_unit_test(the_plan_agrees_with_what_is_shown),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
