// The defaults and the checks of guides and placements, and the objects that preview placements.
#include "base/error.h"
#include "frame/ground/guides.h"

static sand_Guide default_guide(sand_GuideKind kind, Vec2 position) {
    return (sand_Guide){
        .kind = kind, .position = position, .color = {1, 1, 1, 0.85f}, .width = 2.0f, .speed = 2.0f};
}

sand_Guide sand_circle_guide(sand_Vec2 center, float radius) {
    sand_Guide guide = default_guide(SAND_GUIDE_CIRCLE, center);
    guide.radius = radius;
    return guide;
}

sand_Guide sand_line_guide(sand_Vec2 from, sand_Vec2 to) {
    sand_Guide guide = default_guide(SAND_GUIDE_LINE, from);
    guide.end = to;
    return guide;
}

sand_Placement sand_default_placement(void) {
    return (sand_Placement){.cell_size = 1.0f,
                            .free_color = {0.1f, 0.9f, 0.25f},
                            .blocked_color = {1.0f, 0.04f, 0.02f},
                            .scale = {1, 1, 1},
                            .player = SAND_NO_PLAYER,
                            .stealth = 0.25f};
}

static bool is_in_reach(Vec2 place, float third) {
    return vec3_within((Vec3){place.x, place.y, third}, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE);
}

static sand_Status check_guide(const sand_Guide *guide, uint32_t index) {
    REQUIRE((unsigned)guide->kind <= SAND_GUIDE_LINE, "overlay: guide %u: its kind is unknown", index);
    REQUIRE(is_in_reach(guide->position, guide->speed) && is_in_reach(guide->end, 0.0f),
            "overlay: guide %u: its position, end or speed is not finite, or is beyond SAND_MAX_COORDINATE", index);
    REQUIRE(vec3_within((Vec3){guide->radius, guide->dash, 0.0f}, 0.0f, SAND_MAX_COORDINATE),
            "overlay: guide %u: its radius and dash must be from 0 to SAND_MAX_COORDINATE", index);
    REQUIRE(vec3_within(vec4_xyz(guide->color), 0.0f, 1.0f) &&
                vec3_within((Vec3){guide->color.w, guide->fill, 0.0f}, 0.0f, 1.0f),
            "overlay: guide %u: its color and fill must be from 0 to 1", index);
    REQUIRE(float_within(guide->width, 0.0f, 64.0f), "overlay: guide %u: its width must be from 0 to 64", index);
    return SAND_OK;
}

static bool is_blocked(const sand_Placement *placement) {
    for (uint32_t i = 0; placement->blocked && i < placement->columns * placement->rows; i++) {
        if (placement->blocked[i]) {
            return true;
        }
    }
    return false;
}

// As an effect, it is neither picked nor on the minimap.
static sand_Object preview_of(const sand_Placement *placement) {
    sand_Object object = sand_default_object();
    object.mesh = placement->mesh;
    object.position = placement->position;
    object.rotation = sand_yaw(placement->yaw);
    object.scale = placement->scale;
    object.casts_shadow = false;
    object.receives_shadow = false;
    object.kind = SAND_KIND_EFFECT;
    object.player = placement->player;
    object.tint =
        vec3_mix(is_blocked(placement) ? placement->blocked_color : placement->free_color, (Vec3){1, 1, 1}, 0.15f);
    object.stealth = placement->stealth;
    return object;
}

static sand_Status check_placement(const sand_Placement *placement, uint32_t index, const World *world) {
    REQUIRE(vec3_within(placement->position, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE) &&
                fabsf(placement->yaw) <= SAND_MAX_COORDINATE,
            "overlay: placement %u: its position or yaw is not finite, or is beyond SAND_MAX_COORDINATE", index);
    REQUIRE(float_within(placement->cell_size, 0.001f, SAND_MAX_COORDINATE),
            "overlay: placement %u: its cell_size must be from 0.001 to SAND_MAX_COORDINATE", index);
    REQUIRE(vec3_within(placement->free_color, 0.0f, 1.0f) && vec3_within(placement->blocked_color, 0.0f, 1.0f),
            "overlay: placement %u: its colors must be from 0 to 1", index);
    if (HANDLE_NULL(placement->mesh)) {
        return SAND_OK;
    }
    const sand_Object object = preview_of(placement);
    const Fault fault = sand_object_check(world->assets, &object, world->grid.field.player_count);
    return fault.status == SAND_OK ? SAND_OK : FAIL(fault.status, "overlay: placement %u: %s", index, fault.cause);
}

sand_Status sand_check_guides(const sand_Overlay *overlay, const World *world) {
    REQUIRE((overlay->guides || overlay->guide_count == 0) &&
                (overlay->placements || overlay->placement_count == 0),
            "overlay: guides or placements is null, but its count is not 0");
    if (overlay->guide_count > SAND_MAX_GUIDES || overlay->placement_count > SAND_MAX_GUIDES) {
        return FAIL(SAND_ERROR_LIMIT, "overlay: it has more than %d guides or placements", SAND_MAX_GUIDES);
    }
    for (uint32_t i = 0; i < overlay->guide_count; i++) {
        TRY(check_guide(&overlay->guides[i], i));
    }
    uint64_t cells = 0;
    for (uint32_t i = 0; i < overlay->placement_count; i++) {
        cells += (uint64_t)overlay->placements[i].columns * overlay->placements[i].rows;
        if (cells > SAND_MAX_GUIDES) {
            return FAIL(SAND_ERROR_LIMIT, "overlay: its placements have more than %d cells", SAND_MAX_GUIDES);
        }
        TRY(check_placement(&overlay->placements[i], i, world));
    }
    return SAND_OK;
}

// They have the highest id, so that the list's keys still rise.
sand_Status sand_add_previews(Sighted *sighted, const World *world, const sand_Overlay *overlay) {
    const size_t before = sighted->previews.count;
    TRY(ARRAY_RESERVE(world->memory, &sighted->fixtures, sighted->fixtures.count + overlay->placement_count));
    TRY(ARRAY_RESERVE(world->memory, &sighted->order, sighted->order.count + overlay->placement_count));
    TRY(ARRAY_RESERVE(world->memory, &sighted->previews, overlay->placement_count));
    sighted->fixtures.count -= before;
    sighted->order.count -= before;
    sighted->previews.count = 0;
    for (uint32_t i = 0; i < overlay->placement_count; i++) {
        if (!HANDLE_NULL(overlay->placements[i].mesh)) {
            const sand_Object source = preview_of(&overlay->placements[i]);
            Object *object = &sighted->previews.items[sighted->previews.count++];
            *object = sand_object_pack(world->assets, &source);
            sand_sighted_append(sighted, (Sighting){UINT64_MAX, object, NULL});
        }
    }
    sighted->serial += sighted->previews.count != before;
    return SAND_OK;
}
