// Where squads march: along the roads and beside them, drawing in to a road where the way narrows.
#include "demo/battle/rules.h"

enum { FEWEST_MIDDLE_LANES = 5 }; // The middle road crosses open country.

// Metres.
#define POINT_SPACING 2.0f
#define WIDEST_DETOUR 4.0f // Units find their own way round anything smaller.
#define SLANT 0.5f         // The most that a lane moves sideways, for each metre along.

static uint32_t point_count(const Land *land) {
    return (uint32_t)(2 * land->half_field.x / POINT_SPACING) + 2;
}

static float point_x(const Land *land, uint32_t point) {
    return (float)point * POINT_SPACING - land->half_field.x;
}

// How far from a road the open ground reaches, on the side of `offset` and no further than it.
static float room_beside(const Battle *battle, Vec2 road, float offset) {
    const float wanted = fabsf(offset) + LANE_WIDTH / 2;
    float open_to = 0;
    for (int metres = 1; open_to < wanted && (float)metres - open_to < WIDEST_DETOUR; metres++) {
        open_to =
            is_open(battle, (Vec2){road.x, road.y + copysignf((float)metres, offset)}) ? (float)metres : open_to;
    }
    return clamp(open_to - LANE_WIDTH / 2, 0, fabsf(offset));
}

static void lay_lane(Battle *battle, uint32_t road, float offset) {
    const Land *land = battle->land;
    const uint32_t count = point_count(land);
    LIST_PUSH(&battle->lanes, (Lane){.first_point = battle->lane_points.count});
    for (uint32_t i = 0; i < count; i++) {
        const float x = point_x(land, i);
        LIST_PUSH(&battle->lane_points, room_beside(battle, (Vec2){x, land_road(land, road, x)}, offset));
    }
    float *points = &battle->lane_points.items[battle->lane_points.count - count];
    for (uint32_t i = 1; i < count; i++) {
        points[i] = fminf(points[i], points[i - 1] + SLANT * POINT_SPACING);
    }
    for (uint32_t i = count - 1; i > 0; i--) {
        points[i - 1] = fminf(points[i - 1], points[i] + SLANT * POINT_SPACING);
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = land_road(land, road, point_x(land, i)) + copysignf(points[i], offset);
    }
}

void lay_lanes(Battle *battle) {
    const Land *land = battle->land;
    for (uint32_t road = 0; road < land->road_count; road++) {
        const int fewest = road == land->road_count / 2 ? FEWEST_MIDDLE_LANES : 1;
        const int count = SDL_max((int)(2 * land->road_clearance / LANE_WIDTH + 0.5f), fewest);
        for (int lane = 0; lane < count; lane++) {
            lay_lane(battle, road, ((float)lane - (float)(count - 1) / 2) * LANE_WIDTH);
        }
    }
}

Vec2 lane_point(const Battle *battle, const Lane *lane, float x) {
    const float along = clamp(x + battle->land->half_field.x, 0, 2 * battle->land->half_field.x) / POINT_SPACING;
    const float *points = &battle->lane_points.items[lane->first_point + (uint32_t)along];
    return (Vec2){x, mix(points[0], points[1], along - floorf(along))};
}
