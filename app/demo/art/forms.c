#include "demo/art/forms.h"

#include "demo/art/foliage.h"
#include "support/noise.h"

enum { MAX_RINGS = 6, MAX_SIDES = 20 };

#define THINNEST_SIDE 0.075f // Metres. A thinner plate is only its top.

// Most forms are a stack of rings. Heights run from -1 to 1, and radii from 0 to 1.
typedef struct Ring {
    float height, radius;
    float bevel;     // 1 moves it inwards by a bevel's width, and -1 down by one.
    uint32_t levels; // How many of the finest levels have it; 0 for all.
} Ring;

typedef enum Outline { BOXY, ROUND, OVOID } Outline;

typedef struct Profile {
    Outline outline;
    uint32_t sides[LEVEL_COUNT];
    float smoothness, roughness; // Of its normals, and of its corners' places.
    uint32_t ring_count;
    Ring rings[MAX_RINGS];
} Profile;

// clang-format off
#define BEVELLED 5, {{-1, 0, 0, 0}, {-1, 1, 0, 0}, {1, 1, -1, 0}, {1, 1, 1, 0}, {1, 0, 0, 0}}

static const Profile profiles[FORM_COUNT] = {
    [SLAB] = {BOXY, {8, 8, 8, 8}, 0, 0, BEVELLED},
    [BLOCK] = {BOXY, {8, 8, 8, 8}, 0, 0, BEVELLED},
    [OCTAGON] = {BOXY, {8, 8, 8, 8}, 0, 0, BEVELLED},
    [ROD] = {ROUND, {8, 5, 4, 3}, 1, 0, BEVELLED},
    [DRUM] = {ROUND, {16, 10, 6, 4}, 1, 0, BEVELLED},
    [TUBE] = {ROUND, {20, 12, 8, 5}, 1, 0, 5,
              {{-1, 1, 0, 0}, {1, 1, 0, 0}, {1, 0.82f, 0, 0}, {0.2f, 0.78f, 0, 3}, {0.2f, 0, 0, 0}}},
    [DOME] = {OVOID, {16, 10, 6, 4}, 1, 0, 4,
              {{-1, 1, 0, 0}, {-0.1f, 0.89f, 0, 2}, {0.65f, 0.56f, 0, 0}, {1, 0, 0, 0}}},
    [DISH] = {ROUND, {16, 10, 6, 4}, 1, 0, 5,
              {{-1, 0, 0, 0}, {0.7f, 1, 0, 0}, {1, 0.92f, 0, 2}, {0.1f, 0.55f, 0, 2}, {-0.3f, 0, 0, 0}}},
    [BALL] = {OVOID, {8, 6, 4, 4}, 1, 0, 5,
              {{-1, 0, 0, 0}, {-0.65f, 0.76f, 0, 1}, {0, 1, 0, 0}, {0.7f, 0.72f, 0, 2}, {1, 0, 0, 0}}},
    [BOULDER] = {ROUND, {7, 6, 5, 4}, 0, 0.22f, 4, {{-1, 1, 0, 0}, {0.72f, 0.95f, 0, 0}, {1, 0.76f, 0, 2}, {1, 0, 0, 0}}},
    [SHARD] = {ROUND, {5, 5, 4, 3}, 0, 0.1f, 3, {{-1, 0.7f, 0, 0}, {0.5f, 1, 0, 0}, {1, 0, 0, 0}}},
    [SKIRT] = {ROUND, {18, 16, 10, 4}, 0.45f, 0.14f, 3, {{-1, 1, 0, 0}, {-0.2f, 0.48f, 0, 1}, {1, 0, 0, 0}}},
    [CROWN] = {OVOID, {6, 6, 5, 4}, 0.85f, 0.1f, 5,
               {{-1, 0, 0, 0}, {-0.6f, 0.8f, 0, 2}, {0.05f, 1, 0, 0}, {0.72f, 0.68f, 0, 3}, {1, 0, 0, 0}}},
};
// clang-format on

// A solid's profile, as one level has it.
typedef struct Lathe {
    const Solid *solid;
    const Profile *profile;
    uint32_t sides, ring_count;
    Ring rings[MAX_RINGS];
    float bevel, chamfer;              // Metres: of the top's edges, and of the upright ones.
    Vec3 points[MAX_RINGS][MAX_SIDES]; // In the solid's own space.
} Lathe;

