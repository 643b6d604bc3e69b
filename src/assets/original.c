#include "assets/original.h"

#include "assets/geometry.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>
#include <meshoptimizer.h>

// Colours are read from a mip about this wide, which blurs detail and keeps a palette's swatches apart.
enum { COLOR_MIP_SIZE = 128 };

enum { SAMPLE_COUNT = 1024 };

static Vec3 bytes_to_color(uint32_t bytes) {
    return vec3_scale((Vec3){(float)(bytes & 255), (float)(bytes >> 8 & 255), (float)(bytes >> 16 & 255)},
                      1.0f / 255.0f);
}

static Vec3 color_root(Vec3 color) {
    return (Vec3){sqrtf(color.x), sqrtf(color.y), sqrtf(color.z)};
}

static uint32_t wrap_texel(float coordinate, sand_Wrap wrap, uint32_t size) {
    if (wrap == SAND_WRAP_REPEAT) {
        coordinate -= floorf(coordinate);
    } else if (wrap == SAND_WRAP_MIRROR) {
        coordinate = fabsf(coordinate - 2.0f * roundf(0.5f * coordinate));
    }
    return (uint32_t)float_clamp(coordinate * (float)size, 0.0f, (float)(size - 1));
}

// The texel under a vertex, still encoded; white if there is no such map.
static Vec3 read_map(const Assets *assets, const DraftVertex *vertex, sand_MapKind kind) {
    const uint32_t index = assets->materials.items[vertex->material].textures[kind];
    if (index == NONE) {
        return (Vec3){1, 1, 1};
    }
    const Texture *texture = &assets->textures.items[index];
    const Mip *mip = texture->mips;
    while (mip + 1 < texture->mips + texture->mip_count && SDL_min(mip->width, mip->height) > COLOR_MIP_SIZE) {
        mip++;
    }
    const MapTransform *transform = &assets->material_records.items[vertex->material].maps[kind];
    const Vec2 uv = vertex->uvs[map_uv_set(assets, vertex->material, kind)];
    const Vec3 point = {uv.x, uv.y, 1.0f};
    const uint32_t x = wrap_texel(vec3_dot(vec4_xyz(transform->u_row), point), texture->wrap_u, mip->width);
    const uint32_t y = wrap_texel(vec3_dot(vec4_xyz(transform->v_row), point), texture->wrap_v, mip->height);
    const uint8_t *texel = &texture->pixels[mip->offset + ((size_t)y * mip->width + x) * 4];
    return vec3_scale((Vec3){texel[0], texel[1], texel[2]}, 1.0f / 255.0f);
}

// Works on square roots of light, which vertex colours are stored as and sRGB is close to.
Vec3 sand_vertex_color(const Assets *assets, const DraftVertex *vertex) {
    const MaterialRecord *material = &assets->material_records.items[vertex->material];
    const Vec3 factor = vec3_mul(color_root(vec4_xyz(material->base_color)), bytes_to_color(vertex->color));
    const Vec3 glow = color_root(vec3_min(vec4_xyz(material->emissive_cutoff), (Vec3){1, 1, 1}));
    return vec3_add(vec3_mul(factor, read_map(assets, vertex, SAND_MAP_BASE_COLOR)),
                    vec3_mul(glow, read_map(assets, vertex, SAND_MAP_EMISSIVE)));
}

// The UV of the material's first map.
static Vec2 main_uv(const Assets *assets, const DraftVertex *vertex) {
    for (sand_MapKind kind = 0; kind < SAND_MAP_COUNT; kind++) {
        if (assets->materials.items[vertex->material].textures[kind] != NONE) {
            // The limit keeps the simplifier's squares finite.
            const Vec2 uv = vertex->uvs[map_uv_set(assets, vertex->material, kind)];
            return (Vec2){float_clamp(uv.x, -1e4f, 1e4f), float_clamp(uv.y, -1e4f, 1e4f)};
        }
    }
    return (Vec2){0};
}

static void find_facings(Original *original) {
    const Draft *draft = original->draft;
    Vec3 *facings = original->facings.items;
    memset(facings, 0, ARRAY_BYTES(&original->facings));
    for (uint32_t triangle = 0; triangle < draft_triangle_count(draft); triangle++) {
        const Vec3 normal = area_normal(draft_corners(draft, triangle).at);
        for (uint32_t corner = 0; corner < 3; corner++) {
            Vec3 *facing = &facings[draft->indices.items[triangle * 3 + corner]];
            *facing = vec3_add(*facing, normal);
        }
    }
    for (size_t i = 0; i < original->facings.count; i++) {
        facings[i] = vec3_direction(facings[i]);
    }
}

static uint32_t find_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

static void unite(uint32_t *parents, uint32_t a, uint32_t b) {
    const uint32_t root_a = find_root(parents, a);
    const uint32_t root_b = find_root(parents, b);
    parents[SDL_max(root_a, root_b)] = SDL_min(root_a, root_b);
}

static void find_charts(Original *original) {
    const Draft *draft = original->draft;
    const size_t vertex_count = draft->vertices.count;
    uint32_t *charts = original->charts.items;
    for (uint32_t i = 0; i < vertex_count; i++) {
        charts[i] = i;
    }
    // Points each vertex at the first that differs only in normal and tangent.
    meshopt_generateShadowIndexBuffer(charts, charts, vertex_count, draft->vertices.items, vertex_count,
                                      offsetof(DraftVertex, normal), sizeof(DraftVertex));
    for (size_t i = 0; i < draft->indices.count; i += 3) {
        unite(charts, draft->indices.items[i], draft->indices.items[i + 1]);
        unite(charts, draft->indices.items[i], draft->indices.items[i + 2]);
    }
    for (uint32_t i = 0; i < vertex_count; i++) {
        charts[i] = find_root(charts, i);
    }
}

sand_Status sand_original_prepare(Original *original, const Assets *assets, const Draft *draft) {
    const size_t count = draft->vertices.count;
    original->assets = assets;
    original->draft = draft;
    TRY(ARRAY_RESIZE(assets->memory, &original->looks, count));
    TRY(ARRAY_RESIZE(assets->memory, &original->facings, count));
    TRY(ARRAY_RESIZE(assets->memory, &original->sections, count));
    TRY(ARRAY_RESIZE(assets->memory, &original->charts, count));
    for (size_t i = 0; i < count; i++) {
        const DraftVertex *vertex = &draft->vertices.items[i];
        original->looks.items[i] =
            (Look){unpack_direction(vertex->normal), sand_vertex_color(assets, vertex), main_uv(assets, vertex)};
        original->sections.items[i] = vertex->section;
    }
    find_facings(original);
    find_charts(original);
    TRY(sand_surface_build(&original->surface, assets->memory, draft));
    TRY(ARRAY_RESERVE(assets->memory, &original->samples, SAMPLE_COUNT));
    original->samples.count = sand_surface_sample(&original->surface, original->samples.items, SAMPLE_COUNT);
    return SAND_OK;
}

void sand_original_free(Original *original, Memory *memory) {
    sand_surface_free(&original->surface, memory);
    ARRAY_FREE(memory, &original->samples);
    ARRAY_FREE(memory, &original->looks);
    ARRAY_FREE(memory, &original->facings);
    ARRAY_FREE(memory, &original->sections);
    ARRAY_FREE(memory, &original->charts);
}
