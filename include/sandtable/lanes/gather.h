/* The part of lanes/c.h that reads a different place in each lane. It loads whole records and transposes them,
 * which beats gather instructions, and needs none. */
#ifndef SANDTABLE_LANES_GATHER_H
#define SANDTABLE_LANES_GATHER_H

#define UNROLLED _Pragma("GCC unroll 16")

/* Byte offsets, one a lane. */
typedef struct Places {
    uint32_t offsets[LANES];
    bool same;
} Places;

FN Places lanes_places(whole offsets) {
    Places places;
    memcpy(places.offsets, &offsets, sizeof offsets);
    places.same = !any_lane(offsets != offsets[0]);
    /* Reloading the offsets from memory is cheaper than extracting them from the register, as compilers would. */
    __asm__("" : "+m"(places.offsets));
    return places;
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
        memcpy(&words, (const char *)base + places->offsets[0], sizeof words);
        return (whole4){wide_whole(words.x), wide_whole(words.y), wide_whole(words.z), wide_whole(words.w)};
    }
    real rows[4];
    UNROLLED for (int row = 0; row < 4; row++) {
        quad quads[LANES / 4];
        UNROLLED for (int k = 0; k < LANES / 4; k++) {
            memcpy(&quads[k], (const char *)base + places->offsets[4 * k + row], sizeof(quad));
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

/* Consecutive records, one a lane. */
FN real4 lanes_load_reals(const float4 *records) {
    Places places = {.same = false};
    UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) {
        places.offsets[lane] = lane * (uint32_t)sizeof *records;
    }
    return lanes_gather_reals(records, &places);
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
            memcpy(&first, (const char *)base + places->offsets[4 * k + 2 * half], sizeof first);
            memcpy(&second, (const char *)base + places->offsets[4 * k + 2 * half + 1], sizeof second);
            quads[k] = (quad)(two_pairs){first, second};
        }
        halves[half] = lanes_join(quads);
    }
    return (whole2){(whole)QUAD_SHUFFLE(halves[0], halves[1], 0, 2, 4, 6),
                    (whole)QUAD_SHUFFLE(halves[0], halves[1], 1, 3, 5, 7)};
}

#define LOCATE(Type, name, table, index)                                                                           \
    const Type *name##_table = (table);                                                                            \
    const Places name = lanes_places((index) * (int32_t)sizeof(Type))
#define reals(name, member) lanes_gather_reals(&name##_table->member, &(name))
#define wholes(name, member) lanes_gather_wholes(&name##_table->member, &(name))

#endif
