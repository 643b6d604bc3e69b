// Which cluster each standing object is in, and how far each cluster reaches.
#include "frame/objects/clusters.h"

#include "assets/meshes/geometry.h"
#include "base/digest.h"
#include "base/error.h"
#include "frame/objects/pace.h"

#define CELL_METRES 32.0f

// Covers the most that the wind can lean a plant.
#define SWAY_ROOM 1.3f

// What reaches across cells would keep its neighbours awake, so all such objects share a cell of their own.
#define GIANTS_CELL 0x8000000080000000u

enum { FIRST_SLOTS = 64, MOST_SPARE_CLUSTERS = 1024 };

typedef struct Intake {
    Clusters *clusters;
    const Sighted *sighted;
    const Assets *assets;
} Intake;

static Stance standing(const Object *object) {
    return (Stance){object->position, object->rotation, object->scale};
}

static float find_reach(const Object *object, const Assets *assets) {
    if (!sand_is_drawable(object, standing(object), assets)) {
        return 0.0f;
    }
    const Mesh *mesh = &assets->meshes.items[object->mesh.index];
    const float radius = float_max(mesh->radius, float_max(mesh->skeleton.reach, mesh->skeleton.clip_reach));
    return SWAY_ROOM * (2.0f * vec3_length(box_center(mesh->bounds)) + radius) *
           vec3_largest(vec3_abs(object->scale));
}

static uint64_t find_cell(const Object *object, const Assets *assets) {
    const uint32_t column = (uint32_t)(int32_t)floorf(object->position.x / CELL_METRES);
    const uint32_t row = (uint32_t)(int32_t)floorf(object->position.z / CELL_METRES);
    return find_reach(object, assets) > 2.0f * CELL_METRES ? GIANTS_CELL : (uint64_t)row << 32 | column;
}

static uint32_t *find_slot(const Clusters *clusters, uint64_t cell) {
    for (uint64_t index = sand_digest(0, cell);; index++) {
        uint32_t *slot = &clusters->table.items[index & (clusters->table.count - 1)];
        if (*slot == LOOSE || clusters->all.items[*slot].cell == cell) {
            return slot;
        }
    }
}

// Makes room for one more cluster, and keeps the table under half full.
static sand_Status make_room(Clusters *clusters, Memory *memory) {
    const size_t count = clusters->all.count;
    TRY(ARRAY_RESERVE(memory, &clusters->all, count + 1));
    TRY(ARRAY_RESERVE(memory, &clusters->asleep, count + 1));
    if (2 * count >= clusters->table.count) {
        TRY(ARRAY_RESIZE(memory, &clusters->table,
                         clusters->table.count > 0 ? 2 * clusters->table.count : FIRST_SLOTS));
        memset(clusters->table.items, 0, ARRAY_BYTES(&clusters->table));
        for (uint32_t i = LOOSE + 1; i < count; i++) {
            *find_slot(clusters, clusters->all.items[i].cell) = i;
        }
    }
    return SAND_OK;
}

static uint32_t add_cluster(Clusters *clusters, uint64_t cell) {
    clusters->all.items[clusters->all.count] = (Cluster){.cell = cell, .heights = EMPTY_INTERVAL, .slack = -1.0f};
    clusters->asleep.items[clusters->all.count] = 0;
    clusters->asleep.count = ++clusters->all.count;
    return (uint32_t)clusters->all.count - 1;
}

static sand_Status find_cluster(Clusters *clusters, Memory *memory, uint64_t cell, uint32_t *cluster) {
    TRY(make_room(clusters, memory));
    uint32_t *slot = find_slot(clusters, cell);
    if (*slot == LOOSE) {
        *slot = add_cluster(clusters, cell);
    }
    *cluster = *slot;
    return SAND_OK;
}

// Of all that its cluster's bounds depend on. 0 if it is on the move, and so in none.
static uint64_t place_digest(const Sighting *sighting, const Assets *assets) {
    const Object *object = sighting->object;
    const uint64_t state =
        (uint64_t)(object->flags & OBJECT_RECEIVES_SHADOW) << 1 | HANDLE_LIVE(&assets->mesh_handles, object->mesh);
    return sand_sighting_stays(sighting) ? sand_digest(sand_place_digest(object), state) | 1 : 0;
}

// Of all else that its candidate and its instance depend on.
static uint64_t look_digest(const Sighting *sighting) {
    const Object *from = sighting->object;
    const Object *to = sighting->next ? sighting->next : from;
    const uint8_t state[2][8] = {{from->seed, (uint8_t)from->player, from->kind, from->flags, from->build_progress,
                                  from->stealth, from->sway, from->vanish_size},
                                 {from->motion.clips[PLAYING], from->motion.fade, to->motion.fade}};
    uint64_t words[2];
    memcpy(words, state, sizeof state);
    const uint64_t wear = (uint64_t)wear_bits(from->wear) << 32 | wear_bits(to->wear);
    return sand_digest(sand_digest(sand_digest(sand_digest(0, words[0]), words[1]), wear), from->tint);
}

static void move_member(Clusters *clusters, Member *member, uint32_t cluster, uint64_t digest) {
    if (member->cluster != LOOSE) {
        clusters->all.items[member->cluster].digest -= member->place_digest;
        clusters->all.items[member->cluster].member_count--;
    }
    if (cluster != LOOSE) {
        clusters->all.items[cluster].digest += digest;
        clusters->all.items[cluster].member_count++;
    }
    *member = (Member){.place_digest = digest, .cluster = cluster};
}

