#include "world/effect_art.h"

#include "base/color.h"
#include "base/digest.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/effects.h>

enum { FRAME_SIZE = 64, GRID = 8, SHEET_SIZE = GRID * FRAME_SIZE };

// A texel of a flipbook in relief.
typedef struct Dab {
    Vec2 normal;
    float glow, alpha;
} Dab;

// `at` runs from -1 to 1 each way, and `phase` from 0 towards 1 through the frames.
typedef Dab Painter(Vec2 at, float phase);

static float ramp(float from, float to, float x) {
    const float t = float_clamp((x - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

static float lattice(float x, float y) {
    return (float)(sand_digest(sand_digest_floats(1, x + 0.5f, y + 0.5f), 0) >> 40) * 0x1p-24f;
}

static float noise(float x, float y) {
    const Vec2 cell = {floorf(x), floorf(y)};
    const float across = ramp(0, 1, x - cell.x);
    return float_mix(float_mix(lattice(cell.x, cell.y), lattice(cell.x + 1, cell.y), across),
                     float_mix(lattice(cell.x, cell.y + 1), lattice(cell.x + 1, cell.y + 1), across),
                     ramp(0, 1, y - cell.y));
}

// Its octaves drift apart, so that it churns.
static float turbulence(Vec2 at, float drift) {
    return 0.55f * noise(2.3f * at.x + drift, 2.3f * at.y) + 0.3f * noise(5.1f * at.y - drift, 5.1f * at.x + 9) +
           0.15f * noise(10.7f * at.x + 4, 10.7f * at.y + 2 * drift);
}

static float radius_of(Vec2 at) {
    return sqrtf(at.x * at.x + at.y * at.y);
}

static Dab paint_glow(Vec2 at, float phase) {
    (void)phase;
    const float inside = float_max(1.0f - radius_of(at), 0.0f);
    return (Dab){.normal = {0.7f * at.x, 0.7f * at.y}, .glow = inside, .alpha = inside * ramp(0, 1, inside)};
}

// The way from the nearest of some scattered points, and the distance, with the borders between them rounded off.
static Vec3 nearest_lobe(float x, float y) {
    Vec3 sum = {0};
    float weights = 0.0f;
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        const Vec2 cell = {floorf(x) + (float)(i % 3 - 1), floorf(y) + (float)(row - 1)};
        const float scatter = lattice(cell.x, cell.y);
        const Vec2 from = {x - cell.x - 0.1f - 0.8f * scatter,
                           y - cell.y - 0.1f - 0.8f * (256.0f * scatter - floorf(256.0f * scatter))};
        const float distance = radius_of(from);
        float weight = 1.0f / (0.5f + distance * distance);
        for (int power = 0; power < 4; power++) {
            weight *= weight;
        }
        sum = vec3_add_scaled(sum, (Vec3){from.x, from.y, distance}, weight);
        weights += weight;
    }
    return vec3_scale(sum, 1.0f / weights);
}

// Lobes on lobes, which swell and roll outwards. The creases keep their glow the longest, and thin out first.
static Dab paint_smoke(Vec2 at, float phase) {
    const float core = 1.0f - radius_of(at);
    const float swell = 1.0f - 0.25f * phase;
    const Vec3 large = nearest_lobe(1.9f * swell * at.x + 5.4f, 1.9f * swell * at.y + 2.3f + 0.4f * phase);
    const Vec3 small = nearest_lobe(4.6f * swell * at.x - 0.8f * phase, 4.6f * swell * at.y + 11.0f);
    const float crease = 0.9f * large.z * large.z + 0.35f * small.z * small.z;
    const float body = core + 0.03f - 0.5f * crease;
    const float grain = turbulence(at, phase);
    return (Dab){
        .normal = {0.5f * at.x + 0.62f * large.x + 0.3f * small.x, 0.5f * at.y + 0.62f * large.y + 0.3f * small.y},
        .glow = 0.36f + 0.42f * core + 0.42f * crease + 0.36f * grain - phase * (1.5f - core - 1.2f * crease),
        .alpha = ramp(0.0f, 0.12f + 0.45f * phase, body) * ramp(0.0f, 0.05f, core) *
                 ramp(0.7f * phase - 0.35f, 0.9f * phase, grain + 0.3f * body - 0.3f * crease),
    };
}

static Dab paint_flame(Vec2 at, float phase) {
    const Vec2 bent = {at.x + 0.7f * (noise(2 * at.y + 3, 2 * at.x + phase) - 0.5f),
                       at.y + 0.7f * (noise(2 * at.x - phase, 2 * at.y + 7) - 0.5f)};
    const float core = 1.0f - radius_of(at);
    const float heat = 0.75f * core + 0.9f * turbulence(bent, 1.5f * phase) - 0.55f - 0.42f * phase;
    return (Dab){.glow = 0.45f + 1.1f * heat, .alpha = ramp(0.0f, 0.2f, heat) * ramp(0.0f, 0.2f, core)};
}

static Dab paint_star(Vec2 at, float phase) {
    const float radius = radius_of(at);
    const float spikes = noise(5.0f * at.x / radius + 40 * phase, 5.0f * at.y / radius);
    const float inside = float_max(1.0f - radius / (0.42f + 0.58f * spikes * spikes), 0.0f);
    return (Dab){.glow = 0.3f + inside, .alpha = ramp(0.0f, 0.7f, inside)};
}

static Dab paint_jet(Vec2 at, float phase) {
    const float along = 0.5f + 0.5f * at.x;
    const float ragged = turbulence((Vec2){at.x + 20 * phase, at.y}, 0.0f);
    const float width = 2.0f * sqrtf(along) * (1.0f - along) * (0.55f + 0.75f * ragged);
    const float inside = width - fabsf(at.y);
    return (Dab){.glow = 0.4f + 1.1f * inside, .alpha = ramp(0.0f, 0.35f, inside)};
}

static Dab paint_spark(Vec2 at, float phase) {
    (void)phase;
    const float along = ramp(-1.0f, 0.7f, at.x) * ramp(1.0f, 0.7f, at.x);
    const float across = 1.0f - fabsf(at.y);
    return (Dab){.glow = across * (0.5f + 0.5f * along), .alpha = along * ramp(0.0f, 0.8f, across)};
}

static Dab paint_beam(Vec2 at, float phase) {
    (void)phase;
    const float across = 1.0f - fabsf(at.y);
    return (Dab){.glow = across, .alpha = ramp(1.0f, 0.0f, fabsf(at.x)) * ramp(0.0f, 1.0f, across)};
}

typedef struct Book {
    Painter *paint;
    uint32_t first, count;
    float rate;
    bool round;
} Book;

static const Book BOOKS[] = {
    [SAND_FLIPBOOK_SMOKE] = {paint_smoke, 0, 32, 0, true}, [SAND_FLIPBOOK_FLAME] = {paint_flame, 32, 20, 0, true},
    [SAND_FLIPBOOK_STAR] = {paint_star, 52, 4, 30, true},  [SAND_FLIPBOOK_JET] = {paint_jet, 56, 4, 30, false},
    [SAND_FLIPBOOK_GLOW] = {paint_glow, 60, 1, 0, true},   [SAND_FLIPBOOK_SPARK] = {paint_spark, 61, 1, 0, false},
    [SAND_FLIPBOOK_BEAM] = {paint_beam, 62, 1, 0, false},
};

sand_Flipbook sand_preset_flipbook(sand_FlipbookPreset preset) {
    const Book *book = &BOOKS[(size_t)preset < SDL_arraysize(BOOKS) ? preset : SAND_FLIPBOOK_GLOW];
    // Only smoke plays so slowly that its frames could be told apart.
    const bool blends = preset == SAND_FLIPBOOK_SMOKE;
    return (sand_Flipbook){{0}, GRID, GRID, book->first, book->count, book->rate, true, book->round, blends};
}

static void paint_frame(uint8_t *pixels, const Book *book, uint32_t step) {
    const size_t frame = book->first + step;
    for (size_t y = 0; y < FRAME_SIZE; y++) {
        uint8_t *texel = pixels + 4 * ((frame / GRID * FRAME_SIZE + y) * SHEET_SIZE + frame % GRID * FRAME_SIZE);
        for (size_t x = 0; x < FRAME_SIZE; x++, texel += 4) {
            // A particle's edges lie on the centres of the outermost texels.
            const Vec2 at = {2.0f * (float)x / (FRAME_SIZE - 1) - 1.0f, 2.0f * (float)y / (FRAME_SIZE - 1) - 1.0f};
            const Dab dab = book->paint(at, (float)step / (float)book->count);
            texel[0] = (uint8_t)unit_to_byte(0.5f + 0.5f * dab.normal.x);
            texel[1] = (uint8_t)unit_to_byte(0.5f + 0.5f * dab.normal.y);
            texel[2] = (uint8_t)unit_to_byte(dab.glow);
            texel[3] = (uint8_t)unit_to_byte(dab.alpha);
        }
    }
}

sand_Status sand_create_flipbooks(Assets *assets, sand_Texture *texture) {
    ARRAY(uint8_t) pixels = {0};
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &pixels, (size_t)4 * SHEET_SIZE * SHEET_SIZE));
    for (size_t i = 0; i < SDL_arraysize(BOOKS); i++) {
        for (uint32_t step = 0; step < BOOKS[i].count; step++) {
            paint_frame(pixels.items, &BOOKS[i], step);
        }
    }
    sand_TextureDesc desc = sand_default_texture();
    desc.name = "flipbooks";
    desc.width = desc.height = SHEET_SIZE;
    desc.pixels = pixels.items;
    desc.color_space = SAND_COLOR_LINEAR;
    const sand_Status status = sand_assets_create_texture(assets, &desc, texture);
    ARRAY_FREE(assets->memory, &pixels);
    return status;
}

// A slab with its corners knocked off true.
sand_Status sand_create_shard(Assets *assets, sand_Mesh *mesh) {
    static const Vec3 corners[] = {{0.5f, -0.1f, 0.12f},   {0.3f, -0.16f, -0.26f}, {-0.42f, -0.16f, -0.3f},
                                   {-0.3f, -0.14f, 0.34f}, {0.36f, 0.1f, 0.16f},   {0.16f, 0.14f, -0.22f},
                                   {-0.44f, 0.1f, -0.18f}, {-0.2f, 0.2f, 0.24f}};
    static const uint32_t indices[] = {0, 2, 1, 0, 3, 2, 4, 5, 7, 5, 6, 7, 0, 1, 5, 0, 5, 4,
                                       1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
    sand_MeshPart part = sand_default_mesh_part();
    part.positions = corners;
    part.vertex_count = SDL_arraysize(corners);
    part.indices = indices;
    part.index_count = SDL_arraysize(indices);
    sand_MeshDesc desc = sand_default_mesh();
    desc.name = "shard";
    desc.parts = &part;
    desc.part_count = 1;
    desc.lod_mode = SAND_LOD_NONE;
    return sand_assets_create_mesh(assets, &desc, mesh);
}
