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

FN Pass pass_at(const PassJob *job, int32_t column, int32_t row) {
    whole lanes = {0};
    UNROLLED for (int32_t lane = 0; lane < LANES; lane++) {
        lanes[lane] = lane;
    }
    return (Pass){column + lanes, wide_whole(row), job, column, row};
}

FN whole pass_clamp(whole index, int32_t count) {
    return choose_whole(index < count, index & (index > 0), wide_whole(count - 1));
}

FN real4 pass_gather(const PassTexels *input, whole x, whole y) {
    const whole index = pass_clamp(y, input->height) * input->pitch + pass_clamp(x, input->width);
    const Places places = lanes_places(index * (int32_t)sizeof(float4));
    return lanes_gather_reals(input->texels, &places);
}

FN real4 read_texel(Pass pass, int image, whole x, whole y) {
    return pass_gather(&pass.job->inputs[image], x, y);
}

/* Out of line, as few registers cross an edge. */
static __attribute__((noinline, cold, unused)) void pass_copy_clamped(float4 *to, const float4 *row, int32_t first,
                                                                      int32_t count, int32_t width) {
    for (int32_t x = first; x < first + count; x++) {
        *to++ = row[x < 0 ? 0 : x < width ? x : width - 1];
    }
}

/* Lane i reads the column (halves + i * step) / 2, rounded down. */
FN real4 pass_read_run(const PassTexels *input, int32_t halves, int32_t step, int32_t y) {
    Places places = {.same = false};
    UNROLLED for (int32_t lane = 0; lane < LANES; lane++) {
        places.offsets[lane] = (uint32_t)((halves & 1) + lane * step) / 2 * (uint32_t)sizeof(float4);
    }
    const int32_t first = halves >> 1;
    const int32_t count = ((halves & 1) + (LANES - 1) * step) / 2 + 1;
    const float4 *row = input->texels + (ptrdiff_t)(y < 0               ? 0
                                                    : y < input->height ? y
                                                                        : input->height - 1) *
                                            input->pitch;
    float4 clamped[2 * LANES];
    const bool inside = first >= 0 && first + count <= input->width;
    if (!inside) {
        pass_copy_clamped(clamped, row, first, count, input->width);
    }
    return lanes_gather_reals(inside ? row + first : clamped, &places);
}

FN real4 read_near(Pass pass, int image, int dx, int dy) {
    return pass_read_run(&pass.job->inputs[image], 2 * (pass.column + dx), 2, pass.row + dy);
}

FN real4 read_finer(Pass pass, int image, int dx, int dy) {
    return pass_read_run(&pass.job->inputs[image], 2 * (2 * pass.column + dx), 4, 2 * pass.row + dy);
}

/* Saying that the column is even makes the lanes' offsets constants. */
FN real4 read_coarser(Pass pass, int image, int dx, int dy) {
    return pass_read_run(&pass.job->inputs[image], (pass.column & ~1) + dx, 1, (pass.row + dy) >> 1);
}

FN void pass_store(float4 *to, real4 texel) {
    const real channels[4] = {texel.x, texel.y, texel.z, texel.w};
    const real4 transposed = lanes_transpose(channels);
    const real rows[4] = {transposed.x, transposed.y, transposed.z, transposed.w};
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        const real from = rows[lane % 4];
        const int first = lane / 4 * 4;
        const quad one = {from[first], from[first + 1], from[first + 2], from[first + 3]};
        memcpy(&to[lane], &one, sizeof one);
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
            float4 *row = job.output.texels + (ptrdiff_t)y * job.output.pitch;                                     \
            for (int32_t x = 0; x < job.output.width; x += LANES) {                                                \
                pass_store(row + x, bounded_texel(function(pass_at(&job, x, y))));                                 \
            }                                                                                                      \
        }                                                                                                          \
    }

#endif
