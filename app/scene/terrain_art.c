// The maps of the terrain's layers, made from noise that repeats. Colours are in sRGB.
#include "scene/terrain.h"
#include "support/list.h"
#include "support/noise.h"

enum { TEXELS = 256 };

typedef struct Grain {
    Vec3 color;
    float relief; // 0 to 1.
} Grain;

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

// Clumps of blades, each dark at its root and pale at its tip, as a painter would dab them.
static Grain grass(Vec2 uv) {
    const float blades = tiled_noise(2, 128 * uv.x, 32 * uv.y, 32) - 0.5f;
    const Cell tuft = find_cell(1, (Vec2){uv.x, uv.y + 0.03f * blades}, 16, 16);
    const float tip = clamp(0.5f - 0.7f * tuft.offset.y, 0, 1);
    const float drifts = mottle(3, uv, 4, 16);
    const float tone = 0.26f * tip + 0.14f * random_between(tuft.seed, 0, 0, 1) + 0.45f * drifts + 0.3f * blades;
    const float relief = 0.25f + 0.4f * (1 - tuft.distance) + 0.3f * drifts + 0.25f * blades;
    return (Grain){blend((Vec3){0.175f, 0.275f, 0.155f}, (Vec3){0.365f, 0.445f, 0.175f}, tone),
                   clamp(relief, 0, 1)};
}

// Dried mud, cracked in places, with a few stones.
static Grain earth(Vec2 uv) {
    const float clods = 0.55f * mottle(5, uv, 4, 32) + 0.45f * mottle(12, uv, 64, 128);
    const Cell cell = find_cell(4, (Vec2){uv.x + 0.02f * clods, uv.y}, 16, 16);
    const float radius = random_between(cell.seed, 0, -2.4f, 0.34f);
    const float stone = radius > 0.1f ? 1 - smoothstep(0.6f * radius, radius, cell.distance) : 0;
    const float crack = smoothstep(0.13f, 0, cell.clearance) * smoothstep(0.35f, 0.9f, mottle(11, uv, 16, 32));
    const Vec3 color = blend((Vec3){0.33f, 0.285f, 0.2f}, (Vec3){0.505f, 0.445f, 0.295f}, clods - 0.4f * crack);
    return (Grain){blend(color, (Vec3){0.42f, 0.395f, 0.315f}, stone),
                   mix(0.55f + 0.3f * clods - 0.2f * crack, 1, stone)};
}

static Grain sand(Vec2 uv) {
    const float ripple = sinf(360 * DEGREE * (9 * uv.x + 14 * uv.y + 1.6f * mottle(6, uv, 4, 8)));
    const float relief = 0.5f + 0.03f * ripple + 0.14f * (mottle(7, uv, 16, 128) - 0.5f);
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
    return (Grain){blend((Vec3){0.25f, 0.26f, 0.28f}, (Vec3){0.52f, 0.49f, 0.44f}, tone),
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
    return create_layer(renderer, grass, 9, 0, &layers[LAYER_GRASS]) &&
           create_layer(renderer, earth, 10, 4, &layers[LAYER_EARTH]) &&
           create_layer(renderer, sand, 10, 0, &layers[LAYER_SAND]) &&
           create_layer(renderer, rock, 11, 14, &layers[LAYER_ROCK]);
}
