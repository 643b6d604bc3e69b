#include "frame/picking/picking.h"

#include "base/error.h"
#include "frame/ground/shroud.h"
#include "frame/picking/sweep.h"

// The best of one class of object so far.
typedef struct Leader {
    bool found, wanted;
    Contact contact;
    Prospect prospect;
} Leader;

typedef struct Picker {
    const sand_PickDesc *desc;
    Sweep sweep;
    Leader icon;
    Leader silhouetted; // Wanted units that nothing can hide.
    Leader unit;        // Other wanted units.
    Leader cover;       // All else that is wanted or blocks.
    Leader ground;
} Picker;

sand_PickDesc sand_default_pick(float x, float y) {
    return (sand_PickDesc){
        .pixel = {x, y},
        .filter = sand_pick_filter(SAND_KIND_BIT(SAND_KIND_UNIT) | SAND_KIND_BIT(SAND_KIND_BUILDING) |
                                   SAND_KIND_BIT(SAND_KIND_SCENERY)),
        .blockers = SAND_KIND_BIT(SAND_KIND_GROUND),
        .silhouettes = true,
        .tolerance = 3.0f,
    };
}

static sand_Status check_pick(const sand_PickDesc *desc) {
    TRY(sand_check_pixel(desc->pixel, "pick: pixel"));
    TRY(sand_check_kinds(desc->filter.kinds, "pick: filter.kinds"));
    TRY(sand_check_kinds(desc->blockers, "pick: blockers"));
    REQUIRE(float_within(desc->tolerance, 0.0f, SAND_MAX_PICK_TOLERANCE),
            "pick: tolerance must be from 0 to SAND_MAX_PICK_TOLERANCE");
    REQUIRE(fabsf(desc->ground_height) <= SAND_MAX_COORDINATE,
            "pick: ground_height is not finite, or is beyond SAND_MAX_COORDINATE");
    return SAND_OK;
}

static bool is_in_picture(const Lens *lens, Vec2 pixel) {
    return float_within(pixel.x, 0.0f, (float)lens->width) && float_within(pixel.y, 0.0f, (float)lens->height);
}

// Relative to the eye.
static Vec3 pixel_point(const Lens *lens, Vec2 pixel, float depth) {
    const Vec2 place = {2.0f * pixel.x / (float)lens->width - 1.0f, 1.0f - 2.0f * pixel.y / (float)lens->height};
    return sand_lens_point(lens, place, depth);
}

static Vec3 contact_point(const Picker *picker, Contact contact) {
    const Vec2 pixel = {picker->desc->pixel.x + contact.offset.x, picker->desc->pixel.y - contact.offset.y};
    return pixel_point(&picker->sweep.view->lens, pixel, contact.depth);
}

static void challenge(const Picker *picker, Leader *leader, const Prospect *prospect, bool wanted) {
    const View *view = picker->sweep.view;
    Contact contact = leader->contact;
    if (sand_probe_approach(&picker->sweep.probe, &prospect->figure, &contact) &&
        !sand_is_shrouded(&view->culling, &view->fog, prospect->candidate, contact_point(picker, contact))) {
        *leader = (Leader){true, wanted, contact, *prospect};
    }
}

static void consider_figure(Picker *picker, const Prospect *prospect, bool wanted) {
    const Candidate *candidate = prospect->candidate;
    if (candidate->kind == SAND_KIND_GROUND) {
        challenge(picker, &picker->ground, prospect, wanted);
    }
    if (wanted && candidate->kind == SAND_KIND_UNIT) {
        const bool silhouetted = picker->desc->silhouettes && (candidate->lists & 1u << LIST_UNITS);
        challenge(picker, silhouetted ? &picker->silhouetted : &picker->unit, prospect, wanted);
    } else if (wanted || (picker->desc->blockers & SAND_KIND_BIT(candidate->kind))) {
        challenge(picker, &picker->cover, prospect, wanted);
    }
}

// Icons overlap in a crowd, so the one whose middle is closest wins, which keeps every one within reach.
static void consider_icon(Picker *picker, const Prospect *prospect) {
    const Contact contact = prospect->icon;
    const float reach =
        prospect->icon_reach + (prospect->candidate->kind == SAND_KIND_UNIT ? picker->desc->tolerance : 0.0f);
    if (fabsf(contact.offset.x) <= reach && fabsf(contact.offset.y) <= reach &&
        sand_contact_beats(contact, picker->icon.contact)) {
        picker->icon = (Leader){true, true, contact, *prospect};
    }
}

static void search(Picker *picker) {
    Prospect prospect;
    while (sand_sweep_next(&picker->sweep, &prospect)) {
        const bool wanted = sand_filter_wants(&picker->desc->filter, prospect.candidate);
        if (prospect.has_figure) {
            consider_figure(picker, &prospect, wanted);
        }
        if (prospect.has_icon && wanted) {
            consider_icon(picker, &prospect);
        }
    }
}

// Beside a unit, the cursor is over the ground in front of its feet, which must not count as covering it.
static bool is_unit_covered(const Picker *picker) {
    const Contact contact = picker->unit.contact;
    const float gap = contact.gap * sand_lens_pixel_size(&picker->sweep.view->lens, contact.depth);
    const float slack = contact.gap > 0.0f ? 2.0f * (picker->unit.prospect.candidate->radius + gap) : 0.0f;
    return picker->cover.contact.depth < contact.depth - slack;
}

