// What each snapshot does to the lasting marks. Every viewer counts only its own against a cap, so which of them
// fades never depends on what it has not seen. For the same reason, a mark waits out its whole life for the
// players who have yet to see it: if a crowd of others could push it out, its absence would tell of that crowd.
#include "world/marks.h"

enum { VIEWERS = SAND_MAX_PLAYERS + 1 };

// Counts from the newest mark back, by kind.
typedef struct Tallies {
    uint32_t lasting[VIEWERS], fading[VIEWERS];
} Tallies;

sand_Status sand_marks_make_room(Marks *marks) {
    return ARRAY_RESERVE(marks->pictures.assets->memory, &marks->kept, 2 * marks->kept.count);
}

// Players may have come by a mark in the abandoned future, so they must all see it again.
static void rewind_mark(sand_MarkMemory *kept, const SightGrid *grid, double now) {
    if (kept->mark.time > now || kept->fading) {
        kept->viewers = 0;
        kept->unaware = 0;
    } else if (!kept->common && sand_sight_grid_committed(grid)) {
        kept->viewers &= SAND_SPECTATOR_BIT;
        kept->unaware = kept->removed ? 0 : grid->all_players & ~kept->mark.hidden_from;
    }
}

static void observe_mark(sand_MarkMemory *kept, const SightGrid *grid, double now) {
    const sand_Mark *mark = &kept->mark;
    if (!kept->removed && (kept->unaware == 0 || mark->time > now)) {
        return;
    }
    const uint32_t seeing =
        sand_players_seeing(grid, (Vec3){mark->position.x, 0.0f, mark->position.y}, mark->footprint);
    kept->viewers = kept->removed ? kept->viewers & ~(uint64_t)seeing : kept->viewers | (kept->unaware & seeing);
    kept->unaware &= ~seeing;
}

// Counts a mark for each of `viewers`, and returns those for whom it is one too many.
static uint64_t count_against(uint32_t *counts, uint64_t viewers, uint32_t cap) {
    uint64_t over = 0;
    for (; viewers != 0; viewers &= viewers - 1) {
        const int viewer = __builtin_ctzll(viewers);
        over |= (uint64_t)(++counts[viewer] > cap) << viewer;
    }
    return over;
}

// Takes a mark from the viewers who have too many newer ones, and returns a copy that fades for them. Fading marks
// have the same cap again, and past that they go at once.
static sand_MarkMemory apply_cap(sand_MarkMemory *kept, Tallies *tallies, uint32_t cap, double now) {
    sand_MarkMemory copy = *kept;
    if (!kept->fading) {
        copy.viewers = count_against(tallies->lasting, kept->viewers, cap);
        copy.unaware = 0;
        copy.end = fmin(kept->end, now + kept->mark.fade);
        copy.fading = true;
    }
    kept->viewers &= ~copy.viewers;
    copy.viewers &= ~count_against(tallies->fading, copy.viewers, cap);
    return copy;
}

// From the newest back, into the far end of the array, since each mark may become two.
static void apply_caps(Marks *marks, double now) {
    Tallies tallies[SAND_MARK_KINDS] = {0};
    sand_MarkMemory *items = marks->kept.items;
    const size_t end = 2 * marks->kept.count;
    size_t first = end;
    for (size_t i = marks->kept.count; i-- > 0;) {
        sand_MarkMemory kept = items[i];
        const sand_MarkMemory copy = apply_cap(&kept, &tallies[kept.mark.kind], marks->caps[kept.mark.kind], now);
        if (copy.viewers != 0) {
            items[--first] = copy;
        }
        if ((kept.viewers | kept.unaware) != 0) {
            items[--first] = kept;
        }
    }
    marks->kept.count = end - first;
    memmove(items, items + first, ARRAY_BYTES(&marks->kept));
}

void sand_marks_observe(Marks *marks, const SightGrid *grid, double before, double now) {
    if (marks->kept.count == 0) {
        return;
    }
    for (size_t i = 0; i < marks->kept.count; i++) {
        sand_MarkMemory *kept = &marks->kept.items[i];
        if (now < before) {
            rewind_mark(kept, grid, now);
        }
        // Frames may still show any time between the two snapshots.
        if (kept->end <= fmin(before, now)) {
            kept->viewers = 0;
            kept->unaware = 0;
        }
        observe_mark(kept, grid, now);
    }
    apply_caps(marks, now);
    marks->revision++;
}
