// glTF's metallic-roughness material: from a point and its maps to what lighting needs.
//
// Factors are read lane by lane, but maps are not: `mapped` names a material whose maps all lanes share. Lanes
// with no maps at all go together, under any material that has none.
#ifndef SANDTABLE_SHADING_MATERIAL_H
#define SANDTABLE_SHADING_MATERIAL_H

#include "shading/burn.h"
#include "shading/filtering.h"
#include "shading/geometry.h"

// Smoother than this, a highlight is narrower than a pixel and flickers.
#define MIN_ROUGHNESS 0.04f

STRUCT(Surface) {
    real3 base_color, emissive, normal;
    real3 relief; // What a normal map has added to the normal.
    real alpha, metallic, roughness, occlusion, team_share;
    real4 baked; // The lightmap's light, and the share of the sun that it lets through.
    whole flags;
};

FN int material_uses(Scene scene, int mapped) {
    int uses = TABLE(scene, materials)[mapped].bits.y;
    for (int maps = uses; maps != 0; maps &= maps - 1) {
        if (TABLE(scene, materials)[mapped].maps[lowest_bit(maps)].u_row.w != 0.0f) {
            uses |= USES_SECOND_UV;
        }
    }
    return uses;
}

FN real2 transform_uv(MapTransform transform, real2 uv, float weight) {
    return make2(transform.u_row.x * uv.x + transform.u_row.y * uv.y + transform.u_row.z * weight,
                 transform.v_row.x * uv.x + transform.v_row.y * uv.y + transform.v_row.z * weight);
}

FN Footprint map_footprint(Scene scene, int mapped, int map, Point point) {
    MapTransform transform = TABLE(scene, materials)[mapped].maps[map];
    Footprint footprint = point.uv;
    if (transform.u_row.w != 0.0f) {
        footprint = point.second_uv;
    }
    footprint.uv = transform_uv(transform, footprint.uv, 1.0f);
    footprint.dx = transform_uv(transform, footprint.dx, 0.0f);
    footprint.dy = transform_uv(transform, footprint.dy, 0.0f);
    return footprint;
}

FN real4 read_map(Scene scene, int mapped, int map, Point point) {
    return filter_material_map(scene, mapped, map, map_footprint(scene, mapped, map, point));
}

FN real normal_height(real4 texel) {
    real height = 2.0f * texel.z - 1.0f;
    if (any_lane(height < LEAST_NORMAL_HEIGHT)) {
        real2 tilt = make2(2.0f * texel.x - 1.0f, 2.0f * texel.y - 1.0f);
        height =
            choose(height < LEAST_NORMAL_HEIGHT, sqrt(saturate(1.0f - tilt.x * tilt.x - tilt.y * tilt.y)), height);
    }
    return height;
}

FN real3 bend_normal(Point point, real4 texel, real strength) {
    real3 tangent = rough_normalize3(add_scaled3(point.tangent, point.normal, -dot3(point.tangent, point.normal)));
    real3 bitangent = scale3(cross3(point.normal, tangent), point.handedness);
    real3 bent = scale3(point.normal, normal_height(texel));
    bent = add_scaled3(bent, tangent, (2.0f * texel.x - 1.0f) * strength);
    return normalize3(add_scaled3(bent, bitangent, (2.0f * texel.y - 1.0f) * strength));
}

