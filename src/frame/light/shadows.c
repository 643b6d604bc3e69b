#include "frame/light/shadows.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// The sine of the lowest sun that has planar shadows.
#define LOWEST_SUN 0.01f

// A plane falls away by at most this share of the light's own fall, so that every shadow lands.
#define STEEPEST_FALL 0.75f

// Of a pixel, and without perspective of the range of depths: enough for a floor's rounding. More would show as a
// dark line along the foot of each wall.
#define CLEARANCE_PIXELS 0.05f
#define CLEARANCE_DEPTHS 0x1p-20f

// Cascades serve a mask only as grids to look samples up in. Theirs are about as fine as the picture.
static sand_Quality grid_quality(sand_Quality quality, const Lens *lens) {
    quality.shadow_cascades = MAX_CASCADES;
    quality.shadow_size = SDL_min(128 * divide_up(SDL_max(lens->width, lens->height), 256), 2048);
    quality.shadow_filter = 2;
    return quality;
}

Cascades sand_fit_shadows(const Lens *lens, const sand_Quality *quality, Vec3 direction, Interval heights,
                          float usual_height, FramePacket *packet) {
    if (quality->shadows == SAND_SHADOWS_CASCADED) {
        return sand_fit_cascades(lens, quality, direction, heights, usual_height, packet);
    }
    const bool planar = quality->shadows == SAND_SHADOWS_PLANAR;
    const sand_Quality grids = grid_quality(*quality, lens);
    Cascades cascades = sand_fit_cascades(lens, &grids, direction, heights, usual_height, packet);
    FrameConstants *constants = &packet->constants;
    constants->shadows = (word4){0};
    if (cascades.count == 0 || (planar && direction.y > -LOWEST_SUN)) {
        return (Cascades){0};
    }
    const Vec4 fade = constants->cascades[cascades.count - 1].fade;
    constants->sun_mask = (SunMaskConstants){
        {planar ? SUN_MASK_PLANAR : SUN_MASK_STENCIL, (int32_t)cascades.count, (int32_t)grids.shadow_size, 0},
        vec4_from(direction, cascades.floor),
        {vec3_length(vec4_xyz(constants->rays.direction_dx)), vec3_length(vec4_xyz(constants->rays.origin_dx)),
         fade.x, fade.y},
    };
    packet->casters = packet->solid;
    cascades.depths[0].high = cascades.depths[cascades.count - 1].high;
    cascades.count = 1;
    cascades.spares_ground = planar;
    return cascades;
}

typedef struct Fitting {
    const Culling *culling;
    CasterPlane *planes;
    Vec3 direction;
    Vec3 ahead;  // Level, and the way that shadows point.
    float fall;  // Of the light, for each metre ahead.
    float water; // Its level, or minus infinity.
} Fitting;

// Of the terrain as the viewer knows it, or of the water over that. Like the point, it is relative to the eye.
static float ground_height(const Fitting *fitting, Vec3 point) {
    const CullingInput *input = &fitting->culling->input;
    const Survey *survey = input->sighted->terrain;
    const float height = survey ? sand_known_height(survey->known, vec3_add(point, input->lens->eye)) : 0.0f;
    return float_max(height - input->lens->eye.y, fitting->water);
}

// Where a point's shadow lands. The steps close in on it unless the ground is steeper than the light, and there
// they stop.
static Vec3 land(const Fitting *fitting, Vec3 point, float close_enough) {
    float ground = ground_height(fitting, point);
    for (int i = 0; i < 4 && fabsf(point.y - ground) > close_enough; i++) {
        const Vec3 next = vec3_add_scaled(point, fitting->direction, (ground - point.y) / fitting->direction.y);
        const float next_ground = ground_height(fitting, next);
        if (fabsf(next.y - next_ground) >= fabsf(point.y - ground)) {
            break;
        }
        point = next;
        ground = next_ground;
    }
    return (Vec3){point.x, ground, point.z};
}

