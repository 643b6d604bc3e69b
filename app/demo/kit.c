#include "demo/kit.h"

#include "support/noise.h"

enum { MAX_RINGS = 6 };

// A shape is a stack of rings. Heights run from -1 to 1, and radii from 0 to 1.
typedef struct Ring {
    float height, radius;
    float bevel; // Moves the ring inwards and towards the middle height, by this many bevel widths.
} Ring;

typedef struct Profile {
    uint32_t sides, ring_count;
    Ring rings[MAX_RINGS];
} Profile;

static const Profile profiles[] = {
    [SLAB] = {4, 4, {{-1, 0, 0}, {-1, 1, 0}, {1, 1, 0}, {1, 0, 0}}},
    [BLOCK] = {8, 5, {{-1, 0, 0}, {-1, 1, 0}, {1, 1, -1}, {1, 1, 1}, {1, 0, 0}}},
    [ROD] = {6, 4, {{-1, 0, 0}, {-1, 1, 0}, {1, 1, 0}, {1, 0, 0}}},
    [DRUM] = {12, 5, {{-1, 0, 0}, {-1, 1, 0}, {1, 1, -1}, {1, 1, 1}, {1, 0, 0}}},
    [BALL] = {8, 5, {{-1, 0, 0}, {-0.65f, 0.75f, 0}, {0, 1, 0}, {0.7f, 0.72f, 0}, {1, 0, 0}}},
    [LUMP] = {7, 5, {{-1, 0, 0}, {-0.65f, 0.8f, 0}, {0.05f, 1, 0}, {0.72f, 0.66f, 0}, {1, 0, 0}}},
    [SHARD] = {6, 3, {{-1, 0.65f, 0}, {0.5f, 1, 0}, {1, 0, 0}}},
    [HALO] = {12, 3, {{0, 1, 0}, {0, 0.45f, 0}, {0, 0, 0}}},
};

// The triangles of one finish.
typedef struct Soup {
    LIST(Vec3) positions;
    LIST(sand_Vec4) colors;
} Soup;

// One mirror image of a shape.
typedef struct Copy {
    const Shape *shape;
    Vec3 color, mirror;
    uint32_t seed;
} Copy;

typedef struct Corner {
    uint32_t ring, side;
} Corner;

// A point of the outline, anticlockwise from above, for a ring of these half widths.
static Vec3 outline_point(Form form, uint32_t side, Vec3 half, float bevel) {
    if (form != SLAB && form != BLOCK) {
        return multiply(turn_y((Vec3){0, 0, 1}, 2 * SDL_PI_F * (float)side / (float)profiles[form].sides), half);
    }
    const uint32_t quarter = form == SLAB ? side : side / 2;
    if (form == BLOCK) {
        float *cut = (side + quarter) % 2 == 0 ? &half.x : &half.z;
        *cut = fmaxf(*cut - bevel, 0);
    }
    return multiply((Vec3){quarter < 2 ? 1.0f : -1.0f, 0, quarter % 3 == 0 ? 1.0f : -1.0f}, half);
}

static Vec3 corner_position(const Copy *copy, Corner corner) {
    const Shape *shape = copy->shape;
    const Profile *profile = &profiles[shape->form];
    const Ring ring = profile->rings[corner.ring];
    const uint32_t side = ring.radius > 0 ? corner.side % profile->sides : 0;
    const float bevel = fminf(0.3f, 0.2f * fminf(shape->size.x, fminf(shape->size.y, shape->size.z)));
    const float width = ring.radius * mix(1, shape->taper, (ring.height + 1) / 2) / 2;
    const Vec3 half = subtract(scale(shape->size, width), splat(fmaxf(ring.bevel, 0) * bevel));
    Vec3 point = outline_point(shape->form, side, half, 1.5f * bevel);
    point.y = ring.height * shape->size.y / 2 + fminf(ring.bevel, 0) * bevel;
    if (shape->form == LUMP) {
        point = scale(point, random_between(copy->seed, corner.ring * profile->sides + side, 0.8f, 1.12f));
    }
    point = turn_y(turn_z(turn_x(point, shape->turn.x * DEGREE), shape->turn.z * DEGREE), shape->turn.y * DEGREE);
    return multiply(add(point, shape->center), copy->mirror);
}

