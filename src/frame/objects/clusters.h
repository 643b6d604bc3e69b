// Clusters: the objects that stand in one square of the map, which a view keeps from frame to frame.
//
// A cluster that can neither be seen nor cast a shadow into view sleeps, and its members cost nothing. One that is
// wholly in view is culled once for them all. While the eye stays near where it was, its members keep their levels,
// and their instances are copied instead of worked out. None of this changes the packet: the same instances come
// out, in the same order, as without clusters.
//
// They are made from the sighted objects alone. A cluster is rebuilt when the sum of its members' digests changes,
// so it does not matter how the lists were renumbered, or whether they were made anew for some hidden reason.
#pragma once

#include "frame/objects/candidate.h"

// The cluster of all that is in none. It is always awake.
enum { LOOSE = 0 };

typedef struct Cluster {
    uint64_t cell;
    uint64_t digest, built_digest;
    uint32_t member_count;
    sand_Box feet;    // Round its members' positions.
    float reach;      // No member gets further than this from its position, whatever its pose, wear or sway.
    Interval heights; // Of its shadow receivers.

    // In this frame.
    uint8_t lists; // Those that any member may be in.
    bool alike;    // Each member is in all of them that it may be.
    bool settling; // The eye has stayed within `slack` of `anchor` since the last frame.
    Vec3 anchor;
    float slack;
    uint32_t stamp; // Changes with the anchor. Never 0.
} Cluster;

// A standing object. While it is steady and has its cluster's stamp, it is drawn from what follows that.
typedef struct Member {
    uint32_t stamp;
    bool steady;
    uint8_t level;       // As in the level memory.
    Candidate candidate; // Before culling, and relative to its position.
    Affine transform;    // To the host's world.
    word4 look;

    uint64_t place_digest, look_digest;
    uint32_t cluster;
} Member;

// Zeroed is empty.
typedef struct Clusters {
    ARRAY(Cluster) all;
    ARRAY(uint32_t) table;                           // Hashes cells to clusters, with a power of two of slots.
    ARRAY(uint8_t) asleep;                           // By cluster: all bits, or none.
    ARRAY(Member) members;                           // By sighted fixture.
    ARRAY(uint32_t) seats;                           // Their clusters again, close together.
    uint64_t serial, meshes_destroyed, replacements; // Of what they were made from.
    uint64_t settings;                               // A digest of all else that members were settled under.
    uint32_t last_stamp;

    Interval heights; // Of them all.
    uint32_t count;   // Those that have members.
    uint32_t rebuilt; // In this frame.
} Clusters;

sand_Status sand_clusters_follow(Clusters *clusters, const Sighted *sighted, const Assets *assets);

// Leaves every object loose.
void sand_clusters_forget(Clusters *clusters);
void sand_clusters_free(Clusters *clusters, Memory *memory);

// In cluster_culling.c.
typedef struct ClusterView {
    const Lens *lens;
    const Cascades *cascades;
    float icon_size;
    uint64_t settings;
} ClusterView;

void sand_clusters_cull(Clusters *clusters, const ClusterView *view);

// Writes the indices, among the first `count` fixtures, of those that are awake, and returns how many. The rest
// forget their levels, as culled members do.
uint32_t sand_clusters_list_awake(const Clusters *clusters, uint32_t count, uint8_t *levels, uint32_t *awake);

// `fixture` may be NONE.
static inline uint32_t sand_seat(const Clusters *clusters, uint32_t fixture) {
    return fixture < clusters->seats.count ? clusters->seats.items[fixture] : LOOSE;
}