static float slope_between(const Fitting *fitting, Vec3 from, float from_height, Vec3 axis, float distance) {
    return (ground_height(fitting, vec3_add_scaled(from, axis, distance)) - from_height) / distance;
}

// The plane passes through the ground at the shadow's foot and near its tip, so that it stays attached.
static CasterPlane fit_plane(const Fitting *fitting, const Mesh *mesh, const Instance *instance) {
    const Lens *lens = fitting->culling->input.lens;
    const Affine transform = sand_instance_transform(instance);
    const Vec3 center = affine_apply(&transform, box_center(mesh->bounds));
    float half[3];
    for (int i = 0; i < 3; i++) {
        half[i] = vec3_dot(vec3_abs(vec4_xyz(transform.rows[i])), box_half_size(mesh->bounds));
    }
    const float width = float_max(float_max(half[0], half[2]), 1e-6f);
    const float bottom = float_max(center.y - half[1], ground_height(fitting, center));
    const Vec3 foot = land(fitting, (Vec3){center.x, bottom, center.z}, 0.1f * half[1]);
    const float length = width + float_min(1.5f * half[1] / fitting->fall, 8.0f * half[1]);
    const float along =
        float_max(slope_between(fitting, foot, foot.y, fitting->ahead, length), -STEEPEST_FALL * fitting->fall);
    const Vec3 side = {fitting->ahead.z, 0, -fitting->ahead.x};
    const Vec3 left = vec3_add_scaled(foot, side, -width);
    const float across = slope_between(fitting, left, ground_height(fitting, left), side, 2.0f * width);

    const Vec3 normal = vec3_add_scaled(vec3_add_scaled((Vec3){0, 1, 0}, fitting->ahead, -along), side, -across);
    const float pixel = sand_lens_pixel_size(lens, vec3_length(foot));
    const float depths = lens->perspective ? 0.0f : lens->far_plane - lens->near_plane;
    const bool faces_eye = vec3_dot(normal, lens->perspective ? foot : lens->forward) < 0.0f;
    return (CasterPlane){
        vec4_from(normal, -vec3_dot(normal, foot)),
        {faces_eye ? CLEARANCE_PIXELS * pixel + CLEARANCE_DEPTHS * depths : 1e30f, 0.3f * length + 2.0f * pixel, 0,
         0},
    };
}

static void fit_run(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const Fitting *fitting = context;
    const Culling *culling = fitting->culling;
    const Run *run = &culling->runs.items[culling->list_runs[LIST_CASCADES].first + index];
    const Mesh *mesh = &culling->input.world->assets->meshes.items[run->mesh];
    for (uint32_t i = 0; i < run->entries.count; i++) {
        const uint32_t instance = culling->entries.items[run->entries.first + i];
        fitting->planes[instance] = fit_plane(fitting, mesh, &culling->instances.items[instance]);
    }
}

sand_Status sand_finish_shadows(CasterPlanes *planes, const Culling *culling, FramePacket *packet) {
    FrameConstants *constants = &packet->constants;
    if (packet->casters.batch_count == 0) {
        constants->sun_mask = (SunMaskConstants){0};
    }
    if (sand_sun_mask_kind(constants) != SUN_MASK_PLANAR) {
        return SAND_OK;
    }
    const World *world = culling->input.world;
    TRY(ARRAY_RESIZE_ZEROED(world->memory, planes, culling->instances.count));
    const Vec3 direction = culling->cascades->direction;
    const float run = hypotf(direction.x, direction.z);
    const Vec4 water = constants->water.level_clarity_shore_on;
    Fitting fitting = {
        .culling = culling,
        .planes = planes->items,
        .direction = direction,
        .ahead = run > 1e-6f ? (Vec3){direction.x / run, 0, direction.z / run} : (Vec3){1, 0, 0},
        .fall = -direction.y / float_max(run, 1e-6f),
        .water = water.w != 0.0f ? water.x : -INFINITY,
    };
    sand_run(world->jobs, fit_run, &fitting, culling->list_runs[LIST_CASCADES].count);
    packet->planes = planes->items;
    return SAND_OK;
}
