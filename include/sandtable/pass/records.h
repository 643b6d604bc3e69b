/* What the back ends hand to a compiled pass. Games need none of it. */
#ifndef SANDTABLE_PASS_RECORDS_H
#define SANDTABLE_PASS_RECORDS_H

#include <sandtable/lanes/scalars.h>

#define PASS_INPUTS 4
#define PASS_VALUES 12
#define PASS_GROUP_SIZE 8 /* Texels along the side of a GPU's work group. */
#define PASS_TASK_ROWS 8

STRUCT(PassConstants) {
    float4 output_extent, input_extents[PASS_INPUTS]; /* The width, the height, and their inverses. */
    float4 values[PASS_VALUES];
};

#ifndef GL_core_profile

/* An image on the CPU. Each row is its four channels, one after the other and `pitch` half floats apart, so that
 * neighbouring texels are one load. Two of the widest registers can be read from any texel on. */
typedef struct PassTexels {
    uint16_t *channels;
    int32_t width, height, pitch;
} PassTexels;

typedef struct PassJob {
    PassConstants constants;
    PassTexels output, inputs[PASS_INPUTS];
} PassJob;

struct sand_PassCode {
    const struct ShaderCode *shader;
    sand_Task *kernels[3]; /* By sand_Simd. Each takes a PassJob, and the number of a run of PASS_TASK_ROWS. */
};

#endif
#endif