// A point of a ring with these half widths, anticlockwise from above.
static Vec3 outline_point(const Lathe *lathe, uint32_t side, Vec3 half) {
    if (lathe->profile->outline != BOXY) {
        const float step = 360 * DEGREE / (float)lathe->sides;
        const float same_area = sqrtf(step / sinf(step));
        return multiply(turn_y((Vec3){0, 0, same_area}, step * ((float)side + 0.5f)), half);
    }
    const uint32_t quarter = side / 2;
    float *cut = (side + quarter) % 2 == 0 ? &half.x : &half.z;
    *cut = fmaxf(*cut - lathe->chamfer, 0);
    return multiply((Vec3){quarter < 2 ? 1.0f : -1.0f, 0, quarter % 3 == 0 ? 1.0f : -1.0f}, half);
}

static Vec3 ring_point(const Lathe *lathe, Ring ring, uint32_t side) {
    const Shape *shape = lathe->solid->shape;
    const float y = ring.height * shape->size.y / 2 + fminf(ring.bevel, 0) * lathe->bevel;
    const float up = y / shape->size.y + 0.5f;
    const Vec3 width = multiply(shape->size, (Vec3){1 - up * shape->slope.x, 0, 1 - up * shape->slope.y});
    const Vec3 half = subtract(scale(width, ring.radius / 2), splat(fmaxf(ring.bevel, 0) * lathe->bevel));
    Vec3 point = outline_point(lathe, side, half);
    const float roughness = lathe->profile->roughness * ring.radius;
    const uint32_t seed = hash(lathe->solid->seed, side);
    point = scale(point, 1 + roughness * random_between(seed, 0, -1, 1));
    point.y = y + roughness * fminf(shape->size.y, shape->size.x) * random_between(seed, 1, -0.3f, 0.3f);
    point.z += up * shape->slope.z;
    if (shape->form == SKIRT && lathe->sides > 8 && side % 2 == 1) { // The notch between two boughs.
        point = (Vec3){0.72f * point.x, point.y + 0.1f * shape->size.y * ring.radius, 0.72f * point.z};
    }
    return point;
}

static void set_up_lathe(Lathe *lathe, const Solid *solid, uint32_t level) {
    static const float narrowest_bevel[LEVEL_COUNT] = {0, 0.1f, 1, 1};
    const Shape *shape = solid->shape;
    const Profile *profile = &profiles[shape->form];
    const float narrow = fminf(shape->size.x, shape->size.z);
    const float bevel = fminf(0.16f, fminf(0.13f * narrow, 0.3f * shape->size.y));
    *lathe = (Lathe){.solid = solid, .profile = profile, .sides = profile->sides[level]};
    lathe->bevel = shape->form == SLAB || shape->form == ROD || bevel < narrowest_bevel[level] ? 0 : bevel;
    lathe->chamfer = shape->form == OCTAGON && level + 1 < LEVEL_COUNT ? 0.24f * narrow : 1.2f * lathe->bevel;
    for (uint32_t i = 0; i < profile->ring_count; i++) {
        const Ring ring = profile->rings[i];
        const bool underside = i == 0 && ring.radius == 0 && profile->rings[1].height == -1;
        if ((ring.levels == 0 || level < ring.levels) && (solid->closed || !underside)) {
            for (uint32_t side = 0; side < lathe->sides; side++) {
                lathe->points[lathe->ring_count][side] = ring_point(lathe, ring, side);
            }
            lathe->rings[lathe->ring_count++] = ring;
        }
    }
}

// As long as twice the face's area.
static Vec3 band_normal(const Lathe *lathe, uint32_t ring, uint32_t side) {
    const Vec3 *low = lathe->points[ring];
    const Vec3 *high = lathe->points[ring + 1];
    const uint32_t here = side % lathe->sides;
    const uint32_t next = (side + 1) % lathe->sides;
    return cross(subtract(high[next], low[here]), subtract(high[here], low[next]));
}

static Vec3 ovoid_normal(const Shape *shape, Vec3 point) {
    const Vec3 size = shape->size;
    const float y = shape->form == DOME ? (point.y + size.y / 2) / 4 : point.y;
    return normalize((Vec3){point.x / (size.x * size.x), y / (size.y * size.y), point.z / (size.z * size.z)});
}

static float face_light(const Lathe *lathe, uint32_t ring, uint32_t side) {
    const Form form = lathe->solid->shape->form;
    if (lathe->rings[ring].bevel < 0 || (form == TUBE && ring == 1)) {
        return 1.45f;
    }
    if (form == TUBE && ring > 1) {
        return 0.22f;
    }
    if (form == BOULDER && lathe->rings[ring].height > 0) {
        return lathe->rings[ring].height < 1 ? 1.3f : 1.1f;
    }
    if (form == BLOCK && side % 2 == 0 && lathe->rings[ring].height < 1) {
        return 1.25f;
    }
    const float variety = form == SHARD ? 0.9f : lathe->profile->roughness;
    return 1 + variety * random_between(lathe->solid->seed, 99 + ring * MAX_SIDES + side, -0.7f, 0.7f);
}

