// The decals that need no art: tracks, scorch and rubble.
#ifndef SANDTABLE_SHADING_DECAL_PATTERNS_H
#define SANDTABLE_SHADING_DECAL_PATTERNS_H

#include "shading/ground.h"
#include "shading/noise.h"

// A point of a decal, in metres from its centre.
STRUCT(Spot) {
    real2 offset; // Along the world's x and z.
    real2 place;  // Along its own.
    real2 axis, half_size;
    real pixel; // Its size here.
    whole seed;
    real3 color;
};

// What a decal lays on the ground.
STRUCT(Coat) {
    real3 color;
    real alpha;
    real2 tilt; // Of the normal, towards the world's x and z.
};

FN Coat flat_coat(real3 color, real alpha) {
    Coat coat;
    coat.color = color;
    coat.alpha = alpha;
    coat.tilt = make2(0.0f, 0.0f);
    return coat;
}

FN Noise seeded_noise(Spot spot, real2 at, float density) {
    return plane_noise(at.x * density + to_real(spot.seed & 255), at.y * density + to_real((spot.seed >> 8) & 255));
}

// The share of a pixel that is covered, from its centre's distance inside an edge.
FN real soft_edge(real inside, real pixel) {
    return saturate(0.5f + inside / pixel);
}

// The ends are square, so that one stretch meets the next. Cleats fade out before they are as fine as a pixel.
FN Coat tracks_coat(Spot spot) {
    real tread = 0.25f * spot.half_size.x;
    real across = abs(spot.place.x) - (spot.half_size.x - tread);
    real wear = seeded_noise(spot, spot.offset, 1.7f).value;
    real band = soft_edge(tread * (0.65f + 0.25f * wear) - abs(across), max(spot.pixel, 0.3f * tread));
    real pitch = 1.3f * tread;
    real cleat = abs(4.0f * fract((spot.place.y + 0.6f * abs(across)) / pitch) - 2.0f) - 1.0f;
    real contrast = saturate(1.2f - 2.4f * spot.pixel / pitch);
    return flat_coat(spot.color,
                     band * (0.72f + 0.28f * contrast * clamp(2.0f * cleat, -1.0f, 1.0f)) * (0.7f + 0.3f * wear));
}

// Noise that depends on direction alone makes the rays. The soot thins into singed brown, round a shallow pit.
FN Coat scorch_coat(Spot spot) {
    real2 unit = make2(spot.place.x / spot.half_size.x, spot.place.y / spot.half_size.y);
    real radius = sqrt(unit.x * unit.x + unit.y * unit.y + 1e-6f);
    real rays = seeded_noise(spot, make2(unit.x / radius, unit.y / radius), 4.5f).value;
    Noise blots = seeded_noise(spot, unit, 6.0f);
    real reach = 0.58f + 0.3f * rays + 0.12f * blots.value;
    real soot = 1.0f - smoothstep(0.25f, 1.0f, radius / reach);
    real3 singed = add3(spot.color, make3(0.045f, 0.022f, 0.006f));
    real ash = 0.035f * blots.value * (1.0f - smoothstep(0.05f, 0.3f, radius));
    Coat coat = flat_coat(add3(mix3(singed, spot.color, soot), all3(ash)), saturate(1.25f * soot));
    real pit = 2.5f * soot * soot / spot.half_size.x;
    coat.tilt = make2(-pit * spot.offset.x, -pit * spot.offset.y);
    return coat;
}

// From 0 at the edge of a well rounded rectangle to 1 along its middle.
FN real heap_depth(Spot spot, real2 offset) {
    real2 place = along_axis(offset, spot.axis);
    real narrow = min(spot.half_size.x, spot.half_size.y);
    real x = max(abs(place.x) - spot.half_size.x + narrow, 0.0f) / narrow;
    real y = max(abs(place.y) - spot.half_size.y + narrow, 0.0f) / narrow;
    return 1.0f - sqrt(sqrt(x * x * x * x + y * y * y * y));
}

// How far outside a stone a point is, and in y and z the way that its nearest side faces. It is a rectangle with
// two corners knocked off, in cells of its layer's grid.
FN real3 stone_edge(real2 at, real2 axis, real2 half_size) {
    real2 own = along_axis(at, axis);
    real slant = 0.8f * own.x + 0.6f * own.y;
    real3 end = make3(abs(own.x) - half_size.x, choose(own.x < 0.0f, -1.0f, 1.0f), 0.0f);
    real3 side = make3(abs(own.y) - half_size.y, 0.0f, choose(own.y < 0.0f, -1.0f, 1.0f));
    real way = choose(slant < 0.0f, -1.0f, 1.0f);
    real3 corner = make3(abs(slant + 0.04f) - 0.56f * (half_size.x + half_size.y), 0.8f * way, 0.6f * way);
    real3 nearest = choose3(end.x > side.x, end, side);
    nearest = choose3(corner.x > nearest.x, corner, nearest);
    real2 facing = along_axis(make2(nearest.y, nearest.z), make2(axis.x, -axis.y));
    return make3(nearest.x, facing.x, facing.y);
}

