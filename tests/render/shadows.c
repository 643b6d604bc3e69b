// The sun's shadows, against traced rays.
#include "render/optics.h"

// A box on or over a floor, under the sun alone.
typedef struct Yard {
    Vec3 center, half_size;
    sand_Light sun;
    double blur; // Metres from a shadow's edge within which the filter may give anything.
    bool shadowed;
} Yard;

// The travel to the box with its sides moved out by `growth`, or infinity. Sets the normal there.
static double travel_to_box(const Yard *yard, Ray ray, double growth, Triple *normal) {
    static const Triple axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double enter = 0;
    double leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double rate = dot(ray.direction, axes[i]);
        const double middle = dot(minus(precise(yard->center), ray.origin), axes[i]);
        const double half = copysign(dot(precise(yard->half_size), axes[i]) + growth, rate);
        if ((middle - half) / rate > enter) {
            enter = (middle - half) / rate;
            *normal = scaled(axes[i], -copysign(1, rate));
        }
        leave = fmin(leave, (middle + half) / rate);
    }
    return enter <= leave ? enter : INFINITY;
}

// What the eye meets. Not a number past the shadows' reach.
static Patch trace(const Rig *rig, const Yard *yard, double x, double y, bool *on_box) {
    const sand_MaterialDesc material = sand_default_material();
    const Ray ray = camera_ray(rig, x, y);
    Patch patch = floor_patch(ray, &material);
    Triple normal = {0};
    const double to_box = travel_to_box(yard, ray, 0, &normal);
    const double to_floor = travel_to_floor(ray) > 0 ? travel_to_floor(ray) : INFINITY;
    *on_box = to_box < to_floor;
    const double travel = fmin(to_box, to_floor);
    patch.normal = *on_box ? normal : patch.normal;
    patch.position = travel < 100 ? ray_point(ray, travel) : UNJUDGED;
    return patch;
}

static bool on_outline(const Rig *rig, const Yard *yard, double x, double y) {
    bool on_box[4];
    Triple normals[4];
    bool differs = false;
    for (int i = 0; i < 4; i++) {
        normals[i] = trace(rig, yard, x + (i & 1 ? 0.02 : -0.02), y + (i & 2 ? 0.02 : -0.02), &on_box[i]).normal;
        differs |= on_box[i] != on_box[0] || dot(normals[i], normals[0]) < 0.5;
    }
    return differs;
}

static Triple paint_yard(const Rig *rig, const void *context, double x, double y) {
    const Yard *yard = context;
    bool on_box = false;
    const Patch patch = trace(rig, yard, x, y, &on_box);
    if (isnan(patch.position.x) || on_outline(rig, yard, x, y)) {
        return UNJUDGED;
    }
    // The floor hides what is under it from the sun, so the foot of a lit wall is a shadow's edge too.
    if (on_box && patch.position.y < yard->blur) {
        return UNJUDGED;
    }
    const Ray to_sun = {patch.position, scaled(precise(yard->sun.direction), -1)};
    Triple normal;
    if (on_box || !yard->shadowed || isinf(travel_to_box(yard, to_sun, yard->blur, &normal))) {
        return reflected_light(&patch, &yard->sun);
    }
    return isinf(travel_to_box(yard, to_sun, -yard->blur, &normal)) ? UNJUDGED : grey(0);
}

static void light_yard(Rig *rig, Yard *yard, Vec3 direction) {
    yard->sun = sand_default_sun();
    yard->sun.direction = direction;
    rig_darken(rig);
    rig_set_lights(rig, &yard->sun, 1);
}

static sand_Object floor_object(Rig *rig) {
    return object_at(rig_shape(rig, shape_grid(4, 4), sand_default_material()), (Vec3){0}, (Vec3){256, 1, 256});
}

static sand_Object box_object(Rig *rig, const Yard *yard, sand_MaterialDesc material) {
    sand_Object box = object_at(rig_shape(rig, shape_box(), material), yard->center, yard->half_size);
    box.id = 1;
    return box;
}

