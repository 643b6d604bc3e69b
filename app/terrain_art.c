// The maps of the terrain's layers, made from noise that repeats. Colours are in sRGB.
#include "support/list.h"
#include "support/noise.h"
#include "terrain.h"

enum { TEXELS = 256 };

typedef struct Grain {
    Vec3 color;
    float relief; // 0 to 1.
} Grain;

// Octaves from `coarsest` bumps across the map to `finest`, stretched to about 0 to 1.
static float mottle(uint32_t seed, Vec2 uv, uint32_t coarsest, uint32_t finest) {
    float sum = 0;
    float squares = 0;
    float weight = 1;
    for (uint32_t bumps = coarsest; bumps <= finest; bumps *= 2) {
        const float shift = 0.37f * (float)bumps / (float)coarsest;
        sum += weight *
               (tiled_noise(seed + bumps, uv.x * (float)bumps + shift, uv.y * (float)bumps + shift, bumps) - 0.5f);
        squares += weight * weight;
        weight *= 0.75f;
    }
    return clamp(0.5f + sum / sqrtf(squares), 0, 1);
}

// Worley's cells, `columns` by `rows` of them across the map; both are powers of two.
typedef struct Cell {
    Vec2 offset;     // From its middle, in cells.
    float distance;  // The length of that.
    float clearance; // How much further the next cell's middle is.
    uint32_t seed;
} Cell;

static Cell find_cell(uint32_t seed, Vec2 uv, uint32_t columns, uint32_t rows) {
    const Vec2 at = {(uv.x + 1) * (float)columns, (uv.y + 1) * (float)rows};
    Cell nearest = {.distance = 9};
    float second = 9;
    for (uint32_t i = 0; i < 9; i++) {
        const uint32_t column = (uint32_t)at.x + i % 3 - 1;
        const uint32_t row = (uint32_t)at.y + i / 3 - 1;
        const uint32_t own = hash(seed, (row & (rows - 1)) * columns + (column & (columns - 1)));
        const Vec2 offset = {at.x - (float)column - (float)(own & 255) / 255,
                             at.y - (float)row - (float)(own >> 8 & 255) / 255};
        const float distance = sqrtf(offset.x * offset.x + offset.y * offset.y);
        second = clamp(distance, nearest.distance, second);
        nearest = distance < nearest.distance ? (Cell){offset, distance, 0, own} : nearest;
    }
    nearest.clearance = second - nearest.distance;
    return nearest;
}

static Grain grass(Vec2 uv) {
    const Cell tuft = find_cell(1, uv, 32, 32);
    const float blades = mottle(2, uv, 64, 128);
    const float relief = 0.35f * clamp(1 - tuft.distance, 0, 1) + 0.3f * blades + 0.35f * mottle(3, uv, 8, 16);
    const Vec3 color = blend((Vec3){0.245f, 0.335f, 0.17f}, (Vec3){0.42f, 0.485f, 0.245f}, relief);
    const float flower =
        random_between(tuft.seed, 0, 0, 1) < 0.012f ? 1 - smoothstep(0.08f, 0.22f, tuft.distance) : 0;
    return (Grain){blend(color, (Vec3){0.7f, 0.68f, 0.42f}, flower), clamp(1.9f * relief - 0.35f, 0, 1)};
}

static Grain earth(Vec2 uv) {
    const Cell cell = find_cell(4, uv, 16, 16);
    const float radius = random_between(cell.seed, 0, -0.45f, 0.27f);
    const float stone = radius > 0.08f ? 1 - smoothstep(0.4f * radius, radius, cell.distance) : 0;
    const float clods = mottle(5, uv, 8, 128);
    const Vec3 color = blend((Vec3){0.38f, 0.33f, 0.23f}, (Vec3){0.49f, 0.435f, 0.3f}, clods);
    return (Grain){blend(color, (Vec3){0.5f, 0.475f, 0.4f}, stone), mix(0.35f + 0.35f * clods, 1, stone)};
}

static Grain sand(Vec2 uv) {
    const float ripple = sinf(360 * DEGREE * (9 * uv.x + 14 * uv.y + 1.6f * mottle(6, uv, 4, 8)));
    const float relief = 0.5f + 0.05f * ripple + 0.14f * (mottle(7, uv, 16, 128) - 0.5f);
    return (Grain){blend((Vec3){0.5f, 0.44f, 0.31f}, (Vec3){0.72f, 0.64f, 0.46f}, relief), relief};
}

