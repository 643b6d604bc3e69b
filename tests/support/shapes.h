// Generated meshes and textures, in the pool's memory.
#pragma once

#include "support/random.h"
#include "support/test.h"

typedef struct Shape {
    uint32_t vertex_count, index_count;
    Vec3 *positions, *normals;
    Vec4 *tangents;
    Vec2 *uvs;
    uint32_t *indices;
} Shape;

// Each reaches from -1 to 1. The grid is level and faces up; u runs from 0 to 1 along X, and v along Z.
Shape shape_grid(uint32_t columns, uint32_t rows);
Shape shape_sphere(uint32_t columns, uint32_t rows);
Shape shape_box(void);

// A grid whose vertices have moved, by less than would fold a triangle over.
Shape shape_jittered_grid(Random *random, uint32_t cells);

// A copy with the object's transform baked in.
Shape shape_placed(Shape shape, const sand_Object *object);

sand_MeshPart shape_part(Shape shape, sand_Material material);

typedef struct Texel {
    uint8_t r, g, b, a;
} Texel;

// These start from sand_default_texture(). A checker's squares are one texel each, and noise is opaque.
sand_TextureDesc texture_checker(uint32_t width, uint32_t height, Texel even, Texel odd);
sand_TextureDesc texture_solid(Texel texel, sand_ColorSpace color_space);
sand_TextureDesc texture_noise(Random *random, uint32_t width, uint32_t height);
sand_TextureDesc texture_bumps(Random *random, uint32_t size);