// Darkening each shape towards its foot stands in for ambient occlusion.
static sand_Vec4 corner_color(const Copy *copy, Corner corner) {
    const Ring ring = profiles[copy->shape->form].rings[corner.ring];
    if (copy->shape->form == HALO) {
        return (sand_Vec4){copy->color.x, copy->color.y, copy->color.z, powf(1 - ring.radius, 2.5f)};
    }
    const Vec3 color = scale(copy->color, mix(0.55f, 1, (ring.height + 1) / 2));
    return (sand_Vec4){color.x, color.y, color.z, 1};
}

// Leaves out the triangles that a ring of no radius collapses.
static void add_triangle(Soup *soup, const Copy *copy, Corner a, Corner b, Corner c) {
    const bool flipped = copy->mirror.x * copy->mirror.z < 0;
    const Corner corners[3] = {a, flipped ? c : b, flipped ? b : c};
    Vec3 points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = corner_position(copy, corners[i]);
    }
    if (length(cross(subtract(points[1], points[0]), subtract(points[2], points[0]))) < 1e-7f) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        LIST_PUSH(&soup->positions, points[i]);
        LIST_PUSH(&soup->colors, corner_color(copy, corners[i]));
    }
}

static void add_copy(Soup *soup, const Copy *copy) {
    const Profile *profile = &profiles[copy->shape->form];
    for (uint32_t ring = 0; ring + 1 < profile->ring_count; ring++) {
        for (uint32_t side = 0; side < profile->sides; side++) {
            const Corner quad[4] = {{ring, side}, {ring, side + 1}, {ring + 1, side + 1}, {ring + 1, side}};
            add_triangle(soup, copy, quad[0], quad[1], quad[2]);
            add_triangle(soup, copy, quad[0], quad[2], quad[3]);
        }
    }
}

bool build_mesh(const Kit *kit, const Shape *shapes, size_t shape_count, const Paint *palette, sand_Mesh *mesh) {
    Soup soups[FINISH_COUNT] = {0};
    for (uint32_t i = 0; i < shape_count; i++) {
        const Paint paint = palette[shapes[i].paint];
        for (uint32_t image = 0; image < 1u << shapes[i].copies; image++) {
            const Vec3 mirror = {image & 1 ? -1.0f : 1.0f, 1, image & 2 ? -1.0f : 1.0f};
            add_copy(&soups[paint.finish], &(Copy){&shapes[i], paint.color, mirror, hash(i, image)});
        }
    }
    sand_MeshPart parts[FINISH_COUNT];
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        if (soups[finish].positions.count > 0) {
            sand_MeshPart *part = &parts[desc.part_count++];
            *part = sand_default_mesh_part();
            part->vertex_count = soups[finish].positions.count;
            part->positions = soups[finish].positions.items;
            part->colors = soups[finish].colors.items;
            part->material = kit->materials[finish];
        }
    }
    const bool built = stage_create_mesh(kit->stage, &desc, mesh);
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        SDL_free(soups[finish].positions.items);
        SDL_free(soups[finish].colors.items);
    }
    return built;
}

bool open_kit(Kit *kit, Stage *stage) {
    *kit = (Kit){.stage = stage};
    sand_MaterialDesc descs[FINISH_COUNT];
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        descs[finish] = sand_default_material();
    }
    descs[MATT].roughness = 0.95f;
    descs[GLOSS].roughness = 0.5f;
    descs[LIVERY].roughness = 0.5f;
    descs[LIVERY].team_share = 1;
    descs[METAL].roughness = 0.45f;
    descs[METAL].metallic = 0.7f;
    descs[CRYSTAL].roughness = 0.25f;
    descs[CRYSTAL].emissive = (Vec3){0.10f, 0.015f, 0.26f};
    descs[LAMP].unlit = true;
    descs[BEACON].unlit = true;
    descs[BEACON].team_share = 0.88f;
    descs[FLARE].unlit = true;
    descs[FLARE].two_sided = true;
    descs[FLARE].alpha_mode = SAND_ALPHA_ADD;
    descs[STAIN].unlit = true;
    descs[STAIN].alpha_mode = SAND_ALPHA_BLEND;
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        if (sand_create_material(stage->renderer, &descs[finish], &kit->materials[finish]) != SAND_OK) {
            return false;
        }
    }
    return true;
}

void close_kit(Kit *kit) {
    for (int finish = 0; finish < FINISH_COUNT && kit->materials[finish].generation != 0; finish++) {
        sand_destroy_material(kit->stage->renderer, kit->materials[finish]);
    }
}
