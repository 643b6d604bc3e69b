#include "world/wakes.h"

#include "base/error.h"
#include "base/rotation.h"

#include <SDL3/SDL_stdinc.h>

// A wake keeps the first step in each such span of the clock, so a host that seeks and replays gets the same ones.
#define STEP_SECONDS 0.2

static Footstep find_footstep(const Tick *tick, uint64_t id) {
    const uint32_t index = sand_roster_find(&tick->roster, id);
    if (index == NONE) {
        return (Footstep){.time = tick->time};
    }
    const Object *object = &tick->roster.objects.items[index];
    const uint64_t viewers = SAND_SPECTATOR_BIT | tick->roster.tags.items[index].players;
    return (Footstep){tick->time, viewers, object->position, object->rotation,
                      object->flags & OBJECT_TELEPORTED ? viewers : 0};
}

sand_Status sand_wakes_make_room(World *world, const sand_Snapshot *snapshot) {
    Effects *effects = &world->effects;
    size_t count = 0;
    for (size_t i = 0; i < effects->cues.count; i++) {
        count += effects->cues.items[i].given.follows;
    }
    for (uint32_t i = 0; i < snapshot->cue_count; i++) {
        count += snapshot->cues[i].follows;
    }
    TRY(ARRAY_RESERVE(world->memory, &effects->wakes, count));
    return ARRAY_RESERVE(world->memory, &effects->spare_wakes, count);
}

// Or null.
static const Wake *find_wake(const Wakes *wakes, uint64_t key) {
    size_t low = 0;
    for (size_t end = wakes->count; low < end;) {
        const size_t middle = (low + end) / 2;
        if (wakes->items[middle].key < key) {
            low = middle + 1;
        } else {
            end = middle;
        }
    }
    return low < wakes->count && wakes->items[low].key == key ? &wakes->items[low] : NULL;
}

static void lengthen(Wake *wake, Footstep step) {
    if (wake->count > 0 && floor(step.time / STEP_SECONDS) <= floor(wake->steps[0].time / STEP_SECONDS)) {
        wake->jumps |= step.jumped;
        return;
    }
    wake->count = SDL_min(wake->count + 1, WAKE_STEPS);
    memmove(&wake->steps[1], &wake->steps[0], (wake->count - 1) * sizeof step);
    step.jumped |= wake->jumps;
    wake->steps[0] = step;
    wake->jumps = 0;
}

void sand_wakes_follow(World *world, double time) {
    Effects *effects = &world->effects;
    effects->spare_wakes.count = 0;
    for (size_t i = 0; i < effects->cues.count && time >= world->later.time; i++) {
        const Cue *cue = &effects->cues.items[i];
        if (!cue->given.follows) {
            continue;
        }
        const Wake *old = find_wake(&effects->wakes, cue->key);
        Wake *wake = &effects->spare_wakes.items[effects->spare_wakes.count++];
        *wake = old ? *old : (Wake){.key = cue->key};
        // The snapshot that is about to be dropped.
        if (world->tick_count == 2 && time > world->later.time) {
            lengthen(wake, find_footstep(&world->earlier, cue->given.object));
        }
    }
    SWAP(effects->wakes, effects->spare_wakes);
}

Route sand_cue_route(const World *world, const Cue *cue, int32_t viewer) {
    Route route = {viewer, {find_footstep(&world->later, cue->given.object)}, 1, NULL};
    if (world->tick_count == 2) {
        route.wake = find_wake(&world->effects.wakes, cue->key);
        route.ticks[1] = find_footstep(&world->earlier, cue->given.object);
        route.ticks[1].jumped |= route.wake ? route.wake->jumps : 0;
        route.count = 2 + (route.wake ? route.wake->count : 0);
    }
    return route;
}

bool sand_route_place(const Route *route, double time, Affine *place) {
    uint32_t index = 0;
    while (index + 1 < route->count && sand_route_time(route, index) > time) {
        index++;
    }
    const Footstep *from = sand_route_step(route, index);
    if (!from) {
        return false;
    }
    const Footstep *to = sand_route_goal(route, index);
    const bool moves = to && time > from->time;
    const float share = moves ? (float)((time - from->time) / (to->time - from->time)) : 0.0f;
    to = moves ? to : from;
    *place =
        affine_compose(vec3_mix(from->position, to->position, share),
                       quat_slerp(quat_vector(from->rotation), quat_vector(to->rotation), share), (Vec3){1, 1, 1});
    return true;
}