static const Leader *winner(const Picker *picker) {
    if (picker->icon.found) {
        return &picker->icon;
    }
    const Leader *unit = picker->unit.found && !is_unit_covered(picker) ? &picker->unit : NULL;
    if (picker->silhouetted.found && (!unit || picker->silhouetted.contact.gap <= unit->contact.gap)) {
        return &picker->silhouetted;
    }
    if (unit) {
        return unit;
    }
    return picker->cover.wanted ? &picker->cover : NULL;
}

static sand_Pick describe(const Picker *picker, const Leader *leader) {
    const Lens *lens = &picker->sweep.view->lens;
    const Candidate *candidate = leader->prospect.candidate;
    const Vec3 point = contact_point(picker, leader->contact);
    return (sand_Pick){
        .found = true,
        .id = leader->prospect.id,
        .kind = candidate->kind,
        .player = candidate->player,
        .ghost = candidate->ghost,
        .retained = leader->prospect.retained,
        .by_icon = leader == &picker->icon,
        .position = vec3_add(lens->eye, point),
        .distance = vec3_length(vec3_sub(point, pixel_point(lens, picker->desc->pixel, 0.0f))),
    };
}

// The ray's change for each metre of depth.
static Vec3 ray_step(const Lens *lens, Vec2 pixel) {
    return lens->perspective ? pixel_point(lens, pixel, 1.0f) : lens->forward;
}

// An order that is given on a lake is meant for its surface.
static Vec3 rise_to_water(const View *view, Vec2 pixel, Vec3 point) {
    const Vec3 step = ray_step(&view->lens, pixel);
    const float depth = view->ground.water_level - point.y;
    return view->ground.has_water && depth > 0.0f && step.y < 0.0f ? vec3_add_scaled(point, step, depth / step.y)
                                                                   : point;
}

static bool find_ground(const Picker *picker, Vec3 *ground) {
    const Lens *lens = &picker->sweep.view->lens;
    const sand_PickDesc *desc = picker->desc;
    if (picker->ground.found) {
        *ground = vec3_add(lens->eye, contact_point(picker, picker->ground.contact));
        return true;
    }
    const float drop = desc->ground_height - lens->eye.y - pixel_point(lens, desc->pixel, 0.0f).y;
    const float slope = ray_step(lens, desc->pixel).y;
    if (slope == 0.0f || !float_within(drop / slope, float_min(lens->near_plane, 0.0f), SAND_MAX_COORDINATE)) {
        return false;
    }
    *ground = vec3_add(lens->eye, pixel_point(lens, desc->pixel, drop / slope));
    ground->y = desc->ground_height;
    return true;
}

sand_Status sand_view_pick(const View *view, const World *world, const sand_PickDesc *desc, sand_Pick *pick) {
    TRY(check_pick(desc));
    const Leader exact = {.contact = {.gap = 0.0f, .depth = INFINITY}};
    const Leader tolerant = {.contact = {.gap = desc->tolerance, .depth = INFINITY}};
    Picker picker = {
        .desc = desc,
        .sweep = sand_sweep(view, world, desc->pixel, (Vec2){desc->tolerance, desc->tolerance}),
        .icon.contact.gap = INFINITY,
        .silhouetted = tolerant,
        .unit = tolerant,
        .cover = exact,
        .ground = exact,
    };
    if (is_in_picture(&view->lens, desc->pixel)) {
        search(&picker);
    }
    const Leader *leader = winner(&picker);
    *pick = leader ? describe(&picker, leader) : (sand_Pick){0};
    pick->found_ground = find_ground(&picker, &pick->ground);
    if (pick->found_ground) {
        pick->ground = rise_to_water(view, desc->pixel, pick->ground);
    }
    return SAND_OK;
}

sand_Status sand_view_project(const View *view, Vec3 position, sand_ScreenPoint *point) {
    REQUIRE(vec3_within(position, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE),
            "projection: the position is not finite, or is beyond SAND_MAX_COORDINATE");
    const Lens *lens = &view->lens;
    const Vec2 middle = {0.5f * (float)lens->width, 0.5f * (float)lens->height};
    const Probe probe = sand_probe(lens, middle, middle);
    const Vec3 relative = vec3_sub(position, lens->eye);
    *point = (sand_ScreenPoint){.depth = vec3_dot(lens->forward, relative)};
    if (!lens->perspective || point->depth > 0.0f) {
        const Vec2 offset = sand_probe_point(&probe, relative).offset;
        point->pixel = (Vec2){middle.x + offset.x, middle.y - offset.y};
        point->in_view =
            is_in_picture(lens, point->pixel) && float_within(point->depth, lens->near_plane, lens->far_plane);
    }
    return SAND_OK;
}

sand_Status sand_view_ray(const View *view, Vec2 pixel, sand_Ray *ray) {
    TRY(sand_check_pixel(pixel, "ray: the pixel"));
    const Lens *lens = &view->lens;
    *ray = (sand_Ray){vec3_add(lens->eye, pixel_point(lens, pixel, 0.0f)), vec3_normalize(ray_step(lens, pixel))};
    return SAND_OK;
}