// Slabs that lie level on a cliff, each tilted its own way.
static Grain rock(Vec2 uv) {
    const float rough = mottle(8, uv, 8, 64);
    const Cell slab = find_cell(9, (Vec2){uv.x + 0.03f * rough, uv.y + 0.02f * mottle(10, uv, 4, 16)}, 4, 8);
    const float tilt = slab.offset.x * random_between(slab.seed, 0, -0.3f, 0.3f) +
                       slab.offset.y * random_between(slab.seed, 1, -0.1f, 0.3f);
    const float face = smoothstep(0, 0.14f, slab.clearance);
    const float tone = 0.45f * random_between(slab.seed, 2, 0, 1) + 0.3f * rough + 0.25f * face;
    return (Grain){blend((Vec3){0.3f, 0.295f, 0.27f}, (Vec3){0.6f, 0.565f, 0.47f}, tone),
                   clamp(0.45f + face * (0.2f + tilt) + 0.12f * rough, 0, 1)};
}

static void set_texel(uint8_t *texel, Vec3 color, float alpha) {
    const float channels[4] = {color.x, color.y, color.z, alpha};
    for (int i = 0; i < 4; i++) {
        texel[i] = (uint8_t)(255 * clamp(channels[i], 0, 1) + 0.5f);
    }
}

static float relief_at(const uint8_t *colors, uint32_t x, uint32_t y) {
    return (float)colors[4 * (y % TEXELS * TEXELS + x % TEXELS) + 3] / 255;
}

static bool create_map(sand_Renderer *renderer, const uint8_t *pixels, sand_ColorSpace space, sand_Texture *map) {
    sand_TextureDesc desc = sand_default_texture();
    desc.width = TEXELS;
    desc.height = TEXELS;
    desc.pixels = pixels;
    desc.color_space = space;
    return sand_create_texture(renderer, &desc, map) == SAND_OK;
}

// `depth` is that of the relief, in texels. With none, the layer has no normal map.
static bool create_layer(sand_Renderer *renderer, Grain (*grain_at)(Vec2 uv), float tile_size, float depth,
                         sand_TerrainLayer *layer) {
    uint8_t *colors = allocate(TEXELS * TEXELS, 4);
    uint8_t *normals = allocate(TEXELS * TEXELS, 4);
    for (uint32_t y = 0; y < TEXELS; y++) {
        for (uint32_t x = 0; x < TEXELS; x++) {
            const Grain grain = grain_at((Vec2){(float)x / TEXELS, (float)y / TEXELS});
            set_texel(&colors[4 * (y * TEXELS + x)], grain.color, grain.relief);
        }
    }
    for (uint32_t i = 0; i < TEXELS * TEXELS && depth > 0; i++) {
        const uint32_t x = i % TEXELS;
        const uint32_t y = i / TEXELS;
        const Vec3 normal = {relief_at(colors, x - 1, y) - relief_at(colors, x + 1, y),
                             relief_at(colors, x, y + 1) - relief_at(colors, x, y - 1), 2 / depth};
        set_texel(&normals[4 * i], add(scale(normal, 0.5f / length(normal)), splat(0.5f)), 1);
    }
    layer->base_color = splat(1);
    layer->tile_size = tile_size;
    const bool created = create_map(renderer, colors, SAND_COLOR_SRGB, &layer->base_color_map) &&
                         (depth == 0 || create_map(renderer, normals, SAND_COLOR_LINEAR, &layer->normal_map));
    SDL_free(colors);
    SDL_free(normals);
    return created;
}

bool create_terrain_layers(sand_Renderer *renderer, sand_TerrainLayer layers[SAND_TERRAIN_LAYERS]) {
    return create_layer(renderer, grass, 10, 0, &layers[LAYER_GRASS]) &&
           create_layer(renderer, earth, 10, 3, &layers[LAYER_EARTH]) &&
           create_layer(renderer, sand, 10, 0, &layers[LAYER_SAND]) &&
           create_layer(renderer, rock, 11, 14, &layers[LAYER_ROCK]);
}
