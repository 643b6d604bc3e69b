// Reading Instance.look.
#ifndef SANDTABLE_SHADING_INSTANCE_H
#define SANDTABLE_SHADING_INSTANCE_H

#include "shading/packing.h"
#include "shading/records.h"

// About the radius of the instance's mesh, in the mesh's own units.
FN real instance_size(whole4 look) {
    return as_real((((look.y >> 24) & 255) + INSTANCE_SIZE_BIAS) << 21);
}

// Its alpha is 1 if the instance has an owner, and otherwise 0.
FN real4 instance_team(whole4 look) {
    real4 team = unpack_color(look.z);
    team.w = choose(look.z < 0, 1.0f, 0.0f);
    return team;
}

FN real instance_burn(whole4 look) {
    return to_real((look.z >> 24) & FULL_BURN) * (1.0f / FULL_BURN);
}

// A whole number, by which patterns are shifted.
FN real instance_seed(whole4 look) {
    return to_real(look.w & 255);
}

// The height in the mesh that its fire or its builders have reached.
FN real instance_front(whole4 look) {
    return as_real(look.w & ~255);
}

#endif
