// Heights, rays, edits and picks, against planes and against marching.
#include "terrain/land.h"

static float slope(float x, float z) {
    return 2 + 0.25f * x - 0.5f * z;
}

static void a_plane_has_its_own_heights_and_normal(Rig *rig) {
    land_set(rig, land_of(70, 41, slope));
    const Vec3 normal = vec3_normalize((Vec3){-0.25f, 1, 0.5f});
    Random random = random_seeded(1);
    for (int i = 0; i < 500; i++) {
        const Vec3 at = random_vec3(&random, -40, 40);
        const Vec2 nearest = {float_clamp(at.x, -34.5f, 34.5f), float_clamp(at.z, -20, 20)};
        sand_TerrainPoint point;
        assert_ok(sand_terrain_at(rig->renderer, 0, (Vec2){at.x, at.z}, &point));
        assert_int_equal(point.found, nearest.x == at.x && nearest.y == at.z);
        assert_float_equal(point.position.y, slope(nearest.x, nearest.y), 1e-4f);
        assert_true(vec3_dot(point.normal, normal) > 0.99999f);
    }
}

static void a_cell_folds_along_its_diagonal(Rig *rig) {
    sand_TerrainDesc desc = land_of(2, 2, flat_land);
    desc.heights = (const float[]){0, 4, 0, 0};
    land_set(rig, desc);
    assert_float_equal(land_height(rig, 0, 0.1f, 0.1f), 0, 1e-6f);
    assert_float_equal(land_height(rig, 0, -0.25f, 0.25f), 0, 1e-6f);
    assert_float_equal(land_height(rig, 0, 0.25f, -0.25f), 2, 1e-6f);
}

// Negative if it never goes under the ground.
static float march(const Rig *rig, sand_Ray ray, float reach) {
    for (int step = 0; (float)step < 100 * reach; step++) {
        const Vec3 at = vec3_add_scaled(ray.origin, ray.direction, 0.01f * (float)step);
        sand_TerrainPoint ground;
        assert_ok(sand_terrain_at(rig->renderer, 0, (Vec2){at.x, at.z}, &ground));
        if (ground.found && at.y <= ground.position.y) {
            return 0.01f * (float)step;
        }
    }
    return -1;
}

static void rays_stop_where_marching_does(Rig *rig) {
    land_set(rig, land_of(101, 78, rolling_land));
    Random random = random_seeded(2);
    int hits = 0;
    for (int i = 0; i < 120; i++) {
        sand_Ray ray = {.origin = random_in_box(&random, (Vec3){-60, 2, -50}, (Vec3){60, 9, 50})};
        ray.direction = random_in_box(&random, (Vec3){-1, -0.4f, -1}, (Vec3){1, 0.05f, 1});
        if (i % 3 == 0) { // Along the lines and the diagonals of the grid.
            ray.origin = (Vec3){roundf(ray.origin.x), ray.origin.y, roundf(ray.origin.z) + 0.5f};
            ray.direction = (Vec3){roundf(ray.direction.x), ray.direction.y, roundf(ray.direction.z)};
        }
        ray.direction = vec3_normalize(ray.direction);
        const float expected = march(rig, ray, 60);
        sand_TerrainPoint point;
        assert_ok(sand_cast_terrain_ray(rig->renderer, 0, ray, 60, &point));
        assert_int_equal(point.found, expected >= 0);
        if (point.found) {
            assert_float_equal(vec3_length(vec3_sub(point.position, ray.origin)), expected, 0.011f);
            hits++;
        }
    }
    assert_int_in_range(hits, 30, 110);
}

static void edits_change_their_area_and_no_more(Rig *rig) {
    land_set(rig, land_of(65, 65, slope));
    land_dig(rig, (Vec2){4, -3}, 4, 1.5f);
    land_dig(rig, (Vec2){500, 0}, 4, 1.5f);
    assert_float_equal(land_height(rig, 0, 4, -3), slope(4, -3) - 1.5f, 1e-5f);
    assert_float_equal(land_height(rig, 0, 8, -3), slope(8, -3) + sand_default_crater().rim, 1e-5f);
    assert_float_equal(land_height(rig, 0, 10, -3), slope(10, -3), 1e-5f);
    assert_float_equal(land_height(rig, 0, 32, 0), slope(32, 0), 1e-5f);

    const sand_TerrainEdit edit = {62, 1, 3, 2, (const float[]){1, 2, 3, 4, 5, 60}, NULL};
    sand_TerrainPoint point;
    const sand_Ray level = {{32, 55, 100}, {0, 0, -5}};
    assert_ok(sand_cast_terrain_ray(rig->renderer, 0, level, INFINITY, &point));
    assert_false(point.found);
    assert_ok(sand_edit_terrain(rig->renderer, &edit));
    assert_float_equal(land_height(rig, 0, 31, -31), 2, 0);
    assert_float_equal(land_height(rig, 0, 30, -30), 4, 0);
    assert_float_equal(land_height(rig, 0, 29, -30), slope(29, -30), 1e-5f);
    assert_ok(sand_cast_terrain_ray(rig->renderer, 0, level, INFINITY, &point));
    assert_true(point.found);
}

static void picks_find_the_ground_that_rays_do(Rig *rig) {
    sand_Quality quality = rig_default_quality();
    quality.lod = false;
    rig_set_quality(rig, quality);
    land_set(rig, land_of(129, 129, rolling_land));
    rig_render(rig);
    for (uint32_t i = 0; i < 40; i++) {
        const sand_PickDesc desc = sand_default_pick((float)(i * 37 % 128) + 0.3f, (float)(i * 53 % 96) + 0.6f);
        sand_Pick pick;
        sand_Ray ray;
        sand_TerrainPoint point;
        assert_ok(sand_pick(rig->renderer, &desc, &pick));
        assert_ok(sand_pixel_ray(rig->renderer, desc.view, desc.pixel, &ray));
        assert_ok(sand_cast_terrain_ray(rig->renderer, 0, ray, 1000, &point));
        assert_true(point.found && pick.found_ground && !pick.found);
        assert_true(vec3_length(vec3_sub(pick.ground, point.position)) < 0.02f);
    }
}

static void a_ray_down_the_far_corner_finds_the_ground(Rig *rig) {
    sand_TerrainDesc desc = sand_default_terrain();
    for (desc.columns = 100; desc.columns < 120; desc.columns++) {
        desc.rows = desc.columns;
        land_set(rig, desc);
        sand_TerrainPoint point;
        assert_ok(sand_cast_terrain_ray(rig->renderer, SAND_SPECTATOR, (sand_Ray){{64, 10, 64}, {0, -1, 0}}, 100,
                                        &point));
        assert_true(point.found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_ray_down_the_far_corner_finds_the_ground),
        ON_CPU(a_plane_has_its_own_heights_and_normal),
        ON_CPU(a_cell_folds_along_its_diagonal),
        ON_CPU(rays_stop_where_marching_does),
        ON_CPU(edits_change_their_area_and_no_more),
        ON_CPU(picks_find_the_ground_that_rays_do),
    };
    return RUN_RIG_TESTS(tests);
}
