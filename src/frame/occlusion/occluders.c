#include "frame/occlusion/occluders.h"

#include "assets/meshes/core.h"
#include "assets/meshes/geometry.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// The least that an occluder's sphere spans of the picture's height, and that an unmarked one covers of its area.
#define LEAST_SPAN 0.08f
#define LEAST_AREA 0.004f

// By these shares of its depth, an interval is moved back: rasterisers round the depths of both hider and hidden.
// The last is for depth buffers of 24 bits.
#define PERSPECTIVE_SLACK 1e-3f
#define PARALLEL_SLACK 1e-5f
#define DEPTH_STEP 0x1p-22f

// A core allows for poses, but not for dents or for pixels that are left out.
static bool may_occlude(const Object *object, const Instance *instance) {
    const bool wanted = object->occluder == SAND_OCCLUDER_PREFERRED ||
                        (object->occluder == SAND_OCCLUDER_BY_SIZE && object->kind != SAND_KIND_GROUND);
    return wanted && !(instance->palette.z & PALETTE_DENTED) && (instance->look.y >> 16 & 255) == 0 &&
           object->build_progress == 255 && object->wear.damage == 0 && object->wear.burn == 0 &&
           !sand_is_plant(object);
}

// Not finite if the transform flattens things.
static Vec3 vector_in_mesh(const Affine *transform, Vec3 offset) {
    const Vec3 x = vec4_xyz(transform->rows[0]);
    const Vec3 y = vec4_xyz(transform->rows[1]);
    const Vec3 z = vec4_xyz(transform->rows[2]);
    const Vec3 sum = vec3_add_scaled(vec3_scale(vec3_cross(y, z), offset.x), vec3_cross(z, x), offset.y);
    return vec3_scale(vec3_add_scaled(sum, vec3_cross(x, y), offset.z), 1.0f / vec3_dot(x, vec3_cross(y, z)));
}

static Vec3 point_in_mesh(const Affine *transform, Vec3 point) {
    return vector_in_mesh(transform, vec3_sub(point, affine_apply(transform, (Vec3){0})));
}

// Every ray must start outside the shell, or the near plane has cut a hole in it.
static bool is_seen_from_outside(const Core *core, const Affine *transform, const Lens *lens) {
    const Vec4 depth = affine_pull_back(transform, vec4_from(lens->forward, -lens->near_plane));
    const Vec3 half_size = vec3_scale(box_half_size(core->shell), 1.01f);
    if (vec4_apply(depth, box_center(core->shell)) > vec3_dot(vec3_abs(vec4_xyz(depth)), half_size)) {
        return true;
    }
    sand_Box window = box_empty();
    for (int i = 0; i < 4; i++) {
        // A little past the picture's corners, for the jitter.
        const Vec2 corner = {(i & 1 ? 1.0f : -1.0f) * (1.0f + 2.0f / (float)lens->width),
                             (i & 2 ? 1.0f : -1.0f) * (1.0f + 2.0f / (float)lens->height)};
        window = box_include(window, point_in_mesh(transform, sand_lens_point(lens, corner, lens->near_plane)));
    }
    const Vec3 apart = vec3_abs(vec3_sub(box_center(window), box_center(core->shell)));
    return vec3_largest(vec3_sub(apart, vec3_add(half_size, box_half_size(window)))) > 0.0f;
}

// No ray may come through a gap. Parallel rays count as starting infinitely far back.
static bool is_seen_from_vantage(const Core *core, const Affine *transform, const Lens *lens) {
    const Vec3 eye = lens->perspective
                         ? point_in_mesh(transform, (Vec3){0})
                         : vec3_add_scaled(box_center(core->box), vector_in_mesh(transform, lens->forward), -1e20f);
    return vec3_is_zero(vec3_sub(box_nearest(core->vantage, eye), eye));
}

