#include "assets/impostors/paint.h"

#include "assets/meshes/draft.h"
#include "assets/meshes/geometry.h"
#include "assets/textures/texels.h"
#include "base/color.h"

typedef struct Spot {
    const Assets *assets;
    const PosedTriangle *triangle;
    Vec3 weights;
} Spot;

static const Texture *map_texture(const Spot *spot, sand_MapKind kind) {
    const uint32_t index = spot->assets->materials.items[spot->triangle->material].textures[kind];
    return index == NONE ? NULL : &spot->assets->textures.items[index];
}

// In the texture's colour space.
static Vec4 read_stored(const Spot *spot, sand_MapKind kind) {
    const Texture *texture = map_texture(spot, kind);
    if (!texture) {
        return (Vec4){1, 1, 1, 1};
    }
    const MapTransform *transform = &spot->assets->material_records.items[spot->triangle->material].maps[kind];
    Vec3 uvs[3];
    for (int i = 0; i < 3; i++) {
        const Vertex *vertex = spot->triangle->vertices[i];
        const word4 words = transform->u_row.w != 0.0f ? vertex->second_uv : vertex->uv_tangent_color;
        uvs[i] = (Vec3){float_from_bits((uint32_t)words.x), float_from_bits((uint32_t)words.y), 1.0f};
    }
    const Vec3 uv = vec3_blend(uvs, spot->weights);
    return sample_mip(texture, texture->mips,
                      (Vec2){vec3_dot(vec4_xyz(transform->u_row), uv), vec3_dot(vec4_xyz(transform->v_row), uv)});
}

static Vec4 read_linear(const Spot *spot, sand_MapKind kind) {
    const Texture *texture = map_texture(spot, kind);
    const Vec4 texel = read_stored(spot, kind);
    return texture && texture->color_space == SAND_COLOR_SRGB
               ? (Vec4){srgb_to_linear(texel.x), srgb_to_linear(texel.y), srgb_to_linear(texel.z), texel.w}
               : texel;
}

static Vec4 vertex_color(const Spot *spot) {
    const float weights[3] = {spot->weights.x, spot->weights.y, spot->weights.z};
    Vec4 sum = {0};
    for (int i = 0; i < 3; i++) {
        const uint32_t bits = (uint32_t)spot->triangle->vertices[i]->uv_tangent_color.w;
        sum = vec4_add_scaled(sum, vec4_from(color_from_roots(bits), (float)(bits >> 24) / 255.0f), weights[i]);
    }
    return sum;
}

static Vec3 find_normal(const Spot *spot, float strength) {
    const PosedCorners *corners = &spot->triangle->corners;
    const Vec3 normal = vec3_normalize(vec3_blend(corners->normals, spot->weights));
    if (!map_texture(spot, SAND_MAP_NORMAL)) {
        return normal;
    }
    Vec3 bend = vec3_add_scaled((Vec3){-1, -1, -1}, vec4_xyz(read_linear(spot, SAND_MAP_NORMAL)), 2.0f);
    if (bend.z < LEAST_NORMAL_HEIGHT) {
        bend.z = sqrtf(float_max(1.0f - bend.x * bend.x - bend.y * bend.y, 0.0f));
    }
    const Vec3 tangent = vec3_normalize(vec3_flatten(vec3_blend(corners->tangents, spot->weights), normal));
    const float handedness = spot->triangle->vertices[0]->uv_tangent_color.z < 0 ? -1.0f : 1.0f;
    const Vec3 axes[3] = {tangent, vec3_scale(vec3_cross(normal, tangent), handedness), normal};
    return vec3_direction(vec3_blend(axes, (Vec3){bend.x * strength, bend.y * strength, bend.z}));
}

static Vec4 find_finish(const Spot *spot, const MaterialRecord *material) {
    const Vec4 texel = read_linear(spot, SAND_MAP_METALLIC_ROUGHNESS);
    const bool mask_map = (material->bits.x & MATERIAL_MASK_MAP) && map_texture(spot, SAND_MAP_METALLIC_ROUGHNESS);
    const Vec4 finish =
        mask_map ? (Vec4){texel.y, 1.0f - texel.w, texel.x, texel.z} : (Vec4){1, texel.y, texel.z, 1};
    const float occlusion =
        map_texture(spot, SAND_MAP_OCCLUSION) ? read_linear(spot, SAND_MAP_OCCLUSION).x : finish.x;
    const Vec4 team = read_linear(spot, SAND_MAP_TEAM);
    const float channels[4] = {team.x, team.y, team.z, team.w};
    return (Vec4){float_mix(1.0f, occlusion, material->factors.w), material->factors.y * finish.y,
                  material->factors.x * finish.z,
                  float_from_bits((uint32_t)material->bits.z) * finish.w * channels[material->bits.w]};
}

Paint sand_paint_at(const Assets *assets, const PosedTriangle *triangle, Vec3 weights) {
    const Spot spot = {assets, triangle, weights};
    const MaterialRecord *material = &assets->material_records.items[triangle->material];
    const Vec3 color = vec3_mul(vec4_xyz(material->base_color), vec4_xyz(vertex_color(&spot)));
    const Vec3 glow = vec4_xyz(material->emissive_cutoff);
    return (Paint){{
        [PAINT_COLOR] = vec4_from(vec3_mul(color, vec4_xyz(read_linear(&spot, SAND_MAP_BASE_COLOR))), 1.0f),
        [PAINT_GLOW] = vec4_from(vec3_mul(glow, vec4_xyz(read_linear(&spot, SAND_MAP_EMISSIVE))), 1.0f),
        [PAINT_NORMAL] = vec4_from(find_normal(&spot, material->factors.z), 1.0f),
        [PAINT_FINISH] = find_finish(&spot, material),
    }};
}

bool sand_paint_covers(const Assets *assets, const PosedTriangle *triangle, Vec3 weights) {
    const Spot spot = {assets, triangle, weights};
    const MaterialRecord *material = &assets->material_records.items[triangle->material];
    return assets->materials.items[triangle->material].alpha_mode != SAND_ALPHA_MASK ||
           material->base_color.w * vertex_color(&spot).w * read_stored(&spot, SAND_MAP_BASE_COLOR).w >=
               material->emissive_cutoff.w;
}
