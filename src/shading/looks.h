// What an instance's state does to its surface: team colour, damage, construction and being a ghost.
#ifndef SANDTABLE_SHADING_LOOKS_H
#define SANDTABLE_SHADING_LOOKS_H

#include "shading/material.h"

// About the radius of the instance's mesh, in the mesh's own units.
FN real instance_size(whole4 look) {
    return as_real((((look.y >> 24) & 255) + INSTANCE_SIZE_BIAS) << 21);
}

FN real lattice_value(whole seed) {
    whole mixed = (seed ^ (seed >> 15)) * 0x2c1b3c6d;
    return unpack_byte((mixed ^ (mixed >> 12)) * 0x297a2d39, 3);
}

// Value noise, from 0 to 1.
FN real blotches(real3 point) {
    whole seed =
        to_whole(floor(point.x)) * 7919 + to_whole(floor(point.y)) * 104729 + to_whole(floor(point.z)) * 1299709;
    real3 t = make3(smoothstep(0.0f, 1.0f, fract(point.x)), smoothstep(0.0f, 1.0f, fract(point.y)),
                    smoothstep(0.0f, 1.0f, fract(point.z)));
    real value = wide(0.0f);
    for (int corner = 0; corner < 4; corner++) {
        int up = corner & 1;
        int ahead = corner >> 1;
        whole edge = seed + (up * 104729 + ahead * 1299709);
        real weight = mix(1.0f - t.y, t.y, to_float(up)) * mix(1.0f - t.z, t.z, to_float(ahead));
        value += weight * mix(lattice_value(edge), lattice_value(edge + 7919), t.x);
    }
    return value;
}

// Soot spreads from a few blotches until it covers most of the surface. `place` is in radii of the mesh.
FN Surface scorch(Surface surface, real3 place, real damage) {
    real noise = 0.7f * blotches(scale3(place, 3.3f)) + 0.3f * blotches(scale3(place, 11.0f));
    real soot = smoothstep(0.0f, 0.2f, 0.2f + 0.5f * damage - noise) * saturate(8.0f * damage);
    real kept = (1.0f - 0.9f * soot) * (1.0f - 0.25f * damage);
    surface.base_color = scale3(surface.base_color, kept);
    surface.emissive = scale3(surface.emissive, kept);
    surface.roughness = mix(surface.roughness, 1.0f, soot);
    surface.metallic *= 1.0f - soot;
    return surface;
}

// Above the height that has been built, the mesh is a dark shell ruled in its owner's colour, with a bright seam
// where the work is. `rise` is above that height, in radii of the mesh.
FN Surface scaffold(Surface surface, real3 place, real rise, real4 team) {
    mask unbuilt = rise > 0.0f;
    real3 glow = mix3(make3(0.9f, 0.55f, 0.15f), xyz(team), team.w);
    real rule = smoothstep(0.3f, 0.45f, abs(fract(place.y * 9.0f) - 0.5f));
    real seam = saturate(1.0f - rise * 25.0f);
    surface.base_color = choose3(unbuilt, add_scaled3(all3(0.03f), glow, 0.1f + 0.4f * rule), surface.base_color);
    surface.emissive =
        choose3(unbuilt, add_scaled3(all3(seam * 0.6f), glow, 0.35f * rule + 3.0f * seam), surface.emissive);
    surface.roughness = choose(unbuilt, 0.7f, surface.roughness);
    surface.metallic = choose(unbuilt, 0.0f, surface.metallic);
    return surface;
}

FN Surface apply_looks(Surface surface, Point point) {
    real4 team = unpack_color(point.look.z);
    real4 tint = unpack_color(point.look.x);
    surface.base_color = mul3(mix3(surface.base_color, xyz(team), surface.team_share * team.w), xyz(tint));

    real damage = unpack_byte(point.look.y, 1);
    real rise = point.mesh_position.y - as_real(point.look.w);
    if (any_lane(either(damage > 0.0f, rise > 0.0f))) {
        real inverse_size = 1.0f / instance_size(point.look);
        real3 place = scale3(point.mesh_position, inverse_size);
        surface = scaffold(scorch(surface, place, damage), place, max(rise, 0.0f) * inverse_size, team);
    }

    // A ghost is a memory, and gives off no light.
    mask ghost = has_flag(point.look.y, INSTANCE_GHOST);
    surface.emissive = choose3(ghost, all3(0.0f), surface.emissive);
    surface.alpha = choose(both(ghost, has_flag(surface.flags, MATERIAL_ADDITIVE)), 0.0f, surface.alpha);
    surface.alpha *= 1.0f - unpack_byte(point.look.y, 2);
    return surface;
}

#endif