// The wall runs from behind the eye to the end of the shadows' reach, and so through every split.
static void a_long_wall_has_no_seam_no_acne_and_no_gap(Rig *rig) {
    Yard yard = {.center = {0, 2.5f, -50}, .half_size = {0.6f, 2.5f, 70}, .blur = 0.35, .shadowed = true};
    rig_add(rig, floor_object(rig));
    rig_add(rig, box_object(rig, &yard, sand_default_material()));
    rig_look(rig, (Vec3){4, 7, 10}, (Vec3){1, 0, -6});
    sand_Quality quality = unsmoothed_quality();
    for (uint32_t i = 0; i < 16; i++) {
        const float elevation = radians(i % 2 ? 75.0f : 10.0f);
        const float side = i / 2 % 2 ? -0.96f : 0.96f;
        quality.shadow_cascades = 1 + i / 4;
        quality.shadow_size = quality.shadow_cascades < 3 ? 2048 : 1536;
        name_case("%u cascades, case %u", quality.shadow_cascades, i % 4);
        rig_set_quality(rig, quality);
        light_yard(rig, &yard, (Vec3){side * cosf(elevation), -sinf(elevation), 0.28f * cosf(elevation)});
        assert_paints(rig, paint_yard, &yard, 2);
    }
}

static Yard hovering_box(Rig *rig) {
    Yard yard = {.center = {-1, 3, 0}, .half_size = {1.5f, 0.5f, 1}, .blur = 0.2, .shadowed = true};
    light_yard(rig, &yard, (Vec3){0.8f, -1, 0.3f});
    rig_look(rig, (Vec3){2, 12, 9}, (Vec3){0});
    return yard;
}

static void every_filter_and_projection_gives_the_shadow(Rig *rig) {
    Yard yard = hovering_box(rig);
    rig_add(rig, floor_object(rig));
    rig_add(rig, box_object(rig, &yard, sand_default_material()));
    rig->frame.camera.height = 12;
    sand_Quality quality = rig_default_quality();
    for (uint32_t i = 0; i < 10; i++) {
        name_case("case %u", i);
        quality.shadow_filter = 2 + i / 2;
        rig->frame.camera.projection = (sand_Projection)(i % 2);
        rig_set_quality(rig, quality);
        assert_paints(rig, paint_yard, &yard, 2);
    }
    light_yard(rig, &yard, (Vec3){0, -1, 0});
    assert_paints(rig, paint_yard, &yard, 2);
}

static void each_switch_turns_the_shadow_off(Rig *rig) {
    for (int off = 0; off < 4; off++) {
        name_case("switch %d", off);
        Yard yard = hovering_box(rig);
        sand_Object objects[2] = {floor_object(rig), box_object(rig, &yard, sand_default_material())};
        rig_set_quality(rig, rig_default_quality());
        rig_submit(rig, objects, 2);
        assert_paints(rig, paint_yard, &yard, 2);

        sand_Quality quality = rig_default_quality();
        objects[0].receives_shadow = off != 0;
        objects[1].casts_shadow = off != 1;
        yard.sun.casts_shadow = off != 2;
        quality.shadow_cascades = off == 3 ? 0 : 4;
        yard.shadowed = false;
        rig_submit(rig, objects, 2);
        rig_set_lights(rig, &yard.sun, 1);
        rig_set_quality(rig, quality);
        assert_paints(rig, paint_yard, &yard, 2);
    }
}

// The box is far above and behind the eye, and only its shadow is in view.
static Yard distant_box(Rig *rig) {
    Yard yard = hovering_box(rig);
    yard.center = vec3_scale(yard.sun.direction, -200);
    yard.half_size.y = 1;
    rig_add(rig, floor_object(rig));
    return yard;
}

static void a_caster_out_of_view_casts_unless_it_is_blended(Rig *rig) {
    Yard yard = distant_box(rig);
    sand_MaterialDesc material = sand_default_material();
    for (int i = 0; i < 8; i++) {
        name_case("case %d", i);
        material.alpha_mode = (sand_AlphaMode)(i / 2);
        sand_Object box = box_object(rig, &yard, material);
        box.receives_shadow = i % 2;
        yard.shadowed = material.alpha_mode <= SAND_ALPHA_MASK;
        rig_submit(rig, &box, 1);
        assert_paints(rig, paint_yard, &yard, 2);
        assert_int_equal(sand_stats(rig->renderer).objects, 1);
    }
}

