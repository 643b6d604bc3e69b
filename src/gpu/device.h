// The SDL device, the host's or our own.
#pragma once

#include "base/error.h"

#include <SDL3/SDL_gpu.h>
#include <sandtable/renderer.h>

// For an SDL call that has just failed. `action` completes "cannot".
#define DEVICE_FAILURE(action) FAIL((sand_Status)SAND_ERROR_DEVICE, "GPU: cannot %s: %s", action, SDL_GetError())

enum { MAX_IN_FLIGHT = 3 };

typedef struct Device {
    SDL_GPUDevice *handle;
    bool owned, started_video;
    char loss[160];     // Why it is lost, or empty. Uploads may have gone with it, so it never comes back.
    size_t table_limit; // See sand_device_binds(); 0 until it is needed.
    size_t bytes;       // In our buffers and textures.

    // See sand_device_pace().
    const SDL_GPUCommandBuffer *last_commands;
    SDL_GPUFence *fences[MAX_IN_FLIGHT];
    uint32_t oldest_fence;
} Device;

// `device` starts zeroed, and must be closed after a failure too.
sand_Status sand_device_open(Device *device, const sand_RendererDesc *desc);
void sand_device_close(Device *device);

const char *sand_device_name(const Device *device);

// For a command buffer or a fence that SDL has just refused. Both return SAND_ERROR_DEVICE_LOST from then on.
sand_Status sand_device_lose(Device *device, const char *action);
sand_Status sand_device_check(const Device *device);

// In table_limit.c. Whether shaders can read the whole of a buffer of this size. If not, `table_limit` is set.
bool sand_device_binds(Device *device, size_t size);

// Call before recording into a host's command buffer. It waits if the device has fallen more than MAX_IN_FLIGHT
// of them behind, since each holds on to its uploads, and a loop with no swapchain has nothing else to stop it.
sand_Status sand_device_pace(Device *device, const SDL_GPUCommandBuffer *commands);

// Submits, and returns once the device has finished.
sand_Status sand_device_finish(Device *device, SDL_GPUCommandBuffer *commands);

// Starts SDL's video subsystem, quietly. A driver that the host or the user has chosen is kept.
bool sand_start_display(void);
