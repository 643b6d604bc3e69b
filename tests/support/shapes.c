#include "support/shapes.h"

#include "support/pool.h"

static Shape shape_create(uint32_t vertex_count, uint32_t index_count) {
    return (Shape){
        .vertex_count = vertex_count,
        .index_count = index_count,
        .positions = POOL_ARRAY(Vec3, vertex_count),
        .normals = POOL_ARRAY(Vec3, vertex_count),
        .tangents = POOL_ARRAY(Vec4, vertex_count),
        .uvs = POOL_ARRAY(Vec2, vertex_count),
        .indices = POOL_ARRAY(uint32_t, index_count),
    };
}

static void set_quad(uint32_t *indices, uint32_t corner, uint32_t row_length) {
    const uint32_t below = corner + row_length;
    const uint32_t quad[6] = {corner, below, corner + 1, corner + 1, below, below + 1};
    memcpy(indices, quad, sizeof quad);
}

Shape shape_grid(uint32_t columns, uint32_t rows) {
    const Shape shape = shape_create((columns + 1) * (rows + 1), 6 * columns * rows);
    for (uint32_t row = 0, i = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++, i++) {
            shape.uvs[i] = (Vec2){(float)column / (float)columns, (float)row / (float)rows};
            shape.positions[i] = (Vec3){2 * shape.uvs[i].x - 1, 0, 2 * shape.uvs[i].y - 1};
            shape.normals[i] = (Vec3){0, 1, 0};
            shape.tangents[i] = (Vec4){1, 0, 0, 1};
            if (row < rows && column < columns) {
                set_quad(&shape.indices[6 * (row * columns + column)], i, columns + 1);
            }
        }
    }
    return shape;
}

Shape shape_jittered_grid(Random *random, uint32_t cells) {
    const Shape shape = shape_grid(cells, cells);
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        const Vec3 jitter = random_in_box(random, (Vec3){-1, 0, -1}, (Vec3){1, 0, 1});
        shape.positions[i] = vec3_add_scaled(shape.positions[i], jitter, 0.3f / (float)cells);
    }
    return shape;
}

// The seam's and the poles' vertices coincide exactly, so the surface is closed.
Shape shape_sphere(uint32_t columns, uint32_t rows) {
    const Shape shape = shape_grid(columns, rows);
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        const Vec2 uv = shape.uvs[i];
        const float around = uv.x < 1 ? 2 * PI * uv.x : 0;
        const float radius = uv.y < 1 ? sinf(PI * uv.y) : 0;
        shape.positions[i] = (Vec3){radius * sinf(around), cosf(PI * uv.y), radius * cosf(around)};
        shape.normals[i] = shape.positions[i];
        shape.tangents[i] = (Vec4){cosf(around), 0, -sinf(around), 1};
    }
    return shape;
}

Shape shape_box(void) {
    static const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const Shape shape = shape_create(24, 36);
    for (uint32_t face = 0; face < 6; face++) {
        const Vec3 normal = vec3_scale(axes[face / 2], face % 2 ? -1.0f : 1.0f);
        const Vec3 along_u = axes[(face / 2 + 1) % 3];
        const Vec3 along_v = vec3_cross(along_u, normal);
        for (uint32_t i = 4 * face; i < 4 * face + 4; i++) {
            const Vec2 uv = {(float)(i & 1), (float)(i >> 1 & 1)};
            shape.uvs[i] = uv;
            shape.positions[i] =
                vec3_add_scaled(vec3_add_scaled(normal, along_u, 2 * uv.x - 1), along_v, 2 * uv.y - 1);
            shape.normals[i] = normal;
            shape.tangents[i] = vec4_from(along_u, 1);
        }
        set_quad(&shape.indices[6 * face], 4 * face, 2);
    }
    return shape;
}

// By the quaternion product, rather than by the matrix that the renderer uses.
static Vec3 rotate(Quat q, Vec3 v) {
    const Vec3 axis = {q.x, q.y, q.z};
    const Vec3 twice = vec3_scale(vec3_cross(axis, v), 2 / (vec3_dot(axis, axis) + q.w * q.w));
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

Shape shape_placed(Shape shape, const sand_Object *object) {
    const Shape placed = shape_create(shape.vertex_count, shape.index_count);
    const Vec3 scale = object->scale;
    const Vec3 inverse = {1 / scale.x, 1 / scale.y, 1 / scale.z};
    const bool mirrored = scale.x * scale.y * scale.z < 0;
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        const Vec4 tangent = shape.tangents[i];
        placed.positions[i] =
            vec3_add(object->position, rotate(object->rotation, vec3_mul(shape.positions[i], scale)));
        placed.normals[i] = vec3_normalize(rotate(object->rotation, vec3_mul(shape.normals[i], inverse)));
        placed.tangents[i] = vec4_from(vec3_normalize(rotate(object->rotation, vec3_mul(vec4_xyz(tangent), scale))),
                                       mirrored ? -tangent.w : tangent.w);
        placed.uvs[i] = shape.uvs[i];
    }
    for (uint32_t i = 0; i < shape.index_count; i++) {
        placed.indices[i] = shape.indices[mirrored ? shape.index_count - 1 - i : i];
    }
    return placed;
}

sand_MeshPart shape_part(Shape shape, sand_Material material) {
    sand_MeshPart part = sand_default_mesh_part();
    part.vertex_count = shape.vertex_count;
    part.positions = shape.positions;
    part.normals = shape.normals;
    part.tangents = shape.tangents;
    part.uvs[0] = shape.uvs;
    part.index_count = shape.index_count;
    part.indices = shape.indices;
    part.material = material;
    return part;
}

static sand_TextureDesc describe(const Texel *texels, uint32_t width, uint32_t height, sand_ColorSpace space) {
    sand_TextureDesc desc = sand_default_texture();
    desc.pixels = (const uint8_t *)texels;
    desc.width = width;
    desc.height = height;
    desc.color_space = space;
    return desc;
}

sand_TextureDesc texture_checker(uint32_t width, uint32_t height, Texel even, Texel odd) {
    Texel *texels = POOL_ARRAY(Texel, width * height);
    for (uint32_t i = 0; i < width * height; i++) {
        texels[i] = (i % width + i / width) % 2 ? odd : even;
    }
    return describe(texels, width, height, SAND_COLOR_SRGB);
}

sand_TextureDesc texture_solid(Texel texel, sand_ColorSpace color_space) {
    sand_TextureDesc desc = texture_checker(2, 2, texel, texel);
    desc.color_space = color_space;
    return desc;
}

static const Texel *random_texels(Random *random, uint32_t count, Vec3 low, Vec3 high) {
    Texel *texels = POOL_ARRAY(Texel, count);
    for (uint32_t i = 0; i < count; i++) {
        const Vec3 color = random_in_box(random, low, high);
        texels[i] = (Texel){(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, 255};
    }
    return texels;
}

sand_TextureDesc texture_noise(Random *random, uint32_t width, uint32_t height) {
    const Texel *texels = random_texels(random, width * height, (Vec3){64, 64, 64}, (Vec3){255, 255, 255});
    return describe(texels, width, height, SAND_COLOR_SRGB);
}

sand_TextureDesc texture_bumps(Random *random, uint32_t size) {
    const Texel *texels = random_texels(random, size * size, (Vec3){64, 64, 200}, (Vec3){192, 192, 255});
    return describe(texels, size, size, SAND_COLOR_LINEAR);
}
