#include "assets/impostors/sitting.h"

#include "assets/meshes/geometry.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

enum { LANDMARKS = 96 };

// The distance between two poses is a mean, so the worst places stray further.
#define STRAY_WEIGHT 2.0f

// Where some of the mesh's vertices are.
typedef struct Sketch {
    Vec3 points[LANDMARKS];
} Sketch;

static Sketch take_pose(Sitting *sitting, const Mesh *mesh, Motion motion) {
    Sketch sketch;
    sand_pose_palette(&mesh->skeleton, &motion, sitting->bones.items + 1);
    for (uint64_t i = 0; i < LANDMARKS; i++) {
        const uint64_t vertex = mesh->vertices.first + i * mesh->skeleton.morph_stride / LANDMARKS;
        sketch.points[i] = sand_deform_vertex(&sitting->pose, (int32_t)vertex);
    }
    return sketch;
}

static Motion held_at(uint32_t clip, float time) {
    return (Motion){.times = {time}, .clips = {(uint8_t)clip}, .once = 1 << PLAYING};
}

static float stray_between(const Sketch *a, const Sketch *b) {
    float sum = 0.0f;
    for (uint32_t i = 0; i < LANDMARKS; i++) {
        sum += vec3_distance_squared(a->points[i], b->points[i]);
    }
    return STRAY_WEIGHT * sqrtf(sum / LANDMARKS);
}

// Rest is often a pose that no game shows, with the arms out, so it counts only where there is no clip.
static uint32_t usual_clip(const Sketch *starts, uint32_t count) {
    uint32_t usual = REST_CLIP;
    float least = INFINITY;
    for (uint32_t clip = REST_CLIP + 1; clip < count; clip++) {
        float sum = 0.0f;
        for (uint32_t other = REST_CLIP + 1; other < count; other++) {
            sum += stray_between(&starts[clip], &starts[other]);
        }
        usual = sum < least ? clip : usual;
        least = float_min(sum, least);
    }
    return usual;
}

static void choose_among(Sitting *sitting, Mesh *mesh, Sketch *starts) {
    Skeleton *skeleton = &mesh->skeleton;
    const uint32_t count = (uint32_t)skeleton->clips.count;
    for (uint32_t clip = 0; clip < count; clip++) {
        starts[clip] = take_pose(sitting, mesh, held_at(clip, 0.0f));
    }
    const uint32_t usual = usual_clip(starts, count);
    for (uint32_t i = 0; i < count; i++) {
        Clip *clip = &skeleton->clips.items[i];
        const Sketch end = take_pose(sitting, mesh, held_at(i, clip->duration));
        clip->start_stray = stray_between(&starts[i], &starts[usual]);
        clip->end_stray = stray_between(&end, &starts[usual]);
    }
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        Motion motion = held_at(usual, 0.0f);
        motion.controls[i] = skeleton->controls[i].slides ? FULL_SLIDE : FULL_TURN / 2;
        const Sketch moved = take_pose(sitting, mesh, motion);
        skeleton->controls[i].stray = stray_between(&moved, &starts[usual]);
    }
    take_pose(sitting, mesh, held_at(usual, 0.0f));
}

sand_Status sand_sitting_choose(Sitting *sitting, const Assets *assets, Mesh *mesh) {
    const Skeleton *skeleton = &mesh->skeleton;
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &sitting->bones, 1 + sand_palette_size(skeleton)));
    sitting->bones.items[0] = STILL_BONE;
    sitting->pose = (Deformer){assets->vertices.items, sitting->bones.items, {0}};
    if (skeleton->moves) {
        sitting->pose.palette = sand_palette_place(skeleton, 1, 0);
        ARRAY(Sketch) starts = {0};
        TRY(ARRAY_RESIZE(assets->memory, &starts, skeleton->clips.count));
        choose_among(sitting, mesh, starts.items);
        ARRAY_FREE(assets->memory, &starts);
    }
    return SAND_OK;
}
