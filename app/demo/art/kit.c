#include "demo/art/kit.h"

#include "demo/art/forms.h"
#include "demo/art/rig.h"
#include "support/noise.h"

enum { MAX_PARTS = JOINT_COUNT * FINISH_COUNT };

#define DEEPEST_SHADE 0.4f // What is left of a colour where it meets another solid, or the ground.

// A level takes over when the picture's height spans `view` metres, and leaves out shapes that are both under
// `least` metres across and under `share` of the model's largest.
static const struct {
    float view, least, share;
} level_rules[LEVEL_COUNT] = {{0, 0, 0}, {70, 0.3f, 0.4f}, {140, 0.7f, 0.66f}, {320, 2, 0.99f}};

// The triangles of one finish on one joint.
typedef struct Soup {
    LIST(Vec3) positions, normals;
    LIST(sand_Vec4) colors;
    LIST(Vec2) uvs;
    LIST(uint32_t) indices;
} Soup;

typedef struct Builder {
    const Blueprint *blueprint;
    LIST(Solid) solids;
    float largest; // The size of its largest shape.
    Faces faces;   // Of one solid at a time.
    sand_Box bounds, footing;
    Soup soups[LEVEL_COUNT][MAX_PARTS];
    sand_MeshPart parts[LEVEL_COUNT][MAX_PARTS];
    Rig rig;
} Builder;

// The side of a square as large as its largest face.
static float shape_size(const Shape *shape) {
    const Vec3 size = shape->size;
    return sqrtf(SDL_max(size.x * size.y, SDL_max(size.y * size.z, size.z * size.x)));
}

static Vec3 copy_vector(Vec3 vector, Copies copies, uint32_t copy, uint32_t count) {
    if (copies >= RING_3) {
        return turn_y(vector, 360 * DEGREE * (float)copy / (float)count);
    }
    return multiply(vector, (Vec3){copy & 1 ? -1.0f : 1.0f, 1, copy & 2 ? -1.0f : 1.0f});
}

static void place_copies(Builder *builder, uint32_t joint, const Shape *shape) {
    static const uint32_t counts[] = {
        [ONE] = 1, [PAIR] = 2, [FOUR] = 4, [RING_3] = 3, [RING_4] = 4, [RING_6] = 6, [RING_8] = 8};
    static const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const Blueprint *blueprint = builder->blueprint;
    const uint32_t count = counts[shape->copies];
    const Vec3 hub = shape->copies >= RING_3 ? joint_piece(blueprint, joint)->pivot : splat(0);
    const Vec3 turn = scale(shape->turn, DEGREE);
    for (uint32_t copy = 0; copy < count; copy++) {
        const Vec3 center = add(hub, copy_vector(subtract(shape->center, hub), shape->copies, copy, count));
        Solid solid = {.shape = shape,
                       .joint = joint,
                       .seed = hash((uint32_t)(100 * shape->size.x), builder->solids.count),
                       .center = multiply(center, joint_mirror(joint)),
                       .closed = blueprint->aloft || fabsf(turn.x) + fabsf(turn.z) > 30 * DEGREE};
        for (int axis = 0; axis < 3; axis++) {
            const Vec3 turned = turn_y(turn_z(turn_x(axes[axis], turn.x), turn.z), turn.y);
            solid.axes[axis] = multiply(copy_vector(turned, shape->copies, copy, count), joint_mirror(joint));
        }
        LIST_PUSH(&builder->solids, solid);
    }
    builder->largest = fmaxf(builder->largest, shape_size(shape));
}

// How open the space just off a corner is. Small solids are passed over, or one would darken a whole face.
static float openness(const Builder *builder, const Solid *solid, const Corner *corner) {
    const float size = shape_size(solid->shape);
    const float reach = clamp(0.22f * size, 0.05f, 0.6f);
    const Vec3 probe = add(corner->position, scale(corner->normal, reach));
    float room = builder->blueprint->aloft ? reach : SDL_min(reach, probe.y + 0.3f * reach);
    for (uint32_t i = 0; i < builder->solids.count && room > 0; i++) {
        const Solid *other = &builder->solids.items[i];
        const Vec3 offset = subtract(probe, other->center);
        const float span = dot(other->shape->size, other->shape->size);
        if (other != solid && span > 0.5f * size * size && dot(offset, offset) < span) {
            const float distance = distance_to_solid(other, probe);
            room = SDL_min(room, distance);
        }
    }
    return solid->shape->form == BLADES ? 1 : mix(DEEPEST_SHADE, 1, clamp(room / reach, 0, 1));
}

static void add_triangle(Soup *soup, uint32_t a, uint32_t b, uint32_t c) {
    const Vec3 *points = soup->positions.items;
    if (length(cross(subtract(points[b], points[a]), subtract(points[c], points[a]))) > 1e-7f) {
        LIST_PUSH(&soup->indices, a);
        LIST_PUSH(&soup->indices, b);
        LIST_PUSH(&soup->indices, c);
    }
}