static void add_band_face(Faces *faces, const Lathe *lathe, uint32_t ring, uint32_t side) {
    const Shape *shape = lathe->solid->shape;
    const Vec3 flat = band_normal(lathe, ring, side);
    if (length(flat) < 1e-6f) {
        return;
    }
    Face face = {.light = face_light(lathe, ring, side)};
    for (uint32_t i = 0; i < 4; i++) {
        const bool ahead = i == 1 || i == 2;
        const Ring at = lathe->rings[ring + i / 2];
        const Vec3 point = lathe->points[ring + i / 2][(side + ahead) % lathe->sides];
        const Vec3 beside = band_normal(lathe, ring, ahead ? side + 1 : side + lathe->sides - 1);
        const Vec3 round =
            lathe->profile->outline == OVOID ? ovoid_normal(shape, point) : normalize(add(flat, beside));
        const float reach = hypotf(point.x / shape->size.x, point.z / shape->size.z);
        const float rise = shape->form == SKIRT ? 2 * reach : (at.height + 1) / 2; // Boughs are pale at their tips.
        face.corners[i] = (Corner){point, blend(normalize(flat), round, lathe->profile->smoothness), rise};
    }
    add_face(faces, lathe->solid, face);
}

// The end of a plain box, in half the triangles that a fan would take.
static void add_lid(Faces *faces, const Lathe *lathe, uint32_t ring, bool underside) {
    const float height = underside ? -1.0f : 1.0f;
    Face face = {.light = 1};
    for (uint32_t i = 0; i < 4; i++) {
        face.corners[underside ? 3 - i : i] =
            (Corner){lathe->points[ring][2 * i], {0, height, 0}, (height + 1) / 2};
    }
    add_face(faces, lathe->solid, face);
}

static void add_lathed(Faces *faces, const Solid *solid, uint32_t level) {
    Lathe lathe;
    set_up_lathe(&lathe, solid, level);
    const bool plain = lathe.profile->outline == BOXY && lathe.chamfer == 0;
    const bool has_sides = !plain || solid->shape->size.y > THINNEST_SIDE * (float)(level + 1);
    for (uint32_t ring = 0; ring + 1 < lathe.ring_count; ring++) {
        const bool underside = lathe.rings[ring].radius == 0;
        if (plain && (underside || ring + 2 == lathe.ring_count)) {
            add_lid(faces, &lathe, underside ? ring + 1 : ring, underside);
            continue;
        }
        for (uint32_t side = 0; has_sides && side < lathe.sides; side++) {
            add_band_face(faces, &lathe, ring, side);
        }
    }
}

static void add_ribs(Faces *faces, const Solid *solid, uint32_t level) {
    const Vec3 size = solid->shape->size;
    const uint32_t count = (uint32_t)clamp(size.z / (3.5f * size.y), 2, 9);
    const float width = size.z / (float)(2 * count - 1);
    const Shape slat = {.form = SLAB, .size = {size.x, size.y, width}};
    for (uint32_t i = 0; i < count && width > 0.15f * (float)level; i++) {
        Solid rib = *solid;
        rib.shape = &slat;
        rib.center = add(solid->center, scale(solid->axes[2], (float)(2 * i) * width - (size.z - width) / 2));
        add_lathed(faces, &rib, level);
    }
}

void add_faces(Faces *faces, const Solid *solid, uint32_t level) {
    const Form form = solid->shape->form;
    (form == RIBS ? add_ribs : form == BLADES ? add_blades : add_lathed)(faces, solid, level);
    if (form == CROWN && level < 2) {
        add_leaves(faces, solid, level);
    }
}

float distance_to_solid(const Solid *solid, Vec3 point) {
    const Shape *shape = solid->shape;
    const Vec3 offset = subtract(point, solid->center);
    const float y = dot(offset, solid->axes[1]);
    const float up = clamp(y / shape->size.y + 0.5f, 0, 1);
    const float cone = shape->form == SKIRT ? 1.01f - up : 1;
    const float x = dot(offset, solid->axes[0]);
    const float z = dot(offset, solid->axes[2]) - up * shape->slope.z;
    const Vec3 half = scale(
        multiply(shape->size, (Vec3){cone * (1 - up * shape->slope.x), 1, cone * (1 - up * shape->slope.y)}), 0.5f);
    const Outline outline = profiles[shape->form].outline;
    if (outline == BOXY) {
        return SDL_max(fabsf(y) - half.y, SDL_max(fabsf(x) - half.x, fabsf(z) - half.z));
    }
    const float radius = length((Vec3){x / half.x, outline == OVOID ? y / half.y : 0, z / half.z});
    return SDL_max(fabsf(y) - half.y, (radius - 1) * SDL_min(half.x, half.z));
}
