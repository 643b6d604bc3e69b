#include "assets/impostors/exposure.h"

// Of a usual day's light, the share that reaches the shade.
#define AMBIENT_SHARE 0.2f

// In pixels of a sun's view. It keeps a surface from shading itself.
#define SHADE_OFFSET 1.2f

static View frame_sitter(const Sitter *sitter, Vec3 to_eye, float margin) {
    const Vec3 right = vec3_normalize(vec3_cross((Vec3){0, 1, 0}, to_eye));
    const Vec3 axes[3] = {right, vec3_cross(to_eye, right), to_eye};
    sand_Box box = box_empty();
    for (size_t i = 0; i < 3 * sitter->triangles.count; i++) {
        const Vec3 offset = vec3_sub(sitter->triangles.items[i / 3].corners.positions[i % 3], sitter->center);
        box = box_include(box, (Vec3){vec3_dot(offset, axes[0]), vec3_dot(offset, axes[1]), 0.0f});
    }
    const float least = float_max(0.01f * sitter->radius, 1e-12f);
    const Vec3 half = vec3_max(box_half_size(box), (Vec3){least, least, least});
    return (View){.center = vec3_add(sitter->center, vec3_blend(axes, box_center(box))),
                  .x_axis = vec3_scale(axes[0], (0.5f * VIEW_SIZE - margin) / half.x),
                  .y_axis = vec3_scale(axes[1], (0.5f * VIEW_SIZE - margin) / half.y),
                  .to_eye = to_eye};
}

typedef struct Canvas {
    const Sitter *sitter;
    Sample *samples;
    bool reversed, shows; // Of the triangle that is being drawn.
} Canvas;

static void take_fragment(void *context, uint32_t pixel, Fragment fragment) {
    const Canvas *canvas = context;
    Sample *sample = &canvas->samples[pixel];
    const bool in_front = canvas->shows && fragment.depth > sample->front.depth;
    if ((in_front || fragment.depth < sample->back) &&
        sand_paint_covers(canvas->sitter->assets, &canvas->sitter->triangles.items[fragment.triangle],
                          fragment_weights(fragment))) {
        const float back = float_min(sample->back, fragment.depth);
        *sample =
            in_front ? (Sample){fragment, back, canvas->reversed} : (Sample){sample->front, back, sample->reversed};
    }
}

void sand_expose(Exposure *exposure, const Sitter *sitter, Vec3 to_eye, float margin) {
    exposure->view = frame_sitter(sitter, to_eye, margin);
    const View *view = &exposure->view;
    Sample *samples = exposure->samples;
    for (uint32_t i = 0; i < VIEW_PIXELS; i++) {
        samples[i] = (Sample){{NONE, -INFINITY, {0, 0}}, INFINITY, false};
    }
    for (uint32_t i = 0; i < sitter->triangles.count; i++) {
        const PosedTriangle *triangle = &sitter->triangles.items[i];
        const Vec3 *at = triangle->corners.positions;
        const Vec3 corners[3] = {view_project(view, at[0]), view_project(view, at[1]), view_project(view, at[2])};
        const float area = area_normal(corners).z;
        Canvas canvas = {sitter, samples,
                         area<0.0f, area> 0.0f || material_two_sided(sitter->assets, triangle->material)};
        if (area != 0.0f) {
            view_scan(corners, i, take_fragment, &canvas);
        }
    }
}

void sand_sitter_light(Sitter *sitter) {
    for (int i = 0; i < SUNS; i++) {
        const float angle = 2.0f * PI * ((float)i + 0.3f) / SUNS;
        sand_expose(&sitter->suns[i], sitter, (Vec3){0.6f * cosf(angle), 0.8f, 0.6f * sinf(angle)}, 0.0f);
    }
}

static bool is_lit(const Exposure *sun, Vec3 position, Vec3 normal) {
    const View *view = &sun->view;
    const float density = float_min(vec3_length(view->x_axis), vec3_length(view->y_axis));
    const Vec3 at = view_project(view, vec3_add_scaled(position, normal, SHADE_OFFSET / density));
    const uint32_t x = (uint32_t)float_clamp(at.x + 0.5f, 0.0f, VIEW_SIZE - 1);
    const uint32_t y = (uint32_t)float_clamp(at.y + 0.5f, 0.0f, VIEW_SIZE - 1);
    return at.z >= sun->samples[y * VIEW_SIZE + x].front.depth;
}

float sand_sitter_brightness(const Sitter *sitter, Vec3 position, Vec3 normal) {
    float open = AMBIENT_SHARE;
    float kept = AMBIENT_SHARE;
    for (int i = 0; i < SUNS; i++) {
        const float light = vec3_dot(normal, sitter->suns[i].view.to_eye) * (1.0f - AMBIENT_SHARE) / SUNS;
        if (light > 0.0f) {
            open += light;
            kept += is_lit(&sitter->suns[i], position, normal) ? light : 0.0f;
        }
    }
    return kept / open;
}
