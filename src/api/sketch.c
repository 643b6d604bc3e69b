// Short cuts, made of the public calls that a host would otherwise write out.
#include "api/renderer.h"
#include "base/digest.h"

#include <float.h>
#include <sandtable/sketch.h>

enum { ROUND_SIDES = 12, BALL_RINGS = 7, MOST_RINGS = BALL_RINGS };
enum { MOST_CORNERS = 6 * ROUND_SIDES * (MOST_RINGS - 1) };

#define BEVEL 0.2f // Of the shortest side.

// Every shape is a stack of level polygons. Each ring is the corner of one's bounds that has the greatest x and z.
typedef struct Stack {
    uint32_t sides, ring_count;
    Vec3 rings[MOST_RINGS];
} Stack;

static Stack stack_of(const sand_Shape *shape) {
    const Vec3 half = vec3_scale(shape->size, 0.5f);
    const Vec3 bottom = {0, -half.y, 0};
    const Vec3 foot = {half.x, -half.y, half.z};
    const Vec3 top = {0, half.y, 0};
    if (shape->kind == SAND_SHAPE_CONE) {
        return (Stack){ROUND_SIDES, 3, {bottom, foot, top}};
    }
    if (shape->kind == SAND_SHAPE_BALL) {
        Stack ball = {ROUND_SIDES, BALL_RINGS, {bottom, [BALL_RINGS - 1] = top}};
        for (int i = 1; i < BALL_RINGS - 1; i++) {
            const float angle = PI * (float)i / (BALL_RINGS - 1);
            ball.rings[i] = vec3_mul(half, (Vec3){sinf(angle), -cosf(angle), sinf(angle)});
        }
        return ball;
    }
    const float bevel = BEVEL * float_min(shape->size.x, float_min(shape->size.y, shape->size.z));
    return (Stack){shape->kind == SAND_SHAPE_BOX ? 4 : ROUND_SIDES,
                   5,
                   {bottom, foot, {half.x, half.y - bevel, half.z}, {half.x - bevel, half.y, half.z - bevel}, top}};
}

static Vec3 corner_of(const Stack *stack, uint32_t ring, uint32_t side) {
    static const Vec3 square[] = {{1, 1, 1}, {1, 1, -1}, {-1, 1, -1}, {-1, 1, 1}};
    const float angle = 2 * PI * (float)(side % stack->sides) / ROUND_SIDES;
    return vec3_mul(stack->rings[ring], stack->sides == 4 ? square[side % 4] : (Vec3){sinf(angle), 1, cosf(angle)});
}

// The first and last ring are points, so the faces beside them are one triangle rather than two.
static uint32_t triangulate(const sand_Shape *shape, Vec3 *corners) {
    static const uint8_t halves[2][3][2] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};
    const Stack stack = stack_of(shape);
    uint32_t count = 0;
    for (uint32_t ring = 0; ring + 1 < stack.ring_count; ring++) {
        for (uint32_t side = 0; side < stack.sides; side++) {
            for (int i = ring == 0 ? 3 : 0; i < (ring + 2 == stack.ring_count ? 3 : 6); i++) {
                const uint8_t *step = halves[i / 3][i % 3];
                corners[count++] = vec3_add(shape->center, corner_of(&stack, ring + step[0], side + step[1]));
            }
        }
    }
    return count;
}

static sand_Status check_shape(const sand_Shape *shape, uint32_t index) {
    REQUIRE((unsigned)shape->kind <= SAND_SHAPE_BALL, "shape %u: its kind is unknown", index);
    REQUIRE(vec3_within(shape->center, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE) &&
                vec3_within(shape->size, FLT_MIN, SAND_MAX_COORDINATE),
            "shape %u: its centre or size is not finite, or a side is not above 0", index);
    REQUIRE(vec3_within(shape->color, 0, 1) && float_within(shape->team_share, 0, 1),
            "shape %u: its colour and team share must be from 0 to 1", index);
    return SAND_OK;
}

typedef struct Sketch {
    ARRAY(sand_MeshPart) parts; // Those whose materials exist.
    ARRAY(Vec3) corners;
} Sketch;

static sand_Status create_shapes(sand_Renderer *renderer, const sand_Shape *shapes, uint32_t count, Sketch *sketch,
                                 sand_Mesh *mesh) {
    TRY(ARRAY_RESERVE(&renderer->memory, &sketch->parts, count));
    TRY(ARRAY_RESERVE(&renderer->memory, &sketch->corners, (size_t)count * MOST_CORNERS));
    for (uint32_t i = 0; i < count; i++) {
        TRY(check_shape(&shapes[i], i));
        Vec3 *corners = sketch->corners.items + (size_t)i * MOST_CORNERS;
        sand_MeshPart part = sand_default_mesh_part();
        part.positions = corners;
        part.vertex_count = triangulate(&shapes[i], corners);
        sand_MaterialDesc material = sand_default_material();
        material.base_color = vec4_from(shapes[i].color, 1);
        material.team_share = shapes[i].team_share;
        TRY(sand_create_material(renderer, &material, &part.material));
        sketch->parts.items[sketch->parts.count++] = part;
    }
    sand_MeshDesc desc = sand_default_mesh();
    desc.name = "shapes";
    desc.parts = sketch->parts.items;
    desc.part_count = count;
    return sand_create_mesh(renderer, &desc, mesh);
}

sand_Status sand_create_shapes(sand_Renderer *renderer, const sand_Shape *shapes, uint32_t count, sand_Mesh *mesh) {
    REQUIRE_POINTERS(renderer && shapes && mesh);
    REQUIRE(count > 0, "shapes: there are none");
    if (count > SAND_MAX_SHAPES) {
        return FAIL(SAND_ERROR_LIMIT, "shapes: %u are more than %d", count, SAND_MAX_SHAPES);
    }
    Sketch sketch = {0};
    const sand_Status status = create_shapes(renderer, shapes, count, &sketch, mesh);
    for (size_t i = 0; i < sketch.parts.count; i++) {
        sand_destroy_material(renderer, sketch.parts.items[i].material); // The mesh keeps it alive.
    }
    ARRAY_FREE(&renderer->memory, &sketch.parts);
    ARRAY_FREE(&renderer->memory, &sketch.corners);
    return status;
}

sand_Object sand_object_at(sand_Mesh mesh, sand_Vec3 position, float yaw) {
    sand_Object object = sand_default_object();
    object.mesh = mesh;
    object.position = position;
    object.rotation = sand_yaw(yaw);
    return object;
}

sand_Cue sand_cue_at(sand_Effect effect, double time, sand_Vec3 position, sand_Vec3 target) {
    sand_Cue cue = sand_default_cue();
    cue.effect = effect;
    cue.time = time;
    cue.position = position;
    cue.target = target;
    cue.seed = (uint32_t)sand_digest_floats(sand_digest_floats(0, (float)time, position.y), position.x, position.z);
    return cue;
}
