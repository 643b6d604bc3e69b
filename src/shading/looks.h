// What an instance's state does to its surface: team colour, damage, fire, construction and being a ghost.
#ifndef SANDTABLE_SHADING_LOOKS_H
#define SANDTABLE_SHADING_LOOKS_H

#include "shading/material.h"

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
FN Surface scorch(Surface surface, real3 place, real damage, real seed) {
    real noise = 0.7f * blotches(add_scaled3(all3(seed), place, 3.3f)) + 0.3f * blotches(scale3(place, 11.0f));
    real soot = smoothstep(0.0f, 0.16f, 0.33f + 0.32f * damage - noise) * saturate(6.0f * damage);
    real kept = (1.0f - soot) * (1.0f - 0.3f * damage);
    // Soot has a colour of its own, or on bright paint it would read as a shadow.
    surface.base_color = add_scaled3(scale3(surface.base_color, kept), make3(0.03f, 0.021f, 0.015f), soot);
    surface.emissive = scale3(surface.emissive, kept);
    surface.roughness = mix(surface.roughness, 1.0f, soot);
    surface.metallic *= 1.0f - soot;
    return surface;
}

// Dents that are smaller than the triangles: slanted cells, some of which tilt the normal each its own way.
FN real3 crumple(real3 normal, real3 place, real damage, real seed) {
    whole cell = to_whole(floor(dot3(place, make3(3.7f, 2.1f, -1.3f)) + seed)) * 7919 +
                 to_whole(floor(dot3(place, make3(-1.9f, 3.4f, 2.3f)))) * 104729 +
                 to_whole(floor(dot3(place, make3(1.6f, -1.4f, 3.9f)))) * 1299709;
    whole bits = scramble(scramble(cell) >> 8);
    real3 tilt = make3(unpack_byte(bits, 1) - 0.5f, unpack_byte(bits, 2) - 0.5f, unpack_byte(bits, 3) - 0.5f);
    real strength = 0.7f * saturate(2.0f * (damage - unpack_byte(bits, 0)));
    return choose3(strength > 0.0f, normalize3(add_scaled3(normal, tilt, strength)), normal);
}

FN Surface set_alight(Surface surface, Fire fire) {
    surface.base_color = mix3(surface.base_color, make3(0.028f, 0.023f, 0.021f), fire.charred);
    surface.emissive = add_scaled3(fire.light, surface.emissive, 1.0f - fire.charred);
    surface.roughness = mix(surface.roughness, 1.0f, fire.charred);
    surface.metallic *= 1.0f - fire.charred;
    return surface;
}

// 1 at whole numbers, and 0 over most of the way between.
FN real strut(real across) {
    return smoothstep(0.36f, 0.45f, abs(fract(across) - 0.5f));
}

// Above the height that has been built, the mesh is a dark shell under a lattice in its owner's colour, with a
// bright seam where the work is. `rise` is above that height, in radii of the mesh.
FN Surface scaffold(Surface surface, real3 place, real rise, real4 team) {
    mask unbuilt = rise > 0.0f;
    real3 glow = mix3(make3(0.9f, 0.55f, 0.15f), xyz(team), team.w);
    // The struts' planes are slanted, so that every wall and roof cuts across both sets.
    real lattice =
        max(strut(4.5f * (place.x + place.y + place.z)), strut(4.5f * (place.x - 0.5f * place.y - place.z)));
    real seam = saturate(1.0f - rise * 30.0f);
    surface.base_color = choose3(unbuilt, add_scaled3(all3(0.02f + 0.05f * lattice), glow, 0.03f + 0.3f * lattice),
                                 surface.base_color);
    surface.emissive =
        choose3(unbuilt, add_scaled3(all3(seam * 0.6f), glow, 0.4f * lattice + 3.0f * seam), surface.emissive);
    surface.roughness = choose(unbuilt, 0.7f, surface.roughness);
    surface.metallic = choose(unbuilt, 0.0f, surface.metallic);
    return surface;
}

FN Surface apply_wear(Scene scene, Surface surface, Point point, real4 team) {
    real damage = unpack_byte(point.look.y, 1);
    real rise = point.mesh_height - instance_front(point.look);
    mask burning = instance_burn(point.look) > 0.0f;
    if (!any_lane(either(either(damage > 0.0f, burning), rise > 0.0f))) {
        return surface;
    }
    real inverse_size = 1.0f / instance_size(point.look);
    real3 place = scale3(point.mesh_position, inverse_size);
    if (any_lane(damage > 0.0f)) {
        surface = scorch(surface, place, damage, instance_seed(point.look));
        surface.normal = crumple(surface.normal, place, damage, instance_seed(point.look));
    }
    if (any_lane(burning)) {
        real depth = choose(burning, -rise, 0.0f) * inverse_size;
        surface = set_alight(surface, find_fire(place, depth, point.look, FRAME(scene).flames.x));
    }
    return scaffold(surface, place, choose(burning, 0.0f, max(rise, 0.0f)) * inverse_size, team);
}

FN Surface apply_looks(Scene scene, Surface surface, Point point) {
    real4 team = instance_team(point.look);
    real4 tint = unpack_color(point.look.x);
    mask ghost = has_flag(point.look.y, INSTANCE_GHOST);
    real3 painted = mix3(surface.base_color, xyz(team), surface.team_share * team.w);
    // A ghost is washed out, or a dark building would be lost in the fog.
    real pallor = choose(ghost, 0.3f * (1.0f - surface.team_share), 0.0f);
    surface.base_color = mul3(mix3(painted, all3(1.0f), pallor), xyz(tint));
    surface.emissive = scale3(surface.emissive, tint.w * tint.w);
    surface = apply_wear(scene, surface, point, team);

    // A ghost is a memory, and gives off no light.
    surface.emissive = choose3(ghost, all3(0.0f), surface.emissive);
    surface.alpha = choose(both(ghost, has_flag(surface.flags, MATERIAL_ADDITIVE)), 0.0f, surface.alpha);
    surface.alpha *= 1.0f - unpack_byte(point.look.y, 2);
    return surface;
}

#endif
