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

FN float *pass_row(const PassTexels *image, int32_t y) {
    return image->channels + (ptrdiff_t)(y < 0 ? 0 : y < image->height ? y : image->height - 1) * 4 * image->pitch;
}

FN whole pass_clamp(whole index, int32_t count) {
    return choose_whole(index < count, index & (index > 0), wide_whole(count - 1));
}

FN Places pass_places(const PassTexels *image, whole x, whole y) {
    return lanes_places((pass_clamp(y, image->height) * 4 * image->pitch + pass_clamp(x, image->width)) *
                        (int32_t)sizeof(float));
}

FN real4 pass_gather(const PassTexels *image, whole x, whole y) {
    const Places places = pass_places(image, x, y);
    const float *first = image->channels;
    const ptrdiff_t pitch = image->pitch;
    return make4(as_real(lanes_gather_pairs(first, &places).x),
                 as_real(lanes_gather_pairs(first + pitch, &places).x),
                 as_real(lanes_gather_pairs(first + 2 * pitch, &places).x),
                 as_real(lanes_gather_pairs(first + 3 * pitch, &places).x));
}

/* Out of line, as few registers cross an edge. */
static __attribute__((noinline, cold, unused)) void pass_gather_at_edge(const PassTexels *image, const whole *x,
                                                                        const whole *y, int count, real4 *texels) {
    for (int i = 0; i < count; i++) {
        texels[i] = pass_gather(image, *x + i, *y);
    }
}

FN real4 pass_pick(const float *first, ptrdiff_t pitch, whole indices) {
    return make4(lanes_pick(first, indices), lanes_pick(first + pitch, indices),
                 lanes_pick(first + 2 * pitch, indices), lanes_pick(first + 3 * pitch, indices));
}

FN TexelRun pass_gather_run(const PassTexels *image, whole x, whole y) {
    TexelRun run;
    const whole along = x - x[0];
    if (any_lane((x < 0) | (x > image->width - 4))) {
        TexelRun clamped;
        pass_gather_at_edge(image, &x, &y, 4, clamped.texels);
        run = clamped;
    } else if (!any_lane(((along & -LANES) | (y - y[0])) != 0)) {
        UNROLLED for (int i = 0; i < 4; i++) {
            run.texels[i] = pass_pick(pass_row(image, y[0]) + x[0] + i, image->pitch, along);
        }
    } else {
        const Places places = pass_places(image, x, y);
        real4 channels[4];
        UNROLLED for (ptrdiff_t i = 0; i < 4; i++) {
            channels[i] = lanes_gather_reals(image->channels + i * image->pitch, &places);
        }
        run = (TexelRun){{{channels[0].x, channels[1].x, channels[2].x, channels[3].x},
                          {channels[0].y, channels[1].y, channels[2].y, channels[3].y},
                          {channels[0].z, channels[1].z, channels[2].z, channels[3].z},
                          {channels[0].w, channels[1].w, channels[2].w, channels[3].w}}};
    }
    return run;
}

FN real4 read_texel(Pass pass, int image, whole x, whole y) {
    return pass_gather(&pass.job->inputs[image], x, y);
}

FN TexelRun read_run(Pass pass, int image, whole x, whole y) {
    return pass_gather_run(&pass.job->inputs[image], x, y);
}

/* Lane i has values[offsets[i]], for offsets that are constants below 2 * LANES. */
FN real pass_load_channel(const float *values, whole offsets) {
    real near;
    memcpy(&near, values, sizeof near);
    if (offsets[LANES - 1] >= LANES) {
        return choose(offsets < LANES, lanes_pick(values, offsets & (LANES - 1)),
                      lanes_pick(values + LANES, offsets & (LANES - 1)));
    }
    return offsets[LANES - 1] == LANES - 1 ? near : lanes_pick(values, offsets);
}

/* Lane i reads the column (halves + i * step) / 2, rounded down. */
FN real4 pass_load(const PassTexels *image, int32_t halves, int32_t step, int32_t y) {
    const whole offsets = ((halves & 1) + pass_lanes() * step) >> 1;
    const int32_t first = halves >> 1;
    if (first < 0 || first + offsets[LANES - 1] >= image->width) {
        real4 clamped;
        pass_gather_at_edge(image, (whole[]){first + offsets}, (whole[]){wide_whole(y)}, 1, &clamped);
        return clamped;
    }
    const float *values = pass_row(image, y) + first;
    const ptrdiff_t pitch = image->pitch;
    return make4(pass_load_channel(values, offsets), pass_load_channel(values + pitch, offsets),
                 pass_load_channel(values + 2 * pitch, offsets), pass_load_channel(values + 3 * pitch, offsets));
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

FN void pass_store(const PassTexels *image, int32_t x, int32_t y, real4 texel) {
    const real channels[4] = {texel.x, texel.y, texel.z, texel.w};
    UNROLLED for (ptrdiff_t i = 0; i < 4; i++) {
        memcpy(pass_row(image, y) + i * image->pitch + x, &channels[i], sizeof(real));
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