static void outline(Occluder *occluder, sand_Box box, const Affine *transform, const Lens *lens,
                    const CoverBuffer *buffer) {
    Vec3 corners[8];
    sand_Box bounds = box_empty();
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                             i & 4 ? box.max.z : box.min.z};
        corners[i] = affine_apply(transform, corner);
        bounds = box_include(bounds, corners[i]);
    }
    occluder->ground_low = (Vec2){bounds.min.x, bounds.min.z};
    occluder->ground_high = (Vec2){bounds.max.x, bounds.max.z};
    sand_hull_of_box(&occluder->hull, corners, lens, &buffer->screen_from_world);
    Vec2 low = occluder->hull.low;
    Vec2 high = occluder->hull.high;
    occluder->area =
        sand_crop_to_picture(buffer, &low, &high) ? sand_hull_overlap(&occluder->hull, low, high) : 0.0f;
}

static bool outranks(const Occluder *a, const Occluder *b) {
    return a->marked != b->marked ? a->marked : a->area > b->area;
}

// There is room for one too many.
static void rank(Occluders *occluders, const Occluder *occluder) {
    Occluder *chosen = occluders->chosen.items;
    size_t at = occluders->chosen.count;
    for (; at > 0 && outranks(occluder, &chosen[at - 1]); at--) {
        chosen[at] = chosen[at - 1];
    }
    chosen[at] = *occluder;
    occluders->chosen.count = SDL_min(occluders->chosen.count + 1, MAX_OCCLUDERS);
}

static bool is_large(const Lens *lens, float radius, float depth) {
    return radius >= LEAST_SPAN * lens->half_size.y * (lens->perspective ? depth : 1.0f);
}

// A box round it is much quicker to find than its hull, and rules most objects out.
static bool may_be_larger(const CoverBuffer *buffer, sand_Box box, const Instance *instance, float area) {
    const Matrix matrix = sand_matrix_for_instance(&buffer->screen_from_world, instance);
    ScreenBox bounds = sand_screen_box(&matrix, box_center(box), box_half_size(box));
    return sand_crop_to_picture(buffer, &bounds.low, &bounds.high) &&
           (bounds.high.x - bounds.low.x) * (bounds.high.y - bounds.low.y) > area;
}

static void consider(Occluders *occluders, const Culling *culling, const Lens *lens, const CoverBuffer *buffer,
                     const Core *core, uint32_t index) {
    const uint32_t source = culling->sources.items[index];
    const Candidate *candidate = &culling->candidates.items[source];
    if (source >= sand_sighted_count(culling->input.sighted) ||
        !is_large(lens, candidate->radius, vec3_dot(lens->forward, candidate->center) - candidate->radius)) {
        return;
    }
    const Object *object = sand_sighting(culling->input.sighted, source).object;
    const Instance *instance = &culling->instances.items[index];
    const Affine transform = sand_instance_transform(instance);
    const bool marked = object->occluder == SAND_OCCLUDER_PREFERRED;
    const float least_area = marked ? 0.0f : LEAST_AREA * (float)lens->width * (float)lens->height;
    if (!may_occlude(object, instance) || !is_seen_from_vantage(core, &transform, lens) ||
        !may_be_larger(buffer, core->box, instance, least_area) || !is_seen_from_outside(core, &transform, lens)) {
        return;
    }
    Occluder occluder = {.marked = marked, .instance = index, .mesh = object->mesh.index};
    outline(&occluder, core->box, &transform, lens, buffer);
    if (occluder.area > least_area) {
        rank(occluders, &occluder);
    }
}

