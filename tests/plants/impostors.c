// Impostors, against the meshes that they stand for.
#include "animation/kit.h"
#include "api/renderer.h"
#include "render/optics.h"
#include "support/ledger.h"

enum { COLUMNS = 8, CROWD = 48, BLOCK = 16 };

static sand_MeshPart lump(Rig *rig, Shape shape, Vec3 position, Vec3 scale, sand_MaterialDesc material) {
    const sand_Object placed = object_at((sand_Mesh){0}, position, scale);
    return shape_part(shape_placed(shape, &placed), rig_material(rig, material));
}

static sand_MeshDesc baked(const sand_MeshPart *parts, uint32_t count) {
    return (sand_MeshDesc){
        .parts = parts, .part_count = count, .lod_mode = SAND_LOD_NONE, .impostor = SAND_IMPOSTOR_ALWAYS};
}

// A body in the team's colour, a golden head to one side, and a green lamp to another. It is about 4 m across.
static sand_MeshDesc describe_robot(Rig *rig, sand_MeshPart parts[3]) {
    sand_MaterialDesc body = sand_default_material();
    sand_MaterialDesc head = body;
    sand_MaterialDesc lamp = body;
    body.team_share = 1;
    head.base_color = (Vec4){1, 0.7f, 0.2f, 1};
    head.metallic = 1;
    head.roughness = 0.5f;
    lamp.base_color = (Vec4){0, 0, 0, 1};
    lamp.emissive = (Vec3){0, 1.5f, 0};
    parts[0] = lump(rig, shape_box(), (Vec3){0, 0.7f, 0}, (Vec3){0.7f, 0.7f, 1.2f}, body);
    parts[1] = lump(rig, shape_sphere(12, 8), (Vec3){0, 2, 0.8f}, (Vec3){0.7f, 0.7f, 0.7f}, head);
    parts[2] = lump(rig, shape_sphere(8, 6), (Vec3){1.2f, 1, -0.6f}, (Vec3){0.5f, 0.5f, 0.5f}, lamp);
    return baked(parts, 3);
}

static sand_Mesh make_robot(Rig *rig) {
    sand_MeshPart parts[3];
    return rig_mesh(rig, describe_robot(rig, parts));
}

static void look_from(Rig *rig, Vec3 direction, float pixels_to_a_metre) {
    rig->frame.overlay.icons.enabled = false;
    rig->frame.camera.fov = 20;
    const float distance = 0.5f * (float)rig->height / pixels_to_a_metre / tanf(radians(10));
    rig_look(rig, vec3_scale(vec3_normalize(direction), distance), (Vec3){0});
}

static void line_up(Rig *rig, sand_Mesh mesh, sand_Object crowd[CROWD]) {
    Random random = {3};
    for (int i = 0; i < CROWD; i++) {
        const int row = i / COLUMNS;
        crowd[i] = object_at(mesh, (Vec3){4 * (float)(i % COLUMNS) - 14, 0, 4 * (float)row - 10}, (Vec3){1, 1, 1});
        crowd[i].id = (uint64_t)i + 1;
        crowd[i].rotation = sand_yaw(random_float(&random, 0, 360));
        crowd[i].scale = (Vec3){i % 3 ? 1 : -1, random_float(&random, 0.7f, 1), 1};
        crowd[i].player = i % 2;
    }
    rig_submit(rig, crowd, CROWD);
    look_from(rig, (Vec3){0, 10, 7}, 3.5f);
}

static void muster(Rig *rig, sand_Mesh mesh, sand_Object crowd[CROWD]) {
    rig_add(rig,
            object_at(rig_shape(rig, shape_grid(1, 1), sand_default_material()), (Vec3){0}, (Vec3){40, 1, 40}));
    line_up(rig, mesh, crowd);
}

static Image render_with(Rig *rig, bool impostors) {
    sand_Quality quality = rig_default_quality();
    quality.lod_error = 1.5f;
    quality.frozen_size = 32; // So the meshes have no dents either.
    quality.impostor_size = impostors ? quality.impostor_size : 0;
    rig_set_quality(rig, quality);
    const Image image = image_copy(rig_render(rig));
    assert_int_equal(sand_stats(rig->renderer).impostors, impostors ? CROWD : 0);
    return image;
}

static double block_sum(Image image, uint32_t block, uint32_t channel) {
    const uint32_t across = image.width / BLOCK;
    double sum = 0;
    for (uint32_t i = 0; i < BLOCK * BLOCK; i++) {
        const uint32_t row = block / across * BLOCK + i / BLOCK;
        sum += image_pixel(image, block % across * BLOCK + i % BLOCK, row)[channel];
    }
    return sum;
}

