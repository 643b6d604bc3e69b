// The vertices carry the ground's broad colours, which never repeat, and a tiled texture carries its grain.
#include "ground.h"

#include "support/noise.h"

enum { GRAIN_TEXELS = 512, GRAIN_MARKS = 2600, MAX_CELLS = 128 };
#define GRAIN_METRES 22.0f
#define SMALLEST_CELL 1.5f

static void set_texel(uint8_t *pixels, uint32_t x, uint32_t y, Vec3 color) {
    uint8_t *texel = &pixels[4 * (y % GRAIN_TEXELS * GRAIN_TEXELS + x % GRAIN_TEXELS)];
    texel[0] = (uint8_t)(255 * clamp(color.x, 0, 1));
    texel[1] = (uint8_t)(255 * clamp(color.y, 0, 1));
    texel[2] = (uint8_t)(255 * clamp(color.z, 0, 1));
    texel[3] = 255;
}

static Vec3 mottle(uint32_t x, uint32_t y) {
    float value = 0;
    for (uint32_t bumps = 8; bumps <= 256; bumps *= 2) {
        const float step = (float)bumps / GRAIN_TEXELS;
        value += tiled_noise(bumps, (float)x * step, (float)y * step, bumps) / 6;
    }
    return blend((Vec3){0.74f, 0.79f, 0.78f}, (Vec3){0.97f, 0.95f, 0.88f}, smoothstep(0.25f, 0.75f, value));
}

// Short strokes, dark or pale, that read as tufts and stones.
static void add_mark(uint8_t *pixels, uint32_t seed) {
    const uint32_t x = hash(seed, 0) % GRAIN_TEXELS;
    const uint32_t y = hash(seed, 1) % GRAIN_TEXELS;
    const float brightness = hash(seed, 2) % 3 == 0 ? 1.14f : 0.85f;
    for (uint32_t i = 0; i < 4 + hash(seed, 3) % 8; i++) {
        const uint32_t mark_x = x + hash(seed, 4 + i) % 3;
        const uint32_t mark_y = y + i / 2;
        set_texel(pixels, mark_x, mark_y, scale(mottle(mark_x, mark_y), brightness));
    }
}

static bool create_material(sand_Renderer *renderer, sand_Material *material) {
    uint8_t *pixels = allocate(GRAIN_TEXELS * GRAIN_TEXELS, 4);
    for (uint32_t y = 0; y < GRAIN_TEXELS; y++) {
        for (uint32_t x = 0; x < GRAIN_TEXELS; x++) {
            set_texel(pixels, x, y, mottle(x, y));
        }
    }
    for (uint32_t mark = 0; mark < GRAIN_MARKS; mark++) {
        add_mark(pixels, mark);
    }
    sand_TextureDesc grain = sand_default_texture();
    grain.width = GRAIN_TEXELS;
    grain.height = GRAIN_TEXELS;
    grain.pixels = pixels;
    sand_MaterialDesc desc = sand_default_material();
    desc.roughness = 1;
    sand_Texture *texture = &desc.maps[SAND_MAP_BASE_COLOR].texture;
    bool created = sand_create_texture(renderer, &grain, texture) == SAND_OK;
    SDL_free(pixels);
    if (created) {
        created = sand_create_material(renderer, &desc, material) == SAND_OK;
        sand_destroy_texture(renderer, *texture);
    }
    return created;
}

// Patches grow with the cells, so that a large map has none too small for its vertices.
static sand_Vec4 color_at(const Ground *ground, float x, float z, float cell) {
    const Vec3 lush = {0.062f, 0.125f, 0.034f};
    const Vec3 dry = {0.165f, 0.205f, 0.050f};
    const Vec3 earth = {0.215f, 0.150f, 0.082f};
    const Vec3 dust = {0.310f, 0.235f, 0.135f};
    const float dryness = patches(ground->seed, x, z, 18 * cell);
    const float wear = ground->wear ? ground->wear(ground->user, x, z) : 0;
    const float bareness = patches(ground->seed + 1, x, z, 11 * cell) + 0.45f * wear;
    const Vec3 grass = blend(lush, dry, smoothstep(0.25f, 0.75f, dryness));
    const Vec3 soil = blend(earth, dust, smoothstep(0.72f, 1.05f, bareness));
    const Vec3 color = blend(grass, soil, smoothstep(0.62f, 0.76f, bareness));
    return (sand_Vec4){color.x, color.y, color.z, 1};
}

static uint32_t *grid_indices(uint32_t columns, uint32_t rows) {
    uint32_t *indices = allocate(6 * columns * rows, sizeof *indices);
    for (uint32_t cell = 0; cell < columns * rows; cell++) {
        const uint32_t back = cell + cell / columns;
        const uint32_t front = back + columns + 1;
        const uint32_t quad[6] = {back, front, front + 1, back, front + 1, back + 1};
        SDL_memcpy(&indices[6 * cell], quad, sizeof quad);
    }
    return indices;
}

static bool create_mesh(Stage *stage, const Ground *ground, sand_Material material, sand_Mesh *mesh) {
    const float cell = fmaxf(SMALLEST_CELL, fmaxf(ground->size.x, ground->size.y) / MAX_CELLS);
    const uint32_t columns = (uint32_t)ceilf(ground->size.x / cell);
    const uint32_t rows = (uint32_t)ceilf(ground->size.y / cell);
    const uint32_t count = (columns + 1) * (rows + 1);
    Vec3 *positions = allocate(count, sizeof *positions);
    Vec3 *normals = allocate(count, sizeof *normals);
    Vec2 *uvs = allocate(count, sizeof *uvs);
    sand_Vec4 *colors = allocate(count, sizeof *colors);
    uint32_t *indices = grid_indices(columns, rows);
    for (uint32_t row = 0, i = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++, i++) {
            const float x = ground->size.x * ((float)column / (float)columns - 0.5f);
            const float z = ground->size.y * ((float)row / (float)rows - 0.5f);
            positions[i] = (Vec3){x, 0, z};
            normals[i] = (Vec3){0, 1, 0};
            uvs[i] = (Vec2){x / GRAIN_METRES, z / GRAIN_METRES};
            colors[i] = color_at(ground, x, z, cell);
        }
    }
    sand_MeshPart part = sand_default_mesh_part();
    part.vertex_count = count;
    part.positions = positions;
    part.normals = normals;
    part.uvs[0] = uvs;
    part.colors = colors;
    part.index_count = 6 * columns * rows;
    part.indices = indices;
    part.material = material;
    sand_MeshDesc desc = sand_default_mesh();
    desc.name = "terrain";
    desc.parts = &part;
    desc.part_count = 1;
    desc.lod_mode = SAND_LOD_NONE;
    const bool created = stage_create_mesh(stage, &desc, mesh);
    SDL_free(positions);
    SDL_free(normals);
    SDL_free(uvs);
    SDL_free(colors);
    SDL_free(indices);
    return created;
}

bool stage_ground(Stage *stage, const Ground *ground) {
    sand_Material material;
    if (!create_material(stage->renderer, &material)) {
        return false;
    }
    sand_Object object = sand_default_object();
    object.kind = SAND_KIND_GROUND;
    object.casts_shadow = false;
    const bool staged = create_mesh(stage, ground, material, &object.mesh) && stage_add_scenery(stage, &object);
    sand_destroy_material(stage->renderer, material);
    return staged;
}

sand_Box ground_bounds(const Ground *ground) {
    const Vec3 half = {ground->size.x / 2, 0, ground->size.y / 2};
    return (sand_Box){scale(half, -1), half};
}
