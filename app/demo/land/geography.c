#include "demo/land/geography.h"

#include "support/noise.h"

enum { MAX_COLUMNS = 769 };

// Metres, on the smallest map. Larger ones spread the heartland and the roads further apart.
#define SMALLEST_WIDTH 250.0f
#define BASE_OFFSET 58.0f
#define ROAD_SPACING 70.0f

// Metres, on any map.
#define BASE_RADIUS 24.0f
#define RIM 20.0f
#define FINEST_CELL 0.75f
#define CLIFF_HEIGHT 4.2f

#define AREA_PER_UNIT 26.0f // What each adds to the square of the map's width.

typedef struct Oval {
    float x, z, half_x, half_z;
} Oval;

static const Oval heartland = {0, 0, 92, 56};
static const Oval arena = {0, 3, 30, 17};
static const Oval lakes[] = {{5, -37, 27, 15}, {-12, -46, 14, 11}};
static const Oval mesas[] = {{-40, -47, 21, 15}, {14, 50, 21, 12}, {78, -42, 15, 12}, {-80, 44, 15, 12}};
static const Oval forests[] = {{-22, 41, 24, 15}, {40, -36, 17, 19}, {-40, -47, 26, 17}, {42, 48, 14, 10}};

static float spread(const Land *land) {
    return land->bases[1].center.x / BASE_OFFSET;
}

void lay_out_land(Land *land, uint32_t unit_count) {
    const float width = sqrtf(SMALLEST_WIDTH * SMALLEST_WIDTH + AREA_PER_UNIT * (float)unit_count);
    land->cell = fmaxf(FINEST_CELL, width / (MAX_COLUMNS - 1));
    land->columns = 1 + (uint32_t)(width / land->cell);
    land->rows = 1 + (uint32_t)(0.84f * width / land->cell);
    land->half_size = (Vec2){(float)(land->columns - 1) * land->cell / 2, (float)(land->rows - 1) * land->cell / 2};
    land->half_field = (Vec2){land->half_size.x - RIM, land->half_size.y - RIM};
    const float offset = BASE_OFFSET + 0.06f * (width - SMALLEST_WIDTH);
    for (uint32_t team = 0; team < BASE_COUNT; team++) {
        const float side = team == 0 ? -1.0f : 1.0f;
        land->bases[team] = (Site){{side * offset, 0, 0}, BASE_RADIUS};
        LIST_PUSH(&land->crystal_fields, (Site){{side * (offset - 27), 0, side * 24}, FIELD_RADIUS});
    }
    land->road_clearance = fmaxf(7, 4 + 0.16f * sqrtf((float)unit_count)); // Wide enough for the armies.
    land->road_count = 1 + 2 * (uint32_t)((land->half_field.y - 14) / (ROAD_SPACING * spread(land)));
}

// Each winds in its own way. The middle one passes through both bases.
float land_road(const Land *land, uint32_t road, float x) {
    const float place = (float)road - (float)(land->road_count - 1) / 2;
    const float phase = place == 0 ? 0 : random_between(land->seed, road, 0, 6);
    const float winding = sinf(180 * DEGREE * x / land->bases[1].center.x + phase);
    return spread(land) * (ROAD_SPACING * place - 5 * winding);
}

// To the middle of the nearest road, counting the one that crosses the map through each base.
static float distance_from_roads(const Land *land, float x, float z) {
    const float last = (float)(land->road_count - 1);
    const uint32_t road = (uint32_t)clamp(z / (ROAD_SPACING * spread(land)) + last / 2 + 0.5f, 0, last);
    const float along = fabsf(z - land_road(land, road, x));
    const float across = fabsf(fabsf(x) - land->bases[1].center.x - 7 * (1 - cosf(z / 13)));
    const float past_last = fabsf(z) - last / 2 * ROAD_SPACING * spread(land);
    return fminf(fmaxf(along, fabsf(x) - land->half_field.x), fmaxf(across, past_last));
}