// How much of the meshes' change the impostors' has. Each pair is of meshes, and then of impostors. It goes by
// blocks, since edges and soot fall on other pixels.
static double share_of_change(const Image before[2], const Image after[2]) {
    double product = 0;
    double square = 0;
    for (uint32_t i = 0; i < 3 * (before->width / BLOCK) * (before->height / BLOCK); i++) {
        const uint32_t block = i / 3;
        const double wanted = block_sum(after[0], block, i % 3) - block_sum(before[0], block, i % 3);
        product += wanted * (block_sum(after[1], block, i % 3) - block_sum(before[1], block, i % 3));
        square += wanted * wanted;
    }
    return product / square;
}

enum { OWNER, TINT, DAMAGE, SHADOW, BUILDING, CHANGES };

static void change(sand_Object *object, int how) {
    object->player = how == OWNER ? 2 : object->player;
    object->tint.y = how == TINT ? 0.1f : 1;
    object->damage = how == DAMAGE ? 1 : 0;
    object->casts_shadow = how != SHADOW;
    object->build_progress = how == BUILDING ? 0.1f : 1;
}

static void impostors_look_like_their_meshes(Rig *rig) {
    sand_Object crowd[CROWD];
    muster(rig, make_robot(rig), crowd);
    const Vec3 directions[] = {{0, 1, 0}, {5, 3, -7}, {0, 10, 7}};
    Image before[2];
    for (size_t i = 0; i < SDL_arraysize(directions); i++) {
        look_from(rig, directions[i], 3.2f);
        before[0] = render_with(rig, false);
        before[1] = render_with(rig, true);
        assert_true(image_psnr(before[1], before[0]) > 19);
    }
    for (int how = 0; how < CHANGES; how++) {
        sand_Object changed[CROWD];
        for (int i = 0; i < CROWD; i++) {
            changed[i] = crowd[i];
            change(&changed[i], how);
        }
        rig_submit(rig, changed, CROWD);
        const Image after[2] = {render_with(rig, false), render_with(rig, true)};
        assert_true(fabs(share_of_change(before, after) - 1) < 0.3);
    }
}

// The share of red in the picture's light, against blue.
static double pallor(Image image) {
    double sums[3] = {0};
    for (size_t i = 0; i < image.pitch * image.height; i += 4) {
        for (size_t channel = 0; channel < 3; channel++) {
            sums[channel] += decode_gamma(image.data[i + channel]);
        }
    }
    return sums[0] / sums[2];
}

// A deep blue ball and slab, which shade each other, beside a little white trim.
static void team_paint_is_as_deep_as_on_the_mesh(Rig *rig) {
    sand_Look look = sand_default_look();
    look.palette.players[0] = look.palette.players[1] = (Vec3){0.008f, 0.13f, 0.66f};
    assert_ok(sand_set_look(rig->renderer, &look));
    rig->frame.tone_mapper = SAND_TONE_NONE;
    sand_Environment environment = sand_default_environment();
    environment.background = (Vec3){0};
    assert_ok(sand_set_environment(rig->renderer, &environment));
    for (int glossy = 0; glossy < 2; glossy++) {
        sand_MaterialDesc paint = sand_default_material();
        paint.roughness = glossy ? 0.25f : 0.8f;
        const sand_MaterialDesc trim = paint;
        paint.team_share = 1;
        const sand_MeshPart parts[] = {
            lump(rig, shape_box(), (Vec3){0, 0.3f, 0}, (Vec3){1.2f, 0.3f, 1.4f}, paint),
            lump(rig, shape_sphere(12, 8), (Vec3){0, 1.5f, 0}, (Vec3){0.8f, 0.8f, 0.8f}, paint),
            lump(rig, shape_box(), (Vec3){0.9f, 0.7f, 1.1f}, (Vec3){0.2f, 0.2f, 0.2f}, trim)};
        sand_Object crowd[CROWD];
        line_up(rig, rig_mesh(rig, baked(parts, 3)), crowd);
        const double meshes = pallor(render_with(rig, false));
        for (int density = 3; density >= 2; density--) {
            look_from(rig, (Vec3){0, 10, 7}, (float)density);
            assert_double_equal(pallor(render_with(rig, true)) / meshes, 1, 0.08);
        }
    }
}

// The second mesh is added to sheets that have been drawn from.
static void back_ends_agree(Rig *rig) {
    Rig *rigs[2] = {rig, rig_open(SAND_BACKEND_CPU)};
    for (int i = 0; i < 2; i++) {
        sand_Object crowd[CROWD];
        muster(rigs[i], make_robot(rigs[i]), crowd);
        rig_render(rigs[i]);
        const sand_Mesh second = make_robot(rigs[i]);
        for (int k = 0; k < CROWD; k += 2) {
            crowd[k].mesh = second;
        }
        rig_submit(rigs[i], crowd, CROWD);
    }
    assert_images_agree(render_with(rigs[0], true), render_with(rigs[1], true), BATTLE_PSNR);
}

