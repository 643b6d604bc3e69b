// What damage does to a shape. Every move is part of the way towards a point that lies inside both the mesh's box
// and its sphere, so neither is ever left. It is continuous in the position alone, so seams stay closed.
#ifndef SANDTABLE_SHADING_DENTS_H
#define SANDTABLE_SHADING_DENTS_H

#include <sandtable/lanes.h>

// Much like a sine, from 0 to 1, with a period of 1.
FN real ripple(real phase) {
    return smoothstep(0.0f, 0.5f, abs(fract(phase) - 0.5f));
}

// How far a vertex moves. The pattern goes by where it is `stored`, so it stays on a part that turns.
// `center_damage` and `density` are of the mesh's box: `density` is the inverse of its half size.
FN real3 dent(real3 stored, real3 posed, real4 center_damage, real3 density, real4 phases) {
    real3 place = mul3(sub3(stored, xyz(center_damage)), density);
    real3 offset = sub3(posed, xyz(center_damage));
    real damage = center_damage.w;
    real side = ripple(0.23f * place.x + 0.11f * place.z + phases.x);
    real end = ripple(0.27f * place.z - 0.13f * place.x + phases.y);
    real hollow = ripple(dot3(place, make3(0.55f, 0.35f, -0.4f)) + phases.z);
    real crease = ripple(dot3(place, make3(-0.7f, 0.9f, -1.0f)) + phases.w);

    // Walls cave in above their feet. The upper half sags later, and more at one corner than at the others.
    real footing = saturate(offset.y * density.y + 1.0f) * choose(density.y > 0.0f, 1.0f, 0.0f);
    real caving = damage * footing * (0.17f * hollow * (1.0f - 0.6f * side) + 0.05f * crease);
    real sagging = damage * (0.3f + 0.7f * damage) * (0.1f + 0.3f * side + 0.3f * end + 0.1f * hollow * crease);
    return make3(-caving * offset.x, -sagging * max(offset.y, 0.0f), -caving * offset.z);
}

#endif
