/* The part of lanes/c.h that reads a different place in each lane. It loads whole records and transposes them,
 * which beats gather instructions, and needs none. */
#ifndef SANDTABLE_LANES_GATHER_H
#define SANDTABLE_LANES_GATHER_H

#define UNROLLED _Pragma("GCC unroll 16")

/* Byte offsets, one a lane. They leave the register two at a time, and never through memory: on AMD's Zen 5, a
 * small load from a 64-byte store waits until all that came before the store has finished. */
typedef struct Places {
    uint64_t pairs[LANES / 2];
    bool same;
} Places;

FN Places lanes_places(whole offsets) {
    typedef uint64_t pairs __attribute__((vector_size(sizeof(whole))));
    Places places;
    UNROLLED for (int i = 0; i < LANES / 2; i++) {
        places.pairs[i] = ((pairs)offsets)[i];
    }
    places.same = !any_lane(offsets != offsets[0]);
    return places;
}

FN const char *lanes_place(const void *base, const Places *places, int lane) {
    return (const char *)base + (uint32_t)(places->pairs[lane / 2] >> lane % 2 * 32);
}

/* Transposes each 4x4 block: element j of a quad in rows[i] becomes element i of that quad in member j. */
FN real4 lanes_transpose(const real rows[4]) {
    const real low01 = QUAD_SHUFFLE(rows[0], rows[1], 0, 4, 1, 5);
    const real low23 = QUAD_SHUFFLE(rows[2], rows[3], 0, 4, 1, 5);
    const real high01 = QUAD_SHUFFLE(rows[0], rows[1], 2, 6, 3, 7);
    const real high23 = QUAD_SHUFFLE(rows[2], rows[3], 2, 6, 3, 7);
    return (real4){QUAD_SHUFFLE(low01, low23, 0, 1, 4, 5), QUAD_SHUFFLE(low01, low23, 2, 3, 6, 7),
                   QUAD_SHUFFLE(high01, high23, 0, 1, 4, 5), QUAD_SHUFFLE(high01, high23, 2, 3, 6, 7)};
}

/* Sixteen bytes from each place. */
FN whole4 lanes_gather_wholes(const void *base, const Places *places) {
    if (places->same) {
        word4 words;
        memcpy(&words, lanes_place(base, places, 0), sizeof words);
        return (whole4){wide_whole(words.x), wide_whole(words.y), wide_whole(words.z), wide_whole(words.w)};
    }
    real rows[4];
    UNROLLED for (int row = 0; row < 4; row++) {
        quad quads[LANES / 4];
        UNROLLED for (int k = 0; k < LANES / 4; k++) {
            memcpy(&quads[k], lanes_place(base, places, 4 * k + row), sizeof(quad));
        }
        rows[row] = lanes_join(quads);
    }
    const real4 columns = lanes_transpose(rows);
    return (whole4){(whole)columns.x, (whole)columns.y, (whole)columns.z, (whole)columns.w};
}

FN real4 lanes_gather_reals(const void *base, const Places *places) {
    const whole4 words = lanes_gather_wholes(base, places);
    return (real4){as_real(words.x), as_real(words.y), as_real(words.z), as_real(words.w)};
}

/* Sixteen bytes to each place, from the first lane to the last. */
FN void lanes_scatter_reals(void *base, const Places *places, real4 values) {
    const real4 rows = lanes_transpose((const real[]){values.x, values.y, values.z, values.w});
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        const real row = lane % 4 == 0 ? rows.x : lane % 4 == 1 ? rows.y : lane % 4 == 2 ? rows.z : rows.w;
        const quad record = lanes_quad(row, lane / 4);
        memcpy((char *)lanes_place(base, places, lane), &record, sizeof record);
    }
}

/* Of float4 records, in rows of `width` whose starts are `pitch` records apart. */
FN Places lanes_grid(uint32_t width, uint32_t pitch) {
    Places places = {.same = false};
    UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) {
        places.pairs[lane / 2] |= (uint64_t)sizeof(float4) * (lane / width * pitch + lane % width) << lane % 2 * 32;
    }
    return places;
}

/* Consecutive records, one a lane. */
FN real4 lanes_load_reals(const float4 *records) {
    const Places places = lanes_grid(LANES, 0);
    return lanes_gather_reals(records, &places);
}

FN void lanes_store_reals(float4 *records, real4 values) {
    const Places places = lanes_grid(LANES, 0);
    lanes_scatter_reals(records, &places, values);
}

typedef struct whole2 {
    whole x, y;
} whole2;

/* Eight bytes from each place. */
FN whole2 lanes_gather_pairs(const void *base, const Places *places) {
    typedef double two_pairs __attribute__((vector_size(16)));
    real halves[2];
    UNROLLED for (int half = 0; half < 2; half++) {
        quad quads[LANES / 4];
        UNROLLED for (int k = 0; k < LANES / 4; k++) {
            double first;
            double second;
            memcpy(&first, lanes_place(base, places, 4 * k + 2 * half), sizeof first);
            memcpy(&second, lanes_place(base, places, 4 * k + 2 * half + 1), sizeof second);
            quads[k] = (quad)(two_pairs){first, second};
        }
        halves[half] = lanes_join(quads);
    }
    return (whole2){(whole)QUAD_SHUFFLE(halves[0], halves[1], 0, 2, 4, 6),
                    (whole)QUAD_SHUFFLE(halves[0], halves[1], 1, 3, 5, 7)};
}

/* Four bytes from each place. */
FN whole lanes_gather_words(const void *base, const Places *places) {
    typedef int32_t four_words __attribute__((vector_size(16)));
    quad quads[LANES / 4];
    UNROLLED for (int k = 0; k < LANES / 4; k++) {
        int32_t words[4];
        UNROLLED for (int i = 0; i < 4; i++) {
            memcpy(&words[i], lanes_place(base, places, 4 * k + i), sizeof words[i]);
        }
        quads[k] = (quad)(four_words){words[0], words[1], words[2], words[3]};
    }
    return (whole)lanes_join(quads);
}

/* Starts to fetch what lies at each place, without waiting for it. */
FN void lanes_prefetch(const void *base, const Places *places) {
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        __builtin_prefetch(lanes_place(base, places, lane));
    }
}

#define LOCATE(Type, name, table, index)                                                                           \
    const Type *name##_table = (table);                                                                            \
    const Places name = lanes_places((index) * (int32_t)sizeof(Type))
#define reals(name, member) lanes_gather_reals(&name##_table->member, &(name))
#define wholes(name, member) lanes_gather_wholes(&name##_table->member, &(name))

#endif