static void impostors_are_picked_and_allocate_nothing(Rig *rig) {
    sand_Object crowd[CROWD];
    muster(rig, make_robot(rig), crowd);
    render_with(rig, true);
    const uint64_t allocations = sand_stats(rig->renderer).allocations;
    render_with(rig, true);
    assert_int_equal(sand_stats(rig->renderer).allocations, allocations);
    for (int i = 0; i < CROWD; i++) {
        sand_ScreenPoint point;
        assert_ok(
            sand_project(rig->renderer, rig->frame.view, vec3_add(crowd[i].position, (Vec3){0, 1, 0}), &point));
        const sand_PickDesc desc = sand_default_pick(point.pixel.x, point.pixel.y);
        sand_Pick pick;
        assert_ok(sand_pick(rig->renderer, &desc, &pick));
        assert_int_equal(pick.id, crowd[i].id);
    }
}

static bool is_impostor_at(Rig *rig, float pixels_to_a_metre) {
    look_from(rig, (Vec3){0, 10, 7}, pixels_to_a_metre);
    rig_render(rig);
    return sand_stats(rig->renderer).impostors == 1;
}

static void a_wobbling_zoom_switches_once_each_way(Rig *rig) {
    rig->width = rig->height = 32;
    sand_Object robot = object_at(make_robot(rig), (Vec3){0}, (Vec3){1, 1, 1});
    rig_submit(rig, &robot, 1);
    assert_false(is_impostor_at(rig, 1)); // It needs an owner's colour.
    robot.id++;
    robot.player = 0;
    rig_submit(rig, &robot, 1);
    bool was = false;
    int switches = 0;
    for (int step = -160; step <= 160; step++) {
        const bool is = is_impostor_at(rig, 2 * exp2f(0.012f * fabsf((float)step)) * (step % 2 ? 1.02f : 0.98f));
        switches += is != was;
        was = is;
    }
    assert_int_equal(switches, 2);
}

static void units_wait_until_their_frozen_pose_is_near_enough(Rig *rig) {
    Spearman *man = describe_spearman((sand_Material){0});
    man->desc.impostor = SAND_IMPOSTOR_ALWAYS;
    sand_Object unit = playing(object_at(rig_mesh(rig, man->desc), (Vec3){0}, (Vec3){1, 1, 1}), THRUST, 0.9f);
    rig_submit(rig, &unit, 1);
    assert_false(is_impostor_at(rig, 3));
    assert_true(is_impostor_at(rig, 1));
    assert_int_equal(sand_stats(rig->renderer).poses, 0);

    unit.animation.playing.loops = false; // So it freezes with its spear 10 m out.
    rig_submit(rig, &unit, 1);
    assert_false(is_impostor_at(rig, 1));
    assert_true(is_impostor_at(rig, 0.04f));

    unit = playing(unit, SWING, 0);
    unit.animation.controls[AIM] = 180;
    rig_submit(rig, &unit, 1);
    assert_false(is_impostor_at(rig, 1));
}

// Cards have no morphs, so the mesh's palette would read past their vertices.
static void motion_vectors_never_pose_a_card(Rig *rig) {
    sand_Quality quality = rig_default_quality();
    quality.temporal = true;
    rig_set_quality(rig, quality);
    Spearman *man = describe_spearman((sand_Material){0});
    man->desc.impostor = SAND_IMPOSTOR_ALWAYS;
    const sand_Object unit = playing(object_at(rig_mesh(rig, man->desc), (Vec3){0}, (Vec3){1, 1, 1}), SWELL, 0.5f);
    rig_submit(rig, &unit, 1);
    bool was = false;
    for (int step = 0; !was; step++) {
        assert_true(step < 60);
        rig->frame.time += 0.01;
        was = is_impostor_at(rig, 4 * exp2f(-0.1f * (float)step));
        assert_int_equal(rig->renderer->front.first_view.history.earlier.items[0].palette.x != 0, !was);
    }
}

static bool gets_impostor(Rig *rig, sand_MeshDesc desc) {
    sand_MeshInfo info;
    assert_ok(sand_mesh_info(rig->renderer, rig_mesh(rig, desc), &info));
    return info.has_impostor;
}

static void only_meshes_that_gain_get_one(Rig *rig) {
    sand_MeshPart ball = shape_part(shape_sphere(32, 16), (sand_Material){0});
    const sand_MeshPart box = shape_part(shape_box(), (sand_Material){0});
    sand_MeshLevel level = {&ball, 1, 50};
    const sand_MeshDesc desc = {NULL, &ball, 1, SAND_LOD_BY_DISTANCE, &level, .level_count = 1};
    assert_true(gets_impostor(rig, desc));
    assert_false(gets_impostor(rig, (sand_MeshDesc){.parts = &ball, .part_count = 1, .lod_mode = SAND_LOD_NONE}));
    assert_false(gets_impostor(rig, (sand_MeshDesc){.parts = &box, .part_count = 1}));
    level.parts = &box;
    assert_false(gets_impostor(rig, desc));
    level.parts = &ball;
    ball.material = rig_material(rig, unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_BLEND));
    assert_false(gets_impostor(rig, desc));
}