// Makes a member stand for a fixture, whatever it stood for before.
static sand_Status enrol(const Intake *intake, uint32_t index) {
    Clusters *clusters = intake->clusters;
    const Sighting *sighting = &intake->sighted->fixtures.items[index];
    if (index >= clusters->members.count) {
        TRY(ARRAY_RESIZE_ZEROED(intake->assets->memory, &clusters->members, index + 1));
    }
    Member *member = &clusters->members.items[index];
    const bool may_stand = index < intake->sighted->scenery_count || !sand_is_fleeting(sighting->object->kind);
    const uint64_t place = may_stand ? place_digest(sighting, intake->assets) : 0;
    if (place != member->place_digest) {
        uint32_t cluster = LOOSE;
        if (place != 0) {
            TRY(find_cluster(clusters, intake->assets->memory, find_cell(sighting->object, intake->assets),
                             &cluster));
        }
        move_member(clusters, member, cluster, place);
    }
    const uint64_t look = look_digest(sighting);
    if (look != member->look_digest) {
        member->look_digest = look;
        member->stamp = 0;
    }
    clusters->seats.items[index] = member->cluster;
    return SAND_OK;
}

static sand_Status enrol_scenery(const Intake *intake) {
    const Sighted *sighted = intake->sighted;
    TRY(ARRAY_RESERVE(intake->assets->memory, &intake->clusters->members, sighted->scenery_count));
    for (size_t block = 0; block < sighted->block_serials.count; block++) {
        if (sighted->block_serials.items[block] > intake->clusters->serial) {
            const Range range = sand_scenery_block(sighted, block);
            for (uint32_t i = range.first; i < range.first + range.count; i++) {
                TRY(enrol(intake, i));
            }
        }
    }
    return SAND_OK;
}

static sand_Status enrol_snapshot(const Intake *intake) {
    Clusters *clusters = intake->clusters;
    const uint32_t member_count = (uint32_t)intake->sighted->fixtures.count;
    for (uint32_t i = (uint32_t)intake->sighted->scenery_count; i < member_count; i++) {
        TRY(enrol(intake, i));
    }
    while (clusters->members.count > member_count) {
        move_member(clusters, &clusters->members.items[--clusters->members.count], LOOSE, 0);
    }
    return SAND_OK;
}

static bool is_stale(const Cluster *cluster) {
    return cluster->digest != cluster->built_digest;
}

static void widen(Cluster *cluster, const Object *object, const Assets *assets) {
    cluster->feet = box_include(cluster->feet, object->position);
    cluster->reach = float_max(cluster->reach, find_reach(object, assets));
    if (sand_is_drawable(object, standing(object), assets)) {
        const Mesh *mesh = &assets->meshes.items[object->mesh.index];
        cluster->heights = interval_join(
            cluster->heights, sand_receiver_heights(object, mesh, standing(object), mesh->skeleton.moves));
    }
}

static void rebuild(const Intake *intake) {
    Clusters *clusters = intake->clusters;
    for (size_t i = 0; i < clusters->all.count; i++) {
        Cluster *cluster = &clusters->all.items[i];
        if (is_stale(cluster)) {
            cluster->feet = box_empty();
            cluster->reach = 0.0f;
            cluster->heights = EMPTY_INTERVAL;
            clusters->rebuilt++;
        }
    }
    for (size_t i = 0; i < clusters->seats.count && clusters->rebuilt > 0; i++) {
        Cluster *cluster = &clusters->all.items[clusters->seats.items[i]];
        if (is_stale(cluster)) {
            widen(cluster, intake->sighted->fixtures.items[i].object, intake->assets);
        }
    }
    clusters->heights = EMPTY_INTERVAL;
    clusters->count = 0;
    for (size_t i = 0; i < clusters->all.count; i++) {
        Cluster *cluster = &clusters->all.items[i];
        cluster->built_digest = cluster->digest;
        clusters->heights = interval_join(clusters->heights, cluster->heights);
        clusters->count += cluster->member_count > 0;
    }
}

sand_Status sand_clusters_follow(Clusters *clusters, const Sighted *sighted, const Assets *assets) {
    clusters->rebuilt = 0;
    if (clusters->replacements != assets->replacements) {
        clusters->replacements = assets->replacements;
        sand_clusters_forget(clusters);
    }
    if (clusters->meshes_destroyed != assets->meshes_destroyed) {
        clusters->meshes_destroyed = assets->meshes_destroyed;
        clusters->serial = 0;
    }
    if (clusters->serial == sighted->serial) {
        return SAND_OK;
    }
    // Something that wanders for ever must not leave a trail of empty cells.
    if (clusters->all.count > 2 * (size_t)clusters->count + MOST_SPARE_CLUSTERS) {
        sand_clusters_forget(clusters);
    }
    if (clusters->all.count == 0) {
        TRY(make_room(clusters, assets->memory));
        add_cluster(clusters, 0);
    }
    const Intake intake = {clusters, sighted, assets};
    TRY(ARRAY_RESERVE(assets->memory, &clusters->seats, sighted->fixtures.capacity));
    clusters->seats.count = sighted->fixtures.count;
    TRY(enrol_scenery(&intake));
    TRY(enrol_snapshot(&intake));
    rebuild(&intake);
    clusters->serial = sighted->serial;
    return SAND_OK;
}

void sand_clusters_forget(Clusters *clusters) {
    clusters->all.count = clusters->table.count = clusters->asleep.count = 0;
    clusters->members.count = clusters->seats.count = 0;
    clusters->serial = 0;
    clusters->heights = EMPTY_INTERVAL;
    clusters->count = clusters->rebuilt = 0;
}

void sand_clusters_free(Clusters *clusters, Memory *memory) {
    ARRAY_FREE(memory, &clusters->all);
    ARRAY_FREE(memory, &clusters->table);
    ARRAY_FREE(memory, &clusters->asleep);
    ARRAY_FREE(memory, &clusters->members);
    ARRAY_FREE(memory, &clusters->seats);
}
