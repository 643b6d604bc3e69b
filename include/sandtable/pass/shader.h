/* A shader as the build embeds it. Games need none of it. */
#ifndef SANDTABLE_PASS_SHADER_H
#define SANDTABLE_PASS_SHADER_H

#include <stddef.h>
#include <stdint.h>

/* Empty if the build left the format out. */
typedef struct ShaderBytes {
    const unsigned char *data;
    size_t size;
} ShaderBytes;

typedef struct ShaderCode {
    const char *name;
    ShaderBytes spirv, msl, dxil;
    /* What it declares, used or not. Metal's indices are made from these, so SDL must be told the same. */
    uint32_t samplers, read_textures, read_buffers, written_textures, written_buffers, uniform_buffers;
    uint32_t group_size[3]; /* Of a compute shader. */
} ShaderCode;

#endif