// A sheet whose right half is masked away casts the shadow of its left half alone, and only by its front.
static void masks_and_back_faces_let_the_sun_through(Rig *rig) {
    const Yard yard = distant_box(rig);
    const Image bare = rig_render(rig);
    sand_Object half =
        object_at(rig_shape(rig, shape_grid(1, 1), sand_default_material()), yard.center, (Vec3){1, 1, 2});
    half.position.x -= 1;
    half.receives_shadow = false;
    rig_submit(rig, &half, 1);
    const Image expected = rig_render(rig);
    assert_images_differ(expected, bare);

    sand_TextureDesc texture = texture_checker(2, 1, (Texel){255, 255, 255, 255}, (Texel){255, 255, 255, 0});
    texture.wrap_u = SAND_WRAP_CLAMP;
    sand_MaterialDesc material = sand_default_material();
    material.alpha_mode = SAND_ALPHA_MASK;
    material.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, texture);
    for (int i = 0; i < 4; i++) {
        name_case("case %d", i);
        const bool upside_down = i % 2;
        material.two_sided = i / 2;
        sand_Object sheet = object_at(rig_shape(rig, shape_grid(1, 1), material), yard.center, (Vec3){2, 1, 2});
        sheet.scale.y = upside_down ? -1.0f : 1.0f;
        sheet.receives_shadow = false;
        rig_submit(rig, &sheet, 1);
        assert_images_agree(rig_render(rig), upside_down && !material.two_sided ? bare : expected, 45);
    }
}

enum { PANS = 60, PIXELS_PER_METER = 64 };

// The picture is 1280 pixels wide and its shadow maps 128 texels, so a pan of one pixel is about a tenth of a
// texel, and carries each point of the middle row's ground exactly to the next pixel.
static void check_pans(Rig *rig, Vec3 origin) {
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    sand_Object objects[2] = {floor_object(rig),
                              object_at(box, vec3_add(origin, (Vec3){0, 3, -2}), (Vec3){0.3f, 3, 0.3f})};
    objects[0].position = origin;
    objects[1].id = 1;
    rig_submit(rig, objects, 2);

    Image first = {0};
    for (uint32_t pan = 0; pan <= PANS; pan++) {
        name_case("pan %u at x = %g", pan, origin.x);
        const Vec3 target = vec3_add(origin, (Vec3){(float)pan / PIXELS_PER_METER, 0, 0});
        rig_look(rig, vec3_add(target, (Vec3){0, 16, 12}), target);
        const Image frame = rig_render(rig);
        const Image ground = sand_default_pixels(image_pixel(frame, 600 - pan, rig->height / 2), 200, 1);
        first = pan == 0 ? ground : first;
        assert_images_close(ground, first, 2, 0);
    }
    // The stretch of ground must hold light, shadow, and the soft edge between them.
    uint32_t shades[3] = {0};
    for (uint32_t x = 0; x < first.width; x++) {
        shades[SDL_min(3 * image_pixel(first, x, 0)[0] / image_pixel(first, 0, 0)[0], 2)]++;
    }
    assert_true(shades[0] > 2 && shades[1] > 2 && shades[2] > 2);
}

static void shadows_stay_still_as_the_camera_pans(Rig *rig) {
    Yard yard;
    light_yard(rig, &yard, (Vec3){0.4f, -1, 0.7f});
    sand_Quality quality = unsmoothed_quality();
    quality.shadow_size = 128;
    rig_set_quality(rig, quality);
    rig->width = 1280;
    rig->height = 9;
    rig->frame.camera.fov = 2 * atanf(4.5f / PIXELS_PER_METER / 20) / radians(1);
    check_pans(rig, (Vec3){0});
    check_pans(rig, (Vec3){4000, 0, -4000});
}

static void an_aircraft_at_the_cameras_height_leaves_the_ground_its_shadows(Rig *rig) {
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    sand_Object objects[] = {object_at(box, (Vec3){0, -1, 0}, (Vec3){400, 1, 400}),
                             object_at(box, (Vec3){0, 15, 0}, (Vec3){15, 15, 15}),
                             object_at(box, (Vec3){900, 200, 0}, (Vec3){2, 1, 2})};
    for (uint32_t i = 0; i < 3; i++) {
        objects[i].id = i;
    }
    rig_look(rig, (Vec3){0, 200, 140}, (Vec3){0});
    rig_submit(rig, objects, 3);
    const Image shadowed = rig_render(rig);
    objects[1].casts_shadow = false;
    rig_submit(rig, objects, 3);
    assert_true(image_differing_pixels(shadowed, rig_render(rig), 20) > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_long_wall_has_no_seam_no_acne_and_no_gap),
        ON_BOTH(every_filter_and_projection_gives_the_shadow),
        ON_BOTH(each_switch_turns_the_shadow_off),
        ON_BOTH(a_caster_out_of_view_casts_unless_it_is_blended),
        ON_BOTH(masks_and_back_faces_let_the_sun_through),
        ON_BOTH(shadows_stay_still_as_the_camera_pans),
        ON_BOTH(an_aircraft_at_the_cameras_height_leaves_the_ground_its_shadows),
    };
    return RUN_RIG_TESTS(tests);
}
