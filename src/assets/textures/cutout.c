#include "assets/textures/cutout.h"

#include "assets/meshes/geometry.h"
#include "assets/textures/texels.h"

#include <SDL3/SDL_stdinc.h>

enum { SAMPLES = 8192, STEPS = 1020, LEAST_MIP_SIZE = 4 };

// GPUs filter to about one part in 255, so a cutoff must still be right when it is off by this many steps.
enum { SLOP = 2 };

// The most that a mip's coverage may be off, as a share of the smaller of what is covered and what is not.
#define TOLERANCE 0.12f

// How many samples of a mip have at least each step of alpha.
typedef struct Census {
    int32_t at_least[STEPS + 2];
} Census;

static void take_census(Census *census, const Texture *texture, const Mip *mip) {
    *census = (Census){0};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        census->at_least[(int)(sample_mip(texture, mip, spread_point(i)).w * STEPS + 0.5f)]++;
    }
    for (int step = STEPS; step >= 0; step--) {
        census->at_least[step] += census->at_least[step + 1];
    }
}

static int32_t miscount(const Census *census, int step, int32_t wanted) {
    return SDL_max(census->at_least[step - SLOP] - wanted, wanted - census->at_least[step + SLOP]);
}

static int best_step(const Census *census, int32_t wanted) {
    int best = STEPS / 2;
    for (int step = SLOP; step <= STEPS + 1 - SLOP; step++) {
        best = miscount(census, step, wanted) < miscount(census, best, wanted) ? step : best;
    }
    return best;
}

// Where there is nothing to keep, the mips are read as they are.
Cutout sand_cutout_fit(const Texture *texture, float opacity, float cutoff) {
    Cutout cutout = {.size_last = {(float)texture->mips[0].width, (float)texture->mips[0].height, MAX_MIPS, 0}};
    if (cutoff == 0.0f || cutoff > opacity) {
        return cutout;
    }
    Census census;
    take_census(&census, texture, texture->mips);
    const int32_t wanted = census.at_least[(int)ceilf(cutoff / opacity * STEPS)];
    if (wanted == 0 || wanted == SAMPLES) {
        return cutout;
    }
    float rises[CUTOUT_MIPS] = {0};
    uint32_t last = 0;
    for (; last < CUTOUT_MIPS && last + 1 < texture->mip_count; last++) {
        const Mip *mip = &texture->mips[last + 1];
        take_census(&census, texture, mip);
        const int step = best_step(&census, wanted);
        if (SDL_max(mip->width, mip->height) < LEAST_MIP_SIZE ||
            (float)miscount(&census, step, wanted) > TOLERANCE * (float)SDL_min(wanted, SAMPLES - wanted)) {
            break;
        }
        rises[last] = (float)step / STEPS * opacity - cutoff;
        cutoff += rises[last];
    }
    cutout.size_last.z = (float)last + 0.01f; // So that rounding never turns minifying into magnifying.
    memcpy(cutout.rises, rises, sizeof rises);
    return cutout;
}

float sand_cutoff_covering(const Texture *texture, float share) {
    Census census;
    take_census(&census, texture, texture->mips);
    return (float)best_step(&census, (int32_t)(share * SAMPLES)) / STEPS;
}