static void paint_face(Builder *builder, Soup *soup, const Solid *solid, const Face *face) {
    const uint32_t first = soup->positions.count;
    for (int i = 0; i < 4; i++) {
        const Corner *corner = &face->corners[i];
        const Dab dab =
            dab_paint(solid->shape->paint, face, corner, face->light * openness(builder, solid, corner));
        LIST_PUSH(&soup->positions, corner->position);
        LIST_PUSH(&soup->normals, corner->normal);
        LIST_PUSH(&soup->colors, dab.color);
        LIST_PUSH(&soup->uvs, dab.uv);
    }
    add_triangle(soup, first, first + 1, first + 2);
    add_triangle(soup, first, first + 2, first + 3);
}

static void measure_face(Builder *builder, const Solid *solid, const Face *face) {
    for (int i = 0; i < 4; i++) {
        builder->bounds = box_including(builder->bounds, face->corners[i].position);
        if (solid->joint == JOINT_BODY || (solid->joint == JOINT_TURN && builder->blueprint->stride > 0)) {
            builder->footing = box_including(builder->footing, face->corners[i].position);
        }
    }
}

// Team colours and lamps are kept for longer, since they are what still reads from afar.
static bool shows_at(const Builder *builder, const Shape *shape, uint32_t level) {
    const bool telling = paint_finish(shape->paint) >= FINISH_LIVERY;
    const float least = fminf(level_rules[level].least, level_rules[level].share * builder->largest);
    return shape_size(shape) * (telling ? 1.5f : 1) >= least;
}

static void build_level(Builder *builder, uint32_t level) {
    for (uint32_t i = 0; i < builder->solids.count; i++) {
        const Solid *solid = &builder->solids.items[i];
        Soup *soup = &builder->soups[level][solid->joint * FINISH_COUNT + paint_finish(solid->shape->paint)];
        builder->faces.count = 0;
        if (shows_at(builder, solid->shape, level)) {
            add_faces(&builder->faces, solid, level);
        }
        for (uint32_t face = 0; face < builder->faces.count; face++) {
            paint_face(builder, soup, solid, &builder->faces.items[face]);
            if (level == 0) {
                measure_face(builder, solid, &builder->faces.items[face]);
            }
        }
    }
}

static sand_MeshLevel describe_level(Builder *builder, const Paints *paints, uint32_t level) {
    const float diameter = length(subtract(builder->bounds.max, builder->bounds.min));
    sand_MeshLevel described = {builder->parts[level], 0, level > 0 ? diameter / level_rules[level].view : 0};
    for (uint32_t i = 0; i < MAX_PARTS; i++) {
        const Soup *soup = &builder->soups[level][i];
        if (soup->indices.count > 0) {
            sand_MeshPart *part = &builder->parts[level][described.part_count++];
            *part = sand_default_mesh_part();
            part->vertex_count = soup->positions.count;
            part->index_count = soup->indices.count;
            part->positions = soup->positions.items;
            part->normals = soup->normals.items;
            part->colors = soup->colors.items;
            part->uvs[0] = soup->uvs.items;
            part->indices = soup->indices.items;
            part->material = paints->materials[i % FINISH_COUNT];
            part->joint = i / FINISH_COUNT;
        }
    }
    return described;
}

static void destroy_builder(Builder *builder) {
    for (uint32_t i = 0; i < LEVEL_COUNT * MAX_PARTS; i++) {
        const Soup *soup = &builder->soups[i / MAX_PARTS][i % MAX_PARTS];
        SDL_free(soup->positions.items);
        SDL_free(soup->normals.items);
        SDL_free(soup->colors.items);
        SDL_free(soup->uvs.items);
        SDL_free(soup->indices.items);
    }
    SDL_free(builder->solids.items);
    SDL_free(builder->faces.items);
    SDL_free(builder);
}

static Figure measure_figure(const Builder *builder) {
    const sand_Box footing = builder->footing;
    const Vec2 half = {fmaxf(-footing.min.x, footing.max.x), fmaxf(-footing.min.z, footing.max.z)};
    return (Figure){.radius = fmaxf(half.x, half.y), .half_size = half, .height = builder->bounds.max.y};
}

bool build_figure(Stage *stage, const Paints *paints, const Blueprint *blueprint, Figure *figure) {
    Builder *builder = allocate(1, sizeof *builder);
    builder->blueprint = blueprint;
    builder->bounds = builder->footing = EMPTY_BOX;
    for (uint32_t joint = 0; joint < JOINT_COUNT; joint++) {
        const Piece *piece = joint_piece(blueprint, joint);
        for (uint32_t i = 0; i < piece->shape_count; i++) {
            place_copies(builder, joint, &piece->shapes[i]);
        }
    }
    sand_MeshLevel levels[LEVEL_COUNT];
    uint32_t count = 0;
    for (; count < LEVEL_COUNT && (count == 0 || levels[count - 1].part_count > 0); count++) {
        build_level(builder, count);
        levels[count] = describe_level(builder, paints, count);
    }
    *figure = measure_figure(builder);

    sand_MeshDesc desc = sand_default_mesh();
    desc.name = blueprint->name;
    desc.parts = levels[0].parts;
    desc.part_count = levels[0].part_count;
    desc.lod_mode = SAND_LOD_BY_SCREEN_SIZE;
    desc.levels = levels + 1;
    desc.level_count = count - 1;
    desc.skeleton = build_rig(&builder->rig, blueprint, figure);
    const bool built = stage_create_mesh(stage, &desc, &figure->mesh);
    destroy_builder(builder);
    return built;
}
