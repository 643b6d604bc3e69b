/* pass.h as C, where the lanes are a run of texels along a row. */
#ifndef SANDTABLE_PASS_C_H
#define SANDTABLE_PASS_C_H

typedef struct Pass {
    whole x, y;
    const PassJob *job;
    int32_t column, row; /* Of the first lane. The column is even. */
} Pass;

#define pass_value(pass, index) ((pass).job->constants.values[index])
#define output_size(pass) ((pass).job->constants.output_extent)
#define input_size(pass, image) ((pass).job->constants.input_extents[image])

FN whole pass_lanes(void) {
    whole lanes = {0};
    UNROLLED for (int32_t lane = 0; lane < LANES; lane++) {
        lanes[lane] = lane;
    }
    return lanes;
}

FN Pass pass_at(const PassJob *job, int32_t column, int32_t row) {
    return (Pass){column + pass_lanes(), wide_whole(row), job, column, row};
}

FN uint16_t *pass_row(const PassTexels *image, int32_t y) {
    return image->channels + (ptrdiff_t)(y < 0 ? 0 : y < image->height ? y : image->height - 1) * 4 * image->pitch;
}

FN whole pass_clamp(whole index, int32_t count) {
    return choose_whole(index < count, index & (index > 0), wide_whole(count - 1));
}

FN Places pass_places(const PassTexels *image, whole x, whole y) {
    return lanes_places((pass_clamp(y, image->height) * 4 * image->pitch + pass_clamp(x, image->width)) *
                        (int32_t)sizeof(uint16_t));
}

/* The low half of each word. */
FN real pass_unpack(whole words) {
    return lanes_from_halves(__builtin_convertvector(words, half_bits));
}

FN real4 pass_gather(const PassTexels *image, whole x, whole y) {
    const Places places = pass_places(image, x, y);
    real channels[4];
    UNROLLED for (ptrdiff_t i = 0; i < 4; i++) {
        channels[i] = pass_unpack(lanes_gather_words(image->channels + i * image->pitch, &places));
    }
    return make4(channels[0], channels[1], channels[2], channels[3]);
}

/* Out of line, as few registers are both scattered and at an edge. */
static __attribute__((noinline, unused)) void pass_gather_at_edge(const PassTexels *image, const whole *x,
                                                                  const whole *y, TexelRun *run) {
    for (int i = 0; i < 4; i++) {
        run->texels[i] = pass_gather(image, *x + i, *y);
    }
}

FN TexelRun pass_gather_run(const PassTexels *image, whole x, whole y) {
    if (any_lane((x < 0) | (x > image->width - 4))) {
        TexelRun clamped;
        pass_gather_at_edge(image, (whole[]){x}, (whole[]){y}, &clamped);
        return clamped;
    }
    const Places places = pass_places(image, x, y);
    real4 channels[4];
    UNROLLED for (ptrdiff_t i = 0; i < 4; i++) {
        const whole2 words = lanes_gather_pairs(image->channels + i * image->pitch, &places);
        channels[i] = make4(pass_unpack(words.x), pass_unpack(words.x >> 16), pass_unpack(words.y),
                            pass_unpack(words.y >> 16));
    }
    return (TexelRun){{{channels[0].x, channels[1].x, channels[2].x, channels[3].x},
                       {channels[0].y, channels[1].y, channels[2].y, channels[3].y},
                       {channels[0].z, channels[1].z, channels[2].z, channels[3].z},
                       {channels[0].w, channels[1].w, channels[2].w, channels[3].w}}};
}

FN real4 pass_load_row(const uint16_t *first, ptrdiff_t pitch) {
    real channels[4];
    UNROLLED for (ptrdiff_t i = 0; i < 4; i++) {
        half_bits bits;
        memcpy(&bits, first + i * pitch, sizeof bits);
        channels[i] = lanes_from_halves(bits);
    }
    return make4(channels[0], channels[1], channels[2], channels[3]);
}

/* Lane i has the texel that is offsets[i] after the first, which is less than 2 * LANES. */
FN real4 pass_pick(const uint16_t *first, ptrdiff_t pitch, whole offsets) {
    const real4 low = pass_load_row(first, pitch);
    const real4 high = pass_load_row(first + LANES, pitch);
    return make4(lanes_pick_from_two(low.x, high.x, offsets), lanes_pick_from_two(low.y, high.y, offsets),
                 lanes_pick_from_two(low.z, high.z, offsets), lanes_pick_from_two(low.w, high.w, offsets));
}

