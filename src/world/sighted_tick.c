// The sight filter's pass over a snapshot. Workers first count what the viewer is shown, and then list it.
#include "base/error.h"
#include "base/jobs.h"
#include "world/sight_filter.h"

#include <SDL3/SDL_stdinc.h>

typedef struct Listing {
    Sighted *sighted;
    const Tick *tick, *next;
    Chunks chunks; // Of the roster.
    bool writes;
    uint32_t items[MAX_FINE_CHUNKS], fixtures[MAX_FINE_CHUNKS]; // Counts, and then where each chunk starts writing.
} Listing;

typedef struct Cursor {
    uint32_t item, fixture;
    size_t ghost;
} Cursor;

static void list_fixture(const Listing *listing, Cursor *cursor, Sighting sighting) {
    if (listing->writes) {
        listing->sighted->order.items[cursor->item] = ORDER_FIXTURE | cursor->fixture;
        listing->sighted->fixtures.items[cursor->fixture] = sighting;
    }
    cursor->item++;
    cursor->fixture++;
}

static void list_ghost(const Listing *listing, Cursor *cursor) {
    const Ghost *ghost = &listing->tick->ghosts.items[cursor->ghost++];
    if (sand_viewer_is_player(listing->sighted) && sand_viewer_is_among(listing->sighted, ghost->players)) {
        list_fixture(listing, cursor, (Sighting){ghost->id, &ghost->object, NULL});
    }
}

// An object on its way out of sight waits at its last seen place: moving would show where it has gone.
static bool is_seen_moving(const Listing *listing, const Tag *tag) {
    return listing->next && tag->next != NO_NEXT &&
           sand_viewer_is_among(listing->sighted, listing->next->roster.tags.items[tag->next].players);
}

static void list_object(const Listing *listing, Cursor *cursor, uint32_t index) {
    const Roster *roster = &listing->tick->roster;
    const Tag *tag = &roster->tags.items[index];
    if (!tag->fleeting) {
        const Object *next = is_seen_moving(listing, tag) ? &listing->next->roster.objects.items[tag->next] : NULL;
        list_fixture(listing, cursor, (Sighting){tag->id, &roster->objects.items[index], next});
        return;
    }
    if (listing->writes) {
        listing->sighted->order.items[cursor->item] = index | (is_seen_moving(listing, tag) ? ORDER_MOVES : 0u);
    }
    cursor->item++;
}

// A ghost comes just before the first object whose id is not below its own. Ids rise, so none but the last can be
// the greatest that there is.
static size_t first_ghost(const Tick *tick, uint32_t index) {
    return index == 0 ? 0 : sand_ghosts_search(&tick->ghosts, tick->roster.tags.items[index - 1].id + 1);
}

static void list_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Listing *listing = context;
    const Tick *tick = listing->tick;
    const uint32_t start = sand_chunk_start(listing->chunks, chunk);
    const uint32_t end = sand_chunk_start(listing->chunks, chunk + 1);
    Cursor cursor = {listing->items[chunk], listing->fixtures[chunk], first_ghost(tick, start)};
    for (uint32_t i = start; i < end; i++) {
        const Tag *tag = &tick->roster.tags.items[i];
        while (cursor.ghost < tick->ghosts.count && tick->ghosts.items[cursor.ghost].id <= tag->id) {
            list_ghost(listing, &cursor);
        }
        if (sand_viewer_is_among(listing->sighted, tag->players)) {
            list_object(listing, &cursor, i);
        }
    }
    while (end == tick->roster.tags.count && cursor.ghost < tick->ghosts.count) {
        list_ghost(listing, &cursor);
    }
    listing->items[chunk] = cursor.item;
    listing->fixtures[chunk] = cursor.fixture;
}

sand_Status sand_list_tick(Sighted *sighted, const World *world, const Tick *tick, const Tick *next) {
    Listing listing = {.sighted = sighted,
                       .tick = tick,
                       .next = next,
                       .chunks = sand_fine_chunks(world->jobs, tick->roster.tags.count)};
    listing.chunks.chunk_count = SDL_max(listing.chunks.chunk_count, 1); // There may be ghosts alone.
    sand_run(world->jobs, list_chunk, &listing, listing.chunks.chunk_count);
    const uint32_t item_count = sand_allot(listing.chunks, listing.items, 0);
    const uint32_t fixture_count = sand_allot(listing.chunks, listing.fixtures, (uint32_t)sighted->scenery_count);

    sighted->order.count = 0;
    sighted->fixtures.count = sighted->scenery_count;
    TRY(ARRAY_RESERVE_SNUG(world->memory, &sighted->order, tick->roster.tags.count + tick->ghosts.count));
    TRY(ARRAY_RESIZE(world->memory, &sighted->fixtures, fixture_count));
    sighted->order.count = item_count;
    sighted->next_objects = next ? next->roster.objects.items : NULL;
    listing.writes = true;
    sand_run(world->jobs, list_chunk, &listing, listing.chunks.chunk_count);
    return SAND_OK;
}