// A grid with at most one stone in a cell, so that a pixel looks at only one. Each has bevelled sides, a tipped top
// and a painted shadow towards `shade_way`. Only those whose middles are `least_depth` into the heap are there.
FN Coat add_stones(Coat coat, Spot spot, real pitch, int layer, float least_depth, real2 shade_way) {
    real2 at = make2(spot.offset.x / pitch + 0.37f * to_float(layer), spot.offset.y / pitch);
    whole column = to_whole(floor(at.x));
    at.y += unpack_byte(scramble(column + spot.seed), 3);
    whole shape = scramble(scramble(column * 7919 + to_whole(floor(at.y)) * 104729 + spot.seed + layer));
    whole look = scramble(shape >> 3);
    at = make2(fract(at.x) - 0.42f - 0.16f * unpack_byte(look, 0), fract(at.y) - 0.5f);

    real depth = heap_depth(spot, make2(spot.offset.x - at.x * pitch, spot.offset.y - at.y * pitch));
    real pixel = spot.pixel / pitch;
    real present = choose(depth > least_depth + 0.42f * unpack_byte(shape, 0), saturate(2.0f - 3.0f * pixel), 0.0f);
    real3 turn = normalize3(make3(unpack_byte(shape, 3) - 0.501f, unpack_byte(shape, 2) - 0.501f, 0.0f));
    real2 axis = make2(turn.x, turn.y);
    real2 half_size = make2(0.24f + 0.16f * unpack_byte(shape, 1), 0.13f + 0.17f * unpack_byte(look, 1));
    real3 edge = stone_edge(at, axis, half_size);
    real shadow_edge = stone_edge(make2(at.x - shade_way.x, at.y - shade_way.y), axis, half_size).x;

    real shadow = 0.8f * present * soft_edge(-min(shadow_edge, edge.x - 0.02f), max(pixel, 0.06f));
    real shadowed = coat.alpha + shadow * (1.0f - coat.alpha);
    real3 under = scale3(coat.color, coat.alpha * (1.0f - shadow) / max(shadowed, 1e-4f));

    real stone = present * soft_edge(-edge.x, pixel);
    real bevel = soft_edge(edge.x + 0.07f, pixel);
    real tone = unpack_byte(look, 3);
    real3 rust = choose3(unpack_byte(look, 2) < 0.16f, make3(1.0f, 0.5f, 0.3f), all3(1.0f));
    real3 color = scale3(mul3(spot.color, rust), 0.35f + 0.95f * tone);
    coat.color = mix3(under, color, stone);
    coat.alpha = mix(shadowed, 1.0f, stone);
    coat.tilt = make2(mix(coat.tilt.x, 0.9f * bevel * edge.y + (tone - 0.5f) * 0.7f * axis.y, stone),
                      mix(coat.tilt.y, 0.9f * bevel * edge.z + (tone - 0.5f) * 0.7f * axis.x, stone));
    return coat;
}

// Gravel, stones and slabs, in a lumpy bed of ash. `to_sun` is the direction of the first light.
FN Coat rubble_coat(Spot spot, float4 to_sun) {
    Noise lumps = seeded_noise(spot, spot.offset, 1.1f);
    real depth = heap_depth(spot, spot.offset);
    real bed = depth - 0.42f * lumps.value;
    real3 ash = scale3(spot.color, 0.16f + 0.4f * smoothstep(0.05f, 0.5f, bed) * (0.3f + 0.7f * lumps.value));
    Coat coat = flat_coat(mul3(ash, make3(1.0f, 0.85f, 0.7f)),
                          smoothstep(-0.2f, 0.25f, bed) * smoothstep(0.0f, 0.25f, depth));
    coat.tilt = make2(-0.25f * lumps.slope.x, -0.25f * lumps.slope.y);

    real pitch = clamp(0.1f * min(spot.half_size.x, spot.half_size.y), 0.16f, 0.4f);
    real2 shade_way = make2(-0.17f * to_sun.x, -0.17f * to_sun.z);
    for (int layer = 0; layer < 4; layer++) {
        coat = add_stones(coat, spot, pitch, layer, 0.06f + 0.075f * to_float(layer), shade_way);
        pitch *= 1.65f;
    }
    // Soot lies over stones and ash alike.
    coat.color =
        scale3(coat.color, 0.35f + 0.65f * smoothstep(0.15f, 0.55f, seeded_noise(spot, spot.place, 0.6f).value));
    return coat;
}

#endif
