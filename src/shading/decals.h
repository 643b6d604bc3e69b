// Painting decals onto a surface of the ground. They are found by x and z, not by pixel, so the bins need know
// nothing of its height, and each lane walks a list of its own.
#ifndef SANDTABLE_SHADING_DECALS_H
#define SANDTABLE_SHADING_DECALS_H

#include "shading/decal_patterns.h"
#include "shading/material.h"

FN real4 add_picture_texel(real4 sum, whole texel, real weight) {
    real4 color = unpack_color(texel);
    real3 total = add_scaled3(xyz(sum), xyz(color), color.w * weight);
    return make4(total.x, total.y, total.z, sum.w + color.w * weight);
}

// Bilinear, clamped and premultiplied.
FN real4 add_picture_mip(Scene scene, real4 sum, whole header, real2 uv, real weight) {
    whole4 mip = picture_texels(scene, header, wide_whole(2));
    real2 at = make2(clamp(uv.x * to_real(mip.y) - 0.5f, 0.0f, to_real(mip.y - 1)),
                     clamp(uv.y * to_real(mip.z) - 0.5f, 0.0f, to_real(mip.z - 1)));
    whole row = to_whole(at.y);
    whole4 texels = picture_texels(scene, mip.x + row * mip.y + to_whole(at.x),
                                   choose_whole(row + 1 < mip.z, mip.y, wide_whole(0)));
    real right = fract(at.x);
    real lower = fract(at.y) * weight;
    sum = add_picture_texel(sum, texels.x, (weight - lower) * (1.0f - right));
    sum = add_picture_texel(sum, texels.y, (weight - lower) * right);
    sum = add_picture_texel(sum, texels.z, lower * (1.0f - right));
    return add_picture_texel(sum, texels.w, lower * right);
}

// The seed is where the picture starts, plus 1, or 0 for a plain rectangle.
FN Coat picture_coat(Scene scene, Spot spot, mask wanted) {
    real rim = min(spot.half_size.x - abs(spot.place.x), spot.half_size.y - abs(spot.place.y));
    Coat coat = flat_coat(spot.color, saturate(rim / spot.pixel));
    mask textured = both(wanted, spot.seed > 0);
    if (any_lane(textured)) {
        whole first = choose_whole(textured, spot.seed - 1, wide_whole(0));
        whole4 size = picture_texels(scene, first, wide_whole(2));
        real2 uv =
            make2(0.5f + 0.5f * spot.place.x / spot.half_size.x, 0.5f + 0.5f * spot.place.y / spot.half_size.y);
        real density = 0.5f * max(to_real(size.y) / spot.half_size.x, to_real(size.z) / spot.half_size.y);
        real level = min(log2(max(density * spot.pixel, 1.0f)), to_float(PICTURE_MIPS) - 1.001f);
        real4 sum = make4(0.0f, 0.0f, 0.0f, 0.0f);
        for (int coarser = 0; coarser < 2; coarser++) {
            real weight = coarser == 0 ? 1.0f - fract(level) : fract(level);
            sum = add_picture_mip(scene, sum, first + 4 * (to_whole(level) + coarser), uv, weight);
        }
        coat.color = choose3(textured, mul3(coat.color, scale3(xyz(sum), 1.0f / max(sum.w, 1e-6f))), coat.color);
        coat.alpha *= choose(textured, sum.w, 1.0f);
    }
    return coat;
}

// Lanes that are not `wanted` keep every bit.
FN Surface apply_coat(Surface surface, Coat coat, real opacity, mask wanted) {
    real alpha = choose(wanted, coat.alpha * opacity, 0.0f);
    real3 tilted = add_scaled3(surface.normal, make3(coat.tilt.x, 0.0f, coat.tilt.y), alpha);
    surface.base_color = choose3(wanted, mix3(surface.base_color, coat.color, alpha), surface.base_color);
    surface.normal = choose3(wanted, normalize3(tilted), surface.normal);
    surface.emissive = scale3(surface.emissive, 1.0f - alpha);
    surface.roughness = mix(surface.roughness, 1.0f, alpha);
    surface.metallic *= 1.0f - alpha;
    return surface;
}

