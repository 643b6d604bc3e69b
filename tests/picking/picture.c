// Picks against the picture. Every object is drawn in a flat colour that spells its id.
#include "questions.h"

enum { OBJECT_COUNT = 60, SHADES = 4, MESH_COUNT = 5 };

static float shade(uint64_t digit) {
    return powf((float)(digit % SHADES) / (SHADES - 1), 2.2f);
}

static uint64_t drawn_id(Image image, uint32_t x, uint32_t y) {
    uint64_t id = 0;
    for (int channel = 2; channel >= 0; channel--) {
        id = id * SHADES + (image_pixel(image, x, y)[channel] * (SHADES - 1u) + 127) / 255;
    }
    return id;
}

static bool is_at_an_edge(Image image, uint32_t x, uint32_t y) {
    bool edge = false;
    for (uint32_t i = 0; i < 9; i++) {
        edge |= drawn_id(image, x + i % 3 - 1, y + i / 3 - 1) != drawn_id(image, x, y);
    }
    return edge;
}

// A ball nearby, a box further off, and nothing in the distance.
static sand_Mesh changing_mesh(Rig *rig) {
    const sand_Material white = rig_material(rig, unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    const sand_MeshPart ball = shape_part(shape_sphere(12, 8), white);
    const sand_MeshPart box = shape_part(shape_box(), white);
    const sand_MeshLevel levels[] = {{&box, 1, 20}, {NULL, 0, 30}};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &ball;
    desc.part_count = 1;
    desc.lod_mode = SAND_LOD_BY_DISTANCE;
    desc.levels = levels;
    desc.level_count = 2;
    return rig_mesh(rig, desc);
}

static void place_at_random(sand_Object *object, Random *random) {
    object->position = random_vec3(random, -12, 12);
    object->rotation = random_rotation(random);
}

static void scatter(Rig *rig, uint32_t seed) {
    Random random = random_seeded(seed);
    sand_MaterialDesc two_sided = unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE);
    two_sided.two_sided = true;
    const sand_Mesh meshes[MESH_COUNT] = {plain_mesh(rig, shape_box()), plain_mesh(rig, shape_sphere(32, 16)),
                                          plain_mesh(rig, shape_grid(2, 2)),
                                          rig_shape(rig, shape_grid(1, 1), two_sided), changing_mesh(rig)};
    sand_Object objects[OBJECT_COUNT];
    uint32_t count = 0;
    for (uint64_t id = 1; id <= OBJECT_COUNT; id++) {
        const sand_Kind kind = (sand_Kind)random_below(&random, SAND_KIND_EFFECT);
        sand_Object object = piece(meshes[id % MESH_COUNT], id, kind, SAND_NO_PLAYER, (Vec3){0}, 1);
        place_at_random(&object, &random);
        object.scale = random_vec3(&random, -4, 4);
        object.tint = (Vec3){shade(id), shade(id / SHADES), shade(id / SHADES / SHADES)};
        if (random_one_in(&random, 4)) {
            rig_add(rig, object);
        } else {
            objects[count++] = object;
        }
    }
    assert_ok(sand_submit(rig->renderer, &(sand_Snapshot){.time = 1, .objects = objects, .object_count = count}));
    for (uint32_t i = 0; i < count; i++) {
        place_at_random(&objects[i], &random);
    }
    assert_ok(sand_submit(rig->renderer, &(sand_Snapshot){.time = 2, .objects = objects, .object_count = count}));

    // The sun stays, so that objects which only cast shadows have instances too.
    const sand_Light sun = sand_default_sun();
    rig_darken(rig);
    rig_set_lights(rig, &sun, 1);
    rig->frame.time = 1.3;
    rig->frame.camera.projection = seed % 2 ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
    rig->frame.camera.height = 20;
    rig->frame.camera.near_plane = seed % 4 < 2 ? 0.1f : 16.0f;
    rig_look(rig, vec3_scale(vec3_normalize(random_vec3(&random, -1, 1)), 24), (Vec3){0});
}

static sand_Pick pick_anything(const Rig *rig, uint32_t x, uint32_t y) {
    sand_PickDesc desc = exact_pick(rig, (float)x + 0.5f, (float)y + 0.5f);
    desc.filter.kinds = EVERY_KIND;
    return ask(rig, desc);
}

static void compare_with_picture(Rig *rig) {
    const Image image = rig_render(rig);
    uint32_t hits = 0;
    uint32_t edge_strays = 0;
    for (uint32_t y = 1; y + 1 < image.height; y++) {
        for (uint32_t x = 1; x + 1 < image.width; x++) {
            const uint64_t id = pick_anything(rig, x, y).id;
            if (!is_at_an_edge(image, x, y)) {
                assert_int_equal(id, drawn_id(image, x, y));
            }
            hits += id != 0;
            edge_strays += id != drawn_id(image, x, y);
        }
    }
    assert_true(hits > 2000);
    assert_true(edge_strays < hits / 100);
}

static void every_pixel_picks_what_is_drawn_there(Rig *rig) {
    for (uint32_t seed = 0; seed < 4; seed++) {
        Rig *scene = rig_open(rig_backend(rig));
        scatter(scene, seed);
        compare_with_picture(scene);
    }
}

static void back_ends_give_the_same_answers(Rig *rig) {
    Rig *cpu = rig_open(SAND_BACKEND_CPU);
    scatter(rig, 4);
    scatter(cpu, 4);
    rig_render(rig);
    rig_render(cpu);
    for (uint32_t i = 0; i < rig->width * rig->height; i += 3) {
        assert_picks_equal(pick_anything(rig, i % rig->width, i / rig->width),
                           pick_anything(cpu, i % rig->width, i / rig->width));
    }
}

// The pixels from the cursor to the nearest centre of a drawn pixel.
static float drawn_gap(Image image, Vec2 cursor) {
    float gap = INFINITY;
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            if (drawn_id(image, x, y) != 0) {
                gap = float_min(gap, hypotf((float)x + 0.5f - cursor.x, (float)y + 0.5f - cursor.y));
            }
        }
    }
    return gap;
}

static void tolerance_is_measured_from_the_outline(Rig *rig) {
    Random random = random_seeded(1);
    sand_Object unit =
        piece(plain_mesh(rig, shape_sphere(24, 12)), 1, SAND_KIND_UNIT, SAND_NO_PLAYER, (Vec3){0}, 1);
    unit.scale = (Vec3){9, -4, 5};
    unit.rotation = random_rotation(&random);
    rig_submit(rig, &unit, 1);
    rig_darken(rig);
    const Image image = rig_render(rig);
    for (int i = 0; i < 400; i++) {
        const Vec3 place = random_in_box(&random, (Vec3){24, 8, 0}, (Vec3){104, 88, 0});
        sand_PickDesc desc = sand_default_pick(place.x, place.y);
        desc.tolerance = 10;
        const float gap = drawn_gap(image, desc.pixel);
        const sand_Pick pick = ask(rig, desc);
        assert_true(pick.found ? gap < 11.5f : gap > 10);
        if (pick.found) {
            const Vec2 hit = pixel_of(rig, pick.position);
            assert_near(hypotf(hit.x - place.x, hit.y - place.y), gap, 1.5f);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(every_pixel_picks_what_is_drawn_there),
        ON_GPU(back_ends_give_the_same_answers),
        ON_CPU(tolerance_is_measured_from_the_outline),
    };
    return RUN_RIG_TESTS(tests);
}
