#include "frame/occlusion/cover_buffer.h"

#include "assets/meshes/meshlets.h"

#include <SDL3/SDL_stdinc.h>

ScreenBox sand_screen_box(const Matrix *screen_from_box, Vec3 center, Vec3 half_size) {
    static const float signs[3][8] = {
        {-1, 1, -1, 1, -1, 1, -1, 1}, {-1, -1, 1, 1, -1, -1, 1, 1}, {-1, -1, -1, -1, 1, 1, 1, 1}};
    float corners[4][8];
    for (int row = 0; row < 4; row++) {
        const float middle = vec4_apply(screen_from_box->rows[row], center);
        const Vec3 reach = vec3_mul(vec4_xyz(screen_from_box->rows[row]), half_size);
        for (int i = 0; i < 8; i++) {
            corners[row][i] = middle + signs[0][i] * reach.x + signs[1][i] * reach.y + signs[2][i] * reach.z;
        }
    }
    ScreenBox box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, -INFINITY};
    for (int i = 0; i < 8; i++) {
        if (!(corners[3][i] > float_max(corners[2][i], 0.0f))) {
            return (ScreenBox){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}, INFINITY};
        }
        const Vec3 point = vec3_scale((Vec3){corners[0][i], corners[1][i], corners[2][i]}, 1.0f / corners[3][i]);
        box.low = (Vec2){float_min(box.low.x, point.x), float_min(box.low.y, point.y)};
        box.high = (Vec2){float_max(box.high.x, point.x), float_max(box.high.y, point.y)};
        box.nearest = float_max(box.nearest, point.z);
    }
    return box;
}

// Sweeps rightwards, for as long as some interval that is near enough carries on from the last.
static bool line_hides(const CoverBuffer *cover, uint32_t line, int32_t left, int32_t right, float nearest) {
    for (uint32_t i = cover->starts[line]; i < cover->starts[line + 1] && cover->intervals[i].first <= left; i++) {
        const CoverInterval *interval = &cover->intervals[i];
        const int32_t end = SDL_min(interval->last, right) + 1;
        const int32_t farthest = interval->slope < 0.0f ? end : left;
        if (end > left && interval->depth + interval->slope * (float)(farthest - interval->first) > nearest) {
            if (end > right) {
                return true;
            }
            left = end;
        }
    }
    return false;
}

// The pixel that a place falls in, but at most one outside a range.
static int32_t pixel_at(float place, int32_t first, int32_t last) {
    return (int32_t)(float_clamp(place, (float)first - 1.0f, (float)last + 1.0f) + 1.5f) - 1;
}

bool sand_cover_hides(const CoverBuffer *cover, ScreenBox box, PixelArea area) {
    const PixelArea touched = {
        pixel_at(box.low.x, area.left, area.right), pixel_at(box.low.y, area.top, area.bottom),
        pixel_at(box.high.x, area.left, area.right), pixel_at(box.high.y, area.top, area.bottom)};
    const int32_t left = SDL_max(touched.left, area.left);
    const int32_t right = SDL_min(touched.right, area.right);
    const int32_t end = SDL_min(touched.bottom, area.bottom) + 1;
    for (int32_t row = SDL_max(touched.top, area.top); row < end && left <= right;) {
        const int32_t band = row / COVER_BAND_ROWS;
        const int32_t band_end = SDL_min((band + 1) * COVER_BAND_ROWS, end);
        if (line_hides(cover, cover->height + (uint32_t)band, left, right, box.nearest)) {
            row = band_end;
        }
        for (; row < band_end; row++) {
            if (!line_hides(cover, (uint32_t)row, left, right, box.nearest)) {
                return false;
            }
        }
    }
    return true;
}

bool sand_cover_hides_meshlets(const CoverBuffer *cover, const Matrix *screen_from_mesh, const MeshletGroup *tier,
                               uint32_t box, PixelArea area) {
    const MeshletGroup *group = &tier[box / GROUP_MESHLETS];
    const Vec3 center = sand_group_column(group->centers, box % GROUP_MESHLETS);
    const Vec3 half_size = sand_group_column(group->half_sizes, box % GROUP_MESHLETS);
    return sand_cover_hides(cover, sand_screen_box(screen_from_mesh, center, half_size), area);
}
