// Keeping the candidate and the instance of a cluster's member, for as long as the eye's moves cannot change them.
#pragma once

#include "frame/objects/culling.h"

// Of what surveys and instances depend on, but for the eye and the objects.
uint64_t sand_settings_digest(const Culling *culling, const sand_Quality *quality);

static inline bool sand_is_settled(const Member *member, const Cluster *cluster, uint8_t level) {
    return member->stamp == cluster->stamp && member->steady && member->level == level;
}

// One that has been found unsteady is not tried again until something changes.
static inline bool sand_may_settle(const Member *member, const Cluster *cluster) {
    return cluster->settling && (member->stamp != cluster->stamp || member->steady);
}

// `candidate` is that of the sighted object `index`, before culling.
void sand_settle(Member *member, const Cluster *cluster, const Culling *culling, uint32_t index,
                 const Candidate *candidate);

// Relative to the eye.
static inline Vec3 sand_member_place(const Member *member, const Lens *lens) {
    const Vec4 *rows = member->transform.rows;
    return vec3_sub((Vec3){rows[0].w, rows[1].w, rows[2].w}, lens->eye);
}

static inline Instance sand_settled_instance(const Member *member, const Lens *lens) {
    const Vec4 *rows = member->transform.rows;
    const Vec3 place = sand_member_place(member, lens);
    return (Instance){.row_x = vec4_from(vec4_xyz(rows[0]), place.x),
                      .row_y = vec4_from(vec4_xyz(rows[1]), place.y),
                      .row_z = vec4_from(vec4_xyz(rows[2]), place.z),
                      .look = member->look};
}