FN Surface find_surface(Scene scene, Point point, int mapped) {
    LOCATE(MaterialRecord, material, TABLE(scene, materials), point.material);
    real4 base_color = reals(material, base_color);
    real4 emissive = reals(material, emissive_cutoff);
    real4 factors = reals(material, factors);
    whole4 bits = wholes(material, bits);

    Surface surface;
    surface.flags = bits.x;
    surface.team_share = as_real(bits.z);
    surface.base_color = mul3(xyz(base_color), xyz(point.color));
    surface.alpha = base_color.w * point.color.w;
    surface.emissive = xyz(emissive);
    surface.normal = point.normal;
    surface.relief = all3(0.0f);
    surface.metallic = factors.x;
    surface.roughness = factors.y;
    surface.occlusion = wide(1.0f);
    surface.baked = make4(0.0f, 0.0f, 0.0f, 1.0f);

    bool mask_map = (TABLE(scene, materials)[mapped].bits.x & MATERIAL_MASK_MAP) != 0;
    // A loop, so that the code for reading a texture is compiled once rather than for each map.
    for (int maps = TABLE(scene, materials)[mapped].bits.y; maps != 0; maps &= maps - 1) {
        int map = lowest_bit(maps);
        real4 texel = read_map(scene, mapped, map, point);
        if (map == MAP_BASE_COLOR) {
            surface.base_color = mul3(surface.base_color, xyz(texel));
            surface.alpha *= texel.w;
        } else if (map == MAP_METALLIC_ROUGHNESS && mask_map) {
            surface.metallic *= texel.x;
            surface.occlusion = mix(1.0f, texel.y, factors.w);
            surface.team_share *= texel.z;
            surface.roughness *= 1.0f - texel.w;
        } else if (map == MAP_METALLIC_ROUGHNESS) {
            surface.roughness *= texel.y;
            surface.metallic *= texel.z;
        } else if (map == MAP_NORMAL) {
            surface.normal = bend_normal(point, texel, factors.z);
            surface.relief =
                choose3(has_flag(surface.flags, MATERIAL_CARD), all3(0.0f), sub3(surface.normal, point.normal));
        } else if (map == MAP_OCCLUSION) {
            surface.occlusion = mix(1.0f, texel.x, factors.w);
        } else if (map == MAP_EMISSIVE) {
            surface.emissive = mul3(surface.emissive, xyz(texel));
        } else if (map == MAP_LIGHT) {
            real intensity = reals(material, lightmap).x;
            surface.baked = make4(texel.x * intensity, texel.y * intensity, texel.z * intensity, texel.w);
        } else {
            surface.team_share *=
                choose(bits.w < 2, choose(bits.w == 0, texel.x, texel.y), choose(bits.w == 2, texel.z, texel.w));
        }
    }
    surface.roughness = max(surface.roughness, MIN_ROUGHNESS);
    mask reversed = both(point.back_face, has_flag(surface.flags, MATERIAL_TWO_SIDED));
    surface.normal = scale3(surface.normal, choose(reversed, -1.0f, 1.0f));
    surface.relief = scale3(surface.relief, choose(reversed, -1.0f, 1.0f));
    return surface;
}

// One read, as sharp as anisotropic filtering would be. Averaging several would change the coverage.
FN real cutout_level(Cutout cutout, Footprint footprint, float4 filtering) {
    real2 dx = make2(footprint.dx.x * cutout.size_last.x, footprint.dx.y * cutout.size_last.y);
    real2 dy = make2(footprint.dy.x * cutout.size_last.x, footprint.dy.y * cutout.size_last.y);
    real across = dx.x * dx.x + dx.y * dx.y;
    real down = dy.x * dy.x + dy.y * dy.y;
    real squared = max(min(across, down), max(across, down) / (filtering.x * filtering.x));
    return min(0.5f * log2(clamp(squared * (filtering.y * filtering.y), 1e-8f, 1e12f)), cutout.size_last.z);
}

FN real rise_over_four_mips(float4 rises, real level) {
    return rises.x * saturate(level) + rises.y * saturate(level - 1.0f) + rises.z * saturate(level - 2.0f) +
           rises.w * saturate(level - 3.0f);
}

// Whether a fragment of a masked material is there at all. `rays` are those of the camera or of a cascade.
FN mask passes_cutoff(Scene scene, Rays rays, Fragment fragment, int material) {
    int uses = material_uses(scene, material);
    Point point = find_point(scene, rays, fragment, uses & USES_SECOND_UV);
    real alpha = point.color.w * TABLE(scene, materials)[material].base_color.w;
    real cutoff = wide(TABLE(scene, materials)[material].emissive_cutoff.w);
    if ((uses & (1 << MAP_BASE_COLOR)) != 0) {
        Cutout cutout = TABLE(scene, materials)[material].cutout;
        Footprint footprint = map_footprint(scene, material, MAP_BASE_COLOR, point);
        real level = cutout_level(cutout, footprint, FRAME(scene).filtering);
        footprint.dx = make2(exp2(level) / cutout.size_last.x, 0.0f);
        footprint.dy = footprint.dx;
        alpha *= sample_map(scene, material, MAP_BASE_COLOR, footprint).w;
        cutoff += rise_over_four_mips(cutout.rises[0], level) + rise_over_four_mips(cutout.rises[1], level - 4.0f);
    }
    if (any_lane(instance_burn(point.look) > 0.0f)) {
        real3 place = scale3(point.mesh_position, 1.0f / instance_size(point.look));
        alpha = choose(survives_burn(place, point.look), alpha, -1.0f);
    }
    return alpha >= cutoff;
}

#endif
