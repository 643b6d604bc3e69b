// How many entries each chunk of culling has for each bucket. A chunk uses few of the buckets, and only those cost
// time.
#pragma once

#include "frame/objects/candidate.h"

// What bounds the size of some instances' triangles in any view.
typedef struct Extremes {
    float radius;    // The largest.
    float closeness; // The inverse of the least depth in view.
} Extremes;

static inline Extremes extremes_join(Extremes a, Extremes b) {
    return (Extremes){float_max(a.radius, b.radius), float_max(a.closeness, b.closeness)};
}

typedef struct Tally {
    uint32_t entries[LIST_COUNT]; // Counts, and then where to write.
    Extremes extremes;
} Tally;

// Zeroed is empty.
typedef struct Tallies {
    ARRAY(Tally) of_chunks; // By chunk and bucket. Only those that are used mean anything.
    ARRAY(uint64_t) used;   // A bit for each.
    ARRAY(Tally) totals;    // By bucket.
} Tallies;

sand_Status sand_tallies_begin(Tallies *tallies, Memory *memory, uint32_t chunk_count, uint32_t bucket_count);
void sand_tallies_sum(Tallies *tallies);

// Once the totals say where each bucket's entries start, makes the chunks' tallies say where theirs do.
void sand_tallies_allot(Tallies *tallies);
void sand_tallies_free(Tallies *tallies, Memory *memory);

// Chunks share no word of bits.
static inline size_t sand_tally_index(size_t bucket_count, uint32_t chunk, uint32_t bucket) {
    return chunk * ((bucket_count + 63) / 64 * 64) + bucket;
}

static inline Tally *sand_tally(const Tallies *tallies, uint32_t chunk, uint32_t bucket) {
    const size_t index = sand_tally_index(tallies->totals.count, chunk, bucket);
    if (!(tallies->used.items[index / 64] >> index % 64 & 1)) {
        tallies->used.items[index / 64] |= 1ull << index % 64;
        tallies->of_chunks.items[index] = (Tally){0};
    }
    return &tallies->of_chunks.items[index];
}