// With every default: 100 leaf cards, each cut out to a checker.
static void a_leafy_tree_becomes_one_by_itself(Rig *rig) {
    sand_MaterialDesc leaves = sand_default_material();
    leaves.alpha_mode = SAND_ALPHA_MASK;
    leaves.two_sided = true;
    leaves.maps[SAND_MAP_BASE_COLOR].texture =
        rig_texture(rig, texture_checker(4, 4, (Texel){60, 160, 40, 255}, (Texel){60, 160, 40, 0}));
    const sand_Material material = rig_material(rig, leaves);
    Random random = {9};
    sand_MeshPart parts[100];
    for (size_t i = 0; i < SDL_arraysize(parts); i++) {
        sand_Object card = object_at((sand_Mesh){0}, random_vec3(&random, -1.5f, 1.5f), (Vec3){0.7f, 1, 0.7f});
        const Vec3 axis = vec3_scale(vec3_normalize(random_vec3(&random, -1, 1)), 0.6f);
        card.rotation = (sand_Quat){axis.x, axis.y, axis.z, 0.8f};
        parts[i] = shape_part(shape_placed(shape_grid(1, 1), &card), material);
    }
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = SDL_arraysize(parts);
    sand_Object tree = object_at(rig_mesh(rig, desc), (Vec3){0}, (Vec3){1, 1, 1});
    tree.sway = 0.4f;
    rig_add(rig, tree);
    assert_false(is_impostor_at(rig, 10));
    assert_true(is_impostor_at(rig, 1.5f));
}

static uint32_t live_textures(const Rig *rig) {
    uint32_t count = 0;
    for (size_t i = 0; i < rig->renderer->assets.textures.count; i++) {
        count += rig->renderer->assets.textures.items[i].serial != 0;
    }
    return count;
}

static void impostors_share_textures_and_give_them_back(Rig *rig) {
    sand_MeshPart parts[3];
    const sand_MeshDesc desc = describe_robot(rig, parts);
    sand_Mesh meshes[11];
    for (size_t i = 0; i < SDL_arraysize(meshes); i++) {
        assert_ok(sand_create_mesh(rig->renderer, &desc, &meshes[i]));
    }
    assert_int_equal(live_textures(rig), 6); // For 44 maps: of 4, 16 and 64 tiles, in each colour space.
    for (size_t i = 0; i < SDL_arraysize(meshes); i++) {
        assert_ok(sand_destroy_mesh(rig->renderer, meshes[i]));
    }
    assert_int_equal(live_textures(rig), 0);
}

static void a_refused_allocation_leaves_nothing_behind(Rig *rig) {
    (void)rig;
    Ledger ledger = {.refused_call = UINT64_MAX};
    sand_RendererDesc renderer = rig_renderer_desc(SAND_BACKEND_CPU);
    renderer.allocator = ledger_allocator(&ledger);
    Rig host = {0};
    assert_ok(sand_create_renderer(&renderer, &host.renderer));
    const sand_MeshPart part = shape_part(shape_grid(1, 1), (sand_Material){0});
    const sand_MeshDesc desc = {.parts = &part, .part_count = 1, .impostor = SAND_IMPOSTOR_ALWAYS};
    sand_Mesh mesh;
    for (uint64_t call = 0; call == ledger.refusals; call++) {
        ledger.refused_call = ledger.calls + call;
        const sand_Status status = sand_create_mesh(host.renderer, &desc, &mesh);
        assert_int_equal(status, ledger.refusals > call ? SAND_ERROR_OUT_OF_MEMORY : SAND_OK);
        assert_int_equal(live_textures(&host), status == SAND_OK ? 2 : 0);
    }
    sand_destroy_renderer(host.renderer);
    assert_int_equal(ledger.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(impostors_look_like_their_meshes),
        ON_CPU(team_paint_is_as_deep_as_on_the_mesh),
        ON_GPU(back_ends_agree),
        ON_CPU(impostors_are_picked_and_allocate_nothing),
        ON_CPU(a_wobbling_zoom_switches_once_each_way),
        ON_CPU(units_wait_until_their_frozen_pose_is_near_enough),
        ON_CPU(motion_vectors_never_pose_a_card),
        ON_CPU(only_meshes_that_gain_get_one),
        ON_CPU(a_leafy_tree_becomes_one_by_itself),
        ON_CPU(impostors_share_textures_and_give_them_back),
        ON_CPU(a_refused_allocation_leaves_nothing_behind),
    };
    return RUN_RIG_TESTS(tests);
}
