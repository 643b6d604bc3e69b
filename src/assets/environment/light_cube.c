// Gathers a panorama's light on a cube and its mips. Each pixel shares its light out among the nearest nodes, and
// each node among those of the next mip, so no sun is too small to be counted exactly once.
#include "assets/environment/light_cube.h"

// A smaller panorama is sampled more finely than this, so that no node of the cube is missed.
enum { LEAST_COLUMNS = 2048, LEAST_ROWS = 1024 };

typedef struct Gathering {
    const LightCube *cube;
    const EnvironmentMap *map;
    uint32_t columns, rows;
} Gathering;

static real3 read_panorama(const EnvironmentMap *map, real2 uv) {
    const real2 at = panorama_in_sheet(uv, (float)map->panorama_width, (float)map->panorama_height);
    const Places places = lanes_places((to_whole(at.y) * (int32_t)map->width + to_whole(at.x)) * 4);
    const whole2 upper = lanes_gather_pairs(map->texels, &places);
    const whole2 lower = lanes_gather_pairs(map->texels + map->width, &places);
    return filter_radiance((whole4){upper.x, upper.y, lower.x, lower.y}, at);
}

static void share_out(CubeMip mip, uint32_t face, float u, float v, quad light) {
    const float size = (float)mip.size;
    const uint32_t column = (uint32_t)float_min(u * size, size - 1.0f);
    const uint32_t row = (uint32_t)float_min(v * size, size - 1.0f);
    const float right = u * size - (float)column;
    const quad lower = light * (v * size - (float)row);
    const quad upper = light - lower;
    quad *nodes = cube_row(mip, face * (mip.size + 1) + row) + column;
    nodes[0] += upper - upper * right;
    nodes[1] += upper * right;
    nodes[mip.size + 1] += lower - lower * right;
    nodes[mip.size + 2] += lower * right;
}

static void gather_row(const Gathering *gathering, uint32_t face, float v) {
    const LightCube *cube = gathering->cube;
    const float radius = sinf(PI * v);
    const float height = cosf(PI * v);
    const float solid_angle = 2.0f * PI * PI * radius / (float)(gathering->columns * gathering->rows);
    real columns;
    for (int lane = 0; lane < LANES; lane++) {
        columns[lane] = (float)lane + 0.5f;
    }
    for (uint32_t first = 0; first < gathering->columns; first += LANES, columns += (float)LANES) {
        real cosine;
        real sine;
        memcpy(&cosine, &cube->cosines[first], sizeof cosine);
        memcpy(&sine, &cube->sines[first], sizeof sine);
        const CubePlace place = cube_place(make3(radius * cosine, height, radius * sine));
        uint32_t lanes = lanes_bits(both(place.face == (float)face, columns < (float)gathering->columns));
        if (lanes == 0) {
            continue;
        }
        const real3 radiance = read_panorama(gathering->map, make2(columns / (float)gathering->columns, v));
        for (; lanes != 0; lanes &= lanes - 1) {
            const int lane = lowest_bit(lanes);
            const quad light = {radiance.x[lane], radiance.y[lane], radiance.z[lane], 1.0f};
            share_out(cube->mips[0], face, place.u[lane], place.v[lane], light * solid_angle);
        }
    }
}

static void gather_face(void *context, uint32_t face, uint32_t worker) {
    (void)worker;
    // In half turns from straight up. The top face's corners reach to 0.304, and the side faces' edges to 0.25.
    static const Vec2 latitudes[6] = {{0.24f, 0.76f}, {0.24f, 0.76f}, {0.0f, 0.31f},
                                      {0.69f, 1.0f},  {0.24f, 0.76f}, {0.24f, 0.76f}};
    const Gathering *gathering = context;
    for (uint32_t row = 0; row < gathering->rows; row++) {
        const float v = ((float)row + 0.5f) / (float)gathering->rows;
        if (float_within(v, latitudes[face].x, latitudes[face].y)) {
            gather_row(gathering, face, v);
        }
    }
}

static void halve(CubeMip from, CubeMip to) {
    const float step = 1.0f / (float)from.size;
    for (uint32_t row = 0; row < 6 * (from.size + 1); row++) {
        const float v = (float)(row % (from.size + 1)) * step;
        for (uint32_t column = 0; column <= from.size; column++) {
            share_out(to, row / (from.size + 1), (float)column * step, v, cube_row(from, row)[column]);
        }
    }
}

// Each lamp has over 1 / MAX_LAMPS of all the light.
static void take_out_lamps(LightCube *cube, CubeMip mip) {
    const quad total = cube_total(mip);
    const float least = brightness(quad_color(total)) / (float)MAX_LAMPS;
    for (uint32_t row = 0; row < 6 * (mip.size + 1); row++) {
        for (uint32_t column = 0; column <= mip.size; column++) {
            quad *node = &cube_row(mip, row)[column];
            if (brightness(quad_color(*node)) > least && cube->lamp_count < MAX_LAMPS) {
                cube->lamps[cube->lamp_count++] = take_excess(node, total, cube_direction(mip.size, row, column));
            }
        }
    }
}

void sand_gather_light(LightCube *cube, const EnvironmentMap *map, const sand_Jobs *jobs) {
    Gathering gathering = {cube, map, map->panorama_width * divide_up(LEAST_COLUMNS, map->panorama_width),
                           map->panorama_height * divide_up(LEAST_ROWS, map->panorama_height)};
    for (uint32_t column = 0; column < gathering.columns; column++) {
        const float longitude = 2.0f * PI * (((float)column + 0.5f) / (float)gathering.columns - 0.5f);
        cube->cosines[column] = cosf(longitude);
        cube->sines[column] = sinf(longitude);
    }
    sand_run(jobs, gather_face, &gathering, 6);
    halve(cube->mips[0], cube->mips[1]);
    take_out_lamps(cube, cube->mips[1]);
    for (uint32_t mip = 2; mip < SOURCE_MIPS; mip++) {
        halve(cube->mips[mip - 1], cube->mips[mip]);
    }
}

// Of the two or three nodes that lie at one place on an edge, the one that a lookup would find.
static quad *leading_node(CubeMip mip, uint32_t row, uint32_t column) {
    const Vec3 direction = cube_direction(mip.size, row, column);
    const CubePlace place = cube_place(xyz(direction));
    const uint32_t leading_row =
        (uint32_t)place.face[0] * (mip.size + 1) + (uint32_t)(place.v[0] * (float)mip.size);
    return cube_row(mip, leading_row) + (uint32_t)(place.u[0] * (float)mip.size);
}

// First adds each edge node to its leader, and then, if `pooled`, gives it the leader's sum.
static void join_edges(CubeMip mip, bool pooled) {
    for (uint32_t row = 0; row < 6 * (mip.size + 1); row++) {
        const bool whole_row = row % (mip.size + 1) % mip.size == 0;
        for (uint32_t column = 0; column <= mip.size; column += whole_row ? 1 : mip.size) {
            quad *node = &cube_row(mip, row)[column];
            quad *leader = leading_node(mip, row, column);
            if (pooled) {
                *node = *leader;
            } else if (leader != node) {
                *leader += *node;
            }
        }
    }
}

void sand_resolve_light(LightCube *cube) {
    for (uint32_t index = 0; index < SOURCE_MIPS; index++) {
        const CubeMip mip = cube->mips[index];
        join_edges(mip, false);
        join_edges(mip, true);
        for (size_t i = 0; i < cube_node_count(mip.size); i++) {
            mip.nodes[i] /= mip.nodes[i][3];
        }
    }
}
