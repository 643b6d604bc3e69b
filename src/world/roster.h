// Objects as they are, and ghosts of them as players remember them. Both are kept by rising id, so that neither
// the order of submission nor anything hidden can change the order in which the rest is drawn.
#pragma once

#include "world/object.h"
#include "world/sight_grid.h"

// Apart from its object, so that the sight filter reads little.
typedef struct Tag {
    uint64_t id;
    uint32_t players; // Those who are shown it.
    union {
        uint32_t hidden_from; // In the scenery.
        struct {
            uint32_t next : 31; // In the earlier tick: where it moves to in the later, or NO_NEXT.
            uint32_t fleeting : 1;
        };
    };
} Tag;

enum { NO_NEXT = INT32_MAX };

typedef struct Roster {
    ARRAY(Tag) tags;
    ARRAY(Object) objects;
} Roster;

// A player is shown an object or one of its ghosts, or neither. A snapshot's id may since have gone to another.
typedef struct Ghost {
    uint64_t id;
    union {
        double seen_at;   // Of a snapshot's object.
        uint64_t host_id; // Of scenery.
    };
    uint32_t players;
    Object object;
} Ghost;

typedef ARRAY(Ghost) Ghosts;

sand_Status sand_roster_reserve(Roster *roster, Memory *memory, size_t count);
void sand_roster_set_count(Roster *roster, size_t count);
void sand_roster_free(Roster *roster, Memory *memory);

// The first index whose id is not below `id`, or the count.
uint32_t sand_roster_search(const Roster *roster, uint64_t id);

// The index of `id`, or NONE.
uint32_t sand_roster_find(const Roster *roster, uint64_t id);

// The players who see an object now.
static inline uint32_t sand_object_watchers(const Object *object, const SightGrid *grid) {
    return object->flags & OBJECT_ALWAYS_SHOWN ? grid->all_players
                                               : sand_players_seeing(grid, object->position, object->footprint);
}

// Those of a ghost's players who neither see its place, nor are shown its object in `roster`.
uint32_t sand_ghost_keepers(const Ghost *ghost, const Roster *roster, const SightGrid *grid);

// Leaves each ghost with those, and drops it if there are none.
void sand_ghosts_dispel(Ghosts *ghosts, const Roster *roster, const SightGrid *grid);
void sand_ghosts_sort(Ghosts *ghosts);

// In sorted ghosts, the first index whose id is not below `id`, or the count.
size_t sand_ghosts_search(const Ghosts *ghosts, uint64_t id);
