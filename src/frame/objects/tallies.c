#include "frame/objects/tallies.h"

#include "base/error.h"

sand_Status sand_tallies_begin(Tallies *tallies, Memory *memory, uint32_t chunk_count, uint32_t bucket_count) {
    const size_t count = sand_tally_index(bucket_count, chunk_count, 0);
    tallies->used.count = tallies->totals.count = 0;
    TRY(ARRAY_RESERVE(memory, &tallies->of_chunks, count));
    TRY(ARRAY_RESIZE_ZEROED(memory, &tallies->used, count / 64));
    return ARRAY_RESIZE_ZEROED(memory, &tallies->totals, bucket_count);
}

// Goes through the chunks in order.
static void visit_used(Tallies *tallies, void (*visit)(Tally *tally, Tally *total)) {
    const size_t stride = sand_tally_index(tallies->totals.count, 1, 0);
    for (size_t word = 0; word < tallies->used.count; word++) {
        for (uint64_t bits = tallies->used.items[word]; bits != 0; bits &= bits - 1) {
            const size_t index = 64 * word + (size_t)__builtin_ctzll(bits);
            visit(&tallies->of_chunks.items[index], &tallies->totals.items[index % stride]);
        }
    }
}

static void add(Tally *tally, Tally *total) {
    for (int list = 0; list < LIST_COUNT; list++) {
        total->entries[list] += tally->entries[list];
    }
    total->extremes = extremes_join(total->extremes, tally->extremes);
}

static void allot(Tally *tally, Tally *total) {
    const Tally start = *total;
    add(tally, total);
    *tally = start;
}

void sand_tallies_sum(Tallies *tallies) {
    visit_used(tallies, add);
}

void sand_tallies_allot(Tallies *tallies) {
    visit_used(tallies, allot);
}

void sand_tallies_free(Tallies *tallies, Memory *memory) {
    ARRAY_FREE(memory, &tallies->of_chunks);
    ARRAY_FREE(memory, &tallies->used);
    ARRAY_FREE(memory, &tallies->totals);
}
