#include "assets/levels/look.h"

#include "assets/textures/texels.h"
#include "assets/textures/texture_data.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// Blurs fine detail, and keeps a palette's colours apart.
enum { SWATCH_SIZE = 128 };

// Keeps the simplifier's squares finite.
#define MAX_UV 1e4f

static Swatch swatch_of(const Assets *assets, const DraftVertex *const corners[3], sand_MapKind kind) {
    const uint32_t material = corners[0]->material;
    const uint32_t index = assets->materials.items[material].textures[kind];
    if (index == NONE) {
        return (Swatch){0};
    }
    const Texture *texture = &assets->textures.items[index];
    const Mip *mip = texture->mips;
    while (mip + 1 < texture->mips + texture->mip_count && SDL_min(mip->width, mip->height) > SWATCH_SIZE) {
        mip++;
    }
    const MapTransform *transform = &assets->material_records.items[material].maps[kind];
    float us[3], vs[3];
    for (int i = 0; i < 3; i++) {
        const Vec2 uv = corners[i]->uvs[map_uv_set(assets, material, kind)];
        us[i] = vec3_dot(vec4_xyz(transform->u_row), (Vec3){uv.x, uv.y, 1.0f});
        vs[i] = vec3_dot(vec4_xyz(transform->v_row), (Vec3){uv.x, uv.y, 1.0f});
    }
    return (Swatch){texture, mip, {us[0], us[1], us[2]}, {vs[0], vs[1], vs[2]}};
}

static uint32_t wrap_texel(float coordinate, sand_Wrap wrap, uint32_t size) {
    return (uint32_t)float_min(wrap_unit(coordinate, wrap) * (float)size, (float)(size - 1));
}

static const uint8_t *read_swatch(const Swatch *swatch, Vec3 weights) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    const Texture *texture = swatch->texture;
    if (!texture) {
        return white;
    }
    const uint32_t x = wrap_texel(vec3_dot(swatch->us, weights), texture->wrap_u, swatch->mip->width);
    const uint32_t y = wrap_texel(vec3_dot(swatch->vs, weights), texture->wrap_v, swatch->mip->height);
    return &texture->pixels[swatch->mip->offset + ((size_t)y * swatch->mip->width + x) * 4];
}

static Vec3 times_texel(Vec3 color, const uint8_t *texel) {
    return vec3_mul(color, vec3_scale((Vec3){texel[0], texel[1], texel[2]}, 1.0f / 255.0f));
}

// Baked light, baked sun and live lamps each count for a third, so paint in the dark is still told apart.
static Vec3 under_lightmap(Vec3 color, const uint8_t *texel) {
    const float rest = 255.0f + (float)texel[3];
    const Vec3 light = vec3_add((Vec3){texel[0], texel[1], texel[2]}, (Vec3){rest, rest, rest});
    return vec3_mul(color, vec3_scale(light, 1.0f / (3.0f * 255.0f)));
}

// Sets only what sand_facet_color() reads.
static void color_facet(Facet *facet, const Assets *assets, const DraftVertex *const corners[3]) {
    const MaterialRecord *material = &assets->material_records.items[corners[0]->material];
    const Vec3 factor = vec3_root(vec4_xyz(material->base_color));
    for (int i = 0; i < 3; i++) {
        facet->colors[i] = vec3_mul(factor, unpack_root_color(corners[i]->color));
    }
    facet->glow = vec3_root(vec3_min(vec4_xyz(material->emissive_cutoff), (Vec3){1, 1, 1}));
    facet->team_share = float_from_bits((uint32_t)material->bits.z);
    facet->team_channel = material->bits.w;
    facet->team = swatch_of(assets, corners, SAND_MAP_TEAM);
    if (!facet->team.texture && (material->bits.x & MATERIAL_MASK_MAP)) {
        facet->team = swatch_of(assets, corners, SAND_MAP_METALLIC_ROUGHNESS);
        facet->team_channel = 2;
    }
    facet->base_color = swatch_of(assets, corners, SAND_MAP_BASE_COLOR);
    facet->emissive = swatch_of(assets, corners, SAND_MAP_EMISSIVE);
    facet->lightmap = swatch_of(assets, corners, SAND_MAP_LIGHT);
    facet->occlusion = swatch_of(assets, corners, SAND_MAP_OCCLUSION);
}

sand_Status sand_unpack_swatches(const Assets *assets, const Draft *draft) {
    const uint32_t maps = 1 << SAND_MAP_BASE_COLOR | 1 << SAND_MAP_EMISSIVE | 1 << SAND_MAP_TEAM |
                          1 << SAND_MAP_LIGHT | 1 << SAND_MAP_OCCLUSION;
    for (size_t i = 0; i < draft->vertices.count; i++) {
        const uint32_t material = draft->vertices.items[i].material;
        const bool mask_map = assets->material_records.items[material].bits.x & MATERIAL_MASK_MAP;
        TRY(sand_material_unpack(assets, material, maps | (mask_map ? 1u << SAND_MAP_METALLIC_ROUGHNESS : 0)));
    }
    return SAND_OK;
}

Facet sand_facet_of(const Assets *assets, const Draft *draft, uint32_t triangle) {
    const DraftVertex *const corners[3] = {draft_corner(draft, triangle, 0), draft_corner(draft, triangle, 1),
                                           draft_corner(draft, triangle, 2)};
    Facet facet = {.front = area_normal(draft_corners(draft, triangle).at)};
    for (int i = 0; i < 3; i++) {
        facet.normals[i] = unpack_direction(corners[i]->normal);
    }
    color_facet(&facet, assets, corners);
    return facet;
}

Color sand_facet_color(const Facet *facet, Vec3 weights) {
    Vec3 base = times_texel(vec3_blend(facet->colors, weights), read_swatch(&facet->base_color, weights));
    if (facet->lightmap.texture) {
        base = under_lightmap(base, read_swatch(&facet->lightmap, weights));
    }
    if (facet->occlusion.texture) {
        // It dims only the ambient light, which counts for a third.
        base =
            vec3_scale(base, (2.0f * 255.0f + (float)read_swatch(&facet->occlusion, weights)[0]) / (3.0f * 255.0f));
    }
    const Vec3 glow = times_texel(facet->glow, read_swatch(&facet->emissive, weights));
    const float mask = (float)read_swatch(&facet->team, weights)[facet->team_channel] * (1.0f / 255.0f);
    return (Color){vec3_add(base, glow), facet->team_share * mask};
}

static Vec2 main_uv(const Assets *assets, const DraftVertex *vertex) {
    for (sand_MapKind kind = 0; kind < SAND_MAP_COUNT; kind++) {
        if (assets->materials.items[vertex->material].textures[kind] != NONE) {
            const Vec2 uv = vertex->uvs[map_uv_set(assets, vertex->material, kind)];
            return (Vec2){float_clamp(uv.x, -MAX_UV, MAX_UV), float_clamp(uv.y, -MAX_UV, MAX_UV)};
        }
    }
    return (Vec2){0};
}

Look sand_vertex_look(const Assets *assets, const DraftVertex *vertex) {
    Facet point;
    color_facet(&point, assets, (const DraftVertex *[]){vertex, vertex, vertex});
    return (Look){unpack_direction(vertex->normal),
                  sand_facet_color(&point, (Vec3){1, 0, 0}),
                  main_uv(assets, vertex),
                  {0, 0, 0}};
}
