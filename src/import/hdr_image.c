#include "import/hdr_image.h"

#include "base/rotation.h"

#include <sandtable/environment.h>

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

// All zero if the primaries span no colours.
static Affine xyz_from_rgb(Primaries primaries) {
    const Vec3 r = chromaticity(primaries.red);
    const Vec3 g = chromaticity(primaries.green);
    const Vec3 b = chromaticity(primaries.blue);
    const Affine axes = {{{r.x, g.x, b.x, 0}, {r.y, g.y, b.y, 0}, {r.z, g.z, b.z, 0}}};
    const Affine inverse = affine_inverse(&axes);
    const Vec3 white = vec3_scale(chromaticity(primaries.white), 1.0f / float_max(primaries.white.y, 1e-6f));
    const Affine scale = affine_compose((Vec3){0}, (Quat){0, 0, 0, 1}, affine_vector(&inverse, white));
    return affine_multiply(&axes, &scale);
}

void sand_convert_primaries(const HdrImage *image, Primaries primaries) {
    const Affine to_xyz = xyz_from_rgb(primaries);
    const Affine srgb_to_xyz = xyz_from_rgb(SRGB);
    const Affine from_xyz = affine_inverse(&srgb_to_xyz);
    const Affine matrix = affine_multiply(&from_xyz, &to_xyz);
    const Vec3 white = affine_vector(&matrix, (Vec3){1, 1, 1});
    const float change = fabsf(matrix.rows[0].x - 1) + fabsf(matrix.rows[1].y - 1) + fabsf(matrix.rows[2].z - 1);
    if (!vec3_within(white, 0.01f, 100.0f) || change < 0.002f) {
        return;
    }
    // An RGB space's white stays white. X, Y and Z are absolute.
    const Vec3 balance = primaries.blue.y == 0.0f ? (Vec3){1, 1, 1} : (Vec3){1 / white.x, 1 / white.y, 1 / white.z};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        // Mixing would turn an overflow into NaN.
        if (vec3_largest(image->pixels[i]) < INFINITY) {
            image->pixels[i] = vec3_mul(affine_vector(&matrix, image->pixels[i]), balance);
        }
    }
}
