#include "shapes.h"

#include <math.h>

// It has courses of stone, and no underside.
static sand_Vec3 surface_point(const Shape *shape, float turn, float height) {
    const float x = sinf(2 * SDL_PI_F * turn);
    const float z = cosf(2 * SDL_PI_F * turn);
    const float ring =
        powf(powf(fabsf(x), shape->squareness) + powf(fabsf(z), shape->squareness), -1 / shape->squareness);
    const float radius = ring * fminf((1 - height) / (1 - shape->eaves), 1) * (0.5f + 0.003f * sinf(60 * height));
    return (sand_Vec3){shape->size.x * radius * x, shape->size.y * height, shape->size.z * radius * z};
}

Surface make_surface(const Shape *shape, uint32_t triangles) {
    const uint32_t columns = 8 * (uint32_t)lroundf(sqrtf((float)triangles / 2) / 8);
    const uint32_t rows = triangles / 2 / columns;
    Surface surface = {0};
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const uint32_t at = row * columns + column;
            const uint32_t next = row * columns + (column + 1) % columns;
            const uint32_t quad[] = {at, next, at + columns, next, next + columns, at + columns};
            LIST_PUSH(&surface.positions,
                      surface_point(shape, (float)column / (float)columns, (float)row / (float)rows));
            for (int i = 0; i < 6 && row < rows; i++) {
                LIST_PUSH(&surface.indices, quad[i]);
            }
        }
    }
    return surface;
}

void free_surface(Surface *surface) {
    SDL_free(surface->positions.items);
    SDL_free(surface->indices.items);
}

static sand_MeshPart make_part(Surface *surface, const Shape *shape, uint32_t level, sand_Material material) {
    *surface = make_surface(shape, shape->triangles[level]);
    sand_MeshPart part = sand_default_mesh_part();
    part.material = material;
    part.positions = surface->positions.items;
    part.vertex_count = surface->positions.count;
    part.indices = surface->indices.items;
    part.index_count = surface->indices.count;
    return part;
}

static bool stage_painted(Stage *stage, const Shape *shape, sand_Material material, Surface *surfaces,
                          sand_Mesh *mesh) {
    sand_MeshPart parts[SHAPE_LEVELS] = {make_part(&surfaces[0], shape, 0, material)};
    const sand_MeshLevel levels[] = {{&parts[1], 1, 0.08f}, {&parts[2], 1, 0.02f}};
    const sand_Control control = {"dish", {0, 1, 0}, false};
    sand_Joint joints[] = {sand_default_joint(), sand_default_joint()};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = 1;
    if (shape->dish) {
        joints[1].name = "dish";
        parts[desc.part_count++] = make_part(&surfaces[1], shape->dish, 0, material);
        parts[1].joint = 1;
        desc.skeleton =
            (sand_SkeletonDesc){.joints = joints, .joint_count = 2, .controls = &control, .control_count = 1};
    } else if (shape->triangles[1] > 0) {
        parts[1] = make_part(&surfaces[1], shape, 1, material);
        parts[2] = make_part(&surfaces[2], shape, 2, material);
        desc.lod_mode = SAND_LOD_BY_SCREEN_SIZE;
        desc.levels = levels;
        desc.level_count = SDL_arraysize(levels);
    }
    return stage_create_mesh(stage, &desc, mesh);
}

bool stage_shape(Stage *stage, const Shape *shape, sand_Mesh *mesh) {
    sand_MaterialDesc paint = sand_default_material();
    paint.base_color = (sand_Vec4){shape->color.x, shape->color.y, shape->color.z, 1};
    paint.metallic = 0;
    sand_Material material = {0};
    Surface surfaces[SHAPE_LEVELS] = {0};
    const bool made = sand_create_material(stage->renderer, &paint, &material) == SAND_OK &&
                      stage_painted(stage, shape, material, surfaces, mesh);
    for (uint32_t level = 0; level < SHAPE_LEVELS; level++) {
        free_surface(&surfaces[level]);
    }
    return made;
}

sand_Object placed(const Stage *stage, sand_Mesh mesh, float x, float z, float degrees) {
    sand_TerrainPoint ground = {0};
    if (stage->terrain.paint) {
        sand_terrain_at(stage->renderer, SAND_SPECTATOR, (sand_Vec2){x, z}, &ground);
    }
    sand_Object object = sand_default_object();
    object.mesh = mesh;
    object.position = (sand_Vec3){x, ground.position.y, z};
    object.rotation = sand_yaw(degrees);
    return object;
}
