// The thread that fetches a loader's bytes, and watches its source. Nothing else calls the source.
#pragma once

#include "assets/loading/request.h"

#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>

typedef struct Courier {
    sand_ByteSource source;
    uint32_t poll_milliseconds;
    SDL_Thread *thread;
    SDL_Mutex *mutex; // Guards the rest.
    SDL_Condition *changed;
    Queue orders, deliveries; // Each is delivered in the order in which it was sent.
    bool must_look, looking, source_changed, stopping;
} Courier;

// The courier must not move. Stop it even if this fails.
sand_Status sand_courier_start(Courier *courier, const sand_LoaderDesc *desc);
void sand_courier_stop(Courier *courier);

void sand_courier_send(Courier *courier, Request *request);

// The next delivery. With none, it returns null, unless it is to wait.
Request *sand_courier_receive(Courier *courier, bool wait);

// Has it look for changes before its next fetch.
void sand_courier_look(Courier *courier);

// Whether it has seen a change since the last call. It can wait for a look that has been asked for.
bool sand_courier_saw_change(Courier *courier, bool wait);
