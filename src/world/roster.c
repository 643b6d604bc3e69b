#include "world/roster.h"

#include "base/error.h"
#include "base/sort.h"

#include <SDL3/SDL_stdinc.h>

sand_Status sand_roster_reserve(Roster *roster, Memory *memory, size_t count) {
    TRY(ARRAY_RESERVE(memory, &roster->tags, count));
    return ARRAY_RESERVE(memory, &roster->objects, count);
}

void sand_roster_set_count(Roster *roster, size_t count) {
    roster->tags.count = count;
    roster->objects.count = count;
}

void sand_roster_free(Roster *roster, Memory *memory) {
    ARRAY_FREE(memory, &roster->tags);
    ARRAY_FREE(memory, &roster->objects);
}

uint32_t sand_roster_search(const Roster *roster, uint64_t id) {
    return (uint32_t)sand_search_keys(roster->tags.items, roster->tags.count, sizeof(Tag), id);
}

uint32_t sand_roster_find(const Roster *roster, uint64_t id) {
    const uint32_t index = sand_roster_search(roster, id);
    return index < roster->tags.count && roster->tags.items[index].id == id ? index : NONE;
}

// Hosts reuse a snapshot's ids, and a ghost that left when its id turned up on something else would tell of a death
// in the fog. The scenery's ids are never reused.
static bool is_ghost_of(const Object *ghost, const Object *object) {
    const bool stayed = ghost->position.x == object->position.x && ghost->position.z == object->position.z;
    const bool alike = ghost->mesh.index == object->mesh.index && ghost->player == object->player;
    return !(ghost->flags & OBJECT_GHOST) || stayed || alike;
}

uint32_t sand_ghost_keepers(const Ghost *ghost, const Roster *roster, const SightGrid *grid) {
    const uint32_t index = sand_roster_find(roster, ghost->id);
    uint32_t players = ghost->players & ~sand_object_watchers(&ghost->object, grid);
    if (index != NONE && is_ghost_of(&ghost->object, &roster->objects.items[index])) {
        players &= ~roster->tags.items[index].players;
    }
    return ghost->object.flags & OBJECT_REMEMBERED ? players : 0;
}

void sand_ghosts_dispel(Ghosts *ghosts, const Roster *roster, const SightGrid *grid) {
    size_t kept = 0;
    for (size_t i = 0; i < ghosts->count; i++) {
        Ghost ghost = ghosts->items[i];
        ghost.players = sand_ghost_keepers(&ghost, roster, grid);
        if (ghost.players != 0) {
            ghosts->items[kept++] = ghost;
        }
    }
    ghosts->count = kept;
}

static int compare_ghosts(const void *a, const void *b) {
    const uint64_t first = ((const Ghost *)a)->id;
    const uint64_t second = ((const Ghost *)b)->id;
    return (first > second) - (first < second);
}

void sand_ghosts_sort(Ghosts *ghosts) {
    for (size_t i = 1; i < ghosts->count; i++) {
        if (ghosts->items[i].id < ghosts->items[i - 1].id) {
            SDL_qsort(ghosts->items, ghosts->count, sizeof(Ghost), compare_ghosts);
            return;
        }
    }
}

size_t sand_ghosts_search(const Ghosts *ghosts, uint64_t id) {
    return sand_search_keys(ghosts->items, ghosts->count, sizeof(Ghost), id);
}