sand_Status sand_occluders_choose(Occluders *occluders, const Culling *culling, const Lens *lens,
                                  const CoverBuffer *buffer) {
    occluders->chosen.count = 0;
    for (uint32_t r = 0; r < sand_camera_runs(culling).count; r++) {
        const Run *run = &culling->runs.items[r];
        const Core *core = &culling->input.world->assets->meshes.items[run->mesh].levels[run->level].core;
        if (box_volume(core->box) == 0.0 || !is_large(lens, run->extremes.radius, 1.0f / run->extremes.closeness)) {
            continue;
        }
        TRY(ARRAY_RESERVE(culling->input.world->memory, &occluders->chosen, MAX_OCCLUDERS + 1));
        for (uint32_t i = 0; i < run->entries.count; i++) {
            consider(occluders, culling, lens, buffer, core, culling->entries.items[run->entries.first + i]);
        }
    }
    return SAND_OK;
}

// The pixels of some rows whose whole squares are in the hull. The box is convex, so its front is nowhere behind
// the chords along their top and bottom.
static bool find_interval(const ScreenHull *hull, const Lens *lens, Range rows, CoverInterval *interval) {
    const float top = (float)rows.first - 0.5f;
    const float bottom = top + (float)rows.count;
    if (top < hull->low.y || bottom > hull->high.y) {
        return false;
    }
    const Chord upper = sand_hull_chord(hull, top);
    const Chord lower = sand_hull_chord(hull, bottom);
    const double first = ceil(SDL_max(SDL_max(upper.left, lower.left) + 0.5, 0.0));
    const double end = floor(SDL_min(SDL_min(upper.right, lower.right) + 0.5, (double)lens->width));
    if (!(first < end)) {
        return false;
    }
    const float kept = 1.0f - (lens->perspective ? PERSPECTIVE_SLACK : PARALLEL_SLACK);
    const float left = kept * float_min(sand_chord_depth(upper, first - 0.5), sand_chord_depth(lower, first - 0.5));
    const float right = kept * float_min(sand_chord_depth(upper, end - 0.5), sand_chord_depth(lower, end - 0.5));
    *interval = (CoverInterval){.first = (uint16_t)first,
                                .last = (uint16_t)(end - 1.0),
                                .depth = left - DEPTH_STEP,
                                .slope = (right - left) / (float)(end - first)};
    return true;
}

static sand_Status add_line(Occluders *occluders, Memory *memory, const Lens *lens, Range rows) {
    const size_t start = occluders->intervals.count;
    TRY(ARRAY_RESERVE(memory, &occluders->intervals, start + occluders->chosen.count));
    CoverInterval *intervals = occluders->intervals.items;
    for (uint32_t i = 0; i < occluders->chosen.count; i++) {
        CoverInterval interval;
        if (find_interval(&occluders->chosen.items[i].hull, lens, rows, &interval)) {
            size_t at = occluders->intervals.count++;
            for (; at > start && intervals[at - 1].first > interval.first; at--) {
                intervals[at] = intervals[at - 1];
            }
            interval.occluder = i;
            intervals[at] = interval;
        }
    }
    return ARRAY_PUSH(memory, &occluders->starts, (uint32_t)occluders->intervals.count);
}

sand_Status sand_occluders_rasterize(Occluders *occluders, Memory *memory, const Lens *lens, CoverBuffer *buffer) {
    occluders->starts.count = occluders->intervals.count = 0;
    TRY(ARRAY_PUSH(memory, &occluders->starts, 0));
    for (uint32_t row = 0; row < lens->height; row++) {
        TRY(add_line(occluders, memory, lens, (Range){row, 1}));
    }
    for (uint32_t row = 0; row < lens->height; row += COVER_BAND_ROWS) {
        TRY(add_line(occluders, memory, lens, (Range){row, SDL_min(lens->height - row, COVER_BAND_ROWS)}));
    }
    buffer->starts = occluders->starts.items;
    buffer->intervals = occluders->intervals.items;
    return SAND_OK;
}

void sand_occluders_free(Occluders *occluders, Memory *memory) {
    ARRAY_FREE(memory, &occluders->chosen);
    ARRAY_FREE(memory, &occluders->starts);
    ARRAY_FREE(memory, &occluders->intervals);
}
