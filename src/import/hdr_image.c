#include "import/hdr_image.h"

#include "base/rotation.h"

#include <sandtable/environment.h>

static const Vec3 WHITE = {1, 1, 1};
static const Primaries SRGB = {{0.64f, 0.33f}, {0.30f, 0.60f}, {0.15f, 0.06f}, {0.3127f, 0.3290f}};

sand_Status sand_allocate_hdr_image(Arena *arena, int64_t width, int64_t height, HdrImage *image) {
    VALID(width > 0 && height > 0, "it has no pixels");
    ENSURE(width <= SAND_MAX_TEXTURE_SIZE && height <= SAND_MAX_TEXTURE_SIZE &&
               width * height <= SAND_MAX_ENVIRONMENT_PIXELS,
           SAND_ERROR_LIMIT, "%lldx%lld is over the limit of %d pixels a side and %u in all", (long long)width,
           (long long)height, SAND_MAX_TEXTURE_SIZE, SAND_MAX_ENVIRONMENT_PIXELS);
    *image = (HdrImage){(uint32_t)width, (uint32_t)height, NULL};
    return ARENA_NEW(arena, image->pixels, (size_t)(width * height));
}

static Vec3 chromaticity(Vec2 xy) {
    return (Vec3){xy.x, xy.y, 1.0f - xy.x - xy.y};
}

static Affine scaling(Vec3 factors) {
    return affine_compose((Vec3){0}, (Quat){0, 0, 0, 1}, factors);
}

// All zero if the primaries span no colours.
static Affine xyz_from_rgb(Primaries primaries) {
    const Vec3 r = chromaticity(primaries.red);
    const Vec3 g = chromaticity(primaries.green);
    const Vec3 b = chromaticity(primaries.blue);
    const Affine axes = {{{r.x, g.x, b.x, 0}, {r.y, g.y, b.y, 0}, {r.z, g.z, b.z, 0}}};
    const Affine inverse = affine_inverse(&axes);
    const Vec3 white = vec3_scale(chromaticity(primaries.white), 1.0f / float_max(primaries.white.y, 1e-6f));
    const Affine scale = scaling(affine_vector(&inverse, white));
    return affine_multiply(&axes, &scale);
}

// Bradford's chromatic adaptation, which scales the responses of three kinds of cone.
static Affine adapt_white(const Affine *from, const Affine *to) {
    const Affine cones = {
        {{0.8951f, 0.2664f, -0.1614f, 0}, {-0.7502f, 1.7135f, 0.0367f, 0}, {0.0389f, -0.0685f, 1.0296f, 0}}};
    const Vec3 before = affine_vector(&cones, affine_vector(from, WHITE));
    const Vec3 after = affine_vector(&cones, affine_vector(to, WHITE));
    const Affine gains = scaling((Vec3){after.x / before.x, after.y / before.y, after.z / before.z});
    const Affine from_cones = affine_inverse(&cones);
    const Affine adapted = affine_multiply(&gains, &cones);
    return affine_multiply(&from_cones, &adapted);
}

void sand_convert_primaries(const HdrImage *image, Primaries primaries) {
    const Affine from = xyz_from_rgb(primaries);
    const Affine to = xyz_from_rgb(SRGB);
    // An RGB space's white stays white. X, Y and Z are absolute.
    const Affine adaptation = primaries.blue.y == 0.0f ? AFFINE_IDENTITY : adapt_white(&from, &to);
    const Affine adapted = affine_multiply(&adaptation, &from);
    const Affine to_srgb = affine_inverse(&to);
    const Affine matrix = affine_multiply(&to_srgb, &adapted);
    const float change = fabsf(matrix.rows[0].x - 1) + fabsf(matrix.rows[1].y - 1) + fabsf(matrix.rows[2].z - 1);
    if (!vec3_within(affine_vector(&matrix, WHITE), 0.5f, 2.0f) || change < 0.002f) {
        return;
    }
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        // Mixing would turn an overflow into NaN.
        if (vec3_largest(image->pixels[i]) < INFINITY) {
            image->pixels[i] = affine_vector(&matrix, image->pixels[i]);
        }
    }
}
