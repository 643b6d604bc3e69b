/* The part of lanes.h that host code shares with shading code: types that are the same in every lane. */
#ifndef SANDTABLE_LANES_SCALARS_H
#define SANDTABLE_LANES_SCALARS_H

#ifdef GL_core_profile

#define STRUCT(Name) struct Name
#define float4 vec4
#define word4 ivec4
#define to_float float

#else

#include "../base.h"

#define STRUCT(Name)                                                                                               \
    typedef struct Name Name;                                                                                      \
    struct Name

#define to_float(x) ((float)(x))

typedef sand_Vec4 float4;

typedef struct word4 {
    int32_t x, y, z, w;
} word4;

#endif
#endif
