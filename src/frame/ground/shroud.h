// The starting scenery passes the sight filter everywhere, but under the black of unexplored ground neither the
// cursor nor a bar may give it away.
#pragma once

#include "frame/ground/fog.h"
#include "frame/objects/culling.h"

// `candidate` is one of the culling's own, and `point` is on it, relative to the eye.
static inline bool sand_is_shrouded(const Culling *culling, const Fog *fog, const Candidate *candidate,
                                    Vec3 point) {
    const CullingInput *input = &culling->input;
    const bool retained = (size_t)(candidate - culling->candidates.items) < input->sighted->scenery_count;
    return input->sighted->viewer >= 0 && retained && candidate->player == SAND_NO_PLAYER &&
           candidate->kind != SAND_KIND_GROUND &&
           sand_fog_is_unexplored(fog, input->world, vec3_add(input->lens->eye, point));
}