FN int32_t pass_column(const PassTexels *image, int32_t x) {
    return x < 0 ? 0 : x < image->width ? x : image->width - 1;
}

FN real4 read_texel(Pass pass, int image, whole x, whole y) {
    return pass_gather(&pass.job->inputs[image], x, y);
}

/* Most runs lie close together in one row. */
FN TexelRun read_run(Pass pass, int image, whole x, whole y) {
    const PassTexels *texels = &pass.job->inputs[image];
    const int32_t first = pass_column(texels, x[0]);
    whole offsets[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        offsets[i] = pass_clamp(x + i, texels->width) - first;
    }
    if (__builtin_expect(any_lane((((offsets[0] | offsets[3]) & -2 * LANES) | (y - y[0])) != 0), 0)) {
        return pass_gather_run(texels, x, y);
    }
    TexelRun run;
    UNROLLED for (int i = 0; i < 4; i++) {
        run.texels[i] = pass_pick(pass_row(texels, y[0]) + first, texels->pitch, offsets[i]);
    }
    return run;
}

/* Lane i reads the column (doubled + i * step) / 2, rounded down. */
FN real4 pass_load(const PassTexels *image, int32_t doubled, int32_t step, int32_t y) {
    const whole offsets = ((doubled & 1) + pass_lanes() * step) >> 1;
    const int32_t first = doubled >> 1;
    if (__builtin_expect(first < 0 || first + offsets[LANES - 1] >= image->width, 0)) {
        const int32_t inside = pass_column(image, first);
        return pass_pick(pass_row(image, y) + inside, image->pitch,
                         pass_clamp(first + offsets, image->width) - inside);
    }
    const uint16_t *values = pass_row(image, y) + first;
    return step == 2 ? pass_load_row(values, image->pitch) : pass_pick(values, image->pitch, offsets);
}

FN real4 read_near(Pass pass, int image, int dx, int dy) {
    return pass_load(&pass.job->inputs[image], 2 * (pass.column + dx), 2, pass.row + dy);
}

FN real4 read_finer(Pass pass, int image, int dx, int dy) {
    return pass_load(&pass.job->inputs[image], 2 * (2 * pass.column + dx), 4, 2 * pass.row + dy);
}

/* Saying that the column is even makes the lanes' offsets constants. */
FN real4 read_coarser(Pass pass, int image, int dx, int dy) {
    return pass_load(&pass.job->inputs[image], (pass.column & ~1) + dx, 1, (pass.row + dy) >> 1);
}

/* The texels must be within the range of half floats. */
FN void pass_store(const PassTexels *image, int32_t x, int32_t y, real4 texel) {
    const real channels[4] = {texel.x, texel.y, texel.z, texel.w};
    UNROLLED for (ptrdiff_t i = 0; i < 4; i++) {
        const half_bits bits = lanes_to_halves(channels[i]);
        memcpy(pass_row(image, y) + i * image->pitch + x, &bits, sizeof bits);
    }
}

/* The same, to a place for each lane. */
FN void pass_scatter(const PassTexels *image, whole x, whole y, real4 texel) {
    const Places places = pass_places(image, x, y);
    const real channels[4] = {texel.x, texel.y, texel.z, texel.w};
    for (ptrdiff_t i = 0; i < 4; i++) {
        const half_bits bits = lanes_to_halves(channels[i]);
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            const uint16_t value = bits[lane];
            memcpy((char *)lanes_place(image->channels + i * image->pitch, &places, lane), &value, sizeof value);
        }
    }
}

/* Defines one of sand_PassCode.kernels. Its job is a copy, so that storing texels cannot change it. */
#define PASS_KERNEL(kernel, function)                                                                              \
    sand_Task kernel;                                                                                              \
    void kernel(void *context, uint32_t index, uint32_t worker) {                                                  \
        (void)worker;                                                                                              \
        const PassJob job = *(const PassJob *)context;                                                             \
        const int32_t top = (int32_t)index * PASS_TASK_ROWS;                                                       \
        for (int32_t y = top; y < top + PASS_TASK_ROWS && y < job.output.height; y++) {                            \
            for (int32_t x = 0; x < job.output.width; x += LANES) {                                                \
                pass_store(&job.output, x, y, bounded_texel(function(pass_at(&job, x, y))));                       \
            }                                                                                                      \
        }                                                                                                          \
    }

#endif