static float inside_ovals(const Land *land, const Oval *ovals, size_t count, float x, float z) {
    const float size = spread(land);
    float inside = -INFINITY;
    for (const Oval *oval = ovals; oval < ovals + count; oval++) {
        const Vec3 offset = {(x / size - oval->x) / oval->half_x, 0, (z / size - oval->z) / oval->half_z};
        const float depth = size * oval->half_z * (1 - length(offset));
        inside = SDL_max(inside, depth);
    }
    return inside;
}

static float mesa_height(float inside) {
    return CLIFF_HEIGHT * (smoothstep(0, CLIFF_DEPTH, inside) + smoothstep(0, CLIFF_DEPTH, inside - TERRACE_DEPTH));
}

// Bare in the ruts of the roads, and in patches round the bases and where the armies meet.
static float find_wear(float from_road, float from_base, float from_arena, float coarse, float fine) {
    const float road =
        smoothstep(3.9f, 2.1f, from_road + 3 * fine) * smoothstep(-0.8f, 1.1f, from_road + 3 * coarse);
    const float yard = smoothstep(-1, -6, from_base + 18 * coarse + 9 * fine);
    const float trampled = smoothstep(0, 0.2f, coarse + 0.7f * fine - 0.012f * fmaxf(from_arena + 4, -8));
    return fmaxf(road, fmaxf(yard, 0.9f * trampled));
}

Region find_region(const Land *land, float x, float z) {
    const float size = spread(land);
    const float fine = patches(land->seed, x, z, 5) - 0.5f;
    const float coarse = patches(land->seed + 1, x, z, 17) - 0.5f;
    const float broad = patches(land->seed + 2, x, z, 62 * size) - 0.5f;
    const float wooded = patches(land->seed + 3, x, z, 38 * size) - 0.5f;

    const uint32_t team = x > 0;
    const float from_road = distance_from_roads(land, x, z);
    const float from_base = distance_from_site(land->bases[team], x, z);
    const float from_field = distance_from_site(land->crystal_fields.items[team], x, z);
    const float from_arena = -inside_ovals(land, &arena, 1, x, z);
    Region region = {.room =
                         fminf(fminf(from_road - land->road_clearance, from_base), fminf(from_field, from_arena)),
                     .wear = find_wear(from_road, from_base, from_arena, coarse, fine)};

    const float tame = fmaxf(inside_ovals(land, &heartland, 1, x, z) + 12, 0);
    const float rim = fmaxf(fabsf(x) - land->half_field.x, fabsf(z) - land->half_field.y);
    const float ragged = 13 * coarse + 3.5f * fine;
    const float limit = region.room - 2 * land->cell - 3;
    const float lake =
        fmaxf(inside_ovals(land, lakes, SDL_arraysize(lakes), x, z), size * (-110 * broad - 19) - 2 * tame);
    const float mesa =
        fmaxf(inside_ovals(land, mesas, SDL_arraysize(mesas), x, z), size * (90 * broad - 12) - 2 * tame);
    const float woods = fmaxf(inside_ovals(land, forests, SDL_arraysize(forests), x, z),
                              size * (70 * wooded + 1 - 2 * size) - tame);
    region.lake = fminf(fminf(lake, -rim - 4) + 13 * coarse + fine, limit - 1 + 5 * coarse);
    region.mesa = fminf(fmaxf(mesa, rim) - ragged, limit + 4 * fine);
    region.woods = fminf(fmaxf(woods, fminf(rim, 3) + 30 * wooded) + ragged, region.room);

    // The ground rises away from the roads, and falls to nothing round the bases.
    const float freedom = smoothstep(-14, 16, region.room) * smoothstep(2, 18, from_base);
    const float swell = 2.6f * freedom * smoothstep(-0.3f, 0.4f, wooded + 0.5f * coarse);
    const float bed = fmaxf(WATER_LEVEL - (region.lake > 0 ? 0.36f : 0.24f) * region.lake, WATER_LEVEL - 4);
    const float lowland =
        mix(swell, fminf(bed, swell), smoothstep(-15, 0, region.lake) * smoothstep(2, 5, from_base));
    region.height = lowland + mesa_height(region.mesa);
    return region;
}