// `record` is where the lanes' decals start. Those that are `wanted` have this pattern.
FN Surface apply_decal(Scene scene, Surface surface, int pattern, whole record, real3 position_pixel, real strength,
                       mask wanted) {
    whole4 center_axis = table_words(scene, record);
    whole4 size_look = table_words(scene, record + 4);
    Spot spot;
    spot.offset = make2(position_pixel.x - as_real(center_axis.x), position_pixel.y - as_real(center_axis.y));
    spot.axis = make2(as_real(center_axis.z), as_real(center_axis.w));
    spot.place = along_axis(spot.offset, spot.axis);
    spot.half_size = make2(as_real(size_look.x), as_real(size_look.y));
    mask inside = both(wanted, both(abs(spot.place.x) < spot.half_size.x, abs(spot.place.y) < spot.half_size.y));
    if (!any_lane(inside)) {
        return surface;
    }
    real4 color = unpack_color(size_look.z);
    spot.color = xyz(color);
    spot.pixel = position_pixel.z;
    spot.seed = size_look.w >> DECAL_PATTERN_BITS;
    Coat coat;
    if (pattern == DECAL_PICTURE) {
        coat = picture_coat(scene, spot, inside);
    } else if (pattern == DECAL_TRACKS) {
        coat = tracks_coat(spot);
    } else if (pattern == DECAL_SCORCH) {
        coat = scorch_coat(spot);
    } else {
        coat = rubble_coat(spot, FRAME(scene).decals.to_sun);
    }
    return apply_coat(surface, coat, color.w * strength, inside);
}

// Past the end of its list, a lane has some other bin's.
FN whole read_entry(Scene scene, whole entry, whole end) {
    return table_words(scene, choose_whole(entry < end, entry, wide_whole(FRAME(scene).decals.bins.w))).x;
}

FN Surface apply_decals(Scene scene, Surface surface, Hit hit, mask on_ground) {
    word4 bins = FRAME(scene).decals.bins;
    float4 to_bins = FRAME(scene).decals.to_bins;
    real2 bin = make2(hit.position.x * to_bins.x + to_bins.z, hit.position.z * to_bins.x + to_bins.w);
    mask binned =
        both(both(bin.x >= 0.0f, bin.x < to_float(bins.x)), both(bin.y >= 0.0f, bin.y < to_float(bins.y)));
    binned = both(binned, on_ground);
    whole index = to_whole(choose(binned, floor(bin.y) * to_float(bins.x) + floor(bin.x), 0.0f));
    whole4 range = table_words(scene, index + bins.z);
    whole end = choose_whole(binned, range.y, range.x);
    if (!any_lane(range.x < end)) {
        return surface;
    }
    Footprint footprint = ground_footprint(scene, hit);
    real3 position_pixel = make3(hit.position.x, hit.position.z, exp2(mip_level(footprint, 1.0f, 1.0f)));
    // On a wall, a projection from above would be all streaks.
    real strength = smoothstep(0.1f, 0.35f, hit.face_normal.y);
    // The lists rise by pattern. Lanes wait for each other at the end of each, so that a turn runs only one.
    whole entry = range.x;
    whole word = read_entry(scene, entry, end);
    int pattern = 0;
    while (pattern <= DECAL_RUBBLE) {
        mask has_it = both(entry < end, (word & ((1 << DECAL_PATTERN_BITS) - 1)) == pattern);
        if (any_lane(has_it)) {
            surface =
                apply_decal(scene, surface, pattern, word >> DECAL_PATTERN_BITS, position_pixel, strength, has_it);
            entry = choose_whole(has_it, entry + 1, entry);
            word = read_entry(scene, entry, end);
        } else {
            pattern++;
        }
    }
    return surface;
}

#endif
