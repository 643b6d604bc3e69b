#include "robust/host.h"

#include <float.h>

static const Call *const LISTS[] = {ASSET_CALLS, GROUND_CALLS, WORLD_CALLS, FRAME_CALLS, QUERY_CALLS, ENDING_CALLS};

const Call *call_numbered(uint32_t number) {
    for (size_t list = 0; list < SDL_arraysize(LISTS); list++) {
        for (const Call *call = LISTS[list]; call->make; call++) {
            if (number-- == 0) {
                return call;
            }
        }
    }
    return NULL;
}

uint32_t call_count(void) {
    uint32_t count = 0;
    while (call_numbered(count)) {
        count++;
    }
    return count;
}

const Call *any_call(Random *random) {
    const Call *call;
    do {
        call = call_numbered(random_below(random, call_count()));
    } while (call->slow && !random_one_in(random, 16));
    return call;
}

sand_Status make_call(Host *host, const Call *call, uint32_t seed, uint32_t malice) {
    host->random = random_seeded(seed);
    host->malice = malice;
    host->null_argument = malice && random_one_in(&host->random, 3) ? random_below(&host->random, 6) : UINT32_MAX;
    return call->make(host, POINTER(host, 0, host->renderer));
}

bool strikes(Host *host) {
    return host->malice && random_one_in(&host->random, host->malice);
}

bool coin(Host *host) {
    return random_one_in(&host->random, 2);
}

Vec3 any_place(Host *host) {
    return random_in_box(&host->random, (Vec3){-REACH, 0, -REACH}, (Vec3){REACH, 2, REACH});
}

// The edges of what is allowed find more than what is plainly wrong, so many of these are accepted.
void spoil_words(Host *host, void *begin, const void *end) {
    static const float floats[] = {NAN,  INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e30f,  1e9f, -1e9f,
                                   1e6f, -1e6f,    1e4f,      1000,    256,      180,    90,   1,
                                   -1,   -0.0f,    0.001f,    1e-9f,   1e-20f,   FLT_MIN};
    static const uint32_t integers[] = {0,         0, 1, 2, 3, 4, 31, 32, 255, 65537, INT32_MAX, UINT32_MAX - 1,
                                        UINT32_MAX};
    for (char *word = begin; word < (const char *)end; word += 4) {
        if (strikes(host)) {
            const uint32_t pick = random_below(&host->random, SDL_arraysize(floats) + SDL_arraysize(integers));
            memcpy(word,
                   pick < SDL_arraysize(floats) ? (const void *)&floats[pick]
                                                : &integers[pick - SDL_arraysize(floats)],
                   4);
        }
    }
}

uint32_t any_count(Host *host, uint32_t count) {
    if (!strikes(host)) {
        return count;
    }
    return coin(host) ? 0 : UINT32_MAX;
}

Handle any_handle(Host *host, const Handles *handles) {
    const Handle live = handles->count ? handles->live[random_below(&host->random, handles->count)] : (Handle){0};
    const Handle wrong[] = {{.index = 0},
                            handles->destroyed,
                            {.index = live.index, .generation = ~live.generation},
                            {.index = ~live.index, .generation = live.generation}};
    return strikes(host) ? wrong[random_below(&host->random, SDL_arraysize(wrong))] : live;
}

// One that it has no room for is left to the renderer's end.
sand_Status keep_handle(Handles *handles, sand_Status status, const Handle *handle) {
    if (status == SAND_OK) {
        handles->count = SDL_min(handles->count + 1, KEPT_HANDLES);
        handles->live[handles->count - 1] = *handle;
    }
    return status;
}

sand_Status drop_handle(Handles *handles, sand_Status status, Handle handle) {
    for (uint32_t i = 0; status == SAND_OK && i < handles->count; i++) {
        if (handles->live[i].index == handle.index) {
            handles->destroyed = handle;
            handles->live[i] = handles->live[--handles->count];
        }
    }
    return status;
}

sand_Object any_object(Host *host) {
    Random *random = &host->random;
    sand_Object object = sand_default_object();
    object.mesh = any_handle(host, &host->meshes).mesh;
    object.position = any_place(host);
    object.rotation = random_rotation(random);
    object.scale = random_vec3(random, 1, 3);
    object.teleported = random_one_in(random, 8);
    object.kind = (sand_Kind)random_below(random, SAND_KIND_EFFECT + 1);
    object.player = (int32_t)random_below(random, PLAYERS + 1) - 1;
    object.damage = random_float(random, -1, 1);
    object.burn = random_float(random, -2, 1);
    object.build_progress = random_float(random, 0, 4);
    object.stealth = random_float(random, -4, 1);
    object.health = random_float(random, -1, 1);
    object.group = (uint8_t)random_below(random, 256);
    object.icon = (uint8_t)random_below(random, 40);
    object.sway = random_float(random, -1, 1);
    object.animation.playing.time = (float)host->time;
    object.animation.controls[0] = random_float(random, -180, 180);
    sand_MeshInfo info;
    if (sand_mesh_info(host->renderer, object.mesh, &info) == SAND_OK && info.clip_count > 0) {
        object.animation.playing.clip = 0;
    }
    SPOIL_SPAN(host, object.position, object.scale);
    SPOIL_SPAN(host, object.occluder, object.stealth);
    SPOIL_SPAN(host, object.animation.playing.clip, object.animation.playing.time);
    SPOIL_SPAN(host, object.animation.leaving.clip, object.animation.leaving.time);
    SPOIL_SPAN(host, object.animation.fade, object.sway);
    return object;
}
