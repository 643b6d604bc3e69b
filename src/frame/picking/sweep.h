// Going through what a view's last frame showed behind a rectangle of its picture. The world has moved on since, so
// objects come from the view's own lists, and never through a Sighting's pointers.
#pragma once

#include "frame/picking/probe.h"
#include "frame/view.h"

#include <sandtable/picking.h>

typedef struct Sweep {
    const View *view;
    const World *world; // For its assets.
    Probe probe;
    Probe icon_probe;                       // Wider by the largest icon.
    uint32_t next_candidate, next_instance; // The first counts those that are awake.
} Sweep;

// An object that may be behind the rectangle.
typedef struct Prospect {
    const Candidate *candidate;
    uint64_t id;
    bool retained;
    bool has_figure, has_icon;
    Figure figure;
    Contact icon;     // Its middle.
    float icon_reach; // Pixels from there to its sides.
} Prospect;

Sweep sand_sweep(const View *view, const World *world, Vec2 center, Vec2 half_size);

// False at the end. Effects are left out, and so are objects whose meshes have been destroyed.
bool sand_sweep_next(Sweep *sweep, Prospect *prospect);

sand_PickFilter sand_pick_filter(uint32_t kinds);
sand_Status sand_check_kinds(uint32_t kinds, const char *name);
sand_Status sand_check_pixel(Vec2 pixel, const char *name);

static inline bool sand_filter_wants(const sand_PickFilter *filter, const Candidate *candidate) {
    return (filter->kinds & SAND_KIND_BIT(candidate->kind)) && (filter->ghosts || !candidate->ghost) &&
           (candidate->player == SAND_NO_PLAYER ? filter->unowned : filter->players >> candidate->player & 1);
}
